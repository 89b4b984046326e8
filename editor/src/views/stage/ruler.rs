//! The ruler of rows and times, and the playhead on the map.

use curtain_runtime::game::as_rows;
use curtain_runtime::trace::clock;
use curtain_shared::model::Stage;
use egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::camera::Camera;
use crate::context::{Command, Context};
use crate::widgets::theme::OVER_ART;
use crate::widgets::{Theme, canvas};

const FONT: FontId = FontId::proportional(10.5);

pub fn show(ui: &mut Ui, cx: &mut Context, camera: &Camera, stage: &Stage, rect: Rect) {
    let response = canvas(ui, rect, "Ruler");
    let painter = ui.painter_at(rect);
    let theme = Theme::of(ui);
    painter.rect_filled(rect, 0.0, ui.visuals().panel_fill);
    let forecast = cx.playtest.runner.forecast().cloned();
    let samples = forecast.as_ref().map_or(&[][..], |forecast| &forecast.samples);
    // Stage y only ever falls, so the first tick at a row can be searched for.
    let tick_at = |row: f64| samples.partition_point(|sample| f64::from(sample.stage_y) > row + 1e-4);

    let step =
        [1, 2, 5, 10, 20, 50, 100].into_iter().find(|step| *step as f32 * camera.cell_size().y >= 34.0).unwrap_or(200);
    let (first, last) = camera.visible();
    let top = first.1.max(0.0) as u32 / step * step;
    let bottom = (last.1 as u32).saturating_add(1).min(stage.rows);
    for row in (top..=bottom).step_by(step as usize) {
        let y = camera.y_of(row.into());
        let weak = ui.visuals().weak_text_color();
        painter.hline(rect.right() - 4.0..=rect.right(), y, (1.0, weak));
        painter.text(pos2(rect.right() - 7.0, y), Align2::RIGHT_CENTER, row, FONT, weak);
        // Of the rows within one second, only the first to be reached shows the time.
        let tick = tick_at(row.into());
        let is_new_second = row + step > stage.rows || tick_at((row + step).into()) / 60 != tick / 60;
        // A row's number of five digits leaves no room for it.
        if is_new_second && tick < samples.len() && row < 10_000 {
            painter.text(
                pos2(rect.left() + 4.0, y),
                Align2::LEFT_CENTER,
                clock(tick as u32),
                FONT,
                ui.visuals().text_color(),
            );
        }
    }
    if let Some((_, world)) = cx.playtest.moment() {
        let tip = pos2(rect.right(), camera.y_of(as_rows(world.scroll.stage_y)));
        painter.add(Shape::convex_polygon(
            vec![tip, tip + vec2(-7.0, 6.0), tip + vec2(-7.0, -6.0)],
            theme.accent,
            Stroke::NONE,
        ));
    }

    if let Some(position) = response.hover_pos().or(response.interact_pointer_pos()) {
        cx.workspace.row_in_view = camera.to_cells(position).1;
        cx.workspace.hint = "Click or drag to move the playhead to a row · Double-click to play from it";
        if response.double_clicked() {
            cx.command(Command::PlayFromRow);
        } else if response.clicked() || response.dragged() {
            cx.playtest.seek(tick_at(cx.workspace.row_in_view) as u32);
            ui.ctx().request_repaint();
        }
    }
}

/// Both coordinates: a line at stage y, and a frame around the part of the map that is on screen.
pub fn paint_playhead(painter: &Painter, cx: &Context, camera: &Camera, stage: &Stage) {
    let Some((game, world)) = cx.playtest.moment() else { return };
    let top = as_rows(world.scroll.map_y(world.stage(game)));
    let size = game.project.settings.screen_cells();
    let on_map =
        painter.with_clip_rect(camera.rect_of((0.0, 0.0), (stage.columns.into(), stage.rows.into())).expand(3.0));
    // A looping picture shows the map's top and its bottom at once.
    for top in [top, top - f64::from(stage.rows)] {
        let screen = camera.rect_of((0.0, top), (size.0, top + size.1));
        on_map.rect_stroke(screen, 0.0, (1.0, Color32::from_white_alpha(150)), StrokeKind::Inside);
        on_map.text(
            screen.right_top() + vec2(-4.0, 4.0),
            Align2::RIGHT_TOP,
            "map y: on screen",
            FONT,
            Color32::from_white_alpha(190),
        );
    }
    let y = camera.y_of(as_rows(world.scroll.stage_y));
    painter.hline(painter.clip_rect().x_range(), y, (1.5, OVER_ART.accent));
    painter.text(pos2(on_map.clip_rect().left() + 7.0, y - 2.0), Align2::LEFT_BOTTOM, "stage y", FONT, OVER_ART.accent);
}
