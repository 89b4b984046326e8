//! Carrying a moment of a stage over to an edited game.

use super::Scroll;
use crate::game::{Agreement, Stage};

/// One version of a stage, with its scroll before the first tick.
#[derive(Clone, Copy)]
pub(crate) struct Version<'a> {
    pub stage: &'a Stage,
    pub start: &'a Scroll,
}

impl Scroll {
    /// Whether all that has happened so far has happened alike in both versions.
    pub(crate) fn is_common_to(&self, versions: [Version; 2], agreement: &Agreement) -> bool {
        let [old, new] = versions;
        // The last generator decides when the stage ends.
        let fired = self.generators_done() + self.active.len();
        let ends_alike =
            old.start.generators == new.start.generators || versions.iter().all(|it| fired < it.start.generators);
        ends_alike
            && self.first_card.is_none_or(|card| agreement.covers(card.event))
            && self.is_air_common(versions.map(|it| it.stage), agreement.in_the_air)
            && self.is_ground_common(versions.map(|it| it.stage), agreement.on_the_ground)
    }

    /// Takes on the numbers of events of the version that begins so.
    pub(crate) fn recount(&mut self, start: &Self) {
        self.generators_left = start.generators - self.generators_done();
        self.generators = start.generators;
        self.ground.end = start.ground_events - (self.ground_events - self.ground.end);
        self.ground_events = start.ground_events;
    }

    fn is_air_common(&self, stages: [&Stage; 2], same: usize) -> bool {
        if self.next_event < same || stages.iter().all(|stage| stage.by_stage_y.len() == same) {
            return true;
        }
        self.next_event == same && stages.iter().all(|stage| !self.has_passed_all(stage) && !self.has_event_due(stage))
    }

    fn is_ground_common(&self, stages: [&Stage; 2], same: usize) -> bool {
        if stages.iter().all(|stage| stage.by_map_y.len() == same) {
            return true;
        }
        // A picture that can turn back may have shown any row already.
        let goes_forward = |stage: &&Stage| {
            *stage.speeds.start() >= 0 && stage.by_map_y.last().is_none_or(|highest| stage.events[*highest].row >= 0)
        };
        let is_next_ahead = |stage: &&Stage| {
            let next = stage.by_map_y.get(same);
            next.is_none_or(|next| self.top > stage.top_that_fires(stage.events[*next].row))
        };
        self.ground.start <= same && stages.iter().all(goes_forward) && stages.iter().all(is_next_ahead)
    }
}
