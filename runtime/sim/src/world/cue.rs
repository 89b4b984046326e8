//! What a tick tells whoever is watching.

use std::fmt;

use curtain_shared::limits;

use super::World;
use super::bullets::Source;
use crate::math::Vec2;

/// Something that happened in a tick. Events are known by their index in the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Fired(usize),
    Spawned(usize),
    Discarded(usize),
    /// A boss of this generator has entered a state of this class.
    BossState {
        event: usize,
        class: usize,
        state: usize,
    },
    /// An index into the game's messages. Whoever runs the game shows it before the next tick.
    Message(usize),
    /// The ship would have been destroyed, but for invincibility or a shield.
    HitIgnored(Source),
    Death(Source),
    Bomb,
    Sound(Sound),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Hit,
    Explosion,
    Graze,
    Pickup,
    ExtraLife,
    Warning,
    SlowTime,
    Charged,
    /// An index into the game's sounds.
    Own(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub kind: EffectKind,
    pub at: Vec2,
    /// The tick in which it began.
    pub born: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EffectKind {
    /// With the width of what exploded.
    Explosion(f32),
    Hit,
    Graze,
    Bomb,
    Death,
    Pickup,
    /// A bullet that was removed.
    Fizzle,
}

/// A limit that a run has met, past which things were left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cap {
    Bullets,
    Enemies,
    Lasers,
    Items,
    Work,
}

const MOST_EFFECTS: usize = 400;
const MOST_CUES: usize = 20_000;

impl EffectKind {
    /// How many ticks it shows for.
    pub fn duration(self) -> u32 {
        match self {
            Self::Hit | Self::Graze => 12,
            Self::Pickup | Self::Fizzle => 20,
            Self::Explosion(_) => 30,
            Self::Bomb | Self::Death => 60,
        }
    }
}

impl World {
    pub(super) fn show(&mut self, kind: EffectKind, at: Vec2) {
        if self.effects.len() < MOST_EFFECTS || matches!(kind, EffectKind::Bomb | EffectKind::Death) {
            self.effects.push(Effect { kind, at, born: self.tick });
        }
    }

    /// A sound plays once a tick, however many things make it.
    pub(super) fn play(&mut self, sound: Sound) {
        if !self.cues.iter().rev().take(16).any(|cue| *cue == Cue::Sound(sound)) {
            self.announce(Cue::Sound(sound));
        }
    }

    /// For the cues that a class could raise without end.
    pub(super) fn announce(&mut self, cue: Cue) {
        if self.cues.len() < MOST_CUES {
            self.cues.push(cue);
        }
    }
}

impl fmt::Display for Cap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (limit, what) = match self {
            Self::Bullets => (limits::BULLETS, "bullets at once"),
            Self::Enemies => (limits::ENEMIES, "enemies at once"),
            Self::Lasers => (limits::LASERS, "lasers at once"),
            Self::Items => (limits::ITEMS, "pickups and zones at once"),
            Self::Work => (limits::WORK_PER_TICK as usize, "steps of work in one tick"),
        };
        write!(f, "The stage reached the limit of {limit} {what}, so some were left out.")
    }
}
