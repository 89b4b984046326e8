//! Ways in which an editor loses work, and what Curtain does instead.

use std::fs;
use std::path::{Path, PathBuf};

use curtain::context::Command;
use curtain::document::{Document, EarlierVersions};
use curtain_shared::disk;
use curtain_shared::model::{Asset, Project};
use curtain_tests::driver::{Driver, WINDOW};
use curtain_tests::folder::curtain;
use curtain_view::preferences::DataFolder;
use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};

use super::files::{change_on_disk, set_count, stage_text};
use super::{TWO_WAVES, editor_with, event, generator};
use crate::files::png;

const COMMENT: (&str, &str) = ("    events: [\n", "    events: [\n        // the opener\n");

/// An editor whose stage has a comment.
fn commented() -> Driver {
    let mut driver = editor_with(TWO_WAVES);
    change_on_disk(&driver, COMMENT.0, COMMENT.1);
    driver.wait_for_disk();
    driver
}

fn rename(driver: &mut Driver, from: &str, to: &str) {
    driver.right_click(from);
    driver.click("Rename…");
    driver.enter(to);
}

fn redo(driver: &mut Driver) {
    driver.shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
}

fn kept_in(driver: &Driver, folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(driver.home.path().join("data").join(folder)).into_iter().flatten().flatten();
    let mut lists: Vec<_> =
        entries.map(|entry| entry.path()).filter(|path| path.extension() == Some("ron".as_ref())).collect();
    lists.sort();
    lists
}

fn copy_folder(from: &Path, to: &Path) {
    for (file, bytes) in disk::open(from).unwrap().files() {
        disk::write_atomically(&to.join(file), bytes.as_ref().unwrap().bytes()).unwrap();
    }
}

#[test]
fn undo_takes_back_the_edit_and_leaves_a_repainted_image_and_a_new_sound() {
    let mut driver = editor_with(TWO_WAVES);
    let (image, sound) = (driver.folder().join("art/coast.png"), driver.folder().join("zap.wav"));
    set_count(&mut driver, "7");
    fs::write(&image, png(512, 512)).unwrap();
    fs::write(&sound, curtain_shared::builtin::builtin().assets["sounds/builtin_hit.wav"].bytes()).unwrap();
    driver.wait_for_disk();
    driver.ctrl(Key::Z);
    assert_eq!(generator(&driver, "a").count, 2);
    driver.set("Count", "8");
    driver.ctrl(Key::S);
    assert!(stage_text(&driver).contains("count: 8"));
    assert!(fs::read(image).unwrap() == png(512, 512) && sound.exists());
}

#[test]
fn undo_in_a_file_that_has_changed_since_takes_back_only_the_edit() {
    let mut driver = editor_with(TWO_WAVES);
    let original = stage_text(&driver);
    set_count(&mut driver, "7");
    driver.ctrl(Key::S);
    let outside = [COMMENT, ("period: 60", "period: 45"), ("\"hp\": 5", "\"hp\": 6")];
    outside.iter().for_each(|(from, to)| change_on_disk(&driver, from, to));
    driver.wait_for_disk();
    let both = stage_text(&driver);

    driver.ctrl(Key::Z);
    driver.ctrl(Key::S);
    assert_eq!(stage_text(&driver), outside.iter().fold(original, |text, (from, to)| text.replace(from, to)));
    redo(&mut driver);
    driver.ctrl(Key::S);
    assert_eq!(stage_text(&driver), both);

    change_on_disk(&driver, "count: 7", "count: 9");
    driver.wait_for_disk();
    driver.ctrl(Key::Z);
    assert_eq!(generator(&driver, "a").count, 9);
    assert!(driver.shows("stages/s.ron has changed on disk since that edit"));
}

#[test]
fn comments_go_with_a_renamed_stage_through_saves_undo_a_crash_and_save_as() {
    let mut driver = commented();
    let text = stage_text(&driver);
    let read =
        |driver: &Driver, name: &str| fs::read_to_string(driver.folder().join(format!("stages/{name}.ron"))).ok();
    rename(&mut driver, "s", "harbour");
    driver.ctrl(Key::S);
    assert_eq!((read(&driver, "s"), read(&driver, "harbour")), (None, Some(text.clone())));
    driver.ctrl(Key::Z);
    driver.ctrl(Key::S);
    assert_eq!((read(&driver, "s"), read(&driver, "harbour")), (Some(text.clone()), None));

    rename(&mut driver, "s", "bay");
    set_count(&mut driver, "7");
    let mut driver = driver.crash_and_restart();
    driver.click("Restore");
    let copy = driver.home.path().join("copy");
    driver.command_with_path("Save as", &copy);
    assert_eq!(fs::read_to_string(copy.join("stages/bay.ron")).unwrap(), text.replace("count: 2", "count: 7"));
    assert!(!copy.join("stages/s.ron").exists());
}

#[test]
fn a_class_in_a_subfolder_stays_there_with_its_comments_when_it_is_renamed_or_comes_back() {
    let mut driver = editor_with(TWO_WAVES);
    let (folder, text) = (driver.folder().join("classes/bugs"), "// It stings.\nClass(extends: \"gunner\")\n");
    disk::write_atomically(&folder.join("wasp.RON"), text.as_bytes()).unwrap();
    driver.wait_for_disk();
    rename(&mut driver, "wasp", "hornet");
    driver.ctrl(Key::S);
    assert_eq!(fs::read_to_string(folder.join("hornet.ron")).unwrap(), text);

    driver.click("s");
    driver.right_click("hornet");
    driver.click("Delete…");
    driver.click("Delete");
    driver.ctrl(Key::S);
    assert_eq!(folder.read_dir().unwrap().count(), 0);
    driver.ctrl(Key::Z);
    driver.ctrl(Key::S);
    assert_eq!(fs::read_to_string(folder.join("hornet.ron")).unwrap(), text);
}

#[test]
fn a_change_on_disk_between_a_crash_and_its_recovery_is_asked_about() {
    for (choice, count) in [("Keep mine", 7), ("Take the disk's", 9)] {
        let mut driver = editor_with(TWO_WAVES);
        set_count(&mut driver, "7");
        let (file, text) = (driver.folder().join("stages/s.ron"), stage_text(&driver));
        let outside = text.replace("count: 2", "count: 9").replace(COMMENT.0, COMMENT.1);
        let mut driver = driver.crash_and_restart_after(|| fs::write(file, &outside).unwrap());
        driver.click("Restore");
        assert!(driver.shows("Changed on disk"));
        // A second crash does not settle the question.
        let mut driver = driver.crash_and_restart();
        driver.click("Restore");
        driver.click(choice);
        driver.ctrl(Key::S);
        assert_eq!(stage_text(&driver), outside.replace("count: 9", &format!("count: {count}")));
    }
}

/// Three minutes of silence, as a CD holds it.
fn long_wav(mark: u8) -> Vec<u8> {
    let mut samples = vec![0; 180 * 44_100 * 4];
    samples[0] = mark;
    let size = samples.len() as u32;
    let format = [16, 0x0002_0001, 44_100, 44_100 * 4, 0x0010_0004].map(u32::to_le_bytes).concat();
    [b"RIFF", &(size + 36).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &size.to_le_bytes(), &samples].concat()
}

#[test]
fn two_long_sounds_are_recovered() {
    let mut driver = editor_with(TWO_WAVES);
    for mark in [1, 2] {
        let file = driver.home.path().join(format!("song{mark}.wav"));
        fs::write(&file, long_wav(mark)).unwrap();
        driver.command_with_path("Add an image or a sound", &file);
    }
    let mut driver = driver.crash_and_restart();
    driver.click("Restore");
    driver.ctrl(Key::S);
    for mark in [1, 2] {
        assert!(fs::read(driver.folder().join(format!("sounds/song{mark}.wav"))).unwrap() == long_wav(mark));
    }
    driver.wait_until("the copy to go", |d| d.home.path().join("data/recovery").read_dir().unwrap().count() == 0);
}

#[test]
fn edits_that_version_1_kept_are_restored() {
    let driver = commented();
    let origin = driver.folder().canonicalize().unwrap().to_string_lossy().into_owned();
    let file = driver.home.path().join(format!("data/recovery/{:016x}.ron", Asset::new(origin.as_str()).hash()));
    let kept = format!(
        r#"Unsaved(version: 1, origin: {origin:?}, files: ["stages/s.ron"], project: (stages: {{"s": (rows: 77)}}))"#
    );
    let mut driver = driver.crash_and_restart_after(|| disk::write_atomically(&file, kept.as_bytes()).unwrap());
    driver.click("Restore");
    driver.ctrl(Key::S);
    assert!(stage_text(&driver).contains("rows: 77") && stage_text(&driver).contains("// the opener"));
}

#[test]
fn a_recovery_file_that_cannot_be_read_is_reported_once_and_kept() {
    let mut driver = editor_with(TWO_WAVES);
    set_count(&mut driver, "7");
    driver.wait_until("the copy", |d| kept_in(d, "recovery").len() == 1);
    let file = kept_in(&driver, "recovery").remove(0);
    let driver = driver.crash_and_restart_after(|| fs::write(&file, "List(files: [").unwrap());
    assert!(driver.shows("Unsaved edits could not be read") && file.with_extension("damaged").exists());
    assert!(!driver.crash_and_restart().shows("Unsaved edits could not be read"));
}

#[test]
fn two_editors_on_one_project_each_keep_their_own_unsaved_work() {
    let mut first = editor_with(TWO_WAVES);
    set_count(&mut first, "7");
    first.wait_until("the copy", |d| kept_in(d, "recovery").len() == 1);
    let another =
        |first: &Driver| Driver::open(Document::open(&first.folder()).unwrap(), first.home.clone(), WINDOW, false);

    let mut second = another(&first);
    assert!(!second.shows("Restore unsaved edits?"), "the edits of a running editor are its own");
    second.ctrl(Key::Q);
    drop(second);
    let mut third = another(&first);
    third.command("New class");
    third.enter("wasp");
    drop(third);

    let mut again = first.crash_and_restart();
    again.click("Restore");
    again.click("Restore");
    assert!(generator(&again, "a").count == 7 && again.project().classes.contains_key("wasp"));
}

#[test]
fn a_save_after_the_folder_has_moved_asks_for_it_and_writes_nothing_at_the_old_place() {
    let mut driver = commented();
    let [moved, other] = ["moved", "other"].map(|name| driver.home.path().join(name));
    assert_eq!(curtain(&[&"new", &other]).status, 0);
    let text = stage_text(&driver);
    set_count(&mut driver, "7");
    fs::rename(driver.folder(), &moved).unwrap();
    driver.wait_until("the notice", |d| d.shows("has been moved or deleted"));
    driver.ctrl(Key::S);
    driver.rest();
    assert!(driver.shows("Not saved") && driver.editor().document.is_dirty() && !driver.folder().exists());

    driver.enter(&other.to_string_lossy());
    assert!(driver.shows("holds another project"));
    driver.enter(&moved.to_string_lossy());
    assert_eq!(fs::read_to_string(moved.join("stages/s.ron")).unwrap(), text.replace("count: 2", "count: 7"));
    assert!(!driver.editor().document.is_dirty() && !driver.folder().exists());
    fs::write(moved.join("stages/s.ron"), text).unwrap();
    driver.wait_until("the new place to be watched", |d| generator(d, "a").count == 2);
}

#[test]
fn unsaved_edits_and_earlier_versions_are_found_after_a_move_but_not_in_a_copy() {
    let mut driver = editor_with(TWO_WAVES);
    set_count(&mut driver, "7");
    driver.ctrl(Key::S);
    driver.set("Count", "8");
    let (folder, home) = (driver.folder(), driver.home.clone());
    drop(driver);
    let open = |name: &str| Driver::open(Document::open(&home.path().join(name)).unwrap(), home.clone(), WINDOW, false);
    copy_folder(&folder, &home.path().join("copy"));
    assert!(!open("copy").shows("Restore unsaved edits?"));

    fs::rename(folder, home.path().join("moved")).unwrap();
    let mut driver = open("moved");
    driver.click("Restore");
    assert_eq!(generator(&driver, "a").count, 8);
    driver.command("Earlier versions");
    driver.click("Bring back stages/s.ron");
    assert_eq!(generator(&driver, "a").count, 2);
}

#[test]
fn watching_goes_on_after_the_folder_is_replaced_by_a_copy() {
    let mut driver = editor_with(TWO_WAVES);
    let spare = driver.home.path().join("spare");
    copy_folder(&driver.folder(), &spare);
    set_count(&mut driver, "7");
    for round in 0..2 {
        if round == 0 {
            fs::remove_dir_all(driver.folder()).unwrap();
        } else {
            fs::rename(driver.folder(), driver.home.path().join("old")).unwrap();
        }
        copy_folder(&spare, &driver.folder());
        // The second file comes after the reading that the replacement itself causes.
        for name in ["first", "second"] {
            disk::write_atomically(&driver.folder().join(format!("classes/{name}{round}.ron")), b"()").unwrap();
            driver.wait_for_disk();
        }
        assert!(!driver.editor().document.has_conflicts() && generator(&driver, "a").count == 7);
    }
    driver.ctrl(Key::Z);
    assert!(generator(&driver, "a").count == 2 && !driver.editor().document.is_dirty());
}

#[test]
fn save_as_works_where_a_file_that_did_not_load_stops_a_save() {
    let mut driver = commented();
    let (good, copy) = (stage_text(&driver), driver.home.path().join("copy"));
    change_on_disk(&driver, "count: 2", "cuont: 2");
    fs::write(driver.folder().join("stages/typo.ron"), "Stage(rows: ").unwrap();
    driver.wait_for_disk();
    set_count(&mut driver, "7");
    driver.ctrl(Key::S);
    driver.rest();
    assert!(driver.shows("stages/s.ron did not load") && driver.shows("Save as…"));
    driver.click("Close");

    driver.command_with_path("Save as", &copy);
    assert!(!driver.editor().document.is_dirty() && stage_text(&driver).contains("cuont"));
    assert_eq!(fs::read_to_string(copy.join("stages/s.ron")).unwrap(), good.replace("count: 2", "count: 7"));
    assert_eq!(fs::read_to_string(copy.join("stages/typo.ron")).unwrap(), "Stage(rows: ");
}

#[test]
fn a_save_that_meets_a_change_on_disk_asks_and_then_goes_on() {
    let mut driver = editor_with(TWO_WAVES);
    set_count(&mut driver, "7");
    // With a button down, the editor takes in no change on disk.
    driver.press_at(driver.rect("Unsaved edits").center());
    change_on_disk(&driver, "count: 2", "count: 9");
    driver.editor_mut().send(Command::Save);
    driver.release_at(driver.rect("Unsaved edits").center());
    assert!(driver.shows("Changed on disk") && stage_text(&driver).contains("count: 9"));
    driver.click("Keep mine");
    assert!(stage_text(&driver).contains("count: 7"));
}

#[test]
fn closing_a_minimised_editor_asks_about_unsaved_edits() {
    let mut driver = editor_with(TWO_WAVES);
    set_count(&mut driver, "7");
    // This is all that eframe does for a minimised window.
    let mut input = egui::RawInput::default();
    input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    let output = driver.harness.ctx.clone().run_logic(&input, |ctx| {
        eframe::App::logic(driver.editor_mut(), ctx, &mut eframe::Frame::_new_kittest());
    });
    let commands = &output.viewport_commands[&ViewportId::ROOT];
    assert!(commands.contains(&ViewportCommand::CancelClose) && commands.contains(&ViewportCommand::Minimized(false)));
    driver.rest();
    assert!(driver.shows("Save your edits?"));
}

#[test]
fn earlier_versions_brings_back_what_saves_have_replaced_or_deleted() {
    let mut driver = commented();
    let (text, image) = (stage_text(&driver), fs::read(driver.folder().join("art/coast.png")).unwrap());
    driver.command("Earlier versions");
    assert!(driver.shows("No save has replaced or deleted a file"));
    driver.click("Close");
    driver.editor_mut().document.edit("Wreck", |project| {
        project.stages["s"].events.clear();
        project.assets.shift_remove("art/coast.png");
    });
    driver.ctrl(Key::S);
    let wrecked = stage_text(&driver);

    let mut driver = driver.crash_and_restart();
    driver.click("File");
    driver.click("Earlier versions…");
    assert!(driver.shows("deleted") && driver.shows("replaced"));
    driver.undoable(
        |d| d.click("Bring back all 2"),
        |d| assert_eq!((event(d, "b").at, stage_text(d)), ((12.0, 20.0), wrecked.clone())),
    );
    driver.ctrl(Key::S);
    assert!(stage_text(&driver) == text && fs::read(driver.folder().join("art/coast.png")).unwrap() == image);

    // That save is kept in its turn.
    driver.command("Earlier versions");
    assert_eq!(driver.names().iter().filter(|name| *name == "Bring back stages/s.ron").count(), 2);
}

#[test]
fn the_oldest_earlier_versions_go_when_they_are_too_old_or_too_large() {
    let mut driver = editor_with(TWO_WAVES);
    let save = |driver: &mut Driver, count: &str| {
        set_count(driver, count);
        driver.ctrl(Key::S);
        kept_in(driver, "versions")
    };
    save(&mut driver, "3");
    let [first, second] = &save(&mut driver, "4")[..] else { panic!("each save is kept") };
    // A sparse file takes no room on the disk.
    fs::File::create(first.with_extension("").join("large"))
        .unwrap()
        .set_len(EarlierVersions::MEGABYTES << 20)
        .unwrap();
    let ancient = first.with_file_name("0000000000000001-abcdef.ron");
    let kept = save(&mut driver, "5");
    assert!(kept.len() == 2 && kept.contains(second) && !first.with_extension("").exists());

    fs::copy(second, &ancient).unwrap();
    assert!(save(&mut driver, "6").len() == 3 && !ancient.exists());
}

#[test]
fn a_data_folder_that_cannot_be_written_does_not_stop_a_save() {
    let mut driver = editor_with(TWO_WAVES);
    fs::write(driver.home.path().join("data/versions"), "a file where the folder should be").unwrap();
    set_count(&mut driver, "7");
    driver.ctrl(Key::S);
    assert!(stage_text(&driver).contains("count: 7") && driver.shows("Earlier versions could not be kept"));
}

#[test]
fn an_image_that_is_saved_again_and_again_leaves_nothing_behind() {
    let mut driver = editor_with(TWO_WAVES);
    // Bots have the lowest priority, so on a busy machine they can hold an old version for any time.
    driver.editor_mut().options.survey = false;
    driver.key(Key::B);
    let textures = |driver: &Driver| driver.harness.ctx.tex_manager().read().num_allocated();
    let mut versions = Vec::new();
    let mut counts = Vec::new();
    for round in 0..8 {
        fs::write(driver.folder().join("art/coast.png"), png(515 + round, 512)).unwrap();
        driver.wait_for_disk();
        // An edit in between has the history and the recovery see this version.
        driver.editor_mut().document.edit("Edit", |project| project.stages["s"].rows += 1);
        driver.settle();
        versions.push(std::sync::Arc::downgrade(&curtain_view::art::image(driver.project(), "art/coast.png").unwrap()));
        counts.push(textures(&driver));
        driver.ctrl(Key::S);
    }
    assert!(versions[..5].iter().all(|image| image.strong_count() == 0));
    assert!(counts[7] <= counts[2] + 1, "{counts:?}");
}

#[test]
fn what_is_edited_renamed_or_deleted_while_a_save_runs_stays_unsaved_and_keeps_its_comments() {
    type Edit = fn(&mut Project);
    let edits: [(Edit, Option<&str>); 3] = [
        (|project| project.stages["s"].looping = true, Some("s")),
        (|project| project.stages.rename("s", "t"), Some("t")),
        (|project| project.stages.clear(), None),
    ];
    for (edit, stage) in edits {
        let driver = commented();
        let mut earlier = EarlierVersions::new(&DataFolder(driver.home.path().join("data")));
        let mut document = Document::open(&driver.folder()).unwrap();
        document.edit_at_once("Title", |project| "Bay".clone_into(&mut project.stages["s"].title));
        let mut detached = document.detach();
        document.edit_at_once("Meanwhile", edit);
        let wanted = document.project().clone();
        detached.document.save(&mut earlier).unwrap();
        document.rejoin(detached);
        assert!(*document.project() == wanted && document.is_dirty() && !document.has_conflicts());
        assert!(stage_text(&driver).contains("Bay") && !stage_text(&driver).contains("looping"));

        document.save(&mut earlier).unwrap();
        assert!(disk::open(&driver.folder()).unwrap().project == wanted && !document.is_dirty());
        if let Some(stage) = stage {
            let text = fs::read_to_string(driver.folder().join(format!("stages/{stage}.ron"))).unwrap();
            assert!(text.contains("// the opener"));
        }
    }
}

#[test]
fn the_window_goes_on_while_it_saves_and_a_second_save_follows_the_first() {
    let mut driver = editor_with(TWO_WAVES);
    // No save is taken in while a button is held, so the first is surely still under way at the second.
    let on_nothing = driver.rect("No problems").center() - egui::vec2(400.0, 0.0);
    driver.press_at(on_nothing);
    for title in ["First", "Second"] {
        driver.editor_mut().document.edit_at_once(title, |project| title.clone_into(&mut project.stages["s"].title));
        driver.editor_mut().send(Command::Save);
        driver.frames(2);
        assert!(driver.shows("Saving…"));
    }
    driver.release_at(on_nothing);
    driver.settle();
    assert!(stage_text(&driver).contains("Second") && !driver.editor().document.is_dirty());
}

#[test]
fn quitting_waits_for_a_save_and_asks_about_what_was_edited_since() {
    let mut driver = editor_with(TWO_WAVES);
    set_count(&mut driver, "7");
    driver.editor_mut().send(Command::Save);
    driver.editor_mut().send(Command::Quit);
    driver.frame([]);
    driver.editor_mut().document.edit_at_once("Loop", |project| project.stages["s"].looping = true);
    driver.settle();
    assert!(stage_text(&driver).contains("count: 7") && driver.shows("Save your edits?"));
}
