//! Where a selected event's field lies on the map, and what is really in it when the event fires.

use curtain_runtime::game::{Field, Framing, as_rows};
use curtain_runtime::math::{Vec2, vec2};
use curtain_shared::model::{Event, EventKind, Stage};
use curtain_view::scene::{MapView, Moment, Scene};
use curtain_view::screen::Screen;
use egui::{Align2, Color32, Painter, Rect, StrokeKind};

use super::camera::Camera;
use crate::context::Context;
use crate::widgets::pill;
use crate::widgets::theme::{OVER_ART, PLATE};

/// The field of an event, laid on the map so that its enemies appear where it is.
pub fn screen_of(cx: &Context, camera: &Camera, stage: &Stage, event: &Event) -> Screen {
    let settings = &cx.project.settings;
    let field = Field::plain(stage.field(settings).into(), stage.scrolls);
    let is_ground = event.generator().is_some_and(|generator| generator.ground);
    let y = if is_ground { 0.0 } else { settings.rules.spawn_y };
    let tile = Vec2::from(settings.tile.upright(stage.scrolls));
    let top = stage.axes().row_of(event.at) - y / f64::from(tile.y.max(1.0));
    let cell_at = |point: Vec2| stage.axes().as_seen(((point.x / tile.x).into(), top + f64::from(point.y / tile.y)));
    let rect = camera.rect_of(cell_at(Vec2::ZERO), cell_at(field.size));
    Screen { rect, scale: camera.zoom(), framing: field.framing(0.0) }
}

/// Where waits have shifted the picture, this covers the map with the terrain that is really under an event.
/// With `whole`, it also shows the other enemies of that moment.
pub fn paint(painter: &Painter, cx: &Context, field: Screen, event: &Event, whole: bool) {
    let flies = match &event.kind {
        EventKind::Generator(generator) => !generator.ground,
        EventKind::Wave(_) | EventKind::Pickup(_) | EventKind::Zone { .. } => true,
        EventKind::Message(_) | EventKind::Speed(_) | EventKind::Music(_) => false,
    };
    if !flies {
        return;
    }
    let Some(forecast) = cx.playtest.runner.forecast() else { return };
    let game = &forecast.game;
    let stage = &game.stages[forecast.stage];
    let id = cx.workspace.played_id(&event.id);
    let Some(bar) = forecast.timeline.bars.iter().find(|bar| stage.events[bar.event].written.id == id) else { return };
    let tick = bar.ticks.start;
    let top = f64::from(forecast.samples[tick as usize].top);
    let spawn_y = game.rules().spawn_y as f32;
    let shift = top + f64::from(spawn_y / stage.field.tile.y) - as_rows(stage.events[bar.event].row);
    let lap = if stage.source.looping { as_rows(stage.height) } else { f64::MAX };
    let is_shifted = (0.5..lap - 0.5).contains(&(shift.abs() % lap));
    if !is_shifted && !whole {
        return;
    }

    // It reaches on past the field's top edge, to under the event itself.
    let beyond = vec2(0.0, (stage.field.tile.y - spawn_y).max(0.0));
    let area = Field { size: stage.field.size + beyond, ..stage.field };
    let framing = Framing { corner: area.framing(0.0).corner - beyond, ..field.framing };
    let rect = Rect::from_two_pos(field.from_playfield(beyond * -1.0), field.from_playfield(stage.field.size));
    let mut scene = Scene::default();
    if whole && let Some(run) = cx.playtest.runner.run() {
        scene = Scene::of_field(&Moment::still(run.game(), &run.world_at(tick)), framing, area.size_as_seen());
    } else {
        scene.add_map(&game.project, &stage.source, &MapView::of_field(stage, top, framing, area.size_as_seen(), tick));
    }
    let inside = painter.with_clip_rect(rect);
    inside.rect_filled(rect, 0.0, OVER_ART.canvas);
    Screen { rect, framing, ..field }.paint(&inside, scene);
    painter.rect_stroke(field.rect, 0.0, (1.0, Color32::from_white_alpha(150)), StrokeKind::Inside);
    painter.rect_stroke(rect, 0.0, (1.5, OVER_ART.accent), StrokeKind::Outside);
    let text = if is_shifted { "The map when this wave arrives" } else { "When this wave arrives" };
    let corner = inside.clip_rect().left_bottom() + egui::vec2(4.0, -4.0);
    if rect.width() > 190.0 {
        pill(&inside, corner, Align2::LEFT_BOTTOM, text, PLATE, Color32::WHITE);
    }
}
