//! Boss cards, and messages that run by themselves.

use curtain_runtime::lint::lint;
use curtain_runtime::run::wait_ranges;
use curtain_runtime::world::{BossBar, CardBar, Cue, Outcome};
use curtain_runtime::{CardStart, Input, Setup, Switch, World};
use curtain_shared::check::check;
use curtain_shared::model::Button;

use crate::harness::*;

/// A stage whose only enemy is a boss with these states, which scores nothing by itself.
fn boss(states: &str) -> Draft {
    let values = r#""boss": true, "warning": false, "score": 0, "kill_score": 0"#;
    let class = format!("values: {{{values}}}, states: {{{states}}}");
    Draft::empty().rule("first_extra_life", 0.0).class("it", &class).generator(
        "it",
        (8.5, BOTTOM - 50.0),
        r#"class: "it", sync: true"#,
    )
}

fn has_begun(world: &World) -> bool {
    world.cues.iter().any(|cue| matches!(cue, Cue::CardBegan(_)))
}

fn has_ended(world: &World) -> bool {
    world.cues.iter().any(|cue| matches!(cue, Cue::CardEnded { .. }))
}

impl Play {
    fn bar(&self) -> BossBar {
        BossBar::of(&self.game, &self.world).unwrap()
    }

    fn card(&self) -> CardBar {
        self.bar().card.unwrap()
    }
}

#[test]
fn cards_follow_each_other_with_their_own_health_and_the_last_destroys_the_boss() {
    let mut play = boss(r#""One": (card: (hp: 3, time: 0, bonus: 100), emitters: [(angle: 0, bullet: (speed: 0.1))]), "Two": (card: (hp: 5, time: 0, bonus: 20, x: 408, y: 300, named: false))"#).spawn();
    play.run_until(holding(Button::Shoot), has_begun);
    assert_at(play.at(), curtain_runtime::math::vec2(408.0, 150.0));
    assert_eq!((play.enemy().health.hp, play.card().name.as_str(), play.card().more), (3.0, "One", 1));
    play.run_until(holding(Button::Shoot), has_ended);
    assert_eq!((play.world.results.score, play.bullets().len()), (100, 0));
    // Nothing hurts it on its way to the next.
    play.run_until(holding(Button::Shoot), has_begun);
    assert_eq!((play.enemy().health.hp, play.bar().health, play.card().name.as_str()), (5.0, 1.0, ""));
    play.run_until(holding(Button::Shoot), World::is_over);
    let results = &play.world.results;
    assert_eq!((results.outcome, results.score, results.enemies_killed), (Outcome::Won, 120, 1));
    assert_eq!((results.cards_played, results.cards_captured), (2, 2));
}

#[test]
fn the_bonus_runs_down_evenly_by_the_worlds_time_and_a_timeout_gives_none() {
    let draft = boss(r#""One": (card: (time: 1000, bonus: 8000, on_capture: [Drop(Bomb)])), "Two": (card: ())"#);
    let mut play = draft.spawn();
    play.until(has_begun);
    // After 400 of 1,000 ticks, 40% of the 6,000 that can run off are gone.
    assert_eq!((play.wait(400).card().bonus, play.bar().time_left), (Some(5600), Some(600.0)));
    assert_eq!(play.switch(Switch::SlowTime).wait(199).card().bonus, Some(5000));
    assert_eq!((play.switch(Switch::KillAll).world.results.score, play.world.items.len()), (5000, 1));

    let mut play = draft.spawn();
    play.until(has_begun);
    assert_eq!(play.until(has_ended), 1000);
    assert_eq!((play.world.results.score, play.world.items.len(), play.state()), (0, 0, "Two"));
}

#[test]
fn rules_react_to_a_capture_and_to_a_part_that_is_shot_down() {
    let rule = r#"Rule(reactions: [(on: Capture, actions: [Score("it.score * 2")]), (on: Kill, actions: [Score(1)])])"#;
    let draft = boss(
        r#""One": (card: (time: 0, bonus: 100)), "Two": (card: ())}, parts: {"a": (overrides: {"kill_score": 0})"#,
    );
    let mut play = draft.file("rules/it.ron", rule).spawn();
    play.until(has_begun);
    assert_eq!(play.switch(Switch::KillAll).wait(1).world.results.score, 301);
}

#[test]
fn a_bomb_or_a_death_loses_the_bonus_of_that_card_alone() {
    let draft = boss(r#""One": (card: (hp: 9999, time: 0)), "Two": (card: (time: 0, bonus: 7))"#)
        .ship(r#"bomb: (class: "dud"), behaviour: (any_state: [(when: Pressed(Special), actions: [Die])])"#)
        .class("dud", r#"states: {"a": (enter: [Vanish])}"#);
    for slip in [Button::Bomb, Button::Special] {
        let mut play = draft.spawn();
        play.until(has_begun);
        assert_eq!(play.wait(5).hold(slip, 1).card().bonus, None);
        play.switch(Switch::KillAll).until(has_begun);
        play.switch(Switch::KillAll);
        assert_eq!((play.world.results.score, play.world.results.cards_captured), (7, 1));
    }
}

#[test]
fn a_survival_card_is_captured_whole_by_outlasting_it_and_no_part_passes_damage_into_it() {
    let draft = boss(
        r#""One": (card: (hp: 1, time: 300, bonus: 900, survival: true))}, parts: {"a": (y: 40, passes: 1, overrides: {"hp": 999, "score": 0, "period": 9999})"#,
    );
    let mut play = draft.spawn();
    play.until(has_begun);
    assert_eq!(play.run_until(holding(Button::Shoot), has_ended), 300);
    assert_eq!((play.world.results.score, play.enemies()), (900, 0));

    let ranges = wait_ranges(&play.game, &Setup::default(), || true);
    assert!(ranges[&play.event("it")].shortest > Some(300), "the timeline knows that no player can shorten it");

    let mut project = draft.project();
    project.classes["it"].states["One"].card.as_mut().unwrap().time = 0.into();
    assert!(check(&project)[0].to_string().contains("needs a time limit"));
}

#[test]
fn a_card_goes_on_through_other_states_and_a_timeout_can_lead_away() {
    let draft = boss(
        r#""arrive": (on: [(when: After(30), actions: [NextCard])]),
        "One": (card: (hp: 50, time: 100, timeout: "flee"), on: [(when: After(30), go: "more")]),
        "more": (on: [(when: After(30), go: "One")]), "flee": (move: Straight(angle: 270))"#,
    );
    assert_eq!(lint(&draft.game()), []);
    let mut play = draft.spawn();
    play.until(has_begun);
    assert_eq!(play.wait(40).state(), "more");
    assert_eq!(play.until(has_ended), 60);
    assert_eq!(play.state(), "flee");
    play.until(World::is_over);
    assert_eq!((play.world.results.cards_played, play.world.results.enemies_missed), (1, 1));
}

#[test]
fn a_stage_begins_at_a_card_with_its_speed_and_goes_on_from_there() {
    let draft = boss(r#""arrive": (), "One": (card: ()), "Two": (card: (hp: 8)), "Three": (card: ())"#)
        .generator("early", (1.0, BOTTOM - 5.0), "sync: true")
        .generator("turret", (1.0, BOTTOM - 30.0), r#"class: "turret", ground: true"#)
        .event("faster", (1.0, BOTTOM - 20.0), "Speed(0.5)")
        .generator("late", (1.0, BOTTOM - 60.0), "");
    let at = |card: &str| Setup {
        card: Some(CardStart { event: "it".into(), card: card.into() }),
        invincible: true,
        ..Setup::default()
    };
    let mut play = draft.start_with(&at("Two"));
    assert_eq!(play.until_fired("it"), 1);
    play.until(has_begun);
    assert_eq!(
        (play.enemies(), play.state(), play.enemy().health.hp, play.world.scroll.speed),
        (1, "Two", 8.0, 500_000)
    );
    play.switch(Switch::KillAll).until(has_begun);
    play.switch(Switch::KillAll).until_fired("late");
    play.run_until(Input::default(), World::is_over);
    assert_eq!((play.world.results.outcome, play.world.results.cards_played), (Outcome::Won, 2));

    let error = World::new(&play.game, &at("Twoo")).err().unwrap();
    assert!(error.message.contains("has no card \"Twoo\"") && error.message.contains("\"Two\""), "{}", error.message);
}

#[test]
fn messages_that_run_by_themselves_turn_their_pages_in_turn_and_ask_for_no_pause() {
    let mut play = Draft::endless()
        .event("a", (1.0, BOTTOM), r#"Message(pages: [(text: "one"), (text: "two")], page_time: 50)"#)
        .event("b", (1.0, BOTTOM - 1.0), r#"Message(pages: [(text: "three")], page_time: 20)"#)
        .start();
    let mut pages = Vec::new();
    for _ in 0..200 {
        assert!(!play.wait(1).world.cues.iter().any(|cue| matches!(cue, Cue::Message(_))));
        pages.push(play.world.speech(&play.game).map_or(String::new(), |(page, ..)| page.text.clone()));
    }
    let runs: Vec<_> = pages.chunk_by(|a, b| a == b).map(|run| (run[0].as_str(), run.len())).collect();
    assert_eq!(runs, [("one", 50), ("two", 50), ("three", 20), ("", 80)]);
}
