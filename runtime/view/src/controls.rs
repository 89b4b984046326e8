//! Turns the keyboard, the mouse, fingers and gamepads into the game's input.

use std::collections::HashSet;

use curtain_runtime::{Input, World};
use curtain_shared::model::{Button, Orientation};
use egui::{Event, Key, PointerButton};

pub use crate::gamepad::{Gamepads, PadState, past_dead_zone};
use crate::preferences::{Control, Preferences};
use crate::screen::Screen;
use crate::touch::Touch;

type ControlSet = [bool; Control::ALL.len()];

#[derive(Default)]
pub struct Controls {
    gamepads: Gamepads,
    /// The gamepads as they were in this frame.
    pub pad: PadState,
    /// Without it, a finger is a mouse.
    touch: Option<Touch>,
    /// By their place on the keyboard, so that every layout plays alike.
    keys: HashSet<Key>,
    /// The mouse buttons, where they went down on the playfield.
    mouse: [bool; MOUSE.len()],
    held: ControlSet,
    /// Went down in this frame.
    pressed: ControlSet,
    /// Went down since the last tick, so that a tap between two ticks still counts.
    tapped: ControlSet,
    /// Held since it closed a menu or a message, which must not cost a bomb.
    ignored: ControlSet,
    /// That of the playfield, as a direction in an input is one in the upright field.
    orientation: Orientation,
    click: Option<(i16, i16)>,
    interrupted: bool,
    /// The window had the keyboard in the last frame.
    had_focus: bool,
}

const BUTTONS: [(Button, Control); 5] = [
    (Button::Shoot, Control::Shoot),
    (Button::Bomb, Control::Bomb),
    (Button::Focus, Control::Focus),
    (Button::Special, Control::Special),
    (Button::Slow, Control::SlowTime),
];

const MOUSE: [(PointerButton, Control); 3] = [
    (PointerButton::Primary, Control::Shoot),
    (PointerButton::Secondary, Control::Bomb),
    (PointerButton::Middle, Control::Special),
];

impl Controls {
    /// For a game that fills its window, where fingers drag the ship and have buttons of their own.
    pub fn with_touch() -> Self {
        Self { touch: Some(Touch::default()), ..Self::default() }
    }

    /// The fingers, if the game is being played with them.
    pub fn touch(&self) -> Option<&Touch> {
        self.touch.as_ref().filter(|touch| touch.is_in_use)
    }

    /// Takes in one frame's events. The mouse counts only on `playfield`.
    pub fn update(&mut self, ctx: &egui::Context, preferences: &Preferences, playfield: Option<&Screen>) {
        let pad = self.gamepads.poll(ctx);
        self.update_with(ctx, preferences, playfield, pad);
    }

    /// As [`Self::update`], with the gamepads' state given.
    pub fn update_with(
        &mut self,
        ctx: &egui::Context,
        preferences: &Preferences,
        playfield: Option<&Screen>,
        pad: PadState,
    ) {
        self.pressed = ControlSet::default();
        self.interrupted = pad.unplugged;
        if let Some(screen) = playfield {
            self.orientation = screen.framing.orientation;
        }
        let mut pressed_keys = Vec::new();
        ctx.input(|input| {
            // A finger also comes as a mouse, which would send the ship to where it is.
            let is_touched = input.any_touches() || input.events.iter().any(|it| matches!(it, Event::Touch { .. }));
            let for_mouse = if is_touched && self.touch.is_some() { None } else { playfield };
            for event in &input.events {
                if let Some(touch) = &mut self.touch
                    && let Some(control) = touch.take_event(event, input.content_rect(), playfield)
                {
                    self.pressed[control as usize] = true;
                }
                self.take_event(event, for_mouse, &mut pressed_keys);
            }
            self.had_focus = input.focused;
        });

        self.held = ControlSet::default();
        for binding in &preferences.bindings {
            let index = binding.control as usize;
            for key in binding.keys.iter().filter_map(|name| Key::from_name(name)) {
                self.held[index] |= self.keys.contains(&key);
                self.pressed[index] |= pressed_keys.contains(&key);
            }
            for button in &binding.buttons {
                self.held[index] |= pad.held.contains(button);
                self.pressed[index] |= pad.pressed.contains(button);
            }
        }
        for (is_down, (_, control)) in self.mouse.into_iter().zip(MOUSE) {
            self.held[control as usize] |= is_down;
        }
        for control in self.touch.iter().flat_map(Touch::held) {
            self.held[control as usize] = true;
        }
        for index in 0..Control::ALL.len() {
            self.tapped[index] |= self.pressed[index];
            self.ignored[index] &= self.held[index];
        }
        self.pad = pad;
        if self.interrupted {
            self.release_all();
        }
    }

    fn take_event(&mut self, event: &Event, playfield: Option<&Screen>, pressed_keys: &mut Vec<Key>) {
        match *event {
            Event::Key { key, physical_key, pressed: true, repeat, .. } => {
                let key = physical_key.unwrap_or(key);
                let was_up = self.keys.insert(key);
                if was_up && !repeat {
                    pressed_keys.push(key);
                }
            }
            Event::Key { key, physical_key, .. } => _ = self.keys.remove(&physical_key.unwrap_or(key)),
            Event::PointerButton { pos, button, pressed, .. } => {
                let Some(index) = MOUSE.iter().position(|(known, _)| *known == button) else { return };
                self.mouse[index] = pressed && playfield.is_some_and(|screen| screen.rect.contains(pos));
                if self.mouse[index] {
                    self.pressed[MOUSE[index].1 as usize] = true;
                    self.fly_to(pos, playfield);
                }
            }
            Event::PointerMoved(pos) if self.mouse.contains(&true) => self.fly_to(pos, playfield),
            // A window that is opening also says that it has no focus, which loses nothing.
            Event::WindowFocused(false) if self.had_focus => self.interrupted = true,
            _ => {}
        }
    }

    fn fly_to(&mut self, pointer: egui::Pos2, playfield: Option<&Screen>) {
        if let Some(screen) = playfield {
            let point = screen.to_playfield(pointer);
            self.click = Some((point.x.round() as i16, point.y.round() as i16));
        }
    }

    /// Whether it went down in this frame.
    pub fn was_pressed(&self, control: Control) -> bool {
        self.pressed[control as usize]
    }

    pub fn is_held(&self, control: Control) -> bool {
        self.held[control as usize]
    }

    /// Whether the game should pause: the player asked, the window lost focus, or a gamepad was unplugged.
    pub fn wants_pause(&self) -> bool {
        self.interrupted || self.was_pressed(Control::Pause)
    }

    /// Forgets what is held, as releases may go unseen while the game does not have the keyboard.
    pub fn release_all(&mut self) {
        self.keys.clear();
        self.touch.iter_mut().for_each(Touch::release_all);
        self.mouse.fill(false);
        self.held.fill(false);
        self.pad.stick = egui::Vec2::ZERO;
        self.forget_taps();
    }

    /// Keeps the press that closed a menu or a message from reaching the game.
    pub fn forget_taps(&mut self) {
        self.tapped.fill(false);
        self.click = None;
        self.touch.iter_mut().for_each(Touch::forget_drag);
        for control in [Control::Bomb, Control::SlowTime] {
            self.ignored[control as usize] = self.held[control as usize];
        }
    }

    /// Turns a finger's drag into a point to fly to. Call it before each of a world's ticks.
    pub fn follow_ship(&mut self, world: &World) {
        if let Some(destination) = self.touch.as_mut().and_then(|touch| touch.take_destination(world)) {
            self.click = Some(destination);
        }
    }

    /// The input for one tick.
    pub fn take_input(&mut self) -> Input {
        let tapped = std::mem::take(&mut self.tapped);
        let on = |control: Control| {
            self.held[control as usize] && !self.ignored[control as usize] || tapped[control as usize]
        };
        // In steps of 5%, so that a trembling stick does not make a replay long.
        let axis = |less, more, stick: f32| {
            ((f32::from(on(more)) - f32::from(on(less)) + stick).clamp(-1.0, 1.0) * 20.0).round() as i8 * 5
        };
        let held = BUTTONS.into_iter().filter(|(_, control)| on(*control));
        Input {
            buttons: held.map(|(button, _)| button).collect(),
            direction: self.orientation.step_upright((
                axis(Control::Left, Control::Right, self.pad.stick.x),
                axis(Control::Up, Control::Down, self.pad.stick.y),
            )),
            click: self.click.take(),
            ..Input::default()
        }
    }
}
