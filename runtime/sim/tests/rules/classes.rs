//! What holds for all enemies, and the ten basic classes.

use curtain_runtime::math::{Vec2, vec2};
use curtain_runtime::world::StageState;
use curtain_runtime::{Input, Setup, Switch};
use curtain_shared::model::Button;

use crate::harness::*;

/// A path that stays at [`SPOT`].
const PARKED: &str = r#""path": [(240, 100), (240, 100), (240, 100), (240, 100)]"#;

fn parked(class: &str, overrides: &str) -> Play {
    Draft::wave(&format!("class: {class:?}, overrides: {{{PARKED}, {overrides}}}")).spawn()
}

#[test]
fn each_hit_scores_and_the_killing_one_adds_the_kill_score() {
    let mut play = Draft::solo_at(vec2(408.0, 100.0), r#"values: {"hp": 3}"#).spawn();
    let results = &play.hold(Button::Shoot, 40).wait(100).world.results;
    assert_eq!((results.score, results.enemies_killed, results.hit_ratio()), (3 * 10 + 100, 1, 0.75));
}

#[test]
fn an_enemy_that_has_been_on_screen_and_leaves_is_removed_unless_it_stays() {
    for (y, stays, left) in [(100.0, false, 0), (100.0, true, 1), (-50.0, false, 1)] {
        let class = format!(r#"values: {{"stays": {stays}}}, states: {{"a": (move: Straight(angle: 270))}}"#);
        let mut play = Draft::solo_at(vec2(240.0, y), &class).spawn();
        assert_eq!(play.wait(37).enemies(), 1, "its sprite still overlaps the playfield");
        assert_eq!((play.wait(1).enemies(), play.world.results.score), (left, 0));
        assert_eq!(play.world.results.enemies_missed as usize, 1 - left);
    }
}

#[test]
fn a_bullet_is_removed_once_it_is_more_than_its_size_outside() {
    let leaving = Draft::solo("emitters: [(volleys: 1, angle: 270, bullet: (speed: 1))]");
    assert_eq!(leaving.spawn().until(|world| world.enemy_bullets.is_empty()), 100 + 12 + 1);
    let outside = |bullet| Draft::solo_at(vec2(9.0, -50.0), &format!("emitters: [(bullet: ({bullet}))]")).spawn();
    assert_eq!(outside("").wait(5).bullets().len(), 0);
    assert_eq!(outside("circle: (radius: 5)").wait(5).bullets().len(), 1);
}

#[test]
fn values_come_from_the_built_in_then_each_class_then_the_generator() {
    let play = Draft::wave(r#"class: "elite", overrides: {"bullet_speed": 7}"#)
        .class("smallfry", r#"extends: "smallfry", values: {"hp": 4, "angle": 10, "bullet_speed": 5}"#)
        .class("elite", &format!(r#"extends: "smallfry", values: {{"angle": 20, "bullet_speed": 6, {PARKED}}}"#))
        .spawn();
    let payload = play.world.enemy_bullets.iter().next().unwrap().payload;
    assert_close(&[play.enemy().health.hp, play.angles()[0], play.speeds()[0]], &[4.0, 20.0, 7.0]);
    assert_eq!((payload.radius, payload.damage), (3.0, 1.0));
}

#[test]
fn formulas_read_the_variables_and_the_parameters() {
    for (formula, values) in [
        ("x + i * 40", [240.0, 280.0]),
        ("-y + count", [52.0; 2]),
        ("w * 2 + h", [132.0; 2]),
        ("sw - sh", [192.0; 2]),
        ("pi * speed", [9.425; 2]),
    ] {
        let generator = format!(r#"class: "blocker", count: 2, period: 0, overrides: {{"hp": {formula:?}}}"#);
        assert_close(
            &Draft::wave(&generator).spawn().world.enemies().map(|e| e.health.hp).collect::<Vec<_>>(),
            &values,
        );
    }
}

#[test]
fn aim_and_random_directions_are_taken_for_each_phase_or_each_shot() {
    for (class, flags, directions) in [
        ("gunner", r#""aim": true"#, 1),
        ("gunner", r#""aim": true, "always_aim": true"#, 3),
        ("smallfry", r#""aim": true"#, 3),
        ("gunner", r#""rnd": true"#, 1),
        ("gunner", r#""rnd": true, "always_aim": true"#, 3),
        ("smallfry", r#""rnd": true"#, 3),
        ("smallfry", "", 1),
    ] {
        let mut play = parked(class, &format!(r#""period": 10, {flags}"#));
        play.wait(if class == "gunner" { 60 } else { 0 }).run(steering(100, 0), 25);
        let mut angles = play.angles();
        angles.dedup();
        assert_eq!(angles.len(), directions, "{class} {flags}");
    }
}

#[test]
fn an_emitter_that_aims_each_shot_leaves_its_neighbours_aim_alone() {
    let class = r#"states: {"a": (emitters: [(aim: true, always_aim: true, period: 7), (aim: true, period: 10)])}"#;
    let angles = Draft::solo(class).spawn().run(steering(100, 0), 10).angles();
    assert!(angles[3] == angles[1] && angles[2] < angles[0], "{angles:?}");
}

#[test]
fn smallfry_fires_as_it_spawns_and_a_gunner_waits_and_shoots_in_turn() {
    assert_eq!(parked("smallfry", "").volleys(130), [0, 60, 120]);
    assert_eq!(parked("gunner", r#""period": 25"#).volleys(240), [60, 85, 110, 180, 205, 230]);
    for (stops, moves) in [(true, false), (false, true)] {
        let mut play = Draft::wave(&format!(r#"class: "gunner", overrides: {{"stop_on_shooting": {stops}}}"#)).spawn();
        assert_eq!(play.wait(60).at() != play.wait(59).at(), moves);
    }
}

#[test]
fn burster_sprayer_starshooter_and_swirler_fire_their_shapes() {
    let mut burster = parked("burster", "");
    assert_close(&burster.wait(60).angles(), &[90.0; 30]);
    let spread = burster.bullets().iter().map(|at| (*at - SPOT).length()).fold(0.0, f32::max);
    assert!((20.0..=25.0).contains(&spread));
    let fan: Vec<_> = (0..10).map(|slice| 78.75 + 2.25 * (slice as f32 + 0.5)).collect();
    assert_close(&parked("sprayer", "").wait(60).angles(), &fan);
    let aimed: Vec<_> = fan.iter().map(|angle| angle - 90.0 + (START - SPOT).degrees()).collect();
    assert_close(&parked("sprayer", r#""aim": true"#).wait(60).angles(), &aimed);
    let star = [36.0, 108.0, 180.0, 252.0, 324.0];
    assert_close(&parked("starshooter", "").wait(60).angles(), &star);
    assert_close(&parked("swirler", "").wait(60).angles(), &star.map(|angle| angle + 60.0 * 0.573));
}

#[test]
fn an_orbiter_goes_above_the_ship_and_circles_it_either_way() {
    for (counterclockwise, turn) in [(false, 1.5), (true, -1.5)] {
        let generator = format!(r#"class: "orbiter", overrides: {{"counterclockwise": {counterclockwise}}}"#);
        let mut play = Draft::wave(&generator).spawn();
        play.until(|world| world.actors[0].position == world.ship_position() - vec2(0.0, 250.0));
        assert_at(play.wait(120).at(), START + Vec2::from_degrees(-90.0 + 120.0 * turn) * 250.0);
        assert!(!play.enemy().is_on_screen());
    }
}

#[test]
fn suicide_and_orbiter_stand_still_while_the_ship_respawns() {
    for (class, next) in [("suicide", "chase"), ("orbiter", "approach")] {
        let mut play = Draft::wave(&format!(r#"class: {class:?}, overrides: {{"speed": 1, "bullet_speed": 0}}"#))
            .generator("killer", (8.5, BOTTOM), r#"class: "suicide", overrides: {"speed": 9}"#)
            .start();
        play.until(|world| world.results.lives_lost == 1);
        let waiting = play.at();
        assert_eq!(play.wait(40).at(), waiting);
        play.until(|world| world.player.has_control());
        assert!(play.wait(2).at() != waiting && play.state() == next);
    }
    assert_eq!(Draft::wave(r#"class: "suicide""#).spawn().volleys(200), [0; 0]);
}

#[test]
fn a_probe_shoots_only_while_it_rests_at_random_points() {
    let mut play = Draft::wave(r#"class: "probe", overrides: {"period": 50}"#).spawn();
    let mut rest = || {
        let fired = play.world.results.bullets_fired;
        play.ticks_to_state(Input::default(), "rest").unwrap();
        let at = play.at();
        assert_eq!((play.wait(119).at(), play.world.results.bullets_fired), (at, fired + 3));
        assert_eq!(play.wait(1).state(), "move");
        at
    };
    assert_ne!(rest(), rest());
}

#[test]
fn a_blocker_keeps_above_the_ship_sinks_and_shoots_down() {
    let mut play = Draft::wave(r#"class: "blocker""#).spawn();
    assert_at(play.wait(9).at(), vec2(270.0, -48.0));
    assert_at(play.wait(290).at(), vec2(408.0, 10.0));
    assert_close(&play.angles(), &[90.0]);
}

#[test]
fn two_gunners_appear_a_second_apart_aim_above_the_ship_and_hold_the_stage() {
    let overrides = format!(r#"{PARKED}, "aim": true, "aim_y": -100"#);
    let draft =
        Draft::wave(&format!(r#"class: "gunner", count: 2, period: 60, sync: true, overrides: {{{overrides}}}"#));
    let mut play = draft.start_with(&Setup::default());
    assert_eq!(play.rises(Input::default(), 122, |world| world.enemies().count() as u64), [1, 61]);
    assert_close(&play.angles(), &[(START - vec2(0.0, 100.0) - SPOT).degrees(); 2]);

    let mut play = draft.spawn();
    assert_eq!(play.switch(Switch::KillAll).wait(100).world.scroll.state(), StageState::Waiting);
    assert_eq!(play.switch(Switch::KillAll).world.scroll.state(), StageState::Scrolling);
}
