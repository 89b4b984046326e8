//! Steering, ranks, hits, bombs, respawning, pickups and the testers' switches.

use curtain_runtime::math::{Vec2, vec2};
use curtain_runtime::world::{Outcome, Phase, StageState};
use curtain_runtime::{Input, Switch, World};
use curtain_shared::model::{Button, Rank, Ranks};

use crate::harness::*;

/// An enemy above the ship, `x` to its right, with this emitter.
fn sniper(x: f32, emitter: &str) -> Draft {
    Draft::solo_at(vec2(START.x + x, 100.0), &format!(r#"values: {{"hp": 1e6, "score": 0}}, emitters: [({emitter})]"#))
}

fn shots(world: &World) -> u64 {
    world.results.shots_fired
}

#[test]
fn each_rank_gives_its_speed_rate_bombs_autobombs_and_price() {
    let draft = Draft::endless().ship(&PLAIN_SHIP.replace(r#""period": 10"#, r#""period": 14"#));
    for (rank, speed, period, bombs, autobombs, price) in [
        (Rank::D, 2.0, 14, 1, 0, 0.0),
        (Rank::C, 4.0, 7, 2, 1, 5000.0),
        (Rank::B, 6.0, 5, 3, 2, 10_000.0),
        (Rank::A, 8.0, 4, 4, 3, 50_000.0),
        (Rank::S, 10.0, 3, 5, 4, 100_000.0),
    ] {
        let mut play = draft.start_with(&with_ranks(&rank.letter().repeat(5)));
        assert_at(play.run(steering(-100, 0), 10).world.ship_position(), START - vec2(speed * 10.0, 0.0));
        assert_eq!(play.rises(holding(Button::Shoot), 3 * period + 1, shots), [1, 1 + period, 1 + 2 * period]);
        assert_eq!((play.world.player.bombs, play.world.player.autobombs), (bombs, autobombs));
        assert_eq!(play.game.project.ranks.price[rank as usize], price);
    }
}

#[test]
fn a_period_is_at_least_a_tick_and_tapping_is_no_faster_than_holding() {
    let quick = Draft::endless().ship(&PLAIN_SHIP.replace(r#""period": 10"#, r#""period": 1"#));
    assert_eq!(shots(&quick.start_with(&with_ranks("SSSSS")).hold(Button::Shoot, 9).world), 9);
    let mut play = Draft::endless().start();
    (0..25).for_each(|_| _ = play.hold(Button::Shoot, 1).wait(1));
    assert_eq!(shots(&play.world), 5);
}

#[test]
fn power_selects_the_emitters_that_list_it() {
    let draft = Draft::endless()
        .ship("behaviour: (emitters: [(ranks: [D, B, S]), (ranks: [C, B], shape: Arc(count: 10, width: 9))])");
    let fired = ["D", "C", "B", "A", "S"].map(|p| shots(&draft.start_with(&with_ranks(&format!("CC{p}CC"))).world));
    assert_eq!(fired, [1, 10, 11, 0, 1]);
}

#[test]
fn diagonals_are_no_faster_focus_halves_the_speed_and_the_edges_hold() {
    let mut play = Draft::endless().start();
    assert_close(&[(play.run(steering(100, -100), 10).world.ship_position() - START).length()], &[40.0]);
    let focused = Input { direction: (-100, 0), ..holding(Button::Focus) };
    assert_at(Draft::endless().start().run(focused, 10).world.ship_position(), START - vec2(20.0, 0.0));
    let corner = play.run(steering(-100, -100), 500).world.ship_position();
    assert!((0.0..20.0).contains(&corner.x) && (0.0..20.0).contains(&corner.y));
}

#[test]
fn the_ship_flies_at_its_own_speed_to_the_last_click_until_a_key_takes_over() {
    let click = |x, y| Input { click: Some((x, y)), ..Input::default() };
    let mut play = Draft::endless().start();
    play.run(click(100, 100), 1).wait(9);
    assert_at(play.world.ship_position(), START.towards(vec2(100.0, 100.0), 40.0));
    assert_at(play.run(click(500, 400), 1).wait(200).world.ship_position(), vec2(500.0, 400.0));
    play.run(click(500, 100), 1).run(steering(100, 0), 1).wait(50);
    assert_at(play.world.ship_position(), vec2(504.0, 396.0));
}

#[test]
fn lives_come_at_30_000_points_and_every_80_000_after() {
    for (score, lives) in [(29_999, 3), (30_000, 4), (109_999, 4), (110_000, 5), (190_000, 6)] {
        let mut play = Draft::solo(&format!(r#"values: {{"kill_score": {score}}}"#)).spawn();
        assert_eq!(play.switch(Switch::KillAll).world.player.lives, lives, "{score}");
    }
}

#[test]
fn a_bullet_kills_within_the_hitbox_and_grazes_once_within_the_graze_radius_at_any_speed() {
    for speed in [3, 250] {
        for (x, lives_lost, score) in [(5.9, 1, None), (6.1, 0, Some(50)), (26.9, 0, Some(50)), (27.1, 0, Some(0))] {
            let mut play = sniper(x, &format!("volleys: 1, bullet: (speed: {speed})")).start();
            let results = &play.wait(250).world.results;
            assert_eq!(results.lives_lost, lives_lost, "{x} px off at {speed}");
            assert!(score.is_none_or(|score| score == results.score), "{x} px off at {speed}");
        }
    }
}

#[test]
fn a_hitbox_can_be_a_box() {
    let lost =
        |x| sniper(x, "volleys: 1").ship("hitbox: Box(size: (40, 4))").start().wait(250).world.results.lives_lost;
    assert_eq!([lost(22.0), lost(24.0)], [1, 0]);
}

#[test]
fn a_bomb_removes_every_bullet_and_one_runs_at_a_time() {
    let mut play = sniper(100.0, "period: 1, volleys: 20").start_with(&with_ranks("CCCSD"));
    assert_eq!(play.wait(30).bullets().len(), 20);
    assert_eq!((play.hold(Button::Bomb, 1).bullets().len(), play.world.player.bombs), (0, 4));
    assert_eq!(play.wait(100).hold(Button::Bomb, 1).world.player.bombs, 4);
    assert_eq!(play.wait(200).hold(Button::Bomb, 1).world.player.bombs, 3);
    assert_eq!(play.world.results.bombs_used, 2);
}

#[test]
fn autobombs_counter_hits_while_a_bomb_is_left_and_a_death_refills_them() {
    for (ranks, expected) in [("CCCSB", "bbXbbX"), ("CCCDB", "bXbX")] {
        let mut play = sniper(0.0, "period: 100, bullet: (speed: 20)").start_with(&with_ranks(ranks));
        let hit = |_| {
            let (before, bomb) = (play.world.results.clone(), play.world.player.bomb);
            play.until(|w| w.results.lives_lost + w.results.bombs_used > before.lives_lost + before.bombs_used);
            let is_countered = play.world.results.lives_lost == before.lives_lost;
            assert!(!is_countered || bomb.is_none_or(|old| play.world.actors.find(old).is_none()), "it restarts");
            if is_countered { 'b' } else { 'X' }
        };
        assert_eq!(expected.chars().map(hit).collect::<String>(), expected);
    }
}

#[test]
fn a_crash_kills_despite_autobombs_and_destroys_all_but_a_boss_with_no_score() {
    for boss in [false, true] {
        let draft = Draft::wave(&format!(r#"class: "giver", overrides: {{"boss": {boss}}}"#));
        let draft = draft.class("giver", r#"extends: "suicide", on_death: [Drop(Score)]"#);
        let mut play = draft.start_with(&with_ranks("CCCSS"));
        play.until(|world| world.results.lives_lost == 1);
        let results = &play.world.results;
        assert_eq!((results.bombs_used, results.score, results.enemies_crashed), (0, 0, u32::from(!boss)));
        assert_eq!((play.enemies(), play.world.items.len()), (usize::from(boss), usize::from(!boss)));
    }
}

#[test]
fn the_stage_is_lost_with_the_last_life() {
    let mut play = sniper(0.0, "").start();
    play.until(World::is_over);
    assert_eq!((play.world.results.outcome, play.world.results.lives_lost), (Outcome::Lost, 3));
}

#[test]
fn a_respawn_waits_for_bullets_then_rises_while_nothing_fires_or_spawns() {
    let mut play = sniper(0.0, "period: 10, bullet: (speed: 5)")
        .generator("more", (1.0, BOTTOM), r#"class: "body", count: 99, period: 10"#)
        .start();
    play.until(|world| world.results.lives_lost == 1);
    let before = play.world.clone();
    assert!(before.ship_position().y > 624.0);
    play.until(|world| world.enemy_bullets.is_empty());
    assert!(matches!(play.world.player.phase, Phase::Waiting(_)));
    assert_at(play.wait(10).world.ship_position(), before.ship_position() - vec2(0.0, 10.0 * 4.0 * 0.3));
    play.until(|world| world.ship_position().y < START.y + 1.2);
    let after = &play.world;
    assert_eq!(after.results.bullets_fired, before.results.bullets_fired);
    assert_eq!((after.actors.len(), after.scroll.stage_y), (before.actors.len(), before.scroll.stage_y));
    assert!(after.scroll.top < before.scroll.top);
    assert!(play.wait(1).world.player.has_control());
    assert_at(play.world.ship_position(), START);
}

#[test]
fn bullets_that_stay_are_removed_after_300_ticks() {
    let mut play = sniper(0.0, "volleys: 1, layers: 2, layer_speed: 9, bullet: (speed: 0)").start();
    play.until(|world| world.results.lives_lost == 1);
    assert_eq!((play.wait(300).bullets().len(), play.wait(1).bullets().len()), (1, 0));
}

#[test]
fn a_ship_is_invincible_for_300_ticks_and_then_even_a_bullet_that_it_has_touched_kills() {
    assert_eq!(curtain_shared::model::Rules::default().invincible_time, 300);
    let draft = sniper(0.0, "volleys: 1, y: 460, bullet: (speed: 0)").rule("invincible_time", 300.0);
    assert_eq!(draft.start().until(|world| world.results.lives_lost == 1), 300);
}

#[test]
fn invincibility_lets_bullets_and_enemies_pass_and_counts_each_once() {
    let mut play = sniper(0.0, "volleys: 3").generator("rammer", (8.5, BOTTOM), r#"class: "suicide""#).start();
    play.switch(Switch::Invincible(true)).wait(600);
    assert_eq!((play.world.results.hits_ignored, play.world.results.lives_lost, play.enemies()), (4, 0, 2));
    assert_eq!(play.switch(Switch::Invincible(false)).world.results.lives_lost, 1);
}

#[test]
fn the_other_testers_switches_do_what_they_say() {
    let draft = Draft::wave(r#"class: "orbiter", sync: true, overrides: {"hp": 1e6}"#);
    let mut play = draft.file("ships/z.ron", "Ship(charge: (limit: 7))").spawn();
    assert_eq!(play.switch(Switch::Lives(9)).world.player.lives, 9);
    assert_eq!(play.switch(Switch::Ranks(Ranks::all(Rank::S))).world.player.bombs, 5);
    play.switch(Switch::EndlessBombs(true)).hold(Button::Bomb, 1);
    assert_eq!((play.world.player.bombs, play.world.results.bombs_used), (5, 1));
    play.switch(Switch::Ship(1)).switch(Switch::Ship(99));
    assert_eq!(play.world.player.ship, play.game.find_ship("z"));
    assert_eq!(play.switch(Switch::FullCharge(true)).world.player.charge.points, 7);
    assert_eq!(play.world.scroll.state(), StageState::Waiting);
    assert_eq!((play.switch(Switch::SkipWait).world.scroll.state(), play.enemies()), (StageState::Scrolling, 0));
}

/// A ship in the middle of the playfield that has just thrown this bomb.
fn thrown(bomb: &str) -> Play {
    let mut play = Draft::endless().rule("start_height", 0.5).ship(&format!("bomb: (class: {bomb:?})")).start();
    play.hold(Button::Bomb, 1);
    play
}

#[test]
fn water_ice_and_wind_fire_their_volleys_from_the_right_place() {
    for (bomb, period, count, follows) in [("water", 60, 360, false), ("ice", 5, 25, false), ("wind", 1, 4, true)] {
        let mut play = thrown(bomb);
        assert_eq!(play.rises(Input::default(), 400, shots), (0..300).step_by(period).collect::<Vec<_>>());
        assert_eq!(shots(&play.world), count * 300 / period as u64);
        let mut play = thrown(bomb);
        let newest = play.run(steering(100, 0), 60).world.ship_bullets.iter().last().unwrap().position;
        assert_at(newest, vec2(if follows { 408.0 + 240.0 } else { 408.0 }, 312.0));
    }
    let mut wind = thrown("wind");
    let angles: Vec<_> = wind.wait(1).world.ship_bullets.iter().map(|shot| shot.velocity.degrees() + 91.5).collect();
    assert_close(&angles, &[0.0, 1.0, 2.0, 3.0, 16.0, 17.0, 18.0, 19.0]);
}

#[test]
fn earth_circles_the_moving_ship_both_ways_for_600_ticks() {
    let mut play = thrown("earth");
    let around = |world: &World| -> Vec<Vec2> {
        world.ship_bullets.iter().map(|stone| stone.position - world.ship_position()).collect()
    };
    let (before, after) = (around(&play.run(steering(0, 100), 60).world), around(&play.run(steering(0, 100), 1).world));
    assert_eq!(after.len(), 75);
    for (index, (before, after)) in before.into_iter().zip(after).enumerate() {
        let (radius, turn) = if index < 50 { (200.0, 5.7) } else { (100.0, -5.7) };
        assert_at(after, before.unit().turned(Vec2::from_degrees(turn)) * radius);
    }
    assert_eq!(61 + play.until(|world| world.ship_bullets.is_empty()), 601);
}

#[test]
fn pickups_give_what_they_say_and_fall_away_if_missed() {
    let collect = |pickup: &str, column| {
        let mut play = Draft::endless().event("p", (column, BOTTOM), &format!("Pickup({pickup})")).start();
        play.wait(1).until(|world| world.items.is_empty());
        let World { player, results, slow_time, .. } = play.world;
        (results.score, player.bombs, player.lives, player.ranks.power, slow_time)
    };
    assert_eq!(collect("Score", 1.0), (0, 2, 3, Rank::D, 0));
    assert_eq!(collect("Score", 8.5), (1000, 2, 3, Rank::D, 0));
    assert_eq!(collect("Bomb", 8.5), (0, 3, 3, Rank::D, 0));
    assert_eq!(collect("Life", 8.5), (0, 2, 4, Rank::D, 0));
    assert_eq!(collect("Power", 8.5), (0, 2, 3, Rank::C, 0));
    assert_eq!(collect("Moonshine", 8.5), (0, 2, 3, Rank::D, 300));
}
