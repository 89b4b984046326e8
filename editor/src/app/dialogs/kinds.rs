//! Choosing how a map is imported: the way that it scrolls, and what each kind of object in it becomes.

use std::path::PathBuf;

use curtain_shared::model::Orientation;
use egui::Ui;

use super::{Outcome, choose};
use crate::app::Editor;
use crate::import::{Kind, Survey, Treatment};
use crate::widgets::note;

/// A map that is about to be imported.
#[derive(Clone)]
pub struct KindsDialog {
    pub file: PathBuf,
    /// The project to make. Without it, the map joins the open one.
    pub folder: Option<PathBuf>,
    pub survey: Survey,
}

const NAME_WIDTH: f32 = 180.0;

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Add,
    Update,
    Cancel,
}

impl KindsDialog {
    /// Whether there is any guess that could be wrong.
    pub fn has_questions(&self) -> bool {
        let Survey { kinds, scrolls, earlier, .. } = &self.survey;
        !kinds.is_empty() || !earlier.is_empty() || *scrolls != Orientation::Up
    }
}

impl Editor {
    pub(super) fn kinds_dialog(&mut self, ui: &mut Ui, dialog: &mut KindsDialog) -> Outcome {
        let survey = &mut dialog.survey;
        ui.heading(format!("Import {}", dialog.file.file_name().unwrap_or_default().to_string_lossy()));
        ui.horizontal(|ui| {
            ui.label("A new stage scrolls");
            ui.selectable_value(&mut survey.scrolls, Orientation::Up, "Up");
            ui.selectable_value(&mut survey.scrolls, Orientation::Right, "Right");
        });
        if !survey.kinds.is_empty() {
            ui.strong("What are these objects?");
            note(
                ui,
                "Each kind of enemy becomes a class, and each of its objects a generator. Scenery is painted on the map.",
            );
            let height = ui.spacing().interact_size.y;
            let list = egui::ScrollArea::vertical().max_height(320.0).auto_shrink([false, true]);
            list.show_rows(ui, height, survey.kinds.len(), |ui, rows| {
                for kind in &mut survey.kinds[rows] {
                    ui.horizontal(|ui| kind_row(ui, kind));
                }
            });
        }
        let update = match &survey.earlier[..] {
            [] => None,
            [stage] => Some(format!("Update {stage}")),
            several => Some(format!("Update {} stages", several.len())),
        };
        let answer = if let Some(update) = &update {
            note(ui, "This file was imported before. Updating takes its changes, and keeps those that you made here.");
            choose(ui, &[(update, Answer::Update), ("Add anew", Answer::Add), ("Cancel", Answer::Cancel)])
        } else {
            choose(ui, &[("Import", Answer::Add), ("Cancel", Answer::Cancel)])
        };
        if let Some(Answer::Add | Answer::Update) = answer {
            self.import_map(ui.ctx(), dialog.clone(), answer == Some(Answer::Update));
        }
        Outcome::after(answer)
    }
}

fn kind_row(ui: &mut Ui, kind: &mut Kind) {
    ui.scope(|ui| {
        ui.set_width(NAME_WIDTH);
        ui.add(egui::Label::new(format!("{} × {}", kind.count, kind.name)).truncate());
    });
    for treatment in Treatment::ALL {
        let button = ui.selectable_value(&mut kind.treatment, treatment, treatment.to_string());
        button.accessible_name(format!("{}: {treatment}", kind.name));
    }
}
