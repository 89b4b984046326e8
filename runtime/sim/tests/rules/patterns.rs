//! Patterns and their steps, as enemies, ships and bombs run them.

use curtain_runtime::game::TrialConditions;
use curtain_runtime::math::{Vec2, vec2};
use curtain_runtime::trial::Trial;
use curtain_runtime::world::Cap;
use curtain_runtime::{Input, Switch, World};
use curtain_shared::builtin::builtin;
use curtain_shared::model::{Button, Project};

use crate::harness::*;

fn volleys(steps: &str) -> Vec<u32> {
    Draft::steps(steps).spawn().volleys(100)
}

#[test]
fn only_waits_take_time() {
    assert_eq!(volleys("Fire(), Wait(1), Fire(), Wait(10), Wait(0), Fire()"), [0, 1, 11]);
    assert_eq!(volleys("Repeat(times: 3, steps: [Fire(), Wait(20)]), Fire()"), [0, 20, 40, 60]);
    assert_eq!(volleys("Repeat(times: 0, steps: [Wait(20)]), Repeat(times: 2.9, steps: [Wait(5)]), Fire()"), [10]);
    assert_eq!(volleys("Repeat(times: 4, steps: [Wait(2.5), Fire()])"), [3, 5, 8, 10]);
    assert_eq!(volleys(r#"WaitUntil("enemy.time >= 42"), Fire()"#), [42]);
    assert_eq!(volleys("Repeat(steps: [Fire()])"), (0..100).collect::<Vec<_>>());
}

#[test]
fn a_use_with_again_starts_its_pattern_anew_that_long_after_each_end() {
    let volleys = |state: &str| {
        let draft = Draft::solo(&format!(r#"states: {{"a": ({state})}}"#));
        draft.pattern("it", "steps: [Fire(), Wait(10), Fire()]").spawn().volleys(90)
    };
    assert_eq!(volleys(r#"patterns: [(pattern: "it", again: 25)]"#), [0, 10, 35, 45, 70, 80]);
    assert_eq!(volleys(r#"enter: [Run(pattern: "it", again: 25)]"#), [0, 10, 35, 45, 70, 80]);
}

#[test]
fn a_yield_takes_its_tick_out_of_the_next_wait() {
    assert_eq!(volleys("Fire(), Yield, Fire(), Wait(10), Fire()"), [0, 1, 10]);
    assert_eq!(volleys("Wait(5), Yield, Fire(), Wait(10), Fire()"), [5, 15]);
}

#[test]
fn a_ramp_makes_up_for_a_yield_in_the_next_tick_and_not_at_once() {
    let steps = "Yield, Turn(angle: 130, over: 10), Fire(from: Own), Wait(2), Fire(from: Own)";
    assert_close(&Draft::steps(steps).spawn().wait(2).angles(), &[90.0, 98.0]);
}

#[test]
fn steps_side_by_side_go_on_once_all_have_ended() {
    let branches = "Repeat(times: 3, steps: [Wait(4), Fire()]), Sequence([Wait(5), Fire(), Wait(25)]), Repeat(times: 2, steps: [Wait(7), Fire()])";
    assert_eq!(volleys(&format!("Together([{branches}]), Fire()")), [4, 5, 7, 8, 12, 14, 30]);
}

#[test]
fn loops_count_their_rounds_and_if_chooses() {
    let inner = r#"Repeat(times: 2, steps: [Fire(angle: "outer * 100 + loop.number * 10")])"#;
    let choice = r#"If(test: "loop.number == 0", then: [Fire(angle: 1)], otherwise: [Fire(angle: 2)])"#;
    let steps = format!(r#"Repeat(times: 2, steps: [Set(variable: "outer", to: "loop.number"), {inner}, {choice}])"#);
    let draft = Draft::steps("").pattern("it", &format!(r#"variables: {{"outer": ()}}, steps: [{steps}]"#));
    assert_close(&draft.spawn().angles(), &[0.0, 10.0, 1.0, 100.0, 110.0, 2.0]);
}

#[test]
fn a_direction_is_absolute_aimed_or_relative_to_the_firer_or_the_last_shot() {
    let aim = (START - SPOT).degrees();
    let steps = "Fire(from: Last, angle: 5), Fire(from: Last, angle: 5), Fire(angle: 20), Fire(from: Aimed, angle: -10), \
                 Fire(from: Own, angle: 30), Turn(angle: 200, over: 0), Fire(from: Own), Fire(from: Last, angle: 1)";
    assert_close(&Draft::steps(steps).spawn().angles(), &[aim, aim + 5.0, 20.0, aim - 10.0, 120.0, 200.0, 201.0]);
    let steps = r#"Set(variable: "last.direction", to: 40), Fire(from: Last, angle: 5)"#;
    assert_close(&Draft::steps(steps).spawn().angles(), &[45.0]);
}

#[test]
fn a_speed_is_absolute_or_relative_to_the_firer_or_the_last_shot() {
    let fire = |from: &str, speed| format!("Fire(speed_from: {from}, bullet: (speed: {speed})),");
    let steps = [
        fire("Last", 5.0),
        fire("Absolute", 2.0),
        fire("Last", 0.5),
        "Speed(to: 4, over: 0),".into(),
        fire("Own", -1.0),
    ];
    assert_close(&Draft::steps(&steps.concat()).spawn().speeds(), &[1.0, 2.0, 2.5, 3.0]);
}

#[test]
fn a_call_takes_parameters_from_its_caller_and_defaults_from_each_other() {
    let callee = r#"params: {"twice": (default: "pace * 2"), "pace": (default: 1, max: 5), "look": (kind: Sprite, default: "psi")},
        steps: [Fire(bullet: (speed: "twice", sprite: "$look")), Wait(3)]"#;
    let calls = r#"Call(pattern: "callee"), Call(pattern: "callee", overrides: {"pace": "enemy.time", "look": "$sprite"}),
        Call(pattern: "callee", overrides: {"pace": "99"})"#;
    let mut play = Draft::steps(calls).pattern("callee", callee).spawn();
    assert_close(&play.wait(6).speeds(), &[2.0, 6.0, 10.0]);
    let looks: Vec<_> = play
        .world
        .enemy_bullets
        .iter()
        .map(|bullet| &*play.game.sprites[bullet.payload.sprite.unwrap()].name)
        .collect();
    assert_eq!(looks, ["psi", "smallfry", "psi"]);
}

#[test]
fn what_a_state_runs_a_pattern_with_stays_live() {
    let class = r#"params: {"own": (default: 2)}, states: {"a": (patterns: [(pattern: "it", x: 30, overrides: {"pace": "own + enemy.time"})])}"#;
    let pattern = r#"params: {"pace": (default: 1)}, steps: [Repeat(steps: [Fire(angle: 90, bullet: (speed: "pace")), Wait(4)])]"#;
    let mut play = Draft::solo(class).pattern("it", pattern).spawn();
    assert_close(&play.wait(8).speeds(), &[2.0, 6.0, 10.0]);
    assert_at(play.bullets()[2], SPOT + vec2(30.0, 0.0));
}

#[test]
fn a_states_pattern_ends_with_it_while_a_classs_and_an_actions_go_on() {
    let every_ten = "steps: [Repeat(times: 4, steps: [Fire(), Wait(10)])]";
    let used = r#"(pattern: "it")"#;
    for (class, state, expected) in [
        (String::new(), format!("patterns: [{used}],"), vec![0, 10]),
        (format!("patterns: [{used}],"), String::new(), vec![0, 10, 20, 30]),
        (String::new(), format!("enter: [Run{used}],"), vec![0, 10, 20, 30]),
    ] {
        let class = format!(r#"{class} states: {{"a": ({state} on: [(when: After(15), go: "b")]), "b": ()}}"#);
        assert_eq!(Draft::solo(&class).pattern("it", every_ten).spawn().volleys(100), expected);
    }
    let class = format!(r#"states: {{"a": (patterns: [{used}], on: [(when: PatternsEnded, go: "b")]), "b": ()}}"#);
    assert_eq!(Draft::solo(&class).pattern("it", every_ten).spawn().ticks_to_state(Input::default(), "b"), Some(41));

    let mut play = Draft::solo(&format!("on_death: [Run{used}]")).pattern("it", every_ten).spawn();
    assert_eq!(play.switch(Switch::KillAll).wait(50).world.results.bullets_fired, 1);
}

#[test]
fn steps_move_restyle_and_end_an_enemy_unless_it_is_held_still() {
    let steps = r#"Turn(angle: 0, over: 0), Speed(to: 2, over: 0), Look(sprite: "probe", radius: 5), Wait(10), Vanish"#;
    let mut play = Draft::steps(steps).spawn();
    assert_at(play.wait(9).at(), SPOT + vec2(18.0, 0.0));
    assert_eq!(play.game.sprites[play.enemy().look.sprite.unwrap()].name, "probe");
    assert_eq!(play.enemy().body(&play.game).map(|shape| shape.radius).collect::<Vec<_>>(), [5.0]);
    assert_eq!(play.wait(1).enemies(), 0);

    let held =
        Draft::steps(&format!("{steps}, Wait(1), Fire()")).class("it", r#"patterns: [(pattern: "it", still: true)]"#);
    let mut play = held.spawn();
    assert_eq!((play.wait(30).at(), play.world.results.bullets_fired), (SPOT, 0));
}

#[test]
fn a_ship_runs_a_pattern_while_its_button_is_held_at_its_rate() {
    let ship =
        r#"behaviour: (values: {"sprite": "ship_buster", "angle": 270}, patterns: [(pattern: "gun", button: Shoot)])"#;
    let draft = Draft::endless().ship(ship).pattern("gun", "steps: [Repeat(steps: [Fire(from: Own), Wait(12)])]");
    let shots = |world: &World| world.results.shots_fired;
    assert_eq!(draft.start_with(&with_ranks("CDDDD")).wait(50).rises(holding(Button::Shoot), 30, shots), [1, 13, 25]);
    let mut play = draft.start_with(&with_ranks("CBDDD"));
    assert_eq!(play.rises(holding(Button::Shoot), 10, shots), [1, 5, 9]);
    assert_eq!(play.wait(100).world.results.shots_fired, 3);
    assert!(play.world.ship_bullets.iter().all(|shot| shot.velocity.y < 0.0));
}

#[test]
fn a_look_step_changes_the_ships_hitbox() {
    let draft = Draft::endless().ship(r#"behaviour: (patterns: [(pattern: "grow")])"#);
    let mut play = draft.pattern("grow", "steps: [Wait(6), Look(radius: 20)]").start();
    assert_eq!([play.wait(2).world.player.hitbox.radius, play.wait(1).world.player.hitbox.radius], [3.0, 20.0]);
}

#[test]
fn a_bomb_runs_a_pattern_on_the_ships_side() {
    let draft = Draft::solo(r#"values: {"hp": 5}"#)
        .ship(&format!(r#"bomb: (class: "burst"), {PLAIN_SHIP}"#))
        .class("burst", r#"role: Bomb, patterns: [(pattern: "burst")]"#)
        .pattern(
            "burst",
            "steps: [Repeat(times: 3, steps: [Fire(from: Aimed, bullet: (speed: 10)), Wait(5)]), Vanish]",
        );
    let mut play = draft.spawn();
    assert_eq!(play.hold(Button::Bomb, 1).wait(100).enemy().health.hp, 2.0);
    assert_eq!(play.world.actors.len(), 1);
}

#[test]
fn a_pattern_can_call_itself_for_ever_if_it_waits_and_meets_a_cap_if_not() {
    let mut play = Draft::steps(r#"Fire(bullet: (speed: 99)), Wait(1), Call(pattern: "it")"#).spawn();
    assert_eq!((play.wait(4999).world.results.bullets_fired, play.world.results.caps.len()), (5000, 0));
    for steps in [
        r#"Call(pattern: "it")"#,
        r#"Call(pattern: "it"), Call(pattern: "it")"#,
        r#"Wait(1), Call(pattern: "it"), Wait(1)"#,
    ] {
        assert_eq!(Draft::steps(steps).spawn().wait(1100).world.results.caps, [Cap::Calls], "{steps}");
    }
    assert_eq!(Draft::steps("Repeat(times: 1000000000, steps: [])").spawn().world.results.caps, [Cap::Work]);
}

/// Curves, ramps, drift, bounces, and bullets that fire.
const DANCE: &str = r"Repeat(times: 5, steps: [Fire(shape: Ring(count: 3), from: Last, angle: 17, bullet: (speed: 1, steps: [
    Curve(turn: 3, over: 11), Speed(to: 2.5, over: 7), Drift(x: 0.5, over: 9), Wait(15),
    Fire(from: Own, angle: 40, bullet: (speed: 1, edges: Bounce(), steps: [Wait(3), Accelerate(gain: 0.2, over: 5)]))])), Wait(5)])";

#[track_caller]
fn assert_same_places(actual: &[Vec2], expected: &[Vec2], within: f32) {
    assert_eq!(actual.len(), expected.len());
    for at in expected {
        assert!(actual.iter().any(|other| (*other - *at).length() < within), "nothing is at {at:?}");
    }
}

#[test]
fn slow_time_keeps_a_patterns_shape() {
    let draft = Draft::steps(&format!("Wait(2), {DANCE}"));
    let full = draft.spawn().wait(60).bullets();
    assert_eq!(full.len(), 30);
    assert_same_places(&draft.spawn().switch(Switch::SlowTime).wait(119).bullets(), &full, 0.2);
}

#[test]
fn a_mirrored_pattern_is_its_mirror_image() {
    let bullets = |column: f64, mirror: bool| {
        let draft = Draft::endless().rule("spawn_y", 100.0).class("it", r#"patterns: [(pattern: "it")]"#);
        let draft = draft.pattern("it", &format!("steps: [{DANCE}]"));
        draft
            .generator("it", (column, BOTTOM), &format!(r#"class: "it", mirror: {mirror}"#))
            .spawn()
            .wait(120)
            .bullets()
    };
    let image: Vec<_> = bullets(5.0, false).into_iter().map(|at| vec2(816.0 - at.x, at.y)).collect();
    assert_same_places(&bullets(12.0, true), &image, 0.01);
}

#[test]
fn a_trial_starts_in_its_first_tick_and_can_keep_what_leaves_and_fix_its_draws() {
    let project = Draft::steps(r#"Fire(from: Aimed, angle: "roll(-80, 80)", bullet: (speed: 10))"#).project();
    let conditions = TrialConditions { unbounded: true, fixed_random: Some(0.5) };
    let trial =
        Trial { source: vec2(100.0, 50.0), target: vec2(100.0, 300.0), conditions, ..Trial::of(&project, "it") };
    let (game, setup) = trial.prepare(&project).unwrap();
    let mut play = Play { world: World::new(&game, &setup).unwrap(), game };
    assert_at(play.wait(201).bullets()[0], vec2(100.0, 2050.0));
    assert!(Trial::of(&project, "itt").prepare(&project).err().unwrap().message.contains(r#"Did you mean "it""#));
}

#[test]
fn each_pattern_of_the_gallery_keeps_firing_within_the_caps() {
    let project = Project::default();
    let gallery: Vec<_> = builtin().patterns.iter().filter(|(_, pattern)| !pattern.is_helper).collect();
    assert!(gallery.len() >= 24);
    for (name, pattern) in gallery {
        let (game, setup) = Trial::of(&project, name).prepare(&project).unwrap();
        let mut play = Play { world: World::new(&game, &setup).unwrap(), game };
        let early = play.wait(600).world.results.bullets_fired;
        let results = &play.wait(1200).world.results;
        assert!(early > 0 && results.bullets_fired > early, "{name}");
        assert!(results.caps.is_empty() && results.peak_bullets < 3000 && !pattern.help.is_empty(), "{name}");
    }
}
