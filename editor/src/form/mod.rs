//! Forms built from the model's declarations: no type of the model has a form written for it.

mod describe;
mod leaves;
mod names;
mod params;
mod rows;

use std::hash::Hash;

use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Map, Param, ParamKind, Project, Value};
use curtain_shared::problem::Problem;
use curtain_shared::reflect::{FieldInfo, Path, Rearrange, Refers, Reflect, Shape, Step, words};
use egui::{RichText, Ui, UiBuilder};

pub use describe::{describe, describe_path, flags_of};
pub use leaves::number;
pub use names::sprite_grid;
use rows::{Row, Standing};

use crate::widgets::{self, Icon, icon_button};

/// Draws the fields of a draft, and notes what the user changes in it.
pub struct Form<'a> {
    project: &'a Project,
    /// The class whose parameters and states the fields can name.
    class: Option<&'a Resolved<'a>>,
    problems: &'a [Problem],
    /// A field to open up and scroll to.
    reveal: Option<&'a Path>,
    /// Where the value that is being drawn lies in the project.
    path: Path,
    /// The kind of the parameter that is being declared.
    declaring: Option<ParamKind>,
    /// The label of the field that was changed.
    pub changed: Option<String>,
    pub asks: Vec<Ask>,
}

/// What a form cannot do to its draft alone.
pub enum Ask {
    /// Rename a parameter or a difficulty everywhere.
    Rename(Refers, String, String),
    EditPath(String),
    Listen(String),
    OpenClass(String),
}

impl<'a> Form<'a> {
    pub fn new(project: &'a Project, problems: &'a [Problem], reveal: Option<&'a Path>, path: Path) -> Self {
        Self { project, class: None, problems, reveal, path, declaring: None, changed: None, asks: Vec::new() }
    }

    pub fn in_class(self, class: &'a Resolved<'a>) -> Self {
        Self { class: Some(class), ..self }
    }

    /// The fields of a record or a variant, but for those in `hidden`. Rare ones at their default are folded away.
    pub fn fields(&mut self, ui: &mut Ui, value: &mut dyn Reflect, hidden: &[&str]) {
        let more_id = ui.scope_id().with("more");
        let show_all = ui.data(|data| data.get_temp(more_id)).unwrap_or(false);
        let mut folded = 0;
        let declaring = std::mem::replace(&mut self.declaring, value.downcast::<Param>().map(|param| param.kind));
        for (index, field) in value.fields().iter().enumerate().filter(|(_, field)| !hidden.contains(&field.name)) {
            // Once a rare field has shown it stays, and none appears in mid-drag, or the form would jump under the pointer.
            let shown_id = ui.scope_id().with(("shown", index));
            if field.rare
                && !value.is_default(index)
                && !ui.input(|input| input.pointer.any_down() || input.pointer.any_released())
            {
                ui.data_mut(|data| data.insert_temp(shown_id, ()));
            }
            let is_plain = field.rare && ui.data(|data| data.get_temp::<()>(shown_id)).is_none();
            folded += usize::from(is_plain);
            if show_all || !is_plain {
                self.field(ui, value, index);
            }
        }
        self.declaring = declaring;
        if let Some(param) =
            value.downcast_mut::<Param>().filter(|param| !param.kind.accepts(&param.default) && self.changed.is_some())
        {
            param.default = params::default_of(param.kind);
        }
        if folded > 0 {
            let what = value.variant_info().map_or_else(String::new, |info| words(info.name).to_lowercase());
            let text = format!("{} {what} settings", if show_all { "Fewer" } else { "More" });
            if ui.add(egui::Link::new(RichText::new(text).size(12.0))).clicked() {
                ui.data_mut(|data| data.insert_temp(more_id, !show_all));
            }
        }
    }

    /// Only these fields, in this order.
    pub fn only(&mut self, ui: &mut Ui, value: &mut dyn Reflect, names: &[&str]) {
        for name in names {
            if let Some(index) = value.fields().iter().position(|field| field.name == *name) {
                self.field(ui, value, index);
            }
        }
    }

    /// Draws something that lies one step further down.
    pub fn below<R>(
        &mut self,
        ui: &mut Ui,
        step: Option<Step<'static>>,
        draw: impl FnOnce(&mut Self, &mut Ui) -> R,
    ) -> R {
        let (depth, salt) = (self.path.len(), step.clone());
        self.path.extend(step);
        let result = scoped(ui, salt, |ui| draw(self, ui));
        self.path.truncate(depth);
        result
    }

    fn field(&mut self, ui: &mut Ui, record: &mut dyn Reflect, index: usize) {
        let field = &record.fields()[index];
        let label = record
            .variant_info()
            .filter(|_| field.name.is_empty())
            .map_or_else(|| field.label(), |info| words(info.name));
        let target = record.field("class").and_then(<dyn Reflect>::downcast::<String>).cloned();
        let can_reset = !field.always && !record.is_default(index);
        self.below(ui, record.step(index).map(|step| step.to_static()), |form, ui| {
            if let Some(values) = record.child_mut(index).downcast_mut::<Map<Value>>() {
                return form.parameters(ui, values, target.as_deref(), field);
            }
            let is_leaf = matches!((field.shape)(), Shape::Leaf(_));
            let mut reset = false;
            form.value(ui, record.child_mut(index), &label, field, &mut |ui| {
                reset = is_leaf && can_reset && icon_button(ui, Icon::Reset, &format!("Reset {label}")).clicked();
            });
            if reset {
                record.reset(index);
                form.note_change(&label);
            }
        });
    }

    /// Any value, under a label. `side` draws the button at the row's right end.
    fn value(
        &mut self,
        ui: &mut Ui,
        value: &mut dyn Reflect,
        label: &str,
        field: &FieldInfo,
        side: &mut dyn FnMut(&mut Ui),
    ) {
        match value.shape() {
            Shape::Leaf(_) => {
                let heading = Row { label, help: field.help, standing: Standing::Plain, tall: field.multiline };
                self.row(ui, heading, |form, ui| form.leaf(ui, value, label, field), side);
            }
            Shape::Record(_) => {
                self.section(ui, label, field.help, true, side, |form, ui| form.fields(ui, value, &[]));
            }
            Shape::Choice(_) => self.choice(ui, value, label, field, side),
            Shape::Optional(inner) => self.optional(ui, value, label, field, inner()),
            Shape::List(_) | Shape::Map(_) => self.collection(ui, value, label, field),
        }
    }

    fn choice(
        &mut self,
        ui: &mut Ui,
        value: &mut dyn Reflect,
        label: &str,
        field: &FieldInfo,
        side: &mut dyn FnMut(&mut Ui),
    ) {
        self.row(ui, Row::plain(label, field.help), |form, ui| form.variants(ui, value, label), side);
        match (value.fields(), value.variant_info()) {
            ([], _) => {}
            // The list above it has said what this is.
            ([only], Some(variant)) if only.name.is_empty() && matches!((only.shape)(), Shape::Leaf(_)) => {
                let editor =
                    |form: &mut Self, ui: &mut Ui| form.leaf(ui, value.child_mut(0), &words(variant.name), only);
                scoped(ui, "only", |ui| self.bare_row(ui, Row::plain("", only.help), editor, &mut |_| {}));
            }
            _ => _ = ui.indent("fields", |ui| self.variant_fields(ui, value, &[])),
        }
    }

    /// The fields of a choice's variant, or of the one record that the variant holds.
    pub fn variant_fields(&mut self, ui: &mut Ui, value: &mut dyn Reflect, hidden: &[&str]) {
        match value.fields() {
            [only] if only.name.is_empty() && matches!((only.shape)(), Shape::Record(_)) => {
                self.fields(ui, value.child_mut(0), hidden);
            }
            _ => self.fields(ui, value, hidden),
        }
    }

    fn variants(&mut self, ui: &mut Ui, value: &mut dyn Reflect, label: &str) {
        let Shape::Choice(info) = value.shape() else { return };
        let current = &info.variants[value.variant()];
        let combo = egui::ComboBox::from_id_salt("variant")
            .selected_text(words(current.name))
            .width(ui.available_width())
            .truncate();
        let shown = combo.show_ui(ui, |ui| {
            for (index, variant) in info.variants.iter().enumerate() {
                if ui
                    .selectable_label(index == value.variant(), words(variant.name))
                    .on_hover_text(variant.help)
                    .clicked()
                    && index != value.variant()
                {
                    value.set_variant(index);
                    self.note_change(label);
                }
            }
        });
        shown.response.accessible_name(label).on_hover_text(current.help);
    }

    fn optional(&mut self, ui: &mut Ui, value: &mut dyn Reflect, label: &str, field: &FieldInfo, inner: Shape) {
        let in_row = matches!(inner, Shape::Leaf(_))
            || matches!(inner, Shape::Choice(info) if info.variants.iter().all(|v| v.fields.is_empty()));
        let editor = |form: &mut Self, ui: &mut Ui| {
            let mut on = value.child_count() == 1;
            if widgets::checkbox(ui, &mut on, &format!("Use {label}")).changed() {
                value.rearrange(if on { Rearrange::Add(String::new()) } else { Rearrange::Remove(0) });
                form.note_change(label);
            }
            match inner {
                Shape::Leaf(_) if on => form.leaf(ui, value.child_mut(0), label, field),
                Shape::Choice(_) if on && in_row => form.variants(ui, value.child_mut(0), label),
                _ => {}
            }
        };
        self.row(ui, Row::plain(label, field.help), editor, &mut |_| {});
        if value.child_count() == 1 && !in_row {
            ui.indent("inner", |ui| match inner {
                Shape::Record(_) => self.fields(ui, value.child_mut(0), &[]),
                _ => self.value(ui, value.child_mut(0), label, field, &mut |_| {}),
            });
        }
    }

    fn collection(&mut self, ui: &mut Ui, value: &mut dyn Reflect, label: &str, field: &FieldInfo) {
        let (count, is_map) = (value.child_count(), matches!(value.shape(), Shape::Map(_)));
        let (mut change, mut add) = (None, false);
        let title = if count == 0 { label.to_owned() } else { format!("{label} ({count})") };
        let mut add_button = |ui: &mut Ui| add = icon_button(ui, Icon::Add, &format!("Add to {label}")).clicked();
        if count == 0 {
            self.row(ui, Row::plain(label, field.help), |_, ui| _ = ui.weak("none"), &mut add_button);
        } else {
            self.section(ui, &title, field.help, count <= 8, &mut add_button, |form, ui| {
                for index in 0..count {
                    let name = if is_map { value.key(index).to_owned() } else { format!("{}", index + 1) };
                    let mut menu = |ui: &mut Ui| {
                        change = item_menu(ui, &format!("{label} {name}"), index, count).or(change.take());
                    };
                    form.below(ui, value.step(index).map(|step| step.to_static()), |form, ui| {
                        match value.child(index).shape() {
                            Shape::Record(_) => {
                                let title = if is_map { name.clone() } else { describe(value.child(index)) };
                                form.section(ui, &title, "", count <= 2, &mut menu, |form, ui| {
                                    if is_map {
                                        form.key_row(ui, &name, Refers::Parameter);
                                    }
                                    form.fields(ui, value.child_mut(index), &[]);
                                });
                            }
                            _ => form.value(ui, value.child_mut(index), &name, field, &mut menu),
                        }
                    });
                }
            });
        }
        if add {
            // The new item shows open, whatever it was for an earlier one in its place.
            ui.data_mut(|data| {
                data.insert_temp(egui::Id::unique("added item"), [&self.path[..], &[count.into()]].concat())
            });
        }
        if let Some(change) = change.or(add.then(|| Rearrange::Add("value".to_owned()))) {
            value.rearrange(change);
            self.note_change(label);
        }
    }

    /// A row for a name that others use, so that changing it has to be asked for.
    pub fn key_row(&mut self, ui: &mut Ui, name: &str, refers: Refers) {
        let editor = |form: &mut Self, ui: &mut Ui| {
            if let (_, Some(typed)) =
                widgets::committed_text(ui, name, "Name", |field| field.desired_width(f32::INFINITY))
            {
                form.asks.push(Ask::Rename(refers, name.to_owned(), typed.trim().to_owned()));
            }
        };
        self.row(ui, Row::plain("Name", "All that use it follow when it is renamed."), editor, &mut |_| {});
    }

    pub fn note_change(&mut self, label: &str) {
        let label = if label.parse::<usize>().is_ok() { "a list" } else { label };
        self.changed = Some(format!("Change {}", label.to_lowercase()));
    }

    pub fn project(&self) -> &'a Project {
        self.project
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Gives widgets ids that depend on `salt` alone, and not on how many came before them.
pub fn scoped<R>(ui: &mut Ui, salt: impl Hash + std::fmt::Debug, draw: impl FnOnce(&mut Ui) -> R) -> R {
    let id = ui.scope_id().with(salt);
    ui.scope_builder(UiBuilder::new().scope_id(id), draw).inner
}

fn item_menu(ui: &mut Ui, name: &str, index: usize, count: usize) -> Option<Rearrange> {
    let button = icon_button(ui, Icon::More, &format!("Options for {name}"));
    let choices = [
        (Icon::Up, "Move up", index > 0, Rearrange::Swap(index, index.saturating_sub(1))),
        (Icon::Down, "Move down", index + 1 < count, Rearrange::Swap(index, index + 1)),
        (Icon::Duplicate, "Duplicate", true, Rearrange::Duplicate(index)),
        (Icon::Delete, "Remove", true, Rearrange::Remove(index)),
    ];
    let chosen = egui::Popup::menu(&button).show(|ui| {
        let clicked = choices.map(|(icon, text, enabled, change)| {
            ui.add_enabled(enabled, widgets::labelled_button(icon, text)).clicked().then_some(change)
        });
        clicked.into_iter().flatten().next()
    });
    chosen?.inner
}
