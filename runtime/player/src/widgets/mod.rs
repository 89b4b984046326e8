//! What the menus are drawn with. They are laid out on a canvas of fixed size, which is scaled to the window.

mod canvas;
mod list;
mod navigation;

use curtain_shared::model::Project;
use curtain_view::art::SpriteArt;
use egui::{Color32, Rect, Ui, Vec2};

pub use canvas::Canvas;
pub use list::{Cursor, ROW_HEIGHT, Row};
pub use navigation::{Navigation, Navigator};

pub const CANVAS: Vec2 = egui::vec2(576.0, 720.0);

pub const NIGHT: Color32 = Color32::from_rgb(7, 8, 22);
pub const TEXT: Color32 = Color32::from_rgb(240, 238, 250);
pub const DIM: Color32 = Color32::from_rgb(160, 160, 195);
pub const FAINT: Color32 = Color32::from_rgb(62, 62, 98);
pub const GOLD: Color32 = Color32::from_rgb(255, 208, 125);
pub const EMBER: Color32 = Color32::from_rgb(235, 90, 80);

/// The game's backdrop on the playfield, and dimly on the rest of the window.
pub fn paint_backdrop(ui: &Ui, project: &Project, playfield: Rect) {
    let window = ui.max_rect();
    let glow = egui::Shape::gradient_rect(window, egui::Direction::TopDown, [Color32::from_rgb(44, 28, 78), NIGHT]);
    ui.painter().add(glow);
    let name = &project.settings.look.backdrop;
    if name.is_empty() {
        return;
    }
    let art = SpriteArt::find(project, name);
    art.cover(ui.painter(), window);
    ui.painter().rect_filled(window, 0.0, Color32::from_black_alpha(225));
    art.cover(ui.painter(), playfield);
}
