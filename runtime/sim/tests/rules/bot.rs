//! The bot, the danger map, balance runs, and runs that finish by themselves.

use std::sync::Arc;

use curtain_runtime::balance::{self, Plan};
use curtain_runtime::danger::{HeatMap, safe_share};
use curtain_runtime::math::vec2;
use curtain_runtime::pilot::{Bot, Idle, Skill, fly};
use curtain_runtime::replay::Replay;
use curtain_runtime::run::{MarkKind, Run, Timeline, WaitRange, wait_ranges};
use curtain_runtime::world::{Cue, Outcome, Results};
use curtain_runtime::{Progress, Setup, World};
use curtain_shared::model::Rank;

use crate::harness::*;

/// A wall of bullets 8 px apart that comes down the whole playfield, with a gap of this width around `x`.
fn wall(x: f32, gap: f32) -> Draft {
    let piece = |from: f32, to: f32| {
        let (count, length, middle) = (((to - from) / 8.0).ceil(), to - from, f32::midpoint(from, to));
        format!("Fire(shape: Line(count: {count}, length: {length}), x: {middle})")
    };
    let pieces = [piece(-8.0, x - gap / 2.0), piece(x + gap / 2.0, 824.0)].join(",");
    Draft::solo_at(vec2(0.0, -5.0), &format!(r#"states: {{"a": (enter: [{pieces}, Vanish])}}"#))
}

fn flown(draft: &Draft, skill: Skill, ticks: u32) -> Results {
    let Play { game, mut world } = draft.start();
    fly(&game, &mut world, &mut Bot::new(skill), ticks, |_, _| {});
    world.results
}

/// Aimed fans, spirals, a sweeping laser and rammers.
pub fn gauntlet() -> Draft {
    let boss = r#"values: {"hp": 150}, states: {"a": (move: Wander(speed: 1, bottom: 200), emitters: [
        (period: 6, spin: 1.7, shape: Arc(count: 9, width: 360), bullet: (speed: 2.5)),
        (period: 25, aim: true, always_aim: true, shape: Random(count: 7, width: 50, extra_speed: 2)),
        (period: 200, aim: true, always_aim: true, laser: (duration: 30))])}"#;
    Draft::empty()
        .class("boss", boss)
        .generator("rammers", (2.0, BOTTOM), r#"class: "suicide", count: 4, overrides: {"speed": 2}"#)
        .generator("boss", (8.0, BOTTOM - 20.0), r#"class: "boss""#)
}

#[test]
fn a_solid_wall_beats_the_best_bot_and_is_marked() {
    let results = flown(&wall(100.0, 0.0), Skill::Best, 500);
    assert_eq!((results.bombs_used, results.lives_lost), (1, 0), "it bombs as a last resort");
    let mut run = Run::new(Arc::new(wall(100.0, 0.0).game()), Setup::default()).unwrap();
    run.finish(&mut Bot::new(Skill::Best), true, |run| run.end() < 500);
    assert!(Timeline::of(&run).marks.iter().any(|mark| matches!(mark.kind, MarkKind::HitIgnored(_))));
}

#[test]
fn the_same_wall_with_one_gap_is_passed_with_no_hit_or_bomb() {
    for x in [30.0, 100.0, 333.0, 555.0, 790.0] {
        let results = flown(&wall(x, 16.0), Skill::Best, 500);
        assert_eq!((results.bombs_used, results.lives_lost), (0, 0), "{x}");
        assert!(results.grazes > 0);
    }
}

#[test]
fn the_best_bot_wins_a_hard_stage_untouched_where_a_novice_does_not() {
    let [novice, best] = [Skill::Novice, Skill::Best].map(|skill| flown(&gauntlet(), skill, 20_000));
    assert_eq!((best.outcome, best.lives_lost, best.bombs_used), (Outcome::Won, 0, 0));
    assert!(novice.lives_lost + novice.bombs_used > 0);
}

#[test]
fn only_the_best_bot_knows_of_a_shot_before_it_is_fired() {
    let ambush = Draft::solo_at(
        vec2(408.0, 0.0),
        r#"values: {"hp": 1e6}, emitters: [(delay: 100, volleys: 1, bullet: (speed: 200))]"#,
    );
    let lost = Skill::ALL.map(|skill| flown(&ambush, skill, 300).lives_lost);
    assert_eq!(lost, [1, 1, 1, 0]);
}

#[test]
fn the_bot_collects_pickups_and_charges_its_shots() {
    let draft = Draft::solo(r#"values: {"hp": 60}"#).preset("buster").event("p", (15.0, BOTTOM), "Pickup(Score)");
    for skill in Skill::ALL {
        let results = flown(&draft, skill, 1200);
        assert!(results.enemies_killed == 1 && results.shots_hit < 30 && results.score > 1000, "{skill:?} {results:?}");
    }
}

#[test]
fn the_bots_runs_are_small_ordinary_replays_and_always_the_same() {
    let game = gauntlet().game();
    for skill in Skill::ALL {
        let [first, second] = [(); 2].map(|()| {
            let (mut world, mut inputs) = (World::new(&game, &Setup::default()).unwrap(), Vec::new());
            fly(&game, &mut world, &mut Bot::new(skill), 1500, |input, _| inputs.push(input));
            let replay = Replay::record(&game, &Setup::default(), &inputs, 0).unwrap();
            assert_eq!(replay.hash, format!("{:016x}", world.hash()));
            replay
        });
        assert!(first == second && first.inputs.len() < 1500 / 4, "{skill:?}: {}", first.inputs.len());
    }
}

#[test]
fn the_heat_map_is_hot_ahead_of_a_wall_and_safe_in_its_gap_and_behind_it() {
    let calm = Draft::endless().start();
    assert_eq!(safe_share(&calm.game, &calm.world), 1.0);

    let mut play = wall(400.0, 60.0).spawn();
    play.wait(101);
    let map = HeatMap::of(&play.game, &play.world);
    let heat = |x: usize, y: usize| map.values[y * map.rows / 624 * map.columns + x * map.columns / 816];
    assert_eq!([heat(100, 298), heat(100, 270), heat(100, 420), heat(400, 330)], [1.0, 0.0, 0.0, 0.0]);
    assert!(heat(100, 320) > heat(100, 370) && heat(100, 370) > 0.0);
    // Half a second at speed 3, with both hitboxes, is a band 102 px high.
    let expected = 1.0 - 102.0 / 624.0 * (816.0 - 56.0) / 816.0;
    assert!((safe_share(&play.game, &play.world) - expected).abs() < 0.03);
}

#[test]
fn a_laser_is_dangerous_from_shortly_before_it_hurts() {
    let mut play = Draft::solo(r#"values: {"harmless": true}, emitters: [(volleys: 1, laser: (warning: 60))]"#).spawn();
    let is_safe = [10, 30, 100].map(|ticks| {
        play.wait(ticks);
        safe_share(&play.game, &play.world) == 1.0
    });
    assert_eq!(is_safe, [true, false, true]);
}

#[test]
fn balance_has_a_cell_for_each_ship_rank_and_difficulty_and_names_the_killer() {
    // A beam as wide as the playfield, on hard only. No bomb comes in time for a bot that has to see it first.
    let doom = r#"emitters: [(period: 200, volleys: 9, laser: (warning: 0, duration: 1), bullet: (radius: 512))],
        states: {"a": (on: [(when: After(5), actions: [Vanish])])}"#;
    let game = Draft::empty()
        .settings(r#"difficulties: ["easy", "hard"]"#)
        .class("doom", doom)
        .generator("fry", (8.0, BOTTOM), "")
        .event("doom", (8.0, BOTTOM), r#"Generator(class: "doom", count: 3, period: 9), difficulties: ["hard"]"#)
        .game();
    let (plan, progress) = (Plan { seeds: 2, ..Plan::default() }, Progress::default());
    let cells = balance::run(&game, &plan, &progress).unwrap();
    assert_eq!((cells.len(), progress.fraction()), (10, 1.0));
    assert!(cells[..5].iter().all(|cell| cell.tally.clear_rate == 1.0 && cell.first_death.is_none()));

    let (weak, strong) = (&cells[5], &cells[9]);
    assert_eq!(
        (weak.rank, &*weak.difficulty, weak.tally.clear_rate, weak.tally.lives_lost),
        (Rank::D, "hard", 0.0, 3.0)
    );
    assert_eq!((&*weak.deaths[0].generator, weak.deaths[0].count), ("doom", 6));
    assert_eq!((strong.rank, strong.tally.clear_rate, strong.tally.bombs_used), (Rank::S, 1.0, 3.0));
    assert_eq!(serde_json::to_value(weak).unwrap()["rank"], "D");

    let mut again = World::new(&game, &weak.setup).unwrap();
    fly(&game, &mut again, &mut Bot::new(plan.skill), weak.first_death.unwrap(), |_, _| {});
    assert!(again.results.lives_lost == 1 && again.cues.iter().any(|cue| matches!(cue, Cue::Death(_))));

    progress.cancel();
    assert_eq!(balance::run(&game, &plan, &progress).unwrap(), []);
}

#[test]
fn a_wait_that_never_ends_is_no_clear_and_a_forecast_skips_it() {
    let draft = Draft::empty().class("post", "").stage("scroll_speed: 0");
    let game =
        Arc::new(draft.generator("a", (1.0, BOTTOM), r#"class: "post", sync: true"#).rule("spawn_y", -200.0).game());
    let cells = balance::run(&game, &Plan { seeds: 1, ..Plan::default() }, &Progress::default()).unwrap();
    assert!(cells.iter().all(|cell| cell.tally.clear_rate == 0.0 && cell.tally.ticks < 3000.0));
    let mut run = Run::new(game, Setup::default()).unwrap();
    run.finish(&mut Idle, true, |_| true);
    assert!(run.head().is_over() && Timeline::of(&run).bars[0].open_ended);
}

#[test]
fn a_wait_that_the_last_life_cuts_short_is_not_open_ended() {
    let sniper = r#"states: {"a": (emitters: [(period: 10, aim: true, bullet: (speed: 8))])}"#;
    let draft = Draft::empty().class("it", sniper).generator("a", (1.0, BOTTOM), r#"class: "it", sync: true"#);
    let mut run = Run::new(Arc::new(draft.rule("spawn_y", 50.0).game()), Setup::default()).unwrap();
    run.finish(&mut Idle, false, |_| true);
    let timeline = Timeline::of(&run);
    assert_eq!((run.head().results.outcome, timeline.bars[0].ticks.end), (Outcome::Lost, run.end()));
    assert!(!timeline.bars[0].open_ended && timeline.spans.iter().all(|span| !span.open_ended));
}

#[test]
fn a_waits_range_runs_from_shooting_on_sight_to_never_shooting() {
    let falling = r#"states: {"a": (move: Straight(speed: 2))}"#;
    let game = Draft::empty().class("it", falling).generator("a", (1.0, BOTTOM), r#"class: "it", sync: true"#).game();
    // It shows at y = -16 and is gone past 640, from -48 in its first tick.
    assert_eq!(
        wait_ranges(&game, &Setup::default(), || true)[&game.stages[0].find_event("a").unwrap()],
        WaitRange { shortest: Some(17), longest: Some(345) }
    );
}
