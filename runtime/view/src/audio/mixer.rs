//! What plays on the sound device, through kira.

use std::collections::HashMap;
use std::time::Duration;

use curtain_shared::media::MediaError;
use kira::backend::Backend;
use kira::clock::{ClockHandle, ClockSpeed};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, Decibels, PlaySoundError, PlaybackRate, Tween};
use web_time::Instant;

use super::Playback;
use super::decoded::{self, Effect, Start};
use crate::platform;
use crate::platform::speaker::{LOSES_DEVICES, Stream, stream};

/// The same effect does not start again sooner than this, or a stream of hits would roar.
const RETRIGGER: Duration = Duration::from_millis(55);
const FADE: Duration = Duration::from_millis(400);
/// A device that has played nothing for this long is lost. A missing one is looked for as often.
const PATIENCE: Duration = Duration::from_secs(1);

type Open<B> = Box<dyn Fn() -> Option<AudioManager<B>>>;

pub struct Mixer<B: Backend> {
    open: Open<B>,
    device: Option<Device<B>>,
    /// When the device was last seen to play, or last looked for.
    checked_at: Option<Instant>,
    /// The music that should be playing, with or without a device.
    music: Option<Playback>,
    /// By the sound's path.
    effects: HashMap<String, LoadedEffect>,
}

struct Device<B: Backend> {
    manager: AudioManager<B>,
    /// Effects play on the main track. Music has its own, so that they cannot crowd it out.
    music_track: TrackHandle,
    music: Option<Stream>,
    /// kira does not say that its device is gone, but its clocks stand still then.
    pulse: ClockHandle,
    last_pulse: u64,
}

struct LoadedEffect {
    /// The hash of the file's content.
    content: u64,
    /// Absent if it cannot be played.
    effect: Option<Effect>,
    stream: Option<Stream>,
    started: Option<Instant>,
}

impl<B: Backend> Mixer<B> {
    pub fn new(open: Open<B>) -> Self {
        Self { open, device: None, checked_at: None, music: None, effects: HashMap::new() }
    }

    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    pub fn has_music(&self) -> bool {
        self.music.is_some()
    }

    fn is_playing(&self) -> bool {
        self.checked_at.is_some_and(|time| time.elapsed() < PATIENCE)
    }

    /// Opens a device if there is none, or if it is lost, and starts the music on it.
    pub fn keep_device(&mut self) {
        if self.device.as_mut().is_some_and(Device::has_played) {
            self.checked_at = Some(Instant::now());
        }
        if self.is_playing() || self.device.is_some() && !LOSES_DEVICES {
            return;
        }
        // Closed first, as a sound card may allow only one user.
        self.device = None;
        self.device = (self.open)().and_then(Device::new);
        self.checked_at = Some(Instant::now());
        if let Some(device) = &mut self.device {
            device.change_music(self.music.as_ref(), Start::Beginning);
        }
    }

    pub fn set_music(&mut self, music: Option<Playback>) {
        let before = std::mem::replace(&mut self.music, music);
        if let Some(device) = &mut self.device {
            match (&before, &self.music, &mut device.music) {
                // Sounds are known by their content, so a changed file takes over at once.
                (Some(before), Some(music), Some(stream)) if before.asset == music.asset => {
                    if loop_points(before) == loop_points(music) {
                        stream.set_volume(decibels(music), Tween::default());
                        stream.set_playback_rate(rate(music), Tween::default());
                    } else {
                        device.change_music(Some(music), Start::BeforeTheSeam);
                    }
                }
                _ => device.change_music(self.music.as_ref(), Start::Beginning),
            }
        }
        self.keep_device();
    }

    pub fn play_effect(&mut self, sound: &Playback) {
        self.keep_device();
        // A device that is held back would play them all at once when it starts.
        if !self.is_playing() {
            return;
        }
        let Some(device) = &mut self.device else { return };
        let loaded = self.effects.entry(sound.path.clone()).or_insert_with(|| LoadedEffect::new(sound));
        if loaded.content != sound.asset.hash() {
            *loaded = LoadedEffect::new(sound);
        }
        if loaded.started.is_none_or(|started| started.elapsed() >= RETRIGGER) {
            loaded.started = Some(Instant::now());
            loaded.play(&mut device.manager, sound);
        }
    }
}

impl<B: Backend> Device<B> {
    fn new(mut manager: AudioManager<B>) -> Option<Self> {
        let music_track = manager.add_sub_track(TrackBuilder::new()).ok()?;
        let mut pulse = manager.add_clock(ClockSpeed::TicksPerSecond(1000.0)).ok()?;
        pulse.start();
        Some(Self { manager, music_track, music: None, pulse, last_pulse: 0 })
    }

    /// Whether it has played anything since this was last asked, if only silence.
    fn has_played(&mut self) -> bool {
        let pulse = self.pulse.time().ticks;
        std::mem::replace(&mut self.last_pulse, pulse) != pulse
    }

    fn change_music(&mut self, music: Option<&Playback>, start: Start) {
        if let Some(mut playing) = self.music.take() {
            playing.stop(match start {
                Start::Beginning => Tween { duration: FADE, ..Tween::default() },
                Start::BeforeTheSeam => Tween::default(),
            });
        }
        let Some(music) = music else { return };
        match decoded::music(music, start) {
            Ok(data) => self.music = started(music, self.music_track.play(stream(data, decibels(music), rate(music)))),
            Err(cause) => warn(music, &cause),
        }
    }
}

impl LoadedEffect {
    fn new(sound: &Playback) -> Self {
        let effect = Effect::load(&sound.asset).inspect_err(|cause| warn(sound, cause)).ok();
        Self { content: sound.asset.hash(), effect, stream: None, started: None }
    }

    fn play<B: Backend>(&mut self, manager: &mut AudioManager<B>, sound: &Playback) {
        match &self.effect {
            None => {}
            // With 128 effects playing already, one more is not missed.
            Some(Effect::Short(data)) => _ = manager.play(data.volume(decibels(sound)).playback_rate(rate(sound))),
            // A stream takes a thread, so a long effect starts again instead of playing over itself.
            Some(Effect::Long { frames }) => {
                if let Some(mut playing) = self.stream.take() {
                    playing.stop(Tween::default());
                }
                match decoded::once(&sound.asset, *frames) {
                    Ok(data) => self.stream = started(sound, manager.play(stream(data, decibels(sound), rate(sound)))),
                    Err(cause) => warn(sound, &cause),
                }
            }
        }
    }
}

fn started(sound: &Playback, attempt: Result<Stream, PlaySoundError<MediaError>>) -> Option<Stream> {
    if let Err(PlaySoundError::IntoSoundError(cause)) = &attempt {
        warn(sound, cause);
    }
    attempt.ok()
}

/// `check` and `export` refuse such a sound, but the player opens any project's folder.
fn warn(sound: &Playback, cause: &MediaError) {
    platform::warn(&format!("{}: warning: {cause}", sound.path));
}

fn decibels(sound: &Playback) -> Decibels {
    Decibels((20.0 * sound.gain.log10() as f32).max(Decibels::SILENCE.0))
}

fn rate(sound: &Playback) -> PlaybackRate {
    let pitch = sound.settings.pitch;
    PlaybackRate(if pitch.is_nan() { 1.0 } else { pitch.clamp(0.25, 4.0) })
}

fn loop_points(music: &Playback) -> [Option<f64>; 2] {
    [music.settings.loop_start, music.settings.loop_end]
}
