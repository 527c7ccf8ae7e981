//! Clips and review pages, as ffmpeg and a browser read them.

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;

use serde_json::{Value, json};
use timewright_sim::take::{Note, Take};

use super::command_line::{Folder, QUIET, assert_refused};
use super::{BINARY, mean_chroma};

/// One hit, and nothing else to hear. The dummy turns white as it lands.
const HIT: &str = "pilot = 'none'\nlook = { rain = 0, embers = 0 }\n\
    sounds.swing_light.enabled = false\ncamera.distance = 3\n\
    impact = { trail = false, sparks = false }\ndummies.post.tile = [12, 13]\n\
    cue = [{ at = 0.9, tap = 'light' }]\n";

impl Folder {
    fn with_a_hit() -> Self {
        let folder = Self::new();
        folder.write("hit.toml", format!("{QUIET}{HIT}"));
        folder
    }

    #[track_caller]
    pub fn tool(&self, line: &str) -> Vec<u8> {
        let mut words = line.split_whitespace();
        let output = Command::new(words.next().unwrap())
            .args(words)
            .current_dir(self.0.path())
            .env("HOME", self.0.path())
            .output();
        let output = output.unwrap_or_else(|error| panic!("{line}: {error}; `./dev test` installs it"));
        assert!(
            output.status.success(),
            "{line}: {}{}",
            String::from_utf8_lossy(&output.stdout),
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    fn streams(&self, name: &str) -> Value {
        serde_json::from_slice::<Value>(
            &self.tool(&format!("ffprobe -v error -count_frames -show_streams -of json {name}")),
        )
        .unwrap()["streams"]
            .take()
    }

    fn frames(&self, name: &str) -> Vec<Vec<[u8; 3]>> {
        let pixels = self.tool(&format!("ffmpeg -v error -i {name} -s 160x90 -f rawvideo -pix_fmt rgb24 -"));
        pixels.as_chunks::<3>().0.chunks(160 * 90).map(Vec::from).collect()
    }
}

#[test]
fn two_seconds_at_60_are_120_tagged_frames_and_a_hit_is_heard_with_its_picture() {
    let folder = Folder::with_a_hit();
    folder.printed("render hit.toml -o hit.mp4 --from 0 --to 2s --fps 60 --size 159x89 --clean");
    let streams = folder.streams("hit.mp4");
    let facts = ["nb_read_frames", "pix_fmt", "color_space", "color_primaries", "color_transfer", "width"]
        .map(|fact| &streams[0][fact]);
    assert_eq!(
        json!([facts, streams[1]["codec_type"]]),
        json!([["120", "yuv420p", "bt709", "bt709", "iec61966-2-1", 160], "audio"])
    );
    let is_flaring = |pixel: &&[u8; 3]| pixel[0] > 200 && pixel[1] > 150;
    let flares: Vec<_> =
        folder.frames("hit.mp4").iter().map(|frame| frame.iter().filter(is_flaring).count() as i64).collect();
    let seen = (1..120).max_by_key(|&frame| flares[frame] - flares[frame - 1]).unwrap();
    let samples = folder.tool("ffmpeg -v error -i hit.mp4 -ac 1 -ar 48000 -f s16le -");
    let heard = samples
        .as_chunks::<2>()
        .0
        .iter()
        .position(|&sample| i16::from_le_bytes(sample).unsigned_abs() > 500)
        .unwrap();
    assert!(
        (60..=64).contains(&seen) && (heard as f64 / 800.0 - seen as f64).abs() < 1.0,
        "seen on frame {seen}, heard at sample {heard}"
    );
}

#[test]
fn a_clip_can_be_slowed_run_backwards_in_gray_or_be_numbered_pictures() {
    let folder = Folder::with_a_hit();
    folder
        .printed("render hit.toml -o back.GIF --from 1.2 --to 1 --speed 0.25 --fps 10 --size 161x91 --clean");
    let frames = folder.frames("back.GIF");
    assert!(
        frames.len() == 8
            && mean_chroma(frames.concat()) < 2.0
            && folder.streams("back.GIF")[0]["width"] == 161
    );
    folder.printed("render hit.toml -o frame.png --from 1 --to 1.05 --size 64x36 --beside slow.toml");
    assert_eq!(
        [3, 4].map(|number| folder.0.path().join(format!("frame_000{number}.png")).exists()),
        [true, false]
    );
}

#[test]
fn variants_that_are_aligned_on_the_hit_land_it_on_one_frame_whatever_their_wind_up() {
    let folder = Folder::with_a_hit();
    let frames_of_the_hit = |align: &str| {
        folder.printed(&format!(
            "render hit.toml -o pair.gif --from 0.8 --to 1.6 --fps 20 --size 320x90 --clean \
             --vary attacks.light.startup=6f,24f --align {align}"
        ));
        let frames = folder.frames("pair.gif");
        [0..80, 80..160].map(|columns| {
            let flares = |frame: &[[u8; 3]]| {
                let middle = frame.chunks(160).skip(30).flat_map(|row| &row[columns.clone()]);
                middle.filter(|pixel| pixel.iter().all(|&channel| channel > 205)).count() as i64
            };
            (1..frames.len()).max_by_key(|&at| flares(&frames[at]) - flares(&frames[at - 1])).unwrap()
        })
    };
    let [quick, slow] = frames_of_the_hit("real");
    assert!((5..=7).contains(&(slow - quick)), "18 frames of 60 are 6 of these: {quick} and {slow}");
    assert_eq!(frames_of_the_hit("hit"), [quick; 2]);
}

#[test]
fn a_missing_or_failing_ffmpeg_is_named_and_the_old_clip_stays_whole() {
    let folder = Folder::with_a_hit();
    let old = b"\0\0\0\x08ftyp";
    folder.write("old.mp4", old);
    let render = || {
        let mut command = folder.command("render hit.toml -o old.mp4 --to 0.1 --size 32x18");
        command.env("PATH", folder.0.path());
        command
    };
    assert_refused(render(), &["apt install ffmpeg", "GIF"]);
    folder.write(
        "ffmpeg",
        "#!/bin/sh\n[ \"$1\" = -version ] && exit 0\n\
         echo 'Unknown encoder' >&2; exit 1\n",
    );
    std::fs::set_permissions(folder.0.path().join("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_refused(render(), &["ffmpeg failed", "Unknown encoder"]);
    assert_eq!(std::fs::read(folder.0.path().join("old.mp4")).unwrap(), old);
}

#[test]
fn a_write_that_runs_out_of_room_is_reported_and_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.write("old.take", "old");
    let mut cramped = Command::new("sh");
    cramped
        .args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" run --save old.take", BINARY])
        .current_dir(folder.0.path());
    assert_refused(cramped, &["cannot write old.take"]);
    assert_eq!(
        (
            std::fs::read(folder.0.path().join("old.take")).unwrap(),
            std::fs::read_dir(folder.0.path()).unwrap().count()
        ),
        (b"old".into(), 2)
    );
}

#[test]
fn the_review_page_opens_offline_keeps_a_notes_markup_as_text_and_jumps_to_it() {
    const MARKUP: &str =
        "</button><img src=x onerror=\"document.title='run'\"><script>document.title='run'</script> & 太慢";
    let folder = Folder::with_a_hit();
    folder.printed("run hit.toml --until 2s --save hit.take");
    let mut take = Take::from_bytes(&std::fs::read(folder.0.path().join("hit.take")).unwrap()).unwrap();
    let start = serde_json::from_value(json!([705_600_000 / 2, 0])).unwrap();
    take.review.notes.push(Note { text: MARKUP.into(), start, speed: 1.0, ..Note::default() });
    folder.write("<b>.take", take.to_bytes().unwrap());
    folder.printed("review <b>.take -o page --fps 10 --size 160x90 --beside slow.toml");
    assert_eq!(folder.json("run page/review.take")["events"], folder.json("run hit.take")["events"]);

    let reader = "<script>onload = () => { const note = document.querySelector('#notes button'); note.click(); \
        document.body.textContent = 'SEEN' + encodeURIComponent(JSON.stringify([note.lastChild.textContent, document.title, \
        document.images.length, clip.duration, clip.currentTime, document.querySelectorAll('polyline').length, \
        document.querySelector('table').textContent.includes('camera distance')])) + 'SEEN' }</script>";
    folder.write(
        "page/read.html",
        std::fs::read_to_string(folder.0.path().join("page/index.html")).unwrap() + reader,
    );
    // Chromium refuses to use its sandbox as root.
    let as_root = if std::fs::metadata(folder.0.path()).unwrap().uid() == 0 { "--no-sandbox" } else { "" };
    let quiet = "--disable-gpu --no-first-run --disable-background-networking --disable-component-update --disable-sync --no-proxy-server";
    let page = String::from_utf8(folder.tool(&format!(
        "chromium --headless {as_root} {quiet} --user-data-dir=profile --dump-dom page/read.html"
    )))
    .unwrap();
    let seen =
        page.rsplit("SEEN").nth(1).unwrap().split('%').skip(1).flat_map(|part| {
            [u8::from_str_radix(&part[..2], 16).unwrap()].into_iter().chain(part[2..].bytes())
        });
    let seen: Value = serde_json::from_slice(&seen.collect::<Vec<_>>()).unwrap();
    assert_eq!(seen, json!([MARKUP, "<b>.take - Timewright review", 0, 2, 0.55, 2, true]));
}

#[test]
fn the_review_page_opens_on_the_hit_with_its_own_findings_and_values_apart_from_outcomes() {
    use base64::Engine;

    let folder = Folder::new();
    let late_fault = "{ at = 3, effect = 'brief' }, { at = 0.9";
    let brief = "effects.brief = { scale = 0.5, duration = '1ms' }\n\
        feedback.seen = { on = 'hit', tracks = [{ kind = 'screen_flash', amount = 1, duration = 0.5 }] }";
    folder.write("hit.toml", format!("{QUIET}{}{brief}", HIT.replace("{ at = 0.9", late_fault)));
    let sections = |to: &str| {
        let clip = format!("--to {to} --fps 2 --size 160x90 --clean --vary effects.hit_light.duration=3f,9f");
        folder.printed(&format!("review hit.toml -o page {clip}"));
        let page = std::fs::read_to_string(folder.0.path().join("page/index.html")).unwrap();
        let part =
            |from: &str, to: &str| page.split(from).nth(1).unwrap().split(to).next().unwrap().to_owned();
        let [changes, outcomes, findings] =
            ["variants", "outcomes", "findings"].map(|id| part(&format!("id=\"{id}\""), "</section>"));
        (part("data:image/jpeg;base64,", "\""), changes, outcomes, findings)
    };
    let (poster, changes, outcomes, findings) = sections("2.9s");
    let poster = base64::engine::general_purpose::STANDARD.decode(poster).unwrap();
    let poster = image::load_from_memory(&poster).unwrap().into_luma8();
    assert!(poster.get_pixel(40, 45).0[0] > 150, "the hit's flash is on it");
    assert!(changes.contains("hit_light duration") && !outcomes.contains("hit_light duration"));
    assert!(!findings.contains("effects.brief") && sections("4s").3.contains("effects.brief"));
}

#[test]
fn each_side_of_a_combo_is_pressed_anew_and_filmed_to_its_end() {
    let folder = Folder::new();
    let frames = |more: &str| {
        let line = format!("render --combo light,light,heavy --size 160x90 --fps 10 -o combo.gif {more}");
        folder.json(&line)["frames"].as_u64().unwrap()
    };
    assert_eq!(frames("--vary attacks.light.startup=6f,66f"), frames("") + 10);
    assert_refused(folder.command("render --combo light,skill_1 -o combo.png"), &["player.skill_1"]);
    let combo =
        folder.json("moves --combo light,heavy --set attacks.light.links.heavy=light_3")["combo"].take();
    assert_eq!((&combo["steps"][1]["name"], &combo["is_true"]), (&json!("light_3"), &json!(true)));
}
