use indexmap::IndexMap;

use super::{Clock, Reach, integer, maybe, named, number, priority, seconds};
use crate::arena::Tile;
use crate::time::{Duration, Ease, Scale};
use crate::tuning::{Family, Group, Name, Range, Shape, Timebase};
use crate::world::Button;

section! {
    Qte {
        /// `mash` the button enough times, `hold` it, press it once inside a `timed` window, or press a
        /// `sequence` of buttons in order.
        kind: QteKind = QteKind::Mash => Shape::Choice(QteKind::WORDS);
        /// The button that counts.
        button: Button = Button::Interact
            => Shape::Choice(Button::WORDS), group(Group::Kinds(&[QteKind::Mash, QteKind::Hold, QteKind::Timed]));
        /// For `mash`: the presses needed.
        presses: u32 = 3 => integer(1.0, 10_000.0, (1.0, 30.0), ""), group(Group::Kinds(&[QteKind::Mash]));
        /// For `mash`: holding the button counts as this many presses a second, for players who cannot mash.
        hold_rate: Option<f64> = None
            => number(0.1, 30.0, (1.0, 12.0), "/s").optional(), group(Group::Kinds(&[QteKind::Mash]));
        /// For `hold`: how long the button must stay down. Letting go starts it over.
        hold: Duration = seconds(1.0)
            => Shape::duration(4.0), clock(Timebase::Chosen), group(Group::Kinds(&[QteKind::Hold]));
        /// For `timed`: when the window opens, from the prompt. A press outside it fails.
        window_opens: Duration = seconds(0.8)
            => Shape::duration(4.0), clock(Timebase::Chosen), group(Group::Kinds(&[QteKind::Timed]));
        /// For `timed`: how long the window stays open.
        window: Duration = seconds(0.3)
            => Shape::duration(1.0), clock(Timebase::Chosen), group(Group::Kinds(&[QteKind::Timed]));
        /// For `sequence`: the buttons, in order.
        sequence: Vec<Button> = vec![Button::Light, Button::Heavy, Button::Interact]
            => Shape::Choices(Button::WORDS), group(Group::Kinds(&[QteKind::Sequence]));
        /// For `sequence`: what a wrong button does.
        mistake: Mistake = Mistake::Fail
            => Shape::Choice(Mistake::WORDS), group(Group::Kinds(&[QteKind::Sequence]));
        /// For `timed` and `sequence`: a wrong press this soon after the prompt is forgiven, since it was
        /// meant for the fight.
        grace: Duration = seconds(0.25)
            => Shape::duration(1.0), clock(Timebase::Chosen), group(Group::Kinds(&[QteKind::Timed, QteKind::Sequence]));
        /// It fails when this runs out.
        countdown: Duration = Duration::seconds(3.0) => Shape::duration(10.0), clock(Timebase::Chosen);
        /// The clock that the countdown runs on.
        clock: Clock = Clock::Real => Shape::Choice(Clock::WORDS);
        /// The slow motion that it asks for while the prompt is up.
        scale: Scale = Scale(0.5) => Shape::Number(Range::new(0.0, 1.0, "×")), group(Group::SlowMotion);
        /// When its slow motion is released: at the `first_press`, or at the `end`.
        restore: Restore = Restore::FirstPress => Shape::Choice(Restore::WORDS), group(Group::SlowMotion);
        /// The layer that its request competes on.
        layer: Name = "story".into() => Shape::Reference(Family::Layer), group(Group::SlowMotion);
        /// The highest wins on a `priority` layer, and in a queue.
        priority: i64 = 0 => priority(), group(Group::SlowMotion);
        /// Time to go from 1 to the scale.
        blend_in: Duration = Duration::ZERO
            => Shape::duration(2.0), clock(Timebase::Chosen), group(Group::SlowMotion);
        /// The shape of the blend in.
        ease_in: Ease = Ease::LINEAR => Shape::Ease, group(Group::SlowMotion);
        /// Time to come back to 1 as the countdown runs out.
        blend_out: Duration = Duration::ZERO
            => Shape::duration(2.0), clock(Timebase::Chosen), group(Group::SlowMotion);
        /// The shape of the blend out.
        ease_out: Ease = Ease::LINEAR => Shape::Ease, group(Group::SlowMotion);
        /// Whose clocks its request changes.
        reach: Reach = Reach::All => Shape::Choice(Reach::WORDS), group(Group::SlowMotion);
        /// Its request also reaches actors that are marked immune.
        strong: bool = false => Shape::Toggle, group(Group::SlowMotion);
        /// The follow camera slows with it.
        camera: bool = false => Shape::Toggle, group(Group::SlowMotion);
        /// When off, starting it does nothing and its pad is gone.
        enabled: bool = true => Shape::Toggle;
        /// Stepping on this tile starts it. A pad in a wall moves to the nearest open tile.
        pad: Option<Tile> = None => Shape::Tile.optional(), from_start;
        /// Success throws the player.
        launch: Option<Launch> = None => Shape::Table(Launch::fields()).optional();
        /// The attack that follows success, once any launch has landed.
        follow_up: Option<Name> = None => maybe(Family::Attack);
        /// The effect that success fires.
        on_success: Option<Name> = None => maybe(Family::Effect);
        /// The effect that failure fires. A takeover does not.
        on_failure: Option<Name> = None => maybe(Family::Effect);
    }
}

keywords! {
    QteKind {
        Mash = "mash",
        Hold = "hold",
        Timed = "timed",
        Sequence = "sequence",
    }
}

keywords! {
    Mistake {
        Fail = "fail",
        Restart = "restart",
        Ignore = "ignore",
    }
}

pub(super) fn built_in_qtes() -> IndexMap<Name, Qte> {
    let slow = Qte { scale: Scale(0.25), restore: Restore::End, blend_in: seconds(0.1), ..Qte::default() };
    let grab = Qte {
        presses: 5,
        hold_rate: Some(4.0),
        countdown: seconds(2.0),
        follow_up: named("shove"),
        ..slow.clone()
    };
    let finisher = Qte { kind: QteKind::Timed, countdown: seconds(1.3), follow_up: named("heavy"), ..slow };
    IndexMap::from([("grab".into(), grab), ("finisher".into(), finisher)])
}

keywords! {
    Restore {
        FirstPress = "first_press",
        End = "end",
    }
}

section! {
    Launch {
        /// A `parabola` rises by the height at its middle; `straight` does not.
        path: Path = Path::Parabola => Shape::Choice(Path::WORDS);
        /// The target, from where the player stands. One in a wall or off the map moves to the
        /// nearest open tile.
        offset: [f64; 3] = [4.0, 0.0, 0.0] => Shape::Offset;
        /// How far the parabola rises above the straight line.
        height: f64 = 2.0 => number(0.0, 1000.0, (0.0, 8.0), "tiles");
        /// Time in the air. Zero snaps.
        duration: Duration = Duration::seconds(1.0) => Shape::duration(3.0), clock(Timebase::Chosen);
        /// The clock that the flight runs on.
        clock: Clock = Clock::Real => Shape::Choice(Clock::WORDS);
    }
}

keywords! {
    Path {
        Parabola = "parabola",
        Straight = "straight",
    }
}
