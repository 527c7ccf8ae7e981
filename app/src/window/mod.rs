//! The window: winit's events in, one frame out.

pub mod devices;
mod file_dialog;
#[cfg(target_os = "macos")]
mod finder;
mod keyboard;
mod keys_and_mouse;
mod launch;
mod opening;
mod pace;
mod presenter;
mod probe;
mod screen;
mod session;
#[cfg(windows)]
mod sticky_keys;

use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

pub use self::launch::as_an_app;
use timewright_base::failure::Failure;
use timewright_base::layout::Layout;
use timewright_studio::{Input, Studio};

use self::session::Session;

/// What other threads tell the window.
enum Message {
    FileChosen(file_dialog::Answer),
    /// With when it happened.
    Gamepad(Input, std::time::Instant),
    /// The presenter has an answer.
    Screen,
    Layout(Layout),
    FileChanged,
    /// A linked game, or someone in the review, has spoken.
    Link,
    /// Sound has gone, or come back.
    Speakers(String),
    #[cfg(target_os = "macos")]
    Open(std::path::PathBuf),
}

pub fn open(studio: Studio) -> Result<(), Failure> {
    let event_loop = event_loop()?;
    #[cfg(target_os = "macos")]
    {
        let proxy = event_loop.create_proxy();
        finder::watch(move |path| drop(proxy.send_event(Message::Open(path))));
    }
    let mut host =
        Host { waiting: Some(studio), session: None, failure: None, proxy: event_loop.create_proxy() };
    event_loop.run_app(&mut host).map_err(|error| Failure::Other(format!("the window was lost: {error}")))?;
    host.failure.map_or(Ok(()), Err)
}

/// Connects to the display, and gives its kind. A program can do so only once.
pub fn display() -> Result<&'static str, Failure> {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
    Ok(match event_loop()?.display_handle().map(|handle| handle.as_raw()) {
        Ok(RawDisplayHandle::Wayland(_)) => "Wayland",
        Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)) => "X11",
        _ => "The desktop",
    })
}

fn event_loop() -> Result<EventLoop<Message>, Failure> {
    const INSTEAD: &str =
        "Without one, `timewright render -o picture.png` draws a frame and `timewright run` simulates";
    #[cfg(target_os = "linux")]
    {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let on_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
        if !on_wayland && !is_set("DISPLAY") {
            return Err(Failure::Other(format!(
                "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. {INSTEAD}"
            )));
        }
        // winit panics if these cannot be loaded.
        if xkbcommon_dl::xkbcommon_option().is_none()
            || (!on_wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none())
        {
            return Err(Failure::other(
                "the keyboard library is missing: `sudo apt install libxkbcommon-x11-0`",
            ));
        }
    }
    let mut builder = EventLoop::with_user_event();
    // That menu's Cmd+Q ends the program at once. Without it the keys reach our own Quit, which asks first.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build().map_err(|error| {
        // winit starts its message with a place in its own source.
        let error = error.to_string();
        let cause = error
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(&*error, |(_, cause)| cause);
        Failure::Other(format!("the display cannot be used ({cause}). {INSTEAD}"))
    })
}

/// winit gives out windows only once its loop runs, so the studio waits here until then.
struct Host {
    waiting: Option<Studio>,
    session: Option<Session>,
    failure: Option<Failure>,
    proxy: EventLoopProxy<Message>,
}

impl ApplicationHandler<Message> for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.waiting.take().map(|studio| Session::new(event_loop, studio, self.proxy.clone())) {
            Some(Ok(session)) => self.session = Some(session),
            Some(Err(failure)) => {
                self.failure = Some(failure);
                event_loop.exit();
            }
            None => {}
        }
    }

    fn new_events(&mut self, _: &ActiveEventLoop, cause: StartCause) {
        if let (Some(session), StartCause::ResumeTimeReached { .. }) = (&mut self.session, cause) {
            session.wake();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        if let Some(session) = &mut self.session {
            session.hear(message);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(session) = &mut self.session {
            session.handle(event_loop, event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &self.session {
            Some(session) if session.studio.is_quitting() => event_loop.exit(),
            Some(session) => event_loop
                .set_control_flow(session.next_wake().map_or(ControlFlow::Wait, ControlFlow::WaitUntil)),
            None => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Unless the designer quit, the display or the system is going away, and the work must outlive it.
        for session in self.session.iter_mut().filter(|session| !session.studio.is_quitting()) {
            session.finish_typing(None);
            session.studio.leave_work_behind();
        }
        // The surface and the clipboard must go before the display connection does.
        self.session = None;
    }
}
