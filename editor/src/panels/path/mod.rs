//! Drawing and reshaping a path, over any picture of the field: the stage, the playtest or a preview.

mod route;
pub mod tools;

use curtain_runtime::math::Vec2;
use curtain_shared::model::Manner;
use curtain_view::screen::Screen;
use egui::{Color32, CursorIcon, Key, Painter, PointerButton, Pos2, Response, Shape, Ui};

pub use route::Route;

use crate::context::Context;
use crate::widgets::theme::OVER_ART;
use crate::widgets::{self, dragged_to};

#[derive(Default)]
pub struct PathEditor {
    /// The places that a freehand stroke has passed so far.
    stroke: Option<Vec<Vec2>>,
}

/// A path, on the picture that it is shown over.
pub struct Canvas<'a> {
    pub route: &'a Route,
    pub screen: Screen,
    /// Sets its handles apart from those of the same path in another panel.
    pub prefix: &'static str,
}

/// A click within this many points of the curve is on it.
const NEAR: f32 = 7.0;

impl PathEditor {
    /// `response` is the picture's, unless the pointer is busy with something else.
    pub fn show(&mut self, ui: &Ui, cx: &mut Context, canvas: &Canvas, response: Option<&Response>) {
        if canvas.route.is_in_use() {
            canvas.paint_curve(ui.painter(), if canvas.route.is_blank { 0.4 } else { 1.0 });
        }
        if let Some(index) = cx.workspace.doomed_point.take() {
            remove_point(cx, canvas.route, index);
        }
        if !canvas.route.is_blank {
            canvas.handles(ui, cx);
        }
        let Some(response) = response else { return };
        if response.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        if response.contains_pointer() {
            cx.workspace.hint =
                "Click or draw to lead the path on · Click the curve to add a point · Right-click a point to remove it";
        }
        self.follow_stroke(ui, cx, canvas, response);
        if response.clicked()
            && let Some(position) = response.interact_pointer_pos()
        {
            canvas.click(cx, canvas.place_at(position));
        }
    }

    fn follow_stroke(&mut self, ui: &Ui, cx: &mut Context, canvas: &Canvas, response: &Response) {
        if response.drag_started_by(PointerButton::Primary) {
            let origin = ui.input(|input| input.pointer.press_origin());
            self.stroke = Some(origin.map(|position| canvas.place_at(position)).into_iter().collect());
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.stroke = None;
        }
        let Some(stroke) = &mut self.stroke else { return };
        // A quick hand passes many places in one frame.
        ui.input(|input| {
            for event in &input.events {
                match *event {
                    egui::Event::PointerMoved(position) => stroke.push(canvas.place_at(position)),
                    egui::Event::PointerButton { pressed: false, .. } => break,
                    _ => {}
                }
            }
        });
        ui.painter().line(stroke.iter().map(|place| canvas.on_screen(*place)).collect(), (2.0, Color32::WHITE));
        if !response.dragged()
            && let Some(stroke) = self.stroke.take()
            && let Some(&first) = stroke.first()
        {
            canvas.route.draw(cx, first, |sketch| sketch.append_stroke(&stroke));
            cx.workspace.path_point = None;
        }
    }
}

impl Canvas<'_> {
    fn on_screen(&self, place: Vec2) -> Pos2 {
        self.screen.from_playfield(self.route.shown(place))
    }

    fn place_at(&self, position: Pos2) -> Vec2 {
        self.route.shown(self.screen.to_playfield(position))
    }

    pub fn paint_curve(&self, painter: &Painter, opacity: f32) {
        let line: Vec<_> = self.route.sketch.curve().into_iter().map(|(_, at)| self.on_screen(at)).collect();
        painter.line(line.clone(), (4.0, Color32::from_black_alpha(130).gamma_multiply(opacity)));
        let colour = OVER_ART.accent.gamma_multiply(opacity);
        if let [.., before, end] = line[..]
            && before != end
        {
            let back = (before - end).normalized() * 11.0;
            let wings =
                [end + back * 1.6 + back.rot90() * 0.5, end + back * 0.4, end + back * 1.6 - back.rot90() * 0.5];
            painter.add(Shape::convex_polygon(wings.into(), colour, egui::Stroke::NONE));
        }
        painter.line(line, (2.0, colour));
    }

    fn click(&self, cx: &mut Context, place: Vec2) {
        let route = self.route;
        let is_on_curve = route.sketch.nearest(place).is_some_and(|(_, distance)| distance * self.screen.scale <= NEAR);
        let mut added = None;
        if is_on_curve && !route.is_blank {
            route.change(cx, "Add a path point", |sketch| added = sketch.insert(place));
        } else {
            route.draw(cx, place, |sketch| {
                // A first click out of sight is only the start. The next takes the place of its copy.
                if let [_, start, end, _] = sketch.places[..]
                    && start == end
                {
                    sketch.drag(2, place);
                } else {
                    sketch.append(place, Manner::PLAIN);
                }
                added = Some(sketch.passed().end - 1);
            });
        }
        cx.workspace.path_point = added;
    }

    fn handles(&self, ui: &Ui, cx: &mut Context) {
        let route = self.route;
        let sketch = &route.sketch;
        let last = sketch.points.len() - 1;
        // An outer point has a handle only where it shapes the curve.
        for (outer, end) in [(0, 1), (last, last - 1)] {
            if sketch.places[outer] != sketch.places[end] && !sketch.points[end].manner.corner {
                let line =
                    [outer, end].map(|index| ui.clip_rect().expand(20.0).clamp(self.on_screen(sketch.places[index])));
                ui.painter().extend(Shape::dashed_line(&line, (1.0, Color32::GRAY), 4.0, 4.0));
                self.handle(ui, cx, outer, Color32::GRAY);
            }
        }
        for index in sketch.passed() {
            let at = self.on_screen(sketch.places[index]);
            let manner = sketch.points[index].manner;
            if cx.workspace.path_point == Some(index) {
                ui.painter().circle_stroke(at, 9.0, (1.5, Color32::WHITE));
            }
            if manner.corner {
                ui.painter().rect_filled(
                    egui::Rect::from_center_size(at, egui::Vec2::splat(11.0)),
                    0.0,
                    Color32::WHITE,
                );
            }
            paint_manner(ui.painter(), at, manner);
            self.handle(ui, cx, index, if index == 1 { OVER_ART.good } else { OVER_ART.accent });
        }
    }

    fn handle(&self, ui: &Ui, cx: &mut Context, index: usize, colour: Color32) {
        let route = self.route;
        let name = match index {
            0 => format!("{}Lead-in", self.prefix),
            _ if index + 1 == route.sketch.points.len() => format!("{}Lead-out", self.prefix),
            _ => format!("{}Point {index}", self.prefix),
        };
        let response = widgets::handle(ui, self.on_screen(route.sketch.places[index]), &name, colour);
        if response.clicked() || response.drag_started() {
            cx.workspace.path_point = Some(index);
        }
        if let Some(to) = dragged_to(&response) {
            route.change(cx, "Move a path point", |sketch| sketch.drag(index, self.place_at(to)));
        }
        if response.secondary_clicked() {
            remove_point(cx, route, index);
        }
    }
}

fn remove_point(cx: &mut Context, route: &Route, index: usize) {
    let mut is_removed = false;
    route.change(cx, "Remove a path point", |sketch| is_removed = sketch.remove(index));
    if !is_removed {
        cx.notice("A path keeps its two ends. Clear it to start again.");
    }
    cx.workspace.path_point = None;
}

fn paint_manner(painter: &Painter, at: Pos2, manner: Manner) {
    let speed = (manner.speed != 1.0).then(|| format!("×{}", manner.speed));
    let wait = (manner.wait > 0.0).then(|| format!("wait {}", manner.wait));
    let text = wait.into_iter().chain(speed).collect::<Vec<_>>().join(", ");
    if !text.is_empty() {
        let plate = widgets::theme::PLATE;
        widgets::pill(painter, at + egui::vec2(11.0, 0.0), egui::Align2::LEFT_CENTER, &text, plate, Color32::WHITE);
    }
}
