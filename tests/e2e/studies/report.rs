//! `curtain report`.

use curtain_runtime::replay::Replay;
use curtain_tests::folder::Scratch;
use serde_json::{Value, json};

use super::{trace, with_storm, write_storm};

/// Records a novice's run in `runs`, and gives the tick of each death in its trace, with where the ship last was.
fn record(folder: &Scratch, seed: u32) -> Vec<(u64, [f64; 2])> {
    let lines = trace(folder, &format!("@game --pilot bot --skill novice --seed {seed} --record @runs/{seed:03}.ron"));
    let deaths = lines.array_windows().filter(|[before, after]| before["ship"]["lives"] != after["ship"]["lives"]);
    let place = |line: &Value| ["x", "y"].map(|axis| line["ship"][axis].as_f64().unwrap());
    deaths.map(|[before, after]| (after["tick"].as_u64().unwrap(), place(before))).collect()
}

fn report(folder: &Scratch) -> Value {
    folder.run("report @game @runs --json").json()
}

#[test]
fn every_death_is_in_its_place_and_a_damaged_file_stops_no_other() {
    let folder = with_storm();
    let expected: Vec<_> = (0..12).flat_map(|seed| record(&folder, seed)).collect();
    let whole = folder.read("runs/000.ron");
    folder.write("runs/from Ann/cut.ron", &whole[..whole.len() / 2]);
    folder.write("runs/notes.txt", "not a run");
    folder.run("export @game -o @runs/game.pack.ron");

    let output = folder.run("report @game @runs --json");
    assert!(output.status == 0 && output.err.lines().count() == 1 && output.err.contains("cut.ron:"), "{output:?}");
    let found = output.json();
    assert_eq!((&found["runs"], &found["old_runs"]), (&12.into(), &0.into()));
    let deaths = found["deaths"].as_array().unwrap();
    assert!(deaths.len() == expected.len() && deaths.len() > 5, "{} of {}", deaths.len(), expected.len());
    for (death, (tick, [x, y])) in deaths.iter().zip(expected) {
        assert_eq!([&death["stage"], &death["generator"], &death["class"]], ["bay", "eye", "storm"]);
        // The ship flies on in the tick of its death.
        let distance = (death["x"].as_f64().unwrap() - x).hypot(death["y"].as_f64().unwrap() - y);
        assert!(death["tick"] == tick && distance < 8.0, "{death}");
    }
    let text = folder.run("report @game @runs").out;
    assert!(text.contains(&format!("{} × storm (storm ×1 on row 80)", deaths.len())), "{text}");
}

#[test]
fn an_old_run_still_tells_what_happened_and_one_with_switches_is_not_counted() {
    let folder = with_storm();
    folder.run("simulate @game --pilot idle --record @runs/fair.ron");
    let before = report(&folder)["deaths"].clone();
    assert_eq!((before.as_array().unwrap().len(), &before[0]["since_event"]), (2, &"eye".into()));

    write_storm(&folder, "game", |text| text.replace("(8.5, 80)", "(2, 60)"));
    folder.run("simulate @game --pilot idle --invincible --record @runs/god.ron");
    let after = report(&folder);
    assert_eq!([&after["runs"], &after["old_runs"], &after["runs_with_switches"]], [2, 1, 1]);
    let mut expected = before;
    expected.as_array_mut().unwrap().iter_mut().for_each(|death| death["old"] = true.into());
    assert_eq!(after["deaths"], expected);
    let text = folder.run("report @game @runs").out;
    for words in ["bay: 1 run, 0 won, 2 deaths, 0 bombs, 0 quits", "Not counted: 1 run with switches on", "Old: 1 run"]
    {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_replay_without_a_journal_is_played_and_an_arcade_runs_stages_all_count() {
    let folder = with_storm();
    folder.run("simulate @game --pilot idle --record @runs/a.ron");
    let with_journal = report(&folder);
    let replay = Replay::read("a", folder.read("runs/a.ron").as_bytes()).unwrap();
    folder.write("runs/a.ron", Replay { journal: None, ..replay.clone() }.to_ron());
    assert_eq!(report(&folder), with_journal);

    folder.write("runs/a.ron", Replay::of_run([replay.clone(), replay]).unwrap().to_ron());
    let run = report(&folder);
    assert_eq!((&run["runs"], run["deaths"].as_array().unwrap().len()), (&1.into(), 4));
}

#[test]
fn a_note_stays_text_on_a_terminal_and_in_json() {
    let folder = with_storm();
    let note = r#"(kind: Note("too\nhard \u{1b}[2J"), tick: 70)"#;
    folder.write("runs/a.ron", format!("Replay(journal: (incidents: [{note}, (kind: Quit, tick: 80)]))"));
    assert!(folder.run("report @game @runs").out.contains("Note at 0:01 in a.ron: too hard  [2J\n"));
    let found = report(&folder);
    assert_eq!([&found["notes"][0]["text"], &found["quits"][0]["tick"]], [&json!("too\nhard \u{1b}[2J"), &json!(80)]);
    assert_eq!(folder.run("report @game @nowhere").status, 1);
}
