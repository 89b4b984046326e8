//! Playing with fingers.

use curtain_runtime::math;
use curtain_shared::model::Button;
use curtain_view::preferences::Control;
use egui::{PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, pos2};

use super::*;

impl Window {
    /// With the mouse event that a window adds for the first finger, in one frame.
    fn touch(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) {
        let modifiers = egui::Modifiers::NONE;
        let as_mouse = match phase {
            TouchPhase::Move => Event::PointerMoved(pos),
            _ => Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed: phase == TouchPhase::Start,
                modifiers,
            },
        };
        let events = &mut self.0.input_mut().events;
        events.extend((finger == 0).then_some(as_mouse));
        events.push(Event::Touch { device_id: TouchDeviceId(0), id: TouchId(finger), phase, pos, force: None });
        self.0.step();
    }

    /// Moves the first finger, and returns how far the ship has come once it rests, in the window's points.
    fn drag_to(&mut self, pos: Pos2) -> math::Vec2 {
        let before = self.world().ship_position();
        self.touch(0, TouchPhase::Move, pos);
        self.0.run_steps(100);
        // The harness leaves a margin of 8 points around the playfield.
        (self.world().ship_position() - before) * (560.0 / 576.0)
    }

    fn button_place(&self, control: Control) -> Pos2 {
        let buttons = curtain_view::touch::buttons(self.0.ctx.content_rect());
        buttons.into_iter().find(|button| button.control == control).unwrap().rect.center()
    }
}

fn in_endless_stage(shelf: &Shelf) -> Window {
    let mut window = shelf.open("/game --stage second");
    window.until(|window| window.world().player.has_control());
    window
}

#[test]
fn the_ship_moves_as_far_as_the_finger_and_leaves_an_edge_as_soon_as_that_turns_back() {
    let shelf = Shelf::new();
    let mut window = in_endless_stage(&shelf);
    let is_near = |moved: math::Vec2, x, y| (moved - math::vec2(x, y)).length() < 2.0;
    window.touch(0, TouchPhase::Start, pos2(60.0, 300.0));
    assert!(is_near(window.drag_to(pos2(60.0, 300.0)), 0.0, 0.0), "the ship does not come to the finger");
    assert!(window.world().player.held.has(Button::Shoot));
    assert!(is_near(window.drag_to(pos2(100.0, 230.0)), 40.0, -70.0));
    assert!(window.drag_to(pos2(560.0, 230.0)).x < 260.0);
    assert!(is_near(window.drag_to(pos2(530.0, 230.0)), -30.0, 0.0));
    window.touch(0, TouchPhase::End, pos2(530.0, 230.0));
    window.0.run_steps(2);
    assert!(!window.world().player.held.has(Button::Shoot));
}

#[test]
fn other_fingers_hold_buttons_and_do_not_move_the_ship() {
    let shelf = Shelf::new();
    let mut window = in_endless_stage(&shelf);
    let start = window.world().ship_position();
    window.touch(0, TouchPhase::Start, pos2(300.0, 300.0));
    for (finger, (control, button)) in
        (1..).zip([(Control::Focus, Button::Focus), (Control::Special, Button::Special), (Control::Bomb, Button::Bomb)])
    {
        let place = window.button_place(control);
        window.touch(finger, TouchPhase::Start, place);
        window.touch(finger, TouchPhase::Move, place + vec2(9.0, -9.0));
        assert!(window.world().player.held.has(button));
        window.touch(finger, TouchPhase::End, place);
        window.0.run_steps(2);
        assert!(!window.world().player.held.has(button));
    }
    assert_eq!((window.world().ship_position(), window.world().results.bombs_used), (start, 1));
    window.touch(9, TouchPhase::Start, window.button_place(Control::Pause));
    window.0.run_steps(2);
    assert!(window.shows("Resume"));
}

#[test]
fn a_finger_scrolls_a_list_that_is_too_long_for_its_place() {
    let shelf = Shelf::new();
    (10..20).for_each(|number| shelf.write(&format!("stages/z{number}.ron"), "()"));
    let mut window = shelf.open("/game");
    window.click(&["Start", "Hard"]);
    assert!(!window.shows("Back"));
    window.touch(0, TouchPhase::Start, pos2(288.0, 650.0));
    (1..=10).for_each(|step| window.touch(0, TouchPhase::Move, pos2(288.0, 650.0 - 50.0 * step as f32)));
    window.touch(0, TouchPhase::End, pos2(288.0, 150.0));
    assert!(window.shows("Back") && window.shows("z19"));
}
