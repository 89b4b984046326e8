//! Timing, controls and pictures, which the editor's playtest and the player share.

use curtain_runtime::trial::Trial;
use curtain_runtime::{Input, World};
use curtain_shared::model::{Button, Pattern, Project};
use curtain_view::clock::Clock;
use curtain_view::controls::{Controls, PadState, past_dead_zone};
use curtain_view::preferences::{Control, Preferences};
use curtain_view::scene::{Moment, Scene};
use egui::{Event, Key, Modifiers, RawInput, Vec2, vec2};

#[derive(Default)]
struct Hands {
    ctx: egui::Context,
    controls: Controls,
    preferences: Preferences,
}

impl Hands {
    fn frame(&mut self, events: impl Into<Vec<Event>>, pad: &PadState) -> &mut Controls {
        let input = RawInput { events: events.into(), ..RawInput::default() };
        let output =
            self.ctx.run_ui(input, |ui| self.controls.update_with(ui.ctx(), &self.preferences, None, pad.clone()));
        output.drop_without_applying_deltas();
        &mut self.controls
    }

    fn keys(&mut self, events: impl Into<Vec<Event>>) -> Input {
        self.frame(events, &PadState::default()).take_input()
    }
}

/// The key at `place` on a US keyboard, on a layout where it types `letter`.
fn typed(letter: Key, place: Key, pressed: bool) -> Event {
    Event::Key { key: letter, physical_key: Some(place), pressed, repeat: false, modifiers: Modifiers::NONE }
}

fn key(key: Key, pressed: bool) -> Event {
    typed(key, key, pressed)
}

#[test]
fn the_game_runs_at_the_same_speed_and_smoothly_on_any_display() {
    for hertz in [30, 60, 144] {
        let mut clock = Clock::default();
        clock.ticks_due(0.0, 1.0);
        let mut ticks = 0;
        for frame in 1..=10 * hertz {
            let now = f64::from(frame) / f64::from(hertz);
            ticks += clock.ticks_due(now, 1.0);
            let drawn = f64::from(ticks) + f64::from(clock.progress());
            assert!((drawn - now * 60.0).abs() < 1e-3, "{hertz} Hz draws tick {drawn} at {now} s");
        }
        assert_eq!(ticks, 600);
    }
}

#[test]
fn jitter_at_60_hz_still_gives_one_tick_a_frame() {
    let mut clock = Clock::default();
    assert!((0..600).all(|frame| clock.ticks_due(f64::from(frame) / 60.0 + f64::from(frame % 3) * 2e-4, 1.0) == 1));
}

#[test]
fn a_stall_is_not_caught_up_on() {
    let mut clock = Clock::default();
    let frames = [0.0, 1.0, 121.0, 122.0, 123.0];
    assert_eq!(frames.map(|frame| clock.ticks_due(frame / 60.0, 1.0)), [1; 5]);
}

#[test]
fn a_tap_between_two_ticks_counts_once() {
    let mut hands = Hands::default();
    hands.frame([key(Key::X, true), key(Key::X, false)], &PadState::default());
    assert!(hands.keys([]).buttons.has(Button::Bomb));
    assert!(!hands.keys([]).buttons.has(Button::Bomb));
}

#[test]
fn losing_the_focus_pauses_and_stops_the_ship() {
    let mut hands = Hands::default();
    assert_eq!(hands.keys([key(Key::ArrowLeft, true)]).direction, (-100, 0));
    assert!(!hands.controls.wants_pause());
    assert_eq!(hands.keys([Event::WindowFocused(false)]).direction, (0, 0));
    assert!(hands.controls.wants_pause());
    assert_eq!(hands.keys([Event::WindowFocused(true)]).direction, (0, 0));
}

#[test]
fn unplugging_a_gamepad_pauses_and_stops_the_ship() {
    let mut hands = Hands::default();
    let pad = PadState { stick: vec2(0.5, 0.0), held: vec!["DPadUp".into()], connected: true, ..PadState::default() };
    assert_eq!(hands.frame([], &pad).take_input().direction, (50, -100));
    let controls = hands.frame([], &PadState { unplugged: true, ..PadState::default() });
    assert!(controls.wants_pause());
    assert_eq!(controls.take_input(), Input::default());
}

#[test]
fn keys_count_by_their_place_on_an_azerty_keyboard() {
    let mut hands = Hands::default();
    assert_eq!(hands.keys([typed(Key::Z, Key::W, true)]), Input::default());
    assert!(hands.keys([typed(Key::W, Key::Z, true)]).buttons.has(Button::Shoot));
    assert_eq!(hands.keys([typed(Key::W, Key::Z, false)]), Input::default());
}

#[test]
fn a_resting_stick_does_nothing_and_a_worn_one_reaches_full_speed() {
    assert_eq!(past_dead_zone(Vec2::ZERO), Vec2::ZERO);
    assert_eq!(past_dead_zone(vec2(0.12, -0.12)), Vec2::ZERO);
    assert!((0.01..0.2).contains(&past_dead_zone(vec2(0.25, 0.0)).x));
    assert!((past_dead_zone(vec2(0.0, 0.92)) - vec2(0.0, 1.0)).length() < 1e-6);
}

#[test]
fn the_button_that_closes_a_menu_throws_no_bomb_until_it_is_pressed_again() {
    let mut hands = Hands::default();
    hands.frame([key(Key::X, true)], &PadState::default()).forget_taps();
    assert_eq!(hands.keys([]), Input::default());
    hands.keys([key(Key::X, false)]);
    assert!(hands.keys([key(Key::X, true)]).buttons.has(Button::Bomb));
}

#[test]
fn binding_another_controls_only_key_swaps_the_two() {
    let mut hands = Hands::default();
    hands.preferences.rebind(Control::Focus, "V", |binding| &mut binding.keys);
    assert_eq!(hands.keys([key(Key::V, true), key(Key::V, false)]).buttons, [Button::Focus].into_iter().collect());
    assert_eq!(hands.keys([key(Key::C, true)]).buttons, [Button::Special].into_iter().collect());
}

#[test]
fn a_window_that_opens_without_the_focus_does_not_pause() {
    let mut hands = Hands::default();
    hands.keys([Event::WindowFocused(false), Event::WindowFocused(true)]);
    assert!(!hands.controls.wants_pause());
}

/// How many shapes show what hits, once a bullet has flown for ten ticks.
fn hit_areas(bullet: &str) -> usize {
    let text = format!("(steps: [Fire(bullet: ({bullet}))])");
    let pattern: Pattern = curtain_shared::text::read("it.ron", text.as_bytes()).unwrap();
    let project = Project { patterns: [("it", pattern.into())].into_iter().collect(), ..Project::default() };
    let (game, setup) = Trial::of(&project, "it").prepare(&project).unwrap();
    let mut world = World::new(&game, &setup).unwrap();
    while world.tick <= 10 {
        world.step(&game, Input::default());
    }
    Scene::of_hit_areas(&Moment::still(&game, &world)).quads.len()
}

#[test]
fn hit_areas_cover_a_curved_laser_and_leave_out_harmless_bullets() {
    assert_eq!(hit_areas("speed: 2"), 1);
    assert!(hit_areas("speed: 2, trail: 30") > 10);
    assert_eq!(hit_areas("speed: 2, trail: 30, harmless: 60"), 0);
}
