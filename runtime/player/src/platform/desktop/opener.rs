//! Asks for a game, where the command line names none and none lies beside the program.

use std::path::PathBuf;

use curtain_shared::error::Error;
use curtain_shared::problem::Problem;
use curtain_view::controls::PadState;
use curtain_view::icon;
use curtain_view::preferences::{DataFolder, Preferences};
use egui::{Key, Rect, TextEdit, Ui, ViewportCommand, pos2, vec2};

use crate::widgets::{Canvas, Cursor, DIM, Navigation, Navigator, Row};
use crate::{Arguments, Player};

pub struct Opener {
    arguments: Arguments,
    data: DataFolder,
    path: String,
    problem: String,
    navigator: Navigator,
    cursor: Cursor,
}

const DANGER: egui::Color32 = egui::Color32::from_rgb(255, 140, 150);
const FIELD: Rect = Rect::from_min_max(pos2(64.0, 280.0), pos2(512.0, 320.0));

#[derive(Clone, Copy)]
enum Choice {
    Open,
    Browse,
    Quit,
}

impl Opener {
    pub fn new(arguments: Arguments, data: DataFolder) -> Self {
        Self {
            arguments,
            data,
            path: String::new(),
            problem: String::new(),
            navigator: Navigator::default(),
            cursor: Cursor::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, pad: &PadState) -> Option<Player> {
        curtain_view::clipboard::take_shortcuts(ui.ctx());
        let path = self.ask(ui, pad)?;
        ui.ctx().request_repaint();
        let player = match Player::open(&path, &self.arguments, &self.data) {
            Ok(player) => player,
            Err(problem) => {
                self.problem = problem.to_string();
                return None;
            }
        };
        let project = &player.game().project;
        ui.ctx().send_viewport_cmd(ViewportCommand::Title(project.settings.title.clone()));
        ui.ctx().send_viewport_cmd(ViewportCommand::Icon(Some(icon::for_window(icon::of_game(project)).into())));
        Some(player)
    }

    /// Whoever waits for results must learn that there are none.
    pub fn close(&self) -> Result<(), Problem> {
        if self.arguments.results.is_some() {
            return Err(Error::invalid("No game was opened, so there are no results.").into());
        }
        Ok(())
    }

    fn ask(&mut self, ui: &mut Ui, pad: &PadState) -> Option<PathBuf> {
        let place = Canvas::new(ui, Navigation::default()).place(FIELD);
        let field = TextEdit::singleline(&mut self.path)
            .hint_text("Path of a pack or a project")
            .font(egui::FontId::proportional(place.height() * 0.45))
            .align(egui::Align2::LEFT_CENTER);
        let field = ui.place(place, field).accessible_name("Path");
        if ui.ctx().cumulative_pass_nr() == 0 {
            field.request_focus();
        }
        let navigation = self.navigator.read(ui.ctx(), &Preferences::default(), pad);
        let is_typing = field.has_focus() || field.lost_focus();

        let canvas =
            Canvas::new(ui, if is_typing && pad.pressed.is_empty() { Navigation::default() } else { navigation });
        canvas.frame(FIELD);
        canvas.banner(150.0, "Curtain Player", 44.0);
        canvas.centred(230.0, "Type a game's path, browse for it, or drop it here.", 17.0, DIM);
        canvas.paragraph(Rect::from_min_size(pos2(64.0, 520.0), vec2(448.0, 180.0)), &self.problem, DANGER);
        let rows = vec![
            Row::new("Open", Choice::Open).enabled(!self.path.trim().is_empty()),
            Row::new("Browse", Choice::Browse),
            Row::new("Quit", Choice::Quit),
        ];
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        match canvas.menu(350.0..510.0, rows, &mut self.cursor).or(entered.then_some(Choice::Open)) {
            // A path that is copied from a file manager often comes in quotes.
            Some(Choice::Open) => Some(self.path.trim().trim_matches('"').into()),
            Some(Choice::Browse) => rfd::FileDialog::new().add_filter("Curtain game", &["ron"]).pick_file(),
            Some(Choice::Quit) => {
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
                None
            }
            None => ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())),
        }
    }
}
