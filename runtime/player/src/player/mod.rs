//! One open game: which menu shows, and the stage that is being played.

mod choices;
mod results;
mod testing;

use std::path::Path;

use curtain_runtime::Game;
use curtain_runtime::replay::Replay;
use curtain_runtime::run::Run;
use curtain_shared::error::Error;
use curtain_shared::problem::Problem;
use curtain_view::audio::Audio;
use curtain_view::controls::{Controls, PadState};
use curtain_view::platform::store;
use curtain_view::preferences::{Control, DataFolder, Preferences};
use curtain_view::scene::Moment;
use curtain_view::screen::Screen;
use egui::{Key, Ui};

use crate::game_file::GameFile;
use crate::menus::{self, Go, Menu, Page, Report};
use crate::platform::{self, KeptRuns, Recipient};
use crate::play::Play;
use crate::progress::Progress;
use crate::records::Records;
use crate::saved::Saved;
use crate::session::{Mode, Session};
use crate::widgets::{self, Canvas, Navigator};

pub struct Player {
    session: Session,
    /// The way back, with the page that shows last. Empty while the stage runs.
    pages: Vec<Page>,
    play: Option<Play>,
    /// What the stage that has ended came to.
    report: Option<Report>,
    controls: Controls,
    navigator: Navigator,
    audio: Audio,
    /// Where the results go, until they have gone.
    recipient: Option<Recipient>,
    /// How that went. A program then exits.
    delivery: Option<Result<(), Problem>>,
    /// Why the last stage could not start, or follow a change.
    notice: Option<Error>,
    /// Why a replay that has ended did not match the game. It outlasts the stage, for the exit status.
    mismatch: Option<String>,
    is_full_screen: Option<bool>,
}

/// What the player is started with, by a command line or a page's address.
pub struct Launch {
    pub stage: Option<String>,
    pub replay: Option<Replay>,
    /// The replay runs at full speed.
    pub is_hurried: bool,
    pub recipient: Option<Recipient>,
}

impl Player {
    pub(crate) fn new(
        file: GameFile,
        kept_runs: KeptRuns,
        folder: DataFolder,
        launch: Launch,
    ) -> Result<Self, Problem> {
        let progress: Saved<Progress> = Saved::load(folder.clone(), Progress::FILE);
        let play = match (launch.replay, &launch.stage) {
            (Some(replay), Some(stage)) => Some(Play::replay(&file.game, replay.in_stage(stage), launch.is_hurried)),
            (Some(replay), None) => Some(Play::replay(&file.game, replay, launch.is_hurried)),
            (None, Some(stage)) => Some(Play::live(&file.game, progress.setup(&file.game.project, stage))),
            (None, None) => None,
        };
        let session = Session {
            file,
            progress,
            kept_runs,
            records: Saved::load(folder.clone(), Records::FILE),
            preferences: Saved::load(folder, Preferences::FILE),
            preview: None,
            mode: Mode::Campaign,
            attempt: None,
        };
        Ok(Self {
            pages: if play.is_some() { Vec::new() } else { vec![session.page(Menu::Title)] },
            session,
            play: play.transpose()?,
            report: None,
            controls: Controls::with_touch(),
            navigator: Navigator::default(),
            audio: Audio::default(),
            recipient: launch.recipient,
            delivery: None,
            notice: None,
            mismatch: None,
            is_full_screen: None,
        })
    }

    /// With a control on Ctrl, egui's own shortcuts would go off in the middle of a stage.
    pub(crate) fn prepare(ctx: &egui::Context) {
        ctx.options_mut(|options| {
            options.quit_shortcuts.clear();
            options.zoom_with_keyboard = false;
        });
    }

    /// Plays its sounds through `audio`.
    pub fn with_audio(self, audio: Audio) -> Self {
        Self { audio, ..self }
    }

    /// The last good version of the game.
    pub fn game(&self) -> &Game {
        &self.session.file.game
    }

    /// The stage that is being played.
    pub fn run(&self) -> Option<&Run> {
        self.play.as_ref().map(|play| &play.run)
    }

    pub fn progress(&self) -> &Progress {
        &self.session.progress
    }

    pub fn records(&self) -> &Records {
        &self.session.records
    }

    /// One frame.
    pub fn show(&mut self, ui: &Ui, pad: PadState) {
        self.follow_changes(ui.ctx());
        let game = self.play.as_ref().map_or(&self.session.file.game, |play| play.run.game()).clone();
        let mut screen = Screen::fit(ui, ui.max_rect(), game.playfield);
        if let Some(play) = &self.play {
            screen = Screen::fit_with_panels(ui, ui.max_rect(), game.playfield, &game.project.hud);
            screen = screen.showing(&Moment::still(&game, play.run.head()));
        }
        let mut navigation = self.navigator.read(ui.ctx(), &self.session.preferences, &pad);
        if let Some(page) = self.pages.last_mut() {
            navigation.confirm &= !page.is_too_new_to_confirm(&self.session, ui.input(|input| input.time));
        }
        let playfield = self.pages.is_empty().then_some(&screen);
        // Menus take the window, but what a stage announces keeps off the HUD's panels.
        let space = playfield.map_or(ui.max_rect(), |playfield| playfield.rect);
        let canvas = Canvas::within(ui, space, navigation).in_font_of(&game.project);
        self.controls.update_with(ui.ctx(), &self.session.preferences, playfield, pad);

        widgets::paint_backdrop(ui, &game.project, screen.rect);
        let go =
            if self.pages.is_empty() { self.show_stage(&canvas, &screen) } else { self.show_menu(&canvas, &screen) };
        if let Some(go) = go {
            self.go(ui.ctx(), go);
        }
        self.take_in_results();
        self.play_music(&game);
        let Session { file, progress, records, preferences, .. } = &self.session;
        let notices = [
            file.problem.as_ref(),
            progress.notice(),
            records.notice(),
            preferences.notice(),
            self.notice.as_ref().map(|error| &error.message),
        ];
        canvas.notices(notices.into_iter().flatten().chain(self.complaint()));
    }

    /// The window is closing, which gives up a stage that has not ended. An error is the program's exit status.
    pub fn close(&mut self) -> Result<(), Problem> {
        if self.play.is_none() && self.recipient.is_some() {
            let setup = self.session.progress.setup(&self.game().project, "");
            self.play = Some(Play::live(&self.session.file.game, setup)?);
        }
        self.abandon_stage();
        match (&self.delivery, &self.mismatch) {
            (Some(Err(problem)), _) => Err(problem.clone()),
            (_, Some(complaint)) => Err(Error::invalid(complaint).into()),
            _ => Ok(()),
        }
    }

    /// Gives up a stage that has not ended, and the arcade run with it.
    fn abandon_stage(&mut self) {
        if let Some(play) = self.play.as_mut().filter(|play| !play.has_ended()) {
            play.give_up();
        }
        if let Some(attempt) = &mut self.session.attempt {
            attempt.has_resigned = true;
        }
        self.take_in_results();
        // It may be between two stages.
        self.finish_run();
    }

    fn play_music(&mut self, game: &Game) {
        if let Some(play) = &self.play {
            return self.audio.follow_music(game, play.run.head(), &self.session.preferences);
        }
        let settings = &game.project.settings;
        let has_own = self.pages.last().is_some_and(Page::is_of_ending) && !settings.arcade.ending_music.is_empty();
        let music = if has_own { &settings.arcade.ending_music } else { &settings.sounds.menu_music };
        self.audio.set_music(&game.project, music, &self.session.preferences);
    }

    fn complaint(&self) -> Option<&String> {
        self.play.as_ref()?.recording.as_ref()?.complaint.as_ref()
    }

    fn follow_changes(&mut self, ctx: &egui::Context) {
        if self.session.file.refresh(ctx) {
            let running = self.play.as_mut().filter(|play| !play.has_ended());
            self.notice = running.and_then(|play| play.carry_over(&self.session.file.game).err());
        }
        if ctx.input(|input| input.key_pressed(Key::F11)) {
            self.session.preferences.change(|preferences| preferences.full_screen ^= true);
        }
        if let Some(is_on) = platform::forced_full_screen() {
            self.session.preferences.change(|preferences| preferences.full_screen = is_on);
        }
        let full_screen = self.session.preferences.full_screen;
        if self.is_full_screen != Some(full_screen) {
            self.is_full_screen = Some(full_screen);
            platform::set_full_screen(ctx, full_screen);
        }
    }

    fn show_stage(&mut self, canvas: &Canvas, screen: &Screen) -> Option<Go> {
        let play = self.play.as_mut()?;
        let preferences = &self.session.preferences;
        // A replay needs no hands, so it goes on without the focus.
        let wants_pause = if play.recording.is_some() {
            self.controls.was_pressed(Control::Pause)
        } else {
            self.controls.wants_pause()
        };
        if !wants_pause {
            play.advance(canvas.ui.ctx(), &mut self.controls, &mut self.audio, preferences);
        }
        play.paint(canvas.ui, screen, preferences, true);
        play.show_message(canvas.ui, screen, &mut self.controls);
        let pause_clicked = menus::over_stage(canvas, screen, play, preferences, self.controls.touch());
        if play.is_done() && self.report.is_some() {
            return Some(if self.delivery.is_some() && platform::CAN_QUIT { Go::Quit } else { Go::To(Menu::Results) });
        }
        if play.is_done() && self.session.attempt.as_ref().is_some_and(|it| it.offers_continue(&play.run)) {
            return Some(Go::To(Menu::Continue));
        }
        if self.session.is_testers(play) && canvas.navigation.key == Some(menus::NOTE_KEY) {
            play.pause();
            return Some(Go::To(Menu::Note(String::new())));
        }
        if (wants_pause || pause_clicked) && !play.has_ended() {
            play.pause();
            return Some(Go::To(Menu::Pause));
        }
        None
    }

    fn show_menu(&mut self, canvas: &Canvas, screen: &Screen) -> Option<Go> {
        if let Some(play) = &self.play {
            play.paint(canvas.ui, screen, &self.session.preferences, false);
        }
        let page = self.pages.last_mut()?;
        let before = page.cursor.row;
        let go = page.show(canvas, &mut self.session, self.play.as_ref(), self.report.as_ref());
        if go.is_some() || page.cursor.row != before {
            let project = &self.session.file.game.project;
            self.audio.play(project, &project.settings.sounds.select, &self.session.preferences);
            canvas.ui.ctx().request_repaint();
        }
        go
    }
}

pub fn read_replay(file: &Path) -> Result<Replay, Problem> {
    let name = file.to_string_lossy();
    let bytes = store::read(file);
    Replay::read(&name, &bytes.map_err(|cause| cause.in_file(&name))?)
}
