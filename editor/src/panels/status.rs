//! The status bar: what the pointer can do, and how the project stands.

use egui::{Align, Label, Layout, RichText, Ui};

use crate::context::{BottomTab, Command, Context};
use crate::document::Origin;
use crate::widgets::Theme;
use crate::words::counted;

pub fn show(ui: &mut Ui, cx: &mut Context, hint: &str, notice: &str, is_saving: bool) {
    let theme = Theme::of(ui);
    let small = |text: &str| RichText::new(text).size(12.0);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let errors = cx.problems.iter().filter(|problem| problem.is_error()).count();
            let summary = match (errors, cx.problems.len() - errors) {
                (0, 0) => small("No problems").weak(),
                (0, warnings) => small(&counted(warnings, "warning")).color(theme.warning),
                (errors, 0) => small(&counted(errors, "error")).color(theme.error),
                (errors, warnings) => {
                    small(&format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"))).color(theme.error)
                }
            };
            if ui.add(egui::Button::new(summary).frame(false)).clicked() {
                cx.command(Command::Show(BottomTab::Problems));
            }
            ui.separator();
            let saved = match (cx.document.is_dirty(), cx.document.origin()) {
                _ if is_saving => small("Saving…"),
                (true, _) => small("Unsaved edits"),
                (false, Origin::Folder(_)) => small("Saved").weak(),
                (false, Origin::Sample) => small("The sample: saving makes your own copy").weak(),
                (false, Origin::Pack(_)) => small("A pack: saving makes a project").weak(),
            };
            let label = ui.label(saved);
            if let Some(path) = cx.document.origin().path() {
                label.on_hover_text(path.to_string_lossy());
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let text = if notice.is_empty() { small(hint).weak() } else { small(notice).color(theme.accent) };
                ui.add(Label::new(text).truncate());
            });
        });
    });
}
