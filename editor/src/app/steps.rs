//! The commands that work on the selected step.

use curtain_shared::model::PatternStep;
use curtain_shared::part::Part;
use curtain_shared::reflect::Path;
use curtain_shared::text;

use super::Editor;
use crate::context::{Command, View, on_steps};
use crate::edits::steps::{self, Edit};

const LOCKED: &str = "What is built in cannot be changed. Edit a copy of it.";

impl Editor {
    /// Carries out a command that means something else while a step is selected. Says whether it did.
    pub(super) fn execute_on_step(&mut self, ctx: &egui::Context, command: Command) -> bool {
        let Some(path) = self.workspace.selected_step().cloned() else { return false };
        match command {
            Command::Copy => self.copy_step(ctx, &path),
            Command::Cut => {
                self.copy_step(ctx, &path);
                self.edit_steps(&path, Edit::Remove(path.clone()));
            }
            Command::Delete => self.edit_steps(&path, Edit::Remove(path.clone())),
            Command::Duplicate => self.edit_steps(&path, Edit::Duplicate(path.clone())),
            Command::Deselect => self.workspace.step = None,
            _ => return false,
        }
        true
    }

    fn step_at(&self, path: &Path) -> Option<&PatternStep> {
        steps::get(steps::root_of(self.document.project(), path), path)
    }

    fn copy_step(&self, ctx: &egui::Context, path: &Path) {
        if let Some(step) = self.step_at(path) {
            ctx.copy_text(text::to_line(step));
        }
    }

    fn edit_steps(&mut self, at: &Path, edit: Edit) {
        if Part::of_path(at).is_some_and(|(part, _)| part.is_in(self.document.project())) {
            self.edit(edit.label(), on_steps(edit));
        } else {
            LOCKED.clone_into(&mut self.notice);
        }
    }

    /// They go after the selected step, or else at the end of the open pattern.
    pub(super) fn paste_steps(&mut self, clipboard: &str) {
        let place = match (self.workspace.selected_step(), &self.workspace.view) {
            (Some(path), _) if self.step_at(path).is_some() => Some(steps::after(path)),
            (Some(end_of_list), _) => Some(end_of_list.clone()),
            (None, View::Pattern(name)) => steps::end_of(self.document.project(), name),
            (None, _) => return,
        };
        match (place, steps::from_text(clipboard)) {
            (Some(place), Ok(steps)) => self.edit_steps(&place.clone(), Edit::Insert { place, steps }),
            (None, _) => LOCKED.clone_into(&mut self.notice),
            (_, Err(cause)) => self.notice = cause.message,
        }
    }
}
