//! The bot on the command line.

use curtain_tests::folder::{Scratch, curtain};
use serde_json::Value;

/// One stage with this name, in which a lone enemy far from the ship leaves after a long lull.
fn game(stage: &str) -> Scratch {
    let events = r#"(id: "far", at: (0.5, 20), kind: Generator(overrides: {"period": 9999}))"#;
    let ship = curtain_shared::text::to_ron(&curtain_shared::builtin::builtin().ships["fighter"]);
    Scratch::with(&[
        ("project.ron", r#"Settings(difficulties: ["Easy", "Hard"])"#),
        (&format!("stages/{stage}.ron"), &format!("Stage(rows: 100, events: [{events}])")),
        ("ships/fighter.ron", &ship),
    ])
}

#[test]
fn balance_has_a_cell_for_each_difficulty_ship_and_rank_in_every_form() {
    let game = game("=sum");
    let cells: Value =
        serde_json::from_str(&curtain(&[&"balance", &game.root(), &"--json", &"--seeds", &"2"]).out).unwrap();
    let cells = cells.as_array().unwrap();
    assert_eq!(cells.iter().map(|cell| cell["rank"].as_str().unwrap()).collect::<String>(), "DCBASDCBAS");
    assert!(cells.iter().all(|cell| cell["clear_rate"] == 1.0 && cell["lives_lost"] == 0.0));
    // Wilson's interval for 2 of 2 begins at 2 / (2 + 1.96²).
    assert_eq!((&cells[0]["runs"], &cells[0]["clear_rate_high"]), (&2.into(), &1.0.into()));
    assert!((cells[0]["clear_rate_low"].as_f64().unwrap() - 0.3424).abs() < 1e-4);
    let csv = curtain(&[&"balance", &game.root(), &"--csv"]).out;
    assert_eq!(csv.lines().count(), 11);
    assert!(
        csv.lines().nth(1).unwrap().starts_with("'=sum,Easy,fighter,D,1,0,"),
        "a name stays text in a spreadsheet: {csv}"
    );
    assert!(curtain(&[&"balance", &game.root()]).out.contains("100%"));
    assert_eq!(curtain(&[&"balance", &game.root(), &"--stage", &"nowhere"]).status, 1);
}

#[test]
fn the_bots_run_is_an_ordinary_replay() {
    let game = game("one");
    let replay = game.path("run.ron");
    let flown = curtain(&[&"simulate", &game.root(), &"--pilot", &"bot", &"--record", &replay, &"--json"]);
    let replayed = curtain(&[&"simulate", &game.root(), &"--replay", &replay, &"--json"]);
    assert!(flown.out.contains("\"won\": true"));
    assert_eq!((replayed.status, replayed.out), (0, flown.out));
}

#[test]
fn check_with_play_adds_what_only_playing_shows() {
    let game = game("one");
    let warnings = |output: curtain_tests::folder::Output| serde_json::from_str::<Vec<Value>>(&output.out).unwrap();
    assert_eq!(warnings(curtain(&[&"check", &game.root(), &"--json"])), [0; 0]);
    let played = warnings(curtain(&[&"check", &game.root(), &"--json", &"--play"]));
    assert_eq!(played.len(), 2, "a lull of 80 rows, and a wave that threatens nobody: {played:?}");
    assert!(played.iter().all(|warning| warning["severity"] == "warning" && warning["file"] == "stages/one.ron"));
}

#[test]
fn the_table_names_the_deadliest_generator_by_its_class_and_row_and_json_by_its_id() {
    let folder = crate::studies::with_storm();
    let table = folder.run("balance @game --skill novice --seeds 2").out;
    assert!(table.contains(" × storm (storm ×1 on row 80)\n") && !table.contains("eye"), "{table}");
    assert_eq!(folder.run("balance @game --skill novice --seeds 2 --json").json()[0]["deaths"][0]["generator"], "eye");
}
