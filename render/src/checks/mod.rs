//! Small scenes whose pictures show whether an adapter draws rightly. The tests run them, and so does `timewright report`.

/// As `assert!`, but a failure is the check's verdict.
macro_rules! ensure {
    ($condition:expr) => {
        ensure!($condition, "expected {}", stringify!($condition))
    };
    ($condition:expr, $($seen:tt)+) => {{
        let holds = $condition;
        if !holds {
            return Err(format!("{}:{}: {}", module_path!(), line!(), format_args!($($seen)+)));
        }
    }};
}

mod canvas;
mod figures;
mod grade;
mod scenery;

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};

use self::canvas::Canvas;
use crate::{Camera, Frame, Gpu, GpuError, Ground};

type Verdict = Result<(), String>;

#[derive(Clone, Copy)]
pub struct PictureCheck {
    name: &'static str,
    run: fn(&Canvas<'_>) -> Verdict,
}

pub struct Checked {
    /// What was seen, if it is not what was expected.
    pub fault: Option<String>,
    /// The RGBA bytes of each picture that it drew.
    pub pictures: Vec<Vec<u8>>,
}

macro_rules! checks {
    ($($file:ident::$name:ident),+ $(,)?) => {
        &[$(PictureCheck { name: stringify!($name), run: $file::$name }),+]
    };
}

impl PictureCheck {
    pub const ALL: &[Self] = checks![
        scenery::a_wall_rises_out_of_the_floor_and_casts_a_shadow,
        scenery::decals_glows_and_lights_brighten_their_own_places,
        scenery::a_ribbon_behind_a_wall_shows_once_the_wall_fades,
        scenery::the_neutral_stage_is_gray_where_the_dusk_is_not,
        scenery::distant_walls_look_the_same_deferred_and_kept_as_drawn_one_by_one,
        grade::gray_has_no_colour_and_keeps_its_brightness,
        grade::each_part_of_the_grade_does_its_own_thing_to_the_picture,
        figures::every_mesh_is_drawn_and_shows_through_a_wall_only_when_asked_to,
        figures::a_ghost_adds_its_light_and_hides_nothing,
        figures::a_faded_figure_shows_what_is_behind_it_and_not_its_own_insides,
        figures::a_skin_follows_its_joints_casts_a_shadow_and_a_crowd_of_it_takes_no_more_calls,
        figures::a_material_is_blended_cut_out_emits_and_is_lit_by_its_normal_map,
        figures::kept_shadows_give_the_very_picture_that_fresh_ones_do,
    ];

    /// What it expects, in words.
    pub fn claim(self) -> String {
        self.name.replace('_', " ")
    }

    pub fn run(self, gpu: &Gpu) -> Result<Checked, GpuError> {
        let canvas = Canvas::new(gpu)?;
        let fault = (self.run)(&canvas).err();
        Ok(Checked { fault, pictures: canvas.finish()? })
    }
}

/// A 7×7 floor with one red wall, two tall, on the origin.
fn one_wall() -> Frame {
    let mut heights = vec![[0.0; 2]; 49];
    heights[24] = [2.0, 0.0];
    let ground = Arc::new(Ground { size: UVec2::splat(7), corner: Vec2::splat(-3.5), heights });
    let camera = Camera { eye: Vec3::new(0.0, 6.0, 6.0), focus: Vec3::ZERO, field_of_view: 0.8 };
    Frame { wall_colors: [Vec3::new(0.6, 0.02, 0.02); 2], ..Frame::new(camera, ground) }
}

#[cfg(test)]
#[test]
fn a_check_that_does_not_hold_says_what_it_saw() {
    let run = |canvas: &Canvas<'_>| {
        let wall = canvas.draw(&one_wall(), crate::Quality::Fast).at(Vec3::Y);
        ensure!(canvas::is_mostly(wall, 2), "the wall is {wall}");
        Ok(())
    };
    let checked = PictureCheck { name: "", run }.run(&Gpu::headless().unwrap()).unwrap();
    assert!(checked.fault.unwrap().contains("the wall is [0."));
}
