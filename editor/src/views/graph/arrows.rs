//! Transitions: each is a line of text in its node, and an arrow from there.

use curtain_shared::path;
use egui::epaint::{CubicBezierShape, QuadraticBezierShape};
use egui::{Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::Canvas;
use super::layout::{Arrow, Graph, HEAD, LANE_WIDTH, LINE_HEIGHT, Route};
use crate::context::{Context, Piece};
use crate::edits::parts::behaviour_path;
use crate::form::describe;
use crate::widgets::Theme;

impl Canvas<'_> {
    /// Those of the selected state, and the one whose line is pointed at, stand out.
    pub(super) fn arrows(&self, ui: &Ui, cx: &Context, graph: &Graph) {
        let stands_out =
            |arrow: &&Arrow| cx.workspace.piece == self.piece(arrow.from) || ui.rect_contains_pointer(self.line(arrow));
        let (bright, dim): (Vec<_>, Vec<_>) = graph.arrows.iter().partition(stands_out);
        dim.into_iter().for_each(|arrow| self.paint_arrow(arrow, ui.visuals().weak_text_color()));
        bright.into_iter().for_each(|arrow| self.paint_arrow(arrow, Theme::of(ui).accent));
    }

    /// A click on one shows it in the inspector.
    pub(super) fn lines(&self, ui: &Ui, cx: &mut Context, graph: &Graph) {
        for arrow in &graph.arrows {
            let line = self.line(arrow);
            let whole = describe(arrow.transition);
            let response = ui.interact(line, ui.scope_id().with(("arrow", arrow.from, arrow.index)), Sense::CLICK);
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Transition {whole}")));
            let ink = if response.hovered() { Theme::of(ui).accent } else { ui.visuals().text_color() };
            if arrow.index == 0 {
                self.painter.hline(line.x_range().shrink(4.0), line.top(), (1.0, ui.visuals().faint_bg_color));
            }
            self.text(line, &whole, 11.5, ink);
            if response.on_hover_text(whole).clicked() {
                let list = match self.piece(arrow.from) {
                    Piece::State(name) => path!["states", name.as_str(), "on"],
                    _ => path!["any_state"],
                };
                cx.workspace.go_to(cx.project, &[behaviour_path(self.owner), list, path![arrow.index]].concat());
            }
        }
    }

    fn line(&self, arrow: &Arrow) -> Rect {
        let below = vec2(0.0, HEAD.y + arrow.index as f32 * LINE_HEIGHT);
        Rect::from_min_size(self.nodes[arrow.from].min + below * self.zoom, vec2(HEAD.x, LINE_HEIGHT) * self.zoom)
    }

    fn paint_arrow(&self, arrow: &Arrow, colour: Color32) {
        let stroke = Stroke::new(1.4, colour);
        let line = self.line(arrow);
        let head = self.head(arrow.to);
        let beside = |lane: u32| (lane as f32 + 0.6) * LANE_WIDTH * self.zoom;
        // It leaves its line one way, to the right or to the left, and comes into the head one way.
        let (start, tip, inwards) = match arrow.route {
            Route::Stay => return,
            Route::DownOnTheRight(lane) => {
                let x = line.right().max(head.right()) + beside(lane);
                self.paint_by_lane(line.right_center(), x, head.right_center(), stroke);
                (line.right_center(), head.right_center(), -1.0)
            }
            Route::UpOnTheLeft(lane) => {
                let x = line.left().min(head.left()) - beside(lane);
                self.paint_by_lane(line.left_center(), x, head.left_center(), stroke);
                (line.left_center(), head.left_center(), 1.0)
            }
            Route::Across => {
                let (start, tip, way) = if head.left() > line.left() {
                    (line.right_center(), head.left_center(), 1.0)
                } else {
                    (line.left_center(), head.right_center(), -1.0)
                };
                let pull = vec2(way * 50.0 * self.zoom, 0.0);
                let points = [start, start + pull, tip - pull, tip];
                self.painter.add(CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke));
                (start, tip, way)
            }
        };
        self.painter.circle_filled(start, 3.0, colour);
        let back = vec2(-inwards * 8.0, 0.0);
        let corners = vec![tip, tip + back + back.rot90() * 0.5, tip + back - back.rot90() * 0.5];
        self.painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    }

    /// Sideways to the lane at `x`, along it, and sideways again, with round corners.
    fn paint_by_lane(&self, start: Pos2, x: f32, end: Pos2, stroke: Stroke) {
        let corners = [start, pos2(x, start.y), pos2(x, end.y), end];
        let mut points = vec![start];
        for [before, corner, after] in corners.array_windows() {
            let towards = |other: &Pos2| *corner + (*other - *corner).normalized() * 6.0 * self.zoom;
            let bend = [towards(before), *corner, towards(after)];
            let bend = QuadraticBezierShape::from_points_stroke(bend, false, Color32::TRANSPARENT, stroke);
            points.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(|along| bend.sample(along)));
        }
        points.push(end);
        self.painter.line(points, stroke);
    }
}
