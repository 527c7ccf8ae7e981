//! What a game says of itself: its values, its signals, and what in it may not replay alike.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::tuning::Name;

/// By their keys under `[game]`.
pub type GameValues = IndexMap<Name, GameValue>;

/// One of the game's own values, as it declared it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameValue {
    pub default: f64,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// `None` for one that the game's code asks for by name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exported: Option<Arc<Exported>>,
}

keywords! {
    #[derive(Default)]
    ValueKind {
        #[default]
        Number = "number",
        Whole = "whole",
        /// It is 0 or 1.
        Switch = "switch",
    }
}

/// A variable that a script exports, or one axis of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exported {
    pub variable: String,
    /// Empty unless it is a vector's.
    pub axis: String,
    pub kind: ValueKind,
    /// Where its value comes from, as a path inside the project, and the node or resource in that.
    pub file: String,
    pub section: String,
    /// The nodes that have it.
    pub owner: String,
    /// The player's are 0, its camera's 1, and the rest more.
    pub rank: u32,
    pub group: String,
    pub help: String,
    pub unit: String,
}

impl Exported {
    pub fn is_the_players_or_the_cameras(&self) -> bool {
        self.rank <= 1
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    /// It changes with the game's scripts and scenes.
    pub build: String,
    /// Each is a clause, such as "clock.gd reads the date".
    pub hazards: Vec<String>,
    pub signals: Vec<Name>,
    /// The player's script, and the numbers that are constants in it.
    pub script: String,
    pub constants: Vec<String>,
    /// Its code calls for hits and reads the tuning, and so may use any attack.
    pub calls_addon: bool,
}

impl About {
    pub const MOST_SIGNALS: usize = 256;
}
