//! One value's declaration, and the macro that declares a table of them.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::shape::to_tree;
use super::{Key, QteKind, Shape, Tuning};
use crate::feedback::Trait;

/// Declares a table of the tuning, with one line for each value:
///
/// ```text
/// /// Its help.
/// key: Type = default, absent old => shape, mark, mark(argument);
/// ```
///
/// `absent old` is for a value that was added after a release: it is what a take from before then
/// means by not having it. Without that, a take that lacks the value is damaged. The marks are the
/// builder methods of [`Field`].
macro_rules! section {
    ($(#[$meta:meta])* $name:ident {$(
        $(#[doc = $help:literal])+
        $key:ident: $type:ty = $default:expr $(, absent $absent:expr)?
            => $shape:expr $(, $mark:ident $(($argument:expr))?)*;
    )+}) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        pub struct $name {
            $($(#[doc = $help])+ pub $key: $type,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                #[serde(expecting = "a table of values")]
                struct Stored {
                    $(#[serde(default)] $key: $crate::tuning::field::Stored<$type>,)+
                }
                let stored = Stored::deserialize(deserializer)?;
                Ok(Self {$(
                    $key: stored.$key.0$(.or_else(|| Some($absent)))?
                        .ok_or_else(|| serde::de::Error::missing_field(stringify!($key)))?,
                )+})
            }
        }

        impl $name {
            pub fn fields() -> &'static [$crate::tuning::Field] {
                static FIELDS: std::sync::LazyLock<Vec<$crate::tuning::Field>> = std::sync::LazyLock::new(|| {
                    let defaults = $name::default();
                    vec![$(
                        $crate::tuning::Field::new(stringify!($key), concat!($($help),+), &defaults.$key, $shape)
                            $(.$mark($($argument)?))*,
                    )+]
                });
                &FIELDS
            }
        }

        #[allow(dead_code, reason = "only the tuning's own sections are fetched by key")]
        impl $name {
            pub(crate) fn part(&self, key: &str) -> Option<&dyn $crate::tuning::part::Part> {
                match key {
                    $(stringify!($key) => Some(&self.$key),)+
                    _ => None,
                }
            }

            pub(crate) fn part_mut(&mut self, key: &str) -> Option<&mut dyn $crate::tuning::part::Part> {
                match key {
                    $(stringify!($key) => Some(&mut self.$key),)+
                    _ => None,
                }
            }
        }
    };
}

/// A value as a take holds it. Unlike an `Option`, it tells a missing value from a stored "none".
pub(crate) struct Stored<T>(pub(crate) Option<T>);

impl<T> Default for Stored<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Stored<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(|value| Self(Some(value)))
    }
}

/// What a value can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// The simulation reads it, so an edit replays the take.
    #[default]
    Fight,
    /// Only picture, sound and rumble depend on it.
    Presentation,
    /// It is an aid in the studio, and no part of the game.
    Review,
}

/// The clock that a duration counts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timebase {
    Real,
    World,
    Player,
    Victim,
    Zombie,
    Camera,
    /// That of the attack's effect.
    HitStop,
    /// The one that its table's `clock` names.
    Chosen,
}

impl Timebase {
    /// As in "the player's clock".
    pub fn owner(self) -> &'static str {
        match self {
            Self::Real => "real",
            Self::World => "world",
            Self::Player => "player's",
            Self::Victim => "victim's",
            Self::Zombie => "zombie's own",
            Self::Camera => "camera's",
            Self::HitStop => "hit-stop effect's",
            Self::Chosen => "chosen",
        }
    }
}

keywords! {
    /// A tab of the inspector. Its word is its title.
    #[derive(Default, Hash)]
    Tab {
        Game = "Game",
        #[default]
        Time = "Time",
        Qte = "QTEs",
        Moves = "Moves",
        Foes = "Foes",
        Arena = "Arena",
        Look = "Look",
        Sound = "Sound",
        Stage = "Stage",
    }
}

keywords! {
    /// What a value of an attack is about. Its word is its heading.
    #[derive(Default, Hash)]
    Topic {
        #[default]
        Frames = "Frames",
        Links = "Buttons and links",
        Blow = "Reach and damage",
        HitStop = "Hit-stop",
        Throw = "Knockback and launch",
        Windows = "Cancels, armour and parry",
        Clip = "Clip",
        Feedback = "Built-in feedback",
    }
}

/// Where a value stands on its table's card in the inspector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Group {
    #[default]
    Main,
    /// A switch beside the entry's name.
    Header,
    /// An attack's value that means nothing for a bullet.
    Melee,
    /// An effect's value that also shows under each attack which fires that effect.
    HitStop,
    /// A QTE's value that is about its request.
    SlowMotion,
    /// A QTE's value that only these kinds use.
    Kinds(&'static [QteKind]),
    /// When a cue or a stack runs, as opposed to what it does.
    When,
    /// A track's value that only kinds with this trait use.
    Track(Trait),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub key: &'static str,
    pub help: &'static str,
    pub default: Value,
    pub shape: Shape,
    /// An edit to it always applies from the start of the take.
    pub applies_from_start: bool,
    /// A table hands its role down to all that is in it: see [`Tuning::role_of`].
    pub role: Role,
    /// Every duration has one.
    pub clock: Option<Timebase>,
    /// Only for the top level. What lies inside a table is on that table's tab.
    pub tab: Option<Tab>,
    pub group: Group,
    pub topic: Topic,
    /// What designers call it, where its key would not do.
    pub title: Option<&'static str>,
}

impl Field {
    pub(crate) fn new(key: &'static str, help: &'static str, default: &impl Serialize, shape: Shape) -> Self {
        Self {
            key,
            help: help.trim(),
            default: to_tree(default),
            shape,
            applies_from_start: false,
            role: Role::default(),
            clock: None,
            tab: None,
            group: Group::default(),
            topic: Topic::default(),
            title: None,
        }
    }

    #[expect(clippy::wrong_self_convention, reason = "it reads as a mark in a declaration")]
    pub(crate) fn from_start(self) -> Self {
        Self { applies_from_start: true, ..self }
    }

    pub(crate) fn presentation(self) -> Self {
        Self { role: Role::Presentation, ..self }
    }

    pub(crate) fn review(self) -> Self {
        Self { role: Role::Review, ..self }
    }

    pub(crate) fn clock(self, clock: Timebase) -> Self {
        Self { clock: Some(clock), ..self }
    }

    pub(crate) fn tab(self, tab: Tab) -> Self {
        Self { tab: Some(tab), ..self }
    }

    pub(crate) fn title(self, title: &'static str) -> Self {
        Self { title: Some(title), ..self }
    }

    pub(crate) fn topic(self, topic: Topic) -> Self {
        Self { topic, ..self }
    }

    pub(crate) fn group(self, group: Group) -> Self {
        Self { group, ..self }
    }
}

/// What is declared about the value at a key. Keys are in their stored form.
impl Tuning {
    pub fn field_at(key: &Key) -> Option<&'static Field> {
        let (shape, fields) = declarations(key)?;
        let field = *fields.last()?;
        // An entry of a named table, or an item of a list, has no declaration of its own.
        let is_entry = matches!(shape, Shape::Table(_)) && !matches!(field.shape, Shape::Table(_));
        (!is_entry).then_some(field)
    }

    /// Whether the value is fixed for a whole take. Tables of named things count, since the names
    /// must mean the same from the first tick to the last.
    pub fn applies_from_start(key: &Key) -> bool {
        let Some((shape, fields)) = declarations(key) else { return true };
        matches!(shape, Shape::Table(_) | Shape::Named(..))
            || fields.iter().any(|field| field.applies_from_start)
    }

    pub fn role_of(key: &Key) -> Role {
        let fields = declarations(key).map(|(_, fields)| fields).unwrap_or_default();
        let mut innermost_first = fields.iter().rev().map(|field| field.role);
        innermost_first.find(|&role| role != Role::Fight).unwrap_or_default()
    }

    pub fn shape_at(key: &Key) -> Option<Shape> {
        declarations(key).map(|(shape, _)| shape)
    }

    pub fn tab_of(key: &Key) -> Option<Tab> {
        let section = key.parts().first()?;
        Self::fields().iter().find(|field| field.key == section)?.tab
    }
}

/// The shape at a key, and the declarations on the way there, outermost first.
fn declarations(key: &Key) -> Option<(Shape, Vec<&'static Field>)> {
    let mut shape = Tuning::shape();
    let mut passed = Vec::new();
    for part in key.parts() {
        shape = match shape.required() {
            Shape::Table(fields) => {
                let field = fields.iter().find(|field| field.key == part)?;
                passed.push(field);
                field.shape.clone()
            }
            Shape::Named(_, fields) => Shape::Table(fields),
            Shape::List(fields) => Shape::Table(fields()),
            Shape::Numbers => passed.push_mut(Tuning::game_value()).shape.clone(),
            _ => return None,
        };
    }
    Some((shape, passed))
}
