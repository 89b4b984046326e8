//! The stage's two coordinates, its three states, and the generators that are active.

use crate::game::{EventId, EventKind, Generator, Nanorows, SoundId, Stage, as_rows};
use crate::math::Time;
use crate::world::PlayedCard;

#[derive(Clone, Debug)]
pub struct Scroll {
    /// Fires events as it moves up.
    pub stage_y: Nanorows,
    /// The row at the top of the screen. On a looping map it counts on past 0, so that parallax layers do not jump.
    pub top: Nanorows,
    /// The row at the near end of the map.
    pub(in crate::world) height: Nanorows,
    /// How far the picture moved down in the last tick, in pixels.
    pub step: f32,
    /// How much of the field's left side is out of view, and was a tick ago. It is only for the eye.
    pub pan: f32,
    pub pan_before: f32,
    /// In millionths of a row per tick.
    pub speed: i64,
    /// Sorted by event.
    pub active: Vec<ActiveGenerator>,
    /// The time that the boss's banner has left.
    pub warning: Time,
    /// Those that have not been discarded.
    pub generators_left: usize,
    /// How many generators the stage has, and how many of its events are on the ground.
    pub(super) generators: usize,
    pub(super) ground_events: usize,
    /// The card that the run begins at.
    pub(super) first_card: Option<PlayedCard>,
    pub(super) next_event: usize,
    /// The ground generators that have not fired. They fire from its start, or from its end when scrolling backwards.
    pub(super) ground: std::ops::Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct ActiveGenerator {
    pub event: EventId,
    pub sync: bool,
    pub stop: bool,
    pub boss: bool,
    pub spawned: u32,
    /// Its enemies and all that they summoned.
    pub alive: u32,
    /// Those of its own enemies that the ship has killed.
    pub(in crate::world) killed: u32,
    /// The health of those that it has spawned, when they were whole.
    pub full_health: f32,
    pub(in crate::world) left: u32,
    /// Thousandths of a tick until the next spawn, or since it was due.
    pub(in crate::world) wait: i64,
    /// A ground generator's row, counted as [`Scroll::top`] is.
    pub(super) row: Nanorows,
    /// What to play once it is discarded.
    pub(super) resume: Option<Resume>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Resume(pub Option<SoundId>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum StageState {
    #[default]
    Scrolling,
    Waiting,
    Stopped,
}

impl Scroll {
    pub(crate) fn new(stage: &Stage, difficulty: usize) -> Self {
        let is_due =
            |event: &&crate::game::Event| matches!(event.kind, EventKind::Generator(_)) && event.happens_at(difficulty);
        let generators = stage.events.iter().filter(is_due).count();
        Self {
            stage_y: stage.lead.map_or(stage.height, |lead| stage.first_top() - lead),
            top: stage.first_top(),
            height: stage.height,
            step: 0.0,
            pan: stage.field.slack() * 0.5,
            pan_before: stage.field.slack() * 0.5,
            speed: stage.speed,
            active: Vec::new(),
            warning: Time::ZERO,
            generators_left: generators,
            generators,
            ground_events: stage.by_map_y.len(),
            first_card: None,
            next_event: 0,
            ground: 0..stage.by_map_y.len(),
        }
    }

    /// The row of the map at the top of the screen.
    pub fn map_y(&self, stage: &Stage) -> Nanorows {
        if stage.source.looping { self.top.rem_euclid(stage.height) } else { self.top }
    }

    pub fn state(&self) -> StageState {
        if self.active.iter().any(|active| active.stop) {
            StageState::Stopped
        } else if self.is_synced() {
            StageState::Waiting
        } else {
            StageState::Scrolling
        }
    }

    /// Whether an active generator holds stage y.
    pub(super) fn is_synced(&self) -> bool {
        self.active.iter().any(|active| active.sync)
    }

    /// Moves the picture on by this much time, unless the stage is stopped.
    pub(in crate::world) fn move_map(&mut self, stage: &Stage, time: Time) {
        let before = self.top;
        if self.state() != StageState::Stopped {
            self.top -= self.speed * i64::from(time.0);
            if !stage.source.looping {
                let first = stage.first_top();
                self.top = self.top.clamp(first.min(0), first);
            }
        }
        self.step = as_rows(before - self.top) as f32 * stage.field.tile.y;
    }

    /// Whether the picture would stay where it is at the present speed, even with nothing to hold it.
    pub fn is_map_at_rest(&self, stage: &Stage) -> bool {
        let end = if self.speed > 0 { stage.first_top().min(0) } else { stage.first_top() };
        self.speed == 0 || !stage.source.looping && self.top == end
    }

    /// Pans to a part of the way across the field. Towards a ship that respawns, the view only glides.
    pub(in crate::world) fn pan_to(&mut self, stage: &Stage, part: f32, is_gliding: bool) {
        const GLIDE: f32 = 0.12;
        let goal = stage.field.slack() * part.clamp(0.0, 1.0);
        self.pan_before = self.pan;
        self.pan = if is_gliding { self.pan + (goal - self.pan) * GLIDE } else { goal };
    }

    /// The ticks that stage y takes from here to a row, if nothing holds it.
    ///
    /// It fails where the speed is 0 before that, with the event that sets it so, if any does.
    pub fn ticks_to(&self, stage: &Stage, difficulty: usize, row: Nanorows) -> Result<u64, Option<EventId>> {
        let mut at = self.stage_y;
        let mut speed = self.speed;
        let mut cause = None;
        let mut ticks = 0;
        let mut changes = stage.speed_changes.iter().skip_while(|(place, ..)| *place < self.next_event);
        loop {
            let change = changes.find(|(_, event, _)| stage.events[*event].happens_at(difficulty));
            let change = change.filter(|(_, event, _)| stage.events[*event].row >= row);
            let goal = change.map_or(row, |(_, event, _)| stage.events[*event].row);
            if goal < at {
                if speed == 0 {
                    return Err(cause);
                }
                // The last step can carry stage y a little past the row.
                let step = speed.unsigned_abs() * 1000;
                let steps = (at - goal).cast_unsigned().div_ceil(step);
                ticks += steps;
                at -= (steps * step).cast_signed();
            }
            let Some(&(_, event, next)) = change else { return Ok(ticks) };
            speed = next;
            cause = Some(event);
        }
    }

    /// How many have been discarded or passed over.
    pub(crate) fn generators_done(&self) -> usize {
        self.generators - self.generators_left
    }

    /// Whether every generator has fired, so that only the active ones keep the stage from being won.
    pub fn is_at_end(&self) -> bool {
        self.generators_left == self.active.len()
    }

    /// Whether stage y has fired all of its events.
    pub fn has_passed_all(&self, stage: &Stage) -> bool {
        self.next_event == stage.by_stage_y.len()
    }

    /// Whether stage y has reached an event that has not fired yet.
    pub fn has_event_due(&self, stage: &Stage) -> bool {
        stage.by_stage_y.get(self.next_event).is_some_and(|event| self.stage_y <= stage.events[*event].row)
    }

    pub(in crate::world) fn generator_mut(&mut self, event: EventId) -> Option<&mut ActiveGenerator> {
        let index = self.active.binary_search_by_key(&event, |active| active.event).ok()?;
        Some(&mut self.active[index])
    }
}

impl ActiveGenerator {
    /// One that has just fired.
    pub(in crate::world) fn new(event: EventId, generator: &Generator, row: Nanorows) -> Self {
        Self {
            event,
            sync: generator.sync,
            stop: generator.stop,
            boss: false,
            spawned: 0,
            alive: 0,
            killed: 0,
            full_health: 0.0,
            left: if generator.recipe.is_some() { generator.count } else { 0 },
            wait: generator.delay.0.into(),
            row,
            resume: None,
        }
    }

    pub(super) fn is_due(&self) -> bool {
        self.left > 0 && self.wait <= 0
    }

    /// Whether it has enemies left to spawn.
    pub fn has_more(&self) -> bool {
        self.left > 0
    }
}
