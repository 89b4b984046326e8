//! Timing, controls and pictures, which the editor's playtest and the player share.

use curtain_runtime::trial::Trial;
use curtain_runtime::{Game, Input, Setup, World};
use curtain_shared::model::{Button, Pair, Pattern, Project};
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

/// The scene after 20 ticks with a ship of this behaviour, which can use the sprite "it", and the ship's position.
fn ship_scene(sprite: &str, behaviour: &str, input: Input) -> (Scene, curtain_runtime::math::Vec2) {
    let text = format!(
        r#"Pack(project: (sprites: {{"it": (image: "art/builtin_parts.png", size: (10, 10), {sprite})}},
            ships: {{"ship": (behaviour: ({behaviour}))}}, stages: {{"s": (events: [(id: "far", kind: Generator())])}}))"#
    );
    let game = Game::compile(&curtain_shared::pack::read("", text.as_bytes()).unwrap());
    let mut world = World::new(&game, &Setup { ship_at: Some((200.0, 300.0)), ..Setup::default() }).unwrap();
    (0..20).for_each(|_| world.step(&game, input));
    (Scene::of_world(&Moment::still(&game, &world)), world.ship_position())
}

#[test]
fn a_sprite_is_scaled_tinted_faded_and_added_in_the_picture() {
    // Cell (1, 2) lies inside a pod, so all of it is opaque.
    let pixel = |looks: &str, right: u32| {
        let (scene, _) =
            ship_scene(&format!("frames: [(1, 2)], {looks}"), r#"values: {"sprite": "it"}"#, Input::default());
        let [red, green, blue, _] = curtain_view::raster::draw(&scene, Pair(400, 400)).get_pixel(200 + right, 296).0;
        [red, green, blue].map(f32::from)
    };
    let plain = pixel("", 0);
    let behind = pixel("opacity: 0", 0);
    let assert_near = |looks: &str, expected: &dyn Fn(usize) -> f32| {
        assert!((0..3).all(|channel| (pixel(looks, 0)[channel] - expected(channel)).abs() <= 2.0), "{looks}");
    };
    assert_ne!(plain, behind);
    assert_near(r##"tint: "#ff8000""##, &|channel| plain[channel] * [1.0, 0.5, 0.0][channel]);
    assert_near("opacity: 0.5", &|channel| plain[channel].midpoint(behind[channel]));
    assert_near("additive: true", &|channel| (plain[channel] + behind[channel]).min(255.0));
    assert!(pixel("", 8) == behind && pixel("scale: 2", 8) != behind);
}

#[test]
fn a_sprite_shows_the_cell_for_its_bank_or_its_facing() {
    let last_quad = |sprite: &str, behaviour: &str, x: i8| {
        let input = Input { direction: (x, 0), ..Input::default() };
        *ship_scene(sprite, &format!(r#"values: {{"sprite": "it"}}, {behaviour}"#), input).0.quads.last().unwrap()
    };
    // At 20 ticks its second frame shows, which lies a row below its first.
    let banking = "frames: [(1, 0), (1, 1)], wait: 15, banking: [(0, 0), (1, 0), (2, 0)]";
    assert_eq!([-100, 0, 100].map(|x| last_quad(banking, "", x).region), [0, 10, 20].map(|x| [x, 10, x + 10, 20]));
    let turned = r#"states: {"a": (face: Angle(angle: 100))}"#;
    let facing = last_quad("facing: [(0, 0), (1, 0), (2, 0), (3, 0)]", turned, 0);
    assert_eq!((facing.region, facing.x_axis), ([10, 0, 20, 10], [5.0, 0.0]));
}

#[test]
fn each_bullet_of_a_ring_points_or_faces_its_way_and_is_larger_while_harmless() {
    // Each quad with the way that its bullet flies. There are more of them than one block holds.
    let ring = |sprite: &str, bullet: &str| {
        let behaviour = format!(
            r#"values: {{"sprite": "ship_gun"}}, emitters: [(shape: Ring(count: 20), angle: 0, period: 100,
                button: Shoot, bullet: (sprite: "it", speed: 3, {bullet}))]"#
        );
        let input = Input { buttons: [Button::Shoot].into_iter().collect(), ..Input::default() };
        let (scene, ship) = ship_scene(sprite, &behaviour, input);
        let ways = scene.quads.iter().map(|quad| (*quad, Vec2::from(quad.centre) - vec2(ship.x, ship.y)));
        let bullets = ways.filter(|(_, way)| (50.0..70.0).contains(&way.length()));
        let bullets: Vec<_> = bullets.map(|(quad, way)| (quad, way.normalized())).collect();
        assert_eq!(bullets.len(), 20, "{sprite} {bullet}");
        bullets
    };
    let is_near = |axis: [f32; 2], expected: Vec2| (Vec2::from(axis) - expected).length() < 0.01;
    assert!(ring("", "").iter().all(|(quad, _)| is_near(quad.y_axis, vec2(0.0, 5.0))));
    assert!(ring("turns: true", "").iter().all(|(quad, way)| is_near(quad.y_axis, *way * -5.0)));
    assert!(ring("turns: true, side_on: true", "").iter().all(|(quad, way)| is_near(quad.x_axis, *way * 5.0)));
    assert!(ring("turns: true", "harmless: 60").iter().all(|(quad, way)| is_near(quad.y_axis, *way * -8.0)));
    for (quad, way) in ring("facing: [(0, 0), (1, 0), (2, 0), (3, 0)]", "") {
        let way_of_cell = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT][usize::from(quad.region[0] / 10)];
        assert!(way.dot(way_of_cell) > 0.7, "{way:?} is within 45° of {way_of_cell:?}");
    }
}

#[test]
fn parts_are_drawn_by_layer_and_an_emitters_sprite_points_its_way_over_the_hull() {
    let behaviour = r#"values: {"sprite": "ship_buster"}, emitters: [(angle: 0, sprite: "it", x: 5, button: Shoot)],
        parts: {"over": (class: "option", x: 30), "under": (class: "option", x: -30, layer: -1)}"#;
    let (scene, ship) = ship_scene("", behaviour, Input::default());
    let last = &scene.quads[scene.quads.len() - 4..];
    assert_eq!(last.iter().map(|quad| quad.centre[0] - ship.x).collect::<Vec<_>>(), [-30.0, 0.0, 5.0, 30.0]);
    assert_eq!(last[2].y_axis.map(f32::round), [-5.0, 0.0], "its top is to the right");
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
