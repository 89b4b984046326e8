//! Choosing what each kind of object in a map becomes.

use std::path::PathBuf;

use egui::Ui;

use super::{Outcome, choose};
use crate::app::Editor;
use crate::import::{Kind, Treatment};
use crate::widgets::note;

/// A map that is about to be imported.
#[derive(Clone)]
pub struct KindsDialog {
    pub file: PathBuf,
    /// The project to make. Without it, the map joins the open one.
    pub folder: Option<PathBuf>,
    pub kinds: Vec<Kind>,
}

const NAME_WIDTH: f32 = 180.0;

impl Editor {
    pub(super) fn kinds_dialog(&mut self, ui: &mut Ui, dialog: &mut KindsDialog) -> Outcome {
        ui.heading("What are these objects?");
        note(
            ui,
            "Each kind of enemy becomes a class, and each of its objects a generator. Scenery is painted on the map.",
        );
        let height = ui.spacing().interact_size.y;
        let list = egui::ScrollArea::vertical().max_height(320.0).auto_shrink([false, true]);
        list.show_rows(ui, height, dialog.kinds.len(), |ui, rows| {
            for kind in &mut dialog.kinds[rows] {
                ui.horizontal(|ui| kind_row(ui, kind));
            }
        });
        let answer = choose(ui, &[("Import", true), ("Cancel", false)]);
        if answer == Some(true) {
            self.import_map(ui.ctx(), dialog.clone());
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
