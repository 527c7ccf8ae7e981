//! Exported files, as Mono and Godot read them.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use timewright_sim::take::{Aside, Timeline};
use timewright_sim::time::{ActorId, NamedEase, Subject};
use timewright_sim::tuning::{Family, QteKind, Reach, Rule, Tuning};
use timewright_sim::world::{Act, Button, GameCommand};

use super::command_line::{Folder, QUIET};

/// The last would end a careless string literal, or run in a spreadsheet.
const NAMES: [&str; 4] = ["a", "b", "子弹时间", "=1+\"); \\u0022 //"];
const CURVE: &str = "[{ time = 0, value = 0, out_slope = 3, out_weight = 0.7 }, { time = 0.8, value = 0.6, out_slope = inf }, { time = 2, value = 1 }]";

fn slow_motion(fastest: f64) -> impl Strategy<Value = String> {
    let ease = || {
        select(
            NamedEase::all()
                .map(|ease| format!("'{ease}'"))
                .chain([CURVE; 6].map(Into::into))
                .collect::<Vec<_>>(),
        )
    };
    let (blend, layer) =
        (|| select(&[0, 0, 45, 170, 900][..]), select(&["global", "story", "action", "own"][..]));
    let parts = (
        prop_oneof![1 => Just(0.0), 6 => 0.0..fastest],
        layer,
        -1..2,
        select(&["real", "real", "world"][..]),
        blend(),
        blend(),
        ease(),
        ease(),
        select(Reach::WORDS),
        any::<[bool; 2]>(),
    );
    parts.prop_map(
        |(scale, layer, priority, clock, blend_in, blend_out, ease_in, ease_out, reach, [strong, camera])| {
            format!(
                "scale = {scale:?}\nlayer = '{layer}'\npriority = {priority}\nclock = '{clock}'\n\
                 blend_in = '{blend_in}ms'\nblend_out = '{blend_out}ms'\n\
                 ease_in = {ease_in}\nease_out = {ease_out}\nreach = '{reach}'\nstrong = {strong}\n\
                 camera = {camera}\n"
            )
        },
    )
}

fn any_tuning() -> impl Strategy<Value = String> {
    let effect = (slow_motion(2.5), select(&["0s", "7f", "333ms", "1.1s", "forever"][..]))
        .prop_map(|(rest, duration)| format!("duration = '{duration}'\n{rest}"));
    let extra = select(
        &[
            "",
            "hold_rate = 7",
            "restore = 'end'",
            "mistake = 'restart'",
            "launch = { duration = 0.3, clock = 'world' }",
            "on_success = 'a'\non_failure = 'b'",
        ][..],
    );
    let qte = (slow_motion(1.0), extra).prop_map(|(rest, extra)| {
        format!(
            "countdown = 0.9\nhold = 0.15\nwindow_opens = 0.2\ngrace = 0.1\n\
             sequence = ['interact', 'dodge']\n{extra}\n{rest}"
        )
    });
    let time = select(
        &[
            "",
            "",
            "",
            "combine = 'queue'",
            "min = 0.2\nmax = 1.2",
            "layers.story.mute = true",
            "layers.story.solo = true",
        ][..],
    );
    let parts = (
        select(&[30, 60, 120, 144, 240][..]),
        time,
        select(Rule::WORDS),
        prop::array::uniform4(effect),
        prop::array::uniform4(qte),
    );
    parts.prop_map(|(rate, time, rule, effects, qtes)| {
        let effects = NAMES.iter().zip(effects).map(|(name, effect)| format!("[effects.'{name}']\n{effect}"));
        let qtes = NAMES
            .iter()
            .zip(QteKind::WORDS)
            .zip(qtes)
            .map(|((name, kind), qte)| format!("[qte.'{name}']\nkind = '{kind}'\n{qte}"));
        format!(
            "{QUIET}pilot = 'none'\ntick_rate = {rate}\n[time]\nlayers.own.rule = '{rule}'\n{time}\n{}",
            effects.chain(qtes).collect::<String>()
        )
    })
}

/// A call to the C#, and the act that is the same.
type Call = (String, Act);

fn any_call() -> impl Strategy<Value = Call> {
    let named = |verb: &'static str, act: fn(timewright_sim::tuning::Name) -> Act| {
        select(&NAMES[..]).prop_map(move |name| (format!("{verb}\t{name}"), act(name.into())))
    };
    let button = |verb: &'static str, act: fn(Button) -> Act| {
        select(&[Button::Interact, Button::Interact, Button::Dodge][..])
            .prop_map(move |button| (format!("{verb}\t{}", button.word()), act(button)))
    };
    let commands = select(
        &[
            GameCommand::Pause,
            GameCommand::Resume,
            GameCommand::Resume,
            GameCommand::Resume,
            GameCommand::Takeover,
        ][..],
    );
    prop_oneof![
        3 => named("fire", Act::Fire),
        2 => named("release", Act::Release),
        3 => named("qte", Act::StartQte),
        8 => button("down", Act::Down),
        2 => button("up", Act::Up),
        2 => commands.prop_map(|command| (format!("{}\t", command.word()), Act::Command(command))),
    ]
}

/// What `Player.cs` should print after the last tick.
fn expected(timeline: &Timeline, clock_before: f64, events_before: usize) -> (Vec<f64>, String) {
    let (world, other) =
        (timeline.history().last_world(), serde_json::from_value::<ActorId>(json!(9)).unwrap());
    let subjects = [
        Subject::World,
        world.player_subject(),
        Subject::Actor { id: other, immune: false },
        Subject::Actor { id: other, immune: true },
        Subject::Camera,
    ];
    let prompt =
        world.prompt().map_or([-1.0; 2], |prompt| [prompt.presses.into(), prompt.remaining.seconds()]);
    let clocks = [world.world_time().seconds(), world.player().stamp.clock().seconds() - clock_before];
    let events = timeline.history().events()[events_before..]
        .iter()
        .filter(|event| matches!(event.kind.names_a(), Some(Family::Effect | Family::Qte)));
    let events: Vec<_> =
        events.map(|event| format!("{} {}", event.kind.word(), event.name.as_ref().unwrap())).collect();
    (
        subjects.map(|subject| world.scale(subject).get()).into_iter().chain(clocks).chain(prompt).collect(),
        events.join("|"),
    )
}

#[test]
fn the_c_sharp_matches_the_simulation_frame_by_frame_on_random_tunings() {
    let seen = std::cell::RefCell::new(BTreeSet::new());
    let check = |(text, calls): (String, Vec<(Call, u32)>)| {
        let (folder, mut timeline) = (Folder::new(), Timeline::new(Tuning::from_toml(&text).unwrap()));
        let (rate, mut script, mut frames) = (timeline.tick_rate().per_second(), String::new(), Vec::new());
        for (call, pause) in calls {
            // With no prompt, a press would be a move in the fight.
            let is_safe = timeline
                .history()
                .last_world()
                .prompt()
                .is_some_and(|prompt| prompt.remaining.seconds() > 0.3 && prompt.held.is_none());
            let call = Some(call).filter(|call| is_safe || call.1 != Act::Down(Button::Dodge));
            for call in [call].into_iter().chain(vec![None; (pause * rate / 100) as usize]) {
                let before = (
                    timeline.history().last_world().player().stamp.clock().seconds(),
                    timeline.history().events().len(),
                );
                script += &format!("{}\n", call.as_ref().map_or("", |call| &call.0));
                timeline.record(call.map(|call| call.1));
                frames.push(expected(&timeline, before.0, before.1));
            }
        }
        folder.write("random.toml", &text);
        folder.write("script", script);
        folder.write("Player.cs", include_str!("Player.cs"));
        folder.printed("export random.toml --engine unity -o out");
        folder.tool("mcs -warn:4 -warnaserror -langversion:6 -out:player.exe Player.cs -recurse:out/*.cs");
        let printed = String::from_utf8(folder.tool(&format!("mono player.exe script {rate}"))).unwrap();
        prop_assert_eq!(printed.lines().count(), frames.len());
        for (frame, (line, (numbers, events))) in printed.lines().zip(frames).enumerate() {
            let (got, got_events) = line.split_once('\t').unwrap();
            let is_near = got
                .split(' ')
                .zip(&numbers)
                .all(|(got, wanted)| (got.parse::<f64>().unwrap() - wanted).abs() < 1e-6);
            prop_assert!(is_near && got_events == events, "frame {frame}: {line}, not {numbers:?} {events}");
            seen.borrow_mut()
                .extend(events.split('|').filter_map(|event| Some(event.split_once(' ')?.0.to_owned())));
        }
        Ok(())
    };
    let config = Config {
        cases: 16,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    TestRunner::new(config)
        .run(&(any_tuning(), prop::collection::vec((any_call(), 0..14_u32), 400)), check)
        .unwrap_or_else(|error| panic!("{:.3000}", error.to_string()));
    assert_eq!(seen.into_inner().len(), 7, "every kind of event was compared");
}

impl Folder {
    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn with_awkward_names() -> Self {
        let folder = Self::new();
        let eases = ["'OutBounce'", "'InOutElastic'", "'OutBack'", CURVE];
        let effects = NAMES.iter().zip(eases).map(|(name, ease)| {
            format!("[effects.'{name}']\nduration = '30f'\nease_in = {ease}\n[[cue]]\neffect = '{name}'\n")
        });
        folder.write("awkward.toml", format!("{QUIET}{}", effects.collect::<String>()));
        folder
    }

    fn rows(&self, name: &str) -> Vec<Vec<String>> {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).from_path(self.0.path().join(name)).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }
}

#[test]
fn godot_loads_each_curve_and_samples_our_values_from_it() {
    let folder = Folder::with_awkward_names();
    folder.printed("export awkward.toml --engine godot -o .");
    folder.write("project.godot", "");
    folder.write(
        "sample.gd",
        "extends SceneTree\nfunc _init():\n\tvar file = File.new()\n\
         \tfile.open('res://curves.json', File.READ)\n\tvar found = {}\n\
         \tfor path in parse_json(file.get_as_text()).values():\n\
         \t\tvar curve = load('res://' + path)\n\t\tfound[curve.resource_name] = []\n\
         \t\tfor step in 98:\n\t\t\tfound[curve.resource_name].append(curve.interpolate(step / 97.0))\n\
         \tfile.open('res://found.json', File.WRITE)\n\tfile.store_string(to_json(found))\n\
         \tfile.close()\n\tquit()\n",
    );
    folder.tool("timeout 60 godot3-server --path . -s sample.gd");
    let found: Value = serde_json::from_str(&folder.read("found.json")).unwrap();
    for (name, effect) in &Tuning::from_toml(&folder.read("awkward.toml")).unwrap().effects {
        let values = found[Family::Effect.key().join(name).join("ease_in").to_string()].as_array().unwrap();
        let error = |(value, step): (&Value, u8)| {
            (value.as_f64().unwrap() - effect.ease_in.at(f64::from(step) / 97.0)).abs()
        };
        assert!(
            values.len() == 98 && values.iter().zip(0..).map(error).fold(0.0, f64::max) < 1e-3,
            "{name}: {values:?}"
        );
    }
}

#[test]
fn json_is_in_plain_seconds_with_a_row_for_each_frame_and_a_page_of_changes() {
    let folder = Folder::new();
    folder.printed("export slow.toml --engine json -o out --until 2s --set effects.hit_heavy.duration=12f --set attacks.light.startup=50ms");
    let data: Value = serde_json::from_str(&folder.read("out/tuning.json")).unwrap();
    assert_eq!(
        json!([data["effects"]["hit_heavy"]["duration"], data["effects"]["slow"]["duration"]]),
        json!([0.2, 1.5])
    );
    let rows = folder.rows("out/frames.csv");
    assert_eq!((rows.len(), rows[61].join(",")), (122, "60,1,0.5,0.5,0.5,0.5,slow 0.5,".into()));
    let page = folder.read("out/changes.txt");
    assert!(
        page.contains("0.15 s, 9 f → 0.2 s, 12 f, on the real clock")
            && page.contains("3 f, on the player's clock")
            && !page.contains("effects.slow"),
        "{page}"
    );
}

#[test]
fn unreals_tables_hold_every_effect_and_dense_curves_and_no_name_is_a_formula() {
    let folder = Folder::with_awkward_names();
    ["unreal", "json"]
        .into_iter()
        .for_each(|engine| drop(folder.printed(&format!("export awkward.toml --engine {engine} -o ."))));
    let (effects, curves) = (folder.rows("Effects.csv"), folder.rows("Curves.csv"));
    assert_eq!(
        (&effects[0][..3], effects[8][..3].join(" ")),
        (&["Name", "scale", "duration"].map(String::from)[..], format!("'{} 0.5 0.5", NAMES[3]))
    );
    let bounce = curves.iter().find(|row| row[0] == "effects_a_ease_in").unwrap();
    assert_eq!((curves[0][121].as_str(), bounce[121].as_str(), bounce.len()), ("0.500000", "0.765625", 242));
    assert!(
        ["Effects.csv", "frames.csv", "Qtes.csv"]
            .iter()
            .flat_map(|name| folder.rows(name))
            .flatten()
            .all(|cell| !cell.starts_with('='))
    );
}

#[test]
fn an_export_says_which_side_it_wrote() {
    let folder = Folder::new();
    let mut take = Timeline::new(Tuning::from_toml("player.speed = 9").unwrap()).to_take();
    take.review.aside = Some(Aside::new(Timeline::new(Tuning::default()).values(), true).unwrap());
    folder.write("both.take", take.to_bytes().unwrap());
    for (option, side, change) in [("", "B", "4.2 → 9"), ("--side a", "A", "9 → 4.2")] {
        assert_eq!(folder.json(&format!("export both.take --engine unity -o out {option}"))["side"], side);
        assert!(
            [&format!("This is side {side}"), change]
                .iter()
                .all(|words| folder.read("out/changes.txt").contains(words))
        );
    }
}

#[test]
fn the_page_of_changes_says_which_cue_moved() {
    let folder = Folder::new();
    folder.printed("export demo --set cue.1.at=2s --engine godot -o out");
    let page = folder.read("out/changes.txt");
    let lines: Vec<_> = page.lines().filter(|line| line.contains("hang_time")).map(str::trim).collect();
    assert!(
        matches!(lines[..], [old, new] if old.starts_with("− at 0.35 s") && new.starts_with("+ at 2 s")),
        "{page}"
    );
    assert!(lines.iter().all(|line| line.contains("qte_success") && line.contains("leap")), "{page}");
}

#[test]
fn unreals_tables_keep_their_released_columns_first_and_hold_launches_and_moves() {
    let folder = Folder::new();
    folder.json("export boss --engine unreal -o out");
    let table = |name: &str| std::fs::read_to_string(folder.0.path().join("out").join(name)).unwrap();
    let released = "Name,startup,active,recovery,motion,reach,arc,lunge,damage,knockback,stagger,effect,stop_falloff,stop_max,next,\
combo_from,combo_window,dodge_from,shake,kick,rumble,swing_sound,hit_sound,enabled,";
    assert!(table("Attacks.csv").contains(released) && table("Attacks.csv").contains(",launch,"));
    assert!(table("ZombieKinds.csv").contains(r#"((attack=""sweep"",weight=3.0),"#));
}
