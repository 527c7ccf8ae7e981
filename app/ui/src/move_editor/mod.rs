//! The move editor: one attack on a loop, with its frames, its windows and its feedback on one ruler.

mod adding;
mod combo;
mod header;
mod lanes;
mod picture;
mod ruler;
#[cfg(test)]
mod tests;
mod variants;

use egui::{CentralPanel, Frame, Margin, Panel, Rect, Ui};
use timewright_present::sound::Waveforms;
use timewright_present::theme;
use timewright_sim::feedback::TrackKind;
use timewright_sim::tuning::{Name, Topic};
use timewright_sim::world::EventKind;
use timewright_studio::{Hook, MoveRoom};

use super::inspector::Inspector;
use super::widgets::from_the_right;
use super::{PanelContext, Pictures};

pub use self::header::close_the_gap;

const TRANSPORT: f32 = 36.0;
/// The share of the height that the lanes take, however many they are, so that the buttons above them stay put.
const LANES: f32 = 0.4;

/// What the inspector shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Selection {
    #[default]
    Move,
    Clip,
    Windows,
    HitStop,
    BuiltIn(TrackKind, EventKind),
    /// `owner` is where it is written, which is another stack if it is shared.
    Track {
        stack: Name,
        owner: Name,
        index: usize,
    },
}

#[derive(Default)]
pub struct MoveEditor {
    selection: Selection,
    /// The attack that the selection belongs to.
    attack: Option<Name>,
    hook: Hook,
    ruler: ruler::Ruler,
    waveforms: Waveforms,
}

impl MoveEditor {
    /// Gives the picture's place.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        open: &MoveRoom,
        inspector: &mut Inspector,
        pictures: Pictures,
    ) -> Rect {
        let attack = &open.drill().attack;
        if self.attack.replace(attack.clone()).as_ref() != Some(attack) {
            self.selection = Selection::Move;
            inspector.show_the_move();
        }
        let bar = Frame::new().inner_margin(Margin::symmetric(10, 6));
        Panel::right("inspector")
            .frame(Frame::NONE)
            .default_size(376.0)
            .size_range(350.0..=620.0)
            .show(ui, |ui| inspector.show_move(ui, cx, attack, &self.selection));
        Panel::top("move").frame(bar.fill(theme::PANEL)).show(ui, |ui| {
            header::show(ui, cx, open);
            from_the_right(ui, 22.0, |ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                variants::show(ui, cx);
                combo::show(ui, cx, open);
            });
        });
        let lanes = lanes::all(cx.studio, open, &mut self.waveforms, self.ruler.shows_built_in);
        let height = (LANES * ui.available_height()).round();
        let before = self.selection.clone();
        Panel::bottom("lanes").frame(Frame::NONE).resizable(false).exact_size(TRANSPORT + height).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                bar.show(ui, |ui| {
                    header::transport(ui, cx, open, |ui, cx| {
                        adding::button(ui, cx, open, &mut self.hook, &mut self.selection);
                        ui.add_space(4.0);
                        crate::footage::bar::show(ui, cx);
                    });
                });
                self.ruler.show(ui, cx, open, (&lanes, height), &mut self.selection);
            },
        );
        if self.selection != before {
            inspector.show_the_move();
        }
        match self.selection {
            _ if self.selection == before => {}
            Selection::Clip => inspector.open_topic(Topic::Clip),
            Selection::Windows => inspector.open_topic(Topic::Windows),
            Selection::HitStop => inspector.open_topic(Topic::HitStop),
            _ => {}
        }
        CentralPanel::no_frame().show(ui, |ui| picture::show(ui, cx, open, pictures)).inner
    }

    pub fn select_the_move(&mut self) {
        self.selection = Selection::Move;
    }
}
