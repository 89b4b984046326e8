//! The project's problems, found again after every edit. They do not depend on any run.

use std::sync::Arc;

use curtain_shared::part::Part;
use curtain_shared::problem::Problem;
use curtain_shared::reflect::Path;

use super::Build;
use crate::background::{Job, Outbox, Priority, Worker};

#[derive(Default)]
pub struct Analysis {
    /// Those of the last build that was looked at.
    pub problems: Arc<Vec<Problem>>,
    submitted: Option<Build>,
    worker: Worker<FindProblems>,
}

impl Analysis {
    /// Takes in what the worker has found, and gives it the build if that is new.
    pub fn follow(&mut self, ctx: &egui::Context, build: &Build) {
        while let Some((_, found)) = self.worker.receive() {
            let problems = found.unwrap_or_else(|panicked| vec![Problem::error(Path::new(), panicked.to_string())]);
            self.problems = Arc::new(problems);
        }
        if self.submitted.as_ref() != Some(build) {
            self.submitted = Some(build.clone());
            self.worker.submit(ctx, FindProblems(build.clone()));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}

struct FindProblems(Build);

impl Job for FindProblems {
    type Update = Vec<Problem>;

    fn run(self, outbox: &Outbox<Vec<Problem>>) {
        // It wakes in the middle of a frame while the run has the other core, and would else take the window's.
        Priority::Low.give_to_this_thread();
        let Self(build) = self;
        let mut problems = crate::problems::in_game(build.source(), build.game());
        // A line of a file with unsaved edits would not be where the fault is.
        let unsaved = Part::differing(build.project(), &build.source().project);
        let is_saved =
            |problem: &Problem| Part::of_path(&problem.path).is_some_and(|(part, _)| !unsaved.contains(&part));
        build.source().locate(problems.iter_mut().filter(|problem| is_saved(problem)));
        outbox.send(problems);
    }
}
