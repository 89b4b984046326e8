//! The commands that work on the selected events, tiles or state.

use curtain_shared::model::{Axes, Event, EventKind, Placing, Project, Shared, Stage};
use curtain_shared::part::Part;
use curtain_shared::reflect::Refers;
use curtain_shared::text;
use curtain_shared::uses::Named;

use super::Editor;
use super::dialogs::Dialog;
use crate::context::{Brush, Piece, Tool, View, Workspace, on_events};
use crate::document::Document;
use crate::edits::tiles::{self, Area, Stamp};
use crate::edits::{events, hud, parts, waves};

impl Editor {
    /// The open stage, or the wave that is open on it, if the middle of the window shows that.
    fn stage_in_view(&self) -> Option<Shared<Stage>> {
        if self.workspace.view != View::Stage {
            return None;
        }
        let project = self.document.project();
        self.workspace
            .opened_wave(project)
            .map(Shared::from)
            .or_else(|| project.stages.get(&self.workspace.stage).cloned())
    }

    pub(super) fn stage_axes(&self) -> Axes {
        self.document.project().stages.get(&self.workspace.stage).map(|stage| stage.axes()).unwrap_or_default()
    }

    fn selected_events(&self) -> Vec<Event> {
        let Some(stage) = self.stage_in_view() else { return Vec::new() };
        events::selected(&stage, &self.workspace.selection).cloned().collect()
    }

    /// Moves in the history, and selects what that brings back. Says where it had to leave a change on disk alone.
    pub(super) fn move_in_history(&mut self, go: impl FnOnce(&mut Document) -> Vec<Part>) {
        let stage = self.stage_in_view();
        let elements = self.document.project().hud.elements.clone();
        if let Some(part) = go(&mut self.document).first() {
            let file = self.document.file_of(part);
            self.notice = format!("{file} has changed on disk since that edit, so it stays as it is.");
        }
        if let Some((before, after)) = stage.zip(self.stage_in_view())
            && self.workspace.tool == Tool::Select
        {
            let back = events::added(&before, &after);
            if !back.is_empty() {
                self.workspace.selection = back;
            }
        }
        let now = &self.document.project().hud.elements;
        if now.len() == elements.len() + 1 {
            self.workspace.element = Some(elements.iter().zip(now).take_while(|(before, now)| before == now).count());
        }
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
            ctx.copy_text(text::to_ron(&Stamp::from_map(&stage, self.options.layers(self.workspace.layer), area)));
        } else if !self.workspace.selection.is_empty() {
            ctx.copy_text(text::to_ron(&events::to_wave(&stage, events::selected(&stage, &self.workspace.selection))));
        }
    }

    pub(super) fn cut(&mut self, ctx: &egui::Context) {
        self.copy(ctx);
        self.delete_from_stage();
    }

    pub(super) fn delete(&mut self) {
        if self.workspace.path.is_some() || matches!(self.workspace.view, View::Path(..)) {
            self.workspace.doomed_point = self.workspace.path_point;
            return;
        }
        let (refers, name) = match (&self.workspace.view, &self.workspace.piece) {
            (View::Class(_) | View::Ship(_), Piece::State(name)) => (Refers::State, name.clone()),
            (View::Class(_) | View::Ship(_), Piece::Part(name)) => (Refers::Part, name.clone()),
            (View::Hud, _) => {
                return self
                    .edit("Delete an element", |project, workspace| hud::remove(project, workspace.element.take()));
            }
            _ => return self.delete_from_stage(),
        };
        let owner = self.workspace.view.owner();
        let own = owner.as_ref().and_then(|owner| parts::behaviour(self.document.project(), owner));
        let is_own = own.is_some_and(|class| match refers {
            Refers::State => class.states.contains_key(&name),
            _ => class.parts.contains_key(&name),
        });
        if !is_own {
            self.notice =
                format!("The {} {name} is inherited or built in, so it cannot be deleted here.", refers.noun());
            return;
        }
        let named = Named { refers, name, owner };
        self.open_dialog(Dialog::delete(self.document.project(), named));
    }

    fn delete_from_stage(&mut self) {
        if self.stage_in_view().is_none() {
            return;
        }
        if let Some(area) = self.workspace.marquee {
            let layers = self.options.layers(self.workspace.layer);
            self.edit("Erase tiles", move |project, workspace| {
                tiles::erase(project, &workspace.stage, layers, &area.cells().collect::<Vec<_>>());
            });
        } else if !self.workspace.selection.is_empty() {
            let delete =
                on_events(|stage, workspace| stage.events.retain(|event| !workspace.selection.contains(&event.id)));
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

    /// Generators and waves become pairs, which are edited as one. Other events get a copy.
    pub(super) fn make_pairs(&mut self) {
        self.change_events("Make a mirrored pair", |project, stage, workspace| {
            let placing = Placing::on(stage, project);
            let mut copies = Vec::new();
            events::change(stage, &workspace.selection, |event| match event.pair_mut() {
                Some(pair) => *pair = true,
                None => placing.mirror(copies.push_mut(event.clone())),
            });
            workspace.selection.extend(stage.add_events(copies));
        });
    }

    pub(super) fn mirror(&mut self) {
        self.change_events("Mirror events", |project, stage, workspace| {
            let placing = Placing::on(stage, project);
            events::change(stage, &workspace.selection, |event| placing.mirror(event));
        });
    }

    pub(super) fn unlink(&mut self) {
        if !self.selected_events().iter().any(Event::stands_for_others) {
            return "Select a placed wave or a mirrored pair first.".clone_into(&mut self.notice);
        }
        self.change_events("Unlink", |project, stage, workspace| {
            workspace.selection = waves::unlink(project, stage, &workspace.selection);
        });
    }

    pub(super) fn open_wave(&mut self) {
        let project = self.document.project();
        let is_wave =
            |event: &Event| matches!(&event.kind, EventKind::Wave(it) if project.waves.contains_key(&it.wave));
        match self.selected_events().into_iter().find(is_wave) {
            Some(placement) => self.workspace.open_wave(placement.id),
            None => "Select a placed wave first.".clone_into(&mut self.notice),
        }
    }

    pub(super) fn draw_path(&mut self) {
        if self.workspace.path.is_some() {
            self.workspace.path = None;
        } else if self.selected_events().iter().any(|event| event.generator().is_some()) {
            self.workspace.open_path(None, "path".to_owned());
        } else {
            "Select a generator first. For one in a wave, edit the wave.".clone_into(&mut self.notice);
        }
    }

    fn change_events(&mut self, label: &str, change: fn(&Project, &mut Stage, &mut Workspace)) {
        if self.stage_in_view().is_some() {
            let project = self.document.project().clone();
            self.edit(label, on_events(move |stage, workspace| change(&project, stage, workspace)));
        }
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
                let column = wave.origin().0;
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
            self.edit(label, on_events(move |stage, workspace| workspace.add_events(stage, added)));
        }
    }
}
