//! Keeping the user's work safe: saving, leaving, changes on disk and recovery, as the window meets them.

use std::path::{Path, PathBuf};

use curtain_shared::disk;
use curtain_shared::error::Error;
use egui::ViewportCommand;

use super::Editor;
use super::dialogs::{Dialog, FileDialog, FilePurpose};
use super::tasks::Finished;
use crate::document::{Document, FolderWatch, ReadError, Recovery, SaveError, Unsaved};

/// What follows once unsaved edits have been dealt with.
#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    Quit,
    Sample,
    Open(PathBuf),
}

const FOLDER_GONE: &str = "The project's folder has been moved or deleted. Save asks where it is now.";

impl Editor {
    /// Saves, and then goes on to `next`. If it cannot, the user is told why or asked for what it lacks.
    pub(super) fn save(&mut self, ctx: &egui::Context, next: Option<Next>) {
        let saved = match &self.watch {
            Some(watch) => watch.pause_for(&mut self.document, |document| document.save(&mut self.earlier)),
            None => self.document.save(&mut self.earlier),
        };
        self.notice = self.earlier.failure().unwrap_or_default();
        match (saved, next) {
            (Ok(()), None) => {}
            (Ok(()), Some(next)) => self.leave_now(ctx, next),
            (Err(SaveError::NoFolder), next) => self.ask_for_file(FilePurpose::SaveAs(next)),
            (Err(SaveError::FolderGone), next) => self.ask_for_file(FilePurpose::FindFolder(next)),
            // The question about the conflicts comes first, and then this one.
            (Err(SaveError::Conflicts), next) => self.open_dialog(Dialog::Unsaved(next)),
            (Err(SaveError::Failed(cause)), _) => self.open_dialog(Dialog::error(
                "Not saved",
                format!("{cause}\nYour edits are still here. Save as… can put them elsewhere."),
            )),
        }
    }

    /// Saves into a folder that is new or empty, or into the one that the project has been moved to.
    pub(super) fn save_in(&mut self, ctx: &egui::Context, folder: &Path, next: Option<Next>) -> Result<(), Error> {
        if self.document.has_lost_its_folder() && disk::holds_project(folder) {
            self.document.follow_to(folder)?;
        } else {
            self.document.save_as(folder)?;
        }
        self.watch_folder(ctx);
        self.save(ctx, next);
        Ok(())
    }

    pub(super) fn ask_for_file(&mut self, purpose: FilePurpose) {
        self.open_dialog(Dialog::File(Box::new(FileDialog::new(purpose, self))));
    }

    /// Asks about unsaved edits first, if there are any.
    pub(super) fn leave_for(&mut self, ctx: &egui::Context, next: Next) {
        if self.document.is_dirty() {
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
        if !ctx.input(|input| input.viewport().close_requested()) || self.may_close || !self.document.is_dirty() {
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
        let Some(watch) = &self.watch else { return };
        if let Some(failure) = watch.failure() {
            self.notice = failure.message;
        }
        // A drag finishes first. What it has changed then counts as unsaved edits.
        if ctx.input(|input| input.pointer.any_down() || input.pointer.any_released()) {
            return;
        }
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
