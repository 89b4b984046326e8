//! The questions on which the user's work depends: unsaved edits, conflicts and recovery.

use egui::Ui;

use super::{Outcome, choose, list};
use crate::app::Editor;
use crate::app::saving::Next;
use crate::document::{Side, Unsaved};

impl Editor {
    pub(super) fn ask_about_conflicts(&mut self, ui: &mut Ui) {
        ui.heading("Changed on disk");
        ui.label("These files have changed on disk while you had unsaved edits in them:");
        let describe = |part| {
            let file = self.document.file_of(part);
            match self.document.source().file_of(part) {
                Some(_) => file,
                None => format!("{file} (deleted on disk)"),
            }
        };
        list(ui, &self.document.conflicts().map(describe).collect::<Vec<_>>());
        ui.label("Whichever you choose, Undo brings back the other version.");
        if let Some(side) = choose(ui, &[("Keep mine", Side::Mine), ("Take the disk's", Side::Disk)]) {
            self.document.resolve_conflicts(side);
            ui.ctx().request_repaint();
        }
    }

    /// Without `next`, the user has only asked to save, and a conflict came between.
    pub(super) fn ask_about_unsaved(&mut self, ui: &mut Ui, next: Option<&Next>) -> Outcome {
        #[derive(Clone, Copy)]
        enum Answer {
            Save,
            Discard,
            Cancel,
        }
        let Some(next) = next else {
            self.save(ui.ctx(), None);
            return Outcome::Closed;
        };
        if !self.document.is_dirty() {
            // Taking the disk's version has left nothing to ask about.
            self.leave_now(ui.ctx(), next.clone());
            return Outcome::Closed;
        }
        ui.heading("Save your edits?");
        list(ui, &self.document.unsaved_files());
        match choose(ui, &[("Save", Answer::Save), ("Discard", Answer::Discard), ("Cancel", Answer::Cancel)]) {
            Some(Answer::Save) => self.save(ui.ctx(), Some(next.clone())),
            Some(Answer::Discard) => self.leave_now(ui.ctx(), next.clone()),
            Some(Answer::Cancel) => {}
            None => return Outcome::Open,
        }
        Outcome::Closed
    }

    /// Takes the edits out of `offer` once the user has decided.
    pub(super) fn offer_recovery(&mut self, ui: &mut Ui, offer: &mut Option<Unsaved>) -> Outcome {
        let files = offer.as_ref().map(Unsaved::files).unwrap_or_default();
        ui.heading("Restore unsaved edits?");
        ui.label("Curtain stopped while these files had edits that were not saved:");
        list(ui, &files);
        ui.label("Restoring is one undo step, and changes no file until you save.");
        let restored_already: Vec<_> =
            self.document.unsaved_files().into_iter().filter(|file| files.contains(file)).collect();
        if !restored_already.is_empty() {
            ui.label(format!(
                "They are from another window, and replace your edits in {}.",
                restored_already.join(", ")
            ));
        }
        let Some(restores) = choose(ui, &[("Restore", true), ("Discard", false)]) else { return Outcome::Open };
        let (Some(unsaved), Some(recovery)) = (offer.take(), &self.recovery) else { return Outcome::Closed };
        if restores {
            recovery.restore(unsaved, &mut self.document);
        } else if let Err(cause) = unsaved.discard() {
            self.notice = cause.message;
        }
        Outcome::Closed
    }
}
