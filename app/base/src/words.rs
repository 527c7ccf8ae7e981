//! Numbers and keys as a designer reads them.

use timewright_analysis::{AttackTimes, FollowingCost, FrameData, Measure, Odds, Outcome, Outcomes};
use timewright_sim::time::{Duration, Flicks, Lifetime, Scale, Unit};
use timewright_sim::trace::LengthUnit;
use timewright_sim::tuning::{Field, Key, Name, Value};
use timewright_sim::world::{Event, EventKind, PlacedProp};

/// With no more decimals than it needs, up to four.
pub fn number(value: f64) -> String {
    if value != 0.0 && !(1e-4..1e9).contains(&value.abs()) {
        return format!("{value:.1e}");
    }
    format!("{value:.4}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Two decimals, or more where that would make a crawl look like a freeze.
pub fn scale(scale: Scale) -> String {
    match scale.get() {
        value @ (0.0 | 0.095..1000.0) => format!("{value:.2}"),
        value @ 0.001..0.095 if (value * 100.0 - (value * 100.0).round()).abs() < 0.05 => {
            format!("{value:.2}")
        }
        value @ 0.001..0.095 => format!("{value:.3}"),
        value => format!("{value:.0e}"),
    }
}

pub fn duration(duration: Duration) -> String {
    format!("{} {}", number(duration.amount()), duration.unit().symbol())
}

pub fn lifetime(lifetime: Lifetime) -> String {
    match lifetime {
        Lifetime::For(length) => duration(length),
        Lifetime::Forever => "forever".into(),
    }
}

/// In both of the units that designers count in.
pub fn seconds_and_frames(length: Flicks) -> String {
    format!(
        "{} s, {} f",
        number((length.seconds() * 1e3).round() / 1e3),
        number((length.over(Flicks::FRAME) * 10.0).round() / 10.0)
    )
}

/// `blend_in` as "Blend in".
pub fn label(key: &str) -> String {
    let words = key.replace('_', " ").replace("qte", "QTE");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What designers call a value.
pub fn title(field: &timewright_sim::tuning::Field) -> String {
    field.title.map_or_else(|| label(field.key), Into::into)
}

/// A game's own value goes by its own name.
pub fn title_at(key: &Key, field: &timewright_sim::tuning::Field) -> String {
    if key.is_a_games_value() {
        label(&game_value(&key.parts()[1]).1.replace('.', " "))
    } else {
        title(field)
    }
}

/// Where a game's value lives, and its variable: "Player" or "bee.gd", and "buzz". The first may be empty.
pub fn game_value(name: &str) -> (&str, &str) {
    let (place, variable) = name.rsplit_once(':').unwrap_or(("", name));
    (place.trim_end_matches(":.").rsplit([':', '/']).next().unwrap_or(place), variable)
}

pub fn length(length: f64, unit: LengthUnit) -> String {
    format!("{length:.*} {}", if unit == LengthUnit::Pixel { 1 } else { 2 }, unit.word())
}

/// A time is in frames.
pub fn measure(measure: Measure, amount: f64, unit: LengthUnit) -> String {
    match measure {
        _ if measure.is_a_time() => format!("{} f", frames(Flicks::from_seconds(amount))),
        Measure::Speed => format!("{}/s", length(amount, unit)),
        _ => length(amount, unit),
    }
}

/// A count of frames, to a tenth.
pub fn frames(length: Flicks) -> String {
    number((10.0 * length.over(Flicks::FRAME)).round() / 10.0)
}

/// Start-up, active, recovery and advantage, in frames.
pub fn frame_data(data: &FrameData) -> [String; 4] {
    let sign = if data.advantage > Flicks::ZERO { "+" } else { "" };
    [
        frames(data.startup),
        frames(data.active),
        frames(data.recovery),
        format!("{sign}{}", frames(data.advantage)),
    ]
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub fn failures(odds: &Odds) -> String {
    let causes = [
        (odds.late, "late"),
        (odds.early, "early"),
        (odds.too_slow, "too slow"),
        (odds.wrong_button, "wrong button"),
    ];
    let causes: Vec<_> = causes
        .iter()
        .filter(|cause| cause.0 >= 0.005)
        .map(|(share, cause)| format!("{} {cause}", percent(*share)))
        .collect();
    if causes.is_empty() { "Hardly any fail.".into() } else { format!("Failures: {}.", causes.join(", ")) }
}

pub fn event_gist(event: Option<&Event>) -> String {
    event.map_or("no more events".into(), |event| {
        format!(
            "{} {}{} at {:.3} s",
            event.word(),
            event.name.as_ref().map_or("", Name::as_str),
            Some(event.damage())
                .filter(|&damage| damage > 0.0)
                .map(|damage| format!(" for {}", number(damage)))
                .unwrap_or_default(),
            event.real.seconds()
        )
    })
}

/// The table of outcomes, for the studio and the command line alike.
/// A label, and a cell for each side.
pub fn outcome_rows(sides: &[Outcomes]) -> Vec<(String, Vec<String>)> {
    let frames = |seconds: f64| format!("{:.1} f", 60.0 * seconds);
    let row = |label: &str, cell: &dyn Fn(&Outcomes) -> String| {
        (label.to_owned(), sides.iter().map(cell).collect())
    };
    let count = |label: &str, outcome: Outcome, cell: &dyn Fn(&Outcomes) -> String| {
        row(label, &|side| if side.unreported.contains(&outcome) { "unknown".into() } else { cell(side) })
    };
    let mut rows = vec![row("Length", &|side| format!("{:.2} s", side.length))];
    for &own in Measure::ALL {
        let text = |side: &Outcomes| {
            side.feel.as_ref().map(|feel| Some(measure(own, feel.measure(own)?, feel.unit)))
        };
        let Some(first) = sides.iter().find_map(|side| text(side).flatten()) else { continue };
        // A length's unit goes in the label, or its cells would not fit their columns.
        let unit = first.split_once(' ').filter(|_| !own.is_a_time()).map_or("", |(_, unit)| unit);
        let cell = |side: &Outcomes| match text(side) {
            Some(text) => text.map_or("none".into(), |text| text.trim_end_matches(unit).trim_end().into()),
            None => "not played".into(),
        };
        rows.push(row(format!("{}, {unit}", own.title()).trim_end_matches(", "), &cell));
    }
    let counts = [
        count("Hits", Outcome::Hits, &|side| side.hits.to_string()),
        count("Kills", Outcome::Kills, &|side| side.kills.to_string()),
        count("Damage dealt", Outcome::DamageDealt, &|side| number(side.damage_dealt)),
        count("Damage taken", Outcome::DamageTaken, &|side| number(side.damage_taken)),
        count("QTEs won", Outcome::QteSuccesses, &|side| {
            format!("{} of {}", side.qte_successes, side.qte_successes + side.qte_failures)
        }),
    ];
    // A game that only moves has no use for five rows of "unknown".
    let only_moves = |side: &Outcomes| side.feel.as_ref().is_none_or(|feel| !feel.motions.is_empty());
    let is_known = |(_, cells): &(String, Vec<String>)| cells.iter().any(|cell| cell != "unknown");
    if counts.iter().any(is_known) || !sides.iter().any(only_moves) {
        rows.extend(counts);
    }
    rows.extend([
        row("Time slowed", &|side| percent(side.share_slowed)),
        row("Time frozen", &|side| percent(side.share_frozen)),
        row("Longest freeze", &|side| frames(side.longest_freeze)),
    ]);
    let has_helped_swings =
        |cost: &FollowingCost| cost.swings_helped + cost.swings_lost + cost.blows_held_back > 0;
    if sides.iter().any(|side| has_helped_swings(&side.following)) {
        rows.extend([
            row("Swings that were helped", &|side| side.following.swings_helped.to_string()),
            row("…by waiting", &|side| format!("{:.0} f", 60.0 * side.following.waited)),
            row("…by closing in, tiles", &|side| format!("{:.1}", side.following.closed_in)),
            row("Swings that were lost", &|side| side.following.swings_lost.to_string()),
            row("Blows held back", &|side| side.following.blows_held_back.to_string()),
        ]);
    }
    if sides.iter().any(|side| side.following.qtes_helped > 0) {
        rows.extend([
            row("QTEs that were helped", &|side| side.following.qtes_helped.to_string()),
            row("…by further presses", &|side| side.following.presses_added.to_string()),
        ]);
    }
    for name in sides.iter().flat_map(|side| side.attacks.keys()).collect::<std::collections::BTreeSet<_>>() {
        let time = |side: &Outcomes, of: fn(&AttackTimes) -> f64| {
            side.attacks.get(name).map_or("none".into(), |times| frames(of(times)))
        };
        rows.push(row(&format!("{name}: press to hit"), &|side| time(side, |times| times.press_to_hit)));
        rows.push(row(&format!("{name}: press to control"), &|side| {
            time(side, |times| times.press_to_control)
        }));
    }
    rows
}

/// What following did for a QTE that asked for more than was recorded.
pub fn overtime(presses: u32) -> String {
    match presses {
        0 => "held for longer than recorded".into(),
        1 => "1 more press, at the recorded pace".into(),
        _ => format!("{presses} more presses, at the recorded pace"),
    }
}

/// Equal counts must not read as a finding that the values make no difference.
pub fn outcome_caveat(sides: &[Outcomes]) -> Option<&'static str> {
    (sides.len() > 1 && sides.iter().any(|side| side.is_borrowed)).then_some(
        "Hits, kills, damage and QTEs are as the game recorded them. Only time is replayed under each.",
    )
}

pub fn prop_name(prop: &PlacedProp<'_>) -> String {
    prop.copy.map_or(prop.name.to_string(), |copy| format!("{} #{copy}", prop.name))
}

pub fn limit_met(events: &[Event]) -> Option<String> {
    let event = events.iter().find(|event| event.kind == EventKind::Limit)?;
    Some(format!("At {:.2} s the take meets the limit of {}.", event.real.seconds(), event.name.as_ref()?))
}

/// A length of whole frames, in seconds if `like` is and they come out even.
pub fn snapped(length: Flicks, like: Option<Duration>) -> String {
    let frames = length.over(Flicks::FRAME).round().max(0.0) + 0.0;
    let in_seconds = like.is_none_or(|like| like.unit() != Unit::Frames) && frames % 3.0 == 0.0;
    if in_seconds { format!("{}s", number(frames / 60.0)) } else { format!("{frames}f") }
}

/// A value with no quotes, and a space before a duration's unit.
pub fn value(value: &Value) -> String {
    match value {
        Value::String(text) => text
            .parse::<Duration>()
            .ok()
            .filter(|_| text.ends_with(['s', 'f']))
            .map_or_else(|| text.clone(), duration),
        Value::Number(amount) if amount.is_f64() => number(amount.as_f64().unwrap_or_default()),
        _ => Field::typed(value).replace('"', ""),
    }
}

/// At most that many letters, the last of them an ellipsis if it was cut.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.into()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

/// As in 1:05.
pub fn minutes(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

/// At most `most` lines. If there are more, the last one counts those that are left out.
pub fn at_most(most: usize, mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > most {
        let left_out = lines.split_off(most - 1).len();
        lines.push(format!("and {left_out} more"));
    }
    lines
}
