//! A run's history, arranged in lanes.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Run;
use crate::Switch;
use crate::game::{ClassId, EventId, MessageId, StateId};
use crate::world::bullets::Source;
use crate::world::{Cue, PlayedCard, StageState};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline {
    pub spans: Vec<Span>,
    /// In the order in which they fired.
    pub bars: Vec<Bar>,
    pub marks: Vec<Mark>,
    pub cards: Vec<CardSpan>,
    pub slow_time: Vec<Range<u32>>,
}

/// A stretch in one state.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub state: StageState,
    pub ticks: Range<u32>,
    /// The generators that hold a wait or a stop.
    pub holders: Vec<EventId>,
    /// It did not end by itself.
    pub open_ended: bool,
}

/// An event, from firing to discard. One that is not a generator has no length.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub event: EventId,
    pub ticks: Range<u32>,
    pub spawns: Vec<u32>,
    /// The tick, class and state of each state that its boss entered.
    pub boss_states: Vec<(u32, ClassId, StateId)>,
    pub open_ended: bool,
}

/// A boss card, from its beginning to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct CardSpan {
    pub card: PlayedCard,
    pub ticks: Range<u32>,
    /// `None` where it never ended.
    pub captured: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub tick: u32,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkKind {
    Message(MessageId),
    Death(Source),
    HitIgnored(Source),
    Bomb,
}

impl Timeline {
    pub fn of(run: &Run) -> Self {
        let stage = run.head.stage(&run.game);
        let was_skipped =
            |tick: u32| run.inputs.get(tick as usize - 1).is_some_and(|i| i.switch == Some(Switch::SkipWait));
        let mut timeline = Self::default();
        let mut active = BTreeMap::new();
        for &(tick, cue) in &run.log {
            let bars = &mut timeline.bars;
            let mut mark = |kind| timeline.marks.push(Mark { tick, kind });
            match cue {
                Cue::Fired(event) => {
                    let lasts = stage.generator(event).is_some();
                    // A generator that outlives the ship might well have ended.
                    let open_ended = lasts && !run.head.is_over();
                    active.insert(event, bars.len());
                    let ticks = tick..if lasts { run.end() } else { tick };
                    bars.push(Bar { event, ticks, spawns: Vec::new(), boss_states: Vec::new(), open_ended });
                }
                Cue::Spawned(event) => bars[active[&event]].spawns.push(tick),
                Cue::BossState { event, class, state } => bars[active[&event]].boss_states.push((tick, class, state)),
                Cue::Discarded(event) => {
                    let bar = &mut bars[active[&event]];
                    bar.ticks.end = tick;
                    bar.open_ended = was_skipped(tick);
                    for span in timeline.cards.iter_mut().filter(|span| span.card.event == event) {
                        span.ticks.end = span.ticks.end.min(tick);
                    }
                }
                Cue::CardBegan(card) => timeline.cards.push(CardSpan { card, ticks: tick..run.end(), captured: None }),
                Cue::CardEnded { card, captured } => {
                    if let Some(span) =
                        timeline.cards.iter_mut().rfind(|span| span.card == card && span.captured.is_none())
                    {
                        span.ticks.end = tick;
                        span.captured = Some(captured);
                    }
                }
                Cue::Message(message) | Cue::Speech(message) => mark(MarkKind::Message(message)),
                Cue::Death(source) => mark(MarkKind::Death(source)),
                Cue::HitIgnored(source) => mark(MarkKind::HitIgnored(source)),
                Cue::Bomb => mark(MarkKind::Bomb),
                Cue::Sound(_) | Cue::Scored { .. } => {}
            }
        }

        let flagged = |bar: &&Bar| stage.generator(bar.event).is_some_and(|generator| generator.sync || generator.stop);
        let mut coming = timeline.bars.iter().filter(flagged).peekable();
        let mut holding: Vec<&Bar> = Vec::new();
        for (state, ticks) in stretches(run.samples.iter().map(|sample| sample.state)) {
            holding.extend(std::iter::from_fn(|| coming.next_if(|bar| bar.ticks.start < ticks.end)));
            holding.retain(|bar| bar.ticks.end > ticks.start);
            let open_ended = holding.iter().any(|bar| bar.open_ended && bar.ticks.end <= ticks.end);
            timeline.spans.push(Span {
                state,
                ticks,
                holders: holding.iter().map(|bar| bar.event).collect(),
                open_ended,
            });
        }
        let slow = stretches(run.samples.iter().map(|sample| sample.slow));
        timeline.slow_time = slow.into_iter().filter_map(|(slow, ticks)| slow.then_some(ticks)).collect();
        timeline
    }

    pub fn bar(&self, event: EventId) -> Option<&Bar> {
        self.bars.iter().find(|bar| bar.event == event)
    }
}

/// The runs of equal values, with the ticks that each covers.
fn stretches<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<(T, Range<u32>)> {
    let mut all: Vec<(T, Range<u32>)> = Vec::new();
    for (tick, value) in (0..).zip(values) {
        match all.last_mut() {
            Some((last, ticks)) if *last == value => ticks.end = tick + 1,
            _ => all.push((value, tick..tick + 1)),
        }
    }
    all
}
