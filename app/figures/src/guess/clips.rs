//! Which clip is meant for what.

use timewright_sim::tuning::{Attack, Motion, Name};

use super::Words;
use crate::Role;
use crate::repertoire::Entry;

/// Clips with these words are variations, and the plain one is wanted.
const VARIATIONS: &[&str] = &[
    "pose", "back", "left", "right", "strafe", "crouch", "sit", "lie", "swim", "start", "stop", "enter",
    "exit", "land", "turn", "rm", "reload", "aim",
];
const BLOWS: &[&str] = &[
    "attack",
    "atk",
    "melee",
    "slash",
    "backslash",
    "chop",
    "slice",
    "swing",
    "swipe",
    "stab",
    "thrust",
    "strike",
    "smash",
    "slam",
    "overhead",
    "spin",
    "punch",
    "jab",
    "hook",
    "uppercut",
    "kick",
    "bite",
    "claw",
    "combo",
];
const NO_BLOWS: &[&str] = &["ranged", "shoot", "idle", "pose", "block", "react", "enter", "exit"];
/// A pack may begin every name with its weapon, as in `Melee_Run`.
const OTHER_ROLES: &[&str] = &[
    "run", "jog", "sprint", "walk", "strafe", "turn", "jump", "dodge", "roll", "death", "die", "dying",
    "dead", "hit", "hurt", "damage", "stun", "taking", "receiv", "equip", "unequip", "sheath",
];
const GUARDS: &[&str] = &["parry", "guard", "block", "defend"];
/// An attack with a wider arc, in degrees, goes right round.
const SPIN_ARC: f64 = 240.0;

/// What a clip loses for each attack that has it already.
const USED: f32 = 3.0;

/// All of an attack that the guess at its clip goes by.
#[derive(Clone, PartialEq)]
pub struct Blow {
    name: Option<Name>,
    motion: Motion,
    is_a_spin: bool,
    is_a_guard: bool,
}

impl Blow {
    pub fn of(name: Option<&Name>, attack: &Attack) -> Self {
        Self {
            name: name.cloned(),
            motion: attack.motion,
            is_a_spin: attack.arc > SPIN_ARC,
            is_a_guard: attack.hits == 0,
        }
    }

    pub fn nameless(&self) -> Self {
        Self { name: None, ..*self }
    }
}

/// The first of the best. `score` gives `None` for a clip that will not do at all.
fn best(clips: &[Entry], score: impl Fn(usize, &Words) -> Option<f32>) -> Option<usize> {
    let scored = clips.iter().enumerate().filter_map(|(index, Entry { words, .. })| {
        let variations = VARIATIONS
            .iter()
            .filter(|stem| words.iter().any(|word| word.starts_with(**stem) && word != "backslash"));
        Some((
            index,
            score(index, words)? - 2.0 * variations.count() as f32 - 0.3 * words.iter().count() as f32,
        ))
    });
    scored.reduce(|best, other| if other.1 > best.1 { other } else { best }).map(|(index, _)| index)
}

/// Higher for an earlier stem.
fn rank(words: &Words, stems: &[&str]) -> Option<f32> {
    stems.iter().position(|stem| words.has(stem)).map(|place| 3.0 - 0.5 * place as f32)
}

pub fn clip_for(role: Role, clips: &[Entry]) -> Option<usize> {
    let stems: &[&str] = match role {
        Role::Idle => &["idle", "stand", "breath", "survey", "rest", "wait"],
        Role::Walk => &["walk", "shamble", "crawl"],
        Role::Run => &["run", "jog", "sprint", "gallop", "trot", "move", "fly"],
        Role::Shoot => &["shoot", "fire", "firing", "shot"],
        Role::Dodge => &["roll", "dodge", "dash", "evade", "dive"],
        Role::Jump => &["jump", "leap", "fall"],
        Role::Hurt => &["hurt", "hit", "damage", "react", "flinch", "stagger", "impact"],
        Role::Death => &["death", "die", "dying", "dead", "defeat", "ko"],
    };
    let score = |_, words: &Words| {
        let is_other = words.has_any(&["attack", "block"]) || (role != Role::Jump && words.has("jump"));
        let is_typical = words.has_any(&["forward", "fwd", "ranged", "pistol", "gun"]) && role != Role::Idle;
        Some(
            rank(words, stems).filter(|_| !is_other)?
                + f32::from(is_typical) * if role == Role::Shoot { 1.0 } else { 0.3 },
        )
    };
    best(clips, score)
}

pub fn brace_clip(clips: &[Entry]) -> Option<usize> {
    best(clips, |_, words| rank(words, &["brace", "struggle", "push", "block", "guard"]))
}

pub fn is_a_blow(words: &Words) -> bool {
    words.has_any(BLOWS) && !is_for_something_else(words)
}

fn is_for_something_else(words: &Words) -> bool {
    words.has_any(NO_BLOWS)
        || (words.has_any(OTHER_ROLES) && !words.has_any(&["attack", "atk", "kick", "slash"]))
}

/// `weapon` is the name of what the character holds, and `uses` counts the attacks that have a clip already.
pub fn attack_clip(
    blow: &Blow,
    weapon: Option<&Words>,
    clips: &[Entry],
    uses: &dyn Fn(usize) -> usize,
) -> Option<usize> {
    if blow.is_a_guard {
        return best(clips, |_, words| rank(words, GUARDS));
    }
    let fitting: &[&str] = match blow.motion {
        Motion::Slash | Motion::Backslash if blow.is_a_spin => {
            &["spin", "whirl", "slash", "slice", "roundhouse"]
        }
        Motion::Slash => &["slash", "horizontal", "slice", "swipe", "swing", "jab"],
        Motion::Backslash => &["backslash", "backhand", "diagonal", "slice", "slash", "cross"],
        Motion::Overhead => &["overhead", "chop", "heavy", "smash", "vertical", "uppercut"],
        Motion::Slam => &["slam", "smash", "chop", "overhead"],
    };
    let name = blow.name.as_ref().map(|name| Words::of(name.as_str())).unwrap_or_default();
    best(clips, |index, words| {
        let shares = |other: &Words| other.iter().filter(|word| words.is(word)).count() as f32;
        let is_named = name.iter().any(|word| word.len() > 2 && words.has(word));
        if !is_a_blow(words) && (words.has_any(NO_BLOWS) || !is_named) {
            return None;
        }
        let is_bare = super::striker_named(words).is_some();
        let suits = match weapon {
            Some(weapon) => shares(weapon) - 2.0 * f32::from(is_bare),
            None => f32::from(is_bare) - f32::from(super::is_a_weapon(words)),
        };
        let says_so = f32::from(words.has("attack"));
        let fit = rank(words, fitting).unwrap_or(0.0) + 2.0 * shares(&name) + 1.5 * suits + 2.0 * says_so;
        Some(fit - USED * uses(index) as f32)
    })
}
