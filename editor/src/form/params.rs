//! A class's parameters, each inherited or overridden.

use curtain_shared::builtin::common_params;
use curtain_shared::inherit::{PATH_PARAMS, Resolved};
use curtain_shared::model::{Flag, Map, Num, Param, ParamKind, Value};
use curtain_shared::reflect::{FieldInfo, Refers, Step};
use curtain_shared::uses::scope_named;
use egui::{Ui, vec2};

use super::formula::is_long_formula;
use super::leaves::NumberField;
use super::names::NameField;
use super::{Ask, Form, Row, Standing, more_link};
use crate::widgets::{self, Icon, icon_button};

/// This many of the common parameters come first in every form: the look, the health and the movement.
const LEADING: usize = 4;

pub fn default_of(kind: ParamKind) -> Value {
    match kind {
        ParamKind::Number => Value::Number(0.0),
        ParamKind::Flag => Value::Flag(false),
        ParamKind::Path => common_params()["path"].default.clone(),
        ParamKind::Sprite | ParamKind::Sound | ParamKind::Class => Value::Text(String::new()),
    }
}

impl<'a> Form<'a> {
    /// Overrides for `target`, or without one, the values of the class that is being edited.
    pub(super) fn parameters(
        &mut self,
        ui: &mut Ui,
        values: &mut Map<Value>,
        target: Option<(Refers, String)>,
        field: &FieldInfo,
    ) {
        let resolved = target.map(|(refers, name)| scope_named(self.project, refers, self.through_parameter(&name)));
        let Some(class) = resolved.as_ref().map_or(self.class, Option::as_ref) else { return };
        // A class works out its overrides for itself, while a pattern is handed values by whoever runs it.
        let sets_arguments = class.pattern.is_some();
        let scope = if sets_arguments { self.class } else { Some(class) };
        if sets_arguments && values.is_empty() && class.relevant_params().is_empty() {
            return;
        }
        let mut form =
            Form { class: scope, sets_arguments, path: self.path.clone(), changed: None, asks: Vec::new(), ..*self };
        let title = if resolved.is_some() { "Parameters" } else { "Values" };
        // Inside one class's form, another's parameters start folded, but for a part's, which has a page of its own.
        let is_of_part = self.path.iter().rev().nth(2).and_then(Step::name) == Some("parts");
        let is_nested = resolved.is_some() && self.class.is_some() && !sets_arguments && !is_of_part;
        form.section(ui, title, field.help, !is_nested, &mut |_| {}, |form, ui| form.parameter_rows(ui, values, class));
        self.changed = form.changed.or(self.changed.take());
        self.asks.append(&mut form.asks);
    }

    fn parameter_rows(&mut self, ui: &mut Ui, values: &mut Map<Value>, class: &'a Resolved<'a>) {
        let more_id = ui.scope_id().with("all parameters");
        let shows_all = ui.data(|data| data.get_temp(more_id)).unwrap_or(false);
        let mut relevant = class.relevant_params();
        if values.contains_key("path_first") {
            relevant.extend(PATH_PARAMS);
        }
        let mut names: Vec<&str> =
            class.params.keys().copied().filter(|name| relevant.contains(name) || values.contains_key(*name)).collect();
        names.retain(|name| self.is_sought_parameter(name, class.params[*name].param));
        let is_rare = |name: &str| class.params[name].param.rare;
        names.sort_by_key(|name| match common_params().get_index_of(*name) {
            _ if is_rare(name) => 3,
            Some(index) if index < LEADING => 0,
            None => 1,
            Some(_) => 2,
        });
        let mut has_folded = false;
        for name in names {
            let is_folded = is_rare(name) && !values.contains_key(name) && !self.is_searching();
            has_folded |= is_folded;
            if shows_all || !is_folded {
                self.below(ui, Some(name.into()), |form, ui| form.parameter_row(ui, values, class, name));
            }
        }
        let unknown: Vec<_> = values.keys().filter(|name| !class.params.contains_key(name.as_str())).cloned().collect();
        for name in unknown {
            self.below(ui, Some(name.as_str().into()), |form, ui| form.unknown_row(ui, values, &name));
        }
        if has_folded {
            more_link(ui, more_id, shows_all, "parameters");
        }
    }

    fn unknown_row(&mut self, ui: &mut Ui, values: &mut Map<Value>, name: &str) {
        let mut removes = false;
        let mut button = |ui: &mut Ui| removes = icon_button(ui, Icon::Remove, &format!("Remove {name}")).clicked();
        let row = Row::plain(name, "There is no such parameter.");
        self.row(ui, row, |_, ui| _ = ui.weak("not used"), &mut button);
        if removes {
            values.shift_remove(name);
            self.note_change(name);
        }
    }

    fn parameter_row(&mut self, ui: &mut Ui, values: &mut Map<Value>, class: &'a Resolved<'a>, name: &str) {
        let inherited = class.params[name];
        let is_own = values.contains_key(name);
        let origin = match inherited.from.map(|index| class.lineage[index].name) {
            _ if is_own => "Set here.".to_owned(),
            Some(_) if self.sets_arguments => "The pattern's default.".to_owned(),
            Some("") => "The parameter's default.".to_owned(),
            Some(ancestor) => format!("Inherited from {ancestor}."),
            None => "The default of every class.".to_owned(),
        };
        let is_unused = name == "hp" && class.begins_at_card() && !class.relevant_params().contains(&name);
        let (label, help) = if is_unused {
            ("Health (unused)".to_owned(), "It begins at a card, and each card has its own health.".to_owned())
        } else {
            (inherited.param.label(name), format!("{}\n{origin} Formulas call it {name}.", inherited.param.help))
        };
        let mut value = class.value(name, values).unwrap_or(inherited.value).clone();
        let row = Row {
            label: &label,
            help: help.trim_start(),
            standing: if is_own { Standing::Overridden } else { Standing::Inherited },
            tall: inherited.param.kind.is_number() && is_long_formula(&value),
        };
        let mut reset = false;
        let can_reset = is_own && !self.is_locked;
        let mut button =
            |ui: &mut Ui| reset = can_reset && icon_button(ui, Icon::Reset, &format!("Reset {name}")).clicked();
        let earlier = self.changed.take();
        // A pattern's default may be a formula of its other parameters, while what replaces it is the caller's.
        let scope = self.class;
        let is_own_formula = !is_own && inherited.param.kind.is_number() && value.as_text().is_some();
        let none = Map::default();
        let overrides = if self.sets_arguments && !is_own_formula { &none } else { &*values };
        if is_own_formula {
            self.class = Some(class);
        }
        self.row(
            ui,
            row,
            |form, ui| form.parameter(ui, &mut value, (name, name), inherited.param, overrides),
            &mut button,
        );
        self.class = scope;
        if reset {
            values.shift_remove(name);
            self.changed = Some(format!("Reset {name}"));
        } else if self.changed.is_some() {
            values.insert(name.to_owned(), value);
        }
        self.changed = self.changed.take().or(earlier);
    }

    /// One value, as its declaration has it edited. It goes by a label and by its parameter's name.
    pub(super) fn parameter(
        &mut self,
        ui: &mut Ui,
        value: &mut Value,
        (label, name): (&str, &str),
        param: &Param,
        overrides: &Map<Value>,
    ) {
        match (param.kind, &mut *value) {
            (ParamKind::Path, Value::Path(points)) => {
                let text = format!("Edit {} points", points.len().saturating_sub(2));
                let button = ui.add_sized(
                    vec2(ui.available_width(), 20.0),
                    widgets::labelled_button(Icon::Path, &text).truncate(),
                );
                if button.accessible_name(format!("Edit {name}")).clicked() {
                    self.asks.push(Ask::EditPath(name.to_owned()));
                }
            }
            (kind, Value::Text(text)) if let Some(refers) = kind.refers() => {
                self.name(
                    ui,
                    text,
                    label,
                    NameField { refers, empty: Some("none"), takes_parameters: self.sets_arguments },
                );
            }
            (ParamKind::Flag, _) => {
                let mut flag = value.as_text().map_or(Flag::Fixed(*value == Value::Flag(true)), Flag::from);
                self.flag(ui, &mut flag, label, overrides);
                *value = flag.into();
            }
            (_, Value::Number(_) | Value::Text(_)) => {
                let mut num = if let Value::Number(number) = value {
                    Num::Fixed(*number)
                } else {
                    value.as_text().unwrap_or_default().into()
                };
                self.num(
                    ui,
                    &mut num,
                    &NumberField { name: label, unit: &param.unit, range: param.range(), whole: param.whole },
                    overrides,
                );
                *value = num.into();
            }
            _ => _ = ui.weak("of another kind"),
        }
    }
}
