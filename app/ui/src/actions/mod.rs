//! What the menus and the shortcuts can ask for, and how each is named.

mod commands;
mod menus;

use egui::{Context, Id, Key, KeyboardShortcut, Modifiers};
use timewright_base::bindings::{Device, Trigger};
use timewright_base::layout::Layout;
use timewright_export::Engine;
use timewright_present::stage::CameraMode;
use timewright_render::Quality;
use timewright_studio::{LoopCommand, Studio};

pub use self::menus::{Entry, MENUS, Menu, Subject, entries};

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
}

#[test]
fn a_shortcut_is_reserved_under_the_name_that_the_studio_knows_its_key_by() {
    let purpose = |name: &str| purpose_of(&Trigger { device: Device::Keyboard, name: name.into() });
    let purposes = [timewright_studio::SWAP_KEY, "Space", "KeyJ"].map(purpose);
    assert_eq!(purposes, [Some(Action::Swap.label()), Some("Play or stop"), None]);
}
