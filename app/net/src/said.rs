//! What a game says, as one JSON object a line. Unknown messages and fields are passed over, and so is a
//! field of the wrong type.

use base64::Engine;
use serde::Deserialize;
use serde_json::Value;
use timewright_sim::take::{Content, Feed, GameFrame, News, Overflow, Timeline};
use timewright_sim::time::Flicks;
use timewright_sim::trace::{Capture, Exported, GameValue};
use timewright_sim::tuning::{Name, Tuning};
use timewright_sim::world::{Happening, Report, Sizing};

use super::fields::{Fields, Skipped, text};
use super::passes;

const LONGEST_NAME: usize = 64;
const NUMBER: &str = "a finite number";
const LARGEST_VALUE: f64 = 1e15;
const MOST_PICTURE_BYTES: usize = 256 << 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Hello {
    pub game: String,
    /// It can replay its own inputs.
    pub can_loop: bool,
}

#[derive(Debug)]
pub enum Said {
    Timed(Box<Timed>),
    News(News),
    /// A pass is over, and all of it has been sent. With why it could not be played, if so.
    Done(Option<String>),
    /// It can replay its own inputs, which it did not know when it said hello.
    CanLoop,
    /// What is wrong with the line.
    Malformed(String),
    /// The rest of its line has counted.
    Skipped(Skipped),
}

#[derive(Debug)]
pub struct Timed {
    /// On the game's own clock.
    pub real: Flicks,
    pub reports: Vec<Report>,
    pub frame: GameFrame,
}

impl Timed {
    /// Once the feed has reached its time.
    pub fn record(self, feed: &mut Feed, timeline: &mut Timeline) -> Result<(), Overflow> {
        let framed = feed.frame(timeline, self.frame);
        self.reports.into_iter().try_for_each(|report| feed.report(timeline, report)).and(framed)
    }
}

pub(super) fn clipped(text: &str, longest: usize) -> String {
    text.trim().chars().filter(|letter| !letter.is_control()).take(longest).collect()
}

pub(super) fn name(text: &str) -> Name {
    clipped(text, LONGEST_NAME).as_str().into()
}

pub(super) fn time(seconds: f64) -> Flicks {
    Flicks::from_seconds(seconds.clamp(0.0, 2.0 * Flicks::LIMIT.seconds()))
}

impl Hello {
    pub(super) fn read(line: &[u8]) -> Option<Self> {
        let message =
            Fields::parse(line).ok().filter(|message| message.raw("hello").as_f64() == Some(1.0))?;
        Some(Self {
            game: named(&message, "game").map_or("A game".into(), |game| game.to_string()),
            can_loop: switch(&message, "loops") == Some(true),
        })
    }
}

impl Said {
    /// What the line says, if that is anything known, and then the fields that were skipped.
    pub fn read(line: &[u8]) -> Vec<Self> {
        if line.trim_ascii().is_empty() {
            return Vec::new();
        }
        match Fields::parse(line) {
            Ok(message) => {
                let said = understand(&message);
                said.into_iter().chain(message.into_skipped().into_iter().map(Self::Skipped)).collect()
            }
            Err(cause) => vec![Self::Malformed(cause)],
        }
    }
}

pub(super) fn number(message: &Fields, field: &'static str) -> Option<f64> {
    message.read(field, NUMBER, Value::as_f64)
}

fn number_or_null(message: &Fields, field: &'static str) -> Option<f64> {
    message.read_nullable(field, NUMBER, Value::as_f64)
}

fn switch(message: &Fields, field: &'static str) -> Option<bool> {
    message.read(field, "true or false", Value::as_bool)
}

/// `None` for a name that is empty.
fn name_in(text: &str) -> Option<Name> {
    Some(name(text)).filter(|name| !name.as_str().is_empty())
}

fn named(message: &Fields, field: &'static str) -> Option<Name> {
    message.read_nullable(field, "a name", text).and_then(name_in)
}

fn actor(message: &Fields, field: &'static str) -> Option<u32> {
    number_or_null(message, field).map(|id| id as u32)
}

fn understand(message: &Fields) -> Option<Said> {
    let is_timed = !message.raw("real").is_null();
    if (!is_timed || message.has("default"))
        && let Some(name) = message.read_nullable("value", "a name", text)
    {
        let value = game_value(message);
        let longest = if value.exported.is_some() { Tuning::LONGEST_GAME_NAME } else { LONGEST_NAME };
        return Some(Said::News(News::Value(clipped(name, longest).as_str().into(), value)));
    }
    if let Some(said) = passes::untimed(message).filter(|_| !is_timed) {
        return Some(said);
    }
    if !is_timed && switch(message, "loops") == Some(true) {
        return Some(Said::CanLoop);
    }
    let reports = reports(message);
    if !message.has("real") {
        return (!reports.is_empty()).then(|| Said::Malformed("it has no `real` time".into()));
    }
    // With no time it is late, and so counts as of now.
    let real = time(number(message, "real").unwrap_or(0.0));
    Some(Said::Timed(Box::new(Timed { real, reports, frame: frame(message) })))
}

fn game_value(message: &Fields) -> GameValue {
    let bounded = |own: f64| own.clamp(-LARGEST_VALUE, LARGEST_VALUE);
    let mut value = GameValue::default();
    [value.min, value.max] = ["min", "max"].map(|field| number_or_null(message, field).map(bounded));
    value.default = number(message, "default").map(bounded).or(value.min).unwrap_or_default();
    let exported =
        message.read_nullable("exported", "a table of names", |own| Exported::deserialize(own).ok());
    if exported.as_ref().is_some_and(|own| !own.axis.is_empty()) {
        // A vector has single precision, in which 0.1 would otherwise read as 0.100000001.
        value.default = (value.default as f32).to_string().parse().unwrap_or(value.default);
    }
    value.exported = exported.map(passes::shortened).map(Into::into);
    value
}

fn reports(message: &Fields) -> Vec<Report> {
    let mut reports = Vec::new();
    reports.extend((switch(message, "reset") == Some(true)).then_some(Report::Reset));
    reports.extend(switch(message, "paused").map(Report::Paused));
    reports.extend(named(message, "event").map(|kind| Report::Event(kind, happening(message))));
    reports.extend(named(message, "release").map(Report::Release));
    reports.extend(named(message, "fire").map(|effect| Report::Fire(effect, sizing(message))));
    let slow_motion = |qte: &Value| if qte.is_null() { Some(None) } else { text(qte).map(name_in) };
    reports.extend(message.read("slow_motion", "a name or null", slow_motion).map(Report::SlowMotion));
    reports
}

fn happening(message: &Fields) -> Happening {
    Happening {
        name: named(message, "name"),
        attacker: actor(message, "attacker").unwrap_or(0),
        victim: actor(message, "victim"),
        damage: number(message, "damage").unwrap_or_default(),
        kill: switch(message, "kill").unwrap_or_default(),
        last_kill: switch(message, "last_kill").unwrap_or_default(),
        combo: number(message, "combo").unwrap_or_default() as u8,
        health: number(message, "health"),
        is_own: switch(message, "own").unwrap_or_default(),
    }
}

fn sizing(message: &Fields) -> Sizing {
    let mut sizing = Sizing::default();
    [sizing.length, sizing.depth] = ["length", "depth"].map(|field| number(message, field));
    [sizing.resistance, sizing.most] = ["resistance", "most"].map(|field| number_or_null(message, field));
    [sizing.attacker, sizing.victim] = ["attacker", "victim"].map(|field| actor(message, field).unwrap_or(0));
    sizing
}

/// A lane holds single precision, in which a large number is infinite.
fn lane_number(value: &Value) -> Option<f32> {
    value.as_f64().map(|own| own as f32).filter(|own| own.is_finite())
}

/// From a table of numbers or switches, or from a list of the names that are on.
fn numbers(message: &Fields, field: &'static str) -> Option<Vec<(Name, f32)>> {
    let of_table = |(key, value): (&String, &Value)| {
        let number = lane_number(value).or(value.as_bool().map(f32::from));
        if number.is_none() {
            message.skip(field, format!("“{}” in `{field}` must be {NUMBER}", name(key)));
        }
        Some((name(key), number?))
    };
    let of_list = |value: &Value| {
        if text(value).is_none() {
            message.skip(field, format!("a list in `{field}` must hold names"));
        }
        Some((name(text(value)?), 1.0))
    };
    // One more than there is room for, so that the excess is noticed.
    let most = Capture::MOST_SERIES + 1;
    message.read_nullable(field, "a table or a list", |given| match given {
        Value::Object(table) => Some(table.iter().filter_map(of_table).take(most).collect()),
        Value::Array(names) => Some(names.iter().filter_map(of_list).take(most).collect()),
        _ => None,
    })
}

fn frame(message: &Fields) -> GameFrame {
    GameFrame {
        scale: message.read("scale", NUMBER, lane_number),
        inputs: numbers(message, "inputs"),
        watched: numbers(message, "watch").unwrap_or_default(),
        picture: picture(message),
        ..passes::frame(message)
    }
}

fn picture(message: &Fields) -> Option<Content> {
    let decode = |value| base64::engine::general_purpose::STANDARD.decode(text(value)?).ok();
    let bytes = message.read_nullable("picture", "base64", decode)?;
    if bytes.len() > MOST_PICTURE_BYTES {
        message.skip("picture", format!("a picture is past the limit of {} KB", MOST_PICTURE_BYTES >> 10));
        return None;
    }
    Some(Content::new(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As Godot 4's `JSON.stringify` and `str`, C#'s `ToString` and Json.NET, Python's `json` and `str`, and C write them.
    const NO_NUMBERS: [&str; 18] = [
        "null",
        "1e99999",
        "-1e99999",
        "nan",
        "inf",
        "-inf",
        "inf_neg",
        "NaN",
        "Infinity",
        "-Infinity",
        "∞",
        "-∞",
        "\"NaN\"",
        "None",
        "True",
        "-nan(ind)",
        "[1]",
        "{\"x\": NaN}",
    ];

    fn read(line: &str) -> (Box<Timed>, Vec<&'static str>) {
        let mut said = Said::read(line.as_bytes()).into_iter();
        let Some(Said::Timed(timed)) = said.next() else { panic!("{line} was lost") };
        let field = |said| if let Said::Skipped(skipped) = said { skipped.field } else { panic!("{said:?}") };
        (timed, said.map(field).collect())
    }

    #[test]
    fn a_bad_field_is_named_and_the_line_reads_as_it_would_without_it() {
        let rest = r#""event": "hit", "name": "a \"NaN\": nan, \\", "fire": "stop", "victim": 2"#;
        let (without, skipped) = read(&format!(r#"{{"real": 0, {rest}}}"#));
        assert!(without.reports.len() == 2 && skipped.is_empty());
        for field in
            ["real", "damage", "health", "combo", "length", "depth", "scale", "kill", "paused", "reset"]
        {
            for bad in NO_NUMBERS {
                let time = if field == "real" { "" } else { r#""real": 0,"# };
                let (timed, skipped) =
                    read(&format!(r#"{{{time} "{field}":{bad}, {rest}, "future": {bad}}}"#));
                assert_eq!((format!("{timed:?}"), skipped), (format!("{without:?}"), vec![field]), "{bad}");
            }
        }
        for field in
            ["resistance", "most", "attacker", "release", "slow_motion", "inputs", "watch", "picture"]
        {
            let (timed, skipped) = read(&format!(r#"{{"real": 0, {rest}, "{field}": NaN}}"#));
            assert_eq!((format!("{timed:?}"), skipped), (format!("{without:?}"), vec![field]));
        }
    }

    #[test]
    fn a_bad_entry_of_a_table_spares_the_others() {
        for bad in NO_NUMBERS.into_iter().chain(["1e300"]) {
            let line = format!(
                r#"{{"real": 1, "watch": {{"a": {bad}, "b": 2, "c": {bad}}}, "inputs": ["jump", 7]}}"#
            );
            let (timed, skipped) = read(&line);
            assert_eq!(
                (timed.frame.watched, timed.frame.inputs),
                (vec![("b".into(), 2.0)], Some(vec![("jump".into(), 1.0)]))
            );
            assert_eq!(skipped, ["inputs", "watch"]);
        }
    }

    #[test]
    fn null_is_no_fault_where_it_means_none() {
        let line = r#"{"real": 1, "fire": "stop", "resistance": null, "most": null, "victim": null, "slow_motion": null}"#;
        let (timed, skipped) = read(line);
        assert_eq!(timed.reports, [Report::Fire("stop".into(), Sizing::default()), Report::SlowMotion(None)]);
        assert!(skipped.is_empty());
        let said = Said::read(br#"{"value": "speed", "default": 2, "min": null, "max": Infinity}"#);
        let [Said::News(News::Value(_, value)), Said::Skipped(skipped)] = &said[..] else {
            panic!("{said:?}")
        };
        assert_eq!((value.default, value.min, value.max, skipped.field), (2.0, None, None, "max"));
    }

    #[test]
    fn a_line_that_is_no_json_object_is_still_malformed() {
        for line in ["{real: 1}", r#"{"real": NaN"#, r#"{"real": 1, "name": "cut"#, "NaN", r#"{"real": 1,5}"#]
        {
            assert!(matches!(Said::read(line.as_bytes())[..], [Said::Malformed(_)]), "{line}");
        }
    }
}
