//! Adding a track to a move: when it starts, and its kind. The stack is found, or made.

use egui::{PopupCloseBehavior, Ui};
use serde_json::json;
use timewright_base::names::free_name;
use timewright_base::palette::ACCENT;
use timewright_playback::{Drill, Outcome};
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_sim::feedback::TrackKind;
use timewright_sim::tuning::{Conditions, Edit, Family, Stack, Trigger, Tuning};
use timewright_sim::world::EventKind;
use timewright_studio::{MoveRoom, MoveRoomCommand};

use super::Selection;
use crate::inspector::track_key;
use crate::widgets::{chip, labelled_button};
use crate::{PanelContext, track_kinds};

/// The moments of a move that a track is most often hung on.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Hook {
    WindUp,
    Swing,
    #[default]
    Hit,
    Kill,
    LastKill,
}

const HOOKS: [(Hook, &str); 5] = [
    (Hook::WindUp, "wind-up"),
    (Hook::Swing, "swing"),
    (Hook::Hit, "hit"),
    (Hook::Kill, "kill"),
    (Hook::LastKill, "last kill"),
];

impl Hook {
    /// An empty stack that starts there.
    fn stack(self, drill: &Drill, tuning: &Tuning) -> Stack {
        let only_guards = tuning.attacks.get(&drill.attack).is_some_and(|attack| attack.hits == 0);
        let kind = match (self, drill.is_by_a_zombie()) {
            (Self::LastKill, _) => EventKind::WaveCleared,
            (Self::WindUp, true) => EventKind::FoeAttack,
            (Self::Swing, true) => EventKind::FoeSwing,
            (Self::Hit | Self::Kill, true) => EventKind::Hurt,
            (Self::WindUp | Self::Swing, false) if drill.attack == tuning.gun.attack => EventKind::Shot,
            (Self::WindUp, false) => EventKind::Attack,
            (Self::Swing, false) => EventKind::Swing,
            (Self::Hit, false) if only_guards => EventKind::Parry,
            (Self::Hit | Self::Kill, false) => EventKind::Hit,
        };
        let mut stack = Stack { on: Trigger::any(kind), ..Stack::default() };
        stack.on.name = (self != Self::LastKill).then(|| drill.attack.clone());
        if self == Self::Kill {
            stack.when.insert(Conditions::default()).kill = true;
        }
        stack
    }
}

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
    let popup = egui::Popup::menu(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .align(egui::RectAlign::TOP_END);
    let chosen = popup.show(|ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.add_sized([62.0, 22.0], egui::Label::new(egui::RichText::new("On the").color(theme::TEXT)));
            for (choice, word) in
                HOOKS.into_iter().filter(|(choice, _)| *choice != Hook::LastKill || !drill.is_by_a_zombie())
            {
                if chip(ui, word, &format!("On the {word}"), (*hook == choice).then_some(ACCENT)).clicked() {
                    *hook = choice;
                }
            }
        });
        ui.separator();
        track_kinds::menu(ui)
    });
    if let Some(kind) = chosen.and_then(|menu| menu.inner) {
        *selection = add(cx, drill, *hook, kind);
    }
}

fn add(cx: &mut PanelContext<'_>, drill: &Drill, hook: Hook, kind: TrackKind) -> Selection {
    let tuning = cx.studio.tuning();
    let wanted = hook.stack(drill, tuning);
    let found = tuning
        .feedback
        .iter()
        .find(|(_, stack)| stack.enabled && (&stack.on, &stack.when) == (&wanted.on, &wanted.when));
    let (stack, index, mut edits) = match found {
        Some((name, stack)) => (name.clone(), stack.tracks.len(), Vec::new()),
        None => {
            let word = HOOKS
                .iter()
                .find(|entry| entry.0 == hook)
                .map_or("", |entry| entry.1)
                .replace([' ', '-'], "_");
            let stem = if hook == Hook::LastKill { word } else { format!("{}_{word}", drill.attack) };
            let name = free_name(tuning, Family::Stack, &stem);
            (name.clone(), 0, vec![Edit { key: Family::Stack.key().join(name), value: json!(wanted) }])
        }
    };
    edits.extend(kind.edits_to_add(track_key(&stack, index), tuning));
    cx.send(edits);
    // So that the new track is seen at once.
    let outcome = match (hook, drill.outcome) {
        (Hook::Kill | Hook::LastKill, _) => Outcome::Kill,
        (Hook::Hit, Outcome::Miss) => Outcome::Hit,
        (_, outcome) => outcome,
    };
    cx.send(MoveRoomCommand::Open(Drill { outcome, ..drill.clone() }));
    Selection::Track { owner: stack.clone(), stack, index }
}
