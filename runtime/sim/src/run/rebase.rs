//! Carrying a run that is being played over to a changed game.

use super::Run;
use crate::Input;
use crate::world::Cue;

impl Run {
    /// The ticks for which the player is shielded after a change, to see what is new around the ship.
    pub const GRACE_AFTER_CHANGE: u32 = 45;

    /// Its inputs, shielded in every tick in which the ship was not hit, so that catching up adds no death.
    pub fn shielded_inputs(&self) -> Vec<Input> {
        let mut inputs: Vec<_> = self.inputs.iter().map(|input| Input { shield: true, ..*input }).collect();
        for (tick, _) in self.log.iter().filter(|(_, cue)| matches!(cue, Cue::Death(_) | Cue::Bomb)) {
            inputs[*tick as usize - 1] = self.inputs[*tick as usize - 1];
        }
        inputs
    }
}
