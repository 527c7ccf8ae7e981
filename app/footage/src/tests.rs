//! Drawn clips with known hits, in memory and through ffmpeg.

use std::path::Path;

use glam::{UVec2, Vec2, Vec3};
use timewright_base::progress::Progress;
use timewright_sim::take::Hit;
use timewright_sim::time::Flicks;

use crate::samples::{StagedHit, Staging};
use crate::*;

const H264: &str = "-pix_fmt yuv420p -preset ultrafast -crf 22";

fn measured(staging: &Staging, hints: Hints) -> Measurement {
    let mut meter = Meter::new(hints);
    staging.pictures().for_each(|picture| meter.show(picture));
    meter.finish()
}

fn of_file(path: &Path) -> Result<Measurement, String> {
    let measure =
        |video: Video| video.measure(Flicks::ZERO..Video::LONGEST, Hints::default(), &Progress::start());
    Video::open(path).and_then(measure).map_err(|failure| failure.to_string())
}

fn stop(frame: u32, freeze: u32) -> StagedHit {
    StagedHit { frame, freeze, ..StagedHit::default() }
}

fn everything(frame: u32) -> StagedHit {
    StagedHit { shake: Vec2::X * 0.025, zoom: 0.12, flash: 0.5, flash_color: Vec3::ONE, ..stop(frame, 10) }
}

fn clip(hits: &[StagedHit]) -> Staging {
    Staging { hits: hits.into(), frames: 100, ..Staging::default() }
}

#[track_caller]
fn assert_true(found: &[Hit], staging: &Staging) {
    assert_eq!(
        found.len(),
        staging.hits.len(),
        "{staging:?}: {:?}",
        Vec::from_iter(found.iter().map(|hit| hit.real.frames()))
    );
    let frame = 1.01 / staging.fps as f32;
    for (got, staged) in found.iter().zip(&staging.hits) {
        let seconds = |frames| staging.time_of(frames).seconds() as f32;
        let pairs = [
            ("contact", got.real.seconds() as f32, seconds(staged.frame), frame),
            ("freeze", got.freeze.length.seconds() as f32, seconds(staged.freeze), frame),
            ("shake", got.shake.peak, staged.shake.length(), 0.005),
            ("zoom", got.zoom.peak, staged.zoom, 0.02),
            ("flash", got.flash.peak, staged.flash, 0.06),
        ];
        for (what, got, wanted, slack) in pairs {
            assert!((got - wanted).abs() <= slack, "{what} is {got}, not {wanted}, in {staging:?}");
        }
    }
}

#[test]
fn each_measure_is_true_whatever_else_goes_on() {
    let crawl = StagedHit { crawl: 0.05, ..everything(40) };
    let blinding = StagedHit { flash: 1.0, ..everything(40) };
    let stagings = [
        clip(&[stop(40, 12)]),
        clip(&[everything(20), StagedHit { shake: Vec2::Y * 0.03, ..stop(60, 6) }]),
        Staging { pan: 0.25, seed: 2, ..clip(&[everything(40)]) },
        Staging { pan: 0.1, repeats: 0.1, seed: 3, ..clip(&[everything(40)]) },
        Staging { fps: 30, frames: 50, seed: 4, ..clip(&[StagedHit { freeze: 5, ..everything(20) }]) },
        Staging { seed: 5, ..clip(&[crawl]) },
        Staging { seed: 6, ..clip(&[StagedHit { shake: Vec2::ZERO, zoom: 0.0, ..blinding }]) },
    ];
    stagings.iter().for_each(|staging| assert_true(&measured(staging, Hints::default()).hits, staging));
}

#[test]
fn a_cut_held_poses_a_pan_and_repeated_frames_are_no_hits() {
    for staging in [
        Staging { cut: Some(40), pan: 0.2, ..clip(&[]) },
        Staging { hold: 4, ..clip(&[]) },
        Staging { repeats: 0.15, pan: 0.2, ..clip(&[]) },
    ] {
        assert_true(&measured(&staging, Hints::default()).hits, &staging);
    }
}

#[test]
fn a_shake_has_its_direction_and_its_pace_and_a_flash_its_colour() {
    let red = StagedHit { shake: Vec2::Y * 0.03, flash: 0.5, flash_color: Vec3::X, ..stop(40, 10) };
    let hit = &measured(&clip(&[red]), Hints::default()).hits[0];
    assert!(hit.shake_direction.is_some_and(|degrees| degrees.abs() > 80.0), "{:?}", hit.shake_direction);
    assert!((hit.shake_frequency - 14.0).abs() < 1.5, "{}", hit.shake_frequency);
    assert!(matches!(hit.flash_color.0, [235..=255, 0..20, 0..20]), "{}", hit.flash_color);
}

#[test]
fn a_mark_by_hand_is_a_hit_and_a_region_leaves_the_rest_out() {
    let slight = clip(&[stop(40, 2)]);
    assert_eq!(measured(&slight, Hints::default()).hits, []);
    assert_true(&measured(&slight, Hints { contacts: vec![slight.time_of(40)], region: None }).hits, &slight);
    let corner = Hints { region: "0.93,0.9,1,1".parse().ok(), ..Hints::default() };
    assert_eq!(measured(&clip(&[stop(40, 12)]), corner).hits, []);
}

#[test]
fn a_file_reads_alike_turned_barred_or_with_frames_left_out() {
    let (folder, staging) = (tempfile::tempdir().unwrap(), clip(&[everything(40)]));
    let path = |name: &str| folder.path().join(name);
    staging.write(&path("-bars & all.mp4"), &format!("-vf pad=480:360:0:45 {H264}")).unwrap();
    staging
        .write(
            &path("uneven.mkv"),
            &format!("-vf select=gt(mod(n\\,7)\\,0)+between(n\\,36\\,54) -fps_mode vfr {H264}"),
        )
        .unwrap();
    for name in ["-bars & all.mp4", "uneven.mkv"] {
        assert_true(&of_file(&path(name)).unwrap().hits, &staging);
    }
    // A phone stores it on its side, and says so. The matrix is the track header's.
    staging.write(&path("side.mp4"), &format!("-vf transpose=cclock {H264}")).unwrap();
    let mut bytes = std::fs::read(path("side.mp4")).unwrap();
    let matrix = bytes.windows(4).rposition(|tag| tag == b"tkhd").unwrap() + 44;
    bytes.splice(matrix..matrix + 20, [0, 1 << 16, 0, -1 << 16, 0].into_iter().flat_map(i32::to_be_bytes));
    std::fs::write(path("side.mp4"), bytes).unwrap();
    assert_eq!(Video::open(&path("side.mp4")).unwrap().size, staging.size);
    assert_true(&of_file(&path("side.mp4")).unwrap().hits, &staging);
}

#[test]
fn a_slow_gif_says_what_cannot_be_told_and_a_sound_where_it_starts() {
    let (folder, staging) = (tempfile::tempdir().unwrap(), clip(&[everything(42)]));
    let (gif, loud) = (folder.path().join("slow.gif"), folder.path().join("loud.mkv"));
    staging.write(&gif, "-r 10").unwrap();
    let found = of_file(&gif).unwrap();
    assert!(found.fps == 10.0 && found.remarks[0].contains("under 12 f may not show"), "{:?}", found.remarks);
    staging
        .write(
            &loud,
            &format!("-f lavfi -i aevalsrc=sin(900*t)*between(t\\,0.75\\,0.9):d=1.6 -c:a pcm_s16le {H264}"),
        )
        .unwrap();
    let start = of_file(&loud).unwrap().hits[0].sound.unwrap();
    assert!((start.seconds() - 0.05).abs() < 0.01, "{start:?}");
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let tiny = Staging { size: UVec2::new(64, 36), frames: 2, ..Staging::default() };
    std::fs::write(path("text.mp4"), "no video").unwrap();
    std::fs::write(path("list.mp4"), "ffconcat version 1.0\nfile 'long.mkv'\n").unwrap();
    tiny.write(&path("wide.mkv"), &format!("-vf scale=4098:16 {H264}")).unwrap();
    tiny.write(&path("long.mkv"), &format!("-vf setpts=N*602/TB -fps_mode vfr {H264}")).unwrap();
    for (name, cause) in [
        ("text.mp4", "damaged"),
        ("list.mp4", "no video"),
        ("wide.mkv", "4096"),
        ("long.mkv", "10 minutes"),
        ("none.mp4", "none.mp4"),
    ] {
        let said = of_file(&path(name)).unwrap_err();
        assert!(said.contains(cause), "{name}: {said}");
    }
    clip(&[everything(20)]).write(&path("whole.mkv"), H264).unwrap();
    let whole = std::fs::read(path("whole.mkv")).unwrap();
    std::fs::write(path("cut.mkv"), &whole[..whole.len() * 9 / 10]).unwrap();
    let found = of_file(&path("cut.mkv")).unwrap();
    assert!(found.hits.len() == 1 && found.remarks[0].contains("damaged"), "{:?}", found.remarks);
}

/// Of a square of that side on a 1080p screen, which changes colour every `every` frames at 60 a second.
fn failures(colors: [[u8; 3]; 2], side: u32, every: u32, changes: u32) -> Vec<FlashFailure> {
    let size = UVec2::new(480, 270);
    let mut screening = Screening::new(size);
    for frame in 0..120 {
        let color = colors[(frame / every).min(changes) as usize % 2];
        let pixel =
            |index: u32| if (index % size.x).max(index / size.x) < side / 4 { color } else { [90; 3] };
        screening.show(&Picture {
            time: Flicks::from_frames(frame.into()),
            size,
            bytes: (0..size.element_product()).flat_map(pixel).collect(),
        });
    }
    screening.failures()
}

#[test]
fn flashing_fails_only_past_every_threshold() {
    let gray = |dark, light| [[dark; 3], [light; 3]];
    let kinds = |colors, side, every, changes| {
        Vec::from_iter(failures(colors, side, every, changes).iter().map(|own| own.kind))
    };
    assert_eq!(kinds(gray(64, 110), 216, 9, 7), [FlashKind::Luminance]);
    assert_eq!(kinds(gray(232, 250), 216, 9, 7), [FlashKind::Luminance]);
    assert_eq!(kinds([[200, 0, 0], [0, 110, 110]], 216, 9, 7), [FlashKind::Red]);
    for (why, colors, side, every, changes) in [
        ("too faint", gray(64, 107), 216, 9, 7),
        ("too little contrast", gray(238, 250), 216, 9, 7),
        ("too small", gray(0, 255), 200, 9, 7),
        ("too slow", gray(0, 255), 216, 10, 11),
        ("too few", gray(0, 255), 216, 3, 6),
    ] {
        assert_eq!(kinds(colors, side, every, changes), [], "{why}");
    }
    let said = failures(gray(0, 255), 400, 6, 9)[0].to_string();
    assert!(said.starts_with("From 0.10 to 0.90 s") && said.ends_with("at its top left."), "{said}");
}
