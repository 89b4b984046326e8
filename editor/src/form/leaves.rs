//! The editors of single values.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use curtain_shared::error::Error;
use curtain_shared::formula::Formula;
use curtain_shared::model::{Flag, Map, Num, Pair, Param, Value};
use curtain_shared::reflect::{FieldInfo, LeafMut, Reflect};
use curtain_shared::sample::{Sample, Unsampled};
use egui::{DragValue, Ui, vec2};

use super::Form;
use super::names::NameField;
use crate::widgets::{Theme, checkbox, committed_text, pill};

/// How a number is edited.
#[derive(Clone)]
pub struct NumberField<'a> {
    pub name: &'a str,
    pub unit: &'a str,
    pub range: RangeInclusive<f64>,
    pub whole: bool,
}

/// A number that drags and takes typed arithmetic. Returns typed text that needs more than arithmetic.
fn drag(ui: &mut Ui, value: &mut f64, field: &NumberField, width: f32) -> Option<String> {
    let formula = RefCell::new(None);
    let is_fine = field.range.end() - field.range.start() <= 20.0 || field.unit.contains("/tick") || field.unit == "×";
    let speed = match value.abs() {
        size if field.whole => (size / 100.0).max(0.2),
        size if field.unit == "rows/tick" || field.unit.ends_with('²') => (size / 100.0).max(0.0005),
        size if is_fine || field.unit.is_empty() => (size / 100.0).max(0.01),
        size if field.unit == "cells" => (size / 1e6).max(0.05),
        _ => 0.5,
    };
    let unit = if *value == 1.0 && !field.unit.contains('/') { field.unit.trim_end_matches('s') } else { field.unit };
    let mut dragged = *value;
    let widget = DragValue::new(&mut dragged)
        .speed(speed)
        .range(field.range.clone())
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .clip_text(true)
        .min_size(vec2(width, 0.0))
        .custom_formatter(|number, _| ((number * 1e6).round() / 1e6).to_string())
        .custom_parser(|typed| {
            let number = Formula::constant(typed);
            if number.is_none() {
                formula.replace(Some(typed.trim().to_owned()));
            }
            number
        })
        .suffix(if ["", "°", "×"].contains(&unit) { unit.to_owned() } else { format!(" {unit}") });
    if ui.add_sized(vec2(width, ui.spacing().interact_size.y), widget).accessible_name(field.name).changed() {
        *value = if field.whole { dragged.round() } else { (dragged * 1e6).round() / 1e6 };
    }
    formula.into_inner().filter(|text| !text.is_empty())
}

/// A number field outside a form. Says whether it changed.
pub fn number(ui: &mut Ui, value: &mut f64, name: &str, field: &FieldInfo, width: f32) -> bool {
    let before = *value;
    drag(ui, value, &NumberField { name, unit: field.unit, range: field.min..=field.max, whole: false }, width);
    before.to_bits() != value.to_bits()
}

impl Form<'_> {
    pub(super) fn leaf(&mut self, ui: &mut Ui, value: &mut dyn Reflect, name: &str, field: &FieldInfo) {
        let real = NumberField { name, unit: field.unit, range: field.min..=field.max, whole: false };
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
            drag(ui, number, &NumberField { name: &name, unit, ..field.clone() }, width);
        }
        if numbers.map(f64::to_bits) != before.map(f64::to_bits) {
            self.note_change(field.name);
        }
        numbers
    }

    pub(super) fn num(&mut self, ui: &mut Ui, num: &mut Num, field: &NumberField, overrides: &Map<Value>) {
        let typed = match num {
            Num::Fixed(number) => {
                let before = number.to_bits();
                let typed = drag(ui, number, field, ui.available_width());
                if number.to_bits() != before {
                    self.note_change(field.name);
                }
                typed
            }
            Num::Formula(text) => self.formula(ui, text, field.name, field.unit, overrides),
        };
        if let Some(typed) = typed.filter(|typed| !typed.trim().is_empty()) {
            *num = Formula::constant(&typed).map_or(Num::Formula(typed), |number| {
                Num::Fixed(number.max(*field.range.start()).min(*field.range.end()))
            });
            self.note_change(field.name);
        }
    }

    pub(super) fn flag(&mut self, ui: &mut Ui, flag: &mut Flag, name: &str, overrides: &Map<Value>) {
        let mut on = match &*flag {
            Flag::Fixed(on) => *on,
            Flag::Formula(text) => self.evaluate(text, overrides).is_ok_and(|value| value != 0.0),
        };
        let response = self.checkbox(ui, &mut on, name);
        if response.changed() {
            *flag = Flag::Fixed(on);
        }
        response.context_menu(|ui| {
            if ui.button("Use a formula").clicked() {
                *flag = Flag::Formula("i % 2 == 0".to_owned());
                self.note_change(name);
            }
        });
        if let Flag::Formula(text) = flag
            && let Some(typed) = self.formula(ui, text, &format!("{name} formula"), "", overrides)
        {
            *flag = Formula::constant(&typed).map_or(Flag::Formula(typed), |number| Flag::Fixed(number != 0.0));
            self.note_change(name);
        }
    }

    /// A formula's text, with its value beside it. Returns new text once that is typed.
    fn formula(&self, ui: &mut Ui, text: &str, name: &str, unit: &str, overrides: &Map<Value>) -> Option<String> {
        let value = self.evaluate(text, overrides).map(|value| (value * 100.0).round() / 100.0);
        let colour = if value.is_ok() { Theme::of(ui).slow_time } else { Theme::of(ui).error };
        let (response, typed) = committed_text(ui, text, name, |field| {
            field.font(egui::TextStyle::Monospace).text_color(colour).desired_width(f32::INFINITY)
        });
        if !response.has_focus() {
            paint_remark(ui, response.rect, text, value.as_ref().ok().copied());
        }
        let help = "Type a number, or a formula of x, y, w, h, sw, sh, i, count, difficulty and parameters.";
        response.on_hover_text(
            value.map_or_else(|cause| cause.to_string(), |value| format!("{text} = {value} {unit}\n{help}")),
        );
        typed
    }

    fn evaluate(&self, text: &str, overrides: &Map<Value>) -> Result<f64, Unsampled> {
        let class = self.class.ok_or_else(|| Unsampled::Malformed(Error::invalid("A formula needs a class.")))?;
        Sample::new(self.project, class, overrides, f64::from(self.project.settings.playfield.0) / 2.0, 1).formula(text)
    }
}

/// At the right end of a formula's field: its value if there is room, or a sign that the formula goes on.
fn paint_remark(ui: &Ui, field: egui::Rect, formula: &str, value: Option<f64>) {
    let font = egui::TextStyle::Monospace.resolve(ui.style());
    let width = ui.painter().layout_no_wrap(formula.to_owned(), font, egui::Color32::PLACEHOLDER).size().x;
    let room = field.width() - 8.0 - width;
    let remark = match value.map(|value| format!("= {value}")) {
        _ if room < 0.0 => "…".to_owned(),
        Some(remark) if remark.len() as f32 * 7.0 + 6.0 < room => remark,
        _ => return,
    };
    let fill = ui.visuals().extreme_bg_color;
    let ink = ui.visuals().weak_text_color();
    pill(ui.painter(), field.right_center(), egui::Align2::RIGHT_CENTER, &remark, fill, ink);
}
