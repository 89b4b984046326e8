//! The sound device, through kira.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::io::Cursor;
use std::time::{Duration, Instant};

use curtain_shared::model::Asset;
use kira::sound::FromFileError;
use kira::sound::static_sound::StaticSoundData;
use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

/// The same effect does not start again sooner than this, or a stream of hits would roar.
const RETRIGGER: Duration = Duration::from_millis(55);
/// A longer effect is streamed, since decoding it whole could take any amount of memory.
const LONGEST_DECODED: Duration = Duration::from_secs(10);
const FADE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Speaker {
    /// Opened on first use, so that the window does not wait for it.
    manager: OnceCell<Option<AudioManager>>,
    effects: HashMap<u64, Effect>,
    music: Option<(u64, Stream)>,
}

type Stream = StreamingSoundHandle<FromFileError>;

struct Effect {
    decoded: Option<StaticSoundData>,
    stream: Option<Stream>,
    started: Option<Instant>,
}

impl Speaker {
    pub fn play(&mut self, sound: &Asset, volume: f64) {
        let Some(manager) = open(&mut self.manager) else { return };
        let effect = self.effects.entry(sound.hash()).or_insert_with(|| {
            let is_short = stream(sound).is_some_and(|data| data.duration() <= LONGEST_DECODED);
            let decoded = is_short.then(|| StaticSoundData::from_cursor(Cursor::new(sound.clone())).ok()).flatten();
            Effect { decoded, stream: None, started: None }
        });
        if effect.started.is_some_and(|started| started.elapsed() < RETRIGGER) {
            return;
        }
        effect.started = Some(Instant::now());
        if let Some(decoded) = &effect.decoded {
            _ = manager.play(decoded.volume(decibels(volume)));
        } else if let Some(mut playing) = effect.stream.take().filter(|it| it.state().is_advancing()) {
            playing.stop(Tween::default());
        } else {
            effect.stream = stream(sound).and_then(|data| manager.play(data.volume(decibels(volume))).ok());
        }
    }

    pub fn set_music(&mut self, wanted: Option<(&Asset, f64)>) {
        match (&mut self.music, wanted) {
            (Some((playing, handle)), Some((music, volume))) if *playing == music.hash() => {
                return handle.set_volume(decibels(volume), Tween::default());
            }
            (Some((_, handle)), _) => handle.stop(Tween { duration: FADE, ..Tween::default() }),
            (None, _) => {}
        }
        self.music = wanted.and_then(|(music, volume)| {
            let data = stream(music)?.loop_region(..).volume(decibels(volume));
            Some((music.hash(), open(&mut self.manager)?.play(data).ok()?))
        });
    }
}

fn open(manager: &mut OnceCell<Option<AudioManager>>) -> Option<&mut AudioManager> {
    manager.get_or_init(|| {
        // Without a sound card, ALSA would fill stderr with its search for one.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();
        AudioManager::new(AudioManagerSettings::default()).ok()
    });
    manager.get_mut()?.as_mut()
}

fn stream(sound: &Asset) -> Option<StreamingSoundData<FromFileError>> {
    StreamingSoundData::from_cursor(Cursor::new(sound.clone())).ok()
}

/// A slider's position as a gain. Squaring it makes equal steps sound about equal.
fn decibels(volume: f64) -> Decibels {
    Decibels((40.0 * volume.min(1.0).log10() as f32).max(Decibels::SILENCE.0))
}
