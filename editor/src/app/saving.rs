//! Keeping the user's work safe: saving, leaving, changes on disk and recovery, as the window meets them.

use std::path::PathBuf;

use curtain_shared::disk;
use curtain_shared::error::Error;
use egui::ViewportCommand;

use super::Editor;
use super::dialogs::{Dialog, FileDialog, FilePurpose};
use super::tasks::Finished;
use crate::background::Task;
use crate::document::{Detached, Document, EarlierVersions, FolderWatch, ReadError, Recovery, SaveError, Unsaved};

/// What follows once unsaved edits have been dealt with.
#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    Quit,
    Sample,
    Open(PathBuf),
}

const FOLDER_GONE: &str = "The project's folder has been moved or deleted. Save asks where it is now.";

/// A save that is under way. It has no Cancel, since half a save is worse than a whole one.
pub struct Saving {
    task: Task<Saved>,
    next: Option<Next>,
    /// The user has asked for another since it began.
    is_wanted_again: bool,
}

struct Saved {
    detached: Detached,
    result: Result<(), SaveError>,
    /// Why what it replaced could not be kept.
    notice: Option<String>,
}

impl Editor {
    /// Saves, and then goes on to `next`. If it cannot, the user is told why or asked for what it lacks.
    pub(super) fn save(&mut self, ctx: &egui::Context, next: Option<Next>) {
        if let Some(saving) = &mut self.saving {
            saving.is_wanted_again = true;
            saving.next = next.or(saving.next.take());
            return;
        }
        let pause = self.watch.as_ref().map(FolderWatch::pause);
        self.start_saving(ctx, next, move |document, earlier| match pause {
            Some(pause) => pause.during(document, |document| document.save(earlier)),
            None => document.save(earlier),
        });
    }

    /// Saves into a folder that is new or empty, or into the one that the project has been moved to.
    pub(super) fn save_in(&mut self, ctx: &egui::Context, folder: PathBuf, next: Option<Next>) -> Result<(), Error> {
        if self.saving.is_some() {
            return Err(Error::invalid("The last save is still under way. Try again in a moment."));
        }
        let has_moved_there = self.document.has_lost_its_folder() && disk::holds_project(&folder);
        if !has_moved_there {
            disk::require_vacant(&folder)?;
        }
        self.start_saving(ctx, next, move |document, earlier| {
            let moved = if has_moved_there { document.follow_to(&folder) } else { document.save_as(&folder) };
            moved.map_err(SaveError::Failed)?;
            document.save(earlier)
        });
        Ok(())
    }

    fn start_saving(
        &mut self,
        ctx: &egui::Context,
        next: Option<Next>,
        work: impl FnOnce(&mut Document, &mut EarlierVersions) -> Result<(), SaveError> + Send + 'static,
    ) {
        let mut detached = self.document.detach();
        let mut earlier = EarlierVersions::new(&self.data);
        let task = Task::spawn(ctx, move |_| {
            let result = work(&mut detached.document, &mut earlier);
            Saved { detached, result, notice: earlier.failure() }
        });
        self.saving = Some(Saving { task, next, is_wanted_again: false });
    }

    fn take_in_finished_save(&mut self, ctx: &egui::Context) {
        let Some(finished) = self.saving.as_ref().and_then(|saving| saving.task.result()) else { return };
        let Some(Saving { next, is_wanted_again, .. }) = self.saving.take() else { return };
        let saved = match finished {
            Ok(saved) => saved,
            Err(panicked) => return self.open_dialog(Dialog::error("Not saved", panicked.to_string())),
        };
        let has_moved = saved.detached.document.origin() != self.document.origin();
        self.document.rejoin(saved.detached);
        if has_moved {
            self.watch_folder(ctx);
        }
        if let Some(notice) = saved.notice {
            self.notice = notice;
        }
        match (saved.result, next) {
            (Ok(()), next) if is_wanted_again => self.save(ctx, next),
            (Ok(()), None) => {}
            // There may be newer edits to ask about.
            (Ok(()), Some(next)) => self.leave_for(ctx, next),
            (Err(SaveError::NoFolder), next) => self.ask_for_file(FilePurpose::SaveAs(next)),
            (Err(SaveError::FolderGone), next) => self.ask_for_file(FilePurpose::FindFolder(next)),
            // The question about the conflicts comes first, and then this one.
            (Err(SaveError::Conflicts), next) => self.open_dialog(Dialog::Unsaved(next)),
            (Err(SaveError::Failed(cause)), next) if self.document.has_lost_its_folder() => {
                let mut dialog = FileDialog::new(FilePurpose::FindFolder(next), self);
                dialog.refuse(cause.message);
                self.open_dialog(Dialog::File(Box::new(dialog)));
            }
            (Err(SaveError::Failed(cause)), _) => self.open_dialog(Dialog::error(
                "Not saved",
                format!("{cause}\nYour edits are still here. Save as… can put them elsewhere."),
            )),
        }
    }

    pub(super) fn ask_for_file(&mut self, purpose: FilePurpose) {
        self.open_dialog(Dialog::File(Box::new(FileDialog::new(purpose, self))));
    }

    /// Asks about unsaved edits first, if there are any.
    pub(super) fn leave_for(&mut self, ctx: &egui::Context, next: Next) {
        if let Some(saving) = &mut self.saving {
            saving.next = Some(next);
        } else if self.document.is_dirty() {
            self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Unsaved(_)));
            self.open_dialog(Dialog::Unsaved(Some(next)));
            ctx.request_repaint();
        } else {
            self.leave_now(ctx, next);
        }
    }

    /// Leaves the document, and drops any edits that it has.
    pub(super) fn leave_now(&mut self, ctx: &egui::Context, next: Next) {
        match next {
            Next::Quit => {
                self.discard_recovery();
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Next::Sample => self.replace_document(ctx, Document::sample()),
            // If this fails or is cancelled, the edits are still there.
            Next::Open(path) => self.start_task(ctx, "The project cannot be opened", move |_| {
                Ok(Finished::Opened(Box::new(Document::open(&path)?)))
            }),
        }
    }

    pub(super) fn replace_document(&mut self, ctx: &egui::Context, document: Document) {
        self.discard_recovery();
        self.document = document;
        self.settle_in(ctx);
        self.show_first_wave();
    }

    fn discard_recovery(&mut self) {
        if let Some(recovery) = self.recovery.take() {
            recovery.discard(&self.document);
        }
    }

    /// Turns a request to close into the question about unsaved edits, and shows the window if it is minimised.
    pub(super) fn guard_closing(&mut self, ctx: &egui::Context) {
        let has_work_at_stake = self.document.is_dirty() || self.saving.is_some();
        if !ctx.input(|input| input.viewport().close_requested()) || self.may_close || !has_work_at_stake {
            return;
        }
        ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
        ctx.send_viewport_cmd(ViewportCommand::Focus);
        // Wayland lets no window restore itself, but it can ask to be looked at.
        ctx.send_viewport_cmd(ViewportCommand::RequestUserAttention(egui::UserAttentionType::Informational));
        self.leave_for(ctx, Next::Quit);
    }

    /// Watches the document's folder, and remembers it as the latest.
    pub(super) fn watch_folder(&mut self, ctx: &egui::Context) {
        self.options.note_opened(self.document.origin().path());
        self.watch = None;
        let Some(folder) = self.document.folder() else { return };
        let ctx = ctx.clone();
        match FolderWatch::new(folder, self.document.source().clone(), move || ctx.request_repaint()) {
            Ok(watch) => self.watch = Some(watch),
            Err(cause) => self.notice = cause.message,
        }
    }

    /// Begins to keep a copy of unsaved edits, and offers back those that crashes have left.
    pub(super) fn start_recovery(&mut self) {
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Recover(_)));
        // The last dialog is on top. The oldest edits come first, so that newer ones are restored over them.
        for found in Unsaved::find(&self.data, &self.document).into_iter().rev() {
            self.dialogs.push(match found {
                Ok(unsaved) => Dialog::Recover(Some(unsaved)),
                Err(cause) => Dialog::error("Unsaved edits could not be read", cause.message),
            });
        }
        self.recovery = Some(Recovery::start(&self.data, &self.document));
    }

    pub(super) fn take_in_changes_on_disk(&mut self, ctx: &egui::Context) {
        if let Some(failure) = self.recovery.as_ref().and_then(Recovery::failure) {
            self.notice = failure;
        }
        if let Some(failure) = self.watch.as_ref().and_then(FolderWatch::failure) {
            self.notice = failure.message;
        }
        // A drag finishes first. What it has changed then counts as unsaved edits.
        if ctx.input(|input| input.pointer.any_down() || input.pointer.any_released()) {
            return;
        }
        self.take_in_finished_save(ctx);
        // The watch goes on from the files that a save leaves, so the document has to have those first.
        let (Some(watch), None) = (&self.watch, &self.saving) else { return };
        match watch.news() {
            Some(Ok(source)) => {
                self.document.reload(source);
                if self.notice == FOLDER_GONE {
                    self.notice.clear();
                }
            }
            Some(Err(ReadError::FolderGone)) => FOLDER_GONE.clone_into(&mut self.notice),
            Some(Err(ReadError::Unreadable(problem))) => self.notice = problem.to_string(),
            None => {}
        }
    }
}
