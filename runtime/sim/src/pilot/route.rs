//! The moves that the bot chooses from, and how dangerous each looks.

use crate::danger::{Cave, Ground, Threat};
use crate::math::{Dice, Rng, Shape, Vec2, vec2};
use crate::world::Player;
use crate::{Game, World};

/// Fly one way for some ticks, then stand still.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub direction: (i8, i8),
    pub ticks: u32,
}

/// The ship, as far as planning a route goes.
pub struct Flyer {
    pub at: Vec2,
    /// In pixels per real tick.
    pub speed: f32,
    bounds: (Vec2, Vec2),
    hitbox: Shape,
}

/// How a route fares against some threats.
#[derive(Clone, Copy)]
pub struct Risk {
    pub cost: f32,
    /// The ticks until the first hit, or infinity.
    pub hit_in: f32,
}

/// The short moves that are always tried, each in so many directions.
const SIDESTEPS: [f32; 5] = [5.0, 12.0, 24.0, 48.0, 96.0];
const DIRECTIONS: u32 = 12;
/// Far places are tried at random. As each look tries others, even a narrow gap is soon found.
const FAR_PLACES: u32 = 42;

/// How many ticks ahead it minds the walls. They are large and slow, so any player sees them coming.
const WALL_HORIZON: f32 = 90.0;

impl Route {
    /// The direction for the next tick.
    pub fn step(&mut self) -> (i8, i8) {
        let direction = if self.ticks > 0 { self.direction } else { (0, 0) };
        self.ticks = self.ticks.saturating_sub(1);
        direction
    }
}

impl Flyer {
    pub fn of(game: &Game, world: &World) -> Self {
        let speed = world.player.speed(game) * world.pace.ship.ticks();
        Self { at: world.ship_position(), speed, bounds: Player::bounds(&world.ship), hitbox: world.player.hitbox }
    }

    pub fn routes(&self, goal: Vec2, rng: &mut Rng) -> Vec<Route> {
        let mut routes = Vec::with_capacity(128);
        routes.extend([Route::default(), self.route(goal, 1.0), self.route(vec2(goal.x, self.at.y), 1.0)]);
        for turn in 0..DIRECTIONS {
            let way = Vec2::from_degrees(360.0 * turn as f32 / DIRECTIONS as f32);
            routes.extend(SIDESTEPS.map(|distance| self.route(self.at + way * distance, 1.0)));
            routes.push(self.route(self.at + way * 60.0, 0.35));
        }
        let (min, max) = self.bounds;
        for place in 0..FAR_PLACES {
            routes.push(match place % 3 {
                0 => self.route(vec2(rng.between(min.x, max.x), self.at.y), 1.0),
                1 => self.route(vec2(rng.between(min.x, max.x), rng.between(min.y, max.y)), 1.0),
                _ => self.route(self.at + rng.within(70.0), rng.between(0.3, 1.0)),
            });
        }
        routes
    }

    /// The route to a place, at this part of the full speed.
    fn route(&self, to: Vec2, throttle: f32) -> Route {
        let way = to.clamp(self.bounds.0, self.bounds.1) - self.at;
        let ticks = (way.length() / (self.speed * throttle)).ceil();
        let direction = way * (100.0 / self.speed / ticks.max(1.0));
        Route { direction: (direction.x as i8, direction.y as i8), ticks: ticks as u32 }
    }

    fn velocity(&self, route: Route) -> Vec2 {
        vec2(route.direction.0.into(), route.direction.1.into()) * (self.speed * 0.01)
    }

    pub fn end_of(&self, route: Route) -> Vec2 {
        self.at + self.velocity(route) * route.ticks as f32
    }

    /// The soonest that it could meet a threat, in ticks, by flying at it.
    pub fn time_to(&self, threat: &Threat) -> f32 {
        let way = threat.position - self.at;
        let closing = self.speed - threat.velocity.dot(way.unit());
        ((way.length() - threat.radius - 8.0) / closing.max(1e-3)).max(threat.from)
    }

    /// As [`Self::risk`], for walls. A bomb is no help against them, so they only have a cost.
    pub fn cost_of_walls(&self, route: Route, cave: &Cave, margin: f32) -> f32 {
        let velocity = self.velocity(route);
        let stop = route.ticks as f32;
        let extent = self.hitbox.extent() + vec2(2.0, 2.0);
        let mut cost: f32 = 0.0;
        let mut time = 1.0;
        while time <= WALL_HORIZON.max(stop) {
            let at = self.at + self.hitbox.offset + velocity * time.min(stop);
            match cave.around(at, extent, time) {
                Ground::Wall => return cost.max(40.0 + 9000.0 / (time + 3.0)),
                Ground::DeadEnd if time >= stop => cost = cost.max(40.0 + 3000.0 / (time + 30.0)),
                Ground::DeadEnd | Ground::Open => {}
            }
            if cave.around(at, extent + vec2(margin, margin), time) == Ground::Wall {
                cost = cost.max(300.0 / (time + 15.0));
            }
            let pace = if time < stop { self.speed + cave.drift.abs() } else { cave.drift.abs() };
            time += (cave.thinnest() * 0.25 / pace.max(1e-3)).clamp(1.0, 15.0);
        }
        cost
    }

    /// Passing within `margin` of a threat costs a little, and a hit costs more the sooner it comes.
    ///
    /// It returns at the first threat that costs `enough`.
    pub fn risk(&self, route: Route, threats: &[Threat], horizon: f32, margin: f32, enough: f32) -> Risk {
        let stop = (route.ticks as f32).min(horizon);
        let legs = [(self.at, self.velocity(route), 0.0, stop), (self.end_of(route), Vec2::ZERO, stop, horizon)];
        let mut risk = Risk { cost: 0.0, hit_in: f32::INFINITY };
        for (origin, velocity, from, until) in legs.into_iter().filter(|(.., from, until)| from < until) {
            for threat in threats {
                let offset = threat.position - origin;
                let drift = threat.velocity - velocity;
                let from = threat.from.max(from);
                let until = threat.until.min(until);
                let pace = drift.dot(drift).max(1e-6);
                let time = (-offset.dot(drift) / pace).min(until).max(from);
                let nearest = offset + drift * time;
                let wide = threat.radius + margin;
                if nearest.dot(nearest) >= wide * wide || from > until {
                    continue;
                }
                let depth = threat.radius - nearest.length();
                let cost = if depth >= 0.0 {
                    let inside = (threat.radius * threat.radius - nearest.dot(nearest)).max(0.0);
                    let entry = (time - (inside / pace).sqrt()).max(from);
                    risk.hit_in = risk.hit_in.min(entry);
                    30.0 + 6000.0 / (entry + 3.0) + depth
                } else {
                    let closeness = 1.0 + depth / margin;
                    closeness * closeness * 900.0 / (time + 15.0)
                };
                risk.cost = risk.cost.max(cost);
                if cost >= enough {
                    return risk;
                }
            }
        }
        risk
    }
}
