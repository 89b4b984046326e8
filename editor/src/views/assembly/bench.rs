//! The picture of the assembly, in which parts are dropped, moved and turned.

use curtain_runtime::math::{Shape, Vec2, vec2};
use curtain_shared::model::{Attachment, Map, Num, Project};
use curtain_shared::part::{Folder, Part};
use curtain_view::art::SpriteArt;
use curtain_view::scene::{Pose, Scene};
use curtain_view::screen::Screen;
use egui::{Align2, Color32, FontId, Painter, Rect, Sense, Ui};

use super::{DraggedClass, Subject, piece};
use crate::context::{Context, Request};
use crate::edits::assembly::{self, Placed};
use crate::panels::playtest::overlays::paint_turned_shape;
use crate::widgets;
use crate::widgets::gesture::{Gesture, is_pointer_held};
use crate::widgets::theme::{OVER_ART, PLATE};

#[derive(Default)]
pub struct Bench {
    /// Dragging the selected part moves its pivot, and leaves its picture.
    pub moves_pivot: bool,
    /// Points for each pixel. It is fitted anew whenever nothing is dragged.
    zoom: Option<f32>,
    /// With the part as it lay when the drag began.
    gesture: Gesture<Placed>,
}

/// The bench on screen in one frame.
struct Canvas<'a> {
    subject: Subject<'a>,
    project: &'a Project,
    /// Its corner is the hull's centre.
    screen: Screen,
    painter: Painter,
    /// From the back to the front.
    placed: Vec<Placed>,
    front: Vec2,
}

/// The room around the assembly for more parts, in pixels.
const ROOM: f32 = 36.0;
/// A drag this near to its parent's centre line lands on it, in points.
const SNAP: f32 = 4.0;
/// From the edge of a part to the handle that turns it, in points.
const ARM: f32 = 22.0;

impl Bench {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, subject: Subject) {
        let rect = ui.available_rect_before_wrap();
        let background = widgets::canvas(ui, rect, "Assembly");
        let mut placed = assembly::lay_out(cx.project, subject.class);
        placed.sort_by_key(|placed| placed.layer);
        // Art that is side on shows as it is drawn.
        let framing = SpriteArt::find(cx.project, subject.class.sprite(&Map::default())).framing();
        let zoom = match self.zoom {
            Some(zoom) if is_pointer_held(ui) => zoom,
            _ => fitting_zoom(cx.project, &placed, framing.orientation.swap((rect.width(), rect.height()))),
        };
        self.zoom = Some(zoom);
        if self.gesture.is_aborted_now(ui) {
            cx.requests.push(Request::AbortGesture);
        }
        let is_ship = matches!(subject.owner, Part::Named(Folder::Ships, _));
        let canvas = Canvas {
            subject,
            project: cx.project,
            screen: Screen { rect: Rect::from_min_size(rect.center(), rect.size()), scale: zoom, framing },
            painter: ui.painter_at(rect),
            placed,
            front: vec2(0.0, if is_ship { -1.0 } else { 1.0 }),
        };
        canvas.paint(rect, subject.selected(cx));
        if background.clicked() {
            cx.workspace.piece = piece("");
        }
        for placed in canvas.placed.iter().filter(|placed| !placed.name.is_empty() && !placed.is_inner) {
            self.body(ui, cx, &canvas, placed);
        }
        if subject.is_own {
            if let Some(placed) = subject.selected(cx).and_then(|name| canvas.find(name)) {
                self.arm(ui, cx, &canvas, placed);
            }
            canvas.take_drop(ui, cx, rect);
        }
    }

    /// A part's picture, to select and to drag.
    fn body(&mut self, ui: &Ui, cx: &mut Context, canvas: &Canvas, placed: &Placed) {
        let Canvas { subject, screen, .. } = *canvas;
        let area = canvas.area(placed).intersect(canvas.painter.clip_rect());
        let response = ui.interact(area, ui.scope_id().with(("part", &placed.name)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Part {}", placed.name)));
        if response.is_pointer_button_down_on() || response.clicked() {
            cx.workspace.piece = piece(&placed.name);
        }
        if !subject.is_own {
            return;
        }
        if response.hovered() {
            let part = subject.class.parts[placed.name.as_str()].1;
            cx.workspace.hint = match (&part.x, &part.y) {
                (Num::Formula(_), _) | (_, Num::Formula(_)) => "A formula places it, and a drag leaves that as it is",
                _ if self.moves_pivot => "Drag to where it is to turn about",
                _ => "Drag to move it",
            };
        }
        let Some((to, start)) = self.gesture.of(&response, || placed.clone()) else { return };
        if self.moves_pivot {
            let to = screen.to_playfield(to);
            return subject
                .change(cx, "Move a pivot", &placed.name, move |part| assembly::move_pivot(part, &start, to));
        }
        let Some(from) = ui.input(|input| input.pointer.press_origin()) else { return };
        let at = canvas.snapped(start.parent.own(start.pivot + screen.to_playfield(to) - screen.to_playfield(from)));
        subject.change(cx, "Move a part", &placed.name, move |part| assembly::seat(part, at));
    }

    /// The handle that turns a part about its pivot.
    fn arm(&mut self, ui: &Ui, cx: &mut Context, canvas: &Canvas, placed: &Placed) {
        let Canvas { subject, screen, front, .. } = *canvas;
        if matches!(subject.class.parts[placed.name.as_str()].1.angle, Num::Formula(_)) {
            return;
        }
        let facing = front.turned(placed.frame.rotation());
        let to_edge = (placed.frame.centre - placed.pivot).dot(facing) + half(canvas.project, placed).y;
        let tip = screen.from_playfield(placed.pivot + facing * (to_edge.max(0.0) + ARM / screen.scale));
        let tip = canvas.painter.clip_rect().shrink(7.0).clamp(tip);
        canvas.painter.line_segment([screen.from_playfield(placed.pivot), tip], (1.0, OVER_ART.waiting));
        let response = widgets::handle(ui, tip, "Turn the part", OVER_ART.waiting);
        if response.hovered() {
            cx.workspace.hint = "Drag to turn it · Hold Shift for steps of 15°";
        }
        let Some((to, start)) = self.gesture.of(&response, || placed.clone()) else { return };
        let step = if ui.input(|input| input.modifiers.shift) { 15.0 } else { 1.0 };
        let degrees = ((screen.to_playfield(to) - start.pivot).unturned(front).degrees() / step).round() * step;
        subject.change(cx, "Turn a part", &placed.name, move |part| assembly::turn(part, start.parent, degrees));
    }
}

impl Canvas<'_> {
    /// The hull for an empty name.
    fn find(&self, name: &str) -> Option<&Placed> {
        self.placed.iter().find(|placed| placed.name == name && !placed.is_inner)
    }

    /// The upright rectangle around a part's picture.
    fn area(&self, placed: &Placed) -> Rect {
        let half = outline(self.project, placed).turned(placed.frame.rotation()).half;
        let [one, other] = [placed.frame.centre - half, placed.frame.centre + half];
        Rect::from_two_pos(self.screen.from_playfield(one), self.screen.from_playfield(other))
    }

    fn snapped(&self, at: Vec2) -> Vec2 {
        let along = |pixels: f32| if pixels.abs() * self.screen.scale < SNAP { 0.0 } else { pixels };
        vec2(along(at.x), along(at.y))
    }

    fn paint(&self, rect: Rect, selected: Option<&str>) {
        let Self { painter, screen, .. } = self;
        painter.rect_filled(rect, 0.0, OVER_ART.canvas);
        let axis = (1.0, Color32::from_white_alpha(18));
        painter.vline(rect.center().x, rect.y_range(), axis);
        painter.hline(rect.x_range(), rect.center().y, axis);
        let mut scene = Scene::default();
        for placed in self.placed.iter().filter(|placed| !placed.sprite.is_empty()) {
            let sprite = SpriteArt::find(self.project, &placed.sprite);
            let pose = Pose { flip: placed.frame.flip, ..Pose::turned(self.front, placed.frame.rotation()) };
            scene.add(&sprite.image, sprite.posed(0, placed.frame.centre, pose));
        }
        screen.paint_in_field(painter, scene);
        for placed in &self.placed {
            let is_selected = selected == Some(&placed.name) && !placed.is_inner;
            // Nothing hits a ship's parts.
            if self.front.y > 0.0 {
                self.stroke(placed, &placed.hitbox, OVER_ART.error.gamma_multiply(if is_selected { 0.9 } else { 0.3 }));
            }
            if is_selected {
                self.paint_selection(placed);
            }
        }
        if self.placed.len() == 1 && self.subject.is_own {
            let at = rect.center_bottom() - egui::vec2(0.0, 10.0);
            let ink = Color32::from_white_alpha(150);
            painter.text(at, Align2::CENTER_BOTTOM, "Drag a part here from the shelf", FontId::proportional(12.0), ink);
        }
    }

    fn paint_selection(&self, placed: &Placed) {
        let Self { painter, screen, .. } = self;
        let mut around = outline(self.project, placed);
        around.half += vec2(2.0, 2.0);
        self.stroke(placed, &around, OVER_ART.accent);
        let pivot = screen.from_playfield(placed.pivot);
        let link = [screen.from_playfield(placed.parent.centre), pivot];
        painter.extend(egui::Shape::dashed_line(&link, (1.0, OVER_ART.accent), 4.0, 4.0));
        let trail = self.subject.class.parts[placed.name.as_str()].1.trail as f32;
        painter.circle_stroke(pivot, trail * screen.scale, (1.0, OVER_ART.accent.gamma_multiply(0.5)));
        painter.circle(pivot, 3.5, Color32::WHITE, (1.5, Color32::BLACK));
    }

    fn stroke(&self, placed: &Placed, shape: &Shape, colour: Color32) {
        paint_turned_shape(&self.painter, &self.screen, placed.frame.centre, placed.frame.rotation(), shape, colour);
    }

    /// Shows a class that is dragged over the bench, and adds it to the part that it is dropped on.
    fn take_drop(&self, ui: &Ui, cx: &mut Context, rect: Rect) {
        let Some(dragged) = egui::DragAndDrop::payload::<DraggedClass>(ui.ctx()) else { return };
        let Some(pointer) = ui.ctx().pointer_interact_pos().filter(|pointer| rect.contains(*pointer)) else { return };
        let beneath = self.placed.iter().rfind(|placed| self.area(placed).contains(pointer));
        let Some(parent) = self.find(beneath.map_or("", |placed| &placed.name)) else { return };
        if let Some(class) = self.project.class(&dragged.0) {
            let sprite = SpriteArt::find(self.project, class.sprite(&Map::default()));
            let place = Rect::from_center_size(pointer, sprite.size() * self.screen.scale);
            sprite.paint(&self.painter, place, 0, f32::MAX);
        }
        let label = format!("on {}", if parent.name.is_empty() { "the hull" } else { &parent.name });
        widgets::pill(&self.painter, pointer + egui::vec2(14.0, 10.0), Align2::LEFT_TOP, &label, PLATE, Color32::WHITE);
        if ui.input(|input| input.pointer.any_released()) {
            let mut part = Attachment { class: dragged.0.clone(), on: parent.name.clone(), ..Attachment::default() };
            assembly::seat(&mut part, self.snapped(parent.frame.own(self.screen.to_playfield(pointer))));
            self.subject.add(cx, part);
        }
    }
}

/// Half the size of a part's picture. One without a picture still needs something to be held by.
fn half(project: &Project, placed: &Placed) -> Vec2 {
    project.sprite_size(&placed.sprite).map_or(vec2(8.0, 8.0), |size| Vec2::from(size) * 0.5)
}

fn outline(project: &Project, placed: &Placed) -> Shape {
    Shape { half: half(project, placed), ..Shape::default() }
}

/// It changes in steps, so that a small move does not rescale the picture.
fn fitting_zoom(project: &Project, placed: &[Placed], (width, height): (f32, f32)) -> f32 {
    let reach =
        |placed: &Placed| placed.frame.centre.abs() + outline(project, placed).turned(placed.frame.rotation()).half;
    let half = placed.iter().map(reach).fold(Vec2::ZERO, Vec2::max) + vec2(ROOM, ROOM);
    let zoom = (width / half.x).min(height / half.y) / 2.0;
    [4.0, 3.0, 2.0, 1.5, 1.0, 0.75, 0.5].into_iter().find(|step| *step <= zoom).unwrap_or(zoom.max(0.02))
}
