//! The commands that work on the selected events, tiles or state.

use curtain_shared::model::{Axes, Event, Stage};
use curtain_shared::reflect::Refers;
use curtain_shared::text;
use curtain_shared::uses::Named;

use super::Editor;
use super::dialogs::Dialog;
use crate::context::{Brush, Piece, Tool, View, on_stage};
use crate::edits::tiles::{self, Area, Ink, Stamp};
use crate::edits::{events, hud};

impl Editor {
    /// The open stage, if the middle of the window shows it.
    fn stage_in_view(&self) -> Option<&Stage> {
        if self.workspace.view != View::Stage {
            return None;
        }
        self.document.project().stages.get(&self.workspace.stage).map(|stage| &**stage)
    }

    pub(super) fn stage_axes(&self) -> Axes {
        self.document.project().stages.get(&self.workspace.stage).map(|stage| stage.axes()).unwrap_or_default()
    }

    fn selected_events(&self) -> Vec<Event> {
        let Some(stage) = self.stage_in_view() else { return Vec::new() };
        events::selected(stage, &self.workspace.selection).cloned().collect()
    }

    pub(super) fn select_all(&mut self) {
        let Some(stage) = self.stage_in_view() else { return };
        if self.workspace.tool == Tool::Marquee {
            self.workspace.marquee = Some(Area::at((0, 0), stage.size()));
        } else {
            self.workspace.selection = stage.events.iter().map(|event| event.id.clone()).collect();
            self.workspace.choose_tool(Tool::Select);
        }
    }

    pub(super) fn copy(&self, ctx: &egui::Context) {
        let Some(stage) = self.stage_in_view() else { return };
        if let Some(area) = self.workspace.marquee {
            ctx.copy_text(text::to_ron(&Stamp::from_map(stage, self.workspace.layer, area)));
        } else if !self.workspace.selection.is_empty() {
            ctx.copy_text(text::to_ron(&events::to_wave(stage, &self.workspace.selection)));
        }
    }

    pub(super) fn cut(&mut self, ctx: &egui::Context) {
        self.copy(ctx);
        self.delete_from_stage();
    }

    pub(super) fn delete(&mut self) {
        let (refers, name) = match (&self.workspace.view, &self.workspace.piece) {
            (View::Class(_) | View::Ship(_), Piece::State(name)) => (Refers::State, name.clone()),
            (View::Class(_) | View::Ship(_), Piece::Part(name)) => (Refers::Part, name.clone()),
            (View::Hud, _) => {
                return self
                    .edit("Delete an element", |project, workspace| hud::remove(project, workspace.element.take()));
            }
            _ => return self.delete_from_stage(),
        };
        let named = Named { refers, name, owner: self.workspace.view.owner() };
        self.open_dialog(Dialog::delete(self.document.project(), named));
    }

    fn delete_from_stage(&mut self) {
        if self.stage_in_view().is_none() {
            return;
        }
        if let Some(area) = self.workspace.marquee {
            self.edit("Erase tiles", move |project, workspace| {
                tiles::paint(project, &workspace.stage, workspace.layer, &Ink::Erase, area.cells());
            });
        } else if !self.workspace.selection.is_empty() {
            let delete =
                on_stage(|stage, workspace| stage.events.retain(|event| !workspace.selection.contains(&event.id)));
            self.edit("Delete events", delete);
        }
    }

    /// The copies go two rows further on.
    pub(super) fn duplicate(&mut self) {
        if self.workspace.view == View::Hud {
            return self.edit("Duplicate an element", |project, workspace| {
                workspace.element = hud::duplicate(project, workspace.element);
            });
        }
        let Some(stage) = self.stage_in_view() else { return };
        let step = stage.scrolls.step_as_seen((0.0, -2.0));
        let mut copies = self.selected_events();
        for event in &mut copies {
            event.at = events::shifted(event.at, step);
        }
        self.add_events("Duplicate events", copies);
    }

    pub(super) fn add_mirrored_copy(&mut self) {
        let Some(stage) = self.stage_in_view() else { return };
        let columns = stage.field_columns(&self.document.project().settings);
        let mut copies = self.selected_events();
        for event in &mut copies {
            events::mirror(event, stage.axes(), columns);
        }
        self.add_events("Add a mirrored copy", copies);
    }

    pub(super) fn mirror(&mut self) {
        let Some(stage) = self.stage_in_view() else { return };
        let axes = stage.axes();
        let columns = stage.field_columns(&self.document.project().settings);
        let mirror = on_stage(move |stage, workspace| {
            events::change(stage, &workspace.selection, |event| events::mirror(event, axes, columns));
        });
        self.edit("Mirror events", mirror);
    }

    /// Tiles become the brush. Events land on the row under the pointer, each in its own column.
    pub(super) fn paste(&mut self, clipboard: &str) {
        let Some(stage) = self.stage_in_view() else { return self.paste_steps(clipboard) };
        if clipboard.trim_start().starts_with("Stamp") {
            match text::from_ron("The clipboard", clipboard) {
                Ok(stamp) => {
                    self.workspace.scatter = None;
                    self.workspace.choose_brush(Brush::Stamp(stamp));
                }
                Err(problem) => self.notice = problem.to_string(),
            }
            return;
        }
        match events::from_text(clipboard, f64::from(stage.upright_size().0) / 2.0) {
            Ok(wave) => {
                let row = events::snap(self.workspace.row_in_view, true).clamp(0.0, stage.axes().length);
                let column = wave.events.first().map_or(0.0, |first| first.at.0);
                self.add_events(
                    "Paste events",
                    events::placed(&wave, stage.axes().as_seen((column, row)), stage.scrolls),
                );
            }
            Err(cause) => self.notice = cause.message,
        }
    }

    fn add_events(&mut self, label: &str, added: Vec<Event>) {
        if !added.is_empty() {
            self.edit(label, on_stage(move |stage, workspace| workspace.add_events(stage, added)));
        }
    }
}
