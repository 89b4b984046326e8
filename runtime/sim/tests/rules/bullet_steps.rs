//! What a bullet can do once it has been fired: its steps, the edges, and curved lasers.

use curtain_runtime::danger::safe_share;
use curtain_runtime::math::{Vec2, vec2};
use curtain_runtime::pilot::{Bot, Skill, fly};
use curtain_runtime::{Setup, Switch};
use curtain_shared::model::Button;

use crate::harness::*;

/// How far a bullet has come from where it was fired, after so many moves.
fn way(fields: &str, ticks: u32) -> Vec2 {
    Draft::bullet(fields).spawn().wait(ticks).bullets()[0] - SPOT
}

#[test]
fn a_ramp_leaves_its_first_tick_as_it_was_and_then_changes_evenly() {
    // 1, then 2, 3, 4 and 5, and 5 from there on.
    assert_at(way("speed: 1, steps: [Speed(to: 5, over: 4)]", 7), vec2(25.0, 0.0));
    assert_at(way("speed: 1, steps: [Accelerate(gain: 1, over: 4)]", 7), vec2(25.0, 0.0));
    assert_at(way("speed: 1, steps: [Speed(from: Own, to: 2, over: 0)]", 3), vec2(9.0, 0.0));
    // 0, 1, 2, 2 downwards, besides its own motion.
    assert_at(way("speed: 1, steps: [Drift(y: 2, over: 2)]", 4), vec2(4.0, 5.0));
    // Right, down, and then left twice.
    assert_at(way("speed: 10, steps: [Curve(turn: 90, over: 2)]", 4), vec2(-10.0, 10.0));
}

#[test]
fn a_turn_goes_the_short_way_and_a_half_turn_through_up() {
    let halfway =
        |turn: &str| Draft::bullet(&format!("speed: 1, steps: [Turn({turn}, over: 10)]")).spawn().wait(6).angles()[0];
    assert_close(
        &[halfway("angle: 100"), halfway("angle: 260"), halfway("from: Own, angle: 180")],
        &[50.0, 310.0, 270.0],
    );
}

#[test]
fn a_bullet_with_no_steps_left_is_a_plain_one() {
    let mut play = Draft::bullet("speed: 1, steps: [Wait(5), Turn(angle: 90, over: 10)]").spawn();
    assert_eq!(play.wait(12).world.enemy_bullets.plain_len(), 0);
    assert_eq!(play.wait(10).world.enemy_bullets.plain_len(), 1);
    assert_close(&[play.angles()[0], play.speeds()[0]], &[90.0, 1.0]);
}

#[test]
fn what_a_bullet_fires_appears_where_that_stood_and_moves_from_the_next_tick() {
    let mut play =
        Draft::bullet("speed: 2, steps: [Wait(10), Fire(from: Own, angle: 90, bullet: (speed: 3)), Vanish]").spawn();
    assert_eq!(play.wait(11).bullets().len(), 1);
    assert_at(play.bullets()[0], SPOT + vec2(20.0, 0.0));
    assert_at(play.wait(2).bullets()[0], SPOT + vec2(20.0, 6.0));
}

#[test]
fn a_bullets_own_fields_work_beside_its_steps() {
    for fields in ["turn: 2", "acceleration: 0.1, speed_limit: 4", "then: (after: 9, angle: 45)"] {
        assert_at(way(&format!("{fields}, steps: [Wait(99)]"), 30), way(fields, 30));
    }
    assert_eq!(Draft::bullet("lifetime: 9, steps: [Wait(99)]").spawn().wait(10).bullets().len(), 0);
    let mut play = Draft::bullet("homing: 5, steps: [Wait(99)]").spawn();
    let to_ship = START - play.wait(60).bullets()[0];
    assert!((play.angles()[0] - to_ship.degrees()).abs() < 1.0);
}

#[test]
fn a_step_lets_a_circling_bullet_go() {
    let mut play =
        Draft::bullet("speed: 0, circle: (radius: 50, turn: 9), steps: [Wait(10), Speed(to: 2, over: 0)]").spawn();
    assert_at(play.wait(10).bullets()[0], SPOT + vec2(0.0, 50.0));
    assert_at(play.wait(20).bullets()[0], SPOT + vec2(0.0, 90.0));
}

#[test]
fn a_bullet_keeps_its_place_its_copy_of_the_variables_and_its_dead_enemys_numbers() {
    let bullet =
        r#"speed: 0, steps: [Wait(50), Speed(to: "own + loop.number + bullet.index / 2 + bullet_speed", over: 0)]"#;
    let steps = format!(
        r#"Repeat(times: 2, steps: [Set(variable: "own", to: "own + 10"), Fire(shape: Ring(count: 2), bullet: ({bullet}))])"#
    );
    let mut play = Draft::steps("").pattern("it", &format!(r#"variables: {{"own": ()}}, steps: [{steps}]"#)).spawn();
    let mut speeds = play.switch(Switch::KillAll).wait(50).speeds();
    speeds.sort_by(f32::total_cmp);
    assert_close(&speeds, &[13.0, 13.5, 24.0, 24.5]);
}

#[test]
fn a_bullet_changes_its_look_and_reacts_to_a_signal() {
    let bullet = r#"speed: 0, steps: [WaitFor("go"), Look(sprite: "psi", radius: 9), Speed(to: 1, over: 0)]"#;
    for (audience, way) in [("Everyone", 10.0), ("Children", 10.0), ("Parent", 0.0)] {
        let steps = format!(
            r#"Fire(bullet: ({bullet})), Wait(5), Signal(name: "other"), Wait(15), Signal(name: "go", to: {audience})"#
        );
        let mut play = Draft::steps(&steps).spawn();
        assert_at(play.wait(30).bullets()[0], SPOT + vec2(way, 0.0));
        let payload = *play.world.enemy_bullets.iter().next().unwrap().payload;
        assert_eq!(play.game.sprites[payload.sprite.unwrap()].name == "psi" && payload.radius == 9.0, way > 0.0);
    }
}

#[test]
fn a_bullet_bounces_so_many_times_however_it_flies() {
    for flight in ["", "lifetime: 999,", "steps: [Wait(999)],"] {
        let fields = format!("{flight} speed: 10, edges: Bounce(times: 2)");
        // 576 px to the right edge, and 816 more to the left one.
        assert_at(way(&fields, 60), vec2(576.0 - 24.0, 0.0));
        assert_at(way(&fields, 140), vec2(-240.0 + 8.0, 0.0));
        assert_eq!(Draft::bullet(&fields).spawn().wait(230).bullets().len(), 0);
    }
    let down = |edges: &str| {
        Draft::steps(&format!("Fire(angle: 90, bullet: (speed: 10, edges: {edges}))")).spawn().wait(70).bullets()
    };
    assert_eq!(down("Bounce()").len(), 0);
    assert_at(down("Bounce(bottom: true)")[0], vec2(SPOT.x, 624.0 - 176.0));
}

#[test]
fn a_bullet_wraps_once_it_is_out_of_sight() {
    let mut play = Draft::bullet("speed: 10, edges: Wrap()").spawn();
    let size = play.game.sprite_size(play.world.enemy_bullets.iter().next().unwrap().payload.sprite).x;
    assert_at(play.wait(70).bullets()[0], SPOT + vec2(700.0 - 816.0 - 2.0 * size, 0.0));
    assert_eq!(play.wait(80).bullets().len(), 0);
}

#[test]
fn a_bullet_can_live_on_outside_and_come_back() {
    let left = |outside: u32| {
        let fields = format!("speed: 10, outside: {outside}, steps: [Wait(80), Turn(angle: 180, over: 0)]");
        Draft::bullet(&fields).spawn().wait(120).bullets().len()
    };
    // It is out of sight from about tick 59 to 101.
    assert_eq!([0, 35, 50].map(left), [0, 0, 1]);
}

#[test]
fn a_laser_that_a_bullet_fires_stays_where_it_was_fired() {
    let laser = "Fire(angle: 90, bullet: (harmless: 30), laser: (warning: 5))";
    let mut play = Draft::bullet(&format!("speed: 2, steps: [Wait(10), {laser}]")).spawn();
    let laser = play.wait(35).world.lasers[0];
    assert_at(laser.origin, SPOT + vec2(20.0, 0.0));
    assert!(!laser.hurts() && play.wait(10).world.lasers[0].hurts());
}

#[test]
fn a_harmless_bullet_neither_hits_nor_grazes_until_its_time_is_up() {
    let on_ship = format!("Fire(x: {}, y: {}, bullet: (speed: 0, harmless: 30))", START.x - SPOT.x, START.y - SPOT.y);
    let mut play = Draft::steps(&on_ship).spawn();
    assert_eq!((play.wait(30).world.results.hits_ignored, play.world.results.grazes), (0, 0));
    assert_eq!(play.wait(1).world.results.hits_ignored, 1);
}

#[test]
fn a_bullet_that_resists_outlasts_a_bomb_but_not_a_respawn() {
    let steps = "Fire(bullet: (speed: 0, resists: true)), Fire(bullet: (speed: 0))";
    assert_eq!(Draft::steps(steps).spawn().hold(Button::Bomb, 1).bullets().len(), 1);
    let mut play = Draft::steps(&format!("{steps}, Fire(from: Aimed, bullet: (speed: 20))")).start();
    play.until(|world| world.results.lives_lost == 1);
    play.until(|world| world.player.has_control());
    assert_eq!(play.bullets().len(), 0);
}

/// A curved laser whose head passes just above the ship, from left to right, in its 21st tick.
fn passing_laser(trail: u32) -> Draft {
    let from = START - SPOT - vec2(200.0, 40.0);
    Draft::steps(&format!("Fire(x: {}, y: {}, bullet: (speed: 10, trail: {trail}))", from.x, from.y))
}

#[test]
fn a_curved_laser_hurts_where_its_head_has_been_for_the_time_of_its_trail() {
    let hits = |trail| passing_laser(trail).spawn().wait(25).run(steering(0, -100), 20).world.results.hits_ignored;
    assert!(hits(30) > 0);
    assert_eq!(hits(8), 0);

    // The head has left after 63 ticks or so, and the trail follows it out.
    let mut play = passing_laser(30).spawn();
    assert!(play.wait(70).bullets().is_empty() && !play.world.enemy_bullets.trails.is_empty());
    assert!(play.wait(30).world.enemy_bullets.trails.is_empty());
    assert!(passing_laser(30).spawn().wait(20).hold(Button::Bomb, 1).world.enemy_bullets.trails.is_empty());
}

#[test]
fn the_ships_curved_laser_hurts_an_enemy_every_fourth_tick() {
    let ship = r#"behaviour: (values: {"sprite": "ship_buster"}, any_state: [(when: Pressed(Shoot), actions: [
        Fire(angle: 270, bullet: (speed: 16, trail: 38, piercing: true))])])"#;
    let mut play = Draft::solo_at(vec2(START.x, 300.0), r#"values: {"hp": 100}"#).ship(ship).spawn();
    // The head hits once, and the enemy lies under some piece for 40 ticks.
    assert_eq!(play.hold(Button::Shoot, 1).wait(100).enemy().health.hp, 100.0 - 1.0 - 10.0);
}

#[test]
fn the_heat_map_and_the_bot_know_curved_lasers_and_harmless_bullets() {
    let safe = |draft: Draft| {
        let mut play = draft.spawn();
        play.wait(50);
        safe_share(&play.game, &play.world)
    };
    assert!(safe(passing_laser(60)) < safe(passing_laser(0)) - 0.005);
    let resting = |harmless: u32| Draft::bullet(&format!("speed: 0, radius: 200, harmless: {harmless}"));
    assert!(safe(resting(60)) < safe(resting(200)) - 0.1);

    let snakes = r#"Repeat(steps: [Fire(shape: Arc(count: 3, width: 70), from: Aimed, bullet: (speed: 3, trail: 40,
        turn: "cos(bullet.time * 6) * 2")), Fire(from: Aimed, bullet: (edges: Bounce(bottom: true))), Wait(70)])"#;
    let draft = Draft::steps(snakes).class("it", r#"values: {"hp": 1e6}, patterns: [(pattern: "it")]"#);
    let mut play = draft.start_with(&Setup { invincible: true, ..Setup::default() });
    let idle = Draft::spawn(&draft).wait(1500).world.results.hits_ignored;
    fly(&play.game, &mut play.world, &mut Bot::new(Skill::Best), 1500, |_, _| {});
    assert!(idle > 10 && play.world.results.hits_ignored == 0, "{idle}, {}", play.world.results.hits_ignored);
}

#[test]
fn the_ships_bullets_run_their_steps_after_it_has_died() {
    let ship = r#"behaviour: (values: {"sprite": "ship_buster", "angle": 270},
        states: {"a": (enter: [Fire(bullet: (speed: 1, steps: [Wait(20), Fire(shape: Ring(count: 5))]))],
            on: [(when: After(2), actions: [Die])])})"#;
    let mut play = Draft::endless().ship(ship).start();
    play.wait(5);
    assert_eq!((play.world.results.lives_lost, play.world.results.shots_fired), (1, 1));
    assert_eq!(play.wait(25).world.results.shots_fired, 1 + 5);
}
