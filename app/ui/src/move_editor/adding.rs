//! The menu that adds a track to a move: when it starts, and its kind.

use egui::{Label, Popup, PopupCloseBehavior, RectAlign, RichText, Ui};
use timewright_base::palette::ACCENT;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_studio::{Hook, MoveRoom};

use super::Selection;
use crate::widgets::{labelled_button, pick};
use crate::{PanelContext, track_kinds};

pub fn button(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    open: &MoveRoom,
    hook: &mut Hook,
    selection: &mut Selection,
) {
    let drill = open.drill();
    if *hook == Hook::LastKill && drill.is_by_a_zombie() {
        *hook = Hook::Hit;
    }
    let button = labelled_button(ui, Icon::Plus, ACCENT, "Add a track", "Add a track");
    let popup = Popup::menu(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .align(RectAlign::TOP_END);
    let chosen = popup.show(|ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.add_sized([62.0, 22.0], Label::new(RichText::new("On the").color(theme::TEXT)));
            for choice in
                Hook::ALL.into_iter().filter(|choice| *choice != Hook::LastKill || !drill.is_by_a_zombie())
            {
                let word = choice.word();
                pick(ui, hook, choice, [word, &format!("On the {word}")], ACCENT);
            }
        });
        ui.separator();
        track_kinds::menu(ui)
    });
    if let Some(kind) = chosen.and_then(|menu| menu.inner) {
        let (commands, stack, index) = hook.add_track(kind, drill, cx.studio.tuning());
        cx.commands.extend(commands);
        *selection = Selection::Track { owner: stack.clone(), stack, index };
    }
}
