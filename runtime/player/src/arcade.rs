//! An arcade run as a person plays it: its replay, and its way into the table.

use curtain_runtime::arcade::ArcadeRun;
use curtain_runtime::replay::Replay;
use curtain_runtime::run::Run;
use curtain_runtime::trace::Summary;
use curtain_shared::error::Error;
use curtain_view::platform::store;

use crate::records::{BestRun, Records, replay_file};
use crate::saved::Saved;

#[derive(Default)]
pub struct Attempt {
    pub run: ArcadeRun,
    /// One for each stage that is over.
    replays: Vec<Replay>,
    /// The player has turned down a continue.
    pub has_resigned: bool,
    /// Once it is in the table, the number of its replay.
    pub entry: Option<u64>,
}

impl Attempt {
    pub fn offers_continue(&self, stage: &Run) -> bool {
        !self.has_resigned && self.run.can_continue(stage.game(), stage.head())
    }

    pub fn add_stage(&mut self, stage: &Run) -> Result<(), Error> {
        self.run.add_stage(stage.game(), stage.head());
        self.replays.push(Replay::record(stage.game(), stage.setup(), stage.inputs(), 0)?);
        Ok(())
    }

    /// Enters it under the last name at once, so that closing the window before it is signed loses nothing.
    pub fn finish(&mut self, summary: &Summary, records: &mut Saved<Records>) -> Result<(), Error> {
        let Some(replay) = Replay::of_run(std::mem::take(&mut self.replays)) else { return Ok(()) };
        if summary.results.score == 0 {
            return Ok(());
        }
        let folder = records.folder().clone();
        let (number, dropped) = records.change(|records| {
            let mut number = records.runs.iter().map(|run| run.replay).max().unwrap_or(0).wrapping_add(1);
            // A file can outlive its row, as when the table was damaged.
            while store::exists(&folder.0.join(replay_file(number))) {
                number = number.wrapping_add(1);
            }
            let run = BestRun {
                name: records.name.clone(),
                score: summary.results.score,
                difficulty: replay.setup.difficulty.clone(),
                ship: replay.setup.ship.clone(),
                stage: summary.stage.clone(),
                cleared: summary.won,
                continues: summary.continues,
                replay: number,
            };
            (number, records.enter(run).map(|dropped| dropped.replay))
        });
        if dropped == Some(number) {
            return Ok(());
        }
        self.entry = Some(number);
        folder.save(&replay_file(number), &replay)?;
        // A table that could not be written still lists the other run.
        if !records.is_written() {
            return Ok(());
        }
        let Some(dropped) = dropped else { return Ok(()) };
        let removed = store::remove(&folder.0.join(replay_file(dropped)));
        removed.map_err(|cause| cause.about("The replay of a run that has left the table could not be deleted"))
    }
}
