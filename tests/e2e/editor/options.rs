//! What the editor remembers between runs.

use std::fs;

use super::{TWO_WAVES, editor_with};

#[test]
fn the_last_of_many_quick_changes_to_the_options_is_kept() {
    let mut driver = editor_with(TWO_WAVES);
    for number in 0..20 {
        driver.editor_mut().options.last_replay = format!("run{number}.ron");
        driver.frames(1);
    }
    assert_eq!(driver.crash_and_restart().editor().options.last_replay, "run19.ron");
}

#[test]
fn options_that_cannot_be_written_are_reported() {
    let mut driver = editor_with(TWO_WAVES);
    let file = driver.home.path().join("data/editor.ron");
    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    driver.editor_mut().options.grid = true;
    driver.settle();
    assert!(driver.shows("editor.ron could not be written"));
}
