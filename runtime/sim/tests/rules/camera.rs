//! Stages that pan, scroll sideways, or fire their events with the map.

use std::sync::Arc;

use curtain_runtime::lint::lint;
use curtain_runtime::math::vec2;
use curtain_runtime::pilot::{Bot, Idle, Skill, fly};
use curtain_runtime::run::{Arrivals, Run};
use curtain_runtime::world::{Cue, Outcome};
use curtain_runtime::{Game, Input, Setup, World};
use curtain_shared::model::Orientation;

use crate::harness::*;

const TURRET: &str = r#"class: "turret", ground: true, overrides: {"period": 9999}"#;
const FLIER: &str = r#"class: "flier""#;

fn air_and_ground(stage: &str) -> Draft {
    Draft::empty()
        .class("flier", r#"states: {"a": (move: Straight(speed: 4.8))}"#)
        .stage(&format!("rows: 100, {stage}"))
        .generator("air", (3.0, 50.0), FLIER)
        .generator("ground", (6.0, 50.0), TURRET)
}

#[test]
fn on_an_aligned_stage_air_and_ground_on_one_row_arrive_together_over_their_cells() {
    let mut play = air_and_ground("aligned: true").start();
    // The top of the screen is at row 87, and enemies appear 50 px above it: (87 - 50 / 48 - 50) / 0.1 ticks.
    assert_eq!(play.until_fired("air"), 360);
    let fired = Cue::Fired(play.event("ground"));
    assert!(play.world.cues.contains(&fired));
    let heights: Vec<_> = play.wait(20).world.enemies().map(|enemy| enemy.position.y).collect();
    assert!(heights.len() == 2 && (heights[0] - heights[1]).abs() < 4.8, "{heights:?}");

    let mut old = air_and_ground("").start();
    old.until_fired("ground");
    assert!(old.until_fired("air") > 130, "the screen is 13 rows high");
}

#[test]
fn a_run_of_an_aligned_stage_goes_on_to_ground_generators_that_stand_alone() {
    let draft = Draft::empty().stage("rows: 100, aligned: true").generator("ground", (6.0, 50.0), TURRET);
    let mut run = Run::new(Arc::new(draft.game()), Setup::default()).unwrap();
    run.finish(&mut Idle, true, |_| true);
    assert_eq!(run.head().results.outcome, Outcome::Won);
}

#[test]
fn a_death_does_not_part_them() {
    let mut play = air_and_ground("aligned: true").generator("rammer", (8.5, 99.0), r#"class: "suicide""#).start();
    play.until(|world| world.results.lives_lost == 1);
    play.until_fired("air");
    let fired = Cue::Fired(play.event("ground"));
    assert!(play.world.cues.contains(&fired));
}

#[test]
fn arrivals_go_on_past_the_last_generator_and_follow_later_speeds() {
    let draft = Draft::empty().stage("rows: 100, aligned: true").event("faster", (0.0, 60.0), "Speed(0.5)");
    let mut run = Run::new(Arc::new(draft.rule("spawn_y", -48.0).game()), Setup::default()).unwrap();
    run.finish(&mut Idle, true, |_| true);
    let control = run.end();
    let arrivals = Arrivals::new(run.game(), run.samples(), run.head());
    // Stage y starts at row 86.
    assert_eq!(arrivals.in_the_air(60.0), Some(control + 260));
    assert_eq!(arrivals.in_the_air(0.0), Some(control + 260 + 120));
    assert_eq!(arrivals.on_the_ground(0.0), arrivals.in_the_air(0.0));
}

#[test]
fn arrivals_on_the_ground_are_those_of_ground_generators() {
    let draft = air_and_ground("");
    let mut play = draft.start();
    play.until_fired("ground");
    let ground = play.world.tick;
    play.until_fired("air");
    let mut run = Run::new(Arc::new(draft.game()), Setup::default()).unwrap();
    run.finish(&mut Idle, true, |_| true);
    let arrivals = Arrivals::new(run.game(), run.samples(), run.head());
    assert_eq!(arrivals.in_the_air(50.0), Some(play.world.tick));
    assert!(arrivals.on_the_ground(50.0).unwrap().abs_diff(ground) <= 1);
}

#[test]
fn the_view_pans_to_either_edge_with_the_ship() {
    let mut play = Draft::endless().stage("columns: 25, pan: Always").start();
    assert_at(play.world.ship_position(), vec2(600.0, START.y));
    assert_close(&[play.world.scroll.pan], &[192.0]);
    assert_close(&[play.run(steering(100, 0), 200).world.scroll.pan], &[384.0]);
    assert!(play.world.ship_position().x > 1180.0);
    assert_close(&[play.run(steering(-100, 0), 400).world.scroll.pan], &[0.0]);
}

#[test]
fn a_stage_that_does_not_say_pans_only_for_a_ground_generator_out_of_reach() {
    let wide = Draft::empty().stage("rows: 60, columns: 25, scroll_speed: 0.02");
    assert_at(wide.clone().generator("near", (16.5, 40.0), TURRET).start().world.field(), vec2(816.0, 624.0));
    let far = wide.generator("far", (22.5, 40.0), TURRET);
    assert_eq!(lint(&far.game()), []);
    let Play { game, mut world } = far.start();
    fly(&game, &mut world, &mut Bot::new(Skill::Average), 5000, |_, _| {});
    assert_eq!((world.results.outcome, world.results.enemies_killed), (Outcome::Won, 1));

    let never = far.stage("rows: 60, columns: 25, pan: Never");
    assert!(lint(&never.game())[0].message.contains("never comes into view"));
}

#[test]
fn a_stage_that_is_turned_sideways_plays_as_before_on_a_playfield_that_is_turned_too() {
    let mut draft = Draft::empty().stage("rows: 90, columns: 22, aligned: true, pan: Always");
    for (index, class) in ["smallfry", "gunner", "blocker", "probe", "orbiter", "suicide", "sprayer"].iter().enumerate()
    {
        draft =
            draft.generator(class, (3.0 + 2.0 * index as f64, 70.0 - 8.0 * index as f64), &format!("class: {class:?}"));
    }
    let upward = draft.generator("turret", (20.5, 60.5), TURRET).event("bomb", (9.0, 55.0), "Pickup(Bomb)").project();
    let mut sideways = upward.clone();
    sideways.settings.playfield = upward.settings.playfield.upright(Orientation::Right);
    sideways.stages["stage"].turn_to(Orientation::Right);
    assert_eq!(sideways.stages["stage"].event("turret").unwrap().at, (29.5, 20.5));
    let [before, after] = [&upward, &sideways].map(|project| {
        let game = Game::compile(project);
        let mut world = World::new(&game, &Setup::default()).unwrap();
        fly(&game, &mut world, &mut Bot::new(Skill::Expert), 1500, |_, _| {});
        (world.hash(), world.results.enemies_killed)
    });
    assert!(before == after && before.1 >= 3, "{before:?} {after:?}");
    sideways.stages["stage"].turn_to(Orientation::Up);
    assert_eq!(sideways.stages, upward.stages);
}

#[test]
fn on_a_sideways_stage_the_ship_comes_from_the_left_and_enemies_from_the_right() {
    let draft = Draft::empty()
        .class("flier", r#"states: {"a": (move: Straight(speed: 2))}"#)
        .stage("scrolls: Right, columns: 100, rows: 13, aligned: true")
        .generator("air", (30.0, 2.0), FLIER);
    let game = draft.game();
    let framing = game.stages[0].field.framing(0.0);
    let mut world = World::new(&game, &Setup::default()).unwrap();
    world.step(&game, Input::default());
    assert!(framing.to_screen(world.ship_position()).x < 0.0);
    let mut play = draft.spawn();
    assert_at(framing.to_screen(play.world.ship_position()), vec2(81.6, 312.0));
    assert_at(framing.to_screen(play.wait(9).at()), vec2(816.0 + 50.0 - 20.0, 96.0));
}
