//! What scripts rely on in the command line.

use curtain_tests::folder::Scratch;
use serde_json::Value;

/// A folder with a new project in `game`.
fn with_game() -> Scratch {
    let folder = Scratch::empty();
    assert_eq!(folder.run("new @game").status, 0);
    folder
}

#[track_caller]
fn assert_has(value: &Value, fields: &str) {
    assert_eq!(fields.split(' ').find(|field| value.get(field).is_none()), None, "{value}");
}

#[test]
fn wrong_usage_exits_with_2_and_bad_input_with_1() {
    let folder = with_game();
    for (command, status) in [
        ("--help", 0),
        ("check @game", 0),
        ("check", 2),
        ("export @game", 2),
        ("simulate @game --pilot nobody", 2),
        ("simulate @game --ranks SS", 2),
        ("simulate @game --ticks 4000000000", 2),
        ("render @game --stage stage1 -o @a.png", 2),
        ("check @missing", 1),
        ("check @game/stages", 1),
        ("simulate @game --stage stage2", 1),
        ("simulate @game --set nothing", 2),
        ("simulate @game --set nothing=1", 1),
        ("simulate @game --ship nobody", 1),
        ("simulate @game --difficulty Hard", 1),
        ("simulate @game --replay @game/project.ron", 1),
        ("import @missing -o @imported", 1),
    ] {
        let output = folder.run(command);
        assert_eq!(output.status, status, "{command}: {output:?}");
        assert_eq!((output.out.is_empty(), output.err.is_empty()), (status != 0, status == 0), "{command}: {output:?}");
    }
}

#[test]
fn an_error_is_listed_as_json_and_stops_an_export_and_a_run() {
    let folder = with_game();
    assert_eq!(folder.run("check @game --json").json(), serde_json::json!([]));
    folder.write("game/classes/a.ron", "(\n  extends: \"guner\")");
    let output = folder.run("check @game --json");
    let problem = &output.json()[0];
    assert_eq!((output.status, &problem["severity"]), (1, &"error".into()));
    assert_eq!((&problem["file"], &problem["line"]), (&"classes/a.ron".into(), &2.into()));
    assert!(problem["message"].as_str().unwrap().contains("\"gunner\""));

    for command in ["export @game -o @pack.ron", "simulate @game"] {
        let output = folder.run(command);
        assert!(output.status == 1 && output.err.starts_with("classes/a.ron:2:3: error: "), "{output:?}");
    }
    assert!(!folder.path("pack.ron").exists());
}

#[test]
fn simulate_prints_results_and_traces_each_tick() {
    let folder = with_game();
    let results = folder.run("simulate @game --pilot idle --invincible --ticks 400 --trace @trace --json").json();
    assert_has(&results, "outcome ticks score lives_lost peak_bullets hash");
    assert_eq!((&results["outcome"], &results["ticks"]), (&"unfinished".into(), &400.into()));

    let lines: Vec<Value> = folder.read("trace").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().map(|line| line["tick"].as_u64().unwrap()).eq(1..=400));
    let busy = lines.iter().find(|line| line["enemies"].get(0).is_some()).unwrap();
    assert_has(busy, "tick state stage_y map_y active bullets fired ship enemies");
    assert_has(&busy["ship"], "x y lives bombs charge control");
    assert_has(&busy["enemies"][0], "generator x y hp state");
    assert_eq!((&busy["state"], &busy["active"][0]), (&"scrolling".into(), &busy["enemies"][0]["generator"]));
    assert_eq!(lines.iter().map(|line| line["bullets"].as_u64()).max().unwrap(), results["peak_bullets"].as_u64());
}

#[test]
fn each_export_is_the_same_and_plays_as_the_project_does() {
    let folder = with_game();
    for pack in ["a", "b", "b"] {
        assert_eq!(folder.run(&format!("export @game -o @{pack}")).status, 0);
    }
    assert_eq!(folder.run("export @a -o @c").status, 0);
    assert!(folder.read("a") == folder.read("b") && folder.read("a") == folder.read("c"));

    let results = folder.run("simulate @game --seed 3 --invincible --record @replay --json").json();
    assert_eq!(results["outcome"], "won");
    assert_eq!(folder.run("simulate @a --replay @replay --json").json(), results);
}

#[test]
fn nothing_of_the_users_is_written_over() {
    let folder = with_game();
    folder.write("notes.txt", "mine");
    folder.write("map.tmx", r#"<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32"/>"#);
    assert_eq!(folder.run("import @map.tmx -o @imported").status, 0);
    assert_eq!(folder.run("export @game -o @pack").status, 0);
    let before = folder.snapshot();
    for command in [
        "new @game",
        "new @notes.txt",
        "import @map.tmx -o @game",
        "import @map.tmx -o @map.tmx",
        "export @game -o @notes.txt",
        "export @game -o @game",
        "export @game -o @game/project.ron",
        "simulate @game --ticks 1 --record @game/stages/stage1.ron",
        "simulate @game --ticks 1 --trace @pack",
        "render @game --stage stage1 --tick 1 -o @game/project.ron",
    ] {
        let output = folder.run(command);
        assert!(output.status == 1 && output.err.contains("Choose another name"), "{command}: {output:?}");
    }
    assert!(folder.snapshot() == before);
}

#[test]
fn each_problem_has_the_kind_of_its_cause() {
    for (file, text, kind) in [
        ("classes/a.ron", "(extends: ", "malformed"),
        ("classes/a.ron", "(extend: \"gunner\")", "unknown_name"),
        ("classes/a.ron", "(extends: \"guner\")", "unknown_name"),
        ("classes/a.ron", "(extends: \"a\")", "cycle"),
        ("classes/a.ron", r#"(values: {"hp": "score", "score": "hp"})"#, "cycle"),
        ("classes/a.ron", r#"(values: {"hp": "1 +"})"#, "malformed"),
        ("classes/a.ron", r#"(values: {"hp": "sped"})"#, "unknown_name"),
        ("classes/a.ron", r#"(values: {"hp": -1})"#, "invalid"),
        ("classes/a.ron", r#"(values: {"boss_music": "../a.ogg"})"#, "outside"),
        ("classes/a.ron", r#"(values: {"boss_music": "a.mid"})"#, "unsupported"),
        ("classes/a.ron", r#"(values: {"path": [(0, 0)]})"#, "limit"),
        ("stages/a.ron", r#"(events: [(id: "a"), (id: "a")])"#, "taken"),
        ("project.ron", "(version: 99)", "too_new"),
    ] {
        let folder = with_game();
        folder.write(&format!("game/{file}"), text);
        assert_eq!(folder.run("check @game --json").json()[0]["kind"], kind, "{text}");
    }
}

#[test]
fn a_pattern_runs_alone_with_what_is_set() {
    let pattern = r#"(params: {"shots": (default: 1, max: 9)}, steps: [
        Fire(shape: Arc(count: "shots", width: 0), from: Aimed, bullet: (speed: "pace + roll(0, 4)")),
    ])"#;
    let settings = r#"(variables: {"pace": (initial: 1, min: 0, max: 20)})"#;
    let folder = Scratch::with(&[("project.ron", settings), ("patterns/it.ron", pattern)]);
    let command = "pattern @. it --from 100,5 --target 900,5 --fixed-random 0.25 --set pace=9 --set shots=2 --json";
    let printed = folder.run(&format!("{command} --ticks 201 --every 100 --unbounded")).out;
    let lines: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    // They move from the second tick on, at 9 + 1.
    let line = |tick: u32, x: f64| serde_json::json!({"tick": tick, "bullets": [[x, 5.0], [x, 5.0]]});
    assert_eq!(lines, [line(100, 1090.0), line(200, 2090.0)]);
    assert_eq!(folder.run(&format!("{command} --ticks 100 --every 100")).json()["bullets"], serde_json::json!([]));
    let results = serde_json::json!({"ticks": 50, "bullets_fired": 2, "peak_bullets": 2, "caps": []});
    assert_eq!(folder.run(&format!("{command} --ticks 50")).json(), results);

    for (options, status, words) in [
        ("itt", 1, r#"Did you mean "it""#),
        ("it --set shot=2", 1, r#"Did you mean "shots""#),
        ("it --set pase=2", 1, r#"Did you mean "pace""#),
        ("it --set pace=21", 1, "from 0 to 20"),
        ("it --set shots=10", 1, "at most 9"),
        ("it --set shots=many", 1, "many"),
        ("it --set shots", 2, "a name and a value"),
        ("it --from 1", 2, "two numbers"),
        ("it --fixed-random 2", 2, "from 0 to 1"),
        ("it --every 0", 2, "--every"),
        ("spiral --set look=orb_yellow", 0, ""),
    ] {
        let output = folder.run(&format!("pattern @. {options}"));
        assert!(output.status == status && output.err.contains(words), "{options}: {output:?}");
    }
}
