//! Turns frames of any length into whole ticks.

use curtain_runtime::TICKS_PER_SECOND;

/// A frame longer than this is a stall, and is not caught up on.
const STALL: f64 = 0.25;
/// A frame within this part of a tick of a whole number of ticks counts as exactly that, so that jitter in the
/// timing of a 60 Hz display does not make ticks bunch up.
const JITTER: f64 = 0.03;

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    last_frame: Option<f64>,
    /// The part of a tick that has passed since the last one.
    owed: f64,
}

impl Clock {
    /// How many ticks are due in the frame at `now` seconds. After a pause or a stall, that is one.
    pub fn ticks_due(&mut self, now: f64, speed: f64) -> u32 {
        let elapsed = self.last_frame.replace(now).map(|last| now - last).filter(|elapsed| *elapsed <= STALL);
        let Some(elapsed) = elapsed else {
            self.owed = 0.0;
            return 1;
        };
        let ticks = elapsed.max(0.0) * f64::from(TICKS_PER_SECOND);
        self.owed += speed * if ticks > 0.5 && (ticks - ticks.round()).abs() < JITTER { ticks.round() } else { ticks };
        let due = (self.owed + 1e-9).floor();
        self.owed -= due;
        due as u32
    }

    /// Forgets the time, as when the game pauses.
    pub fn stop(&mut self) {
        *self = Self::default();
    }

    /// How far to draw the last tick, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.last_frame.is_some() { self.owed.max(0.0) as f32 } else { 1.0 }
    }
}
