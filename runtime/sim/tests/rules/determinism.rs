//! The same game, seed and inputs give the same hashes, however the world got there.

use std::sync::Arc;

use curtain_runtime::math::{Dice, Rng};
use curtain_runtime::replay::Replay;
use curtain_runtime::run::Run;
use curtain_runtime::world::bullets::instruction_sets;
use curtain_runtime::{Buttons, Game, Input, Setup, Switch, World};
use curtain_shared::model::Button;
use curtain_shared::pack;
use proptest::prelude::*;

use crate::harness::*;

const TICKS: usize = 1000;

const STORM: &str = r#"states: {"a": (move: Wander(), emitters: [
    (period: 5, shape: Random(count: 30, width: 360), bullet: (turn: 0.3, acceleration: 0.01)),
    (period: 9, rnd: true, always_aim: true, shape: Arc(count: 40, width: 360)),
    (period: 30, bullet: (homing: 1, then: (after: 40, shape: Burst(count: 5)))),
    (period: 200, aim: true, laser: (turn: 0.2))], patterns: [(pattern: "tangle")])}"#;

const TANGLE: &str = r#"variables: {"turn": ()}, steps: [Together([
    Repeat(steps: [Set(variable: "turn", to: "turn + roll(0, 9)"), Wait(7), Fire(shape: Ring(count: 5), angle: "turn",
        bullet: (edges: Bounce(), steps: [Turn(from: Aimed, over: 20), Drift(y: 1), Wait(25), Fire(from: Own), Vanish]))]),
    Repeat(steps: [Fire(from: Aimed, bullet: (trail: 20, homing: 0.3, turn: "sin(bullet.time * 9) * 3")), Wait(45)])])]"#;

/// Random draws, summons, lasers and every kind of bullet, and a class that a pack leaves out.
fn busy() -> Draft {
    Draft::wave(r#"class: "storm", overrides: {"hp": 300}"#)
        .class("storm", STORM)
        .pattern("tangle", TANGLE)
        .class("a_spare", r#"emitters: [(bullet: (sprite: "psi", kind: "spare"))]"#)
        .generator("boss", (8.0, BOTTOM - 20.0), r#"class: "warlord", overrides: {"pattern_time": 50}"#)
        .rule("lives", 99.0)
        .preset("hero")
}

fn inputs(seed: u64) -> Vec<Input> {
    let mut rng = Rng(seed);
    let mut inputs: Vec<_> = std::iter::repeat_with(|| Input {
        buttons: Buttons::ALL.into_iter().filter(|_| rng.unit() < 0.3).collect(),
        direction: (rng.between(-100.0, 100.0) as i8, rng.between(-100.0, 100.0) as i8),
        shield: rng.unit() < 0.8,
        ..Input::default()
    })
    .flat_map(|input| [input; 10])
    .take(TICKS)
    .collect();
    inputs[300].switch = Some(Switch::SlowTime);
    inputs[400] = Input { click: Some((30, 600)), ..Input::default() };
    inputs
}

fn fresh(game: &Game) -> World {
    World::new(game, &Setup::default()).unwrap()
}

fn hashes(game: &Game, world: &mut World, inputs: &[Input]) -> Vec<u64> {
    let step = |input: &Input| {
        world.step(game, *input);
        world.hash()
    };
    inputs.iter().map(step).collect()
}

#[test]
fn a_clone_a_pack_and_every_vector_width_all_agree_with_the_straight_run() {
    let (project, inputs) = (busy().project(), inputs(1));
    let game = Game::compile(&project);
    let mut world = fresh(&game);
    let straight = hashes(&game, &mut world, &inputs);
    assert!(world.results.peak_bullets > 500 && world.results.shots_hit > 0 && world.results.bombs_used > 0);

    let mut world = fresh(&game);
    for (inputs, expected) in inputs.chunks(97).zip(straight.chunks(97)) {
        let snapshot = world.clone();
        hashes(&game, &mut world, &self::inputs(2)[..50]);
        world = snapshot;
        assert_eq!(hashes(&game, &mut world, inputs), expected);
    }

    let packed = Game::compile(&pack::read("a.ron", pack::write(&project, &["stage"]).as_bytes()).unwrap());
    assert!(packed.classes.len() < game.classes.len());
    assert_eq!(hashes(&packed, &mut fresh(&packed), &inputs), straight);

    for (name, level) in instruction_sets() {
        let mut world = fresh(&game);
        world.enemy_bullets.use_instructions(level);
        world.ship_bullets.use_instructions(level);
        assert_eq!(hashes(&game, &mut world, &inputs), straight, "{name}");
    }
}

#[test]
fn a_warm_tick_allocates_nothing() {
    let waves = r#"class: "gunner", count: 10000, period: 20"#;
    let storm =
        Draft::wave(r#"class: "storm", overrides: {"hp": 1e6}"#).class("storm", STORM).pattern("tangle", TANGLE);
    let draft = storm.generator("waves", (8.5, BOTTOM), waves);
    let input = Input { shield: true, ..holding(Button::Shoot) };
    let mut play = draft.start();
    let before = play.run(input, 12_000).world.results.clone();
    assert_eq!(allocation_counter::measure(|| _ = play.run(input, 1000)).count_total, 0);
    let after = &play.world.results;
    assert!(after.bullets_fired > before.bullets_fired && after.enemies_killed > before.enemies_killed);
}

#[test]
fn the_comparison_fails_on_a_tiny_nudge_or_another_seed() {
    let (game, inputs) = (busy().game(), inputs(1));
    let mut world = fresh(&game);
    hashes(&game, &mut world, &inputs[..200]);
    let mut nudged = world.clone();
    nudged.actors[0].position.x += 0.001;
    assert_ne!(hashes(&game, &mut nudged, &inputs[..1]), hashes(&game, &mut world, &inputs[..1]));
    let mut reseeded = World::new(&game, &Setup { seed: 1, ..Setup::default() }).unwrap();
    assert_ne!(hashes(&game, &mut reseeded, &inputs), hashes(&game, &mut fresh(&game), &inputs));
}

#[test]
fn harmless_edits_leave_the_hashes_alone() {
    let class = |before: &str, first: &str, signal: &str| {
        format!(
            r#"start: "{first}", states: {{{before} "{first}": (enter: [Signal(name: "{signal}")], emitters: [()],
                on: [(when: Heard("{signal}"), go: "next", once: true)]), "next": (move: Wander(), emitters: [(period: 9)])}}"#
        )
    };
    let played = |draft: Draft| {
        let game = draft.game();
        hashes(&game, &mut fresh(&game), &inputs(1))
    };
    let plain = played(Draft::solo(&class("", "first", "go")));
    let unused =
        r#""unused": (emitters: [(bullet: (sprite: "psi", kind: "spare"))], on: [(when: Heard("x"), once: true)]),"#;
    assert_eq!(played(Draft::solo(&class(unused, "first", "go"))), plain);
    assert_eq!(played(Draft::solo(&class("", "renamed", "also_renamed")).class("a_new_one", "")), plain);
    assert_eq!(played(Draft::solo(&class("", "first", "go")).settings(r#"variables: {"unused": ()}"#)), plain);
    assert_eq!(played(Draft::solo(&class("", "first", "go")).event("a", (1.0, BOTTOM), "Message()")), plain);
}

#[test]
fn rows_that_are_added_at_the_far_end_leave_the_hashes_alone() {
    let played = |rows: f64, fields: &str| {
        let draft = Draft::empty().stage(&format!("rows: {rows}, {fields}"));
        let draft = draft.generator("air", (5.0, rows - 15.0), r#"class: "gunner", count: 3, sync: true"#);
        let draft = draft.generator("ground", (9.0, rows - 20.0), r#"class: "gunner", ground: true"#);
        let game = draft.generator("last", (1.0, rows - 200.0), "").game();
        hashes(&game, &mut fresh(&game), &inputs(1))
    };
    for fields in ["", "aligned: true", "looping: true"] {
        assert_eq!(played(300.0, fields), played(377.0, fields), "{fields}");
    }
}

#[test]
fn what_only_shows_later_changes_the_hash_at_once() {
    let first_hash = |entry: &str| {
        let class = format!(r#"variables: {{"v": ()}}, states: {{"a": (enter: [{entry}])}}"#);
        Draft::solo(&class).spawn().world.hash()
    };
    for (one, other) in [
        ("Fire(bullet: (speed: 1))", "Fire(bullet: (speed: 2))"),
        ("Fire(bullet: (lifetime: 50))", "Fire(bullet: (lifetime: 60))"),
        ("Signal()", "SetHome"),
        (r#"Set(variable: "v", to: 1)"#, "SetHome"),
        // The draw leaves nothing behind but the state of the random stream.
        (r#"Set(variable: "v", to: "roll(0, 0)")"#, "SetHome"),
    ] {
        assert_ne!(first_hash(one), first_hash(other), "{one}");
    }
}

#[test]
fn adding_a_wave_leaves_the_others_random_numbers_alone() {
    let probe = Draft::wave(r#"class: "probe""#);
    let place =
        |draft: Draft| draft.spawn().wait(400).world.enemies().find(|enemy| enemy.health.hp == 1.0).unwrap().position;
    let with_more = probe.clone().generator("a", (1.0, BOTTOM), r#"class: "probe", overrides: {"hp": 2}"#);
    assert_eq!(place(with_more), place(probe));
}

#[test]
fn a_replay_round_trips_and_plays_to_the_same_hash() {
    let (game, inputs) = (busy().game(), inputs(3));
    let recorded = Replay::record(&game, &Setup::default(), &inputs, 0).unwrap();
    let read = Replay::read("a.ron", recorded.to_ron().as_bytes()).unwrap();
    assert_eq!((&read, read.inputs().collect()), (&recorded, inputs.clone()));
    let playback = read.play(&game, u32::MAX, |_, _| {}).unwrap();
    assert_eq!(playback.differs_at, None);
    assert_eq!(hashes(&game, &mut fresh(&game), &inputs).last(), Some(&playback.world.hash()));
}

#[test]
fn a_replay_names_the_first_tick_that_differs_in_a_changed_stage() {
    let replay = Replay::record(&Draft::endless().game(), &Setup::default(), &[Input::default(); 500], 0).unwrap();
    let changed = Draft::endless().generator("new", (1.0, BOTTOM - 20.0), "");
    let tick = changed.start().world.tick + 200;
    let playback = replay.play(&changed.game(), u32::MAX, |_, _| {}).unwrap();
    assert_eq!(playback.differs_at, Some(tick));
    assert!(playback.complaint().unwrap().contains(&format!("tick {tick} ")));
}

#[test]
fn a_replay_that_is_too_long_or_too_new_is_refused() {
    for (text, cause) in [("Replay(inputs: [(ticks: 4000000000)])", "at most"), ("Replay(version: 99)", "newer")] {
        assert!(Replay::read("a.ron", text.as_bytes()).unwrap_err().message.contains(cause));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn seeking_to_any_tick_equals_playing_to_it(
        seed: u64,
        cut in 0..TICKS,
        ticks in prop::collection::vec(0..TICKS as u32 + 50, 40),
    ) {
        let (game, inputs) = (Arc::new(busy().game()), inputs(seed));
        let played = [vec![fresh(&game).hash()], hashes(&game, &mut fresh(&game), &inputs)].concat();
        let mut run = Run::new(game, Setup::default()).unwrap();
        inputs[..cut].iter().chain(&[Input::default(); 200]).for_each(|input| run.push(*input));
        run.truncate(cut as u32);
        inputs[cut..].iter().for_each(|input| run.push(*input));
        let mut world = run.world_at(0);
        for tick in ticks.into_iter().flat_map(|tick| [tick, tick + 3]) {
            run.seek(&mut world, tick);
            prop_assert_eq!(world.hash(), played[TICKS.min(tick as usize)]);
        }
    }
}
