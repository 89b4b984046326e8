//! What the middle of the window can show.

pub mod assembly;
pub mod assets;
pub mod class;
mod graph;
pub mod hud;
pub mod path;
pub mod pattern;
pub mod ranks;
pub mod rules;
pub mod settings;
pub mod sheets;
pub mod ship;
pub mod stage;

use egui::Ui;

use crate::context::{Context, Piece};

/// A row of tools along the top of a view. It wraps where the view is narrow.
pub fn toolbar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::NONE.fill(ui.visuals().panel_fill).inner_margin(egui::Margin::symmetric(6, 3));
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            contents(ui);
        });
    });
    ui.add_space(-ui.spacing().item_spacing.y);
}

/// The name of the open class or ship, which selects it as a whole.
fn name_of_whole(ui: &mut Ui, cx: &mut Context, name: &str) {
    let button = ui.selectable_label(cx.workspace.piece == Piece::Whole, egui::RichText::new(name).strong());
    if button.on_hover_text("Its values and parameters").clicked() {
        cx.workspace.piece = Piece::Whole;
    }
    ui.separator();
}

/// A scrolling page with a title, no wider than reads well.
pub fn page(ui: &mut Ui, title: &str, about: &str, contents: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(ui.available_rect_before_wrap(), 0.0, ui.visuals().panel_fill);
    egui::ScrollArea::vertical().id_salt(title).auto_shrink(false).show(ui, |ui| {
        egui::Frame::NONE.inner_margin(14).show(ui, |ui| {
            ui.set_width(ui.available_width().min(720.0));
            ui.heading(title);
            crate::widgets::note(ui, about);
            ui.add_space(8.0);
            contents(ui);
            ui.add_space(crate::panels::problems::ROOM_FOR_MENTIONS);
        });
    });
}
