//! A compiled project. Names have become ids and formulas have been parsed, so a tick looks nothing up.

mod class;
mod field;
mod ids;
mod ingredient;
mod rules;
mod stage;
mod steps;
mod values;
mod volley;

use curtain_shared::model::{self, Message, Project, Ranks};

pub use class::*;
pub use field::*;
pub use ids::*;
pub(crate) use ingredient::*;
pub use rules::*;
pub use stage::*;
pub use steps::*;
pub use values::*;
pub use volley::*;

use crate::math::{Shape, Vec2};

pub struct Game {
    /// What was compiled. Drawing takes the art from it.
    pub project: Project,
    /// The screen. A stage is played in its own [`Field`].
    pub playfield: Vec2,
    /// A cell of a map, as it is seen.
    pub tile: Vec2,
    /// In the project's order.
    pub stages: Vec<Stage>,
    pub ships: Vec<Ship>,
    pub classes: Vec<Class>,
    pub recipes: Vec<Recipe>,
    pub rulebook: Rulebook,
    pub items: Vec<Item>,
    pub sprites: Vec<Sprite>,
    /// Paths of the sounds in use.
    pub sounds: Vec<String>,
    pub messages: Vec<Message>,
    pub formulas: Vec<Expression>,
    pub volleys: Vec<Volley>,
    pub origins: Vec<Origin>,
    /// Those that some class runs.
    pub patterns: Vec<Pattern>,
    pub pattern_uses: Vec<PatternUse>,
    pub ops: Vec<Op>,
    /// For each element of the HUD.
    pub(crate) hud: Vec<Reading<Number>>,
    pub conditions: TrialConditions,
    /// In a trial, the ship may stand on an edge or outside.
    pub ship_is_free: bool,
    /// The step that ends a bullet's lifetime.
    pub(crate) vanish: Address,
    pub(crate) common: CommonParams,
    /// The stage that it was compiled for, and all that was read up to the end of that.
    pub(crate) first_stage: Option<StageId>,
    pub(crate) ingredients: Vec<Ingredient>,
}

pub struct Ship {
    pub name: String,
    pub recipe: RecipeId,
    pub bomb: Option<RecipeId>,
    /// What its bomb turns bullets into.
    pub bomb_item: Option<ItemId>,
    pub hitbox: Shape,
    pub graze_radius: f32,
    pub ranks: Ranks,
    pub unlocked: bool,
    pub moonshine: u32,
    pub charge: Option<model::Charge>,
    /// The costs of its transitions, rising: the marks on its gauge.
    pub thresholds: Vec<u32>,
}

/// The numbers of an element of the HUD: as formulas, or as what they give.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading<T> {
    /// It shows where this is not 0.
    pub visible: T,
    pub value: T,
    /// The value at which a gauge is full.
    pub full: T,
}

#[derive(Clone, PartialEq)]
pub struct Sprite {
    pub name: String,
    pub size: Vec2,
    /// It has frames for leaning into a sideways move.
    pub banks: bool,
}

/// Departures from the rules, for measuring a pattern in a [trial](crate::trial). A project cannot ask for them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TrialConditions {
    /// Bullets that leave the playfield are kept.
    pub unbounded: bool,
    /// Every random draw falls on this part of its range.
    pub fixed_random: Option<f64>,
}

impl Game {
    /// Never fails: what [`curtain_shared::check`] reports is left out or replaced, so a broken project still plays.
    pub fn compile(project: &Project) -> Self {
        crate::compile::compile(project, None)
    }

    /// A game that plays the same, in which runs of this stage can be [resumed](crate::run::Run::resumed) after an edit.
    pub fn compile_for(project: &Project, stage: &str) -> Self {
        crate::compile::compile(project, Some(stage))
    }

    pub fn find_ship(&self, name: &str) -> Option<ShipId> {
        self.ships.iter().position(|ship| ship.name == name).map(ShipId::new)
    }

    pub fn find_item(&self, name: &str) -> Option<ItemId> {
        self.items.iter().position(|item| item.name == name).map(ItemId::new)
    }

    /// Those of its rules and its items, all of which the ship runs.
    pub fn actions_of_rules(&self) -> impl Iterator<Item = &Action> {
        let of_items = self.items.iter().flat_map(|item| &item.on_collect);
        self.rulebook.reactions().flat_map(|reaction| &reaction.actions).chain(of_items)
    }

    pub fn rules(&self) -> &model::Rules {
        &self.project.settings.rules
    }

    pub fn class_of(&self, recipe: RecipeId) -> &Class {
        &self.classes[self.recipes[recipe].class]
    }

    /// Whether an enemy may follow a path that its class or its generator gives it.
    pub(crate) fn follows_own_path(&self, recipe: &Recipe) -> bool {
        let is_own = |path: Option<Slot>| path.is_some_and(|path| recipe.has_own_path(path));
        let mut states = self.classes[recipe.class].states.iter();
        states.any(|state| matches!(state.mover, Mover::Path { path, .. } if is_own(path)))
            || is_own(Some(self.common.path)) && recipe.may_be_on(self.common.path_first)
    }

    pub fn sprite_size(&self, sprite: Option<SpriteId>) -> Vec2 {
        sprite.map_or(Vec2::ZERO, |sprite| self.sprites[sprite].size)
    }
}
