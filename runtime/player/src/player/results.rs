//! What becomes of a stage that has ended: the campaign's gains, the arcade's table, and whoever waits for its results.

use curtain_runtime::trace::Summary;
use curtain_shared::problem::Problem;

use super::Player;
use crate::menus::Report;
use crate::progress::Record;
use crate::session::{Mode, Session};

impl Player {
    /// Takes in the results of a stage as soon as it has ended.
    pub(super) fn take_in_results(&mut self) {
        let Some(play) = self.play.as_ref().filter(|play| play.has_ended() && self.report.is_none()) else { return };
        let Session { file, progress, attempt, mode, .. } = &mut self.session;
        if attempt.as_ref().is_some_and(|attempt| attempt.offers_continue(&play.run)) {
            return;
        }
        let mut summary = play.summary();
        let mut gains = None;
        let mut next = None;
        if let Some(attempt) = attempt {
            self.notice = attempt.add_stage(&play.run).err();
            next = play.run.setup().after(play.run.game(), play.run.head());
        } else if *mode == Mode::Campaign && play.recording.is_none() {
            let record = Record { stage: summary.stage.clone(), ..Record::of(play.run.setup(), &summary.results) };
            gains = Some(progress.change(|progress| progress.finish(&file.game.project, record)));
        }
        if next.is_none() {
            summary = self.finish_run().unwrap_or(summary);
        }
        // An old run in the table may well differ from a newer game, which is no fault of this start of the program.
        if self.mismatch.is_none() && self.session.mode != Mode::Table {
            self.mismatch = self.complaint().cloned();
        }
        if let Some(recipient) = self.recipient.take() {
            self.delivery = Some(recipient.deliver(&summary, self.mismatch.as_deref()).map_err(Problem::from));
        }
        self.report = Some(Report { summary, gains, next });
        self.open_for_practice();
        self.keep_run();
    }

    pub(super) fn open_for_practice(&mut self) {
        if let Some(play) = &self.play
            && play.recording.is_none()
            && self.game().project.settings.modes.practice
        {
            self.session.records.change(|records| records.add_reached(&play.run));
        }
    }

    /// Enters the arcade run in the table, if there is one, and returns its results.
    pub(super) fn finish_run(&mut self) -> Option<Summary> {
        let Session { file, records, attempt, .. } = &mut self.session;
        let attempt = attempt.as_mut()?;
        let summary = attempt.run.summary(&file.game)?;
        if let Err(cause) = attempt.finish(&summary, records) {
            self.notice = Some(cause);
        }
        Some(summary)
    }
}
