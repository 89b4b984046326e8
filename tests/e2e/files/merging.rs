//! Two sets of changes to one project: git merges two branches, and an undo meets a change on disk.

use std::fmt::Debug;
use std::path::Path;
use std::process::Command;

use curtain_shared::model::{Class, Event, EventKind, Grid, Layer, Pair, Project, Stage, Tile};
use curtain_shared::reflect::Model;
use curtain_shared::{disk, text};
use curtain_tests::driver::Driver;
use curtain_tests::folder::Scratch;
use serde::de::DeserializeOwned;

fn git(folder: &Path, args: &str) {
    let mut command = Command::new("git");
    command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path))).current_dir(folder);
    let output = command.args("-c user.name=t -c user.email=t@example.com".split(' ').chain(args.split(' '))).output();
    assert!(output.as_ref().unwrap().status.success(), "git {args}: {output:?}");
}

fn empty_stage() -> Scratch {
    let (folder, mut project) = (Scratch::empty(), Project::default());
    let layer = Layer { tiles: Grid::empty(Pair(18, 100)), ..Layer::default() };
    project.stages.insert("s".into(), Stage { layers: vec![layer.into()], ..Stage::default() }.into());
    disk::create_project(folder.root(), &project).unwrap();
    folder
}

fn assert_branches_merge(folder: &Scratch) {
    let tile = Tile::new(0, Pair(1, 2));
    git(folder.root(), "init -b base");
    git(folder.root(), "add .");
    git(folder.root(), "commit -m base");
    for row in [30, 70] {
        git(folder.root(), &format!("checkout -b row{row} base"));
        let work = |project: &mut Project| {
            project.stages["s"].add_events([Event::new((9.0, row.into()), EventKind::default())]);
            project.stages["s"].layers[0].tiles.set(3, row, tile);
        };
        folder.edit(work).unwrap();
        git(folder.root(), "commit -am work");
    }
    git(folder.root(), "merge row30 -m merge");

    let stage = &folder.open().project.stages["s"];
    assert_eq!(stage.events.iter().map(|event| event.at.1).collect::<Vec<_>>(), [70.0, 30.0]);
    assert_ne!(stage.events[0].id, stage.events[1].id);
    assert_eq!([30, 70].map(|row| stage.layers[0].tiles.get(3, row)), [tile; 2]);
}

#[test]
fn branches_that_add_to_an_empty_stage_merge() {
    assert_branches_merge(&empty_stage());
}

#[test]
fn they_also_merge_once_a_person_has_commented_on_the_file() {
    let folder = empty_stage();
    let commented = folder.read("stages/s.ron").replace("events: [", "events: [ // to do").replace('\n', "\r\n");
    folder.write("stages/s.ron", commented);
    assert_branches_merge(&folder);
    assert!(folder.read("stages/s.ron").contains("// to do\r\n"));
}

#[test]
fn each_event_stands_under_the_band_of_its_row() {
    let folder = empty_stage();
    let edit = |project: &mut Project| {
        project.stages["s"].resize(Pair(18, 60));
        let event = |row: f64| Event { id: "e".into(), ..Event::new((0.0, row), EventKind::Speed(1.0)) }.into();
        project.stages["s"].events.extend([60.0, 40.0, 19.5].map(event));
    };
    folder.edit(edit).unwrap();
    let expected = r#"
    events: [
        // rows 40 to 59
        (id: "e", at: (0, 60), kind: Speed(1)),
        (id: "e", at: (0, 40), kind: Speed(1)),
        // rows 20 to 39
        // rows 0 to 19
        (id: "e", at: (0, 19.5), kind: Speed(1)),
    ],"#;
    assert!(folder.read("stages/s.ron").contains(expected), "{}", folder.read("stages/s.ron"));
}

#[test]
fn branches_that_each_add_stages_and_a_ship_in_the_editor_merge() {
    let mut driver = Driver::on(&curtain_tests::plain::project("Test"));
    let folder = driver.folder();
    for command in ["init -b base", "add .", "commit -m base"] {
        git(&folder, command);
    }
    for (branch, stages) in [("one", &["moon", "alps"][..]), ("two", &["bay"])] {
        git(&folder, &format!("checkout -b {branch} base"));
        driver.wait_for_disk();
        for stage in stages {
            driver.command("New stage");
            driver.enter(stage);
        }
        assert_eq!(driver.project().stage_names(), [&["stage1"], stages].concat(), "a new stage comes last");
        driver.command("New ship");
        driver.enter(branch);
        driver.ctrl(egui::Key::S);
        git(&folder, "add .");
        git(&folder, "commit -m work");
    }
    git(&folder, "merge one -m merge");
    driver.wait_for_disk();
    assert_eq!(driver.project().stage_names(), ["stage1", "bay", "moon", "alps"]);
    assert_eq!(driver.project().ship_names(), ["fighter", "one", "two"]);
}

/// The base, one side, the other side, and what they come to, or nothing if they clash.
#[track_caller]
fn assert_merge<T: Model + DeserializeOwned + Debug>(
    template: &str,
    [base, ours, theirs]: [&str; 3],
    expected: Option<&str>,
) {
    let read = |text: &str| text::from_ron::<T>("", &template.replace('$', text)).unwrap();
    let expected = expected.map(read);
    assert_eq!(text::merge(&read(base), &read(ours), &read(theirs)), expected);
    assert_eq!(text::merge(&read(base), &read(theirs), &read(ours)), expected, "with the sides swapped");
}

#[test]
fn an_undo_and_a_change_on_disk_merge_unless_they_meet_in_one_value() {
    let tiles = r#"(layers: [(tiles: {0: "$"})])"#;
    assert_merge::<Stage>(tiles, ["- -", "1.0 -", "- 2.0"], Some("1.0 2.0"));
    assert_merge::<Stage>(tiles, ["- -", "1.0 -", "2.0 -"], None);
    assert_merge::<Stage>(tiles, ["- -", "1.0 -", "- - -"], None);

    let kind = r#"(events: [(id: "a", kind: $)])"#;
    assert_merge::<Stage>(
        kind,
        ["Generator()", "Generator(count: 5)", "Generator(sync: true)"],
        Some("Generator(count: 5, sync: true)"),
    );
    assert_merge::<Stage>(kind, ["Generator()", "Generator(count: 5)", "Speed(1)"], None);

    let events = "(events: [$])";
    assert_merge::<Stage>(events, [r#"(id: "a")"#, "", r#"(id: "a"), (id: "b")"#], Some(r#"(id: "b")"#));
    assert_merge::<Stage>(events, [r#"(id: "a")"#, "", r#"(id: "a", at: (1, 1))"#], None);
    assert_merge::<Stage>(events, ["", r#"(id: "a")"#, r#"(id: "a"), (id: "b")"#], Some(r#"(id: "a"), (id: "b")"#));

    let order = "(tilesets: [$])";
    assert_merge::<Stage>(
        order,
        [r#""a", "b", "c""#, r#""b", "a", "c""#, r#""a", "b", "c", "d""#],
        Some(r#""b", "a", "c", "d""#),
    );

    // One side renames a state, and the other changes it.
    let states = "(states: {$})";
    assert_merge::<Class>(
        states,
        [r#""a": ()"#, r#""b": ()"#, r#""a": (move: Chase())"#],
        Some(r#""b": (move: Chase())"#),
    );
}
