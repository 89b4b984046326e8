//! Hands input to the window a step at a time.
//!
//! After a slow frame, a shortcut and the text typed after it arrive together. Taken in one frame, the text would
//! miss the dialog that the shortcut opens, and a click would meet the tool that was chosen before the key.

use std::collections::VecDeque;

use egui::{Event, Key};

#[derive(Default)]
pub struct Pacing {
    backlog: VecDeque<Event>,
    /// The frames for which input still waits.
    pause: u8,
}

/// With this many events waiting, catching up matters more than their order.
const MOST_WAITING: usize = 400;
/// A new dialog is measured, then shown, and then its field has the keyboard.
const DIALOG_FRAMES: u8 = 2;

impl Pacing {
    /// Leaves in `events` those that this frame takes. The game takes all, as it cannot wait.
    pub fn pace(&mut self, events: &mut Vec<Event>, is_playing: bool) {
        self.backlog.extend(events.drain(..));
        if is_playing || self.backlog.len() > MOST_WAITING {
            return events.extend(self.backlog.drain(..));
        }
        if self.pause > 0 {
            self.pause -= 1;
            return;
        }
        let mut has_key = false;
        while let Some(event) = self.backlog.pop_front() {
            if has_key && matches!(event, Event::PointerButton { .. }) {
                // The click waits for what the key does.
                self.backlog.push_front(event);
                break;
            }
            let ends_step = match event {
                Event::PointerButton { .. } => true,
                Event::Key { key, modifiers, pressed: true, .. } => {
                    has_key = true;
                    modifiers.command || matches!(key, Key::Enter | Key::Escape | Key::Tab | Key::F5)
                }
                _ => false,
            };
            events.push(event);
            if ends_step {
                break;
            }
        }
    }

    pub fn wait_for_dialog(&mut self) {
        self.pause = DIALOG_FRAMES;
    }

    pub fn needs_frame(&self) -> bool {
        self.pause > 0 || !self.backlog.is_empty()
    }
}
