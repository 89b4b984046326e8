//! An image with its grid, in which cells can be selected.

use curtain_shared::model::{Pair, Project, Tileset};
use curtain_view::art;
use egui::{Align2, Color32, Pos2, Rect, StrokeKind, Ui, vec2};

use crate::edits::tiles::{Area, Cell};
use crate::widgets::theme::{INK, OVER_ART, PLATE};
use crate::widgets::{self, Icon};

pub struct Sheet<'a> {
    cells: &'a Tileset,
    corner: Pos2,
    scale: f32,
    /// The cells from where the button went down to where the pointer is, while it is down.
    pub dragged: Option<Area>,
    pub hovered: bool,
}

impl<'a> Sheet<'a> {
    /// As wide as there is room, with cells of at least `least` points. `None` where the image is missing.
    pub fn show(ui: &mut Ui, project: &Project, cells: &'a Tileset, name: &str, least: f32) -> Option<Self> {
        let Some(image) = art::image(project, &cells.image) else {
            widgets::empty_state(ui, &format!("The image {} is missing or damaged.", cells.image));
            return None;
        };
        let size = vec2(image.size().0 as f32, image.size().1 as f32);
        let count = cells.tiles_in(image.size());
        let scale = (ui.available_width() / size.x).min(3.0).max((least / cells.tile.0.max(1) as f32).min(3.0));
        let rect = Rect::from_min_size(ui.cursor().min, size * scale);
        let response = widgets::canvas(ui, rect, name);
        ui.painter().rect_filled(rect, 0.0, OVER_ART.raised);
        image.paint(ui.painter(), art::region(Pair(0, 0), image.size()), rect);
        let mut sheet = Self { cells, corner: rect.min, scale, dragged: None, hovered: response.hovered() };

        let cell_at = |position: Pos2| -> Cell {
            let pixel = (position - rect.min) / scale - vec2(cells.margin.0 as f32, cells.margin.1 as f32);
            let along = |pixel: f32, tile: u32, count: u32| {
                ((pixel / (tile as f32 + cells.spacing as f32)) as i32).min(count as i32 - 1).max(0)
            };
            (along(pixel.x, cells.tile.0, count.0), along(pixel.y, cells.tile.1, count.1))
        };
        let visible = ui.clip_rect().intersect(rect);
        let has_room_for_grid = cells.tile.0.min(cells.tile.1) as f32 * scale >= 12.0;
        if has_room_for_grid && let Some(seen) = Area::between(cell_at(visible.min), cell_at(visible.max)).within(count)
        {
            for cell in seen.cells() {
                ui.painter().rect_stroke(
                    sheet.rect_of(Area::between(cell, cell)),
                    0.0,
                    (0.5, Color32::from_black_alpha(90)),
                    StrokeKind::Inside,
                );
            }
        }
        if let Some(at) = widgets::primary_pointer(ui, &response) {
            let from = ui.input(|input| input.pointer.press_origin()).unwrap_or(at);
            sheet.dragged = Area::between(cell_at(from), cell_at(at)).within(count);
        }
        Some(sheet)
    }

    fn rect_of(&self, area: Area) -> Rect {
        let point = |Pair(x, y): Pair| vec2(x as f32, y as f32) * self.scale;
        let corner = |cell| self.corner + point(self.cells.corner(pair(cell)));
        Rect::from_min_max(corner(area.min), corner(area.max) + point(self.cells.tile))
    }

    pub fn outline(&self, ui: &Ui, area: Area, colour: Color32) {
        ui.painter().rect_stroke(self.rect_of(area), 0.0, (2.0, colour), StrokeKind::Inside);
    }

    pub fn label(&self, ui: &Ui, area: Area, text: &str, colour: Color32) {
        widgets::pill(ui.painter(), self.rect_of(area).min, Align2::LEFT_TOP, text, colour, INK);
    }

    pub fn badge(&self, ui: &Ui, area: Area, icon: Icon, colour: Color32) {
        let rect = Align2::RIGHT_BOTTOM.anchor_size(self.rect_of(area).max, vec2(13.0, 13.0));
        ui.painter().rect_filled(rect, 2.0, PLATE);
        icon.paint(ui.painter(), rect, colour);
    }
}

pub fn pair((column, row): (i32, i32)) -> Pair {
    Pair(column as u32, row as u32)
}
