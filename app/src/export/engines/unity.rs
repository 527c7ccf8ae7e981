//! The C# runtime, the tuning as C# that fills it, and curves to paste.

use timewright_sim::time::{Duration, Ease};
use timewright_sim::tuning::{Effect, Key, Name, Qte, Tuning};

use super::File;

pub(super) fn files(tuning: &Tuning, eases: &[(Key, Ease)]) -> Vec<File> {
    let curves: String =
        eases.iter().map(|(key, ease)| format!("{key}\n{}\n\n", ease.to_curve(5e-4).to_unity())).collect();
    vec![
        File::new("Timewright.cs", timewright_assets::UNITY_RUNTIME, "namespace Timewright"),
        File::new("TimewrightDriver.cs", timewright_assets::UNITY_DRIVER, "Exported.Load()"),
        File::new("TimewrightTuning.cs", source(tuning), "// Written by Timewright."),
        File::new("curves.txt", curves, "effects.bullet_time.ease_in"),
    ]
}

/// Anything but plain ASCII is escaped, so that no name can end the literal or its line.
fn literal(name: &str) -> String {
    let unit = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || b" _-.".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    format!("\"{}\"", name.encode_utf16().map(unit).collect::<String>())
}

fn optional(name: &Option<Name>) -> String {
    name.as_ref().map_or("null".into(), |name| literal(name.as_str()))
}

fn number(number: f64) -> String {
    if number.is_finite() { format!("{number:?}") } else { "double.PositiveInfinity".into() }
}

fn seconds(duration: Duration) -> String {
    number(duration.flicks().seconds())
}

fn ease(ease: &Ease) -> String {
    let Ease::Curve(curve) = ease else { return format!("new Ease({})", serde_json::json!(ease)) };
    let keys = curve.keys().iter().map(|key| {
        let numbers = [key.time, key.value, key.in_slope, key.out_slope].map(number);
        let weights = [key.in_weight, key.out_weight].map(|weight| weight.map_or("null".into(), number));
        format!("new Key({}, {})", numbers.join(", "), weights.join(", "))
    });
    format!("new Ease({})", keys.collect::<Vec<_>>().join(", "))
}

fn effect(effect: &Effect, tuning: &Tuning) -> String {
    let Effect { scale, priority, clock, reach, strong, camera, enabled, .. } = effect;
    let duration = effect.duration.flicks().map_or(f64::INFINITY, |length| length.seconds());
    let layer = tuning.time.layers.get_index_of(&effect.layer);
    format!(
        "new Effect {{ Scale = {}, Duration = {}, Layer = {}, Priority = {priority}, Clock = Clock.{clock:?},\n                \
         BlendIn = {}, EaseIn = {}, BlendOut = {}, EaseOut = {},\n                \
         Reach = Reach.{reach:?}, Strong = {strong}, Camera = {camera}, Enabled = {enabled} }}",
        number(scale.get()),
        number(duration),
        layer.unwrap_or_default(),
        seconds(effect.blend_in),
        ease(&effect.ease_in),
        seconds(effect.blend_out),
        ease(&effect.ease_out),
    )
}

fn qte(qte: &Qte, tuning: &Tuning) -> String {
    let Qte { kind, presses, mistake, restore, enabled, .. } = qte;
    let sequence = qte.sequence.iter().map(|button| literal(button.word())).collect::<Vec<_>>().join(", ");
    let launch = qte.launch.as_ref().map_or("null".into(), |launch| {
        let [x, y, z] = launch.offset.map(number);
        let arcs = launch.path == timewright_sim::tuning::Path::Parabola;
        let height = number(launch.height * f64::from(arcs));
        let duration = seconds(launch.duration);
        format!(
            "new Launch {{ X = {x}, Y = {y}, Z = {z}, Height = {height}, Duration = {duration}, Clock = \
             Clock.{:?} }}",
            launch.clock
        )
    });
    format!(
        "new Qte {{ Kind = QteKind.{kind:?}, Button = {}, Presses = {presses}, HoldRate = {}, Hold = {},\n                \
         WindowOpens = {}, Window = {}, Grace = {}, Sequence = new[] {{ {sequence} }},\n                \
         Mistake = Mistake.{mistake:?}, Restore = Restore.{restore:?}, OnSuccess = {}, OnFailure = {}, FollowUp = {}, Enabled = {enabled},\n                \
         Launch = {launch},\n                SlowMotion = {} }}",
        literal(qte.button.word()),
        number(qte.hold_rate.unwrap_or_default()),
        seconds(qte.hold),
        seconds(qte.window_opens),
        seconds(qte.window),
        seconds(qte.grace),
        optional(&qte.on_success),
        optional(&qte.on_failure),
        optional(&qte.follow_up),
        effect(&qte.slow_motion(), tuning),
    )
}

fn source(tuning: &Tuning) -> String {
    let time = &tuning.time;
    let layers = time.layers.iter().map(|(name, layer)| {
        let name = literal(name.as_str());
        let rule = layer.rule;
        let mute = layer.mute;
        let solo = layer.solo;
        let enabled = layer.enabled;
        format!(
            "Layers.Add(new Layer {{ Name = {name}, Rule = Rule.{rule:?}, Mute = {mute}, Solo = {solo}, \
             Enabled = {enabled} }})"
        )
    });
    let effects = tuning
        .effects
        .iter()
        .map(|(name, own)| format!("Effects[{}] = {}", literal(name.as_str()), effect(own, tuning)));
    let qtes = tuning
        .qte
        .iter()
        .map(|(name, own)| format!("Qtes[{}] = {}", literal(name.as_str()), qte(own, tuning)));
    let lines: String =
        layers.chain(effects).chain(qtes).map(|line| format!("            tuning.{line};\n")).collect();
    format!(
        "// Written by Timewright. Export again to change it. Times are in seconds.\n\
         namespace Timewright\n{{\n    public static class Exported\n    {{\n        public static Tuning Load()\n        {{\n            \
         var tuning = new Tuning {{ Combine = Combine.{:?}, Min = {}, Max = {} }};\n{lines}            return tuning;\n        }}\n    }}\n}}\n",
        time.combine,
        number(time.min.get()),
        number(time.max.get()),
    )
}
