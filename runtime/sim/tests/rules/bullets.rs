//! Emitters, bullets, lasers and the caps on them.

use curtain_runtime::math::{Vec2, vec2};
use curtain_runtime::world::Cap;
use curtain_shared::limits;
use curtain_shared::model::Button;

use crate::harness::*;

fn firing(emitter: &str) -> Play {
    Draft::solo(&format!("emitters: [({emitter})]")).spawn()
}

fn flying(bullet: &str) -> Play {
    firing(&format!("volleys: 1, bullet: ({bullet})"))
}

#[test]
fn shapes_spread_a_volley() {
    assert_close(&firing("angle: 30").angles(), &[30.0]);
    assert_close(&firing("shape: Arc(count: 3, width: 60)").angles(), &[70.0, 90.0, 110.0]);
    let mut alternating = firing("period: 1, shape: Alternating(first: 2, second: 1, width: 40)");
    assert_close(&alternating.wait(2).angles(), &[80.0, 100.0, 90.0, 80.0, 100.0]);

    let random = firing("shape: Random(count: 200, width: 40, extra_speed: 2)");
    for (values, least, most) in [(random.angles(), 70.0, 110.0), (random.speeds(), 3.0, 5.0)] {
        let quarters = values.iter().map(|value| ((value - least) / (most - least) * 4.0).floor() as i32);
        assert_eq!(quarters.collect::<std::collections::BTreeSet<_>>(), [0, 1, 2, 3].into());
    }
    let line = firing("shape: Line(count: 3, length: 90)");
    assert_close(&line.bullets().iter().map(|at| at.x).collect::<Vec<_>>(), &[270.0, 240.0, 210.0]);
    assert_close(&line.angles(), &[90.0; 3]);

    let speeds = firing("shape: Flower(count: 45, petals: 5, depth: 0.5)").speeds();
    assert_eq!(speeds.iter().filter(|speed| **speed > 2.99).count(), 5);
    assert!(speeds.iter().all(|speed| (1.5..3.01).contains(speed)) && speeds.iter().any(|speed| *speed < 1.8));
}

#[test]
fn emitters_wait_stop_spin_sway_and_layer() {
    assert_eq!(firing("delay: 7, period: 10, volleys: 3").volleys(99), [7, 17, 27]);
    assert_close(&firing("period: 10, spin: 1.5").wait(20).angles(), &[90.0, 105.0, 120.0]);
    assert_close(&firing("period: 5, sway: 20, sway_period: 20").wait(15).angles(), &[90.0, 110.0, 90.0, 70.0]);
    assert_close(&firing("layers: 3, layer_speed: 0.25").speeds(), &[3.0, 3.25, 3.5]);
}

#[test]
fn an_emitter_sits_at_its_offset_or_orbits_it_and_aims_from_there() {
    let aimed = firing("x: 168, y: 20, aim: true");
    assert_at(aimed.bullets()[0], vec2(408.0, 120.0));
    assert_close(&aimed.angles(), &[90.0]);
    let mut orbiting = firing("period: 30, orbit: (radius: 40, turn: 3), bullet: (speed: 0)");
    assert_at(orbiting.wait(30).bullets()[0], SPOT + vec2(40.0, 0.0));
    assert_at(orbiting.bullets()[1], SPOT + vec2(0.0, 40.0));
}

#[test]
fn bullets_accelerate_to_their_limit_or_slow_to_rest() {
    assert_at(flying("speed: 1, acceleration: 0.1, speed_limit: 3").wait(30).bullets()[0], SPOT + vec2(0.0, 70.0));
    assert_at(flying("speed: 4, acceleration: -0.1").wait(99).bullets()[0], SPOT + vec2(0.0, 80.0));
    assert_at(flying("speed: 2, acceleration: -0.1, speed_limit: -2").wait(40).bullets()[0], SPOT);
}

#[test]
fn a_turning_bullet_flies_a_circle() {
    let diameter = 2.0 * 3.0 / 2_f32.to_radians();
    let mut play = flying("turn: 2");
    assert_at(play.wait(90).bullets()[0], SPOT - vec2(diameter, 0.0));
    assert_at(play.wait(90).bullets()[0], SPOT);
}

#[test]
fn homing_turns_at_its_limit_and_finds_the_ship_or_an_enemy() {
    assert_close(&flying("homing: 0.5").wait(10).angles(), &[90.0 - 9.5 * 0.5]);
    assert_eq!(flying("homing: 0.5").wait(300).world.results.hits_ignored, 1);
    let ship = PLAIN_SHIP.replace("button: Shoot", "button: Shoot, bullet: (homing: 3)");
    let mut play = Draft::solo("").ship(&ship).spawn();
    assert_eq!(play.hold(Button::Shoot, 1).wait(80).world.results.enemies_killed, 1);
}

#[test]
fn a_circling_bullet_goes_with_its_owner() {
    let class = r#"states: {"a": (move: Straight(angle: 0), enter: [Fire(bullet: (circle: (radius: 50, turn: 9)))],
        on: [(when: After(20), actions: [Vanish])])}"#;
    let mut play = Draft::solo(class).spawn();
    assert_at(play.wait(10).bullets()[0], play.at() - vec2(50.0, 0.0));
    assert_eq!(play.wait(11).bullets().len(), 0);
}

#[test]
fn a_bullet_runs_out_changes_or_splits_on_time() {
    let mut brief = flying("lifetime: 20");
    assert_eq!((brief.wait(20).bullets().len(), brief.wait(1).bullets().len()), (1, 0));

    let there = SPOT + vec2(0.0, 60.0);
    let mut aims = flying("then: (after: 20, aim: true, bullet: (speed: 5))");
    assert_at(aims.wait(30).bullets()[0], there.towards(START, 50.0));

    let mut splits =
        flying("then: (after: 20, angle: 10, shape: Arc(count: 2, width: 80), bullet: (then: (after: 10)))");
    assert_close(&splits.wait(30).angles(), &[80.0, 120.0]);
    assert_at(splits.bullets()[0], there + Vec2::from_degrees(80.0) * 30.0);
    assert_eq!((splits.world.enemy_bullets.plain_len(), splits.wait(1).world.enemy_bullets.plain_len()), (0, 2));
}

#[test]
fn a_piercing_shot_hurts_each_enemy_on_its_way_once() {
    for (piercing, expected) in [(false, [9.0, 6.0]), (true, [6.0, 6.0])] {
        let ship =
            PLAIN_SHIP.replace("button: Shoot", &format!("button: Shoot, bullet: (damage: 3, piercing: {piercing})"));
        let pair = r#"values: {"hp": 9}, states: {"a": (enter: [Summon(class: "body", y: 99, overrides: {"hp": 9})])}"#;
        let mut play = Draft::solo_at(vec2(408.0, 100.0), pair).ship(&ship).spawn();
        let world = &play.hold(Button::Shoot, 1).wait(99).world;
        assert_eq!(world.enemies().map(|enemy| enemy.health.hp).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_piercing_shot_that_another_shot_fires_also_hurts_once() {
    let ship = r#"behaviour: (values: {"sprite": "ship_buster"}, any_state: [(when: Pressed(Shoot), actions: [
        Fire(angle: 270, bullet: (speed: 0, steps: [Wait(2), Fire(angle: 270, bullet: (speed: 4, damage: 3, piercing: true))]))])])"#;
    let mut play = Draft::solo_at(vec2(408.0, 100.0), r#"values: {"hp": 99}"#).ship(ship).spawn();
    assert_eq!(play.hold(Button::Shoot, 1).wait(200).enemy().health.hp, 96.0);
}

#[test]
fn a_shot_that_is_still_harmless_flies_through_an_enemy() {
    // At 10 pixels a tick, it is at the enemy after some 45.
    for (harmless, expected) in [(30, 8.0), (60, 9.0)] {
        let ship = PLAIN_SHIP.replace("button: Shoot", &format!("button: Shoot, bullet: (harmless: {harmless})"));
        let mut play = Draft::solo_at(vec2(408.0, 100.0), r#"values: {"hp": 9}"#).ship(&ship).spawn();
        assert_eq!(play.hold(Button::Shoot, 1).wait(99).enemy().health.hp, expected);
    }
}

#[test]
fn a_fast_shot_does_not_skip_a_small_enemy() {
    let ship = PLAIN_SHIP.replace(r#""bullet_speed": 10"#, r#""bullet_speed": 333"#);
    let mut play = Draft::solo_at(vec2(408.0, 20.0), r#"values: {"hitbox_h": 2}"#).ship(&ship).spawn();
    assert_eq!(play.hold(Button::Shoot, 1).wait(5).enemies(), 0);
}

#[test]
fn a_laser_warns_then_hurts_along_its_length_for_its_duration() {
    let death = |emitter: &str| {
        let mut play = Draft::solo(&format!("emitters: [(volleys: 1, {emitter})]")).start();
        (0..200).find(|_| play.wait(1).world.results.lives_lost > 0)
    };
    assert_eq!(death("aim: true, laser: (warning: 45)"), Some(45));
    assert_eq!(death("aim: true, laser: (length: 480)"), None);
    // The ship is at 70°, between two ticks of this sweep.
    assert_eq!(death("angle: 0, laser: (warning: 10, turn: 20, duration: 4)"), Some(13));
    assert_eq!(death("angle: 0, laser: (warning: 10, turn: 20, duration: 3)"), None);
}

#[test]
fn the_ships_laser_hurts_every_fourth_tick() {
    let ship = PLAIN_SHIP.replace("button: Shoot", "button: Shoot, laser: (warning: 0, duration: 20)");
    let mut play = Draft::solo_at(vec2(408.0, 100.0), r#"values: {"hp": 9}"#).ship(&ship).spawn();
    assert_eq!(play.hold(Button::Shoot, 1).wait(50).enemy().health.hp, 4.0);
}

#[test]
fn plain_bullets_stay_on_the_fast_path_beside_homing_and_splitting_ones() {
    let emitters = "(shape: Arc(count: 100, width: 360)), (bullet: (homing: 1)), (bullet: (then: (after: 99)))";
    let mut play = Draft::solo(&format!("emitters: [{emitters}]")).spawn();
    let bullets = &play.wait(20).world.enemy_bullets;
    assert_eq!((bullets.plain_len(), bullets.len()), (100, 102));
}

#[test]
fn runaway_classes_meet_a_reported_cap_within_a_few_ticks() {
    let endless_split = (0..30).fold("speed: 0".to_owned(), |inner, _| {
        format!("speed: 0, then: (after: 1, shape: Arc(count: 9, width: 360), bullet: ({inner}))")
    });
    for (class, cap) in [
        (r#"states: {"a": (enter: [Summon(class: "it", count: 2)])}"#.to_owned(), Cap::Enemies),
        (r#"on_death: [Summon(class: "it", count: 2)], states: {"a": (enter: [Die])}"#.to_owned(), Cap::Enemies),
        (format!("emitters: [(period: 1, bullet: ({endless_split}))]"), Cap::Bullets),
        ("emitters: [(laser: (), shape: Arc(count: 9999, width: 9))]".to_owned(), Cap::Lasers),
    ] {
        let mut play = Draft::solo(&class).spawn();
        let world = &play.wait(10).world;
        assert!(world.results.caps.contains(&cap), "{:?} lacks {cap:?}", world.results.caps);
        assert!(world.actors.len() <= limits::ENEMIES && world.enemy_bullets.len() <= limits::BULLETS);
    }
}
