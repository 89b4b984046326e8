//! A stage that scrolls sideways, in the stage view and in play.

use curtain_shared::model::{Grid, Orientation, Pair, Tile};
use curtain_tests::driver::Driver;
use egui::Key;

use super::{TWO_WAVES, drop_on_map, event, project_with, selected};

fn sideways() -> Driver {
    let mut project = project_with(TWO_WAVES);
    project.settings.playfield = Pair(720, 576);
    let mut driver = Driver::on(&project);
    driver.undoable(
        |d| d.choose("Scrolls", "Right"),
        |d| {
            assert_eq!(
                (d.stage().size(), event(d, "a").at, event(d, "b").at),
                (Pair(30, 18), (4.0, 4.0), (10.0, 12.0))
            );
        },
    );
    driver
}

#[test]
fn its_ruler_lies_along_it_and_its_events_fire_from_the_left() {
    let mut driver = sideways();
    let ruler = driver.rect("Ruler");
    assert!(ruler.width() > ruler.height() && driver.rect("Minimap").top() > ruler.bottom());
    driver.undoable(|d| drop_on_map(d, "probe", 2.0, 9.0), |d| assert_eq!(d.stage().events[0].at, (2.0, 9.0)));
    driver.click_at(driver.cell(2.0, 9.0));
    driver.undoable(|d| d.ctrl(Key::D), |d| assert_eq!(selected(d).at, (4.0, 9.0)));
    driver.undoable(|d| d.drag(d.cell(4.0, 9.0), d.cell(6.0, 3.0)), |d| assert_eq!(selected(d).at, (6.0, 3.0)));
    driver.undoable(|d| d.command("Mirror left to right"), |d| assert_eq!(selected(d).at, (6.0, 15.0)));
    driver.settle();
    driver.click_at(egui::pos2(driver.cell(8.0, 0.0).x, ruler.center().y));
    driver.settle();
    let stage_y = driver.editor().playtest.moment().unwrap().1.scroll.stage_y;
    assert!((curtain_runtime::game::as_rows(stage_y) - 22.0).abs() < 0.1, "8 of its 30 columns are behind");
}

#[test]
fn it_grows_at_its_right_end_and_takes_columns_in_between() {
    let mut driver = sideways();
    driver.undoable(
        |d| d.set("Columns", "50"),
        |d| assert_eq!((d.stage().columns, event(d, "b").at), (50, (10.0, 12.0))),
    );
    driver.command("Insert or delete rows or columns");
    driver.set("First column", "6");
    driver.set("Number of columns", "3");
    driver.undoable(|d| d.click("Insert"), |d| assert_eq!([event(d, "a").at.0, event(d, "b").at.0], [4.0, 13.0]));
    driver.command("New stage");
    driver.enter("next");
    assert_eq!((driver.stage().scrolls, driver.stage().rows), (Orientation::Right, 18));
}

#[test]
fn a_stroke_on_a_long_one_leaves_the_other_rows_shared_with_the_step_before() {
    let before = Grid::empty(Pair(5000, 17));
    let mut after = before.clone();
    after.set(4999, 3, Tile::new(0, Pair(1, 1)));
    let copied: Vec<_> = (0..17).filter(|row| !std::ptr::eq(before.row(*row), after.row(*row))).collect();
    assert_eq!((copied, before.get(4999, 3), after.get(4999, 3)), (vec![3], None, Tile::new(0, Pair(1, 1))));
}

#[test]
fn a_wide_playfield_takes_the_maps_room_while_it_is_played() {
    let mut driver = sideways();
    let beside_the_map = driver.rect("Playfield").width();
    driver.key(Key::F5);
    assert!(driver.rect("Playfield").width() > 1.5 * beside_the_map);
    driver.key(Key::Escape);
    driver.rest();
    assert_eq!(driver.rect("Playfield").width(), beside_the_map);
}

#[test]
fn the_arrows_move_the_ship_the_way_that_they_point() {
    let mut driver = sideways();
    driver.settle();
    driver.key(Key::F5);
    let on_screen = |d: &Driver| {
        let (game, world) = d.editor().playtest.moment().unwrap();
        world.stage(game).field.framing(0.0).to_screen(world.ship_position())
    };
    driver.wait_until("the ship arrives", |d| d.editor().playtest.moment().unwrap().1.player.has_control());
    for (key, (x, y)) in [(Key::ArrowRight, (1.0, 0.0)), (Key::ArrowUp, (0.0, -1.0))] {
        let before = on_screen(&driver);
        driver.key_event(key, true);
        driver.frames(6);
        driver.key_event(key, false);
        driver.frames(2);
        let way = (on_screen(&driver) - before).unit();
        assert!((way.x - x).abs() < 0.01 && (way.y - y).abs() < 0.01, "{key:?} moves it {way:?}");
    }
}

#[test]
fn a_whole_screen_of_it_shows_and_a_pattern_is_previewed_sideways() {
    let mut driver = sideways();
    assert!(driver.cell(22.5, 0.0).x - driver.cell(0.0, 0.0).x < driver.rect("Map").width());
    driver.command("Go to pattern spiral");
    driver.settle();
    let picture = driver.rect("Pattern preview");
    let [source, ship] = ["Source of the preview", "Ship of the preview"].map(|name| driver.rect(name).center());
    assert!(source.distance(picture.lerp_inside([0.75, 0.5])) < 1.0, "{source:?} in {picture:?}");
    assert!(ship.distance(picture.lerp_inside([0.125, 0.5])) < 1.0, "{ship:?} in {picture:?}");
    let (_, world) = driver.editor_mut().pattern_preview().moment().unwrap();
    assert_eq!(world.enemies().next().unwrap().position, curtain_runtime::math::vec2(288.0, 180.0));
}

#[test]
fn the_gallerys_pictures_have_their_top_on_the_right() {
    let mut driver = sideways();
    driver.click("Gallery");
    driver.settle();
    let tile = driver.rect("Pattern ambush");
    let top_left_corner = driver.harness.output().shapes.iter().find_map(|clipped| match &clipped.shape {
        egui::Shape::Mesh(mesh) if tile.expand(1.0).contains_rect(mesh.calc_bounds()) => {
            mesh.vertices.iter().find(|vertex| vertex.uv == egui::Pos2::ZERO)
        }
        _ => None,
    });
    assert!(top_left_corner.unwrap().pos.distance(tile.right_top()) < 1.0);
}
