//! Gamepads, which may come and go. Without the `gamepad` feature, or without a driver, there simply are none.

use std::sync::{Arc, Mutex, PoisonError};

/// All connected gamepads as one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadState {
    /// The left stick past its dead zone, with y down.
    pub stick: egui::Vec2,
    pub held: Vec<String>,
    /// The buttons that went down since the last poll, even if they are up again.
    pub pressed: Vec<String>,
    pub connected: bool,
    pub unplugged: bool,
}

/// Listens on a thread of its own, which wakes the window, so that a window need not repaint to notice a press.
#[derive(Default)]
pub struct Gamepads {
    state: Option<Arc<Mutex<PadState>>>,
}

impl Gamepads {
    /// A window without the focus gets no presses, as they are meant for another program.
    pub fn poll(&mut self, ctx: &egui::Context) -> PadState {
        let shared = self.state.get_or_insert_with(|| {
            let shared = Arc::default();
            #[cfg(feature = "gamepad")]
            {
                let shared = Arc::downgrade(&shared);
                let ctx = ctx.clone();
                std::thread::spawn(move || listen(&shared, &ctx));
            }
            shared
        });
        let mut state = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let polled = state.clone();
        state.pressed.clear();
        state.unplugged = false;
        drop(state);
        if ctx.input(|input| input.focused) {
            polled
        } else {
            PadState { connected: polled.connected, ..PadState::default() }
        }
    }
}

#[cfg(feature = "gamepad")]
const BUTTONS: [gilrs::Button; 19] = {
    use gilrs::Button as B;
    [
        B::South,
        B::East,
        B::North,
        B::West,
        B::C,
        B::Z,
        B::LeftTrigger,
        B::LeftTrigger2,
        B::RightTrigger,
        B::RightTrigger2,
        B::Select,
        B::Start,
        B::Mode,
        B::LeftThumb,
        B::RightThumb,
        B::DPadUp,
        B::DPadDown,
        B::DPadLeft,
        B::DPadRight,
    ]
};

/// Keeps the state up to date for as long as anyone has it.
#[cfg(feature = "gamepad")]
fn listen(shared: &std::sync::Weak<Mutex<PadState>>, ctx: &egui::Context) {
    use gilrs::{Axis, EventType};
    let Ok(mut driver) = gilrs::Gilrs::new() else { return };
    let mut event = None;
    while let Some(shared) = shared.upgrade() {
        let mut state = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let mut next = PadState { pressed: state.pressed.clone(), unplugged: state.unplugged, ..PadState::default() };
        match event {
            Some(EventType::ButtonPressed(button, _)) => next.pressed.push(format!("{button:?}")),
            Some(EventType::Disconnected) => next.unplugged = true,
            _ => {}
        }
        for (_, pad) in driver.gamepads() {
            next.connected = true;
            next.stick += past_dead_zone(egui::vec2(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)));
            // Only `is_pressed` knows the D-pad of a pad that is not in gilrs's list.
            let held = BUTTONS.into_iter().filter(|button| pad.is_pressed(*button));
            next.held.extend(held.map(|button| format!("{button:?}")));
        }
        let has_changed = *state != next;
        *state = next;
        drop(state);
        if has_changed {
            ctx.request_repaint();
        }
        event = driver.next_event_blocking(Some(std::time::Duration::from_secs(2))).map(|event| event.event);
    }
}

/// A stick's position with the slack around its centre taken out. Full speed comes a little before the rim.
pub fn past_dead_zone(stick: egui::Vec2) -> egui::Vec2 {
    stick.normalized() * egui::remap_clamp(stick.length(), 0.2..=0.9, 0.0..=1.0)
}
