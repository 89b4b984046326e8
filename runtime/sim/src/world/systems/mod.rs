//! Hands each system the parts of the world that it works on, and passes on what one finds to the next.

mod rules;

use curtain_shared::model::Stock;

use super::behaviour::{Behaviours, Helm};
use super::bullets::{Bullets, Flagged, Motions, Muzzle, Nursery};
use super::contact::{self, Targets};
use super::happenings::{Happening, Subject};
use super::player::{Flight, Hit};
use super::stage::Waves;
use super::steps::Threads;
use super::tick::Tick;
use super::{Actor, Cast, Item, Laser, Outcome, Pace, Player, Scroll, Side, Terrain, World, items, lasers};
use crate::game::{EventId, Game, SoundId};
use crate::math::{Time, Vec2};

/// A world, taken apart for one tick.
pub(super) struct Systems<'w> {
    pub tick: Tick<'w>,
    pub scroll: &'w mut Scroll,
    pub cast: &'w mut Cast,
    player: &'w mut Player,
    ship: &'w mut Actor,
    weapons: Weapons<'w>,
    items: &'w mut Vec<Item>,
    music: &'w mut Option<SoundId>,
    clock: &'w mut Time,
    pace: &'w mut Pace,
    flagged: &'w mut Vec<Flagged>,
    nursery: &'w mut Nursery,
    targets: &'w mut Targets,
}

/// All that has been fired, and the steps that it runs.
pub(super) struct Weapons<'w> {
    pub enemy_bullets: &'w mut Bullets,
    pub ship_bullets: &'w mut Bullets,
    pub lasers: &'w mut Vec<Laser>,
    pub threads: &'w mut Threads,
}

/// Memory that ticks reuse. It holds nothing between them, so a clone starts without it.
#[derive(Default)]
pub(super) struct Scratch {
    flagged: Vec<Flagged>,
    nursery: Nursery,
    targets: Targets,
    happenings: Vec<Happening>,
    gifts: Vec<(Stock, i32)>,
    kills: Vec<(EventId, Vec2)>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<'w> Systems<'w> {
    pub fn of(world: &'w mut World, game: &'w Game) -> Self {
        let tick = Tick {
            game,
            stage: &game.stages[world.stage],
            stage_id: world.stage,
            number: world.tick,
            clock: world.clock,
            pace: world.pace,
            difficulty: world.difficulty,
            seed: world.seed,
            ship: world.player.status(&world.ship),
            budget: super::Budget::default(),
            letters: &world.mail.delivered,
            outbox: &mut world.mail.sent,
            next_actor: &mut world.next_actor,
            slow_time: &mut world.slow_time,
            variables: &mut world.variables,
            results: &mut world.results,
            cues: &mut world.cues,
            effects: &mut world.effects,
            happenings: &mut world.scratch.happenings,
            subject: Subject::default(),
            gifts: &mut world.scratch.gifts,
            kills: &mut world.scratch.kills,
        };
        let weapons = Weapons {
            enemy_bullets: &mut world.enemy_bullets,
            ship_bullets: &mut world.ship_bullets,
            lasers: &mut world.lasers,
            threads: &mut world.threads,
        };
        Self {
            tick,
            scroll: &mut world.scroll,
            cast: &mut world.actors,
            player: &mut world.player,
            ship: &mut world.ship,
            weapons,
            items: &mut world.items,
            music: &mut world.music,
            clock: &mut world.clock,
            pace: &mut world.pace,
            flagged: &mut world.scratch.flagged,
            nursery: &mut world.scratch.nursery,
            targets: &mut world.scratch.targets,
        }
    }

    pub fn flight(&mut self) -> Flight<'_, 'w> {
        Flight {
            tick: &mut self.tick,
            player: self.player,
            ship: self.ship,
            cast: self.cast,
            weapons: &mut self.weapons,
            items: self.items,
        }
    }

    pub fn waves(&mut self) -> Waves<'_, 'w> {
        Waves { tick: &mut self.tick, scroll: self.scroll, cast: self.cast, items: self.items, music: self.music }
    }

    pub fn behaviours(&mut self) -> Behaviours<'_, 'w> {
        let rate = self.tick.game.project.ranks.rate[self.player.ranks.rate as usize];
        Behaviours {
            tick: &mut self.tick,
            ship: self.ship,
            helm: Helm { charge: &mut self.player.charge, rate },
            cast: self.cast,
            scroll: self.scroll,
            weapons: &mut self.weapons,
            items: self.items,
        }
    }

    fn bullets(&mut self, side: Side) -> Motions<'_, 'w> {
        Motions {
            tick: &mut self.tick,
            side,
            bullets: if side == Side::Enemy { self.weapons.enemy_bullets } else { self.weapons.ship_bullets },
            ship: self.ship,
            cast: self.cast,
            lasers: self.weapons.lasers,
            threads: self.weapons.threads,
            nursery: self.nursery,
            flagged: self.flagged,
        }
    }

    pub fn pass_time(&mut self) {
        let pace = if *self.tick.slow_time > 0 { Pace::slowed(self.tick.game) } else { Pace::FULL };
        *self.tick.slow_time = self.tick.slow_time.saturating_sub(1);
        self.pass(pace);
    }

    pub fn pass(&mut self, pace: Pace) {
        *self.pace = pace;
        *self.clock += pace.world;
        self.tick.pace = pace;
        self.tick.clock = *self.clock;
    }

    pub fn move_enemy_bullets(&mut self) {
        if self.weapons.enemy_bullets.is_at_rest() {
            return;
        }
        let mut incoming = contact::Incoming::at(&self.tick, self.player);
        let mut motions = self.bullets(Side::Enemy);
        motions.steer();
        motions.advance(incoming.near(), |bullet| incoming.meet(bullet));
        incoming.meet_trails(self.weapons.enemy_bullets);
        let hit = incoming.settle(&mut self.tick, &mut self.player.charge);
        self.suffer(hit);
    }

    pub fn move_ship_bullets(&mut self) {
        if self.weapons.ship_bullets.is_at_rest() {
            return;
        }
        self.bullets(Side::Ship).steer();
        let mut strikes = contact::Strikes { tick: &mut self.tick, cast: self.cast, charge: &mut self.player.charge };
        // Shots hit before they move, by the way that they are about to go, so that one at the edge still counts.
        strikes.by_shots(self.weapons.ship_bullets, self.targets);
        self.bullets(Side::Ship).advance(None, |_| super::bullets::Verdict::Keep);
    }

    pub fn gain_charge(&mut self) {
        if self.player.has_control() {
            let is_in_zone = || items::is_in_zone(self.ship.position, self.items, self.cast);
            self.player.charge.gain(&mut self.tick, is_in_zone);
        }
    }

    /// Runs after the ship's transitions, so that a release has had its turn.
    pub fn retain_charge(&mut self) {
        if self.player.has_control() {
            self.player.charge.retain(self.tick.pace.ship);
        }
    }

    pub fn run_ship(&mut self) {
        if !self.player.has_control() {
            return;
        }
        self.ships_turn(None);
        if let Some(kind) = self.player.ship {
            self.player.hitbox = self.ship.look.given_hitbox.unwrap_or(self.tick.game.ships[kind].hitbox);
        }
    }

    /// Either a reaction or the ship's own behaviour, which may cost it a life.
    #[inline]
    fn ships_turn(&mut self, happening: Option<Happening>) {
        self.behaviours().run_ship(happening);
        if std::mem::take(&mut self.ship.life.gone) {
            self.suffer(Some(Hit::Fatal(super::bullets::Source::default())));
        }
    }

    pub fn move_lasers(&mut self) {
        if !self.weapons.lasers.is_empty() {
            let terrain = Terrain::of(self.tick.stage, self.scroll);
            let hit = lasers::advance(&mut self.tick, terrain, self.weapons.lasers, self.player, self.ship, self.cast);
            self.suffer(hit);
        }
    }

    pub fn move_items(&mut self) {
        items::advance(&mut self.tick, self.items);
    }

    /// Enemies that touch the ship, and actors on its side that touch enemies.
    pub fn crash(&mut self) {
        if let Some(index) = contact::touch_ship(&mut self.tick, self.player, self.cast) {
            let enemy = &self.cast[index];
            let survives = enemy.is_of_boss();
            self.tick.results.enemies_crashed += u32::from(!survives && enemy.counts_in_results());
            self.suffer(Some(Hit::Fatal(enemy.as_source())));
            if !survives {
                self.behaviours().explode(index);
            }
        }
        for index in 0..self.cast.len() {
            if self.cast[index].side == Side::Ship && contact::ram(&mut self.tick, self.cast, index) {
                self.behaviours().explode(index);
            }
        }
    }

    pub fn meet_walls(&mut self) {
        let walls = self.tick.stage.source.walls;
        let terrain = Terrain::of(self.tick.stage, self.scroll);
        if walls.stop_shots {
            contact::stop_at_walls(&mut self.tick, terrain, self.weapons.ship_bullets);
        }
        if walls.stop_bullets {
            contact::stop_at_walls(&mut self.tick, terrain, self.weapons.enemy_bullets);
        }
        if walls.crash_ship && contact::hits_wall(&mut self.tick, terrain, self.player) {
            self.suffer(Some(Hit::Fatal(super::bullets::Source::default())));
        }
    }

    /// The view is at the field's edge when the ship is.
    pub fn pan(&mut self) {
        if self.tick.stage.field.slack() > 0.0 {
            let (min, max) = Player::bounds(self.ship);
            let part = (self.ship.position.x - min.x) / (max.x - min.x);
            self.scroll.pan_to(self.tick.stage, part, !self.player.has_control());
        }
    }

    fn suffer(&mut self, hit: Option<Hit>) {
        if let Some(hit) = hit {
            self.flight().suffer(hit);
        }
    }

    pub fn remove_gone_actors(&mut self) {
        self.cast.remove_gone(self.ship, self.scroll, self.weapons.threads);
        self.cast.forget_unneeded(&mut self.tick.budget, [self.weapons.enemy_bullets, self.weapons.ship_bullets]);
        if self.weapons.threads.has_any() {
            self.weapons.enemy_bullets.release_threads(self.weapons.threads);
            self.weapons.ship_bullets.release_threads(self.weapons.threads);
        }
    }

    pub fn finish_tick(&mut self) {
        self.player.earn_lives(&mut self.tick);
        if self.tick.results.outcome == Outcome::Unfinished {
            self.decide_outcome();
        }
        self.tick.drop_old_effects();
        self.tick.show_points();
        let results = &mut *self.tick.results;
        results.peak_bullets = results.peak_bullets.max(self.weapons.enemy_bullets.len());
        self.tick.budget.report(&mut results.caps);
    }
}

impl Weapons<'_> {
    /// Where an actor's emitters fire into.
    pub fn muzzle(&mut self, side: Side, clock: Time) -> Muzzle<'_> {
        let bullets = if side == Side::Enemy { &mut *self.enemy_bullets } else { &mut *self.ship_bullets };
        Muzzle { swarms: bullets.swarms_mut(), lasers: self.lasers, others_alive: 0, clock }
    }

    /// Starts the steps of the bullets that an emitter has just fired.
    pub fn start_threads(&mut self, tick: &mut Tick, side: Side) {
        let bullets = if side == Side::Enemy { &mut *self.enemy_bullets } else { &mut *self.ship_bullets };
        bullets.swarms_mut().start_threads(self.threads, &mut tick.budget, None);
    }

    pub fn has_enemy_fire(&self) -> bool {
        !self.enemy_bullets.is_at_rest() || self.lasers.iter().any(|laser| laser.side == Side::Enemy)
    }
}
