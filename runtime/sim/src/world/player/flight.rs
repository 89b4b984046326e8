//! Flying the ship: input, the testers' switches, bombs, deaths and respawning.

use curtain_shared::model::Button;

use super::{Phase, Player};
use crate::game::{RecipeId, ShipId, Trigger};
use crate::math::{Time, Vec2, vec2};
use crate::world::actor::Birth;
use crate::world::bullets::Source;
use crate::world::cancel::{Cancel, Reach};
use crate::world::happenings::{Happening, Subject};
use crate::world::systems::Weapons;
use crate::world::tick::Tick;
use crate::world::{Actor, ActorId, Cast, Cue, EffectKind, Item, Outcome};
use crate::{Buttons, Input, Switch};

pub(in crate::world) struct Flight<'a, 'w> {
    pub tick: &'a mut Tick<'w>,
    pub player: &'a mut Player,
    pub ship: &'a mut Actor,
    pub cast: &'a mut Cast,
    pub weapons: &'a mut Weapons<'w>,
    pub items: &'a mut Vec<Item>,
}

/// What has happened to the ship.
#[derive(Clone, Copy)]
pub(in crate::world) enum Hit {
    /// By a bullet or a laser, which an autobomb can counter.
    Shot(Source),
    Fatal(Source),
    /// This many have passed through it, as something protects it.
    Ignored(Source, u32),
}

impl Flight<'_, '_> {
    /// Begins the first life: below the screen, or with control at a given place.
    pub fn begin(&mut self, at: Option<Vec2>) {
        self.launch();
        if let Some(at) = at {
            let game = self.tick.game;
            self.place(if game.ship_is_free { at } else { at.clamp(Vec2::ZERO, self.ship.field()) });
            self.player.phase = Phase::Flying;
        }
    }

    pub fn take_input(&mut self, input: Input) {
        if let Some(switch) = input.switch {
            self.throw(switch);
        }
        let player = &mut *self.player;
        player.shielded = input.shield;
        player.held_before = player.held;
        player.held = if player.has_control() { input.buttons } else { Buttons::default() };
        self.publish();
        if self.tick.ship.has_pressed(Button::Slow) && self.player.moonshine > 0 {
            self.player.moonshine -= 1;
            self.tick.start_slow_time();
        }
        if self.tick.ship.has_pressed(Button::Bomb) && self.player.has_bomb() && self.running_bomb().is_none() {
            self.bomb();
        }
    }

    pub fn fly(&mut self, input: Input) {
        if let Phase::Waiting(waited) = self.player.phase {
            self.wait(waited);
        }
        let step = self.player.speed(self.tick.game) * self.tick.pace.ship.ticks();
        self.ship.previous = self.ship.position;
        match self.player.phase {
            Phase::Waiting(_) => {}
            Phase::Rising => self.rise(step),
            Phase::Flying => self.steer(input, step),
        }
        self.publish();
    }

    pub fn suffer(&mut self, hit: Hit) {
        match hit {
            Hit::Ignored(source, count) => (0..count).for_each(|_| self.player.ignore_hit(self.tick, source)),
            Hit::Shot(_) if self.player.autobombs > 0 && self.player.has_bomb() => {
                self.player.autobombs -= 1;
                self.bomb();
            }
            Hit::Shot(source) | Hit::Fatal(source) => self.lose_life(source),
        }
    }

    /// Takes what actions have given the player, and lets formulas see how things stand.
    #[inline]
    pub fn take_gifts(&mut self) {
        for index in 0..self.tick.gifts.len() {
            let (what, amount) = self.tick.gifts[index];
            self.player.receive(self.tick, what, amount);
        }
        self.tick.gifts.clear();
        self.publish();
    }

    fn throw(&mut self, switch: Switch) {
        let game = self.tick.game;
        match switch {
            Switch::Invincible(on) => self.player.invincible = on,
            Switch::EndlessBombs(on) => self.player.endless_bombs = on,
            Switch::FullCharge(on) => self.player.charge.stays_full = on,
            Switch::Ranks(ranks) => {
                let before = std::mem::replace(&mut self.player.ranks, ranks);
                if before.bombs != ranks.bombs || before.autobombs != ranks.autobombs {
                    self.player.refill(game);
                }
            }
            Switch::Ship(index) => {
                if let Some(kind) = game.ships.get(index as usize) {
                    self.player.ship = Some(ShipId::new(index as usize));
                    self.player.moonshine = kind.moonshine;
                    self.refit();
                }
            }
            Switch::Lives(lives) => self.player.lives = lives.max(1),
            Switch::Variable { index, to } => self.tick.set_variable(index as usize, to),
            Switch::SlowTime => self.tick.start_slow_time(),
            Switch::KillAll => {
                for enemy in self.cast.iter_mut().filter(|actor| actor.is_enemy() && actor.life.seen) {
                    enemy.health.hp = 0.0;
                }
            }
            Switch::GiveUp => self.tick.results.outcome = Outcome::GaveUp,
            Switch::Continue if self.tick.results.outcome == Outcome::Lost => self.player.take_credit(self.tick),
            // The stage deals with a skip as it advances.
            Switch::SkipWait | Switch::Continue => {}
        }
    }

    fn wait(&mut self, waited: Time) {
        self.player.phase = Phase::Waiting(waited + self.tick.pace.world);
        if waited >= Time::whole(self.tick.game.rules().bullet_timeout) {
            self.weapons.remove_enemy_fire(self.tick);
        }
        if !self.weapons.has_enemy_fire() {
            self.player.phase = Phase::Rising;
        }
    }

    fn rise(&mut self, step: f32) {
        let field = self.tick.stage.field.size;
        let rules = self.tick.game.rules();
        let start = vec2(0.5 * field.x, field.y * rules.start_height as f32).clamp(Vec2::ZERO, field);
        self.ship.position = self.ship.position.towards(start, step * (rules.rise_speed as f32).max(0.05));
        if self.ship.position == start {
            self.player.phase = Phase::Flying;
            self.player.grace = Time::whole(rules.invincible_time);
        }
    }

    fn steer(&mut self, input: Input, full_step: f32) {
        let player = &mut *self.player;
        player.grace -= self.tick.pace.world;
        let focus_speed = self.tick.game.rules().focus_speed as f32;
        let step = if player.held.has(Button::Focus) { full_step * focus_speed } else { full_step };
        let (min, max) = Player::bounds(self.ship);
        let from = self.ship.position;
        let direction = vec2(input.direction.0.into(), input.direction.1.into()) * 0.01;
        if let Some((x, y)) = input.click {
            player.destination = Some(vec2(x.into(), y.into()).clamp(min, max));
        }
        if direction != Vec2::ZERO || player.destination == Some(from) {
            player.destination = None;
        }
        let to = match player.destination {
            Some(goal) => from.towards(goal, step),
            None if direction == Vec2::ZERO => from,
            None => from + direction * (step / direction.length().max(1.0)),
        };
        self.ship.position = if self.tick.game.ship_is_free { to } else { to.clamp(min, max) };
    }

    fn running_bomb(&mut self) -> Option<&mut Actor> {
        self.cast.find_mut(self.player.bomb?)
    }

    fn bomb(&mut self) {
        self.player.bombs -= u32::from(!self.player.endless_bombs);
        self.player.bombed_at = Some(self.tick.number);
        self.publish();
        self.tick.results.bombs_used = self.tick.results.bombs_used.saturating_add(1);
        self.tick.cues.push(Cue::Bomb);
        self.tick.show(EffectKind::Bomb, self.ship.position);
        self.tick.happen(Trigger::Bomb, Subject::at(self.ship.position));
        let into = self.player.ship.and_then(|kind| self.tick.game.ships[kind].bomb_item);
        self.weapons.cancel(self.tick, self.items, Cancel { at: self.ship.position, reach: Reach::All, into });
        if let Some(running) = self.running_bomb() {
            running.life.gone = true;
        }
        let Some(recipe) = self.player.ship.and_then(|kind| self.tick.game.ships[kind].bomb) else { return };
        let rng = self.tick.seed.fork((*self.tick.next_actor).into());
        let mut birth = Birth::for_player(self.tick, recipe, self.ship.position, rng);
        birth.kin.parent = Some(self.ship.id);
        birth.kin.summoned_at = Some(Vec2::ZERO);
        let id = self.tick.new_actor_id();
        self.cast.spawn(self.tick, id, &birth);
        self.ship.kin.children += 1;
        self.player.bomb = Some(id);
    }

    fn lose_life(&mut self, source: Source) {
        if !self.player.has_control() {
            return;
        }
        self.player.lives = self.player.lives.saturating_sub(1);
        self.player.died_at = Some(self.tick.number);
        self.tick.results.lives_lost = self.tick.results.lives_lost.saturating_add(1);
        self.tick.cues.push(Cue::Death(source));
        self.tick.show(EffectKind::Death, self.ship.position);
        // It ends the variables that last for a life, whether or not any rule reacts.
        self.tick.happenings.push(Happening { trigger: Trigger::Death, subject: Subject::at(self.ship.position) });
        self.launch();
    }

    /// Puts a new life below the screen.
    fn launch(&mut self) {
        let field = self.tick.stage.field.size;
        self.refit();
        self.player.phase = Phase::Waiting(Time::ZERO);
        self.player.destination = None;
        self.player.refill(self.tick.game);
        self.place(vec2(field.x * 0.5, field.y + self.ship.look.half.y.max(8.0)));
        if self.player.ship.is_none() {
            self.tick.results.outcome = Outcome::Lost;
        }
    }

    /// Starts the ship's state machine and charge afresh, where it is.
    fn refit(&mut self) {
        let kind = self.player.ship.map(|kind| &self.tick.game.ships[kind]);
        let recipe = kind.map_or(RecipeId::new(0), |kind| kind.recipe);
        let mut birth =
            Birth::for_player(self.tick, recipe, self.ship.position, self.tick.seed.fork(self.tick.number.into()));
        birth.kin = self.ship.kin;
        let life = if let ActorId::Ship(life) = self.ship.id { life + 1 } else { 0 };
        let mut old = std::mem::replace(self.ship, self.cast.make(self.tick, ActorId::Ship(life), &birth));
        old.guns.stop_patterns(self.weapons.threads);
        self.cast.retire(old);
        if let Some(kind) = kind {
            self.player.hitbox = kind.hitbox;
            self.player.graze_radius = kind.graze_radius;
            self.player.charge.restart(kind.charge);
        }
    }

    fn place(&mut self, at: Vec2) {
        self.ship.position = at;
        self.ship.previous = at;
        self.publish();
    }

    /// Lets the other systems see what has changed.
    fn publish(&mut self) {
        self.tick.ship = self.player.status(self.ship);
    }
}
