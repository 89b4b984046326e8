//! Placing, selecting, moving and copying events, and their inspector.

use curtain_shared::model::EventKind;
use curtain_tests::driver::Driver;
use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use super::{TWO_WAVES, drop_on_map, editor_with, event, generator, select, selected};

#[test]
fn classes_are_dragged_from_the_palette_as_air_or_ground_generators() {
    let mut driver = editor_with("");
    let placed = |d: &Driver| selected(d).generator().map(|it| (selected(d).at, it.class.clone(), it.ground));
    driver.undoable(
        |d| drop_on_map(d, "gunner", 5.1, 20.4),
        |d| assert_eq!(placed(d), Some(((5.0, 20.5), "gunner".to_owned(), false))),
    );
    driver.key(Key::Escape);
    driver.command("Snap to half cells");
    driver.click("Place light_tank");
    driver.click_at(driver.cell(7.2, 15.3));
    let (at, class, ground) = placed(&driver).unwrap();
    assert!((at.0 - 7.2).abs() < 0.02 && (at.1 - 15.3).abs() < 0.02 && class == "light_tank" && ground);
    // At 1.2 px a tick, the next one comes once this one has cleared its own length.
    let length = driver.project().sprite("tank").unwrap().size.1;
    assert!(f64::from(selected(&driver).generator().unwrap().period) * 1.2 > f64::from(length));
}

#[test]
fn the_other_events_are_placed_and_edited() {
    let mut driver = editor_with("");
    for (row, name) in [(12.0, "Pickup"), (14.0, "Zone"), (16.0, "Music"), (18.0, "Speed")] {
        driver.undoable(|d| drop_on_map(d, name, 9.0, row), |d| assert_eq!(selected(d).at, (9.0, row)));
    }
    driver.click_at(driver.cell(9.0, 18.0));
    driver.undoable(|d| d.set("Speed", "0.2"), |d| assert_eq!(selected(d).kind, EventKind::Speed(0.2)));
    drop_on_map(&mut driver, "Message", 9.0, 22.0);
    let before = driver.project().clone();
    driver.click("Text");
    driver.ctrl(Key::A);
    "b \"#\\".chars().for_each(|letter| driver.frame([Event::Text(letter.to_string())]));
    driver.key(Key::Escape);
    assert!(matches!(&selected(&driver).kind, EventKind::Message(message) if message.pages[0].text == "b \"#\\"));
    driver.ctrl(Key::Z);
    assert!(*driver.project() == before, "typing in one field is one step");
}

#[test]
fn events_are_moved_nudged_duplicated_and_deleted() {
    let mut driver = editor_with(TWO_WAVES);
    driver.undoable(|d| d.drag(d.cell(4.0, 26.0), d.cell(6.1, 14.9)), |d| assert_eq!(event(d, "a").at, (6.0, 15.0)));
    assert_eq!(driver.stage().events[0].id, "b", "the list stays in firing order");
    driver.undoable(|d| d.key(Key::ArrowLeft), |d| assert_eq!(event(d, "a").at, (5.5, 15.0)));
    driver.undoable(
        |d| d.ctrl(Key::D),
        |d| assert_eq!((selected(d).at, &selected(d).kind), ((5.5, 13.0), &event(d, "a").kind)),
    );
    driver.hold(Modifiers::ALT);
    driver.drag(driver.cell(12.0, 20.0), driver.cell(15.0, 24.0));
    driver.hold(Modifiers::NONE);
    assert_eq!(
        (event(&driver, "b").at, selected(&driver).at, driver.stage().events.len()),
        ((12.0, 20.0), (15.0, 24.0), 4)
    );
    driver.undoable(|d| d.key(Key::Delete), |d| assert_eq!(d.stage().events.len(), 3));
}

#[test]
fn backspace_deletes_on_a_mac_and_nowhere_else() {
    use egui::os::OperatingSystem::{Mac, Windows};
    for (system, left) in [(Windows, 2), (Mac, 1)] {
        let mut driver = editor_with(TWO_WAVES);
        driver.harness.ctx.set_os(system);
        select(&mut driver, "a");
        driver.key(Key::Backspace);
        assert_eq!(driver.stage().events.len(), left);
    }
}

#[test]
fn several_events_are_selected_and_edited_together() {
    let mut driver = editor_with(TWO_WAVES);
    driver.drag(driver.cell(1.0, 17.0), driver.cell(17.0, 29.0));
    assert_eq!(driver.editor().workspace.selection.len(), 2);
    driver.undoable(
        |d| d.set("hp", "9"),
        |d| {
            assert_eq!(["a", "b"].map(|id| generator(d, id).overrides["hp"].clone()), [9.into(), 9.into()]);
            assert_eq!(["a", "b"].map(|id| generator(d, id).count), [2, 1], "other fields keep their own values");
        },
    );
    driver.hold(Modifiers::SHIFT);
    select(&mut driver, "a");
    assert_eq!(selected(&driver).id, "b");
}

#[test]
fn events_go_between_stages_as_text() {
    let mut driver = editor_with(TWO_WAVES);
    driver.ctrl(Key::A);
    driver.frame([Event::Copy]);
    assert!(driver.clipboard.contains("class: \"sprayer\""));
    driver.command("New stage");
    driver.enter("other");
    let places = |d: &Driver| d.stage().events.iter().map(|event| event.at).collect::<Vec<_>>();
    driver.move_to(driver.cell(9.0, 115.0));
    driver.undoable(|d| d.paste(&d.clipboard.clone()), |d| assert_eq!(places(d), [(4.0, 115.0), (12.0, 109.0)]));
    driver.undoable(
        |d| d.paste("<gunner:2:60:true>"),
        |d| {
            assert_eq!(
                selected(d).generator().map(|it| (&*it.class, it.count, it.period, it.sync)),
                Some(("gunner", 2, 60, true))
            );
        },
    );
    driver.paste("<gunner:many:60:true>");
    assert!(driver.shows("the count must be a whole number"));
}

#[test]
fn the_table_searches_sorts_and_selects() {
    let mut driver = editor_with(TWO_WAVES);
    driver.click("Event table");
    assert!(driver.rect("gunner ×2").top() < driver.rect("sprayer ×1").top());
    driver.click("Sort by Row");
    assert!(driver.rect("gunner ×2").top() > driver.rect("sprayer ×1").top());
    driver.set("Search the events", "HP 5");
    assert!(!driver.shows("gunner ×2"));
    driver.click("sprayer ×1");
    assert_eq!(selected(&driver).id, "b");
}

#[test]
fn a_reset_field_follows_the_class_and_an_overridden_one_stays() {
    let mut driver = editor_with(TWO_WAVES);
    select(&mut driver, "a");
    driver.undoable(|d| d.set("hp", "2 + i"), |d| assert_eq!(generator(d, "a").overrides["hp"], "2 + i".into()));
    driver.set("cooldown", "33");
    driver.undoable(|d| d.click("Reset hp"), |d| assert!(!generator(d, "a").overrides.contains_key("hp")));
    driver.click("Open gunner");
    driver.click("Customise");
    driver.set("hp", "70");
    driver.set("cooldown", "80");
    let (class, overrides) = (driver.project().class("gunner").unwrap(), &generator(&driver, "a").overrides);
    assert_eq!(
        ["hp", "cooldown"].map(|name| class.value(name, overrides).cloned()),
        [Some(70.into()), Some(33.into())]
    );
}

#[test]
fn undo_takes_back_only_the_last_gesture_and_what_is_gone_cannot_be_deleted() {
    let mut driver = editor_with(TWO_WAVES);
    select(&mut driver, "a");
    driver.click("Class");
    driver.enter("swirler");
    drop_on_map(&mut driver, "probe", 9.0, 15.0);
    driver.ctrl(Key::Z);
    assert_eq!((&*generator(&driver, "a").class, driver.stage().events.len()), ("swirler", 2));
    let before = driver.project().clone();
    driver.key(Key::Delete);
    assert!(*driver.project() == before);
}

#[test]
fn handles_set_the_hitbox_the_arc_and_the_aim_offset() {
    let mut driver = editor_with(
        r#"(id: "a", at: (4, 26), kind: Generator(class: "sprayer", overrides: {"aim": true, "arc_from": 0, "hitbox_w": 20, "hitbox_h": 20}))"#,
    );
    select(&mut driver, "a");
    driver.click("Hitbox and aim");
    let pull =
        |d: &mut Driver, name: &str, x: f32, y: f32| d.drag(d.rect(name).center(), d.rect(name).center() + vec2(x, y));
    let value = |d: &Driver, name: &str| generator(d, "a").overrides[name].clone();
    // The sprite shows at twice its size, an arm is 62 points long, and the aim offset shows at a quarter.
    driver.undoable(
        |d| pull(d, "Hitbox", 10.0, 0.0),
        |d| assert_eq!((value(d, "hitbox_w"), value(d, "hitbox_h")), (30.into(), 20.into())),
    );
    driver.undoable(|d| pull(d, "Arc from", 0.0, 62.0), |d| assert_eq!(value(d, "arc_from"), 45.into()));
    driver.undoable(|d| pull(d, "Aim offset", 25.0, 0.0), |d| assert_eq!(value(d, "aim_x"), 100.into()));
}

#[test]
fn handles_keep_their_places_as_their_canvas_is_cut_off() {
    let mut driver = editor_with(r#"(id: "a", at: (4, 26), kind: Generator(class: "gunner"))"#);
    select(&mut driver, "a");
    driver.click("Hitbox and aim");
    driver.rest();
    let offset = |d: &Driver| d.rect("Hitbox").center().y - d.rect("Hitbox and aim").center().y;
    let (whole, size) = (offset(&driver), driver.harness.ctx.content_rect().size());
    let mut shrunk = 0.0;
    while driver.harness.query_by_label("Hitbox").is_some() {
        assert!((offset(&driver) - whole).abs() < 1.0 && shrunk < size.y);
        shrunk += 4.0;
        driver.harness.set_size(size - vec2(0.0, shrunk));
        driver.frames(2);
    }
    assert!(shrunk > 0.0);
}

#[test]
fn editing_together_changes_one_field_of_any_kind_and_moves_each_by_as_much() {
    let mut driver = editor_with(
        r#"(id: "a", at: (4, 26), kind: Zone(radius: 50, speed: 1)),
           (id: "b", at: (12, 24), kind: Zone(radius: 70, speed: 2)),
           (id: "c", at: (8, 22), kind: Speed(0.2))"#,
    );
    driver.ctrl(Key::A);
    let zone = |speed| EventKind::Zone { radius: 90.0, speed };
    driver.undoable(
        |d| d.set("Radius", "90"),
        |d| {
            assert_eq!(
                ["a", "b", "c"].map(|id| event(d, id).kind.clone()),
                [zone(1.0), zone(2.0), EventKind::Speed(0.2)]
            );
        },
    );
    driver.undoable(
        |d| d.set("Position 1", "5.5"),
        |d| assert_eq!(["a", "b", "c"].map(|id| event(d, id).at), [(5.5, 26.0), (13.5, 24.0), (9.5, 22.0)]),
    );
}

#[test]
fn editing_together_sets_a_parameter_only_where_the_class_has_it() {
    let mut driver = editor_with(&TWO_WAVES.replace("sprayer", "smallfry"));
    driver.ctrl(Key::A);
    driver.set("cooldown", "5");
    assert_eq!(["a", "b"].map(|id| generator(&driver, id).overrides.get("cooldown")), [Some(&5.into()), None]);
}

#[test]
fn undo_and_redo_select_the_events_that_they_bring_back() {
    let mut driver = editor_with(TWO_WAVES);
    driver.undoable(|d| drop_on_map(d, "probe", 9.0, 12.0), |_| {});
    assert_eq!(selected(&driver).at, (9.0, 12.0));
    select(&mut driver, "a");
    driver.key(Key::Delete);
    driver.ctrl(Key::Z);
    assert_eq!(selected(&driver).id, "a");
}

#[test]
fn the_start_of_a_stage_stays_where_it_is_in_the_view_as_its_rows_come_and_go() {
    let mut driver = editor_with(TWO_WAVES);
    let place = |d: &Driver| d.cell(4.0, event(d, "a").at.1);
    let before = place(&driver);
    for rows in ["200", "20"] {
        driver.set("Rows", rows);
        assert!(place(&driver).distance(before) < 1.0, "with {rows} rows");
    }
}

#[test]
fn a_new_stage_opens_on_where_its_first_screen_ends_and_marks_that_screen() {
    let mut driver = Driver::in_window(&super::project_with(""), egui::vec2(1280.0, 720.0), false);
    driver.command("New stage");
    driver.enter("bay");
    driver.settle();
    // The screen is 22.5 of its 120 rows high, and events fire 50 px above it.
    assert!(driver.rect("Map").shrink(60.0).contains(driver.cell(9.0, 95.0)));
    let label = curtain_tests::painted::find(driver.harness.output(), "First screen").unwrap();
    assert!(label.rect.top() > driver.cell(9.0, 96.0).y);
}
