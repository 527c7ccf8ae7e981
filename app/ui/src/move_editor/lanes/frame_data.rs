//! The lanes of the move itself: its frames, its clip, its windows and its hit-stun.

use egui::Color32;
use timewright_base::{palette, words};
use timewright_present::theme;
use timewright_sim::time::{Duration, Flicks};
use timewright_sim::world::Phase;

use super::dial::{Dial, Span, dial};
use super::{Bar, Lane, Layout, Look, Selection, lane};

impl Layout<'_> {
    /// A stretch of the attack's own clock.
    fn stretch(&self, from: Flicks, length: Flicks, color: Color32) -> Bar {
        let (from, to) = (self.step.when_aged(from), self.step.when_aged(from + length));
        Bar { from, to, color, text: words::frames(length), ..Bar::default() }
    }

    pub(super) fn frames(&self) -> Lane {
        let attack = self.attack;
        let mut from = Flicks::ZERO;
        let phases = [
            (Phase::Startup, "startup", attack.startup),
            (Phase::Active, "active", attack.active),
            (Phase::Recovery, "recovery", attack.recovery),
        ];
        let bars = phases.map(|(phase, word, length)| {
            let bar = self.stretch(from, length.flicks(), palette::phase(phase));
            from += length.flicks();
            Bar { end: Some(dial(&self.key, word, length)), ..bar }
        });
        lane("frames", Selection::Move, theme::TEXT, bars.into())
    }

    /// The clip as it is stretched over the move: its blade's speed at each moment, and its contact under the active frames.
    pub(super) fn clip(&self) -> Option<Lane> {
        let (character, _) = self.studio.performer(self.name);
        let retiming =
            character.retiming(Some(self.name), self.attack).filter(|_| !character.is_built_in())?;
        let lasts = [self.attack.startup, self.attack.active, self.attack.recovery].map(Duration::flicks);
        let room = self.step.when_aged(lasts[0] + lasts[1] + lasts[2]);
        let (ends, limit) = (retiming.contact, retiming.clip.length.max(Flicks::FRAME));
        let dial = |moves: [bool; 2]| Dial {
            key: self.key.join("clip_active"),
            value: ends[usize::from(!moves[0])],
            gearing: limit.over(room.max(Flicks::from_frames(20))),
            span: Some(Span { ends, moves, limit }),
        };
        let speeds = retiming.stroke.speeds();
        let speed = |step: usize| {
            let time = retiming
                .time_at(self.attack, self.step.age_at(room.times(step as f64 / speeds.len() as f64)));
            speeds[((time.share_of(limit) * speeds.len() as f64) as usize).min(speeds.len() - 1)]
        };
        let speeds = Look::Curve((0..speeds.len()).map(speed).collect());
        let whole = Bar { to: room, color: palette::PLAYER, look: speeds, ..Bar::default() };
        let [from, to] = [lasts[0], lasts[0] + lasts[1]].map(|age| self.step.when_aged(age));
        let contact = Bar {
            from,
            to,
            color: palette::phase(Phase::Active),
            start: Some(dial([true, false])),
            body: Some(dial([true, true])),
            end: Some(dial([false, true])),
            ..Bar::default()
        };
        let lane = lane(&retiming.clip.name, Selection::Clip, palette::PLAYER, vec![whole, contact]);
        Some(Lane { note: "clip".into(), ..lane })
    }

    /// It opens a dragged time after `after`, and has a dragged length.
    fn window(
        &self,
        title: &str,
        color: Color32,
        after: Flicks,
        (from_word, from): (&str, Duration),
        (word, length): (&str, Duration),
    ) -> Lane {
        let bar = self.stretch(after + from.flicks(), length.flicks(), color);
        let bar = Bar {
            body: Some(dial(&self.key, from_word, from)),
            end: Some(dial(&self.key, word, length)),
            ..bar
        };
        lane(title, Selection::Windows, color, vec![bar])
    }

    fn combo_window(&self) -> Option<Lane> {
        let attack = self.attack;
        let note = match attack.all_links().collect::<Vec<_>>()[..] {
            [] => return None,
            [(_, next)] => format!("to {next}"),
            ref links => format!("{} links", links.len()),
        };
        let (from, length) = (("combo_from", attack.combo_from), ("combo_window", attack.combo_window));
        Some(Lane { note, ..self.window("combo", palette::GOOD, attack.recovery_starts(), from, length) })
    }

    /// Dim, and where it would be, if the button is only tapped.
    pub(super) fn charge(&self) -> Option<Lane> {
        let length = self.attack.charge?;
        let from = self
            .step
            .charged
            .map_or(self.step.when_aged(self.attack.held_at()), |full| full - length.flicks());
        let (color, end) = (palette::ACCENT, Some(dial(&self.key, "charge", length)));
        let bar = Bar {
            from,
            to: from + length.flicks(),
            color,
            text: words::frames(length.flicks()),
            end,
            ..Bar::default()
        };
        let is_dim = self.step.charged.is_none();
        let note = if is_dim { "not held" } else { "held" }.into();
        Some(Lane { is_dim, note, ..lane("charge", Selection::Move, color, vec![bar]) })
    }

    /// Only those that the move has, and its armour, which is dragged out from nothing.
    pub(super) fn windows(&self, is_a_zombies: bool) -> Vec<Lane> {
        let attack = self.attack;
        let recovery_starts = attack.recovery_starts();
        let mut lanes = Vec::from_iter(self.combo_window());
        if !is_a_zombies {
            let from = attack.dodge_from.flicks();
            let bar = self.stretch(
                recovery_starts + from,
                (attack.recovery.flicks() - from).max(Flicks::ZERO),
                palette::PLAYER,
            );
            lanes.push(lane(
                "dodge cancel",
                Selection::Windows,
                palette::PLAYER,
                vec![Bar { body: Some(dial(&self.key, "dodge_from", attack.dodge_from)), ..bar }],
            ));
        }
        lanes.push(self.window(
            "armour",
            palette::ACCENT,
            Flicks::ZERO,
            ("armour_from", attack.armour_from),
            ("armour", attack.armour),
        ));
        if !is_a_zombies && (attack.parry.flicks() > Flicks::ZERO || attack.hits == 0) {
            lanes.push(self.window(
                "parry",
                theme::TEXT,
                Flicks::ZERO,
                ("parry_from", attack.parry_from),
                ("parry", attack.parry),
            ));
        }
        lanes
    }

    pub(super) fn hitstun(&self) -> Option<Lane> {
        let (from, to) = (self.step.hitstun.first()?.start, self.step.hitstun.last()?.end);
        let color = palette::phase(Phase::Hurt);
        let end = Some(dial(&self.key, "stagger", self.attack.stagger));
        let bar =
            Bar { from, to, color, text: words::frames(self.attack.stagger.flicks()), end, ..Bar::default() };
        Some(lane("hitstun", Selection::Move, color, vec![bar]))
    }
}
