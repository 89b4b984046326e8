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
    /// Carries out a command that means something else for steps, or beside a preview. Says whether it did.
    pub(super) fn execute_on_pattern(&mut self, ctx: &egui::Context, command: Command) -> bool {
        let is_pattern = matches!(self.workspace.view, View::Pattern(_));
        let is_class = matches!(self.workspace.view, View::Class(_) | View::Ship(_));
        let player = &mut self.panels.pattern.player;
        let preview = &mut self.panels.preview;
        match (command, self.workspace.selected_step().cloned()) {
            (Command::Copy, Some(path)) => self.copy_step(ctx, &path),
            (Command::Cut, Some(path)) => {
                self.copy_step(ctx, &path);
                self.edit_steps(&path, Edit::Remove(path.clone()));
            }
            (Command::Delete, Some(path)) => self.edit_steps(&path, Edit::Remove(path.clone())),
            (Command::Duplicate, Some(path)) => self.edit_steps(&path, Edit::Duplicate(path.clone())),
            (Command::Deselect, Some(_)) => self.workspace.step = None,
            (Command::Watch, _) if is_pattern => player.paused = !player.paused,
            (Command::StepBack, _) if is_pattern => player.seek(player.playhead().saturating_sub(1)),
            (Command::StepForward, _) if is_pattern => player.seek(player.playhead() + 1),
            (Command::ToStart, _) if is_pattern => player.restart(),
            (Command::Watch, _) if is_class => preview.paused = !preview.paused,
            (Command::StepBack, _) if is_class => preview.seek(preview.age().saturating_sub(1)),
            (Command::StepForward, _) if is_class => preview.seek(preview.age() + 1),
            (Command::ToStart, _) if is_class => preview.restart(),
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
