//! The window: it owns the document and the playtest, draws the panels, and carries out what they ask for.

mod commands;
mod dialogs;
mod export;
mod files;
mod keyboard;
mod lab;
mod layout;
mod options_file;
mod pacing;
mod saving;
mod selection;
mod steps;
mod tasks;

use std::path::{Path, PathBuf};

use curtain_shared::error::Error;
use curtain_shared::model::Project;
use curtain_shared::problem::Problem;
use curtain_view::preferences::{DataFolder, Preferences};

use dialogs::Dialog;
use options_file::OptionsFile;

use crate::background::Task;
use crate::context::{Command, Options, Request, Workspace};
use crate::document::{Document, FolderWatch, Origin, Recovery};
use crate::lab::Lab;
use crate::playtest::preview::{Preview, TrialPlayer};
use crate::playtest::{Analysis, Build, Devices, Mode, Playtest};
use crate::samples;
use crate::widgets::Theme;

pub struct Editor {
    pub document: Document,
    pub workspace: Workspace,
    /// The document as it is now, for the workers.
    pub build: Build,
    pub playtest: Playtest,
    pub analysis: Analysis,
    pub lab: Lab,
    pub options: Options,
    data: DataFolder,
    options_file: OptionsFile,
    devices: Devices,
    panels: layout::Panels,
    /// The last is on top.
    dialogs: Vec<Dialog>,
    requests: Vec<Request>,
    /// Commands from the keyboard. They run after this frame's edits, so that a save includes what was being typed.
    deferred: Vec<Command>,
    /// An import, an export or the like that is running.
    task: Option<Task<tasks::Finished>>,
    /// Files that have been dropped on the window, and wait for the task to end.
    dropped: Vec<PathBuf>,
    watch: Option<FolderWatch>,
    /// For playing in the browser.
    server: Option<crate::export::Server>,
    /// Absent once the editor is closing.
    recovery: Option<Recovery>,
    saving: Option<saving::Saving>,
    /// The document's revision as the build, the workspace and the recovery last saw it.
    seen_revision: Option<u64>,
    notice: String,
    title: String,
    /// The text field that had the keyboard in the last frame.
    typing_in: Option<egui::Id>,
    pacing: pacing::Pacing,
    may_close: bool,
}

/// Opens the window on a project, or else on the last one, or the sample.
pub fn run(project: Option<&Path>) -> Result<(), Error> {
    curtain_view::art::decode_built_in_ahead();
    let data = DataFolder::of_user();
    let (document, fault) = match project {
        Some(path) => (Document::open(path)?, None),
        None => match last_document(&data) {
            Ok(document) => (document, None),
            Err(problem) => (Document::sample(), Some(problem)),
        },
    };
    let viewport = egui::ViewportBuilder::default()
        .with_title("Curtain")
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([900.0, 560.0]);
    curtain_view::window::run("curtain", viewport.with_clamp_size_to_monitor_size(true), |window| {
        let mut editor = Editor::new(&window.egui_ctx, document, data);
        editor.show_first_wave();
        if let Some(problem) = fault {
            editor.notice = format!("The last project cannot be opened, so this is the sample. {problem}");
        }
        editor
    })
}

fn last_document(data: &DataFolder) -> Result<Document, Problem> {
    // The editor says so if they are damaged.
    let options: Options = data.load(Options::FILE).unwrap_or_default();
    match options.recent.first() {
        Some(path) if !path.is_empty() => Document::open(Path::new(path)),
        _ => Ok(Document::sample()),
    }
}

impl Editor {
    /// `data` is where options, game settings and unsaved edits are kept.
    pub fn new(ctx: &egui::Context, document: Document, data: DataFolder) -> Self {
        Theme::install(ctx);
        let (options, notice) = match data.load::<Options>(Options::FILE) {
            Ok(options) => (options, String::new()),
            Err(problem) => (Options::default(), format!("The editor's options start afresh. {problem}")),
        };
        let mut editor = Self {
            build: Build::of(&document),
            document,
            workspace: Workspace::default(),
            playtest: Playtest::default(),
            analysis: Analysis::default(),
            lab: Lab::default(),
            options_file: OptionsFile::holding(options.clone(), data.clone()),
            options,
            saving: None,
            data,
            devices: Devices::default(),
            panels: layout::Panels::default(),
            dialogs: Vec::new(),
            requests: Vec::new(),
            deferred: Vec::new(),
            task: None,
            dropped: Vec::new(),
            watch: None,
            server: None,
            recovery: None,
            seen_revision: None,
            notice,
            title: String::new(),
            typing_in: None,
            pacing: pacing::Pacing::default(),
            may_close: false,
        };
        editor.settle_in(ctx);
        editor
    }

    /// Whether any background work has yet to show.
    pub fn is_busy(&self) -> bool {
        self.playtest.runner.is_busy()
            || self.analysis.is_busy()
            || self.task.is_some()
            || self.is_saving()
            || self.options_file.is_writing()
            || !self.dropped.is_empty()
            || self.panels.is_busy()
            || self.lab.is_busy()
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    /// Where a point of the map, in cells, is in the window.
    pub fn position_of(&self, cell: (f64, f64)) -> egui::Pos2 {
        self.panels.stage.camera.to_screen(cell)
    }

    /// The preview of the class, the ship or the wave that is open, or was last.
    pub fn preview(&self) -> &Preview {
        &self.panels.preview
    }

    /// The preview of the pattern that is open, or was last.
    pub fn pattern_preview(&mut self) -> &mut TrialPlayer {
        &mut self.panels.pattern.player
    }

    /// Has a command carried out in the next frame.
    pub fn send(&mut self, command: Command) {
        self.deferred.push(command);
    }

    pub fn frame(&mut self, ui: &mut egui::Ui) {
        let ctx = &ui.ctx().clone();
        ctx.set_theme(if self.options.light { egui::Theme::Light } else { egui::Theme::Dark });
        let had_dialog = !self.dialogs.is_empty();
        self.take_in_changes_on_disk(ctx);
        self.take_in_dropped_files(ctx);
        self.take_in_finished_task(ctx);
        self.follow_document(ctx);
        // The Escape that pauses the game belongs to the game too.
        let was_playing = self.playtest.mode() == Mode::Playing;
        self.playtest.advance(ctx, &mut self.devices);
        if ctx.input(|input| input.pointer.any_pressed()) {
            self.notice.clear();
            self.document.end_gesture();
        }
        if !was_playing {
            curtain_view::clipboard::take_shortcuts(ctx);
        }
        self.read_keyboard(ctx, was_playing);

        self.show_panels(ui);
        self.show_dialog(ctx);

        self.requests.extend(self.deferred.drain(..).map(Request::Command));
        let was_asked = !self.requests.is_empty();
        while !self.requests.is_empty() {
            for request in std::mem::take(&mut self.requests) {
                self.carry_out(ctx, request);
            }
        }
        // A menu that stayed open under a dialog would take its Enter and Escape.
        if !had_dialog && !self.dialogs.is_empty() {
            egui::Popup::close_all(ctx);
        }
        self.end_finished_gesture(ctx);
        self.follow_document(ctx);
        self.look_after_window(ctx);
        if was_asked
            || !self.dropped.is_empty()
            || self.workspace.reveal.is_some()
            || ctx.input(|input| input.pointer.any_released())
        {
            ctx.request_repaint();
        }
        match &mut self.workspace.reveal {
            Some(reveal) if reveal.frames_left > 0 => reveal.frames_left -= 1,
            reveal => *reveal = None,
        }
    }

    /// A gesture lasts while a button is down, or while one text field is being typed in.
    fn end_finished_gesture(&mut self, ctx: &egui::Context) {
        let typing_in = if ctx.text_edit_focused() { ctx.memory(egui::Memory::focused) } else { None };
        let is_still_typing = typing_in.is_some() && typing_in == self.typing_in;
        if !is_still_typing && !ctx.input(|input| input.pointer.any_down()) {
            self.document.end_gesture();
        }
        self.typing_in = typing_in;
    }

    fn follow_document(&mut self, ctx: &egui::Context) {
        if self.seen_revision != Some(self.document.revision()) {
            self.seen_revision = Some(self.document.revision());
            self.workspace.fit(self.document.project());
            self.build = Build::for_stage(&self.document, &self.workspace.stage);
            if let Some(recovery) = &self.recovery {
                recovery.update(&self.document);
            }
        }
        if self.build.stage() != self.workspace.stage {
            self.build = Build::for_stage(&self.document, &self.workspace.stage);
        }
        if let Some(id) = self.workspace.just_chosen.take() {
            self.playtest.show_event(self.workspace.wave.as_ref().unwrap_or(&id));
        }
        self.playtest.follow(ctx, &self.build, &self.workspace.stage);
        // The picture comes first, and has the machine to itself.
        if !self.playtest.runner.is_about_to_show() {
            self.analysis.follow(ctx, &self.build);
        }
        self.lab.follow(ctx, &self.build, &self.playtest, self.options.survey);
    }

    /// Has a change applied in this frame, after those that the panels have asked for.
    fn edit(&mut self, label: &str, change: impl FnOnce(&mut Project, &mut Workspace) + 'static) {
        self.requests.push(Request::Edit { label: label.to_owned(), from_start: false, change: Box::new(change) });
    }

    fn carry_out(&mut self, ctx: &egui::Context, request: Request) {
        match request {
            Request::Edit { label, from_start, change } => {
                let workspace = &mut self.workspace;
                if from_start {
                    self.document.edit_from_start(&label, |project| change(project, workspace));
                } else {
                    self.document.edit(&label, |project| change(project, workspace));
                }
                self.notice.clear();
            }
            Request::AbortGesture => self.document.abort_gesture(),
            Request::GoToStep(step) => self.move_in_history(|document| document.go_to(step)),
            Request::Command(command) => {
                self.notice.clear();
                self.execute(ctx, command);
            }
            Request::Prompt(prompt) => self.open_dialog(Dialog::for_prompt(prompt, self.document.project())),
            Request::OpenProject(path) => self.leave_for(ctx, saving::Next::Open(path)),
            Request::Lab(request) => self.lab.carry_out(ctx, request, self.document.project(), &self.playtest),
            Request::Sweep(knob, value) => self.begin_sweep(ctx, knob, value),
            Request::Revisit(witness, incident, tick) => self.revisit(ctx, witness, *incident, tick),
            Request::Notice(text) => self.notice = text,
            Request::Listen(path) => self.devices.listen(self.document.project(), path),
        }
    }

    /// Starts on the document afresh.
    fn settle_in(&mut self, ctx: &egui::Context) {
        self.workspace = Workspace::default();
        self.panels = layout::Panels::default();
        self.playtest = Playtest::default();
        self.analysis = Analysis::default();
        self.lab = Lab::default();
        self.seen_revision = None;
        let game_data = self.data.of_game(&self.document.project().settings);
        self.devices.preferences = game_data.load(Preferences::FILE).unwrap_or_else(|problem| {
            self.notice = format!("The playtest has the usual keys and volumes. {problem}");
            Preferences::default()
        });
        self.devices.audition.clear();
        self.watch_folder(ctx);
        self.workspace.stage.clone_from(&self.options.stage);
        self.workspace.fit(self.document.project());
        self.start_recovery();
        if *self.document.origin() == Origin::Sample {
            self.show_first_sight();
        }
    }

    /// A stage's first tick shows nothing, not even the ship.
    fn show_first_wave(&mut self) {
        let stage = self.document.project().stages.get(&self.workspace.stage);
        let first = stage.and_then(|stage| stage.events.iter().find(|event| event.generator().is_some()));
        if self.workspace.just_chosen.is_none() {
            self.workspace.just_chosen = first.map(|event| event.id.clone());
        }
    }

    /// The sample opens in the middle of a fight, with a wave's values at hand.
    fn show_first_sight(&mut self) {
        let (stage, event) = samples::FIRST_SIGHT;
        stage.clone_into(&mut self.workspace.stage);
        self.workspace.show_event(self.document.project(), event);
        self.workspace.just_chosen = Some(event.to_owned());
        "Drag a value in the inspector, or the playhead on the timeline, and watch the playtest. F5 plays from there."
            .clone_into(&mut self.notice);
    }

    fn look_after_window(&mut self, ctx: &egui::Context) {
        let star = if self.document.is_dirty() { " *" } else { "" };
        let title = format!("{}{star} – Curtain", self.document.project().settings.title);
        if title != self.title {
            ctx.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        self.options.stage.clone_from(&self.workspace.stage);
        self.options_file.keep(ctx, &self.options);
        if let Some(cause) = self.options_file.failure() {
            self.notice = cause;
        }
    }
}

impl eframe::App for Editor {
    /// Unlike `ui`, this also runs while the window is minimised.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.guard_closing(ctx);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.frame(ui);
        if self.pacing.needs_frame() {
            ui.ctx().request_repaint();
        }
    }

    /// The system can end the program without a question or a return from `main`, as macOS does on logging out.
    fn on_exit(&mut self) {
        // Dropping it writes the latest edits.
        self.recovery = None;
        self.options_file.finish();
    }

    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        self.pacing.pace(&mut input.events, self.playtest.mode() == Mode::Playing);
    }
}
