//! Turns a world and its recent events into a `Frame`. Nothing here keeps state that a rewind would
//! have to undo: every spark is a function of the moment.

mod effects;
#[cfg(test)]
mod figure_tests;
mod figures;
mod ground;
mod pads;
pub mod previews;
mod props;
mod scatter;
mod storm;
#[cfg(test)]
mod tests;
mod view;

use glam::{DVec2, FloatExt, Vec3};
use timewright_base::palette;
use timewright_playback::FightMoment;
use timewright_render::{Frame, Grade};
use timewright_sim::tuning::{Floor, Scenery};

use self::effects::{bursts, embers, gore, particles, screen, trails};
use self::figures::{bodies, enemies, ghosts, hero, study, weapons};
use self::view::{jolts, sight};
use crate::tracks::Tracks;

pub use self::view::camera::{CameraMode, View, ViewChange};

pub use scatter::Scatter;

/// How far the clouds drift in a second of world time.
const WIND: f64 = 0.06;
const NEUTRAL_WALL: Vec3 = Vec3::new(0.26, 0.27, 0.29);

#[derive(Default)]
pub struct Stage {
    ground: ground::Cache,
}

impl Stage {
    pub fn frame(&mut self, moment: &FightMoment<'_>, view: &View, aspect: f32) -> Frame {
        let tuning = moment.now.tuning();
        let walls = moment.now.walls();
        let time = moment.world_time();
        let look = &tuning.look;
        let mut frame = Frame {
            risen: walls.risen(&tuning.arena, time) as f32,
            remains: walls.remains(&tuning.arena, time) as f32,
            wall_colors: match look.stage {
                Scenery::Neutral => [NEUTRAL_WALL; 2],
                Scenery::Storm => [tuning.arena.first_color, tuning.arena.last_color]
                    .map(palette::tuned)
                    .map(palette::linear),
            },
            cloud_drift: (time.seconds() * WIND % 4096.0) as f32,
            water: (tuning.arena.floor == Floor::Water).then(|| (time.seconds() % 4096.0) as f32),
            grade: Grade {
                saturation: (look.saturation as f32).lerp(look.rewind_saturation as f32, moment.drain),
                exposure: look.exposure as f32,
                vignette: look.vignette as f32,
                ..Grade::default()
            },
            is_neutral: look.stage == Scenery::Neutral,
            ..Frame::new(view.camera_on(moment, aspect), self.ground.of(moment.now))
        };
        if frame.water.is_none() {
            ground::parapet(&mut frame, moment);
        }
        if let Some(margin) = view.wall_margin().filter(|_| look.fade_walls && moment.now.puzzle().is_none())
        {
            sight::fade_walls(&mut frame, moment, margin);
        }
        let tracks = Tracks::in_fight(moment);
        props::draw(&mut frame, moment);
        gore::draw(&mut frame, &tracks, moment);
        pads::draw(&mut frame, moment);
        enemies::draw(&mut frame, &tracks, moment);
        weapons::draw(&mut frame, moment);
        trails::draw(&mut frame, &tracks, moment);
        storm::draw(&mut frame, moment);
        ghosts::draw(&mut frame, moment);
        if moment.now.puzzle().is_none() {
            hero::draw(&mut frame, &tracks, moment);
        }
        bursts::draw(&mut frame, moment);
        particles::draw(&mut frame, &tracks, moment);
        bodies::after_images(&mut frame, &tracks, moment);
        screen::grade(&mut frame, &tracks);
        if view.is_jolted() {
            frame.grade.roll = jolts::roll(&tracks);
        }
        study::draw(&mut frame, moment);
        if !frame.is_neutral {
            embers::draw(&mut frame, moment);
        }
        frame.flash *= moment.flash_strength();
        frame
    }
}

/// The clip that the player's model shows, and the time in it. `None` for the built-in hero.
pub fn player_pose(moment: &FightMoment<'_>) -> Option<(String, timewright_sim::time::Flicks)> {
    let actor = Some(hero::actor(moment)).filter(|actor| !actor.character.is_built_in())?;
    let cue = actor.character.cue(&actor.performance)?;
    Some((actor.character.clip(cue.clip).name.clone(), cue.time))
}

fn on_floor(point: DVec2) -> Vec3 {
    Vec3::new(point.x as f32, 0.0, point.y as f32)
}
