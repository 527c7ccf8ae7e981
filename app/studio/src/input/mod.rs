//! What a key, button or stick does to the studio.

pub mod controls;

use timewright_base::bindings::{Bindings, Control, Device, Trigger};
use timewright_base::failure::Failure;
use timewright_base::layout::Layout;
use timewright_sim::tuning::Pilot;
use timewright_sim::world::Act;

use super::{Input, Mode, Playback, Question, Rebind, Studio};
use crate::transport::loops;

pub(crate) type PurposeOfKey = fn(&Trigger) -> Option<&'static str>;

impl Studio {
    pub(super) fn input(&mut self, input: Input) -> Result<(), Failure> {
        match input {
            Input::Press(trigger) => self.press(trigger)?,
            Input::Release(trigger) => self.release(|held| *held == trigger),
            Input::Lost(device) => {
                if device == Device::Gamepad {
                    self.controls.push_sticks(Default::default());
                }
                self.release(|held| held.device == device);
            }
            Input::Sticks(sticks) => {
                let has_set_off = self.controls.push_sticks(sticks);
                if has_set_off && self.question().is_none() && !self.is_guarded() {
                    self.controls.use_device(Device::Gamepad);
                    self.take_the_controls();
                }
            }
            Input::Point(point) => self.controls.point_at(point),
        }
        Ok(())
    }

    fn press(&mut self, trigger: Trigger) -> Result<(), Failure> {
        self.controls.swallow_click(false);
        match self.question() {
            Some(&Question::Bind(control, device)) if device == trigger.device => {
                return self.bind(control, trigger);
            }
            Some(_) => return Ok(()),
            None => {}
        }
        // A stray click, or the start of a shortcut, must not record over the take.
        if self.is_guarded() || (trigger.has_other_uses() && self.mode() != Mode::Live) {
            return Ok(());
        }
        match self.controls.press(trigger) {
            Some(Control::Rewind) => self.playback(Playback::Rewind(true)),
            Some(Control::Steer(_)) => self.take_the_controls(),
            Some(Control::Button(button)) => {
                self.take_the_controls();
                self.act(Act::Down(button));
            }
            None => {}
        }
        Ok(())
    }

    fn release(&mut self, which: impl Fn(&Trigger) -> bool) {
        if self.controls.release(which).contains(&Control::Rewind) {
            self.playback(Playback::Rewind(false));
        }
    }

    /// From the start of the loop, if that is on.
    pub(super) fn play_by_hand(&mut self) {
        if self.document.active_loop().is_some() {
            loops::restart_loop(self);
        }
        self.take_the_controls();
    }

    fn take_the_controls(&mut self) {
        if self.is_linked() {
            return;
        }
        self.controls.set_person_plays(true);
        self.controls.count_press();
        if !self.transport.is_held() {
            self.play_on();
        }
    }

    pub(super) fn hand_to_pilot(&mut self) {
        if self.tuning().pilot == Pilot::None {
            return self.tell("This tuning has no pilot. Set Pilot to auto, under Arena.".into());
        }
        self.controls.set_person_plays(false);
        self.play_on();
    }

    pub(super) fn act(&mut self, act: Act) {
        if !self.transport.is_held() && !self.is_linked() {
            self.play_on();
            self.controls.queue(act);
        }
    }

    pub fn is_pilot_playing(&self) -> bool {
        self.mode() == Mode::Live
            && !self.is_linked()
            && self.has_controller()
            && !self.controls.person_plays()
            && self.tuning().pilot == Pilot::Auto
    }

    /// In a presentation the game listens only to someone who is playing it already. In a review, only to the one
    /// who has the controller.
    pub fn is_guarded(&self) -> bool {
        let is_in_play = self.mode() == Mode::Live || self.transport.is_rewinding_live();
        (self.review.is_presenting && !(self.controls.person_plays() && is_in_play)) || !self.may_record()
    }

    /// Whether the person is holding the control, whatever the playhead shows.
    pub fn is_holding(&self, control: Control) -> bool {
        match control {
            Control::Steer(_) => self.controls.is_steering(),
            _ => self.controls.holds(control),
        }
    }

    /// Counts the times that the person has played a key, button or stick.
    pub fn game_presses(&self) -> u64 {
        self.controls.presses()
    }

    pub fn is_swallowing_click(&self) -> bool {
        self.controls.is_swallowing_click()
    }

    pub fn bindings(&self) -> &Bindings {
        self.controls.bindings()
    }

    pub fn set_layout(&mut self, layout: Layout) {
        self.controls.set_layout(layout);
    }

    pub(super) fn rebind(&mut self, rebind: Rebind) -> Result<(), Failure> {
        match rebind {
            Rebind::Ask(control, device) => self.dialog.ask(Question::Bind(control, device)),
            Rebind::DeadZone(share) => self.controls.rebind(|bindings| bindings.set_dead_zone(share))?,
            Rebind::Defaults => {
                self.controls.rebind(|bindings| bindings.replace_with(Bindings::default()))?
            }
        }
        Ok(())
    }

    fn bind(&mut self, control: Control, trigger: Trigger) -> Result<(), Failure> {
        self.dialog.take_question();
        self.dialog.dismiss();
        self.controls.swallow_click(trigger.device == Device::Mouse);
        if trigger.name == "Escape" {
            return Ok(());
        }
        if let Some(purpose) = self.purpose_of_key.and_then(|purpose_of| purpose_of(&trigger)) {
            let cap = self.bindings().layout.cap(&trigger);
            return Err(Failure::Other(format!("{cap} is taken: {purpose}")));
        }
        self.controls.rebind(|bindings| bindings.bind(control, trigger))
    }

    /// `purpose_of` says what the window uses a key or button for, so that the game cannot be given it.
    pub fn reserve_keys(&mut self, purpose_of: PurposeOfKey) {
        self.purpose_of_key = Some(purpose_of);
    }
}
