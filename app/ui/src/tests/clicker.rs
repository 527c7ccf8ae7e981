//! A monkey for the panels' own code: it clicks whatever it has clicked least, and types where it can.

use std::collections::BTreeMap;

use egui::accesskit::Action;
use egui::{Key, MissingGlyphPolicy, Modifiers, PointerButton};
use egui_kittest::kittest::NodeT;
use timewright_present::stage::Scatter;
use timewright_studio::{AppCommand, Command, LoopCommand, NoteCommand, VariantCommand};

use super::Bench;

const TYPED: [&str; 5] = ["3", "12f", "字", "", "-1e9"];

/// Gives how many different controls it used.
fn clicks_about(preset: &str, seed: i64, clicks: usize) -> usize {
    let stays_inside = |command: &Command| {
        !matches!(command, Command::App(AppCommand::File(_) | AppCommand::Link(_) | AppCommand::Share(_)))
    };
    let mut bench = Bench::obeying(preset, 7.0, stays_inside);
    for command in [Command::from(LoopCommand::Toggle), VariantCommand::Pin.into(), NoteCommand::Add.into()] {
        bench.studio().apply(command);
    }
    // egui's colour picker has an emoji, which it gets from the system's fonts.
    bench.0.ctx.set_missing_glyph_policy(MissingGlyphPolicy::Tofu);
    let mut luck = Scatter::new(seed, 0);
    let mut used = BTreeMap::<String, u32>::new();
    for _ in 0..clicks {
        let nodes = bench.0.root().children_recursive();
        let controls = nodes.filter_map(|node| {
            let own = node.accesskit_node();
            let name =
                own.label().filter(|_| own.data().supports_action(Action::Click) && !own.is_disabled())?;
            Some((used.get(&name).copied().unwrap_or_default() as f32 + luck.unit(), name, node))
        });
        if let Some((_, name, node)) = controls.min_by(|a, b| a.0.total_cmp(&b.0)) {
            node.click_button(if luck.unit() < 0.1 {
                PointerButton::Secondary
            } else {
                PointerButton::Primary
            });
            println!("{name}");
            *used.entry(name).or_default() += 1;
        }
        bench.0.run_steps(2);
        if bench.0.ctx.text_edit_focused() {
            bench.enter(TYPED[luck.between(0.0, 4.99) as usize]);
        } else if luck.unit() < 0.1 {
            bench.press(Modifiers::NONE, Key::Escape);
        }
    }
    used.len()
}

#[test]
fn no_control_panics_or_hangs() {
    let cases = std::env::var("PROPTEST_CASES").map_or(3, |cases| cases.parse().unwrap());
    for (seed, preset) in (0..cases).zip(["demo", "brief", "cinematic"].into_iter().cycle()) {
        let used = clicks_about(preset, seed, 300);
        assert!(used > 100, "it got stuck after {used} controls of {preset}");
    }
}
