//! The boss bar and its warning, and the thwomp, the ghost, the butcher and the warlord.

use curtain_runtime::math::vec2;
use curtain_runtime::pilot::{Shooter, fly};
use curtain_runtime::world::{BossBar, Cue, Outcome};
use curtain_runtime::{Input, Setup, Switch};
use curtain_shared::model::Button;

use crate::harness::*;

#[test]
fn one_bar_shows_the_total_health_the_phases_and_the_time_left() {
    let boss = r#"values: {"boss": true, "hp": 10}, states: {"a": (countdown: true,
        move: Teleport(x: "408 + i * 99", y: 300),
        on: [(when: HealthBelow(0.3), go: "b"), (when: After(200), go: "b")]), "b": ()}"#;
    let mut play = Draft::wave(r#"class: "boss", count: 2, period: 0"#).class("boss", boss).spawn();
    play.hold(Button::Shoot, 50).wait(30);
    assert_eq!(
        BossBar::of(&play.game, &play.world),
        Some(BossBar { health: 0.75, marks: vec![0.3], parts: vec![], card: None, time_left: Some(120.0) })
    );
    play.switch(Switch::KillAll);
    assert_eq!(BossBar::of(&play.game, &play.world), None);
    let plain = Draft::wave("").spawn();
    assert_eq!(BossBar::of(&plain.game, &plain.world), None);
}

#[test]
fn the_warning_holds_stage_y_and_spawning_and_the_music_returns_afterwards() {
    let overrides = format!(r#""boss": true, "boss_music": {:?}"#, "sounds/builtin_slow.wav");
    let mut play = Draft::wave(&format!("overrides: {{{overrides}}}")).start();
    let before = play.wait(1).world.scroll.clone();
    assert!(play.world.music.is_some());
    assert_eq!(play.until(|world| world.enemies().count() == 1), 120);
    assert!(play.world.scroll.stage_y == before.stage_y && play.world.scroll.top < before.top);
    assert_eq!(play.wait(100).switch(Switch::KillAll).world.music, None);
    let unannounced = Draft::wave(r#"overrides: {"boss": true, "warning": false}"#);
    assert_eq!(unannounced.start().wait(1).enemies(), 1);
}

#[test]
fn a_thwomp_drops_on_the_ship_and_rises_to_where_it_hung() {
    let mut play = Draft::wave(r#"class: "thwomp""#).spawn();
    let hung = play.wait(200).at();
    let mut sprites = vec![play.enemy().look.sprite];
    play.ticks_to_state(steering(-100, 0), "fall").unwrap();
    assert_at(play.wait(9).at(), hung + vec2(0.0, 40.0));
    sprites.push(play.enemy().look.sprite);
    play.ticks_to_state(steering(100, 0), "rise").unwrap();
    assert_close(&[play.at().y + 1.0], &[624.0 - 24.0]);
    assert_close(&[play.at().y - play.wait(10).at().y], &[10.0]);
    assert!(!sprites.contains(&play.enemy().look.sprite) && sprites[0] != sprites[1]);
    play.ticks_to_state(Input::default(), "hover").unwrap();
    assert_at(play.at(), hung);

    let mut above = Draft::endless().generator("a", (8.5, BOTTOM), r#"class: "thwomp""#).spawn();
    above.ticks_to_state(Input::default(), "rise").unwrap();
    assert!((START.y - above.at().y - 24.0).abs() < 5.0, "it stops at the ship");
}

#[test]
fn a_ship_at_speed_s_triggers_a_thwomp_by_crossing_its_column_between_two_ticks() {
    let mut play = Draft::wave(r#"class: "thwomp", overrides: {"column": 2}"#).start_with(&with_ranks("SCCCC"));
    play.wait(200).ticks_to_state(steering(-100, 0), "fall").unwrap();
    assert_at(play.world.ship_position(), vec2(238.0, START.y));
}

/// Two minutes of a pilot that follows targets and uses every weapon.
fn duel(class: &str, special: &str) -> Play {
    let draft = Draft::empty().special(special).generator("a", (5.0, BOTTOM), &format!("class: {class:?}"));
    let mut play = draft.spawn();
    fly(&play.game, &mut play.world, &mut Shooter, 7200, |_, _| {});
    play
}

#[test]
fn the_ghost_and_the_butcher_fall_to_their_own_special_alone() {
    for (class, right, wrong) in [("ghost", "fire", "telekinesis"), ("butcher", "telekinesis", "fire")] {
        let mut survived = duel(class, wrong);
        survived.hold(Button::Bomb, 1).wait(400);
        assert!(survived.world.results.shots_fired > 1000);
        assert_eq!(survived.enemy().class(&survived.game).name, class);
        assert_eq!(survived.enemy().health.hp, survived.enemy().health.full);
        let results = duel(class, right).world.results;
        assert_eq!((results.outcome, results.enemies_killed), (Outcome::Won, 1), "{class}");
    }
}

#[test]
fn the_warlord_picks_its_next_pattern_at_70_to_30() {
    let draft = Draft::wave(r#"class: "warlord", overrides: {"pattern_time": 5, "minions": 0}"#);
    let mut play = draft.start_with(&Setup { invincible: true, ..Setup::default() });
    let mut entered = Vec::new();
    for _ in 0..10_000 {
        if let Some(Cue::BossState { .. }) = play.wait(1).world.cues.iter().find(|c| matches!(c, Cue::BossState { .. }))
        {
            entered.push(play.state().to_owned());
        }
    }
    let next: Vec<_> = entered.windows(2).filter(|pair| pair[0] == "fans").map(|pair| &pair[1]).collect();
    let share = next.iter().filter(|state| **state == "spiral").count() as f32 / next.len() as f32;
    assert!((0.66..0.74).contains(&share), "{share} of {}", next.len());
}

#[test]
fn the_warlord_waits_for_its_probes() {
    let mut play = Draft::wave(r#"class: "warlord", overrides: {"pattern_time": 5}"#).spawn();
    play.ticks_to_state(Input::default(), "summon").unwrap();
    assert_eq!((play.wait(1000).enemies(), play.state()), (4, "summon"));
    play.world.actors[1..].iter_mut().for_each(|probe| probe.health.hp = 0.0);
    assert_eq!(play.wait(2).state(), "fans");
}

#[test]
fn a_hundred_damage_in_a_second_stuns_the_warlord_and_it_dies_slowly() {
    for (damage, stunned) in [(49, false), (50, true)] {
        let shot = format!("button: Shoot, bullet: (damage: {damage}, radius: 400)");
        let mut play = Draft::wave(r#"class: "warlord""#).ship(&PLAIN_SHIP.replace("button: Shoot", &shot)).spawn();
        assert!(!play.wait(200).bullets().is_empty());
        play.hold(Button::Shoot, 11).wait(10);
        assert_eq!((play.state() == "stunned", play.bullets().is_empty()), (stunned, stunned));
        assert_eq!(play.switch(Switch::KillAll).until(|world| world.enemies().count() == 0), 180);
    }
}
