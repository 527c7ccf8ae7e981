//! A performance: what was done, stamped so that it follows the action under another tuning.

use serde::{Deserialize, Serialize};

use crate::time::Flicks;
use crate::tuning::{Family, Name};
use crate::world::{Act, Stamp};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Journal {
    pub(super) entries: Vec<Entry>,
    pub(super) end: Stamp,
    /// The longest that the player's clock stood still. A replay in which it stands far longer is stuck.
    pub(super) longest_stand: Flicks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    /// On the player's clock.
    pub(super) at: Stamp,
    pub(super) deed: Deed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Deed {
    Act(Act),
    /// This QTE's prompt opened. The answers up to the next prompt are its own.
    Prompt(Name),
    /// A button went down or up while a prompt was open, timed from that prompt.
    Answer(Stamp, Act),
}

impl Deed {
    pub(super) fn act(&self) -> Option<&Act> {
        match self {
            Self::Act(act) | Self::Answer(_, act) => Some(act),
            Self::Prompt(_) => None,
        }
    }
}

impl Journal {
    /// A swap and not a rename, so that doing it again undoes it exactly.
    pub(super) fn swap_names(&mut self, family: Family, a: &Name, b: &Name) {
        for entry in &mut self.entries {
            let name = match (&mut entry.deed, family) {
                (Deed::Act(Act::Fire(name) | Act::Release(name)), Family::Effect)
                | (Deed::Act(Act::StartQte(name)) | Deed::Prompt(name), Family::Qte) => name,
                _ => continue,
            };
            if name == a {
                *name = b.clone();
            } else if name == b {
                *name = a.clone();
            }
        }
    }
}
