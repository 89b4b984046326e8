//! The editors of single values.

use std::ops::RangeInclusive;

use curtain_runtime::TICKS_PER_SECOND;
use curtain_shared::formula::Formula;
use curtain_shared::model::{Colour, Flag, Map, Num, Pair, Param, Value};
use curtain_shared::reflect::{FieldInfo, LeafMut, Reflect};
use curtain_view::art;
use egui::{Align, DragValue, Id, Layout, Response, TextStyle, Ui, vec2};

use super::formula::{FormulaField, is_typing, text_width};
use super::names::NameField;
use super::{Ask, Form};
use crate::widgets::{Icon, checkbox, committed_text, icon_button};

/// What a field takes besides its text.
const FIELD_MARGIN: f32 = 18.0;

/// How a number is edited.
#[derive(Clone)]
pub struct NumberField<'a> {
    pub name: &'a str,
    pub unit: &'a str,
    pub range: RangeInclusive<f64>,
    pub whole: bool,
}

impl<'a> NumberField<'a> {
    pub fn of(name: &'a str, field: &'a FieldInfo) -> Self {
        Self { name, unit: field.unit, range: field.min..=field.max, whole: field.whole }
    }
}

fn shown(number: f64) -> String {
    ((number * 1e6).round() / 1e6).to_string()
}

fn suffix(number: f64, unit: &str) -> String {
    // Nobody thinks of a long time in ticks, and the HUD counts seconds.
    let seconds = number / f64::from(TICKS_PER_SECOND);
    if unit == "ticks" && seconds >= 5.0 {
        return format!(" ticks, {seconds:.0} s");
    }
    let unit = if number == 1.0 && !unit.contains('/') { unit.trim_end_matches('s') } else { unit };
    if ["", "°", "×"].contains(&unit) { unit.to_owned() } else { format!(" {unit}") }
}

/// What a number or a formula needs in a sentence.
pub(super) fn inline_width(ui: &Ui, num: &Num, unit: &str) -> f32 {
    let text = match num {
        Num::Fixed(number) => text_width(ui, &(shown(*number) + &suffix(*number, unit)), &TextStyle::Button),
        Num::Formula(text) => text_width(ui, text, &TextStyle::Monospace),
    };
    (text + FIELD_MARGIN).max(30.0)
}

/// A number that drags and takes typed arithmetic.
fn drag(ui: &mut Ui, value: &mut f64, field: &NumberField, width: f32) -> Response {
    let size = vec2(width, ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Center), |ui| drag_here(ui, value, field, width)).inner
}

/// The widget takes the next id of this very `ui`.
fn drag_here(ui: &mut Ui, value: &mut f64, field: &NumberField, width: f32) -> Response {
    let is_fine = field.range.end() - field.range.start() <= 20.0 || field.unit.contains("/tick") || field.unit == "×";
    let speed = match value.abs() {
        size if field.whole => (size / 100.0).max(0.2),
        size if field.unit == "cells/tick" || field.unit.ends_with('²') => (size / 100.0).max(0.0005),
        size if is_fine || field.unit.is_empty() => (size / 100.0).max(0.01),
        size if field.unit == "cells" => (size / 1e6).max(0.05),
        _ => 0.5,
    };
    let mut dragged = *value;
    let widget = DragValue::new(&mut dragged)
        .speed(speed)
        .range(field.range.clone())
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .clip_text(true)
        .min_size(vec2(width, 0.0))
        .custom_formatter(|number, _| shown(number))
        .custom_parser(Formula::constant)
        .suffix(suffix(*value, field.unit));
    let response = ui.add(widget).accessible_name(field.name);
    if response.changed() {
        *value = if field.whole { dragged.round() } else { (dragged * 1e6).round() / 1e6 };
    }
    response
}

/// A number field outside a form. Says whether it changed.
pub fn number(ui: &mut Ui, value: &mut f64, name: &str, field: &FieldInfo, width: f32) -> bool {
    let before = *value;
    drag(ui, value, &NumberField::of(name, field), width);
    before.to_bits() != value.to_bits()
}

impl Form<'_> {
    pub(super) fn leaf(&mut self, ui: &mut Ui, value: &mut dyn Reflect, name: &str, field: &FieldInfo) {
        let real = NumberField::of(name, field);
        let whole = NumberField { range: field.min.max(0.0)..=field.max, whole: true, ..real.clone() };
        let Some(leaf) = value.leaf_mut() else { return };
        match leaf {
            LeafMut::Bool(on) => _ = self.checkbox(ui, on, name),
            LeafMut::F64(number) => *number = self.numbers(ui, [*number], &real)[0],
            LeafMut::U32(number) => *number = self.numbers(ui, [f64::from(*number)], &whole)[0] as u32,
            LeafMut::U64(number) => *number = self.numbers(ui, [*number as f64], &whole)[0] as u64,
            LeafMut::Point(point) => *point = self.numbers(ui, (*point).into(), &real).into(),
            LeafMut::Pair(pair) => {
                let [first, second] = self.numbers(ui, [pair.0.into(), pair.1.into()], &whole);
                *pair = Pair(first as u32, second as u32);
            }
            LeafMut::PerRank(numbers) => *numbers = self.numbers(ui, *numbers, &real),
            LeafMut::Colour(colour) => self.colour(ui, colour, name),
            LeafMut::Num(num) => self.num(ui, num, &real, &Map::default()),
            LeafMut::Flag(flag) => self.flag(ui, flag, name, &Map::default()),
            LeafMut::Value(default) => {
                let param = Param { kind: self.declaring.unwrap_or_default(), ..Param::default() };
                // The path ends with the parameter's name and then this field's.
                let declared = self.path.iter().rev().nth(1).and_then(|step| step.name()).unwrap_or(name).to_owned();
                self.parameter(ui, default, (name, &declared), &param, &Map::default());
            }
            LeafMut::Text(text) => match field.refers {
                Some(refers) => self.name(ui, text, name, NameField::of(field, refers)),
                None => self.text(ui, text, name, field.multiline),
            },
            // Tiles are painted, and files are dropped on the window.
            LeafMut::Grid(_) | LeafMut::Asset(_) => {}
        }
    }

    /// Some of a record's numbers and switches side by side. `whose` tells them from those of other such lines.
    pub fn in_one_line(&mut self, ui: &mut Ui, record: &mut dyn Reflect, names: &[&str], whose: &str) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (index, field) in record.fields().iter().enumerate().filter(|(_, field)| names.contains(&field.name)) {
                let name = format!("{} of {whose}", field.label());
                match record.child_mut(index).leaf_mut() {
                    Some(LeafMut::Num(num)) => self
                        .within([field.name.into()], |form| form.inline_num(ui, num, &NumberField::of(&name, field))),
                    Some(LeafMut::Bool(on)) => {
                        let checkbox = ui.checkbox(on, field.label()).accessible_name(&name);
                        if checkbox.on_hover_text(field.help).changed() {
                            self.note_change(&name);
                        }
                    }
                    _ => {}
                }
            }
        });
    }

    /// A swatch that opens sliders, and the colour as files write it.
    fn colour(&mut self, ui: &mut Ui, colour: &mut Colour, name: &str) {
        let before = *colour;
        let swatch = egui::Button::new("").fill(art::colour(*colour)).min_size(vec2(34.0, 0.0));
        let swatch = ui.add(swatch).accessible_name(format!("Mix {name}"));
        egui::Popup::menu(&swatch).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            for (channel, label) in colour.0.iter_mut().zip(["Red", "Green", "Blue"]) {
                ui.add(egui::Slider::new(channel, 0..=255).text(label));
            }
        });
        let (_, typed) = committed_text(ui, &before.to_string(), name, |field| field.desired_width(f32::INFINITY));
        if let Some(typed) = typed {
            match typed.trim().parse() {
                Ok(typed) => *colour = typed,
                Err(_) => self.asks.push(Ask::Notice(format!("“{typed}” is no colour. Write one as #ff8800."))),
            }
        }
        if *colour != before {
            self.note_change(name);
        }
    }

    fn text(&mut self, ui: &mut Ui, text: &mut String, name: &str, multiline: bool) {
        let field =
            if multiline { egui::TextEdit::multiline(text).desired_rows(2) } else { egui::TextEdit::singleline(text) };
        if ui.add(field.desired_width(f32::INFINITY)).accessible_name(name).changed() {
            self.note_change(name);
        }
    }

    fn checkbox(&mut self, ui: &mut Ui, on: &mut bool, name: &str) -> egui::Response {
        let response = checkbox(ui, on, name);
        if response.changed() {
            self.note_change(name);
        }
        response
    }

    fn numbers<const N: usize>(&mut self, ui: &mut Ui, before: [f64; N], field: &NumberField) -> [f64; N] {
        ui.spacing_mut().item_spacing.x = 3.0;
        let width = (ui.available_width() - 3.0 * (N - 1) as f32) / N as f32;
        let mut numbers = before;
        for (index, number) in numbers.iter_mut().enumerate() {
            let name = if N == 1 { field.name.to_owned() } else { format!("{} {}", field.name, index + 1) };
            let unit = if N == 1 || width > 70.0 && field.unit == "px" { field.unit } else { "" };
            let field = NumberField { name: &name, unit, ..field.clone() };
            let shown = drag(ui, number, &field, width);
            self.offer_sweep(ui, &shown, &field, index, *number);
        }
        if numbers.map(f64::to_bits) != before.map(f64::to_bits) {
            self.note_change(field.name);
        }
        numbers
    }

    pub(super) fn num(&mut self, ui: &mut Ui, num: &mut Num, field: &NumberField, overrides: &Map<Value>) {
        self.num_in(ui, num, field, overrides, None);
    }

    /// A number in a sentence, no wider than it needs to be.
    pub(super) fn inline_num(&mut self, ui: &mut Ui, num: &mut Num, field: &NumberField) {
        self.num_in(ui, num, field, &Map::default(), Some(inline_width(ui, num, field.unit)));
    }

    /// A number drags. Once it has the keyboard it is a formula's field, so that it can become one.
    fn num_in(&mut self, ui: &mut Ui, num: &mut Num, field: &NumberField, overrides: &Map<Value>, inline: Option<f32>) {
        let before = num.clone();
        let (widget, typed) = self.slot(ui, inline, |form, ui, id| match num {
            Num::Fixed(number) if !is_typing(ui, id) => (drag_here(ui, number, field, ui.available_width()), None),
            _ => {
                let text = if let Num::Fixed(number) = num { shown(*number) } else { num.to_string() };
                let field =
                    FormulaField { id, name: field.name, unit: field.unit, overrides, is_inline: inline.is_some() };
                let drawn = ui.vertical(|ui| form.formula(ui, &text, &field));
                (drawn.response, drawn.inner)
            }
        });
        match &before {
            Num::Fixed(number) => self.offer_sweep(ui, &widget, field, 0, *number),
            Num::Formula(text) if self.is_picking => {
                let value = self.read(text, overrides).map_or(0.0, |reading| reading.value);
                self.offer_sweep(ui, &widget, field, 0, value);
            }
            Num::Formula(_) => {}
        }
        if let Some(typed) = typed {
            *num = Formula::constant(&typed).map_or(Num::Formula(typed), |number| {
                Num::Fixed(number.max(*field.range.start()).min(*field.range.end()))
            });
        }
        if *num != before {
            self.note_change(field.name);
        }
    }

    /// The room for a number or a formula, and the id that either has there. In a sentence, it widens for typing.
    fn slot<R>(&self, ui: &mut Ui, inline: Option<f32>, draw: impl FnOnce(&Self, &mut Ui, Id) -> R) -> R {
        let typing_id = ui.next_auto_id().with("is typed in");
        let was_typed_in = ui.data(|data| data.get_temp(typing_id)).unwrap_or(false);
        let width = match inline {
            Some(width) if was_typed_in => (width + 40.0).max(180.0).min(ui.max_rect().width()),
            Some(width) => width.min(ui.max_rect().width()),
            None => ui.available_width(),
        };
        let size = vec2(width, ui.spacing().interact_size.y);
        let shown = ui.allocate_ui_with_layout(size, Layout::top_down(Align::Center), |ui| {
            self.lock(ui);
            let id = ui.next_auto_id();
            let result = draw(self, ui, id);
            // It narrows only after a click elsewhere has ended, so that nothing moves under that.
            let is_held = was_typed_in && ui.input(|input| input.pointer.any_down());
            let is_typed_in = ui.memory(|memory| memory.has_focus(id)) || is_held;
            if is_typed_in != was_typed_in {
                ui.data_mut(|data| data.insert_temp(typing_id, is_typed_in));
                ui.ctx().request_repaint();
            }
            result
        });
        shown.inner
    }

    pub(super) fn flag(&mut self, ui: &mut Ui, flag: &mut Flag, name: &str, overrides: &Map<Value>) {
        let mut on = match &*flag {
            Flag::Fixed(on) => *on,
            Flag::Formula(text) => self.read(text, overrides).is_ok_and(|reading| reading.value != 0.0),
        };
        if self.checkbox(ui, &mut on, name).changed() {
            *flag = Flag::Fixed(on);
        }
        if matches!(flag, Flag::Formula(_)) {
            return self.flag_formula(ui, flag, &format!("{name} formula"), overrides, None);
        }
        ui.multiply_opacity(0.6);
        if icon_button(ui, Icon::Formula, &format!("Use a formula for {name}")).clicked() {
            *flag = Flag::Formula("i % 2 == 0".to_owned());
            self.note_change(name);
        }
    }

    /// A condition in a sentence.
    pub(super) fn inline_flag(&mut self, ui: &mut Ui, flag: &mut Flag, name: &str) {
        let width = inline_width(ui, &Num::Formula(text_of(flag)), "");
        self.flag_formula(ui, flag, name, &Map::default(), Some(width));
    }

    fn flag_formula(&mut self, ui: &mut Ui, flag: &mut Flag, name: &str, overrides: &Map<Value>, inline: Option<f32>) {
        let typed = self.slot(ui, inline, |form, ui, id| {
            let field = FormulaField { id, name, unit: "", overrides, is_inline: inline.is_some() };
            ui.vertical(|ui| form.formula(ui, &text_of(flag), &field)).inner
        });
        if let Some(typed) = typed {
            *flag = Formula::constant(&typed).map_or(Flag::Formula(typed), |number| Flag::Fixed(number != 0.0));
            self.note_change(name);
        }
    }
}

fn text_of(flag: &Flag) -> String {
    match flag {
        Flag::Fixed(on) => on.to_string(),
        Flag::Formula(text) => text.clone(),
    }
}
