//! Shortcuts, and keeping the game's keys away from the editor.

use curtain_shared::model::Point;
use egui::os::OperatingSystem;
use egui::{Event, Key};

use super::Editor;
use crate::context::{Command, View, on_events};
use crate::edits::events;
use crate::playtest::Mode;

/// Who has the keyboard.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Game,
    /// A text field, or an open menu.
    Field,
    Drag,
    Editor,
}

impl Holder {
    fn allows(self, command: Command) -> bool {
        match self {
            Self::Game => command.works_while_playing(),
            Self::Field => command.works_while_typing(),
            Self::Drag => false,
            Self::Editor => true,
        }
    }
}

impl Editor {
    pub(super) fn read_keyboard(&mut self, ctx: &egui::Context, was_playing: bool) {
        if ctx.text_edit_focused() && self.playtest.mode() == Mode::Playing {
            self.playtest.pause();
        }
        if !self.dialogs.is_empty() || self.task.is_some() || self.document.has_conflicts() {
            return;
        }
        // Escape has already taken the focus from a field or closed a menu by now, and should do no more than that.
        let is_typing = self.typing_in.is_some() || egui::Popup::is_any_open(ctx);
        let holder = if was_playing && !ctx.text_edit_focused() {
            Holder::Game
        } else if is_typing {
            Holder::Field
        } else if ctx.input(|input| input.pointer.any_down()) {
            Holder::Drag
        } else {
            Holder::Editor
        };
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| !self.take_event(ctx, event, holder));
        ctx.input_mut(|input| input.events = events);

        // The arrows would otherwise walk from widget to widget, and Space would press one.
        let arrows_nudge = !self.workspace.selection.is_empty() && !is_typing;
        if holder == Holder::Game || arrows_nudge && !ctx.input(|input| input.key_pressed(Key::Tab)) {
            ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
        if holder == Holder::Game
            && let Some(focused) = ctx.memory(egui::Memory::focused)
        {
            ctx.memory_mut(|memory| memory.surrender_focus(focused));
        }
    }

    /// Says whether the event is used up, so that no widget gets it.
    fn take_event(&mut self, ctx: &egui::Context, event: &Event, holder: Holder) -> bool {
        if let Some(command) = command_for(event, ctx.os())
            && holder.allows(command)
        {
            // A letter that misses its field would otherwise swap what is open for the stage, where a click then paints.
            if matches!(command, Command::Tool(_)) && !matches!(self.workspace.view, View::Stage | View::Tileset(_)) {
                return true;
            }
            if holder == Holder::Field {
                // So that the field hands over what has been typed before the command runs.
                ctx.memory_mut(egui::Memory::stop_text_input);
            }
            self.send(command);
            return true;
        }
        match (holder, event) {
            (Holder::Game, Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_)) => true,
            (Holder::Editor, Event::Paste(text)) => {
                self.paste(text);
                true
            }
            (Holder::Editor, Event::Key { key, modifiers, pressed: true, .. }) => {
                let Some(by) = self.nudge_for(*key, modifiers.shift) else { return false };
                self.edit(
                    "Nudge events",
                    on_events(move |stage, workspace| events::shift(stage, &workspace.selection, by)),
                );
                true
            }
            _ => false,
        }
    }

    fn nudge_for(&self, key: Key, far: bool) -> Option<Point> {
        if self.workspace.view != View::Stage || self.workspace.selection.is_empty() {
            return None;
        }
        let (x, y) = match key {
            Key::ArrowLeft => (-1.0, 0.0),
            Key::ArrowRight => (1.0, 0.0),
            Key::ArrowUp => (0.0, -1.0),
            Key::ArrowDown => (0.0, 1.0),
            _ => return None,
        };
        let least = if self.options.snap { events::SNAP } else { 0.1 };
        let step = if far { least * 10.0 } else { least };
        Some((x * step, y * step))
    }
}

/// Pasting is left out, as it comes with its text in an event of its own.
fn command_for(event: &Event, system: OperatingSystem) -> Option<Command> {
    match *event {
        Event::Copy => Some(Command::Copy),
        Event::Cut => Some(Command::Cut),
        Event::Key { key, modifiers, pressed: true, physical_key, .. } => {
            // The key that a Mac labels "delete" is Backspace, and its laptops have no other.
            let key = if key == Key::Backspace && system == OperatingSystem::Mac { Key::Delete } else { key };
            let is_pressed = |shortcut: &egui::KeyboardShortcut| {
                let wanted = shortcut.logical_key;
                // Layouts such as AZERTY have their digits on Shift, so those go by the key's place.
                let is_digit_there = physical_key == Some(wanted) && wanted.name().starts_with(char::is_numeric);
                (key == wanted || is_digit_there) && modifiers.matches_exact(shortcut.modifiers)
            };
            Command::all().find(|command| *command != Command::Paste && command.shortcuts().iter().any(is_pressed))
        }
        _ => None,
    }
}
