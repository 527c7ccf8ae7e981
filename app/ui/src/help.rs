//! Every key and mouse gesture, from the same tables that make them work.

use egui::{Context, RichText, ScrollArea, Sense, Ui, vec2};
use timewright_base::bindings::Bindings;
use timewright_present::text::{fitted_text, key_cap};
use timewright_present::theme;

use crate::actions::{MENUS, Menu, Subject};
use crate::widgets::modal;

const MOUSE: [(&str, &[(&str, &str)]); 2] = [
    (
        "Picture",
        &[
            ("Click", "Select, when not live"),
            ("Wheel", "Zoom"),
            ("Middle drag", "Orbit"),
            ("Left drag", "Orbit, in free orbit"),
            ("Right drag", "Pan, in free orbit"),
        ],
    ),
    ("Timeline", &[("Left drag", "Scrub"), ("Wheel", "Zoom"), ("Right drag", "Pan")]),
];

pub fn show(context: &Context, bindings: &Bindings, open: &mut bool) {
    if !*open {
        return;
    }
    let modal = modal(context, "help").show(context, |ui| {
        ui.set_width(1040.0_f32.min(context.content_rect().width() - 60.0).max(200.0));
        ui.heading(RichText::new("Keys and mouse").color(theme::TEXT));
        ScrollArea::vertical()
            .min_scrolled_height((context.content_rect().height() - 160.0).min(470.0))
            .show(ui, |ui| {
                ui.columns_const(|[first, second, third, fourth]| {
                    section(first, "Playing", bindings.hints().into_iter().map(|(_, cap, name)| (cap, name)));
                    for (title, gestures) in MOUSE {
                        section(
                            first,
                            title,
                            gestures.iter().map(|&(gesture, what)| (gesture.to_owned(), what)),
                        );
                    }
                    for menu @ Menu(title, _, subject) in MENUS {
                        let column = match subject {
                            Subject::Playing => &mut *second,
                            Subject::Tuning => &mut *third,
                            Subject::Studio => &mut *fourth,
                        };
                        section(
                            column,
                            title,
                            menu.entries()
                                .filter_map(|entry| Some((entry.action.keys(context)?, entry.label))),
                        );
                    }
                });
            });
        ui.add_space(6.0);
        ui.vertical_centered(|ui| ui.button("Close").clicked()).inner
    });
    *open = !modal.inner && !modal.should_close();
}

fn section(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (String, &'static str)>) {
    ui.add_space(8.0);
    ui.label(RichText::new(title).font(theme::bold(12.0)).color(timewright_base::palette::ACCENT));
    for (keys, what) in rows {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 19.0), Sense::hover());
        let indent = key_cap(ui.painter(), rect.left_center(), &keys, false).width().max(78.0) + 8.0;
        fitted_text(
            ui.painter(),
            rect.left_center() + vec2(indent, 0.0),
            rect.width() - indent,
            &timewright_base::words::label(what),
            theme::plain(12.0),
            theme::SOFT,
        );
    }
}
