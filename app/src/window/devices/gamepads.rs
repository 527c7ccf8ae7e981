//! Watches the gamepads on a thread of its own, so that they wake a window that is at rest.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant, SystemTime};

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};
use glam::Vec2;
use timewright_base::bindings::{Device, Trigger};
use timewright_studio::Input;

use super::hat::Hat;
use super::rumble::Rumble;

/// The low one and the high one.
const MOTORS: [BaseEffectType; 2] =
    [BaseEffectType::Strong { magnitude: u16::MAX }, BaseEffectType::Weak { magnitude: 30_000 }];
/// How long a change of rumble can wait behind a quiet gamepad.
const POLL: Duration = Duration::from_millis(10);
const OLDEST_STAMP: Duration = Duration::from_millis(500);
/// The share of its travel at which a trigger counts. gilrs's own 75% is late for a shot.
const TRIGGER_DOWN: f32 = 0.25;
/// Lower, so that a finger that rests at the edge does not fire again and again.
const TRIGGER_UP: f32 = 0.15;

pub struct Gamepads(Sender<[f32; 2]>);

impl Gamepads {
    /// `tell` gets every input with when it happened, and returns false to stop. `None` if no thread can be started.
    pub fn watch(tell: impl Fn(Input, Instant) -> bool + Send + 'static) -> Option<Self> {
        let (sender, levels) = channel();
        let watch = move || {
            // gilrs's own dead zone is left out, since the designer sets one.
            let builder = GilrsBuilder::new().with_default_filters(false);
            match builder.set_axis_to_btn(TRIGGER_DOWN, TRIGGER_UP).build() {
                Ok(gilrs) => run(gilrs, &levels, tell),
                Err(error) => eprintln!("warning: gamepads cannot be used: {error}"),
            }
        };
        std::thread::Builder::new().name("gamepads".into()).spawn(watch).ok().map(|_| Self(sender))
    }

    /// Those that are plugged in.
    pub fn names() -> Result<Vec<String>, String> {
        let mut gilrs = Gilrs::new().map_err(|error| error.to_string())?;
        // Some systems announce them only a moment later.
        gilrs.next_event_blocking(Some(20 * POLL));
        let name = |(_, pad): (_, gilrs::Gamepad<'_>)| {
            format!("{}{}", pad.name(), if pad.is_ff_supported() { "" } else { " (no rumble)" })
        };
        Ok(gilrs.gamepads().map(name).collect())
    }

    /// The low motor and the high one, from 0 to 1, until they are set again.
    pub fn rumble(&self, levels: [f32; 2]) {
        // With no gamepad support the thread has ended, and has said so.
        self.0.send(levels).ok();
    }
}

fn run(mut gilrs: Gilrs, levels: &Receiver<[f32; 2]>, tell: impl Fn(Input, Instant) -> bool) {
    let mut sticks = Sticks::default();
    let mut hat = Hat::default();
    let mut rumbles = <[Rumble; 2]>::default();
    let mut in_use = None;
    let mut motors = [None, None];
    loop {
        if let Some(event) = gilrs.next_event_blocking(Some(POLL)) {
            for input in hat.inputs(event.event).into_iter().chain(sticks.input(event.event)) {
                // Rumble goes to the gamepad that was pressed last, whenever it was plugged in.
                if matches!(input, Input::Press(_)) && in_use.replace(event.id) != Some(event.id) {
                    motors = MOTORS.map(|motor| start_motor(&mut gilrs, event.id, motor));
                }
                if !tell(input, instant_of(event.time)) {
                    return;
                }
            }
            in_use.take_if(|_| event.event == EventType::Disconnected);
        }
        loop {
            match levels.try_recv() {
                Ok(levels) => rumbles
                    .iter_mut()
                    .zip(levels)
                    .for_each(|(rumble, level)| rumble.ask(level, Instant::now())),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return,
            }
        }
        for (rumble, motor) in rumbles.iter_mut().zip(&motors) {
            if let (Some(gain), Some(motor)) = (rumble.new_gain(Instant::now()), motor) {
                motor.set_gain(gain).ok();
            }
        }
    }
}

/// A pad's own stamps are by the wall clock, which may have been set since.
fn instant_of(time: SystemTime) -> Instant {
    let (now, age) = (Instant::now(), time.elapsed().ok().filter(|&age| age < OLDEST_STAMP));
    age.and_then(|age| now.checked_sub(age)).unwrap_or(now)
}

/// An endless effect at no strength, whose gain is then the rumble. `None` if the gamepad has no motor.
fn start_motor(gilrs: &mut Gilrs, gamepad: gilrs::GamepadId, kind: BaseEffectType) -> Option<Effect> {
    let mut builder = EffectBuilder::new();
    builder.add_effect(BaseEffect { kind, ..Default::default() });
    builder.gain(0.0).gamepads(&[gamepad]).finish(gilrs).ok().filter(|effect| effect.play().is_ok())
}

#[derive(Default)]
struct Sticks([Vec2; 2]);

impl Sticks {
    fn input(&mut self, event: EventType) -> Option<Input> {
        match event {
            EventType::ButtonPressed(button, _) => {
                return Some(Input::Press(Trigger::new(Device::Gamepad, button)));
            }
            EventType::ButtonReleased(button, _) => {
                return Some(Input::Release(Trigger::new(Device::Gamepad, button)));
            }
            EventType::Disconnected => {
                *self = Self::default();
                return Some(Input::Lost(Device::Gamepad));
            }
            // gilrs counts y upward, and the screen counts it down.
            EventType::AxisChanged(Axis::LeftStickX, value, _) => self.0[0].x = value,
            EventType::AxisChanged(Axis::LeftStickY, value, _) => self.0[0].y = -value,
            EventType::AxisChanged(Axis::RightStickX, value, _) => self.0[1].x = value,
            EventType::AxisChanged(Axis::RightStickY, value, _) => self.0[1].y = -value,
            _ => return None,
        }
        Some(Input::Sticks(self.0))
    }
}

#[cfg(test)]
mod tests {
    use gilrs::Button;
    use timewright_base::bindings::Control;
    use timewright_sim::world::{Button as GameButton, EventKind};
    use timewright_studio::testing::studio;

    use super::*;

    #[test]
    fn injected_gamepad_events_move_attack_change_the_prompts_and_let_go_when_unplugged() {
        let mut studio = studio();
        let mut sticks = Sticks::default();
        let code = Button::South.to_nec().unwrap();
        let mut inject = |event, seconds| {
            studio.apply(sticks.input(event).unwrap());
            studio.run_for(seconds);
            (
                studio.world().clone(),
                studio.bindings().cap(Control::Button(GameButton::Interact)),
                studio.history().events().to_vec(),
            )
        };
        let (resting, cap, _) = inject(EventType::AxisChanged(Axis::LeftStickY, 0.15, code), 0.3);
        assert_eq!(
            (resting.expect_fight().player().velocity.length(), cap.as_str()),
            (0.0, "E"),
            "inside the dead zone"
        );
        let (walking, cap, _) = inject(EventType::AxisChanged(Axis::LeftStickY, 0.6, code), 0.3);
        assert!(
            (walking.expect_fight().player().velocity.y + 2.1).abs() < 0.03 && cap == "A",
            "north, at half speed"
        );
        inject(EventType::AxisChanged(Axis::RightStickX, 1.0, code), 0.0);
        let (_, _, events) = inject(EventType::ButtonPressed(Button::RightTrigger2, code), 0.1);
        assert!(
            events.iter().any(|event| event.kind == EventKind::Shot && event.direction.x > 0.99),
            "aimed east"
        );
        let (unplugged, ..) = inject(EventType::Disconnected, 0.5);
        assert!(
            unplugged.expect_fight().player().velocity.length() == 0.0
                && !unplugged.expect_fight().is_held(GameButton::Shoot)
        );
    }
}
