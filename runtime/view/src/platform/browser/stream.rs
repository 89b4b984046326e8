//! A sound that is decoded as it plays. kira's own takes a thread, and decoding music whole would stall a frame.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use curtain_shared::media::MediaError;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Decibels, Frame, Parameter, PlaybackRate, Tween, interpolate_frame};

use crate::audio::decoded::Repeating;

pub fn stream(source: Repeating, volume: Decibels, rate: PlaybackRate) -> Playing {
    let dials = Dials {
        volume: Parameter::new(volume.into(), volume),
        rate: Parameter::new(rate.into(), rate),
        is_fading_out: false,
    };
    let stream = Stream(Arc::new(Mutex::new(dials)));
    Playing { source, stream, decoded: Vec::new().into_iter(), window: [Frame::ZERO; 4], between: 0.0 }
}

/// Changes a sound while it plays.
#[derive(Clone)]
pub struct Stream(Arc<Mutex<Dials>>);

struct Dials {
    volume: Parameter<Decibels>,
    rate: Parameter<PlaybackRate>,
    is_fading_out: bool,
}

pub struct Playing {
    /// Its `frames` count down.
    source: Repeating,
    stream: Stream,
    decoded: std::vec::IntoIter<Frame>,
    /// The last four frames.
    window: [Frame; 4],
    /// How far it has come from the second of those to the third.
    between: f64,
}

impl Stream {
    pub fn set_volume(&mut self, volume: Decibels, tween: Tween) {
        self.dials().volume.set(volume.into(), tween);
    }

    pub fn set_playback_rate(&mut self, rate: PlaybackRate, tween: Tween) {
        self.dials().rate.set(rate.into(), tween);
    }

    pub fn stop(&mut self, tween: Tween) {
        self.set_volume(Decibels::SILENCE, tween);
        self.dials().is_fading_out = true;
    }

    fn dials(&self) -> MutexGuard<'_, Dials> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Playing {
    fn next_frame(&mut self) -> Frame {
        if self.source.frames == 0 {
            return Frame::ZERO;
        }
        self.source.frames -= 1;
        if self.decoded.len() == 0 {
            match self.source.next_frames() {
                Ok(frames) => self.decoded = frames.into_iter(),
                Err(cause) => {
                    super::warn(&format!("warning: a sound has stopped: {cause}"));
                    self.source.frames = 0;
                }
            }
        }
        self.decoded.next().unwrap_or(Frame::ZERO)
    }
}

impl SoundData for Playing {
    type Error = MediaError;
    type Handle = Stream;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Stream), MediaError> {
        let stream = self.stream.clone();
        Ok((Box::new(self), stream))
    }
}

impl Sound for Playing {
    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let stream = self.stream.clone();
        let mut dials = stream.dials();
        let count = out.len() as f64;
        let has_arrived = dials.volume.update(dt * count, info);
        dials.rate.update(dt * count, info);
        let step = dt * f64::from(self.source.sample_rate) * dials.rate.value().0;
        for (index, frame) in out.iter_mut().enumerate() {
            let [before, from, to, after] = self.window;
            let volume = dials.volume.interpolated_value((index + 1) as f64 / count);
            *frame = interpolate_frame(before, from, to, after, self.between as f32) * volume.as_amplitude();
            self.between += step;
            while self.between >= 1.0 {
                self.between -= 1.0;
                self.window.rotate_left(1);
                self.window[3] = self.next_frame();
            }
        }
        if has_arrived && dials.is_fading_out {
            self.source.frames = 0;
        }
    }

    fn finished(&self) -> bool {
        self.source.frames == 0
    }
}
