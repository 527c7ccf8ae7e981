use std::sync::{Arc, LazyLock};

use glam::{Affine3A, UVec2, Vec2, Vec3, Vec4};

use super::canvas::{Canvas, is_mostly, luma};
use super::{Verdict, one_wall};
use crate::{
    Alpha, Camera, Frame, Ground, Material, Mesh, Opacity, Quality, Renderer, Skin, SkinVertex, Solid,
    Surface, Texture, Wearer,
};

pub(super) fn every_mesh_is_drawn_and_shows_through_a_wall_only_when_asked_to(
    canvas: &Canvas<'_>,
) -> Verdict {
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
            canvas.draw(&Frame { solids: vec![solid(beside), solid(behind)], ..one_wall() }, Quality::Fast);
        ensure!(is_mostly(picture.at(beside), 1), "{mesh:?}");
        ensure!(is_mostly(picture.at(behind), 2) == through_walls.is_some(), "{mesh:?}");
    }
    Ok(())
}

pub(super) fn a_ghost_adds_its_light_and_hides_nothing(canvas: &Canvas<'_>) -> Verdict {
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
        .map(|ghosts| canvas.draw(&Frame { ghosts, ..one_wall() }, Quality::Fast).at(at));
    ensure!(haunted.y > plain.y + 0.2 && (haunted.z - plain.z).abs() < 0.02, "{plain} {haunted}");
    Ok(())
}

pub(super) fn a_faded_figure_shows_what_is_behind_it_and_not_its_own_insides(canvas: &Canvas<'_>) -> Verdict {
    let at = Vec3::new(2.0, 0.5, 2.0);
    let ball = |size: f32, color, opacity| Solid {
        mesh: Mesh::Ball,
        place: Affine3A::from_translation(at) * Affine3A::from_scale(Vec3::splat(size)),
        color: Vec3::ZERO,
        glow: color,
        through_walls: None,
        opacity,
    };
    let seen = |solids| canvas.draw(&Frame { solids, ..one_wall() }, Quality::Fine).at(at);
    let (faint, red, green) = (Opacity::new(0.25), 0.4 * Vec3::X, 0.4 * Vec3::Y);
    let whole = seen(vec![ball(0.4, green, Opacity::FULL), ball(1.0, red, Opacity::FULL)]);
    let faded = seen(vec![ball(0.4, green, Opacity::FULL), ball(1.0, red, faint)]);
    ensure!(faded.y > whole.y + 0.2 && faded.x < whole.x - 0.1 && faded.x > 0.1, "{whole} {faded}");
    let layered = seen(vec![ball(0.4, green, Opacity::FULL), ball(0.7, red, faint), ball(1.0, red, faint)]);
    ensure!(layered.distance(faded) < 0.01, "{layered} {faded}");
    Ok(())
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

pub(super) fn a_skin_follows_its_joints_casts_a_shadow_and_a_crowd_of_it_takes_no_more_calls(
    canvas: &Canvas<'_>,
) -> Verdict {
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
        let color = canvas.draw(frame, Quality::Fine).at(point);
        color.y > 3.0 * color.x
    };
    let far = at - 1.2 * Vec3::Z;
    ensure!(is_green(&worn(0.0, &shown, 1), at) && !is_green(&worn(0.0, &shown, 1), far));
    ensure!(is_green(&worn(1.0, &shown, 1), far) && !is_green(&worn(0.0, &[false].into(), 1), at));
    let shade = |frame: &Frame| luma(canvas.draw(frame, Quality::Fine).at(Vec3::new(2.3, 0.0, 1.9)));
    ensure!(shade(&worn(0.0, &shown, 1)) < 0.7 * shade(&one_wall()));
    let calls = [1, 200].map(|count| {
        let mut renderer = Renderer::new(canvas.gpu, Quality::Fast);
        renderer.draw(&worn(0.0, &shown, count), &canvas.texture);
        renderer.draw_calls()
    });
    ensure!(calls[0] == calls[1], "{calls:?}");
    Ok(())
}

pub(super) fn a_material_is_blended_cut_out_emits_and_is_lit_by_its_normal_map(
    canvas: &Canvas<'_>,
) -> Verdict {
    let (at, beside) = (Vec3::new(1.5, 0.5, 2.0), Vec3::new(2.3, 0.0, 1.9));
    let seen = |material: Material| {
        let joints = vec![Affine3A::from_translation(at); 2];
        let wearers = vec![Wearer::new(flag(), [material].into(), [true].into(), joints, at, 9.0)];
        let picture = canvas.draw(&Frame { wearers, ..one_wall() }, Quality::Fine);
        (picture.at(at), luma(picture.at(beside)))
    };
    let green = |alpha, opacity| Material {
        textures: [plain([0, 255, 0, opacity]), None, None],
        alpha,
        ..GREEN[0].clone()
    };
    let [solid, half, gone] =
        [green(Alpha::Ignored, 60), green(Alpha::Blended, 128), green(Alpha::CutOut(0.5), 60)].map(seen);
    ensure!(solid.0.y > half.0.y + 0.15 && half.0.y > gone.0.y + 0.15, "{solid:?} {half:?} {gone:?}");
    ensure!(solid.1 < 0.7 * gone.1, "what is cut out casts no shadow");
    ensure!(seen(Material { emission: Vec3::X, ..GREEN[0].clone() }).0.x > solid.0.x + 0.3);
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
    ensure!(toward > 1.2 * away, "{toward} {away}");
    Ok(())
}

pub(super) fn kept_shadows_give_the_very_picture_that_fresh_ones_do(canvas: &Canvas<'_>) -> Verdict {
    let (skin, shown, still) = (flag(), Arc::<[bool]>::from([true]), one_wall());
    let bare = Arc::new(Ground { heights: vec![[0.0; 2]; 49], ..(*still.ground).clone() });
    let mut renderer = Renderer::new(canvas.gpu, Quality::Fast);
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
        renderer.draw(&frame, &canvas.texture);
        if matches!(step % 7, 0 | 6) {
            let kept = canvas.read();
            ensure!(kept == canvas.draw(&frame, Quality::Fast).rgba, "at step {step}");
        }
    }
    Ok(())
}
