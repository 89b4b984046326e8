//! Carries out what has been chosen in a menu.

use curtain_shared::error::Error;
use egui::ViewportCommand;

use super::{Player, read_replay};
use crate::arcade::Attempt;
use crate::menus::{Go, Menu};
use crate::play::Play;
use crate::records::replay_file;
use crate::session::Mode;

impl Player {
    pub(super) fn go(&mut self, ctx: &egui::Context, go: Go) {
        match go {
            Go::Stay => {}
            Go::To(menu) => self.pages.push(self.session.page(menu)),
            Go::Back => _ = self.pages.pop(),
            Go::Choose(mode) => {
                self.session.mode = mode;
                self.notice = None;
                self.session.attempt = None;
                let has_levels = self.game().project.settings.difficulties.len() > 1;
                let menu = if has_levels { Menu::Difficulty } else { self.session.first_menu() };
                self.pages.push(self.session.page(menu));
            }
            Go::Play(setup) => self.start(Play::live(&self.session.file.game, *setup)),
            Go::Watch(number) => {
                self.session.mode = Mode::Table;
                self.session.attempt = None;
                let replay = read_replay(&self.session.records.folder().0.join(replay_file(number)));
                let replay = replay.map_err(|problem| Error::invalid(problem.to_string()));
                self.start(replay.and_then(|replay| Play::replay(&self.session.file.game, replay, false)));
            }
            Go::TakeCredit => {
                if let Some(play) = &mut self.play {
                    play.take_credit();
                }
                self.pages.clear();
            }
            Go::Resign => {
                if let Some(attempt) = &mut self.session.attempt {
                    attempt.has_resigned = true;
                }
                self.pages.clear();
            }
            Go::GiveUp => {
                if let Some(play) = &mut self.play {
                    play.give_up();
                }
                self.pages.clear();
            }
            Go::Throw(switch) => {
                if let Some(play) = &mut self.play {
                    play.throw(switch);
                }
            }
            Go::Pin(text) => {
                self.pin_note(text);
                self.pages.pop();
            }
            Go::Practise => {
                self.leave_for_practice();
                self.go(ctx, Go::Leave(None));
            }
            Go::Leave(menu) => {
                self.play = None;
                self.report = None;
                self.pages =
                    self.session.way_back().into_iter().chain(menu).map(|menu| self.session.page(menu)).collect();
            }
            Go::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
        }
        self.controls.forget_taps();
        ctx.request_repaint();
    }

    fn start(&mut self, play: Result<Play, Error>) {
        match play {
            Ok(play) => {
                if self.session.mode == Mode::Arcade {
                    self.session.attempt.get_or_insert_with(Attempt::default);
                }
                // A retry leaves a stage that has not ended.
                self.open_for_practice();
                self.notice = None;
                if let Some(left) = self.play.as_mut().filter(|left| !left.has_ended()) {
                    left.give_up();
                    self.keep_run();
                }
                self.play = Some(play);
                self.report = None;
                self.pages.clear();
                self.session.progress.dismiss_report();
                self.session.records.dismiss_report();
                self.session.preferences.dismiss_report();
            }
            Err(cause) => self.notice = Some(cause),
        }
    }
}
