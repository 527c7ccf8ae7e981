//! What the person is holding, and the acts that are waiting for the next tick.

use glam::Vec2;
use timewright_sim::world::{Act, Button, Stick, World};

use super::{Input, Studio};
use crate::stage::View;

#[derive(Default)]
pub(super) struct Controls {
    steer: Vec2,
    held: Vec<Button>,
    waiting: Vec<Act>,
}

impl Controls {
    pub(super) fn is_steering(&self) -> bool {
        self.steer != Vec2::ZERO
    }

    /// The acts for the tick after `world`. After a rewind, what that world holds may not be what the
    /// person holds, so they also bring the two together.
    pub(super) fn acts(&mut self, world: &World, view: &View) -> Vec<Act> {
        let stick = Stick::new(view.floor_direction(self.steer).as_dvec2());
        let mut acts: Vec<_> = (stick != world.stick()).then_some(Act::Move(stick)).into_iter().collect();
        let let_go =
            |button: &Button| !self.held.contains(button) && !self.waiting.contains(&Act::Up(*button));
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
}

impl Studio {
    pub(super) fn input(&mut self, input: Input) {
        let controls = &mut self.controls;
        match input {
            Input::Steer(steer) => {
                // Letting one of two keys go is no wish to take over.
                let pushed =
                    (steer * steer.signum()).cmpgt(controls.steer * steer.signum()) & steer.cmpne(Vec2::ZERO);
                controls.steer = steer;
                if pushed.any() && !self.transport.is_held() {
                    self.play_on();
                }
            }
            Input::Button(button, down) if down == controls.held.contains(&button) => {}
            Input::Button(button, true) => {
                controls.held.push(button);
                self.act(Act::Down(button));
            }
            Input::Button(button, false) => {
                controls.held.retain(|&held| held != button);
                if controls.waiting.contains(&Act::Down(button)) || self.mode() == super::Mode::Live {
                    self.controls.waiting.push(Act::Up(button));
                }
            }
        }
    }

    pub(super) fn act(&mut self, act: Act) {
        if !self.transport.is_held() {
            self.play_on();
            self.controls.waiting.push(act);
        }
    }

    pub fn is_steering(&self) -> bool {
        self.controls.is_steering()
    }

    /// Whether the person is holding the button, whatever the playhead shows.
    pub fn is_holding(&self, button: Button) -> bool {
        self.controls.held.contains(&button)
    }
}
