//! Forms built from the model's declarations: no type of the model has a form written for it.

mod clipboard;
mod collections;
mod columns;
mod completion;
mod describe;
mod following;
mod formula;
mod leaves;
mod names;
mod params;
mod rows;
mod search;
mod steps;
mod sweeping;

use std::hash::Hash;

use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Map, Param, ParamKind, PatternStep, Project, Value};
use curtain_shared::part::Part;
use curtain_shared::problem::Problem;
use curtain_shared::reflect::{FieldInfo, Group, Path, Rearrange, Refers, Reflect, Shape, Step, words};
use egui::{RichText, Ui, UiBuilder};

pub use columns::Column;
pub use describe::{describe, describe_overrides, describe_path, flags_of, kind_help, kind_name};
pub use leaves::number;
pub use names::sprite_groups;
use rows::{Row, Standing};

use crate::edits;
use crate::studies::knob::Knob;
use crate::widgets::gesture::is_pointer_held;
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
    /// The values that are being drawn are those that a pattern is run with.
    sets_arguments: bool,
    /// The fields that are being drawn are those of a step.
    is_in_step: bool,
    /// Unless it is empty, only the fields that it names are drawn, however rare or folded.
    pub query: &'a str,
    pub selected_step: Option<&'a Path>,
    /// It can be unfolded, and its items and steps copied, but nothing can be changed.
    pub is_locked: bool,
    /// A click on a number asks for a sweep of it.
    pub is_picking: bool,
    /// The label of the field that was changed.
    pub changed: Option<String>,
    pub asks: Vec<Ask>,
}

/// What a form cannot do to its draft alone.
pub enum Ask {
    /// From the first name to the second, everywhere.
    Rename(Refers, String, String),
    Delete(Refers, String),
    EditPath(String),
    Listen(String),
    OpenClass(String),
    OpenPattern(String),
    OpenItem(String),
    /// With the value that the number has.
    Sweep(Knob, f64),
    /// A step, or the end of a list.
    SelectStep(Path),
    EditSteps(edits::steps::Edit),
    /// For the selected step.
    Clipboard(Clipboard),
    /// To say what is wrong with a value that it has drawn.
    Mention(Problem),
    /// For the status bar.
    Notice(String),
}

#[derive(Clone, Copy)]
pub enum Clipboard {
    Cut,
    Copy,
    Paste,
}

impl<'a> Form<'a> {
    pub fn new(project: &'a Project, problems: &'a [Problem], reveal: Option<&'a Path>, path: Path) -> Self {
        Self {
            project,
            class: None,
            problems,
            reveal,
            path,
            declaring: None,
            sets_arguments: false,
            is_in_step: false,
            query: "",
            selected_step: None,
            is_locked: false,
            is_picking: false,
            changed: None,
            asks: Vec::new(),
        }
    }

    pub fn in_class(self, class: &'a Resolved<'a>) -> Self {
        Self { class: Some(class), ..self }
    }

    /// The form of a record, or of a choice's variant.
    pub fn fields(&mut self, ui: &mut Ui, value: &mut dyn Reflect) {
        self.fields_in(ui, value, Group::is_in_form);
    }

    /// The fields of the wanted groups. Rare ones at their default are folded away.
    pub fn fields_in(&mut self, ui: &mut Ui, value: &mut dyn Reflect, is_wanted: impl Fn(Group) -> bool + Copy) {
        let fields = value.fields();
        if let [only] = fields
            && only.name.is_empty()
            && matches!((only.shape)(), Shape::Record(_))
        {
            // A variant that only holds a record has that record's fields.
            return self.fields_in(ui, value.child_mut(0), is_wanted);
        }
        let mut indices: Vec<_> = (0..fields.len()).filter(|index| is_wanted(fields[*index].group)).collect();
        if !self.path.starts_with(&Part::Settings.path()) {
            indices.retain(|index| fields[*index].group != Group::OfGame);
        }
        if self.is_searching() {
            indices.retain(|index| self.leads_to_sought(value, *index));
        }
        indices.sort_by_key(|index| fields[*index].group);

        let more_id = ui.scope_id().with("more");
        let shows_all = ui.data(|data| data.get_temp(more_id)).unwrap_or(false);
        let outer_kind = std::mem::replace(&mut self.declaring, value.downcast::<Param>().map(|param| param.kind));
        let is_of_ship = self.class.is_some_and(Resolved::is_ship);
        let mut has_folded = false;
        for index in indices {
            let is_rare = fields[index].rare || fields[index].rare_for_enemies && !is_of_ship;
            let is_folded = is_rare && !self.is_searching() && is_untouched(ui, value, index);
            has_folded |= is_folded;
            if shows_all || !is_folded {
                self.whole_if_sought(&fields[index].label(), |form| form.field(ui, value, index));
            }
        }
        self.declaring = outer_kind;
        if self.changed.is_some()
            && let Some(param) = value.downcast_mut::<Param>()
            && !param.kind.accepts(&param.default)
        {
            param.default = params::default_of(param.kind);
        }
        if has_folded && let Some(variant) = value.variant_info() {
            // To a designer, the use of a pattern is the pattern.
            let what = words(variant.name.trim_end_matches("Use")).to_lowercase();
            more_link(ui, more_id, shows_all, &format!("{what} settings"));
        }
    }

    /// Draws something that lies one step further down.
    pub fn below<R>(
        &mut self,
        ui: &mut Ui,
        step: Option<Step<'static>>,
        draw: impl FnOnce(&mut Self, &mut Ui) -> R,
    ) -> R {
        let depth = self.path.len();
        let salt = step.clone();
        self.path.extend(step);
        let result = scoped(ui, salt, |ui| draw(self, ui));
        self.path.truncate(depth);
        result
    }

    /// One field of a record, whatever its group.
    pub fn field(&mut self, ui: &mut Ui, record: &mut dyn Reflect, index: usize) {
        let field = &record.fields()[index];
        let label = describe::label_of(record, field);
        let target = record.overridden_by(field).map(|(refers, name)| (refers, name.to_owned()));
        let can_reset = !self.is_locked && !field.always && !record.is_default(index);
        self.below(ui, record.step(index).map(|step| step.to_static()), |form, ui| {
            if let Some(values) = record.child_mut(index).downcast_mut::<Map<Value>>() {
                return form.parameters(ui, values, target, field);
            }
            if let Some(steps) = record.child_mut(index).downcast_mut::<Vec<PatternStep>>() {
                return form.steps_field(ui, steps, &label, field);
            }
            if !matches!((field.shape)(), Shape::Leaf(_)) {
                return form.value(ui, record.child_mut(index), &label, field, &mut |_| {});
            }
            let mut reset = false;
            form.own_or_followed(record, index, |form, value, origin| {
                form.leaf_row(ui, value, &label, field, origin, &mut |ui| {
                    reset = can_reset && icon_button(ui, Icon::Reset, &format!("Reset {label}")).clicked();
                });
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
            Shape::Leaf(_) => self.leaf_row(ui, value, label, field, None, side),
            Shape::Record(_) => {
                self.section(ui, label, field.help, true, side, |form, ui| form.fields(ui, value));
            }
            Shape::Choice(_) => self.choice(ui, value, label, field, side),
            Shape::Optional(inner) => self.optional(ui, value, label, field, inner()),
            Shape::List(_) | Shape::Map(_) => self.collection(ui, value, label, field),
        }
    }

    /// `origin` says where the value comes from, if it is not the field's own.
    fn leaf_row(
        &mut self,
        ui: &mut Ui,
        value: &mut dyn Reflect,
        label: &str,
        field: &FieldInfo,
        origin: Option<&str>,
        side: &mut dyn FnMut(&mut Ui),
    ) {
        let help = origin.map(|origin| format!("{}\n{origin}", field.help));
        let row = Row {
            label,
            help: help.as_deref().unwrap_or(field.help),
            standing: if origin.is_some() { Standing::Inherited } else { Standing::Plain },
            tall: field.multiline || formula::is_long_formula(value),
        };
        self.row(ui, row, |form, ui| form.leaf(ui, value, label, field), side);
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
                let is_long = formula::is_long_formula(value.child(0));
                let mut editor =
                    |form: &mut Self, ui: &mut Ui| form.leaf(ui, value.child_mut(0), &words(variant.name), only);
                scoped(ui, "only", |ui| {
                    if is_long {
                        ui.horizontal(|ui| editor(self, ui));
                    } else {
                        self.bare_row(ui, Row::plain("", only.help), editor, &mut |_| {});
                    }
                });
            }
            _ => _ = ui.indent("fields", |ui| self.fields(ui, value)),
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
                let is_current = index == value.variant();
                let option = ui.selectable_label(is_current, words(variant.name)).on_hover_text(variant.help);
                if option.clicked() && !is_current {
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
        let row = Row { tall: formula::is_long_formula(value), ..Row::plain(label, field.help) };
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
        self.row(ui, row, editor, &mut |_| {});
        if value.child_count() == 1 && !in_row {
            ui.indent("inner", |ui| match inner {
                Shape::Record(_) => self.fields(ui, value.child_mut(0)),
                _ => self.value(ui, value.child_mut(0), label, field, &mut |_| {}),
            });
        }
    }

    /// Names the step of the history after the field that was changed. A list's items have numbers for labels.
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

/// Whether a field has had its default for as long as the form has been open.
fn is_untouched(ui: &Ui, record: &dyn Reflect, index: usize) -> bool {
    // No field comes or goes in the middle of a drag, or the form would jump under the pointer.
    let is_dragging = is_pointer_held(ui);
    let shown_id = ui.scope_id().with(("shown", index));
    if !record.is_default(index) && !is_dragging {
        ui.data_mut(|data| data.insert_temp(shown_id, ()));
    }
    ui.data(|data| data.get_temp::<()>(shown_id)).is_none()
}

/// The link that shows or hides what is rare. It keeps that choice under `id`.
fn more_link(ui: &mut Ui, id: egui::Id, shows_all: bool, what: &str) {
    let text = format!("{} {what}", if shows_all { "Fewer" } else { "More" });
    if ui.add(egui::Link::new(RichText::new(text).size(12.0))).clicked() {
        ui.data_mut(|data| data.insert_temp(id, !shows_all));
    }
}
