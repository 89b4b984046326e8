//! A class or a ship: the whole, one state, or what holds in any state.

use curtain_shared::inherit::Resolved;
use curtain_shared::model::{Map, Ship, State};
use curtain_shared::part::{Folder, Part};
use curtain_shared::reflect::{Group, Refers};
use curtain_shared::uses::Named;
use egui::{RichText, Ui};

use super::handles::Handles;
use crate::context::{Context, Piece, Prompt};
use crate::edits::parts::{self, behaviour_path};
use crate::form::{Column, Form};
use crate::widgets::{self, Icon, icon_button};

/// The open class or ship, and what is selected of it.
struct Subject<'a> {
    owner: &'a Part,
    folder: Folder,
    name: &'a str,
    class: Resolved<'a>,
    page: Page<'a>,
    /// It is the project's, and not a built-in.
    is_own: bool,
}

#[derive(Clone, Copy)]
enum Page<'a> {
    Class,
    Ship(&'a Ship),
    AnyState,
    /// With the ancestor that it comes from, unless it is the class's own.
    State {
        name: &'a str,
        state: &'a State,
        ancestor: Option<&'a str>,
    },
    Part(&'a str),
}

/// Without `with_handles`, [`show_handles`] has those in another panel.
pub fn show(ui: &mut Ui, cx: &mut Context, owner: &Part, with_handles: bool) {
    let Some(subject) = Subject::of(cx, owner) else { return };
    if let Page::Part(part) = subject.page {
        return super::part::show(ui, cx, owner, &subject.class, part);
    }
    subject.heading(ui, cx);
    subject.fields(ui, cx);
    if with_handles && cx.query.trim().is_empty() {
        subject.handles(ui, cx);
    }
    if subject.folder == Folder::Classes && !matches!(subject.page, Page::State { .. }) {
        super::used_by(ui, cx, &Named::new(Refers::Class, subject.name));
    }
}

pub fn show_handles(ui: &mut Ui, cx: &mut Context, owner: &Part) {
    if let Some(subject) = Subject::of(cx, owner) {
        subject.handles(ui, cx);
    }
}

impl<'a> Subject<'a> {
    fn of<'c: 'a>(cx: &Context<'c>, owner: &'a Part) -> Option<Self> {
        let Part::Named(folder, name) = owner else { return None };
        let class = parts::resolve(cx.project, owner)?;
        let page = match &cx.workspace.piece {
            Piece::Part(part) if let Some((part, _)) = class.parts.get_key_value(part.as_str()) => Page::Part(part),
            Piece::State(state) if let Some((name, &(from, state))) = class.states.get_key_value(state.as_str()) => {
                Page::State { name, state, ancestor: (from > 0).then(|| class.lineage[from].name) }
            }
            Piece::AnyState => Page::AnyState,
            _ if *folder == Folder::Ships => Page::Ship(cx.project.ships.get(name)?),
            _ => Page::Class,
        };
        Some(Self { owner, folder: *folder, name, class, page, is_own: owner.is_in(cx.project) })
    }

    fn heading(&self, ui: &mut Ui, cx: &mut Context) {
        if let Page::State { name, state, ancestor } = self.page {
            widgets::heading(ui, if state.card.is_some() { "Card" } else { "State" }, |ui| {
                if self.is_own && ancestor.is_none() && icon_button(ui, Icon::Delete, "Delete the state").clicked() {
                    let owner = Some(self.owner.clone());
                    cx.prompt(Prompt::Delete(Named { owner, ..Named::new(Refers::State, name) }));
                }
            });
            if let Some(ancestor) = ancestor
                && self.is_own
            {
                widgets::note(ui, &format!("This state is inherited from {ancestor}."));
                self.offer_override(ui, cx, name, state);
            }
        } else {
            let title = if matches!(self.page, Page::AnyState) { "In any state" } else { self.folder.noun() };
            widgets::heading(ui, title, |ui| super::part_button(ui, cx, self.folder, self.name));
        }
        if !self.is_own {
            widgets::note(ui, "A built-in class cannot be changed. Extend it, or customise it for this project.");
        }
    }

    fn offer_override(&self, ui: &mut Ui, cx: &mut Context, name: &str, state: &State) {
        if ui.button("Override it here").clicked() {
            let owner = self.owner.clone();
            let name = name.to_owned();
            let state = state.clone();
            cx.edit("Override a state", move |project, _| {
                if let Some(class) = parts::behaviour_mut(project, &owner) {
                    class.states.insert(name, state);
                }
            });
        }
        ui.add_space(4.0);
    }

    /// For the class, or the ship's behaviour.
    fn form<'f>(&'f self, cx: &Context<'f>) -> Form<'f> {
        let mut form = cx.form(behaviour_path(self.owner)).in_class(&self.class);
        form.is_locked = !self.is_own || matches!(self.page, Page::State { ancestor: Some(_), .. });
        form
    }

    fn fields(&self, ui: &mut Ui, cx: &mut Context) {
        let is_ship = self.class.is_ship();
        let is_in = |column: Column| move |group| column.holds(group) && !(is_ship && group == Group::NotForShips);
        if let Page::Ship(ship) = self.page {
            cx.edit_in_form(cx.form(self.owner.path()).in_class(&self.class), ship, |form, draft| {
                form.mention_problems();
                form.key_row(ui, self.name, Refers::Ship);
                form.fields(ui, draft);
            });
        }
        cx.edit_in_form(self.form(cx), self.class.class(), |form, draft| match self.page {
            Page::Class => {
                form.mention_problems();
                form.in_columns(ui, |form, ui, column| {
                    if column == Column::First {
                        form.key_row(ui, self.name, Refers::Class);
                    }
                    form.fields_in(ui, draft, is_in(column));
                });
            }
            Page::Ship(_) => form.fields_in(ui, draft, |group| group.is_in_form() && group != Group::NotForShips),
            Page::AnyState => form.fields_in(ui, draft, |group| group == Group::AnyState),
            Page::State { name, state, .. } => {
                let mut inherited = state.clone();
                let state = draft.states.get_mut(name).unwrap_or(&mut inherited);
                form.within(["states".into(), name.into()], |form| {
                    form.mention_problems();
                    form.in_columns(ui, |form, ui, column| {
                        if column == Column::First {
                            form.key_row(ui, name, Refers::State);
                        }
                        form.fields_in(ui, state, is_in(column));
                    });
                });
            }
            Page::Part(_) => {}
        });
    }

    fn handles(&self, ui: &mut Ui, cx: &mut Context) {
        ui.add_space(4.0);
        let header = egui::CollapsingHeader::new(RichText::new("Hitbox and aim").strong()).default_open(true);
        header.show_unindented(ui, |ui| match self.page {
            Page::Ship(ship) => cx.edit_in_form(cx.form(self.owner.path()), ship, |form, draft| {
                Handles::show(ui, &self.class, &Map::default(), form, |handles, ui| {
                    handles.fields(ui, draft, Group::is_in_form);
                });
            }),
            _ => self.class_handles(ui, cx),
        });
    }

    fn class_handles(&self, ui: &mut Ui, cx: &mut Context) {
        cx.edit_in_form(self.form(cx), self.class.class(), |form, draft| {
            if form.is_locked {
                ui.disable();
            }
            Handles::show(ui, &self.class, &self.class.class().values, form, |handles, ui| {
                // A ship has a hitbox of its own, and does not aim.
                if !self.class.is_ship() {
                    handles.parameters(ui, &self.class, &mut draft.values);
                }
                match self.page {
                    Page::State { name, state, .. } => {
                        let mut inherited = state.clone();
                        handles.fields(ui, draft.states.get_mut(name).unwrap_or(&mut inherited), Group::is_in_form);
                    }
                    Page::AnyState => handles.fields(ui, draft, |group| group == Group::AnyState),
                    Page::Class | Page::Ship(_) | Page::Part(_) => handles.fields(ui, draft, Group::is_in_form),
                }
            });
        });
    }
}
