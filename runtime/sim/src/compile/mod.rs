//! Turns a project into a game.

mod class;
mod recipe;
mod stage;

use std::collections::BTreeMap;

use curtain_shared::inherit::Resolved;
use curtain_shared::model::{self, Hitbox, Map, Project};
use curtain_shared::reflect::Refers;
use curtain_shared::{limits, weight};

use crate::game::{CommonSlots, Game, Ship, Sprite};
use crate::math::{Shape, Vec2, vec2};

/// The game so far, and the indices that names have been given.
struct Compiler<'a> {
    project: &'a Project,
    game: Game,
    /// Every named class, then each ship's behaviour. A class's own recipe has the same index.
    classes: &'a [Resolved<'a>],
    class_indices: BTreeMap<&'a str, usize>,
    sprite_indices: BTreeMap<String, usize>,
    sound_indices: BTreeMap<String, usize>,
    signals: Vec<String>,
}

/// The size given to a sprite that is missing, so that its enemy can still be seen and hit.
const PLACEHOLDER_SIZE: Vec2 = vec2(32.0, 32.0);

pub fn compile(project: &Project) -> Game {
    // Checking reports this, and the game has no stage.
    if weight::is_too_heavy(project) {
        return Game { project: project.clone(), ..compile(&Project::default()) };
    }
    let ships: Vec<_> = project.ship_names().into_iter().map(|name| (name, &*project.ships[name])).collect();
    let mut classes: Vec<_> = project.class_names().filter_map(|name| project.class(name)).collect();
    let class_indices: BTreeMap<_, _> =
        classes.iter().enumerate().map(|(i, class)| (class.lineage[0].name, i)).collect();
    let first_ship = classes.len();
    classes.extend(ships.iter().map(|(_, ship)| project.behaviour(&ship.behaviour)));

    let game = Game {
        project: project.clone(),
        playfield: Vec2::from(project.settings.playfield).clamp(vec2(64.0, 64.0), vec2(4096.0, 4096.0)),
        tile: Vec2::from(project.settings.tile).clamp(vec2(4.0, 4.0), vec2(1024.0, 1024.0)),
        stages: Vec::new(),
        ships: Vec::new(),
        classes: Vec::new(),
        recipes: Vec::new(),
        sprites: Vec::new(),
        sounds: Vec::new(),
        messages: Vec::new(),
        emitters: Vec::new(),
        splits: Vec::new(),
        damage_kinds: vec!["touch".to_owned()],
        common: CommonSlots::find(),
    };
    let (sprite_indices, sound_indices, signals) = Default::default();
    let mut compiler =
        Compiler { project, game, classes: &classes, class_indices, sprite_indices, sound_indices, signals };
    for index in 0..classes.len() {
        compiler.add_own_recipe(index);
    }
    for (index, class) in classes.iter().enumerate() {
        let name = index.checked_sub(first_ship).map_or(class.lineage[0].name, |ship| ships[ship].0);
        compiler.add_class(index, name);
    }
    for (index, (name, ship)) in ships.iter().enumerate() {
        compiler.add_ship(first_ship + index, name, ship);
    }
    for name in project.stage_names() {
        compiler.add_stage(name);
    }
    compiler.game
}

impl Compiler<'_> {
    fn add_ship(&mut self, class: usize, name: &str, ship: &model::Ship) {
        let mut thresholds: Vec<_> =
            self.game.classes[class].transitions().map(|t| t.cost).filter(|c| *c > 0).collect();
        thresholds.sort_unstable();
        thresholds.dedup();
        let bomb = self.named_recipe(&ship.bomb.class, &ship.bomb.overrides);
        self.game.ships.push(Ship {
            name: name.to_owned(),
            recipe: class,
            bomb,
            hitbox: shape(&ship.hitbox),
            graze_radius: finite(ship.graze_radius).clamp(0.0, 512.0),
            ranks: ship.ranks,
            unlocked: ship.unlocked,
            moonshine: ship.moonshine,
            charge: ship.charge,
            thresholds,
        });
    }

    fn named_recipe(&mut self, class: &str, overrides: &Map<model::Value>) -> Option<usize> {
        let class = *self.class_indices.get(class)?;
        Some(if overrides.is_empty() { class } else { self.add_recipe(class, overrides) })
    }

    /// The index of a sprite, a sound or a class.
    fn index(&mut self, refers: Refers, name: &str) -> Option<usize> {
        match refers {
            _ if name.is_empty() => None,
            Refers::Sprite => Some(intern(&mut self.sprite_indices, &mut self.game.sprites, name, || {
                let size = self.project.sprite_size(name).map_or(PLACEHOLDER_SIZE, Into::into);
                Sprite { name: name.to_owned(), size }
            })),
            Refers::Sound => Some(intern(&mut self.sound_indices, &mut self.game.sounds, name, || name.to_owned())),
            _ => self.class_indices.get(name).copied(),
        }
    }

    fn message(&mut self, message: &model::Message) -> usize {
        self.game.messages.push(message.clone());
        self.game.messages.len() - 1
    }

    fn damage_kind(&mut self, name: &str) -> u8 {
        bit(&mut self.game.damage_kinds, name, limits::DAMAGE_KINDS)
    }

    fn signal(&mut self, name: &str) -> u64 {
        1 << bit(&mut self.signals, name, limits::SIGNALS)
    }
}

fn intern<T>(indices: &mut BTreeMap<String, usize>, all: &mut Vec<T>, name: &str, make: impl FnOnce() -> T) -> usize {
    indices.get(name).copied().unwrap_or_else(|| {
        all.push(make());
        *indices.entry(name.to_owned()).or_insert(all.len() - 1)
    })
}

/// A name's bit in a set. Past the limit, which checking reports, names share the last bit.
fn bit(names: &mut Vec<String>, name: &str, limit: usize) -> u8 {
    let known = names.iter().position(|known| known == name);
    if known.is_none() && names.len() < limit {
        names.push(name.to_owned());
    }
    known.unwrap_or(names.len() - 1) as u8
}

fn finite(number: f64) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-limits::MAGNITUDE, limits::MAGNITUDE) as f32 }
}

fn shape(hitbox: &Hitbox) -> Shape {
    let point = |(x, y): model::Point| vec2(finite(x), finite(y));
    match *hitbox {
        Hitbox::Circle { at, radius } => Shape { offset: point(at), half: Vec2::ZERO, radius: finite(radius).abs() },
        Hitbox::Box { at, size } => Shape { offset: point(at), half: point(size).abs() * 0.5, radius: 0.0 },
    }
}
