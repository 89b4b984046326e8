//! Whatever runs a class: enemies, bombs and the ship. Here they are born and removed.

use std::sync::Arc;

use super::World;
use crate::game::{Class, Game, Number, Offset, Spawning, State, Values};
use crate::math::{Millis, Rng, Shape, Vec2, vec2};

#[derive(Clone, Debug)]
pub struct Actor {
    pub id: u32,
    pub class: usize,
    pub values: Arc<Values>,
    /// The event that it holds: its own generator, or its summoner's.
    pub generator: Option<usize>,
    pub parent: Option<u32>,
    pub side: Side,
    pub position: Vec2,
    /// Where it was a tick ago.
    pub previous: Vec2,
    /// -1 where left and right are swapped, and otherwise 1.
    pub flip: f32,
    pub state: usize,
    pub state_time: Millis,
    pub age: Millis,
    pub frame: usize,
    pub sprite: Option<usize>,
    /// Half of its sprite's size.
    pub half: Vec2,
    pub hp: f32,
    pub full_hp: f32,
    /// The damage kinds that hurt it.
    pub vulnerable: u32,
    /// The tick in which it was last hurt, or 0.
    pub hurt_at: u32,
    pub boss: bool,
    pub harmless: bool,
    pub ground: bool,
    /// Its sprite has overlapped the playfield.
    pub seen: bool,
    pub dying: bool,
    pub(super) gone: bool,
    /// It has not had its first tick.
    pub(super) fresh: bool,
    pub(super) hitbox: Option<Shape>,
    pub(super) touching_ship: bool,
    pub(super) animation_ended: bool,
    pub(super) motion: Motion,
    pub(super) aim: Aim,
    pub(super) children: u32,
    /// The damage kinds that have touched it since its last turn.
    pub(super) hit_by: u32,
    /// The signals that it hears in this tick, and in the next.
    pub(super) signals: [u64; 2],
    /// The transitions that it has used up.
    pub(super) once: u64,
    /// Its age at each recent hit, with the damage.
    pub(super) recent_damage: Vec<(Millis, f32)>,
    pub(super) rng: Rng,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Enemy,
    Ship,
}

/// What movers remember.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    pub home: Vec2,
    /// Where the state began.
    pub entry: Vec2,
    /// A direction or a goal, as the mover has it.
    pub course: Vec2,
    /// An orbit's angle.
    pub angle: f32,
    /// The path that it last followed, and how far along that it is.
    pub path: Option<Number>,
    pub progress: f32,
    pub arrived: bool,
}

/// What it saw as its shooting phase began.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Aim {
    pub to_target: Option<Vec2>,
    pub random: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Birth {
    pub recipe: usize,
    /// With the position as it is on screen.
    pub spawning: Spawning,
    pub rng: Rng,
    pub generator: Option<usize>,
    pub parent: Option<u32>,
    pub side: Side,
    pub mirror: bool,
    pub ground: bool,
}

impl Actor {
    pub fn class<'g>(&self, game: &'g Game) -> &'g Class {
        &game.classes[self.class]
    }

    pub fn state<'g>(&self, game: &'g Game) -> &'g State {
        &self.class(game).states[self.state]
    }

    pub fn get(&self, number: Number) -> f32 {
        self.values.get(number)
    }

    /// The shapes that can be hit now, from its centre.
    pub fn body<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Shape> + 'a {
        let own = self.state(game).frames.get(self.frame).and_then(|frame| frame.body.as_deref());
        let shapes = if self.dying { &[] } else { own.unwrap_or(self.hitbox.as_slice()) };
        shapes.iter().map(|shape| Shape { offset: self.mirrored(shape.offset), ..*shape })
    }

    /// The radius within which it charges the ship, or 0.
    pub fn zone_radius(&self, game: &Game) -> f32 {
        self.get(game.common.zone_radius)
    }

    /// Whether it is kept when it leaves the screen.
    pub fn stays(&self, game: &Game) -> bool {
        self.values.is_on(game.common.stays)
    }

    pub fn is_on_screen(&self, game: &Game) -> bool {
        let from_centre = (self.position - game.playfield * 0.5).abs() - self.half;
        from_centre.x <= game.playfield.x * 0.5 && from_centre.y <= game.playfield.y * 0.5
    }

    /// A step as its class means it, turned into one on screen, or back.
    pub fn mirrored(&self, step: Vec2) -> Vec2 {
        vec2(step.x * self.flip, step.y)
    }

    /// A point of the playfield as its class means it, turned into one on screen.
    pub fn mirrored_point(&self, game: &Game, point: Vec2) -> Vec2 {
        if self.flip < 0.0 { vec2(game.playfield.x - point.x, point.y) } else { point }
    }

    pub(super) fn offset(&self, (x, y): Offset) -> Vec2 {
        self.mirrored(vec2(self.get(x), self.get(y)))
    }

    pub(super) fn direction(&self, angle: Number) -> Vec2 {
        self.mirrored(Vec2::from_degrees(self.get(angle)))
    }
}

impl World {
    /// The index of the actor with this id, while it is there.
    pub fn find_actor(&self, id: u32) -> Option<usize> {
        self.actors.binary_search_by_key(&id, |actor| actor.id).ok().filter(|index| !self.actors[*index].gone)
    }

    pub(super) fn evaluate(&mut self, game: &Game, birth: &Birth, rng: &mut Rng) -> Arc<Values> {
        let mut spawning = birth.spawning;
        if birth.mirror {
            spawning.at.x = game.playfield.x - spawning.at.x;
        }
        // Memory that a snapshot or a bullet still holds is left to it.
        let mut values = self.scratch.spare_values.pop().unwrap_or_default();
        let work = Arc::make_mut(&mut values).evaluate(game, &game.recipes[birth.recipe], spawning, rng);
        self.afford(work / 4);
        values
    }

    pub(super) fn spawn(&mut self, game: &Game, birth: &Birth) -> &mut Actor {
        let actor = self.make_actor(game, birth);
        if let Some(active) = birth.generator.and_then(|event| self.scroll.generator_mut(event)) {
            active.alive += 1;
        }
        if let Some(parent) = birth.parent.and_then(|id| self.find_actor(id)) {
            self.actors[parent].children += 1;
        }
        self.next_id += 1;
        self.actors.push_mut(actor)
    }

    pub(super) fn make_actor(&mut self, game: &Game, birth: &Birth) -> Actor {
        let (recipe, common, at) = (&game.recipes[birth.recipe], &game.common, birth.spawning.at);
        let mut rng = birth.rng;
        let values = self.evaluate(game, birth, &mut rng);
        let half = vec2(values.get(common.hitbox_w), values.get(common.hitbox_h)) * 0.5;
        let hitbox = if values.is_on(common.hitbox_round) {
            Shape { radius: half.x, ..Shape::default() }
        } else {
            Shape { half, ..Shape::default() }
        };
        Actor {
            id: self.next_id,
            class: recipe.class,
            generator: birth.generator,
            parent: birth.parent,
            side: birth.side,
            position: at,
            previous: at,
            flip: if birth.mirror { -1.0 } else { 1.0 },
            state: game.classes[recipe.class].start,
            state_time: 0,
            age: 0,
            frame: 0,
            sprite: recipe.sprite,
            half: recipe.sprite.map_or(Vec2::ZERO, |sprite| game.sprites[sprite].size * 0.5),
            hp: values.get(common.hp).max(0.01),
            full_hp: values.get(common.hp).max(0.01),
            vulnerable: u32::MAX,
            hurt_at: 0,
            boss: values.is_on(common.boss),
            harmless: values.is_on(common.harmless),
            ground: birth.ground,
            seen: false,
            dying: false,
            gone: false,
            fresh: true,
            hitbox: Some(hitbox).filter(|hitbox| hitbox.extent().x > 0.0 && hitbox.extent().y > 0.0),
            touching_ship: false,
            animation_ended: false,
            motion: Motion { home: at, ..Motion::default() },
            aim: Aim::default(),
            children: 0,
            hit_by: 0,
            signals: [0; 2],
            once: 0,
            recent_damage: Vec::new(),
            rng,
            values,
        }
    }

    /// Removes an actor that has been on screen and has left, or that the map has carried off the bottom.
    pub(super) fn check_departure(&mut self, game: &Game, index: usize) {
        let actor = &mut self.actors[index];
        if actor.is_on_screen(game) {
            actor.seen = true;
            return;
        }
        let passed_by = actor.ground && actor.position.y > game.playfield.y && self.scroll.step >= 0.0;
        if (actor.seen || passed_by) && !actor.stays(game) && !actor.gone {
            actor.gone = true;
            self.results.enemies_missed += u32::from(counts_in_results(game, actor) && !actor.dying);
        }
    }

    pub(super) fn remove_gone_actors(&mut self) {
        let Some(first) = self.actors.iter().position(|actor| actor.gone) else { return };
        for index in first..self.actors.len() {
            let Actor { gone: true, generator, parent, .. } = self.actors[index] else { continue };
            if let Some(active) = generator.and_then(|event| self.scroll.generator_mut(event)) {
                active.alive -= 1;
            }
            if let Some(parent) = parent.and_then(|id| self.find_actor(id)) {
                self.actors[parent].children -= 1;
            }
        }
        self.scratch.spare_values.extend(self.actors.extract_if(first.., |actor| actor.gone).map(|actor| actor.values));
    }
}

pub(super) fn counts_in_results(game: &Game, actor: &Actor) -> bool {
    actor.side == Side::Enemy && !actor.values.is_on(game.common.decoration)
}
