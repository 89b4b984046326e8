//! Laying out the HUD, and what it shows in the playtest.

use curtain::context::View;
use curtain_shared::model::{Compass, HudElement, Readout};
use curtain_shared::text::from_ron;
use curtain_tests::driver::Driver;
use curtain_tests::painted::{self, Painted};
use egui::{FontFamily, Key, Vec2, vec2};

use super::{TWO_WAVES, editor_with, project_with};

fn element(driver: &Driver, index: usize) -> &HudElement {
    &driver.project().hud.elements[index]
}

fn written(driver: &Driver, start: &str) -> Option<Painted> {
    painted::find(driver.harness.output(), start)
}

/// Drags a widget by some of the HUD's units. Without panels above and below, their handles are 720 units and 16 points apart.
fn drag_by(driver: &mut Driver, name: &str, units: Vec2) {
    let unit = (driver.rect("Bottom panel").center().y - driver.rect("Top panel").center().y - 16.0) / 720.0;
    let from = driver.rect(name).center();
    driver.drag(from, from + units * unit);
}

#[test]
fn a_panel_is_dragged_out_and_elements_are_dragged_added_resized_and_removed() {
    let mut driver = editor_with(TWO_WAVES);
    driver.click("HUD");
    driver.undoable(|d| drag_by(d, "Right panel", vec2(200.0, 0.0)), |d| assert_eq!(d.project().hud.panels.right, 200));
    // The score starts at (12, 12) on a playfield that is 576 wide.
    driver.undoable(
        |d| drag_by(d, "Element 1", vec2(584.0, 108.0)),
        |d| assert_eq!((element(d, 0).anchor, element(d, 0).at), (Compass::TopRight, (20.0, 120.0))),
    );
    // The lives start at (12, 688), and land in line with the score.
    driver.undoable(|d| drag_by(d, "Element 4", vec2(586.0, -488.0)), |d| assert_eq!(element(d, 3).at, (20.0, 200.0)));

    let before = driver.project().clone();
    let from = driver.rect("Element 2").center();
    driver.press_at(from);
    driver.move_to(from + vec2(0.0, 90.0));
    driver.frames(2);
    assert!(*driver.project() != before);
    driver.key(Key::Escape);
    driver.release_at(from + vec2(0.0, 99.0));
    assert!(*driver.project() == before);

    let usual = driver.project().hud.elements.len();
    driver.undoable(|d| d.click("Add gauge"), |d| assert_eq!(d.editor().workspace.element, Some(usual)));
    driver.click(&format!("Element {}", usual + 1));
    driver.undoable(
        |d| drag_by(d, "Length of the bar", vec2(25.0, 0.0)),
        |d| assert!(matches!(element(d, usual).shows, Readout::Gauge { width: 200.0, .. })),
    );
    driver.undoable(|d| d.set("Size", "30"), |d| assert_eq!(element(d, usual).size, 30.0));
    driver.undoable(|d| d.ctrl(Key::D), |d| assert!(element(d, usual + 1).at.1 >= element(d, usual).at.1 + 30.0));
    driver.click("Element 2");
    driver.undoable(|d| d.key(Key::Delete), |d| assert!(matches!(element(d, 1).shows, Readout::BossBar { .. })));

    driver.ctrl(Key::S);
    driver.settle();
    assert_eq!(curtain_shared::disk::open(&driver.folder()).unwrap().project.hud, driver.project().hud);
}

#[test]
fn numbers_and_texts_follow_their_formulas_and_a_rename() {
    let mut project = project_with(TWO_WAVES);
    project.settings.variables = from_ron("", r#"{"heat": (initial: -3.256)}"#).unwrap();
    *project.hud = from_ron(
        "",
        r#"Hud(elements: [
        (shows: Number(value: "heat", digits: 3, decimals: 2, after: "°"), label: "Heat "),
        (shows: Number(value: "game.time"), label: "Tick "),
        (shows: Text(texts: ["early", "late"], which: "game.time / 100"), label: "It is "),
        (shows: Text(texts: ["Hurry"]), visible: "game.time > 200")])"#,
    )
    .unwrap();
    let mut driver = Driver::on(&project);
    let at = |driver: &mut Driver, tick| {
        driver.editor_mut().playtest.seek(tick);
        driver.settle();
        ["Heat ", "Tick ", "It is ", "Hurry"].map(|start| written(driver, start).map_or(String::new(), |it| it.text))
    };
    assert_eq!(at(&mut driver, 50), ["Heat -003.26°", "Tick 50", "It is early", ""]);
    assert_eq!(at(&mut driver, 250), ["Heat -003.26°", "Tick 250", "It is late", "Hurry"]);

    curtain_shared::uses::Named::new(curtain_shared::reflect::Refers::Variable, "heat").rename(&mut project, "warmth");
    assert!(matches!(&project.hud.elements[0].shows, Readout::Number { value, .. } if *value == "warmth".into()));
}

#[test]
fn the_usual_hud_has_the_best_score_and_power_and_points_pop_up_where_they_are_scored() {
    let mut driver = editor_with(r#"(id: "a", at: (9, 28), kind: Generator(overrides: {"kill_score": 4321}))"#);
    assert_eq!(written(&driver, "Best ").unwrap().text, "Best 00000000");
    assert_eq!(written(&driver, "Power D").unwrap().family, FontFamily::Proportional);
    let end = driver.editor().playtest.runner.run().unwrap().end();
    driver.editor_mut().playtest.seek(end);
    driver.settle();
    assert!(driver.rect("Playfield").contains(written(&driver, "4321").unwrap().rect.center()));
    driver.click("HUD");
    driver.undoable(|d| d.click("Use Score pop-ups"), |d| assert!(d.project().hud.popups.is_none()));
    driver.settle();
    assert!(written(&driver, "4321").is_none());
}

#[test]
fn a_dropped_font_writes_the_hud_and_a_damaged_one_is_refused() {
    let mut driver = editor_with(TWO_WAVES);
    let [good, cut] = ["Good.ttf", "cut.ttf"].map(|name| driver.home.path().join(name));
    std::fs::write(&good, painted::font_file()).unwrap();
    std::fs::write(&cut, &painted::font_file()[..9000]).unwrap();
    driver.undoable(
        |d| d.drop_files(std::slice::from_ref(&good)),
        |d| assert_eq!(d.project().hud.font, "fonts/Good.ttf"),
    );
    driver.settle();
    assert_eq!(driver.editor().workspace.view, View::Hud);
    assert!(matches!(written(&driver, "Best ").unwrap().family, FontFamily::Name(_)));

    driver.ctrl(Key::S);
    driver.settle();
    std::fs::write(driver.folder().join("fonts/Good.ttf"), "no font").unwrap();
    driver.wait_for_disk();
    driver.settle();
    assert_eq!(written(&driver, "Best ").unwrap().family, FontFamily::Monospace);
    assert!(driver.shows("Problems (1)"));
    driver.drop_files(&[cut]);
    assert!(driver.shows("cut short") && driver.project().hud.font == "fonts/Good.ttf");
}

#[test]
fn the_edit_menu_duplicates_an_element_and_a_colour_that_is_none_is_refused_aloud() {
    let mut driver = editor_with("");
    driver.command("Go to the HUD");
    driver.click("Add number");
    let count = driver.project().hud.elements.len();
    driver.undoable(|d| d.choose("Edit", "Duplicate"), |d| assert_eq!(d.project().hud.elements.len(), count + 1));
    assert_eq!(driver.editor().workspace.element, Some(count), "redo selects it again");
    driver.set("Colour", "pinkish");
    assert!(driver.shows("“pinkish” is no colour"));
}

#[test]
fn the_layout_shows_where_a_cards_name_and_bonus_will_be() {
    let mut driver = editor_with(TWO_WAVES);
    let shown = |driver: &Driver| ["A card's name", "Bonus "].map(|start| written(driver, start).is_some());
    assert_eq!(shown(&driver), [false; 2]);
    driver.click("HUD");
    driver.settle();
    assert_eq!(shown(&driver), [true; 2]);
}
