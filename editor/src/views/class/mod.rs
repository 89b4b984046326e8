//! A class: its states, its cards and its parts, each on a tab.

mod cards;

use curtain_shared::inherit::Resolved;
use curtain_shared::model::Class;
use curtain_shared::part::{Folder, Part};
use egui::Ui;

use super::assembly::AssemblyView;
use super::graph::{GraphView, add_state_button};
use crate::context::{ClassStart, Context, NamePurpose, Piece, Prompt};
use crate::edits::parts;
use crate::playtest::preview::Preview;
use crate::widgets;

#[derive(Default)]
pub struct ClassView {
    tab: Tab,
    /// The class that the tab was chosen for.
    class: String,
    graph: GraphView,
    assembly: AssemblyView,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    States,
    Cards,
    Parts,
}

impl Tab {
    /// The tab to change to from this one, so that the selected piece shows.
    fn showing(self, piece: &Piece, class: &Resolved) -> Self {
        let is_plain = |name: &str| class.states.get(name).is_some_and(|(_, state)| state.card.is_none());
        match piece {
            Piece::Whole => self,
            Piece::Part(_) => Self::Parts,
            Piece::State(name) if self != Self::States && !is_plain(name) => Self::Cards,
            Piece::State(_) | Piece::AnyState => Self::States,
        }
    }
}

impl ClassView {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, name: &str, preview: &Preview) {
        let owner = Part::Named(Folder::Classes, name.to_owned());
        let Some(class) = parts::resolve(cx.project, &owner) else { return };
        if self.class != name {
            name.clone_into(&mut self.class);
            if self.tab != Tab::Parts || class.parts.is_empty() {
                self.tab = if class.begins_at_card() { Tab::Cards } else { Tab::States };
            }
        }
        self.tab = self.tab.showing(&cx.workspace.piece, &class);
        super::toolbar(ui, |ui| {
            super::name_of_whole(ui, cx, name);
            for (tab, label) in [(Tab::States, "States"), (Tab::Cards, "Cards"), (Tab::Parts, "Parts")] {
                if widgets::tab(ui, label, self.tab == tab) {
                    self.tab = tab;
                    cx.workspace.piece = Piece::Whole;
                }
            }
            ui.separator();
            if owner.is_in(cx.project) {
                match self.tab {
                    Tab::States => add_state_button(ui, cx, &owner),
                    Tab::Cards => cards::add_button(ui, cx, &owner),
                    Tab::Parts => {}
                }
            } else {
                built_in_buttons(ui, cx, name);
            }
            if self.tab != Tab::Parts {
                super::pattern::gallery_button(ui, cx);
            }
        });
        match self.tab {
            Tab::States => self.graph.show(ui, cx, &owner, preview),
            Tab::Cards => cards::show(ui, cx, &owner, &class),
            Tab::Parts => self.assembly.show(ui, cx, &owner),
        }
    }
}

fn built_in_buttons(ui: &mut Ui, cx: &mut Context, name: &str) {
    let customise = ui.button("Customise");
    if customise.on_hover_text("Makes a class of this name in the project, which all generators then use").clicked() {
        let name = name.to_owned();
        cx.edit("Customise a class", move |project, _| {
            project.classes.insert(name.clone(), Class { extends: name, ..Class::default() }.into());
        });
    }
    if ui.button("Extend…").on_hover_text("Makes a new class that builds on this one").clicked() {
        cx.prompt(Prompt::Name(NamePurpose::NewClass(ClassStart::Extends(name.to_owned()))));
    }
}
