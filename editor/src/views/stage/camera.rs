//! Which part of the map shows, and how large.

use std::ops::Range;

use curtain_shared::model::{Axes, Orientation, Point, Settings, Stage};
use egui::emath::TSTransform;
use egui::{CursorIcon, Key, PointerButton, Pos2, Rect, Response, Ui, Vec2, pos2, vec2};

pub struct Camera {
    rect: Rect,
    /// A cell's size in the map's pixels.
    tile: Vec2,
    axes: Axes,
    /// The map's columns and rows.
    size: Point,
    /// The cell in the middle of the edge that a stage is read from, the bottom or the left. It stays put on resizing.
    anchor: Point,
    zoom: f32,
    /// The zoom fits the stage's width into the view, until the user zooms.
    fits: bool,
    stage: Option<String>,
}

/// Zoomed out any further, a frame would hold too many tiles.
const SMALLEST_CELL: f32 = 3.0;
const MOST_ZOOM: f32 = 8.0;

impl Default for Camera {
    fn default() -> Self {
        Self {
            rect: Rect::ZERO,
            tile: vec2(32.0, 32.0),
            axes: Axes::default(),
            size: (0.0, 0.0),
            anchor: (0.0, 0.0),
            zoom: 1.0,
            fits: true,
            stage: None,
        }
    }
}

impl Camera {
    /// Takes this frame's place in the window, and keeps the map in view.
    pub fn frame(&mut self, rect: Rect, settings: &Settings, stage: &Stage, name: &str) {
        let is_another = self.stage.as_deref() != Some(name) || self.axes.orientation != stage.scrolls;
        let is_resized = self.size != (stage.columns.into(), stage.rows.into());
        let (mut across, row) = self.axes.upright(self.anchor);
        // A stage grows and shrinks at its far end, so the view keeps its distance from the start.
        let from_start = self.axes.length - row;
        self.rect = rect;
        self.tile = vec2(settings.tile.0.max(1) as f32, settings.tile.1.max(1) as f32);
        self.axes = stage.axes();
        self.size = (stage.columns.into(), stage.rows.into());
        let (width, length) = stage.scrolls.swap(self.size);
        let screen_rows = stage.scrolls.swap(settings.screen_cells()).1;
        if is_another {
            self.stage = Some(name.to_owned());
            self.fits = true;
        }
        if self.fits {
            self.set_zoom(self.fitting_zoom(width, screen_rows));
        }
        let room_across = f64::from(self.upright(rect.size() / self.cell_size()).x);
        if self.fits || is_resized && width <= room_across {
            across = width / 2.0;
        }
        let in_view = self.rows_in_view();
        let row = match length - from_start {
            // The first screen is no place for events, so the rows after it show too.
            _ if is_another && stage.aligned => (length - screen_rows + in_view * 0.6).min(length + 1.0),
            _ if is_another => length + 1.0,
            row if is_resized => row.max(in_view - 1.0).min(length + 1.0),
            row => row,
        };
        // Some of the map always stays in view.
        let row = row.clamp((in_view / 4.0).min(length + 1.0), length + in_view / 2.0);
        self.anchor = self.axes.as_seen((across.clamp(0.0, width), row));
    }

    /// The whole width shows. A sideways stage's screen is longer than it is wide, and that has to show whole too.
    fn fitting_zoom(&self, width: f64, screen_rows: f64) -> f32 {
        let room = self.upright(self.rect.size());
        let tile = self.upright(self.tile);
        let across = ((room.x - 16.0) / (width as f32 * tile.x)).min(1.5);
        match self.axes.orientation {
            Orientation::Up => across,
            Orientation::Right => across.min(room.y / (screen_rows as f32 * 1.25 * tile.y)),
        }
    }

    /// From a width and a height to sizes across and along the stage.
    fn upright(&self, size: Vec2) -> Vec2 {
        self.axes.orientation.swap((size.x, size.y)).into()
    }

    fn rows_in_view(&self) -> f64 {
        (self.upright(self.rect.size()).y / self.row_size()).into()
    }

    fn anchor_on_screen(&self) -> Pos2 {
        match self.axes.orientation {
            Orientation::Up => self.rect.center_bottom(),
            Orientation::Right => self.rect.left_center(),
        }
    }

    pub fn refit(&mut self) {
        self.fits = true;
    }

    fn set_zoom(&mut self, zoom: f32) {
        self.zoom = zoom.min(MOST_ZOOM).max(SMALLEST_CELL / self.tile.min_elem());
    }

    /// Pans and zooms as the pointer asks. Says whether the pointer is busy with that.
    pub fn steer(&mut self, ui: &Ui, response: &Response) -> bool {
        let is_space_held = ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().text_edit_focused();
        let is_panning = response.dragged_by(PointerButton::Middle) || is_space_held && response.dragged();
        if is_panning {
            self.pan(response.drag_delta());
            self.fits &= self.upright(response.drag_delta()).x == 0.0;
        }
        if let Some(pointer) = response.hover_pos() {
            let (zoom, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
            // The wheel goes along the stage.
            self.pan(self.upright(scroll));
            self.fits &= zoom == 1.0 && scroll.x == 0.0;
            if zoom != 1.0 {
                let cell = self.to_cells(pointer);
                self.set_zoom(self.zoom * zoom);
                self.pan(pointer - self.to_screen(cell));
            }
            if is_space_held || is_panning {
                ui.ctx().set_cursor_icon(if is_panning { CursorIcon::Grabbing } else { CursorIcon::Grab });
            }
        }
        // A drag past either end of the view scrolls.
        if response.dragged()
            && !is_panning
            && let Some(pointer) = response.interact_pointer_pos()
        {
            let beyond = self.upright(pointer - self.rect.clamp(pointer)).y;
            if beyond != 0.0 {
                self.pan(self.upright(vec2(0.0, -beyond.clamp(-60.0, 60.0) * 0.3)));
                ui.ctx().request_repaint();
            }
        }
        is_space_held || is_panning
    }

    fn pan(&mut self, by: Vec2) {
        let cells = by / self.cell_size();
        self.anchor = (self.anchor.0 - f64::from(cells.x), self.anchor.1 - f64::from(cells.y));
    }

    /// Puts an upright row this part of the way from the far end of the view.
    pub fn scroll_to(&mut self, row: f64, part: f64) {
        let across = self.axes.upright(self.anchor).0;
        self.anchor = self.axes.as_seen((across, row + self.rows_in_view() * (1.0 - part)));
    }

    /// Scrolls to an upright row, unless it is well in view.
    pub fn reveal(&mut self, row: f64) {
        let margin = f64::from(12.0 / self.row_size());
        let rows = self.visible_rows();
        if !(rows.start + margin..rows.end - margin).contains(&row) {
            self.scroll_to(row, 0.7);
        }
    }

    pub fn axes(&self) -> Axes {
        self.axes
    }

    pub fn map_rect(&self) -> Rect {
        self.rect_of((0.0, 0.0), self.size)
    }

    /// The points from one upright row to the next.
    pub fn row_size(&self) -> f32 {
        self.upright(self.cell_size()).y
    }

    /// The upright rows in view.
    pub fn visible_rows(&self) -> Range<f64> {
        let nearest = self.axes.row_of(self.anchor);
        nearest - self.rows_in_view()..nearest
    }

    pub fn row_at(&self, position: Pos2) -> f64 {
        self.axes.row_of(self.to_cells(position))
    }

    /// The line through a rectangle that an upright row lies on.
    pub fn across(&self, row: f64, rect: Rect) -> [Pos2; 2] {
        let at = self.to_screen(self.axes.as_seen((0.0, row)));
        match self.axes.orientation {
            Orientation::Up => [pos2(rect.left(), at.y), pos2(rect.right(), at.y)],
            Orientation::Right => [pos2(at.x, rect.top()), pos2(at.x, rect.bottom())],
        }
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// In points.
    pub fn cell_size(&self) -> Vec2 {
        self.tile * self.zoom
    }

    pub fn to_screen(&self, (column, row): Point) -> Pos2 {
        let along = |cells: f64, size: f32| {
            if cells.is_nan() { 0.0 } else { (cells * f64::from(size)).clamp(-1e7, 1e7) as f32 }
        };
        self.anchor_on_screen()
            + vec2(along(column - self.anchor.0, self.cell_size().x), along(row - self.anchor.1, self.cell_size().y))
    }

    pub fn to_cells(&self, position: Pos2) -> Point {
        let cells = (position - self.anchor_on_screen()) / self.cell_size();
        (self.anchor.0 + f64::from(cells.x), self.anchor.1 + f64::from(cells.y))
    }

    pub fn rect_of(&self, a: Point, b: Point) -> Rect {
        Rect::from_two_pos(self.to_screen(a), self.to_screen(b))
    }

    /// The cells at the top left and the bottom right corner.
    pub fn visible(&self) -> (Point, Point) {
        (self.to_cells(self.rect.min), self.to_cells(self.rect.max))
    }

    /// For a scene in the map's pixels that counts from the view's top left corner.
    pub fn screen_from_scene(&self) -> TSTransform {
        TSTransform::new(self.rect.min.to_vec2(), self.zoom)
    }
}
