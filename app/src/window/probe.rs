//! Lets a test that drives the real window see inside it. With `TIMEWRIGHT_PROBE` set, every frame
//! prints a line of JSON: the state at the playhead, and where each named control is.

use std::io::Write;
use std::time::Duration;

use serde_json::{Map, Value, json};
use timewright_analysis::{Feel, Measure};
use timewright_sim::world::{EventKind, Fight};
use timewright_studio::{OpenProject, Studio};

pub struct Probe {
    frames: u64,
    /// How much longer presenting takes.
    pub stall: Duration,
}

impl Probe {
    pub fn if_asked_for() -> Option<Self> {
        std::env::var_os("TIMEWRIGHT_PROBE").map(|_| Self { frames: 0, stall: Duration::ZERO })
    }

    /// F12 destroys the graphics device, as a driver's reset would. F10 makes presenting block, as a slow display does.
    pub fn prepare(&mut self, context: &egui::Context, gpu: &timewright_render::Gpu) {
        context.enable_accesskit();
        if context.input(|input| input.key_pressed(egui::Key::F10)) {
            self.stall = Duration::from_millis(300);
        }
        if context.input(|input| input.key_pressed(egui::Key::F12)) {
            gpu.device.destroy();
            gpu.wait().ok();
        }
    }

    pub fn report(&mut self, studio: &Studio, output: &egui::FullOutput) {
        self.frames += 1;
        let nodes = output.platform_output.accesskit_update.iter().flat_map(|update| &update.nodes);
        let place = |node: &egui::accesskit::Node| {
            let bounds = node.bounds()?;
            Some((node.label()?.trim().to_owned(), json!([bounds.x0, bounds.y0, bounds.x1, bounds.y1])))
        };
        let controls: Map<String, Value> = nodes.filter_map(|(_, node)| place(node)).collect();
        let world = studio.world();
        let player = world.fight().map(Fight::player);
        let events = studio.history().events();
        let count =
            |&kind: &EventKind| (kind.word(), events.iter().filter(|event| event.kind == kind).count());
        let line = json!({
            "frame": self.frames,
            "mode": format!("{:?}", studio.mode()),
            "real": world.real_time().seconds(),
            "end": studio.history().end_time().seconds(),
            "drain": studio.moment().drain,
            "position": world.player_status().place.to_array(),
            "speed": player.map(|player| player.velocity.length()),
            "presses": world.prompt().map(|prompt| prompt.presses),
            "events": EventKind::ALL.iter().map(count).collect::<Value>(),
            "attacks": events.iter().filter(|event| event.kind == EventKind::Attack).map(|event| event.real.seconds()).collect::<Value>(),
            "asking": studio.question().is_some(),
            "loop": studio.marked_loop().map(|marks| [marks.0.start.0, marks.0.end.0]),
            "pilot": studio.is_pilot_playing(),
            "presenting": studio.review.is_presenting,
            "toast": studio.review.toast(),
            "captions": studio.captions(),
            "move_keys": studio.bindings().hints().first().map(|(_, caps, _)| caps),
            "camera": format!("{:?}", studio.review.view.mode()),
            "undo": studio.document.undo_label(),
            "facing": player.map(|player| player.facing),
            "notice": studio.notice().map(|notice| &notice.text),
            "tuning": studio.tuning().tree(),
            "game": studio.project().map(|open| game(studio, open)),
            "controls": controls,
        });
        // If the test has stopped listening, the window carries on.
        writeln!(std::io::stdout(), "{line}").ok();
    }
}

fn game(studio: &Studio, open: &OpenProject) -> Value {
    let (capture, tick) = (studio.history().capture(), studio.world().tick());
    let feel = capture.map(|capture| Feel::of_game(capture, studio.tick_rate(), studio.measured_span()));
    json!({
        "activity": format!("{:?}", open.activity()),
        "matches": open.verdict().map(|parting| parting.is_none()),
        "is_pictured": capture.and_then(|capture| capture.is_pictured_under(tick, studio.tuning())),
        "height": feel.and_then(|feel| feel.measure(Measure::Height)),
    })
}
