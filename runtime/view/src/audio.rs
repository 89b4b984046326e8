//! Music and effects. Without the `sound` feature, or without a sound device, the game is simply silent.

use curtain_runtime::world::{Cue, Outcome, Sound};
use curtain_runtime::{Game, World};
use curtain_shared::model::{Asset, Project};

use crate::preferences::Preferences;

#[derive(Default)]
pub struct Audio {
    /// What is playing, and how loud. Sounds are known by their content, so a changed file takes over at once.
    music: Option<(Asset, f64)>,
    #[cfg(feature = "sound")]
    device: crate::speaker::Speaker,
}

impl Audio {
    /// Plays the sounds of the last tick.
    pub fn play_tick(&mut self, game: &Game, world: &World, preferences: &Preferences) {
        for path in sounds_of(game, world) {
            self.play(&game.project, path, preferences);
        }
    }

    /// Keeps a world's music playing. Call it in every frame.
    pub fn follow_music(&mut self, game: &Game, world: &World, preferences: &Preferences) {
        let path = world.music.filter(|_| !world.is_over()).map_or("", |music| &game.sounds[music]);
        self.set_music(&game.project, path, preferences);
    }

    pub fn play(&mut self, project: &Project, path: &str, preferences: &Preferences) {
        #[cfg(feature = "sound")]
        if let Some(sound) = project.asset(path).filter(|_| preferences.effects_volume > 0.0) {
            self.device.play(sound, preferences.effects_volume);
        }
        #[cfg(not(feature = "sound"))]
        let _ = (project, path, preferences);
    }

    /// Loops the music at this path, or stops it if there is none. The same music plays on undisturbed.
    pub fn set_music(&mut self, project: &Project, path: &str, preferences: &Preferences) {
        let music = project.asset(path).map(|music| (music.clone(), preferences.music_volume));
        if music != self.music {
            #[cfg(feature = "sound")]
            self.device.set_music(music.as_ref().map(|(music, volume)| (music, *volume)));
            self.music = music;
        }
    }

    pub fn music(&self) -> Option<&Asset> {
        self.music.as_ref().map(|(music, _)| music)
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
