//! Files as people type them: harmless differences change nothing, and mistakes are found where they are.

use curtain_shared::disk;
use curtain_shared::files::Source;
use curtain_shared::model::Asset;
use curtain_tests::folder::{Scratch, problems, save};

use super::png;

#[test]
fn spelling_and_layout_make_no_difference() {
    let clean = "Stage(\n    rows: 60,\n    scroll_speed: 3.0,\n    layers: [(tiles: {0: \"1.0 -\"})],\n    \
                 events: [(id: \"a\", at: (1.0, 2.0), kind: Generator(count: 2, message: (pages: [])))]\n)\n";
    let load = |text: &str| Scratch::with(&[("stages/s.ron", text)]).open().project.stages.get("s").cloned();
    assert!(load(clean).is_some());
    for (from, to) in [
        ("Stage(", "\u{feff}Stage("),
        ("Stage(", "#![enable(implicit_some)]\n("),
        ("\n", "\r\n"),
        (" ", "\t"),
        ("]\n)", ",],\n)"),
        ("3.0", "3"),
        ("60", "60.0"),
        ("60", "0x3C"),
        ("60", "0b11_1100"),
        ("(1.0, 2.0)", "(0x1, +0o2)"),
        ("(1.0, 2.0)", "(1, 2,)"),
        ("count: 2", "count: 2.0"),
        ("(pages: [])", "Message(pages: [])"),
    ] {
        assert_eq!(load(&clean.replace(from, to)), load(clean), "{to:?}");
    }
}

fn with_image(path: &str) -> Scratch {
    let folder = Scratch::with(&[("sprites.ron", &format!(r#"{{"s": (image: "{path}")}}"#))]);
    folder.write("art/a.png", png(32, 32));
    folder.write("art/tiles.png", png(32, 32));
    folder
}

#[test]
fn a_windows_path_works() {
    for path in [r"art\\a.png", r"art\a.png", r".\art\a.png", r"art\tiles.png"] {
        let source = with_image(path).open();
        assert_eq!(problems(&source), [], "{path}");
        assert!(source.project.sprites["s"].image.starts_with("art/"));
    }
}

#[test]
fn a_path_in_another_case_or_out_of_the_project_is_a_problem_that_names_the_cause() {
    for (path, cause) in [
        ("Art/A.PNG", "Did you mean \"art/a.png\"?"),
        ("/art/a.png", "outside the project"),
        (r"C:\art\a.png", "outside the project"),
        ("../a.png", "outside the project"),
    ] {
        let found = problems(&with_image(path).open());
        assert!(matches!(&found[..], [only] if only.message.contains(cause)), "{found:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_project_works_through_a_link_but_takes_in_nothing_from_outside() {
    use std::os::unix::fs::symlink;
    let sprites = r#"{"ship_gun": (image: "a.png")}"#;
    let folder = Scratch::with(&[("mon été/project.ron", "()"), ("mon été/sprites.ron", sprites)]);
    folder.write("private/a.png", png(32, 32));
    let link = folder.path("link");
    symlink(folder.path("mon été"), &link).unwrap();
    symlink(folder.path("private/a.png"), link.join("a.png")).unwrap();
    symlink(folder.path("private"), link.join("art")).unwrap();
    symlink(&link, link.join("loop")).unwrap();

    let mut source = disk::open(&link).unwrap();
    assert!(source.project.assets.is_empty());
    assert!(problems(&source)[0].message.contains("outside the project"));

    let mut project = source.project.clone();
    project.settings.title = "Été".into();
    save(&link, &mut source, &project).unwrap();
    assert_eq!(folder.read("mon été/project.ron"), "(title: \"Été\")");
}

#[test]
#[cfg(unix)]
fn stages_in_a_folder_that_leads_outside_are_named_and_not_read() {
    let folder = Scratch::with(&[("game/project.ron", "()"), ("elsewhere/one.ron", r#"(title: "Private")"#)]);
    std::os::unix::fs::symlink(folder.path("elsewhere"), folder.path("game/stages")).unwrap();

    let source = disk::open(&folder.path("game")).unwrap();
    assert!(source.project.stages.values().all(|stage| stage.title != "Private"));
    let found = problems(&source);
    assert!(found.iter().any(|problem| problem.to_string().contains("stages/one.ron")), "{found:?}");
    assert!(found.iter().any(|problem| problem.message.contains("outside the project")), "{found:?}");
}

/// A folder, a file's text with `^` where the mistake is, and what the problem says.
const MISTAKES: &[(&str, &str, &str)] = &[
    ("classes", "(states: {\"a\": (\n  // slow\n  move: Chase(^speeed: 2))})", "Did you mean \"speed\"?"),
    ("classes", "(states: {\"a\": (move:\n  ^Chace)})", "Did you mean \"Chase\"?"),
    ("classes", "(states: {\"fall\": (on: [(when: Always,\n  ^go: \"fal\")])})", "Did you mean \"fall\"?"),
    ("classes", "(help: \"弾幕\", values: {^\"sprite\": \"explosoin\"})", "Did you mean \"explosion\"?"),
    ("classes", "(\n  ^extends: \"x\")", "extend each other"),
    ("classes", "(values: {\"hp\": 1,\n  ^\"hp\": 2})", "given twice"),
    ("classes", "(values: {\n  ^\"hp\": \"1/0\"})", "divide by zero"),
    ("classes", "(values: {\n  ^\"hp\": \"speeed\"})", "Did you mean \"speed\"?"),
    ("classes", "(values: {\n  ^\"hp\": NaN})", "not a number"),
    ("classes", "(values: {\n  ^\"hp\": 1e39})", "at most"),
    ("classes", "(values: {\n  ^\"hp\": 100000000000000000000})", "at most"),
    ("classes", "(any_state: [(when: Not(All([Always,\n  ^Chance(2)])))])", "at most 1"),
    ("classes", "(emitters: [(), (laser: (\n  ^length: -1))])", "at least 0"),
    ("stages", "(events: [(id: \"a\", kind: Generator(\n\t^class: \"guner\"))])", "Did you mean \"gunner\"?"),
    ("stages", "(events: [(id: \"a\", kind: Generator(overrides: {\n  ^\"hpp\": 1}))])", "Did you mean \"hp\"?"),
    ("stages", "(events: [(id: \"a\"),\n  (^id: \"a\")])", "given twice"),
    ("stages", "(events: [(id: \"a\", kind: Generator(\n  ^count: 4000000000))])", "at most 10000"),
    ("stages", "(rows: 5,\n  ^rows: 6)", "given twice"),
    ("stages", "(\n  rows: ^2.5)", "whole number"),
    ("stages", "(\n  rows: 5\n  ^columns: 5)", "comma"),
    ("stages", "(rows: 0x12, title: ^0x12)", "string"),
    ("stages", "(\n^<<<<<<< HEAD\n  rows: 5,\n=======\n  rows: 6,\n>>>>>>> other\n)", "merge conflict"),
    ("stages", "(events: [\n  (id: \"a\"),\n^>>>>>>> other\n])", "merge conflict"),
    ("stages", "(\n  title: ^5)", "string"),
    ("stages", "(\n  ^scroll_speed: inf)", "at most 100"),
    ("stages", "(layers: [(tiles: {0: \"-\",\n  1: ^\"- x\"})])", "not a tile"),
    ("stages", "(layers: [(tiles: {0: \"-\",\n  ^0: \"-\"})])", "given twice"),
    ("stages", "(layers: [(tiles: {0: \"-\",\n  ^1: \"0.0\"})])", "does not list"),
];

#[test]
fn each_mistake_is_found_at_its_line_and_column_in_a_project_and_in_a_pack() {
    let mut wrong = Vec::new();
    for (kind, marked, cause) in MISTAKES {
        let windows = format!("\u{feff}// x\n{marked}").replace('\n', "\r\n");
        let packed = format!("Pack(\nproject: ({kind}: {{\"x\": {marked}}}))");
        let file = format!("{kind}/x.ron");
        for (file, marked) in [(&*file, *marked), (&file, &windows), ("pack", &packed)] {
            let before = marked.split('^').next().unwrap();
            let (line, column) =
                (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1);
            let content = Asset::new(marked.replace('^', ""));
            let source = match file {
                "pack" => Source::from_pack(file, content),
                _ => Ok(Source::load([(file.to_owned(), Ok(content))].into())),
            };
            let found = source.map_or_else(|problem| vec![problem], |source| problems(&source));
            let found: Vec<_> = found.iter().map(ToString::to_string).collect();
            if !matches!(&found[..], [only] if only.starts_with(&format!("{file}:{line}:{column}: ")) && only.contains(cause))
            {
                wrong.push(format!("{marked:?} should fail at {line}:{column}, but gives {found:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_problem_names_the_file_as_the_user_did() {
    let source = Scratch::with(&[("stages/100%.ron", "(\n  rows: 0)")]).open();
    assert!(problems(&source)[0].to_string().starts_with("stages/100%.ron:2:3"));
}
