//! A compiled project. Names have become indices and formulas have been parsed, so a tick looks nothing up.

mod class;
mod recipe;
mod stage;

use curtain_shared::model::{self, Message, Project, Ranks};

pub use class::*;
pub use recipe::*;
pub use stage::*;

use crate::math::{Shape, Vec2};

pub struct Game {
    /// What was compiled. Drawing takes the art from it.
    pub project: Project,
    pub playfield: Vec2,
    pub tile: Vec2,
    /// In the project's order.
    pub stages: Vec<Stage>,
    pub ships: Vec<Ship>,
    pub classes: Vec<Class>,
    pub recipes: Vec<Recipe>,
    pub sprites: Vec<Sprite>,
    /// Paths of the sounds in use.
    pub sounds: Vec<String>,
    pub messages: Vec<Message>,
    pub emitters: Vec<EmitterOrigin>,
    pub splits: Vec<Split>,
    /// The name of each bit in a set of damage kinds.
    pub damage_kinds: Vec<String>,
    pub(crate) common: CommonSlots,
}

pub struct Ship {
    pub name: String,
    pub recipe: usize,
    pub bomb: Option<usize>,
    pub hitbox: Shape,
    pub graze_radius: f32,
    pub ranks: Ranks,
    pub unlocked: bool,
    pub moonshine: u32,
    pub charge: Option<model::Charge>,
    /// The costs of its transitions, rising: the marks on its gauge.
    pub thresholds: Vec<u32>,
}

pub struct Sprite {
    pub name: String,
    pub size: Vec2,
}

/// Where an emitter was written, so that a bullet can lead back to it.
#[derive(Clone, Debug, PartialEq)]
pub struct EmitterOrigin {
    pub class: usize,
    /// `None` for one that belongs to the class as a whole.
    pub state: Option<usize>,
    /// Its place among the emitters there, or `None` for a Fire action.
    pub index: Option<usize>,
}

/// The damage kind that an enemy on the ship's side deals by touch. It is always the first.
pub const TOUCH_DAMAGE: u8 = 0;

impl Game {
    /// Never fails: what [`curtain_shared::check`] reports is left out or replaced, so a broken project still plays.
    pub fn compile(project: &Project) -> Self {
        crate::compile::compile(project)
    }

    pub fn ship_index(&self, name: &str) -> Option<usize> {
        self.ships.iter().position(|ship| ship.name == name)
    }

    pub fn rules(&self) -> &model::Rules {
        &self.project.settings.rules
    }

    pub fn class_of(&self, recipe: usize) -> &Class {
        &self.classes[self.recipes[recipe].class]
    }
}
