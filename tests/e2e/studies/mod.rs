//! The test lab on the command line.

pub mod clip;
mod compare;
mod progress;
mod report;
mod sweep;

use curtain_shared::builtin::builtin;
use curtain_shared::text::to_ron;
use curtain_tests::folder::Scratch;
use serde_json::Value;

/// Ten seconds of rings and aimed shots, with no random draw.
const STORM: &str = r#"(
    params: {"shots": (default: 20, min: 1, max: 200)},
    values: {"hp": 1000000},
    states: {"rain": (on: [(when: After(600), actions: [Vanish])], emitters: [
        (period: 20, spin: 0.37, shape: Ring(count: "shots"), bullet: (speed: 4, radius: 5)),
        (period: 30, aim: true, always_aim: true, bullet: (speed: 5)),
    ])},
)"#;

/// An enemy that never fires, and 200 ticks later, a storm above the ship.
const EVENTS: &str = r#"
    (id: "fry", at: (1, 100), kind: Generator(class: "mote")),
    (id: "eye", at: (8.5, 80), kind: Generator(class: "storm", sync: true, overrides: {"shots": 20})),
"#;

/// A folder with a project in `game`, whose stage is `bay`.
pub fn with_storm() -> Scratch {
    let folder = Scratch::empty();
    write_storm(&folder, "game", str::to_owned);
    folder
}

/// Writes that project, with `change` applied to each file's name and text.
pub fn write_storm(folder: &Scratch, project: &str, change: impl Fn(&str) -> String) {
    let files = [
        (
            "project.ron",
            "(playfield: (816, 624), tile: (48, 48), rules: (lives: 2, spawn_y: 150, invincible_time: 30, rise_speed: 5))",
        ),
        ("classes/storm.ron", STORM),
        (
            "classes/mote.ron",
            r#"(values: {"harmless": true}, states: {"a": (on: [(when: After(60), actions: [Vanish])])})"#,
        ),
        ("ships/fighter.ron", &to_ron(&builtin().ships["fighter"])),
        ("stages/bay.ron", &format!("(rows: 100, scroll_speed: 0.1, events: [{EVENTS}])")),
    ];
    for (file, text) in files {
        folder.write(&format!("{project}/{}", change(file)), change(text));
    }
}

/// What `simulate` traces with these arguments.
fn trace(folder: &Scratch, arguments: &str) -> Vec<Value> {
    let output = folder.run(&format!("simulate {arguments} --trace @trace"));
    assert_eq!(output.status, 0, "{output:?}");
    folder.read("trace").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
