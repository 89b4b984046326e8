//! Rules, items and the tools for scoring.

use curtain_shared::model::{Action, Num};
use egui::Key;

use super::editor_with;

#[test]
fn a_preset_comes_with_its_variables_in_one_edit_and_can_be_changed_and_saved() {
    let mut driver = editor_with("");
    driver.undoable(
        |driver| {
            driver.command("New rule");
            driver.click("Medals");
            driver.click("Create");
        },
        |driver| {
            assert_eq!(driver.project().settings.variables.keys().collect::<Vec<_>>(), ["medals", "medal_kills"]);
            assert_eq!(driver.project().rules.keys().collect::<Vec<_>>(), ["medals"]);
        },
    );
    driver.command("Go to rule medals");
    driver.click("Miss medal: set medals to 0");
    driver.undoable(
        |driver| driver.set("To", "medals - 5"),
        |driver| {
            let action = &driver.project().rules["medals"].reactions[3].actions[0];
            assert!(matches!(action, Action::Set { to: Num::Formula(text), .. } if text == "medals - 5"));
        },
    );
    driver.ctrl(Key::S);
    driver.settle();
    assert!(curtain_shared::disk::open(&driver.folder()).unwrap().project == *driver.project());
}

#[test]
fn a_customised_item_starts_as_the_settings_had_it_and_its_uses_follow_a_rename() {
    let mut driver = editor_with(r#"(id: "a", at: (4, 26), kind: Pickup(Score))"#);
    driver.command("Go to item score");
    driver.undoable(
        |driver| driver.click("Customise"),
        |driver| assert_eq!(driver.project().items["score"].score, 1000.into()),
    );
    driver.set("Name", "coin");
    assert_eq!(super::event(&driver, "a").summary(), "coin pickup");
}
