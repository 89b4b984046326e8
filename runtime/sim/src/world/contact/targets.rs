//! A grid of the enemies, so that finding what a shot hits does not depend on how many there are.

use crate::math::{Vec2, larger, smaller, vec2};
use crate::world::bullets::{Cloud, LANES, Points};
use crate::world::{Actor, ActorId};

#[derive(Default)]
pub(in crate::world) struct Targets {
    /// Cells along each side.
    side: usize,
    /// The number of the last of them.
    last: f32,
    cells_per_pixel: Vec2,
    /// The first entry of each cell.
    cells: Vec<u32>,
    entries: Vec<Entry>,
    /// Some enemy could be hit, but by no shot that is there now.
    any_out_of_reach: bool,
    /// The enemies that are parts, sorted by their hulls.
    parts: Vec<(ActorId, u32)>,
}

struct Entry {
    /// Around every point at which a shot could touch the enemy.
    min: Vec2,
    max: Vec2,
    actor: u32,
    next: u32,
}

const END: u32 = u32::MAX;

impl Targets {
    /// Lists each enemy wherever one of these shots could touch it.
    pub fn build(&mut self, field: Vec2, actors: &[Actor], shots: &Cloud) {
        // More enemies get smaller cells, but never much smaller than a shot's reach.
        let finest = (field.y / (shots.reach.x.max(shots.reach.y) + 16.0)) as usize;
        self.side = ((actors.len() + 1).isqrt() * 3 / 2).min(finest).clamp(1, 48);
        self.cells_per_pixel = vec2(self.side as f32 / field.x, self.side as f32 / field.y);
        self.last = (self.side - 1) as f32;
        self.cells.clear();
        self.cells.resize(self.side * self.side, END);
        self.entries.clear();
        self.any_out_of_reach = false;
        self.parts.clear();
        // Backwards, so that a cell lists the oldest enemy first.
        for (index, actor) in actors.iter().enumerate().rev().filter(|(_, actor)| actor.is_target()) {
            match actor.joint {
                Some(joint) => self.parts.push((joint.hull, index as u32)),
                None => self.add(actor, index as u32, shots),
            }
        }
        // Parts come before their parents, so that armour takes a shot that reaches both.
        self.parts.reverse();
        self.parts.sort_unstable();
        for place in 0..self.parts.len() {
            let index = self.parts[place].1;
            self.add(&actors[index as usize], index, shots);
        }
    }

    #[allow(clippy::inline_always, reason = "it is the body of the loop over all enemies")]
    #[inline(always)]
    fn add(&mut self, actor: &Actor, index: u32, shots: &Cloud) {
        let Some(extent) = actor.swept_extent() else { return };
        let extent = extent + shots.reach;
        let min = actor.position - extent;
        let max = actor.position + extent;
        if !shots.may_meet(min, max) {
            self.any_out_of_reach = true;
            return;
        }
        let (left, top) = self.cell(min);
        let (right, bottom) = self.cell(max);
        for row in top..=bottom {
            for head in &mut self.cells[row * self.side..][left..=right] {
                self.entries.push(Entry { min, max, actor: index, next: *head });
                *head = self.entries.len() as u32 - 1;
            }
        }
    }

    /// The enemies that are parts of this hull.
    #[inline]
    pub fn parts_of(&self, hull: ActorId) -> impl Iterator<Item = usize> {
        let first = self.parts.partition_point(|(other, _)| *other < hull);
        self.parts[first..].iter().take_while(move |(other, _)| *other == hull).map(|(_, index)| *index as usize)
    }

    pub fn is_empty(&self) -> bool {
        !self.any_in_reach() && !self.any_out_of_reach
    }

    pub fn any_in_reach(&self) -> bool {
        !self.entries.is_empty()
    }

    /// The points around which any enemy is listed, a bit each. Most shots need no closer look than this.
    #[inline]
    pub fn any_near(&self, points: &Points) -> u16 {
        // Two loops, so that the first runs on the vector unit.
        let mut cells = [0; LANES];
        for (lane, cell) in cells.iter_mut().enumerate() {
            let column = self.cell_along(points.x[lane], self.cells_per_pixel.x);
            let row = self.cell_along(points.y[lane], self.cells_per_pixel.y);
            *cell = row * self.side as u16 + column;
        }
        cells.iter().rev().fold(0, |near, cell| near << 1 | u16::from(self.cells[usize::from(*cell)] != END))
    }

    /// The actors that a shot at this point may have touched. `steps` counts the entries that were looked at.
    pub fn near<'a>(&'a self, at: Vec2, steps: &'a mut usize) -> impl Iterator<Item = usize> + 'a {
        let first = self.entries.get(self.first_entry(at) as usize);
        let listed =
            std::iter::successors(first, |entry| self.entries.get(entry.next as usize)).inspect(|_| *steps += 1);
        #[allow(clippy::needless_bitwise_bool, reason = "branches here would often be guessed wrong")]
        let inside = move |e: &&Entry| (at.x >= e.min.x) & (at.x <= e.max.x) & (at.y >= e.min.y) & (at.y <= e.max.y);
        listed.filter(inside).map(|entry| entry.actor as usize)
    }

    fn first_entry(&self, at: Vec2) -> u32 {
        let (column, row) = self.cell(at);
        self.cells[row * self.side + column]
    }

    fn cell(&self, at: Vec2) -> (usize, usize) {
        (self.cell_along(at.x, self.cells_per_pixel.x).into(), self.cell_along(at.y, self.cells_per_pixel.y).into())
    }

    fn cell_along(&self, pixels: f32, cells_per_pixel: f32) -> u16 {
        /// Adding this leaves a small number, rounded, in the lowest bits. A cast would spend longer on its own checks.
        const ROUNDER: f32 = 8_388_608.0;
        let cells = pixels * cells_per_pixel - 0.5 + ROUNDER;
        smaller(larger(cells, ROUNDER), self.last + ROUNDER).to_bits() as u16
    }
}
