//! What the person is holding, and the acts that are waiting for the next tick.

use std::path::PathBuf;

use glam::{Vec2, Vec3Swizzles};
use timewright_base::bindings::{Bindings, Control, Device, Trigger};
use timewright_base::failure::Failure;
use timewright_base::layout::Layout;
use timewright_files::settings;
use timewright_playback::{FightMoment, Moment};
use timewright_present::stage::View;
use timewright_sim::tuning::Pilot;
use timewright_sim::world::{Act, Button, Stick};

#[derive(Default)]
pub(crate) struct Controls {
    bindings: Bindings,
    bindings_path: Option<PathBuf>,
    held: Vec<(Trigger, Control)>,
    /// The gamepad's, past their dead zone: one moves and one aims.
    sticks: [Vec2; 2],
    /// The point on the floor under the mouse.
    pointed_at: Option<Vec2>,
    waiting: Vec<Act>,
    /// The last press was a mouse button being bound.
    is_swallowing_click: bool,
    /// Until then, the pilot plays.
    person_plays: bool,
    presses: u64,
}

impl Controls {
    fn steer(&self) -> Vec2 {
        let push =
            |held: &(Trigger, Control)| if let Control::Steer(way) = held.1 { way } else { Vec2::ZERO };
        self.held.iter().map(push).sum::<Vec2>() + self.sticks[0]
    }

    pub fn is_steering(&self) -> bool {
        self.steer() != Vec2::ZERO
    }

    pub fn holds(&self, control: Control) -> bool {
        self.held.iter().any(|held| held.1 == control)
    }

    /// The acts for the tick after the moment. After a rewind or the pilot, what that world holds may not
    /// be what the person holds, so they also bring the two together.
    pub fn acts(&mut self, moment: &Moment<'_>, view: &View) -> Vec<Act> {
        let Some(moment) = &moment.fight() else { return Vec::new() };
        let world = moment.now;
        if !self.person_plays && world.tuning().pilot == Pilot::Auto {
            return self.waiting.drain(..).chain(world.pilot_acts()).collect();
        }
        let stick = Stick::new(view.floor_direction(self.steer(), moment).as_dvec2());
        let mut acts: Vec<_> = (stick != world.stick()).then_some(Act::Move(stick)).into_iter().collect();
        // Aim is recorded only when it matters, or every move of the mouse would be.
        if self.holds(Control::Button(Button::Shoot))
            || self.waiting.iter().any(|act| matches!(act, Act::Down(_)))
        {
            let aim = Stick::new(self.aim(moment, view).normalize_or_zero().as_dvec2());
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

    fn aim(&self, moment: &FightMoment<'_>, view: &View) -> Vec2 {
        match (self.bindings.device, self.pointed_at) {
            (Device::Mouse, Some(point)) => point - moment.now.player().position.xz().as_vec2(),
            _ => view.floor_direction(self.sticks[1], moment),
        }
    }

    pub fn presses(&self) -> u64 {
        self.presses
    }

    pub fn count_press(&mut self) {
        self.presses += 1;
    }

    pub fn person_plays(&self) -> bool {
        self.person_plays
    }

    pub fn set_person_plays(&mut self, plays: bool) {
        self.person_plays = plays;
    }

    /// The person takes over a game that is not the one that they last pressed anything in.
    pub fn start_afresh(&mut self) {
        self.person_plays = true;
        self.waiting.clear();
    }

    /// For the next tick. A click on the puzzle is the person's own play.
    pub fn queue(&mut self, act: Act) {
        self.person_plays |= matches!(act, Act::Click(_));
        self.waiting.push(act);
    }

    /// Gives the trigger's control, unless it has none or is down already.
    pub fn press(&mut self, trigger: Trigger) -> Option<Control> {
        let is_repeat = self.held.iter().any(|(held, _)| *held == trigger);
        let control = self.bindings.control(&trigger).filter(|_| !is_repeat)?;
        // With a hand on the mouse, the other one's keys do not take the aim away from it.
        let is_other_hand = (self.bindings.device, trigger.device) == (Device::Mouse, Device::Keyboard);
        let is_on_mouse_too = self.bindings.trigger(control, Device::Mouse).is_some()
            && control != Control::Button(Button::Shoot);
        if !is_other_hand || is_on_mouse_too {
            self.use_device(trigger.device);
        }
        self.held.push((trigger, control));
        Some(control)
    }

    /// Gives the controls that nothing holds any more.
    pub fn release(&mut self, which: impl Fn(&Trigger) -> bool) -> Vec<Control> {
        let released = self.held.extract_if(.., |(trigger, _)| which(trigger));
        let mut controls: Vec<_> = released.map(|(_, control)| control).collect();
        controls.retain(|&control| !self.holds(control));
        for &control in &controls {
            if let Control::Button(button) = control
                && self.waiting.contains(&Act::Down(button))
            {
                self.waiting.push(Act::Up(button));
            }
        }
        controls
    }

    /// True if the left stick has just left its dead zone.
    pub fn push_sticks(&mut self, sticks: [Vec2; 2]) -> bool {
        let dead_zone = self.bindings.dead_zone;
        // Round, and rescaled so that the slowest walk starts at its edge.
        let live = |stick: Vec2| {
            stick.normalize_or_zero() * ((stick.length() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
        };
        let was_at_rest = self.sticks[0] == Vec2::ZERO;
        self.sticks = sticks.map(live);
        was_at_rest && self.sticks[0] != Vec2::ZERO
    }

    pub fn point_at(&mut self, point: Vec2) {
        self.pointed_at = Some(point);
    }

    pub fn use_device(&mut self, device: Device) {
        self.bindings.device = device;
    }

    pub fn set_layout(&mut self, layout: Layout) {
        self.bindings.layout = layout;
    }

    pub fn is_swallowing_click(&self) -> bool {
        self.is_swallowing_click
    }

    pub fn swallow_click(&mut self, swallows: bool) {
        self.is_swallowing_click = swallows;
    }

    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// Reads the bindings from `path`, and saves changes there.
    pub fn keep_bindings_in(&mut self, path: PathBuf) -> Result<(), Failure> {
        self.bindings.replace_with(settings::load(self.bindings_path.insert(path))?);
        self.bindings.set_dead_zone(self.bindings.dead_zone);
        Ok(())
    }

    pub fn rebind(&mut self, change: impl FnOnce(&mut Bindings)) -> Result<(), Failure> {
        change(&mut self.bindings);
        match &self.bindings_path {
            Some(path) => settings::save(path, &self.bindings),
            None => Ok(()),
        }
    }
}
