//! The lanes of a combo: each move's frames, then the charges and windows of all, over the victim's hitstun and the gaps in it.

use timewright_base::{palette, words};
use timewright_playback::Practice;
use timewright_present::sound::Waveforms;
use timewright_present::theme;
use timewright_sim::time::Flicks;
use timewright_sim::tuning::Family;
use timewright_studio::Studio;

use super::{Bar, Lane, Layout, Selection, lane};

pub(super) fn lanes(studio: &Studio, practice: &Practice, waveforms: &mut Waveforms) -> Vec<Lane> {
    let tuning = studio.tuning();
    let mut lanes = Vec::new();
    let (mut windows, mut hitstun, mut hit_stop) = (Vec::new(), Vec::new(), Vec::new());
    for (index, step) in practice.steps.iter().enumerate() {
        let cancelled = practice.steps.get(index + 1).map(|next| next.began());
        let Some((name, attack)) = step.attack.as_ref().and_then(|name| tuning.attacks.get_key_value(name))
        else {
            let to = step.began() + tuning.dodge.duration.flicks();
            let bar = Bar {
                from: step.began(),
                to: cancelled.unwrap_or(to).min(to),
                color: palette::PLAYER,
                ..Bar::default()
            };
            lanes.push(lane(step.name(), Selection::Move, theme::TEXT, vec![bar]));
            continue;
        };
        let key = Family::Attack.key().join(name);
        let layout = Layout { studio, tuning, practice, step, name, attack, key, waveforms };
        let is_melee = *name != tuning.gun.attack;
        let bars = if is_melee { cut_short(layout.frames().bars, cancelled) } else { Vec::new() };
        let note = if step.hit.is_none() && attack.hits > 0 {
            "misses".into()
        } else {
            format!("step {}", index + 1)
        };
        lanes.push(Lane {
            note,
            attack: Some(name.clone()),
            ..lane(name.as_str(), Selection::Move, theme::TEXT, bars)
        });
        for own in layout.charge().into_iter().chain(layout.windows(false)).filter(|_| is_melee) {
            let bars = own.bars.into_iter().filter(|bar| bar.to > bar.from).collect();
            merge(&mut windows, Lane { bars: cut_short(bars, cancelled), note: String::new(), ..own });
        }
        layout.hitstun().into_iter().for_each(|own| merge(&mut hitstun, own));
        layout
            .hit_stop()
            .filter(|_| step.hit.is_some())
            .into_iter()
            .for_each(|own| merge(&mut hit_stop, own));
    }
    lanes.extend(windows.into_iter().filter(|lane| !lane.bars.is_empty()));
    let gaps = practice.steps.iter().flat_map(|step| &step.gaps).map(|gap| Bar {
        from: gap.start,
        to: gap.end,
        color: palette::BAD,
        text: words::frames(gap.end - gap.start),
        ..Bar::default()
    });
    let gaps = Lane { note: "can act".into(), ..lane("gaps", Selection::Move, palette::BAD, gaps.collect()) };
    lanes.extend(hitstun.into_iter().chain((!gaps.bars.is_empty()).then_some(gaps)).chain(hit_stop));
    lanes
}

/// What the next move cancels is drawn thin. The whole keeps its edge and its grip.
fn cut_short(bars: Vec<Bar>, cancelled: Option<Flicks>) -> Vec<Bar> {
    let split = |bar: Bar| match cancelled.filter(|&at| at < bar.to) {
        Some(at) => {
            let at = at.max(bar.from);
            let played =
                Bar { from: bar.from, to: at, color: bar.color, text: bar.text.clone(), ..Bar::default() };
            vec![Bar { text: String::new(), ..bar }, played]
        }
        None => vec![bar],
    };
    bars.into_iter().flat_map(split).collect()
}

/// Lanes of one title become one. A value that comes twice on it is dragged at its first bar.
fn merge(lanes: &mut Vec<Lane>, new: Lane) {
    let Some(all) = lanes.iter_mut().find(|own| own.title == new.title) else { return lanes.push(new) };
    all.is_dim &= new.is_dim;
    for bar in new.bars {
        let key = |bar: &Bar| bar.end.as_ref().or(bar.body.as_ref()).map(|dial| dial.key.clone());
        let is_repeat = all.bars.iter().any(|earlier| key(earlier) == key(&bar));
        all.bars.push(if is_repeat { Bar { body: None, end: None, knobs: Vec::new(), ..bar } } else { bar });
    }
}
