//! Keeping as much of a run as an edit leaves as it was.

use std::sync::Arc;

use super::{Run, Snapshot};
use crate::game::Agreement;
use crate::pilot::PilotKind;
use crate::world::{Scroll, Version};
use crate::{Game, Input};

impl Run {
    /// The part of it that a new run of `game` would repeat, if that plays `recorded` and is then [flown](Self::fly).
    ///
    /// It is `None` where there is nothing to keep.
    pub fn resumed(&self, game: &Arc<Game>, recorded: &[Input], pilot: PilotKind) -> Option<Self> {
        let stage = self.head.stage;
        let agreement = Agreement::between(&self.game, game, stage)?;
        let start = Scroll::new(&game.stages[stage], self.head.difficulty);
        let versions = [
            Version { stage: &self.game.stages[stage], start: &self.start },
            Version { stage: &game.stages[stage], start: &start },
        ];
        let same_inputs = self.inputs.iter().zip(recorded).take_while(|(a, b)| a == b).count() as u32;
        let is_played_alike = |snapshot: &Snapshot| {
            let is_flown_alike = snapshot.autopilot.as_ref().is_some_and(|it| it.stands_for(pilot, same_inputs));
            snapshot.world.tick <= same_inputs || same_inputs as usize == recorded.len() && is_flown_alike
        };
        let is_common = |snapshot: &Snapshot| snapshot.world.scroll.is_common_to(versions, &agreement);
        let last = self.snapshots[1..].iter().rfind(|snapshot| is_played_alike(snapshot) && is_common(snapshot))?;

        let tick = last.world.tick;
        let mut run = Self { game: game.clone(), start, ..self.clone() };
        run.head = run.restored(last);
        run.forget_after(tick);
        run.autopilot = if tick > same_inputs { last.autopilot.clone() } else { None };
        Some(run)
    }
}
