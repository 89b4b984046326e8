//! Turns a project into a game.
//!
//! Things are compiled in the order in which a stage needs them. So an edit to what comes late shifts none of the ids that
//! an earlier moment holds, and a run can be [resumed](crate::run::Run::resumed) from that moment.

mod binder;
mod class;
mod hud;
mod needs;
mod recipe;
mod rules;
mod stage;
mod steps;
mod volley;

use std::collections::BTreeMap;

use curtain_shared::inherit::Resolved;
use curtain_shared::model::{self, Hitbox, Project};
use curtain_shared::{limits, weight};

use crate::game::{
    Address, Class, ClassId, CommonParams, DamageKinds, Foundation, Game, Ingredient, ItemId, MessageId, Op, PatternId,
    Range, Recipe, RecipeId, Rulebook, Ship, Signals, SoundId, Sprite, SpriteId, StageId, TrialConditions,
};
use crate::math::{Shape, Vec2, vec2};
use needs::Needs;

/// The game so far, and the ids that names have been given.
struct Compiler<'a> {
    project: &'a Project,
    game: Game,
    /// Every named class, then each ship's behaviour. A class's own recipe has the same index.
    classes: &'a [Resolved<'a>],
    class_ids: BTreeMap<&'a str, ClassId>,
    game_scope: &'a Resolved<'a>,
    item_ids: BTreeMap<&'a str, ItemId>,
    /// By the class and its overrides, written out.
    recipe_ids: BTreeMap<(ClassId, String), RecipeId>,
    sprite_ids: BTreeMap<String, SpriteId>,
    sound_ids: BTreeMap<String, SoundId>,
    pattern_ids: BTreeMap<String, PatternId>,
    signals: Vec<String>,
    damage_kinds: Vec<String>,
    needs: Needs,
    /// Whether what is read goes into the game's ingredients.
    keeps_ingredients: bool,
}

/// The size given to a sprite that is missing, so that its enemy can still be seen and hit.
const PLACEHOLDER_SIZE: Vec2 = vec2(32.0, 32.0);

pub fn compile(project: &Project, first_stage: Option<&str>) -> Game {
    // Checking reports this, and the game has no stage.
    if weight::is_too_heavy(project) {
        return Game { project: project.clone(), ..compile(&Project::default(), None) };
    }
    let mut classes: Vec<_> = project.class_names().filter_map(|name| project.class(name)).collect();
    let class_ids: BTreeMap<_, _> =
        classes.iter().enumerate().map(|(index, class)| (class.lineage[0].name, ClassId::new(index))).collect();
    let first_ship = classes.len();
    let ships = project.ship_names();
    classes.extend(ships.iter().map(|name| project.behaviour(&project.ships[*name].behaviour)));

    let game_scope = project.game_scope();
    let mut compiler = Compiler {
        project,
        game: empty_game(project, classes.len()),
        classes: &classes,
        class_ids,
        game_scope: &game_scope,
        item_ids: project.item_names().enumerate().map(|(index, name)| (name, ItemId::new(index))).collect(),
        recipe_ids: BTreeMap::new(),
        sprite_ids: BTreeMap::new(),
        sound_ids: BTreeMap::new(),
        pattern_ids: BTreeMap::new(),
        signals: Vec::new(),
        damage_kinds: vec!["touch".to_owned()],
        needs: Needs::of(classes.len(), &ships),
        keeps_ingredients: false,
    };
    let stage_names = project.stage_names();
    let first_stage = stage_names.iter().position(|name| Some(*name) == first_stage);
    if let Some(index) = first_stage {
        let stage = &project.stages[stage_names[index]];
        compiler.game.first_stage = Some(StageId::new(index));
        compiler.keeps_ingredients = true;
        compiler.note(|compiler| Ingredient::Foundation(Foundation::of(project, stage, compiler.field(stage)).into()));
    }
    for (index, name) in (first_ship..).zip(ships) {
        compiler.need_class(ClassId::new(index));
        compiler.meet_needs();
        compiler.add_ship(RecipeId::new(index), name);
    }
    compiler.add_items();
    compiler.add_rules();

    let mut first = first_stage.map(|index| compiler.stage(stage_names[index]));
    compiler.keeps_ingredients = false;
    for (index, name) in stage_names.iter().enumerate() {
        let stage = first.take_if(|_| Some(index) == first_stage).unwrap_or_else(|| compiler.stage(name));
        compiler.game.stages.push(stage);
    }
    (0..first_ship).for_each(|index| compiler.need_class(ClassId::new(index)));
    compiler.meet_needs();
    compiler.add_hud();
    compiler.game
}

/// Each class and its own recipe have their places from the start.
fn empty_game(project: &Project, classes: usize) -> Game {
    Game {
        project: project.clone(),
        playfield: Vec2::from(project.settings.playfield).clamp(vec2(64.0, 64.0), vec2(4096.0, 4096.0)),
        tile: Vec2::from(project.settings.tile).clamp(vec2(4.0, 4.0), vec2(1024.0, 1024.0)),
        stages: Vec::new(),
        ships: Vec::new(),
        classes: (0..classes).map(|_| Class::named("")).collect(),
        recipes: (0..classes).map(|index| Recipe::empty(ClassId::new(index))).collect(),
        rulebook: Rulebook::default(),
        items: Vec::new(),
        sprites: Vec::new(),
        sounds: Vec::new(),
        messages: Vec::new(),
        formulas: Vec::new(),
        volleys: Vec::new(),
        origins: Vec::new(),
        patterns: Vec::new(),
        pattern_uses: Vec::new(),
        ops: vec![Op::Vanish, Op::Return],
        vanish: Address::new(0),
        conditions: TrialConditions::default(),
        ship_is_free: false,
        hud: Vec::new(),
        first_stage: None,
        ingredients: Vec::new(),
        common: CommonParams::find(),
    }
}

impl Compiler<'_> {
    fn add_ship(&mut self, recipe: RecipeId, name: &str) {
        let ship = &self.project.ships[name];
        let costs = self.game.class_of(recipe).transitions().map(|transition| transition.cost);
        let mut thresholds: Vec<_> = costs.filter(|cost| *cost > 0).collect();
        thresholds.sort_unstable();
        thresholds.dedup();
        let bomb = self.named_recipe(&ship.bomb.class, &ship.bomb.overrides);
        self.game.ships.push(Ship {
            name: name.to_owned(),
            recipe,
            bomb,
            bomb_item: self.item(&ship.bomb.into),
            hitbox: shape(&ship.hitbox),
            graze_radius: finite(ship.graze_radius).clamp(0.0, 512.0),
            ranks: ship.ranks,
            unlocked: ship.unlocked,
            moonshine: ship.moonshine,
            charge: ship.charge,
            thresholds,
        });
    }

    fn note(&mut self, ingredient: impl FnOnce(&Self) -> Ingredient) {
        if self.keeps_ingredients {
            let ingredient = ingredient(self);
            self.game.ingredients.push(ingredient);
        }
    }

    fn sprite(&mut self, name: &str) -> Option<SpriteId> {
        let is_new = !self.sprite_ids.contains_key(name);
        let id = intern(&mut self.sprite_ids, name, || {
            let size = self.project.sprite_size(name).map_or(PLACEHOLDER_SIZE, Into::into);
            let banks = self.project.sprite(name).is_some_and(|sprite| !sprite.banking.is_empty());
            SpriteId::of_new(&mut self.game.sprites, Sprite { name: name.to_owned(), size, banks })
        })?;
        if is_new {
            self.note(|compiler| Ingredient::Sprite(compiler.game.sprites[id].clone()));
        }
        Some(id)
    }

    fn sound(&mut self, path: &str) -> Option<SoundId> {
        intern(&mut self.sound_ids, path, || SoundId::of_new(&mut self.game.sounds, path.to_owned()))
    }

    fn message(&mut self, message: &model::Message) -> MessageId {
        MessageId::of_new(&mut self.game.messages, message.clone())
    }

    fn damage_kind(&mut self, name: &str) -> DamageKinds {
        DamageKinds::only(bit(&mut self.damage_kinds, name, limits::DAMAGE_KINDS))
    }

    fn signal(&mut self, name: &str) -> Signals {
        Signals::only(bit(&mut self.signals, name, limits::SIGNALS))
    }
}

/// The id of a name, which is made on its first use. An empty name has none.
fn intern<Id: Copy>(ids: &mut BTreeMap<String, Id>, name: &str, make: impl FnOnce() -> Id) -> Option<Id> {
    if name.is_empty() {
        return None;
    }
    if !ids.contains_key(name) {
        ids.insert(name.to_owned(), make());
    }
    ids.get(name).copied()
}

/// A name's bit in a set. Past the limit, which checking reports, names share the last bit.
fn bit(names: &mut Vec<String>, name: &str, limit: usize) -> u32 {
    let known = names.iter().position(|known| known == name);
    if known.is_none() && names.len() < limit {
        names.push(name.to_owned());
    }
    known.unwrap_or(names.len() - 1) as u32
}

fn finite(number: f64) -> f32 {
    Range::WIDEST.limit(number) as f32
}

fn shape(hitbox: &Hitbox) -> Shape {
    let point = |(x, y): model::Point| vec2(finite(x), finite(y));
    match *hitbox {
        Hitbox::Circle { at, radius } => Shape { offset: point(at), half: Vec2::ZERO, radius: finite(radius).abs() },
        Hitbox::Box { at, size } => Shape { offset: point(at), half: point(size).abs() * 0.5, radius: 0.0 },
    }
}
