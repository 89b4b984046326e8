//! Drawing paths on the stage, on the playtest and for a class, and dragging formations.

use curtain_shared::model::{Formation, Manner, Map, PathPoint, Value};
use curtain_tests::driver::Driver;
use egui::{Key, PointerButton, Pos2};

use super::{editor_with, generator, select};

fn points_in(values: &Map<Value>) -> &[PathPoint] {
    match &values["path"] {
        Value::Path(points) => points,
        other => panic!("{other:?}"),
    }
}

fn points(driver: &Driver) -> &[PathPoint] {
    points_in(&generator(driver, "a").overrides)
}

/// Each point as it is written, outer ones included.
fn written(driver: &Driver) -> Vec<String> {
    points(driver).iter().map(|point| format!("{},{}", point.x, point.y)).collect()
}

fn handle(driver: &Driver, number: u32) -> Pos2 {
    driver.rect(&format!("Point {number}")).center()
}

/// With the path of a generator at (4, 18) open.
fn drawing(fields: &str) -> Driver {
    let mut driver = editor_with(&format!(r#"(id: "a", at: (4, 18), kind: Generator({fields}))"#));
    select(&mut driver, "a");
    driver.key(Key::P);
    driver.rest();
    driver
}

/// With a path from the generator, through (4, 22), to (10, 22).
fn elbow(fields: &str) -> Driver {
    let mut driver = drawing(fields);
    driver.click_at(driver.cell(4.0, 22.0));
    driver.click_at(driver.cell(10.0, 22.0));
    driver
}

#[test]
fn clicks_draw_a_path_from_the_generator_which_moves_with_it_at_an_even_speed() {
    let mut driver = drawing("");
    driver.undoable(
        |d| d.click_at(d.cell(4.0, 22.0)),
        |d| assert_eq!(written(d), ["x,y", "x,y", "x,y + 128", "x,y + 128"]),
    );
    driver.undoable(|d| d.click_at(d.cell(10.0, 22.0)), |d| assert_eq!(written(d)[3..], ["x + 192,y + 128"; 2]));
    assert_eq!(generator(&driver, "a").overrides["constant_speed"], true.into());
    driver.key(Key::Escape);
    driver.drag(driver.cell(4.0, 18.0), driver.cell(6.0, 18.0));
    driver.settle();
    let run = driver.editor().playtest.runner.run().unwrap();
    let fired = driver.editor().playtest.runner.forecast().unwrap().timeline.bars[0].ticks.start;
    let shielded = run.world_at(fired + 20);
    let enemy = shielded.enemies().next().unwrap().position;
    assert!((enemy.x - 192.0).abs() < 16.0 && (enemy.y + 50.0 - 60.0).abs() < 3.0, "{enemy:?}");
}

#[test]
fn points_are_dragged_added_and_removed_and_an_end_takes_its_outer_point_along() {
    let mut driver = elbow("");
    driver.undoable(
        |d| d.drag(handle(d, 3), d.cell(12.0, 25.0)),
        |d| assert_eq!(written(d)[3..], ["x + 256,y + 224"; 2]),
    );
    driver.undoable(|d| d.drag(handle(d, 1), d.cell(3.0, 17.0)), |d| assert_eq!(written(d)[..2], ["x - 32,y - 32"; 2]));
    driver.undoable(|d| d.drag_with(PointerButton::Secondary, &[handle(d, 2)]), |d| assert_eq!(points(d).len(), 4));
    driver.undoable(|d| d.click_at(d.cell(7.5, 21.0)), |d| assert_eq!(written(d)[2], "x + 112,y + 96"));
    driver.click_at(handle(&driver, 3));
    driver.undoable(|d| d.key(Key::Delete), |d| assert_eq!(written(d)[2..], ["x + 112,y + 96"; 2]));
    driver.undoable(|d| d.click("Clear the path"), |d| assert!(generator(d, "a").overrides.is_empty()));
}

#[test]
fn a_point_gets_a_corner_a_speed_and_a_wait_which_are_saved() {
    let mut driver = elbow("");
    driver.click_at(handle(&driver, 2));
    driver.undoable(|d| d.click("Corner"), |d| assert!(points(d)[2].manner.corner));
    driver.undoable(|d| d.set("Point's speed", "2"), |d| assert_eq!(points(d)[2].manner.speed, 2.0));
    driver.undoable(|d| d.set("Point's wait", "45"), |d| assert_eq!(points(d)[2].manner.wait, 45.0));
    driver.ctrl(Key::S);
    let saved = curtain_shared::disk::open(&driver.folder()).unwrap().project;
    let manner = points_in(&saved.stages["s"].events[0].generator().unwrap().overrides)[2].manner;
    assert_eq!(manner, Manner { corner: true, speed: 2.0, wait: 45.0 });
    driver.undoable(
        |d| d.click("Reverse the path"),
        |d| assert_eq!([1, 2].map(|index| points(d)[index].manner.speed), [2.0, 1.0], "each stretch keeps its speed"),
    );
}

#[test]
fn a_freehand_stroke_becomes_a_few_points_with_its_corner_and_escape_drops_it() {
    let mut driver = drawing("");
    let stroke = [(4.0, 18.2), (4.0, 20.0), (4.0, 24.0), (8.0, 24.0), (12.0, 24.0)].map(|(x, y)| driver.cell(x, y));
    driver.press_at(stroke[0]);
    driver.move_to(stroke[2]);
    driver.key(Key::Escape);
    driver.release_at(stroke[2]);
    assert!(generator(&driver, "a").overrides.is_empty());
    driver.undoable(
        |d| d.drag_with(PointerButton::Primary, &stroke),
        |d| {
            let corners: Vec<_> = points(d).iter().filter(|point| point.manner.corner).collect();
            let offset = |num: &curtain_shared::model::Num| {
                num.to_string().rsplit(' ').next().unwrap().parse().unwrap_or(0.0_f32)
            };
            assert!(corners.len() == 1 && offset(&corners[0].x) < 5.0 && (offset(&corners[0].y) - 192.0).abs() < 5.0);
            assert!((8..=11).contains(&points(d).len()), "{:?}", written(d));
        },
    );
}

#[test]
fn every_preset_is_over_within_five_seconds_and_can_be_flipped() {
    let mut driver = drawing(r#"overrides: {"hp": 9999}"#);
    for preset in curtain::edits::paths::PRESETS.iter().filter(|preset| preset.name != "Come and stay") {
        driver.choose("Presets", preset.name);
        driver.settle();
        let bar = driver.editor().playtest.runner.forecast().unwrap().timeline.bars[0].clone();
        assert!((60..=305).contains(&bar.ticks.len()), "{} takes {:?}", preset.name, bar.ticks);
        driver.ctrl(Key::Z);
    }
    driver.undoable(|d| d.choose("Presets", "Weave"), |d| assert_eq!(written(d)[1..3], ["x,y - 22", "x + 86,y + 194"]));
    driver.undoable(|d| d.click("Flip the path left to right"), |d| assert_eq!(written(d)[2], "x - 86,y + 194"));
    driver.undoable(|d| d.click("Rotate the path clockwise"), |d| assert_ne!(written(d)[2], "x - 86,y + 194"));
}

#[test]
fn a_mirrored_generator_and_a_ground_one_get_the_path_that_is_seen() {
    assert_eq!(written(&elbow("mirror: true"))[3], "x - 192,y + 128");
    let mut driver = elbow(r#"class: "turret", ground: true, overrides: {"hp": 9999}"#);
    assert_eq!(generator(&driver, "a").overrides["path_first"], true.into(), "a turret has no path of its own");
    driver.settle();
    let fired = driver.editor().playtest.runner.forecast().unwrap().timeline.bars[0].ticks.start;
    let world = driver.editor().playtest.runner.run().unwrap().world_at(fired + 150);
    let at = world.enemies().next().unwrap().position;
    let cell = (f64::from(at.x) / 32.0, curtain_runtime::game::as_rows(world.scroll.top) + f64::from(at.y) / 32.0);
    assert!((cell.0 - 10.0).abs() < 0.05 && (cell.1 - 22.0).abs() < 0.05, "{cell:?}");
}

#[test]
fn a_path_is_drawn_and_dragged_on_the_paused_playtest() {
    let mut driver = drawing("");
    driver.settle();
    // The picture has 90 px around the field of 576×720.
    let picture = driver.rect("Playfield");
    let in_field = |x: f32, y: f32| picture.min + egui::vec2(x + 90.0, y + 90.0) * (picture.width() / 756.0);
    driver.undoable(|d| d.click_at(in_field(-40.0, 200.0)), |d| assert_eq!(written(d), ["x - 168,y + 250"; 4]));
    driver.undoable(|d| d.click_at(in_field(328.0, 350.0)), |d| assert_eq!(written(d)[2..], ["x + 200,y + 400"; 2]));
    driver.undoable(
        |d| d.drag(d.rect("Playtest: Point 2").center(), in_field(428.0, 150.0)),
        |d| assert_eq!(written(d)[2..], ["x + 300,y + 200"; 2]),
    );
}

#[test]
fn a_classs_path_is_edited_over_its_preview() {
    let mut driver = editor_with(r#"(id: "a", at: (4, 18), kind: Generator())"#);
    select(&mut driver, "a");
    driver.click("Open smallfry");
    driver.click("Customise");
    driver.click("Edit path");
    let own = |d: &Driver| points_in(&d.project().classes["smallfry"].values).to_vec();
    driver.undoable(|d| d.choose("Presets", "Cross"), |d| assert_eq!(own(d)[1], PathPoint::new(-58, 130)));
    driver.undoable(|d| d.click_at(d.rect("Path").center()), |d| assert_eq!(own(d).len(), 5));
}

#[test]
fn a_formation_is_chosen_and_its_places_are_dragged() {
    let mut driver = editor_with(r#"(id: "a", at: (9, 22), kind: Generator())"#);
    select(&mut driver, "a");
    driver.undoable(
        |d| d.choose("Formation", "V"),
        |d| assert_eq!((generator(d, "a").count, generator(d, "a").period), (5, 0)),
    );
    driver.undoable(
        |d| d.drag(d.rect("Place 1").center(), d.cell(4.0, 21.0)),
        |d| {
            let places = vec![(-160.0, -32.0), (-44.0, -32.0), (0.0, 0.0), (44.0, -32.0), (88.0, -64.0)];
            assert_eq!(generator(d, "a").formation, Formation::Places(places));
        },
    );
}

#[test]
fn a_convoys_path_starts_far_enough_up_the_road_for_its_last_tank() {
    let mut driver =
        editor_with(r#"(id: "a", at: (4, 4), kind: Generator(class: "light_tank", ground: true, count: 4))"#);
    select(&mut driver, "a");
    driver.key(Key::P);
    driver.rest();
    driver.click_at(driver.cell(4.0, 8.0));
    // Three periods of 30 ticks, at 0.05 cells of 32 px a tick.
    assert_eq!(written(&driver), ["x,y - 144", "x,y - 144", "x,y", "x,y + 128", "x,y + 128"]);
    driver.key(Key::Escape);
    driver.undoable(|d| d.set("Count", "6"), |d| assert_eq!(written(d)[1..3], ["x,y - 240", "x,y"]));
    driver.settle();
    assert!(driver.shows("No problems"));
}

#[test]
fn leaving_the_stage_ends_the_drawing_so_that_delete_goes_to_what_is_open() {
    let mut driver = elbow("");
    driver.command("Go to the HUD");
    driver.click("Add number");
    driver.undoable(|d| d.key(Key::Delete), |d| assert_eq!(points(d).len(), 5));
}
