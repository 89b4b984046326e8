//! Formulas that read what changes during play, and variables.

use curtain_runtime::math::vec2;
use curtain_runtime::{Input, Setup, Switch};

use crate::harness::*;

/// The speed of a bullet that is fired with this formula, 10 ticks into a state that began 20 ticks after the spawn.
fn value_of(formula: &str) -> f32 {
    let fire = format!(r#"(when: After(10), actions: [Fire(bullet: (speed: "{formula}"))])"#);
    let class =
        format!(r#"values: {{"hp": 8}}, states: {{"a": (on: [(when: After(20), go: "b")]), "b": (on: [{fire}])}}"#);
    Draft::solo(&class).spawn().wait(30).speeds()[0]
}

#[test]
fn a_formula_reads_times_places_and_health() {
    let to_ship = START - SPOT;
    for (formula, expected) in [
        ("enemy.time", 30.0),
        ("state.time", 10.0),
        ("enemy.hp + enemy.health", 9.0),
        ("self.x + self.y", SPOT.x + SPOT.y),
        ("ship.x + ship.y", START.x + START.y),
        ("ship.distance", to_ship.length()),
        ("ship.angle", to_ship.degrees()),
    ] {
        assert_close(&[value_of(formula)], &[expected]);
    }
}

#[test]
fn an_emitter_works_out_its_numbers_for_each_volley_and_each_bullet() {
    let emitter = r#"emitters: [(period: 5, shape: Arc(count: "2 + volley.number", width: 0),
        angle: "10 + bullet.index * 20 + volley.size", bullet: (speed: "1 + bullet.index / 2"))]"#;
    let mut play = Draft::solo(emitter).spawn();
    play.wait(5);
    assert_close(&play.angles(), &[12.0, 32.0, 13.0, 33.0, 53.0]);
    assert_close(&play.speeds(), &[1.0, 1.5, 1.0, 1.5, 2.0]);
}

#[test]
fn a_generators_override_can_be_live_though_the_class_was_not_written_for_that() {
    let overrides = r#"overrides: {"speed": 0.01, "period": 10, "bullet_speed": "1 + enemy.time / 10", "path": [(99, 99), (99, 99), (99, 99), (99, 99)]}"#;
    assert_close(&Draft::wave(overrides).spawn().wait(20).speeds(), &[1.0, 2.0, 3.0]);
}

#[test]
fn a_spin_that_speeds_up_adds_up() {
    // 0.1, 0.2 … 1 degrees in the first ten ticks, and 1.1 … 2 in the next.
    let mut play = Draft::solo(r#"emitters: [(period: 10, angle: 0, spin: "enemy.time / 10")]"#).spawn();
    assert_close(&play.wait(20).angles(), &[0.0, 5.5, 21.0]);
    // A single volley has nothing to add up, and takes its spin times the enemy's age.
    let once = r#"any_state: [(when: After(20), actions: [Fire(angle: 0, spin: "enemy.time / 10")])]"#;
    assert_close(&Draft::solo(once).spawn().wait(20).angles(), &[40.0]);
}

#[test]
fn a_live_period_counts_from_the_volley_before() {
    let draft = Draft::solo(r#"emitters: [(period: "10 - 2 * volley.number", volleys: 5)]"#);
    assert_eq!(draft.spawn().volleys(100), [0, 10, 18, 24, 28]);
}

#[test]
fn random_keeps_its_value_in_a_live_formula_and_roll_does_not() {
    let speeds = |draw: &str| {
        let class = format!(r#"emitters: [(period: 1, bullet: (speed: "{draw}(1, 2) + 0 * enemy.time"))]"#);
        Draft::solo(&class).spawn().wait(9).speeds()
    };
    let (kept, fresh) = (speeds("random"), speeds("roll"));
    assert_close(&kept, &[kept[0]; 10]);
    assert!(fresh.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(kept.iter().chain(&fresh).all(|speed| (1.0..2.0).contains(speed)));
}

#[test]
fn movers_follow_their_formulas() {
    let after = |mover: &str, ticks| {
        Draft::solo(&format!(r#"states: {{"a": (move: {mover})}}"#)).spawn().wait(ticks).at() - SPOT
    };
    assert_at(after(r#"Straight(angle: "if(state.time < 5, 0, 90)", speed: 2)"#, 9), vec2(10.0, 10.0));
    // 0 + 1 + … + 9.
    assert_at(after(r#"Straight(angle: 0, speed: "state.time")"#, 9), vec2(45.0, 0.0));
    assert_at(after(r#"Sine(angle: 0, speed: "state.time", amplitude: 0)"#, 9), vec2(45.0, 0.0));
    assert_at(after(r#"ToPoint(x: "ship.x", y: "ship.y - 200", speed: 50)"#, 20), START - vec2(0.0, 200.0) - SPOT);
}

#[test]
fn a_bullets_numbers_that_read_its_time_change_in_flight() {
    let mut play = Draft::bullet(
        r#"speed: "1 + bullet.time / 10", turn: "if(bullet.time < 10, 3, 0)", radius: "2 + bullet.time""#,
    )
    .spawn();
    play.wait(21);
    assert_close(&[play.speeds()[0], play.angles()[0]], &[3.0, 30.0]);
    assert_eq!(play.world.enemy_bullets.iter().next().unwrap().payload.radius, 22.0);

    let mut play = Draft::bullet(r#"circle: (radius: "10 + bullet.time", turn: 0)"#).spawn();
    assert_at(play.wait(41).bullets()[0], SPOT + vec2(50.0, 0.0));
}

#[test]
fn each_enemy_has_its_own_variables_and_all_share_the_games() {
    let class = r#"variables: {"own": (initial: 1, max: 3)}, emitters: [(delay: 5, bullet: (speed: "own + total / 100"))],
        any_state: [(when: Always, actions: [Set(variable: "own", to: "own + i"), Set(variable: "total", to: "total + 1")])]"#;
    let draft = Draft::wave(r#"class: "it", count: 2, period: 0"#).rule("spawn_y", 100.0).class("it", class);
    let draft = draft.settings(r#"variables: {"total": (initial: 10, min: 0, max: 50)}"#);
    // Each has had six turns, the second of them after the first.
    assert_close(&draft.spawn().wait(5).speeds(), &[1.21, 3.22]);
    assert_eq!(draft.spawn().wait(100).world.variables, [50.0]);

    let setup = Setup { variables: [("total", 40.0)].into_iter().collect(), ..Setup::default() };
    assert_eq!(draft.start_with(&setup).world.variables, [40.0]);
}

#[test]
fn any_formula_can_be_a_condition() {
    let class = r#"states: {"a": (on: [(when: Test("state.time >= 7 and ship.distance > 100"), go: "b")]), "b": ()}"#;
    assert_eq!(Draft::solo(class).spawn().ticks_to_state(Input::default(), "b"), Some(7));
}

#[test]
fn what_the_game_itself_reads_can_be_live() {
    let mut play = Draft::solo(r#"values: {"kill_score": "1000 - enemy.time"}"#).spawn();
    assert_eq!(play.wait(99).switch(Switch::KillAll).world.results.score, 900);
}

#[test]
fn a_mirrored_enemy_reads_mirrored_places() {
    let class = r#"emitters: [(angle: "ship.angle", bullet: (speed: "self.x / 100"))]"#;
    let play = Draft::wave(r#"class: "it", mirror: true"#).rule("spawn_y", 100.0).class("it", class).spawn();
    assert_close(&[play.angles()[0], play.speeds()[0]], &[(START - SPOT).degrees(), (816.0 - SPOT.x) / 100.0]);
}

#[test]
fn a_paths_point_can_change_during_play() {
    // With four equal points, the enemy is wherever they are.
    let path = [r#"("100 + enemy.time", 99)"#; 4].join(", ");
    let mut play = Draft::wave(&format!(r#"overrides: {{"path": [{path}]}}"#)).spawn();
    let before = play.enemy().position;
    let after = play.wait(20).enemy().position;
    assert_close(&[after.x - before.x, after.y], &[20.0, 99.0]);
}
