//! Scrolling, events and generators.

use curtain_runtime::game::{ROW, as_rows};
use curtain_runtime::math::vec2;
use curtain_runtime::world::{Cue, Outcome, StageState};
use curtain_runtime::{Input, Setup, Switch, World};
use curtain_shared::model::{Button, Generator};
use curtain_shared::text::to_line;

use crate::harness::*;

#[test]
fn an_event_fires_after_exactly_its_distance_over_the_speed() {
    let near = Draft::empty().stage("rows: 75").generator("a", (1.0, 73.0), "");
    assert_eq!(near.start().until_fired("a"), 20);
    let far = Draft::empty().generator("a", (1.0, BOTTOM - 10_000.0), "");
    assert_eq!(far.start().until_fired("a"), 100_000);
}

#[test]
fn at_the_top_the_map_stays_or_wraps_while_stage_y_goes_on() {
    for (fields, looping, direction) in
        [("", false, 1), ("looping: true", true, 1), ("looping: true, scroll_speed: -0.1", true, -1)]
    {
        let mut play = Draft::empty().stage(&format!("rows: 30, {fields}")).generator("a", (1.0, -99.0), "").start();
        let scrolled = i64::from(play.wait(400).world.tick) * ROW / 10 * direction;
        let expected = if looping { (17 * ROW - scrolled).rem_euclid(30 * ROW) } else { 0 };
        assert_eq!(play.world.scroll.map_y(&play.game.stages[0]), expected, "{fields}");
        assert_eq!(play.world.scroll.stage_y, -10 * ROW, "{fields}");
    }
}

#[test]
fn a_generator_spawns_after_its_delay_then_once_a_period() {
    for (fields, ticks) in
        [("period: 20", vec![1, 21, 41]), ("period: 20, delay: 5", vec![6, 26, 46]), ("period: 0", vec![1])]
    {
        let mut play = Draft::wave(&format!("count: 3, {fields}")).start();
        assert_eq!(play.rises(Input::default(), 100, |world| world.enemies().count() as u64), ticks);
        assert_eq!(play.enemies(), 3);
    }
}

#[test]
fn enemies_appear_at_their_paths_start_or_above_the_top_edge() {
    assert_at(Draft::wave("").spawn().at(), vec2(240.0, -50.0 - 32.0));
    let between_cells = Draft::endless().class("post", "").generator("a", (2.25, BOTTOM), r#"class: "post""#);
    assert_at(between_cells.spawn().at(), vec2(108.0, -50.0));
}

#[test]
fn a_generator_is_held_by_what_its_enemies_summon_and_by_nothing_else() {
    let mut play = Draft::solo(r#"states: {"a": (enter: [Summon(class: "child"), Vanish])}"#)
        .class("child", r#"states: {"a": (on: [(when: After(50), actions: [Vanish])])}"#)
        .generator("other", (1.0, BOTTOM), r#"class: "body""#)
        .spawn();
    let event = play.event("it");
    assert_eq!(play.until(|world| world.cues.contains(&Cue::Discarded(event))), 50);
    assert_eq!(play.enemies(), 1);
}

#[test]
fn the_flags_of_the_active_generators_choose_the_state() {
    for (flags, state, stage_moves, map_moves) in [
        (&[""][..], StageState::Scrolling, true, true),
        (&["sync: true"], StageState::Waiting, false, true),
        (&["stop: true"], StageState::Stopped, true, false),
        (&["sync: true, stop: true"], StageState::Stopped, false, false),
        (&["sync: true", "stop: true"], StageState::Stopped, false, false),
    ] {
        let add = |draft: Draft, flags: &&str| draft.generator(&format!("g{flags}"), (1.0, BOTTOM), flags);
        let mut play = flags.iter().fold(Draft::endless(), add).spawn();
        let before = play.world.scroll.clone();
        let after = &play.wait(10).world.scroll;
        assert_eq!(after.state(), state, "{flags:?}");
        assert_eq!(before.stage_y - after.stage_y, ROW * i64::from(stage_moves), "{flags:?}");
        assert_eq!(before.top - after.top, ROW * i64::from(map_moves), "{flags:?}");
    }
}

#[test]
fn stage_y_never_passes_a_sync_row_and_that_row_fires_together() {
    let play = Draft::endless()
        .stage("scroll_speed: 50")
        .generator("a", (1.0, BOTTOM - 3.0), "sync: true")
        .generator("b", (2.0, BOTTOM - 3.0), "")
        .generator("c", (3.0, BOTTOM - 3.5), "")
        .spawn();
    assert_eq!((as_rows(play.world.scroll.stage_y), play.enemies()), (BOTTOM - 3.0, 2));
}

#[test]
fn the_four_wave_example_scrolls_waits_scrolls_stops_and_scrolls() {
    let tags = "<smallfry:4:20:false:false> <smallfry:4:20:true> <orbiter:1:0:true:true> <smallfry:4:20:false>";
    let draft = (1..).zip(Generator::from_shorthand(tags)).fold(Draft::empty(), |draft, (place, generator)| {
        let kind = to_line(&curtain_shared::model::EventKind::Generator(generator.unwrap()));
        draft.event(&format!("w{place}"), (2.0, BOTTOM - 5.0 * f64::from(place)), &kind)
    });
    let mut play = draft.spawn();
    let is = |state| move |world: &World| world.scroll.state() == state;
    assert_eq!(play.until(is(StageState::Waiting)), 50);
    play.until(is(StageState::Scrolling));
    assert_eq!(play.enemies(), 0);
    assert_eq!(play.until(is(StageState::Stopped)), 50);
    assert_eq!(play.wait(2000).world.scroll.state(), StageState::Stopped);
    assert_eq!(play.switch(Switch::KillAll).until_fired("w4"), 50);
    play.until(World::is_over);
    assert_eq!((play.world.results.outcome, play.world.results.enemies_missed), (Outcome::Won, 12));
}

#[test]
fn a_ground_enemy_appears_on_its_tile_as_that_scrolls_into_view_even_in_a_wait() {
    let row = BOTTOM - 40.5;
    let mut play = Draft::wave(r#"class: "post", sync: true"#)
        .class("post", "")
        .generator("turret", (3.5, row), r#"class: "turret", ground: true"#)
        .spawn();
    play.until_fired("turret");
    // The screen is 13 rows high, and the tile's lower edge 40 rows up.
    assert_eq!(play.world.tick, 271);
    for ticks in [0, 60] {
        let world = &play.wait(ticks).world;
        let on_tile = vec2(168.0, ((row - as_rows(world.scroll.top)) * 48.0) as f32);
        assert_at(world.enemies().nth(1).unwrap().position, on_tile);
    }
    assert_eq!(play.wait(200).world.results.enemies_missed, 1);
}

#[test]
fn a_ground_generator_fires_once_on_a_looping_map_whichever_way_it_scrolls() {
    for speed in [0.1, -0.1] {
        let mut play = Draft::empty()
            .stage(&format!("rows: 60, looping: true, scroll_speed: {speed}"))
            .generator("turret", (3.5, 20.5), r#"class: "turret", ground: true"#)
            .generator("last", (1.0, -9999.0), "")
            .spawn();
        play.wait(20);
        assert!(play.enemy().is_on_screen(), "{speed}");
        assert_eq!(play.wait(2000).world.results.enemies_missed, 1);
    }
}

#[test]
fn events_change_the_speed_and_the_music_and_show_messages() {
    let mut play = Draft::endless()
        .event("speed", (0.0, BOTTOM - 1.0), "Speed(0.5)")
        .event("music", (0.0, BOTTOM - 11.0), r#"Music("sounds/builtin_slow.wav")"#)
        .event("text", (0.0, BOTTOM - 12.0), r#"Message(pages: [(text: "Alone")])"#)
        .generator("wave", (0.0, BOTTOM - 13.0), r#"message: (pages: [(text: "With a wave")])"#)
        .start();
    assert_eq!((play.until_fired("speed"), play.world.music), (10, None));
    assert_eq!(play.until_fired("music"), 20);
    assert_eq!(play.game.sounds[play.world.music.unwrap()], "sounds/builtin_slow.wav");
    for text in ["Alone", "With a wave"] {
        let cues = play.wait(2).world.cues.clone();
        assert!(cues.iter().any(|cue| matches!(cue, Cue::Message(m) if play.game.messages[*m].pages[0].text == text)));
    }
}

#[test]
fn difficulty_limits_generators_and_is_read_by_formulas() {
    let draft = Draft::empty()
        .settings(r#"difficulties: ["easy", "hard"]"#)
        .generator("all", (1.0, BOTTOM), r#"overrides: {"hp": "2 + difficulty * 3"}"#)
        .event("some", (2.0, BOTTOM), r#"Generator(), difficulties: ["hard"]"#);
    for (difficulty, enemies, hp) in [("", 1, 2.0), ("easy", 1, 2.0), ("hard", 2, 5.0)] {
        let mut play = draft.start_with(&Setup { difficulty: difficulty.into(), ..Setup::default() });
        assert_eq!((play.wait(1).enemies(), play.enemy().health.hp), (enemies, hp));
        play.until(World::is_over);
        assert_eq!(play.world.results.outcome, Outcome::Won);
    }
    let misspelt = World::new(&draft.game(), &Setup { difficulty: "herd".into(), ..Setup::default() });
    assert!(misspelt.err().unwrap().message.contains(r#"Did you mean "hard""#));
}

#[test]
fn a_mirrored_wave_is_the_reflection_of_its_twin() {
    for mover in ["Path()", "Sine(angle: 70)", "Bounce()", "Wander()", "ToPoint(x: 90, y: 300)", "Orbit(around: Home)"]
    {
        let class = format!(
            r#"values: {{"path": [(0, 0), ("x", 20), ("x + 300", 400), (900, 0)]}}, states: {{"a": (move: {mover},
            emitters: [(period: 9, angle: 30, spin: 2, x: 9, bullet: (turn: 0.5, then: (after: 20, angle: 40)))])}}"#
        );
        let [straight, mirrored] = [(5.0, false), (12.0, true)].map(|(column, mirror)| {
            let draft = Draft::endless().rule("spawn_y", 200.0).class("it", &class);
            let mut play = draft.generator("a", (column, BOTTOM), &format!(r#"class: "it", mirror: {mirror}"#)).spawn();
            [vec![play.wait(40).at()], play.bullets()].concat()
        });
        assert!(straight.len() > 3 && straight.len() == mirrored.len(), "{mover}");
        straight.iter().zip(mirrored).for_each(|(a, b)| assert_at(b, vec2(816.0 - a.x, a.y)));
    }
}

#[test]
fn a_stage_is_lost_at_once_with_no_unlocked_ship_and_can_be_given_up() {
    let game = Draft::endless().ship("unlocked: false").game();
    assert_eq!(World::new(&game, &Setup::default()).unwrap().results.outcome, Outcome::Lost);
    let mut play = Draft::endless().start();
    let tick = play.switch(Switch::GiveUp).world.tick;
    assert_eq!((play.wait(5).world.results.outcome, play.world.tick), (Outcome::GaveUp, tick));
}

#[test]
fn a_retry_keeps_retries_lives_lost_and_bombs_and_is_otherwise_a_cold_start() {
    let draft = Draft::wave(r#"class: "suicide", overrides: {"hp": 999}"#).preset("buster");
    let mut first = draft.start();
    first.hold(Button::Bomb, 1).until(|world| world.results.lives_lost == 1);
    first.wait(200).switch(Switch::SlowTime).hold(Button::Shoot, 30);
    assert!(first.world.results.score > 0 && first.world.player.charge.points > 0);

    let (again, cold) = (draft.start_with(&Setup::default().retry(&first.world.results)), draft.start());
    assert_eq!(again.world.hash(), cold.world.hash());
    let kept = curtain_runtime::world::Results { retries: 1, lives_lost: 1, bombs_used: 1, ..cold.world.results };
    assert_eq!(again.world.results, kept);
}
