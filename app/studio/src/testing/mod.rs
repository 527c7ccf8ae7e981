//! Drives a studio in tests, with no window.

mod project;

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use glam::Vec2;
use serde_json::json;
use timewright_export::Clip;
use timewright_sim::take::{Content, Digest};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Edit, Setting};

pub use self::project::{copy_leaper, leaper, settle, with_a_take};
pub use crate::share::room::{Room, room};
use timewright_base::bindings::{Device, Trigger};
use timewright_files::Opened;
use timewright_net::probe::{PATIENCE, Probe};

use crate::{
    ClipOrder, Command, Destination, FileCommand, FilePurpose, Input, LinkCommand, Playback, Studio,
};

const FRAME: Duration = Duration::from_millis(20);

pub fn edit(setting: &str) -> Edit {
    setting.parse::<Setting>().unwrap().0
}

pub fn set(setting: &str) -> Command {
    edit(setting).into()
}

pub fn studio() -> Studio {
    let settings = [
        "pilot=none",
        "zombies.count=0",
        "lightning.enabled=false",
        "arena.clearing=25",
        "qte.trial.presses=2",
    ];
    let edits = settings.map(edit);
    Studio::new(Opened::defaults().with(&edits).unwrap())
}

impl Studio {
    pub fn run_for(&mut self, seconds: f64) {
        self.catch_up(Duration::MAX);
        (0..(seconds / FRAME.as_secs_f64()).round() as u32).for_each(|_| self.pass(FRAME));
    }

    pub fn run(&mut self, commands: impl IntoIterator<Item = Command>, seconds: f64) {
        commands.into_iter().for_each(|command| self.apply(command));
        self.run_for(seconds);
    }

    /// Until footage, the screening and exports have nothing left to do.
    pub fn work_off(&mut self, commands: impl IntoIterator<Item = Command>) {
        self.run(commands, 0.02);
        while self.footage.is_busy() || self.flashes.progress().is_some() || self.export_progress().is_some()
        {
            std::thread::sleep(Duration::from_millis(5));
            self.run_for(0.02);
        }
    }

    pub fn transport(&mut self, playback: Playback, seconds: f64) {
        self.run([playback.into()], seconds);
    }

    #[track_caller]
    pub fn assert_at(&self, seconds: f64, end: f64) {
        let times = [self.world().real_time(), self.history().end_time()].map(|time| time.seconds());
        assert!((times[0] - seconds).abs() < 0.01 && (times[1] - end).abs() < 0.01, "at {times:?}");
        assert_eq!(*self.world(), self.history().world_at(self.world().tick()));
    }

    pub fn drop_files(&mut self, paths: &[PathBuf]) {
        paths.iter().for_each(|path| self.apply(FileCommand::Leave(Destination::Open(path.clone()))));
        self.finish_reading_models();
    }

    pub fn x(&self) -> f64 {
        self.world().expect_fight().player().position.x
    }
}

pub fn steer(x: f32) -> Command {
    Input::Sticks([Vec2::new(x, 0.0), Vec2::ZERO]).into()
}

pub fn key(name: &str, down: bool) -> Command {
    let trigger = Trigger { device: Device::Keyboard, name: name.into() };
    Command::from(if down { Input::Press(trigger) } else { Input::Release(trigger) })
}

impl Studio {
    /// Gives the game that has joined.
    pub fn link_a_probe(&mut self) -> Probe {
        self.apply(LinkCommand::Listen((Ipv4Addr::LOCALHOST, 0).into()));
        let mut game = Probe::connect(self.link().unwrap().address());
        game.say(&[r#"{"hello": 1, "game": "Probe", "loops": true}"#]);
        self.hear_until(|studio| studio.game().is_some());
        game
    }

    #[track_caller]
    pub fn hear_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < PATIENCE, "it never came: {:?}", self.notice());
            self.catch_up(Duration::MAX);
            self.follow_link(Duration::from_millis(5), Duration::from_millis(5));
        }
    }

    /// Has the game say these, and then that it is a tick past `seconds`.
    pub fn hear(&mut self, game: &mut Probe, lines: &[&str], seconds: f64) {
        game.say(lines);
        game.say(&[&json!({ "real": seconds + 0.004 }).to_string()]);
        self.hear_until(|studio| studio.history().end_time() >= Flicks::from_seconds(seconds - 1e-6));
    }

    /// Of all that a review shares. `None` until that has settled here.
    pub fn shared_digest(&self) -> Option<Digest> {
        let mut take = self.to_take();
        (take.review.camera, take.review.room, take.review.marked_loop) = Default::default();
        let is_settled = self.document.timeline().is_caught_up() && (!self.is_guest() || self.has_joined());
        is_settled.then(|| Content::new(take.to_plain().unwrap().0).digest())
    }

    pub fn write_page(&mut self, [from, to]: [Flicks; 2], beside: bool, folder: &Path) {
        let clip = Clip { from, to, fps: 30.0, speed: 1.0, size: [64, 36].into() };
        let order =
            ClipOrder { clip, format: None, clean: true, beside, with_footage: true, with_files: false };
        self.apply(FileCommand::Chose(FilePurpose::Export(order), folder.into()));
        while self.export_progress().is_some() {
            self.run_for(0.02);
        }
    }
}
