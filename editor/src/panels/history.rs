//! The undo history.

use egui::{RichText, Ui};

use crate::context::{Context, Request};
use crate::widgets;

pub fn show(ui: &mut Ui, cx: &mut Context) {
    let history = cx.document.history();
    if history.is_empty() {
        return widgets::empty_state(ui, "Each edit appears here. Click one to go back to it.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().id_salt("history").auto_shrink(false).stick_to_bottom(true).show_rows(
        ui,
        20.0,
        history.len(),
        |ui, steps| {
            for step in steps {
                let mut label = RichText::new(history.label(step).unwrap_or_default());
                if step > history.position() {
                    label = label.weak();
                }
                if ui.selectable_label(step == history.position(), label).clicked() {
                    cx.requests.push(Request::GoToStep(step));
                }
            }
        },
    );
}
