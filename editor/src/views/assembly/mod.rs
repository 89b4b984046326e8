//! The assembly view: a hull with its parts, a shelf of classes to drag onto it, and the tree of what sits on what.

mod bench;
mod lists;

use curtain_shared::inherit::Resolved;
use curtain_shared::limits;
use curtain_shared::model::Attachment;
use curtain_shared::part::Part;
use egui::{Frame, Panel, Ui};

use crate::context::{Command, Context, Piece};
use crate::edits::{assembly, parts};
use crate::widgets::{self, Icon, icon_button, icon_toggle};
use bench::Bench;

#[derive(Default)]
pub struct AssemblyView {
    bench: Bench,
}

/// The class or the ship that is being assembled.
#[derive(Clone, Copy)]
struct Subject<'a> {
    owner: &'a Part,
    class: &'a Resolved<'a>,
    /// It is the project's, and not a built-in.
    is_own: bool,
}

/// A class on its way from the shelf.
struct DraggedClass(String);

impl AssemblyView {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, owner: &Part) {
        let Some(class) = parts::resolve(cx.project, owner) else { return };
        let subject = Subject { owner, class: &class, is_own: owner.is_in(cx.project) };
        let frame = Frame::NONE.fill(ui.visuals().panel_fill).inner_margin(6);
        if subject.is_own {
            Panel::bottom("shelf").frame(frame).resizable(false).show(ui, |ui| lists::shelf(ui, cx, subject));
        }
        let tree = Panel::left("parts").frame(frame).default_size(116.0).size_range(90.0..=240.0);
        tree.show(ui, |ui| lists::tree(ui, cx, subject));
        super::toolbar(ui, |ui| self.tools(ui, cx, subject));
        self.bench.show(ui, cx, subject);
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut Context, subject: Subject) {
        let selected = subject.selected(cx);
        if !subject.is_own || selected.is_none() {
            ui.disable();
        }
        let name = selected.unwrap_or_default();
        if icon_toggle(ui, Icon::Pivot, "Move the pivot", self.bench.moves_pivot).clicked() {
            self.bench.moves_pivot = !self.bench.moves_pivot;
        }
        for (icon, label, step) in [(Icon::Up, "Raise the part", 1.0), (Icon::Down, "Lower the part", -1.0)] {
            if icon_button(ui, icon, label).clicked() {
                subject.change(cx, label, name, move |part| {
                    // Layer 0 is its parent's own.
                    let layer = if part.layer + step == 0.0 { step } else { part.layer + step };
                    part.layer = layer.clamp(-99.0, 99.0);
                });
            }
        }
        if icon_button(ui, Icon::FlipHorizontal, "Add a mirrored copy of the part").clicked() {
            let owner = subject.owner.clone();
            let name = name.to_owned();
            cx.edit("Add a mirrored part", move |project, workspace| {
                if let Some(copy) = assembly::add_mirrored_copy(project, &owner, &name) {
                    workspace.piece = Piece::Part(copy);
                }
            });
        }
        let is_inherited = subject.class.parts.get(name).is_some_and(|(from, _)| *from > 0);
        if widgets::icon_button_if(ui, !is_inherited, Icon::Delete, "Delete the part") {
            cx.command(Command::Delete);
        }
        if selected.is_none() {
            widgets::note(ui, "Select a part");
        }
    }
}

impl<'a> Subject<'a> {
    fn selected(self, cx: &Context) -> Option<&'a str> {
        let Piece::Part(name) = &cx.workspace.piece else { return None };
        self.class.parts.get_key_value(name.as_str()).map(|(name, _)| *name)
    }

    /// Changes a part. During a drag, each change replaces the one before.
    fn change(self, cx: &mut Context, label: &str, name: &str, change: impl FnOnce(&mut Attachment) + 'static) {
        let owner = self.owner.clone();
        let name = name.to_owned();
        cx.edit_from_start(label, move |project, _| {
            if let Some(part) = assembly::part_mut(project, &owner, &name) {
                change(part);
            }
        });
    }

    /// Adds a part, and selects it.
    fn add(self, cx: &mut Context, part: Attachment) {
        if self.class.parts.len() == limits::PARTS {
            return cx.notice(format!("A class has at most {} parts.", limits::PARTS));
        }
        let owner = self.owner.clone();
        cx.edit("Add a part", move |project, workspace| {
            if let Some(name) = assembly::add(project, &owner, part) {
                workspace.piece = Piece::Part(name);
            }
        });
    }
}

/// The hull for an empty name.
fn piece(name: &str) -> Piece {
    if name.is_empty() { Piece::Whole } else { Piece::Part(name.to_owned()) }
}
