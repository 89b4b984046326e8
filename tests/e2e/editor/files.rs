//! Saving, recovery, and changes on disk, as the user meets them.

use std::fs;

use curtain::document::Document;
use curtain_shared::disk;
use curtain_tests::driver::{Driver, WINDOW};
use egui::Key;

use super::{TWO_WAVES, editor_with, event, generator, project_with};

pub fn stage_text(driver: &Driver) -> String {
    fs::read_to_string(driver.folder().join("stages/s.ron")).unwrap()
}

pub fn change_on_disk(driver: &Driver, from: &str, to: &str) {
    let text = stage_text(driver);
    assert!(text.contains(from));
    disk::write_atomically(&driver.folder().join("stages/s.ron"), text.replace(from, to).as_bytes()).unwrap();
}

pub fn set_count(driver: &mut Driver, count: &str) {
    driver.click_at(driver.cell(4.0, 26.0));
    driver.set("Count", count);
}

fn steps(driver: &Driver) -> usize {
    driver.editor().document.history().position()
}

#[test]
fn saving_keeps_comments_and_takes_what_is_still_being_typed() {
    let mut driver = editor_with(TWO_WAVES);
    change_on_disk(&driver, "    events: [\n", "    events: [\n        // the opener\n");
    driver.wait_until("the reload", |d| d.editor().document.revision() > 0);
    let before = stage_text(&driver);
    driver.click_at(driver.cell(4.0, 26.0));
    driver.click("Count");
    driver.frame([egui::Event::Text("7".to_owned())]);
    driver.ctrl(Key::S);
    assert_eq!(stage_text(&driver), before.replace("count: 2", "count: 7"));
    driver.settle();
    assert!(!driver.editor().document.is_dirty() && steps(&driver) == 1, "its own save is no reload");
}

#[test]
fn a_failed_save_says_so_and_keeps_the_work() {
    let mut driver = editor_with(TWO_WAVES);
    driver.command("New class");
    driver.enter("wasp");
    fs::write(driver.folder().join("classes"), "a file where the folder should be").unwrap();
    driver.ctrl(Key::S);
    driver.rest();
    assert!(
        driver.shows("Not saved")
            && driver.editor().document.is_dirty()
            && driver.project().classes.contains_key("wasp")
    );
}

#[test]
fn unsaved_edits_are_offered_back_after_a_crash() {
    let mut driver = editor_with(TWO_WAVES);
    let on_disk = stage_text(&driver);
    set_count(&mut driver, "7");
    // It is written while the editor runs, since a kill gives no warning.
    driver.wait_until("the recovery file", |d| {
        fs::read_dir(d.home.path().join("data/recovery")).is_ok_and(|mut files| files.next().is_some())
    });
    // A second crash, before the user has decided, loses nothing either.
    let mut driver = driver.crash_and_restart().crash_and_restart();
    assert_eq!(generator(&driver, "a").count, 2);
    driver.undoable(|d| d.click("Restore"), |d| assert_eq!((generator(d, "a").count, stage_text(d)), (7, on_disk)));
    let mut driver = driver.crash_and_restart();
    driver.click("Discard");
    assert!(!driver.crash_and_restart().shows("Restore unsaved edits?"));
}

#[test]
fn leaving_with_unsaved_edits_asks_to_save_discard_or_cancel() {
    let mut driver = editor_with(TWO_WAVES);
    let (folder, other) = (driver.folder(), driver.home.path().join("other"));
    disk::create_project(&other, &project_with("")).unwrap();
    set_count(&mut driver, "7");
    driver
        .harness
        .input_mut()
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default()
        .events
        .push(egui::ViewportEvent::Close);
    driver.rest();
    assert!(driver.shows("Save your edits?"));
    driver.click("Cancel");
    assert_eq!(generator(&driver, "a").count, 7);
    driver.command_with_path("Open…", &folder.join("stages/s.ron"));
    driver.click("Discard");
    driver.settle();
    assert!(driver.shows("The project cannot be opened"));
    driver.click("Close");
    assert_eq!(generator(&driver, "a").count, 7, "nothing is discarded for a file that does not open");
    driver.command_with_path("Open…", &other);
    driver.click("Discard");
    driver.settle();
    assert!(driver.stage().events.is_empty() && !stage_text(&driver).contains("count: 7"));

    driver.click("File");
    driver.choose("Open recent", &folder.canonicalize().unwrap().to_string_lossy());
    driver.settle();
    assert!(!driver.shows("Restore unsaved edits?"), "what was discarded is not offered back");
    set_count(&mut driver, "8");
    driver.command_with_path("Open…", &other);
    driver.click("Save");
    driver.settle();
    assert!(driver.stage().events.is_empty() && stage_text(&driver).contains("count: 8"));
}

#[test]
fn each_way_of_saving_from_outside_reloads_and_a_typo_keeps_the_last_good_version() {
    let mut driver = editor_with(TWO_WAVES);
    let (file, original) = (driver.folder().join("stages/s.ron"), stage_text(&driver));
    for count in 3..6 {
        let text = original.replace("count: 2", &format!("count: {count}"));
        if count == 4 {
            fs::remove_file(&file).unwrap();
            fs::write(&file, text).unwrap();
        } else {
            disk::write_atomically(&file, text.as_bytes()).unwrap();
        }
        driver.wait_until("the reload", |d| {
            d.project().stages.get("s").is_some_and(|_| generator(d, "a").count == count)
        });
    }
    change_on_disk(&driver, "count: 5", "cuont: 6");
    driver.wait_until("the problem", |d| !d.editor().analysis.problems.is_empty());
    let problem = driver.editor().analysis.problems[0].to_string();
    let line = stage_text(&driver).lines().position(|line| line.contains("cuont")).unwrap() + 1;
    assert!(problem.starts_with(&format!("stages/s.ron:{line}:")) && problem.contains("\"count\""), "{problem}");
    assert_eq!(generator(&driver, "a").count, 5);
    change_on_disk(&driver, "cuont: 6", "count: 6");
    driver.wait_until("the problem to clear", |d| {
        d.editor().analysis.problems.is_empty() && generator(d, "a").count == 6
    });
}

#[test]
fn a_change_on_disk_in_mid_drag_loses_neither_version() {
    for (choice, kept) in [("Keep mine", (2, 18.0)), ("Take the disk's", (9, 26.0))] {
        let mut driver = editor_with(TWO_WAVES);
        driver.press_at(driver.cell(4.0, 26.0));
        driver.move_to(driver.cell(4.0, 22.0));
        change_on_disk(&driver, "count: 2", "count: 9");
        std::thread::sleep(std::time::Duration::from_millis(150));
        driver.release_at(driver.cell(4.0, 18.0));
        driver.wait_until("the question", |d| d.shows("Changed on disk"));
        driver.rest();
        driver.click(choice);
        let state = |d: &Driver| (generator(d, "a").count, event(d, "a").at.1);
        assert_eq!((state(&driver), super::selected(&driver).id.as_str()), (kept, "a"));
        driver.ctrl(Key::Z);
        assert_eq!(state(&driver), if kept.0 == 2 { (9, 26.0) } else { (2, 18.0) });
    }
}

#[test]
fn two_hundred_files_at_once_are_taken_in_and_undo_leaves_them() {
    let mut driver = editor_with(TWO_WAVES);
    set_count(&mut driver, "7");
    // Prepared beside the project and moved in, so that a slow disk cannot stretch the burst.
    let prepared = driver.home.path().join("classes");
    fs::create_dir(&prepared).unwrap();
    (0..200)
        .for_each(|number| fs::write(prepared.join(format!("c{number}.ron")), "Class(extends: \"gunner\")").unwrap());
    fs::rename(prepared, driver.folder().join("classes")).unwrap();
    fs::remove_file(driver.folder().join("ships/fighter.ron")).unwrap();
    driver.wait_until("the reload", |d| d.project().classes.len() == 200 && d.project().ships.is_empty());
    driver.ctrl(Key::Z);
    assert_eq!((steps(&driver), generator(&driver, "a").count, driver.project().classes.len()), (0, 2, 200));
    assert!(!driver.editor().document.is_dirty());
}

#[test]
fn a_changed_image_reaches_the_running_game() {
    let mut driver = editor_with(TWO_WAVES);
    let file = driver.folder().join("art/coast.png");
    let mut wider = image::RgbaImage::new(640, 512);
    image::imageops::replace(&mut wider, &image::open(&file).unwrap().to_rgba8(), 0, 0);
    wider.save(&file).unwrap();
    let width =
        |d: &Driver| d.editor().playtest.moment().unwrap().0.project.assets["art/coast.png"].image_size().unwrap().0;
    driver.wait_until("the new image", |d| width(d) == 640);
}

#[test]
fn a_broken_project_opens_and_what_is_missing_survives_a_save() {
    let driver = editor_with(&TWO_WAVES.replace("\"sprayer\"", "\"lost\""));
    let folder = driver.folder();
    drop(driver.harness);
    fs::remove_file(folder.join("art/coast.png")).unwrap();
    fs::write(folder.join("stages/typo.ron"), "Stage(rows: ").unwrap();
    let mut driver = Driver::open(Document::open(&folder).unwrap(), driver.home, WINDOW, false);
    assert_eq!(driver.editor().analysis.problems.len(), 3);
    let before = stage_text(&driver);
    set_count(&mut driver, "7");
    driver.ctrl(Key::S);
    assert_eq!(stage_text(&driver), before.replace("count: 2", "count: 7"));
    assert_eq!(fs::read_to_string(folder.join("stages/typo.ron")).unwrap(), "Stage(rows: ");
}

#[test]
fn the_sample_is_saved_as_a_copy_and_exported() {
    let mut driver = Driver::open(Document::sample(), tempfile::tempdir().unwrap(), WINDOW, false);
    let [copy, pack] = ["copy", "one.ron"].map(|name| driver.home.path().join(name));
    driver.key(Key::Escape);
    driver.set("Title", "Mine");
    driver.ctrl(Key::S);
    driver.enter(&copy.to_string_lossy());
    assert!(disk::open(&copy).unwrap().project == *driver.project() && !driver.editor().document.is_dirty());

    driver.command("Export a pack");
    ["foundry", "citadel"].into_iter().for_each(|stage| driver.click(stage));
    driver.set("Path", &pack.to_string_lossy());
    driver.settle();
    assert_eq!(disk::open(&pack).unwrap().project.stage_names(), ["coast"]);

    let again = pack.with_file_name("again.ron");
    driver.command_with_path("Export a pack", &again);
    assert_eq!(disk::open(&again).unwrap().project.stage_names(), ["coast"], "the choice is kept");
}

#[test]
fn the_first_save_of_an_edit_raises_an_older_format_version() {
    let mut project = project_with(TWO_WAVES);
    project.settings.version = 1;
    let mut driver = Driver::on(&project);
    let settings = |d: &Driver| std::fs::read_to_string(d.folder().join("project.ron")).unwrap();
    let old = settings(&driver);
    assert!(old.contains("version: 1,"));
    driver.ctrl(Key::S);
    assert_eq!(settings(&driver), old, "a save with no edit writes nothing");

    driver.command("New pattern");
    driver.enter("petals");
    driver.ctrl(Key::S);
    let raised = old.replace("version: 1,", &format!("version: {},", curtain_shared::FORMAT_VERSION));
    assert_eq!(settings(&driver), raised);
    assert!(!driver.editor().document.is_dirty());
    driver.ctrl(Key::Z);
    driver.ctrl(Key::S);
    assert!(driver.project().patterns.is_empty());
    assert_eq!(settings(&driver), raised);
}
