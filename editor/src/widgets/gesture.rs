//! A drag that remembers how it began, and that Escape takes back.

use egui::{Key, Pos2, Response, Ui};

/// `T` is what has to be remembered from its beginning.
#[derive(Default)]
pub enum Gesture<T> {
    #[default]
    Idle,
    Dragging(T),
    /// Escape has ended the drag, and the button is still down.
    Aborted,
}

/// Whether a button is down, or has only just been let go. A view must not rescale meanwhile.
pub fn is_pointer_held(ui: &Ui) -> bool {
    ui.input(|input| input.pointer.any_down() || input.pointer.any_released())
}

impl<T: Clone> Gesture<T> {
    /// Once a frame. Says whether Escape has just aborted it.
    pub fn is_aborted_now(&mut self, ui: &Ui) -> bool {
        if !is_pointer_held(ui) {
            *self = Self::Idle;
        }
        let is_aborted = matches!(self, Self::Dragging(_)) && ui.input(|input| input.key_pressed(Key::Escape));
        if is_aborted {
            *self = Self::Aborted;
        }
        is_aborted
    }

    /// While a widget is dragged: where the pointer is, and what `begin` gave as the drag began.
    pub fn of(&mut self, response: &Response, begin: impl FnOnce() -> T) -> Option<(Pos2, T)> {
        let pointer = super::dragged_to(response)?;
        if matches!(self, Self::Idle) {
            *self = Self::Dragging(begin());
        }
        if let Self::Dragging(start) = self { Some((pointer, start.clone())) } else { None }
    }
}
