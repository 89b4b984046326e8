//! Saving into files that people wrote.

use curtain_shared::model::{Event, EventKind, Message, Pair, Project, Tile};
use curtain_tests::folder::Scratch;

use super::generator;

const STAGE: &str = r#"// The first stage.
Stage(
	rows: 4.0, columns: 3,
	scroll_speed: 0.10, // the default, spelt out
	events: [ // from the bottom up
		// A gentle start.
		(id: "a", at: (1, 3), kind: Generator(class: "gunner", count: 2 /* not 3 */, overrides: {"hp": 4.0})), // easy
		(id: "b", at: (1, 2), kind: Generator(class: "probe", message: Some(pages: [(text: r"C:\ // hi")]))),
		(id: "c", at: (1, 1), kind: Speed(0.2)), // hurry
	],
	layers: [(tiles: {
		0: "-  -  -", // sky
		3: "0.0 0.0 0.0",
	})],
)
// The end.
"#;

/// Asserts that an edit changes the file by these replacements alone, as typed on Linux and on Windows.
#[track_caller]
fn assert_diff(file: &str, text: &str, edit: impl Fn(&mut Project), replacements: &[(&str, &str)]) {
    assert!(replacements.iter().all(|(from, _)| text.matches(from).count() == 1));
    let expected = replacements.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    for dialect in [str::to_owned, |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let folder = Scratch::with(&[(file, &dialect(text))]);
        folder.edit(&edit).unwrap();
        assert_eq!(folder.read(file), dialect(&expected));
    }
}

#[track_caller]
fn assert_stage_diff(edit: impl Fn(&mut Project), replacements: &[(&str, &str)]) {
    assert_diff("stages/s.ron", STAGE, edit, replacements);
}

#[test]
fn the_diff_of_a_changed_value_is_that_value() {
    assert_stage_diff(|p| generator(p, "s", 0).count = 5, &[("count: 2", "count: 5")]);
    assert_stage_diff(|p| generator(p, "s", 0).count = 1, &[("count: 2", "count: 1")]);
    assert_stage_diff(|p| generator(p, "s", 0).overrides["hp"] = "i + 1".into(), &[("4.0}", "\"i + 1\"}")]);
    assert_stage_diff(|p| p.stages["s"].scroll_speed = 0.25, &[("0.10", "0.25")]);
    assert_stage_diff(|p| p.stages["s"].events[2].kind = EventKind::Speed(1.0), &[("(0.2)", "(1)")]);
    assert_stage_diff(|p| generator(p, "s", 1).message = Some(Message::saying("ho")), &[(r#"r"C:\ // hi""#, "\"ho\"")]);
}

#[test]
fn a_new_field_or_override_follows_the_layout_around_it() {
    assert_stage_diff(|p| generator(p, "s", 0).sync = true, &[("/, over", "/, sync: true, over")]);
    assert_stage_diff(|p| p.stages["s"].looping = true, &[("spelt out\n", "spelt out\n\tlooping: true,\n")]);
    let add = |p: &mut Project| _ = generator(p, "s", 0).overrides.insert("aim".into(), true.into());
    assert_stage_diff(add, &[("4.0}", "4.0, \"aim\": true}")]);
    assert_stage_diff(|p| generator(p, "s", 0).overrides.clear(), &[("\"hp\": 4.0", "")]);
}

#[test]
fn an_added_event_is_one_new_line() {
    let add = |p: &mut Project| {
        p.stages["s"]
            .events
            .insert(1, Event { id: "n".into(), ..Event::new((2.0, 2.5), EventKind::Speed(1.0)) }.into());
    };
    assert_stage_diff(add, &[("// easy\n", "// easy\n\t\t(id: \"n\", at: (2, 2.5), kind: Speed(1)),\n")]);
}

#[test]
fn a_moved_event_takes_its_comments_along() {
    let first = &STAGE[STAGE.find("\t\t// A gentle").unwrap()..STAGE.find("\t\t(id: \"b\"").unwrap()];
    let moved = format!("// hurry\n{}", first.replace("(1, 3)", "(1, 0)"));
    let move_to_top = |p: &mut Project| {
        p.stages["s"].events[0].at.1 = 0.0;
        p.stages["s"].sort_events();
    };
    assert_stage_diff(move_to_top, &[(first, ""), ("// hurry\n", &moved)]);
}

#[test]
fn a_removed_event_leaves_its_comments_behind() {
    let second = STAGE.split_inclusive('\n').find(|line| line.contains("\"b\"")).unwrap();
    assert_stage_diff(|p| _ = p.stages["s"].events.remove(1), &[(second, "")]);
    assert_stage_diff(|p| _ = p.stages["s"].events.remove(2), &[("(id: \"c\", at: (1, 1), kind: Speed(0.2)), ", "")]);
}

#[test]
fn painting_changes_that_row_alone() {
    let paint = |row| move |p: &mut Project| p.stages["s"].layers[0].tiles.set(1, row, Tile::new(0, Pair(2, 1)));
    assert_stage_diff(paint(0), &[("-  -  -", "- 2.1 -")]);
    assert_stage_diff(paint(2), &[("// sky\n", "// sky\n\t\t2: \"- 2.1 -\",\n")]);
}

#[test]
fn a_renamed_state_keeps_its_text() {
    let class = "(states: {\n  \"a\": (move: Chase(speed: 2.0)), // hunts\n  \"b\": (),\n})\n";
    assert_diff("classes/c.ron", class, |p| p.classes["c"].states.rename("a", "hunt"), &[("\"a\"", "\"hunt\"")]);
}

#[test]
fn a_windows_path_is_saved_with_slashes() {
    for path in [r"art\\a.png", r"art\a.png", "./art/a.png"] {
        let tileset = format!("// Ground.\n(image: \"{path}\",   spacing: 1)\n");
        let edit = |p: &mut Project| p.tilesets["t"].spacing = 2;
        assert_diff("tilesets/t.ron", &tileset, edit, &[(path, "art/a.png"), ("1)", "2)")]);
    }
}

#[test]
fn a_fonts_path_is_tidied_like_an_images() {
    let hud = "(font: \"./fonts\\title.ttf\", panels: (left: 1))\n";
    let changes = [("./fonts\\title", "fonts/title"), ("1)", "2)")];
    assert_diff("hud.ron", hud, |p| p.hud.panels.left = 2, &changes);
}

#[test]
fn a_file_with_nan_can_still_be_edited() {
    let stage = "(scroll_speed: NaN, /* later */ rows: 5)\n";
    assert_diff("stages/s.ron", stage, |p| p.stages["s"].rows = 6, &[("5", "6")]);
}
