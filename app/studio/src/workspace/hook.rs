//! Adding a track to a move. The stack for it is found, or made.

use serde_json::json;
use timewright_base::names::free_name;
use timewright_sim::feedback::TrackKind;
use timewright_sim::room::{Drill, Outcome};
use timewright_sim::tuning::{Conditions, Edit, Family, Name, Stack, Trigger, Tuning};
use timewright_sim::world::EventKind;

use crate::{Command, MoveRoomCommand};

/// The moments of a move that a track is most often hung on.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Hook {
    WindUp,
    Swing,
    #[default]
    Hit,
    Kill,
    LastKill,
}

impl Hook {
    pub const ALL: [Self; 5] = [Self::WindUp, Self::Swing, Self::Hit, Self::Kill, Self::LastKill];

    pub fn word(self) -> &'static str {
        ["wind-up", "swing", "hit", "kill", "last kill"][self as usize]
    }

    /// The commands that add a track there and show it at once; and its stack and its place in that.
    pub fn add_track(self, kind: TrackKind, drill: &Drill, tuning: &Tuning) -> ([Command; 2], Name, usize) {
        let wanted = self.stack(drill, tuning);
        let mut stacks = tuning.feedback.iter().filter(|(_, stack)| stack.enabled);
        let (stack, index, mut edits) = match stacks
            .find(|(_, own)| (&own.on, &own.when) == (&wanted.on, &wanted.when))
        {
            Some((name, stack)) => (name.clone(), stack.tracks.len(), Vec::new()),
            None => {
                let word = self.word().replace([' ', '-'], "_");
                let stem = if self == Self::LastKill { word } else { format!("{}_{word}", drill.attack) };
                let name = free_name(tuning, Family::Stack, &stem);
                (name.clone(), 0, vec![Edit { key: Family::Stack.key().join(name), value: json!(wanted) }])
            }
        };
        edits.extend(kind.edits_to_add(Family::Stack.key().join(&stack).join("tracks").join(index), tuning));
        let outcome = match (self, drill.outcome) {
            (Self::Kill | Self::LastKill, _) => Outcome::Kill,
            (Self::Hit, Outcome::Miss) => Outcome::Hit,
            (_, outcome) => outcome,
        };
        ([edits.into(), MoveRoomCommand::Open(Drill { outcome, ..drill.clone() }).into()], stack, index)
    }

    /// An empty stack that starts there.
    fn stack(self, drill: &Drill, tuning: &Tuning) -> Stack {
        let only_guards = tuning.attacks.get(&drill.attack).is_some_and(|attack| attack.hits == 0);
        let kind = match (self, drill.is_by_a_zombie()) {
            (Self::LastKill, _) => EventKind::WaveCleared,
            (Self::WindUp, true) => EventKind::FoeAttack,
            (Self::Swing, true) => EventKind::FoeSwing,
            (Self::Hit | Self::Kill, true) => EventKind::Hurt,
            (Self::WindUp | Self::Swing, false) if drill.attack == tuning.gun.attack => EventKind::Shot,
            (Self::WindUp, false) => EventKind::Attack,
            (Self::Swing, false) => EventKind::Swing,
            (Self::Hit, false) if only_guards => EventKind::Parry,
            (Self::Hit | Self::Kill, false) => EventKind::Hit,
        };
        let mut stack = Stack { on: Trigger::any(kind), ..Stack::default() };
        stack.on.name = (self != Self::LastKill).then(|| drill.attack.clone());
        if self == Self::Kill {
            stack.when.insert(Conditions::default()).kill = true;
        }
        stack
    }
}
