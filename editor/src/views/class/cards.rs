//! A boss's cards, as a list to fill in.

use curtain_shared::inherit::Resolved;
use curtain_shared::part::Part;
use curtain_shared::path;
use curtain_shared::reflect::Refers;
use curtain_shared::uses::Named;
use egui::{Align, Frame, Layout, RichText, Sense, Ui, UiBuilder};

use crate::context::{Context, Piece, Prompt};
use crate::edits::cards;
use crate::edits::parts::{self, behaviour_path};
use crate::form::{describe, scoped};
use crate::panels::gallery::{DraggedPattern, use_pattern};
use crate::widgets::{self, Icon, Theme, icon_button, labelled_button};

pub fn add_button(ui: &mut Ui, cx: &mut Context, owner: &Part) {
    if ui.add(labelled_button(Icon::Add, "Add card")).accessible_name("Add card").clicked() {
        let owner = owner.clone();
        cx.edit("Add a card", move |project, workspace| {
            if let Some(name) = cards::add(project, &owner) {
                workspace.piece = Piece::State(name);
            }
        });
    }
}

pub fn show(ui: &mut Ui, cx: &mut Context, owner: &Part, class: &Resolved) {
    let cards: Vec<_> = class.cards().collect();
    if cards.is_empty() {
        let text = "A card is a phase of a boss with its own name, health, time limit and bonus.\n\
                    Add one, and drop a pattern from the gallery on it.";
        return widgets::empty_state(ui, text);
    }
    // Only the class's own cards can be changed or moved.
    let is_own = |name: &str| owner.is_in(cx.project) && class.states[name].0 == 0;
    let own: Vec<_> = cards.iter().map(|(name, _)| is_own(name).then_some(*name)).collect();
    let mut rows = Vec::new();
    for (index, (name, _)) in cards.into_iter().enumerate() {
        let before = own[..index].last().copied().flatten();
        let after = own.get(index + 1).copied().flatten();
        rows.push(Row { owner, class, number: index + 1, name, is_own: is_own(name), before, after });
    }
    egui::ScrollArea::vertical().id_salt("cards").auto_shrink(false).content_margin(8).show(ui, |ui| {
        for row in rows {
            scoped(ui, row.name, |ui| row.show(ui, cx));
        }
    });
}

struct Row<'a> {
    owner: &'a Part,
    class: &'a Resolved<'a>,
    number: usize,
    name: &'a str,
    is_own: bool,
    /// The cards that it can change places with.
    before: Option<&'a str>,
    after: Option<&'a str>,
}

impl Row<'_> {
    fn show(&self, ui: &mut Ui, cx: &mut Context) {
        let piece = Piece::State(self.name.to_owned());
        let shown = ui.scope_builder(UiBuilder::new().sense(Sense::CLICK), |ui| {
            let is_offered_a_pattern = ui.response().dnd_hover_payload::<DraggedPattern>().is_some();
            let is_lit = cx.workspace.piece == piece || is_offered_a_pattern;
            let outline = if is_lit { Theme::of(ui).accent } else { Theme::of(ui).line };
            let frame =
                Frame::NONE.fill(ui.visuals().panel_fill).stroke((1.5, outline)).corner_radius(6).inner_margin(6);
            frame.show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.style_mut().interaction.selectable_labels = false;
                ui.add_enabled_ui(self.is_own, |ui| {
                    self.heading(ui, cx);
                    self.numbers(ui, cx);
                });
                self.firing(ui);
            });
        });
        let response = shown.response;
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Card {}", self.number)));
        if response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed()) {
            cx.workspace.piece = piece.clone();
        }
        if self.owner.is_in(cx.project)
            && response.dnd_hover_payload::<DraggedPattern>().is_some()
            && let Some(dropped) = response.dnd_release_payload::<DraggedPattern>()
        {
            use_pattern(cx, self.owner.clone(), piece, &dropped.0);
        }
    }

    fn heading(&self, ui: &mut Ui, cx: &mut Context) {
        let number = self.number;
        let named = Named { owner: Some(self.owner.clone()), ..Named::new(Refers::State, self.name) };
        ui.horizontal(|ui| {
            ui.label(RichText::new(number.to_string()).strong());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                if icon_button(ui, Icon::Delete, &format!("Delete card {number}")).clicked() {
                    cx.prompt(Prompt::Delete(named.clone()));
                }
                for (icon, way, other) in [(Icon::Down, "later", self.after), (Icon::Up, "earlier", self.before)] {
                    let label = format!("Play card {number} {way}");
                    if widgets::icon_button_if(ui, other.is_some(), icon, &label) {
                        self.swap_with(cx, other.unwrap_or_default());
                    }
                }
                let label = format!("Name of card {number}");
                let (_, typed) =
                    widgets::committed_text(ui, self.name, &label, |field| field.desired_width(f32::INFINITY));
                if let Some(typed) = typed {
                    cx.rename(named.clone(), typed.trim().to_owned());
                }
            });
        });
    }

    fn swap_with(&self, cx: &mut Context, other: &str) {
        let owner = self.owner.clone();
        let names = [self.name, other].map(str::to_owned);
        cx.edit("Order the cards", move |project, _| {
            if let Some(class) = parts::behaviour_mut(project, &owner) {
                cards::swap(class, &names[0], &names[1]);
            }
        });
    }

    fn numbers(&self, ui: &mut Ui, cx: &mut Context) {
        let path = [behaviour_path(self.owner), path!["states", self.name]].concat();
        cx.edit_in_form(cx.form(path).in_class(self.class), self.class.states[self.name].1, |form, draft| {
            let Some(card) = &mut draft.card else { return };
            let fields: &[&str] =
                if card.survival { &["time", "bonus", "survival"] } else { &["hp", "time", "bonus", "survival"] };
            form.within(["card".into()], |form| form.in_one_line(ui, card, fields, &format!("card {}", self.number)));
        });
    }

    fn firing(&self, ui: &mut Ui) {
        let state = self.class.states[self.name].1;
        let mut all: Vec<_> = state.patterns.iter().map(|used| used.pattern.clone()).collect();
        all.extend(state.emitters.iter().map(|emitter| describe(emitter)));
        let text = if all.is_empty() { "Drop a pattern from the gallery here".to_owned() } else { all.join(" · ") };
        ui.add(egui::Label::new(RichText::new(text).size(12.0).weak()).truncate());
    }
}
