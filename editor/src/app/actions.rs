//! What each command does.

use curtain_runtime::Switch;
use curtain_shared::model::{Event, Project};
use curtain_shared::reflect::Refers;
use curtain_shared::text;
use curtain_shared::uses::Named;

use super::Editor;
use super::dialogs::{Dialog, EarlierDialog, FileDialog, FilePurpose, NameDialog};
use super::saving::Next;
use crate::context::{Brush, Command, NamePurpose, Piece, Request, Tool, View, Workspace, on_stage};
use crate::document::Document;
use crate::edits::events;
use crate::edits::tiles::{self, Area, Ink, Stamp};
use crate::playtest::{Bench, Mode};

impl Editor {
    pub(super) fn execute(&mut self, ctx: &egui::Context, command: Command) {
        use Command as C;
        let project = self.document.project();
        let file = |purpose| Dialog::File(Box::new(FileDialog::new(purpose, self)));
        let name = |purpose| Dialog::Name(NameDialog::new(purpose, project));
        let dialog = match command {
            C::NewProject => file(FilePurpose::NewProject),
            C::Open => file(FilePurpose::Open),
            C::Save => return self.save(ctx, None),
            C::SaveAs => file(FilePurpose::SaveAs(None)),
            C::EarlierVersions => Dialog::Earlier(EarlierDialog::new(self)),
            C::AddAsset => file(FilePurpose::AddAsset),
            C::AddTiledMap => file(FilePurpose::AddTiledMap),
            C::Import => file(FilePurpose::Import),
            C::Export => file(FilePurpose::Export),
            C::ExportGame => file(FilePurpose::ExportGame),
            C::SaveReplay => file(FilePurpose::SaveReplay),
            C::OpenReplay => file(FilePurpose::OpenReplay),
            C::NewStage => name(NamePurpose::NewStage),
            C::NewClass => name(NamePurpose::NewClass { extends: String::new() }),
            C::NewShip => name(NamePurpose::NewShip { preset: "fighter".to_owned() }),
            C::SaveWave if !self.workspace.selection.is_empty() => name(NamePurpose::NewWave),
            C::Rows => Dialog::Rows { at: self.workspace.row_in_view as u32, count: 1 },
            C::Palette => Dialog::Palette { query: String::new(), chosen: 0 },
            C::Shortcuts => Dialog::Shortcuts,
            C::About => Dialog::About,
            C::OpenSample => return self.leave_for(ctx, Next::Sample),
            C::Quit => return self.leave_for(ctx, Next::Quit),
            _ => {
                self.arrange(command);
                self.edit_selection(ctx, command);
                return self.direct_playtest(command);
            }
        };
        self.open_dialog(dialog);
    }

    /// The commands that change only what is shown or chosen.
    fn arrange(&mut self, command: Command) {
        let workspace = &mut self.workspace;
        if let Some(on) = command.option(&mut self.options) {
            *on ^= true;
        } else if let Some(tool) = command.tool() {
            workspace.choose_tool(tool);
        } else if let Some(tab) = command.tab() {
            (workspace.bottom, self.options.bottom_panel) = (tab, true);
        }
        match (command, &mut workspace.brush) {
            (Command::FlipHorizontally, Brush::Stamp(stamp)) => *stamp = stamp.flipped_horizontally(),
            (Command::FlipVertically, Brush::Stamp(stamp)) => *stamp = stamp.flipped_vertically(),
            (Command::RotateBrush, Brush::Stamp(stamp)) => *stamp = stamp.rotated(),
            (Command::Scatter, _) => workspace.scatter = workspace.scatter.xor(Some(0.35)),
            (Command::FitWidth, _) => self.panels.stage.camera.refit(),
            (Command::StageSettings, _) => {
                workspace.selection.clear();
                workspace.open(View::Stage);
                self.options.inspector_panel = true;
            }
            (Command::Deselect, _) if self.playtest.mode() == Mode::Watching => self.playtest.pause(),
            (Command::Deselect, _) => match workspace.view.clone() {
                View::Path(owner, _) => workspace.open(owner.as_ref().map_or(View::Stage, View::of_part)),
                View::Stage if workspace.placing.take().is_none() => {
                    (workspace.selection, workspace.marquee) = Default::default();
                }
                _ => workspace.piece = Piece::Whole,
            },
            _ => {}
        }
    }

    fn edit_selection(&mut self, ctx: &egui::Context, command: Command) {
        let (project, workspace) = (self.document.project(), &mut self.workspace);
        match (command, &workspace.piece, workspace.view.owner()) {
            (Command::Undo, ..) => return self.move_in_history(Document::undo),
            (Command::Redo, ..) => return self.move_in_history(Document::redo),
            (Command::Paste, ..) => return ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            (Command::Delete, Piece::State(state), owner @ Some(_)) if !matches!(workspace.view, View::Path(..)) => {
                let named = Named { refers: Refers::State, name: state.clone(), owner };
                return self.open_dialog(Dialog::delete(self.document.project(), named));
            }
            _ => {}
        }
        let Some(stage) = project.stages.get(&workspace.stage).filter(|_| workspace.view == View::Stage) else {
            return;
        };
        let chosen: Vec<Event> = events::selected(stage, &workspace.selection).cloned().collect();
        if matches!(command, Command::Copy | Command::Cut) {
            match workspace.marquee {
                Some(area) => ctx.copy_text(text::to_ron(&Stamp::from_map(stage, workspace.layer, area))),
                None if chosen.is_empty() => {}
                None => ctx.copy_text(text::to_ron(&events::to_wave(stage, &workspace.selection))),
            }
        }
        let mirrored = |mut event| {
            events::mirror(project, &mut event);
            event
        };
        match (command, workspace.marquee) {
            (Command::SelectAll, _) if workspace.tool == Tool::Marquee => {
                workspace.marquee = Some(Area::at((0, 0), stage.size()));
            }
            (Command::SelectAll, _) => {
                workspace.choose_tool(Tool::Select);
                workspace.selection = stage.events.iter().map(|event| event.id.clone()).collect();
            }
            (Command::Delete | Command::Cut, Some(area)) => self.edit("Erase tiles", move |project, workspace| {
                tiles::paint(project, &workspace.stage, workspace.layer, &Ink::Erase, area.cells());
            }),
            _ if chosen.is_empty() => {}
            (Command::Delete | Command::Cut, None) => {
                self.edit(
                    "Delete events",
                    on_stage(|stage, workspace| stage.events.retain(|event| !workspace.selection.contains(&event.id))),
                );
            }
            (Command::Duplicate, _) => {
                let above =
                    chosen.into_iter().map(|event| Event { at: events::shifted(event.at, (0.0, -2.0)), ..event });
                self.add_events("Duplicate events", above.collect());
            }
            (Command::MirrorCopy, _) => {
                let copies = chosen.into_iter().map(mirrored).collect();
                self.add_events("Add a mirrored copy", copies);
            }
            (Command::Mirror, _) => self.edit("Mirror events", |project, workspace| {
                let before = project.clone();
                on_stage(|stage, workspace| {
                    events::change(stage, &workspace.selection, |event| events::mirror(&before, event));
                })(project, workspace);
            }),
            _ => {}
        }
    }

    /// Tiles become the brush. Events land on the row under the pointer, each in its own column.
    pub(super) fn paste(&mut self, clipboard: &str) {
        let Some(stage) =
            self.document.project().stages.get(&self.workspace.stage).filter(|_| self.workspace.view == View::Stage)
        else {
            return;
        };
        if clipboard.trim_start().starts_with("Stamp") {
            return match text::from_ron("The clipboard", clipboard) {
                Ok(stamp) => {
                    self.workspace.scatter = None;
                    self.workspace.choose_brush(Brush::Stamp(stamp));
                }
                Err(problem) => self.notice = problem.to_string(),
            };
        }
        match events::from_text(clipboard, f64::from(stage.columns) / 2.0) {
            Ok(wave) => {
                let row = events::snap(self.workspace.row_in_view, true).clamp(0.0, stage.rows.into());
                let column = wave.events.first().map_or(0.0, |first| first.at.0);
                self.add_events("Paste events", events::placed(&wave, (column, row)));
            }
            Err(cause) => self.notice = cause.message,
        }
    }

    fn direct_playtest(&mut self, command: Command) {
        use Command as C;
        let playtest = &mut self.playtest;
        match command {
            C::Play => playtest.take_controls(),
            C::PlayFromStart => playtest.restart(false),
            C::PlayFromRow => playtest.play_from_row(self.workspace.row_in_view),
            C::Watch if playtest.mode() == Mode::Paused => playtest.watch(),
            C::Watch => playtest.pause(),
            C::StepBack | C::StepForward => {
                playtest.pause();
                playtest.seek(playtest.tick().saturating_add_signed(if command == C::StepBack { -1 } else { 1 }));
            }
            C::ToStart => playtest.seek(0),
            C::ForgetRecording => playtest.forget_recording(),
            C::Invincible => {
                playtest.set_bench(Bench { invincible: !playtest.bench.invincible, ..playtest.bench.clone() });
            }
            C::KillAll => playtest.throw(Switch::KillAll),
            C::SkipWait => playtest.throw(Switch::SkipWait),
            C::SlowTime => playtest.throw(Switch::SlowTime),
            _ => return,
        }
        if playtest.mode() != Mode::Paused {
            self.options.playtest_panel = true;
            // These views have a preview where the playtest would be.
            if self.workspace.view.owner().is_some() {
                self.workspace.open(View::Stage);
            }
        }
    }

    pub(super) fn edit(&mut self, label: &str, change: impl FnOnce(&mut Project, &mut Workspace) + 'static) {
        self.requests.push(Request::Edit { label: label.to_owned(), from_start: false, change: Box::new(change) });
    }

    fn add_events(&mut self, label: &str, added: Vec<Event>) {
        self.edit(label, on_stage(move |stage, workspace| workspace.add_events(stage, added)));
    }
}
