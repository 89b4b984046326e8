//! The selected generator's path, drawn over the paused game.

use curtain_runtime::game::as_rows;
use curtain_runtime::math::vec2;
use curtain_view::scene::{Moment, Scene};
use curtain_view::screen::Screen;
use egui::{Rect, StrokeKind, Ui};

use crate::context::Context;
use crate::edits::events;
use crate::panels::path::{Canvas, PathEditor, Route};
use crate::widgets;
use crate::widgets::theme::OVER_ART;

#[derive(Default)]
pub struct PathLayer(PathEditor);

/// Paths begin and end out of sight, so this many pixels around the field show too.
const MARGIN: f32 = 90.0;

impl PathLayer {
    /// Says whether a path is being drawn, so that this has taken the playtest's place.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, space: Rect) -> bool {
        let Some(route) = cx.workspace.path.as_ref().and_then(|parameter| Route::of_selection(cx, parameter)) else {
            return false;
        };
        let Some((game, world)) = cx.playtest.moment() else { return false };
        let stage = world.stage(game);
        let size = stage.field.size_as_seen();
        let with_margin = size + vec2(MARGIN, MARGIN) * 2.0;
        let height = (space.width() * with_margin.y / with_margin.x).min(space.height());
        let outer = Screen::fit(ui, space.with_max_y(space.top() + height), with_margin);
        let mut screen =
            Screen { rect: outer.rect.shrink(MARGIN * outer.scale), framing: stage.field.framing(0.0), ..outer };
        let response = widgets::canvas(ui, outer.rect, "Playfield");
        let clipped = widgets::clipped_to(ui, outer.rect);
        clipped.painter().rect_filled(outer.rect, 0.0, OVER_ART.canvas);
        screen.paint(&screen.painter(ui), Scene::of_field(&Moment::still(game, world), screen.framing, size));
        clipped.painter().rect_stroke(screen.rect, 0.0, (1.0, egui::Color32::GRAY), StrokeKind::Outside);
        if route.ground
            && let Some(shown) = cx.stage()
            && let Some(event) = events::selected(shown, &cx.workspace.selection).find(|it| it.generator().is_some())
        {
            // Its path lies on the map, and counts from its row.
            let rows_down = shown.axes().row_of(event.at) - as_rows(world.scroll.map_y(stage));
            screen.framing.corner.y -= rows_down as f32 * stage.field.tile.y;
        }
        self.0.show(&clipped, cx, &Canvas { route: &route, screen, prefix: "Playtest: " }, Some(&response));
        true
    }
}
