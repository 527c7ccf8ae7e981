//! A move's frames, and who can act first after it lands.

use crate::time::{ActorId, Dilation, Flicks, LayerId, Lifetime, Scale, Source, Subject};
use crate::tuning::{Attack, Effect, Name, Tuning};
use crate::world::EventKind;

/// Someone who cannot act by then is taken to act then.
const LONGEST_WAIT: Flicks = Flicks(60 * Flicks::SECOND.0);
const SLICE: Flicks = Flicks(Flicks::FRAME.0 / 4);
const PAIR: [ActorId; 2] = [ActorId::PLAYER, ActorId(1)];

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FrameData {
    pub name: Name,
    pub startup: Flicks,
    pub active: Flicks,
    pub recovery: Flicks,
    /// How much sooner the attacker can act than the victim, after a hit on the first active frame.
    pub advantage: Flicks,
}

/// For each attack, against a victim of mass and resistance 1.
pub fn frame_data(tuning: &Tuning) -> Vec<FrameData> {
    tuning.attacks.keys().filter_map(|name| FrameData::of(tuning, name)).collect()
}

impl FrameData {
    pub fn of(tuning: &Tuning, name: &Name) -> Option<Self> {
        let attack = tuning.attacks.get(name)?;
        let [startup, active, mut recovery] =
            [attack.startup, attack.active, attack.recovery].map(|length| length.flicks());
        if *name == tuning.gun.attack {
            // It has no frames: the player can act again at once.
            let advantage =
                advantage(tuning, stops(tuning, name, attack), [Flicks::ZERO, attack.stagger.flicks()]);
            return Some(Self {
                name: name.clone(),
                startup: Flicks::ZERO,
                active: Flicks::ZERO,
                recovery: Flicks::ZERO,
                advantage,
            });
        }
        if attack.next.is_some() && tuning.user_of_move(name).is_some() {
            recovery = attack.combo_from.flicks();
        }
        let last_hit = active.times(1.0 - f64::from(attack.hits.max(1)).recip());
        let in_the_air = Flicks::from_seconds(libm::sqrt(8.0 * attack.launch / tuning.zombies.gravity));
        let waits = [active + recovery, last_hit + attack.stagger.flicks().max(in_the_air)];
        let advantage = advantage(tuning, stops(tuning, name, attack), waits);
        Some(Self { name: name.clone(), startup, active, recovery, advantage })
    }
}

impl Tuning {
    /// The first kind of zombie that makes this move, if the player does not.
    pub fn user_of_move(&self, attack: &Name) -> Option<&Name> {
        let leads_to_it = |first: &Name| {
            let combo = std::iter::successors(Some(first), |name| self.attacks.get(*name)?.next.as_ref());
            combo.take(self.attacks.len()).any(|name| name == attack)
        };
        let player = &self.player;
        let is_the_players = [&player.light, &player.heavy].into_iter().chain(&player.parry).any(leads_to_it);
        let mut kinds = self.zombies.kinds.iter().filter(|_| !is_the_players);
        kinds.find(|(_, kind)| kind.moves.iter().any(|own| leads_to_it(&own.attack))).map(|(name, _)| name)
    }
}

/// The effects that any hit of it fires, each with its delay: its hit-stop, and the `time` tracks of its
/// stacks that have no conditions.
fn stops(tuning: &Tuning, name: &Name, attack: &Attack) -> Vec<(Flicks, Effect)> {
    let own = attack.effect.as_ref().and_then(|effect| tuning.effects.get(effect)).map(|effect| {
        let mut effect =
            Effect { scale: Scale(effect.scale.get().min(1.0)), ..effect.stretched(attack.weight) };
        if let Some(most) = attack
            .stop_max
            .filter(|most| effect.duration.flicks().is_none_or(|length| length > most.flicks()))
        {
            effect.duration = Lifetime::For(most);
        }
        (Flicks::ZERO, effect)
    });
    let hit = crate::world::Event::imagined(EventKind::Hit, name.clone(), attack.damage);
    let stacks =
        tuning.timed_stacks().into_iter().filter(|stack| stack.when.is_none() && stack.on.matches(&hit));
    let tracks = stacks
        .flat_map(|stack| stack.tracks)
        .filter_map(|track| Some((track.at.flicks(), track.effect_for(&hit, tuning)?)));
    own.into_iter().chain(tracks).filter(|(_, effect)| effect.enabled).collect()
}

/// `waits` are the attacker's and the victim's, each on their own clock.
fn advantage(tuning: &Tuning, mut stops: Vec<(Flicks, Effect)>, mut waits: [Flicks; 2]) -> Flicks {
    let on_their_clocks = waits[1] - waits[0];
    let subjects =
        PAIR.map(|id| Subject::Actor { id, immune: id == ActorId::PLAYER && tuning.player.immune });
    let mut dilation = Dilation::default();
    let mut real = Flicks::ZERO;
    let mut advantage = Flicks::ZERO;
    let mut are_alike = true;
    while waits.iter().any(|&wait| wait > Flicks::ZERO) && real < LONGEST_WAIT {
        for (_, effect) in stops.extract_if(.., |(at, _)| *at <= real) {
            if let Some((layer, ..)) =
                tuning.time.layers.get_full(&effect.layer).filter(|found| found.2.enabled)
            {
                dilation.add(effect.layer.clone(), Source::Hit, LayerId(layer), effect, PAIR);
            }
        }
        dilation.remove(|request| request.remaining().is_some_and(|left| left <= Flicks::ZERO));
        let step = dilation.plan(&tuning.time, SLICE, |_| None);
        let passed = subjects.map(|subject| dilation.elapsed(&tuning.time, subject, step));
        let waited = [0, 1].map(|who| match waits[who] {
            wait if wait <= Flicks::ZERO => Flicks::ZERO,
            wait => step.real.times(wait.share_of(passed[who])),
        });
        advantage += waited[1] - waited[0];
        are_alike &= passed[0] == passed[1];
        waits = [0, 1].map(|who| waits[who] - passed[who]);
        real += step.real;
        dilation.age(step);
    }
    if are_alike { on_their_clocks } else { advantage }
}
