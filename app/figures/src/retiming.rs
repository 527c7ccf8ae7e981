//! How an attack's clip is stretched over its frame data.

use timewright_sim::time::{Ease, Flicks};
use timewright_sim::tuning::{Attack, Edit, Family, Motion, Name};
use timewright_sim::world::Phase;

use super::movement::Movement;
use super::stroke::Stroke;
use super::{Blade, Character, Clip, ClipId};

/// In tiles. A blade that is less short of its attack's reach still seems to land.
const UNSEEN_GAP: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct Retiming<'a> {
    pub id: ClipId,
    pub clip: &'a Clip,
    movement: &'a Movement,
    /// What strikes, and its path.
    pub blade: Option<&'a Blade>,
    pub stroke: &'a Stroke,
    /// The part of the clip that goes with the active frames.
    pub contact: [Flicks; 2],
    /// Nobody marked the contact, so it is one blow's, and each of several hits plays it again.
    pub is_guessed: bool,
    eases: [Option<&'a Ease>; 2],
}

impl Character {
    /// `None` if it has no clip for the attack.
    pub fn retiming<'a>(&'a self, name: Option<&Name>, attack: &'a Attack) -> Option<Retiming<'a>> {
        let id = self.clip_for(name, attack)?;
        let (clip, movement) = (self.clip(id), self.movement(id));
        // A mark on another character's clip would mean nothing here.
        let is_meant = attack.clip.as_ref().map_or(!self.is_built_in(), |own| own.as_str() == clip.name);
        let marked =
            attack.clip_active.filter(|_| is_meant).map(|ends| ends.map(|end| end.flicks().min(clip.length)));
        let (blade, stroke) = movement.strike(marked);
        let guessed = || match attack.motion {
            _ if attack.hits == 0 => [0.35, 0.65].map(|share| clip.length.times(share)),
            motion => stroke.contact(matches!(motion, Motion::Slash | Motion::Backslash)),
        };
        Some(Retiming {
            id,
            clip,
            movement,
            blade: self.blades.get(blade),
            stroke,
            contact: marked.or(self.repertoire.clips[id.0].contact).unwrap_or_else(guessed),
            is_guessed: marked.is_none(),
            eases: [attack.windup_ease.as_ref(), attack.follow_ease.as_ref()],
        })
    }
}

impl Character {
    /// `size` is how many times its own size it is. A slam's blow is meant to go further than its blade.
    pub fn gap(&self, name: &Name, attack: &Attack, size: f64) -> Option<Gap> {
        let lands = attack.hits > 0 && attack.motion != Motion::Slam && !self.is_built_in();
        let blade = size * self.retiming(Some(name), attack).filter(|_| lands)?.reach()?;
        let [blade, tiles] = [blade, attack.reach - blade].map(|tiles| (100.0 * tiles).round() / 100.0);
        (tiles > UNSEEN_GAP).then_some(Gap { blade, tiles })
    }
}

/// An attack that hits further than its blade goes. Lengths are in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// From the figure's centre.
    pub blade: f64,
    pub tiles: f64,
}

impl Gap {
    /// The reach becomes the blade's, and the lunge grows by as much, so that it hits from as far away as before.
    pub fn closing(self, name: &Name, attack: &Attack) -> Vec<Edit> {
        let set = |word, tiles: f64| Edit {
            key: Family::Attack.key().join(name).join(word),
            value: ((100.0 * tiles).round() / 100.0).into(),
        };
        vec![set("reach", self.blade), set("lunge", attack.lunge + self.tiles)]
    }
}

impl Retiming<'_> {
    /// The time in the clip, when an attack with these `frames` is `age` old.
    pub fn time_at(&self, frames: &Attack, age: Flicks) -> Flicks {
        let (phase, share) = frames.phase_at(age);
        let eased = |ease: Option<&Ease>| ease.map_or(share, |ease| ease.at(share).clamp(0.0, 1.0));
        let [from, to] = self.contact;
        match phase {
            Phase::Startup => from.times(eased(self.eases[0])),
            Phase::Active => {
                from + (to - from).times(if self.is_guessed { frames.hit_at(share).1 } else { share })
            }
            _ => to + (self.clip.length - to).times(eased(self.eases[1])),
        }
    }

    /// In tiles, for a figure of the character's own size.
    pub fn reach(&self) -> Option<f64> {
        self.stroke.reach(self.contact).map(f64::from)
    }

    /// How far the clip's root motion goes forward, if it has any.
    pub fn lunge(&self) -> Option<f64> {
        Some(f64::from(self.movement.travel.z)).filter(|lunge| *lunge > 0.01)
    }
}
