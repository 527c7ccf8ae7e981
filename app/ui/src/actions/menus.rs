//! The one table of actions. The menus, the shortcuts, the tooltips and the help all read it.
//!
//! A key with no modifier is a position on a US keyboard, as the game's keys are, so that the two cannot
//! clash on any layout. With Ctrl or Cmd it is a letter, as in other programs.

use egui::{Key, KeyboardShortcut, Modifiers};
use timewright_export::Engine;
use timewright_present::stage::CameraMode;
use timewright_render::Quality;
use timewright_studio::LoopCommand;

use super::Action;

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
