//! The ruler of rows and times, and the playhead on the map.

use curtain_runtime::game::as_rows;
use curtain_runtime::run::Arrivals;
use curtain_runtime::trace::clock;
use curtain_runtime::{TICKS_PER_SECOND, math};
use curtain_shared::model::Orientation;
use egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::camera::Camera;
use crate::context::{Command, Context};
use crate::widgets::theme::{OVER_ART, PLATE};
use crate::widgets::{Theme, canvas, pill};
use crate::words::coordinate_names;

const FONT: FontId = FontId::proportional(10.5);

/// Where the parts of a mark lie, from the point where its row meets the map.
struct Layout {
    /// The least room between two marks.
    spacing: f32,
    /// A step away from the map.
    outwards: Vec2,
    number: (Vec2, Align2),
    time: (Vec2, Align2),
    ground_time: (Vec2, Align2),
}

const BESIDE_MAP: Layout = Layout {
    spacing: 34.0,
    outwards: vec2(-1.0, 0.0),
    number: (vec2(-7.0, 0.0), Align2::RIGHT_CENTER),
    time: (vec2(-58.0, 0.0), Align2::LEFT_CENTER),
    ground_time: (vec2(-58.0, 12.0), Align2::LEFT_CENTER),
};

const ABOVE_MAP: Layout = Layout {
    spacing: 48.0,
    outwards: vec2(0.0, -1.0),
    number: (vec2(0.0, -11.0), Align2::CENTER_CENTER),
    time: (vec2(0.0, -35.0), Align2::CENTER_CENTER),
    ground_time: (vec2(0.0, -23.0), Align2::CENTER_CENTER),
};

/// How much room it takes.
pub fn thickness(orientation: Orientation) -> f32 {
    if orientation == Orientation::Up { 62.0 } else { 44.0 }
}

pub fn show(ui: &mut Ui, cx: &mut Context, camera: &Camera, rect: Rect) {
    let response = canvas(ui, rect, "Ruler");
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0.0, ui.visuals().panel_fill);
    let forecast = cx.playtest.runner.forecast().cloned();
    let arrivals = forecast.as_ref().map(|forecast| Arrivals::new(&forecast.game, &forecast.samples, &forecast.end));
    let layout = if camera.axes().orientation == Orientation::Up { &BESIDE_MAP } else { &ABOVE_MAP };
    paint_marks(ui, &painter, camera, layout, arrivals.as_ref());
    if let Some((_, world)) = cx.playtest.moment() {
        let [_, tip] = camera.across(as_rows(world.scroll.stage_y), rect);
        let base = tip + layout.outwards * 7.0;
        let side = layout.outwards.rot90() * 6.0;
        painter.add(Shape::convex_polygon(vec![tip, base + side, base - side], Theme::of(ui).accent, Stroke::NONE));
    }

    if let Some(position) = response.hover_pos().or(response.interact_pointer_pos()) {
        let row = camera.row_at(position);
        cx.workspace.row_in_view = row;
        cx.workspace.hint =
            "Click or drag to move the playhead · Double-click to play from here · A second time is for the ground";
        if response.double_clicked() {
            cx.command(Command::PlayFromRow);
        } else if response.clicked() || response.dragged() {
            let end = forecast.as_ref().map_or(0, |forecast| forecast.samples.len() as u32);
            let tick = arrivals.and_then(|arrivals| arrivals.in_the_air(row));
            cx.playtest.seek(tick.map_or(end, |tick| tick.min(end)));
            ui.ctx().request_repaint();
        }
    }
}

fn paint_marks(ui: &Ui, painter: &Painter, camera: &Camera, layout: &Layout, arrivals: Option<&Arrivals>) {
    let axes = camera.axes();
    let fits = |step: &u32| *step as f32 * camera.row_size() >= layout.spacing;
    let step = [1, 2, 5, 10, 20, 50, 100].into_iter().find(fits).unwrap_or(200);
    let rows = camera.visible_rows();
    let [one_end, other_end] = [rows.start, rows.end].map(|row| axes.line_of(row).clamp(0.0, axes.length) as u32);
    let lines = one_end.min(other_end) / step * step..=(one_end.max(other_end) + 1).min(axes.length as u32);
    let weak = ui.visuals().weak_text_color();
    for line in lines.step_by(step as usize) {
        // Turning a row into a line and back are the same sum.
        let row = axes.line_of(line.into());
        let [_, at] = camera.across(row, painter.clip_rect());
        let write = |(offset, anchor): (Vec2, Align2), text: String, colour| {
            painter.text(at + offset, anchor, text, FONT, colour);
        };
        painter.line_segment([at, at + layout.outwards * 4.0], (1.0, weak));
        write(layout.number, line.to_string(), weak);
        // A row's number of five digits leaves no room for a time beside it.
        if line >= 10_000 && axes.orientation == Orientation::Up {
            continue;
        }
        let Some(arrivals) = arrivals else { continue };
        let times = Times::of(arrivals, row, step.into(), row + f64::from(step) > axes.length);
        if let Some(tick) = times.air {
            write(layout.time, clock(tick), ui.visuals().text_color());
        }
        if let Some(tick) = times.ground {
            write(layout.ground_time, clock(tick), Theme::of(ui).scrolling);
        }
    }
}

/// The ticks that a mark shows.
struct Times {
    air: Option<u32>,
    /// Only where it is another.
    ground: Option<u32>,
}

impl Times {
    fn of(arrivals: &Arrivals, row: f64, step: f64, is_first: bool) -> Self {
        let second = |tick: Option<u32>| tick.map(|tick| tick / TICKS_PER_SECOND);
        let air = arrivals.in_the_air(row);
        let ground = arrivals.on_the_ground(row);
        // Of the rows within one second, only the first to be reached shows the time.
        let is_new_in_air = second(air) != second(arrivals.in_the_air(row + step)) || is_first;
        let is_new_on_ground = second(ground) != second(arrivals.on_the_ground(row + step));
        let is_apart = air.zip(ground).is_none_or(|(air, ground)| air.abs_diff(ground) >= TICKS_PER_SECOND / 2);
        Self {
            air: if is_new_in_air { air } else { None },
            ground: if is_new_on_ground && is_apart { ground } else { None },
        }
    }
}

/// Hatches the rows that stage y has passed as the stage begins.
pub fn paint_first_screen(painter: &Painter, cx: &Context, camera: &Camera) {
    const HATCH: f32 = 18.0;
    let Some(first) = cx.playtest.runner.forecast().and_then(|forecast| forecast.samples.first()) else { return };
    let map = camera.map_rect();
    let [start, _] = camera.across(camera.axes().length, map);
    let [_, end] = camera.across(first.stage_y.into(), map);
    let area = Rect::from_two_pos(start, end).intersect(painter.clip_rect());
    if !area.is_positive() {
        return;
    }
    let painter = painter.with_clip_rect(area);
    for line in 0..((area.width() + area.height()) / HATCH) as u32 {
        let top = area.left_top() + vec2((line + 1) as f32 * HATCH, 0.0);
        painter.line_segment([top, top + vec2(-1.0, 1.0) * area.height()], (1.0, Color32::from_white_alpha(22)));
    }
    let text = "First screen: its events\nall fire at the start";
    pill(&painter, area.center_bottom() - vec2(0.0, 8.0), Align2::CENTER_BOTTOM, text, PLATE, Color32::LIGHT_GRAY);
}

/// Both coordinates: a line at stage y, and a frame around the part of the map that is on screen.
pub fn paint_playhead(painter: &Painter, cx: &Context, camera: &Camera) {
    let Some((game, world)) = cx.playtest.moment() else { return };
    let stage = world.stage(game);
    let axes = camera.axes();
    let map = camera.map_rect();
    let on_map = painter.with_clip_rect(map.expand(3.0));
    let cell_at = |top: f64, point: math::Vec2| {
        axes.as_seen(((point.x / stage.field.tile.x).into(), top + f64::from(point.y / stage.field.tile.y)))
    };
    let [of_stage, of_map] = coordinate_names(axes.orientation);
    let near = math::vec2(world.scroll.pan, 0.0);
    let far = near + math::vec2(stage.field.shown_width, stage.field.size.y);
    let top = as_rows(world.scroll.map_y(stage));
    // A looping picture shows the map's end and its start at once.
    for top in [top, top - axes.length] {
        let screen = camera.rect_of(cell_at(top, near), cell_at(top, far));
        on_map.rect_stroke(screen, 0.0, (1.0, Color32::from_white_alpha(150)), StrokeKind::Inside);
        let corner = screen.right_top() + vec2(-4.0, 4.0);
        if screen.width() > 100.0 {
            on_map.text(
                corner,
                Align2::RIGHT_TOP,
                format!("{of_map}: on screen"),
                FONT,
                Color32::from_white_alpha(190),
            );
        }
    }
    let row = as_rows(world.scroll.stage_y);
    painter.line_segment(camera.across(row, painter.clip_rect()), (1.5, OVER_ART.accent));
    let [start, _] = camera.across(row, on_map.clip_rect());
    let offset = if axes.orientation == Orientation::Up { vec2(7.0, -2.0) } else { vec2(4.0, 20.0) };
    painter.text(start + offset, Align2::LEFT_BOTTOM, of_stage, FONT, OVER_ART.accent);
}
