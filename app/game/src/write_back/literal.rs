//! A value as Godot's files spell it.

use timewright_sim::trace::ValueKind;

/// One number, or a vector's.
pub(super) struct Literal {
    pub kind: ValueKind,
    pub numbers: Vec<f64>,
}

/// As the game holds it.
pub(super) fn as_kind(number: f64, kind: ValueKind) -> f64 {
    match kind {
        ValueKind::Number => number,
        ValueKind::Whole => number.round(),
        ValueKind::Switch => f64::from(number != 0.0),
    }
}

impl Literal {
    /// A float keeps its point, or a variable whose type is inferred would become an int.
    pub fn in_a_script(&self) -> String {
        let spelled = |&number: &f64| match self.kind {
            ValueKind::Switch => (number != 0.0).to_string(),
            ValueKind::Number if number.fract() == 0.0 => format!("{number:.1}"),
            ValueKind::Number | ValueKind::Whole => number.to_string(),
        };
        self.joined(self.numbers.iter().map(spelled).collect())
    }

    /// As the editor writes it, so that its next save changes nothing.
    pub fn in_a_scene(&self) -> String {
        match self.numbers.len() {
            1 => self.in_a_script(),
            _ => self.joined(self.numbers.iter().map(ToString::to_string).collect()),
        }
    }

    fn joined(&self, axes: Vec<String>) -> String {
        match &axes[..] {
            [one] => one.clone(),
            _ => format!(
                "Vector{}{}({})",
                axes.len(),
                if self.kind == ValueKind::Whole { "i" } else { "" },
                axes.join(", ")
            ),
        }
    }

    /// False for an expression, which only Godot can work out.
    pub fn differs_from(&self, text: &str) -> bool {
        let inner = text
            .strip_prefix("Vector")
            .and_then(|rest| rest.split_once('(')?.1.strip_suffix(')'))
            .unwrap_or(text);
        let number = |own: &str| {
            own.trim().replace('_', "").parse().ok().or(own.trim().parse::<bool>().ok().map(f64::from))
        };
        let is_other =
            |(found, own): (&f64, &f64)| (as_kind(*found, self.kind) - own).abs() > 1e-6 * own.abs();
        let found: Option<Vec<f64>> = inner.split(',').map(number).collect();
        found.is_some_and(|found| {
            found.len() != self.numbers.len() || found.iter().zip(&self.numbers).any(is_other)
        })
    }
}
