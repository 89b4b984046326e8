//! A class's path, over its preview and the field's surroundings.

use curtain_runtime::game::Field;
use curtain_runtime::math::Vec2;
use curtain_shared::model::Generator;
use curtain_shared::part::Part;
use curtain_view::scene::{Moment, Scene};
use curtain_view::screen::Screen;
use egui::{Align2, Color32, FontId, Rect, StrokeKind, Ui};

use crate::context::Context;
use crate::panels::path::{Canvas, PathEditor, Route, tools};
use crate::panels::preview;
use crate::playtest::preview::{Opening, Preview};
use crate::widgets;
use crate::widgets::gesture::is_pointer_held;

#[derive(Default)]
pub struct PathView {
    /// Where the field is. It fits the points anew whenever nothing is dragged.
    screen: Option<Screen>,
    editor: PathEditor,
    preview: Preview,
}

/// A mark on the curve for each of this many ticks.
const MARK_EVERY: u32 = 30;

impl PathView {
    pub fn is_busy(&self) -> bool {
        self.preview.is_busy()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, owner: &Part, parameter: &str) {
        let (Part::Named(_, class), Some(route)) = (owner, Route::of_class(cx, owner, parameter)) else {
            return widgets::empty_state(ui, "This has no path. Press Escape to go back.");
        };
        super::toolbar(ui, |ui| {
            tools::whole(ui, cx, &route);
            tools::point(ui, cx, &route);
        });
        let rect = ui.available_rect_before_wrap();
        let response = widgets::canvas(ui, rect, "Path");
        let mut subject = preview::subject(cx, None);
        subject.wave = Some((Generator { class: class.clone(), ..Generator::default() }, subject.middle(cx.project)));
        let field = Field::plain(route.field, subject.orientation);
        let screen = match self.screen {
            Some(held) if is_pointer_held(ui) => held,
            _ => fit(&route, &field, rect),
        };
        self.screen = Some(screen);
        let mut clipped = widgets::clipped_to(ui, rect);
        let opening = Opening { mark_every: Some(MARK_EVERY), ..Opening::default() };
        self.preview.follow(ui.ctx(), cx.build, subject, opening);
        if let Some(cause) = self.preview.failure() {
            widgets::empty_state(&mut clipped, cause);
        }
        self.preview.animate(ui.ctx());
        if let Some((game, world)) = self.preview.moment() {
            let moment = Moment { progress: self.preview.progress(), ..Moment::still(game, world) };
            screen.paint(&screen.painter(&clipped), Scene::of_field(&moment, screen.framing, field.size_as_seen()));
        }
        clipped.painter().rect_stroke(screen.rect, 0.0, (1.0, ui.visuals().weak_text_color()), StrokeKind::Outside);
        paint_marks(&clipped, &screen, self.preview.marks());
        self.editor.show(&clipped, cx, &Canvas { route: &route, screen, prefix: "" }, Some(&response));
    }
}

/// The whole field and all the points, with room around them.
fn fit(route: &Route, field: &Field, space: Rect) -> Screen {
    let framing = field.framing(0.0);
    let size = field.size_as_seen();
    let whole = Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(size.x, size.y));
    let mut bounds = whole.expand2(whole.size() * 0.15);
    for place in &route.sketch.places {
        let at = framing.to_screen(*place);
        bounds.extend_with(egui::pos2(at.x, at.y));
    }
    let scale = (space.shrink(16.0).size() / bounds.size()).min_elem().max(1e-4);
    let rect = Rect::from_min_size(space.center() - bounds.center().to_vec2() * scale, whole.size() * scale);
    Screen { rect, scale, framing }
}

/// Every second mark is a whole second, and is labelled.
fn paint_marks(ui: &Ui, screen: &Screen, marks: &[Vec2]) {
    for (index, at) in marks.iter().enumerate().skip(1) {
        let at = screen.from_playfield(*at);
        let ink = if screen.rect.contains(at) { Color32::WHITE } else { ui.visuals().text_color() };
        if index % 2 == 1 {
            ui.painter().circle_filled(at, 1.8, ink);
            continue;
        }
        ui.painter().circle_filled(at, 3.0, ink);
        let label = format!("{} s", index / 2);
        ui.painter().text(at + egui::vec2(6.0, 0.0), Align2::LEFT_CENTER, label, FontId::proportional(11.0), ink);
    }
}
