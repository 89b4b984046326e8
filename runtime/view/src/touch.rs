//! Playing with fingers: one drags the ship and shoots, and the others work buttons.

use curtain_runtime::{World, math};
use egui::{Align2, Color32, Event, FontId, Painter, Pos2, Rect, TouchId, TouchPhase, Vec2, vec2};

use crate::preferences::Control;
use crate::screen::Screen;

#[derive(Default)]
pub struct Touch {
    /// The screen has been touched since the last key, so the buttons show.
    pub(crate) is_in_use: bool,
    /// The oldest first.
    fingers: Vec<Finger>,
    /// How far the ship has been dragged since the last tick, in the field.
    dragged: math::Vec2,
    course: Option<Course>,
}

struct Finger {
    id: TouchId,
    at: Pos2,
    /// Shoot, unless it came down on a button.
    control: Control,
}

/// The ship is no faster for a finger than for a key, so it may lag behind where it has been dragged.
#[derive(Clone, Copy)]
struct Course {
    goal: math::Vec2,
    /// Where the ship was at the last tick.
    ship: math::Vec2,
}

pub struct TouchButton {
    pub control: Control,
    pub label: &'static str,
    pub rect: Rect,
}

const BUTTONS: [(Control, &str); 4] =
    [(Control::Bomb, "Bomb"), (Control::Focus, "Focus"), (Control::Special, "Special"), (Control::SlowTime, "Slow")];

/// Along the bottom of an upright window, or up the left of a wide one. Pause is out of the way, at the top right.
pub fn buttons(window: Rect) -> Vec<TouchButton> {
    let side = (window.size().min_elem() / 5.0).min(84.0);
    let first = window.left_bottom() + vec2(0.6, -0.6) * side;
    let step = if window.width() < window.height() { Vec2::RIGHT } else { Vec2::UP } * side;
    let button = |(control, label), centre, side| TouchButton {
        control,
        label,
        rect: Rect::from_center_size(centre, Vec2::splat(side)),
    };
    let pause = button((Control::Pause, "Pause"), window.right_top() + vec2(-0.45, 0.45) * side, side * 0.75);
    let places = (0..).map(|index| first + step * index as f32);
    BUTTONS.into_iter().zip(places).map(|(named, centre)| button(named, centre, side)).chain([pause]).collect()
}

impl Touch {
    /// Returns the control that a new finger presses. Fingers count only while there is a playfield.
    pub(crate) fn take_event(&mut self, event: &Event, window: Rect, playfield: Option<&Screen>) -> Option<Control> {
        self.is_in_use &= !matches!(event, Event::Key { pressed: true, .. });
        let Event::Touch { id, phase, pos, .. } = *event else { return None };
        self.is_in_use = true;
        match (phase, playfield) {
            (TouchPhase::Start, Some(_)) => {
                let button = buttons(window).into_iter().find(|button| button.rect.contains(pos));
                let control = button.map_or(Control::Shoot, |button| button.control);
                self.fingers.push(Finger { id, at: pos, control });
                return Some(control);
            }
            (TouchPhase::Move, Some(screen)) => self.move_finger(id, pos, screen),
            _ => self.fingers.retain(|finger| finger.id != id),
        }
        None
    }

    fn move_finger(&mut self, id: TouchId, to: Pos2, screen: &Screen) {
        let steering = self.fingers.iter().find(|finger| finger.control == Control::Shoot).map(|finger| finger.id);
        let Some(finger) = self.fingers.iter_mut().find(|finger| finger.id == id) else { return };
        if steering == Some(id) {
            self.dragged += screen.to_playfield(to) - screen.to_playfield(finger.at);
        }
        finger.at = to;
    }

    pub(crate) fn held(&self) -> impl Iterator<Item = Control> {
        self.fingers.iter().map(|finger| finger.control)
    }

    pub(crate) fn release_all(&mut self) {
        self.fingers.clear();
        self.forget_drag();
    }

    pub(crate) fn forget_drag(&mut self) {
        self.dragged = math::Vec2::ZERO;
        self.course = None;
    }

    /// The point that the ship should fly to in the next tick, if a finger has moved it.
    pub(crate) fn take_destination(&mut self, world: &World) -> Option<(i16, i16)> {
        if !world.player.has_control() || !self.is_in_use {
            self.forget_drag();
            return None;
        }
        let ship = world.ship_position();
        let last = self.course.unwrap_or(Course { goal: ship, ship });
        // At an edge, the ship would otherwise wait for the finger to come all the way back.
        let within_reach = |goal: f32, now: f32, before: f32| {
            let is_blocked = now == before && (goal - now).abs() > 1.0;
            if is_blocked { now } else { goal }
        };
        let dragged = std::mem::take(&mut self.dragged);
        let x = within_reach(last.goal.x, ship.x, last.ship.x);
        let y = within_reach(last.goal.y, ship.y, last.ship.y);
        let goal = math::vec2(x, y) + dragged;
        self.course = Some(Course { goal, ship });
        (dragged != math::Vec2::ZERO).then(|| (goal.x.round() as i16, goal.y.round() as i16))
    }

    pub fn paint(&self, painter: &Painter) {
        for TouchButton { control, label, rect } in buttons(painter.ctx().content_rect()) {
            let is_held = self.held().any(|held| held == control);
            let fill = if is_held { Color32::from_white_alpha(90) } else { Color32::from_black_alpha(90) };
            let ink = Color32::from_white_alpha(170);
            painter.circle(rect.center(), rect.width() * 0.44, fill, (1.5, ink.gamma_multiply(0.6)));
            painter.text(rect.center(), Align2::CENTER_CENTER, label, FontId::proportional(rect.width() * 0.21), ink);
        }
    }
}
