//! The pictures on show: the played one alone, or a grid of the variants.

use egui::{Color32, CursorIcon, Painter, Rect, Sense, Stroke, StrokeKind, Ui, pos2};
use glam::UVec2;
use timewright_base::distinctions::Side;
use timewright_base::palette::ACCENT;
use timewright_present::grid::Grid;
use timewright_present::hud::ghosts::{self, Ghost};
use timewright_present::hud::{self, Label};
use timewright_render::Camera;
use timewright_sim::tuning::is_alike;
use timewright_studio::{Studio, Tile, VariantCommand, shown_reference};

use crate::footage::flashes;
use crate::review::variant_menu;
use crate::widgets::named;
use crate::{PanelContext, Pictures};

const LABEL_UNIT: f32 = 0.55;

pub struct Tiles<'a> {
    studio: &'a Studio,
    all: Vec<(Tile<'a>, Rect)>,
    /// Where the footage plays, before the rest.
    footage: Option<Rect>,
}

pub struct Placed<'a> {
    pub tile: &'a Tile<'a>,
    pub rect: Rect,
    pub painter: Painter,
    pub camera: Camera,
}

impl<'a> Tiles<'a> {
    /// Each lies on whole pixels, so that it is shown unscaled.
    pub fn new(ui: &Ui, studio: &'a Studio, whole: Rect) -> Self {
        let whole = super::on_pixels(ui, whole);
        let pixels = (whole.size() * ui.pixels_per_point()).round();
        let tiles = studio.tiles();
        let has_footage = shown_reference(studio).is_some();
        let grid =
            Grid::new(tiles.len() + usize::from(has_footage), UVec2::new(pixels.x as u32, pixels.y as u32));
        let mut places = grid.rects(whole.min, ui.pixels_per_point());
        let footage = has_footage.then(|| places.remove(0));
        Self { studio, all: tiles.into_iter().zip(places).collect(), footage }
    }

    pub fn played(&self) -> Rect {
        self.all.iter().find(|(tile, _)| tile.is_played).map_or(Rect::ZERO, |(_, rect)| *rect)
    }

    pub fn are_many(&self) -> bool {
        self.all.len() > 2
    }

    /// Paints the 3D pictures, and gives what is needed to paint over each.
    pub fn paint(&self, ui: &Ui, pictures: Pictures) -> Vec<Placed<'_>> {
        if let Some((rect, (reference, time))) = self.footage.zip(shown_reference(self.studio)) {
            hud::stills::reference(&ui.painter_at(rect), rect, reference, time, Some(LABEL_UNIT));
        }
        let mut placed = Vec::new();
        for ((tile, rect), picture) in self.all.iter().zip(pictures) {
            let painter = ui.painter_at(*rect);
            painter.image(picture, *rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
            let shown = hud::games_picture(&painter, *rect, &tile.moment, self.all.len() > 1);
            shown.into_iter().for_each(|shown| self.ghosts(&painter, shown, tile));
            if tile.is_played && !self.studio.review.is_presenting {
                flashes::outline(&painter, shown.unwrap_or(*rect), tile.moment.real_time(), self.studio);
            }
            let camera = self.studio.shown_view().camera(&tile.moment, rect.aspect_ratio());
            placed.push(Placed { tile, rect: *rect, painter, camera });
        }
        placed
    }

    /// Only over a picture that stands alone, and never in a blind test.
    fn ghosts(&self, painter: &Painter, picture: Rect, tile: &Tile<'_>) {
        let own = self.studio.ghosts();
        let is_alone =
            self.all.len() == 1 && self.studio.blind_test().is_none() && tile.moment.practice.is_none();
        let Some(baseline) = own.baseline.filter(|_| is_alone) else { return };
        let mut all = vec![Ghost {
            title: "Baseline",
            paths: baseline.capture().paths(),
            color: Color32::WHITE,
            is_dashed: true,
        }];
        if let Some(played) = own.played.filter(|played| !std::sync::Arc::ptr_eq(played, baseline)) {
            let (title, color) = if own.is_stale {
                ("A moment ago", ACCENT.gamma_multiply(0.6))
            } else {
                ("These values", ACCENT)
            };
            all.push(Ghost { title, paths: played.capture().paths(), color, is_dashed: false });
        }
        if all.len() > 1 || !self.studio.review.is_presenting {
            ghosts::paint(painter, picture, &tile.moment, self.studio.measured_span(), &all);
        }
    }

    /// `None` while nothing is compared, and for a stretch of the recording that other values made.
    pub fn label(&self, tile: &Tile<'_>) -> Option<Label<'a>> {
        let comparison = &self.studio.comparison;
        let document = &self.studio.document;
        if !self.studio.is_comparing() {
            return None;
        }
        let now = tile.moment.now;
        let capture = self
            .studio
            .history()
            .capture()
            .filter(|own| self.all.len() == 1 && own.picture_at(now.tick()).is_some());
        let is_borrowed =
            capture.is_some_and(|own| own.is_pictured_under(now.tick(), now.tuning()) != Some(true));
        let is_on_the_way = tile.is_played && !is_alike(now.tuning(), document.last_tuning());
        if tile.moment.practice.is_none() && (is_borrowed || is_on_the_way) {
            return None;
        }
        Some(Label {
            title: &comparison.titles()[tile.index],
            distinctions: comparison.differences(),
            index: tile.index,
            is_lit: tile.is_played,
            is_one_of_many: self.are_many(),
        })
    }

    /// A click on a variant's label plays it.
    pub fn label_button(&self, ui: &Ui, cx: &mut PanelContext<'_>, placed: &Placed<'_>) {
        let Some(mut label) = self.label(placed.tile) else { return };
        if self.all.len() == 1 {
            // The hints of the keys stand there.
            label.distinctions = &[];
        }
        let plate = label.paint(&placed.painter, placed.rect.shrink(8.0), LABEL_UNIT);
        if placed.tile.is_played && self.are_many() {
            placed.painter.rect_stroke(placed.rect, 0, Stroke::new(1.5, ACCENT), StrokeKind::Inside);
        }
        let Side::Variant(letter) = label.title.side else { return };
        let response =
            named(ui.interact(plate, ui.scope_id().with(letter), Sense::CLICK), format!("Picture {letter}"));
        response.context_menu(|ui| variant_menu(ui, cx, letter));
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if response.on_hover_text("Click to play and edit it. Right-click for more.").clicked() {
            cx.send(VariantCommand::Play(letter));
        }
    }
}
