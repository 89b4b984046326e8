//! The arcade run, in the player and from the command line.

use std::fs;

use curtain_player::records::{BestRun, Records};
use curtain_shared::model::Rank;
use egui::{Event, Key, Modifiers};
use serde_json::{Value, json};

use super::{Shelf, Window};

/// Dawn gives 6,000 points and a Power rank. Dusk gives 6,000, takes the only life, and then gives 6,000 more.
fn arcade_game(credits: u32) -> Shelf {
    let shelf = Shelf::new();
    let settings = format!(
        r#"(title: "Test", id: "test", rules: (lives: 1, invincible_time: 0), modes: (arcade: true, practice: true),
            arcade: (credits: {credits}, ending: [(text: "All is well.")], staff: "Made by\nA test"),
            variables: {{"of_run": (lasts: Run), "of_life": (lasts: Life), "of_stage": (max: 9)}})"#
    );
    shelf.write("project.ron", &settings);
    shelf.write(
        "stages/second.ron",
        r#"(title: "Dusk", unlocked: false, events: [(id: "a", at: (9, 99), kind: Generator(class: "prize")),
            (id: "b", at: (9, 99), kind: Generator(class: "prize", overrides: {"life": 300}))])"#,
    );
    let count = |name| format!(r#"Set(variable: "{name}", to: "{name} + 1")"#);
    let counts = ["of_run", "of_life", "of_stage"].map(count).join(", ");
    shelf.write(
        "rules/gain.ron",
        &format!(r#"(stages: ["first"], reactions: [(on: Kill, actions: [Give(what: Power), {counts}])])"#),
    );
    shelf.write(
        "rules/loss.ron",
        r#"(stages: ["second"], reactions: [(on: Kill, when: Test("game.lives_lost == 0"), actions: [Die])])"#,
    );
    shelf
}

impl Window {
    fn win_dawn_of_a_run(&mut self) {
        self.click(&["Arcade", "Arrow"]);
        self.until(|window| window.shows("Next stage"));
    }

    fn lose_dusk_of_a_run(&mut self) {
        self.win_dawn_of_a_run();
        self.click(&["Next stage"]);
        self.until(|window| window.shows("Continue?"));
    }
}

#[test]
fn a_run_goes_through_a_continue_and_the_ending_to_the_table_and_is_there_after_a_restart() {
    let shelf = arcade_game(2);
    let mut window = shelf.open("/game");
    window.win_dawn_of_a_run();
    assert!(window.shows("Scored in this stage") && window.shows("6,000"));
    let power = window.world().player.ranks.power;
    window.click(&["Next stage"]);
    let world = window.world();
    assert_eq!((world.results.score, world.player.ranks.power, &*world.variables), (6000, power, &[1.0, 1.0, 0.0][..]));

    window.until(|window| window.shows("Continue?"));
    window.press(&[Key::Z]);
    assert!(window.shows("1 credit left"), "a player who is still tapping fire spends no credit");
    window.click(&["Continue"]);
    assert_eq!((window.world().results.score, window.world().player.lives), (0, 1));
    window.until(|window| window.shows("All clear"));
    window.click(&["Next", "All is well."]);
    window.until(|window| window.shows("A test"));
    window.click(&["Skip", "J"]);
    // Z types here, and does not confirm.
    let z = Event::Key { key: Key::Z, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE };
    window.0.input_mut().events.extend([z, Event::Text("oz!".into())]);
    window.0.step();
    window.press(&[Key::Backspace, Key::Enter]);
    assert!(window.shows("1.  Joz"));
    assert!(window.player().progress().records.is_empty(), "the campaign is as it was");
    drop(window);

    let mut window = shelf.open("/game");
    window.click(&["Best runs"]);
    assert!(window.shows("Arrow · All clear · 2 credits"));
    assert_eq!(window.player().records().runs[0].score, 12_000);
    window.click(&["1.  Joz"]);
    window.until(|window| window.shows("All clear") && window.shows("Continues"));
    assert!(window.shows("12,000") && !window.shows("has changed"));
    assert_eq!(window.player().records().runs.len(), 1);
}

#[test]
fn a_run_that_is_not_continued_or_whose_window_is_closed_still_enters_the_table() {
    let shelf = arcade_game(2);
    let mut window = shelf.open("/game");
    window.lose_dusk_of_a_run();
    window.click(&["End the run"]);
    window.until(|window| window.shows("Enemies killed"));
    window.click(&["Next", "A", "Done", "Back"]);
    window.lose_dusk_of_a_run();
    window.player().close().unwrap();

    let mut window = shelf.open("/game");
    window.win_dawn_of_a_run();
    window.player().close().unwrap();

    let player = shelf.try_open("/game").unwrap();
    let runs: Vec<_> =
        player.records().runs.iter().map(|run| (&*run.name, run.score, &*run.stage, run.cleared)).collect();
    assert_eq!(runs, [("A", 12_000, "second", false), ("A", 12_000, "second", false), ("A", 6000, "first", false)]);
    assert_eq!(fs::read_dir(shelf.saves().0.join("replays")).unwrap().count(), 3);
}

#[test]
fn the_table_keeps_ten_runs_for_each_difficulty() {
    let mut records = Records::default();
    let run = |score, difficulty: &str| BestRun { score, difficulty: difficulty.into(), ..BestRun::default() };
    for score in 1..=10 {
        assert_eq!(records.enter(run(score * 10, "Hard")), None);
    }
    assert_eq!(records.enter(run(1, "Easy")), None);
    assert_eq!(records.enter(run(5, "Hard")), Some(run(5, "Hard")));
    assert_eq!(records.enter(run(55, "Hard")), Some(run(10, "Hard")));
}

#[test]
fn practice_opens_as_a_run_reaches_a_stage_and_starts_with_its_power() {
    let shelf = arcade_game(2);
    let mut window = shelf.open("/game");
    window.click(&["Practice", "Dusk"]);
    assert!(!window.shows("Arrow"));
    window.click(&["Back"]);
    window.lose_dusk_of_a_run();
    let power = window.world().player.ranks.power;
    assert!(power > Rank::D);
    window.player().close().unwrap();

    let mut window = shelf.open("/game");
    window.click(&["Practice", "Dusk", "Arrow"]);
    assert_eq!((window.world().results.score, window.world().player.ranks.power), (0, power));
    window.until(|window| window.shows("Play again"));
    assert_eq!(window.player().records().runs.len(), 1, "only the arcade run is in the table");
    assert_eq!(window.player().progress().money, 0);
}

#[test]
fn practice_begins_at_a_card_that_has_been_reached_and_at_no_other() {
    let shelf = arcade_game(1);
    shelf.write(
        "stages/first.ron",
        r#"(title: "Dawn", events: [(id: "a", at: (9, 99), kind: Generator(class: "boss"))])"#,
    );
    shelf.write(
        "classes/boss.ron",
        r#"(values: {"sprite": "warlord", "boss": true, "warning": false, "harmless": true},
            states: {"Opening": (card: (time: 30)), "Middle": (card: (time: 0)), "Finale": (card: ())})"#,
    );
    let card = |window: &Window| Some(window.world().enemies().next()?.machine.state.index());
    let mut window = shelf.open("/game");
    window.click(&["Arcade", "Arrow"]);
    window.until(|window| window.world().results.cards_played == 2);
    window.player().close().unwrap();

    let mut window = shelf.open("/game");
    window.click(&["Practice"]);
    assert!(window.shows("Opening") && !window.shows("Finale"));
    window.click(&["Middle", "Arrow"]);
    window.until(|window| window.world().results.cards_played == 1);
    assert_eq!(card(&window), Some(1));
}

#[test]
fn a_game_offers_only_the_modes_that_it_has_chosen() {
    let shelf = Shelf::new();
    let offered = |shelf: &Shelf| ["Start", "Shop", "Best runs", "Practice"].map(|row| shelf.open("/game").shows(row));
    assert_eq!(offered(&shelf), [true, true, false, false]);
    shelf.write("project.ron", "(modes: (campaign: false, arcade: true))");
    assert_eq!(offered(&shelf), [true, false, true, false]);
    let mut window = shelf.open("/game");
    window.click(&["Start", "medal"]);
    assert_eq!(window.world().results.score, 0, "a ship that only the campaign could unlock is open");
    shelf.write("project.ron", "(modes: (campaign: false))");
    assert!(shelf.try_open("/game").err().unwrap().contains("needs the campaign or the arcade run"));
}

#[test]
fn simulate_plays_a_run_and_its_replay_gives_the_same_in_both_programs() {
    let shelf = arcade_game(2);
    let run = shelf.simulate("/game --arcade --pilot idle --set of_run=2*2 --record /run.ron --trace /trace.jsonl");
    let figures =
        |of: &Value| json!([of["outcome"], of["score"], of["score_gained"], of["continues"], of["enemies_killed"]]);
    assert_eq!(figures(&run), json!(["won", 12_000, 18_000, 1, 3]));
    assert_eq!(figures(&run["stages"][0]), json!(["won", 6000, 6000, 0, 1]));
    assert_eq!(figures(&run["stages"][1]), json!(["won", 6000, 12_000, 1, 2]));
    let trace = fs::read_to_string(shelf.path("trace.jsonl")).unwrap();
    assert_eq!(trace.lines().count(), run["ticks"]);
    let last: Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_eq!(last["variables"], json!({"of_run": 5.0, "of_life": 0.0, "of_stage": 0.0}));

    assert_eq!(shelf.simulate("/game --replay /run.ron"), run);
    assert_eq!(shelf.simulate("/game --replay /run.ron --stage second"), run["stages"][1]);
    let mut window = shelf.open("/game --replay /run.ron --results /out.json");
    window.until(Window::is_closing);
    assert_eq!(shelf.results(), run);

    shelf.write("rules/loss.ron", "()");
    let mut window = shelf.open("/game --replay /run.ron --results /out.json");
    window.until(Window::is_closing);
    assert!(window.player().close().unwrap_err().message.contains("has changed"));
}

#[test]
fn a_run_ends_with_its_last_credit_or_at_the_tick_limit() {
    let shelf = arcade_game(1);
    let run = shelf.simulate("/game --arcade --pilot idle");
    assert_eq!((&run["outcome"], &run["continues"]), (&json!("lost"), &json!(0)));
    let cut = shelf.simulate(&format!("/game --arcade --pilot idle --ticks {}", run["stages"][0]["ticks"]));
    assert_eq!((&cut["outcome"], &cut["stages"][0]["outcome"]), (&json!("unfinished"), &json!("won")));
}

#[test]
fn a_tester_writes_a_note_while_a_continue_is_offered() {
    let shelf = arcade_game(2);
    assert_eq!(shelf.0.run("export @game --testers -o @game.pack.ron").status, 0);
    let mut window = shelf.open("/game.pack.ron");
    window.lose_dusk_of_a_run();
    window.press(&[Key::F2]);
    window.0.event(Event::Text("unfair".into()));
    window.press(&[Key::Enter]);
    assert!(window.shows("Continue?"));
    let mut runs = shelf.path("runs").read_dir().unwrap().map(|run| fs::read_to_string(run.unwrap().path()).unwrap());
    assert!(runs.any(|run| run.contains("unfair")));
}
