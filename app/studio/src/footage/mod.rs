//! Footage: the video that is being looked through, ours measured beside the hit that was chosen, and matching that.

mod browser;
pub mod flashes;

use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_export::Sketcher;
use timewright_footage::{Region, Video};
use timewright_sim::room::Drill;
use timewright_sim::take::{Hit, Reference, Variant};
use timewright_sim::time::Flicks;
use timewright_sim::tuning::Tuning;

pub use self::browser::Browser;
use crate::job::Query;
use crate::review::variants;
use crate::{Job, Question, Session, Studio};

#[derive(Clone, Debug, PartialEq)]
pub enum FootageCommand {
    /// Opens the video again, to choose another hit.
    Browse,
    Seek(Flicks),
    Step {
        forward: bool,
    },
    /// The picture on show is a hit's contact.
    Mark,
    LookAt(Option<Region>),
    /// Puts the nearest hit into the take, with that stretch round its contact.
    Keep(Range<Flicks>),
    Remove,
    /// Makes a variant in which the move that is being edited measures as the footage does.
    Match,
}

/// What a measurement of ours is of. The flag is whether models are still being read.
type Measured = (Arc<Tuning>, Drill, bool);

#[derive(Default)]
pub struct Footage {
    pub browser: Option<Browser>,
    keeping: Option<Job<Reference>>,
    matching: Option<Job<(Variant, String)>>,
    measuring: Query<Measured, Result<Arc<Hit>, String>>,
    ours: Option<Result<Arc<Hit>, String>>,
    is_stale: bool,
    sketcher: Arc<Mutex<Sketcher>>,
}

impl Footage {
    /// The edited move's blow as it was last measured, or why it could not be.
    pub fn ours(&self) -> Option<Result<&Hit, &str>> {
        self.ours.as_ref().map(|own| own.as_deref().map_err(String::as_str))
    }

    /// Ours has been edited since it was measured.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub fn is_keeping(&self) -> bool {
        self.keeping.is_some()
    }

    pub fn match_progress(&self) -> Option<&Progress> {
        self.matching.as_ref().map(Job::progress)
    }

    pub fn is_busy(&self) -> bool {
        self.is_keeping()
            || self.matching.is_some()
            || self.is_stale
            || self.browser.as_ref().is_some_and(Browser::is_busy)
    }
}

/// The footage that plays beside the move editor's loop, and how long after its contact that is.
pub fn shown_reference(session: &Session) -> Option<(&Reference, Flicks)> {
    let (room, reference) = session.move_room().zip(session.document.reference())?;
    Some((reference, room.practice().began + room.position() - room.practice().contact()))
}

pub(crate) fn open(studio: &mut Studio, path: &Path) -> Result<(), Failure> {
    studio.session.footage.browser = Some(Browser::new(Video::open(path)?));
    studio.dialog.ask(Question::Footage);
    Ok(())
}

pub(crate) fn handle(studio: &mut Studio, command: FootageCommand) -> Result<(), Failure> {
    let Footage { browser, keeping, .. } = &mut studio.session.footage;
    match (command, browser) {
        (FootageCommand::Remove, _) if studio.session.document.reference().is_some() => {
            studio.change(|document| document.set_reference(None))
        }
        (FootageCommand::Match, _) => start_match(studio)?,
        (FootageCommand::Remove, _) | (_, None) => {}
        (FootageCommand::Browse, Some(_)) => studio.dialog.ask(Question::Footage),
        (FootageCommand::Seek(time), Some(browser)) => browser.seek(time),
        (FootageCommand::Step { forward }, Some(browser)) => browser.step(forward),
        (FootageCommand::Mark, Some(browser)) => browser.mark(),
        (FootageCommand::LookAt(region), Some(browser)) => browser.look_at(region),
        (FootageCommand::Keep(around), Some(browser)) => *keeping = browser.keep(around),
    }
    Ok(())
}

fn start_match(studio: &mut Studio) -> Result<(), Failure> {
    let (room, reference) = studio
        .move_room()
        .zip(studio.document.reference().cloned())
        .ok_or_else(|| Failure::other("open a move and add footage first"))?;
    crate::document::free_letter(studio.document.variants())?;
    let (drill, cast, sketcher) =
        (room.drill().clone(), studio.cast().clone(), studio.footage.sketcher.clone());
    let (played, values) = (studio.document.played_variant(), studio.document.timeline().values().clone());
    studio.session.footage.matching = Some(Job::start(move |progress| {
        let mut sketcher = sketcher.lock().unwrap_or_else(PoisonError::into_inner);
        let matched = sketcher.match_hit(&reference.hit, (&drill, &played.tuning, &cast), progress)?;
        let variant = matched.edits.iter().try_fold(played, |own, edit| own.edited(edit, &values))?;
        Ok((variant, format!("{} like {}", drill.attack, reference.name)))
    }));
    Ok(())
}

/// Takes up what the jobs have finished, and starts those that are due.
pub(crate) fn follow(studio: &mut Studio) -> Result<(), Failure> {
    let is_browsing = studio.question() == Some(&Question::Footage);
    let footage = &mut studio.session.footage;
    footage.keeping.take_if(|_| !is_browsing);
    if let Some(Err(failure)) = footage.browser.as_mut().map(Browser::follow) {
        footage.browser = None;
        is_browsing.then(|| studio.dialog.take_question());
        return Err(failure);
    }
    if let Some(reference) = Job::collect(&mut footage.keeping).transpose()? {
        studio.dialog.take_question();
        studio.change(|document| document.set_reference(Some(reference.into())));
        studio.home.note_change();
        if studio.move_room().is_none() {
            studio.apply(studio.edit_move(studio.tuning().player.heavy.clone()));
        }
    }
    // A blind test's variants must stay as they are.
    if studio.blind_test().is_none()
        && let Some((variant, name)) = Job::collect(&mut studio.session.footage.matching).transpose()?
    {
        variants::edit_variants(studio, |document, when| document.add_variant(&variant, &name, when))?;
        studio.home.note_change();
        let letter = studio.document.variants().played().unwrap_or_default();
        studio.tell(format!("{letter} is {name}. Its hit-stop and its tracks are yours to edit."));
    }
    measure_ours(&mut studio.session);
    Ok(())
}

fn measure_ours(session: &mut Session) {
    let room = session.move_room().filter(|_| session.document.reference().is_some());
    let Some(practice) = room.map(|room| room.practice()) else {
        return (session.footage.ours, session.footage.is_stale) = (None, false);
    };
    // The next step of a drag would only cancel it.
    if session.document.dragged_key().is_some() {
        return session.footage.is_stale = true;
    }
    let question = (practice.tuning.clone(), practice.drill.clone(), session.model_progress().is_some());
    let mut query = std::mem::take(&mut session.footage.measuring);
    let answer = query.ask(question, || {
        let practice = session.move_room().expect("it is open").practice();
        let (tuning, drill) = (practice.tuning.clone(), practice.drill.clone());
        let (cast, sketcher) = (session.cast().clone(), session.footage.sketcher.clone());
        Job::start(move |progress| {
            let measured = sketcher
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .measure((&drill, &tuning, &cast), progress);
            progress.check().map(|()| measured.map(Arc::new).map_err(|failure| failure.to_string()))
        })
    });
    session.footage.is_stale = !matches!(answer, Some((_, true)));
    session.footage.ours = answer.map(|own| own.0.clone());
    session.footage.measuring = query;
}
