//! Draws real pictures. Without a graphics adapter these fail and say what to install; they never skip.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, UVec2, Vec2, Vec3, Vec4};
use timewright_render::{
    Alpha, Camera, Decal, FadedWall, Figure, Frame, Glow, Gpu, Grade, Ground, Light, Material, Mesh, Opacity,
    Quality, Renderer, Rung, Skin, SkinVertex, Solid, Surface, Texture, Wearer,
};

/// Odd on purpose: rows are padded on their way back from the GPU.
const SIZE: UVec2 = UVec2::new(201, 151);

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap_or_else(|error| panic!("{error}")));

struct Picture {
    rgba: Vec<u8>,
    camera: Camera,
}

impl Picture {
    fn of(frame: &Frame, quality: Quality) -> Self {
        let texture = GPU.picture(SIZE).expect("a small picture fits");
        Renderer::new(&GPU, quality).draw(frame, &texture);
        Self { rgba: GPU.read(&texture).expect("the picture can be read"), camera: frame.camera }
    }

    /// The linear colour where a point of the world shows.
    fn at(&self, point: Vec3) -> Vec3 {
        let clip = self.camera.view_projection(SIZE.x as f32 / SIZE.y as f32).project_point3(point);
        let pixel = ((Vec2::new(clip.x, -clip.y) * 0.5 + 0.5) * SIZE.as_vec2()).as_uvec2();
        linear(&self.rgba[4 * (pixel.y * SIZE.x + pixel.x) as usize..])
    }
}

fn linear(pixel: &[u8]) -> Vec3 {
    Vec3::from_array([0, 1, 2].map(|channel| ((f32::from(pixel[channel]) / 255.0 + 0.055) / 1.055).powf(2.4)))
}

fn luma(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// A 7×7 floor with one red wall, two tall, on the origin.
fn one_wall() -> Frame {
    let mut heights = vec![[0.0; 2]; 49];
    heights[24] = [2.0, 0.0];
    let ground = Arc::new(Ground { size: UVec2::splat(7), corner: Vec2::splat(-3.5), heights });
    let camera = Camera { eye: Vec3::new(0.0, 6.0, 6.0), focus: Vec3::ZERO, field_of_view: 0.8 };
    Frame { wall_colors: [Vec3::new(0.6, 0.02, 0.02); 2], ..Frame::new(camera, ground) }
}

fn is_mostly(color: Vec3, channel: usize) -> bool {
    color[channel] > 0.6 * color.element_sum()
}

#[test]
fn a_wall_rises_out_of_the_floor_and_casts_a_shadow() {
    let (face, east) = (Vec3::new(0.0, 1.6, 0.45), Vec3::new(1.25, 0.0, -0.7));
    for quality in [Quality::Fast, Quality::Fine] {
        let [sunk, half, risen] =
            [0.0, 0.2, 1.0].map(|risen| Picture::of(&Frame { risen, ..one_wall() }, quality));
        assert!(!is_mostly(sunk.at(Vec3::ZERO), 0) && is_mostly(half.at(Vec3::ZERO), 0));
        assert!(!is_mostly(half.at(face), 0) && is_mostly(risen.at(face), 0));
        assert!(luma(risen.at(east)) < 0.5 * luma(sunk.at(east)));
    }
}

#[test]
fn gray_has_no_colour_and_keeps_its_brightness() {
    let mut drained = one_wall();
    drained.grade.saturation = 0.0;
    let (color, gray) = (Picture::of(&one_wall(), Quality::Fast), Picture::of(&drained, Quality::Fast));
    for (color, gray) in color.rgba.chunks(4).zip(gray.rgba.chunks(4)) {
        assert!(gray[0].abs_diff(gray[1]) <= 1 && gray[1].abs_diff(gray[2]) <= 1, "{gray:?}");
        assert!((luma(linear(color)) - luma(linear(gray))).abs() < 0.01, "{color:?} became {gray:?}");
    }
}

#[test]
fn every_mesh_is_drawn_and_shows_through_a_wall_only_when_asked_to() {
    let (beside, behind) = (Vec3::new(-2.0, 0.4, 1.0), Vec3::new(0.0, 0.4, -1.0));
    for (mesh, through_walls) in
        [(Mesh::Block, None), (Mesh::Ball, Some(Vec3::Z)), (Mesh::Rod, None), (Mesh::Cone, Some(Vec3::Z))]
    {
        let place = |at| Affine3A::from_translation(at) * Affine3A::from_scale(Vec3::splat(0.7));
        let solid = |at| Solid {
            mesh,
            place: place(at),
            color: Vec3::Y,
            glow: Vec3::ZERO,
            through_walls,
            opacity: Opacity::FULL,
        };
        let picture =
            Picture::of(&Frame { solids: vec![solid(beside), solid(behind)], ..one_wall() }, Quality::Fast);
        assert!(is_mostly(picture.at(beside), 1), "{mesh:?}");
        assert_eq!(is_mostly(picture.at(behind), 2), through_walls.is_some(), "{mesh:?}");
    }
}

#[test]
fn decals_glows_and_lights_brighten_their_own_places() {
    let [ring, glow, lamp] = [-2.0, 0.0, 2.0].map(|x| Vec3::new(x, 0.0, 2.0));
    let figure = Figure::Ring { width: 0.4 };
    let frame = Frame {
        decals: vec![Decal {
            figure,
            centre: ring,
            radius: 0.8,
            heading: 0.0,
            color: Vec4::new(0.0, 1.0, 0.0, 1.0),
        }],
        glows: vec![Glow::dot(glow + 0.1 * Vec3::Y, 0.3, 3.0 * Vec3::Z)],
        lights: vec![Light { position: lamp + 0.3 * Vec3::Y, reach: 1.0, color: 4.0 * Vec3::X }],
        ..one_wall()
    };
    let picture = Picture::of(&frame, Quality::Fast);
    assert!(is_mostly(picture.at(ring + 0.6 * Vec3::X), 1) && !is_mostly(picture.at(ring), 1));
    assert!(picture.at(glow + 0.1 * Vec3::Y).z > 0.8 && is_mostly(picture.at(lamp), 0));
}

#[test]
fn a_picture_too_large_or_empty_is_refused() {
    for size in [UVec2::new(0, 10), UVec2::new(100_000, 10)] {
        assert!(GPU.picture(size).unwrap_err().to_string().contains("each side"));
    }
}

#[test]
fn each_part_of_the_grade_does_its_own_thing_to_the_picture() {
    for quality in [Quality::Fast, Quality::Fine] {
        let through = |change: fn(&mut Grade)| {
            let mut frame = one_wall();
            change(&mut frame.grade);
            Picture::of(&frame, quality)
        };
        let corner = |picture: &Picture| linear(&picture.rgba);
        let plain = through(|_| {});
        assert!(is_mostly(through(|grade| grade.flash = Vec4::new(0.0, 1.0, 0.0, 1.0)).at(Vec3::ZERO), 1));
        let vignetted = through(|grade| grade.colored_vignette = Vec4::new(0.0, 1.0, 0.0, 1.0));
        assert!(is_mostly(corner(&vignetted), 1) && !is_mostly(vignetted.at(plain.camera.focus), 1));
        assert!(luma(corner(&through(|grade| grade.letterbox = 1.0))) < 0.002 && luma(corner(&plain)) > 0.01);
        let stark = through(|grade| grade.stark = Vec4::ONE);
        let is_two_toned = |pixel: &&[u8]| !(0.05..0.9).contains(&luma(linear(pixel)));
        assert!(stark.rgba.chunks(4).filter(is_two_toned).count() * 10 > 8 * (SIZE.x * SIZE.y) as usize);
        let changes: [fn(&mut Grade); 3] =
            [|grade| grade.roll = 0.2, |grade| grade.blur = 1.0, |grade| grade.split = 1.0];
        for changed in changes.map(through) {
            let moved = changed.rgba.iter().zip(&plain.rgba).filter(|(a, b)| a.abs_diff(**b) > 24).count();
            assert!(moved > 100, "{moved}");
        }
    }
}

#[test]
fn a_ghost_adds_its_light_and_hides_nothing() {
    let at = Vec3::new(2.0, 0.5, 2.0);
    let ghost = Solid {
        mesh: Mesh::Ball,
        place: Affine3A::from_translation(at),
        color: Vec3::ONE,
        glow: 2.0 * Vec3::Y,
        through_walls: None,
        opacity: Opacity::FULL,
    };
    let [plain, haunted] = [Vec::new(), vec![ghost]]
        .map(|ghosts| Picture::of(&Frame { ghosts, ..one_wall() }, Quality::Fast).at(at));
    assert!(haunted.y > plain.y + 0.2 && (haunted.z - plain.z).abs() < 0.02, "{plain} {haunted}");
}

fn plain(texel: [u8; 4]) -> Option<Arc<Texture>> {
    Some(Arc::new(Texture::new(UVec2::splat(2), |size| texel.repeat(size.element_product() as usize))))
}

static GREEN: LazyLock<Arc<[Material]>> = LazyLock::new(|| {
    [Material { textures: [plain([0, 255, 0, 255]), None, None], is_two_sided: true, ..Material::default() }]
        .into()
});

/// A level square on its first joint, whose far edge goes with its second.
fn flag() -> Arc<Skin> {
    let mut skin = Skin::default();
    let corner = |x: f32, z: f32| {
        let follows = ([u16::from(z < 0.0); 4], Vec4::X);
        SkinVertex::new(Vec3::new(x, 0.0, z), Vec3::Y, Vec2::new(x, z), Vec4::ONE, follows)
    };
    skin.vertices = vec![corner(-0.5, 0.5), corner(0.5, 0.5), corner(0.5, -0.5), corner(-0.5, -0.5)];
    skin.indices = vec![0, 1, 2, 0, 2, 3];
    let mut surface = Surface::default();
    surface.levels.fill(0..6);
    skin.surfaces.push(surface);
    Arc::new(skin)
}

#[test]
fn a_skin_follows_its_joints_casts_a_shadow_and_a_crowd_of_it_takes_no_more_calls() {
    let (skin, shown) = (flag(), Arc::<[bool]>::from([true]));
    let at = Vec3::new(1.5, 0.5, 2.0);
    let worn = |stretch: f32, shown: &Arc<[bool]>, count: usize| {
        let joints = [at, at - stretch * Vec3::Z].map(Affine3A::from_translation).to_vec();
        Frame {
            wearers: vec![Wearer::new(skin.clone(), GREEN.clone(), shown.clone(), joints, at, 1.0); count],
            ..one_wall()
        }
    };
    let is_green = |frame: &Frame, point| {
        let color = Picture::of(frame, Quality::Fine).at(point);
        color.y > 3.0 * color.x
    };
    let far = at - 1.2 * Vec3::Z;
    assert!(is_green(&worn(0.0, &shown, 1), at) && !is_green(&worn(0.0, &shown, 1), far));
    assert!(is_green(&worn(1.0, &shown, 1), far) && !is_green(&worn(0.0, &[false].into(), 1), at));
    let shade = |frame: &Frame| luma(Picture::of(frame, Quality::Fine).at(Vec3::new(2.3, 0.0, 1.9)));
    assert!(shade(&worn(0.0, &shown, 1)) < 0.7 * shade(&one_wall()));
    let calls = [1, 200].map(|count| {
        let mut renderer = Renderer::new(&GPU, Quality::Fast);
        renderer.draw(&worn(0.0, &shown, count), &GPU.picture(SIZE).expect("a small picture fits"));
        renderer.draw_calls()
    });
    assert_eq!(calls[0], calls[1]);
}

#[test]
fn a_material_is_blended_cut_out_emits_and_is_lit_by_its_normal_map() {
    let (at, beside) = (Vec3::new(1.5, 0.5, 2.0), Vec3::new(2.3, 0.0, 1.9));
    let seen = |material: Material| {
        let joints = vec![Affine3A::from_translation(at); 2];
        let wearers = vec![Wearer::new(flag(), [material].into(), [true].into(), joints, at, 9.0)];
        let picture = Picture::of(&Frame { wearers, ..one_wall() }, Quality::Fine);
        (picture.at(at), luma(picture.at(beside)))
    };
    let green = |alpha, opacity| Material {
        textures: [plain([0, 255, 0, opacity]), None, None],
        alpha,
        ..GREEN[0].clone()
    };
    let [solid, half, gone] =
        [green(Alpha::Ignored, 60), green(Alpha::Blended, 128), green(Alpha::CutOut(0.5), 60)].map(seen);
    assert!(solid.0.y > half.0.y + 0.15 && half.0.y > gone.0.y + 0.15, "{solid:?} {half:?} {gone:?}");
    assert!(solid.1 < 0.7 * gone.1, "what is cut out casts no shadow");
    assert!(seen(Material { emission: Vec3::X, ..GREEN[0].clone() }).0.x > solid.0.x + 0.3);
    // The shadow falls toward +x, which is where u runs.
    let [away, toward] = [[225, 128, 210, 255], [30, 128, 210, 255]].map(|tilt| {
        luma(
            seen(Material {
                color: Vec4::splat(0.3),
                textures: [None, plain(tilt), None],
                ..Material::default()
            })
            .0,
        )
    });
    assert!(toward > 1.2 * away, "{toward} {away}");
}

#[test]
fn a_ribbon_behind_a_wall_shows_once_the_wall_fades() {
    let behind = Vec3::new(0.0, 0.3, -1.0);
    let rung = |x: f32| {
        Rung::new(
            behind + Vec3::new(x, 0.0, 0.85),
            behind + Vec3::new(x, 0.0, -0.15),
            Vec4::new(0.0, 2.0, 0.0, 0.5),
        )
    };
    let hidden = Frame { ribbons: vec![vec![rung(-0.3), rung(0.3)]], ..one_wall() };
    let faded = Frame { faded_walls: vec![FadedWall::new(24, 0.15)], ..hidden.clone() };
    let [hidden, faded] = [hidden, faded].map(|frame| Picture::of(&frame, Quality::Fast).at(behind));
    assert!(hidden.x > hidden.y && faded.y > faded.x, "{hidden} {faded}");
}

#[test]
fn the_neutral_stage_is_gray_where_the_dusk_is_not() {
    let tint = |is_neutral| {
        let color =
            Picture::of(&Frame { is_neutral, ..one_wall() }, Quality::Fast).at(Vec3::new(1.2, 0.0, -0.4));
        color.max_element() / color.min_element()
    };
    assert!(tint(true) < 1.3 && tint(false) > 1.6, "{} {}", tint(true), tint(false));
}

#[test]
fn kept_shadows_give_the_very_picture_that_fresh_ones_do() {
    let (skin, shown, still) = (flag(), Arc::<[bool]>::from([true]), one_wall());
    let bare = Arc::new(Ground { heights: vec![[0.0; 2]; 49], ..(*still.ground).clone() });
    let texture = GPU.picture(SIZE).expect("a small picture fits");
    let mut renderer = Renderer::new(&GPU, Quality::Fast);
    for step in 0..28_u8 {
        let at = Vec3::new(2.5 * f32::from(step).sin(), 0.6, 2.5 * f32::from(step).cos());
        let joints = [at, at - 2.0 * Vec3::Z].map(Affine3A::from_translation).to_vec();
        let place = Affine3A::from_translation(at.with_x(-at.x)) * Affine3A::from_rotation_x(step.into());
        let mesh = [Mesh::Block, Mesh::Terrain, Mesh::Hull][usize::from(step % 3)];
        let frame = Frame {
            solids: vec![Solid {
                mesh,
                place,
                color: Vec3::ONE,
                glow: Vec3::ZERO,
                through_walls: None,
                opacity: Opacity::FULL,
            }],
            wearers: vec![Wearer::new(skin.clone(), GREEN.clone(), shown.clone(), joints, at, 0.1)],
            risen: if step < 7 { 1.0 } else { 0.5 },
            camera: Camera { eye: still.camera.eye * if step < 14 { 1.0 } else { 0.4 }, ..still.camera },
            ground: if step < 21 { still.ground.clone() } else { bare.clone() },
            ..still.clone()
        };
        renderer.draw(&frame, &texture);
        if matches!(step % 7, 0 | 6) {
            let kept = GPU.read(&texture).expect("the picture can be read");
            assert!(kept == Picture::of(&frame, Quality::Fast).rgba, "at step {step}");
        }
    }
}

#[test]
fn a_faded_figure_shows_what_is_behind_it_and_not_its_own_insides() {
    let at = Vec3::new(2.0, 0.5, 2.0);
    let ball = |size: f32, color, opacity| Solid {
        mesh: Mesh::Ball,
        place: Affine3A::from_translation(at) * Affine3A::from_scale(Vec3::splat(size)),
        color: Vec3::ZERO,
        glow: color,
        through_walls: None,
        opacity,
    };
    let seen = |solids| Picture::of(&Frame { solids, ..one_wall() }, Quality::Fine).at(at);
    let (faint, red, green) = (Opacity::new(0.25), 0.4 * Vec3::X, 0.4 * Vec3::Y);
    let whole = seen(vec![ball(0.4, green, Opacity::FULL), ball(1.0, red, Opacity::FULL)]);
    let faded = seen(vec![ball(0.4, green, Opacity::FULL), ball(1.0, red, faint)]);
    assert!(faded.y > whole.y + 0.2 && faded.x < whole.x - 0.1 && faded.x > 0.1, "{whole} {faded}");
    let layered = seen(vec![ball(0.4, green, Opacity::FULL), ball(0.7, red, faint), ball(1.0, red, faint)]);
    assert!(layered.distance(faded) < 0.01, "{layered} {faded}");
}
