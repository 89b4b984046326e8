//! Which part of the map shows, and how large.

use curtain_shared::model::{Pair, Point, Stage};
use egui::emath::TSTransform;
use egui::{CursorIcon, Key, PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2};

pub struct Camera {
    rect: Rect,
    /// A cell's size in the map's pixels.
    tile: Vec2,
    /// The cell in the middle of the bottom edge. A stage is read from the bottom, so that stays put on resizing.
    anchor: Point,
    zoom: f32,
    /// The zoom follows the view's width, until the user zooms.
    fits: bool,
    stage: Option<String>,
}

/// Zoomed out any further, a frame would hold too many tiles.
const SMALLEST_CELL: f32 = 3.0;
const MOST_ZOOM: f32 = 8.0;

impl Default for Camera {
    fn default() -> Self {
        Self { rect: Rect::ZERO, tile: vec2(32.0, 32.0), anchor: (0.0, 0.0), zoom: 1.0, fits: true, stage: None }
    }
}

impl Camera {
    /// Takes this frame's place in the window, and keeps the map in view.
    pub fn frame(&mut self, rect: Rect, tile: Pair, stage: &Stage, name: &str) {
        self.rect = rect;
        self.tile = vec2(tile.0.max(1) as f32, tile.1.max(1) as f32);
        let (columns, rows) = (f64::from(stage.columns), f64::from(stage.rows));
        if self.stage.as_deref() != Some(name) {
            self.stage = Some(name.to_owned());
            self.fits = true;
            self.anchor.1 = rows + 1.0;
        }
        if self.fits {
            self.set_zoom(((rect.width() - 16.0) / (columns as f32 * self.tile.x)).min(1.5));
            self.anchor.0 = columns / 2.0;
        }
        let half = f64::from(rect.height() / self.cell_size().y) / 2.0;
        self.anchor = (self.anchor.0.clamp(0.0, columns), self.anchor.1.clamp(half, rows + half));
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
            self.fits &= response.drag_delta().x == 0.0;
        }
        if let Some(pointer) = response.hover_pos() {
            let (zoom, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
            self.pan(scroll);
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
        // A drag past the top or the bottom edge scrolls.
        if response.dragged()
            && !is_panning
            && let Some(pointer) = response.interact_pointer_pos()
        {
            let beyond = pointer.y - self.rect.y_range().clamp(pointer.y);
            if beyond != 0.0 {
                self.pan(vec2(0.0, -beyond.clamp(-60.0, 60.0) * 0.3));
                ui.ctx().request_repaint();
            }
        }
        is_space_held || is_panning
    }

    fn pan(&mut self, by: Vec2) {
        let cells = by / self.cell_size();
        self.anchor = (self.anchor.0 - f64::from(cells.x), self.anchor.1 - f64::from(cells.y));
    }

    /// Puts a row this part of the way down the view.
    pub fn scroll_to(&mut self, row: f64, part: f32) {
        self.anchor.1 = row + f64::from(self.rect.height() * (1.0 - part) / self.cell_size().y);
    }

    /// Scrolls to a row, unless it is well in view.
    pub fn reveal(&mut self, row: f64) {
        if !self.rect.y_range().shrink(12.0).contains(self.y_of(row)) {
            self.scroll_to(row, 0.7);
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
        self.rect.center_bottom()
            + vec2(along(column - self.anchor.0, self.cell_size().x), along(row - self.anchor.1, self.cell_size().y))
    }

    pub fn y_of(&self, row: f64) -> f32 {
        self.to_screen((0.0, row)).y
    }

    pub fn to_cells(&self, position: Pos2) -> Point {
        let cells = (position - self.rect.center_bottom()) / self.cell_size();
        (self.anchor.0 + f64::from(cells.x), self.anchor.1 + f64::from(cells.y))
    }

    pub fn rect_of(&self, a: Point, b: Point) -> Rect {
        Rect::from_two_pos(self.to_screen(a), self.to_screen(b))
    }

    /// The cells at the top left and the bottom right corner.
    pub fn visible(&self) -> (Point, Point) {
        (self.to_cells(self.rect.min), self.to_cells(self.rect.max))
    }

    /// For a scene in the map's pixels whose y counts from the top of the view.
    pub fn screen_from_scene(&self) -> TSTransform {
        TSTransform::new(vec2(self.to_screen((0.0, 0.0)).x, self.rect.top()), self.zoom)
    }
}
