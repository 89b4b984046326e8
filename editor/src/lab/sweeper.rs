//! The sweep of one number, which fills in as it runs.

use std::sync::mpsc::{self, Receiver};

use curtain_runtime::Progress;
use curtain_runtime::attempt::Entrant;
use curtain_shared::error::Error;
use curtain_shared::model::Project;

use crate::background::Task;
use crate::studies::knob::Knob;
use crate::studies::sweep::{Reading, Sweep, Target};

pub struct Sweeper {
    pub knob: Knob,
    pub plan: SweepPlan,
    /// By their value.
    pub readings: Vec<Reading>,
    /// The value that meets the target that it was found for, with how fresh players fared there.
    pub found: Option<(Reading, Target)>,
    pub failure: Option<String>,
    /// What the number came to when it was picked, even if it was inherited or a formula.
    pub picked_at: f64,
    /// What the readings are of: the project with the number at `reference`, and who played it.
    subject: Option<(Project, Entrant)>,
    reference: f64,
    running: Option<Task<Outcome>>,
    reports: Option<Receiver<Reading>>,
}

/// What the user chooses of a sweep.
#[derive(Clone, Copy, PartialEq)]
pub struct SweepPlan {
    pub ends: [f64; 2],
    pub points: u32,
    pub seeds: u32,
    pub target: Target,
}

type Outcome = Result<Option<(Reading, Target)>, Error>;

impl Sweeper {
    /// From half of its value to twice that.
    pub fn new(knob: Knob, present: f64) -> Self {
        let ends = if present == 0.0 { [0.0, 10.0] } else { [present / 2.0, present * 2.0] };
        let span = (ends[1] - ends[0]).abs();
        let mut ends = ends.map(|end| knob.rounded(end, span));
        ends.sort_by(f64::total_cmp);
        Self {
            reference: ends[0],
            knob,
            plan: SweepPlan { ends, points: 7, seeds: 20, target: Target { rate: 0.8, flawless: false } },
            readings: Vec::new(),
            found: None,
            failure: None,
            picked_at: present,
            subject: None,
            running: None,
            reports: None,
        }
    }

    pub(super) fn sweep(&mut self, ctx: &egui::Context, project: &Project, entrant: Entrant) {
        let SweepPlan { ends, points, seeds, .. } = self.plan;
        let values = self.knob.spread(ends, points);
        self.readings.clear();
        self.start(ctx, project, entrant, move |sweep, progress, report| {
            sweep.run(&values, seeds, progress, report)?;
            Ok(None)
        });
    }

    /// Its readings join those that there are.
    pub(super) fn tune(&mut self, ctx: &egui::Context, project: &Project, entrant: Entrant) {
        let SweepPlan { ends, target, .. } = self.plan;
        self.start(ctx, project, entrant, move |sweep, progress, report| {
            Ok(sweep.tune(ends, target, progress, report)?.map(|found| (found, target)))
        });
    }

    fn start(
        &mut self,
        ctx: &egui::Context,
        project: &Project,
        entrant: Entrant,
        work: impl FnOnce(&Sweep, &Progress, &dyn Fn(Reading)) -> Outcome + Send + 'static,
    ) {
        let subject = self.levelled(project).map(|project| (project, entrant.clone()));
        if subject != self.subject {
            self.readings.clear();
        }
        self.subject = subject;
        self.found = None;
        self.failure = None;
        let sweep = Sweep::new(project.clone(), self.knob.clone(), entrant);
        let (sender, reports) = mpsc::channel();
        self.reports = Some(reports);
        self.running =
            Some(Task::spawn(ctx, move |progress| work(&sweep, progress, &|reading| _ = sender.send(reading))));
    }

    /// Whether its readings hold for this project and bot. The swept number's own value does not matter.
    pub fn is_of(&self, project: &Project, entrant: &Entrant) -> bool {
        let Some((swept, player)) = &self.subject else { return false };
        player == entrant && self.levelled(project).as_ref() == Some(swept)
    }

    fn levelled(&self, project: &Project) -> Option<Project> {
        let mut project = project.clone();
        self.knob.set(&mut project, self.reference).ok()?;
        Some(project)
    }

    pub(super) fn follow(&mut self, ctx: &egui::Context) {
        match Task::finish(&mut self.running) {
            Some(Ok(Ok(found))) => self.found = found,
            Some(Ok(Err(error))) => self.failure = Some(error.message),
            Some(Err(panicked)) => self.failure = Some(panicked.to_string()),
            None if self.running.is_some() => ctx.request_repaint_after_secs(0.1),
            None => {}
        }
        for reading in self.reports.iter().flat_map(Receiver::try_iter) {
            match self.readings.binary_search_by(|known| known.value.total_cmp(&reading.value)) {
                Ok(index) if self.readings[index].tally.runs <= reading.tally.runs => self.readings[index] = reading,
                Ok(_) => {}
                Err(index) => self.readings.insert(index, reading),
            }
        }
    }

    /// Only while it runs.
    pub fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|task| task.progress.fraction())
    }

    /// The readings so far stay.
    pub(super) fn cancel(&mut self) {
        self.running = None;
    }
}
