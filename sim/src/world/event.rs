use glam::DVec3;

use super::World;
use crate::time::Flicks;
use crate::tuning::{Family, Name};

keywords! {
    EventKind {
        EffectStart = "effect_start",
        EffectEnd = "effect_end",
        QteStart = "qte_start",
        /// A press that counted.
        QtePress = "qte_press",
        QteSuccess = "qte_success",
        QteFail = "qte_fail",
        Land = "land",
        Pause = "pause",
        Resume = "resume",
        Takeover = "takeover",
        NewMaze = "new_maze",
        /// Something was left out because too many of its kind were running.
        Limit = "limit",
    }
}

impl EventKind {
    /// What an event of this kind is named after.
    pub fn names_a(self) -> Option<Family> {
        match self {
            Self::EffectStart | Self::EffectEnd => Some(Family::Effect),
            Self::QteStart | Self::QtePress | Self::QteSuccess | Self::QteFail | Self::Land => {
                Some(Family::Qte)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    pub real: Flicks,
    pub world: Flicks,
    /// See [`World::unpaused_time`].
    pub unpaused: Flicks,
    pub kind: EventKind,
    pub name: Option<Name>,
    pub place: DVec3,
}

impl World {
    pub(super) fn emit(&mut self, kind: EventKind, name: Option<Name>) {
        let (real, world, unpaused) = (self.real, self.world_time, self.unpaused);
        self.events.push(Event { real, world, unpaused, kind, name, place: self.player.position });
    }

    /// What happened since the tick before.
    pub(crate) fn fresh_events(&self) -> &[Event] {
        &self.events
    }
}
