//! Keeps any pack from hanging the game or exhausting its memory.
//!
//! Formulas, conditions, actions and steps are counted where they are run, so a new one of any of them needs no more.
//! A new loop over things that a pack can multiply uses [`Budget::metered`], and a new list [`Budget::admits`].

use std::fmt;

use curtain_shared::limits;

/// What one tick may still do.
#[derive(Default)]
pub(super) struct Budget {
    work: usize,
    /// A bit for each cap that it has met.
    met: u16,
}

/// A limit that a run has met, past which things were left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cap {
    Bullets,
    Enemies,
    Lasers,
    Trails,
    Items,
    Patterns,
    Calls,
    Numbers,
    Work,
}

impl Budget {
    /// Counts steps of work, and says whether they may be done.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> bool {
        self.work += steps;
        self.admits(Cap::Work, self.work)
    }

    pub fn spent(&self) -> usize {
        self.work
    }

    /// Whether there may be this many of something.
    #[inline]
    pub fn admits(&mut self, cap: Cap, total: usize) -> bool {
        if total > cap.limit() {
            self.met |= 1 << cap as u16;
        }
        total <= cap.limit()
    }

    /// The items, for as long as there is work left. Looking at one is a quarter of a step.
    pub fn metered<I: Iterator>(&mut self, items: I) -> impl Iterator<Item = I::Item> {
        items.enumerate().map_while(|(index, item)| (index % 4 != 0 || self.spend(1)).then_some(item))
    }

    /// Adds the caps that it has met to those of the run.
    pub fn report(&self, caps: &mut Vec<Cap>) {
        if self.met == 0 {
            return;
        }
        for cap in Cap::ALL {
            if self.met >> cap as u16 & 1 == 1 && !caps.contains(&cap) {
                caps.push(cap);
            }
        }
    }
}

impl Cap {
    const ALL: [Self; 9] = {
        use Cap::{Bullets, Calls, Enemies, Items, Lasers, Numbers, Patterns, Trails, Work};
        [Bullets, Enemies, Lasers, Trails, Items, Patterns, Calls, Numbers, Work]
    };

    #[inline]
    fn limit(self) -> usize {
        self.describe().0
    }

    #[inline]
    fn describe(self) -> (usize, &'static str) {
        match self {
            Self::Bullets => (limits::BULLETS, "bullets at once"),
            Self::Enemies => (limits::ENEMIES, "enemies at once"),
            Self::Lasers => (limits::LASERS, "lasers at once"),
            Self::Trails => (limits::TRAIL_PIECES, "pieces of curved lasers at once"),
            Self::Items => (limits::ITEMS, "items and zones at once"),
            Self::Patterns => (limits::RUNNING_PATTERNS, "patterns on one enemy"),
            Self::Calls => (limits::CALL_DEPTH, "patterns that call each other"),
            Self::Numbers => (limits::RUNNING_NUMBERS, "numbers in running steps"),
            Self::Work => (limits::WORK_PER_TICK, "steps of work in one tick"),
        }
    }
}

impl fmt::Display for Cap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (limit, what) = self.describe();
        write!(f, "The stage reached the limit of {limit} {what}, so some were left out.")
    }
}
