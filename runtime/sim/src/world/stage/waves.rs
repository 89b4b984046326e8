//! Fires a stage's events, and takes its generators from firing to discard.

use curtain_shared::model::LootFrom;

use super::scroll::Resume;
use super::{ActiveGenerator, Scroll, StageState};
use crate::game::{EventId, EventKind, Generator, Nanorows, ROW, Range, SoundId, StateId, as_rows};
use crate::math::{Time, vec2};
use crate::world::actor::{Birth, Kin, Spawning};
use crate::world::tick::Tick;
use crate::world::{Actor, ActorId, Cap, Cast, Cue, Item, Side, Sound, items};

pub(in crate::world) struct Waves<'a, 'w> {
    pub tick: &'a mut Tick<'w>,
    pub scroll: &'a mut Scroll,
    pub cast: &'a mut Cast,
    pub items: &'a mut Vec<Item>,
    pub music: &'a mut Option<SoundId>,
}

impl Waves<'_, '_> {
    pub fn advance(&mut self, skips_wait: bool) {
        if skips_wait {
            self.skip_wait();
        }
        let pace = self.tick.pace.world;
        // On an aligned stage, the map waits with stage y for the ship and for a boss's banner.
        let is_held_up = !self.tick.ship.has_control || self.scroll.warning > Time::ZERO;
        let waits = self.tick.stage.lead.is_some() && is_held_up;
        self.scroll.move_map(self.tick.stage, if waits { Time::ZERO } else { pace });
        if !self.tick.ship.has_control {
            return;
        }
        if self.scroll.warning > Time::ZERO {
            self.scroll.warning -= pace;
        } else if !self.scroll.is_synced() {
            self.scroll.stage_y -= self.scroll.speed.abs() * i64::from(pace.0);
            self.fire_events();
        }
        self.fire_ground_generators();
        let is_skipped = skips_wait && self.scroll.state() != StageState::Scrolling;
        if self.scroll.warning == Time::ZERO && !is_skipped {
            self.spawn_waves();
        }
    }

    /// Drops what the generators add for this tick's kills.
    pub fn drop_loot(&mut self) {
        for index in 0..self.tick.kills.len() {
            let (event, at) = self.tick.kills[index];
            let Some(generator) = self.tick.stage.generator(event) else { continue };
            let Some(active) = self.scroll.generator_mut(event) else { continue };
            active.killed += 1;
            for loot in &generator.drops {
                if loot.from == LootFrom::EachKill || active.killed == generator.count {
                    items::drop(self.tick, self.items, loot.item, loot.count, at);
                }
            }
        }
        self.tick.kills.clear();
    }

    pub fn discard_generators(&mut self) {
        for done in self.scroll.active.extract_if(.., |active| active.left == 0 && active.alive == 0) {
            self.tick.cues.push(Cue::Discarded(done.event));
            self.scroll.generators_left -= 1;
            if let Some(Resume(music)) = done.resume {
                *self.music = music;
            }
        }
    }

    fn fire_events(&mut self) {
        let stage = self.tick.stage;
        while let Some(&id) = stage.by_stage_y.get(self.scroll.next_event)
            && self.scroll.stage_y <= stage.events[id].row
            && self.has_time_for_event()
        {
            self.scroll.next_event += 1;
            let event = &stage.events[id];
            if !event.happens_at(self.tick.difficulty) {
                continue;
            }
            self.tick.cues.push(Cue::Fired(id));
            match &event.kind {
                EventKind::Generator(generator) => {
                    self.activate(id, generator, event.row);
                    // The rest of its row still fires, and nothing beyond.
                    if generator.sync || self.scroll.warning > Time::ZERO {
                        self.scroll.stage_y = event.row.min(stage.height);
                    }
                }
                EventKind::Message(message) => self.tick.cues.push(Cue::Message(*message)),
                EventKind::Speed(speed) => self.scroll.speed = *speed,
                EventKind::Music(music) => *self.music = *music,
                &EventKind::Zone { radius, speed } => {
                    items::add_zone(self.tick, self.items, radius, speed, vec2(event.x, -radius));
                }
                EventKind::Pickup(None) => {}
                EventKind::Pickup(Some(item)) => {
                    let above = vec2(event.x, self.tick.game.rules().spawn_y as f32);
                    items::drop(self.tick, self.items, *item, 1, above);
                }
            }
        }
    }

    fn fire_ground_generators(&mut self) {
        let stage = self.tick.stage;
        while let Some((id, row)) = self.next_in_view() {
            if let Some(generator) = stage.generator(id)
                && stage.events[id].happens_at(self.tick.difficulty)
            {
                self.tick.cues.push(Cue::Fired(id));
                self.activate(id, generator, row);
            }
        }
    }

    /// Takes a ground generator whose tile has come into view, with its row as [`Scroll::top`] counts it.
    fn next_in_view(&mut self) -> Option<(EventId, Nanorows)> {
        if self.scroll.ground.is_empty() || !self.has_time_for_event() {
            return None;
        }
        let stage = self.tick.stage;
        let top_of_cell = |row: Nanorows| row.div_euclid(ROW) * ROW;
        let lowest = stage.by_map_y[self.scroll.ground.start];
        if self.scroll.top <= stage.top_that_fires(stage.events[lowest].row) {
            self.scroll.ground.start += 1;
            return Some((lowest, stage.events[lowest].row));
        }
        // A looping map that scrolls backwards shows its top from below.
        let highest = stage.by_map_y[self.scroll.ground.end - 1];
        let next_lap = stage.events[highest].row + stage.height;
        if stage.source.looping && top_of_cell(next_lap) < self.scroll.top + stage.field_rows() {
            self.scroll.ground.end -= 1;
            return Some((highest, next_lap));
        }
        None
    }

    /// An event that a tick has no time for fires in the next.
    fn has_time_for_event(&mut self) -> bool {
        self.tick.budget.spend(1 + self.scroll.active.len() / 64)
    }

    fn activate(&mut self, event: EventId, generator: &Generator, row: Nanorows) {
        let mut active = ActiveGenerator::new(event, generator, row);
        if let Some(birth) = self.birth(&active) {
            // Only an enemy can say whether it is a boss, so the first is made on trial.
            let mut first = self.cast.make(self.tick, ActorId::Spawned(*self.tick.next_actor), &birth);
            active.boss = first.traits.boss;
            if active.boss {
                active.resume = self.herald_boss(&mut first);
            }
            self.cast.retire(first);
        }
        if self.first_card_of(event).is_some() {
            self.scroll.warning = Time::ZERO;
        } else {
            self.tick.cues.extend(generator.message.map(Cue::Message));
        }
        let place = self.scroll.active.partition_point(|other| other.event < event);
        self.scroll.active.insert(place, active);
    }

    /// The card that a generator's bosses begin in, where the run begins there.
    fn first_card_of(&self, event: EventId) -> Option<StateId> {
        self.scroll.first_card.filter(|card| card.event == event).map(|card| card.state)
    }

    fn herald_boss(&mut self, boss: &mut Actor) -> Option<Resume> {
        let game = self.tick.game;
        let (warns, music, resumes) = boss.evaluate(self.tick, |scope| {
            (
                scope.is_on(game.common.warning),
                scope.choose(game.common.boss_music),
                scope.is_on(game.common.resume_music),
            )
        });
        if warns && game.rules().warning_time > 0 {
            self.scroll.warning = Time::whole(game.rules().warning_time);
            self.tick.play(Sound::Warning);
        }
        let before = self.music.replace(music?);
        // Of two bosses at once, both return to the stage's music.
        let resume = self.scroll.active.iter().find_map(|other| other.resume).unwrap_or(Resume(before));
        resumes.then_some(resume)
    }

    /// A generator's next enemy.
    fn birth(&self, active: &ActiveGenerator) -> Option<Birth> {
        let game = self.tick.game;
        let stage = self.tick.stage;
        let generator = stage.generator(active.event)?;
        let y = if generator.ground {
            as_rows(active.row - self.scroll.top) as f32 * stage.field.tile.y
        } else {
            game.rules().spawn_y as f32
        };
        let (beside, below) = generator.formation.place(active.spawned, generator.count);
        let spawning = Spawning {
            at: vec2(stage.events[active.event].x, y),
            formation: generator.flip.step(vec2(Range::WIDEST.limit(beside) as f32, Range::WIDEST.limit(below) as f32)),
            flip: generator.flip,
            index: active.spawned,
            count: generator.count,
            difficulty: self.tick.difficulty,
        };
        Some(Birth {
            recipe: generator.recipe?,
            spawning,
            rng: self.tick.seed.fork(generator.seed).fork(active.spawned.into()),
            kin: Kin { generator: Some(active.event), ..Kin::default() },
            side: Side::Enemy,
            ground: generator.ground,
        })
    }

    fn spawn_waves(&mut self) {
        for index in 0..self.scroll.active.len() {
            while self.scroll.active[index].is_due() && self.spawn_next(index) {}
            self.scroll.active[index].wait -= i64::from(self.tick.pace.world.0);
        }
    }

    /// Spawns an active generator's next enemy, and says whether there was room for it.
    pub fn spawn_next(&mut self, index: usize) -> bool {
        let Some(birth) = self.birth(&self.scroll.active[index]) else { return false };
        if !self.tick.budget.admits(Cap::Enemies, self.cast.len() + 1) || !self.tick.budget.spend(1) {
            return false;
        }
        let id = self.tick.new_actor_id();
        let first_card = self.first_card_of(self.scroll.active[index].event);
        let enemy = self.cast.spawn(self.tick, id, &birth);
        enemy.machine.state = first_card.unwrap_or(enemy.machine.state);
        let health = enemy.health.hp;
        let active = &mut self.scroll.active[index];
        active.wait += self.tick.stage.generator(active.event).map_or(0, |generator| i64::from(generator.period.0));
        active.left -= 1;
        active.spawned += 1;
        active.alive += 1;
        active.full_health += health;
        self.tick.cues.push(Cue::Spawned(active.event));
        true
    }

    /// Gives up on the generators that hold the stage, with their enemies.
    fn skip_wait(&mut self) {
        let all_hold_it = self.scroll.state() == StageState::Scrolling && self.scroll.is_at_end();
        self.scroll.warning = Time::ZERO;
        for active in self.scroll.active.iter_mut().filter(|active| active.sync || active.stop || all_hold_it) {
            active.left = 0;
            for actor in self.cast.iter_mut().filter(|actor| actor.kin.generator == Some(active.event)) {
                actor.life.gone = true;
            }
        }
    }
}
