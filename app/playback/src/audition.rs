//! A model, with the clip that it plays for each thing that its wearers do: what the casting dialog shows.

use std::sync::Arc;

use timewright_base::words;
use timewright_figures::{Blade, Cast, Character, ClipId, Cue, Role};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Family, Key, Name, Tuning};

/// The rest get their clips in the move editor.
const MOST_ATTACKS: usize = 7;
/// A clip that does not loop rests on its last pose for this long.
const PAUSE: Flicks = Flicks::from_frames(30);

#[derive(Clone, Debug, PartialEq)]
pub enum Wearer {
    Player,
    Zombie(Name),
    Dummy(Name),
    Prop(Name),
}

impl Wearer {
    pub fn all(tuning: &Tuning) -> impl Iterator<Item = Self> {
        let zombies = tuning.zombies.kinds.keys().cloned().map(Self::Zombie);
        let dummies = tuning.dummies.keys().cloned().map(Self::Dummy);
        [Self::Player]
            .into_iter()
            .chain(zombies)
            .chain(dummies)
            .chain(tuning.props.keys().cloned().map(Self::Prop))
    }

    /// Of the value that names its model.
    pub fn key(&self) -> Key {
        let table = match self {
            Self::Player => Key::of(&["player"]),
            Self::Zombie(name) => Family::Zombie.key().join(name),
            Self::Dummy(name) => Family::Dummy.key().join(name),
            Self::Prop(name) => Family::Prop.key().join(name),
        };
        table.join("model")
    }

    pub fn model<'a>(&self, tuning: &'a Tuning) -> Option<&'a Name> {
        match self {
            Self::Player => tuning.player.model.as_ref(),
            Self::Zombie(name) => tuning.zombies.kinds.get(name)?.model.as_ref(),
            Self::Dummy(name) => tuning.dummies.get(name)?.model.as_ref(),
            Self::Prop(name) => tuning.props.get(name)?.model.as_ref(),
        }
    }
}

impl std::fmt::Display for Wearer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Player => f.write_str("the player"),
            Self::Zombie(name) => write!(f, "zombie: {name}"),
            Self::Dummy(name) => write!(f, "dummy: {name}"),
            Self::Prop(name) => write!(f, "prop: {name}"),
        }
    }
}

pub struct Card {
    pub title: String,
    /// Of the value that chooses its clip.
    pub key: Key,
    pub cue: Option<Cue>,
    pub is_guess: bool,
    /// What strikes in it.
    pub blade: Option<Blade>,
}

pub struct Audition {
    pub character: Arc<Character>,
    pub wearers: Vec<Wearer>,
    pub cards: Vec<Card>,
}

impl Audition {
    /// `None` until the model has been read.
    pub fn new(cast: &Cast, tuning: &Tuning, name: &Name, clock: Flicks) -> Option<Self> {
        let settings = tuning.models.get(name)?;
        let character = cast.named(Some(name), tuning)?;
        let wearers: Vec<_> =
            Wearer::all(tuning).filter(|wearer| wearer.model(tuning) == Some(name)).collect();
        let table = Family::Model.key().join(name);
        let cue = |clip: Option<ClipId>, pause: Flicks| {
            let length = character.clip(clip?).length;
            let cycle = (length + pause).max(Flicks::FRAME);
            Some(Cue { clip: clip?, time: cycle.times(clock.over(cycle).fract()).min(length) })
        };
        let of_role = |role: Role| {
            let loops = matches!(role, Role::Idle | Role::Walk | Role::Run);
            Card {
                title: words::label(role.key()),
                key: table.join(role.key()),
                cue: cue(character.role(role), if loops { Flicks::ZERO } else { PAUSE }),
                is_guess: role.chosen(settings).is_none(),
                blade: character.blade().filter(|_| role == Role::Idle).cloned(),
            }
        };
        let is_player = wearers.is_empty() || wearers.contains(&Wearer::Player);
        let kinds: Vec<_> =
            tuning.zombies.kinds.values().filter(|kind| kind.model.as_ref() == Some(name)).collect();
        let walks = is_player || !kinds.is_empty();
        let is_hit = walks || wearers.iter().any(|wearer| matches!(wearer, Wearer::Dummy(_)));
        let swipe = kinds.iter().find(|kind| kind.moves.is_empty()).map(|kind| Card {
            title: "Swipe".into(),
            key: table.join("attack"),
            cue: cue(character.clip_for(None, &kind.swipe()), PAUSE),
            is_guess: settings.attack.is_none(),
            blade: character.retiming(None, &kind.swipe()).and_then(|own| own.blade.cloned()),
        });
        let attacks = tuning.attacks.iter().filter(|(name, _)| {
            let is_players = **name != tuning.gun.attack && tuning.user_of_move(name).is_none();
            (is_player && is_players)
                || kinds.iter().flat_map(|kind| &kind.moves).any(|own| own.attack == **name)
        });
        let attacks = attacks.map(|(name, attack)| Card {
            title: words::label(name.as_str()),
            key: Family::Attack.key().join(name).join("clip"),
            cue: cue(character.clip_for(Some(name), attack), PAUSE),
            is_guess: attack.clip.as_ref().is_none_or(|clip| character.find(clip).is_none()),
            blade: character.retiming(Some(name), attack).and_then(|own| own.blade.cloned()),
        });
        let roles = |wanted: &[(Role, bool)]| -> Vec<_> {
            wanted.iter().filter(|(_, is_used)| *is_used).map(|(role, _)| of_role(*role)).collect()
        };
        let mut cards = roles(&[(Role::Idle, true), (Role::Walk, walks), (Role::Run, walks)]);
        cards.extend(swipe.into_iter().chain(attacks).take(MOST_ATTACKS));
        cards.extend(roles(&[(Role::Dodge, is_player), (Role::Hurt, is_hit), (Role::Death, walks)]));
        cards.extend(roles(&[(Role::Shoot, is_player), (Role::Jump, is_player)]));
        Some(Self { character, wearers, cards })
    }
}
