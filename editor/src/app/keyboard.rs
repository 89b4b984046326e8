//! Shortcuts, and keeping the game's keys away from the editor.

use curtain_shared::model::Point;
use egui::{Event, Key};

use super::Editor;
use crate::context::{Command, Request, View, on_stage};
use crate::edits::events;
use crate::playtest::Mode;

impl Editor {
    pub(super) fn read_keyboard(&mut self, ctx: &egui::Context, was_playing: bool) {
        if ctx.text_edit_focused() && self.playtest.mode() == Mode::Playing {
            self.playtest.pause();
        }
        if !self.dialogs.is_empty() || self.task.is_some() || self.document.has_conflicts() {
            return;
        }
        let playing = was_playing && !ctx.text_edit_focused();
        // Escape has already taken the focus from a field or closed a menu by now, and should do no more than that.
        let typing = self.typing_in.is_some() || egui::Popup::is_any_open(ctx);
        let dragging = ctx.input(|input| input.pointer.any_down());
        let is_allowed = |command: &Command| match () {
            () if playing => command.works_while_playing(),
            () if typing => command.works_while_typing(),
            () => !dragging,
        };

        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| {
            let command = match *event {
                Event::Copy => Some(Command::Copy),
                Event::Cut => Some(Command::Cut),
                Event::Key { key, modifiers, pressed: true, physical_key, .. } => Command::all().find(|command| {
                    // Layouts such as AZERTY have their digits on Shift, so those go by the key's place.
                    let is_key = |wanted: Key| {
                        wanted == key || physical_key == Some(wanted) && wanted.name().starts_with(char::is_numeric)
                    };
                    *command != Command::Paste
                        && command
                            .shortcuts()
                            .iter()
                            .any(|s| is_key(s.logical_key) && modifiers.matches_exact(s.modifiers))
                }),
                _ => None,
            };
            if let Some(command) = command.filter(is_allowed) {
                if typing {
                    // So that the field hands over what has been typed before the command runs.
                    ctx.memory_mut(egui::Memory::stop_text_input);
                }
                self.later.push(command);
                return false;
            }
            let is_typing =
                matches!(event, Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_));
            match event {
                _ if playing || typing || dragging => return !(playing && is_typing),
                Event::Paste(text) => self.paste(text),
                Event::Key { key, modifiers, pressed: true, .. }
                    if let Some(by) = self.nudge_for(*key, modifiers.shift) =>
                {
                    let change =
                        Box::new(on_stage(move |stage, workspace| events::shift(stage, &workspace.selection, by)));
                    self.requests.push(Request::Edit { label: "Nudge events".to_owned(), from_start: false, change });
                }
                _ => return true,
            }
            false
        });
        ctx.input_mut(|input| input.events = events);
        if playing || !self.workspace.selection.is_empty() && !typing && !ctx.input(|input| input.key_pressed(Key::Tab))
        {
            // The arrows would otherwise walk from widget to widget, and Space would press one.
            ctx.memory_mut(|memory| {
                memory.move_focus(egui::FocusDirection::None);
                memory.focused().filter(|_| playing).inspect(|id| memory.surrender_focus(*id));
            });
        }
    }

    fn nudge_for(&self, key: Key, far: bool) -> Option<Point> {
        let (x, y) = match key {
            _ if self.workspace.view != View::Stage || self.workspace.selection.is_empty() => return None,
            Key::ArrowLeft => (-1.0, 0.0),
            Key::ArrowRight => (1.0, 0.0),
            Key::ArrowUp => (0.0, -1.0),
            Key::ArrowDown => (0.0, 1.0),
            _ => return None,
        };
        let step = if self.options.snap { events::SNAP } else { 0.1 } * if far { 10.0 } else { 1.0 };
        Some((x * step, y * step))
    }
}
