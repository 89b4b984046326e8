//! Rules: what they react to, what they can read, and how long variables last.

use curtain_runtime::math::vec2;
use curtain_runtime::world::{Cue, EffectKind, Outcome};
use curtain_runtime::{Setup, Switch};
use curtain_shared::check::check;
use curtain_shared::model::Button;
use curtain_shared::text::from_ron;

use crate::harness::*;

/// Counts a happening in `a`, and keeps a formula's last value in `b`.
fn watching(draft: Draft, on: &str, formula: &str) -> Draft {
    draft.reactions(&format!(
        r#"(on: {on}, actions: [Set(variable: "a", to: "a + 1"), Set(variable: "b", to: "{formula}")])"#
    ))
}

fn seen(play: &Play) -> (f64, f64) {
    (play.variable("a"), (play.variable("b") * 1000.0).round() / 1000.0)
}

#[test]
fn a_kill_tells_the_enemys_score_distance_height_and_rank() {
    let overrides = r#"count: 2, overrides: {"kill_score": 70, "boss": true, "warning": false}"#;
    for (formula, expected) in [("it.score", 70.0), ("it.distance", 500.0), ("it.height", 0.84), ("it.boss", 1.0)] {
        let draft = watching(Draft::endless().kills("a", 108.0, overrides), "Kill", formula);
        assert_eq!(seen(draft.start_at(vec2(408.0, 500.0)).wait(60)), (2.0, expected), "{formula}");
    }
    let scenery = Draft::endless().kills("a", 108.0, r#"overrides: {"decoration": true}"#);
    assert_eq!(seen(&watching(scenery, "Kill", "1").start_at(START)), (0.0, 0.0));
}

#[test]
fn each_hit_graze_escape_bomb_and_cancel_is_heard_once() {
    let target = Draft::solo_at(vec2(408.0, 400.0), r#"values: {"hp": 3}"#);
    assert_eq!(
        seen(watching(target, "Hit", "it.score + it.damage").start_at(START).hold(Button::Shoot, 99)),
        (3.0, 11.0)
    );

    let firing = Draft::solo_at(vec2(423.0, 100.0), r#"states: {"a": (enter: [Fire(), Fire(), Fire(angle: 0)])}"#);
    assert_eq!(seen(watching(firing.clone(), "Graze", "it.score").start_at(START).wait(300)), (2.0, 50.0));
    assert_eq!(
        seen(watching(firing.clone(), "Bomb", "ship.bombs").start_at(START).hold(Button::Bomb, 9)),
        (1.0, 2.0 - 1.0)
    );
    assert_eq!(seen(watching(firing, "Cancel", "it.count").start_at(START).hold(Button::Bomb, 9)), (1.0, 3.0));

    let leaving = Draft::solo(r#"states: {"a": (move: Straight(angle: 180))}"#);
    assert_eq!(seen(watching(leaving, "Escape", "it.score").start_at(START).wait(300)), (1.0, 100.0));
}

#[test]
fn a_reaction_to_an_item_is_for_that_item_or_for_any() {
    let draft = Draft::endless()
        .event("a", (8.5, BOTTOM), r#"Pickup("score")"#)
        .event("b", (8.5, BOTTOM), r#"Pickup("bomb")"#)
        .event("c", (1.0, BOTTOM), r#"Pickup("life")"#);
    let count = |on| watching(draft.clone(), on, "0").start_at(START).wait(600).variable("a");
    assert_eq!(["Collect()", r#"Collect(item: "bomb")"#, r#"Collect(item: "life")"#].map(count), [2.0, 1.0, 0.0]);
    assert_eq!(["Miss()", r#"Miss(item: "bomb")"#].map(count), [1.0, 0.0]);
    assert_eq!(seen(watching(draft, r#"Collect(item: "score")"#, "it.score").start_at(START).wait(600)), (1.0, 1000.0));
}

#[test]
fn time_passes_for_rules_as_it_does_for_the_world_and_no_press_is_lost() {
    let mut play = watching(Draft::endless(), "Every(10)", "game.time").start_at(START);
    assert_eq!(seen(play.wait(99)), (10.0, 100.0));
    assert_eq!(seen(play.switch(Switch::SlowTime).wait(99)), (15.0, 150.0));

    let mut play = watching(Draft::endless(), "Press(Focus)", "0").start_at(START);
    play.switch(Switch::SlowTime).hold(Button::Focus, 2).wait(1).hold(Button::Focus, 1);
    assert_eq!(play.variable("a"), 2.0);
}

#[test]
fn a_signal_is_heard_in_any_tick_of_slow_time() {
    let sender =
        r#"states: {"a": (on: [(when: Pressed(Focus), actions: [Signal(name: "go"), Signal(name: "other")])])}"#;
    let mut play = watching(Draft::solo(sender), r#"Signal("go")"#, "0").start_at(START);
    play.switch(Switch::SlowTime).hold(Button::Focus, 2).wait(1).hold(Button::Focus, 2);
    assert_eq!(play.variable("a"), 2.0);
}

#[test]
fn a_stage_begins_and_is_won_once_and_its_bonus_can_earn_a_life() {
    let reactions = r#"(on: StageStart, actions: [Score(7)]), (on: StageWon, actions: [Score("10000 * ship.lives")])"#;
    let mut play = Draft::empty().kills("a", 100.0, "").reactions(reactions).start();
    play.wait(10);
    assert_eq!((play.world.results.outcome, play.score(), play.world.player.lives), (Outcome::Won, 30_107, 4));
}

#[test]
fn a_death_ends_the_variables_of_a_life_after_its_reactions_have_read_them() {
    let variables = r#"variables: {"life": (initial: 1, max: 5, lasts: Life), "stage": (), "run": (lasts: Run)}"#;
    let reactions = r#"
        (on: Press(Focus), actions: [Set(variable: "life", to: 99), Set(variable: "run", to: 3), Die]),
        (on: Death, actions: [Set(variable: "stage", to: "life")])"#;
    let mut play = Draft::endless().reactions(reactions).settings(variables).start_at(START);
    play.hold(Button::Focus, 1);
    assert_eq!((play.world.variables.clone(), play.world.player.lives), (vec![1.0, 5.0, 3.0], 2));
}

#[test]
fn a_rule_acts_where_the_happening_was_and_only_if_its_condition_holds() {
    let reactions = r#"(on: Kill, when: ShipWithin(470), actions: [Drop("life"), Fire(angle: 0), Signal(name: "go")])"#;
    let draft = Draft::solo(r#"states: {"a": (on: [(when: Heard("go"), go: "b")]), "b": ()}"#);
    let mut play = draft.kills("near", 400.0, "").kills("far", 50.0, "").reactions(reactions).start_at(START);
    assert_eq!(play.world.items.len(), 1);
    assert_at(play.world.items[0].position, vec2(400.0, 100.0));
    assert_at(play.world.ship_bullets.iter().next().unwrap().position, vec2(400.0, 100.0));
    assert_at(play.world.ship_position(), START);
    assert_eq!(play.wait(1).state(), "b");
}

#[test]
fn a_rule_holds_only_in_the_stages_that_it_lists() {
    let rule = r#"Rule(stages: ["other"], reactions: [(on: StageStart, actions: [Score(5)])])"#;
    let draft = Draft::endless().file("rules/it.ron", rule).file("stages/other.ron", "Stage()");
    assert_eq!(["other", "stage"].map(|stage| draft.start_with(&Setup::for_stage(stage)).score()), [5, 0]);
}

#[test]
fn actions_give_and_take_and_formulas_see_it_at_once() {
    let gifts = r"Give(what: Lives, amount: 2), Give(what: Bombs, amount: -9), Give(what: Power, amount: 9),
        Give(what: Moonshine), Score(50), Score(-80), Score(4)";
    let reactions = format!(
        r#"(on: StageStart, actions: [{gifts}]), (on: Every(1), actions: [Set(variable: "a", to:
            "ship.lives * 1000 + ship.bombs * 100 + ship.power * 10 + ship.moonshine"), Set(variable: "b", to: "game.best")])"#
    );
    let setup = Setup { best_score: 9, ship_at: Some((9.0, 9.0)), ..Setup::default() };
    let play = Draft::endless().reactions(&reactions).start_with(&setup);
    assert_eq!((seen(&play), play.score()), ((5041.0, 9.0), 4));
}

#[test]
fn points_at_one_place_have_one_cue_and_one_effect() {
    let draft = Draft::endless().kills("a", 96.0, "count: 2, period: 1").reactions("(on: Kill, actions: [Score(400)])");
    let mut play = draft.start_at(START);
    assert!(play.world.cues.contains(&Cue::Scored { at: vec2(96.0, 100.0), points: 500 }));
    assert!(play.wait(1).world.effects.iter().any(|effect| effect.kind == EffectKind::Points(1000)));
}

#[test]
fn a_variable_that_a_rule_changes_is_in_the_hash_and_a_rule_that_does_nothing_is_not() {
    let hash = |reactions| Draft::endless().kills("a", 96.0, "").reactions(reactions).start_at(START).world.hash();
    assert_eq!(hash(""), hash(r#"(on: Bomb, actions: [Score("random(1, 5)")])"#));
    assert_ne!(hash(""), hash(r#"(on: Kill, actions: [Set(variable: "a", to: 1)])"#));
}

#[test]
fn what_would_mislead_or_do_nothing_is_an_error() {
    let complaint = |rule: &str, class: &str| {
        let mut project = Draft::endless().project();
        project.rules.insert("it".into(), from_ron("", &format!("(reactions: [(actions: [{rule}])])")).unwrap());
        project.classes.insert("it".into(), from_ron("", &format!("({class})")).unwrap());
        check(&project).pop().unwrap().message
    };
    assert!(complaint(r#"Score("score")"#, "").contains("game.score"));
    assert!(complaint("Vanish", "").contains("Only an enemy"));
    assert!(complaint(r#"Drop("medl")"#, "").contains("medal"));
    assert!(complaint("", r#"on_death: [Score("it.score")]"#).contains("Only rules and items"));
    assert!(complaint("", r#"variables: {"n": (lasts: Run)}"#).contains("Only the game's"));
}
