//! What each command does.

use curtain_runtime::Switch;

use super::Editor;
use super::dialogs::{Dialog, EarlierDialog, FilePurpose, NameDialog};
use super::saving::Next;
use crate::context::{BottomTab, Brush, ClassStart, Command, NamePurpose, View};
use crate::document::Document;
use crate::edits::making;
use crate::edits::tiles::Stamp;
use crate::playtest::{Bench, Build, Mode, Playtest};

/// The part of the cells that a brush fills when it begins to scatter.
const FIRST_DENSITY: f32 = 0.35;

impl Editor {
    pub(super) fn execute(&mut self, ctx: &egui::Context, command: Command) {
        if self.execute_on_step(ctx, command) || self.execute_on_preview(command) {
            return;
        }
        match command {
            Command::NewProject => self.ask_for_file(FilePurpose::NewProject),
            Command::Open => self.ask_for_file(FilePurpose::Open),
            Command::OpenSample => self.leave_for(ctx, Next::Sample),
            Command::Save => self.save(ctx, None),
            Command::SaveAs => self.ask_for_file(FilePurpose::SaveAs(None)),
            Command::EarlierVersions => self.open_dialog(Dialog::Earlier(EarlierDialog::new(self))),
            Command::AddAsset => self.ask_for_file(FilePurpose::AddAsset),
            Command::AddMap => self.ask_for_file(FilePurpose::AddMap),
            Command::AddBulletml => self.ask_for_file(FilePurpose::AddBulletml),
            Command::Import => self.ask_for_file(FilePurpose::Import),
            Command::Export => self.ask_for_file(FilePurpose::Export),
            Command::ExportGame => self.ask_for_file(FilePurpose::ExportGame),
            Command::ExportClip => self.ask_for_file(FilePurpose::ExportClip),
            Command::PlayInBrowser => self.play_in_browser(ctx),
            Command::Quit => self.leave_for(ctx, Next::Quit),

            Command::Undo => self.move_in_history(Document::undo),
            Command::Redo => self.move_in_history(Document::redo),
            Command::Cut => self.cut(ctx),
            Command::Copy => self.copy(ctx),
            Command::Paste => ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::Duplicate => self.duplicate(),
            Command::Delete => self.delete(),
            Command::FindField => self.find_field(ctx),
            Command::SelectAll => self.select_all(),
            Command::Deselect if self.lab.is_picking => self.lab.is_picking = false,
            Command::Deselect if self.playtest.mode() == Mode::Watching => self.playtest.pause(),
            Command::Deselect => self.workspace.step_back(),
            Command::Mirror => self.mirror(),
            Command::MirrorCopy => self.make_pairs(),
            Command::EditWave => self.open_wave(),
            Command::Unlink => self.unlink(),
            Command::DrawPath => self.draw_path(),
            Command::SaveWave => self.save_wave(),
            Command::NewClass => self.ask_for_name(NamePurpose::NewClass(ClassStart::Enemy)),
            Command::NewRule => {
                self.ask_for_name(NamePurpose::NewRule { preset: making::unused_preset(self.document.project()) });
            }
            Command::NewItem => self.ask_for_name(NamePurpose::NewItem),
            Command::NewPattern => self.ask_for_name(NamePurpose::NewPattern),
            Command::NewShip => self.ask_for_name(NamePurpose::NewShip { preset: "fighter".to_owned() }),

            Command::Palette => self.open_dialog(Dialog::Palette { query: String::new(), chosen: 0 }),
            Command::Toggle(toggle) => {
                let flag = self.options.flag(toggle);
                *flag = !*flag;
            }
            Command::Show(tab) => self.show_tab(tab),

            Command::NewStage => self.ask_for_name(NamePurpose::NewStage),
            Command::StageSettings => self.show_stage_settings(),
            Command::Rows => {
                let line = self.stage_axes().line_of(self.workspace.row_in_view);
                self.open_dialog(Dialog::Rows { at: line as u32, count: 1 });
            }
            Command::Tool(tool) => self.workspace.choose_tool(tool),
            Command::FlipHorizontally => self.change_stamp(Stamp::flipped_horizontally),
            Command::FlipVertically => self.change_stamp(Stamp::flipped_vertically),
            Command::RotateBrush => self.change_stamp(Stamp::rotated),
            Command::Scatter if self.workspace.scatter.is_some() => self.workspace.scatter = None,
            Command::Scatter => self.workspace.scatter = Some(FIRST_DENSITY),
            Command::FitWidth => self.panels.stage.camera.refit(),

            Command::Play => self.set_going(Playtest::take_controls),
            Command::PlayFromStart => self.set_going(Playtest::play_from_start),
            Command::PlayFromRow => {
                let row = self.workspace.row_in_view;
                self.set_going(|playtest| playtest.play_from_row(row));
            }
            Command::Watch if self.playtest.mode() == Mode::Paused => self.set_going(Playtest::watch),
            Command::Watch => self.playtest.pause(),
            Command::StepBack => self.playtest.step(-1),
            Command::StepForward => self.playtest.step(1),
            Command::ToStart => self.playtest.seek(0),
            Command::ForgetRecording => self.playtest.forget_recording(),
            Command::Invincible => {
                let bench = &self.playtest.bench;
                self.playtest.set_bench(Bench { invincible: !bench.invincible, ..bench.clone() });
            }
            Command::CarryIn => self.carry_in(ctx),
            Command::KillAll => self.playtest.throw(Switch::KillAll),
            Command::SkipWait => self.playtest.throw(Switch::SkipWait),
            Command::SlowTime => self.playtest.throw(Switch::SlowTime),
            Command::SaveReplay => self.ask_for_file(FilePurpose::SaveReplay),
            Command::OpenReplay => self.ask_for_file(FilePurpose::OpenReplay),

            Command::Pin => self.pin(Build::of(&self.document), "as it was when pinned"),
            Command::PinSaved => self.pin(Build::as_saved(&self.document), "as it was last saved"),
            Command::Unpin => self.lab.pin = None,
            Command::PickNumber => self.toggle_picking(),
            Command::OpenRuns => self.ask_for_file(FilePurpose::OpenRuns),

            Command::Shortcuts => self.open_dialog(Dialog::Shortcuts),
            Command::About => self.open_dialog(Dialog::About),
        }
    }

    /// A preview that shows in place of the playtest takes the transport's commands. Says whether this was one.
    fn execute_on_preview(&mut self, command: Command) -> bool {
        let player = &mut self.panels.pattern.player;
        let preview = &mut self.panels.preview;
        match (&self.workspace.view, command) {
            (View::Pattern(_), Command::Watch) => player.paused = !player.paused,
            (View::Pattern(_), Command::StepBack) => player.seek(player.playhead().saturating_sub(1)),
            (View::Pattern(_), Command::StepForward) => player.seek(player.playhead() + 1),
            (View::Pattern(_), Command::ToStart) => player.restart(),
            (View::Class(_) | View::Ship(_) | View::Path(..), _) => match command {
                Command::Watch => preview.paused = !preview.paused,
                Command::StepBack => preview.seek(preview.age().saturating_sub(1)),
                Command::StepForward => preview.seek(preview.age() + 1),
                Command::ToStart => preview.restart(),
                _ => return false,
            },
            _ => return false,
        }
        true
    }

    pub(super) fn show_tab(&mut self, tab: BottomTab) {
        self.workspace.bottom = tab;
        self.options.bottom_panel = true;
        // A class, a ship or a pattern has a timeline of its own in place of these tabs.
        if tab.is_about_stages() && self.workspace.view.scope().is_some() {
            self.workspace.open(View::Stage);
        }
    }

    fn show_stage_settings(&mut self) {
        self.workspace.wave = None;
        self.workspace.selection.clear();
        self.workspace.open(View::Stage);
        self.options.inspector_panel = true;
    }

    fn save_wave(&mut self) {
        if self.workspace.selection.is_empty() {
            "Select the events of the wave first.".clone_into(&mut self.notice);
        } else if self.workspace.wave.is_some() {
            "A wave cannot hold another wave. Close this one first.".clone_into(&mut self.notice);
        } else {
            self.ask_for_name(NamePurpose::NewWave);
        }
    }

    fn ask_for_name(&mut self, purpose: NamePurpose) {
        self.open_dialog(Dialog::Name(NameDialog::new(purpose, self.document.project())));
    }

    fn change_stamp(&mut self, change: fn(&Stamp) -> Stamp) {
        if let Brush::Stamp(stamp) = &mut self.workspace.brush {
            *stamp = change(stamp);
        }
    }

    /// Starts the playtest, and makes sure that it shows.
    fn set_going(&mut self, start: impl FnOnce(&mut Playtest)) {
        start(&mut self.playtest);
        if self.playtest.mode() == Mode::Paused {
            return;
        }
        self.options.playtest_panel = true;
        // These views have a preview where the playtest would be.
        if self.workspace.view.scope().is_some() {
            self.workspace.open(View::Stage);
        }
    }
}
