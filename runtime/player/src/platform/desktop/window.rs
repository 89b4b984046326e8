//! The window, which holds the player, or the page that asks for a game.

use std::io::Write;
use std::sync::mpsc;

use curtain_shared::error::Error;
use curtain_shared::problem::Problem;

use curtain_view::controls::Gamepads;
use curtain_view::icon;
use curtain_view::preferences::DataFolder;
use curtain_view::screen::Screen;
use egui::ViewportBuilder;

use super::opener::Opener;
use crate::widgets::{CANVAS, NIGHT};
use crate::{Arguments, Player, pack_in};

/// Plays until the window closes. Bad input fails before there is a window.
pub fn run(mut arguments: Arguments) -> Result<(), Problem> {
    if arguments.licences {
        let written = std::io::stdout().write_all(crate::LICENCES.as_bytes());
        return written.map_err(|error| Error::system(error.to_string()).into());
    }
    arguments.game = arguments.game.or_else(|| pack_in(std::env::current_exe().ok()?.parent()?));
    let data = DataFolder::of_user();
    let player = arguments.game.as_deref().map(|game| Player::open(game, &arguments, &data)).transpose()?;
    let playfield = player
        .as_ref()
        .map_or(CANVAS, |player| Screen::whole(player.game().playfield, &player.game().project.hud).size());
    let picture = player.as_ref().map_or_else(icon::curtains, |player| icon::of_game(&player.game().project));
    let viewport = ViewportBuilder::default()
        .with_icon(icon::for_window(picture))
        .with_title(player.as_ref().map_or("Curtain Player", |player| &player.game().project.settings.title))
        .with_inner_size(playfield * (CANVAS.y / playfield.y).min(1280.0 / playfield.x))
        .with_min_inner_size([240.0, 240.0]);

    let (report, failures) = mpsc::channel();
    let window = Window { player, opener: Opener::new(arguments, data), gamepads: Gamepads::default(), report };
    let create = |context: &eframe::CreationContext| {
        Player::prepare(&context.egui_ctx);
        window
    };
    curtain_view::window::run("curtain-player", viewport, create)?;
    match failures.try_iter().next() {
        Some(failure) => Err(failure),
        None => Ok(()),
    }
}

struct Window {
    player: Option<Player>,
    opener: Opener,
    gamepads: Gamepads,
    report: mpsc::Sender<Problem>,
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let pad = self.gamepads.poll(ui.ctx());
        match &mut self.player {
            Some(player) => player.show(ui, pad),
            None => self.player = self.opener.show(ui, &pad),
        }
    }

    fn on_exit(&mut self) {
        let closed = match &mut self.player {
            Some(player) => player.close(),
            None => self.opener.close(),
        };
        if let Err(failure) = closed {
            _ = self.report.send(failure);
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        NIGHT.to_normalized_gamma_f32()
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
