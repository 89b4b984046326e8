//! Moonshine.

use curtain_runtime::game::ROW;
use curtain_runtime::math::vec2;
use curtain_runtime::{Input, Switch};
use curtain_shared::model::Button;
use proptest::prelude::*;

use crate::harness::*;

#[test]
fn for_300_ticks_the_world_runs_at_a_half_and_the_ship_at_three_quarters() {
    let ship = format!("moonshine: 1, charge: (limit: 999), {PLAIN_SHIP}");
    let foe = "emitters: [(period: 30, angle: 0, bullet: (speed: 4))]";
    let mut play = Draft::solo_at(vec2(100.0, 100.0), foe).ship(&ship).spawn();
    let (before, mut flown) = (play.world.clone(), 0.0);
    for tick in 0..300 {
        let (bullet, at) = (play.bullets()[0], play.world.ship_position());
        let buttons = [Button::Slow, Button::Shoot].into_iter().collect();
        play.run(Input { buttons, ..steering(if tick % 100 < 50 { 100 } else { -100 }, 0) }, 1);
        assert_at(play.bullets()[0], bullet + vec2(2.0, 0.0));
        flown += (play.world.ship_position() - at).length();
    }
    let world = &play.world;
    assert_close(&[play.bullets()[0].x - 100.0, flown], &[600.0, 900.0]);
    assert_eq!(world.results.bullets_fired - before.results.bullets_fired, 5);
    assert_eq!(before.scroll.stage_y - world.scroll.stage_y, 15 * ROW);
    assert_eq!((world.player.charge.points, world.results.shots_fired, world.player.moonshine), (225, 23, 0));
    assert_close(&[play.wait(1).bullets()[0].x - 100.0], &[604.0]);
    assert_eq!(play.hold(Button::Slow, 1).world.slow_time, 0, "the stock is used up");
}

#[test]
fn using_it_again_restarts_it_and_slows_nothing_further() {
    let mut play = Draft::endless().ship("moonshine: 2").start();
    let pace = play.hold(Button::Slow, 1).wait(100).world.pace;
    assert_eq!(play.hold(Button::Slow, 1).wait(299).world.pace, pace);
    assert_eq!((pace.world.0, pace.ship.0, play.wait(1).world.pace.world.0), (500, 750, 1000));
}

#[test]
fn the_ships_shots_follow_the_worlds_time() {
    let mut play = Draft::endless().start();
    play.switch(Switch::SlowTime).hold(Button::Shoot, 1).wait(10);
    assert_at(play.world.ship_bullets.iter().next().unwrap().position, START - vec2(0.0, 50.0));
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_pattern_keeps_its_shape(
        thousandths in prop::sample::select(&[250, 300, 400, 500, 750][..]),
        (period, count, spin, phase) in (2..15_u32, 1..8_u32, -5.0..5.0_f32, 7..30_u32),
        bullet in prop::sample::select(&[
            "",
            "turn: 2",
            "acceleration: -0.04, speed_limit: 0.5",
            "circle: (radius: 80, turn: 2)",
            "turn: 1, then: (after: 13, shape: Arc(count: 3, width: 90),
                bullet: (turn: -2, then: (after: 11, angle: 45)))",
        ][..]),
    ) {
        let class = format!(r#"states: {{"a": (on: [(when: All([After({phase}), Always]), go: "a")], emitters: [
            (period: {period}, spin: {spin}, shape: Arc(count: {count}, width: 360), bullet: ({bullet}))])}}"#);
        let scale = f64::from(thousandths) / 1000.0;
        let draft = Draft::solo_at(vec2(408.0, 300.0), &class).settings(&format!("slow_time: (world_scale: {scale})"));
        let normal = draft.spawn().wait(60).bullets();
        let slowed = draft.spawn().switch(Switch::SlowTime).wait(60_000 / thousandths - 1).bullets();
        prop_assert_eq!(normal.len(), slowed.len());
        for at in normal {
            let nearest = slowed.iter().map(|other| (*other - at).length()).fold(f32::MAX, f32::min);
            prop_assert!(nearest < 0.25, "a bullet is {nearest} px off");
        }
    }
}
