//! One attack, played in an empty room: what the move editor loops.

use timewright_sim::arena::Tile;
use timewright_sim::feedback::Feedback;
use timewright_sim::take::{History, Timeline};
use timewright_sim::time::{ActorId, Duration, Flicks, Tick};
use timewright_sim::tuning::{Arena, Attack, Clock, Dummy, Formation, Move, Name, Pilot, TrackKind, Tuning};
use timewright_sim::world::{Act, Action, Button, EventKind, GameCommand, Mood, Phase, World};

/// The room's width in tiles, and the farthest that the opponent stands.
const ROOM: u32 = 21;
const FARTHEST: f64 = 6.0;
/// In tiles, the top of the player's raised blade.
const LOWEST_HEIGHT: f64 = 2.0;
const USUAL_DISTANCE: (f64, f64) = (0.9, 4.0);
const LEAD_IN: Flicks = Flicks::from_frames(18);
const LEAD_OUT: Flicks = Flicks::from_frames(12);
const LONGEST: Flicks = Flicks::from_frames(720);
/// On a miss, the player dodges this long before a zombie's blow.
const DODGE_LEAD: Flicks = Flicks::from_frames(5);

#[derive(Clone, Debug, PartialEq)]
pub enum Casting {
    OnDummy,
    /// The player makes the move on a zombie of this kind.
    On(Name),
    /// One of this kind makes it on the player.
    By(Name),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Hit,
    /// It is also the last kill of a wave.
    Kill,
    Miss,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Drill {
    pub attack: Name,
    pub casting: Casting,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aids {
    pub onion_skins: bool,
    pub arc: bool,
    pub hitboxes: bool,
}

/// What is drawn of the whole move, beside its present pose.
pub struct Study {
    pub aids: Aids,
    pub performer: ActorId,
    /// The key poses.
    pub skins: Vec<(Phase, World)>,
    /// Each step of the attack, for the path of the blade.
    pub steps: Vec<(Phase, World)>,
}

pub struct Practice {
    pub timeline: Timeline,
    pub study: Study,
    /// The real time of the attack's first frame.
    pub began: Flicks,
    /// In tiles from the player: where the opponent starts, and how far the action goes.
    pub extent: f64,
    /// How high it goes.
    pub height: f64,
    /// For each tick from `began`: the attack's age, and world time.
    clocks: Vec<(Flicks, Flicks)>,
}

impl Drill {
    /// By the kind that has it among its moves or their combos, or else on something that can show it.
    pub fn of(attack: Name, tuning: &Tuning) -> Self {
        let needs_a_body = tuning
            .attacks
            .get(&attack)
            .is_some_and(|attack| attack.launch > 0.0 || attack.wall_damage.is_some());
        let casting = match (tuning.user_of_move(&attack), tuning.zombies.kinds.keys().next()) {
            (Some(kind), _) => Casting::By(kind.clone()),
            (None, Some(kind)) if needs_a_body => Casting::On(kind.clone()),
            _ => Casting::OnDummy,
        };
        Self { attack, casting, outcome: Outcome::Hit }
    }

    /// A dummy can neither die nor be parried, so the first kind of zombie stands in.
    pub fn opponent<'a>(&'a self, tuning: &'a Tuning) -> Option<&'a Name> {
        let first = tuning.zombies.kinds.keys().next();
        match &self.casting {
            Casting::On(kind) | Casting::By(kind) => {
                Some(kind).filter(|kind| tuning.zombies.kinds.contains_key(*kind)).or(first)
            }
            Casting::OnDummy => first.filter(|_| self.outcome == Outcome::Kill || self.is_a_parry(tuning)),
        }
    }

    fn is_a_parry(&self, tuning: &Tuning) -> bool {
        let parries = |attack: &Attack| attack.parry.flicks() > Flicks::ZERO && attack.hits == 0;
        !self.is_by_a_zombie()
            && self.outcome != Outcome::Miss
            && tuning.attacks.get(&self.attack).is_some_and(parries)
    }

    pub fn is_by_a_zombie(&self) -> bool {
        matches!(self.casting, Casting::By(_))
    }

    fn distance(&self, attack: &Attack, tuning: &Tuning) -> f64 {
        let kind = self.opponent(tuning).map(|kind| &tuning.zombies.kinds[kind]);
        match kind {
            Some(kind) if self.is_a_parry(tuning) => 0.75 * kind.reach + 0.25,
            _ if self.is_by_a_zombie() => (0.75 * (attack.reach + attack.lunge) + 0.25).min(FARTHEST),
            _ if self.outcome == Outcome::Miss => (attack.reach + attack.lunge + 0.8).ceil(),
            Some(kind) => (0.7 * attack.reach + 0.6 * attack.lunge + kind.radius)
                .clamp(USUAL_DISTANCE.0, USUAL_DISTANCE.1),
            // A dummy stands on a whole tile.
            None => (attack.reach + 0.6 * attack.lunge + 0.25).clamp(1.0, USUAL_DISTANCE.1).floor(),
        }
    }

    /// The designer's tuning, with nothing in it but the two who take part.
    fn room(&self, attack: &Attack, tuning: &Tuning) -> Tuning {
        let distance = self.distance(attack, tuning);
        let mut room = tuning.clone();
        room.tick_rate = Tuning::default().tick_rate;
        room.pilot = Pilot::None;
        room.arena = Arena::default();
        // A move that is about walls gets one, half way along its knockback.
        let to_the_wall = attack
            .wall_damage
            .map(|_| (distance + 0.5 * attack.knockback).ceil().clamp(2.0, FARTHEST) as u32);
        (room.arena.width, room.arena.height, room.arena.clearing) =
            (ROOM, to_the_wall.map_or(ROOM, |tiles| 2 * tiles + 1), ROOM);
        room.lightning.enabled = false;
        room.look.rain = 0.0;
        room.crossing = None;
        room.cue.clear();
        room.props.clear();
        room.dummies.clear();
        room.qte.values_mut().for_each(|qte| qte.pad = None);
        room.attacks[&self.attack].enabled = true;
        let opponent = self.opponent(tuning).filter(|_| distance <= FARTHEST);
        if opponent.is_none() && distance <= FARTHEST {
            let mut dummy = Dummy::default();
            dummy.tile = Tile::new(ROOM as i32 / 2, room.arena.height as i32 / 2 + distance as i32);
            room.dummies.insert("dummy".into(), dummy);
        }
        let zombies = &mut room.zombies;
        (zombies.count, zombies.stragglers) = (opponent.is_some().into(), 0);
        (zombies.formation, zombies.nearest) = (Formation::Ring, distance);
        zombies.attackers = (self.is_by_a_zombie() || self.is_a_parry(tuning)).into();
        zombies.emerge = Duration::ZERO;
        zombies.wave_pause = "1000s".parse().unwrap_or(zombies.wave_pause);
        let dealt = attack.damage
            * attack.charge.map_or(1.0, |_| attack.charge_power)
            * f64::from(attack.hits.max(1));
        for (name, kind) in &mut zombies.kinds {
            (kind.enabled, kind.weight, kind.speed) = (Some(name) == opponent, 1.0, 0.0);
            (kind.grab, kind.finisher) = (None, None);
            kind.health = match self.outcome {
                Outcome::Kill => dealt * 0.99,
                _ => kind.health.max(1.25 * (dealt + attack.wall_damage.unwrap_or_default())),
            };
            kind.moves.clear();
            if self.is_by_a_zombie() {
                let mut own = Move::default();
                own.attack = self.attack.clone();
                kind.moves.push(own);
            }
        }
        if self.is_by_a_zombie() {
            room.attacks[&self.attack].next = None;
            room.player.health = if self.outcome == Outcome::Kill {
                0.99 * attack.damage
            } else {
                room.player.health.max(1.25 * dealt)
            };
        } else {
            room.player.light = self.attack.clone();
        }
        room
    }

    /// What the player does on the next tick, having done nothing so far.
    fn first_acts(&self, attack: &Attack, world: &World) -> Vec<Act> {
        let tuning = world.tuning();
        let winding = world.enemies().first().filter(|enemy| matches!(enemy.mood, Mood::WindingUp { .. }));
        let until_blow = winding.and_then(|enemy| Some(enemy.mood_length(tuning)? - enemy.mood_age()));
        let is_within = |lead| until_blow.is_some_and(|left| left <= lead);
        let (button, is_due) = match self.casting {
            Casting::By(_) => (Button::Dodge, self.outcome == Outcome::Miss && is_within(DODGE_LEAD)),
            _ if self.is_a_parry(tuning) => {
                (Button::Light, is_within(attack.parry_from.flicks() + attack.parry.flicks().times(0.5)))
            }
            _ if self.attack == tuning.gun.attack => (Button::Shoot, world.real_time() >= LEAD_IN),
            _ => (Button::Light, world.real_time() >= LEAD_IN),
        };
        // A charged attack is held until it is full.
        let release = (attack.charge.is_none() || button != Button::Light).then_some(Act::Up(button));
        [Act::Down(button)].into_iter().chain(release).filter(|_| is_due).collect()
    }

    /// How far into the attack its performer is.
    fn age(&self, world: &World) -> Option<Flicks> {
        if self.is_by_a_zombie() {
            return Some(world.enemies().first()?.attack(world.tuning())?.1);
        }
        matches!(world.player().action, Action::Attack(_)).then(|| world.player().action_age())
    }
}

impl Practice {
    /// `None` if the tuning has no such attack.
    pub fn new(drill: &Drill, tuning: &Tuning, aids: Aids) -> Option<Self> {
        let attack = tuning.attacks.get(&drill.attack)?;
        let mut timeline = Timeline::new(drill.room(attack, tuning));
        timeline.record([Act::Command(GameCommand::ResetEnemies)]);
        let mut has_acted = false;
        let mut busy_until = LEAD_IN + LEAD_IN;
        let mut steps: Vec<(Phase, World)> = Vec::new();
        let mut clocks: Vec<(Flicks, Flicks)> = Vec::new();
        let mut began = None;
        let mut last_clock = Flicks::ZERO;
        let mut is_over = false;
        while timeline.history().end_time() < (busy_until + LEAD_OUT).min(LONGEST) {
            let acts = if has_acted {
                Vec::new()
            } else {
                drill.first_acts(attack, timeline.history().last_world())
            };
            has_acted |= !acts.is_empty();
            timeline.record(acts);
            let world = timeline.history().last_world();
            let age = drill.age(world).filter(|_| !is_over);
            let performer = world.enemies().first().filter(|_| drill.is_by_a_zombie());
            let clock = performer.map_or(world.player().stamp.clock(), |enemy| enemy.clock);
            let passed = clock - std::mem::replace(&mut last_clock, clock);
            if age.is_some() || (has_acted && !drill.is_by_a_zombie()) {
                began.get_or_insert(world.real_time());
            }
            if began.is_some() {
                is_over |= age.is_none();
                clocks.push((
                    age.unwrap_or(clocks.last().map_or(Flicks::ZERO, |last| last.0 + passed)),
                    world.world_time(),
                ));
            }
            if let Some(age) = age.filter(|_| passed > Flicks::ZERO) {
                steps.push((attack.phase_at(age).0, world.clone()));
            }
            if !is_over || is_settling(timeline.history(), drill) {
                busy_until = busy_until.max(world.real_time());
            }
            // Or the zombie would attack again.
            if is_over && drill.is_by_a_zombie() && world.tuning().zombies.attackers > 0 {
                timeline
                    .edit_now("zombies.attackers=0".parse::<timewright_sim::tuning::Setting>().ok()?.0)
                    .ok()?;
            }
        }
        let world = timeline.history().last_world();
        let opponent = world.enemies().first();
        let performer = opponent.filter(|_| drill.is_by_a_zombie()).map_or(ActorId::PLAYER, |enemy| enemy.id);
        let extent = (drill.distance(attack, tuning)
            + opponent.map_or(0.0, |_| drill.thrown(attack, tuning)))
        .min(FARTHEST);
        let stature = drill
            .opponent(tuning)
            .map(|kind| &tuning.zombies.kinds[kind])
            .map_or(0.0, |kind| kind.radius * if kind.boss { 6.5 } else { 5.0 });
        let height = (stature + attack.launch).clamp(LOWEST_HEIGHT, FARTHEST);
        let study = Study { aids, performer, skins: key_poses(&steps), steps };
        Some(Self { began: began.unwrap_or(LEAD_IN), extent, height, timeline, study, clocks })
    }

    pub fn history(&self) -> &History {
        self.timeline.history()
    }

    /// From the attack's first frame to the end of the loop.
    pub fn length(&self) -> Flicks {
        self.history().end_time() - self.began
    }

    /// Real time from the attack's first frame until it is this old.
    pub fn when_aged(&self, age: Flicks) -> Flicks {
        self.first_reaching(age, |clocks| clocks.0)
    }

    /// Real time from the attack's first frame until a track's clock reads this.
    pub fn when_read(&self, clock: Clock, reading: Flicks) -> Flicks {
        match clock {
            Clock::Real => reading - self.began,
            Clock::World => self.first_reaching(reading, |clocks| clocks.1),
        }
    }

    /// Past the end of the loop, a clock runs at normal speed.
    fn first_reaching(&self, wanted: Flicks, of: impl Fn(&(Flicks, Flicks)) -> Flicks) -> Flicks {
        let ticks = self
            .clocks
            .partition_point(|clocks| of(clocks) < wanted)
            .min(self.clocks.len().saturating_sub(1));
        let beyond = self.clocks.get(ticks).map_or(wanted, |clocks| (wanted - of(clocks)).max(Flicks::ZERO));
        self.timeline.tick_rate().time_of(Tick(ticks as u32)) + beyond
    }

    /// Real time from the attack's first frame to its first blow, and until its victim can act again.
    pub fn hitstun(&self) -> Option<(Flicks, Flicks)> {
        let history = self.history();
        let is_blow = |kind| matches!(kind, EventKind::Hit | EventKind::Hurt | EventKind::Parry);
        let blow = history.events().iter().find(|event| is_blow(event.kind))?;
        let mut world = history.world_at(self.timeline.tick_rate().tick_at(blow.real).next());
        let reels = |world: &World| match world.enemy(blow.victim()) {
            Some(enemy) => matches!(enemy.mood, Mood::Staggered(_)),
            None => world.player().action == Action::Hurt,
        };
        if !reels(&world) {
            return None;
        }
        while reels(&world) && world.tick() < history.end() {
            let next = world.tick().next();
            history.step_to(&mut world, next);
        }
        Some((blow.real - self.began, world.real_time() - self.began))
    }
}

impl Drill {
    /// How much further than its start the picture must show.
    fn thrown(&self, attack: &Attack, tuning: &Tuning) -> f64 {
        let mass = self
            .opponent(tuning)
            .filter(|_| !self.is_by_a_zombie())
            .map(|kind| tuning.zombies.kinds[kind].mass);
        mass.map_or(0.0, |mass| attack.knockback / mass)
    }
}

/// Whether anything that the attack started is still going on.
fn is_settling(history: &History, drill: &Drill) -> bool {
    let world = history.last_world();
    let playing = Feedback::at(world, history.events()).playing();
    let reels =
        world.enemies().iter().any(|enemy| matches!(enemy.mood, Mood::Staggered(_)) || enemy.height() > 0.0);
    reels
        || (drill.is_by_a_zombie() && world.player().action == Action::Hurt)
        || !world.bullets().is_empty()
        || world.requests().iter().any(|request| request.remaining().is_some())
        || playing.iter().any(|firing| firing.kind() != TrackKind::Number)
}

/// The furthest wind-up, the first and the last active pose, and the middle of the recovery.
fn key_poses(steps: &[(Phase, World)]) -> Vec<(Phase, World)> {
    let at = |phase: Phase, share: f64| {
        let of_phase: Vec<_> = steps.iter().filter(|step| step.0 == phase).collect();
        of_phase.get((share * of_phase.len().saturating_sub(1) as f64) as usize).map(|&step| step.clone())
    };
    [at(Phase::Startup, 0.8), at(Phase::Active, 0.0), at(Phase::Active, 1.0), at(Phase::Recovery, 0.8)]
        .into_iter()
        .flatten()
        .collect()
}
