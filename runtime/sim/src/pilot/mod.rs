//! Pilots play the game through the same inputs as a person.

mod bot;
mod buttons;
mod route;
mod senses;
mod shooter;

pub use bot::Bot;
pub use buttons::trigger;
pub use shooter::Shooter;

use crate::{Game, Input, World};

pub trait Pilot: Send {
    /// The input for the tick after `world`.
    fn input(&mut self, game: &Game, world: &World) -> Input;
}

/// Does nothing.
pub struct Idle;

impl Pilot for Idle {
    fn input(&mut self, _: &Game, _: &World) -> Input {
        Input::default()
    }
}

/// The pilots that users can choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum PilotKind {
    Idle,
    #[default]
    Shoot,
    Bot(Skill),
}

/// How well the bot plays. All but the best are human-like: they react late, misjudge, and know only what they see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    Novice,
    #[default]
    Average,
    Expert,
    Best,
}

impl Skill {
    pub const ALL: [Self; 4] = [Self::Novice, Self::Average, Self::Expert, Self::Best];

    pub fn label(self) -> &'static str {
        match self {
            Self::Novice => "Novice",
            Self::Average => "Average",
            Self::Expert => "Expert",
            Self::Best => "Best",
        }
    }
}

impl PilotKind {
    pub fn create(self) -> Box<dyn Pilot> {
        match self {
            Self::Idle => Box::new(Idle),
            Self::Shoot => Box::new(Shooter),
            Self::Bot(skill) => Box::new(Bot::new(skill)),
        }
    }
}

/// Lets a pilot play until the stage ends or the world reaches tick `limit`. `watch` sees each tick's result.
pub fn fly(game: &Game, world: &mut World, pilot: &mut dyn Pilot, limit: u32, mut watch: impl FnMut(Input, &World)) {
    while !world.is_over() && world.tick < limit {
        let input = pilot.input(game, world);
        world.step(game, input);
        watch(input, world);
    }
}
