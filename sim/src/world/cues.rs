//! What a cue does to the fight.

use super::{Act, CoreMut, World};
use crate::time::ActorId;
use crate::tuning::Cue;

impl World {
    pub(crate) fn run_cues(&mut self) {
        // A linked game plays its own stacks, and reports the requests that they make.
        if self.is_linked() {
            return;
        }
        loop {
            let core = CoreMut { player: self.player.status(), time: &mut self.time };
            let Some((index, victim)) = self.triggers.next_cue(core) else { return };
            let tuning = self.time.tuning.clone();
            self.run_cue(&tuning.cue[index], victim);
        }
    }

    fn run_cue(&mut self, cue: &Cue, victim: Option<ActorId>) {
        if let Some(effect) = &cue.effect {
            self.core().fire_at(effect, victim.unwrap_or(ActorId::PLAYER));
        }
        let acts = [
            cue.release.clone().map(Act::Release),
            cue.qte.clone().map(Act::StartQte),
            cue.command.map(Act::Command),
        ];
        for act in acts.iter().flatten() {
            self.act(act);
        }
        if let Some(tile) = cue.strike {
            self.warn(tile);
        }
        if let Some(prop) = &cue.start {
            self.start_prop(prop);
        }
        // Holding a held button again is auto-repeat, not a press.
        if let Some(button) = cue.tap.or(cue.down.filter(|&button| !self.is_held(button))) {
            self.press(button);
        }
        if let Some(button) = cue.down.or(cue.up) {
            self.controls.held_by_cue[button as usize] = cue.down.is_some();
        }
    }
}
