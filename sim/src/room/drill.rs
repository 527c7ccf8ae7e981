//! What the move editor is asked to show.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Combo, Press};
use crate::take::Values;
use crate::time::Flicks;
use crate::tuning::{Attack, Family, Name, Tuning};
use crate::world::Button;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Matchup {
    OnDummy,
    /// The player makes the move on a zombie of this kind.
    On(Name),
    /// One of this kind makes it on the player.
    By(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Hit,
    /// It is also the last kill of a wave.
    Kill,
    Miss,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drill {
    pub attack: Name,
    pub matchup: Matchup,
    pub outcome: Outcome,
    /// Played in place of the attack alone, which is then the move that is being edited.
    pub combo: Combo,
}

impl Drill {
    /// By the kind that has it among its moves or their combos, or else on something that can show it.
    pub fn of(attack: Name, tuning: &Tuning) -> Self {
        let needs_a_body = tuning
            .attacks
            .get(&attack)
            .is_some_and(|attack| attack.launch > 0.0 || attack.wall_damage.is_some());
        let matchup = match (tuning.user_of_move(&attack), tuning.zombies.kinds.keys().next()) {
            (Some(kind), _) => Matchup::By(kind.clone()),
            (None, Some(kind)) if needs_a_body => Matchup::On(kind.clone()),
            _ => Matchup::OnDummy,
        };
        Self { attack, matchup, outcome: Outcome::Hit, combo: Combo::default() }
    }

    /// On the first kind of zombie, since a dummy is never thrown out of reach.
    pub fn of_combo(combo: Combo, tuning: &Tuning) -> Self {
        let kind = tuning.zombies.kinds.iter().find(|(_, kind)| kind.enabled);
        let matchup = kind.map_or(Matchup::OnDummy, |(name, _)| Matchup::On(name.clone()));
        let drill = Self { attack: tuning.player.light.clone(), matchup, outcome: Outcome::Hit, combo };
        Self { attack: drill.opener(tuning).clone(), ..drill }
    }

    /// A dummy never acts, so a zombie takes its place once there is a combo.
    pub fn with_combo(&self, combo: Combo, tuning: &Tuning) -> Self {
        let matchup = match &self.matchup {
            Matchup::OnDummy if self.presses().is_empty() => Self::of_combo(combo.clone(), tuning).matchup,
            Matchup::By(kind) => Matchup::On(kind.clone()),
            own => own.clone(),
        };
        Self { attack: self.attack.clone(), matchup, outcome: Outcome::Hit, combo }
    }

    /// Another attack on the same target, and in the same combo if it is part of that.
    pub fn turned_to(&self, attack: Name, is_in_combo: bool, tuning: &Tuning) -> Self {
        let usual = Self::of(attack, tuning);
        match self.matchup {
            _ if is_in_combo => Self { attack: usual.attack, ..self.clone() },
            Matchup::On(_) if !usual.is_by_a_zombie() => Self { matchup: self.matchup.clone(), ..usual },
            _ => usual,
        }
    }

    /// Only the player makes a combo, and only to hit with.
    pub fn presses(&self) -> &[Press] {
        if self.outcome == Outcome::Hit && !self.is_by_a_zombie() { self.combo.presses() } else { &[] }
    }

    /// The attack that the room is laid out for.
    pub fn opener<'a>(&'a self, tuning: &'a Tuning) -> &'a Name {
        let opens = |&Press { button, .. }| match button {
            Button::Shoot => Some(&tuning.gun.attack),
            _ => tuning.player.opener(button),
        };
        match self.presses() {
            [] => &self.attack,
            presses => presses.iter().find_map(opens).unwrap_or(&tuning.player.light),
        }
    }

    /// A dummy can neither die nor be parried, so the first kind of zombie stands in.
    pub fn opponent<'a>(&'a self, tuning: &'a Tuning) -> Option<&'a Name> {
        let first = tuning.zombies.kinds.keys().next();
        match &self.matchup {
            Matchup::On(kind) | Matchup::By(kind) => {
                Some(kind).filter(|kind| tuning.zombies.kinds.contains_key(*kind)).or(first)
            }
            Matchup::OnDummy => first.filter(|_| self.outcome == Outcome::Kill || self.is_a_parry(tuning)),
        }
    }

    pub(super) fn is_a_parry(&self, tuning: &Tuning) -> bool {
        let parries = |attack: &Attack| attack.parry.flicks() > Flicks::ZERO && attack.hits == 0;
        !self.is_by_a_zombie()
            && self.presses().is_empty()
            && self.outcome != Outcome::Miss
            && tuning.attacks.get(&self.attack).is_some_and(parries)
    }

    pub fn is_by_a_zombie(&self) -> bool {
        matches!(self.matchup, Matchup::By(_))
    }

    /// With the names that its attack and its opponent have in these values.
    pub fn renamed(&self, values: &Values) -> Self {
        let kind = |name| values.name_now(Family::Zombie, name);
        let matchup = match &self.matchup {
            Matchup::OnDummy => Matchup::OnDummy,
            Matchup::On(name) => Matchup::On(kind(name)),
            Matchup::By(name) => Matchup::By(kind(name)),
        };
        Self { attack: values.name_now(Family::Attack, &self.attack), matchup, ..self.clone() }
    }

    /// Whether both loop the same action, whichever move of a combo is being edited.
    pub fn shows_the_same_as(&self, other: &Self) -> bool {
        (&self.matchup, self.outcome, self.presses()) == (&other.matchup, other.outcome, other.presses())
            && (self.attack == other.attack || !self.presses().is_empty())
    }
}

impl fmt::Display for Matchup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OnDummy => f.write_str("on a dummy"),
            Self::On(kind) => write!(f, "on {kind}"),
            Self::By(kind) => write!(f, "by {kind}"),
        }
    }
}

impl fmt::Display for Drill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let presses: Vec<_> = self.presses().iter().map(Press::to_string).collect();
        let what = if presses.is_empty() { self.attack.to_string() } else { presses.join(" › ") };
        match self.outcome {
            Outcome::Hit => write!(f, "{what} {}", self.matchup),
            Outcome::Kill => write!(f, "{what}, as a kill"),
            Outcome::Miss => write!(f, "{what}, as a miss"),
        }
    }
}
