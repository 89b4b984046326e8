//! Gamepads, which may come and go. Without the `gamepad` feature, or without a driver, there simply are none.

#[cfg(feature = "gamepad")]
use crate::platform::pads::Listener;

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

#[derive(Default)]
pub struct Gamepads {
    #[cfg(feature = "gamepad")]
    listener: Option<Listener>,
}

impl Gamepads {
    /// A window without the focus gets no presses, as they are meant for another program.
    pub fn poll(&mut self, ctx: &egui::Context) -> PadState {
        #[cfg(feature = "gamepad")]
        let polled = self.listener.get_or_insert_with(|| Listener::start(ctx)).poll();
        #[cfg(not(feature = "gamepad"))]
        let polled = PadState::default();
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

#[cfg(feature = "gamepad")]
impl PadState {
    /// The state for one frame. The next starts without its presses.
    pub(crate) fn take(&mut self) -> Self {
        let taken = self.clone();
        self.pressed.clear();
        self.unplugged = false;
        taken
    }

    /// Catches up with the driver after an event, and says whether anything has changed.
    pub(crate) fn follow(&mut self, driver: &gilrs::Gilrs, event: Option<gilrs::Event>) -> bool {
        use gilrs::{Axis, EventType};
        let mut next = Self { pressed: self.pressed.clone(), unplugged: self.unplugged, ..Self::default() };
        match event.map(|event| event.event) {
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
        let has_changed = *self != next;
        *self = next;
        has_changed
    }
}

/// A stick's position with the slack around its centre taken out. Full speed comes a little before the rim.
pub fn past_dead_zone(stick: egui::Vec2) -> egui::Vec2 {
    stick.normalized() * egui::remap_clamp(stick.length(), 0.2..=0.9, 0.0..=1.0)
}
