//! Saved waves that stay linked, and mirrored pairs.

use curtain_shared::model::{EventKind, Placing, Point};
use curtain_tests::driver::Driver;
use egui::Key;

use super::{TWO_WAVES, drop_on_map, editor_with, event, generator, select, selected};

/// The place of each event that happens, from the left.
fn places(driver: &Driver) -> Vec<Point> {
    let placing = Placing::on(driver.stage(), driver.project());
    let members = driver.stage().events.iter().flat_map(|event| placing.members(event));
    let mut places: Vec<_> = members.map(|member| member.event.at).collect();
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    places
}

/// The two generators as the wave "two", which is also placed at (1, 24).
fn twice_placed() -> Driver {
    let mut driver = editor_with(TWO_WAVES);
    driver.ctrl(Key::A);
    driver.command("Save the selection as a wave");
    driver.undoable(|d| d.enter("two"), |d| assert_eq!(places(d), [(4.0, 26.0), (12.0, 20.0)]));
    assert!(matches!(driver.stage().events[0].kind, EventKind::Wave(_)));
    driver.undoable(|d| drop_on_map(d, "two", 1.0, 24.0), |d| assert_eq!(d.stage().events.len(), 2));
    driver.click_at(driver.cell(1.0, 24.0));
    driver
}

fn final_hash(driver: &mut Driver) -> u64 {
    driver.settle();
    driver.editor().playtest.runner.run().unwrap().head().hash()
}

#[test]
fn a_wave_is_edited_in_place_and_every_placement_follows() {
    let mut driver = twice_placed();
    driver.click("Edit the wave");
    driver.undoable(
        |d| d.drag(d.cell(1.0, 24.0), d.cell(2.0, 23.0)),
        |d| assert_eq!(places(d), [(2.0, 23.0), (5.0, 25.0), (9.0, 18.0), (12.0, 20.0)]),
    );
    driver.undoable(|d| d.set("Count", "7"), |d| assert_eq!(d.project().waves["two"].events[0].summary(), "gunner ×7"));
    driver.undoable(|d| drop_on_map(d, "probe", 3.0, 28.0), |d| assert!(places(d).contains(&(6.0, 30.0))));
    driver.click_at(driver.cell(3.0, 28.0));
    driver.undoable(|d| d.key(Key::Delete), |d| assert_eq!(places(d).len(), 4));
    driver.click("Close the wave");
    assert_eq!(selected(&driver).at, (1.0, 24.0));
    driver.undoable(|d| d.drag(d.cell(9.0, 18.0), d.cell(9.0, 17.0)), |d| assert_eq!(selected(d).at, (1.0, 23.0)));
}

#[test]
fn a_placement_has_overrides_of_its_own_and_plays_the_same_once_unlinked() {
    let mut driver = twice_placed();
    let definition = driver.project().waves["two"].clone();
    driver.undoable(|d| d.set("n", "3"), |d| assert!(d.project().waves["two"] == definition));
    let id = selected(&driver).id.clone();
    let linked = final_hash(&mut driver);
    driver.undoable(|d| d.ctrl(Key::U), |d| assert_eq!(d.stage().events.len(), 3));
    let overrides = |member: &str| generator(&driver, &format!("{id}-{member}")).overrides.get("n").cloned();
    assert_eq!([overrides("a"), overrides("b")], [None, Some(3.into())], "only a sprayer has that parameter");
    assert_eq!(final_hash(&mut driver), linked);
}

#[test]
fn a_mirrored_pair_is_edited_once_from_either_side_and_can_be_parted() {
    let mut driver = editor_with(TWO_WAVES);
    select(&mut driver, "a");
    driver.undoable(|d| d.ctrl(Key::M), |d| assert_eq!(places(d), [(4.0, 26.0), (12.0, 20.0), (14.0, 26.0)]));
    driver.undoable(|d| d.drag(d.cell(14.0, 26.0), d.cell(16.0, 25.0)), |d| assert_eq!(event(d, "a").at, (2.0, 25.0)));
    driver.set("hp", "8");
    let linked = final_hash(&mut driver);
    driver.undoable(
        |d| d.ctrl(Key::U),
        |d| assert_eq!((generator(d, "a-m").mirror, &generator(d, "a-m").overrides["hp"]), (true, &8.into())),
    );
    assert_eq!(final_hash(&mut driver), linked);
}

#[test]
fn the_table_lists_the_events_of_a_wave_that_is_opened() {
    let mut driver = editor_with(TWO_WAVES);
    select(&mut driver, "a");
    driver.command("Save the selection as a wave");
    driver.enter("duo");
    driver.click("Event table");
    assert!(driver.shows("sprayer ×1"));
    driver.command("Edit the wave");
    assert!(driver.shows("gunner ×2") && !driver.shows("sprayer ×1"));
}
