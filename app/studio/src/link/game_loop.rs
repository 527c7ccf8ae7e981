//! A loop that the linked game plays by replaying its own inputs, and whether each pass matches the recording.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::json;
use timewright_base::failure::Failure;
use timewright_base::words;
use timewright_sim::take::History;
use timewright_sim::time::{Flicks, Tick};
use timewright_sim::world::{Event, EventKind};

use crate::Studio;

/// The game's own events that frame a pass, or say that it cannot make one.
const START: &str = "loop_start";
const END: &str = "loop_end";
const REFUSED: &str = "loop_refused";

pub struct GameLoop {
    /// In the take's time.
    pub recorded: Range<Flicks>,
    pub passes: u32,
    /// How the last pass differed from the recording.
    pub difference: Option<String>,
    began: Option<Flicks>,
    /// The take's time up to which events have been looked through.
    seen_until: Flicks,
}

pub(crate) fn loop_in_game(studio: &mut Studio) -> Result<(), Failure> {
    let marks = studio
        .document
        .marked_loop()
        .ok_or_else(|| Failure::other("mark a loop first: drag in the loop lane, or press V"))?;
    let (recorded, seen_until) = (marks.start.clock()..marks.end.clock(), studio.history().end_time());
    let game = studio.game_mut().filter(|game| game.hello.can_loop);
    let game = game.ok_or_else(|| {
        Failure::other("this needs a linked game that can reset its scene: see loop_with in the manual")
    })?;
    let ends = game.feed.game_time(recorded.start).zip(game.feed.game_time(recorded.end));
    let (from, to) = ends
        .ok_or_else(|| Failure::other("the game has been linked anew since that loop, so play it again"))?;
    game.peer.send("loop", &json!({ "from": from.seconds(), "to": to.seconds() }));
    game.looping = Some(GameLoop { recorded, passes: 0, difference: None, began: None, seen_until });
    studio.change(|document| document.suspend_loop());
    studio.session.go_live();
    Ok(())
}

pub(crate) fn restart_game(studio: &mut Studio) {
    if let Some(game) = studio.game_mut() {
        game.peer.send("loop", &json!(null));
        game.looping = None;
        studio.change(|document| document.set_loop(None));
        studio.session.go_live();
    }
}

pub(crate) fn judge_game_loop(studio: &mut Studio) {
    let history = studio.session.document.history();
    let Some(game) = studio.link.as_mut().and_then(|link| link.game.as_mut()) else { return };
    let Some(looping) = game.looping.as_mut().filter(|_| studio.session.document.timeline().is_caught_up())
    else {
        return;
    };
    let events = history.events();
    let fresh = &events[events.partition_point(|event| event.real <= looping.seen_until)..];
    looping.seen_until = history.end_time();
    for event in fresh {
        match event.word() {
            START => looping.began = Some(event.real),
            END if let Some(began) = looping.began.take() => {
                let is_as_recorded = game.retuned_at <= looping.recorded.start;
                looping.passes += 1;
                looping.difference =
                    difference(history, [looping.recorded.clone(), began..event.real], is_as_recorded);
            }
            REFUSED => {
                game.looping = None;
                let cause = "the game has no recording of that stretch: it has reset its scene since, or was replaying then";
                return studio.complain(&Failure::Other(cause.into()));
            }
            _ => {}
        }
    }
}

/// Under other values a watched number is meant to end elsewhere, so only the events are compared then.
fn difference(history: &History, spans: [Range<Flicks>; 2], is_as_recorded: bool) -> Option<String> {
    let is_the_games = |event: &&Event| {
        !matches!(event.kind, EventKind::EffectStart | EventKind::EffectEnd | EventKind::Ignored)
            && ![START, END].contains(&event.word())
    };
    let mut counts = BTreeMap::<String, [u32; 2]>::new();
    for (side, span) in spans.iter().enumerate() {
        let later = &history.events()[history.events().partition_point(|event| event.real < span.start)..];
        for event in later.iter().take_while(|event| event.real <= span.end).filter(is_the_games) {
            let name = event.name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
            counts.entry(format!("{}{name}", event.word())).or_default()[side] += 1;
        }
    }
    if let Some((event, [recorded, replayed])) = counts.iter().find(|(_, [a, b])| a != b) {
        return Some(format!("“{event}”: {recorded} in the recording, and {replayed} in the replay"));
    }
    let rate = history.tick_rate();
    let [recorded_end, replayed_end] = spans.map(|span| rate.tick_at(span.end));
    let slack = rate.per_second().div_ceil(30);
    history.capture().filter(|_| is_as_recorded)?.watched().iter().find_map(|(name, series)| {
        let (low, high) =
            series.range(Tick(recorded_end.0.saturating_sub(slack)), Tick(recorded_end.0 + slack));
        let replayed = series.at(replayed_end);
        let tolerance = 1e-3 * (1.0 + replayed.abs());
        let [was, is] = [series.at(recorded_end), replayed].map(|number| words::number(number.into()));
        (!(low - tolerance..=high + tolerance).contains(&replayed))
            .then(|| format!("“{name}” ended at {was} in the recording, and at {is} in the replay"))
    })
}
