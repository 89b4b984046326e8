//! Modal dialogs.

mod clip;
mod earlier;
mod edits;
mod file;
mod help;
mod kinds;
mod name;
mod work;

use curtain_shared::model::Project;
use curtain_shared::uses::Named;
use egui::{Align, Key, Layout, RichText, Ui};

pub use clip::ClipChoice;
pub use earlier::EarlierDialog;
pub use file::{FileDialog, FilePurpose};
pub use kinds::KindsDialog;
pub use name::NameDialog;

use super::Editor;
use super::saving::Next;
use crate::context::Prompt;
use crate::document::Unsaved;
use crate::edits::assets::Incoming;
use crate::form::describe_path;
use crate::widgets::{Theme, primary_button};

pub enum Dialog {
    File(Box<FileDialog>),
    Kinds(KindsDialog),
    Name(NameDialog),
    /// With the places that use it.
    Delete(Named, Vec<String>),
    Earlier(EarlierDialog),
    Unsaved(Option<Next>),
    Recover(Option<Unsaved>),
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

impl Outcome {
    /// For a dialog that any answer closes.
    fn after<T>(answer: Option<T>) -> Self {
        answer.map_or(Self::Open, |_| Self::Closed)
    }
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
        if let Some(progress) = self.task.as_ref().map(|task| task.progress.clone()) {
            modal(ctx, "task", |ui| {
                ui.horizontal(|ui| {
                    ui.spinner();
                    ui.label("Working…");
                });
                if progress.is_measured() {
                    ui.add(egui::ProgressBar::new(progress.fraction()).show_percentage());
                }
                if choose(ui, &[("Cancel", ())]).is_some() {
                    self.task = None;
                    self.dropped.clear();
                }
            });
            return;
        }
        // A save that is under way would bring back the conflicts that it began with.
        if self.document.has_conflicts() && self.saving.is_none() {
            modal(ctx, "conflict", |ui| self.ask_about_conflicts(ui));
            return;
        }
        let Some(mut dialog) = self.dialogs.pop() else { return };
        // Any dialog that this one opens goes on top of it.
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
        match dialog {
            Dialog::File(file) => self.file_dialog(ui, file),
            Dialog::Kinds(kinds) => self.kinds_dialog(ui, kinds),
            Dialog::Name(name) => self.name_dialog(ui, name),
            Dialog::Earlier(earlier) => self.earlier_dialog(ui, earlier),
            Dialog::Palette { query, chosen } => self.palette(ui, query, chosen),
            Dialog::Shortcuts => help::shortcuts(ui),
            Dialog::About => help::about(ui),
            Dialog::Delete(named, uses) => self.confirm_delete(ui, named, uses),
            Dialog::Unsaved(next) => self.ask_about_unsaved(ui, next.as_ref()),
            Dialog::Recover(offer) => self.offer_recovery(ui, offer),
            Dialog::NewImage(image) => self.place_image(ui, image),
            Dialog::Rows { at, count } => self.rows(ui, at, count),
            Dialog::Report { title, lines, is_error } => report(ui, title, lines, *is_error),
        }
    }
}

fn report(ui: &mut Ui, title: &str, lines: &[String], is_error: bool) -> Outcome {
    let title = RichText::new(title);
    ui.heading(if is_error { title.color(Theme::of(ui).error) } else { title });
    list(ui, lines);
    match choose(ui, &[("Close", Outcome::Closed), ("Copy the text", Outcome::Open)]) {
        Some(Outcome::Closed) => return Outcome::Closed,
        Some(Outcome::Open) => ui.ctx().copy_text(lines.join("\n")),
        None => {}
    }
    Outcome::Open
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

/// A row of buttons, each with the answer that it gives. The first is the usual one, which Enter gives too.
fn choose<T: Copy>(ui: &mut Ui, buttons: &[(&str, T)]) -> Option<T> {
    let mut chosen = None;
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(14.0, 5.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (index, (label, answer)) in buttons.iter().enumerate() {
                let button = if index == 0 { primary_button(ui, label) } else { ui.button(*label) };
                if button.clicked() {
                    chosen = Some(*answer);
                }
            }
        });
    });
    let entered = !egui::Popup::is_any_open(ui.ctx())
        && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
    if entered && chosen.is_none() { Some(buttons[0].1) } else { chosen }
}

fn error_text(ui: &mut Ui, error: &str) {
    if !error.is_empty() {
        ui.add(egui::Label::new(RichText::new(error).color(Theme::of(ui).error)).wrap());
    }
}

const MOST_LINES: usize = 500;

fn list(ui: &mut Ui, lines: &[String]) {
    egui::ScrollArea::vertical().max_height(320.0).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        for line in lines.iter().take(MOST_LINES) {
            ui.add(egui::Label::new(line).wrap());
        }
        if lines.len() > MOST_LINES {
            ui.weak(format!("and {} more", lines.len() - MOST_LINES));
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
