//! The playtest's picture, and what surrounds it.

mod bench;
mod others;
pub mod overlays;
mod path;

use curtain_runtime::math::passes_within;
use curtain_runtime::trace::Summary;
use curtain_runtime::world::bullets::Source;
use curtain_runtime::world::{Cue, Outcome};
use curtain_runtime::{Game, World};
use curtain_shared::model::Hud;
use curtain_shared::reflect::Path;
use curtain_view::hud;
use curtain_view::message::paint_page;
use curtain_view::preferences::Control;
use curtain_view::scene::Moment;
use curtain_view::screen::Screen;
use egui::{Align2, Rect, Response, RichText, StrokeKind, Ui, UiBuilder, vec2};

use crate::context::{Command, Context, Toggle};
use crate::edits::steps;
use crate::lab::PinView;
use crate::playtest::{Devices, Mode};
use crate::widgets::theme::{OVER_ART, PLATE};
use crate::widgets::{self, Icon, Theme, icon_button};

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
                widgets::pill(
                    ui.painter(),
                    screen.rect.center(),
                    Align2::CENTER_CENTER,
                    keys,
                    PLATE,
                    egui::Color32::WHITE,
                );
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
        show_catching_up(ui, cx, screen.rect);
        match results {
            Some(_) if !has_ship => {
                widgets::pill(
                    ui.painter(),
                    screen.rect.center(),
                    Align2::CENTER_CENTER,
                    "No ship is unlocked, so the stage is lost",
                    PLATE,
                    OVER_ART.error,
                );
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
        egui::Popup::menu(&button).show(|ui| {
            super::menus::items(
                ui,
                cx,
                &[
                    Command::Toggle(Toggle::Hitboxes),
                    Command::Toggle(Toggle::Paths),
                    Command::Toggle(Toggle::States),
                    Command::Toggle(Toggle::Trails),
                    Command::Toggle(Toggle::HeatMap),
                    Command::Toggle(Toggle::Deaths),
                ],
            );
        });
    });
}

/// The playfield as large as fits, at the top of `space`. The panels of a HUD take their share.
pub fn top_screen(ui: &Ui, space: Rect, game: &Game, hud: &Hud) -> Screen {
    let height = (space.width() / Screen::whole(game.playfield, hud).aspect_ratio()).min(space.height());
    Screen::fit_with_panels(ui, space.with_max_y(space.top() + height), game.playfield, hud)
}

fn show_catching_up(ui: &Ui, cx: &Context, screen: Rect) {
    if let Some(part) = cx.playtest.catching_up() {
        let text = format!("Catching up… {:.0}%", part * 100.0);
        widgets::pill(ui.painter(), screen.center(), Align2::CENTER_CENTER, &text, PLATE, egui::Color32::WHITE);
    }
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
        egui::FontId::proportional(20.0),
        colour,
    );
    for (index, (label, value)) in rows.iter().enumerate() {
        let down = 40.0 + 17.0 * index as f32;
        let font = egui::FontId::proportional(13.0);
        painter.text(
            plate.left_top() + vec2(14.0, down),
            Align2::LEFT_TOP,
            label,
            font.clone(),
            egui::Color32::LIGHT_GRAY,
        );
        painter.text(plate.right_top() + vec2(-14.0, down), Align2::RIGHT_TOP, value, font, egui::Color32::WHITE);
    }
}

/// What is behind the enemy or the bullet that was clicked.
struct Picked {
    /// The generator's id.
    event: Option<String>,
    emitter: Option<Path>,
    step: Option<Path>,
}

fn answer_pointer(cx: &mut Context, response: &Response, picked: Option<Picked>) {
    if response.hovered() {
        cx.workspace.hint = "Click an enemy or a bullet to select its generator · Double-click to take the controls";
    }
    match picked {
        _ if response.double_clicked() => cx.command(Command::Play),
        Some(Picked { event: Some(id), emitter, step }) => {
            cx.workspace.show_event(cx.project, &id);
            cx.workspace.culprit = emitter;
            cx.workspace.culprit_step = step;
        }
        _ => {}
    }
}

impl Picked {
    fn of(game: &Game, world: &World, source: Source) -> Self {
        Self {
            event: source.generator.map(|event| world.stage(game).event_id(event).to_owned()),
            emitter: source.origin.map(|origin| game.origins[origin].written_at.clone()),
            step: source.volley.and_then(|volley| steps::holding(&game.project, &game.volleys[volley].written_at)),
        }
    }
}

/// Where the bullet, the laser or the enemy under the pointer comes from.
pub fn pick(world: &World, screen: &Screen, pointer: egui::Pos2) -> Source {
    let at = screen.to_playfield(pointer);
    let slack = 8.0 / screen.scale;
    let bullets = world
        .enemy_bullets
        .iter()
        .map(|bullet| ((bullet.position - at).length() - bullet.payload.radius, bullet.payload.source));
    let straight = world.lasers.iter().map(|laser| (laser.origin, laser.tip(), &laser.payload));
    let curved = world.enemy_bullets.trails.iter().map(|piece| (piece.from, piece.to, &piece.payload));
    let lasers = straight
        .chain(curved)
        .filter(|(from, to, payload)| passes_within(*from - at, *to - at, payload.radius + slack))
        .map(|(.., payload)| (slack * 0.5, payload.source));
    let enemies = world.enemies().map(|enemy| {
        let outside = (enemy.position - at).abs() - enemy.look.half;
        (outside.x.max(outside.y).max(0.0), enemy.as_source())
    });
    let nearest = bullets
        .chain(lasers)
        .chain(enemies)
        .filter(|(distance, _)| *distance <= slack)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, source)| source).unwrap_or_default()
}
