//! The Fire step.

use curtain_shared::model::{Heading, Pacing};

use super::steering::direction;
use super::{Runner, Thread, scope_of_steps};
use crate::game::{Start, VolleyId};
use crate::math::{Vec2, within_turn};
use crate::world::bullets::{self, Bullets, Launch, Muzzle, Nursery};
use crate::world::scope::{Place, Steps};

/// Where the bullets that steps fire go.
pub enum Outlet<'a> {
    Actor {
        bullets: &'a mut Bullets,
        /// From the actor's centre.
        mount: Vec2,
        /// In slow time, the ship's ticks are shorter than the world's.
        world_ticks_per_tick: f32,
        /// Divides its waits.
        rate: f64,
        holds_fire: bool,
    },
    /// A bullet is among others that are being gone through, so what it fires has to wait beside them.
    Bullet { nursery: &'a mut Nursery, alive: usize },
}

impl Runner<'_, '_> {
    pub(super) fn fire(
        &mut self,
        thread: &mut Thread,
        id: VolleyId,
        (from, speed_from): (Heading, Pacing),
        start: Start,
    ) {
        let body = &self.body;
        let volley = &self.tick.game.volleys[id];
        let late = (body.now - thread.due).ticks();
        let origin = body.position_when(thread);
        let holds_fire = matches!(self.outlet, Outlet::Actor { holds_fire: true, .. });
        let (swarms, alive, clock, late, mount) = match &mut self.outlet {
            Outlet::Actor { bullets, mount, world_ticks_per_tick, .. } => {
                (bullets.swarms_mut(), 0, self.tick.clock, late * *world_ticks_per_tick, Some(*mount))
            }
            Outlet::Bullet { nursery, alive } if start == Start::AtOnce => {
                (&mut nursery.at_once, *alive, body.now, late, None)
            }
            // They start a whole tick later even in slow time, where that is after the end of this one.
            Outlet::Bullet { nursery, alive } => {
                (&mut nursery.next_tick, *alive, self.tick.clock, late + self.tick.pace.world.ticks() - 1.0, None)
            }
        };
        let speed_base = match speed_from {
            Pacing::Absolute => Some(0.0),
            Pacing::Own => Some(body.course.speed.at(body.age_when(thread))),
            Pacing::Last => thread.last_speed,
        };

        let mut rng = body.rng;
        let steps = Steps { body, thread, locals: self.threads.locals(thread.frame) };
        let scope = &mut scope_of_steps(self.tick.scope(self.owner, &mut rng), steps);
        scope.place = Place { volley: thread.volleys, ..Place::default() };
        scope.place.size = bullets::volley_size(scope, volley);
        scope.fires_turned = mount.is_some();
        let mut angle = direction(body, thread, from, scope.exact(volley.angle));
        // An aim, the last shot and a course that it flies are directions on screen already.
        if from == Heading::Absolute || from == Heading::Own && body.course.speed.to == 0.0 {
            angle += f64::from(scope.turn());
        }
        let offset = scope.volley_offset(volley.offset);
        let launch = Launch {
            volley: id,
            side: body.side,
            source: body.source,
            origin: origin + offset,
            mount: mount.map(|mount| mount + offset),
            angle: angle as f32,
            speed_base,
            late,
            is_held: holds_fire,
        };
        let fired = Muzzle { swarms, lasers: self.lasers, others_alive: alive, clock }.fire(&launch, scope);

        self.body.rng = rng;
        self.changes.has_fired = true;
        swarms.start_threads(self.threads, &mut self.tick.budget, Some(thread.frame));
        thread.volleys = thread.volleys.saturating_add(1);
        thread.last_direction = Some(within_turn(angle));
        thread.last_speed = Some(fired.speed);
        fired.settle(self.tick, self.owner);
    }
}
