//! Plays sounds on a thread of its own, so that neither decoding nor a missing device holds up a frame.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use curtain_shared::media::MediaError;
use kira::backend::Backend;
use kira::sound::streaming::{Decoder, StreamingSoundData, StreamingSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Frame, PlaybackRate};

use crate::audio::Request;
use crate::audio::decoded::Repeating;
use crate::audio::mixer::Mixer;

/// While there is music, the device is looked after this often.
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

/// A device that has stopped playing is gone, and another must be opened.
pub const LOSES_DEVICES: bool = true;

pub type Stream = StreamingSoundHandle<MediaError>;

pub struct Speaker(mpsc::Sender<Request>);

impl Speaker {
    /// `open` is first called when there is something to play, and again whenever the device is lost.
    pub fn start<B: Backend + 'static>(open: impl Fn() -> Option<AudioManager<B>> + Send + 'static) -> Self {
        let (sender, requests) = mpsc::channel();
        std::thread::spawn(move || {
            let mut mixer = Mixer::new(Box::new(open));
            loop {
                match requests.recv_timeout(if mixer.has_music() { WATCH_INTERVAL } else { Duration::MAX }) {
                    Ok(Request::Effect(sound)) => mixer.play_effect(&sound),
                    Ok(Request::Music(music)) => mixer.set_music(music),
                    Err(RecvTimeoutError::Timeout) => mixer.keep_device(),
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self(sender)
    }

    pub fn send(&self, request: Request) {
        // This fails only after the thread has panicked, which it has reported. The game plays on in silence.
        _ = self.0.send(request);
    }
}

impl Default for Speaker {
    fn default() -> Self {
        Self::start(|| {
            // Without a sound card, ALSA would fill stderr with its search for one.
            #[cfg(target_os = "linux")]
            let _quiet = alsa::Output::local_error_handler();
            AudioManager::<DefaultBackend>::new(AudioManagerSettings::default()).ok()
        })
    }
}

/// A sound that is decoded as it plays.
pub fn stream(sound: Repeating, volume: Decibels, rate: PlaybackRate) -> StreamingSoundData<MediaError> {
    StreamingSoundData::from_decoder(sound).volume(volume).playback_rate(rate)
}

impl Decoder for Repeating {
    type Error = MediaError;

    fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    fn num_frames(&self) -> usize {
        usize::try_from(self.frames).unwrap_or(usize::MAX)
    }

    fn decode(&mut self) -> Result<Vec<Frame>, MediaError> {
        self.next_frames()
    }

    /// kira asks only for the start, before it reads anything.
    fn seek(&mut self, _: usize) -> Result<usize, MediaError> {
        Ok(0)
    }
}
