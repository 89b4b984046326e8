//! When emitters fire, and which way.

use curtain_shared::limits;
use curtain_shared::model::Rank;

use super::actor::Aim;
use super::bullets::{Source, Volley};
use super::{Actor, Side, Sound, World};
use crate::game::{Emitter, Game};
use crate::math::{Millis, TICK, Vec2, millis, ticks};

/// The moment of one volley.
#[derive(Clone, Copy)]
struct Beat {
    /// How many the emitter has fired before.
    number: u32,
    /// How long ago it was due. In slow time, that can be between two ticks.
    late: Millis,
    /// It belongs to a state's shooting phase, which keeps its first aim.
    in_phase: bool,
}

impl Emitter {
    pub fn fires_at(&self, power: Rank) -> bool {
        self.ranks >> power as u8 & 1 == 1
    }

    /// Where it sits on an actor of this age, from the actor's centre.
    pub fn mount(&self, actor: &Actor, age: f32) -> Vec2 {
        let orbit = self.orbit.as_ref().map_or(Vec2::ZERO, |orbit| {
            Vec2::from_degrees(actor.get(orbit.angle) + actor.get(orbit.turn) * age) * actor.get(orbit.radius)
        });
        actor.offset(self.offset) + actor.mirrored(orbit)
    }
}

impl World {
    /// What one side aims at: the ship, or the enemy on screen that is nearest to `from`.
    pub(super) fn target_of(&self, side: Side, from: Vec2) -> Option<Vec2> {
        if side == Side::Enemy {
            return Some(self.actors[0].position);
        }
        let targets = self.enemies().filter(|enemy| enemy.seen && !enemy.dying && enemy.vulnerable != 0);
        let distance = |at: &Vec2| (*at - from).dot(*at - from);
        targets.map(|enemy| enemy.position).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(super) fn take_aim(&mut self, index: usize) -> Aim {
        let (side, position) = (self.actors[index].side, self.actors[index].position);
        if side == Side::Ship {
            self.afford(self.actors.len() as u32 / 4);
        }
        let to_target = self.target_of(side, position).map(|target| target - position);
        Aim { to_target, random: self.actors[index].rng.unit() * 360.0 }
    }

    pub(super) fn run_emitters(&mut self, game: &Game, index: usize, pace: Millis, fresh: bool, entered: bool) {
        let actor = &self.actors[index];
        let (class, state, age, state_time) = (actor.class(game), actor.state(game), actor.age, actor.state_time);
        if !actor.dying {
            for emitter in &class.emitters {
                self.run_emitter(game, index, emitter, age, if fresh { Millis::MAX } else { pace }, false);
            }
        }
        for emitter in &state.emitters {
            self.run_emitter(game, index, emitter, state_time, if fresh || entered { Millis::MAX } else { pace }, true);
        }
    }

    /// Fires the volley, if any, that fell due in the last `elapsed` of `clock`. The schedule needs no memory.
    fn run_emitter(
        &mut self,
        game: &Game,
        index: usize,
        emitter: &Emitter,
        clock: Millis,
        elapsed: Millis,
        in_phase: bool,
    ) {
        let actor = &self.actors[index];
        let Some(time) = clock.checked_sub(millis(actor.get(emitter.delay))) else { return };
        let mut period = millis(actor.get(emitter.period)).max(TICK);
        if index == 0 {
            let rate = game.project.ranks.rate[self.ship.ranks.rate as usize];
            period = ((f64::from(period) / 1000.0 / rate).round() as u32).max(1).saturating_mul(TICK);
        }
        let mut beat = Beat { number: time / period, late: time % period, in_phase };
        let is_triggered = index == 0 && emitter.button.is_some();
        if !is_triggered && beat.late >= elapsed
            || emitter.button.is_some_and(|button| !self.ship.buttons[0].has(button))
        {
            return;
        }
        if is_triggered {
            // The ship fires as soon as it is asked to, but no sooner than its period allows.
            let (ready_at, fired) = self.ship.triggers[emitter.trigger];
            let Some(late) = actor.age.checked_sub(ready_at) else { return };
            let is_held_on = late < self.pace.ship;
            beat = Beat { number: fired, late: if is_held_on { late } else { 0 }, in_phase: false };
        }
        let volleys = actor.get(emitter.volleys) as u32;
        if (volleys == 0 || beat.number < volleys) && self.fire(game, index, emitter, beat) && is_triggered {
            self.ship.triggers[emitter.trigger] =
                ((self.actors[0].age - beat.late).saturating_add(period), beat.number + 1);
        }
    }

    pub(super) fn fire_once(&mut self, game: &Game, index: usize, emitter: &Emitter) {
        self.fire(game, index, emitter, Beat { number: 0, late: 0, in_phase: false });
    }

    fn fire(&mut self, game: &Game, index: usize, emitter: &Emitter, beat: Beat) -> bool {
        let side = self.actors[index].side;
        let holds_fire = side == Side::Enemy && !self.ship.has_control();
        if holds_fire || !emitter.fires_at(self.ship.ranks.power) || !self.pay(game, index, emitter.cost) {
            return false;
        }
        let values = &self.actors[index].values;
        let (aims, is_random) = (values.is_on(emitter.aim), values.is_on(emitter.rnd));
        let keeps_aim = beat.in_phase && !values.is_on(emitter.always_aim);
        let mut aim = self.actors[index].aim;
        if (aims || is_random) && (!keeps_aim || beat.number == 0) {
            aim = self.take_aim(index);
            if keeps_aim {
                self.actors[index].aim = aim;
            }
        }

        let actor = &self.actors[index];
        let age = ticks(actor.age.saturating_sub(beat.late));
        let mount = emitter.mount(actor, age);
        let time = if beat.in_phase && !emitter.spin_from_birth {
            ticks(actor.state_time.saturating_sub(beat.late))
        } else {
            age
        };
        let mut angle = match aim.to_target {
            Some(to_target) if aims => actor.mirrored(to_target + actor.offset(emitter.aim_offset) - mount).degrees(),
            _ if is_random && !aims => aim.random,
            _ => actor.get(emitter.angle),
        };
        angle += (actor.get(emitter.spin) * time) % 360.0;
        if actor.values.is_on(emitter.sway) {
            angle +=
                actor.get(emitter.sway) * Vec2::from_degrees(360.0 * time / actor.get(emitter.sway_period).max(1.0)).y;
        }
        // In slow time the volley was due a moment ago, when the actor was a little way back.
        let pace = if index == 0 { self.pace.ship } else { self.pace.world };
        let part_of_tick = (beat.late as f32 / pace as f32).min(1.0);
        let back = (actor.previous - actor.position) * part_of_tick;
        let volley = Volley {
            values: &actor.values.clone(),
            shape: &emitter.shape,
            bullet: &emitter.bullet,
            side,
            source: Source { generator: actor.generator.map(|event| event as u32), emitter: Some(emitter.origin) },
            owner: actor.id,
            origin: actor.position + back + mount,
            angle,
            flip: actor.flip,
            number: beat.number,
            layers: (actor.get(emitter.layers) as u32).clamp(1, limits::VOLLEY),
            layer_speed: actor.get(emitter.layer_speed),
            late: part_of_tick * ticks(self.pace.world),
        };
        let (sound, mut rng) = (actor.values.index(emitter.sound), actor.rng);
        match &emitter.laser {
            Some(laser) => self.fire_lasers(&volley, laser, back + mount, &mut rng),
            None => self.fire_bullets(game, &volley, &mut rng),
        }
        self.actors[index].rng = rng;
        if let Some(sound) = sound {
            self.play(Sound::Own(sound));
        }
        true
    }
}
