//! Plays sounds from the page's own thread.

use std::cell::RefCell;

use kira::{AudioManager, AudioManagerSettings, DefaultBackend};

pub use super::stream::{Stream, stream};
use crate::audio::Request;
use crate::audio::mixer::Mixer;

/// A browser holds sound back until the first click or key, and itself follows a change of device.
pub const LOSES_DEVICES: bool = false;

pub struct Speaker(RefCell<Mixer<DefaultBackend>>);

impl Speaker {
    pub fn send(&self, request: Request) {
        let mut mixer = self.0.borrow_mut();
        match request {
            Request::Effect(sound) => mixer.play_effect(&sound),
            Request::Music(music) => mixer.set_music(music),
        }
    }
}

impl Default for Speaker {
    fn default() -> Self {
        Self(Mixer::new(Box::new(|| AudioManager::new(AudioManagerSettings::default()).ok())).into())
    }
}
