//! Moving through menus by keyboard, mouse wheel and gamepad.

use curtain_view::controls::PadState;
use curtain_view::preferences::{Binding, Control, Preferences};
use egui::{Event, Key, PointerButton};

/// What the player asks of a menu in one frame.
#[derive(Clone, Debug, Default)]
pub struct Navigation {
    /// Rows down, or up if negative.
    pub down: i32,
    /// Steps right, or left if negative.
    pub right: i32,
    pub confirm: bool,
    pub back: bool,
    /// The key and the gamepad button that went down, for rebinding.
    pub key: Option<Key>,
    pub button: Option<String>,
}

#[derive(Default)]
pub struct Navigator {
    /// The way that the stick leaned in the last frame. Only a change counts.
    leaning: Option<Control>,
    /// What the wheel has turned short of a whole row.
    wheel: f32,
}

const LEAN: f32 = 0.5;
const POINTS_PER_ROW: f32 = 40.0;

impl Navigator {
    pub fn read(&mut self, ctx: &egui::Context, preferences: &Preferences, pad: &PadState) -> Navigation {
        let mut navigation = Navigation::default();
        // The standard controls work wherever the player's own leave them free, so no rebinding locks anyone out.
        let bindings: Vec<_> =
            preferences.bindings.iter().cloned().chain(Control::ALL.map(Binding::standard)).collect();
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Key { key, physical_key, pressed: true, repeat, .. } => {
                    let key = physical_key.unwrap_or(key);
                    if !repeat {
                        navigation.key.get_or_insert(key);
                    }
                    let binding =
                        bindings.iter().find(|it| it.keys.iter().any(|name| Key::from_name(name) == Some(key)));
                    let control = match key {
                        Key::Enter => Some(Control::Shoot),
                        Key::Escape => Some(Control::Pause),
                        // These begin the system's shortcuts.
                        Key::ShiftLeft | Key::ShiftRight => None,
                        _ => binding.map(|binding| binding.control),
                    };
                    navigation.add(control, repeat);
                }
                Event::PointerButton { button: PointerButton::Secondary, pressed: true, .. } => navigation.back = true,
                Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } => {
                    self.wheel -= delta.y / POINTS_PER_ROW;
                }
                Event::MouseWheel { delta, .. } => self.wheel -= delta.y,
                _ => {}
            }
        }
        navigation.down += self.wheel as i32;
        self.wheel = self.wheel.fract();

        for button in &pad.pressed {
            navigation.button = Some(button.clone());
            navigation.add(bindings.iter().find(|it| it.buttons.contains(button)).map(|it| it.control), false);
        }
        let (x, y) = (pad.stick.x, pad.stick.y);
        let ways = [(-y, Control::Up), (y, Control::Down), (-x, Control::Left), (x, Control::Right)];
        let leaning = ways.into_iter().find(|(lean, _)| *lean > LEAN).map(|(_, control)| control);
        if leaning != self.leaning {
            self.leaning = leaning;
            navigation.add(leaning, false);
        }
        navigation
    }
}

impl Navigation {
    fn add(&mut self, control: Option<Control>, is_repeat: bool) {
        match control {
            Some(Control::Up) => self.down -= 1,
            Some(Control::Down) => self.down += 1,
            Some(Control::Left) => self.right -= 1,
            Some(Control::Right) => self.right += 1,
            Some(Control::Shoot) => self.confirm |= !is_repeat,
            Some(Control::Bomb | Control::Pause) => self.back |= !is_repeat,
            _ => {}
        }
    }
}
