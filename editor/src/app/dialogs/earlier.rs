//! File › Earlier versions: what saves have replaced or deleted, to bring back.

use std::time::Duration;

use curtain_shared::error::Error;
use egui::{Align, Label, Layout, RichText, Ui};

use super::{Outcome, choose, error_text, first_field};
use crate::app::Editor;
use crate::document::{EarlierSave, EarlierVersions, KeptFile};
use crate::widgets::{matches_query, note};
use crate::words::counted;

pub struct EarlierDialog {
    saves: Vec<EarlierSave>,
    query: String,
    error: String,
    is_new: bool,
}

/// A line of the list: the heading of a save, or one of its files.
#[derive(Clone, Copy)]
struct Row<'a> {
    save: &'a EarlierSave,
    file: Option<&'a KeptFile>,
}

const ROW_HEIGHT: f32 = 22.0;
const LIST_HEIGHT: f32 = 280.0;

impl EarlierDialog {
    pub fn new(editor: &Editor) -> Self {
        let (saves, faults) = EarlierVersions::new(&editor.data).of(&editor.document);
        Self {
            saves,
            query: String::new(),
            error: faults.into_iter().take(3).collect::<Vec<_>>().join("\n"),
            is_new: true,
        }
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for save in &self.saves {
            let mut files = save.files.iter().filter(|file| matches_query(&file.path, &self.query)).peekable();
            if files.peek().is_some() {
                rows.push(Row { save, file: None });
                rows.extend(files.map(|file| Row { save, file: Some(file) }));
            }
        }
        rows
    }
}

impl Editor {
    pub(super) fn earlier_dialog(&mut self, ui: &mut Ui, dialog: &mut EarlierDialog) -> Outcome {
        ui.heading("Earlier versions");
        let days = EarlierVersions::DAYS;
        let megabytes = EarlierVersions::MEGABYTES;
        note(
            ui,
            &format!(
                "Whatever a save replaces or deletes is kept for {days} days, up to {megabytes} MB. \
                 Bringing a file back is one undo step, and changes no file until you save."
            ),
        );
        if dialog.saves.is_empty() {
            ui.label("No save has replaced or deleted a file of this project yet.");
        } else {
            ui.horizontal(|ui| {
                ui.label("Find a file");
                first_field(ui, &mut dialog.query, "Find a file", f32::INFINITY, &mut dialog.is_new);
            });
            if let Some(row) = show_rows(ui, &dialog.rows()) {
                match self.bring_back(row) {
                    Ok(()) => return Outcome::Closed,
                    Err(cause) => dialog.error = cause.message,
                }
            }
        }
        error_text(ui, &dialog.error);
        Outcome::after(choose(ui, &[("Close", ())]))
    }

    fn bring_back(&mut self, row: Row) -> Result<(), Error> {
        let files = row.file.map_or(&row.save.files[..], std::slice::from_ref);
        let versions = files.iter().map(|file| row.save.read(file));
        let versions: Vec<_> = versions.collect::<Result<_, _>>()?;
        let first = versions.first().map(|(part, _)| part.clone());
        self.document.put("Bring back an earlier version", versions);
        if let Some(part) = first {
            self.workspace.open_part(&part);
        }
        let what = row.file.map_or_else(|| counted(files.len(), "file"), |file| file.path.clone());
        self.notice = format!("Brought back {what} from before the save {}.", ago(row.save.age));
        Ok(())
    }
}

/// Returns the row whose button was clicked.
fn show_rows<'a>(ui: &mut Ui, rows: &[Row<'a>]) -> Option<Row<'a>> {
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let area = egui::ScrollArea::vertical().min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT);
        area.auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
            for row in &rows[visible] {
                let size = egui::vec2(ui.available_width() - 12.0, ROW_HEIGHT);
                if ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| show_row(ui, *row)).inner
                {
                    clicked = Some(*row);
                }
            }
            if rows.is_empty() {
                ui.weak("Nothing matches.");
            }
        });
    });
    clicked
}

/// Says whether its button was clicked.
fn show_row(ui: &mut Ui, row: Row) -> bool {
    let from_left = Layout::left_to_right(Align::Center);
    let Some(file) = row.file else {
        let count = row.save.files.len();
        let clicked = count > 1 && ui.button(format!("Bring back all {count}")).clicked();
        ui.with_layout(from_left, |ui| ui.strong(format!("Before the save {}", ago(row.save.age))));
        return clicked;
    };
    let clicked = ui.button("Bring back").accessible_name(format!("Bring back {}", file.path)).clicked();
    ui.label(RichText::new(if file.other.is_some() { "replaced" } else { "deleted" }).weak());
    ui.with_layout(from_left, |ui| {
        ui.add_space(12.0);
        ui.add(Label::new(&file.path).truncate());
    });
    clicked
}

fn ago(age: Duration) -> String {
    let span = match age.as_secs() as usize {
        seconds @ ..60 => counted(seconds, "second"),
        seconds @ ..7200 => counted(seconds / 60, "minute"),
        seconds @ ..172_800 => counted(seconds / 3600, "hour"),
        seconds => counted(seconds / 86_400, "day"),
    };
    format!("{span} ago")
}
