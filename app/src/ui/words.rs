//! Numbers and keys as a designer reads them.

use timewright_sim::time::{Duration, Flicks, Lifetime, Scale};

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
