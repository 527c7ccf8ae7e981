//! The one table of actions. The menus, the shortcuts, the tooltips and the help all read it.
//!
//! A key with no modifier is a position on a US keyboard, as the game's keys are, so that the two cannot
//! clash on any layout. With Ctrl or Cmd it is a letter, as in other programs.

use egui::{Context, Id, Key, KeyboardShortcut, Modifiers};
use timewright_base::bindings::{Device, Trigger};
use timewright_base::layout::Layout;
use timewright_base::preferences::{Comfort, Preferences};
use timewright_export::Engine;
use timewright_present::stage::{CameraMode, ViewChange};
use timewright_render::Quality;
use timewright_sim::time::Tick;
use timewright_sim::world::{Act, GameCommand};
use timewright_studio::{
    Command, Destination, DocumentCommand, FileCommand, FilePurpose, LinkCommand, LoopCommand,
    MoveRoomCommand, NoteCommand, PlayCommand, Playback, RepairCommand, SPEEDS, ShareCommand, Studio,
    VariantCommand, ViewCommand,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    New,
    Open,
    AddFootage,
    Save,
    SaveAs,
    SaveTake,
    CarryOver,
    Quit,
    Undo,
    Redo,
    NudgeInputs { forward: bool },
    DeleteInputs,
    Find,
    OnlyChanged,
    MoveEditor,
    AddMove,
    Select,
    PaintWalls,
    Duel,
    PlayOrStop,
    Reverse,
    StepBack,
    StepForward,
    ToStart,
    ToEnd,
    Slower,
    Faster,
    NormalSpeed,
    PlayOn,
    PauseGame,
    NewMaze,
    Takeover,
    ResetEnemies,
    Pilot,
    OpenGame,
    Link,
    Loop(LoopCommand),
    Pin,
    AddVariant,
    SetBaseline,
    Unpin,
    Swap,
    Beside,
    Controls,
    Camera(CameraMode),
    ZoomIn,
    ZoomOut,
    ZoomToFit,
    Quality(Quality),
    Larger,
    Smaller,
    ReducedFlash,
    ReducedMotion,
    AddNote,
    StepNote { forward: bool },
    Present,
    Share,
    Join,
    Follow,
    ExportClip,
    ReviewPage,
    Export(Engine),
    Help,
}

pub struct Entry {
    pub action: Action,
    pub label: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
}

/// A title, its entries in groups, and what they are about.
pub struct Menu(pub &'static str, pub &'static [&'static [Entry]], pub Subject);

/// The list of keys has a column for each.
pub enum Subject {
    Playing,
    Tuning,
    Studio,
}

const fn with(action: Action, label: &'static str, modifiers: Modifiers, key: Key) -> Entry {
    Entry { action, label, shortcut: Some(KeyboardShortcut::new(modifiers, key)) }
}

const fn on(action: Action, label: &'static str, key: Key) -> Entry {
    with(action, label, Modifiers::NONE, key)
}

const fn keyless(action: Action, label: &'static str) -> Entry {
    Entry { action, label, shortcut: None }
}

const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub const MENUS: &[Menu] = &[
    Menu(
        "File",
        &[
            &[
                with(Action::New, "New tuning", COMMAND, Key::N),
                with(Action::Open, "Open…", COMMAND, Key::O),
                keyless(Action::AddFootage, "Add footage…"),
            ],
            &[
                with(Action::Save, "Save", COMMAND, Key::S),
                with(Action::SaveAs, "Save tuning as…", COMMAND_SHIFT, Key::S),
                keyless(Action::SaveTake, "Save take as…"),
                keyless(Action::CarryOver, "Carry over to game steps"),
            ],
            &[
                with(Action::ExportClip, "Export a clip…", COMMAND, Key::E),
                keyless(Action::ReviewPage, "Write a review page…"),
            ],
            &[
                keyless(Action::Export(Engine::Unity), "Export for Unity…"),
                keyless(Action::Export(Engine::Unreal), "Export for Unreal…"),
                keyless(Action::Export(Engine::Godot), "Export for Godot…"),
                keyless(Action::Export(Engine::Json), "Export as JSON…"),
            ],
            &[with(Action::Quit, "Quit", COMMAND, Key::Q)],
        ],
        Subject::Studio,
    ),
    Menu(
        "Edit",
        &[
            &[with(Action::Undo, "Undo", COMMAND, Key::Z), with(Action::Redo, "Redo", COMMAND_SHIFT, Key::Z)],
            &[
                with(Action::MoveEditor, "Move editor", COMMAND, Key::M),
                with(Action::Find, "Find anything…", COMMAND, Key::P),
                with(Action::OnlyChanged, "Show only what has changed", COMMAND, Key::D),
            ],
            &[
                keyless(Action::AddMove, "Add a move"),
                keyless(Action::Select, "Select and place"),
                keyless(Action::PaintWalls, "Paint walls"),
            ],
            &[
                on(
                    Action::NudgeInputs { forward: false },
                    "Selected inputs a frame earlier",
                    Key::OpenBracket,
                ),
                on(Action::NudgeInputs { forward: true }, "Selected inputs a frame later", Key::CloseBracket),
                on(Action::DeleteInputs, "Delete the selected inputs", Key::Delete),
            ],
        ],
        Subject::Studio,
    ),
    Menu(
        "Playback",
        &[
            &[
                on(Action::PlayOrStop, "Play or stop", Key::Space),
                on(Action::Reverse, "Play backwards", Key::B),
                on(Action::PlayOn, "Play on from here", Key::G),
            ],
            &[
                on(Action::StepBack, "Back one frame", Key::ArrowLeft),
                on(Action::StepForward, "Forward one frame", Key::ArrowRight),
                on(Action::ToStart, "To the start", Key::Home),
                on(Action::ToEnd, "To the end", Key::End),
            ],
            &[
                on(Action::Slower, "Slower", Key::ArrowDown),
                on(Action::Faster, "Faster", Key::ArrowUp),
                on(Action::NormalSpeed, "Normal speed", Key::Num0),
            ],
        ],
        Subject::Playing,
    ),
    Menu(
        "Retune",
        &[
            &[
                on(Action::Loop(LoopCommand::Toggle), "Loop on or off", Key::V),
                on(Action::Loop(LoopCommand::MarkStart), "Start the loop here", Key::I),
                on(Action::Loop(LoopCommand::MarkEnd), "End the loop here", Key::O),
                on(Action::Loop(LoopCommand::PlayByHand), "Play the loop by hand", Key::H),
                keyless(Action::Loop(LoopCommand::Clear), "Clear the loop"),
            ],
            &[
                keyless(Action::Pin, "Pin as A"),
                keyless(Action::AddVariant, "Add a variant"),
                on(Action::Swap, "Play the next variant", Key::Z),
                on(Action::Beside, "Side by side", Key::Y),
                keyless(Action::Unpin, "Drop the other variants"),
                keyless(Action::SetBaseline, "Make this tuning the baseline"),
            ],
        ],
        Subject::Tuning,
    ),
    Menu(
        "Review",
        &[
            &[
                on(Action::AddNote, "Add a note", Key::M),
                on(Action::StepNote { forward: false }, "Previous note", Key::PageUp),
                on(Action::StepNote { forward: true }, "Next note", Key::PageDown),
            ],
            &[on(Action::Present, "Present", Key::F5)],
            &[
                keyless(Action::Share, "Share this review…"),
                keyless(Action::Join, "Join a review…"),
                on(Action::Follow, "Follow the presenter", Key::Backspace),
            ],
        ],
        Subject::Tuning,
    ),
    Menu(
        "Game",
        &[
            &[
                on(Action::PauseGame, "Pause or resume the game", Key::P),
                on(Action::ResetEnemies, "Reset the enemies", Key::X),
                on(Action::NewMaze, "New maze", Key::N),
                keyless(Action::Duel, "Duel on the neutral stage"),
                on(Action::Takeover, "Takeover by another client", Key::T),
            ],
            &[on(Action::Pilot, "Let the pilot play", Key::U), keyless(Action::Controls, "Controls…")],
            &[keyless(Action::OpenGame, "Open a Godot game…"), keyless(Action::Link, "Link a game")],
        ],
        Subject::Playing,
    ),
    Menu(
        "View",
        &[
            &[
                on(Action::Camera(CameraMode::Follow), "Follow camera", Key::Num1),
                on(Action::Camera(CameraMode::Orbit), "Free orbit", Key::Num2),
                on(Action::Camera(CameraMode::Overview), "Overview", Key::Num3),
                on(Action::Camera(CameraMode::Side), "Side camera", Key::Num4),
                on(Action::Camera(CameraMode::Shoulder), "Shoulder camera", Key::Num5),
            ],
            &[
                on(Action::ZoomIn, "Zoom the timeline in", Key::Equals),
                on(Action::ZoomOut, "Zoom the timeline out", Key::Minus),
                on(Action::ZoomToFit, "Fit the whole take", Key::F),
            ],
            &[
                keyless(Action::Quality(Quality::Fast), "Fast picture"),
                keyless(Action::Quality(Quality::Fine), "Fine picture"),
                keyless(Action::ReducedFlash, "Reduced flash"),
                keyless(Action::ReducedMotion, "Reduced motion"),
            ],
            &[
                with(Action::Larger, "Larger interface", COMMAND, Key::Equals),
                with(Action::Smaller, "Smaller interface", COMMAND, Key::Minus),
            ],
        ],
        Subject::Studio,
    ),
    Menu("Help", &[&[on(Action::Help, "Keys and mouse", Key::F1)]], Subject::Tuning),
];

/// Second keys that people try out of habit, or that their keyboard has instead.
const ALIASES: &[Entry] = &[
    with(Action::Redo, "", COMMAND, Key::Y),
    on(Action::ZoomIn, "", Key::Plus),
    on(Action::StepBack, "", Key::Comma),
    on(Action::StepForward, "", Key::Period),
];

impl Menu {
    pub fn entries(&self) -> impl Iterator<Item = &'static Entry> + use<> {
        self.1.iter().copied().flatten()
    }
}

/// The aliases included.
pub fn entries() -> impl Iterator<Item = &'static Entry> {
    MENUS.iter().flat_map(Menu::entries).chain(ALIASES)
}

/// What the studio itself uses a key or button for, which rules it out for the game.
pub fn purpose_of(trigger: &Trigger) -> Option<&'static str> {
    let is_for_shortcuts =
        ["Control", "Alt", "Super", "Tab"].iter().any(|name| trigger.name.starts_with(name));
    match trigger.device {
        Device::Mouse if trigger.name == "Middle" => Some("it orbits the camera"),
        Device::Keyboard if is_for_shortcuts => Some("it is for shortcuts"),
        Device::Keyboard => {
            let shortcut = KeyboardShortcut::new(Modifiers::NONE, Key::from_name(&trigger.name)?);
            let entry = entries().find(|entry| entry.shortcut == Some(shortcut));
            entry.map(|entry| entry.action.label())
        }
        _ => None,
    }
}

fn layout_id() -> Id {
    Id::unique("keyboard layout")
}

/// From here on, [`Action::keys`] names the keys of this layout.
pub fn label_keys_by(layout: &Layout, context: &Context) {
    context.data_mut(|data| data.insert_temp(layout_id(), layout.clone()));
}

impl Action {
    pub fn repeats(self) -> bool {
        matches!(
            self,
            Self::StepBack
                | Self::StepForward
                | Self::ZoomIn
                | Self::ZoomOut
                | Self::Undo
                | Self::Redo
                | Self::NudgeInputs { .. }
        )
    }

    /// Whether it would play over a take that is on show.
    pub fn changes_the_take(self) -> bool {
        matches!(
            self,
            Self::PlayOn
                | Self::PauseGame
                | Self::NewMaze
                | Self::Duel
                | Self::Takeover
                | Self::ResetEnemies
                | Self::Pilot
                | Self::NudgeInputs { .. }
                | Self::DeleteInputs
                | Self::Loop(LoopCommand::PlayByHand)
        )
    }

    fn entry(self) -> Option<&'static Entry> {
        MENUS.iter().flat_map(Menu::entries).find(|entry| entry.action == self)
    }

    pub fn label(self) -> &'static str {
        self.entry().map_or("", |entry| entry.label)
    }

    pub fn keys(self, context: &Context) -> Option<String> {
        let shortcut = self.entry()?.shortcut?;
        if shortcut.modifiers.command {
            return Some(context.format_shortcut(&shortcut));
        }
        let layout: Layout = context.data(|data| data.get_temp(layout_id())).unwrap_or_default();
        Some(layout.cap_at(shortcut.logical_key))
    }

    /// What is printed on its key, for a sentence about an action that needs no modifier.
    pub fn cap(self, studio: &Studio) -> String {
        let shortcut = self.entry().and_then(|entry| entry.shortcut);
        shortcut.map_or("?".into(), |shortcut| studio.bindings().layout.cap_at(shortcut.logical_key))
    }

    /// Its label and its keys, for a tooltip.
    pub fn hint(self, context: &Context) -> String {
        self.keys(context).map_or(self.label().into(), |keys| format!("{}  ({keys})", self.label()))
    }

    /// `None` for an action that the panels carry out.
    pub fn command(self, studio: &Studio) -> Option<Command> {
        let file = |command: FileCommand| Some(command.into());
        let playback = |playback: Playback| Some(playback.into());
        let game = |command| Some(PlayCommand::Act(Act::Command(command)).into());
        let mut speeds = SPEEDS.into_iter();
        let preferences = studio.preferences();
        let mut scales = Preferences::UI_SCALES.into_iter();
        let rescale = |ui_scale| Some(Preferences { ui_scale, ..preferences.clone() }.into());
        let comfort = preferences.comfort;
        let tone_down = |comfort| Some(Preferences { comfort, ..preferences.clone() }.into());
        match self {
            Self::New => file(FileCommand::Leave(Destination::Defaults)),
            Self::Open => file(FileCommand::AskForPath(FilePurpose::Open)),
            Self::AddFootage => file(FileCommand::AskForPath(FilePurpose::Footage)),
            Self::Save => file(FileCommand::Save),
            Self::SaveAs => file(FileCommand::AskForPath(FilePurpose::SaveTuning)),
            Self::SaveTake => file(FileCommand::AskForPath(FilePurpose::SaveTake)),
            Self::Export(engine) => file(FileCommand::AskForPath(FilePurpose::Engine(engine))),
            Self::CarryOver => file(FileCommand::Leave(Destination::CarryOver)),
            Self::Quit => file(FileCommand::Leave(Destination::Quit)),
            Self::OpenGame => file(FileCommand::AskForPath(FilePurpose::Game)),
            Self::Link => Some(LinkCommand::USUAL.into()),
            Self::Follow => Some(ShareCommand::Follow.into()),
            Self::Undo => Some(DocumentCommand::Undo.into()),
            Self::Redo => Some(DocumentCommand::Redo.into()),
            Self::NudgeInputs { forward } => Some(RepairCommand::Nudge { forward }.into()),
            Self::DeleteInputs => Some(RepairCommand::Delete.into()),
            Self::PlayOrStop => playback(Playback::PlayOrStop),
            Self::Reverse => playback(Playback::ReverseOrStop),
            Self::PlayOn => playback(Playback::PlayOn),
            Self::StepBack => playback(Playback::Step { forward: false }),
            Self::StepForward => playback(Playback::Step { forward: true }),
            Self::ToStart => playback(Playback::Seek(Tick(0))),
            Self::ToEnd => playback(Playback::Seek(studio.history().end())),
            Self::Slower => playback(Playback::Speed(speeds.rfind(|&speed| speed < studio.speed())?)),
            Self::Faster => playback(Playback::Speed(speeds.find(|&speed| speed > studio.speed())?)),
            Self::NormalSpeed => playback(Playback::Speed(1.0)),
            Self::PauseGame if studio.world().is_paused() => game(GameCommand::Resume),
            Self::PauseGame => game(GameCommand::Pause),
            Self::NewMaze => game(GameCommand::NewMaze),
            Self::ResetEnemies => game(GameCommand::ResetEnemies),
            Self::Loop(looping) => Some(looping.into()),
            Self::Pin => Some(VariantCommand::Pin.into()),
            Self::AddVariant => Some(VariantCommand::Add.into()),
            Self::SetBaseline => Some(VariantCommand::SetBaseline.into()),
            Self::Unpin => Some(VariantCommand::Clear.into()),
            Self::Swap => Some(VariantCommand::Swap.into()),
            Self::Beside => Some(
                ViewCommand::ShowBeside(
                    studio.comparison.beside().is_none().then(|| studio.comparison.last_alignment().clone()),
                )
                .into(),
            ),
            Self::Pilot => Some(PlayCommand::HandToPilot.into()),
            Self::Takeover => game(GameCommand::Takeover),
            Self::Camera(mode) => Some(ViewChange::Mode(mode).into()),
            Self::Larger => rescale(scales.find(|&scale| scale > preferences.ui_scale())?),
            Self::Smaller => rescale(scales.rfind(|&scale| scale < preferences.ui_scale())?),
            Self::ReducedFlash => tone_down(Comfort { reduced_flash: !comfort.reduced_flash, ..comfort }),
            Self::ReducedMotion => tone_down(Comfort { reduced_motion: !comfort.reduced_motion, ..comfort }),
            Self::AddNote => Some(NoteCommand::Add.into()),
            Self::StepNote { forward } => Some(NoteCommand::Step { forward }.into()),
            Self::Present => Some(ViewCommand::Present(!studio.review.is_presenting).into()),
            Self::MoveEditor if studio.move_room().is_some() => Some(MoveRoomCommand::Close.into()),
            Self::MoveEditor => Some(studio.edit_move(studio.latest_attack())),
            Self::Find
            | Self::AddMove
            | Self::Select
            | Self::PaintWalls
            | Self::Duel
            | Self::Share
            | Self::Join
            | Self::OnlyChanged
            | Self::ExportClip
            | Self::ReviewPage
            | Self::ZoomIn
            | Self::ZoomOut
            | Self::ZoomToFit
            | Self::Quality(_)
            | Self::Help
            | Self::Controls => None,
        }
    }
}

#[test]
fn a_shortcut_is_reserved_under_the_name_that_the_studio_knows_its_key_by() {
    let purpose = |name: &str| purpose_of(&Trigger { device: Device::Keyboard, name: name.into() });
    let purposes = [timewright_studio::SWAP_KEY, "Space", "KeyJ"].map(purpose);
    assert_eq!(purposes, [Some(Action::Swap.label()), Some("Play or stop"), None]);
}
