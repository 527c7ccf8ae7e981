//! What runs inside a game: each file's path in its folder, and its text.

macro_rules! files {
    ($folder:literal: $($name:literal)+) => {
        &[$(($name, include_str!(concat!("../engines/", $folder, "/", $name)))),+]
    };
}

/// With the eases and the reader of tunings, so that it and the exported tuning compile by themselves.
pub const UNITY_RUNTIME: &str = concat!(
    include_str!("../engines/unity/Timewright.cs"),
    include_str!("../engines/unity/TimewrightEase.cs"),
    include_str!("../engines/unity/TimewrightJson.cs")
);
pub const UNITY_DRIVER: &str = include_str!("../engines/unity/TimewrightDriver.cs");

/// The rest of Unity's sources.
pub const UNITY_SOURCES: &[(&str, &str)] = files!("unity":
    "Timewright.md" "TimewrightBody.cs" "TimewrightCamera.cs" "TimewrightFeedback.cs" "TimewrightHitStops.cs"
    "TimewrightLink.cs" "TimewrightSession.cs" "TimewrightSpeaker.cs" "Samples~/FirstHit/FirstHit.cs"
);

/// What makes a folder a package.
pub const UNITY_MANIFESTS: &[(&str, &str)] = files!("unity": "package.json" "Timewright.asmdef");

pub const GODOT_ADDON: &[(&str, &str)] = files!("godot/addons/timewright":
    "README.md" "actors.gd" "bodies.gd" "camera.gd" "director.gd" "ease.gd" "event.gd" "feedback.gd" "flicks.gd"
    "hit_stops.gd" "joints.gd" "link.gd" "looper.gd" "names.gd" "pictures.gd" "plugin.cfg" "plugin.gd" "prompt.gd"
    "recording.gd" "reporter.gd" "request.gd" "rumble.gd" "screen.gd" "screen.gdshader" "session.gd" "signals.gd"
    "sounds.gd" "timewright.gd" "track.gd" "views.gd"
);

/// What starts a project with the addon inside it. It lies in the addon's folder then, and is never exported.
pub const GODOT_RUNNER: &[(&str, &str)] = files!("godot/runner":
    "boot.gd" "exports.gd" "inputs.gd" "luck.gd" "overlay.gd" "pacer.gd" "patcher.gd" "runner.gd" "saves.gd"
    "settings.gd" "shims.gd" "sources.gd" "tracker.gd" "values.gd"
);

/// A small game. It lacks the addon, which is exported from its `feel.toml`.
pub const GODOT_EXAMPLE: &[(&str, &str)] = files!("godot/example":
    "dummy.gd" "feel.toml" "fighter.gd" "project.godot" "yard.gd" "yard.tscn"
);

pub const UNREAL_GUIDE: &str = include_str!("../engines/unreal/Timewright.md");
