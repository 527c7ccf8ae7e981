use std::path::PathBuf;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use timewright_assets::Preset;
use timewright_base::bindings::{Control, Device, Trigger};
use timewright_base::preferences::Preferences;
use timewright_export::{Clip, Engine, Format};
use timewright_playback::{Aids, Alignment, Sweep};
use timewright_present::stage::ViewChange;
use timewright_sim::room::Drill;
use timewright_sim::take::{InputId, Letter};
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::tuning::{Edit, Key, Restructure};
use timewright_sim::world::{Act, Button, Stick};

use crate::{
    BlindTestCommand, CastCommand, EvidenceCommand, FootageCommand, LinkCommand, NoteEdit, ProjectCommand,
    ShareCommand,
};

/// Its kind says who gets it. Any of the enums below converts into one.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Document(DocumentCommand),
    View(ViewCommand),
    App(AppCommand),
}

/// It changes what everyone in a review has, so a guest sends it to the host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DocumentCommand {
    Edit(Edit),
    /// As one undo step.
    Edits(Vec<Edit>),
    /// With an edit that belongs to the same undo step.
    Restructure(Restructure, Option<Edit>),
    /// The drag is over, so the next edit is a new undo step.
    EndGesture,
    Undo,
    Redo,
    Variant(VariantCommand),
    Repair(RepairCommand),
    OpenBranch(u32),
    RemoveBranch(u32),
    /// Keeps a value's slider on show in presentations, or stops doing so.
    PinSlider(Key),
    Note(NoteEdit),
    Evidence(EvidenceCommand),
}

/// It is about this machine's playhead, camera, selection or workspace.
#[derive(Clone, Debug, PartialEq)]
pub enum ViewCommand {
    Playback(Playback),
    Loop(LoopCommand),
    Camera(ViewChange),
    /// With no variants, the baseline is beside the take's own tuning.
    ShowBeside(Option<Alignment>),
    ShowBaseline(bool),
    SelectInputs(Vec<InputId>),
    Note(NoteCommand),
    Present(bool),
    MoveRoom(MoveRoomCommand),
    BlindTest(BlindTestCommand),
    Input(Input),
    Play(PlayCommand),
}

/// It is about files, settings or connections.
#[derive(Clone, Debug, PartialEq)]
pub enum AppCommand {
    File(FileCommand),
    Cast(CastCommand),
    Footage(FootageCommand),
    /// Starts to screen what is on show, or stops.
    ScreenForFlashes,
    Link(LinkCommand),
    Project(ProjectCommand),
    Share(ShareCommand),
    Rebind(Rebind),
    Prefer(Preferences),
    CancelExport,
    DismissNotice,
}

macro_rules! into_command {
    ($($kind:ident($enum:ident) { $($variant:ident($inner:ty)),* })*) => {$(
        impl From<$enum> for Command {
            fn from(command: $enum) -> Self {
                Self::$kind(command)
            }
        }
        $(impl From<$inner> for Command {
            fn from(inner: $inner) -> Self {
                Self::$kind($enum::$variant(inner))
            }
        })*
    )*};
}

into_command! {
    Document(DocumentCommand) {
        Edit(Edit), Edits(Vec<Edit>), Variant(VariantCommand), Repair(RepairCommand), Note(NoteEdit), Evidence(EvidenceCommand)
    }
    View(ViewCommand) {
        Playback(Playback), Loop(LoopCommand), Camera(ViewChange), Note(NoteCommand), MoveRoom(MoveRoomCommand),
        BlindTest(BlindTestCommand), Input(Input), Play(PlayCommand)
    }
    App(AppCommand) {
        File(FileCommand), Cast(CastCommand), Footage(FootageCommand), Link(LinkCommand), Project(ProjectCommand), Share(ShareCommand),
        Rebind(Rebind), Prefer(Preferences)
    }
}

/// Each records from the playhead, so it needs the arena and the controller.
#[derive(Clone, Debug, PartialEq)]
pub enum PlayCommand {
    /// Done in the game on the next tick.
    Act(Act),
    HandToPilot,
    /// From the start of the loop, if that is on.
    TakeTheControls,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Playback {
    PlayOrStop,
    ReverseOrStop,
    /// Does nothing unless play is live.
    StopRecording,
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
pub enum LoopCommand {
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum VariantCommand {
    Pin,
    Add,
    Try(Sweep),
    /// Plays the next variant. With nothing pinned, it pins.
    Swap,
    Play(Letter),
    /// Drops all the others.
    Keep(Letter),
    Remove(Letter),
    Name(Letter, String),
    /// Gives every variant the played one's value.
    Share(Key),
    /// Makes the played tuning the baseline.
    SetBaseline,
    /// Adds a copy of the baseline as a variant, and plays it.
    AddBaseline,
    Clear,
}

/// Changes to the recorded inputs. Those that name none are for the selected ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RepairCommand {
    /// As far as from the first tick to the second.
    Shift(Tick, Tick),
    /// Moves the end of a stretch of movement, likewise.
    Lengthen(InputId, Tick, Tick),
    Nudge {
        forward: bool,
    },
    Delete,
    Press(Button, Tick),
    Move(Stick, Tick),
}

/// The move editor's loop.
#[derive(Clone, Debug, PartialEq)]
pub enum MoveRoomCommand {
    /// Opens the editor, if it is not open.
    Open(Drill),
    Close,
    /// The person has pressed it, as part of a string to loop.
    Play(Button),
    ShowAids(Aids),
    /// From the attack's first frame.
    StopAt(Flicks),
}

/// Notes go by their place in time order.
#[derive(Clone, Debug, PartialEq)]
pub enum NoteCommand {
    Add,
    Write(usize, String),
    /// To the playhead or the loop, with the camera and speed of now.
    Repin(usize),
    Remove(usize),
    Visit(usize),
    Step {
        forward: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipOrder {
    pub clip: Clip,
    /// `None` for a review page.
    pub format: Option<Format>,
    pub clean: bool,
    /// All the variants, in a grid.
    pub beside: bool,
    /// In the move editor, the take's footage plays beside ours. A review page has it only with its files.
    pub with_footage: bool,
    /// A review page's take holds its models, sounds and footage.
    pub with_files: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Press(Trigger),
    Release(Trigger),
    /// The device was unplugged or lost the focus, so all that it held is let go.
    Lost(Device),
    /// The gamepad's left and right sticks, as on the screen: x is right and y is down.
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
    /// Asks first if there is unsaved work.
    Leave(Destination),
    Save,
    AskForPath(FilePurpose),
    /// The system has no file dialog, so the path is to be typed.
    TypePath,
    Chose(FilePurpose, PathBuf),
    /// Answers to the question about unsaved changes.
    SaveAndLeave,
    Discard,
    Cancel,
    DiscardLeftovers,
    /// Another program may have saved the take, the tuning or its map.
    LookAtDisk,
    /// Answers to the question about such a save.
    TakeTheirs,
    KeepMine,
    KeepBoth,
}

/// Something that replaces or closes the open document.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Open(PathBuf),
    Preset(&'static Preset),
    Defaults,
    Join(timewright_net::review::Code),
    /// The newest work that a crash left behind.
    Recover,
    /// A copy of this take in game steps.
    CarryOver,
    /// A new take for the game of that name, which was turned away.
    OtherGame(String),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FilePurpose {
    Open,
    Footage,
    SaveTuning,
    SaveTake,
    Export(ClipOrder),
    Engine(Engine),
    Answers,
    /// A Godot project's folder, and the program that runs it.
    Game,
    Godot,
}

impl FilePurpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a tuning, a take, a map, a model, a video or a game",
            Self::Footage => "Choose a video or a GIF",
            Self::SaveTuning => "Save the tuning",
            Self::SaveTake => "Save the take",
            Self::Export(ClipOrder { format: Some(_), .. }) => "Export the clip",
            Self::Export(_) => "Choose a folder for the review page",
            Self::Answers => "Save the answers to the blind tests",
            Self::Engine(_) => "Choose a folder for the game's files",
            Self::Game => "Choose the folder of a Godot project",
            Self::Godot => "Where is Godot 4? Choose its program",
        }
    }

    /// Otherwise it is written.
    pub fn is_read(self) -> bool {
        matches!(self, Self::Open | Self::Footage | Self::Game | Self::Godot)
    }

    /// None for a folder, or for a program.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::Open => [
                &["toml", "take", "godot"][..],
                &timewright_files::maps::EXTENSIONS,
                &timewright_files::models::EXTENSIONS,
                &timewright_files::models::TEXTURE_EXTENSIONS,
                &timewright_footage::EXTENSIONS,
            ]
            .concat(),
            Self::Footage => timewright_footage::EXTENSIONS.into(),
            Self::SaveTuning => vec!["toml"],
            Self::SaveTake => vec!["take"],
            Self::Answers => vec!["csv"],
            Self::Engine(_) | Self::Game | Self::Godot => Vec::new(),
            Self::Export(order) => order.format.map(Format::extension).into_iter().collect(),
        }
    }

    /// The file that a typed or picked path stands for: one to save gets its extension if it has none.
    pub fn complete(self, path: PathBuf) -> PathBuf {
        match self.extensions().first() {
            Some(extension) if !self.is_read() && path.extension().is_none() => {
                path.with_extension(extension)
            }
            _ => path,
        }
    }
}
