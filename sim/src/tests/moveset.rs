//! Any move on any button, from rest and from another move.

use super::*;
use crate::tuning::{Family, Restructure};
use crate::world::Button;

const MOVESET: &str = "
arena.clearing = 25
player.skill_1 = 'bash'
attacks.bash = { links = { skill_2 = 'rise' } }
attacks.rise = { launch = 1 }
attacks.light.links = { heavy = 'rise', dodge = 'bash' }
";

fn tapped(taps: &[(f64, Button)]) -> Timeline {
    let mut timeline = quiet(MOVESET, 120);
    taps.iter().for_each(|&(at, button)| timeline.act_at(at, [Act::Down(button), Act::Up(button)]));
    timeline.idle_until(4.0);
    timeline
}

#[test]
fn a_link_takes_the_place_of_the_buttons_opener_only_in_the_window() {
    let timeline = tapped(&[(0.5, Button::Light), (0.65, Button::Heavy), (2.0, Button::Heavy)]);
    assert_eq!(timeline.names_of(EventKind::Attack), ["light", "rise", "heavy"]);
    let timeline = tapped(&[(0.5, Button::Light), (0.65, Button::Skill1), (0.9, Button::Skill2)]);
    assert_eq!(timeline.names_of(EventKind::Attack), ["light", "bash", "rise"]);
}

#[test]
fn a_button_with_no_move_is_ignored_and_one_with_only_a_link_starts_nothing_from_rest() {
    let timeline = tapped(&[(0.5, Button::Skill3), (1.0, Button::Skill2)]);
    assert_eq!(timeline.names_of(EventKind::Attack), [""; 0]);
    assert_eq!(timeline.names_of(EventKind::Ignored), ["skill_3"]);
    assert_eq!(timeline.names_of(EventKind::Dropped), ["skill_2"]);
}

#[test]
fn a_link_on_the_dodge_button_waits_for_its_window_but_a_wind_up_is_still_dodged_out_of() {
    let dodges = |timeline: &Timeline| {
        timeline.history().events().iter().filter(|event| event.kind == EventKind::Dodge).count()
    };
    let late = tapped(&[(0.5, Button::Light), (0.65, Button::Dodge)]);
    assert_eq!((late.names_of(EventKind::Attack), dodges(&late)), (vec!["light", "bash"], 0));
    let early = tapped(&[(0.5, Button::Light), (0.55, Button::Dodge)]);
    assert_eq!((early.names_of(EventKind::Attack), dodges(&early)), (vec!["light"], 1));
}

#[test]
fn the_pilot_uses_skills_and_links() {
    let mut timeline = Timeline::new(tuning(MOVESET, &[]));
    timeline.pilot_until(60.0);
    let made = timeline.names_of(EventKind::Attack);
    assert!(["light", "light_2", "bash", "rise"].iter().all(|name| made.contains(name)), "{made:?}");
}

#[test]
fn a_swing_on_a_skill_button_is_followed_to_its_victim() {
    let mut timeline = quiet(&format!("{MOVESET}dummies.post.tile = [12, 13]"), 120);
    timeline.act_at(0.5, [Act::Down(Button::Skill1), Act::Up(Button::Skill1)]);
    timeline.idle_until(3.0);
    timeline.set_from_start("dummies.post.tile=[12, 15]");
    assert_eq!(timeline.names_of(EventKind::Hit), ["bash"]);
}

#[test]
fn links_are_saved_and_follow_a_rename() {
    let values = Timeline::new(tuning(MOVESET, &[])).values().clone();
    let rename = Restructure::Rename { family: Family::Attack, from: "rise".into(), to: "launcher".into() };
    let renamed = values.restructured(&rename).unwrap().last().unwrap();
    assert_eq!(renamed.attacks["light"].link(Button::Heavy), Some(&"launcher".into()));
    assert_eq!(tuning(&renamed.to_toml("").unwrap(), &[]), renamed);
}
