//! What each kind of track does to the picture, the sound and the gamepad: in Godot, and to stand-ins for Unity.

use std::collections::BTreeMap;

use timewright_assets::{GODOT_GAPS, Gap, UNITY_GAPS};
use timewright_files::sounds::samples::wav;
use timewright_sim::feedback::TrackKind;

use super::coverage::declared_tracks;
use super::runtimes::{COMPILE, Runtime, godot, run_drawing_godot};
use crate::command_line::Folder;

/// A stack for each kind, which `show KIND` starts, and some more for sounds.
pub fn tuning() -> String {
    let stack = |&kind: &TrackKind| {
        let own = match kind {
            TrackKind::Time => "effect = 'slow'",
            TrackKind::Sound => "sound = 'own', amount = 0.5, pitch = 0.75",
            TrackKind::Shake => "frequency = 0.1",
            TrackKind::Kick | TrackKind::Squash => "amount = 0.5",
            TrackKind::BodyShake => "amount = 0.25, frequency = 0.1",
            TrackKind::Roll => "amount = 20",
            TrackKind::Rumble => "amount = 0.5, motor = 'high'",
            TrackKind::BodyFlash | TrackKind::ScreenFlash => "color = '#ff0000'",
            _ => "amount = 1",
        };
        let word = kind.word();
        format!(
            "{word} = {{ on = 'game show {word}', tracks = [{{ kind = '{word}', duration = 9, hold = 9, {own} }}] }}\n"
        )
    };
    format!(
        "impact.camera_travel = 0.5\naudio = {{ volume = 0.4, voices = 3, bend = 0.5 }}\neffects.slow.scale = 0.5\n\
         [sounds]\nown = {{ file = 'tone.wav', start = '250ms', volume = 1.5, pitch = 2, variety = 0, bends = true }}\n\
         varied = {{ synth = 'thunder', variety = 0.02 }}\noff.enabled = false\n[feedback]\n{}\
         layers = {{ on = 'game hear layers', like = 'sound', tracks = [{{ kind = 'time', effect = 'slow' }}, \
         {{ kind = 'sound', sound = 'own', amount = 0.5, pitch = 0.75 }}, {{ kind = 'sound', sound = 'off' }}] }}\n\
         varied = {{ on = 'game hear varied', tracks = [{{ kind = 'sound', sound = 'varied', variety = 0.2 }}] }}\n\
         half = {{ on = 'game show half', tracks = [{{ kind = 'body_flash', color = '#ffffff', amount = 0.5, duration = 9, hold = 9 }}] }}\n",
        String::from_iter(TrackKind::ALL.iter().map(stack))
    )
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("shown.toml", tuning());
    folder.write("tone.wav", wav(8000, &Vec::from_iter((0..8000_u16).map(|nth| f32::from(nth % 20) / 66.0))));
    folder
}

#[test]
fn an_exported_sound_begins_at_its_start() {
    let folder = folder();
    let files = folder.json("export shown.toml --engine godot -o game --set sounds.whole={file='tone.wav'}");
    let paths = files["files"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|own| own.as_str())
        .filter(|own| own.contains("tone_wav"));
    let frames = |path: &str| {
        timewright_files::sounds::decode(&std::fs::read(folder.0.path().join(path)).unwrap())
            .unwrap()
            .frames
            .len()
    };
    assert_eq!(std::collections::BTreeSet::from_iter(paths.map(frames)), [6000, 8000].into());
}

/// For each event that was played, what was then so of each output.
struct Outputs(BTreeMap<(String, String), String>);

impl Outputs {
    fn read(text: &str) -> Self {
        let row = |line: &str| {
            let [event, output, state] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
            ((event.into(), output.into()), state.into())
        };
        Self(text.lines().map(row).collect())
    }

    fn of(&self, event: &str, output: &str) -> &str {
        &self.0[&(event.into(), output.into())]
    }

    fn numbers(&self, event: &str, output: &str) -> Vec<f64> {
        self.of(event, output).split_whitespace().filter_map(|word| word.parse().ok()).collect()
    }

    #[track_caller]
    fn assert_near(&self, event: &str, output: &str, wanted: &[f64]) {
        let got = self.numbers(event, output);
        let is_near = got.len() == wanted.len() && got.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 0.01);
        assert!(is_near, "{event}, {output}: {got:?}, not {wanted:?}");
    }

    /// Each kind changes something, unless it is declared not to; and sounds are mixed as the studio mixes them.
    #[track_caller]
    fn assert_plays_all_but(&self, gaps: &[Gap]) {
        let changes = |kind: &str| {
            self.0.iter().any(|((event, output), state)| event == kind && state != self.of("before", output))
        };
        let mut declared = declared_tracks(gaps);
        declared.sort_by_key(|kind| TrackKind::WORDS.iter().position(|word| word == kind));
        assert_eq!(Vec::from_iter(TrackKind::WORDS.iter().copied().filter(|kind| !changes(kind))), declared);
        assert!(!changes("after"), "{:?}", self.0);
        self.assert_near("time", "scale", &[0.5]);
        self.assert_near("rumble", "motors", &[0.0, 0.5]);
        let volume = 0.55 * 0.4 * 1.5 * 0.5;
        self.assert_near("sound", "voices", &[volume, 1.5]);
        assert!(self.of("sound", "voices").starts_with("tone_wav"));
        // It was told for two victims. Half speed bends the pitch halfway to a half.
        self.assert_near("layers", "voices", &[volume, 1.125].repeat(2));
        let pitches = Vec::from_iter(self.numbers("varied", "voices").into_iter().skip(1).step_by(2));
        let is_varied = pitches.iter().all(|pitch| (pitch - 1.0).abs() < 0.221)
            && !pitches.iter().all(|&own| own == pitches[0]);
        assert!(
            pitches.len() == 3 && is_varied && self.of("varied", "voices").starts_with("thunder"),
            "{pitches:?}"
        );
    }
}

#[test]
fn the_addon_plays_each_kind_of_track_in_2d_and_3d_or_declares_it_and_puts_all_back() {
    let folder = folder();
    folder.write("drawer.gd", include_str!("drawer.gd"));
    Runtime::Godot.export(&folder, "shown.toml");
    folder.tool(&format!("timeout 120 {} --headless --import", godot()));
    run_drawing_godot(&folder, "drawer.gd");
    for space in ["2d", "3d"] {
        Outputs::read(&folder.read(&format!("{space}.txt"))).assert_plays_all_but(GODOT_GAPS);
        let picture = |kind: &str| {
            image::open(folder.0.path().join(format!("{space}_{kind}.png"))).unwrap().into_rgb8()
        };
        // The gray figure's left, width and height.
        let figure = |kind: &str| {
            let picture = picture(kind);
            let gray = Vec::from_iter(
                picture.enumerate_pixels().filter(|(.., pixel)| pixel[1] > 100).map(|(x, y, _)| [x, y]),
            );
            let (first, last) = (gray[0], gray[gray.len() - 1]);
            [first[0], last[0] + 1 - first[0], last[1] + 1 - first[1]]
        };
        let [left, width, height] = figure("before");
        assert!(figure("zoom")[1].abs_diff(2 * width) <= 2 && figure("kick")[0] + 10 < left, "{space}");
        // The shake is at its furthest, which is as far as the kick goes.
        assert!(figure("shake")[0].abs_diff(figure("kick")[0]) <= 4, "{space}");
        assert!(figure("squash")[1] > width && figure("squash")[2] < 2 * height / 3, "{space}");
        let (middle, corner) = (|kind| picture(kind)[(120, 80)].0, |kind| picture(kind)[(1, 1)].0);
        assert_eq!([middle("body_flash"), corner("screen_flash")], [[255, 0, 0]; 2], "{space}");
        assert!(
            corner("body_flash") == corner("before") && corner("drain")[0] == corner("drain")[2],
            "{space}"
        );
    }
}

#[test]
fn unitys_components_play_each_kind_of_track_or_declare_it_and_flash_each_material_from_its_own_colour() {
    let folder = folder();
    folder.write("ReleasedUnity.cs", include_str!("ReleasedUnity.cs"));
    folder.write("Unity.cs", include_str!("Unity.cs"));
    folder.write("Scene.cs", include_str!("Scene.cs"));
    folder.printed("export shown.toml --engine unity -o out");
    folder.tool(&format!(
        "{COMPILE} -d:UNITY_5_3_OR_NEWER -d:ENABLE_INPUT_SYSTEM -out:scene.exe Scene.cs ReleasedUnity.cs Unity.cs -recurse:out/*.cs"
    ));
    let printed = folder.tool(&format!("timeout 120 mono scene.exe {}", TrackKind::WORDS.join(" ")));
    let outputs = Outputs::read(&String::from_utf8(printed).unwrap());
    outputs.assert_plays_all_but(UNITY_GAPS);
    outputs.assert_near("shake", "camera", &outputs.numbers("kick", "camera"));
    // A red material, a half-clear green one, and one that the game's own block makes blue.
    outputs.assert_near("half", "colors", &[1.0, 0.5, 0.5, 1.0, 0.5, 1.0, 0.5, 0.5, 0.5, 0.5, 1.0, 1.0]);
}
