//! The card that shows the selected thing's state at the playhead, and its own clock.

use egui::{Align2, Rect, Sense, Ui, vec2};
use glam::DVec3;
use timewright_base::words;
use timewright_present::text::fitted_text;
use timewright_present::theme;
use timewright_sim::time::{Flicks, Subject};
use timewright_sim::world::{Fight, Mood};

use super::handles::Thing;
use crate::widgets::named;

const ROW: f32 = 17.0;

fn facts(thing: &Thing, world: &Fight) -> Option<Vec<(&'static str, String)>> {
    let clock = |time: Flicks, subject| {
        ("Own clock", format!("{:.2} s at {}×", time.seconds(), words::scale(world.scale(subject))))
    };
    let place = |at: DVec3| ("Position", format!("{:.2}, {:.2}, {:.2}", at.x, at.y, at.z));
    let health = |points: f64| ("Health", format!("{points:.0} hp"));
    let tuning = world.tuning();
    Some(match thing {
        Thing::Player => {
            let player = world.player();
            vec![
                clock(player.stamp.clock(), world.player_subject()),
                ("Doing", world.phase().word().into()),
                health(player.health),
                place(player.position),
            ]
        }
        Thing::Enemy(id) => {
            let enemy = world.enemy(*id)?;
            let doing = match enemy.mood {
                Mood::Chasing if enemy.kind(tuning).is_none() => "standing",
                Mood::Emerging => "emerging",
                Mood::Chasing => "chasing",
                Mood::WindingUp { .. } => "winding up",
                Mood::Recovering => "recovering",
                Mood::Staggered(_) => "staggered",
                Mood::Held => "in a QTE",
                Mood::Dying => "dying",
            };
            let mut facts = vec![
                clock(enemy.clock, enemy.subject(tuning)),
                ("Doing", format!("{doing}, {} f", enemy.mood_age().frames())),
            ];
            facts.extend(enemy.kind(tuning).map(|_| health(enemy.health)));
            facts.push(place(DVec3::new(enemy.position.x, 0.0, enemy.position.y)));
            facts
        }
        Thing::Prop(id) => {
            let prop = world.prop(*id)?;
            let look = format!("{}, {}", prop.color, if prop.visible { "shown" } else { "hidden" });
            vec![clock(prop.clock, Subject::World), ("Look", look), place(prop.position)]
        }
        Thing::Pad(name) => {
            let tile = world.pads().find(|pad| pad.0 == name)?.2;
            vec![("Tile", format!("{}, {}", tile.x, tile.y))]
        }
        Thing::Target(name) => {
            let launch = tuning.qte.get(name)?.launch.as_ref()?;
            vec![("Offset", place(launch.offset.into()).1), ("In the air", words::duration(launch.duration))]
        }
    })
}

pub(super) fn show(ui: &Ui, viewport: Rect, thing: &Thing, world: &Fight) -> Option<()> {
    let title = thing.title(world)?;
    let facts = facts(thing, world)?;
    let painter = ui.painter();
    let card = Align2::RIGHT_TOP.anchor_size(
        viewport.right_top() + vec2(-12.0, 82.0),
        vec2(216.0, ROW * (facts.len() + 1) as f32 + 16.0),
    );
    painter.rect_filled(card, 8, theme::GLASS);
    let line =
        |row: usize| card.left_top() + vec2(10.0, 15.0 + ROW * row as f32 + if row > 0 { 2.0 } else { 0.0 });
    fitted_text(painter, line(0), 196.0, &title, theme::bold(12.5), timewright_base::palette::ACCENT);
    for (row, (label, value)) in facts.iter().enumerate() {
        fitted_text(painter, line(row + 1), 64.0, label, theme::plain(11.0), theme::FAINT);
        painter.text(
            line(row + 1) + vec2(196.0, 0.0),
            Align2::RIGHT_CENTER,
            value,
            theme::figures(11.0),
            theme::TEXT,
        );
    }
    let text: Vec<_> = facts.iter().map(|(label, value)| format!("{label} {value}")).collect();
    named(
        ui.interact(card, ui.scope_id().with("selection"), Sense::hover()),
        format!("Selected {title}: {}", text.join("; ")),
    );
    Some(())
}
