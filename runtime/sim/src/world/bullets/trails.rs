//! Curved lasers: in each tick, the head leaves a piece behind that stays for a time.

use std::ops::{Deref, DerefMut};

use super::Payload;
use super::swarm::Swarm;
use crate::math::{Time, Vec2};
use crate::world::Cap;
use crate::world::tick::Tick;

/// It derefs to the pieces of all lasers.
#[derive(Clone, Default)]
pub struct Trails {
    pieces: Vec<TrailPiece>,
    next_laser: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct TrailPiece {
    pub from: Vec2,
    pub to: Vec2,
    /// By the world's clock, like `until`.
    pub born: Time,
    pub until: Time,
    pub payload: Payload,
    laser: u32,
}

impl Deref for Trails {
    type Target = [TrailPiece];
    fn deref(&self) -> &[TrailPiece] {
        &self.pieces
    }
}

impl DerefMut for Trails {
    fn deref_mut(&mut self) -> &mut [TrailPiece] {
        &mut self.pieces
    }
}

impl Trails {
    pub(super) fn retain(&mut self, keeps: impl FnMut(&TrailPiece) -> bool) {
        self.pieces.retain(keeps);
    }

    /// Adds the way that each head of a swarm is about to go.
    pub(super) fn extend_along(&mut self, tick: &mut Tick, heads: &mut Swarm) {
        let dt = tick.pace.world.ticks();
        for (index, mind) in heads.minds.iter_mut().enumerate().filter(|(_, mind)| mind.trail > Time::ZERO) {
            if !tick.budget.admits(Cap::Trails, self.pieces.len() + 1) {
                return;
            }
            let laser = *mind.laser.get_or_insert_with(|| {
                self.next_laser = self.next_laser.wrapping_add(1);
                self.next_laser
            });
            let head = heads.motion.get(index);
            self.pieces.push(TrailPiece {
                from: head.position(),
                to: head.position() + head.velocity() * dt,
                born: tick.clock,
                until: tick.clock + mind.trail,
                payload: Payload { has_grazed: false, ..heads.payloads[index] },
                laser,
            });
        }
    }

    /// The pieces of each laser in turn.
    pub(in crate::world) fn by_laser(&mut self) -> impl Iterator<Item = &[TrailPiece]> {
        self.pieces.sort_unstable_by_key(|piece| (piece.laser, piece.born));
        self.pieces.chunk_by(|a, b| a.laser == b.laser)
    }
}
