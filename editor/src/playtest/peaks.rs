//! The greatest of a stretch of a run's counts, found without looking at each tick.

use std::ops::Range;

pub struct Peaks {
    counts: Vec<u32>,
    /// The greatest count in each block of ticks.
    blocks: Vec<u32>,
}

const BLOCK: usize = 32;

impl Peaks {
    pub fn of(counts: impl Iterator<Item = u32>) -> Self {
        let counts: Vec<_> = counts.collect();
        let blocks = counts.chunks(BLOCK).map(greatest).collect();
        Self { counts, blocks }
    }

    pub fn within(&self, ticks: Range<usize>) -> u32 {
        let whole = ticks.start.div_ceil(BLOCK)..ticks.end / BLOCK;
        if whole.is_empty() {
            return greatest(&self.counts[ticks]);
        }
        let before = greatest(&self.counts[ticks.start..whole.start * BLOCK]);
        let after = greatest(&self.counts[whole.end * BLOCK..ticks.end]);
        greatest(&self.blocks[whole]).max(before).max(after)
    }
}

fn greatest(counts: &[u32]) -> u32 {
    counts.iter().copied().fold(0, u32::max)
}
