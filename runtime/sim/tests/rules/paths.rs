//! Paths with corners, speeds and waits, paths on the ground, and formations.

use curtain_runtime::Switch;
use curtain_runtime::game::as_rows;
use curtain_runtime::lint::lint;
use curtain_runtime::math::{Vec2, vec2};

use crate::harness::*;

/// Right 200 px and then down 200, at 2 px a tick, with more said about the point between.
fn elbow(class: &str, middle: &str) -> Draft {
    let ends = |x: u32, y: u32| format!("({x}, {y}), (x: {x}, y: {y}, corner: true)");
    let path = format!(
        "[{}, (x: 300, y: 100, corner: true, {middle}), (x: 300, y: 300, corner: true), (0, 0)]",
        ends(100, 100)
    );
    Draft::wave(&format!(r#"{class} overrides: {{"path": {path}, "constant_speed": true, "speed": 2}}"#))
}

#[track_caller]
fn assert_near(actual: Vec2, expected: Vec2) {
    assert!((actual - expected).length() < 0.6, "{actual:?} is not {expected:?}");
}

#[test]
fn between_corners_a_path_is_straight_and_its_speed_even() {
    let mut play = elbow("", "").spawn();
    assert_at(play.at(), vec2(100.0, 100.0));
    for expected in [(150.0, 100.0), (200.0, 100.0), (250.0, 100.0), (300.0, 100.0), (300.0, 150.0), (300.0, 200.0)] {
        assert_near(play.wait(25).at(), vec2(expected.0, expected.1));
    }
}

#[test]
fn a_point_holds_an_enemy_for_its_wait_and_sets_the_speed_after_it() {
    let mut play = elbow("", "wait: 40, speed: 2").spawn();
    assert_at(play.wait(102).at(), vec2(300.0, 100.0));
    assert_at(play.wait(37).at(), vec2(300.0, 100.0));
    assert!((play.wait(21).at().y - 180.0).abs() <= 4.1, "{:?}", play.at());
}

#[test]
fn slow_time_stretches_a_wait_with_the_rest() {
    let mut play = elbow("", "wait: 40").spawn();
    play.wait(90).switch(Switch::SlowTime);
    // 10 ticks to the point, 40 there and 20 beyond, all at half the pace.
    assert!((play.wait(139).at().y - 140.0).abs() <= 2.1, "{:?}", play.at());
}

#[test]
fn a_class_without_a_path_mover_flies_its_path_first_and_then_moves_on_from_its_end() {
    let swings = r#"values: {"path_first": true}, emitters: [(period: 20)], states: {"a": (move: Sine(angle: 0, amplitude: 10, period: 100))}"#;
    let mut play = elbow(r#"class: "it","#, "").class("it", swings).spawn();
    assert_near(play.wait(150).at(), vec2(300.0, 200.0));
    assert!(!play.bullets().is_empty(), "it shoots on the way");
    play.wait(45).until(|world| world.enemies().any(|enemy| enemy.position.y == 300.0));
    assert_near(play.wait(25).at(), vec2(350.0, 310.0));
}

#[test]
fn a_convoy_drives_its_path_on_the_map_one_behind_the_other() {
    for (path, mirror) in
        [("(0, 0), (80, 0), (500, 0), (580, 0)", false), (r#"(0, "y"), (80, "y"), (500, "y"), (580, "y")"#, true)]
    {
        let mut play = Draft::endless()
            .class("tank", r#"values: {"speed": 1}, states: {"drive": (move: Path(constant: true))}"#)
            .stage("rows: 100, scroll_speed: 0.02")
            .generator(
                "tanks",
                (2.5, 76.0),
                &format!(r#"class: "tank", count: 4, ground: true, mirror: {mirror}, overrides: {{"path": [{path}]}}"#),
            )
            .spawn();
        play.wait(200);
        let road = (76.0 - as_rows(play.world.scroll.top)) as f32 * 48.0;
        assert_eq!(play.enemies(), 4);
        for (tank, driven) in play.world.enemies().zip([200.0, 170.0, 140.0, 110.0]) {
            assert_near(tank.position, vec2(if mirror { 816.0 - 80.0 - driven } else { 80.0 + driven }, road));
            assert_close(&[tank.degrees_turned()], &[if mirror { 90.0 } else { -90.0 }]);
        }
    }
}

#[test]
fn on_the_ground_the_path_that_every_class_has_leaves_an_enemy_on_its_tile() {
    let mut play = Draft::endless().stage("rows: 100").generator("it", (2.5, 76.5), "ground: true").spawn();
    play.wait(50);
    assert_near(play.at(), vec2(120.0, (76.5 - as_rows(play.world.scroll.top)) as f32 * 48.0));
}

#[test]
fn a_formation_keeps_its_shape_on_a_path_and_all_of_it_leaves() {
    for (formation, places) in [
        ("Line(step: (50, 0))", [(-75.0, 0.0), (-25.0, 0.0), (25.0, 0.0), (75.0, 0.0)]),
        ("V(step: (40, 100))", [(-60.0, -100.0), (-20.0, 0.0), (20.0, 0.0), (60.0, -100.0)]),
        ("Ring(radius: 80)", [(0.0, 0.0), (80.0, -80.0), (0.0, -160.0), (-80.0, -80.0)]),
        ("Places([(5, -7), (30, -300)])", [(5.0, -7.0), (30.0, -300.0), (5.0, -7.0), (30.0, -300.0)]),
    ] {
        for (mirror, side) in [(false, 1.0), (true, -1.0)] {
            let leader = Draft::wave("").spawn().wait(150).at();
            let draft = Draft::wave(&format!("count: 4, period: 0, mirror: {mirror}, formation: {formation}"));
            assert_eq!(lint(&draft.game()), []);
            let mut play = draft.spawn();
            for (enemy, (x, y)) in play.wait(150).world.enemies().zip(places) {
                assert_near(enemy.position, leader + vec2(side * x, y));
            }
            assert_eq!(play.wait(600).world.results.enemies_missed, 4, "{formation}");
        }
    }
}

#[test]
fn a_formation_holds_where_its_enemies_fly_to_a_point() {
    let mut play = Draft::wave(r#"class: "it", count: 2, period: 0, formation: Line(step: (100, 0))"#)
        .class("it", r#"states: {"a": (move: ToPoint(x: 400, y: 200, speed: 10))}"#)
        .spawn();
    let places: Vec<_> = play.wait(100).world.enemies().map(|enemy| enemy.position).collect();
    assert_eq!(places, [vec2(350.0, 200.0), vec2(450.0, 200.0)]);
}
