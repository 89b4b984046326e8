//! The stage's two coordinates, its three states, and its generators from firing to discard.

use curtain_shared::limits;

use super::actor::Birth;
use super::{Cap, Cue, ItemKind, Sound, World};
use crate::game::{EventKind, Game, Generator, ROW, Rows, Spawning, Stage, Values, as_rows};
use crate::math::{Millis, TICK, Vec2, vec2};

#[derive(Clone, Debug)]
pub struct Scroll {
    /// Fires events as it moves up.
    pub stage_y: Rows,
    /// The row at the top of the screen. On a looping map it counts on past 0, so that parallax layers do not jump.
    pub top: Rows,
    /// How far the picture moved down in the last tick, in pixels.
    pub step: f32,
    /// In millionths of a row per tick.
    pub speed: i64,
    /// Sorted by event.
    pub active: Vec<ActiveGenerator>,
    /// The time that the boss's banner has left.
    pub warning: Millis,
    /// Those that have not been discarded.
    pub generators_left: usize,
    next_event: usize,
    /// The ground generators that have not fired. They fire from its start, or from its end when scrolling backwards.
    ground: std::ops::Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct ActiveGenerator {
    pub event: usize,
    pub sync: bool,
    pub stop: bool,
    pub boss: bool,
    pub spawned: u32,
    /// Its enemies and all that they summoned.
    pub alive: u32,
    /// The health of those that it has spawned, when they were whole.
    pub full_health: f32,
    left: u32,
    /// Until the next spawn.
    wait: i64,
    /// A ground generator's row, counted as [`Scroll::top`] is.
    row: Rows,
    /// What to play once it is discarded.
    resume: Option<Resume>,
}

#[derive(Clone, Copy, Debug)]
struct Resume(Option<usize>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum StageState {
    #[default]
    Scrolling,
    Waiting,
    Stopped,
}

impl Scroll {
    pub(super) fn new(game: &Game, stage: &Stage, difficulty: usize) -> Self {
        let is_due =
            |event: &&crate::game::Event| matches!(event.kind, EventKind::Generator(_)) && event.happens_at(difficulty);
        Self {
            stage_y: stage.height,
            top: Self::first_top(game, stage),
            step: 0.0,
            speed: stage.speed,
            active: Vec::new(),
            warning: 0,
            generators_left: stage.events.iter().filter(is_due).count(),
            next_event: 0,
            ground: 0..stage.by_map_y.len(),
        }
    }

    /// The row at the top of the screen when the map's bottom edge is at the screen's.
    pub fn first_top(game: &Game, stage: &Stage) -> Rows {
        stage.height - screen_rows(game)
    }

    /// The row of the map at the top of the screen.
    pub fn map_y(&self, stage: &Stage) -> Rows {
        if stage.source.looping { self.top.rem_euclid(stage.height) } else { self.top }
    }

    pub fn state(&self) -> StageState {
        match self.holds() {
            (_, true) => StageState::Stopped,
            (true, false) => StageState::Waiting,
            (false, false) => StageState::Scrolling,
        }
    }

    /// Whether any active generator is `sync`, and whether any is `stop`.
    fn holds(&self) -> (bool, bool) {
        self.active.iter().fold((false, false), |(sync, stop), active| (sync | active.sync, stop | active.stop))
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

    pub(super) fn generator_mut(&mut self, event: usize) -> Option<&mut ActiveGenerator> {
        let index = self.active.binary_search_by_key(&event, |active| active.event).ok()?;
        Some(&mut self.active[index])
    }
}

impl ActiveGenerator {
    /// Whether it has enemies left to spawn.
    pub fn has_more(&self) -> bool {
        self.left > 0
    }
}

fn screen_rows(game: &Game) -> Rows {
    game.playfield.y as i64 * ROW / game.tile.y as i64
}

impl World {
    pub(super) fn advance_stage(&mut self, game: &Game, skip_wait: bool) {
        let stage = self.stage(game);
        if skip_wait {
            self.skip_wait();
        }
        let (sync, stop) = self.scroll.holds();
        let step = self.scroll.speed * i64::from(self.pace.world);
        let before = self.scroll.top;
        if !stop {
            self.scroll.top -= step;
            if !stage.source.looping {
                let first = Scroll::first_top(game, stage);
                self.scroll.top = self.scroll.top.clamp(first.min(0), first);
            }
        }
        self.scroll.step = as_rows(before - self.scroll.top) as f32 * game.tile.y;

        if !self.ship.has_control() {
            return;
        }
        if self.scroll.warning > 0 {
            self.scroll.warning = self.scroll.warning.saturating_sub(self.pace.world);
        } else if !sync {
            self.scroll.stage_y -= step.abs();
            self.fire_events(game);
        }
        if !self.scroll.ground.is_empty() {
            self.fire_ground_generators(game);
        }
        if self.scroll.warning == 0 && !(skip_wait && self.scroll.state() != StageState::Scrolling) {
            self.spawn_waves(game);
        }
    }

    fn fire_events(&mut self, game: &Game) {
        let stage = self.stage(game);
        while let Some(&index) = stage.by_stage_y.get(self.scroll.next_event)
            && self.scroll.stage_y <= stage.events[index].row
            && self.afford_event()
        {
            self.scroll.next_event += 1;
            let event = &stage.events[index];
            if !event.happens_at(self.difficulty) {
                continue;
            }
            self.cues.push(Cue::Fired(index));
            let above = vec2(event.x, game.rules().spawn_y as f32);
            match &event.kind {
                EventKind::Generator(generator) => {
                    self.activate(game, index, generator, event.row);
                    // The rest of its row still fires, and nothing beyond.
                    if generator.sync || self.scroll.warning > 0 {
                        self.scroll.stage_y = event.row.min(stage.height);
                    }
                }
                EventKind::Message(message) => self.cues.push(Cue::Message(*message)),
                EventKind::Speed(speed) => self.scroll.speed = *speed,
                EventKind::Music(music) => self.music = *music,
                &EventKind::Zone { radius, speed } => {
                    self.add_item(ItemKind::Zone { radius, speed }, vec2(event.x, -radius));
                }
                EventKind::Pickup(pickup) => self.add_item(ItemKind::Pickup(*pickup), above),
            }
        }
    }

    fn fire_ground_generators(&mut self, game: &Game) {
        let stage = self.stage(game);
        while !self.scroll.ground.is_empty() && self.afford_event() {
            let ends = [self.scroll.ground.start, self.scroll.ground.end - 1].map(|place| stage.by_map_y[place]);
            let cell_top = |row: Rows| row.div_euclid(ROW) * ROW;
            let (lowest, next_lap) = (stage.events[ends[0]].row, stage.events[ends[1]].row + stage.height);
            let (index, row) = if self.scroll.top < cell_top(lowest) + ROW {
                self.scroll.ground.start += 1;
                (ends[0], lowest)
            } else if stage.source.looping && cell_top(next_lap) < self.scroll.top + screen_rows(game) {
                self.scroll.ground.end -= 1;
                (ends[1], next_lap)
            } else {
                return;
            };
            if let Some(generator) = stage.generator(index).filter(|_| stage.events[index].happens_at(self.difficulty))
            {
                self.cues.push(Cue::Fired(index));
                self.activate(game, index, generator, row);
            }
        }
    }

    /// An event that a tick has no time for fires in the next.
    fn afford_event(&mut self) -> bool {
        self.afford(1 + self.scroll.active.len() as u32 / 64)
    }

    fn activate(&mut self, game: &Game, event: usize, generator: &Generator, row: Rows) {
        let mut active = ActiveGenerator {
            event,
            sync: generator.sync,
            stop: generator.stop,
            boss: false,
            spawned: 0,
            alive: 0,
            full_health: 0.0,
            left: generator.recipe.map_or(0, |_| generator.count),
            wait: i64::from(generator.delay) * i64::from(TICK),
            row,
            resume: None,
        };
        if let Some(birth) = self.birth(game, &active) {
            let values = self.evaluate(game, &birth, &mut { birth.rng });
            active.boss = values.is_on(game.common.boss);
            if active.boss {
                active.resume = self.herald_boss(game, &values);
            }
            self.scratch.spare_values.push(values);
        }
        self.cues.extend(generator.message.map(Cue::Message));
        let place = self.scroll.active.partition_point(|other| other.event < event);
        self.scroll.active.insert(place, active);
    }

    fn herald_boss(&mut self, game: &Game, values: &Values) -> Option<Resume> {
        if values.is_on(game.common.warning) && game.rules().warning_time > 0 {
            self.scroll.warning = game.rules().warning_time.saturating_mul(TICK);
            self.play(Sound::Warning);
        }
        // Of two bosses at once, both return to the stage's music.
        let before = self.music.replace(values.index(game.common.boss_music)?);
        let resume = self.scroll.active.iter().find_map(|other| other.resume).unwrap_or(Resume(before));
        values.is_on(game.common.resume_music).then_some(resume)
    }

    /// A generator's next enemy.
    fn birth(&self, game: &Game, active: &ActiveGenerator) -> Option<Birth> {
        let stage = self.stage(game);
        let generator = stage.generator(active.event)?;
        let on_ground = || as_rows(active.row - self.scroll.top) as f32 * game.tile.y;
        let at: Vec2 = vec2(
            stage.events[active.event].x,
            if generator.ground { on_ground() } else { game.rules().spawn_y as f32 },
        );
        Some(Birth {
            recipe: generator.recipe?,
            spawning: Spawning { at, index: active.spawned, count: generator.count, difficulty: self.difficulty },
            rng: self.seed.fork(generator.seed).fork(active.spawned.into()),
            generator: Some(active.event),
            mirror: generator.mirror,
            ground: generator.ground,
            ..Birth::default()
        })
    }

    fn spawn_waves(&mut self, game: &Game) {
        for index in 0..self.scroll.active.len() {
            while let active = &self.scroll.active[index]
                && active.left > 0
                && active.wait <= 0
                && let Some(birth) = self.birth(game, active)
                && self.within(self.actors.len() <= limits::ENEMIES, Cap::Enemies)
                && self.afford(1)
            {
                let health = self.spawn(game, &birth).hp;
                let active = &mut self.scroll.active[index];
                let period = game.stages[self.stage].generator(active.event).map_or(0, |generator| generator.period);
                active.wait += i64::from(period) * i64::from(TICK);
                active.left -= 1;
                active.spawned += 1;
                active.full_health += health;
                self.cues.push(Cue::Spawned(active.event));
            }
            self.scroll.active[index].wait -= i64::from(self.pace.world);
        }
    }

    /// Gives up on the generators that hold the stage, with their enemies.
    fn skip_wait(&mut self) {
        let only_flagged = self.scroll.state() != StageState::Scrolling || !self.scroll.is_at_end();
        self.scroll.warning = 0;
        for active in self.scroll.active.iter_mut().filter(|active| active.sync || active.stop || !only_flagged) {
            active.left = 0;
            for actor in self.actors.iter_mut().filter(|actor| actor.generator == Some(active.event)) {
                actor.gone = true;
            }
        }
    }

    pub(super) fn discard_generators(&mut self) {
        for done in self.scroll.active.extract_if(.., |active| active.left == 0 && active.alive == 0) {
            self.cues.push(Cue::Discarded(done.event));
            self.scroll.generators_left -= 1;
            if let Some(Resume(music)) = done.resume {
                self.music = music;
            }
        }
    }
}
