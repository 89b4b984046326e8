//! What happens to a bullet that has got outside the playfield.

use super::swarm::{Flight, Motion, Swarm};
use super::{Payload, Verdict};
use crate::game::Game;
use crate::math::{Time, Vec2, larger};

/// What a bullet still does at the edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edge {
    #[default]
    Leave,
    Bounce {
        times: u16,
        bottom: bool,
    },
    Wrap {
        times: u16,
    },
}

impl Edge {
    /// What is left after one more bounce or wrap.
    fn used(self) -> Self {
        match self {
            Self::Bounce { times: times @ 2.., bottom } => Self::Bounce { times: times - 1, bottom },
            Self::Wrap { times: times @ 2.. } => Self::Wrap { times: times - 1 },
            Self::Leave | Self::Bounce { .. } | Self::Wrap { .. } => Self::Leave,
        }
    }
}

impl Payload {
    pub(super) fn just_leaves(&self) -> bool {
        self.edge == Edge::Leave && self.outside == Time::ZERO
    }

    /// How far outside the playfield it is out of sight.
    fn size(&self, game: &Game) -> f32 {
        let sprite = game.sprite_size(self.sprite);
        sprite.x.max(sprite.y).max(self.radius * 2.0)
    }

    /// How far outside the playfield it can go before something happens to it.
    pub(super) fn margin(&self, game: &Game) -> f32 {
        match self.edge {
            Edge::Bounce { .. } => 0.0,
            Edge::Leave if game.conditions.unbounded => f32::MAX,
            Edge::Leave | Edge::Wrap { .. } => self.size(game),
        }
    }

    /// Whether it would be removed at once at this place.
    pub(super) fn is_lost_at(&self, game: &Game, field: Vec2, position: Vec2) -> bool {
        let distance = distance_outside(field, position);
        distance > 0.0 && self.outside == Time::ZERO && !game.conditions.unbounded && distance > self.size(game)
    }
}

fn distance_outside(field: Vec2, position: Vec2) -> f32 {
    let half = field * 0.5;
    let outside = (position - half).abs() - half;
    larger(outside.x, outside.y)
}

impl Swarm {
    /// Deals with a bullet that is past its margin.
    #[inline]
    pub(super) fn meet_edge(&mut self, game: &Game, field: Vec2, index: usize, pace: Time) -> Verdict {
        // A payload is seldom in the cache, so it is read only where that can matter.
        if self.all_just_leave || self.payloads[index].just_leaves() {
            return Verdict::Remove;
        }
        self.turn_back_or_linger(game, field, index, pace)
    }

    #[cold]
    fn turn_back_or_linger(&mut self, game: &Game, field: Vec2, index: usize, pace: Time) -> Verdict {
        let mut motion = self.motion.get(index);
        let size = self.payloads[index].size(game);
        let is_back = match self.payloads[index].edge {
            Edge::Leave => false,
            Edge::Bounce { bottom, .. } => self.bounce(index, &mut motion, field, pace.ticks(), bottom),
            Edge::Wrap { .. } => {
                let across = wrap(&mut motion.x, motion.velocity_x, field.x, size);
                wrap(&mut motion.y, motion.velocity_y, field.y, size) || across
            }
        };
        let payload = &mut self.payloads[index];
        if is_back {
            payload.edge = payload.edge.used();
            self.motion.set(index, Motion { margin: payload.margin(game), ..motion });
        } else if payload.is_lost_at(game, field, motion.position()) {
            return Verdict::Remove;
        } else if distance_outside(field, motion.position()) > size {
            payload.outside -= pace;
        }
        Verdict::Keep
    }

    /// Says whether it has bounced.
    fn bounce(&mut self, index: usize, motion: &mut Motion, field: Vec2, dt: f32, off_bottom: bool) -> bool {
        let across = reflect(&mut motion.x, &mut motion.velocity_x, field.x, dt);
        let down =
            (off_bottom || motion.velocity_y < 0.0) && reflect(&mut motion.y, &mut motion.velocity_y, field.y, dt);
        if self.flight == Flight::Steered {
            self.steering.update(index, |steering| {
                let sign = |is_reflected: bool| if is_reflected { -1.0 } else { 1.0 };
                steering.heading_x *= sign(across);
                steering.heading_y *= sign(down);
                steering.turn *= sign(across != down);
            });
        } else if self.flight.is_guided() {
            self.guidance.update(index, |guidance| {
                if across {
                    guidance.course.reflect_x();
                }
                if down {
                    guidance.course.reflect_y();
                }
            });
        }
        across || down
    }
}

/// Mirrors a bullet in the edge that it has crossed in this tick along one axis, and says whether there was one.
fn reflect(at: &mut f32, velocity: &mut f32, side: f32, dt: f32) -> bool {
    let edge = if *velocity < 0.0 { 0.0 } else { side };
    let beyond = (*at - edge) * velocity.signum();
    let has_crossed = beyond > 0.0 && beyond <= velocity.abs() * dt + 0.01;
    if has_crossed {
        *at = 2.0 * edge - *at;
        *velocity = -*velocity;
    }
    has_crossed
}

/// Moves a bullet that has flown out of sight along one axis to the other side, and says whether it did.
fn wrap(at: &mut f32, velocity: f32, side: f32, size: f32) -> bool {
    let has_left = if velocity < 0.0 { *at < -size } else { velocity > 0.0 && *at > side + size };
    if has_left {
        *at -= (side + 2.0 * size) * velocity.signum();
    }
    has_left
}
