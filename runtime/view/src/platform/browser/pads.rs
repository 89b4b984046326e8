//! Asks for the gamepads in every frame, as a browser tells of no press.

use std::time::Duration;

use crate::gamepad::PadState;

const WHILE_CONNECTED: Duration = Duration::from_millis(16);
const WHILE_ABSENT: Duration = Duration::from_millis(500);

pub struct Listener {
    driver: Option<gilrs::Gilrs>,
    state: PadState,
    ctx: egui::Context,
}

impl Listener {
    pub fn start(ctx: &egui::Context) -> Self {
        Self { driver: gilrs::Gilrs::new().ok(), state: PadState::default(), ctx: ctx.clone() }
    }

    pub fn poll(&mut self) -> PadState {
        if let Some(driver) = &mut self.driver {
            while let Some(event) = driver.next_event() {
                self.state.follow(driver, Some(event));
            }
            self.ctx.request_repaint_after(if self.state.connected { WHILE_CONNECTED } else { WHILE_ABSENT });
        }
        self.state.take()
    }
}
