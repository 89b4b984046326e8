//! The field that a formula is typed in. It wraps, completes names, and says what the formula comes to.

use curtain_shared::formula::{Changes, is_name_letter};
use curtain_shared::model::{Map, Value};
use curtain_shared::reflect::{Leaf, Reflect};
use curtain_shared::sample::Sample;
use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Id, Key, Modifiers, Rect, RichText, TextEdit, TextStyle, Ui, vec2};

use super::Form;
use super::completion::{Offer, offers, word_at};
use crate::widgets::{Theme, pill};

/// A longer formula gets a line of its own, under its label.
const MOST_LETTERS_BESIDE_LABEL: usize = 15;

pub(super) struct FormulaField<'a> {
    pub id: Id,
    pub name: &'a str,
    pub unit: &'a str,
    pub overrides: &'a Map<Value>,
    /// It is in a sentence, with no room for a remark.
    pub is_inline: bool,
}

/// What a field remembers while it has the keyboard.
#[derive(Clone, Default)]
struct Typing {
    text: String,
    /// All of it has been selected by a press that is still going on.
    is_fresh: bool,
    has_offers: bool,
    /// The offer that the arrows have moved to.
    chosen: Option<usize>,
}

/// What a formula comes to.
pub(super) struct Reading {
    pub value: f64,
    changes: Changes,
}

pub(super) fn is_long_formula(value: &dyn Reflect) -> bool {
    match value.leaf() {
        Some(leaf @ (Leaf::Num(_) | Leaf::Flag(_) | Leaf::Value(Value::Text(_)))) => {
            leaf.texts().iter().any(|text| text.chars().count() > MOST_LETTERS_BESIDE_LABEL)
        }
        None => value.child_count() == 1 && value.fields().is_empty() && is_long_formula(value.child(0)),
        Some(_) => false,
    }
}

/// Whether the field has the keyboard, or has yet to hand over what was typed.
pub(super) fn is_typing(ui: &Ui, id: Id) -> bool {
    if !ui.is_enabled() {
        return false;
    }
    ui.memory_mut(|memory| {
        memory.interested_in_focus(id, ui.layer_id());
        memory.has_focus(id) || memory.had_focus_last_frame(id)
    })
}

pub(super) fn text_width(ui: &Ui, text: &str, style: &TextStyle) -> f32 {
    ui.painter().layout_no_wrap(text.to_owned(), style.resolve(ui.style()), egui::Color32::PLACEHOLDER).size().x
}

impl Form<'_> {
    /// Returns new text once that has been typed.
    pub(super) fn formula(&self, ui: &mut Ui, text: &str, field: &FormulaField) -> Option<String> {
        let id = field.id;
        let had_focus = ui.memory(|memory| memory.had_focus_last_frame(id));
        let kept = if had_focus { ui.data(|data| data.get_temp::<Typing>(id)) } else { None };
        let was_typing = kept.is_some();
        // A lone number or name is more often replaced than added to.
        let selects_all = !was_typing && text.trim_start_matches('-').chars().all(is_name_letter);
        if selects_all {
            select(ui, id, 0, text.chars().count());
        }
        let mut typing = kept.unwrap_or_else(|| Typing { text: text.to_owned(), ..Typing::default() });
        let completes = typing.take_keys(ui);

        let reading = self.read(&typing.text, field.overrides);
        let colour = if reading.is_ok() || was_typing { Theme::of(ui).slow_time } else { Theme::of(ui).error };
        let keys =
            egui::EventFilter { tab: typing.has_offers, horizontal_arrows: true, vertical_arrows: true, escape: false };
        let edit = TextEdit::multiline(&mut typing.text).id(id).font(TextStyle::Monospace).text_color(colour);
        let output = edit.desired_rows(1).desired_width(f32::INFINITY).return_key(None).event_filter(keys).show(ui);
        let response = output.response.response.accessible_name(field.name);
        if response.changed() {
            typing.chosen = None;
        } else if selects_all || response.clicked() && typing.is_fresh {
            // The click that began the typing has placed the cursor.
            select(ui, id, 0, text.chars().count());
        }
        typing.is_fresh = selects_all || typing.is_fresh && ui.input(|input| input.pointer.any_down());
        if was_typing || response.has_focus() {
            let cursor = output.state.cursor.char_range().map_or(0, |range| range.primary.index.0);
            self.assist(ui, field, response.rect, &mut typing, cursor, completes);
        }
        if !field.is_inline {
            remark(ui, response.rect, text, self.read(text, field.overrides).ok(), field.unit, response.has_focus());
        }
        if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            response.surrender_focus();
        }
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, typing));
            return None;
        }
        ui.data_mut(|data| data.remove::<Typing>(id));
        response.on_hover_text(summary(reading, field.unit));
        let typed = typing.text.replace(['\n', '\r', '\t'], " ").trim().to_owned();
        let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
        (!is_cancelled && typing.text != text && !typed.is_empty()).then_some(typed)
    }

    /// Shows the offers and the value under a field that is being typed in, and takes an offer that is picked.
    fn assist(&self, ui: &Ui, field: &FormulaField, under: Rect, typing: &mut Typing, cursor: usize, completes: bool) {
        let word = word_at(&typing.text, cursor);
        let offers = self.class.map(|scope| offers(scope, &typing.text[word.clone()])).unwrap_or_default();
        typing.has_offers = !offers.is_empty();
        typing.chosen = typing.chosen.map(|chosen| chosen.min(offers.len().saturating_sub(1)));
        if typing.text.trim().is_empty() || typing.text.trim().parse::<f64>().is_ok() {
            return;
        }
        let chosen = typing.chosen.unwrap_or(0);
        let mut picked = completes.then_some(chosen);
        let area = egui::Area::new(field.id.with("offers")).order(egui::Order::Foreground).fade_in(false);
        area.fixed_pos(under.left_bottom() + vec2(0.0, 3.0)).interactable(typing.has_offers).show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(330.0);
                ui.spacing_mut().item_spacing.y = 1.0;
                for (index, offer) in offers.iter().enumerate() {
                    if offer_row(ui, offer, index == chosen) {
                        picked = Some(index);
                    }
                }
                let reading = self.read(&typing.text, field.overrides);
                if let Some(offer) = offers.get(chosen) {
                    ui.separator();
                    ui.label(format!("{}: {}", offer.label, offer.help));
                    ui.label(RichText::new("Tab completes it.").size(12.0).weak());
                }
                if offers.is_empty() || reading.is_ok() {
                    ui.label(summary(reading, field.unit));
                }
            });
        });
        if let Some(offer) = picked.and_then(|index| offers.get(index)) {
            let end = typing.text[..word.start].chars().count() + offer.text.chars().count();
            typing.text.replace_range(word, &offer.text);
            typing.chosen = None;
            select(ui, field.id, end, end);
            // A click on an offer has taken the keyboard away.
            if !ui.memory(|memory| memory.has_focus(field.id)) {
                ui.memory_mut(|memory| memory.request_focus(field.id));
            }
            ui.ctx().request_repaint();
        }
    }

    pub(super) fn read(&self, text: &str, overrides: &Map<Value>) -> Result<Reading, String> {
        let class = self.class.ok_or("A formula needs a class.")?;
        let changes = class.changes(&class.parse(text).map_err(|error| error.to_string())?, overrides);
        let sample = Sample::new(self.project, class, overrides, f64::from(self.project.settings.playfield.0) / 2.0, 1);
        Ok(Reading { value: sample.formula(text).map_err(|error| error.to_string())?, changes })
    }
}

impl Typing {
    /// Takes the keys that work the offers. Says whether one is to be used.
    fn take_keys(&mut self, ui: &Ui) -> bool {
        if !self.has_offers {
            return false;
        }
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if pressed(Key::ArrowDown) {
            self.chosen = Some(self.chosen.unwrap_or(0) + 1);
        }
        if pressed(Key::ArrowUp) {
            self.chosen = Some(self.chosen.unwrap_or(0).saturating_sub(1));
        }
        pressed(Key::Tab) || self.chosen.is_some() && pressed(Key::Enter)
    }
}

impl Reading {
    fn is_live(&self) -> bool {
        self.changes > Changes::WithEachCall
    }

    fn rounded(&self) -> f64 {
        // Adding 0 turns -0 into 0.
        (self.value * 100.0).round() / 100.0 + 0.0
    }

    fn with_unit(&self, unit: &str) -> String {
        let gap = if ["", "°", "×"].contains(&unit) { "" } else { " " };
        format!("= {}{gap}{unit}{}", self.rounded(), if self.is_live() { " at first" } else { "" })
    }
}

fn summary(reading: Result<Reading, String>, unit: &str) -> String {
    match reading {
        Ok(reading) => format!("{}. Worked out {}.", reading.with_unit(unit), reading.changes.when()),
        Err(cause) => cause,
    }
}

/// A settled value goes at the field's right end if there is room. Any other goes under it.
fn remark(ui: &mut Ui, field: Rect, formula: &str, reading: Option<Reading>, unit: &str, has_focus: bool) {
    let Some(reading) = reading else { return };
    let short = format!("= {}", reading.rounded());
    let room = field.width() - 8.0 - text_width(ui, formula, &TextStyle::Monospace);
    let has_room = short.len() as f32 * 6.5 + 6.0 < room;
    if reading.is_live() || formula.chars().count() > MOST_LETTERS_BESIDE_LABEL {
        let text = format!("{} · {}", reading.with_unit(unit), reading.changes.when());
        ui.add(egui::Label::new(RichText::new(text).size(11.0).weak()).wrap());
    } else if has_room && !has_focus {
        let visuals = ui.visuals();
        let right = field.right_center();
        pill(ui.painter(), right, Align2::RIGHT_CENTER, &short, visuals.extreme_bg_color, visuals.weak_text_color());
    } else if !has_room {
        ui.label(RichText::new(reading.with_unit(unit)).size(11.0).weak());
    }
}

/// Says whether it was pressed.
fn offer_row(ui: &mut Ui, offer: &Offer, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 19.0), egui::Sense::CLICK);
    response
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Complete to {}", offer.label)));
    if is_chosen || response.hovered() {
        let fill = if is_chosen { ui.visuals().selection.bg_fill } else { ui.visuals().widgets.hovered.bg_fill };
        ui.painter().rect_filled(rect, 3.0, fill);
    }
    let mut line = ui.new_child(
        egui::UiBuilder::new()
            .max_rect(rect.shrink2(vec2(4.0, 0.0)))
            .layout(egui::Layout::left_to_right(egui::Align::Center)),
    );
    line.label(RichText::new(&offer.label).monospace().strong());
    line.add(egui::Label::new(RichText::new(offer.help).size(12.0).weak()).truncate().show_tooltip_when_elided(false));
    response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed())
}

fn select(ui: &Ui, id: Id, from: usize, to: usize) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(from), CCursor::new(to))));
    state.store(ui.ctx(), id);
}
