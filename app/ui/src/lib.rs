//! The panels. Each reads the studio and returns commands; none changes it.

pub mod actions;
mod blind;
mod casting;
mod controls;
mod dialogs;
mod duel;
mod export_dialog;
mod filter;
mod finder;
mod footage;
mod help;
mod inspector;
mod link_bar;
mod menu_bar;
mod move_editor;
mod presentation;
mod project;
mod review;
mod share;
mod shortcuts;
mod signature;
mod status_bar;
#[cfg(test)]
mod tests;
mod timeline;
mod track_kinds;
mod transport_bar;
mod viewport;
mod welcome;
mod widgets;

use egui::{CentralPanel, Color32, Context, Frame, Margin, Panel, Rect, TextureId, Ui};
use timewright_base::distinctions::Side;
use timewright_present::icons::Icon;
use timewright_present::theme;
use timewright_render::Quality;
use timewright_sim::tuning::{Family, Key};
use timewright_studio::messages::Pointer;
use timewright_studio::{
    Command, DocumentCommand, Mode, MoveRoomCommand, Playback, ShareCommand, Studio, VariantCommand,
};

use crate::actions::Action;
use crate::viewport::Tool;

/// What a panel gets: the studio to read, and somewhere to put what it wants done.
pub struct PanelContext<'a> {
    pub studio: &'a Studio,
    commands: Vec<Command>,
    actions: Vec<Action>,
    /// A value for the inspector to show.
    revealed: Option<Key>,
    /// Where this person points, for the others in a review.
    pointer: Option<Pointer>,
}

impl<'a> PanelContext<'a> {
    fn new(studio: &'a Studio) -> Self {
        Self { studio, commands: Vec::new(), actions: Vec::new(), revealed: None, pointer: None }
    }

    fn send(&mut self, command: impl Into<Command>) {
        self.commands.push(command.into());
    }

    fn trigger(&mut self, action: Action) {
        self.actions.push(action);
    }

    fn action_button(
        &mut self,
        ui: &mut Ui,
        icon: Icon,
        action: Action,
        size: egui::Vec2,
        lit: Option<Color32>,
    ) {
        let button = widgets::icon_button(ui, icon, action.label(), size, lit);
        self.actions.extend(button.on_hover_text(action.hint(ui.ctx())).clicked().then_some(action));
    }

    fn reveal(&mut self, key: Key) {
        self.revealed = Some(key);
    }

    /// For an edit to the past, which could not be seen while the take runs on.
    fn stop_recording(&mut self) {
        if self.studio.mode() == Mode::Live {
            self.send(Playback::StopRecording);
        }
    }
}

type Pictures = [TextureId; Side::MOST];

/// What the window knows and the studio does not.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// The tiles' 3D pictures, which the window draws once the panels have said how large they are.
    pub pictures: Pictures,
    /// The casting dialog's.
    pub previews: TextureId,
    pub adapter: String,
    pub frame_time: Option<std::time::Duration>,
}

pub struct Shown {
    pub commands: Vec<Command>,
    pub viewport: Rect,
    /// The pointer is over the picture, and its buttons are not the camera's.
    pub mouse_plays: bool,
}

/// The panels' own state: what is scrolled, zoomed and open.
#[derive(Default)]
pub struct Panels {
    inspector: inspector::Inspector,
    timeline: timeline::Timeline,
    viewport: viewport::Viewport,
    dialogs: dialogs::Dialogs,
    casting: casting::CastingDialog,
    export_dialog: export_dialog::ExportDialog,
    footage_dialog: footage::dialog::FootageDialog,
    status_bar: status_bar::StatusBar,
    shortcuts: shortcuts::Shortcuts,
    move_editor: move_editor::MoveEditor,
    finder: Option<finder::Finder>,
    share_dialog: Option<share::dialog::ShareDialog>,
    help_is_open: bool,
    controls_are_open: bool,
    pub quality: Quality,
}

impl Panels {
    pub fn new(quality: Quality) -> Self {
        Self { quality, ..Self::default() }
    }

    /// While one is, keys are not the game's.
    pub fn has_dialog_open(&self) -> bool {
        self.export_dialog.is_open || self.finder.is_some() || self.share_dialog.is_some()
    }

    /// In the next frame, the field that has the keyboard enters what was typed in it.
    pub fn leave_field(&mut self) {
        self.shortcuts.leave_field();
    }

    pub fn show(&mut self, ui: &mut Ui, studio: &Studio, surroundings: &Surroundings) -> Shown {
        let mut cx = PanelContext::new(studio);
        if let Some(test) = studio.blind_test() {
            self.inspector.show_variants();
            let viewport = blind::show(ui, &mut cx, test, surroundings.pictures);
            self.dialogs.show(ui.ctx(), &mut cx);
            return Shown { commands: cx.commands, viewport, mouse_plays: false };
        }
        let keys_are_free = studio.question().is_none() && !self.controls_are_open && !self.has_dialog_open();
        cx.actions = self.shortcuts.due(ui.ctx(), keys_are_free);
        crate::actions::label_keys_by(&studio.bindings().layout, ui.ctx());
        ui.ctx().set_zoom_factor(studio.preferences().ui_scale());
        let (viewport, mouse_plays) = if studio.review.is_presenting {
            cx.actions.retain(|action| !(studio.is_guarded() && action.changes_the_take()));
            let is_free = !ui.ctx().any_popup_open()
                && ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
            if is_free && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                cx.trigger(Action::Present);
            }
            (presentation::show(ui, &mut cx, surroundings.pictures), false)
        } else {
            self.workbench(ui, &mut cx, surroundings)
        };
        if studio.export_progress().is_some() {
            ui.ctx().request_repaint_after(std::time::Duration::from_millis(250));
        }

        self.export_dialog.show(ui.ctx(), &mut cx);
        welcome::show(ui.ctx(), &mut cx, viewport);
        self.finder.take_if(|finder| !finder.show(ui.ctx(), &mut cx));
        self.share_dialog.take_if(|dialog| !dialog.show(ui.ctx(), &mut cx));
        if studio.share().is_some_and(|share| share.own_pointer() != cx.pointer) {
            cx.send(ShareCommand::Point(cx.pointer));
        }
        if let Some(key) = cx.revealed.take() {
            match studio.move_room() {
                Some(open) if key.is_within(&Family::Attack.key().join(&open.drill().attack)) => {
                    self.move_editor.select_the_move()
                }
                Some(_) => cx.send(MoveRoomCommand::Close),
                None => {}
            }
            self.inspector.reveal(key, ui, studio.tuning());
            ui.ctx().request_repaint();
        }
        self.dialogs.show(ui.ctx(), &mut cx);
        project::write_back::show(ui.ctx(), &mut cx);
        self.casting.show(ui.ctx(), &mut cx, surroundings.previews);
        self.footage_dialog.show(ui.ctx(), &mut cx);
        help::show(ui.ctx(), studio.bindings(), &mut self.help_is_open);
        controls::show(ui.ctx(), &mut cx, &mut self.controls_are_open);

        for action in std::mem::take(&mut cx.actions) {
            self.perform(action, &mut cx, ui.ctx());
            ui.ctx().request_repaint();
        }
        if cx.commands.iter().any(|command| {
            matches!(command, Command::Document(DocumentCommand::Variant(VariantCommand::Try(_))))
        }) {
            self.inspector.show_variants();
        }
        let sent_edit =
            cx.commands.iter().any(|command| matches!(command, Command::Document(DocumentCommand::Edit(_))));
        if (sent_edit || studio.is_dragging()) && !ui.input(|input| input.pointer.any_down()) {
            cx.send(DocumentCommand::EndGesture);
        }
        Shown { commands: cx.commands, viewport, mouse_plays }
    }

    /// Gives the picture's place, and whether the mouse is the game's.
    fn workbench(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        surroundings: &Surroundings,
    ) -> (Rect, bool) {
        let bar = |fill, x, y| Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y));
        Panel::top("menus")
            .frame(bar(theme::BACKDROP, 10, 5))
            .show(ui, |ui| menu_bar::show(ui, cx, self.quality));
        status_bar::offer_recovery(ui, cx);
        link_bar::show(ui, cx);
        project::bar::show(ui, cx);
        share::bar::show(ui, cx);
        Panel::bottom("status")
            .frame(bar(theme::BACKDROP, 10, 1))
            .show(ui, |ui| self.status_bar.show(ui, cx, surroundings));
        if let Some(open) = cx.studio.move_room() {
            return (self.move_editor.show(ui, cx, open, &mut self.inspector, surroundings.pictures), false);
        }
        Panel::right("inspector")
            .frame(Frame::NONE)
            .default_size(376.0)
            .size_range(350.0..=620.0)
            .show(ui, |ui| self.inspector.show(ui, cx));
        let tallest = 0.5 * ui.available_height();
        Panel::bottom("timeline").frame(Frame::NONE).resizable(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            bar(Color32::TRANSPARENT, 10, 6).show(ui, |ui| transport_bar::show(ui, cx));
            self.timeline.show(ui, cx, tallest);
        });
        CentralPanel::no_frame().show(ui, |ui| self.viewport.show(ui, cx, surroundings.pictures)).inner
    }

    fn perform(&mut self, action: Action, cx: &mut PanelContext<'_>, context: &Context) {
        match action {
            Action::Find | Action::OnlyChanged if cx.studio.review.is_presenting => {}
            Action::Find => {
                self.finder = Some(finder::Finder::new(cx.studio, context));
            }
            Action::OnlyChanged => {
                cx.send(MoveRoomCommand::Close);
                self.inspector.toggle_only_changed();
            }
            Action::AddMove => self.inspector.add_a_move(cx),
            Action::Select | Action::PaintWalls => {
                cx.send(MoveRoomCommand::Close);
                self.viewport.toggle(if action == Action::Select { Tool::Select } else { Tool::Walls });
            }
            Action::Duel if cx.studio.history().capture().is_some() => {}
            Action::Duel => cx.commands.extend(duel::toggle(cx.studio)),
            Action::ZoomIn => self.timeline.zoom_on_playhead(0.6, cx.studio),
            Action::ZoomOut => self.timeline.zoom_on_playhead(1.0 / 0.6, cx.studio),
            Action::ZoomToFit => self.timeline.fit(cx.studio),
            Action::ExportClip | Action::ReviewPage => {
                cx.stop_recording();
                self.export_dialog.open(cx.studio, action == Action::ReviewPage);
            }
            Action::AddNote if cx.studio.review.is_presenting => {}
            Action::AddNote => {
                cx.stop_recording();
                self.inspector.write_note(cx.studio.next_note_index());
                cx.commands.extend(action.command(cx.studio));
            }
            Action::Share | Action::Join => {
                self.share_dialog = Some(share::dialog::ShareDialog::new(cx.studio, action == Action::Join))
            }
            Action::Help => self.help_is_open ^= true,
            Action::Controls => self.controls_are_open = true,
            Action::Quality(quality) => self.quality = quality,
            _ => cx.commands.extend(action.command(cx.studio)),
        }
    }
}

/// The timeline alone, fitted to the whole take, for the benchmark.
pub fn whole_timeline(ui: &mut Ui, studio: &Studio) {
    let mut timeline = timeline::Timeline::default();
    timeline.fit(studio);
    timeline.show(ui, &mut PanelContext::new(studio), 400.0);
}
