//! Finding a moment of one run in another. Waits last as long as their enemies, so ticks do not carry over. Events do.

use std::collections::BTreeMap;

use curtain_shared::reflect::model;

use crate::Game;
use crate::game::{EventId, Stage};
use crate::run::{Sample, Timeline};
use crate::world::PlayedCard;

/// An event that fires, or a card that begins. With neither, it is the start of the stage.
#[model]
#[derive(Eq, PartialOrd, Ord)]
pub struct Milestone {
    /// The id of the event, or of the boss's generator. Each member of a wave or a pair has its own.
    pub event: String,
    /// The name of the card.
    pub card: String,
}

/// A moment of a run, by the stage's events.
#[model]
pub struct When {
    /// The last milestone before it.
    pub since: Milestone,
    /// How long the player had been in control since.
    #[field(unit = "ticks")]
    pub after: u32,
    /// How long that came to by the next milestone, or 0 if the run did not get there.
    #[field(unit = "ticks")]
    pub out_of: u32,
    /// How far stage y was from the map's near end, which places the moment once its event has been deleted.
    #[field(unit = "cells")]
    pub travelled: f64,
}

impl Milestone {
    /// A ground generator is none, as waits shift it against the other events.
    pub(super) fn of_event(stage: &Stage, event: EventId) -> Option<Self> {
        let is_ground = stage.generator(event).is_some_and(|generator| generator.ground);
        (!is_ground).then(|| Self { event: stage.events[event].written.id.clone(), card: String::new() })
    }

    pub(super) fn of_card(game: &Game, stage: &Stage, card: PlayedCard) -> Self {
        Self { event: stage.events[card.event].written.id.clone(), card: game.card_name(card).to_owned() }
    }
}

/// When one run came to each milestone.
#[derive(Clone, Debug, Default)]
pub struct Milestones {
    ticks: BTreeMap<Milestone, u32>,
    /// The ticks of all of them, and of the run's end, rising.
    in_order: Vec<u32>,
    /// For each tick, how long the player had been in control by then, which is how a [`When`] counts.
    played: Vec<u32>,
    /// The map's length.
    rows: f64,
}

/// A journal keeps hundredths of a row.
const ROUNDING: f64 = 0.01;

impl Milestones {
    pub fn of(game: &Game, stage: &Stage, timeline: &Timeline, samples: &[Sample]) -> Self {
        let start = samples.iter().position(|sample| sample.stage_y != samples[0].stage_y).unwrap_or(0) as u32;
        let events =
            timeline.bars.iter().filter_map(|bar| Some((Milestone::of_event(stage, bar.event)?, bar.ticks.start)));
        let cards = timeline.cards.iter().map(|span| (Milestone::of_card(game, stage, span.card), span.ticks.start));
        let mut ticks = BTreeMap::new();
        for (milestone, tick) in events.chain(cards) {
            ticks.entry(milestone).or_insert(tick);
        }
        let first = ticks.values().copied().fold(start, u32::min);
        ticks.insert(Milestone::default(), first);
        let mut in_order: Vec<_> = ticks.values().copied().chain([samples.len().saturating_sub(1) as u32]).collect();
        in_order.sort_unstable();
        in_order.dedup();
        let played = samples.iter().scan(0, |played, sample| {
            let before = *played;
            *played += u32::from(sample.has_control);
            Some(before)
        });
        Self { ticks, in_order, played: played.collect(), rows: stage.rows().into() }
    }

    /// The tick of this run that matches a moment of another. There is none if this run never comes there.
    ///
    /// `samples` are this run's. A stretch that took the other run longer is squeezed to fit.
    pub fn place(&self, when: &When, samples: &[Sample]) -> Option<u32> {
        let is_skipped = self.began_after(when, samples);
        if is_skipped && when.since == Milestone::default() {
            return None;
        }
        let whole_boss = || self.ticks.get(&Milestone { event: when.since.event.clone(), card: String::new() });
        let Some(&from) = self.ticks.get(&when.since).or_else(whole_boss) else {
            let tick = samples.partition_point(|sample| self.travelled(sample) < when.travelled - ROUNDING);
            return (tick < samples.len() && !is_skipped).then_some(tick as u32);
        };
        let next = self.in_order.get(self.in_order.partition_point(|tick| *tick <= from)).unwrap_or(&from);
        let played_at_start = *self.played.get(from as usize)?;
        let room = self.played.get(*next as usize)? - played_at_start;
        let taken = when.out_of.max(when.after);
        let after =
            if taken > room { u64::from(when.after) * u64::from(room) / u64::from(taken) } else { when.after.into() };
        let tick = self.played.partition_point(|played| *played < played_at_start + after as u32);
        Some(from.max(tick as u32))
    }

    /// Whether this run began further on than a moment of another, as one does that begins at a card.
    pub fn began_after(&self, when: &When, samples: &[Sample]) -> bool {
        samples.first().is_some_and(|first| self.travelled(first) > when.travelled + ROUNDING)
    }

    fn travelled(&self, sample: &Sample) -> f64 {
        self.rows - f64::from(sample.stage_y)
    }

    /// Pairs of this run's tick and the other's, for the milestones that both reach in the same order, and their ends.
    pub fn shared_with(&self, other: &Self) -> Vec<(u32, u32)> {
        let mut pairs: Vec<_> =
            self.ticks.iter().filter_map(|(milestone, tick)| Some((*tick, *other.ticks.get(milestone)?))).collect();
        pairs.sort_unstable();
        let mut rising = vec![(0, 0)];
        rising.extend(longest_rise(&pairs));
        rising.extend(self.in_order.last().copied().zip(other.in_order.last().copied()));
        rising.dedup();
        rising
    }
}

/// The most pairs whose second ticks do not fall, so that one event that was moved far does not hide all that it passed.
fn longest_rise(pairs: &[(u32, u32)]) -> Vec<(u32, u32)> {
    // For each length, the pair that ends the lowest rise of that length.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = Vec::with_capacity(pairs.len());
    for (index, (_, tick)) in pairs.iter().enumerate() {
        let length = ends.partition_point(|end| pairs[*end].1 <= *tick);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        if length == ends.len() {
            ends.push(index);
        } else {
            ends[length] = index;
        }
    }
    let mut rise: Vec<_> =
        std::iter::successors(ends.last().copied(), |index| before[*index]).map(|index| pairs[index]).collect();
    rise.reverse();
    rise
}
