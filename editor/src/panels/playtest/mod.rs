//! The playtest's picture, and what surrounds it.

mod bench;
mod others;
pub mod overlays;
mod path;
pub mod picking;

use curtain_runtime::Game;
use curtain_runtime::trace::Summary;
use curtain_runtime::world::{Cue, Outcome};
use curtain_shared::model::Hud;
use curtain_view::hud;
use curtain_view::message::paint_page;
use curtain_view::preferences::Control;
use curtain_view::scene::Moment;
use curtain_view::screen::Screen;
use egui::{Align2, Color32, FontId, Rect, RichText, StrokeKind, Ui, UiBuilder, vec2};

use crate::context::{Command, Context, Toggle};
use crate::lab::PinView;
use crate::playtest::{Devices, Mode};
use crate::widgets::theme::{OVER_ART, PLATE};
use crate::widgets::{self, Icon, Theme, icon_button};
use picking::{Picked, answer_pointer, pick};

#[derive(Default)]
pub struct PlaytestPanel {
    overlays: overlays::Overlays,
    path: path::PathLayer,
}

const FOOTER: f32 = 26.0;

impl PlaytestPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, devices: &mut Devices) {
        show_heading(ui, cx);
        let space = ui.available_rect_before_wrap();
        if cx.playtest.mode() == Mode::Paused && self.path.show(ui, cx, space) {
            ui.advance_cursor_after_rect(space);
            return;
        }
        let Some((game, world)) = cx.playtest.moment() else {
            widgets::empty_state(ui, cx.playtest.runner.failure().unwrap_or("Running the stage…"));
            ui.advance_cursor_after_rect(space);
            return;
        };
        let mode = cx.playtest.mode();
        let flashes = devices.preferences.flashes;
        let shake = devices.preferences.shake && mode != Mode::Paused;
        let moment = Moment { game, world, progress: cx.playtest.transport.progress(), flashes, shake };
        let pin = if mode == Mode::Playing { None } else { cx.lab.pin.as_ref() };
        let mut room = space.with_max_y(space.bottom() - FOOTER);
        if let Some(pin) = pin.filter(|pin| pin.view == PinView::SideBySide) {
            let (left, right) = room.split_left_right_at_fraction(0.5);
            others::show_pinned(ui, pin, left.with_max_x(left.right() - 2.0), moment.progress);
            room = right.with_min_x(right.left() + 2.0);
        }
        let screen = top_screen(ui, room, game, &game.project.hud).showing(&moment);
        let whole = hud::with_panels(screen.rect, &game.project.hud);
        let response = widgets::canvas(ui, screen.rect, "Playfield");
        screen.paint_world(ui, &moment);
        self.overlays.paint(ui, cx, &screen, &moment);
        if let Some(pin) = pin.filter(|pin| pin.view == PinView::Ghost) {
            others::paint_ghost(ui, pin, &screen);
        }
        screen.paint_hud(ui, &moment);
        let shows_incidents = cx.options.deaths && mode != Mode::Playing;
        let revisit = if shows_incidents { others::show_incidents(ui, cx, &screen, &moment, &response) } else { None };
        let picked = match response.interact_pointer_pos() {
            Some(at) if response.clicked() => Some(Picked::of(game, world, pick(world, &screen, at))),
            _ => None,
        };
        let results = world.is_over().then(|| Summary::of(game, world));
        let has_ship = world.player.ship.is_some();

        if mode == Mode::Playing {
            devices.screen = Some(screen);
            if cx.playtest.has_just_begun() {
                let keys = "Arrows move · Z shoots · X bombs\nBackspace rewinds · Escape pauses";
                banner(ui, screen.rect, keys, Color32::WHITE);
            }
            let dismissed = devices.controls.was_pressed(Control::Shoot);
            cx.playtest.messages.show(ui, &screen, cx.project, dismissed);
            ui.painter().rect_stroke(screen.rect, 2.0, (2.5, Theme::of(ui).accent), StrokeKind::Outside);
            cx.workspace.hint = "Arrows move · Z shoots · X bombs · C focuses · V special · B slows time · Hold Backspace to rewind · Escape pauses";
        } else {
            let message = world.cues.iter().find_map(|cue| {
                if let Cue::Message(message) = cue { game.messages[*message].pages.first() } else { None }
            });
            if let Some(page) = message {
                paint_page(&screen.painter(ui), screen.rect, cx.project, page);
            }
            match revisit {
                Some(request) if response.clicked() => cx.requests.push(request),
                _ => answer_pointer(cx, &response, picked),
            }
        }
        if let Some(part) = cx.playtest.catching_up() {
            banner(ui, screen.rect, &format!("Catching up… {:.0}%", part * 100.0), Color32::WHITE);
        }
        match results {
            Some(_) if !has_ship => {
                banner(ui, screen.rect, "No ship is unlocked, so the stage is lost", OVER_ART.error);
            }
            Some(summary) => show_results(ui, screen.rect, &summary),
            None => {}
        }
        let mut footer = ui.new_child(UiBuilder::new().max_rect(space.with_min_y(whole.bottom() + 5.0)));
        footer.shrink_clip_rect(space.expand(2.0));
        footer.horizontal(|ui| show_footer(ui, cx));
        ui.advance_cursor_after_rect(space);
    }
}

fn show_heading(ui: &mut Ui, cx: &mut Context) {
    widgets::heading(ui, "Playtest", |ui| {
        let button = icon_button(ui, Icon::Settings, "Tester's bench");
        egui::Popup::menu(&button)
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| bench::show(ui, cx));
        let button = icon_button(ui, Icon::Visible, "Overlays");
        let overlays =
            [Toggle::Hitboxes, Toggle::Paths, Toggle::States, Toggle::Trails, Toggle::HeatMap, Toggle::Deaths];
        egui::Popup::menu(&button).show(|ui| super::menus::items(ui, cx, &overlays.map(Command::Toggle)));
    });
}

/// The playfield as large as fits, at the top of `space`. The panels of a HUD take their share.
pub fn top_screen(ui: &Ui, space: Rect, game: &Game, hud: &Hud) -> Screen {
    let height = (space.width() / Screen::whole(game.playfield, hud).aspect_ratio()).min(space.height());
    Screen::fit_with_panels(ui, space.with_max_y(space.top() + height), game.playfield, hud)
}

fn banner(ui: &Ui, screen: Rect, text: &str, ink: Color32) {
    widgets::pill(ui.painter(), screen.center(), Align2::CENTER_CENTER, text, PLATE, ink);
}

fn show_footer(ui: &mut Ui, cx: &mut Context) {
    let is_playing = cx.playtest.mode() == Mode::Playing;
    if is_playing {
        ui.label(RichText::new("You have the controls").color(Theme::of(ui).accent));
    } else if widgets::primary_button(ui, "Play from here").on_hover_text("F5").clicked() {
        cx.command(Command::Play);
    }
    if (is_playing || cx.playtest.has_recording())
        && ui.button("Retry").on_hover_text("Start again, as the game's own retry does").clicked()
    {
        cx.playtest.retry();
    }
    if cx.playtest.has_recording()
        && ui.button("Quit the run").on_hover_text("Forget the recording, and leave the run to the pilot").clicked()
    {
        cx.command(Command::ForgetRecording);
    }
}

fn show_results(ui: &Ui, screen: Rect, summary: &Summary) {
    let painter = ui.painter_at(screen);
    let rows = summary.rows();
    let plate = Rect::from_center_size(screen.center(), vec2(200.0, 50.0 + 17.0 * rows.len() as f32));
    painter.rect_filled(plate, 6.0, PLATE);
    let outcome = summary.results.outcome;
    let colour = if outcome == Outcome::Won { OVER_ART.good } else { OVER_ART.error };
    painter.text(
        plate.center_top() + vec2(0.0, 10.0),
        Align2::CENTER_TOP,
        outcome.label(),
        FontId::proportional(20.0),
        colour,
    );
    for (index, (label, value)) in rows.iter().enumerate() {
        let down = 40.0 + 17.0 * index as f32;
        let font = FontId::proportional(13.0);
        painter.text(plate.left_top() + vec2(14.0, down), Align2::LEFT_TOP, label, font.clone(), Color32::LIGHT_GRAY);
        painter.text(plate.right_top() + vec2(-14.0, down), Align2::RIGHT_TOP, value, font, Color32::WHITE);
    }
}
