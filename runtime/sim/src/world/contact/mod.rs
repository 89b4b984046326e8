//! What happens when things touch: bullets and the ship, shots and enemies, and bodies.

mod bodies;
mod incoming;
mod strikes;
mod targets;
mod walls;

pub(super) use bodies::{ram, touch_ship};
pub(super) use incoming::Incoming;
pub(super) use strikes::{Strikes, burn};
pub(super) use targets::Targets;
pub(super) use walls::{hits_wall, stop_at_walls};
