//! The strip that says who is in the review, who has the controller, and how the connection stands.

use egui::{
    Align, Align2, Button, Color32, Frame, Label, Layout, Margin, Panel, Popup, RichText, Sense, Ui, vec2,
};
use timewright_base::palette::{ACCENT, BAD, NOTE};
use timewright_present::icons::Icon;
use timewright_present::text::text_width;
use timewright_present::theme;
use timewright_studio::messages::Person;
use timewright_studio::{Share, ShareCommand, Standing};

use super::color_of;
use crate::PanelContext;
use crate::actions::Action;
use crate::widgets::named;

/// With more people than this, each is shown by an initial.
const MOST_NAMED: usize = 5;

pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let Some(share) = cx.studio.share() else { return };
    let frame =
        Frame::new().fill(theme::PANEL.lerp_to_gamma(NOTE, 0.08)).inner_margin(Margin::symmetric(12, 5));
    Panel::top("review").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            share.people().iter().for_each(|person| badge(ui, cx, share, person));
            ui.add_space(6.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, cx, share);
                let (text, color) = status(ui, cx, share);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(text).color(color)).truncate())
                });
            });
        });
    });
}

fn buttons(ui: &mut Ui, cx: &mut PanelContext<'_>, share: &Share) {
    if ui.button(if share.code().is_some() { "End the review" } else { "Leave the review" }).clicked() {
        cx.send(ShareCommand::Leave);
    }
    if let Some(code) = share.code()
        && ui
            .button("Copy the code")
            .on_hover_text(format!("{code}\nWhoever has it can join, at {}.", code.address))
            .clicked()
    {
        ui.ctx().copy_text(code.to_string());
    }
    if cx.studio.has_controller() || !matches!(share.standing(), None | Some(Standing::Here)) {
        return;
    }
    if share.may_edit(share.me()) && ui.button("Take the controller").clicked() {
        cx.send(ShareCommand::Pass(share.me()));
    }
    let follow = Button::new(RichText::new("Follow again").color(theme::BACKDROP)).fill(ACCENT);
    if !share.is_following() && ui.add(follow).on_hover_text(Action::Follow.hint(ui.ctx())).clicked() {
        cx.trigger(Action::Follow);
    }
}

fn status(ui: &Ui, cx: &PanelContext<'_>, share: &Share) -> (String, Color32) {
    let presenter = share.person(share.presenter()).map_or("the host", |person| &person.name);
    let text = match share.standing() {
        Some(Standing::Away(cause)) => {
            return (format!("Cut off: {cause}. Trying again. The take can still be saved."), BAD);
        }
        Some(Standing::Arriving(progress)) => {
            ui.ctx().request_repaint_after(std::time::Duration::from_millis(100));
            let sizes = progress.map(|sizes| <[usize; 2]>::from(sizes).map(|bytes| bytes as f64 / 1e6));
            sizes.map_or("Joining…".into(), |[arrived, whole]| {
                format!("Receiving the take: {arrived:.1} of {whole:.1} MB")
            })
        }
        _ if share.people().len() == 1 => "Copy the code, and paste it into your chat.".into(),
        _ if cx.studio.has_controller() => "You have the controller. Click a name to pass it.".into(),
        _ if share.is_following() => {
            format!("Following {presenter}. Scrub or turn the camera to look around.")
        }
        _ => format!("Looking around. {} goes back to {presenter}.", Action::Follow.cap(cx.studio)),
    };
    (text, theme::SOFT)
}

fn badge(ui: &mut Ui, cx: &mut PanelContext<'_>, share: &Share, person: &Person) {
    let is_presenter = share.presenter() == person.id;
    let name = if person.id == share.me() { format!("{} (you)", person.name) } else { person.name.clone() };
    let text = if is_presenter || share.people().len() <= MOST_NAMED {
        name.clone()
    } else {
        person.name.chars().take(1).collect()
    };
    let (font, color) = (theme::bold(11.5), color_of(person));
    let lead = if is_presenter { 22.0 } else { 9.0 };
    let (rect, response) = ui
        .allocate_exact_size(vec2(lead + text_width(ui.painter(), &text, &font) + 9.0, 22.0), Sense::click());
    let (fill, ink) = if is_presenter {
        (color, theme::BACKDROP)
    } else {
        (color.gamma_multiply(if response.hovered() { 0.3 } else { 0.16 }), color)
    };
    ui.painter().rect_filled(rect, 11, fill);
    if is_presenter {
        Icon::Play.paint(ui.painter(), rect.left_center() + vec2(13.0, 0.0), 8.0, ink);
    }
    ui.painter().text(rect.left_center() + vec2(lead, 0.0), Align2::LEFT_CENTER, text, font, ink);
    let rights = if person.may_edit { "may edit" } else { "may leave notes" };
    let response =
        named(response, format!("Person {}", person.name)).on_hover_text(format!("{name} {rights}"));
    let is_host = share.code().is_some();
    let may_pass = !is_presenter && (is_host || cx.studio.has_controller());
    let may_manage = is_host && person.id != share.me();
    if !may_pass && !may_manage {
        return;
    }
    Popup::menu(&response).show(|ui| {
        if may_pass && ui.button("Give the controller").clicked() {
            cx.send(ShareCommand::Pass(person.id));
        }
        let mut may_edit = person.may_edit;
        if may_manage && ui.checkbox(&mut may_edit, "May edit").changed() {
            cx.send(ShareCommand::Allow(person.id, may_edit));
        }
        if may_manage
            && ui
                .button("Remove from the review")
                .on_hover_text("The code changes, so they cannot come back with it")
                .clicked()
        {
            cx.send(ShareCommand::Remove(person.id));
        }
    });
}
