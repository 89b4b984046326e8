//! The picture and the trace of stages that pan or scroll sideways.

use curtain_runtime::{Game, Input, Setup, World};
use curtain_shared::media::image::encode_png;
use curtain_shared::model::{Asset, Grid, Layer, Orientation, Pair, Project, Sprite, Tile, Tileset};
use curtain_shared::text::from_ron;
use curtain_tests::folder::{Scratch, curtain};
use curtain_view::raster;
use curtain_view::scene::{Moment, Scene};
use image::{Rgba, RgbaImage};

const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
const BLUE: Rgba<u8> = Rgba([0, 0, 255, 255]);

/// A playfield of 320×256 over a map in which no two nearby tiles, and no two corners of a tile, look alike.
fn project(stage: &str) -> Project {
    let mut project = curtain_tests::plain::project("Test");
    project.settings.playfield = Pair(320, 256);
    let sheet = RgbaImage::from_fn(256, 256, |x, y| Rgba([x as u8, y as u8, 99, 255]));
    project.assets.insert("art/sheet.png".to_owned(), Asset::new(encode_png(&sheet)));
    project
        .tilesets
        .insert("sheet".to_owned(), Tileset { image: "art/sheet.png".to_owned(), ..Tileset::default() }.into());
    let fields = r#"scroll_speed: 0.125, aligned: true, pan: Always, tilesets: ["sheet"]"#;
    let events = r#"events: [(id: "never", at: (1, 1), kind: Generator(delay: 9999))]"#;
    let mut stage: curtain_shared::model::Stage = from_ron("", &format!("Stage({stage}, {fields}, {events})")).unwrap();
    let tiles = Grid::from_fn(stage.size(), |column, row| Tile::new(0, Pair(column % 8, row % 7)));
    stage.layers.push(Layer { tiles, ..Layer::default() }.into());
    project.stages = [("s", stage.into())].into_iter().collect();
    project
}

/// The world after 100 ticks of control, with this direction held in the upright field.
fn flown(game: &Game, direction: (i8, i8)) -> World {
    let mut world = World::new(game, &Setup::default()).unwrap();
    while !world.player.has_control() {
        world.step(game, Input::default());
    }
    (0..100).for_each(|_| world.step(game, Input { direction, ..Input::default() }));
    world
}

fn picture(game: &Game, world: &World) -> RgbaImage {
    raster::draw(&Scene::of_world(&Moment::still(game, world)), game.project.settings.playfield)
}

#[test]
fn the_screen_shows_the_part_of_the_map_that_the_stage_has_scrolled_and_panned_to() {
    // 100 ticks are 400 px. The ship is at the far side, so the view is too.
    for (stage, corner) in
        [("columns: 15, rows: 40", (160, 1280 - 256 - 400)), ("scrolls: Right, columns: 40, rows: 12", (400, 128))]
    {
        let project = project(stage);
        let game = Game::compile(&project);
        let shown = picture(&game, &flown(&game, (100, 0)));
        let stage = &project.stages["s"];
        let map = raster::draw(&Scene::of_map(&project, stage), Pair(stage.columns * 32, stage.rows * 32));
        for (x, y) in [(5, 5), (310, 9), (100, 70), (201, 150)] {
            assert_eq!(
                shown.get_pixel(x, y),
                map.get_pixel(corner.0 + x, corner.1 + y),
                "{:?} at {x}, {y}",
                stage.scrolls
            );
        }
    }
}

#[test]
fn on_a_sideways_stage_art_turns_to_face_right_unless_it_is_drawn_side_on() {
    for side_on in [false, true] {
        let mut project = project("scrolls: Right, columns: 40, rows: 8");
        // Red at the top and blue at the bottom, 40 wide and 20 high.
        let art = RgbaImage::from_fn(40, 20, |_, y| if y < 10 { RED } else { BLUE });
        project.assets.insert("art/ship.png".to_owned(), Asset::new(encode_png(&art)));
        let sprite = Sprite { image: "art/ship.png".to_owned(), size: Pair(40, 20), side_on, ..Sprite::default() };
        project.sprites.insert("mine".to_owned(), sprite);
        project.ships["fighter"].behaviour.values.insert("sprite".to_owned(), "mine".into());
        project.settings.rules.invincible_time = 0;
        let game = Game::compile(&project);
        let world = flown(&game, (0, 0));
        let shown = picture(&game, &world);
        let at = |x: i32, y: i32| *shown.get_pixel((32 + x) as u32, (128 + y) as u32);
        let found = if side_on { [at(15, -5), at(-15, 5)] } else { [at(5, 15), at(-5, -15)] };
        assert_eq!(found, [RED, BLUE], "side on: {side_on}");
        let size = world.stage(&game).field.framing(0.0).step_to_screen(world.ship.look.half * 2.0).abs();
        assert_eq!(Orientation::Right.swap((size.x, size.y)) == (20.0, 40.0), side_on, "the game knows its size");
    }
}

#[test]
fn a_released_project_with_a_turret_beside_the_playfield_checks_clean_and_can_be_won() {
    let folder = Scratch::with(&[
        ("project.ron", r#"Settings(version: 1, title: "Space")"#),
        ("ships/fighter.ron", &curtain_shared::text::to_ron(&*curtain_shared::builtin::builtin().ships["fighter"])),
        (
            "stages/wide.ron",
            r#"Stage(columns: 26, events: [(id: "far", at: (22.5, 70), kind: Generator(class: "turret", ground: true))])"#,
        ),
    ]);
    assert_eq!(curtain(&[&"check", &folder.root()]).status, 0);
    let results = curtain(&[&"simulate", &folder.root(), &"--pilot", &"bot", &"--json"]).out;
    let results: serde_json::Value = serde_json::from_str(&results).unwrap();
    assert_eq!((&results["won"], &results["enemies_killed"]), (&true.into(), &1.into()));
}
