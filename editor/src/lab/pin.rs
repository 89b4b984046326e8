//! An earlier version of the game, played as the playtest plays the present one.

use std::sync::Arc;

use curtain_runtime::attempt::Entrant;
use curtain_runtime::{Game, Input, Setup};

use super::Survey;
use crate::background::{Job, Outbox, Worker};
use crate::playtest::{Build, Forecast, Mode, Playtest, Runner, Script};
use crate::studies::comparison::{Side, counterpart, first_difference};

pub struct Pin {
    /// What was pinned, in a few words.
    pub origin: &'static str,
    pub view: PinView,
    /// Its playhead is at the moment that matches the playtest's.
    pub runner: Runner,
    pub survey: Survey,
    /// Pairs of a tick of the playtest and of the pinned game, at the events that both have. Both rise.
    pub alignment: Vec<(u32, u32)>,
    pub difference: Difference,
    build: Build,
    /// The two runs that were last compared.
    compared: Option<[Arc<Forecast>; 2]>,
    worker: Worker<FindDifference>,
}

/// Where the playtest's run and the pinned game's part.
pub enum Difference {
    Sought,
    Nowhere,
    At(u32),
    Failed(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PinView {
    SideBySide,
    Ghost,
    Hidden,
}

impl PinView {
    pub const ALL: [Self; 3] = [Self::SideBySide, Self::Ghost, Self::Hidden];

    pub fn label(self) -> &'static str {
        match self {
            Self::SideBySide => "Side by side",
            Self::Ghost => "Ghost",
            Self::Hidden => "Hidden",
        }
    }
}

impl Pin {
    pub fn new(build: Build, origin: &'static str) -> Self {
        Self {
            origin,
            view: PinView::SideBySide,
            runner: Runner::default(),
            survey: Survey::default(),
            alignment: Vec::new(),
            difference: Difference::Sought,
            build,
            compared: None,
            worker: Worker::default(),
        }
    }

    pub(super) fn follow(
        &mut self,
        ctx: &egui::Context,
        present: &Build,
        playtest: &Playtest,
        entrant: Option<&Entrant>,
    ) {
        let pinned = self.build.clone();
        let translated = |setup: &Setup| counterpart(setup, present.project(), pinned.project());
        let entrant = entrant.map(|entrant| Entrant { setup: translated(&entrant.setup), ..*entrant });
        // Its deaths go on the playtest's timeline, beside the present ones.
        self.survey.follow(ctx, &pinned, entrant, playtest.runner.forecast());
        if playtest.mode() == Mode::Playing {
            return;
        }
        let script = playtest.runner.script();
        let setup = translated(&script.setup);
        let own = self.runner.script();
        if own.setup != setup || own.pilot != script.pilot || own.recorded != script.recorded {
            *self.runner.script_mut() = Script { setup, ..script.clone() };
        }
        self.runner.follow(ctx, &pinned, self.matching(playtest.tick()));
        self.compare(ctx, &playtest.runner);
        self.runner.seek(self.matching(playtest.tick()));
    }

    fn compare(&mut self, ctx: &egui::Context, present: &Runner) {
        while let Some((job, found)) = self.worker.receive() {
            if job == self.worker.newest_job() {
                self.difference = found.unwrap_or_else(|panicked| Difference::Failed(panicked.to_string()));
            }
        }
        let (Some(now), Some(pinned)) = (present.current_forecast(), self.runner.current_forecast()) else { return };
        if self.compared.as_ref().is_some_and(|[a, b]| Arc::ptr_eq(a, now) && Arc::ptr_eq(b, pinned)) {
            return;
        }
        let (Some(a), Some(b)) = (Played::of(present), Played::of(&self.runner)) else { return };
        self.alignment = now.milestones.shared_with(&pinned.milestones);
        self.compared = Some([now.clone(), pinned.clone()]);
        self.difference = Difference::Sought;
        self.worker.submit(ctx, FindDifference([a, b]));
    }

    /// The pinned game's tick that is as long after the same event. It rests where that game goes on sooner.
    pub fn matching(&self, tick: u32) -> u32 {
        let events = &self.alignment[..self.alignment.len().saturating_sub(1)];
        let next = events.partition_point(|(own, _)| *own <= tick);
        let Some((own, pinned)) = next.checked_sub(1).map(|last| events[last]) else { return tick };
        let limit = events.get(next).map_or(u32::MAX, |(_, following)| following.saturating_sub(1).max(pinned));
        (pinned + (tick - own)).min(limit)
    }

    pub fn is_busy(&self) -> bool {
        self.runner.is_busy() || self.worker.is_busy()
    }
}

struct Played {
    game: Arc<Game>,
    setup: Setup,
    inputs: Vec<Input>,
}

impl Played {
    fn of(runner: &Runner) -> Option<Self> {
        let run = runner.run()?;
        Some(Self { game: run.game().clone(), setup: run.setup().clone(), inputs: run.inputs().to_vec() })
    }
}

struct FindDifference([Played; 2]);

impl Job for FindDifference {
    type Update = Difference;

    fn run(self, outbox: &Outbox<Difference>) {
        let sides = self.0.each_ref().map(|Played { game, setup, inputs }| Side { game, setup, inputs });
        outbox.send(match first_difference(sides, |_| outbox.is_newest()) {
            Ok(None) => Difference::Nowhere,
            Ok(Some(tick)) => Difference::At(tick),
            Err(cause) => Difference::Failed(cause.message),
        });
    }
}
