//! Items: how they move, where they come from, and cancelling.

use curtain_runtime::Switch;
use curtain_runtime::math::vec2;
use curtain_runtime::world::Outcome;
use curtain_shared::model::Button;

use crate::harness::*;

/// One item with these fields, dropped at [`SPOT`].
fn dropped(fields: &str) -> Play {
    let draft = Draft::solo(r#"states: {"a": (enter: [Drop("it")])}"#);
    draft.file("items/it.ron", format!("Item({fields})")).start_at(START)
}

#[test]
fn an_item_falls_at_its_speed_and_in_the_worlds_time() {
    let mut play = dropped("fall: 2");
    assert_at(play.wait(9).world.items[0].position, SPOT + vec2(0.0, 20.0));
    assert_at(play.switch(Switch::SlowTime).wait(9).world.items[0].position, SPOT + vec2(0.0, 30.0));
}

#[test]
fn an_item_flies_to_the_ship_after_its_time_and_does_what_it_says() {
    let mut play =
        dropped(r#"fall: 1, flies_after: 10, fly_speed: 10, score: "3 * 4", on_collect: [Give(what: Bombs)]"#);
    assert_at(play.wait(9).world.items[0].position, SPOT + vec2(0.0, 10.0));
    // It is 482 px away, and is collected in the tick after it comes within 20.
    assert_eq!(play.until(|world| world.items.is_empty()), 48);
    assert_eq!((play.score(), play.world.player.bombs), (12, 2 + 1));
}

#[test]
fn an_item_that_falls_off_the_screen_before_it_flies_still_comes() {
    let mut play = dropped("fall: 100, flies_after: 10, fly_speed: 100, score: 7");
    assert_eq!(play.wait(30).score(), 7);
}

#[test]
fn scattered_items_spread_out_stay_between_the_sides_and_then_fall() {
    let draft = Draft::endless().kills("a", 20.0, r#"drops: [(item: "it", count: 30)]"#);
    let mut play = draft.file("items/it.ron", "Item(scatter: 6)").start_at(START);
    play.wait(70);
    let xs = || play.world.items.iter().map(|item| item.position.x);
    assert!(xs().all(|x| x >= 0.0) && xs().any(|x| x > 130.0));
    assert!(play.world.items.iter().all(|item| item.position.x == item.previous.x));
}

#[test]
fn a_projects_item_takes_the_place_of_a_built_in_one_under_its_first_name() {
    let draft = Draft::endless().event("a", (8.5, BOTTOM), "Pickup(Score)").rule("pickup_score", 70.0);
    assert_eq!(draft.start_at(START).wait(600).score(), 70);
    assert_eq!(draft.file("items/score.ron", "Item(score: 5)").start_at(START).wait(600).score(), 5);
}

#[test]
fn a_generator_drops_for_each_kill_or_for_the_whole_wave() {
    let drops = r#"count: 3, period: 5, drops: [(item: "bomb", count: 2), (item: "life", from: WholeWave)]"#;
    assert_eq!(Draft::endless().kills("a", 99.0, drops).start_at(START).wait(20).world.items.len(), 3 * 2 + 1);

    let class = r#"states: {"a": (on: [(when: Test("i == 0"), actions: [Vanish]), (when: Always, actions: [Die])])}"#;
    let one_gets_away = Draft::wave(&format!(r#"class: "it", {drops}"#)).class("it", class);
    assert_eq!(one_gets_away.start_at(START).wait(20).world.items.len(), 2 * 2);
}

/// Two enemies 300 px apart, each with one bullet that resists. The left one cancels once their rings of 4 have flown 50 px.
fn cancelling(cancel: &str) -> Play {
    let fire = "Fire(shape: Ring(count: 4), bullet: (speed: 10)), Fire(bullet: (speed: 0, resists: true))";
    let class = format!(
        r#"states: {{"a": (enter: [{fire}], on: [(when: All([After(5), Test("x < 300")]), actions: [{cancel}], go: "b")]), "b": ()}}"#
    );
    let mut play = Draft::solo(&class).generator("right", (11.25, BOTTOM), r#"class: "it""#).start_at(START);
    play.wait(6);
    play
}

#[test]
fn cancelling_takes_all_bullets_those_in_a_circle_or_those_of_one_enemy() {
    let left = |cancel| {
        let play = cancelling(cancel);
        (play.bullets().len(), play.world.items.len())
    };
    assert_eq!(left("Cancel()"), (2, 8));
    assert_eq!(left(r#"Cancel(into: "")"#), (2, 0));
    // The rings lie on the diagonals, so two of the right one are 267 px away.
    assert_eq!(left("Cancel(bullets: Within(270))"), (4, 6));
    assert_eq!(left("Cancel(bullets: Own)"), (6, 4));
    assert_eq!(cancelling("Cancel()").wait(120).score(), 8 * 10);
}

#[test]
fn a_rule_cancels_the_bullets_of_the_enemy_that_was_killed_and_a_bomb_those_of_all() {
    let fire = "Fire(bullet: (speed: 0, then: (after: 1, shape: Ring(count: 3), bullet: (speed: 0))))";
    let class =
        format!(r#"states: {{"a": (enter: [{fire}], on: [(when: All([After(9), Test("i == 0")]), actions: [Die])])}}"#);
    let draft = Draft::wave(r#"class: "it", count: 2, period: 0"#).rule("spawn_y", 100.0).class("it", &class);
    let draft = draft.ship(&format!(r#"bomb: (into: "gem"), {PLAIN_SHIP}"#));
    let mut play = draft.reactions("(on: Kill, actions: [Cancel(bullets: Own)])").start_at(START);
    assert_eq!((play.wait(12).bullets().len(), play.world.items.len()), (3, 3));
    assert_eq!((play.hold(Button::Bomb, 1).bullets().len(), play.world.items.len()), (0, 6));
}

#[test]
fn ten_thousand_bullets_become_items_and_are_all_collected_before_the_stage_is_won() {
    let class = r#"states: {"a": (enter: [Fire(shape: Ring(count: 10000)), Cancel(), Vanish])}"#;
    let draft =
        Draft::empty().rule("spawn_y", 100.0).class("it", class).generator("it", (5.0, BOTTOM), r#"class: "it""#);
    let mut play = draft.start_at(START);
    assert_eq!(play.world.items.len(), 10_000);
    play.until(|world| world.results.outcome == Outcome::Won);
    assert_eq!((play.score(), play.world.results.caps.len()), (100_000, 0));
}

#[test]
fn a_cleared_stage_calls_in_its_items_but_does_not_wait_for_ever() {
    let score = |item| {
        let mut play = Draft::empty().kills("a", 50.0, &format!("drops: [(item: {item:?})]")).start_at(START);
        play.wait(300).score()
    };
    assert_eq!([score("gem"), score("score")], [100 + 100, 100]);

    let endless = Draft::empty().kills("a", 50.0, "").reactions(r#"(on: Every(1), actions: [Drop("spark")])"#);
    assert_eq!(endless.start_at(START).wait(300).world.results.outcome, Outcome::Won);
}

#[test]
fn an_enemys_own_bullets_include_its_parts_but_not_the_other_way_round() {
    let left = |hull: &str, pod: &str| {
        let states = |then| format!(r#"states: {{"a": (enter: [Fire()], on: [(when: After(5), actions: [{then}])])}}"#);
        let draft = Draft::solo(&format!(r#"parts: {{"pod": (class: "gun")}}, {}"#, states(hull)));
        draft.class("gun", &states(pod)).start_at(START).wait(9).bullets().len()
    };
    assert_eq!([left("", ""), left("", "Cancel(bullets: Own)"), left("Cancel(bullets: Own)", "")], [2, 1, 0]);
}
