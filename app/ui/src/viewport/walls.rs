//! Painting walls. A stroke raises them, or takes them away if it began on one.

use egui::{Response, Shape, Stroke, Ui};
use glam::{DVec2, Vec3, Vec3Swizzles};
use serde_json::json;
use timewright_base::palette::{ACCENT, BAD};
use timewright_sim::arena::Tile;
use timewright_sim::tuning::{Edit, Key};
use timewright_sim::world::EventKind;
use timewright_studio::Playback;

use super::Lens;
use crate::PanelContext;

/// The tiles of the stroke under way, and whether it raises walls.
#[derive(Default)]
pub(super) struct Brush(Option<(Vec<Tile>, bool)>);

impl Brush {
    pub(super) fn show(&mut self, ui: &Ui, response: &Response, cx: &mut PanelContext<'_>, lens: &Lens) {
        let Some(world) = cx.studio.world().fight() else { return };
        // Paint goes on the take's first maze, so that is the one to show.
        if world.walls().round > 0 && world.tick().0 > 0 {
            let events = cx.studio.history().events();
            let rebuilt = events
                .iter()
                .find(|event| event.kind == EventKind::NewMaze)
                .map(|event| event.real)
                .unwrap_or_default();
            return cx.send(Playback::StopAt(cx.studio.tick_rate().tick_at(rebuilt).previous()));
        }
        let grid = &world.walls().grid;
        let top = world.tuning().arena.wall_height as f32 + 0.2;
        let tile_at = |pointer, height| {
            Some(grid.tile_at(lens.point_at_height(pointer, height)?.xz().as_dvec2()))
                .filter(|&tile| grid.index(tile).is_some())
        };
        // A wall is picked by whatever shows of it, from its top down.
        let under = |pointer, raises: Option<bool>| {
            let mut met = (0..=8_u8).rev().filter_map(|step| tile_at(pointer, top * f32::from(step) / 8.0));
            let wall = met.find(|&tile| !grid.is_open(tile) && raises != Some(true));
            wall.or_else(|| tile_at(pointer, 0.0).filter(|_| raises != Some(false)))
        };
        let is_down = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_down || response.clicked()) {
            let from = pointer - ui.input(|input| input.pointer.delta()) * f32::from(self.0.is_some());
            for step in 0..=16 {
                let Some(tile) =
                    under(from.lerp(pointer, step as f32 / 16.0), self.0.as_ref().map(|stroke| stroke.1))
                else {
                    continue;
                };
                let (tiles, _) = self.0.get_or_insert((Vec::new(), grid.is_open(tile)));
                tiles.extend((!tiles.contains(&tile)).then_some(tile));
            }
        }
        let hovered = response
            .hover_pos()
            .and_then(|pointer| under(pointer, None))
            .map(|tile| (vec![tile], grid.is_open(tile)));
        for (tile, raises) in self
            .0
            .as_ref()
            .or(hovered.as_ref())
            .iter()
            .flat_map(|(tiles, raises)| tiles.iter().map(|tile| (*tile, *raises)))
        {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|corner| grid.centre_of(tile) + 0.47 * DVec2::from(corner));
            let (color, height) = if raises { (ACCENT, 0.0) } else { (BAD, top) };
            let points = corners
                .iter()
                .filter_map(|corner| lens.project(Vec3::splat(height).with_xz(corner.as_vec2())))
                .collect();
            ui.painter_at(lens.rect).add(Shape::convex_polygon(
                points,
                color.gamma_multiply(0.3),
                Stroke::new(1.5, color),
            ));
        }
        if let Some((tiles, raises)) = self.0.take_if(|_| !is_down) {
            let arena = &cx.studio.tuning().arena;
            let unpainted = cx.studio.document.timeline().values().grid();
            // A tile that is painted back to what it was is simply left out.
            let edit = |word: &str, kept: &[Tile], is_wall: bool| {
                let added =
                    tiles.iter().filter(|&&tile| raises == is_wall && unpainted.is_open(tile) == is_wall);
                let mut list: Vec<_> =
                    kept.iter().filter(|tile| !tiles.contains(tile)).chain(added).collect();
                list.sort_by_key(|tile| (tile.y, tile.x));
                Edit { key: Key::of(&["arena", word]), value: json!(list) }
            };
            cx.send(vec![edit("walls", &arena.walls, true), edit("floors", &arena.floors, false)]);
        }
    }
}
