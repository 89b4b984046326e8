//! How the bullets of a volley are spread.

use curtain_shared::limits;

use crate::game::{Spread, Volley};
use crate::math::{Dice, Vec2};
use crate::world::scope::Scope;

/// A shape with its numbers worked out.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    Arc { width: f32 },
    Random { width: f32, extra_speed: f32 },
    Burst { dispersion: f32 },
    Line { length: f32 },
    Flower { petals: f32, depth: f32 },
}

/// One bullet's place in a volley, before any mirroring.
pub(super) struct Shot {
    pub offset: Vec2,
    pub angle: f32,
    pub speed_factor: f32,
    pub extra_speed: f32,
}

/// How many bullets a volley has in each layer.
pub(in crate::world) fn volley_size(scope: &mut Scope, volley: &Volley) -> u16 {
    let count = match volley.shape {
        Spread::Single => return 1,
        Spread::Alternating { first, second, .. } => {
            if scope.place.volley.is_multiple_of(2) {
                first
            } else {
                second
            }
        }
        Spread::Ring { count }
        | Spread::Arc { count, .. }
        | Spread::Random { count, .. }
        | Spread::Burst { count, .. }
        | Spread::Line { count, .. }
        | Spread::Flower { count, .. } => count,
    };
    (scope.get(count) as u32).min(limits::VOLLEY) as u16
}

impl Layout {
    pub fn of(scope: &mut Scope, shape: &Spread) -> Self {
        match *shape {
            Spread::Single => Self::Arc { width: 0.0 },
            Spread::Ring { .. } => Self::Arc { width: 360.0 },
            Spread::Arc { width, .. } | Spread::Alternating { width, .. } => Self::Arc { width: scope.get(width) },
            Spread::Random { width, extra_speed, .. } => {
                Self::Random { width: scope.get(width), extra_speed: scope.get(extra_speed) }
            }
            Spread::Burst { dispersion, .. } => Self::Burst { dispersion: scope.get(dispersion) },
            Spread::Line { length, .. } => Self::Line { length: scope.get(length) },
            Spread::Flower { petals, depth, .. } => Self::Flower { petals: scope.get(petals), depth: scope.get(depth) },
        }
    }

    /// The bullet at the scope's place, in a volley whose middle has this angle.
    #[inline]
    pub fn shot(self, scope: &mut Scope, middle: f32) -> Shot {
        // The centre of its slice, from -0.5 to 0.5.
        let place = (f32::from(scope.place.index) + 0.5) / f32::from(scope.place.size) - 0.5;
        let mut shot = Shot { offset: Vec2::ZERO, angle: middle, speed_factor: 1.0, extra_speed: 0.0 };
        match self {
            Self::Arc { width } => shot.angle += place * width,
            Self::Random { width, extra_speed } => {
                shot.extra_speed = scope.unit() * extra_speed;
                shot.angle += (scope.unit() - 0.5) * width;
            }
            Self::Burst { dispersion } => shot.offset = scope.within(dispersion * 0.5),
            Self::Line { length } => shot.offset = Vec2::from_degrees(middle).perpendicular() * (place * length),
            Self::Flower { petals, depth } => {
                shot.speed_factor = 1.0 - depth * (1.0 - Vec2::from_degrees(place * 180.0 * petals).x.abs());
                shot.angle += place * 360.0;
            }
        }
        shot
    }
}
