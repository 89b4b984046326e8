//! The command palette, the list of shortcuts, and the about box.

use curtain_shared::model::Project;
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

/// A line of the command palette.
struct Entry {
    label: String,
    shortcut: String,
    target: Target,
}

enum Target {
    Command(Command),
    Part(Part),
}

fn entries(ctx: &egui::Context, project: &Project) -> Vec<Entry> {
    let mut entries = Vec::new();
    for command in Command::all() {
        let label = command.label().to_owned();
        entries.push(Entry { label, shortcut: command.shortcut_text(ctx), target: Target::Command(command) });
    }
    let mut add_part = |what: &str, part| {
        entries.push(Entry { label: format!("Go to {what}"), shortcut: String::new(), target: Target::Part(part) });
    };
    let classes = project.class_names().collect();
    for (folder, names) in [
        (Folder::Stages, project.stage_names()),
        (Folder::Classes, classes),
        (Folder::Patterns, project.pattern_names().collect()),
        (Folder::Rules, Folder::Rules.names(project)),
        (Folder::Items, project.item_names().collect()),
        (Folder::Ships, project.ship_names()),
    ] {
        for name in names {
            add_part(&format!("{} {name}", folder.noun()), Part::Named(folder, name.to_owned()));
        }
    }
    add_part("the HUD", Part::Hud);
    add_part("the ranks", Part::Ranks);
    add_part("the sprites", Part::Sprites);
    add_part("the sounds and files", Part::Sounds);
    add_part("the project's settings", Part::Settings);
    entries
}

impl Editor {
    pub(super) fn palette(&mut self, ui: &mut Ui, query: &mut String, chosen: &mut usize) -> Outcome {
        let pressed = |ui: &Ui, key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let up = pressed(ui, Key::ArrowUp);
        let down = pressed(ui, Key::ArrowDown);
        let entered = pressed(ui, Key::Enter);
        let mut wants_focus = !ui.ctx().text_edit_focused();
        if first_field(ui, query, "Command", f32::INFINITY, &mut wants_focus).changed() {
            *chosen = 0;
        }
        let mut entries = entries(ui.ctx(), self.document.project());
        entries.retain(|entry| matches_query(&entry.label, query));
        entries.sort_by_key(|entry| !entry.label.to_lowercase().starts_with(&query.to_lowercase()));
        if down {
            *chosen += 1;
        }
        if up {
            *chosen = chosen.saturating_sub(1);
        }
        *chosen = (*chosen).min(entries.len().saturating_sub(1));

        let mut picked = entered.then_some(*chosen);
        egui::ScrollArea::vertical().min_scrolled_height(320.0).max_height(320.0).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, Entry { label, shortcut, .. }) in entries.iter().enumerate() {
                let button =
                    egui::Button::selectable(index == *chosen, label.as_str()).shortcut_text(shortcut.as_str());
                let response = ui.add(button.min_size(egui::vec2(ui.available_width(), 22.0)));
                if index == *chosen && (up || down) {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    picked = Some(index);
                }
            }
            if entries.is_empty() {
                ui.weak("Nothing matches.");
            }
        });
        match picked.and_then(|index| entries.get(index)).map(|entry| &entry.target) {
            Some(Target::Command(command)) => self.send(*command),
            Some(Target::Part(part)) => self.workspace.open_part(part),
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
            ui.columns_const(|[left, right]| {
                left.label(what);
                right.strong(how);
            });
        };
        heading(ui, "Mouse and game", |_| {});
        for (what, how) in GESTURES {
            row(ui, what, how);
        }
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
    ui.label("A level editor and playtest tool for bullet-hell shooters. Change anything, and see at once what it does to the game.");
    ui.label("The manual is in the docs folder, starting with tutorial.md.");
    Outcome::after(choose(ui, &[("Close", ())]))
}
