use serde::{Deserialize, Serialize};

use crate::arena::Tile;
use crate::time::Duration;
use crate::tuning::{Family, Field, Group, Name, Shape, Timebase};
use crate::world::{Button, EventKind, GameCommand};

section! {
    Cue {
        /// Real time from the start of the take, or from the `after` event.
        at: Duration = Duration::ZERO => Shape::duration(20.0), clock(Timebase::Real), group(Group::When);
        /// Runs after each such event, for example `"qte_success"` or `"qte_success vault"`.
        after: Option<Trigger> = None => Shape::Trigger.optional(), group(Group::When);
        /// Fires this effect.
        effect: Option<Name> = None => Shape::Reference(Family::Effect).optional();
        /// Ends this effect's requests.
        release: Option<Name> = None => Shape::Reference(Family::Effect).optional();
        /// Starts this QTE.
        qte: Option<Name> = None => Shape::Reference(Family::Qte).optional();
        /// Presses and releases this button.
        tap: Option<Button> = None => Shape::Choice(Button::WORDS).optional();
        /// Holds this button down.
        down: Option<Button> = None => Shape::Choice(Button::WORDS).optional();
        /// Lets this button go.
        up: Option<Button> = None => Shape::Choice(Button::WORDS).optional();
        /// Calls lightning down on this tile, after the usual warning.
        strike: Option<Tile> = None => Shape::Tile.optional();
        /// Gives this command.
        command: Option<GameCommand> = None => Shape::Choice(GameCommand::WORDS).optional();
    }
}

impl Cue {
    /// The effect, QTE, button or command that it is about.
    pub fn subject(&self) -> Option<&str> {
        let name = [&self.effect, &self.release, &self.qte].into_iter().flatten().next();
        let button = self.tap.or(self.down).or(self.up);
        name.map(Name::as_str).or(button.map(Button::word)).or(self.command.map(GameCommand::word))
    }
    /// The fields that say what a cue does, as opposed to when.
    pub fn deeds() -> impl Iterator<Item = &'static Field> {
        Self::fields().iter().filter(|field| field.group != Group::When)
    }
}

/// The events that a cue follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trigger {
    pub kind: EventKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
}
