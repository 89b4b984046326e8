//! Finding one's way in the inspector, the state graph and a class's preview.

use curtain_shared::text::from_ron;
use curtain_tests::driver::Driver;
use egui::{Key, Modifiers, vec2};

use super::{TWO_WAVES, editor_with, generator, project_with, select};

const WASP: &str = r#"Class(values: {"sprite": "gunner", "hp": 500}, states: {
    "arrive": (on: [(when: After(60), go: "spray"), (when: HealthBelow(0.1), go: "flee")]),
    "spray": (
        enter: [ClearBullets, Score(7)],
        emitters: [(shape: Ring(count: 9), period: 20)],
        on: [(when: After(120), go: "rest"), (when: HealthBelow(0.5), go: "rage")],
    ),
    "rest": (enter: [PullItems, SetHome], on: [(when: After(60), go: "spray"), (when: HealthBelow(0.4), go: "rage")]),
    "rage": (on: [(when: After(30), go: "arrive"), (when: HealthBelow(0.2), go: "flee")]),
    "flee": (move: Straight(angle: 270)),
})"#;

fn editor_on_wasp() -> Driver {
    let mut project = project_with("");
    project.classes.insert("wasp".to_owned(), from_ron("wasp", WASP).unwrap());
    let mut driver = Driver::on(&project);
    driver.command("Go to class wasp");
    driver.settle();
    driver
}

fn has(driver: &Driver, name: &str) -> bool {
    driver.names().iter().any(|known| known == name)
}

#[test]
fn a_search_shows_only_the_fields_that_it_names_however_rare() {
    let mut driver = editor_with(TWO_WAVES);
    select(&mut driver, "a");
    assert!(has(&driver, "Count") && driver.shows("Health") && !has(&driver, "hitbox_w"));

    driver.shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::F);
    driver.enter("hitbox wid");
    driver.frames(2);
    assert!(!has(&driver, "Count") && !has(&driver, "hitbox_h"));
    driver.undoable(|d| d.set("hitbox_w", "9"), |d| assert_eq!(generator(d, "a").overrides["hitbox_w"], 9.0.into()));

    driver.click("Show every field");
    driver.frames(2);
    assert!(has(&driver, "Count"));
}

#[test]
fn a_warning_that_appears_moves_no_row_and_names_its_event_by_its_place() {
    let mut driver = editor_with(TWO_WAVES);
    select(&mut driver, "a");
    let rows = |driver: &Driver| ["Count", "Sync", "hp"].map(|name| driver.rect(name));
    let before = rows(&driver);
    driver.editor_mut().document.edit("Move", |project| project.stages["s"].events[0].at.0 = 40.0);
    driver.settle();
    driver.frames(2);
    assert!(driver.shows("The gunner ×2 on row 26"), "{:?}", driver.names());
    assert_eq!(rows(&driver), before);
}

#[test]
fn emitters_and_actions_are_copied_from_one_state_to_another() {
    let mut driver = editor_on_wasp();
    let states = |driver: &Driver| driver.project().classes["wasp"].states.clone();
    let before = states(&driver);
    driver.click("State spray");
    driver.click("Options for Emitters 1");
    driver.click("Copy");
    driver.click("State flee");
    assert!(!has(&driver, "Paste into Patterns"));
    driver.undoable(
        |d| d.click("Paste into Emitters"),
        |d| assert_eq!(states(d)["flee"].emitters, before["spray"].emitters),
    );

    driver.click("State spray");
    driver.click("Options for On entry 2");
    driver.click("Cut");
    driver.click("State rest");
    driver.click("Options for On entry 1");
    driver.click("Paste after");
    let [first, second] = &before["rest"].enter[..] else { panic!() };
    assert_eq!(states(&driver)["rest"].enter, [first.clone(), before["spray"].enter[1].clone(), second.clone()]);
    assert_eq!(states(&driver)["spray"].enter, before["spray"].enter[..1]);
}

#[test]
fn the_graph_lists_each_transition_in_its_own_state_and_no_states_overlap() {
    let driver = editor_on_wasp();
    let nodes = ["arrive", "spray", "rest", "rage", "flee"].map(|name| driver.rect(&format!("State {name}")));
    assert!(nodes.array_windows().all(|[upper, lower]| upper.bottom() < lower.top()));
    assert!(nodes[1].contains_rect(driver.rect("Transition After 120 › rest").shrink(1.0)));
    assert!(nodes[3].contains_rect(driver.rect("Transition After 30 › arrive").shrink(1.0)));
}

#[test]
fn a_class_has_a_timeline_of_its_own_in_place_of_the_stages() {
    let mut driver = editor_on_wasp();
    assert!(!has(&driver, "Timeline lanes"));
    driver.wait_until("the preview's timeline", |driver| driver.editor().preview().outline().length() > 0);
    let outline = driver.editor().preview().outline();
    let spans: Vec<_> = outline.states[1..4].iter().map(|(name, ages)| (name.as_str(), ages.len())).collect();
    assert_eq!(spans, [("spray", 120), ("rest", 60), ("spray", 120)]);

    let part = (outline.states[2].1.start + 30) as f32 / outline.length() as f32;
    let scrubber = driver.rect("Preview scrubber");
    driver.click_at(scrubber.left_center() + vec2(part * scrubber.width(), 0.0));
    let age = driver.editor().preview().age();
    driver.key(Key::Comma);
    driver.frames(5);
    assert_eq!((driver.editor().preview().state_name(), driver.editor().preview().age()), (Some("rest"), age - 1));
}

#[test]
fn the_sprite_picker_has_groups() {
    let mut driver = editor_with(TWO_WAVES);
    select(&mut driver, "a");
    driver.click("sprite");
    driver.frames(2);
    let heading = |title: &str| driver.rect(title).top();
    assert!((heading("BUILT-IN ENEMIES")..heading("BUILT-IN BACKDROPS")).contains(&driver.rect("probe").top()));
    assert!((heading("BUILT-IN ITEMS")..heading("BUILT-IN PARTS")).contains(&driver.rect("pickup_gem").top()));
}

#[test]
fn a_states_warning_is_said_once() {
    let mut driver = editor_on_wasp();
    driver.click("Add state");
    driver.settle();
    driver.frames(2);
    assert_eq!(driver.names().iter().filter(|name| name.starts_with("Nothing leads to the state")).count(), 1);
}

#[test]
fn a_stray_letter_is_no_tool_away_from_the_map() {
    let mut driver = editor_on_wasp();
    for place in ["Go to class wasp", "Go to pattern spiral", "Go to the HUD"] {
        driver.command(place);
        let view = driver.editor().workspace.view.clone();
        driver.key(Key::B);
        assert_eq!(driver.editor().workspace.view, view);
    }
}

#[test]
fn a_ship_has_no_fields_that_only_enemies_use() {
    let mut driver = editor_on_wasp();
    assert!(driver.shows("Score for the kill"));
    driver.command("Go to ship fighter");
    assert!(driver.shows("Bullet speed") && !driver.shows("Score for the kill"));
}
