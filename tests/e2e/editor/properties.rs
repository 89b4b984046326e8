//! What holds for any project and any edits.

use curtain::context::BottomTab::{Balance, Compare, Events, Gallery, History, Problems, Sweep, Testers, Timeline};
use curtain::context::{Command, Piece, Tool, View};
use curtain::document::{Document, Origin};
use curtain_shared::files::Source;
use curtain_shared::part::Part;
use curtain_shared::{disk, path};
use curtain_tests::driver::Driver;
use curtain_tests::generate::Generator;

#[test]
fn any_run_of_edits_undoes_to_its_start_and_redoes_to_its_end() {
    for seed in 0..40 {
        let (mut generator, mut source) = (Generator::new(seed), Source::default());
        source.project = generator.project();
        let start = source.project.clone();
        let mut document = Document::new(Origin::Sample, source);
        for edit in 0..30_u64 {
            document.edit(&format!("Edit {}", edit / 3), |project| generator.edit(project));
            if (seed + edit) % 7 == 0 {
                document.undo();
            }
        }
        document.end_gesture();
        let (end, steps) = (document.project().clone(), document.history().position());
        (0..steps).for_each(|_| assert_eq!(document.undo(), []));
        assert!(*document.project() == start && !document.is_dirty(), "seed {seed}");
        (0..steps).for_each(|_| assert_eq!(document.redo(), []));
        assert!(*document.project() == end, "seed {seed}");
    }
}

/// Opens every view, state, event and tab.
fn look_at_everything(driver: &mut Driver) {
    let project = driver.project().clone();
    for part in Part::all(&project) {
        driver.editor_mut().workspace.open_part(&part);
        driver.frames(2);
        let states =
            curtain::edits::parts::resolve(&project, &part).into_iter().flat_map(|class| class.states.into_keys());
        for piece in states.take(4).map(|name| Piece::State(name.to_owned())).chain([Piece::AnyState]) {
            driver.editor_mut().workspace.piece = piece;
            driver.frames(1);
        }
        let tabs: &[&str] = match driver.editor().workspace.view {
            View::Ship(_) => &["Parts", "Power ranks", "Charge", "States"],
            View::Class(_) => &["Cards", "Parts", "States"],
            _ => &[],
        };
        tabs.iter().for_each(|tab| driver.click_button(tab));
    }
    for (name, stage) in project.stages.iter() {
        for index in 0..stage.events.len().min(6) {
            driver.editor_mut().workspace.go_to(&project, &path!["stages", name.as_str(), "events", index]);
            driver.frames(2);
            driver.editor_mut().workspace.open_path(None, "path".to_owned());
            driver.frames(1);
        }
    }
    driver.editor_mut().workspace.choose_tool(Tool::Brush);
    for tab in [Events, Problems, Balance, Compare, Sweep, Testers, History, Gallery, Timeline] {
        driver.editor_mut().workspace.bottom = tab;
        driver.frames(2);
    }
}

#[test]
fn looking_at_every_panel_of_any_project_changes_no_file() {
    let cases = std::env::var("CURTAIN_CASES").map_or(6, |cases| cases.parse().unwrap());
    for project in (0..cases).map(|seed| Generator::new(seed).project()).chain([curtain::samples::showcase().project]) {
        let mut driver = Driver::on(&project);
        let before = disk::open(&driver.folder()).unwrap().files().clone();
        look_at_everything(&mut driver);
        assert!(driver.editor().document.history().is_empty(), "{:?}", driver.editor().document.history().label(1));
        driver.editor_mut().send(Command::Save);
        driver.frames(2);
        assert!(disk::open(&driver.folder()).unwrap().files().clone() == before);
    }
}
