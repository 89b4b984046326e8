//! Other runs over and beside the playtest: the pinned game, and where bots and testers have died.

use curtain_runtime::journal::IncidentKind;
use curtain_runtime::math;
use curtain_runtime::trace::clock;
use curtain_view::art;
use curtain_view::scene::{Moment, Scene};
use curtain_view::screen::Screen;
use egui::text::LayoutJob;
use egui::{Align2, Color32, CursorIcon, FontId, Rect, Response, StrokeKind, Ui, vec2};

use super::top_screen;
use crate::context::{Context, Request};
use crate::lab::{Pin, Sighting, Witness};
use crate::panels::incidents;
use crate::widgets::theme::{OVER_ART, PLATE};
use crate::widgets::{self, pill};

/// What happened within this many ticks of the playhead shows.
const REACH: u32 = 150;
const MOST_MARKS: usize = 400;
const NOTE_FONT: FontId = FontId::proportional(11.5);

/// Fills a space with the pinned game, at the moment that matches the playtest's.
pub fn show_pinned(ui: &mut Ui, pin: &Pin, space: Rect, progress: f32) {
    let Some((game, world)) = pin.runner.moment() else {
        let mut room = ui.new_child(egui::UiBuilder::new().max_rect(space));
        return widgets::empty_state(&mut room, pin.runner.failure().unwrap_or("Running the pinned game…"));
    };
    let moment = Moment { progress, ..Moment::still(game, world) };
    let screen = top_screen(ui, space, game, &game.project.hud).showing(&moment);
    widgets::canvas(ui, screen.rect, "Pinned playfield");
    screen.paint_world(ui, &moment);
    screen.paint_hud(ui, &moment);
    ui.painter().rect_stroke(screen.rect, 0.0, (1.5, OVER_ART.slow_time), StrokeKind::Inside);
    let label = format!("Pinned · {}", clock(world.tick));
    pill(
        ui.painter(),
        screen.rect.center_bottom() - vec2(0.0, 26.0),
        Align2::CENTER_BOTTOM,
        &label,
        PLATE,
        OVER_ART.slow_time,
    );
}

/// The pinned game's bullets, lasers, enemies and ship, as outlines.
pub fn paint_ghost(ui: &Ui, pin: &Pin, screen: &Screen) {
    let Some((_, world)) = pin.runner.moment() else { return };
    let painter = screen.painter(ui);
    let colour = Color32::from_rgb(200, 190, 255);
    let mut scene = Scene::default();
    for bullet in world.enemy_bullets.iter() {
        scene.add_shape(art::RING, bullet.position, bullet.payload.radius + 3.0 / screen.scale, colour);
    }
    screen.paint_in_field(&painter, scene);
    let straight = world.lasers.iter().map(|laser| [laser.origin, laser.tip()]);
    for ends in straight.chain(world.enemy_bullets.trails.iter().map(|piece| [piece.from, piece.to])) {
        painter.line_segment(ends.map(|end| screen.from_playfield(end)), (1.5, colour));
    }
    for actor in world.enemies().chain([&world.ship]).take(MOST_MARKS) {
        let [from, to] =
            [actor.position - actor.look.half, actor.position + actor.look.half].map(|at| screen.from_playfield(at));
        painter.rect_stroke(Rect::from_two_pos(from, to), 4.0, (1.2, colour), StrokeKind::Inside);
    }
}

/// Marks what happened around this moment in other runs. Returns what a click at the pointer would open.
pub fn show_incidents(
    ui: &Ui,
    cx: &Context,
    screen: &Screen,
    moment: &Moment,
    playfield: &Response,
) -> Option<Request> {
    let now = moment.world.tick;
    let around = now.saturating_sub(REACH)..now + REACH;
    let painter = screen.painter(ui);
    let as_traced = moment.world.stage(moment.game).field.framing(0.0);
    let place = |sighting: &Sighting| screen.from_playfield(as_traced.to_field(math::Vec2::from(sighting.incident.at)));
    let strength = |sighting: &Sighting| 1.0 - 0.45 * sighting.tick.abs_diff(now) as f32 / REACH as f32;
    let is_pointed = |sighting: &Sighting| playfield.hover_pos().is_some_and(|at| at.distance(place(sighting)) < 7.0);
    let mut pointed = None;
    let mut notes = Vec::new();

    let survey = &cx.lab.survey;
    for death in
        survey.sightings.within(around.clone()).iter().filter(|it| it.incident.blame().is_some()).take(MOST_MARKS)
    {
        let fade = strength(death);
        painter.circle(place(death), 3.5, OVER_ART.waiting.gamma_multiply(fade), (1.0, PLATE.gamma_multiply(fade)));
        if is_pointed(death) {
            let entrant = &survey.attempts[death.run].entrant;
            pointed = Some((death, format!("{} bot", entrant.skill.label()), Witness::Bot(entrant.clone().into())));
        }
    }
    if let Some(testers) = &cx.lab.testers {
        for sighting in testers.sightings.within(around).iter().take(MOST_MARKS) {
            let (icon, colour) = incidents::look(sighting, OVER_ART);
            let fade = strength(sighting);
            painter.circle_filled(place(sighting), 8.0, PLATE.gamma_multiply(fade));
            icon.paint(
                &painter,
                Rect::from_center_size(place(sighting), vec2(13.0, 13.0)),
                colour.gamma_multiply(fade),
            );
            if matches!(sighting.incident.kind, IncidentKind::Note(_)) {
                notes.push(sighting);
            }
            if is_pointed(sighting) {
                pointed = Some((sighting, testers.source_of(sighting), testers.witness(sighting)));
            }
        }
    }
    // Only the nearest is written out, as more would hide the game and each other.
    if let Some(note) = notes.into_iter().min_by_key(|note| note.tick.abs_diff(now)) {
        let mut text =
            LayoutJob::simple(incidents::describe(note), NOTE_FONT, Color32::WHITE, screen.rect.width() * 0.7);
        text.wrap.max_rows = 3;
        let galley = painter.layout_job(text);
        let wanted = Align2::CENTER_BOTTOM.anchor_size(place(note) - vec2(0.0, 14.0), galley.size());
        let corner = wanted.min.min(screen.rect.max - galley.size()).max(screen.rect.min);
        painter.rect_filled(Rect::from_min_size(corner, galley.size()).expand(3.0), 3.0, PLATE);
        painter.galley(corner, galley, Color32::WHITE);
    }
    let (sighting, whose, witness) = pointed?;
    ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    playfield
        .clone()
        .on_hover_text_at_pointer(format!("{}\n{whose}\nClick to open it.", incidents::describe(sighting)));
    Some(Request::revisit(witness, sighting))
}
