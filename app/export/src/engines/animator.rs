//! The part of `changes.txt` that tells an animator which frames to move.

use timewright_figures::Cast;
use timewright_sim::time::{Ease, Flicks};
use timewright_sim::tuning::{Attack, Name, Tuning};

pub(super) fn section(cast: &Cast, tuning: &Tuning) -> String {
    let melee = tuning.attacks.iter().filter(|(name, attack)| attack.enabled && **name != tuning.gun.attack);
    let moves: String = melee.filter_map(|(name, attack)| entry(cast, tuning, name, attack)).collect();
    if moves.is_empty() {
        return moves;
    }
    format!(
        "\nFor the animator: where each key pose is in its clip → where the move wants it, counted from 0.\n{moves}"
    )
}

fn entry(cast: &Cast, tuning: &Tuning, name: &Name, attack: &Attack) -> Option<String> {
    let (character, _) = cast.performer(tuning.user_of_move(name), tuning);
    let retiming = character.retiming(Some(name), attack).filter(|own| character.owns(own.id))?;
    let clip = retiming.clip;
    let frame = |time: Flicks| (10.0 * time.over(clip.frame)).round() / 10.0;
    let guess = if retiming.is_guessed { "; its contact is a guess" } else { "" };
    let mut text = format!("\n{name}: {}, at {} frames a second{guess}\n", clip.name, frame(Flicks::SECOND));
    let mut wanted = Flicks::ZERO;
    for (pose, own, phase) in [
        ("contact starts", retiming.contact[0], attack.startup),
        ("contact ends", retiming.contact[1], attack.active),
        ("last frame", clip.length, attack.recovery),
    ] {
        wanted += phase.flicks();
        text += &format!("    {pose}: frame {} → {}\n", frame(own), frame(wanted));
    }
    for (part, key, ease) in [
        ("wind-up", "windup_ease", &attack.windup_ease),
        ("follow-through", "follow_ease", &attack.follow_ease),
    ] {
        match ease {
            Some(Ease::Named(ease)) => text += &format!("    the {part} is spaced by {ease}\n"),
            Some(_) => text += &format!("    the {part} is spaced by the curve attacks.{name}.{key}\n"),
            None => {}
        }
    }
    Some(text)
}
