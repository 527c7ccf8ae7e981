use super::*;
use crate::time::{Ease, NamedEase};

fn ease(typed: &str) -> Ease {
    tuning(&format!("effects.a.ease_in = {typed}"), &[]).effects["a"].ease_in.clone()
}

fn unity(keys: &[&str]) -> Ease {
    let keys: Vec<_> = keys.iter().map(|key| format!("{{\"serializedVersion\":\"3\",{key}}}")).collect();
    let json = format!(
        "{{\"curve\":{{\"m_Curve\":[{}],\"m_PreInfinity\":2,\"m_PostInfinity\":2}}}}",
        keys.join(",")
    );
    ease(&format!("'UnityEditor.AnimationCurveWrapperJSON:{json}'"))
}

#[test]
fn there_are_31_eases_and_each_runs_from_0_to_1() {
    assert_eq!(NamedEase::all().count(), 31);
    for named in NamedEase::all() {
        assert_eq!(ease(&format!("'{}'", named.to_string().to_uppercase())), Ease::Named(named));
        assert_near(named.at(1e-9), 0.0, 2e-3);
        assert_near(named.at(1.0 - 1e-9), 1.0, 2e-3);
    }
}

#[test]
fn eases_have_the_values_of_their_formulas() {
    let expected = [
        ("InSine", 0.5, 1.0 - 0.5_f64.sqrt()),
        ("OutQuad", 0.25, 0.4375),
        ("InOutCubic", 0.75, 0.9375),
        ("InQuart", 0.5, 0.0625),
        ("OutQuint", 0.5, 0.96875),
        ("InExpo", 0.5, 0.03125),
        ("OutCirc", 0.4, 0.8),
        ("InBack", 0.5, -0.0876975),
        ("InOutBack", 0.25, -0.09968184),
        ("OutBounce", 0.5, 0.765625),
        // A whole period in, the wave is back at −1 whatever its amplitude.
        ("OutElastic", 0.3, 0.875),
        ("InElastic", 0.7, 0.125),
        ("InOutElastic", 0.725, 1.0 - 0.5 * libm::exp2(-4.5)),
        // A quarter period in, it is at √(amplitude² − 1).
        ("OutElastic", 0.075, 1.0 + libm::exp2(-0.75) * (1.70158_f64 * 1.70158 - 1.0).sqrt()),
    ];
    for (name, u, value) in expected {
        assert_near(ease(&format!("'{name}'")).at(u), value, 1e-7);
    }
}

#[test]
fn keys_are_hermite_and_stretch_to_the_last_key() {
    assert_near(ease("[{ time = 0, value = 0 }, { time = 1, value = 1 }]").at(0.25), 0.15625, 1e-12);
    assert_near(
        ease("[{ time = 0, value = 0 }, { time = 2, value = 1, in_slope = 1 }]").at(0.5),
        0.25,
        1e-12,
    );
}

#[test]
fn a_unity_curve_uses_its_weights_only_where_it_says_so() {
    let with_modes = |first, second| {
        unity(&[
            &format!(
                r#""time":0.0,"value":0.0,"inSlope":0.0,"outSlope":0.0,"weightedMode":{first},"outWeight":0.8"#
            ),
            &format!(
                r#""time":1.0,"value":1.0,"inSlope":0.0,"outSlope":0.0,"weightedMode":{second},"inWeight":0.0"#
            ),
        ])
    };
    assert_near(with_modes(1, 2).at(0.5), 0.5, 1e-12);
    // Halfway along the Bézier, time is (3 × 0.8 + 3 × 1 + 1) / 8.
    assert_near(with_modes(2, 1).at(0.8), 0.5, 1e-9);
}

#[test]
fn an_infinite_slope_is_a_step() {
    let copied =
        unity(&[r#""time":0,"value":0.2,"outSlope": Infinity"#, r#""time":1,"value":1,"inSlope":-Infinity"#]);
    let typed = ease("[{ time = 0, value = 0.2, out_slope = inf }, { time = 1, value = 1 }]");
    for step in [copied, typed] {
        assert_eq!([step.at(0.99), step.at(1.0)], [0.2, 1.0]);
    }
}
