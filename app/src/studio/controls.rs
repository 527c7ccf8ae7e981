//! What the person is holding, and the acts that are waiting for the next tick.

use std::path::PathBuf;

use glam::{Vec2, Vec3Swizzles};
use timewright_sim::tuning::Pilot;
use timewright_sim::world::{Act, Button, Stick, World};

use super::{Input, Mode, Playback, Question, Rebind, Studio};
use crate::base::bindings::{Bindings, Control, Device, Trigger};
use crate::base::failure::Failure;
use crate::present::stage::View;

#[derive(Default)]
pub(super) struct Controls {
    bindings: Bindings,
    bindings_path: Option<PathBuf>,
    held: Vec<(Trigger, Control)>,
    /// The gamepad's, past their dead zone: one moves and one aims.
    sticks: [Vec2; 2],
    /// The point on the floor under the mouse.
    pointed_at: Option<Vec2>,
    waiting: Vec<Act>,
    /// The last press, if it was a mouse button being bound.
    swallowed: Option<Trigger>,
    /// Until then, the pilot plays.
    pub(super) person_plays: bool,
}

impl Controls {
    fn steer(&self) -> Vec2 {
        let push =
            |held: &(Trigger, Control)| if let Control::Steer(way) = held.1 { way } else { Vec2::ZERO };
        self.held.iter().map(push).sum::<Vec2>() + self.sticks[0]
    }

    pub(super) fn is_steering(&self) -> bool {
        self.steer() != Vec2::ZERO
    }

    fn holds(&self, control: Control) -> bool {
        self.held.iter().any(|held| held.1 == control)
    }

    /// The acts for the tick after `world`. After a rewind or the pilot, what that world holds may not
    /// be what the person holds, so they also bring the two together.
    pub(super) fn acts(&mut self, world: &World, view: &View) -> Vec<Act> {
        if !self.person_plays && world.tuning().pilot == Pilot::Auto {
            return self.waiting.drain(..).chain(world.pilot_acts()).collect();
        }
        let stick = Stick::new(view.floor_direction(self.steer()).as_dvec2());
        let mut acts: Vec<_> = (stick != world.stick()).then_some(Act::Move(stick)).into_iter().collect();
        // Aim is recorded only when it matters, or every move of the mouse would be.
        if self.holds(Control::Button(Button::Shoot))
            || self.waiting.iter().any(|act| matches!(act, Act::Down(_)))
        {
            let aim = Stick::new(self.aim(world, view).normalize_or_zero().as_dvec2());
            acts.extend((aim != world.aim_stick()).then_some(Act::Aim(aim)));
        }
        let let_go = |&button: &Button| {
            !self.holds(Control::Button(button)) && !self.waiting.contains(&Act::Up(button))
        };
        acts.extend(
            Button::ALL
                .iter()
                .copied()
                .filter(|&button| world.is_held_by_hand(button))
                .filter(let_go)
                .map(Act::Up),
        );
        acts.append(&mut self.waiting);
        acts
    }

    fn aim(&self, world: &World, view: &View) -> Vec2 {
        match (self.bindings.device, self.pointed_at) {
            (Device::Mouse, Some(point)) => point - world.player().position.xz().as_vec2(),
            _ => view.floor_direction(self.sticks[1]),
        }
    }
}

impl Studio {
    pub(super) fn input(&mut self, input: Input) {
        match input {
            Input::Press(trigger) => self.press(trigger),
            Input::Release(trigger) => self.release(|held| *held == trigger),
            Input::Lost(device) => {
                if device == Device::Gamepad {
                    self.controls.sticks = Default::default();
                }
                self.release(|held| held.device == device);
            }
            Input::Sticks(sticks) => {
                let dead_zone = self.controls.bindings.dead_zone;
                // Round, and rescaled so that the slowest walk starts at its edge.
                let live = |stick: Vec2| {
                    stick.normalize_or_zero()
                        * ((stick.length() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
                };
                let was_steering = self.controls.sticks[0] != Vec2::ZERO;
                self.controls.sticks = sticks.map(live);
                if self.controls.sticks[0] != Vec2::ZERO
                    && !was_steering
                    && self.question.is_none()
                    && !self.is_guarded()
                {
                    self.controls.bindings.device = Device::Gamepad;
                    self.take_the_controls();
                }
            }
            Input::Point(point) => self.controls.pointed_at = Some(point),
        }
    }

    fn press(&mut self, trigger: Trigger) {
        self.controls.swallowed = None;
        let is_repeat = self.controls.held.iter().any(|held| held.0 == trigger);
        match self.question {
            Some(Question::Bind(control, device)) if device == trigger.device => {
                return self.bind(control, trigger);
            }
            // A stray click, or the start of a shortcut, must not record over the take.
            None if !is_repeat
                && !self.is_guarded()
                && (!trigger.has_other_uses() || self.mode() == Mode::Live) => {}
            _ => return,
        }
        let Some(control) = self.controls.bindings.control(&trigger) else { return };
        // With a hand on the mouse, the other one's keys do not take the aim away from it.
        let is_on_mouse_too = self.controls.bindings.trigger(control, Device::Mouse).is_some()
            && control != Control::Button(Button::Shoot);
        if (self.controls.bindings.device, trigger.device) != (Device::Mouse, Device::Keyboard)
            || is_on_mouse_too
        {
            self.controls.bindings.device = trigger.device;
        }
        self.controls.held.push((trigger, control));
        match control {
            Control::Rewind => self.playback(Playback::Rewind(true)),
            Control::Steer(_) => self.take_the_controls(),
            Control::Button(button) => {
                self.take_the_controls();
                self.act(Act::Down(button));
            }
        }
    }

    fn release(&mut self, which: impl Fn(&Trigger) -> bool) {
        let released: Vec<_> = self.controls.held.extract_if(.., |held| which(&held.0)).collect();
        for (_, control) in released {
            match control {
                _ if self.controls.holds(control) => {}
                Control::Rewind => self.playback(Playback::Rewind(false)),
                Control::Button(button) if self.controls.waiting.contains(&Act::Down(button)) => {
                    self.controls.waiting.push(Act::Up(button))
                }
                _ => {}
            }
        }
    }

    pub(super) fn take_the_controls(&mut self) {
        self.controls.person_plays = true;
        if !self.transport.is_held() {
            self.play_on();
        }
    }

    pub(super) fn hand_to_pilot(&mut self) {
        if self.tuning().pilot == Pilot::None {
            return self.tell("This tuning has no pilot. Set Pilot to auto, under Arena.".into());
        }
        self.controls.person_plays = false;
        self.play_on();
    }

    pub(super) fn act(&mut self, act: Act) {
        if !self.transport.is_held() {
            self.controls.person_plays |= matches!(act, Act::Click(_));
            self.play_on();
            self.controls.waiting.push(act);
        }
    }

    pub fn is_pilot_playing(&self) -> bool {
        self.mode() == Mode::Live && !self.controls.person_plays && self.tuning().pilot == Pilot::Auto
    }

    /// Whether the person is holding the control, whatever the playhead shows.
    pub fn is_holding(&self, control: Control) -> bool {
        if let Control::Steer(_) = control {
            self.controls.is_steering()
        } else {
            self.controls.holds(control)
        }
    }

    pub fn is_swallowing_click(&self) -> bool {
        self.controls.swallowed.is_some()
    }

    pub fn bindings(&self) -> &Bindings {
        &self.controls.bindings
    }

    /// Reads the bindings from `path`, and saves changes there.
    pub fn keep_bindings_in(&mut self, path: PathBuf) {
        match crate::files::settings::load::<Bindings>(&path) {
            Ok(bindings) => self.controls.bindings = bindings.clone().with_dead_zone(bindings.dead_zone),
            Err(failure) => self.complain(&failure),
        }
        self.controls.bindings_path = Some(path);
    }

    pub(super) fn rebind(&mut self, rebind: Rebind) {
        match rebind {
            Rebind::Ask(control, device) => return self.question = Some(Question::Bind(control, device)),
            Rebind::DeadZone(share) => {
                self.controls.bindings.dead_zone = share.clamp(0.0, Bindings::WIDEST_DEAD_ZONE)
            }
            Rebind::Defaults => self.controls.bindings = Bindings::default(),
        }
        self.save_bindings();
    }

    fn bind(&mut self, control: Control, trigger: Trigger) {
        self.question = None;
        self.notice = None;
        self.controls.swallowed = Some(trigger.clone()).filter(|trigger| trigger.device == Device::Mouse);
        if trigger.name == "Escape" {
            return;
        }
        if let Some(purpose) = super::actions::purpose_of(&trigger) {
            return self.complain(&Failure::Other(format!("{} is taken: {purpose}", trigger.cap())));
        }
        self.controls.bindings.bind(control, trigger);
        self.save_bindings();
    }

    fn save_bindings(&mut self) {
        if let Some(Err(failure)) = self
            .controls
            .bindings_path
            .as_ref()
            .map(|path| crate::files::settings::save(path, &self.controls.bindings))
        {
            self.complain(&failure);
        }
    }
}
