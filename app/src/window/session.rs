//! One open window, and the studio in it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::screen::Screen;
use super::{Message, devices, file_dialog, keys_and_mouse, probe, watcher};
use crate::base::bindings::Device;
use crate::base::failure::Failure;
use crate::base::preferences::Folders;
use crate::present::sound::Speakers;
use crate::present::theme;
use crate::studio::{Command, FileCommand, Input, Leaving, Mode, Playback, Question, Studio};
use crate::ui::Panels;

/// How much of a frame may go to replaying a retuned take.
const CATCH_UP_BUDGET: Duration = Duration::from_millis(10);
/// A smaller window shows a corner of this, since panels that were squeezed would stay squeezed.
const SMALLEST_LAYOUT: egui::Pos2 = egui::pos2(800.0, 480.0);
/// How soon to try again when the window could not be drawn.
const RETRY: Duration = Duration::from_millis(100);

/// How soon to try again for a graphics adapter.
const ADAPTER_RETRY: Duration = Duration::from_secs(1);

fn icon() -> Option<winit::window::Icon> {
    let picture = image::load_from_memory(timewright_assets::ICON).ok()?.into_rgba8();
    winit::window::Icon::from_rgba(picture.to_vec(), picture.width(), picture.height()).ok()
}

/// A context sends its textures only once, so a new screen needs a new one.
fn fresh_egui(window: &Window, screen: &Screen) -> egui_winit::State {
    let context = egui::Context::default();
    theme::install(&context);
    let scale = Some(window.scale_factor() as f32);
    let longest = Some(screen.longest_side() as usize);
    egui_winit::State::new(context, egui::ViewportId::ROOT, window, scale, None, longest)
}

pub(super) struct Session {
    pub(super) studio: Studio,
    panels: Panels,
    keys_and_mouse: keys_and_mouse::KeysAndMouse,
    /// The picture, if the pointer was over it on the last frame and its buttons are the game's.
    playing_field: Option<egui::Rect>,
    gamepads: Option<devices::Gamepads>,
    speakers: Option<Speakers>,
    file_dialog: file_dialog::FileDialog,
    watcher: watcher::Watcher,
    probe: Option<probe::Probe>,
    /// `None` from when the graphics adapter is lost until there is one again.
    screen: Option<Screen>,
    egui: egui_winit::State,
    window: Arc<Window>,
    /// The instant that the studio has been brought up to.
    clock: Instant,
    wake_at: Option<Instant>,
    title: String,
}

impl Session {
    pub(super) fn new(
        event_loop: &ActiveEventLoop,
        mut studio: Studio,
        proxy: EventLoopProxy<Message>,
    ) -> Result<Self, Failure> {
        let room = event_loop
            .primary_monitor()
            .map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
        let is_roomy = room.is_some_and(|room| room.width >= 1800.0 && room.height >= 1000.0);
        let size = if is_roomy { LogicalSize::new(1600.0, 900.0) } else { LogicalSize::new(1280.0, 720.0) };
        let attributes = Window::default_attributes()
            .with_title("Timewright")
            .with_inner_size(size)
            .with_window_icon(icon());
        let window = event_loop.create_window(attributes.with_theme(Some(winit::window::Theme::Dark)));
        let window =
            Arc::new(window.map_err(|error| Failure::Other(format!("a window cannot be opened: {error}")))?);
        let screen = Screen::new(event_loop, window.clone())?;
        let egui = fresh_egui(&window, &screen);
        window.request_redraw();
        if let Some(folders) = Folders::usual() {
            studio.settle_in(&folders);
        }
        let to_window = proxy.clone();
        let gamepads =
            devices::Gamepads::watch(move |input| to_window.send_event(Message::Gamepad(input)).is_ok());
        let speakers = devices::speakers().inspect_err(|cause| {
            eprintln!("{cause}. Running silent.");
            if studio.notice().is_none() {
                studio.tell(format!("{cause}. Running silent."));
            }
        });
        let speakers = speakers.ok();
        Ok(Self {
            studio,
            panels: Panels::new(screen.quality()),
            keys_and_mouse: Default::default(),
            playing_field: None,
            gamepads,
            speakers,
            watcher: watcher::Watcher::new(proxy.clone()),
            file_dialog: file_dialog::FileDialog::new(proxy),
            probe: probe::Probe::if_asked_for(),
            screen: Some(screen),
            egui,
            window,
            clock: Instant::now(),
            wake_at: None,
            title: String::new(),
        })
    }

    pub(super) fn next_wake(&self) -> Option<Instant> {
        self.wake_at.into_iter().chain(self.studio.keeping_due_in().map(|wait| Instant::now() + wait)).min()
    }

    pub(super) fn wake(&mut self) {
        match self.wake_at.take_if(|at| *at <= Instant::now()) {
            Some(_) => self.window.request_redraw(),
            // Keeping the work on disk needs no new picture.
            None => self.studio.keep_work(self.studio.keeping_due_in().unwrap_or_default()),
        }
    }

    pub(super) fn hear(&mut self, message: Message) {
        let command = match message {
            Message::FileChosen(answer) => self.file_dialog.answered(answer),
            Message::FileSaved => {
                self.watcher.heard();
                return self.window.request_redraw();
            }
            // A gamepad reports to every program, and belongs to the one in front.
            Message::Gamepad(Input::Press(_) | Input::Sticks(_)) if !self.window.has_focus() => None,
            Message::Gamepad(input) => Some(Command::Input(input)),
        };
        self.apply(command);
    }

    /// The take is no part of the graphics device, so losing that costs only a moment's picture.
    fn redraw(&mut self, event_loop: &ActiveEventLoop) {
        let Some(mut screen) = self.screen.take().or_else(|| self.reopen_screen(event_loop)) else {
            self.sound_and_rumble(false);
            self.studio.keep_work(ADAPTER_RETRY);
            self.wake_at = Some(Instant::now() + ADAPTER_RETRY);
            return;
        };
        // egui's renderer panics if the device goes in the middle of a frame.
        let drawn = catch_unwind(AssertUnwindSafe(|| self.draw(&mut screen)));
        match (screen.gpu().check(), drawn) {
            (Ok(()), Ok(())) => self.screen = Some(screen),
            (Ok(()), Err(panic)) => resume_unwind(panic),
            (Err(error), _) => {
                eprintln!("{error}");
                self.studio.apply(Command::Playback(Playback::StopAt(self.studio.world().tick())));
                self.wake_at = Some(Instant::now() + ADAPTER_RETRY);
            }
        }
    }

    fn reopen_screen(&mut self, event_loop: &ActiveEventLoop) -> Option<Screen> {
        let screen = Screen::new(event_loop, self.window.clone()).ok()?;
        self.egui = fresh_egui(&self.window, &screen);
        self.studio
            .tell("The graphics adapter was lost, and has been opened again. The take is whole.".into());
        Some(screen)
    }

    pub(super) fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) {
        if event == WindowEvent::RedrawRequested {
            return self.redraw(event_loop);
        }
        let is_binding = matches!(self.studio.question(), Some(Question::Bind(..)));
        // The pointer may have left for a panel since that frame.
        let moved_to =
            |event: &egui::Event| if let egui::Event::PointerMoved(to) = event { Some(*to) } else { None };
        let pointer = self.egui.egui_input().events.iter().rev().find_map(moved_to);
        let is_on_field =
            self.playing_field.is_some_and(|field| pointer.is_none_or(|pointer| field.contains(pointer)));
        let listening = keys_and_mouse::Listening {
            keys: !self.egui.egui_ctx().text_edit_focused() && !self.panels.has_dialog_open(),
            mouse: is_on_field || is_binding,
        };
        let inputs = self.keys_and_mouse.inputs(&event, listening);
        self.apply(inputs.into_iter().map(Command::Input));
        if self.egui.on_window_event(&self.window, &event).repaint {
            self.window.request_redraw();
        }
        match event {
            WindowEvent::CloseRequested => self.apply([Command::File(FileCommand::Leave(Leaving::Quit))]),
            WindowEvent::DroppedFile(path) => {
                self.apply([Command::File(FileCommand::Leave(Leaving::Open(path)))])
            }
            _ => {}
        }
    }

    /// Key events carry no time, so time is brought up to now first: that puts each on its own tick.
    fn apply(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.keep_time();
            self.studio.apply(command);
            self.window.request_redraw();
        }
    }

    fn keep_time(&mut self) {
        let now = Instant::now();
        self.studio.pass(now - std::mem::replace(&mut self.clock, now));
    }

    fn draw(&mut self, screen: &mut Screen) {
        let began = Instant::now();
        // Waiting for the screen comes first, so that the frame shows the latest tick.
        let Some(target) = screen.acquire() else {
            self.sound_and_rumble(false);
            self.studio.keep_work(RETRY);
            self.wake_at = Some(began + RETRY);
            return;
        };
        self.keep_time();
        self.studio.catch_up(CATCH_UP_BUDGET);
        self.sound_and_rumble(true);

        let context = self.egui.egui_ctx().clone();
        for probe in self.probe.iter() {
            probe.prepare(&context, screen.gpu());
        }
        let mut commands = Vec::new();
        let mut viewport = egui::Rect::ZERO;
        let surroundings = screen.surroundings();
        let mut input = self.egui.take_egui_input(&self.window);
        for rect in input.screen_rect.iter_mut() {
            rect.max = rect.max.max(SMALLEST_LAYOUT);
        }
        let mut output = context.run_ui(input, |ui| {
            let shown = self.panels.show(ui, &self.studio, &surroundings);
            commands.extend(shown.commands);
            viewport = shown.viewport;
            self.playing_field = shown.mouse_plays.then_some(shown.viewport);
        });
        screen.draw_picture(&self.studio, viewport.size() * output.pixels_per_point, self.panels.quality);
        screen.present(target, &context, &mut output, began);
        if let Some(probe) = &mut self.probe {
            probe.report(&self.studio, &output);
        }
        self.egui.handle_platform_output(&self.window, output.platform_output);

        // Without letting time pass: the panels judged these against the state that they showed.
        let repaint_in = output
            .viewport_output
            .get(&egui::ViewportId::ROOT)
            .map_or(Duration::MAX, |root| root.repaint_delay);
        let changed = !commands.is_empty();
        let asked = output.viewport_output.values().flat_map(|viewport| &viewport.commands);
        if asked.into_iter().any(|command| *command == egui::ViewportCommand::RequestPaste) {
            let text = self.egui.clipboard_text().unwrap_or_default();
            self.egui.egui_input_mut().events.push(egui::Event::Paste(text));
            self.window.request_redraw();
        }
        for command in commands {
            self.studio.apply(command);
        }
        self.file_dialog.follow(&self.studio, &self.window);
        self.retitle();
        self.follow_files();
        self.wake_at = Instant::now().checked_add(repaint_in).into_iter().chain(self.watcher.due).min();
        if changed || self.studio.is_moving() {
            self.window.request_redraw();
        }
    }

    fn follow_files(&mut self) {
        if let Err(error) = self.watcher.follow(self.studio.document().watched_files()) {
            self.studio.tell(format!("Saves by other programs will not be noticed: {error}"));
        }
        let is_due = self.watcher.due.take_if(|due| *due <= Instant::now()).is_some();
        self.apply(is_due.then_some(Command::File(FileCommand::LookAtDisk)));
    }

    /// A window that cannot be drawn does not play, so it falls silent and still.
    fn sound_and_rumble(&mut self, is_shown: bool) {
        let speakers = &mut self.speakers;
        self.studio.be_heard(|scene| {
            let playing_since = scene.playing_since.filter(|_| is_shown);
            for speakers in speakers.iter_mut() {
                speakers.follow(&crate::present::sound::Scene { playing_since, ..*scene });
            }
        });
        let studio = &self.studio;
        let is_felt = is_shown
            && studio.bindings().device == Device::Gamepad
            && studio.is_moving()
            && matches!(studio.mode(), Mode::Live | Mode::Replaying);
        for gamepads in self.gamepads.iter() {
            gamepads.rumble(if is_felt { crate::present::stage::rumble(&studio.moment()) } else { 0.0 });
        }
    }

    fn retitle(&mut self) {
        let unsaved = if self.studio.document().has_unsaved_changes() { "*" } else { "" };
        let title = format!("{}{unsaved} - Timewright", self.studio.document().title());
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }
}
