//! Finds dead ends and likely mistakes in a game that loads and plays.

mod abilities;
mod fate;
mod machines;
mod playing;
mod stage;
mod waves;

use std::collections::BTreeSet;

use curtain_shared::model::Lint;
use curtain_shared::path;
use curtain_shared::problem::Problem;
use curtain_shared::reflect::Path;

pub use playing::lint_by_playing;

use crate::Game;
use crate::game::{EventId, Stage};

/// All that shows without playing. It takes milliseconds, so it can run after every edit.
pub fn lint(game: &Game) -> Vec<Problem> {
    if curtain_shared::weight::is_too_heavy(&game.project) {
        return Vec::new();
    }
    let mut problems = machines::lint(game);
    let mut waves = waves::Waves::new(game);
    for stage in &game.stages {
        let mut report = Report::new(stage, &mut problems);
        stage::lint(game, &mut report);
        waves.lint(&mut report);
    }
    problems
}

/// Collects the problems with one stage's events. Each text goes on from the event's name.
struct Report<'a> {
    stage: &'a Stage,
    problems: &'a mut Vec<Problem>,
    /// The events with an error, which more problems would only repeat.
    failed: BTreeSet<EventId>,
}

impl<'a> Report<'a> {
    fn new(stage: &'a Stage, problems: &'a mut Vec<Problem>) -> Self {
        Self { stage, problems, failed: BTreeSet::new() }
    }

    fn error(&mut self, event: EventId, text: &str) {
        if self.failed.insert(event) {
            self.add(Problem::error(self.path(event), format!("{} {text}", self.name(event))));
        }
    }

    fn warn(&mut self, event: EventId, lint: Lint, text: &str) {
        if !self.stage.events[event].written.silence.contains(&lint) && !self.failed.contains(&event) {
            let warning = Problem::warning(self.path(event), format!("{} {text}", self.name(event)));
            self.add(Problem { lint: Some(lint), ..warning });
        }
    }

    /// The halves of a pair often have the same fault.
    fn add(&mut self, problem: Problem) {
        if self.problems.last() != Some(&problem) {
            self.problems.push(problem);
        }
    }

    fn path(&self, event: EventId) -> Path {
        path!["stages", self.stage.name.as_str(), "events", self.stage.events[event].placed]
    }

    fn name(&self, event: EventId) -> String {
        let written = &self.stage.events[event].written;
        format!("The {} on {}", written.summary(), self.stage.source.place_of(written))
    }
}
