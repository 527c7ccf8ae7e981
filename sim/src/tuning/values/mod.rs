//! The declarations: each value's help, key, type, default and range, in one place.

mod arena;
mod attack;
mod combat;
mod cue;
mod enemies;
mod feedback;
mod look;
mod model;
mod moveset;
mod props;
mod qte;
mod sound;
mod time;
mod trigger;

use indexmap::{IndexMap, IndexSet};

pub use self::arena::*;
pub use self::attack::*;
pub use self::combat::*;
pub use self::cue::*;
pub use self::enemies::*;
pub use self::feedback::*;
pub use self::look::*;
pub use self::model::*;
pub use self::moveset::*;
pub use self::props::*;
pub use self::qte::*;
pub use self::sound::*;
pub use self::time::*;
pub use self::trigger::*;
use super::{Edit, Family, Key, Name, Range, Shape, Tab};
use crate::time::{Duration, TickRate};
use crate::world::Button;

const ANY: f64 = f64::INFINITY;
pub(super) const FORMAT: i64 = 1;

pub(crate) fn number(min: f64, max: f64, usual: (f64, f64), unit: &'static str) -> Shape {
    Shape::Number(Range::new(min, max, unit).usually(usual.0, usual.1))
}

fn integer(min: f64, max: f64, usual: (f64, f64), unit: &'static str) -> Shape {
    Shape::Integer(Range::new(min, max, unit).usually(usual.0, usual.1))
}

pub(crate) fn fraction() -> Shape {
    Shape::Number(Range::new(0.0, 1.0, ""))
}

fn priority() -> Shape {
    integer(-ANY, ANY, (-10.0, 10.0), "")
}

fn tiles(max: f64, usual: f64) -> Shape {
    number(0.0, max, (0.0, usual), "tiles")
}

fn points() -> Shape {
    number(0.0, 1_000_000.0, (0.0, 200.0), "hp")
}

fn maybe(family: Family) -> Shape {
    Shape::Reference(family).optional()
}

fn named(name: &str) -> Option<Name> {
    Some(name.into())
}

fn frames(count: f64) -> Duration {
    Duration::frames(count)
}

fn seconds(count: f64) -> Duration {
    Duration::seconds(count)
}

section! {
    /// Every value that a designer edits.
    Tuning {
        /// The version of the file format.
        format: i64 = FORMAT => Shape::IntegerChoice(&[FORMAT]), from_start;
        /// Picks the maze and everything else that is random.
        seed: i64 = 7 => integer(-ANY, ANY, (0.0, 100.0), ""), from_start, tab(Tab::Arena);
        /// How often in a second of real time input is read and the take is sampled. The fight's own steps do not depend on it.
        tick_rate: TickRate = TickRate(120)
            => Shape::IntegerChoice(TickRate::ALLOWED), from_start, tab(Tab::Arena);
        /// `auto` is a bot that plays until a person does; `none` stands still.
        pilot: Pilot = Pilot::Auto => Shape::Choice(Pilot::WORDS), tab(Tab::Arena);
        /// How recorded inputs replay under other values.
        retune: Retune = Retune::default(), absent Retune { follow: false, follow_qtes: false }
            => Shape::Table(Retune::fields()), tab(Tab::Arena);
        /// How the requests become one scale.
        time: Time = Time::default() => Shape::Table(Time::fields()),
            tab(Tab::Time), title("Combining the layers");
        /// Named changes of time scale. Firing one makes a request.
        effects: IndexMap<Name, Effect> = built_in_effects()
            => Shape::Named(Family::Effect, Effect::fields()), tab(Tab::Time);
        /// Quick-time events.
        qte: IndexMap<Name, Qte> = built_in_qtes() => Shape::Named(Family::Qte, Qte::fields()), tab(Tab::Qte);
        /// The moves of the player and of zombies. Their frames count on the attacker's clock.
        attacks: IndexMap<Name, Attack> = built_in_attacks()
            => Shape::Named(Family::Attack, Attack::fields()), tab(Tab::Moves);
        /// Stacks of feedback: tracks of time, camera, screen, bodies, world, sound and rumble that an event starts.
        feedback: IndexMap<Name, Stack> = IndexMap::new(), absent IndexMap::new()
            => Shape::Named(Family::Stack, Stack::fields()), from_start, tab(Tab::Moves), title("Feedback stacks");
        /// The player's moves and health.
        player: Player = Player::default() => Shape::Table(Player::fields()), tab(Tab::Moves);
        /// A quick roll that enemies cannot hit.
        dodge: Dodge = Dodge::default() => Shape::Table(Dodge::fields()), tab(Tab::Moves);
        /// The gun.
        gun: Gun = Gun::default() => Shape::Table(Gun::fields()), tab(Tab::Moves);
        /// The maze.
        arena: Arena = Arena::default() => Shape::Table(Arena::fields()), tab(Tab::Arena);
        /// The enemies.
        zombies: Zombies = Zombies::default() => Shape::Table(Zombies::fields()), tab(Tab::Foes);
        /// Training dummies, which stand still, take hits and never die.
        dummies: IndexMap<Name, Dummy> = IndexMap::new()
            => Shape::Named(Family::Dummy, Dummy::fields()), tab(Tab::Foes);
        /// The storm's strikes.
        lightning: Lightning = Lightning::default() => Shape::Table(Lightning::fields()), tab(Tab::Arena);
        /// Characters from glTF and FBX files, for the player, zombies, dummies and props to wear.
        models: IndexMap<Name, Model> = IndexMap::new(), absent IndexMap::new()
            => Shape::Named(Family::Model, Model::fields()), presentation, from_start, tab(Tab::Look);
        /// What shows that a hit has landed. Switch each off alone to judge what it adds.
        impact: Impact = Impact::default() => Shape::Table(Impact::fields()), presentation, tab(Tab::Look);
        /// The picture.
        look: Look = Look::default() => Shape::Table(Look::fields()), presentation, tab(Tab::Look);
        /// The follow camera.
        camera: Camera = Camera::default() => Shape::Table(Camera::fields()), tab(Tab::Look);
        /// The mix.
        audio: Audio = Audio::default() => Shape::Table(Audio::fields()), presentation, tab(Tab::Sound);
        /// What can be heard. The game plays the built-in ones by name, and attacks name their own.
        sounds: IndexMap<Name, Sound> = built_in_sounds()
            => Shape::Named(Family::Sound, Sound::fields()), presentation, tab(Tab::Sound);
        /// Objects that move, turn, change colour, hide and spawn. They block nobody.
        props: IndexMap<Name, Prop> = IndexMap::new()
            => Shape::Named(Family::Prop, Prop::fields()), from_start, tab(Tab::Stage);
        /// Things scripted at a time. Each does exactly one thing.
        cue: Vec<Cue> = Vec::new() => Shape::List(Cue::fields), from_start, tab(Tab::Stage);
        /// The river puzzle, played with the mouse in place of the fight.
        crossing: Option<Crossing> = None
            => Shape::Table(Crossing::fields()).optional(), from_start, tab(Tab::Stage), title("The river puzzle");
        /// A game's own values, by the names that it gives them. It keeps its default for any that is not here.
        game: IndexMap<Name, f64> = IndexMap::new(), absent IndexMap::new()
            => Shape::Numbers, presentation, tab(Tab::Game), title("The game's own values");
    }
}

impl Tuning {
    pub const MOST_GAME_VALUES: usize = 4096;
    /// In characters. Such a name holds the path of a file in the game.
    pub const LONGEST_GAME_NAME: usize = 256;

    /// What stands for the declaration of each of the game's own values.
    pub(super) fn game_value() -> &'static super::Field {
        static FIELD: std::sync::LazyLock<super::Field> = std::sync::LazyLock::new(|| {
            super::Field::new(
                "game",
                "One of a linked game's own values.",
                &0.0,
                number(-1e15, 1e15, (0.0, 10.0), ""),
            )
        });
        &FIELD
    }

    /// Gives a stored tuning the built-in sounds that came after it, which play only where something names them.
    /// Its files play from their first sample, as they did, and a sound with no file has no start.
    pub(crate) fn migrate_sounds(tuning: &mut std::sync::Arc<Self>) {
        let is_needless = |sound: &Sound| sound.file.is_none() && sound.start == Some(Duration::ZERO);
        if tuning.sounds.values().any(is_needless) {
            let sounds = std::sync::Arc::make_mut(tuning).sounds.values_mut();
            sounds.filter(|sound| is_needless(sound)).for_each(|sound| sound.start = None);
        }
        for (index, (name, sound)) in built_in_sounds().into_iter().enumerate() {
            if !tuning.sounds.keys().any(|own| super::same_word(own.as_str(), name.as_str()))
                && sound.synth > Synth::QteFail
            {
                let sounds = &mut std::sync::Arc::make_mut(tuning).sounds;
                sounds.shift_insert(index.min(sounds.len()), name, sound);
            }
        }
    }

    /// Those that some string of buttons starts.
    pub fn players_moves(&self) -> IndexSet<&Name> {
        let mut found: IndexSet<_> = self.player.openers().map(|(_, name)| name).collect();
        let mut followed = 0;
        while let Some(&name) = found.get_index(followed) {
            found.extend(self.attacks.get(name).into_iter().flat_map(Attack::all_links).map(|link| link.1));
            followed += 1;
        }
        found
    }

    /// The move that a button goes by: its opener, or else the first that it links to.
    pub fn move_on(&self, button: Button) -> Option<&Name> {
        let linked =
            || self.players_moves().into_iter().find_map(|name| self.attacks.get(name)?.link(button));
        self.player.opener(button).or_else(|| button.is_for_moves().then(linked)?)
    }

    /// False for a parry or skill button with no move on it.
    pub fn has_use_for(&self, button: Button) -> bool {
        !button.is_for_moves() || self.move_on(button).is_some()
    }

    /// The first kind of zombie that makes this move, if the player does not.
    pub fn user_of_move(&self, attack: &Name) -> Option<&Name> {
        let leads_to_it = |first: &Name| {
            let combo = std::iter::successors(Some(first), |name| self.attacks.get(*name)?.next.as_ref());
            combo.take(self.attacks.len()).any(|name| name == attack)
        };
        let mut kinds = self.zombies.kinds.iter();
        let (kind, _) = kinds.find(|(_, kind)| kind.moves.iter().any(|own| leads_to_it(&own.attack)))?;
        (!self.players_moves().contains(attack)).then_some(kind)
    }
}

keywords! {
    Pilot {
        Auto = "auto",
        None = "none",
    }
}

section! {
    Retune {
        /// A recorded swing keeps to its victim: the replay turns, closes in or waits to reach it, and
        /// zombies do not interrupt where they did not. When off, inputs replay literally.
        follow: bool = true => Shape::Toggle, from_start;
        /// With following, a QTE that the recording won and that now asks for more goes on at the recorded pace.
        follow_qtes: bool = true, absent false => Shape::Toggle, from_start, title("Follow QTEs");
    }
}

impl Retune {
    /// The edits that switch all of following on.
    pub fn following() -> [Edit; 2] {
        ["follow", "follow_qtes"].map(|word| Edit { key: Key::of(&["retune", word]), value: true.into() })
    }
}
