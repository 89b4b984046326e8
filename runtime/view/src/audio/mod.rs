//! Music and effects. Without the `sound` feature, or without a sound device, the game is simply silent.

#[cfg(feature = "sound")]
pub(crate) mod decoded;
#[cfg(feature = "sound")]
pub(crate) mod mixer;

use curtain_runtime::world::{Cue, Outcome, Sound};
use curtain_runtime::{Game, World};
use curtain_shared::model::{Asset, Project, SoundSettings};

#[cfg(feature = "sound")]
use crate::platform::speaker;
use crate::preferences::Preferences;

#[derive(Default)]
pub struct Audio {
    music: Option<Playback>,
    #[cfg(feature = "sound")]
    speaker: speaker::Speaker,
}

/// A sound, and how to play it.
#[derive(Clone, PartialEq)]
pub(crate) struct Playback {
    path: String,
    asset: Asset,
    settings: SoundSettings,
    /// What its samples are multiplied by.
    gain: f64,
}

#[cfg_attr(not(feature = "sound"), allow(dead_code))]
pub(crate) enum Request {
    Effect(Playback),
    Music(Option<Playback>),
}

impl Audio {
    /// Plays through whatever `open` gives, in place of the system's sound device.
    #[cfg(all(feature = "sound", not(target_family = "wasm")))]
    pub fn through<B: kira::backend::Backend + 'static>(
        open: impl Fn() -> Option<kira::AudioManager<B>> + Send + 'static,
    ) -> Self {
        Self { music: None, speaker: speaker::Speaker::start(open) }
    }

    /// Plays the sounds of the last tick.
    pub fn play_tick(&mut self, game: &Game, world: &World, preferences: &Preferences) {
        for path in sounds_of(game, world) {
            self.play(&game.project, path, preferences);
        }
    }

    /// Keeps a world's music playing. Call it in every frame.
    pub fn follow_music(&mut self, game: &Game, world: &World, preferences: &Preferences) {
        let path = match world.music {
            Some(music) if !world.is_over() => &game.sounds[music],
            _ => "",
        };
        self.set_music(&game.project, path, preferences);
    }

    pub fn play(&mut self, project: &Project, path: &str, preferences: &Preferences) {
        if let Some(sound) = Playback::of(project, path, preferences.effects_volume)
            && sound.gain > 0.0
        {
            self.send(Request::Effect(sound));
        }
    }

    /// Loops the music at this path, or stops it if there is none. The same music plays on undisturbed.
    pub fn set_music(&mut self, project: &Project, path: &str, preferences: &Preferences) {
        let music = Playback::of(project, path, preferences.music_volume);
        if music != self.music {
            self.send(Request::Music(music.clone()));
            self.music = music;
        }
    }

    pub fn music(&self) -> Option<&Asset> {
        self.music.as_ref().map(|music| &music.asset)
    }

    #[cfg_attr(not(feature = "sound"), allow(unused_variables))]
    fn send(&self, request: Request) {
        #[cfg(feature = "sound")]
        self.speaker.send(request);
    }
}

impl Playback {
    /// `slider` is the player's volume. Squaring it makes equal steps sound about equal.
    fn of(project: &Project, path: &str, slider: f64) -> Option<Self> {
        let asset = project.asset(path)?.clone();
        let settings = project.sounds.get(path).cloned().unwrap_or_default();
        // The editor plays a project while it has errors, so the settings may be out of range.
        let gain = slider.clamp(0.0, 1.0).powi(2) * settings.volume.clamp(0.0, 4.0);
        Some(Self { path: path.to_owned(), asset, settings, gain: if gain.is_nan() { 0.0 } else { gain } })
    }
}

/// The paths of the sounds that the last tick made.
pub fn sounds_of<'a>(game: &'a Game, world: &'a World) -> impl Iterator<Item = &'a String> {
    let sounds = &game.project.settings.sounds;
    let ending = match world.results.outcome {
        Outcome::Won => Some(&sounds.victory),
        Outcome::Lost => Some(&sounds.defeat),
        Outcome::Unfinished | Outcome::GaveUp => None,
    };
    let of_cue = move |cue: &Cue| match cue {
        Cue::Death(_) => Some(&sounds.death),
        Cue::Bomb => Some(&sounds.bomb),
        Cue::Sound(sound) => Some(match sound {
            Sound::Hit => &sounds.hit,
            Sound::Explosion => &sounds.explosion,
            Sound::Graze => &sounds.graze,
            Sound::Pickup => &sounds.pickup,
            Sound::ExtraLife => &sounds.extra_life,
            Sound::Warning => &sounds.warning,
            Sound::SlowTime => &sounds.slow_time,
            Sound::Charged => &sounds.charged,
            Sound::Own(index) => &game.sounds[*index],
        }),
        _ => None,
    };
    world.cues.iter().filter_map(of_cue).chain(ending)
}
