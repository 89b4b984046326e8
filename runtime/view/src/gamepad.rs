//! Gamepads, which may come and go. Without the `gamepad` feature, or without a driver, there simply are none.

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
    /// Started on first use, so that the window does not wait for it.
    #[cfg(feature = "gamepad")]
    driver: std::cell::OnceCell<Option<gilrs::Gilrs>>,
}

impl Gamepads {
    #[cfg(feature = "gamepad")]
    pub fn poll(&mut self) -> PadState {
        use gilrs::{Axis, EventType, ev::AxisOrBtn};
        let mut state = PadState::default();
        self.driver.get_or_init(|| gilrs::Gilrs::new().ok());
        let Some(Some(driver)) = self.driver.get_mut() else { return state };
        while let Some(event) = driver.next_event() {
            match event.event {
                EventType::ButtonPressed(button, _) => state.pressed.push(format!("{button:?}")),
                EventType::Disconnected => state.unplugged = true,
                _ => {}
            }
        }
        for (_, pad) in driver.gamepads() {
            state.connected = true;
            state.stick += past_dead_zone(egui::vec2(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)));
            for (code, _) in pad.state().buttons().filter(|(_, data)| data.is_pressed()) {
                if let Some(AxisOrBtn::Btn(button)) = pad.axis_or_btn_name(code) {
                    state.held.push(format!("{button:?}"));
                }
            }
        }
        state
    }

    #[cfg(not(feature = "gamepad"))]
    pub fn poll(&mut self) -> PadState {
        PadState::default()
    }
}

/// A stick's position with the slack around its centre taken out. Full speed comes a little before the rim.
pub fn past_dead_zone(stick: egui::Vec2) -> egui::Vec2 {
    stick.normalized() * egui::remap_clamp(stick.length(), 0.2..=0.9, 0.0..=1.0)
}
