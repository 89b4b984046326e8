//! The playhead, and what moves it.

use std::collections::VecDeque;
use std::ops::Range;

use curtain_runtime::Switch;
use curtain_view::clock::Clock;

pub struct Transport {
    pub speed: f64,
    pub looped: Option<Range<u32>>,
    /// It stays where it is put, even while a run is too short to reach it.
    pub(super) playhead: u32,
    pub(super) clock: Clock,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Paused,
    /// The run plays by itself.
    Watching,
    /// A person has the controls, and the keyboard belongs to the game.
    Playing,
}

pub(super) enum State {
    Paused,
    Watching,
    Playing(Live),
}

/// What goes into a person's next inputs, besides the controls.
pub(super) struct Live {
    /// One is thrown in each tick.
    pub switches: VecDeque<Switch>,
    pub shielded_ticks: u32,
}

impl Default for Transport {
    fn default() -> Self {
        Self { speed: 1.0, looped: None, playhead: 0, clock: Clock::default(), state: State::Paused }
    }
}

impl Transport {
    pub fn mode(&self) -> Mode {
        match self.state {
            State::Paused => Mode::Paused,
            State::Watching => Mode::Watching,
            State::Playing(_) => Mode::Playing,
        }
    }

    /// How far to draw the last tick.
    pub fn progress(&self) -> f32 {
        self.clock.progress()
    }

    pub(super) fn enter(&mut self, state: State) {
        self.state = state;
        self.clock.stop();
    }

    pub(super) fn live(&mut self) -> Option<&mut Live> {
        match &mut self.state {
            State::Playing(live) => Some(live),
            State::Paused | State::Watching => None,
        }
    }
}
