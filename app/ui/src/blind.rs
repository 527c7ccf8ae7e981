//! The window during a blind test: the picture, or a question, and nothing that could tell the variants apart.

use egui::{
    Align, Align2, Button, CentralPanel, Color32, Event, Frame, Key, Layout, Rect, RichText, Sense, Ui,
    UiBuilder, Vec2, vec2,
};
use timewright_base::bindings::{Control, Device};
use timewright_base::palette::ACCENT;
use timewright_base::verdict;
use timewright_present::text::caption;
use timewright_present::{hud, theme};
use timewright_sim::world::Button as GameButton;
use timewright_studio::{BlindTest, BlindTestCommand, Command, Phase};

use super::viewport::tiles::Tiles;
use super::widgets::named;
use super::{PanelContext, Pictures, status_bar};

const DIGITS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
const CHOICE: f32 = 96.0;

/// Gives the picture's place.
pub fn show(ui: &mut Ui, cx: &mut PanelContext<'_>, blind: &BlindTest, pictures: Pictures) -> Rect {
    let panel = CentralPanel::default().frame(Frame::new().fill(theme::BACKDROP));
    let room = panel.show(ui, |ui| {
        let room = ui.max_rect();
        match blind.phase {
            Phase::Showing(nth) => sample(ui, cx, pictures, nth),
            _ => {
                let place = Rect::from_center_size(room.center(), vec2(room.width(), 300.0));
                let mut card =
                    ui.new_child(UiBuilder::new().max_rect(place).layout(Layout::top_down(Align::Center)));
                card.spacing_mut().item_spacing.y = 18.0;
                let answer = self::card(&mut card, cx, blind);
                cx.commands.extend(answer.map(Command::from));
            }
        }
        status_bar::problem(ui, cx, room);
        room
    });
    if cx.studio.question().is_none() {
        let keys = [
            (Key::Escape, BlindTestCommand::Leave),
            (Key::Enter, BlindTestCommand::Confirm),
            (Key::Backspace, BlindTestCommand::Again),
            (Key::ArrowLeft, BlindTestCommand::Step { forward: false }),
            (Key::ArrowRight, BlindTestCommand::Step { forward: true }),
        ];
        let keys = keys.into_iter().chain(DIGITS.into_iter().zip((0..).map(BlindTestCommand::Pick)));
        // By place too, since some layouts have their digits under Shift.
        let is_struck = |wanted: Key| {
            let is_it = |event: &Event| matches!(event, Event::Key { key, physical_key, pressed: true, repeat: false, .. } if *key == wanted || *physical_key == Some(wanted));
            ui.input(|input| input.events.iter().any(is_it))
        };
        cx.commands.extend(keys.filter(|(key, _)| is_struck(*key)).map(|(_, answering)| answering.into()));
    }
    // Time in a test passes only on frames.
    ui.ctx().request_repaint_after(std::time::Duration::from_millis(100));
    room.inner
}

fn sample(ui: &Ui, cx: &PanelContext<'_>, pictures: Pictures, nth: usize) {
    let tiles = Tiles::new(ui, cx.studio, ui.max_rect());
    for placed in tiles.paint(ui, pictures) {
        hud::game(&placed.painter, placed.rect, &placed.tile.moment, &placed.camera, cx.studio.bindings());
        let plate = Align2::LEFT_TOP.anchor_size(placed.rect.left_top() + vec2(18.0, 18.0), vec2(56.0, 56.0));
        placed.painter.rect_filled(plate, 12, theme::GLASS);
        placed.painter.text(
            plate.center(),
            Align2::CENTER_CENTER,
            nth + 1,
            theme::bold(32.0),
            Color32::WHITE,
        );
    }
}

fn card(ui: &mut Ui, cx: &PanelContext<'_>, blind: &BlindTest) -> Option<BlindTestCommand> {
    let key = |on_pad, on_keyboard| {
        if cx.studio.bindings().device == Device::Gamepad { on_pad } else { on_keyboard }
    };
    let quiet = |ui: &mut Ui, text: String| drop(ui.label(RichText::new(text).size(14.0).color(theme::SOFT)));
    let large = |ui: &mut Ui, text: &str| {
        drop(ui.label(RichText::new(text).font(theme::bold(30.0)).color(theme::TEXT)))
    };
    let (plan, count) = (&blind.plan, blind.plan.samples());
    quiet(ui, format!("Blind test, round {} of {}", (blind.round + 1).min(plan.rounds), plan.rounds));
    let mut answers = Vec::new();
    match blind.phase {
        Phase::Preparing | Phase::Showing(_) => large(ui, "Getting ready…"),
        Phase::Before(nth) => {
            large(ui, &format!("Sample {} of {count}", nth + 1));
            let verb = if plan.is_played { "Play" } else { "Watch" };
            if nth == 0 {
                quiet(
                    ui,
                    format!(
                        "{verb} {count} samples, in a shuffled order. Then: {}",
                        verdict::question(plan.asking).to_lowercase()
                    ),
                );
            }
            if let Some(drill) = plan.room.as_ref().filter(|_| plan.is_played) {
                let light = cx.studio.bindings().cap(Control::Button(GameButton::Light));
                quiet(
                    ui,
                    if drill.presses().is_empty() {
                        format!("{light} makes the move.")
                    } else {
                        format!("Try {drill}.")
                    },
                );
            }
            if nth == 0 || plan.is_played {
                answers.push((verb, key("A", "Enter"), BlindTestCommand::Confirm));
            }
        }
        Phase::Asking(at) => {
            large(ui, verdict::question(plan.asking));
            if let Some(picked) = choices(ui, count, at) {
                return Some(BlindTestCommand::Pick(picked));
            }
            quiet(
                ui,
                format!(
                    "{} If you cannot tell, guess.",
                    key("Left or right, then A.", "Click it, or press its number.")
                ),
            );
            answers.push(("Once more", key("Y", "Backspace"), BlindTestCommand::Again));
        }
        Phase::Done => {
            large(ui, "Thank you");
            quiet(ui, "Your answers are kept in the take. The result is on the Variants page.".into());
            answers.extend([
                ("Finish", key("B", "Escape"), BlindTestCommand::Leave),
                ("Next person", key("A", "Enter"), BlindTestCommand::Confirm),
            ]);
        }
    }
    if blind.phase != Phase::Done {
        let corner = ui.ctx().content_rect().center_bottom() - vec2(0.0, 24.0);
        caption(ui.painter(), corner, Align2::CENTER_BOTTOM, "Escape leaves the test", 12.0);
    }
    ui.spacing_mut().item_spacing.y = 8.0;
    let mut chosen = None;
    for (label, cap, answering) in answers {
        let button = Button::new(RichText::new(format!("{label}   ·   {cap}")).size(14.0))
            .min_size(vec2(0.0, 34.0))
            .sense(Sense::CLICK);
        chosen = chosen.or(named(ui.add(button), label).clicked().then_some(answering));
    }
    chosen
}

fn choices(ui: &mut Ui, count: usize, at: Option<usize>) -> Option<usize> {
    let pitch = CHOICE + 14.0;
    let (row, _) = ui.allocate_exact_size(vec2(pitch * count as f32, CHOICE), Sense::hover());
    let mut picked = None;
    for nth in 0..count {
        let rect = Rect::from_center_size(
            row.left_center() + vec2(pitch * (nth as f32 + 0.5), 0.0),
            Vec2::splat(CHOICE),
        );
        let response =
            named(ui.interact(rect, ui.scope_id().with(nth), Sense::CLICK), format!("Sample {}", nth + 1));
        let (fill, ink) = match at == Some(nth) {
            true => (ACCENT, theme::BACKDROP),
            false => (if response.hovered() { theme::HOVERED } else { theme::CONTROL }, theme::TEXT),
        };
        ui.painter().rect_filled(rect, 14, fill);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, nth + 1, theme::bold(40.0), ink);
        picked = picked.or(response.clicked().then_some(nth));
    }
    picked
}
