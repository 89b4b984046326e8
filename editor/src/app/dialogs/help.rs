//! The command palette, the list of shortcuts, and the about box.

use curtain_shared::part::{Folder, Part};
use egui::{Key, Modifiers, Ui};

use super::{Outcome, choose, first_field};
use crate::app::Editor;
use crate::context::Command;
use crate::widgets::{heading, matches_query};

/// What the mouse and the game's keys do, which no command covers.
pub const GESTURES: [(&str, &str); 13] = [
    ("Pan", "Space-drag, or the middle button"),
    ("Zoom at the pointer", "Ctrl+wheel"),
    ("Pick tiles from the map", "Right-click, or right-drag"),
    ("Add to the selection", "Shift-click"),
    ("Copy events or tiles", "Alt-drag"),
    ("Nudge events", "Arrows; with Shift, farther"),
    ("Abort a drag", "Escape"),
    ("Loop a range of the timeline", "Shift-drag on its ruler"),
    ("In play: move, shoot, bomb", "Arrows, Z, X; or the mouse"),
    ("In play: focus, special, slow time", "C, V, B"),
    ("In play: rewind", "Hold Backspace"),
    ("In play: pause and edit", "Escape"),
    ("Scale the interface", "Ctrl+Plus, Ctrl+Minus"),
];

enum Entry {
    Command(Command),
    Part(Part),
}

impl Editor {
    pub(super) fn palette(&mut self, ui: &mut Ui, query: &mut String, chosen: &mut usize) -> Outcome {
        let project = self.document.project();
        let ctx = ui.ctx().clone();
        let commands = Command::all()
            .map(|command| (command.label().to_owned(), command.shortcut_text(&ctx), Entry::Command(command)));
        let stages = project.stage_names().into_iter().map(|name| (Folder::Stages, name));
        let ships = project.ship_names().into_iter().map(|name| (Folder::Ships, name));
        let parts = stages.chain(project.class_names().map(|name| (Folder::Classes, name))).chain(ships);
        let parts = parts.map(|(folder, name)| {
            (
                format!("Go to {} {name}", folder.noun()),
                String::new(),
                Entry::Part(Part::Named(folder, name.to_owned())),
            )
        });
        let fixed = [
            ("Go to the ranks", Part::Ranks),
            ("Go to the sprites", Part::Sprites),
            ("Go to the project's settings", Part::Settings),
        ];
        let parts = parts.chain(fixed.map(|(label, part)| (label.to_owned(), String::new(), Entry::Part(part))));

        let pressed = |ui: &Ui, key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (up, down, entered) = (pressed(ui, Key::ArrowUp), pressed(ui, Key::ArrowDown), pressed(ui, Key::Enter));
        let mut wants_focus = !ui.ctx().text_edit_focused();
        if first_field(ui, query, "Command", f32::INFINITY, &mut wants_focus).changed() {
            *chosen = 0;
        }
        let mut entries: Vec<_> = commands.chain(parts).filter(|(label, ..)| matches_query(label, query)).collect();
        entries.sort_by_key(|(label, ..)| !label.to_lowercase().starts_with(&query.to_lowercase()));
        *chosen = (*chosen + usize::from(down)).saturating_sub(usize::from(up)).min(entries.len().saturating_sub(1));

        let mut picked = entered.then_some(*chosen);
        egui::ScrollArea::vertical().min_scrolled_height(320.0).max_height(320.0).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, (label, shortcut, _)) in entries.iter().enumerate() {
                let button =
                    egui::Button::selectable(index == *chosen, label.as_str()).shortcut_text(shortcut.as_str());
                let response = ui.add(button.min_size(egui::vec2(ui.available_width(), 22.0)));
                if index == *chosen && (up || down) {
                    response.scroll_to_me(None);
                }
                picked = picked.or(response.clicked().then_some(index));
            }
            if entries.is_empty() {
                ui.weak("Nothing matches.");
            }
        });
        match picked.and_then(|index| entries.into_iter().nth(index)) {
            Some((.., Entry::Command(command))) => self.send(command),
            Some((.., Entry::Part(part))) => self.workspace.open_part(&part),
            None => return Outcome::Open,
        }
        Outcome::Closed
    }
}

pub fn shortcuts(ui: &mut Ui) -> Outcome {
    ui.heading("Shortcuts");
    let height = ui.ctx().content_rect().height() * 0.65;
    egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let row = |ui: &mut Ui, what: &str, how: &str| {
            ui.columns_const(|[left, right]| (left.label(what), right.strong(how)))
        };
        heading(ui, "Mouse and game", |_| {});
        GESTURES.iter().for_each(|(what, how)| _ = row(ui, what, how));
        for (menu, commands) in Command::MENUS {
            ui.add_space(8.0);
            heading(ui, menu, |_| {});
            for command in commands.iter().filter(|command| !command.shortcuts().is_empty()) {
                row(ui, command.label().trim_end_matches('…'), &command.shortcut_text(ui.ctx()));
            }
        }
    });
    Outcome::after(choose(ui, &[("Close", ())]))
}

pub fn about(ui: &mut Ui) -> Outcome {
    ui.heading(concat!("Curtain ", env!("CARGO_PKG_VERSION")));
    ui.label("A level editor and playtest tool for vertical bullet-hell shooters. Change anything, and see at once what it does to the game.");
    ui.label("The manual is in the docs folder, starting with tutorial.md.");
    Outcome::after(choose(ui, &[("Close", ())]))
}
