//! What each engine's export does not carry. All else is ported, and the tests hold it to the simulation.

#[derive(Debug)]
pub struct Gap {
    pub of: Subject,
    /// What to tell a designer whose tuning uses it. `None` for what no game expects to get.
    pub remark: Option<&'static str>,
}

#[derive(Clone, Copy, Debug)]
pub enum Subject {
    /// Values, or whole tables. A `*` stands for any entry.
    Keys(&'static [&'static str]),
    /// Kinds of track that are started and valued, and that the game must show itself.
    Tracks(&'static [&'static str]),
    /// Kinds of event that only the studio has.
    Events(&'static [&'static str]),
}

use Subject::{Events, Keys, Tracks};

const fn quiet(keys: &'static [&'static str]) -> Gap {
    Gap { of: Keys(keys), remark: None }
}

const fn told(of: Subject, remark: &'static str) -> Gap {
    Gap { of, remark: Some(remark) }
}

#[rustfmt::skip]
const STAGE: Gap = quiet(&[
    "format", "seed", "tick_rate", "pilot", "retune", "arena", "dummies", "models", "look", "props", "crossing",
    // Cues that follow no event are the arena's script.
    "cue.*.at", "cue.*.when", "cue.*.effect", "cue.*.release", "cue.*.qte", "cue.*.tap", "cue.*.down", "cue.*.up",
    "cue.*.strike", "cue.*.command", "cue.*.start",
]);

/// A game has rules of its own, which may read these from the tuning. They are named one by one where a table
/// also has ported keys, so that a new key there needs a decision.
#[rustfmt::skip]
const FIGHT: Gap = quiet(&[
    "zombies", "camera", "impact.hitboxes", "qte.*.pad",
    "attacks.*.startup", "attacks.*.recovery", "attacks.*.arc", "attacks.*.lunge", "attacks.*.knockback",
    "attacks.*.knockback_ease", "attacks.*.knockback_time", "attacks.*.launch", "attacks.*.juggle",
    "attacks.*.stagger", "attacks.*.next", "attacks.*.combo_from", "attacks.*.combo_window", "attacks.*.dodge_from",
    "attacks.*.armour", "attacks.*.armour_from", "attacks.*.parry", "attacks.*.parry_from", "attacks.*.clip",
    "attacks.*.clip_active", "attacks.*.windup_ease", "attacks.*.follow_ease", "attacks.*.enabled",
    "attacks.*.links", "player.skill_1", "player.skill_2", "player.skill_3", "player.skill_4",
    "player.speed", "player.acceleration", "player.braking", "player.turn_speed", "player.input_buffer",
    "player.combo_time", "player.aim_assist", "player.light", "player.heavy", "player.parry", "player.bullet_time",
    "player.cooldown", "player.health", "player.heal_per_kill", "player.hurt_stun", "player.mercy", "player.respawn",
    "player.model",
    "dodge.distance", "dodge.duration", "dodge.invulnerable", "dodge.attack_from", "dodge.cancels_startup",
    "dodge.perfect",
    "gun.fire_rate", "gun.spread", "gun.recoil", "gun.move_speed", "gun.bullet_speed", "gun.pool",
    "lightning.enabled", "lightning.interval", "lightning.warning", "lightning.aimed", "lightning.range",
    "lightning.damage", "lightning.zombie_damage",
]);

const CUES: Gap = told(Keys(&["cue.*.after"]), "Cues do not run. A stack with a `time` track does");
const QTE_MOVES: Gap = told(
    Keys(&["qte.*.follow_up", "qte.*.launch.path", "qte.*.launch.offset", "qte.*.launch.height"]),
    "The game must itself move the player in a launch, and start a follow-up",
);
const STAINS: Gap = told(Keys(&["impact.stains", "impact.stain_time"]), "Blood leaves no stains");
const DISTANCE: Gap = told(Keys(&["audio.half_distance"]), "Sounds are not panned, or faded with distance");
const PARTICLES: Gap = told(
    Tracks(&["sparks", "dust", "blood", "ring", "light", "trail", "number", "after_images"]),
    "These tracks start, and the game must draw them",
);
const STUDIO_EVENTS: Gap =
    told(Events(&["ignored", "limit"]), "These stacks follow events that only the studio has");
const BY_LEVEL: &str = "These tracks have a level, and the game must apply it";

pub const GODOT_GAPS: &[Gap] = &[
    STAGE,
    FIGHT,
    PARTICLES,
    told(Tracks(&["duck", "low_pass"]), BY_LEVEL),
    STUDIO_EVENTS,
    CUES,
    QTE_MOVES,
    STAINS,
    DISTANCE,
];

pub const UNITY_GAPS: &[Gap] = &[
    STAGE,
    FIGHT,
    PARTICLES,
    told(Tracks(&["drain", "chromatic", "radial_blur", "impact_frame", "duck", "low_pass"]), BY_LEVEL),
    STUDIO_EVENTS,
    CUES,
    QTE_MOVES,
    STAINS,
    DISTANCE,
];

/// What no table has.
pub const UNREAL_GAPS: &[Gap] = &[
    STAGE,
    told(Keys(&["cue.*.after"]), "Cues are only in tuning.json"),
    told(Tracks(&["sound"]), "No file is written for these tracks to play"),
    told(Keys(&["audio", "sounds.*"]), "These values are only in tuning.json"),
];

pub const JSON_GAPS: &[Gap] = &[told(Keys(&["sounds.*.file"]), "No sound file is written")];
