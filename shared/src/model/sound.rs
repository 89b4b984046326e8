//! How a sound file is played.

use crate::limits;
use crate::reflect::model;

/// How a sound file is played, wherever it is used.
#[model]
pub struct SoundSettings {
    /// How loud it is, against the file.
    #[field(default = 1.0, min = 0, max = 4, unit = "×")]
    pub volume: f64,
    /// How high and how fast it plays. 2 is an octave up.
    #[field(default = 1.0, min = 0.25, max = 4, unit = "×")]
    pub pitch: f64,
    /// As music: where in the file it goes back to. Without this, its LOOPSTART tag says, or else it is the start.
    #[field(min = 0, max = limits::SOUND_SECONDS, unit = "seconds")]
    pub loop_start: Option<f64>,
    /// As music: where in the file it goes back from. Without this, its tags say, or else it is the end.
    #[field(min = 0, max = limits::SOUND_SECONDS, unit = "seconds")]
    pub loop_end: Option<f64>,
}
