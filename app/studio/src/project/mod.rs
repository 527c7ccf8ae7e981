//! A Godot project that the studio starts itself. It records one play of it, and then replays that in passes.

mod recording;
mod scheduler;
mod write_back;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use timewright_base::failure::Failure;
use timewright_base::preferences::Preferences;
use timewright_game::write_back::Proposal;
use timewright_game::{Found, GameFolder, Goal, Parting, Plan, Project, RateGap, USUAL_RATES, find_godot};
use timewright_sim::take::Performance;
use timewright_sim::time::Flicks;
use timewright_sim::tuning::{Key, Name};
use timewright_sim::world::Stamp;

use self::recording::Recording;
use self::scheduler::Scheduler;
pub(crate) use self::scheduler::own_passes;
pub use self::scheduler::{Ghosts, Purpose};
use crate::{DocumentCommand, FilePurpose, Job, LinkCommand, Question, Studio};

#[derive(Clone, Debug, PartialEq)]
pub enum ProjectCommand {
    /// Starts the game for a new recording. The last one is kept as a branch.
    Play,
    /// Ends the recording, and loops its last jump.
    StopAndLoop,
    Close,
    /// `None` leaves it to the guess.
    ChoosePlayer(Option<Name>),
    Find(Goal),
    CompareRates,
    /// Shows the lines that would change.
    ProposeWriteBack,
    WriteBack,
}

enum State {
    /// Godot has yet to be chosen, or could not open it.
    Stuck,
    Opening(Job<Project>),
    Ready(Arc<Project>),
}

pub struct OpenProject {
    pub folder: GameFolder,
    state: State,
    recording: Option<Recording>,
    /// The recording that the scheduler, the jobs and their results are about.
    subject: Option<Arc<Performance>>,
    scheduler: Scheduler,
    /// The game's value that was edited last.
    last_key: Option<Key>,
    search: Option<Job<Found>>,
    rates: Option<Job<Vec<RateGap>>>,
    pub rate_gaps: Option<Vec<RateGap>>,
    pub proposal: Proposal,
}

/// What it is doing, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Opening,
    Starting,
    Recording,
    Searching,
    ComparingRates,
    Replaying(Purpose),
    Idle,
}

impl OpenProject {
    pub fn activity(&self) -> Activity {
        match (&self.state, &self.recording) {
            (State::Opening(_), _) => Activity::Opening,
            (_, Some(recording)) if recording.has_joined => Activity::Recording,
            (_, Some(_)) => Activity::Starting,
            _ if self.search.is_some() => Activity::Searching,
            _ if self.rates.is_some() => Activity::ComparingRates,
            _ => self.scheduler.purpose().map_or(Activity::Idle, Activity::Replaying),
        }
    }

    /// Once the recording has been replayed: where that parts from it, if anywhere.
    pub fn verdict(&self) -> Option<Option<&Parting>> {
        self.scheduler.verdict.as_ref().map(Option::as_ref)
    }

    /// Another recording, or another branch, ends all that was under way.
    fn turn_to(&mut self, subject: Option<&Arc<Performance>>) {
        if subject.map(Arc::as_ptr) != self.subject.as_ref().map(Arc::as_ptr) {
            (self.subject, self.scheduler) = (subject.cloned(), Scheduler::default());
            (self.search, self.rates, self.rate_gaps) = (None, None, None);
        }
    }

    fn ready(&self) -> Option<Arc<Project>> {
        if let State::Ready(project) = &self.state { Some(project.clone()) } else { None }
    }
}

impl Studio {
    pub fn ghosts(&self) -> Ghosts<'_> {
        let [baseline, played] =
            self.own_passes.latest().map_or([None, None], |own| own.each_ref().map(Option::as_ref));
        let ghost =
            self.project.as_ref().and_then(|open| open.scheduler.ghost.as_ref()).filter(|_| played.is_none());
        let is_stale = ghost.is_some_and(|(plan, _)| plan.values() != self.document.timeline().values());
        Ghosts { baseline, played: played.or(ghost.map(|(_, pass)| pass)), is_stale }
    }

    pub fn project(&self) -> Option<&OpenProject> {
        self.project.as_ref()
    }

    /// For a job that needs passes of its own.
    pub(crate) fn ready_project(&self) -> Option<Arc<Project>> {
        self.project.as_ref()?.ready()
    }

    /// Whether the open take is a recording of that game, which it can replay.
    pub(crate) fn has_take_of(&self, folder: &GameFolder) -> bool {
        self.document
            .timeline()
            .passes()
            .is_some_and(|passes| passes.recording.capture().game() == folder.name)
    }

    /// Under the open tuning. A take of it is replayed; otherwise it is started, to be played. With no `godot`, that is
    /// found or asked for.
    pub fn open_project(&mut self, folder: GameFolder, godot: Option<PathBuf>) -> Result<(), Failure> {
        self.close_project();
        if !self.has_take_of(&folder) {
            self.handle_link(LinkCommand::Stop)?;
            self.start_linked_take()?;
        }
        self.project = Some(OpenProject {
            folder,
            state: State::Stuck,
            recording: None,
            subject: None,
            scheduler: Scheduler::default(),
            last_key: None,
            search: None,
            rates: None,
            rate_gaps: None,
            proposal: Proposal::default(),
        });
        self.godot = godot.or(self.godot.take());
        self.prepare_project();
        Ok(())
    }

    fn prepare_project(&mut self) {
        let chosen = self.preferences().godot.clone().filter(|path| path.exists());
        let Some(godot) = self.godot.clone().or(chosen).or_else(find_godot) else {
            return self.dialog.ask(Question::PickPath(FilePurpose::Godot));
        };
        if let Some(open) = &mut self.project {
            let folder = open.folder.clone();
            open.state = State::Opening(Job::start(move |progress| Project::open(folder, &godot, progress)));
        }
    }

    /// It is remembered if it is a Godot that will do.
    pub(crate) fn choose_godot(&mut self, program: &Path) -> Result<(), Failure> {
        let program = timewright_game::check_godot(program)?;
        self.godot = Some(program.clone());
        self.prepare_project();
        self.home.prefer(Preferences { godot: Some(program), ..self.preferences().clone() })
    }

    pub(crate) fn close_project(&mut self) {
        recording::end(self);
        self.project = None;
    }

    pub(crate) fn handle_project(&mut self, command: ProjectCommand) -> Result<(), Failure> {
        let open = self.project.as_ref().ok_or_else(|| Failure::other("open the game's folder first"))?;
        match (command, open.ready()) {
            (ProjectCommand::Close, _) => self.close_project(),
            (_, None) if matches!(open.state, State::Stuck) => self.prepare_project(),
            (_, None) => {}
            (ProjectCommand::Play, Some(project)) => recording::start(self, &project)?,
            (ProjectCommand::StopAndLoop, _) => recording::end_and_loop(self),
            (ProjectCommand::ChoosePlayer(player), _) => {
                self.change(|document| document.change_passes(|passes| passes.choose_player(player)))
            }
            (ProjectCommand::Find(goal), Some(project)) => self.start_search(project, goal),
            (ProjectCommand::CompareRates, Some(project)) => self.start_comparing_rates(project)?,
            (ProjectCommand::ProposeWriteBack, _) => write_back::propose(self)?,
            (ProjectCommand::WriteBack, _) => write_back::write(self)?,
        }
        Ok(())
    }

    /// The loop, or else the whole take: what feel is measured over.
    pub fn measured_span(&self) -> Range<Flicks> {
        self.loop_moments().map_or(Flicks::ZERO..Flicks::LIMIT, |(start, end)| start.clock()..end.clock())
    }

    fn start_search(&mut self, project: Arc<Project>, goal: Goal) {
        let (mut timeline, span) = (self.document.timeline().clone(), self.measured_span());
        let mut from = self.loop_moments().map_or(Stamp::default(), |(start, _)| start);
        if let Ok(whole) = timeline.values().whole()
            && self.is_comparing()
        {
            timeline.retune(whole);
            from = Stamp::default();
        }
        if let Some(open) = &mut self.project {
            let key = open.last_key.clone();
            open.search = Some(Job::start(move |progress| {
                project.find(&timeline, (from, span), (goal, key.as_ref()), progress)
            }));
        }
    }

    fn start_comparing_rates(&mut self, project: Arc<Project>) -> Result<(), Failure> {
        let timeline = self.document.timeline();
        let passes = timeline.passes().ok_or_else(|| Failure::other("play the game first"))?;
        let plan = Plan::replay(passes, &timeline.values().whole()?);
        if let Some(open) = &mut self.project {
            open.rates =
                Some(Job::start(move |progress| project.compare_rates(&plan, &USUAL_RATES, progress)));
        }
        Ok(())
    }

    /// Takes up what the game and the jobs have finished, and starts the pass that is needed next.
    pub(crate) fn follow_project(&mut self) {
        if let Err(failure) = self
            .collect_for_project()
            .and_then(|()| recording::follow(self))
            .and_then(|()| scheduler::follow(self))
        {
            self.complain(&failure);
        }
    }

    fn collect_for_project(&mut self) -> Result<(), Failure> {
        let dragged = self.document.dragged_key().filter(|key| key.is_a_games_value()).cloned();
        let Some(open) = &mut self.project else { return Ok(()) };
        open.turn_to(self.session.document.timeline().passes().map(|passes| &passes.performance));
        open.last_key = dragged.or(open.last_key.take());
        if let State::Opening(job) = &open.state
            && let Some(opened) = job.wait(Default::default())
        {
            open.state = State::Stuck;
            let project = Arc::new(opened?);
            open.state = State::Ready(project.clone());
            return if self.has_take_of(&project.folder) { Ok(()) } else { recording::start(self, &project) };
        }
        if let Some(gaps) = Job::collect(&mut open.rates) {
            open.rate_gaps = Some(gaps?);
        }
        if let Some(found) = Job::collect(&mut open.search).transpose()? {
            self.submit(DocumentCommand::Edit(found.edit.clone()))?;
            self.submit(DocumentCommand::EndGesture)?;
            self.tell(found.to_string());
        }
        Ok(())
    }
}
