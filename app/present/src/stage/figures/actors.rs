//! Puts a posed character in the frame, whether it is built in or wears a model.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use timewright_figures::{Body, Character, Performance, Posed, Purpose};
use timewright_render::{Frame, Opacity, Solid, Wearer};
use timewright_sim::time::Flicks;
use timewright_sim::world::LastBlow;

/// A blow of this much damage bends its victim twice as far as the lightest does.
const HEAVY_DAMAGE: f32 = 26.0;

#[derive(Clone, Copy)]
pub struct Look {
    /// The colour of a built-in figure's skin.
    pub dye: Vec3,
    /// Multiplies all of its colours.
    pub tint: Vec3,
    pub glow: Vec3,
    /// A built-in blade's further light.
    pub blade: Vec3,
    /// The colour in which it shows through walls.
    pub through_walls: Option<Vec3>,
    pub is_alive: bool,
    pub is_boss: bool,
    /// See-through, in its `glow`.
    pub is_ghost: bool,
    pub opacity: Opacity,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            dye: Vec3::ONE,
            tint: Vec3::ONE,
            glow: Vec3::ZERO,
            blade: Vec3::ZERO,
            through_walls: None,
            is_alive: true,
            is_boss: false,
            is_ghost: false,
            opacity: Opacity::FULL,
        }
    }
}

/// Someone on the stage at one moment.
pub struct Actor<'a> {
    pub character: Arc<Character>,
    pub performance: Performance<'a>,
    /// From the figure's space to the world's.
    pub origin: Affine3A,
    pub look: Look,
}

impl Actor<'_> {
    pub fn posed(&self) -> Posed {
        self.character.pose(&self.performance, self.origin)
    }

    pub fn draw(&self, frame: &mut Frame) {
        dress(frame, &self.character, &self.posed(), self.origin, &self.look);
    }

    /// Bends it away from a blow. It springs back through `swings` radians a second.
    pub fn recoil(&mut self, blow: &LastBlow, facing: Quat, swings: f32) {
        let age = (self.performance.clock - blow.at).max(Flicks::ZERO).seconds() as f32;
        let strength = (0.6 * (1.0 + blow.damage / HEAVY_DAMAGE)).min(1.6) * blow.way.length();
        self.performance.blow = facing.inverse() * Vec3::new(blow.way.x, 0.0, blow.way.y);
        self.performance.recoil =
            if age < 2.0 { strength * (-4.5 * age).exp() * (swings * age).cos() } else { 0.0 };
    }
}

pub fn dress(frame: &mut Frame, character: &Character, posed: &Posed, origin: Affine3A, look: &Look) {
    match &character.model.body {
        Body::Pieces(pieces) => {
            let solids = if look.is_ghost { &mut frame.ghosts } else { &mut frame.solids };
            for piece in pieces.iter().filter(|piece| look.is_boss || piece.purpose != Purpose::Crown) {
                let own_light = match piece.purpose {
                    _ if look.is_ghost => Vec3::ZERO,
                    Purpose::Eye => piece.glow * f32::from(look.is_alive),
                    Purpose::Blade => look.blade,
                    _ => piece.glow,
                };
                solids.push(Solid {
                    mesh: piece.mesh,
                    place: posed.places[piece.bone] * piece.place,
                    color: look.tint * (piece.color + piece.dye * look.dye),
                    glow: look.glow + own_light,
                    through_walls: look.through_walls,
                    opacity: look.opacity,
                });
            }
        }
        Body::Skinned(skinned) => {
            let centre = origin.transform_point3(character.bounds.centre());
            let size = origin.transform_vector3(Vec3::Y).length() * character.bounds.size().max_element();
            let joints = skinned.joints(&posed.places);
            let mut wearer = Wearer::new(
                skinned.skin.clone(),
                character.wardrobe.materials.clone(),
                character.shown.clone(),
                joints,
                centre,
                size,
            );
            (wearer.tint, wearer.glow, wearer.is_ghost) = (look.tint, look.glow, look.is_ghost);
            wearer.opacity = look.opacity;
            // Its outline costs as much again, so it is drawn only where it may be seen.
            let is_hidden =
                |_: &Vec3| crate::stage::view::sight::is_hidden(frame, origin.translation.into(), size);
            wearer.through_walls = look.through_walls.filter(is_hidden);
            frame.wearers.push(wearer);
        }
    }
}
