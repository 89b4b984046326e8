//! Listens to gamepads on a thread of its own, which wakes the window, so that it need not repaint to notice a press.

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use crate::gamepad::PadState;

pub struct Listener(Arc<Mutex<PadState>>);

impl Listener {
    pub fn start(ctx: &egui::Context) -> Self {
        let shared = Arc::default();
        let for_thread = Arc::downgrade(&shared);
        let ctx = ctx.clone();
        std::thread::spawn(move || listen(&for_thread, &ctx));
        Self(shared)
    }

    pub fn poll(&mut self) -> PadState {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// Keeps the state up to date for as long as anyone has it.
fn listen(shared: &Weak<Mutex<PadState>>, ctx: &egui::Context) {
    let Ok(mut driver) = gilrs::Gilrs::new() else { return };
    let mut event = None;
    while let Some(shared) = shared.upgrade() {
        if shared.lock().unwrap_or_else(PoisonError::into_inner).follow(&driver, event) {
            ctx.request_repaint();
        }
        event = driver.next_event_blocking(Some(Duration::from_secs(2)));
    }
}
