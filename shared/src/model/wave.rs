//! Saved waves, their placements, and mirrored pairs: events that stand for others.

use std::collections::HashSet;

use super::{Axes, Event, EventKind, Map, Point, Project, Shared, Stage, Value, round_position};
use crate::limits;
use crate::reflect::model;

/// Events kept for use in any stage, as they would lie in one that scrolls up.
#[model]
pub struct Wave {
    /// The place among its events that a placement puts at its own. Without one, that is the first event's.
    #[field(min = -1e6, max = 1e6, unit = "cells")]
    pub origin: Option<Point>,
    /// What happens wherever it is placed.
    pub events: Vec<Event>,
}

/// A saved wave on a stage. It follows every change to that wave.
#[model]
pub struct PlacedWave {
    /// The saved wave.
    #[field(refers = Wave, always)]
    pub wave: String,
    /// Left and right are swapped, in its events' places and in all that their enemies do.
    pub mirror: bool,
    /// It also comes mirrored, on the other side of the field.
    #[field(label = "Mirrored pair")]
    pub pair: bool,
    /// How many enemies each of its generators spawns here.
    #[field(min = 1, max = limits::GENERATOR_COUNT)]
    pub count: Option<u32>,
    /// The time from one enemy to the next here.
    #[field(max = limits::RUN_TICKS, unit = "ticks", label = "Every")]
    pub period: Option<u32>,
    /// Parameters that are different here, for each of its generators whose class has them.
    #[field(overrides = wave)]
    pub overrides: Map<Value>,
}

/// Works out what the events of one stage stand for.
#[derive(Clone, Copy)]
pub struct Placing<'a> {
    waves: &'a Map<Shared<Wave>>,
    axes: Axes,
    field_columns: f64,
}

/// One of the events that another stands for.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub event: Event,
    /// It is the mirrored half of a pair, so it moves the other way.
    pub is_twin: bool,
}

impl Wave {
    pub fn origin(&self) -> Point {
        self.origin.or(self.events.first().map(|first| first.at)).unwrap_or_default()
    }
}

impl Event {
    /// Whether it is a placed wave or a pair.
    pub fn stands_for_others(&self) -> bool {
        matches!(self.kind, EventKind::Wave(_)) || self.generator().is_some_and(|generator| generator.pair)
    }

    /// Its switch for being a mirrored pair, if it is of a kind that can be one.
    pub fn pair_mut(&mut self) -> Option<&mut bool> {
        match &mut self.kind {
            EventKind::Generator(generator) => Some(&mut generator.pair),
            EventKind::Wave(placed) => Some(&mut placed.pair),
            _ => None,
        }
    }

    /// Swaps left and right about a column, for the enemies' paths and angles too.
    pub fn mirror_about(&mut self, column: f64, axes: Axes) {
        let (across, row) = axes.upright(self.at);
        self.at = rounded(axes.as_seen((2.0 * column - across, row)));
        match &mut self.kind {
            EventKind::Generator(generator) => generator.mirror = !generator.mirror,
            EventKind::Wave(placed) => placed.mirror = !placed.mirror,
            _ => {}
        }
    }
}

impl<'a> Placing<'a> {
    pub fn on(stage: &Stage, project: &'a Project) -> Self {
        Self { waves: &project.waves, axes: stage.axes(), field_columns: stage.field_columns(&project.settings) }
    }

    /// The plain events that happen for an event. Their ids are made from its own.
    pub fn members(self, event: &Event) -> Vec<Member> {
        let mut members = Vec::new();
        for half in self.halves(Member { event: event.clone(), is_twin: false }) {
            let EventKind::Wave(placed) = &half.event.kind else {
                members.push(half);
                continue;
            };
            for own in self.events_of(&half.event) {
                let Some(event) = as_placed(own, &half.event, placed) else { continue };
                members.extend(self.halves(Member { event, is_twin: half.is_twin }));
            }
        }
        members
    }

    /// The events of a placed wave as its definition has them, but where the placement puts them.
    pub fn events_of(self, placement: &Event) -> Vec<Event> {
        let EventKind::Wave(placed) = &placement.kind else { return Vec::new() };
        let Some(wave) = self.waves.get(&placed.wave) else { return Vec::new() };
        let origin = wave.origin();
        let anchor = self.axes.upright(placement.at);
        let mut ids = HashSet::new();
        let place = |(index, own): (usize, &'a Event)| {
            let at = self.axes.as_seen((anchor.0 + own.at.0 - origin.0, anchor.1 + own.at.1 - origin.1));
            let mut event = Event { at: rounded(at), ..own.clone() };
            // In a wave that is written by hand, events need no ids.
            if own.id.is_empty() || !ids.insert(&own.id) {
                event.id = format!("{}#{index}", own.id);
            }
            if placed.mirror {
                event.mirror_about(anchor.0, self.axes);
            }
            event
        };
        wave.events.iter().enumerate().map(place).collect()
    }

    /// The definition for which [`Self::events_of`] gives these events.
    pub fn definition(self, placement: &Event, events: impl IntoIterator<Item = Event>) -> Wave {
        let EventKind::Wave(placed) = &placement.kind else { return Wave::default() };
        let origin = self.waves.get(&placed.wave).map(|wave| wave.origin()).unwrap_or_default();
        let anchor = self.axes.upright(placement.at);
        let take = |mut event: Event| {
            if placed.mirror {
                event.mirror_about(anchor.0, self.axes);
            }
            let (across, row) = self.axes.upright(event.at);
            Event { at: rounded((across - anchor.0 + origin.0, row - anchor.1 + origin.1)), ..event }
        };
        let mut wave = Wave { origin: None, events: events.into_iter().map(take).collect() };
        if wave.origin() != origin {
            wave.origin = Some(origin);
        }
        wave
    }

    /// Swaps left and right about the middle of the field.
    pub fn mirror(self, event: &mut Event) {
        event.mirror_about(self.field_columns / 2.0, self.axes);
    }

    /// Both halves of a pair, or else the one event.
    pub fn halves(self, mut member: Member) -> Vec<Member> {
        if !member.event.pair_mut().is_some_and(std::mem::take) {
            return vec![member];
        }
        let mut twin = Member { event: member.event.clone(), is_twin: !member.is_twin };
        twin.event.id.push_str("-m");
        self.mirror(&mut twin.event);
        vec![member, twin]
    }
}

/// One of a wave's events with what its placement changes. `None` if it can never happen.
fn as_placed(mut own: Event, placement: &Event, placed: &PlacedWave) -> Option<Event> {
    // Checking reports a wave within a wave.
    if matches!(own.kind, EventKind::Wave(_)) {
        return None;
    }
    own.id = format!("{}-{}", placement.id, own.id);
    if own.difficulties.is_empty() {
        own.difficulties.clone_from(&placement.difficulties);
    } else if !placement.difficulties.is_empty() {
        own.difficulties.retain(|level| placement.difficulties.contains(level));
        if own.difficulties.is_empty() {
            return None;
        }
    }
    own.silence.extend(&placement.silence);
    if let Some(generator) = own.generator_mut() {
        generator.count = placed.count.unwrap_or(generator.count);
        generator.period = placed.period.unwrap_or(generator.period);
        for (name, value) in placed.overrides.iter() {
            generator.overrides.insert(name.clone(), value.clone());
        }
    }
    Some(own)
}

fn rounded((x, y): Point) -> Point {
    (round_position(x), round_position(y))
}
