//! The same performance under another tuning.

use std::path::Path;

use timewright_base::distinctions::{Distinction, Side, Title};
use timewright_base::failure::Failure;
use timewright_sim::room::Drill;
use timewright_sim::take::{Letter, Timeline, Values, Variant, Variants};
use timewright_sim::time::{Flicks, Tick};

use super::{Alignment, Room, Sweep};

/// The variants of a take, each replaying its inputs.
pub struct Lineup {
    /// In the order of their letters.
    pub sides: Vec<Timeline>,
    pub titles: Vec<Title>,
    /// The side that is heard, and that times and notes refer to.
    pub lead: usize,
    /// Where the sides play a drill, and not their take.
    pub room: Option<Room>,
}

impl Lineup {
    /// As A, B and so on, with the first as the lead.
    pub fn lettered(sides: Vec<Timeline>) -> Self {
        Self {
            titles: Letter::ALL[..sides.len()]
                .iter()
                .map(|&letter| Title::plain(Side::Variant(letter)))
                .collect(),
            sides,
            lead: 0,
            room: None,
        }
    }

    pub fn alone(timeline: Timeline, variants: &Variants) -> Self {
        Self { sides: vec![timeline], titles: vec![Title::played(variants)], lead: 0, room: None }
    }

    /// Each plays its whole tuning from the start, the played one too. They have yet to catch up.
    pub fn of(played: &Timeline, variants: &Variants) -> Result<Self, Failure> {
        let side = |letter| match variants.get(letter) {
            Some(other) => replay_under(played, other),
            None => Ok(played.retuned(played.values().whole()?)),
        };
        let sides = variants.letters().map(side).collect::<Result<_, Failure>>()?;
        let lead = variants.letters().take_while(|&letter| variants.get(letter).is_some()).count();
        Ok(Self { sides, titles: Title::all(variants, false), lead, room: None })
    }

    /// Puts the lead's performance under the baseline before the rest. It has yet to catch up.
    pub fn with_baseline(mut self, baseline: &Variant) -> Result<Self, Failure> {
        self.sides.insert(0, replay_under(self.lead(), baseline)?);
        self.titles.insert(0, Title::plain(Side::Baseline));
        Ok(Self { lead: self.lead + 1, ..self })
    }

    /// One variant for each setting. They have yet to catch up.
    pub fn varied(played: &Timeline, sweep: &Sweep, folder: &Path) -> Result<Self, Failure> {
        Ok(Self::lettered(sweep.values(played, folder)?.into_iter().map(|own| played.retuned(own)).collect()))
    }

    /// Has each side play the drill in the move editor's room, in place of its take.
    pub fn practise(&mut self, drill: &Drill, on: &Alignment) -> Result<&Room, Failure> {
        let lead = self.lead().values();
        let tuning = |side: &Timeline| Ok(Variant::new(side.values())?.named_like(lead));
        let tunings = self.sides.iter().map(tuning).collect::<Result<Vec<_>, Failure>>()?;
        let drill = drill.renamed(lead);
        // A combo is its buttons, so it can be made where the move that was being edited is not.
        let own = &tunings[self.lead];
        let attack = if own.attacks.contains_key(&drill.attack) { &drill.attack } else { drill.opener(own) };
        let drill = Drill { attack: attack.clone(), ..drill };
        let room = Room::new(&drill, &tunings, self.lead, on).ok_or_else(|| {
            Failure::Other(format!("{} has no attack `{}`", self.titles[self.lead], drill.attack))
        })?;
        for (side, practice) in self.sides.iter_mut().zip(&room.practices) {
            let take = std::mem::replace(side, practice.timeline.clone());
            side.borrow_files(take.values());
        }
        Ok(self.room.insert(room))
    }

    /// That of the lead, if the side is not there.
    pub fn place_of(&self, side: Option<Side>) -> usize {
        self.titles.iter().position(|title| Some(title.side) == side).unwrap_or(self.lead)
    }

    /// The first takes the lead, if that is dropped.
    pub fn keep(&mut self, is_kept: impl Fn(Side) -> bool) {
        let lead = self.titles[self.lead].side;
        let all = self.sides.drain(..).zip(self.titles.drain(..));
        (self.sides, self.titles) = all.filter(|(_, title)| is_kept(title.side)).unzip();
        self.lead = 0;
        self.lead = self.place_of(Some(lead));
    }

    pub fn lead(&self) -> &Timeline {
        &self.sides[self.lead]
    }

    pub fn catch_up(&mut self) {
        self.sides.iter_mut().for_each(|side| side.catch_up(Tick(u32::MAX)));
    }

    /// Between the values that are in force when the lead comes to that real time.
    pub fn distinctions(&self, at: Flicks) -> Vec<Distinction> {
        if let Some(room) = &self.room {
            return Distinction::between(&room.practices.iter().map(|own| &*own.tuning).collect::<Vec<_>>());
        }
        let moment = self.lead().history().moment_at(self.lead().tick_rate().tick_at(at));
        let histories = self.sides.iter().map(Timeline::history);
        let worlds: Vec<_> =
            histories.map(|history| history.world_at(history.tick_of_moment(moment))).collect();
        let tunings: Vec<_> =
            worlds.iter().zip(&self.sides).map(|(world, side)| side.as_played(world.tuning())).collect();
        Distinction::between(&tunings.iter().map(AsRef::as_ref).collect::<Vec<_>>())
    }
}

/// The same performance under a variant of its take. It has yet to catch up.
pub fn replay_under(played: &Timeline, variant: &Variant) -> Result<Timeline, Failure> {
    Ok(played.retuned(played.values().under(variant)?))
}

/// Likewise under the last tuning of another file.
pub fn performed_under(performance: &Timeline, other: &Values) -> Result<Timeline, Failure> {
    Ok(performance.retuned(performance.values().under_other(&Variant::new(other)?)?))
}

#[cfg(test)]
mod tests {
    use timewright_sim::tuning::Tuning;

    use super::*;

    #[test]
    fn sides_are_told_apart_by_the_values_that_are_in_force() {
        let mut plain = Timeline::new(Tuning::default());
        (0..240).for_each(|_| plain.record([]));
        let edit = "player.speed=2".parse::<timewright_sim::tuning::Setting>().unwrap().0;
        let mut edited = plain.clone();
        edited.retune(plain.values().edited_at(plain.history().moment_at(Tick(120)), &[edit]).unwrap());
        let mut lineup = Lineup::lettered(vec![plain, edited]);
        lineup.catch_up();
        assert_eq!([0.5, 1.5].map(|at| lineup.distinctions(Flicks::from_seconds(at)).len()), [0, 1]);
    }
}
