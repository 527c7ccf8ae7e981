use std::path::PathBuf;

use glam::Vec2;
use timewright_assets::Preset;
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Clock, Edit, Restructure};
use timewright_sim::world::Act;

use crate::bindings::{Control, Device, Trigger};
use crate::stage::ViewChange;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Edit(Edit),
    /// As one undo step.
    Edits(Vec<Edit>),
    Loop(Looping),
    Compare(Comparing),
    OpenBranch(u32),
    /// With an edit that belongs to the same undo step.
    Restructure(Restructure, Option<Edit>),
    /// The drag is over, so the next edit is a new undo step.
    EndGesture,
    Undo,
    Redo,
    Playback(Playback),
    Input(Input),
    /// Done in the game on the next tick, playing on from the playhead.
    Act(Act),
    HandToPilot,
    Rebind(Rebind),
    Camera(ViewChange),
    File(FileCommand),
    DismissNotice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Playback {
    PlayOrStop,
    ReverseOrStop,
    /// One frame of 1/60 s, forward or back.
    Step {
        forward: bool,
    },
    Speed(f64),
    Seek(Tick),
    StopAt(Tick),
    /// The playhead is being dragged here.
    Scrub(Tick),
    EndScrub,
    /// The rewind key went down, or up.
    Rewind(bool),
    /// Records from the playhead, and keeps what came after it as a branch.
    PlayOn,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Looping {
    /// Its two ends, in either order.
    Mark(Tick, Tick),
    MarkStart,
    MarkEnd,
    /// With nothing marked, loops the last few seconds.
    Toggle,
    Clear,
    /// Restarts it under the designer's own control.
    PlayByHand,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparing {
    Pin,
    /// With nothing pinned, this and `Beside` pin.
    Swap,
    Beside(Option<Clock>),
    Clear,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Press(Trigger),
    Release(Trigger),
    /// The device was unplugged or lost the focus, so all that it held is let go.
    Lost(Device),
    /// The gamepad's left and right sticks, as on the screen: x is right and y is down.
    #[cfg_attr(all(target_os = "linux", not(feature = "devices")), allow(dead_code))]
    Sticks([Vec2; 2]),
    /// The mouse is over this point of the floor.
    Point(Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rebind {
    /// The next press on the device becomes the control's.
    Ask(Control, Device),
    DeadZone(f32),
    Defaults,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileCommand {
    /// Asks first if the tuning has unsaved changes.
    Leave(Leaving),
    Save,
    AskForPath(FilePurpose),
    /// The system has no file dialog, so the path is to be typed.
    TypePath,
    Chose(FilePurpose, PathBuf),
    /// Answers to the question about unsaved changes.
    SaveAndLeave,
    Discard,
    Cancel,
}

/// Something that replaces or closes the open document.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    Open(PathBuf),
    Preset(&'static Preset),
    Defaults,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Open,
    SaveTuning,
    SaveTake,
}

impl FilePurpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a tuning, a take or a map",
            Self::SaveTuning => "Save the tuning",
            Self::SaveTake => "Save the take",
        }
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open => &["toml", "take", "map"],
            Self::SaveTuning => &["toml"],
            Self::SaveTake => &["take"],
        }
    }

    /// The file that a typed or picked path stands for: one to save gets its extension if it has none.
    pub fn complete(self, path: PathBuf) -> PathBuf {
        if self == Self::Open || path.extension().is_some() {
            path
        } else {
            path.with_extension(self.extensions()[0])
        }
    }
}
