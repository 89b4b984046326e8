//! The keys for cut, copy and paste.
//!
//! A window is opened without eframe's own handling of them, which would keep X, C and V from a game that has a
//! control on Ctrl.

use egui::{Event, Key, ViewportCommand};

/// Turns this frame's clipboard keys into clipboard events. Call it first, whenever no game has the keyboard.
pub fn take_shortcuts(ctx: &egui::Context) {
    let mut pastes = false;
    ctx.input_mut(|input| {
        input.events.retain_mut(|event| {
            match clipboard_key(event) {
                Some(Key::Cut) => *event = Event::Cut,
                Some(Key::Copy) => *event = Event::Copy,
                Some(Key::Paste) => {
                    pastes = true;
                    return false;
                }
                _ => {}
            }
            true
        });
    });
    if pastes {
        ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
    }
}

/// The key that an event presses, with a clipboard shortcut given as the keyboard's own key for that.
fn clipboard_key(event: &Event) -> Option<Key> {
    let Event::Key { key, modifiers, pressed: true, .. } = *event else { return None };
    Some(match key {
        Key::X if modifiers.command_only() => Key::Cut,
        Key::C if modifiers.command_only() => Key::Copy,
        Key::V if modifiers.command_only() => Key::Paste,
        Key::Delete if cfg!(windows) && modifiers.shift => Key::Cut,
        Key::Insert if cfg!(windows) && modifiers.ctrl => Key::Copy,
        Key::Insert if cfg!(windows) && modifiers.shift => Key::Paste,
        other => other,
    })
}
