//! The small dialogs that end in an edit.

use curtain_shared::model::{Orientation, Pair, Project};
use curtain_shared::uses::Named;
use curtain_view::art;
use egui::{Key, Ui};

use super::{Dialog, Outcome, choose, list};
use crate::app::Editor;
use crate::context::on_stage;
use crate::edits::assets::Incoming;
use crate::edits::parts;
use crate::words::counted;

impl Editor {
    pub(super) fn confirm_delete(&mut self, ui: &mut Ui, named: &Named, uses: &[String]) -> Outcome {
        ui.heading(format!("Delete the {} {}?", named.refers.noun(), named.name));
        if uses.is_empty() {
            ui.label("Nothing uses it.");
        } else {
            ui.label(format!("It is used in {}:", counted(uses.len(), "place")));
        }
        list(ui, uses);
        let deletes = choose(ui, &[("Delete", true), ("Cancel", false)]);
        if deletes == Some(true) {
            let named = named.clone();
            self.edit(&format!("Delete {}", named.refers.noun()), move |project, _| parts::delete(project, &named));
        }
        Outcome::after(deletes)
    }

    pub(super) fn place_image(&mut self, ui: &mut Ui, image: &Incoming) -> Outcome {
        #[derive(Clone, Copy)]
        enum Answer {
            Tileset,
            Sprite,
            AllSprites,
            Cancel,
        }
        let size = image.asset.image_size().unwrap_or_default();
        ui.heading(format!("What is {}?", image.stem));
        let mut holder = Project::default();
        let path = image.add_to(&mut holder);
        if let Some(decoded) = art::image(&holder, &path) {
            let pixels = egui::vec2(size.0 as f32, size.1 as f32);
            let zoom = (egui::vec2(480.0, 200.0) / pixels).min_elem().min(3.0);
            let (_, rect) = ui.allocate_space(pixels * zoom);
            decoded.paint(ui.painter(), art::region(Pair(0, 0), size), rect);
        }
        ui.label(format!("The image is {}×{} pixels. You can slice it next.", size.0, size.1));
        let image = image.clone();
        let mut answers = vec![("A sprite", Answer::Sprite), ("A tileset", Answer::Tileset)];
        // Enter takes the first.
        let tile = self.document.project().settings.tile;
        let is_grid = |length: u32, cell: u32| length.is_multiple_of(cell) && length / cell.max(1) >= 4;
        if is_grid(size.0, tile.0) && is_grid(size.1, tile.1) {
            answers.swap(0, 1);
        }
        let waiting = self.dialogs.iter().filter(|dialog| matches!(dialog, Dialog::NewImage(_))).count();
        let all = format!("All {} are sprites", waiting + 1);
        if waiting > 0 {
            answers.push((&all, Answer::AllSprites));
        }
        answers.push(("Cancel", Answer::Cancel));
        match choose(ui, &answers) {
            Some(Answer::Tileset) => self.edit("Add a tileset", move |project, workspace| {
                let path = image.add_to(project);
                workspace.add_tileset(project, &image.stem, &path);
            }),
            Some(Answer::Sprite) => self.add_sprites("Add a sprite", vec![image]),
            Some(Answer::AllSprites) => {
                let mut images = self.take_waiting_images();
                images.push(image);
                self.add_sprites("Add sprites", images);
            }
            Some(Answer::Cancel) => {}
            None => return Outcome::Open,
        }
        Outcome::Closed
    }

    /// Closes the dialogs that would ask about the other images, and gives those.
    fn take_waiting_images(&mut self) -> Vec<Incoming> {
        let mut images = Vec::new();
        for dialog in std::mem::take(&mut self.dialogs) {
            match dialog {
                Dialog::NewImage(image) => images.push(image),
                other => self.dialogs.push(other),
            }
        }
        images
    }

    fn add_sprites(&mut self, label: &str, images: Vec<Incoming>) {
        self.edit(label, move |project, workspace| {
            for image in &images {
                let path = image.add_to(project);
                workspace.add_sprite(project, &image.stem, &path);
            }
        });
    }

    pub(super) fn rows(&mut self, ui: &mut Ui, at: &mut u32, count: &mut u32) -> Outcome {
        #[derive(Clone, Copy)]
        enum Answer {
            Insert,
            Delete,
            Cancel,
        }
        let axes = self.stage_axes();
        let line = axes.orientation.line_name();
        ui.heading(format!("Insert or delete {line}s"));
        ui.horizontal(|ui| {
            ui.add(egui::DragValue::new(count).range(1..=10_000)).accessible_name(format!("Number of {line}s"));
            ui.label(format!("{line}s, from {line}"));
            ui.add(egui::DragValue::new(at).range(0..=axes.length as u32)).accessible_name(format!("First {line}"));
            ui.label(if axes.orientation == Orientation::Up { "down" } else { "to the right" });
        });
        // Enter ends the typing of a number here, and makes no choice.
        ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
        ui.label(format!("Events move with their tiles. Those on deleted {line}s are deleted."));
        let at = *at;
        let count = *count;
        match choose(ui, &[("Insert", Answer::Insert), ("Delete", Answer::Delete), ("Cancel", Answer::Cancel)]) {
            Some(Answer::Insert) => {
                self.edit(&format!("Insert {line}s"), on_stage(move |stage, _| stage.insert_lines(at, count)));
            }
            Some(Answer::Delete) => {
                self.edit(&format!("Delete {line}s"), on_stage(move |stage, _| stage.delete_lines(at, count)));
            }
            Some(Answer::Cancel) => {}
            None => return Outcome::Open,
        }
        Outcome::Closed
    }
}
