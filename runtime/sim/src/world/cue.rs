//! What a tick tells whoever is watching.

use super::bullets::Source;
use crate::game::{ClassId, EventId, MessageId, SoundId, StateId};
use crate::math::Vec2;

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Fired(EventId),
    Spawned(EventId),
    Discarded(EventId),
    /// A boss of this generator has entered a state of this class.
    BossState {
        event: EventId,
        class: ClassId,
        state: StateId,
    },
    CardBegan(PlayedCard),
    CardEnded {
        card: PlayedCard,
        captured: bool,
    },
    /// Whoever runs the game shows it before the next tick.
    Message(MessageId),
    /// A message that runs by itself. `World::speech` says which page shows.
    Speech(MessageId),
    /// The ship would have been destroyed, but for invincibility or a shield.
    HitIgnored(Source),
    Death(Source),
    Bomb,
    /// A kill, an item or an action has scored at this place. Plain hits and grazes have no cue.
    Scored {
        at: Vec2,
        points: i64,
    },
    Sound(Sound),
}

/// A card of a generator's boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedCard {
    pub event: EventId,
    pub class: ClassId,
    pub state: StateId,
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
    Own(SoundId),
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
    /// A card has ended, with its bonus if it was captured.
    CardEnd(Option<u64>),
    /// The sum of what was scored around here, for the HUD to write.
    Points(i64),
}

impl EffectKind {
    /// How many ticks it shows for.
    pub fn duration(self) -> u32 {
        match self {
            Self::Hit | Self::Graze => 12,
            Self::Pickup | Self::Fizzle => 20,
            Self::Explosion(_) => 30,
            Self::Points(_) => 45,
            Self::Bomb | Self::Death => 60,
            Self::CardEnd(_) => 100,
        }
    }
}
