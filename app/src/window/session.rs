//! One open window, and the studio in it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use timewright_base::bindings::Device;
use timewright_base::failure::Failure;
use timewright_base::preferences::Folders;
use timewright_files::watcher;
use timewright_present::theme;
use timewright_render::Quality;
use timewright_studio::{AppCommand, Command, Destination, FileCommand, Input, Playback, Question, Studio};
use timewright_ui::Panels;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::screen::{Screen, Target};
use super::{Message, devices, file_dialog, keyboard, keys_and_mouse, opening, probe};

/// How much of a frame may go to replaying a retuned take.
const CATCH_UP_BUDGET: Duration = Duration::from_millis(10);
/// A smaller window shows a corner of this, since panels that were squeezed would stay squeezed.
const SMALLEST_LAYOUT: egui::Pos2 = egui::pos2(800.0, 300.0);
/// How soon to try again when the window could not be drawn.
const RETRY: Duration = Duration::from_millis(100);

/// How soon to try again for a graphics adapter.
const ADAPTER_RETRY: Duration = Duration::from_secs(1);

/// A context sends its textures only once, so a new screen needs a new one.
fn fresh_egui(window: &Window, screen: &Screen) -> egui_winit::State {
    let context = egui::Context::default();
    theme::install(&context);
    let scale = Some(window.scale_factor() as f32);
    let longest = Some(screen.gpu.longest_side() as usize);
    egui_winit::State::new(context, egui::ViewportId::ROOT, window, scale, None, longest)
}

/// Leaving comes last, so that its question knows of a value that was entered in the same frame. If that
/// value was refused, the studio stays to say so.
fn obey(studio: &mut Studio, commands: Vec<Command>) {
    let is_leaving =
        |command: &Command| matches!(command, Command::App(AppCommand::File(FileCommand::Leave(_))));
    let (leavings, others): (Vec<_>, Vec<_>) = commands.into_iter().partition(is_leaving);
    let old_notice = studio.notice().cloned();
    others.into_iter().for_each(|command| studio.apply(command));
    let was_refused =
        studio.notice().is_some_and(|notice| notice.is_problem && Some(notice) != old_notice.as_ref());
    if !was_refused {
        leavings.into_iter().for_each(|command| studio.apply(command));
    }
}

pub(super) struct Session {
    pub(super) studio: Studio,
    panels: Panels,
    keyboard: keyboard::Keyboard,
    #[cfg(windows)]
    sticky_keys: Option<super::sticky_keys::ShortcutOff>,
    keys_and_mouse: keys_and_mouse::KeysAndMouse,
    /// The picture, if the pointer was over it on the last frame and its buttons are the game's.
    playing_field: Option<egui::Rect>,
    gamepads: Option<devices::Gamepads>,
    speakers: devices::Speakers,
    file_dialog: file_dialog::FileDialog,
    watcher: Option<watcher::Watcher>,
    probe: Option<probe::Probe>,
    /// `None` from when the graphics adapter is lost until there is one again.
    screen: Option<Screen>,
    /// A frame was asked for while the screen was busy.
    is_frame_due: bool,
    /// The picture has been fine from the start, so it is nobody's choice.
    may_lower_quality: bool,
    proxy: EventLoopProxy<Message>,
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
        let window = Arc::new(opening::window(event_loop)?);
        let screen = Screen::new(event_loop, window.clone(), proxy.clone())?;
        let egui = fresh_egui(&window, &screen);
        window.request_redraw();
        studio.reserve_keys(timewright_ui::actions::purpose_of);
        if let Some(folders) = Folders::usual() {
            studio.settle_in(&folders);
        }
        let to_window = proxy.clone();
        let gamepads = devices::Gamepads::watch(move |input, at| {
            to_window.send_event(Message::Gamepad(input, at)).is_ok()
        });
        let to_window = proxy.clone();
        let speakers =
            devices::Speakers::watch(move |news| drop(to_window.send_event(Message::Speakers(news))));
        let to_window = proxy.clone();
        let keyboard =
            keyboard::Keyboard::watch(move |layout| to_window.send_event(Message::Layout(layout)).is_ok());
        let to_window = proxy.clone();
        let watcher = watcher::Watcher::start(move || drop(to_window.send_event(Message::FileChanged)))
            .inspect_err(|error| {
                studio.tell(format!("Saves by other programs will not be noticed: {error}"))
            });
        let to_window = proxy.clone();
        studio.wake_for_link(move || drop(to_window.send_event(Message::Link)));
        Ok(Self {
            studio,
            panels: Panels::new(Quality::suited_to(&screen.gpu)),
            keyboard,
            #[cfg(windows)]
            sticky_keys: None,
            keys_and_mouse: Default::default(),
            playing_field: None,
            gamepads,
            speakers,
            watcher: watcher.ok(),
            file_dialog: file_dialog::FileDialog::new(proxy.clone()),
            proxy,
            is_frame_due: false,
            may_lower_quality: true,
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
            Message::FileChanged => {
                self.watcher.iter().for_each(watcher::Watcher::reenter_working_folder);
                Some(FileCommand::LookAtDisk.into())
            }
            // A hidden window draws nothing, and must record all the same.
            Message::Link => {
                self.studio.follow_link(CATCH_UP_BUDGET, Duration::ZERO);
                self.studio.follow_review(CATCH_UP_BUDGET, Duration::ZERO);
                return self.window.request_redraw();
            }
            Message::Speakers(news) => {
                eprintln!("{news}");
                if self.studio.notice().is_none() {
                    self.studio.tell(news);
                }
                return self.window.request_redraw();
            }
            #[cfg(target_os = "macos")]
            Message::Open(path) => return self.finish_typing(Some(Destination::Open(path))),
            Message::Layout(layout) => {
                self.keyboard.report(layout);
                return self.relabel_keys();
            }
            // A gamepad reports to every program, and belongs to the one in front.
            Message::Gamepad(Input::Press(_) | Input::Sticks(_), _) if !self.window.has_focus() => None,
            Message::Gamepad(input, at) => {
                self.pass_until(at);
                self.studio.apply(input);
                return self.window.request_redraw();
            }
            Message::Screen if self.is_frame_due => return self.window.request_redraw(),
            Message::Screen => None,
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
        match (screen.gpu.check(), drawn) {
            (Ok(()), Ok(())) => self.screen = Some(screen),
            (Ok(()), Err(panic)) => resume_unwind(panic),
            (Err(error), _) => {
                eprintln!("{error}");
                self.studio.apply(Playback::StopAt(self.studio.world().tick()));
                self.wake_at = Some(Instant::now() + ADAPTER_RETRY);
            }
        }
    }

    fn reopen_screen(&mut self, event_loop: &ActiveEventLoop) -> Option<Screen> {
        let screen = Screen::new(event_loop, self.window.clone(), self.proxy.clone()).ok()?;
        self.egui = fresh_egui(&self.window, &screen);
        self.studio
            .tell("The graphics adapter was lost, and has been opened again. The take is whole.".into());
        Some(screen)
    }

    pub(super) fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) {
        if event == WindowEvent::RedrawRequested {
            return self.redraw(event_loop);
        }
        self.keyboard.handle(&event);
        self.relabel_keys();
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
        self.apply(inputs.into_iter().map(Command::from));
        if self.egui.on_window_event(&self.window, &event).repaint {
            self.window.request_redraw();
        }
        match event {
            WindowEvent::CloseRequested => self.finish_typing(Some(Destination::Quit)),
            WindowEvent::DroppedFile(path) => self.finish_typing(Some(Destination::Open(path))),
            #[cfg(windows)]
            WindowEvent::Focused(has_focus) => {
                // The old one gives the shortcut back before a new one looks at it.
                drop(self.sticky_keys.take());
                self.sticky_keys = has_focus.then(super::sticky_keys::ShortcutOff::new).flatten();
            }
            _ => {}
        }
    }

    fn relabel_keys(&mut self) {
        if self.keyboard.layout != self.studio.bindings().layout {
            self.studio.set_layout(self.keyboard.layout.clone());
            self.window.request_redraw();
        }
    }

    /// Enters what is half typed, and then leaves. It draws nothing, since the window may be hidden.
    pub(super) fn finish_typing(&mut self, leaving: Option<Destination>) {
        let mut commands = Vec::new();
        if self.egui.egui_ctx().text_edit_focused() {
            // First the field takes the letters that came since the last frame.
            commands.extend(self.run_panels_unseen());
            self.panels.leave_field();
            commands.extend(self.run_panels_unseen());
        }
        commands.extend(leaving.map(|leaving| FileCommand::Leave(leaving).into()));
        self.keep_time();
        obey(&mut self.studio, commands);
        self.window.request_redraw();
    }

    fn run_panels_unseen(&mut self) -> Vec<Command> {
        let surroundings = self.screen.as_ref().map(|own| own.surroundings.clone()).unwrap_or_default();
        let input = self.egui.egui_input_mut().take();
        let mut commands = Vec::new();
        let mut output = self.egui.egui_ctx().run_ui(input, |ui| {
            commands.extend(self.panels.show(ui, &self.studio, &surroundings).commands);
        });
        match &mut self.screen {
            Some(screen) => screen.keep_textures(&mut output),
            None => output.textures_delta.clear(),
        }
        commands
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
        self.pass_until(Instant::now());
    }

    /// What has been shown stays as it was, so time never goes back.
    fn pass_until(&mut self, time: Instant) {
        let elapsed = time.saturating_duration_since(self.clock);
        self.clock += elapsed;
        self.studio.pass(elapsed);
    }

    fn suit_quality(&mut self, screen: &Screen) {
        self.may_lower_quality &= self.panels.quality == Quality::Fine;
        if self.may_lower_quality && screen.pace.is_gpu_too_slow() {
            self.panels.quality = Quality::Fast;
            self.studio.tell("The fine picture was too slow to judge feel, so this is the fast one. The View menu has both.".into());
        }
    }

    fn draw(&mut self, screen: &mut Screen) {
        let began = Instant::now();
        // Waiting for the screen comes first, so that the frame shows the latest tick.
        let target = screen.acquire();
        self.is_frame_due = matches!(target, Target::Awaited);
        let Target::Ready(target) = target else {
            if self.is_frame_due {
                return;
            }
            self.sound_and_rumble(false);
            self.studio.catch_up(CATCH_UP_BUDGET);
            self.studio.keep_work(RETRY);
            self.wake_at = Some(began + RETRY);
            return;
        };
        self.suit_quality(screen);
        self.keep_time();
        self.studio.catch_up(CATCH_UP_BUDGET);
        self.sound_and_rumble(true);

        let context = self.egui.egui_ctx().clone();
        if let Some(probe) = &mut self.probe {
            probe.prepare(&context, &screen.gpu);
        }
        let mut commands = Vec::new();
        let mut viewport = egui::Rect::ZERO;
        let surroundings = screen.surroundings.clone();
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
        screen.draw_previews(&self.studio, output.pixels_per_point);
        screen.present(
            target,
            &context,
            &mut output,
            (began, self.probe.as_ref().map_or(Duration::ZERO, |own| own.stall)),
        );
        if let Some(probe) = self.probe.as_mut().filter(|_| screen.has_picture()) {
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
        obey(&mut self.studio, commands);
        self.file_dialog.follow(&self.studio, &self.window);
        self.retitle();
        if let Some(watcher) = &mut self.watcher {
            watcher.follow(self.studio.watched_files());
        }
        self.wake_at = Instant::now().checked_add(repaint_in);
        if changed || self.studio.is_moving() || screen.is_outgrown() || !screen.has_picture() {
            self.window.request_redraw();
        }
    }

    /// A window that cannot be drawn does not play, so it falls silent and still.
    fn sound_and_rumble(&mut self, is_shown: bool) {
        let speakers = &self.speakers;
        self.studio.be_heard(|scene| {
            let playing_since = scene.playing_since.filter(|_| is_shown);
            speakers.follow(&timewright_present::sound::Scene { playing_since, ..*scene });
        });
        let studio = &self.studio;
        let is_felt = is_shown && studio.bindings().device == Device::Gamepad && studio.is_playing();
        for gamepads in self.gamepads.iter() {
            gamepads.rumble(if is_felt {
                timewright_present::tracks::Tracks::at(&studio.shown_moment()).rumble()
            } else {
                [0.0; 2]
            });
        }
    }

    fn retitle(&mut self) {
        let unsaved = if self.studio.document.has_unsaved_changes() { "*" } else { "" };
        let title = format!("{}{unsaved} - Timewright", self.studio.document.title());
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }
}
