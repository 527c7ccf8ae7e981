//! The real window, under real key and mouse events.

use serde_json::{Value, json};

use super::desktop::{Desktop, number};
use super::mean_chroma;

/// A pad with a wall behind it. Long countdowns leave a slow machine time to press.
const VAULT: &str = "# A vault
seed = 98
pilot = 'none'
zombies.count = 0
lightning.enabled = false
arena = { clearing = 5, rise = 0.2 }

[qte.vault]
countdown = '600s'
pad = [14, 12]
launch = { offset = [2, 0, 0], duration = '0.5s' }
";

fn x(frame: &Value) -> f64 {
    number(&frame["position"][0])
}

/// The middle of the viewport, clear of the HUD.
fn picture_chroma(desktop: &mut Desktop) -> f64 {
    let [left, top, right, bottom] = desktop.place("Viewport");
    mean_chroma(desktop.pixels([left + 170.0, top + 60.0, right - 20.0, bottom - 230.0]))
}

#[test]
fn a_designer_walks_wins_a_qte_drags_back_in_gray_and_plays_on() {
    let mut desktop = Desktop::open(VAULT);
    desktop.play_for(1.0);
    desktop.xdotool("keydown d");
    desktop.until("the pad to open the prompt", |frame| frame["presses"] == 0);

    desktop.xdotool("keyup d keydown e");
    desktop.until("the first press", |frame| frame["presses"] == 1);
    // Well past the X server's auto-repeat delay.
    desktop.play_for(1.5);
    assert_eq!(desktop.seen["presses"], 1, "a held key counts once");
    desktop.xdotool("keyup e key e key e");
    desktop.until("the landing", |frame| frame["events"]["land"] == 1);
    assert!(
        x(&desktop.seen) > 3.5 && desktop.seen["events"]["qte_success"] == 1,
        "thrown over the wall at x = 3"
    );

    desktop.xdotool("key space key f");
    desktop.until("the stop", |frame| frame["mode"] == "Stopped");
    assert!(picture_chroma(&mut desktop) > 15.0);
    let (end, panel) = (number(&desktop.seen["end"]), desktop.place("Effect curve"));
    let panel_before = desktop.pixels(panel);
    desktop.point_at("Timeline", 0.85);
    desktop.xdotool("mousedown 1");
    desktop.until("the drag to start", |frame| frame["mode"] == "Scrubbing");
    let mut grayest = f64::MAX;
    for step in 1..=28 {
        let before = number(&desktop.seen["real"]);
        desktop.point_at("Timeline", 0.85 - 0.025 * f64::from(step));
        desktop.until("the playhead to follow", |frame| number(&frame["real"]) < before);
        grayest = grayest.min(picture_chroma(&mut desktop));
        assert_eq!(desktop.pixels(panel), panel_before, "the panels keep their colour");
    }
    assert!(grayest < 0.5 && mean_chroma(panel_before) > 8.0, "the viewport's chroma fell only to {grayest}");
    desktop.xdotool("mouseup 1");
    desktop.until("the colour to return", |frame| frame["mode"] == "Stopped" && frame["drain"] == 0.0);
    assert_eq!(number(&desktop.seen["end"]), end, "scrubbing leaves the take whole");

    desktop.xdotool("keydown a");
    desktop.until("playing on from the past", |frame| frame["mode"] == "Live" && x(frame) < -1.0);
    assert_eq!(desktop.seen["events"]["land"], 0);
    assert!(picture_chroma(&mut desktop) > 15.0);

    desktop.xdotool("keyup a keydown r");
    desktop.until("the rewind", |frame| frame["mode"] == "Rewinding" && x(frame) == 0.0);
    desktop.xdotool("keyup r");
    desktop.until("playing on after the rewind", |frame| frame["mode"] == "Live");
}

#[test]
fn keys_do_not_stick_typing_does_not_move_the_player_and_the_edit_is_saved() {
    let mut desktop = Desktop::open(VAULT);
    desktop.xdotool("keydown a");
    desktop.until("the run", |frame| number(&frame["speed"]) > 1.0);
    desktop.xdotool("windowminimize --sync WINDOW keyup a windowactivate --sync WINDOW");
    desktop.until("the player to stop", |frame| frame["speed"] == 0.0);

    let position = desktop.seen["position"].clone();
    desktop.click("effects.bullet_time.duration");
    desktop.play_for(0.2);
    desktop.xdotool("keydown s keydown d keydown q");
    desktop.play_for(0.4);
    desktop.xdotool("keyup s keyup d keyup q key space key Return");
    desktop.until("the refusal", |frame| {
        frame["notice"].as_str().is_some_and(|notice| notice.contains("not a duration"))
    });
    assert_eq!(
        json!([desktop.seen["position"], desktop.seen["mode"], desktop.seen["events"]["effect_start"]]),
        json!([position, "Live", 0])
    );

    desktop.click("effects.bullet_time.duration");
    desktop.play_for(0.2);
    desktop.xdotool("key 9 key f key Return");
    desktop.until("the edit", |frame| frame["tuning"]["effects"]["bullet_time"]["duration"] == "9f");
    desktop.xdotool("key ctrl+q");
    desktop.place("Discard");
    desktop.xdotool("key Escape");
    desktop.until("the question to close", |frame| frame["controls"]["Discard"].is_null());
    desktop.xdotool("key ctrl+s");
    desktop.until("the save", |frame| {
        frame["notice"].as_str().is_some_and(|notice| notice.starts_with("Saved"))
    });
    let saved = std::fs::read_to_string(desktop.folder.path().join("test.toml")).unwrap();
    assert!(saved.starts_with("# A vault") && saved.contains("duration = \"9f\""), "{saved}");
    assert_eq!(desktop.seen["position"], position, "Ctrl+S is not a step south");
    desktop.xdotool("key ctrl+q");
    desktop.click("Discard");
    desktop.exits_cleanly();
}

#[test]
fn resizing_to_nothing_and_back_survives() {
    let mut desktop = Desktop::open(VAULT);
    let whole = desktop.place("Viewport");
    for size in ["1 1", "40 700", "900 30", "420 300"] {
        desktop.xdotool(&format!("windowsize --sync WINDOW {size}"));
        desktop.play_for(0.05);
    }
    desktop.xdotool("windowsize --sync WINDOW 1280 720");
    desktop.until("the old size", |frame| frame["controls"]["Viewport"] == json!(whole));
    desktop.play_for(0.3);
    assert!(picture_chroma(&mut desktop) > 15.0);
}

#[test]
fn a_click_takes_over_from_the_pilot_and_strikes_toward_the_pointer_and_a_key_can_be_rebound() {
    let mut desktop = Desktop::open("zombies.count = 0\nlightning.enabled = false");
    desktop.point_at("Viewport", 0.15);
    desktop.play_for(0.2);
    assert_eq!(desktop.seen["pilot"], true);
    desktop.xdotool("click 1");
    desktop.until("the swing", |frame| frame["events"]["swing"] == 1);
    assert!(
        desktop.seen["pilot"] == false && (number(&desktop.seen["facing"]) + 1.57).abs() < 0.3,
        "to the west"
    );

    for control in ["Game", "Controls…", "dodge on Keyboard"] {
        desktop.click(control);
    }
    desktop.until("the question", |frame| frame["asking"] == true);
    desktop.xdotool("key c");
    desktop.until("the answer", |frame| frame["asking"] == false);
    desktop.click("Close");
    desktop.xdotool("key c");
    desktop.until("the dodge", |frame| frame["events"]["dodge"] == 1);
}

#[test]
fn a_looped_hit_replays_under_a_dragged_duration_and_the_timeline_shows_it() {
    let mut desktop = Desktop::open(
        "pilot = 'none'\nzombies.count = 0\nlightning.enabled = false\ndummies.post.tile = [12, 13]\n\
         attacks.light.effect = 'bullet_time'\neffects.bullet_time = { scale = 0, duration = '4f' }",
    );
    desktop.play_for(0.5);
    desktop.xdotool("key j");
    desktop.until("the hit", |frame| frame["events"]["hit"] == 1);
    desktop.play_for(0.7);
    desktop.xdotool("key o");
    desktop.until("the loop", |frame| frame["mode"] == "Replaying" && frame["loop"].is_array());
    let (end, loop_end) = (number(&desktop.seen["end"]), number(&desktop.seen["loop"][1]));
    let [left, top, right, bottom] = desktop.place("Timeline");
    let bar_pixels = |desktop: &Desktop| {
        desktop
            .pixels([left, top, right, bottom])
            .iter()
            .filter(|&&pixel| pixel == [0x5a, 0xae, 0xff])
            .count()
    };
    let before = bar_pixels(&desktop);

    desktop.point_at("effects.bullet_time.duration slider", 0.2);
    desktop.xdotool("mousedown 1");
    desktop.pass_frames();
    desktop.point_at("effects.bullet_time.duration slider", 1.05);
    desktop.until("the take to grow by 26 frames, mid-drag", |frame| {
        (number(&frame["end"]) - end - 26.0 / 60.0).abs() < 1e-6
            && number(&frame["loop"][1]) == loop_end + 52.0
    });
    desktop.pass_frames();
    assert!(
        bar_pixels(&desktop) > 2 * before.max(20)
            && desktop.seen["events"]["hit"] == 1
            && desktop.seen["mode"] == "Replaying"
    );
}

#[test]
fn after_a_kill_during_play_all_but_the_last_seconds_are_recovered() {
    let mut desktop = Desktop::open(VAULT);
    desktop.click("time.layers.global.mute");
    desktop.xdotool("key j");
    desktop.play_for(9.0);
    let killed = desktop.kill_and_restart();
    desktop.click("Recover");
    desktop.until("the recovered take", |frame| frame["mode"] == "Stopped" && number(&frame["real"]) > 1.0);
    assert!(
        number(&killed["end"]) - number(&desktop.seen["end"]) <= 5.0,
        "{} of {}",
        desktop.seen["end"],
        killed["end"]
    );
    assert_eq!(
        json!([desktop.seen["events"]["swing"], desktop.seen["tuning"]["time"]["layers"]["global"]["mute"]]),
        json!([1, true])
    );
}

#[test]
fn a_note_is_typed_and_presented_and_a_save_by_another_program_is_taken_up() {
    let mut desktop = Desktop::open(VAULT);
    desktop.play_for(0.5);
    desktop.xdotool("key m");
    desktop.place("Note 1");
    std::thread::sleep(std::time::Duration::from_millis(800));
    desktop.xdotool("type wade");
    desktop.until("the caption", |frame| frame["captions"] == json!(["wade"]));
    desktop.xdotool("key F5");
    desktop.place("Scrub bar");
    let [left, top, right, bottom] = desktop.place("Viewport");
    assert!(
        ((right - left) / (bottom - top) - 16.0 / 9.0).abs() < 0.01
            && desktop.seen["controls"]["Timeline"].is_null()
    );
    desktop.xdotool("key j key g key n");
    std::fs::write(desktop.folder.path().join("test.toml"), format!("player.speed = 11\n{VAULT}")).unwrap();
    desktop.until("the reload", |frame| frame["tuning"]["player"]["speed"] == 11.0);
    assert_eq!(
        json!([desktop.seen["mode"], desktop.seen["events"]["attack"], desktop.seen["events"]["new_maze"]]),
        json!(["Stopped", 0, 0])
    );
}

#[test]
fn a_lost_graphics_device_keeps_the_take_and_a_stopped_studio_draws_nothing() {
    let mut desktop = Desktop::open(VAULT);
    desktop.xdotool("key j");
    desktop.play_for(1.0);
    desktop.xdotool("key F12");
    desktop.until("the new device", |frame| {
        frame["notice"].as_str().is_some_and(|notice| notice.contains("adapter was lost"))
    });
    desktop.until("the notice to go", |frame| frame["notice"].is_null());
    assert!(
        picture_chroma(&mut desktop) > 15.0
            && desktop.seen["events"]["swing"] == 1
            && desktop.seen["mode"] == "Stopped"
    );
    assert!(
        (0..20).any(|_| desktop.frames_in(std::time::Duration::from_secs(3)) == 0),
        "it never comes to rest"
    );
}

#[test]
fn presses_keep_their_own_times_while_presenting_blocks() {
    let quick = "attacks.light = { startup = 0, active = '1f', recovery = 0, next = 'none' }\n";
    let mut desktop = Desktop::open(&format!("{quick}{VAULT}"));
    desktop.xdotool("key F10");
    desktop.pass_frames();
    desktop.xdotool("key --delay 100 j j j j j j j j j j j j");
    desktop.until("every press", |frame| frame["events"]["attack"] == 12);
    let times: Vec<_> = desktop.seen["attacks"].as_array().unwrap().iter().map(number).collect();
    // On the grid of the frames they would come in threes and fours.
    let apart = times.windows(2).filter(|pair| pair[1] - pair[0] > 0.04).count();
    assert!(apart >= 7, "{times:?}");
}
