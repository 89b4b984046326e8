//! Transitions as labelled arrows.

use curtain_shared::path;
use egui::epaint::QuadraticBezierShape;
use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Shape, Stroke, Ui, vec2};

use super::Canvas;
use super::layout::{Arrow, Graph};
use crate::context::{Context, Piece};
use crate::edits::parts::behaviour_path;
use crate::form::describe;
use crate::widgets::{Theme, pill};

const LINE_HEIGHT: f32 = 15.0;
const LONGEST_LABEL: usize = 22;

impl Canvas<'_> {
    /// Transitions between the same two states share one arrow, with a line of its label each.
    pub(super) fn arrows(&self, ui: &Ui, cx: &mut Context, graph: &Graph) {
        let theme = Theme::of(ui);
        let is_selected = |bundle: &[Arrow]| cx.workspace.piece == self.piece(bundle[0].from);
        let bundles = graph.arrows.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to));
        let colour = |bundle| if is_selected(bundle) { theme.accent } else { ui.visuals().weak_text_color() };
        let drawn: Vec<_> =
            bundles.map(|bundle| (bundle, self.paint_arrow(&bundle[0], colour(bundle)), is_selected(bundle))).collect();

        let mut taken: Vec<Rect> = self.nodes.iter().map(|node| node.expand2(vec2(4.0, 2.0))).collect();
        for (bundle, spots, is_selected) in drawn {
            let texts: Vec<_> = bundle.iter().map(label).collect();
            let width = |text: &String| {
                self.painter.layout_no_wrap(text.clone(), FontId::proportional(11.5), Color32::WHITE).size().x
            };
            let size = vec2(texts.iter().map(width).fold(0.0, f32::max) + 8.0, LINE_HEIGHT * texts.len() as f32);
            let block = self.place_label(&spots, size, &taken);
            taken.push(block);
            for (line, (arrow, text)) in bundle.iter().zip(texts).enumerate() {
                let ink = if is_selected { theme.accent } else { ui.visuals().text_color() };
                let at = block.center_top() + vec2(0.0, LINE_HEIGHT * (line as f32 + 0.5));
                let plate =
                    pill(&self.painter, at, Align2::CENTER_CENTER, &text, theme.canvas.gamma_multiply(0.8), ink);
                let response = ui.interact(plate, ui.scope_id().with(("arrow", arrow.from, arrow.index)), Sense::CLICK);
                response.widget_info(|| {
                    egui::WidgetInfo::labeled(
                        egui::Role::Button,
                        true,
                        format!("Transition {}", describe(arrow.transition)),
                    )
                });
                if response.on_hover_text(describe(arrow.transition)).clicked() {
                    let list = if let Piece::State(name) = self.piece(arrow.from) {
                        path!["states", name.as_str(), "on"]
                    } else {
                        path!["any_state"]
                    };
                    cx.workspace.go_to(cx.project, &[behaviour_path(self.owner), list, path![arrow.index]].concat());
                }
            }
        }
    }

    /// Returns the points at which its label could go, the best first.
    fn paint_arrow(&self, arrow: &Arrow, colour: Color32) -> Vec<Pos2> {
        let from = self.nodes[arrow.from];
        let to = self.nodes[arrow.to];
        if arrow.from == arrow.to {
            let centre = from.left_center() - vec2(3.0, 0.0);
            self.painter.circle_stroke(centre, 10.0, (1.3, colour));
            return vec![centre - vec2(10.0, 0.0), from.left_bottom(), from.center_bottom(), from.center_top()];
        }
        // Each arrow bows to its own side, so that one there and one back stay apart. A long one goes around.
        let way = to.center() - from.center();
        let bow = 24.0 * self.zoom + (way.length() - 260.0 * self.zoom).max(0.0) * 0.5;
        let control = from.center() + way * 0.5 + way.normalized().rot90() * bow;
        let edge = |node: Rect| node.expand(3.0).intersects_ray_from_center((control - node.center()).normalized());
        let curve = QuadraticBezierShape::from_points_stroke(
            [edge(from), control, edge(to)],
            false,
            Color32::TRANSPARENT,
            (1.3, colour),
        );
        let spots = [0.5, 0.35, 0.65, 0.2].map(|along| curve.sample(along)).into();
        let tip = edge(to);
        let back = (control - edge(to)).normalized() * 9.0;
        self.painter.add(curve);
        self.painter.add(Shape::convex_polygon(
            vec![tip, tip + back + back.rot90() * 0.45, tip + back - back.rot90() * 0.45],
            colour,
            Stroke::NONE,
        ));
        spots
    }

    /// The place at one of the spots that covers least of what is there already.
    fn place_label(&self, spots: &[Pos2], size: egui::Vec2, taken: &[Rect]) -> Rect {
        let mut sides = [
            Align2::CENTER_BOTTOM,
            Align2::CENTER_TOP,
            Align2::LEFT_CENTER,
            Align2::RIGHT_CENTER,
            Align2::CENTER_CENTER,
        ];
        let is_upright = spots.len() > 1 && (spots[0] - spots[1]).x.abs() < (spots[0] - spots[1]).y.abs();
        // Beside an upright arrow, the left and the right are tried first.
        if is_upright {
            sides.rotate_left(2);
        }
        let places = spots.iter().flat_map(|spot| sides.map(|side| side.anchor_size(*spot, size)));
        // The area that is under something else, or out of view.
        let covered = |place: &Rect| {
            let overlap = |other: &Rect| {
                let both = place.intersect(*other);
                if both.is_positive() { both.area() } else { 0.0 }
            };
            let out_of_view = place.area() - overlap(&self.painter.clip_rect());
            (taken.iter().map(overlap).sum::<f32>() + out_of_view).round() as u32
        };
        places.min_by_key(covered).unwrap_or(Rect::ZERO)
    }
}

fn label(arrow: &Arrow) -> String {
    let cost = if arrow.transition.cost > 0 { format!(" ({})", arrow.transition.cost) } else { String::new() };
    let full = describe(&arrow.transition.when) + &cost;
    if full.chars().count() > LONGEST_LABEL {
        full.chars().take(LONGEST_LABEL - 1).chain(['…']).collect()
    } else {
        full
    }
}
