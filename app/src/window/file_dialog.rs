//! The system's file dialog, on a thread of its own so that the window keeps drawing.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use timewright_studio::{Command, FileCommand, FilePurpose, Question, Studio};
use winit::event_loop::EventLoopProxy;
use winit::window::Window;

use super::Message;

/// rfd reports a missing dialog (Linux with no portal and no zenity) as a cancelled one. Nobody
/// cancels this fast.
const TOO_FAST_FOR_A_PERSON: Duration = Duration::from_millis(400);

pub struct Answer {
    asked: Instant,
    /// Timed on the dialog's own thread, so that a slow frame does not count.
    took: Duration,
    path: Option<PathBuf>,
}

pub struct FileDialog {
    proxy: EventLoopProxy<Message>,
    open: Option<(FilePurpose, Instant)>,
}

impl FileDialog {
    pub(super) fn new(proxy: EventLoopProxy<Message>) -> Self {
        Self { proxy, open: None }
    }

    /// Opens the dialog when the studio asks for a path, and stops listening to it once it does not.
    pub fn follow(&mut self, studio: &Studio, window: &Window) {
        let Some(&Question::PickPath(purpose)) = studio.question() else {
            self.open = None;
            return;
        };
        if self.open.is_some() {
            return;
        }
        let suggested = studio.suggested_path(purpose);
        let asked = Instant::now();
        let proxy = self.proxy.clone();
        self.open = Some((purpose, asked));
        let dialog = rfd::AsyncFileDialog::new().set_parent(window).set_title(purpose.title());
        let dialog = dialog.set_directory(suggested.parent().unwrap_or(&suggested));
        let extensions = purpose.extensions();
        // macOS wants the dialog made on the main thread; it can be waited for anywhere.
        let picked: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match purpose {
            FilePurpose::Godot => Box::pin(dialog.pick_file()),
            _ if extensions.is_empty() => Box::pin(dialog.pick_folder()),
            FilePurpose::Open => Box::pin(dialog.add_filter("Timewright", &extensions).pick_file()),
            _ => Box::pin(
                dialog
                    .add_filter("Timewright", &extensions)
                    .set_file_name(timewright_files::title_of(&suggested))
                    .save_file(),
            ),
        };
        std::thread::spawn(move || {
            let path = pollster::block_on(picked).map(|file| file.path().to_owned());
            // This fails only once the window has closed, when nobody is left to tell.
            proxy.send_event(Message::FileChosen(Answer { asked, took: asked.elapsed(), path })).ok();
        });
    }

    pub fn answered(&mut self, Answer { asked, took, path }: Answer) -> Option<Command> {
        let (purpose, _) = self.open.take_if(|open| open.1 == asked)?;
        Some(Command::from(match path {
            Some(path) => FileCommand::Chose(purpose, path),
            None if took < TOO_FAST_FOR_A_PERSON => FileCommand::TypePath,
            None => FileCommand::Cancel,
        }))
    }
}
