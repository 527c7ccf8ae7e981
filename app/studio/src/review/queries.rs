//! What the panels ask that takes a while: a take's findings, and a QTE's odds. Each gives its latest answer, and
//! whether that is still true.

use timewright_analysis::{Finding, Knob, Odds, Players, Trial, findings};
use timewright_base::failure::Failure;
use timewright_base::progress::Progress;
use timewright_sim::take::PlayersAttempt;
use timewright_sim::time::Tick;
use timewright_sim::tuning::{Name, Qte};

use crate::job::Query;
use crate::{Job, Mode, Revision, Session};

/// While the take grows, it is looked over once in this many seconds.
const LOOK_AGAIN: f64 = 3.0;

#[derive(Default)]
pub struct Findings(Query<(Revision, u64, bool), Vec<Finding>>);

impl Findings {
    pub fn ask(&mut self, session: &Session) -> Option<(&Vec<Finding>, bool)> {
        let (document, end) = (&session.document, session.history().end_time().seconds());
        let grown = if session.mode() == Mode::Live { (end / LOOK_AGAIN) as u64 } else { end.to_bits() };
        self.0.ask((document.revision(), grown, session.model_progress().is_some()), || {
            let (history, tuning) = (document.history().clone(), document.last_tuning().clone());
            let cast = session.cast().clone();
            Job::start(move |_| Ok([findings(&history, &tuning), cast.findings(&history, &tuning)].concat()))
        })
    }
}

/// What the designer has set. Shares are percentages.
#[derive(Clone, PartialEq)]
pub struct OddsSettings {
    pub players: Players,
    /// The place in `Players::GROUPS`.
    pub group: usize,
    pub target: Option<f64>,
    pub locked: Vec<Knob>,
}

pub struct OddsAnswer {
    pub groups: [Odds; 3],
    pub map: HeatMap,
    pub solution: Option<(Qte, f64)>,
}

#[derive(Default)]
pub struct OddsQuery {
    odds: Query<(Name, Qte, Revision, Tick, OddsSettings), OddsAnswer>,
    fit: Option<Job<Players>>,
    /// A fit cannot be cancelled, so a newer one waits for it.
    next_fit: Option<Box<dyn FnOnce() -> Players + Send>>,
}

impl OddsQuery {
    /// Among the requests at `tick`.
    pub fn ask(
        &mut self,
        session: &Session,
        (name, qte): (&Name, &Qte),
        tick: Tick,
        asked: &OddsSettings,
    ) -> Option<(&OddsAnswer, bool)> {
        self.odds.ask((name.clone(), qte.clone(), session.document.revision(), tick, asked.clone()), || {
            let (trial, asked) =
                (Trial::new(&session.history().world_at(tick), name.clone(), qte.clone()), asked.clone());
            Job::start(move |progress| answer(&trial, &asked, progress))
        })
    }

    /// Fits the players to the attempts, or with none, to the share that was seen to pass.
    pub fn start_fit(
        &mut self,
        trial: Trial,
        players: Players,
        attempts: Vec<PlayersAttempt>,
        observed: f64,
    ) {
        let fit = move || {
            if attempts.is_empty() {
                trial.fit(&players, observed)
            } else {
                trial.fit_to(&players, &attempts)
            }
        };
        self.next_fit = Some(Box::new(fit));
    }

    pub fn is_fitting(&self) -> bool {
        self.fit.is_some() || self.next_fit.is_some()
    }

    /// It is given once.
    pub fn fitted(&mut self) -> Option<Players> {
        let fitted = Job::collect(&mut self.fit);
        if let Some(fit) = self.next_fit.take_if(|_| self.fit.is_none()) {
            self.fit = Some(Job::start(move |_| Ok(fit())));
        }
        fitted?.ok().filter(|_| !self.is_fitting())
    }
}

fn answer(trial: &Trial, asked: &OddsSettings, progress: &Progress) -> Result<OddsAnswer, Failure> {
    let players = asked.players.skilled(Players::GROUPS[asked.group].1);
    let map = HeatMap::of(trial, &players, progress)?;
    let unlocked: Vec<_> = Knob::ALL.iter().copied().filter(|knob| !asked.locked.contains(knob)).collect();
    let solved = asked.target.and_then(|target| trial.solve(&players, target / 100.0, &unlocked));
    let groups = Players::GROUPS.map(|group| trial.odds(&asked.players.skilled(group.1)));
    Ok(OddsAnswer {
        groups,
        map,
        solution: solved.map(|solved| (solved.qte.clone(), solved.odds(&players).pass_rate)),
    })
}

/// The pass rate over a QTE's own value and its countdown.
pub struct HeatMap {
    /// `None` for a kind whose only knob is the countdown.
    pub knob: Option<Knob>,
    pub rows: Vec<Vec<(Qte, f64)>>,
}

impl HeatMap {
    /// The columns, as shares of the countdown. The QTE as it is lies in the middle.
    pub const SHARES: [f64; 7] = [0.4, 0.6, 0.8, 1.0, 1.25, 1.5, 2.0];

    fn of(trial: &Trial, players: &Players, progress: &Progress) -> Result<Self, Failure> {
        let knob = Knob::of(trial.qte.kind).iter().copied().find(|&knob| knob != Knob::Countdown);
        let trials = knob.map_or(vec![trial.clone()], |knob| {
            let now = knob.get(&trial.qte);
            let step = if knob == Knob::Presses { (now / 5.0).round().max(2.0) } else { now / 4.0 };
            (-3..=3)
                .rev()
                .map(|offset| now + step * f64::from(offset))
                .filter(|&to| to > 0.0)
                .map(|to| trial.turned(knob, to))
                .collect()
        });

        let own = |knob: Knob| knob.get(&trial.qte);
        let cell = |row: &Trial, share: f64| {
            let mut trial = row.turned(Knob::Countdown, share * own(Knob::Countdown));
            // Fewer players keep the map live; the QTE's own cell has them all, to match the figure above it.
            if share != 1.0 || knob.is_some_and(|knob| knob.get(&row.qte) != own(knob)) {
                trial.players = 100;
            }
            progress.check().map(|()| (trial.qte.clone(), trial.odds(players).pass_rate))
        };
        let rows = trials
            .iter()
            .map(|trial| Self::SHARES.iter().map(|&share| cell(trial, share)).collect())
            .collect::<Result<_, _>>()?;
        Ok(Self { knob, rows })
    }
}
