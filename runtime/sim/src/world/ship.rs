//! The player's ship: steering, bombs, deaths, and the testers' switches.

use curtain_shared::model::{Button, Ranks};

use super::actor::Birth;
use super::bullets::Source;
use super::charge::Charging;
use super::{Cue, EffectKind, Outcome, Side, Sound, World};
use crate::game::{Game, Spawning};
use crate::math::{Millis, Shape, TICK, Vec2, ticks, vec2};
use crate::{Buttons, Input, Setup, Switch};

/// What the ship has besides its actor, which is the first of the world's.
#[derive(Clone, Debug)]
pub struct Ship {
    /// Its index in the game's ships, or `None` where none is unlocked.
    pub kind: Option<usize>,
    pub ranks: Ranks,
    pub phase: Phase,
    pub lives: u32,
    pub bombs: u32,
    pub autobombs: u32,
    pub moonshine: u32,
    pub charge: u32,
    /// How much longer nothing hurts it after arriving.
    pub grace: Millis,
    pub hitbox: Shape,
    pub graze_radius: f32,
    /// Those held in this tick, and in the one before.
    pub buttons: [Buttons; 2],
    pub invincible: bool,
    pub endless_bombs: bool,
    pub full_charge: bool,
    /// The id of the bomb that is running.
    pub bomb: Option<u32>,
    pub died_at: Option<u32>,
    pub bombed_at: Option<u32>,
    pub(super) shielded: bool,
    pub(super) charging: Charging,
    /// For each emitter on a button: the age at which it can fire again, and its volleys so far.
    pub(super) triggers: Vec<(Millis, u32)>,
    /// The last click, until it gets there.
    destination: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Below the screen, for this long so far.
    Waiting(Millis),
    Rising,
    Flying,
}

impl Ship {
    pub(super) fn new(game: &Game, kind: Option<usize>, setup: &Setup) -> Self {
        let ship = kind.map(|kind| &game.ships[kind]);
        Self {
            kind,
            ranks: setup.ranks.or(ship.map(|ship| ship.ranks)).unwrap_or_default(),
            phase: Phase::Waiting(0),
            lives: game.rules().lives,
            bombs: 0,
            autobombs: 0,
            moonshine: ship.map_or(0, |ship| ship.moonshine),
            charge: 0,
            grace: 0,
            hitbox: Shape::default(),
            graze_radius: 0.0,
            buttons: [Buttons::default(); 2],
            invincible: setup.invincible,
            endless_bombs: false,
            full_charge: false,
            bomb: None,
            died_at: None,
            bombed_at: None,
            shielded: false,
            charging: Charging::default(),
            triggers: Vec::new(),
            destination: None,
        }
    }

    pub fn has_control(&self) -> bool {
        self.phase == Phase::Flying
    }

    /// Its full speed, in pixels per tick.
    pub fn speed(&self, game: &Game) -> f32 {
        let speed = game.project.ranks.speed[self.ranks.speed as usize] as f32;
        if speed.is_nan() { 1.0 } else { speed.clamp(0.1, 100.0) }
    }

    /// Whether a hit in this tick would pass through it.
    pub fn is_protected(&self) -> bool {
        !self.has_control() || self.grace > 0 || self.invincible || self.shielded
    }

    fn refill(&mut self, game: &Game) {
        self.bombs = game.project.ranks.bombs[self.ranks.bombs as usize] as u32;
        self.autobombs = game.project.ranks.autobombs[self.ranks.autobombs as usize] as u32;
    }
}

impl World {
    pub fn ship_position(&self) -> Vec2 {
        self.actors[0].position
    }

    /// The corners of the area that the ship's centre can fly in.
    pub fn ship_bounds(&self, game: &Game) -> (Vec2, Vec2) {
        let margin = (self.actors[0].half * 0.5).clamp(Vec2::ZERO, game.playfield * 0.25);
        (margin, game.playfield - margin)
    }

    /// Puts a new life below the screen.
    pub(super) fn launch_ship(&mut self, game: &Game) {
        self.fit_ship(game);
        let actor = &mut self.actors[0];
        actor.position = vec2(game.playfield.x * 0.5, game.playfield.y + actor.half.y.max(8.0));
        actor.previous = actor.position;
        (self.ship.phase, self.ship.destination) = (Phase::Waiting(0), None);
        self.ship.refill(game);
        if self.ship.kind.is_none() {
            self.results.outcome = Outcome::Lost;
        }
    }

    /// Starts the ship's state machine and charge afresh, where it is.
    fn fit_ship(&mut self, game: &Game) {
        let ship = self.ship.kind.map(|kind| &game.ships[kind]);
        let at = self.actors.first().map_or(game.playfield * 0.5, |actor| actor.position);
        let spawning = Spawning { at, index: 0, count: 1, difficulty: self.difficulty };
        let (recipe, rng) = (ship.map_or(0, |ship| ship.recipe), self.seed.fork(self.tick.into()));
        let mut actor = self.make_actor(game, &Birth { recipe, spawning, rng, side: Side::Ship, ..Birth::default() });
        actor.id = 0;
        self.ship.triggers.clear();
        self.ship.triggers.resize(actor.class(game).triggers, (0, 0));
        if let Some(old) = self.actors.first_mut() {
            actor.children = old.children;
            self.scratch.spare_values.push(std::mem::replace(old, actor).values);
        } else {
            self.actors.push(actor);
            self.next_id = 1;
        }
        if let Some(ship) = ship {
            (self.ship.hitbox, self.ship.graze_radius) = (ship.hitbox, ship.graze_radius);
            self.ship.charge = ship.charge.map_or(0, |charge| charge.initial.min(charge.limit));
            self.ship.charging = Charging::default();
        }
    }

    pub(super) fn take_input(&mut self, game: &Game, input: Input) {
        if let Some(switch) = input.switch {
            self.throw(game, switch);
        }
        let ship = &mut self.ship;
        ship.shielded = input.shield;
        ship.buttons = [if ship.has_control() { input.buttons } else { Buttons::default() }, ship.buttons[0]];
        let [held, before] = ship.buttons;
        let pressed = |button| held.has(button) && !before.has(button);
        if pressed(Button::Slow) && ship.moonshine > 0 {
            ship.moonshine -= 1;
            self.start_slow_time(game);
        }
        if pressed(Button::Bomb) && self.has_bomb() && self.ship.bomb.and_then(|id| self.find_actor(id)).is_none() {
            self.bomb(game);
        }
    }

    fn throw(&mut self, game: &Game, switch: Switch) {
        match switch {
            Switch::Invincible(on) => self.ship.invincible = on,
            Switch::EndlessBombs(on) => self.ship.endless_bombs = on,
            Switch::FullCharge(on) => self.ship.full_charge = on,
            Switch::Ranks(ranks) => {
                let before = std::mem::replace(&mut self.ship.ranks, ranks);
                if (before.bombs, before.autobombs) != (ranks.bombs, ranks.autobombs) {
                    self.ship.refill(game);
                }
            }
            Switch::Ship(kind) if (kind as usize) < game.ships.len() => {
                (self.ship.kind, self.ship.moonshine) = (Some(kind as usize), game.ships[kind as usize].moonshine);
                self.fit_ship(game);
            }
            Switch::Lives(lives) => self.ship.lives = lives.max(1),
            Switch::SlowTime => self.start_slow_time(game),
            Switch::KillAll => {
                for actor in self.actors[1..].iter_mut().filter(|actor| actor.side == Side::Enemy && actor.seen) {
                    actor.hp = 0.0;
                }
            }
            Switch::GiveUp => self.results.outcome = Outcome::GaveUp,
            // The stage deals with a skipped wait as it advances.
            Switch::Ship(_) | Switch::SkipWait => {}
        }
    }

    pub(super) fn start_slow_time(&mut self, game: &Game) {
        self.slow_time = game.project.settings.slow_time.duration;
        self.play(Sound::SlowTime);
    }

    pub(super) fn move_ship(&mut self, game: &Game, input: Input) {
        let (rules, from, (min, max)) = (game.rules(), self.ship_position(), self.ship_bounds(game));
        let step = self.ship.speed(game) * ticks(self.pace.ship);
        if let Phase::Waiting(waited) = self.ship.phase {
            self.ship.phase = Phase::Waiting(waited.saturating_add(self.pace.world));
            if waited >= rules.bullet_timeout.saturating_mul(TICK) {
                self.clear_enemy_bullets();
            }
            if self.enemy_bullets.is_empty() && self.lasers.iter().all(|laser| laser.side == Side::Ship) {
                self.ship.phase = Phase::Rising;
            }
        }
        let ship = &mut self.ship;
        let to = match ship.phase {
            Phase::Waiting(_) => from,
            Phase::Rising => {
                let start = vec2(0.5 * game.playfield.x, game.playfield.y * rules.start_height as f32);
                let start = start.clamp(Vec2::ZERO, game.playfield);
                let to = from.towards(start, step * (rules.rise_speed as f32).max(0.05));
                if to == start {
                    (ship.phase, ship.grace) = (Phase::Flying, rules.invincible_time.saturating_mul(TICK));
                }
                to
            }
            Phase::Flying => {
                ship.grace = ship.grace.saturating_sub(self.pace.world);
                let step = if ship.buttons[0].has(Button::Focus) { step * rules.focus_speed as f32 } else { step };
                let inside = |point: Vec2| point.clamp(min, max);
                let direction = vec2(input.direction.0.into(), input.direction.1.into()) * 0.01;
                let click = input.click.map(|(x, y)| inside(vec2(x.into(), y.into())));
                ship.destination = click.or(ship.destination).filter(|goal| direction == Vec2::ZERO && *goal != from);
                let steered = from + direction * (step / direction.length().max(1.0));
                inside(ship.destination.map_or(steered, |goal| from.towards(goal, step)))
            }
        };
        (self.actors[0].previous, self.actors[0].position) = (from, to);
    }

    fn has_bomb(&self) -> bool {
        self.ship.bombs > 0 || self.ship.endless_bombs
    }

    fn bomb(&mut self, game: &Game) {
        self.ship.bombs -= u32::from(!self.ship.endless_bombs);
        self.ship.bombed_at = Some(self.tick);
        self.results.bombs_used = self.results.bombs_used.saturating_add(1);
        self.cues.push(Cue::Bomb);
        self.show(EffectKind::Bomb, self.ship_position());
        self.clear_enemy_bullets();
        if let Some(running) = self.ship.bomb.take().and_then(|id| self.find_actor(id)) {
            self.actors[running].gone = true;
        }
        if let Some(recipe) = self.ship.kind.and_then(|kind| game.ships[kind].bomb) {
            let spawning = Spawning { at: self.ship_position(), index: 0, count: 1, difficulty: self.difficulty };
            let rng = self.seed.fork(self.next_id.into());
            let birth = Birth { recipe, spawning, rng, parent: Some(0), side: Side::Ship, ..Birth::default() };
            self.ship.bomb = Some(self.spawn(game, &birth).id);
        }
    }

    /// Notes a hit that invincibility or a shield lets pass.
    pub(super) fn ignore_hit(&mut self, source: Source) {
        if self.ship.grace == 0 {
            self.results.hits_ignored += u64::from(self.ship.invincible);
            self.announce(Cue::HitIgnored(source));
        }
    }

    /// A bullet or a laser has hit a ship that nothing protects.
    pub(super) fn shoot_down(&mut self, game: &Game, source: Source) {
        if self.ship.autobombs > 0 && self.has_bomb() {
            self.ship.autobombs -= 1;
            self.bomb(game);
        } else {
            self.lose_life(game, source);
        }
    }

    pub(super) fn lose_life(&mut self, game: &Game, source: Source) {
        if !self.ship.has_control() {
            return;
        }
        self.ship.lives = self.ship.lives.saturating_sub(1);
        self.ship.died_at = Some(self.tick);
        self.results.lives_lost = self.results.lives_lost.saturating_add(1);
        self.cues.push(Cue::Death(source));
        self.show(EffectKind::Death, self.ship_position());
        self.launch_ship(game);
    }
}
