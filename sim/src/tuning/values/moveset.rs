//! Which button starts which move, from rest and from another move.

use super::{Attack, Player, maybe};
use crate::tuning::{Family, Key, Name};
use crate::world::Button;

section! {
    Links {
        /// The attack that the heavy button chains into.
        heavy: Option<Name> = None => maybe(Family::Attack);
        /// The attack that the parry button chains into.
        parry: Option<Name> = None => maybe(Family::Attack);
        /// The attack that the first skill button chains into.
        skill_1: Option<Name> = None => maybe(Family::Attack);
        /// The attack that the second skill button chains into.
        skill_2: Option<Name> = None => maybe(Family::Attack);
        /// The attack that the third skill button chains into.
        skill_3: Option<Name> = None => maybe(Family::Attack);
        /// The attack that the fourth skill button chains into.
        skill_4: Option<Name> = None => maybe(Family::Attack);
        /// The attack that the shoot button chains into, in place of a shot.
        shoot: Option<Name> = None => maybe(Family::Attack);
        /// The attack that the dodge button chains into, in place of a dodge.
        dodge: Option<Name> = None => maybe(Family::Attack);
        /// The attack that the interact button chains into, in place of a finisher.
        interact: Option<Name> = None => maybe(Family::Attack);
    }
}

impl Player {
    /// The attack that the button starts from rest.
    pub fn opener(&self, button: Button) -> Option<&Name> {
        match button {
            Button::Light => Some(&self.light),
            Button::Heavy => Some(&self.heavy),
            Button::Parry => self.parry.as_ref(),
            Button::Skill1 => self.skill_1.as_ref(),
            Button::Skill2 => self.skill_2.as_ref(),
            Button::Skill3 => self.skill_3.as_ref(),
            Button::Skill4 => self.skill_4.as_ref(),
            Button::Interact | Button::BulletTime | Button::Shoot | Button::Dodge => None,
        }
    }

    pub fn openers(&self) -> impl Iterator<Item = (Button, &Name)> {
        Button::ALL.iter().filter_map(|&button| Some((button, self.opener(button)?)))
    }
}

impl Attack {
    /// The attack that the button chains into, in this one's combo window.
    pub fn link(&self, button: Button) -> Option<&Name> {
        let links = &self.links;
        match button {
            Button::Light => &self.next,
            Button::Heavy => &links.heavy,
            Button::Parry => &links.parry,
            Button::Skill1 => &links.skill_1,
            Button::Skill2 => &links.skill_2,
            Button::Skill3 => &links.skill_3,
            Button::Skill4 => &links.skill_4,
            Button::Shoot => &links.shoot,
            Button::Dodge => &links.dodge,
            Button::Interact => &links.interact,
            Button::BulletTime => &None,
        }
        .as_ref()
    }

    pub fn all_links(&self) -> impl Iterator<Item = (Button, &Name)> {
        Button::ALL.iter().filter_map(|&button| Some((button, self.link(button)?)))
    }

    /// Where an attack's link on that button is written. Bullet time has none.
    pub fn link_key(attack: &Name, button: Button) -> Option<Key> {
        let key = Family::Attack.key().join(attack);
        match button {
            Button::Light => Some(key.join("next")),
            Button::BulletTime => None,
            _ => Some(key.join("links").join(button.word())),
        }
    }
}
