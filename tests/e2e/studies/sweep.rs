//! `curtain sweep`.

use curtain_runtime::attempt::{Entrant, Tally};
use curtain_runtime::pilot::Skill;
use curtain_runtime::{Game, Progress, Setup};
use curtain_shared::disk;
use curtain_tests::folder::Scratch;

use super::{with_storm, write_storm};

/// How average bots fare once the number is written into the stage's file.
fn played_with(folder: &Scratch, shots: f64, seeds: std::ops::Range<u64>) -> Tally {
    write_storm(folder, "set", |text| text.replace(r#""shots": 20"#, &format!(r#""shots": {shots}"#)));
    let game = Game::compile(&disk::open(&folder.path("set")).unwrap().project);
    let attempts = Entrant::new(Setup::default(), Skill::Average).attempts(&game, seeds, &Progress::default());
    Tally::of(&attempts.unwrap().unwrap())
}

#[test]
fn each_row_is_what_the_edited_project_gives_and_denser_rings_are_harder() {
    let folder = with_storm();
    let before = folder.snapshot();
    let rows =
        folder.run("sweep @game --stage bay --event eye --param shots --values 180,5,80 --seeds 15 --json").json();
    assert!(folder.snapshot() == before);
    for (row, value) in rows.as_array().unwrap().iter().zip([180.0, 5.0, 80.0]) {
        let Tally { clear_rate, lives_lost, ticks, .. } = played_with(&folder, value, 0..15);
        for (field, expected) in
            [("value", value), ("runs", 15.0), ("clear_rate", clear_rate), ("lives_lost", lives_lost), ("ticks", ticks)]
        {
            assert!((row[field].as_f64().unwrap() - expected).abs() < 1e-9, "{field} of {row}");
        }
    }
    assert!([1, 2, 0].map(|row| rows[row]["lives_lost"].as_f64().unwrap()).is_sorted_by(|a, b| a < b), "{rows}");
}

#[test]
fn a_generators_own_numbers_are_swept_too() {
    let rows =
        with_storm().run("sweep @game --event eye --param delay --values 0,90 --skill best --seeds 1 --json").json();
    assert_eq!(rows[1]["ticks"].as_f64().unwrap() - rows[0]["ticks"].as_f64().unwrap(), 90.0);
}

#[test]
fn a_tuned_value_meets_its_target_on_fresh_seeds_and_one_much_harder_does_not() {
    // Neither the search nor its own check has used these.
    const FRESH: std::ops::Range<u64> = 777_000..777_200;
    let folder = with_storm();
    for flawless in [false, true] {
        let goal = if flawless { "0.5 --flawless" } else { "0.8" };
        let found = folder.run(&format!("sweep @game --event eye --param shots --values 2,200 --json --target {goal}"));
        let value = found.json()[0]["value"].as_f64().unwrap();
        let meets = |value| {
            let tally = played_with(&folder, value, FRESH);
            if flawless { tally.flawless_rate >= 0.5 } else { tally.clear_rate >= 0.8 }
        };
        assert!(meets(value) && !meets((value * 1.7).min(200.0)), "{goal}: {value}");
    }
}

#[test]
fn what_cannot_be_swept_is_refused_by_name() {
    let folder = with_storm();
    for (options, status, words) in [
        ("--event eya --param shots --values 1", 1, r#"Did you mean "eye""#),
        ("--event eye --param shot --values 1", 1, r#"Did you mean "shots""#),
        ("--event eye --param sprite --values 1", 1, "no number"),
        ("--event eye --param shots --values 1,201", 1, "the limit is 200"),
        ("--event eye --param count --values 1.5", 1, "whole number"),
        ("--event eye --param count --values 4000000000", 1, "out of range"),
        ("--event eye --param shots --values 1,nan", 2, "expected numbers"),
        ("--event eye --param shots --values 1 --seeds 0", 2, "--seeds"),
        ("--event eye --param shots --values 1,2 --target 1", 2, "0.95"),
        ("--event eye --param shots --values 1,2 --target 0.3", 1, "Both 1 and 2"),
        ("--event eye --param shots --values 199,200 --target 0.9 --flawless", 1, "Neither 199 nor 200"),
    ] {
        let output = folder.run(&format!("sweep @game {options}"));
        assert!(output.status == status && output.err.contains(words), "{options}: {output:?}");
    }
}

#[test]
fn a_sweep_that_begins_at_a_card_ends_with_it() {
    let folder = with_storm();
    let cards = r#"(values: {"boss": true, "warning": false, "harmless": true}, params: {"shots": (default: 1)},
        states: {"short": (card: (time: 60, survival: true)), "long": (card: (time: 3000, survival: true))})"#;
    folder.write("game/classes/storm.ron", cards);
    let ticks = |options: &str| {
        let rows = folder.run(&format!("sweep @game --event eye --param shots --values 1 --seeds 1 --json{options}"));
        rows.json()[0]["ticks"].as_f64().unwrap()
    };
    assert!(ticks(" --card short") < 3000.0 && ticks("") > 3060.0);
}
