//! Lists and maps, whose items are added, ordered and removed.

use curtain_shared::reflect::{FieldInfo, Path, Rearrange, Refers, Reflect, Shape, Step, words};
use egui::Ui;

use super::clipboard::Copied;
use super::rows::Row;
use super::{Ask, Form, describe};
use crate::widgets::{self, Icon, icon_button};

/// A longer list starts folded.
const MOST_OPEN_ROWS: usize = 8;
/// In a longer list, each record starts folded.
const MOST_OPEN_RECORDS: usize = 2;

/// What an item's menu asks for.
#[derive(Clone)]
enum Wish {
    Rearrange(Rearrange),
    Copy,
    Cut,
    PasteAfter,
}

/// Holds the path of the item that was just added, which is to show open.
pub(super) fn added_item_id() -> egui::Id {
    egui::Id::unique("added item")
}

impl Form<'_> {
    pub(super) fn collection(&mut self, ui: &mut Ui, value: &mut dyn Reflect, label: &str, field: &FieldInfo) {
        let count = value.child_count();
        let add_label = field.defines.map_or_else(|| format!("Add to {label}"), |it| format!("Add a {}", it.noun()));
        let mut adds = false;
        let can_add = !self.is_locked;
        let mut add_button = |ui: &mut Ui| adds = can_add && icon_button(ui, Icon::Add, &add_label).clicked();
        let copied = Copied::fitting(ui, value);
        let mut wish = None;
        if count == 0 {
            let editor = |_: &mut Self, ui: &mut Ui| match &copied {
                Some(copied) => {
                    let paste = ui.button("Paste").accessible_name(format!("Paste into {label}"));
                    if paste.on_hover_text(&copied.description).clicked() {
                        wish = Some((0, Wish::PasteAfter));
                    }
                }
                None => _ = ui.weak(field.empty),
            };
            self.row(ui, Row::plain(label, field.help), editor, &mut add_button);
        } else {
            let title = format!("{label} ({count})");
            self.section(ui, &title, field.help, count <= MOST_OPEN_ROWS, &mut add_button, |form, ui| {
                for index in 0..count {
                    let step = value.step(index).as_ref().map(Step::to_static);
                    if let Some(chosen) = form.below(ui, step, |form, ui| form.item(ui, value, index, label, field)) {
                        wish = Some((index, chosen));
                    }
                }
            });
        }
        match wish {
            _ if adds => {
                add_item(value, field);
                self.show_open(ui, value, count);
            }
            Some((_, Wish::Rearrange(change))) => value.rearrange(change),
            Some((index, Wish::Copy)) => return Copied::keep(ui, value.child(index)),
            Some((index, Wish::Cut)) => {
                Copied::keep(ui, value.child(index));
                value.rearrange(Rearrange::Remove(index));
            }
            Some((index, Wish::PasteAfter)) if let Some(copied) = copied => {
                let place = count.min(index + 1);
                add_item(value, field);
                value.child_mut(count).assign(&*copied.value);
                (place..count).rev().for_each(|later| value.rearrange(Rearrange::Swap(later, later + 1)));
                self.show_open(ui, value, place);
            }
            Some((_, Wish::PasteAfter)) | None => return,
        }
        self.note_change(label);
    }

    fn show_open(&self, ui: &Ui, collection: &dyn Reflect, index: usize) {
        let mut path: Path = self.path.clone();
        path.extend(collection.step(index).as_ref().map(Step::to_static));
        ui.data_mut(|data| data.insert_temp(added_item_id(), path));
    }

    /// One item. Returns what its menu asks for.
    fn item(
        &mut self,
        ui: &mut Ui,
        collection: &mut dyn Reflect,
        index: usize,
        label: &str,
        field: &FieldInfo,
    ) -> Option<Wish> {
        let count = collection.child_count();
        let is_map = matches!(collection.shape(), Shape::Map(_));
        let name = if is_map { collection.key(index).to_owned() } else { (index + 1).to_string() };
        let can_paste = Copied::fitting(ui, collection).is_some();
        let item = collection.child_mut(index);
        if self.is_searching() && !self.holds_sought(item) && !(is_map && self.is_sought(&name)) {
            return None;
        }
        if let (Some(refers), Some(name)) = (field.defines, item.downcast::<String>()) {
            return self.defined_name(ui, refers, name, index, field).map(Wish::Rearrange);
        }
        let can_copy = Copied::can_hold(item);
        let mut choices = vec![
            (Icon::Up, "Move up", index > 0, Wish::Rearrange(Rearrange::Swap(index, index.saturating_sub(1)))),
            (Icon::Down, "Move down", index + 1 < count, Wish::Rearrange(Rearrange::Swap(index, index + 1))),
            // Others may use a name, so that goes only by being removed.
            (Icon::Cut, "Cut", can_copy && !is_map, Wish::Cut),
            (Icon::Duplicate, "Copy", can_copy, Wish::Copy),
            (Icon::Paste, "Paste after", can_paste, Wish::PasteAfter),
            (Icon::Add, "Duplicate", true, Wish::Rearrange(Rearrange::Duplicate(index))),
            (Icon::Delete, "Remove", true, Wish::Rearrange(Rearrange::Remove(index))),
        ];
        if self.is_locked {
            choices.retain(|(.., wish)| matches!(wish, Wish::Copy));
        }
        let mut change = None;
        let mut menu = |ui: &mut Ui| change = item_menu(ui, &format!("{label} {name}"), &choices);
        if matches!(item.shape(), Shape::Record(_)) {
            let title = if is_map { name.clone() } else { describe(item) };
            self.section(ui, &title, "", count <= MOST_OPEN_RECORDS, &mut menu, |form, ui| {
                if let Some(refers) = field.defines {
                    form.key_row(ui, &name, refers);
                }
                form.whole_if_sought(&name, |form| form.fields(ui, item));
            });
        } else {
            self.value(ui, item, &name, field, &mut menu);
        }
        if field.defines == Some(Refers::Variable) && matches!(change, Some(Wish::Rearrange(Rearrange::Remove(_)))) {
            self.asks.push(Ask::Delete(Refers::Variable, name));
            return None;
        }
        change
    }

    /// A name in a list that defines it. Others use it, so renaming and deleting go through the whole project.
    fn defined_name(
        &mut self,
        ui: &mut Ui,
        refers: Refers,
        name: &str,
        index: usize,
        field: &FieldInfo,
    ) -> Option<Rearrange> {
        let mut moves_up = false;
        let mut deletes = false;
        let editor = |form: &mut Self, ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            moves_up = widgets::icon_button_if(ui, index > 0, Icon::Up, &format!("Move {name} up"));
            form.rename_field(ui, name, refers, &format!("{} {index}", words(&refers.noun())));
        };
        let mut delete = |ui: &mut Ui| deletes = icon_button(ui, Icon::Delete, &format!("Delete {name}")).clicked();
        self.row(ui, Row::plain(&index.to_string(), field.help), editor, &mut delete);
        if deletes {
            self.asks.push(Ask::Delete(refers, name.to_owned()));
        }
        moves_up.then(|| Rearrange::Swap(index, index - 1))
    }

    /// A row for a name that others use, so that changing it has to be asked for.
    pub fn key_row(&mut self, ui: &mut Ui, name: &str, refers: Refers) {
        if !self.is_sought("Name") {
            return;
        }
        let row = Row::plain("Name", "All that use it follow when it is renamed.");
        self.row(ui, row, |form, ui| form.rename_field(ui, name, refers, "Name"), &mut |_| {});
    }

    fn rename_field(&mut self, ui: &mut Ui, name: &str, refers: Refers, label: &str) {
        let (_, typed) = widgets::committed_text(ui, name, label, |field| field.desired_width(f32::INFINITY));
        if let Some(typed) = typed {
            self.asks.push(Ask::Rename(refers, name.to_owned(), typed.trim().to_owned()));
        }
    }
}

/// Adds a default item at the end, with a name that is free if it needs one.
fn add_item(collection: &mut dyn Reflect, field: &FieldInfo) {
    let count = collection.child_count();
    let is_map = matches!(collection.shape(), Shape::Map(_));
    let is_taken = |name: &String| {
        (0..count)
            .any(|index| if is_map { collection.key(index) == name } else { collection.child(index).equals(name) })
    };
    let noun = field.defines.map_or_else(|| "item".to_owned(), Refers::noun);
    let numbered = (count + 1..).map(|number| format!("{noun}{number}"));
    let mut names = field.new_names.iter().map(ToString::to_string).chain(numbered);
    let name = names.find(|name| !is_taken(name)).unwrap_or_default();
    collection.rearrange(Rearrange::Add(name.clone()));
    if field.defines.is_some() && !is_map {
        collection.child_mut(count).assign(&name);
    }
    // A new number is 0, which the field's range may not allow.
    if let Some(number) = collection.child_mut(count).downcast_mut::<u32>() {
        *number = field.min.max(0.0) as u32;
    }
}

fn item_menu(ui: &mut Ui, name: &str, choices: &[(Icon, &str, bool, Wish)]) -> Option<Wish> {
    let button = icon_button(ui, Icon::More, &format!("Options for {name}"));
    let mut chosen = None;
    egui::Popup::menu(&button).show(|ui| {
        for (icon, text, is_enabled, change) in choices {
            if ui.add_enabled(*is_enabled, widgets::labelled_button(*icon, text)).clicked() {
                chosen = Some(change.clone());
            }
        }
    });
    chosen
}
