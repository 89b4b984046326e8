//! Text and ornaments, placed in the canvas's coordinates.

use std::cell::Cell;
use std::sync::Arc;

use curtain_shared::model::Project;
use egui::accesskit::Role;
use egui::emath::TSTransform;
use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{
    Align2, Color32, Direction, FontFamily, FontId, Galley, Pos2, Rect, Response, Sense, Shape, StrokeKind, Ui,
    WidgetInfo,
};
use egui::{pos2, vec2};

use super::{CANVAS, DIM, EMBER, FAINT, GOLD, NIGHT, Navigation, TEXT};

pub struct Canvas<'a> {
    pub ui: &'a Ui,
    pub navigation: Navigation,
    to_window: TSTransform,
    family: FontFamily,
    /// Counts the labels, to give each an id.
    labels: Cell<usize>,
}

const MIDDLE: f32 = CANVAS.x / 2.0;
const SIDE_MARGIN: f32 = 24.0;
const WIDEST_TEXT: f32 = CANVAS.x - 2.0 * SIDE_MARGIN;

impl<'a> Canvas<'a> {
    pub fn new(ui: &'a Ui, navigation: Navigation) -> Self {
        Self::within(ui, ui.max_rect(), navigation)
    }

    /// As large as fits in the middle of a part of the window.
    pub fn within(ui: &'a Ui, space: Rect, navigation: Navigation) -> Self {
        let scale = (space.size() / CANVAS).min_elem().max(0.1);
        let to_window = TSTransform::new(space.center().to_vec2() - CANVAS * scale / 2.0, scale);
        Self { ui, navigation, to_window, family: FontFamily::Proportional, labels: Cell::new(0) }
    }

    pub fn in_font_of(self, project: &Project) -> Self {
        Self { family: curtain_view::font::family(self.ui.ctx(), project), ..self }
    }

    /// Where a rectangle of the canvas is in the window.
    pub fn place(&self, rect: Rect) -> Rect {
        self.to_window * rect
    }

    pub fn scale(&self) -> f32 {
        self.to_window.scaling
    }

    /// Darkens all that is behind, so that a menu stands out.
    pub fn veil(&self, opacity: f32) {
        self.ui.painter().rect_filled(self.ui.max_rect(), 0.0, NIGHT.gamma_multiply(opacity));
    }

    /// Darkens the window from a height of the canvas down, softly at first.
    pub fn shade_below(&self, y: f32) {
        let shade = NIGHT.gamma_multiply(0.75);
        let below = self.ui.max_rect().with_min_y((self.to_window * pos2(0.0, y)).y);
        let (edge, rest) = below.split_top_bottom_at_fraction(0.3);
        self.ui.painter().add(Shape::gradient_rect(edge, Direction::TopDown, [Color32::TRANSPARENT, shade]));
        self.ui.painter().rect_filled(rest, 0.0, shade);
    }

    /// A page's title, with a line below it.
    pub fn heading(&self, title: &str, detail: &str) {
        self.veil(0.8);
        self.banner(52.0, title, 30.0);
        self.glow(Rect::from_center_size(pos2(MIDDLE, 80.0), vec2(460.0, 1.5)), GOLD);
        self.centred(100.0, detail, 16.0, DIM);
    }

    /// Large, spaced capitals. They shrink to fit the canvas, then take a second line, and then are cut short.
    pub fn banner(&self, y: f32, text: &str, size: f32) {
        const SMALLEST: f32 = 18.0;
        let width = WIDEST_TEXT * self.scale();
        let lay_out = |size: f32, max_width: f32| {
            let mut job = LayoutJob::single_section(text.to_uppercase(), self.format(size, size * 0.14));
            job.wrap = TextWrapping { max_width, max_rows: 2, ..TextWrapping::default() };
            job.halign = egui::Align::Center;
            self.ui.painter().layout_job(job)
        };
        // A little less than fits, as letters are rounded to pixels.
        let fitting = 0.97 * size * width / lay_out(size, f32::INFINITY).size().x;
        let size = fitting.max(SMALLEST).min(size);
        let galley = lay_out(size, width);
        let rect = Align2::CENTER_CENTER.anchor_size(self.to_window * pos2(MIDDLE, y), galley.size());
        // The font has one weight, so a heavier one is made by overprinting.
        let weight = size * self.scale() * 0.022;
        for (drop, colour) in [(4.5, Color32::from_black_alpha(70)), (2.2, EMBER), (0.0, GOLD)] {
            for step in 0..8 {
                let offset = egui::Vec2::angled(step as f32 * std::f32::consts::FRAC_PI_4) + vec2(0.0, drop);
                self.ui.painter().galley(rect.center_top() + offset * weight, galley.clone(), colour);
            }
        }
        self.announce(rect, text);
    }

    pub fn centred(&self, y: f32, text: &str, size: f32, colour: Color32) {
        self.text(pos2(MIDDLE, y), Align2::CENTER_CENTER, text, size, colour);
    }

    pub fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        self.announce(self.print(at, anchor, self.line(text, size, 0.3, WIDEST_TEXT), colour), text);
    }

    /// Text that wraps, and is cut off at the bottom of its rectangle.
    pub fn paragraph(&self, rect: Rect, text: &str, colour: Color32) {
        const SIZE: f32 = 15.5;
        let font = FontId::new(SIZE * self.scale(), self.family.clone());
        let mut job = LayoutJob::simple(text.to_owned(), font, Color32::PLACEHOLDER, rect.width() * self.scale());
        job.wrap.max_rows = (rect.height() / (SIZE * 1.15)) as usize;
        self.announce(self.print(rect.min, Align2::LEFT_TOP, self.ui.painter().layout_job(job), colour), text);
    }

    /// One line, shortened to a width. Its colour is chosen when it is printed.
    pub(super) fn line(&self, text: &str, size: f32, spacing: f32, width: f32) -> Arc<Galley> {
        let format = self.format(size, spacing);
        let wrap = TextWrapping::truncate_at_width(width * self.scale());
        self.ui.painter().layout_job(LayoutJob { wrap, ..LayoutJob::single_section(text.to_owned(), format) })
    }

    fn format(&self, size: f32, spacing: f32) -> TextFormat {
        let plain = TextFormat::simple(FontId::new(size * self.scale(), self.family.clone()), Color32::PLACEHOLDER);
        TextFormat { extra_letter_spacing: spacing * self.scale(), ..plain }
    }

    /// Returns the place in the window.
    pub(super) fn print(&self, at: Pos2, anchor: Align2, galley: Arc<Galley>, colour: Color32) -> Rect {
        let rect = anchor.anchor_size(self.to_window * at, galley.size());
        let shadow = Color32::from_black_alpha(colour.a() / 4 * 3);
        self.ui.painter().galley(rect.min + vec2(1.0, 1.5) * self.scale(), galley.clone(), shadow);
        self.ui.painter().galley(rect.min, galley, colour);
        rect
    }

    /// A band that fades out to both sides.
    pub fn glow(&self, rect: Rect, colour: Color32) {
        let (left, right) = self.place(rect).split_left_right_at_fraction(0.5);
        for (half, direction) in [(left, Direction::LeftToRight), (right, Direction::RightToLeft)] {
            self.ui.painter().add(Shape::gradient_rect(half, direction, [Color32::TRANSPARENT, colour]));
        }
    }

    pub fn frame(&self, rect: Rect) {
        let stroke = (1.5 * self.scale(), GOLD.gamma_multiply(0.55));
        self.ui.painter().rect_stroke(self.place(rect), 2.0 * self.scale(), stroke, StrokeKind::Outside);
    }

    /// A gauge of slanted cells, of which the first `lit` shine.
    pub fn pips(&self, rect: Rect, lit: usize, count: usize) {
        let rect = self.place(rect);
        let slant = vec2(2.0 * self.scale(), 0.0);
        let width = rect.width() / count as f32;
        for index in 0..count {
            let cell =
                Rect::from_min_size(rect.min + vec2(width * index as f32, 0.0), vec2(width * 0.78, rect.height()));
            let corners = vec![
                cell.left_top() + slant,
                cell.right_top() + slant,
                cell.right_bottom() - slant,
                cell.left_bottom() - slant,
            ];
            let colour = if index < lit { GOLD.lerp_to_gamma(EMBER, index as f32 / count as f32) } else { FAINT };
            self.ui.painter().add(Shape::convex_polygon(corners, colour, egui::Stroke::NONE));
        }
    }

    /// A small triangle that points along `way`.
    pub(super) fn arrow(&self, at: Pos2, way: egui::Vec2, colour: Color32) {
        let corners = [way * 5.0, way.rot90() * -6.0 - way * 4.0, way.rot90() * 6.0 - way * 4.0];
        let corners = corners.map(|corner| self.to_window * (at + corner));
        self.ui.painter().add(Shape::convex_polygon(corners.to_vec(), colour, egui::Stroke::NONE));
    }

    /// Problems, along the top of the window.
    pub fn notices<'n>(&self, notices: impl Iterator<Item = &'n String>) {
        let window = self.ui.max_rect();
        let mut top = self.ui.max_rect().top();
        for notice in notices {
            let text =
                self.ui.painter().layout(notice.clone(), FontId::proportional(14.0), TEXT, window.width() - 16.0);
            let band = Rect::from_x_y_ranges(window.x_range(), top..=top + text.size().y + 10.0);
            self.ui.painter().rect_filled(band, 0.0, Color32::from_rgba_unmultiplied(110, 16, 36, 235));
            self.ui.painter().galley(band.min + vec2(8.0, 5.0), text, TEXT);
            self.announce(band, notice);
            top = band.bottom() + 1.0;
        }
    }

    /// Makes a place in the window clickable. The menus' own cursor stands in for egui's keyboard focus.
    pub fn button(&self, place: Rect, index: usize, label: &str, enabled: bool) -> Response {
        let response = self.ui.interact(place, self.ui.make_persistent_id(("button", index)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, enabled, label));
        response
    }

    /// Tells screen readers of painted text.
    fn announce(&self, place: Rect, text: &str) {
        if !text.is_empty() {
            let id = self.ui.make_persistent_id(("label", self.labels.replace(self.labels.get() + 1)));
            self.ui.interact(place, id, Sense::hover()).widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
        }
    }
}
