//! One enemy alone on its stage, for the checks to watch. It takes its real turns, but nothing shoots at it.

use super::actor::{Birth, Kin, Spawning};

use super::systems::Systems;
use super::{ActiveGenerator, Actor, Pace, Phase, Side, World};
use crate::game::{EventId, Game, Nanorows, ROW, RecipeId};
use crate::math::{Time, Vec2};

pub struct Rehearsal<'g> {
    game: &'g Game,
    world: World,
    /// The steps of work that its turns have taken.
    pub work: usize,
}

impl<'g> Rehearsal<'g> {
    /// On the stage of a world that has not begun, with the ship standing at a place.
    pub fn new(game: &'g Game, world: &World, ship_at: Vec2) -> Self {
        let mut world = world.clone();
        world.player.phase = Phase::Flying;
        world.ship.position = ship_at;
        world.ship.previous = ship_at;
        Self { game, world, work: 0 }
    }

    /// Spawns the enemy at this place in a generator's wave, with the map where it is when nothing has held it up.
    pub fn spawn_from(&mut self, event: EventId, place: u32, difficulty: usize) {
        self.world.difficulty = difficulty;
        let stage = self.world.stage(self.game);
        let Some(generator) = stage.generator(event) else { return };
        let row = stage.events[event].row;
        // Whatever the speed is by then, the map can only carry the enemy off if it ever moves.
        let speed = if *stage.speeds.end() > 0 { *stage.speeds.end() } else { *stage.speeds.start() };
        let first_top = stage.first_top();
        let screen = stage.field_rows();
        let cell_top = row.div_euclid(ROW) * ROW;
        let top = match (generator.ground, speed < 0) {
            (true, false) => stage.top_that_fires(row),
            (true, true) => cell_top - screen,
            (false, _) => row + stage.lead.unwrap_or(-screen),
        };
        let scroll = &mut self.world.scroll;
        scroll.speed = speed;
        scroll.top = top.min(first_top).max(if stage.source.looping { Nanorows::MIN } else { first_top.min(0) });
        let active = scroll.active.push_mut(ActiveGenerator::new(event, generator, row));
        active.spawned = place;
        active.left = 1;
        Systems::of(&mut self.world, self.game).waves().spawn_next(0);
    }

    /// Spawns an enemy as if something had summoned it there.
    pub fn summon(&mut self, recipe: RecipeId, at: Vec2) {
        let spawning = Spawning { at, count: 1, difficulty: self.world.difficulty, ..Spawning::default() };
        let birth =
            Birth { recipe, spawning, rng: self.world.seed, kin: Kin::default(), side: Side::Enemy, ground: false };
        let mut systems = Systems::of(&mut self.world, self.game);
        let id = systems.tick.new_actor_id();
        systems.cast.spawn(&mut systems.tick, id, &birth);
    }

    /// `None` once it is gone.
    pub fn enemy(&self) -> Option<&Actor> {
        self.world.actors.first().filter(|enemy| !enemy.life.gone)
    }

    /// Whether all its numbers were settled as it spawned, without a random draw, and no pattern can move it.
    pub fn has_fixed_numbers(&self) -> bool {
        self.enemy().is_some_and(|enemy| {
            let values = &enemy.memory.values;
            enemy.rng.0 == values.seed.0
                && values.are_all_fixed()
                && enemy.class(self.game).all_patterns().next().is_none()
        })
    }

    /// Whether it has met a cap, past which it is slow and no longer as it was written.
    pub fn is_capped(&self) -> bool {
        !self.world.results.caps.is_empty()
    }

    /// Gives it one turn, in which this much time passes. What it fires or summons is left out.
    pub fn step(&mut self, time: Time) {
        self.world.tick += 1;
        self.world.cues.clear();
        self.world.mail.deliver();
        let stage = self.world.stage(self.game);
        self.world.scroll.move_map(stage, time);
        let mut systems = Systems::of(&mut self.world, self.game);
        systems.pass(Pace { world: time, ship: time });
        systems.behaviours().run_alone();
        systems.tick.happenings.clear();
        systems.tick.gifts.clear();
        systems.tick.budget.report(&mut systems.tick.results.caps);
        self.work += systems.tick.budget.spent();
    }
}
