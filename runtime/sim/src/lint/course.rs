//! Where an enemy's movers take it, worked out from their numbers without playing.

use curtain_shared::model::Anchor;

use crate::game::{Mover, Number, Offset, State, Values};
use crate::math::{Shape, Vec2, catmull_rom, vec2};

/// One enemy, unmirrored, as it spawns.
pub struct Spawn<'a> {
    pub values: &'a Values,
    pub playfield: Vec2,
    /// Half of its sprite's size.
    pub half: Vec2,
    pub at: Vec2,
    pub ground: bool,
    /// How far the map can still carry it down, in pixels.
    pub ride: f32,
}

pub struct Course {
    pub start: Vec2,
    pub comes_on_screen: bool,
    /// Some mover ends off screen.
    pub may_leave: bool,
    /// Some mover ends where the ship can get below it.
    pub stays_in_reach: bool,
    /// It has one way of moving. With more, they are taken to follow each other in the order of the states.
    pub is_exact: bool,
    /// Some mover's goal depends on the ship, or on how often its state comes round.
    pub may_stray: bool,
}

/// What one mover does.
#[derive(Clone, Copy, PartialEq)]
struct Trip {
    crosses_screen: bool,
    end: Vec2,
}

pub const FAR: f32 = 100_000.0;
/// The straight pieces that stand for one piece of a path.
const CHORDS: usize = 16;

impl Spawn<'_> {
    pub fn course(&self, states: &[&State]) -> Course {
        let start = match states[0].mover {
            Mover::Path { path, .. } => self.points(path).map_or(self.at, |points| vec2(points[1][0], points[1][1])),
            _ => self.at,
        };
        let ride = self.ground.then(|| self.line(start, start + vec2(0.0, self.ride)));
        let mut from = start;
        let next = |state: &&State| {
            let trip = self.trip(&state.mover, from)?;
            from = if self.crosses(trip.end, trip.end, 0.0) { trip.end } else { from };
            Some(trip)
        };
        let mut trips = states.iter().filter_map(next).chain(ride);
        let first = trips.next().unwrap_or_else(|| self.line(start, start));
        let may_stray = states.iter().any(|state| match state.mover {
            Mover::ToPoint { from, .. } | Mover::Teleport { from, .. } => matches!(from, Anchor::Ship | Anchor::Here),
            Mover::Chase { turn, .. } => self.values.get(turn) > 0.0,
            _ => matches!(state.mover, Mover::Orbit { .. }),
        });
        let mut course = Course {
            start,
            comes_on_screen: false,
            may_leave: false,
            stays_in_reach: false,
            is_exact: true,
            may_stray,
        };
        for trip in std::iter::once(first).chain(trips) {
            let is_on_screen = self.crosses(trip.end, trip.end, 0.0);
            let is_above_ship = trip.end.y - self.half.y < self.playfield.y - 24.0;
            course.comes_on_screen |= trip.crosses_screen;
            course.may_leave |= !is_on_screen;
            course.stays_in_reach |= is_on_screen && is_above_ship;
            course.is_exact &= trip == first;
        }
        course
    }

    /// `None` for a mover that leaves it where it is.
    fn trip(&self, mover: &Mover, start: Vec2) -> Option<Trip> {
        let get = |number| self.values.get(number);
        let point = |(x, y): Offset| vec2(get(x), get(y));
        let roams = Trip { crosses_screen: true, end: self.playfield * 0.5 };
        let ray = |angle, speed: f32| start + Vec2::from_degrees(get(angle)) * (FAR * speed.signum());
        let goal = |from, offset| match from {
            Anchor::Playfield => point(offset),
            Anchor::Home | Anchor::Here | Anchor::Parent => start + point(offset),
            Anchor::Ship => roams.end,
        };
        match *mover {
            Mover::Hold | Mover::FollowParent { .. } => None,
            Mover::RideMap => Some(self.line(start, start + vec2(0.0, self.ride))),
            Mover::Path { path, speed, .. } => self.points(path).filter(|_| get(speed) > 0.0).map(|p| self.follow(p)),
            Mover::Straight { angle, speed, acceleration, aim } => {
                let mut pushes = [get(speed), get(acceleration)].into_iter().filter(|push| *push != 0.0);
                let trip = |push| self.line(start, ray(angle, push));
                let first = trip(pushes.next()?);
                let last = pushes.next().map_or(first, trip);
                Some(Trip { crosses_screen: first.crosses_screen || last.crosses_screen || get(aim) != 0.0, ..last })
            }
            Mover::Sine { angle, speed, amplitude, .. } => {
                let end = if get(speed) == 0.0 { start } else { ray(angle, get(speed)) };
                Some(Trip { crosses_screen: self.crosses(start, end, get(amplitude).abs()), end })
            }
            Mover::ToPoint { from, offset, speed, .. } => {
                (get(speed) > 0.0).then(|| self.line(start, goal(from, offset)))
            }
            Mover::Teleport { from, offset, scatter, .. } => {
                let end = goal(from, offset);
                Some(Trip { crosses_screen: self.crosses(end, end, get(scatter)), end })
            }
            Mover::FollowShipX { down, .. } => {
                let above_ship = vec2(roams.end.x, start.y);
                let sunk = if get(down) == 0.0 { 0.0 } else { FAR * get(down).signum() };
                Some(self.line(above_ship, above_ship + vec2(0.0, sunk)))
            }
            Mover::Orbit { around: Anchor::Ship, .. } => Some(roams),
            Mover::Orbit { around, radius, .. } => {
                let centre = if around == Anchor::Playfield { Vec2::ZERO } else { start };
                Some(if self.crosses(centre, centre, get(radius)) { roams } else { self.line(centre, centre) })
            }
            Mover::Chase { speed, .. } | Mover::Wander { speed, .. } | Mover::Bounce { speed, .. } => {
                (get(speed) != 0.0).then_some(roams)
            }
        }
    }

    fn points(&self, path: Number) -> Option<&[[f32; 2]]> {
        Some(self.values.path(path)).filter(|points| points.len() >= 4 && !self.ground)
    }

    fn follow(&self, points: &[[f32; 2]]) -> Trip {
        let point = |index: usize| vec2(points[index][0], points[index][1]);
        let curve = |chord: usize| catmull_rom(point, points.len(), chord as f32 / CHORDS as f32);
        let crosses = |chord| self.crosses(curve(chord), curve(chord + 1), 0.0);
        Trip { crosses_screen: (0..(points.len() - 3) * CHORDS).any(crosses), end: point(points.len() - 2) }
    }

    fn line(&self, from: Vec2, end: Vec2) -> Trip {
        Trip { crosses_screen: self.crosses(from, end, 0.0), end }
    }

    /// Whether its sprite, grown by `slack`, overlaps the playfield anywhere between two points.
    fn crosses(&self, from: Vec2, to: Vec2, slack: f32) -> bool {
        let centre = self.playfield * 0.5;
        Shape { offset: centre, half: centre + self.half, radius: 0.0 }.is_swept_by(from, to, slack)
    }

    /// Whether more than a quarter of its sprite's width and height would show at a point.
    pub fn shows_at(&self, at: Vec2) -> bool {
        let outside = (at - self.playfield * 0.5).abs() - self.playfield * 0.5;
        self.half != Vec2::ZERO && outside.x < self.half.x * 0.5 && outside.y < self.half.y * 0.5
    }
}
