//! The example game in Godot 4, linked to the studio over loopback.

use std::net::Ipv4Addr;
use std::process::{Child, Stdio};

use tempfile::TempDir;
use timewright_export::write_example;
use timewright_sim::take::Loop;
use timewright_sim::time::Flicks;

use crate::testing::set;
use crate::*;

struct Example {
    studio: Studio,
    game: Child,
    folder: TempDir,
}

impl Example {
    /// Once the bot has played, and its play is being looped.
    fn looping(reset: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let mut studio = Studio::new(write_example(folder.path()).unwrap().0);
        std::fs::write(folder.path().join("bot.gd"), include_str!("bot.gd")).unwrap();
        // A game that only links has to ask for its values.
        let fighter = folder.path().join("fighter.gd");
        let asking = "* Timewright.value(\"jump_height\", 1.2))";
        std::fs::write(
            &fighter,
            std::fs::read_to_string(&fighter).unwrap().replace("* jump_height)", asking),
        )
        .unwrap();
        studio.listen((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let godot = || {
            let mut command = std::process::Command::new(std::env::var("GODOT").unwrap_or("godot".into()));
            command.arg("--headless").current_dir(&folder).env("HOME", folder.path()).stdout(Stdio::null());
            command
        };
        assert!(godot().arg("--import").output().expect("`./dev test` sets Godot 4 up").status.success());
        let mut game = godot();
        game.args(["--fixed-fps", "60", "-s", "bot.gd", "--", reset])
            .stderr(std::fs::File::create(folder.path().join("log")).unwrap());
        let game = game.env("TIMEWRIGHT_LINK", studio.link().unwrap().address().to_string()).spawn().unwrap();
        let mut example = Self { studio, game, folder };
        let studio = &mut example.studio;
        studio.hear_until(|studio| studio.history().end_time() > Flicks::from_seconds(6.0));
        let [start, end] = [1.5, 5.5].map(|seconds| {
            studio.history().world_at(studio.tick_rate().tick_at(Flicks::from_seconds(seconds))).stamp()
        });
        studio.change(|document| document.set_loop(Some(Loop { start, end, is_on: true })));
        studio.apply(LinkCommand::LoopInGame);
        example
    }

    /// Of a pass that began after this call: how it differed, the time that it lost, and the jump's height.
    fn next_pass(&mut self) -> (Option<String>, f64, f32) {
        let passes =
            |studio: &Studio| studio.game().unwrap().looping.as_ref().expect("the game loops").passes;
        let before = passes(&self.studio);
        self.studio.hear_until(|studio| passes(studio) >= before + 3);
        let history = self.studio.history();
        let mut marks = history
            .events()
            .iter()
            .rev()
            .filter(|event| event.word().starts_with("loop_"))
            .skip_while(|event| event.word() != "loop_end");
        let (end, start) = (marks.next().unwrap(), marks.next().unwrap());
        let lost = (end.real - start.real) - (end.world - start.world);
        let [first, last] = [start, end].map(|event| history.tick_rate().tick_at(event.real));
        let height = history.capture().unwrap().watched()["height"].range(first, last).1;
        let complaints = std::fs::read_to_string(self.folder.path().join("log")).unwrap();
        assert!(complaints.is_empty(), "{complaints:.3000}");
        (self.studio.game().unwrap().looping.as_ref().unwrap().difference.clone(), lost.seconds(), height)
    }
}

impl Drop for Example {
    fn drop(&mut self) {
        self.game.kill().and_then(|()| self.game.wait()).ok();
    }
}

#[test]
fn the_game_loops_its_own_inputs_under_new_values_and_a_pass_that_goes_otherwise_is_told() {
    for reset in ["remembers", "reloads"] {
        let mut example = Example::looping(reset);
        let (difference, lost, height) = example.next_pass();
        assert!(
            difference.is_none() && lost > 0.15 && (height - 1.2).abs() < 0.01,
            "{reset}: {difference:?} {lost} {height}"
        );
        assert!(
            example.studio.notice().is_none_or(|notice| !notice.is_problem),
            "{:?}",
            example.studio.notice()
        );

        // The second blow is pressed within the longer hit-stop, by the real clock.
        example.studio.run([set("effects.hit_heavy.duration=90f"), set("game.jump_height=2")], 0.0);
        let (difference, longer, height) = example.next_pass();
        assert!(
            difference.is_none() && longer > lost + 1.0 && (height - 2.0).abs() < 0.01,
            "{reset}: {difference:?} {longer} {height}"
        );

        example.studio.run([set("attacks.light.reach=0.1")], 0.0);
        assert_eq!(example.next_pass().0.unwrap(), "“hit light”: 1 in the recording, and 0 in the replay");
    }
}
