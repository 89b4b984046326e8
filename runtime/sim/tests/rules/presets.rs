//! The built-in rules. Each expected score is worked out from the rule's description.

use std::sync::Arc;

use curtain_runtime::math::vec2;
use curtain_runtime::pilot::{Bot, Pilot, Skill, fly};
use curtain_runtime::run::Run;
use curtain_runtime::{Input, Setup, Switch};
use curtain_shared::builtin::builtin;
use curtain_shared::model::Button;
use curtain_shared::text::{to_line, to_ron};

use crate::harness::*;

fn preset(name: &str) -> Draft {
    let variables = format!("variables: {}", to_line(&builtin().settings.variables));
    Draft::endless().settings(&variables).file("rules/it.ron", to_ron(&*builtin().rules[name]))
}

/// An enemy at this x that does this once, and stays.
fn with_sentry(draft: Draft, x: f64, actions: &str) -> Draft {
    let class = format!(r#"values: {{"hp": 1000}}, states: {{"a": (enter: [{actions}])}}"#);
    draft.rule("spawn_y", 100.0).class("sentry", &class).generator("sentry", (x / 48.0, BOTTOM), r#"class: "sentry""#)
}

#[test]
fn the_nth_kill_of_a_chain_is_worth_n_times_its_score_until_two_seconds_pass() {
    let score = |period| {
        preset("chain").kills("a", 100.0, &format!("count: 4, period: {period}")).start_at(START).wait(600).score()
    };
    assert_eq!(score(120), 100 + 200 + 300 + 400);
    assert_eq!(score(121), 4 * 100);
}

#[test]
fn hits_hold_a_chain_and_a_death_breaks_it() {
    let draft = with_sentry(preset("chain"), 408.0, "").kills("a", 100.0, "count: 2, period: 300");
    let mut play = draft.start_at(START);
    play.hold(Button::Shoot, 300);
    assert_eq!(play.score(), 100 + 200 + 10 * play.world.results.shots_hit);

    let draft = with_sentry(preset("chain"), 408.0, "Fire(bullet: (speed: 20))").kills("a", 100.0, "");
    let mut play = draft.start_at(START);
    assert_eq!(play.variable("chain"), 1.0);
    assert!(play.until(|world| world.results.lives_lost == 1) < 60);
    assert_eq!(play.variable("chain"), 0.0);
}

#[test]
fn medals_rise_in_value_and_start_again_after_a_miss() {
    let draft = preset("medals")
        .kills("over the ship", 408.0, "count: 9, period: 10")
        .kills("far away", 50.0, "count: 3, period: 10, delay: 200")
        .kills("over it again", 408.0, "count: 3, period: 10, delay: 600");
    assert_eq!(draft.start_at(START).wait(1000).score(), 15 * 100 + (100 + 200 + 300) + 100);
}

#[test]
fn a_medal_is_worth_2000_at_most() {
    let draft = preset("medals").kills("a", 408.0, "count: 66, period: 1");
    let first_twenty = 100 * (20 * 21 / 2);
    assert_eq!(draft.start_at(START).wait(600).score(), 66 * 100 + first_twenty + 2 * 2000);
}

#[test]
fn grazes_raise_a_gems_value_and_the_top_quarter_draws_it_in_for_double() {
    let draft = with_sentry(preset("graze"), 423.0, "Fire(), Fire()");
    let low = draft.clone().kills("a", 408.0, "delay: 300").start_at(START).wait(900).score();
    assert_eq!(low, 2 * 50 + 100 + (100 + 2 * 10));

    let far_away = draft.kills("a", 50.0, "delay: 300");
    assert_eq!(far_away.start_at(vec2(408.0, 150.0)).wait(900).score(), 2 * 50 + 100 + 2 * (100 + 2 * 10));
    assert_eq!(far_away.start_at(vec2(408.0, 160.0)).wait(900).score(), 2 * 50 + 100);
}

fn hyper() -> Draft {
    with_sentry(preset("hyper"), 700.0, "Fire(shape: Ring(count: 3), bullet: (speed: 0))")
        .kills("near", 100.0, "count: 5, period: 1")
        .kills("far", 600.0, "count: 10, period: 1, delay: 20")
        .kills("during and after", 600.0, "count: 2, period: 600, delay: 200")
}

#[test]
fn a_full_gauge_starts_a_hyper_that_cancels_and_multiplies_for_ten_seconds() {
    let mut play = hyper().start_at(vec2(100.0, 240.0));
    play.wait(10).hold(Button::Special, 1);
    assert_eq!((play.variable("hyper_gauge"), play.bullets().len()), (50.0, 3));
    play.wait(50).hold(Button::Special, 1).wait(900);
    assert_eq!(play.score(), 15 * 100 + 3 * 10 + 5 * 100 + 100);
    assert_eq!(play.variable("hyper_gauge"), 5.0);
}

#[test]
fn the_bot_starts_a_hyper() {
    let mut play = hyper().kills("more", 600.0, "count: 10, period: 1").start_at(START);
    fly(&play.game, &mut play.world, &mut Bot::new(Skill::Average), 150, |_, _| {});
    assert!(play.variable("hyper_time") > 0.0);
}

#[test]
fn intensity_climbs_with_kills_and_time_scores_and_feeds_a_pattern() {
    let mut play = preset("intensity").kills("a", 100.0, "count: 10, period: 0").start_at(START);
    assert_eq!(play.score(), 10 * 100 + (1..10).sum::<u64>());
    let after_ten_seconds = play.wait(599).variable("intensity");
    let after_a_bomb = play.hold(Button::Bomb, 1).variable("intensity");
    assert_close(&[after_ten_seconds as f32 * 100.0, after_a_bomb as f32 * 100.0], &[12.0, 2.0]);

    let gun = r#"Fire(bullet: (speed: "2 + 10 * intensity"))"#;
    let draft = preset("intensity").kills("a", 100.0, "count: 50, period: 0");
    let draft = draft.class("late", &format!(r#"states: {{"a": (enter: [{gun}])}}"#));
    let mut play = draft.generator("late", (2.0, BOTTOM), r#"class: "late", delay: 5"#).start_at(START);
    assert_close(&play.wait(6).speeds(), &[7.0]);
}

#[test]
fn a_game_with_all_of_them_rewinds_to_the_same_worlds_and_plots() {
    let mut draft = hyper().kills("more", 400.0, "count: 40, period: 9");
    for (name, rule) in builtin().rules.iter() {
        draft = draft.file(&format!("rules/{name}.ron"), to_ron(&**rule));
    }
    let mut run = Run::new(Arc::new(draft.game()), Setup::default()).unwrap();
    let mut bot = Bot::new(Skill::Average);
    let mut hashes = vec![run.head().hash()];
    for tick in 0..900 {
        let switch = (tick == 200).then_some(Switch::SlowTime);
        run.push(Input { switch, ..bot.input(run.game(), run.head()) });
        hashes.push(run.head().hash());
    }
    assert!((0..900).step_by(7).all(|tick| run.world_at(tick).hash() == hashes[tick as usize]));

    let whole = run.clone();
    run.truncate(250);
    assert_ne!(run.plots(), whole.plots());
    whole.inputs()[250..].iter().for_each(|input| run.push(*input));
    assert_eq!(run.plots(), whole.plots());
}
