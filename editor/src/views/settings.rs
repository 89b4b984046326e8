//! The project's settings.

use curtain_shared::path;
use egui::Ui;

use crate::context::Context;

pub fn show(ui: &mut Ui, cx: &mut Context) {
    super::page(ui, "Settings", "What holds for the whole game.", |ui| {
        crate::panels::inspector::search(ui, cx);
        ui.spacing_mut().item_spacing.y = 1.0;
        cx.edit_in_form(cx.form(path!["settings"]), &*cx.project.settings, |form, draft| form.fields(ui, draft));
    });
}
