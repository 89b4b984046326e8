//! The steps of a pattern or a bullet, as a nested list of sentences.

mod dragging;
mod menus;
mod sentence;

use curtain_shared::model::{Flag, Map, Num, Param, ParamKind, PatternStep, Value};
use curtain_shared::path;
use curtain_shared::problem::Problem;
use curtain_shared::reflect::{FieldInfo, Path, Reflect, Step};
use curtain_view::art::SpriteArt;
use egui::{Align, Layout, Rect, RichText, Sense, TextStyle, Ui, UiBuilder, vec2};

use super::describe::{kind_help, label_of};
use super::formula::text_width;
use super::leaves::{NumberField, inline_width};
use super::rows::Row;
use super::{Ask, Clipboard, Form, scoped};
use crate::edits::steps;
use crate::widgets::{self, Icon, Theme, icon_button, theme::OVER_ART};
use crate::words::counted;
use dragging::{Dragged, scroll_at_edges};
use sentence::{Word, branches, sentence};

const GRIP: f32 = 16.0;
const MENU: f32 = 24.0;
const INDENT: f32 = 14.0;
/// Deeper steps are not indented further, so that they stay readable.
const NARROWEST: f32 = 190.0;

impl Form<'_> {
    /// A list with all that is nested in it. Its steps are called 1, 2, 2.1 and so on.
    pub fn step_list(&mut self, ui: &mut Ui, list: &mut [PatternStep]) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            self.list(ui, list, "", 0);
            scroll_at_edges(ui);
        });
    }

    /// A field that holds steps. In a step's own form they are in the list already.
    pub(super) fn steps_field(&mut self, ui: &mut Ui, list: &mut Vec<PatternStep>, label: &str, field: &FieldInfo) {
        let end = steps::place_in(&self.path, list.len());
        if self.is_in_step || list.is_empty() {
            let editor = |form: &mut Self, ui: &mut Ui| {
                let button =
                    ui.add(widgets::labelled_button(Icon::Add, "Add")).accessible_name(format!("Add to {label}"));
                egui::Popup::menu(&button).show(|ui| form.add_step_menu(ui, &end));
                ui.weak(counted(list.len(), "step"));
            };
            return self.row(ui, Row::plain(label, field.help), editor, &mut |_| {});
        }
        self.section(ui, label, field.help, true, &mut |_| {}, |form, ui| {
            form.step_list(ui, list);
            form.selected_step_fields(ui, list);
        });
    }

    /// The whole form of the selected step, if that is inside the value that is being drawn.
    pub fn selected_step_fields(&mut self, ui: &mut Ui, value: &mut dyn Reflect) {
        let Some(selected) = self.selected_step else { return };
        let Some(step) = selected.strip_prefix(&self.path[..]).and_then(|rest| steps::get_mut(value, rest)) else {
            return;
        };
        let outer = std::mem::replace(&mut self.path, selected.clone());
        self.is_in_step = true;
        scoped(ui, (selected, step.variant()), |ui| {
            widgets::note(ui, kind_help(step));
            ui.add_space(4.0);
            // A step's only value has the step's own path, and shows these itself.
            if (step as &dyn Reflect).fields().iter().all(|field| !field.name.is_empty()) {
                self.mention_problems();
            }
            self.fields(ui, step);
        });
        self.is_in_step = false;
        self.path = outer;
    }

    /// The defaults of a pattern's numbers side by side, to drag as those in its steps are.
    pub fn parameter_strip(&mut self, ui: &mut Ui, params: &mut Map<Param>) {
        ui.horizontal_wrapped(|ui| {
            for (name, param) in params.iter_mut().filter(|(_, param)| param.kind == ParamKind::Number) {
                let Value::Number(number) = param.default else { continue };
                let mut num = Num::Fixed(number);
                let label = format!("Default of {name}");
                let field = NumberField { name: &label, unit: &param.unit, range: param.range(), whole: false };
                let text = RichText::new(name).monospace().color(Theme::of(ui).slow_time);
                keep_together(ui, text_width(ui, name, &TextStyle::Monospace) + inline_width(ui, &num, &param.unit));
                ui.label(text).on_hover_text(&param.help);
                self.within(path!["params", name.as_str(), "default"], |form| form.inline_num(ui, &mut num, &field));
                ui.add_space(4.0);
                param.default = num.into();
            }
        });
    }

    /// `owner` is the number of the step that holds it, of whose steps `before` are in earlier lists.
    fn list(&mut self, ui: &mut Ui, list: &mut [PatternStep], owner: &str, before: usize) {
        let count = list.len();
        for (index, step) in list.iter_mut().enumerate() {
            let dot = if owner.is_empty() { "" } else { "." };
            let number = format!("{owner}{dot}{}", before + index + 1);
            self.below(ui, Some(index.into()), |form, ui| {
                form.step_row(ui, step, &number, count);
                form.inner_lists(ui, step, &number);
            });
        }
        if !self.is_locked {
            self.end_row(ui, count, owner);
        }
    }

    fn inner_lists(&mut self, ui: &mut Ui, step: &mut PatternStep, number: &str) {
        let mut before = 0;
        for branch in branches(step) {
            let list = (&mut *step as &mut dyn Reflect).at_mut(&branch.path);
            let Some(list) = list.and_then(<dyn Reflect>::downcast_mut::<Vec<PatternStep>>) else { continue };
            if list.is_empty() && !branch.is_expected {
                continue;
            }
            let depth = self.path.len();
            self.path.extend(branch.path.iter().cloned());
            let mut room = ui.available_rect_before_wrap();
            if room.width() > NARROWEST {
                room.min.x += INDENT;
            }
            let builder = UiBuilder::new().max_rect(room).scope_id(ui.scope_id().with(&branch.path));
            let shown = ui.scope_builder(builder, |ui| {
                if !branch.title.is_empty() {
                    widgets::note(ui, &format!("  {}", branch.title));
                }
                self.list(ui, list, number, before);
            });
            let line = if matches!(branch.path.first().and_then(Step::name), Some("bullet")) {
                Theme::of(ui).bullets.gamma_multiply(0.6)
            } else {
                ui.visuals().weak_text_color().gamma_multiply(0.4)
            };
            ui.painter().vline(room.left() - 5.0, shown.response.rect.y_range().shrink(2.0), (1.0, line));
            self.path.truncate(depth);
            before += list.len();
        }
    }

    fn step_row(&mut self, ui: &mut Ui, step: &mut PatternStep, number: &str, count: usize) {
        let is_selected = self.selected_step == Some(&self.path);
        let height_id = ui.scope_id().with("height");
        let height = ui.data(|data| data.get_temp(height_id)).unwrap_or(26.0);
        let rect = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), height));
        if is_selected && self.reveal.is_some() {
            ui.scroll_to_rect(rect, None);
        }
        // Rows out of sight cost nothing, which counts in an imported pattern.
        if !is_selected && !ui.clip_rect().expand(200.0).intersects(rect) {
            return ui.add_space(height);
        }
        let response = ui.interact(rect, ui.scope_id().with("row"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Step {number}")));
        let is_hovered = ui.rect_contains_pointer(rect);
        if is_selected || is_hovered {
            let fill = if is_selected { ui.visuals().selection.bg_fill } else { ui.visuals().faint_bg_color };
            ui.painter().rect_filled(rect, 4.0, fill);
        }
        let theme = Theme::of(ui);
        let (icon, colour) = match self.problem_in(step) {
            Some(problem) => (Icon::of_problem(problem), theme.of_problem(problem)),
            None => (Icon::Grip, ui.visuals().weak_text_color().gamma_multiply(0.6)),
        };
        icon.paint(ui.painter(), Rect::from_min_size(rect.min + vec2(1.0, 6.0), vec2(14.0, 14.0)), colour);

        let room = Rect::from_min_size(rect.min + vec2(GRIP, 3.0), vec2((rect.width() - GRIP - MENU).max(1.0), 20.0));
        let layout = Layout::left_to_right(Align::Center).with_main_wrap(true);
        let mut line = ui.new_child(UiBuilder::new().max_rect(room).layout(layout));
        line.spacing_mut().item_spacing = vec2(4.0, 2.0);
        self.write_sentence(&mut line, step, number);
        let needed = line.min_rect().height().max(20.0) + 6.0;
        if (needed - height).abs() > 0.5 {
            ui.data_mut(|data| data.insert_temp(height_id, needed));
            ui.ctx().request_repaint();
        }

        let corner = Rect::from_min_size(rect.right_top() + vec2(-MENU, 2.0), vec2(MENU, 22.0));
        let mut corner = ui.new_child(UiBuilder::new().max_rect(corner));
        corner.set_opacity(if is_selected || is_hovered { 1.0 } else { 0.35 });
        let button = icon_button(&mut corner, Icon::More, &format!("Options for step {number}"));
        egui::Popup::menu(&button).show(|ui| self.step_menu(ui, step, count));
        response.context_menu(|ui| self.step_menu(ui, step, count));
        ui.allocate_space(vec2(rect.width(), needed));

        if response.clicked() {
            self.asks.push(Ask::SelectStep(self.path.clone()));
        }
        if !self.is_locked {
            response.dnd_set_drag_payload(Dragged(self.path.clone()));
            self.drop_on_step(ui, &response, step);
        }
    }

    fn write_sentence(&mut self, ui: &mut Ui, step: &mut PatternStep, number: &str) {
        let mut all = sentence(step).into_iter().enumerate().peekable();
        while let Some((index, word)) = all.next() {
            match word {
                Word::Text(verb) if index == 0 => _ = ui.strong(verb),
                Word::Text(text) => {
                    if let Some((_, Word::Value(names))) = all.peek()
                        && let Some((path, _, field)) = find_value(step, names)
                        && let Some(num) = (&*step as &dyn Reflect).at(&path).and_then(<dyn Reflect>::downcast)
                    {
                        keep_together(ui, text_width(ui, &text, &TextStyle::Body) + inline_width(ui, num, field.unit));
                    }
                    ui.label(text);
                }
                Word::Value(names) => self.value_in_sentence(ui, step, names, number),
                Word::Sprite(name) => {
                    let (_, rect) = ui.allocate_space(vec2(20.0, 20.0));
                    ui.painter().rect_filled(rect, 4.0, OVER_ART.canvas);
                    SpriteArt::find(self.project, self.through_parameter(&name)).paint(ui.painter(), rect, 0, 1.0);
                }
                Word::Pattern(name) => {
                    if ui.link(&name).on_hover_text("Open that pattern").clicked() {
                        self.asks.push(Ask::OpenPattern(name));
                    }
                }
            }
        }
    }

    fn value_in_sentence(&mut self, ui: &mut Ui, step: &mut dyn Reflect, names: &[&str], number: &str) {
        let Some((path, index, field)) = find_value(step, names) else { return };
        let name = format!("{} of step {number}", label_of(step, field));
        let record = match path.split_last() {
            Some((_, way)) => step.at_mut(way),
            None => Some(step),
        };
        let Some(record) = record else { return };
        self.own_or_followed(record, index, |form, value, _| {
            // An optional value gives way to what it holds.
            let Some(value) = value.at_mut(&[]) else { return };
            if let Some(num) = value.downcast_mut::<Num>() {
                form.within(path.clone(), |form| form.inline_num(ui, num, &NumberField::of(&name, field)));
            } else if let Some(flag) = value.downcast_mut::<Flag>() {
                form.inline_flag(ui, flag, &name);
            }
        });
    }

    /// A problem in the step that is being drawn, and not in one that is nested in it.
    fn problem_in(&self, step: &PatternStep) -> Option<&Problem> {
        self.problems.iter().find(|problem| {
            let Some(rest) = problem.path.strip_prefix(&self.path[..]) else { return false };
            (1..=rest.len()).all(|length| steps::get(step, &rest[..length]).is_none())
        })
    }

    /// The end of a list, where steps are added or dropped.
    fn end_row(&mut self, ui: &mut Ui, count: usize, owner: &str) {
        let place = steps::place_in(&self.path, count);
        let name = if owner.is_empty() { "Add a step".to_owned() } else { format!("Add a step inside {owner}") };
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 19.0));
        let response = ui.interact(rect, ui.scope_id().with("end"), Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
        let is_lit = response.hovered() || response.has_focus();
        let colour = if is_lit { Theme::of(ui).accent } else { ui.visuals().weak_text_color() };
        Icon::Add.paint(ui.painter(), Rect::from_min_size(rect.min + vec2(3.0, 4.0), vec2(11.0, 11.0)), colour);
        let font = egui::FontId::proportional(11.5);
        ui.painter().text(rect.left_center() + vec2(GRIP, 0.0), egui::Align2::LEFT_CENTER, "Add a step", font, colour);
        egui::Popup::menu(&response).show(|ui| {
            self.add_step_menu(ui, &place);
            ui.separator();
            if ui.button("Paste here").clicked() {
                self.asks.extend([Ask::SelectStep(place.clone()), Ask::Clipboard(Clipboard::Paste)]);
            }
        });
        self.take_drop(ui, &response, place, rect.left_top());
    }
}

/// The path of the value that a sentence names, its place in its record, and its declaration.
fn find_value(step: &dyn Reflect, names: &[&str]) -> Option<(Path, usize, &'static FieldInfo)> {
    let path: Path = names.iter().map(|name| (*name).into()).collect();
    let record = match path.split_last() {
        Some((_, way)) => step.at(way)?,
        None => step,
    };
    let last = names.last().copied().unwrap_or_default();
    let index = record.fields().iter().position(|field| field.name == last)?;
    Some((path, index, &record.fields()[index]))
}

/// Begins a new line unless a word and its value, of this width together, still fit on this one.
fn keep_together(ui: &mut Ui, width: f32) {
    let is_line_begun = ui.cursor().left() > ui.max_rect().left();
    if is_line_begun && ui.available_size_before_wrap().x < width + ui.spacing().item_spacing.x {
        ui.end_row();
        ui.set_row_height(ui.spacing().interact_size.y);
    }
}
