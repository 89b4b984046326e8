//! Modal dialogs.

mod file;
mod help;
mod name;

use curtain_shared::model::Project;
use curtain_shared::part::Part;
use curtain_shared::uses::Named;
use egui::{Align, Key, Layout, RichText, Ui};

pub use file::{FileDialog, FilePurpose};
pub use name::NameDialog;

use super::Editor;
use super::files::Next;
use crate::context::{Prompt, View, on_stage};
use crate::document::Unsaved;
use crate::edits::assets::{self, Incoming};
use crate::edits::parts;
use crate::form::describe_path;
use crate::widgets::{Theme, primary_button};
use crate::words::counted;

pub enum Dialog {
    File(Box<FileDialog>),
    Name(NameDialog),
    /// With the places that use it.
    Delete(Named, Vec<String>),
    Unsaved(Next),
    Recover(Box<Unsaved>),
    NewImage(Incoming),
    Rows {
        at: u32,
        count: u32,
    },
    Report {
        title: &'static str,
        lines: Vec<String>,
        is_error: bool,
    },
    Palette {
        query: String,
        chosen: usize,
    },
    Shortcuts,
    About,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Open,
    Closed,
}

impl Dialog {
    pub fn for_prompt(prompt: Prompt, project: &Project) -> Self {
        match prompt {
            Prompt::Name(purpose) => Self::Name(NameDialog::new(purpose, project)),
            Prompt::Delete(named) => Self::delete(project, named),
            Prompt::Error { title, text } => Self::error(title, text),
        }
    }

    pub fn error(title: &'static str, text: String) -> Self {
        Self::Report { title, lines: vec![text], is_error: true }
    }

    pub fn report(title: &'static str, lines: Vec<String>) -> Self {
        Self::Report { title, lines, is_error: false }
    }

    pub fn delete(project: &Project, named: Named) -> Self {
        let uses = named.uses(project).iter().map(|path| describe_path(project, path)).collect();
        Self::Delete(named, uses)
    }
}

impl Editor {
    pub(super) fn open_dialog(&mut self, dialog: Dialog) {
        self.playtest.pause();
        self.pacing.wait_for_dialog();
        self.dialogs.push(dialog);
    }

    pub(super) fn show_dialog(&mut self, ctx: &egui::Context) {
        if self.task.is_some() {
            modal(ctx, "task", |ui| {
                ui.horizontal(|ui| (ui.spinner(), ui.label("Working…")));
                if buttons(ui, &["Cancel"]).is_some() {
                    self.task = None;
                }
            });
            return;
        }
        if !self.document.conflicts().is_empty() {
            modal(ctx, "conflict", |ui| self.conflict(ui));
            return;
        }
        let Some(mut dialog) = self.dialogs.pop() else { return };
        let place = self.dialogs.len();
        let shown = modal(ctx, std::mem::discriminant(&dialog), |ui| self.contents(ui, &mut dialog));
        // A choice about lost work is not made by a stray click or key.
        let escaped = !matches!(dialog, Dialog::Recover(_))
            && !shown.any_popup_open
            && ctx.input(|input| input.key_pressed(Key::Escape));
        let clicked_away = matches!(dialog, Dialog::Palette { .. } | Dialog::Shortcuts | Dialog::About)
            && shown.backdrop_response.clicked();
        if shown.inner == Outcome::Open && !escaped && !clicked_away {
            self.dialogs.insert(place.min(self.dialogs.len()), dialog);
        } else {
            ctx.request_repaint();
        }
    }

    fn contents(&mut self, ui: &mut Ui, dialog: &mut Dialog) -> Outcome {
        let choice = match dialog {
            Dialog::File(file) => return self.file_dialog(ui, file),
            Dialog::Name(name) => return self.name_dialog(ui, name),
            Dialog::Palette { query, chosen } => return self.palette(ui, query, chosen),
            Dialog::Shortcuts => help::shortcuts(ui),
            Dialog::About => help::about(ui),
            Dialog::Delete(named, uses) => self.confirm_delete(ui, named, uses),
            Dialog::Unsaved(next) => self.ask_about_unsaved(ui, next),
            Dialog::Recover(unsaved) => self.offer_recovery(ui, unsaved),
            Dialog::NewImage(image) => self.place_image(ui, image),
            Dialog::Rows { at, count } => self.rows(ui, at, count),
            Dialog::Report { title, lines, is_error } => {
                ui.heading(if *is_error {
                    RichText::new(*title).color(Theme::of(ui).error)
                } else {
                    RichText::new(*title)
                });
                list(ui, lines);
                let choice = buttons(ui, &["Close", "Copy the text"]);
                if choice == Some(1) {
                    ui.ctx().copy_text(lines.join("\n"));
                }
                choice.filter(|choice| *choice == 0)
            }
        };
        if choice.is_some() { Outcome::Closed } else { Outcome::Open }
    }

    fn conflict(&mut self, ui: &mut Ui) {
        ui.heading("Changed on disk");
        ui.label("These files have changed on disk while you had unsaved edits in them:");
        list(ui, &self.document.conflicts().iter().map(Part::file).collect::<Vec<_>>());
        ui.label("Whichever you choose, Undo brings back the other version.");
        if let Some(choice) = buttons(ui, &["Keep mine", "Take the disk's"]) {
            self.document.resolve_conflicts(choice == 0);
            ui.ctx().request_repaint();
        }
    }

    fn confirm_delete(&mut self, ui: &mut Ui, named: &Named, uses: &[String]) -> Option<usize> {
        ui.heading(format!("Delete the {} {}?", named.refers.noun(), named.name));
        ui.label(if uses.is_empty() {
            "Nothing uses it.".to_owned()
        } else {
            format!("It is used in {}:", counted(uses.len(), "place"))
        });
        list(ui, uses);
        let choice = buttons(ui, &["Delete", "Cancel"]);
        if choice == Some(0) {
            let named = named.clone();
            self.edit(&format!("Delete {}", named.refers.noun()), move |project, _| parts::delete(project, &named));
        }
        choice
    }

    fn ask_about_unsaved(&mut self, ui: &mut Ui, next: &Next) -> Option<usize> {
        ui.heading("Save your edits?");
        let changed = Part::differing(&self.document.source().project, self.document.project());
        list(ui, &changed.iter().map(Part::file).collect::<Vec<_>>());
        let choice = buttons(ui, &["Save", "Discard", "Cancel"]);
        match choice {
            Some(0) if self.document.folder().is_none() => {
                let dialog = FileDialog::new(FilePurpose::SaveAs(Some(next.clone())), self);
                self.open_dialog(Dialog::File(Box::new(dialog)));
            }
            Some(0) if !self.save() => {}
            Some(0 | 1) => self.leave_now(ui.ctx(), next.clone()),
            _ => {}
        }
        choice
    }

    fn offer_recovery(&mut self, ui: &mut Ui, unsaved: &Unsaved) -> Option<usize> {
        ui.heading("Restore unsaved edits?");
        ui.label("Curtain stopped while these files had edits that were not saved:");
        list(ui, &unsaved.files);
        ui.label("Restoring is one undo step, and changes no file until you save.");
        let choice = buttons(ui, &["Restore", "Discard"])?;
        if choice == 0 {
            self.document.take("Restore unsaved edits", &unsaved.parts(), &unsaved.project);
        }
        self.start_recovery();
        Some(choice)
    }

    fn place_image(&mut self, ui: &mut Ui, image: &Incoming) -> Option<usize> {
        let size = image.asset.image_size().unwrap_or_default();
        ui.heading(format!("What is {}.png?", image.stem));
        let mut holder = Project::default();
        let path = image.add_to(&mut holder);
        if let Some(decoded) = curtain_view::art::image(&holder, &path) {
            let pixels = egui::vec2(size.0 as f32, size.1 as f32);
            let rect = ui.allocate_space(pixels * (egui::vec2(480.0, 200.0) / pixels).min_elem().min(3.0)).1;
            decoded.paint(ui.painter(), curtain_view::art::region(curtain_shared::model::Pair(0, 0), size), rect);
        }
        ui.label(format!("The image is {}×{} pixels. You can slice it next.", size.0, size.1));
        let choice = buttons(ui, &["A tileset", "A sprite", "Cancel"])?;
        let image = image.clone();
        match choice {
            0 => self.edit("Add a tileset", move |project, workspace| {
                let path = image.add_to(project);
                workspace.open(View::Tileset(assets::add_tileset(project, &image.stem, &path)));
            }),
            1 => self.edit("Add a sprite", move |project, workspace| {
                let path = image.add_to(project);
                workspace.sprite = assets::add_sprite(project, &image.stem, &path);
                workspace.open(View::Sprites);
            }),
            _ => {}
        }
        Some(choice)
    }

    fn rows(&mut self, ui: &mut Ui, at: &mut u32, count: &mut u32) -> Option<usize> {
        let rows = self.document.project().stages.get(&self.workspace.stage).map_or(0, |stage| stage.rows);
        ui.heading("Insert or delete rows");
        ui.horizontal(|ui| {
            ui.add(egui::DragValue::new(count).range(1..=10_000)).accessible_name("Number of rows");
            ui.label("rows, from row");
            ui.add(egui::DragValue::new(at).range(0..=rows)).accessible_name("First row");
            ui.label("down");
        });
        // Enter ends the typing of a number here, and makes no choice.
        ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
        ui.label("Events move with their tiles. Those on deleted rows are deleted.");
        let (choice, at, count) = (buttons(ui, &["Insert", "Delete", "Cancel"]), *at, *count);
        match choice {
            Some(0) => self.edit("Insert rows", on_stage(move |stage, _| stage.insert_rows(at, count))),
            Some(1) => self.edit("Delete rows", on_stage(move |stage, _| stage.delete_rows(at, count))),
            _ => {}
        }
        choice
    }
}

fn modal<R>(
    ctx: &egui::Context,
    kind: impl std::hash::Hash + std::fmt::Debug,
    contents: impl FnOnce(&mut Ui) -> R,
) -> egui::ModalResponse<R> {
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(18).corner_radius(8);
    egui::Modal::new(egui::Id::unique(("dialog", kind))).frame(frame).show(ctx, |ui| {
        ui.set_width(480.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        contents(ui)
    })
}

/// A row of buttons. The first is the usual choice, which Enter makes too.
fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    let mut choice = None;
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(14.0, 5.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (index, label) in labels.iter().enumerate() {
                if if index == 0 { primary_button(ui, label) } else { ui.button(*label) }.clicked() {
                    choice = Some(index);
                }
            }
        });
    });
    let entered = !egui::Popup::is_any_open(ui.ctx())
        && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
    choice.or(entered.then_some(0))
}

fn list(ui: &mut Ui, lines: &[String]) {
    egui::ScrollArea::vertical().max_height(320.0).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        lines.iter().take(500).for_each(|line| _ = ui.add(egui::Label::new(line).wrap()));
        if lines.len() > 500 {
            ui.weak(format!("and {} more", lines.len() - 500));
        }
    });
}

/// A text field that has the keyboard, with its text selected, when its dialog opens.
fn first_field(ui: &mut Ui, text: &mut String, name: &str, width: f32, is_new: &mut bool) -> egui::Response {
    let mut shown = egui::TextEdit::singleline(text).desired_width(width).margin(egui::vec2(6.0, 4.0)).show(ui);
    if !ui.is_sizing_pass() && std::mem::take(is_new) {
        shown.response.request_focus();
        shown.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&shown.galley)));
        shown.state.store(ui.ctx(), shown.response.id);
    }
    shown.response.response.accessible_name(name)
}
