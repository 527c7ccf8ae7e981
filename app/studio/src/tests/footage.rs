//! Footage in the studio: choosing a hit, matching it, what leaves with it, and the screening for flashes.

use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};
use timewright_base::progress::Progress;
use timewright_export::{Clip, Format, Sketcher};
use timewright_files::Opened;
use timewright_footage::samples::{StagedHit, Staging};
use timewright_playback::Practice;
use timewright_sim::room::Drill;
use timewright_sim::take::Take;
use timewright_sim::time::{Flicks, Tick};

use crate::testing::{room, set, studio};
use crate::*;

fn video(folder: &Path) -> PathBuf {
    let hit = StagedHit {
        frame: 40,
        freeze: 14,
        crawl: 0.0,
        shake: Vec2::X * 0.02,
        zoom: 0.15,
        flash: 0.4,
        flash_color: Vec3::ONE,
    };
    let path = folder.join("brief.mp4");
    Staging { hits: vec![hit], frames: 100, ..Staging::default() }
        .write(&path, "-pix_fmt yuv420p -preset ultrafast")
        .unwrap();
    path
}

impl Studio {
    fn use_footage(&mut self, path: PathBuf) {
        self.work_off([FileCommand::Leave(Destination::Open(path)).into()]);
        self.work_off([FootageCommand::Keep(Flicks::from_millis(-300)..Flicks::from_millis(500)).into()]);
    }

    fn export(&mut self, format: Option<Format>, with_files: bool, path: &Path) {
        let clip = Clip {
            from: Flicks::ZERO,
            to: Flicks::from_millis(1600),
            fps: 25.0,
            speed: 1.0,
            size: [128, 36].into(),
        };
        let order = ClipOrder { clip, format, clean: true, beside: false, with_footage: true, with_files };
        self.work_off([FileCommand::Chose(FilePurpose::Export(order), path.into()).into()]);
    }
}

#[test]
fn a_dropped_video_is_measured_stepped_kept_and_taken_back() {
    let (mut studio, folder) = (studio(), tempfile::tempdir().unwrap());
    studio.work_off([FileCommand::Leave(Destination::Open(video(folder.path()))).into()]);
    let shown = |studio: &Studio| {
        studio.footage.browser.as_ref().unwrap().still().unwrap().time.over(Flicks::FRAME).round()
    };
    assert_eq!((studio.question(), shown(&studio)), (Some(&Question::Footage), 40.0));
    studio.work_off([FootageCommand::Step { forward: false }.into()]);
    assert_eq!(shown(&studio), 39.0);
    studio.work_off([FootageCommand::Keep(Flicks::from_millis(-300)..Flicks::from_millis(500)).into()]);
    assert!(studio.question().is_none() && studio.document.has_unsaved_take());
    let practice = studio.move_room().unwrap().practice();
    studio.apply(MoveRoomCommand::StopAt(practice.contact() - practice.began));
    let (reference, since) = shown_reference(&studio).unwrap();
    assert_eq!(reference.still_at(since).unwrap().time, reference.hit.real);

    let saved = Take::from_bytes(&studio.to_take().to_bytes().unwrap()).unwrap().review.reference.unwrap();
    assert!(*saved == *reference && saved.stills.iter().all(|still| !still.jpeg.bytes().is_empty()));
    studio.apply(DocumentCommand::Undo);
    assert!(studio.document.reference().is_none());
}

#[test]
fn a_damaged_video_says_so_and_leaves_the_work_as_it_is() {
    let (mut studio, folder) = (studio(), tempfile::tempdir().unwrap());
    studio.use_footage(video(folder.path()));
    let (before, path) = (studio.to_take(), folder.path().join("broken.mp4"));
    std::fs::write(&path, "no video").unwrap();
    studio.work_off([FileCommand::Leave(Destination::Open(path)).into()]);
    assert!(studio.notice().unwrap().text.contains("broken.mp4: it is damaged"));
    assert!(studio.question().is_none() && studio.to_take() == before);
}

#[test]
fn a_match_is_one_variant_that_measures_as_the_footage_and_leaves_other_moves_alone() {
    let (mut studio, folder) = (studio(), tempfile::tempdir().unwrap());
    studio.run([set("attacks.heavy.weight=2"), set("attacks.light.effect=hit_heavy")], 0.1);
    studio.use_footage(video(folder.path()));
    let before = studio.tuning().clone();
    studio.work_off([FootageCommand::Match.into()]);
    let (ours, theirs) = (studio.footage.ours().unwrap().unwrap(), &studio.document.reference().unwrap().hit);
    let misses = [(ours.shake, theirs.shake), (ours.zoom, theirs.zoom), (ours.flash, theirs.flash)]
        .map(|(a, b)| a.peak / b.peak - 1.0);
    assert!(misses.iter().all(|miss| miss.abs() < 0.15), "{misses:?}");
    assert!((ours.freeze.length - theirs.freeze.length).over(Flicks::FRAME).abs() < 1.5, "{:?}", ours.freeze);
    assert_eq!(studio.tuning().effects["hit_heavy"], before.effects["hit_heavy"]);
    let variants = studio.document.variants();
    assert_eq!(variants.name(variants.played().unwrap()), "heavy like brief.mp4");
    studio.apply(DocumentCommand::Undo);
    assert!(*studio.tuning() == before && studio.document.variants().played().is_none());
}

#[test]
fn footage_goes_into_a_clip_and_into_a_page_only_if_asked() {
    let (mut studio, folder) = (studio(), tempfile::tempdir().unwrap());
    let path = |name: &str| folder.path().join(name);
    let read = |name: &str| std::fs::read(path(name)).unwrap();
    studio.apply(studio.edit_move("heavy".into()));
    studio.export(None, false, &path("before"));
    studio.export(Some(Format::Gif), false, &path("before.gif"));
    studio.use_footage(video(folder.path()));
    studio.export(Some(Format::Gif), false, &path("with.gif"));
    assert_ne!(read("with.gif"), read("before.gif"));
    for (name, is_asked) in [("plain", false), ("asked", true)] {
        studio.export(None, is_asked, &path(name));
        let take = std::fs::read_dir(path(name))
            .unwrap()
            .map(|own| own.unwrap().path())
            .find(|own| own.extension().is_some_and(|own| own == "take"));
        assert_eq!(Opened::file(&take.unwrap()).unwrap().review.reference.is_some(), is_asked);
        assert_eq!(read(&format!("{name}/clip.mp4")) != read("before/clip.mp4"), is_asked);
    }
}

#[test]
fn a_guest_gets_the_hosts_footage() {
    let (mut room, folder) = (room(), tempfile::tempdir().unwrap());
    room.all[0].use_footage(video(folder.path()));
    room.settle();
    let reference = room.all[1].document.reference().unwrap();
    assert!(
        Some(reference) == room.all[0].document.reference() && !reference.stills[0].jpeg.bytes().is_empty()
    );
}

#[test]
fn a_strobe_is_named_calmed_and_warned_of_in_its_clip() {
    let (mut studio, folder) = (studio(), tempfile::tempdir().unwrap());
    let flash =
        |nth| format!("{{ kind = 'screen_flash', at = '{}f', duration = '5f', amount = 0.9 }}", 10 * nth);
    studio.apply(set("attacks.heavy.shake=0.2"));
    let tracks = Vec::from_iter((0..5).map(flash)).join(", ");
    studio.apply(set(&format!(
        "feedback.strobe={{ on = 'hit heavy', tracks = [{{ kind = 'zoom', amount = 0.1 }}, {tracks}] }}"
    )));
    studio.work_off([studio.edit_move("heavy".into()), AppCommand::ScreenForFlashes.into()]);
    let [flash] = &screened(&studio).unwrap().flashes[..] else { panic!("one stretch fails") };
    let fix = flash.finding.fix.clone();
    assert_eq!((flash.finding.key.to_string(), fix.len()), ("feedback.strobe.tracks".into(), 5));
    assert!(fix.iter().all(|edit| (0.1..0.6).contains(&edit.value.as_f64().unwrap())), "{fix:?}");
    studio.export(Some(Format::Gif), false, &folder.path().join("strobe.gif"));
    assert!(studio.notice().unwrap().help.as_ref().unwrap().contains("photosensitive"));

    studio.work_off([fix.into()]);
    assert!(screened(&studio).is_none(), "it was of other values");
    studio.work_off([AppCommand::ScreenForFlashes.into()]);
    assert!(screened(&studio).unwrap().flashes.is_empty());
    studio.export(Some(Format::Gif), false, &folder.path().join("calm.gif"));
    assert!(!studio.notice().unwrap().is_problem);
}

#[test]
fn each_move_of_a_combo_is_measured_by_itself_and_the_victim_is_in_the_first_picture() {
    let (tuning, mut sketcher) = (std::sync::Arc::default(), Sketcher::default());
    let combo = Drill::of_combo("light,light,heavy".parse().unwrap(), &tuning);
    let first = Practice::new(&combo, &tuning).unwrap().history().world_at(Tick(0));
    assert_eq!(first.expect_fight().enemies().len(), 1);
    for (attack, frames) in [("light", 5.0), ("light_2", 5.0), ("heavy", 9.0)] {
        let drill = combo.turned_to(attack.into(), true, &tuning);
        let hit = sketcher.measure((&drill, &tuning, &Default::default()), &Progress::start()).unwrap();
        assert!((hit.freeze.length.over(Flicks::FRAME) - frames).abs() < 1.5, "{attack}: {:?}", hit.freeze);
    }
}
