//! Every mover. An enemy moves in the tick that it spawns in, so it has made one more step than it has waited.

use curtain_runtime::Input;
use curtain_runtime::math::{Vec2, vec2};

use crate::harness::*;

fn moving(mover: &str) -> Play {
    Draft::solo(&format!(r#"states: {{"a": (move: {mover})}}"#)).spawn()
}

fn on_path(points: &str, values: &str) -> Play {
    Draft::solo(&format!(r#"values: {{"path": {points}, {values}}}, states: {{"a": (move: Path())}}"#)).spawn()
}

#[test]
fn after_ten_steps_each_mover_is_where_its_numbers_say() {
    for (mover, expected) in [
        ("Hold", SPOT),
        ("Straight(angle: 0, speed: 2)", SPOT + vec2(20.0, 0.0)),
        ("Straight(speed: 1, acceleration: 0.5)", SPOT + vec2(0.0, 10.0 + 25.0)),
        ("Straight(aim: true)", SPOT.towards(START, 30.0)),
        ("ToPoint(x: 0, y: 100)", SPOT - vec2(30.0, 0.0)),
        ("ToPoint(from: Here, x: 7)", SPOT + vec2(7.0, 0.0)),
        ("ToPoint(from: Home, y: -7)", SPOT - vec2(0.0, 7.0)),
        ("ToPoint(from: Ship, x: -168)", SPOT + vec2(0.0, 30.0)),
        ("Chase(speed: 5)", SPOT.towards(START, 50.0)),
        ("Orbit(around: Home, radius: 50, turn: 9)", SPOT - vec2(50.0, 0.0)),
        ("FollowShipX(speed: 20, down: 1)", vec2(408.0, 110.0)),
        ("Sine(speed: 2, amplitude: 30, period: 40)", SPOT + vec2(-30.0, 20.0)),
        ("Teleport(x: 500, y: 300, delay: 9)", vec2(500.0, 300.0)),
        ("Teleport(x: 500, y: 300, delay: 10)", SPOT),
        ("RideMap", SPOT + vec2(0.0, 9.0 * 4.8)),
    ] {
        println!("{mover}");
        assert_at(moving(mover).wait(9).at(), expected);
    }
}

#[test]
fn a_path_runs_from_its_second_point_to_its_third_and_stays() {
    let mut play = on_path("[(0, 0), (100, 100), (300, 100), (400, 400)]", r#""speed": 10"#);
    assert_at(play.at(), vec2(100.0, 100.0));
    // Halfway, the spline is at (9B + 9C - A - D) / 16.
    assert_at(play.wait(50).at(), vec2(200.0, 87.5));
    assert_at(play.wait(50).at(), vec2(300.0, 100.0));
    assert_at(play.wait(50).at(), vec2(300.0, 100.0));
}

#[test]
fn a_longer_path_passes_each_point_and_can_keep_a_constant_speed() {
    let points = "[(0, 0), (50, 50), (200, 80), (700, 300), (100, 400), (0, 400)]";
    let mut play = on_path(points, r#""speed": 10"#);
    for point in [vec2(200.0, 80.0), vec2(700.0, 300.0), vec2(100.0, 400.0)] {
        assert_at(play.wait(100).at(), point);
    }
    let mut play = on_path(points, r#""speed": 4, "constant_speed": true"#);
    for tick in 0..300 {
        let step = (play.at() - play.wait(1).at()).length();
        assert!((step - 4.0).abs() < 0.4, "{step} px in tick {tick}");
    }
}

#[test]
fn easing_slows_near_the_goal_and_still_arrives() {
    let mut play = moving("ToPoint(from: Here, x: 100, ease: true)");
    assert_at(play.at(), SPOT + vec2(3.0, 0.0));
    let ticks = play.until(|world| world.actors[0].position.x == 340.0);
    assert!((40..100).contains(&ticks), "{ticks}");
}

#[test]
fn a_chaser_turns_no_faster_than_its_limit() {
    // A formula can come out negative, which is the same limit.
    for mover in ["Chase(turn: 1)", r#"Chase(turn: "difficulty * 0 - 1")"#] {
        let mut play = moving(mover);
        let enemy = play.wait(4).enemy();
        assert_close(&[(enemy.position - enemy.previous).degrees()], &[85.0]);
    }
}

#[test]
fn wandering_keeps_to_its_area_and_bouncing_to_the_playfield() {
    for (mover, min, max) in [
        ("Wander(speed: 9, left: 200, right: 300, top: 50, bottom: 150)", vec2(200.0, 50.0), vec2(300.0, 150.0)),
        ("Bounce(speed: 9)", Vec2::ZERO, vec2(816.0, 624.0)),
    ] {
        let mut play = moving(mover);
        let places: Vec<_> = (0..600).map(|_| play.wait(1).at()).collect();
        assert!(places.iter().all(|at| at.clamp(min, max) == *at), "{mover}");
        let is_near = |x: f32| places.iter().any(|at| (at.x - x).abs() < 25.0);
        assert!(is_near(min.x) && is_near(max.x), "{mover}");
    }
}

#[test]
fn a_teleport_scatters_and_does_not_hit_what_lies_between() {
    let landed = moving("Teleport(from: Here, scatter: 40)").at();
    assert!((0.01..=40.0).contains(&(landed - SPOT).length()));
    let across =
        Draft::solo_at(vec2(100.0, START.y), r#"states: {"a": (move: Teleport(from: Here, x: 600, delay: 5))}"#);
    assert_eq!(across.start().wait(20).world.results.lives_lost, 0);
}

#[test]
fn a_child_follows_its_parent() {
    let mut play = Draft::solo(r#"states: {"a": (move: Straight(), enter: [Summon(class: "child")])}"#)
        .class("child", r#"states: {"a": (move: FollowParent(x: 40, y: -5))}"#)
        .spawn();
    assert_at(play.wait(9).world.actors[1].position, SPOT + vec2(40.0, 25.0));
}

#[test]
fn it_returns_to_where_it_appeared_or_last_set_its_home() {
    for (actions, home) in [("", SPOT), ("SetHome", SPOT + vec2(0.0, 30.0))] {
        let mut play = Draft::solo(&format!(
            r#"states: {{
                "a": (move: Straight(), on: [(when: After(10), go: "b", actions: [{actions}])]),
                "b": (move: Straight(angle: 0), on: [(when: After(10), go: "back")]),
                "back": (move: ReturnHome(), on: [(when: Arrived, go: "home")]),
                "home": ()}}"#
        ))
        .spawn();
        play.ticks_to_state(Input::default(), "home").unwrap();
        assert_at(play.at(), home);
    }
}
