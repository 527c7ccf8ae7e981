use glam::{DVec2, DVec3};

use super::TimeCore;
use crate::time::{ActorId, Flicks};
use crate::tuning::{Family, Name};
use crate::world::Breed;

keywords! {
    EventKind {
        EffectStart = "effect_start",
        EffectEnd = "effect_end",
        QteStart = "qte_start",
        /// A press that counted.
        QtePress = "qte_press",
        QteSuccess = "qte_success",
        QteFail = "qte_fail",
        Land = "land",
        /// An attack's first frame.
        Attack = "attack",
        /// Its first active frame.
        Swing = "swing",
        Shot = "shot",
        /// A bullet met a wall.
        Ricochet = "ricochet",
        Hit = "hit",
        Dodge = "dodge",
        /// A press ran out in the input buffer.
        Dropped = "dropped",
        /// A zombie began to wind up.
        Telegraph = "telegraph",
        /// Damage from a zombie or from lightning.
        Hurt = "hurt",
        Death = "death",
        Respawn = "respawn",
        Wave = "wave",
        Warning = "warning",
        Strike = "strike",
        Pause = "pause",
        Resume = "resume",
        Takeover = "takeover",
        NewMaze = "new_maze",
        /// A prop has done all of its actions, or one that has a name.
        ActionDone = "action_done",
        Board = "board",
        Leave = "leave",
        Sail = "sail",
        Moor = "moor",
        Solved = "solved",
        Lost = "lost",
        /// Something was left out because too many of its kind were running.
        Limit = "limit",
        /// Something was asked for, and did not happen. It is named after that.
        Ignored = "ignored",
        /// The kill that ends a wave.
        WaveCleared = "wave_cleared",
        /// A dodge made a blow miss. It is named `perfect` if the dodge had only just begun.
        Evade = "evade",
        /// A move's parry window met a blow.
        Parry = "parry",
        /// A held attack is at its full power.
        Charged = "charged",
        /// A hit threw its victim into the air, or kept it there.
        Launch = "launch",
        /// It came down.
        Knockdown = "knockdown",
        /// A thrown victim met a wall.
        WallHit = "wall_hit",
        /// The first frame of one of a zombie's moves.
        FoeAttack = "foe_attack",
        /// Its first active frame.
        FoeSwing = "foe_swing",
        /// One of a linked game's own kinds. A trigger names that kind, as in `game stomp`.
        Game = "game",
    }
}

keywords! {
    /// Why something that was asked for did not happen.
    Obstacle {
        InQte = "another QTE is open",
        InFlight = "the player is in the air",
        Dead = "the player is down",
        Paused = "the game is paused",
        NotPaused = "the game is not paused",
        Disabled = "it is disabled",
        LayerDisabled = "its layer is disabled",
        NotRunning = "it is not running",
        CoolingDown = "it is cooling down",
        PromptIsUp = "a prompt is up, for another button",
        Unknown = "the tuning has nothing of that name",
    }
}

impl EventKind {
    /// The name of an `evade` whose dodge had only just begun.
    pub(crate) const PERFECT: &str = "perfect";

    /// What an event of this kind is named after.
    pub fn names_a(self) -> Option<Family> {
        match self {
            Self::EffectStart | Self::EffectEnd => Some(Family::Effect),
            Self::QteStart | Self::QtePress | Self::QteSuccess | Self::QteFail | Self::Land => {
                Some(Family::Qte)
            }
            Self::Attack
            | Self::Swing
            | Self::Shot
            | Self::Hit
            | Self::Parry
            | Self::Charged
            | Self::Launch
            | Self::Knockdown
            | Self::WallHit
            | Self::FoeAttack
            | Self::FoeSwing => Some(Family::Attack),
            Self::Telegraph => Some(Family::Zombie),
            Self::ActionDone | Self::Board | Self::Leave => Some(Family::Prop),
            _ => None,
        }
    }

    /// Names that the game itself gives to events of this kind.
    pub fn own_names(self) -> &'static [&'static str] {
        match self {
            Self::Evade => &[Self::PERFECT],
            Self::Death => &["player"],
            _ => &[],
        }
    }
}

/// What a blow did to its victim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    #[default]
    Lived,
    Died,
    DiedLastOfItsWave,
}

/// What a trigger's conditions ask of an event. They are kept with it, so that what only shows can be
/// edited with no replay.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Facts {
    pub(crate) fate: Fate,
    /// The player's hits in a row.
    pub(crate) combo: u8,
    /// The player's, rounded down.
    pub(crate) health_percent: u8,
    /// A `hurt` is named after a move, and not after the kind of zombie.
    pub(crate) is_by_move: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub real: Flicks,
    pub world: Flicks,
    /// See [`TimeCore::unpaused_time`].
    pub unpaused: Flicks,
    pub kind: EventKind,
    pub name: Option<Name>,
    pub place: DVec3,
    /// Whom it happened to, and what that is unless it is the player.
    pub target: Option<ActorId>,
    pub breed: Option<Breed>,
    /// The way that a blow went, or that an attack was aimed.
    pub direction: DVec2,
    /// Damage; a wave's number; or the real seconds that an attack's press waited.
    pub amount: f64,
    /// For [`EventKind::Ignored`].
    pub obstacle: Option<Obstacle>,
    /// Who made the move, or struck the blow.
    pub attacker: ActorId,
    pub(crate) facts: Facts,
    /// For [`EventKind::Game`].
    pub own_kind: Option<Name>,
}

impl Event {
    /// What a blow did to its victim.
    pub fn fate(&self) -> Fate {
        self.facts.fate
    }

    /// One at the very start, by the player, on nobody.
    pub fn imagined(kind: EventKind, name: impl Into<Option<Name>>, amount: f64) -> Self {
        Self {
            real: Flicks::ZERO,
            world: Flicks::ZERO,
            unpaused: Flicks::ZERO,
            kind,
            name: name.into(),
            place: DVec3::ZERO,
            target: None,
            breed: None,
            direction: DVec2::ZERO,
            amount,
            obstacle: None,
            attacker: ActorId::PLAYER,
            facts: Facts::default(),
            own_kind: None,
        }
    }

    /// Its kind, as a linked game called it if that is one of its own.
    pub fn word(&self) -> &str {
        self.own_kind.as_ref().map_or(self.kind.word(), Name::as_str)
    }

    /// Whom it happened to, or else who did it.
    pub fn victim(&self) -> ActorId {
        self.target.unwrap_or(self.attacker)
    }
}

/// What every event records of the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerStatus {
    pub place: DVec3,
    pub health: f64,
    pub combo: u8,
}

impl TimeCore {
    /// An event of this moment, at the player's feet.
    pub(crate) fn event(&self, player: PlayerStatus, kind: EventKind, name: Option<Name>) -> Event {
        let health_percent = (100.0 * player.health / self.tuning.player.health) as u8;
        Event {
            real: self.real,
            world: self.world,
            unpaused: self.unpaused,
            place: player.place,
            facts: Facts { combo: player.combo, health_percent, ..Facts::default() },
            ..Event::imagined(kind, name, 0.0)
        }
    }
}
