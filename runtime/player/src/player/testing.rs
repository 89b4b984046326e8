//! What only an export for testers does: keeping runs, with their notes, and leaving a stage for any other.

use curtain_runtime::replay::{Note, Replay};

use super::Player;
use crate::session::Mode;

impl Player {
    /// Writes the run as far as it has come, if a tester has played it.
    pub(super) fn keep_run(&mut self) {
        let Some(play) = self.play.as_mut().filter(|play| self.session.is_testers(play)) else { return };
        let run = &play.run;
        let replay = Replay::record_with_notes(run.game(), run.setup(), run.inputs(), &play.notes);
        let kept_runs = &mut self.session.kept_runs;
        let kept = replay.and_then(|replay| {
            play.kept_as = Some(kept_runs.keep(&replay, play.kept_as.clone())?);
            if play.has_ended() { kept_runs.hand_over() } else { Ok(()) }
        });
        if let Err(cause) = kept {
            self.notice = Some(cause.about("The run was not kept"));
        }
    }

    /// The run is written at once, so that no note depends on how the program ends.
    pub(super) fn pin_note(&mut self, text: String) {
        let Some(play) = &mut self.play else { return };
        play.notes.push(Note { tick: play.run.end(), text });
        self.keep_run();
    }

    /// Gives up the stage and any arcade run, for practice.
    pub(super) fn leave_for_practice(&mut self) {
        self.abandon_stage();
        self.session.mode = Mode::Practice;
        self.session.attempt = None;
    }
}
