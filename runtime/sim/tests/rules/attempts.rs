//! What the bot's attempts say about a stage, and their journals.

use std::collections::BTreeSet;
use std::sync::Arc;

use curtain_runtime::attempt::{Attempt, Entrant, Tally, interval};
use curtain_runtime::journal::{Blame, IncidentKind, Milestones, edition};
use curtain_runtime::pilot::{Idle, Shooter, Skill};
use curtain_runtime::replay::{Note, Replay};
use curtain_runtime::run::{Run, Timeline};
use curtain_runtime::{Game, Input, Progress, Setup, Switch};
use curtain_shared::pack;

use crate::bot::gauntlet;
use crate::harness::*;

/// Ten seconds of rings and aimed shots, with no random draw.
pub fn rings(count: u32) -> Draft {
    let class = format!(
        r#"values: {{"hp": 1e6}}, states: {{"a": (on: [(when: After(600), actions: [Vanish])], emitters: [
            (period: 20, spin: 0.37, shape: Ring(count: {count}), bullet: (speed: 4, radius: 5)),
            (period: 30, aim: true, always_aim: true, bullet: (speed: 5))])}}"#
    );
    Draft::empty().rule("spawn_y", 150.0).class("it", &class).generator("it", (8.5, BOTTOM), r#"class: "it""#)
}

/// Twenty seconds of rings of these bullets.
fn volleys_of(bullet: &str) -> Draft {
    let class = r#"values: {"hp": 1e6}, states: {"a": (on: [(when: After(1200), actions: [Vanish])], patterns: [(pattern: "p")])}"#;
    let steps = format!(
        r#"steps: [Repeat(steps: [Fire(shape: Ring(count: 9), angle: "loop.number * 23", bullet: ({bullet})), Wait(40)])]"#
    );
    let draft = Draft::empty().rule("spawn_y", 150.0).pattern("p", &steps).class("it", class);
    draft.generator("it", (8.5, BOTTOM), r#"class: "it""#)
}

fn attempts(game: &Game, skill: Skill, runs: u64) -> Vec<Attempt> {
    let entrant = Entrant { continues: 10, ..Entrant::new(Setup::default(), skill) };
    entrant.attempts(game, 0..runs, &Progress::default()).unwrap().unwrap()
}

#[test]
fn each_seed_is_another_player_even_where_the_stage_draws_nothing() {
    let game = rings(40).game();
    for skill in Skill::ALL {
        let flight = |seed| {
            let mut directions = Vec::new();
            let entrant = Entrant::new(Setup::default(), skill).with_seed(seed);
            let record = |input: Input, _: &_| {
                directions.push(input.direction);
                true
            };
            entrant.attempt(&game, record).unwrap();
            directions
        };
        assert_eq!((0..5).map(flight).collect::<BTreeSet<_>>().len(), 5, "{skill:?}");
        assert_eq!(flight(3), flight(3));
    }
}

#[test]
fn each_skill_loses_fewer_lives_than_the_one_below() {
    let snake =
        r#"speed: 2.5, trail: 36, steps: [Repeat(steps: [Curve(turn: "if(loop.number % 2, -3, 3)"), Wait(30)])]"#;
    for draft in [rings(90), gauntlet(), volleys_of(snake), volleys_of("speed: 3, homing: 0.8, lifetime: 300")] {
        let game = draft.game();
        let lost = Skill::ALL
            .map(|skill| Tally::of(&attempts(&game, skill, if skill == Skill::Best { 3 } else { 60 })).lives_lost);
        assert!(lost.is_sorted_by(|worse, better| worse > better || *worse == 0.0 && *better == 0.0), "{lost:?}");
        assert!(lost[1] > 0.0, "{lost:?}");
    }
}

#[test]
fn a_stage_with_denser_rings_is_rated_harder() {
    let [sparse, dense] = [20, 120].map(|count| Tally::of(&attempts(&rings(count).game(), Skill::Average, 40)));
    let most = sparse.lives_lost + sparse.lives_lost_margin.unwrap();
    let least = dense.lives_lost - dense.lives_lost_margin.unwrap();
    assert!(most < least && sparse.clear_rate >= dense.clear_rate, "{sparse:?} {dense:?}");
}

#[test]
fn runs_that_all_agree_still_leave_a_margin() {
    let tally = Tally::of(&attempts(&rings(1).game(), Skill::Best, 2));
    assert!(tally.lives_lost == 0.0 && (tally.lives_lost_margin.unwrap() - 3.8415 / 5.8415).abs() < 1e-4, "{tally:?}");
}

#[test]
fn a_rates_interval_is_wilsons() {
    // With no failure in n runs, the lower end is n / (n + 1.96²). The last is worked out by the formula.
    let cases = [(1.0, 3, 3.0 / 6.8415, 1.0), (0.0, 10, 0.0, 3.8415 / 13.8415), (0.5, 100, 0.4038, 0.5962)];
    for (rate, runs, low, high) in cases {
        let found = interval(rate, runs);
        assert!((found.0 - low).abs() < 1e-4 && (found.1 - high).abs() < 1e-4, "{found:?}");
    }
}

#[test]
fn the_bot_sees_that_a_laser_moves_with_its_owner() {
    // Its warning begins 120 px to the left of the ship, and it hurts as it passes.
    let class = r#"values: {"hp": 1e6, "harmless": true}, states: {"a": (move: Straight(speed: 2, angle: 0),
        emitters: [(volleys: 1, bullet: (radius: 9), laser: (warning: 60, duration: 10))])}"#;
    let mut play = Draft::solo_at(curtain_runtime::math::vec2(288.0, 100.0), class).spawn();
    play.wait(40);
    let map = curtain_runtime::danger::HeatMap::of(&play.game, &play.world);
    let heat = |x: usize| map.values[map.rows * 3 / 4 * map.columns + x * map.columns / 816];
    assert!(heat(415) > 0.0 && heat(370) == 0.0);
}

/// A wave that never fires, and 20 rows on, a boss whose second card fires one fast shot at the ship after 100 ticks.
fn duel(lead: f64) -> Draft {
    let boss = r#"values: {"boss": true, "warning": false}, states: {
        "Calm": (card: (hp: 1e6, time: 50, pause: 0)),
        "Storm": (card: (hp: 1e6, time: 900, pause: 0), patterns: [(pattern: "snipe")])}"#;
    Draft::empty()
        .pattern("snipe", "steps: [Wait(100), Fire(angle: 90, bullet: (speed: 100))]")
        .class("boss", boss)
        .generator("fry", (1.0, BOTTOM), r#"overrides: {"period": 9999}"#)
        .generator("duel", (8.5, BOTTOM - lead), r#"class: "boss", sync: true"#)
}

fn idle_run(draft: &Draft, shield: bool) -> Run {
    let mut run = Run::new(Arc::new(draft.game()), Setup::default()).unwrap();
    run.finish(&mut Idle, shield, |_| true);
    run
}

#[test]
fn a_card_that_has_to_be_outlasted_is_no_stall_unless_it_has_no_limit() {
    let with_card = |card: &str| {
        let boss = format!(r#"values: {{"harmless": true}}, states: {{"a": (card: ({card}))}}"#);
        Draft::empty().class("boss", &boss).generator("it", (8.5, BOTTOM), r#"class: "boss", sync: true"#)
    };
    for card in ["survival: true", "survival: true, time: 4000"] {
        assert!(attempts(&with_card(card).game(), Skill::Average, 1)[0].is_clear, "{card}");
    }
    let is_skipped =
        |card| idle_run(&with_card(card), true).inputs().iter().any(|input| input.switch == Some(Switch::SkipWait));
    assert_eq!(["time: 4000", "time: 0"].map(is_skipped), [false, true]);
}

#[test]
fn a_death_is_blamed_on_its_card_and_pattern_and_found_again_in_a_changed_stage() {
    let run = idle_run(&duel(20.0), false);
    let journal = Replay::record(run.game(), run.setup(), run.inputs(), 0).unwrap().journal.unwrap();
    let (death, blame) = journal.deaths().next().unwrap();
    let Blame { generator, class, card, pattern, crash, .. } = blame.clone();
    assert_eq!([generator, class, card, pattern], ["duel", "boss", "Storm", "snipe"]);
    assert_eq!(
        (crash, blame.to_string().as_str(), death.at),
        (false, "boss, card Storm, pattern snipe", (408.0, 561.6))
    );

    let placed = |draft: &Draft| {
        let run = idle_run(draft, true);
        let stage = &run.game().stages[0];
        Milestones::of(run.game(), stage, &Timeline::of(&run), run.samples()).place(&death.when, run.samples())
    };
    assert_eq!(placed(&duel(20.0)), Some(death.tick));
    // At 0.1 rows a tick, 30 more rows take 300 ticks.
    assert_eq!(placed(&duel(50.0)), Some(death.tick + 300));
}

#[test]
fn a_moment_whose_event_is_gone_keeps_its_way_from_the_start_in_a_longer_map() {
    let stage = |rows: f64, id: &str| {
        let draft = Draft::empty().stage(&format!("rows: {rows}")).event(id, (1.0, rows - 2.0), "Speed(0.1)");
        draft.generator("last", (1.0, rows - 50.0), "")
    };
    let notes = [Note { tick: 300, text: "here".into() }];
    let inputs = [Input::default(); 300];
    let replay = Replay::record_with_notes(&stage(60.0, "old").game(), &Setup::default(), &inputs, &notes).unwrap();
    let when = replay.journal.unwrap().incidents[0].when.clone();
    assert_eq!(when.since.event, "old");

    let run = idle_run(&stage(90.0, "new"), true);
    let milestones = Milestones::of(run.game(), &run.game().stages[0], &Timeline::of(&run), run.samples());
    assert_eq!(milestones.place(&when, run.samples()), Some(300));
}

#[test]
fn in_its_own_run_each_death_lies_on_its_tick_though_the_ship_was_away_between() {
    let run = idle_run(&rings(90).rule("invincible_time", 10.0).rule("rise_speed", 1.0), false);
    let journal = Replay::record(run.game(), run.setup(), run.inputs(), 0).unwrap().journal.unwrap();
    let milestones = Milestones::of(run.game(), &run.game().stages[0], &Timeline::of(&run), run.samples());
    assert!(journal.deaths().count() > 1);
    for (death, _) in journal.deaths() {
        assert_eq!(milestones.place(&death.when, run.samples()), Some(death.tick));
    }
}

#[test]
fn a_journal_has_notes_bombs_and_quits_and_tells_of_switches() {
    let game = Draft::endless().game();
    let mut inputs = vec![Input::default(); 300];
    inputs[199] = holding(curtain_shared::model::Button::Bomb);
    inputs.push(Input { switch: Some(Switch::GiveUp), ..Input::default() });
    let notes = [Note { tick: 250, text: "a \"dull\"\nstretch".into() }];
    let replay = Replay::record_with_notes(&game, &Setup::default(), &inputs, &notes).unwrap();
    let journal = Replay::read("run", replay.to_ron().as_bytes()).unwrap().journal.unwrap();
    let incidents: Vec<_> = journal.incidents.iter().map(|incident| (incident.tick, incident.kind.clone())).collect();
    let note = IncidentKind::Note(notes[0].text.clone());
    assert_eq!(incidents, [(200, IncidentKind::Bomb), (250, note), (301, IncidentKind::Quit)]);
    assert!(!journal.switches);
    inputs[5].switch = Some(Switch::Lives(9));
    assert!(Replay::record(&game, &Setup::default(), &inputs, 0).unwrap().journal.unwrap().switches);
}

#[test]
fn an_edition_is_the_same_in_a_pack_and_differs_after_an_edit() {
    let draft = rings(20).file("stages/other.ron", "Stage()");
    let own = edition(&draft.game(), "stage");
    let packed = pack::write(&draft.project().for_testers(true), &["stage"]);
    assert_eq!(edition(&Game::compile(&pack::read("pack", packed.as_bytes()).unwrap()), "stage"), own);
    assert_eq!(edition(&rings(20).game(), "stage"), own, "another stage has no bearing");
    assert_ne!(edition(&rings(21).game(), "stage"), own);
    assert_ne!(edition(&draft.rule("lives", 4.0).game(), "stage"), own);
}

#[test]
fn two_runs_are_aligned_by_the_events_that_keep_their_order() {
    let milestones = |moved: f64| {
        let mut draft = Draft::empty().event("moved", (1.0, BOTTOM - moved), "Speed(0.1)");
        for (id, rows) in [("a", 10.0), ("b", 20.0), ("c", 30.0)] {
            draft = draft.generator(id, (1.0, BOTTOM - rows), "");
        }
        let mut run = Run::new(Arc::new(draft.game()), Setup::default()).unwrap();
        run.finish(&mut Shooter, true, |_| true);
        Milestones::of(run.game(), &run.game().stages[0], &Timeline::of(&run), run.samples())
    };
    let pairs = milestones(5.0).shared_with(&milestones(31.0));
    // Tick 0, the start, the three generators and the end.
    assert!(pairs.len() == 6 && pairs.iter().all(|(a, b)| a == b), "{pairs:?}");
}
