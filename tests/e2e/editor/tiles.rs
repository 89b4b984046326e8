//! Each tile tool performs its gesture, and is undone.

use curtain::context::{Brush, Tool};
use curtain::edits::tiles::filled;
use curtain_shared::model::{Flips, Pair};
use curtain_tests::driver::Driver;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};

use super::{TWO_WAVES, editor_with, event};

/// The coast sheet has 16 by 16 tiles.
fn sheet_cell(driver: &Driver, sheet: &str, column: u32, row: u32) -> Pos2 {
    let rect = driver.rect(sheet);
    rect.min + vec2(column as f32 + 0.5, row as f32 + 0.5) * rect.width() / 16.0
}

/// With the tiles from `first` to `last` on the brush.
fn with_brush(first: (u32, u32), last: (u32, u32)) -> Driver {
    let mut driver = editor_with(TWO_WAVES);
    driver.key(Key::B);
    driver.rest();
    driver.drag(
        sheet_cell(&driver, "Tile palette", first.0, first.1),
        sheet_cell(&driver, "Tile palette", last.0, last.1),
    );
    driver
}

fn at(driver: &Driver, column: u32, row: u32) -> Pos2 {
    driver.cell(f64::from(column) + 0.5, f64::from(row) + 0.5)
}

fn stroke(driver: &mut Driver, from: (u32, u32), to: (u32, u32)) {
    driver.drag(at(driver, from.0, from.1), at(driver, to.0, to.1));
}

/// Each painted cell of the first layer, with the tile's place in the sheet.
fn painted(driver: &Driver) -> Vec<((u32, u32), (u32, u32))> {
    let tiles = &driver.stage().layers[0].tiles;
    let cells = (0..tiles.size().1).flat_map(|row| (0..18).map(move |column| (column, row)));
    cells
        .filter_map(|(column, row)| tiles.get(column, row).map(|tile| ((column, row), (tile.cell().0, tile.cell().1))))
        .collect()
}

fn cells(driver: &Driver) -> Vec<(u32, u32)> {
    painted(driver).into_iter().map(|(cell, _)| cell).collect()
}

#[test]
fn the_brush_paints_without_gaps_and_the_eraser_erases() {
    let mut driver = with_brush((3, 4), (3, 4));
    let row: Vec<_> = (2..=9).map(|column| ((column, 15), (3, 4))).collect();
    driver.undoable(|d| stroke(d, (2, 15), (9, 15)), |d| assert_eq!(painted(d), row));
    driver.key(Key::E);
    driver.undoable(|d| stroke(d, (3, 15), (8, 15)), |d| assert_eq!(cells(d), [(2, 15), (9, 15)]));
}

#[test]
fn a_stamp_is_laid_whole_and_flips_and_rotates() {
    let mut driver = with_brush((2, 4), (3, 4));
    let laid = [((4, 15), (2, 4)), ((5, 15), (3, 4)), ((6, 15), (2, 4)), ((7, 15), (3, 4))];
    driver.undoable(|d| stroke(d, (4, 15), (6, 15)), |d| assert_eq!(painted(d), laid));
    driver.key(Key::X);
    driver.click_at(at(&driver, 4, 15));
    assert_eq!(painted(&driver)[..2], [((4, 15), (3, 4)), ((5, 15), (2, 4))]);
    assert_eq!(
        driver.stage().layers[0].tiles.get(4, 15).unwrap().flips(),
        Flips { horizontal: true, ..Flips::default() }
    );

    // A quarter turn clockwise puts the left tile on top, and is a diagonal flip followed by a horizontal one.
    [Key::X, Key::Z].into_iter().for_each(|key| driver.key(key));
    driver.click_at(at(&driver, 12, 17));
    assert_eq!(painted(&driver)[4..], [((12, 17), (2, 4)), ((12, 18), (3, 4))]);
    assert_eq!(
        driver.stage().layers[0].tiles.get(12, 17).unwrap().flips(),
        Flips { horizontal: true, vertical: false, diagonal: true }
    );
}

#[test]
fn lines_rectangles_and_fills() {
    let mut driver = with_brush((3, 4), (3, 4));
    driver.key(Key::L);
    driver.undoable(|d| stroke(d, (1, 12), (4, 15)), |d| assert_eq!(cells(d), [(1, 12), (2, 13), (3, 14), (4, 15)]));
    driver.key(Key::R);
    // Out and back again: only the last rectangle stays.
    let through = [at(&driver, 0, 18), at(&driver, 17, 24), at(&driver, 17, 19)];
    driver.undoable(|d| d.drag_with(PointerButton::Primary, &through), |d| assert_eq!(cells(d).len(), 4 + 2 * 18));
    driver.key(Key::F);
    driver.undoable(
        |d| d.click_at(at(d, 5, 25)),
        |d| assert_eq!(cells(d).len(), 4 + 12 * 18, "the fill stops at the wall"),
    );
}

#[test]
fn the_picker_and_a_right_click_take_tiles_from_the_map() {
    let mut driver = with_brush((2, 4), (3, 4));
    driver.click_at(at(&driver, 4, 15));
    driver.drag_with(PointerButton::Secondary, &[at(&driver, 5, 15)]);
    driver.undoable(|d| d.click_at(at(d, 9, 17)), |d| assert_eq!(painted(d)[2..], [((9, 17), (3, 4))]));
    driver.key(Key::I);
    driver.click_at(at(&driver, 4, 15));
    assert_eq!(driver.editor().workspace.tool, Tool::Brush);
    driver.undoable(|d| d.click_at(at(d, 9, 17)), |d| assert_eq!(painted(d)[2..], [((9, 17), (2, 4))]));
}

#[test]
fn scatter_puts_some_of_the_stamps_tiles_on_some_cells() {
    let mut driver = with_brush((2, 4), (4, 4));
    [Key::R, Key::S].into_iter().for_each(|key| driver.key(key));
    driver.undoable(
        |d| stroke(d, (0, 10), (17, 29)),
        |d| {
            // 35% of 360 cells is 126, with a standard deviation of 9.
            assert!((70..190).contains(&cells(d).len()));
            let used: std::collections::BTreeSet<_> = painted(d).into_iter().map(|(_, tile)| tile).collect();
            assert_eq!(Vec::from_iter(used), [(2, 4), (3, 4), (4, 4)]);
        },
    );
}

#[test]
fn selected_tiles_move_copy_paste_and_are_deleted() {
    let mut driver = with_brush((2, 4), (3, 4));
    driver.click_at(at(&driver, 4, 15));
    driver.key(Key::M);
    stroke(&mut driver, (4, 15), (5, 15));
    driver
        .undoable(|d| stroke(d, (4, 15), (8, 17)), |d| assert_eq!(painted(d), [((8, 17), (2, 4)), ((9, 17), (3, 4))]));
    driver.frame([Event::Copy]);
    driver.undoable(|d| d.key(Key::Delete), |d| assert_eq!(cells(d), []));
    driver.paste(&driver.clipboard.clone());
    driver.undoable(|d| d.click_at(at(d, 1, 12)), |d| assert_eq!(painted(d), [((1, 12), (2, 4)), ((2, 12), (3, 4))]));
}

#[test]
fn tiles_are_moved_copied_and_erased_on_all_layers_at_once() {
    let mut driver = with_brush((2, 4), (2, 4));
    stroke(&mut driver, (4, 15), (5, 15));
    driver.click("Layer Details");
    driver.click_at(at(&driver, 4, 15));
    driver.click_at(at(&driver, 9, 17));
    let on_each = |d: &Driver| {
        [0, 1].map(|layer| filled(&d.stage().layers[layer].tiles).map(|(cell, _)| cell).collect::<Vec<_>>())
    };
    driver.key(Key::M);
    driver.key(Key::A);
    stroke(&mut driver, (4, 15), (5, 15));
    driver.undoable(
        |d| stroke(d, (4, 15), (8, 17)),
        |d| assert_eq!(on_each(d), [vec![(8, 17), (9, 17)], vec![(8, 17)]], "what it lands on is replaced"),
    );
    driver.frame([Event::Copy]);
    driver.undoable(|d| d.key(Key::Delete), |d| assert_eq!(on_each(d), [[]; 2]));
    driver.paste(&driver.clipboard.clone());
    driver.key(Key::X);
    driver.undoable(|d| d.click_at(at(d, 1, 12)), |d| assert_eq!(on_each(d), [vec![(1, 12), (2, 12)], vec![(2, 12)]]));
    driver.key(Key::E);
    driver.click("Lock Ground");
    driver.undoable(|d| d.click_at(at(d, 2, 12)), |d| assert_eq!(on_each(d), [vec![(1, 12), (2, 12)], vec![]]));
    driver.click("Unlock Ground");
    driver.undoable(|d| d.click_at(at(d, 2, 12)), |d| assert_eq!(on_each(d), [vec![(1, 12)], vec![]]));
}

#[test]
fn a_terrain_chooses_its_edges_and_inner_corners() {
    let mut driver = with_brush((0, 0), (0, 0));
    driver.click("sand");
    driver.key(Key::R);
    // Sand's box starts at tile 0.1.
    let nine: Vec<_> = (0..9).map(|index| ((4 + index % 3, 14 + index / 3), (index % 3, 1 + index / 3))).collect();
    driver.undoable(|d| stroke(d, (4, 14), (6, 16)), |d| assert_eq!(painted(d), nine));
    driver.key(Key::E);
    driver.click_at(at(&driver, 4, 14));
    assert!(painted(&driver).contains(&((5, 15), (3, 1))), "the centre now lacks its top left neighbour");
}

#[test]
fn escape_aborts_a_stroke_and_leaves_no_step() {
    let mut driver = with_brush((3, 4), (3, 4));
    driver.press_at(at(&driver, 2, 15));
    driver.move_to(at(&driver, 6, 15));
    assert_eq!(cells(&driver).len(), 5);
    driver.key(Key::Escape);
    driver.release_at(at(&driver, 9, 15));
    assert_eq!(cells(&driver), []);
    assert!(driver.editor().document.history().is_empty() && !driver.editor().document.is_dirty());
}

#[test]
fn layers_are_added_named_ordered_hidden_and_locked() {
    let mut driver = with_brush((3, 4), (3, 4));
    let names = |d: &Driver| d.stage().layers.iter().map(|layer| layer.name.clone()).collect::<Vec<_>>();
    driver.undoable(|d| d.click("Add a layer"), |d| assert_eq!(names(d), ["Ground", "Layer 3", "Details"]));
    driver.click("Layer Layer 3");
    driver.undoable(|d| d.click("Move the layer forward"), |d| assert_eq!(names(d), ["Ground", "Details", "Layer 3"]));
    driver.undoable(|d| d.set("Opacity", "1 / 4"), |d| assert_eq!(d.stage().layers[2].opacity, 0.25));
    driver.undoable(|d| d.set("Parallax", "1.5"), |d| assert_eq!(d.stage().layers[2].parallax, 1.5));
    driver.undoable(|d| d.click("Hide Details"), |d| assert!(!d.stage().layers[1].visible));
    driver.undoable(|d| d.click("Delete the layer"), |d| assert_eq!(names(d), ["Ground", "Details"]));
    driver.click("Layer Ground");
    driver.undoable(|d| d.click("Lock Ground"), |d| assert!(d.stage().layers[0].locked));
    stroke(&mut driver, (2, 15), (6, 15));
    assert_eq!(cells(&driver), []);
    assert!(driver.shows("This layer is locked"));
}

#[test]
fn rows_come_and_go_with_the_events_moving_along() {
    let mut driver = with_brush((3, 4), (3, 4));
    driver.click_at(at(&driver, 2, 25));
    let rows = |d: &mut Driver, button: &str| {
        d.command("Insert or delete rows");
        d.set("Number of rows", "3");
        d.set("First row", "22");
        d.click(button);
    };
    let state = |d: &Driver| (d.stage().rows, cells(d), event(d, "a").at.1, event(d, "b").at.1);
    driver.undoable(|d| rows(d, "Insert"), |d| assert_eq!(state(d), (33, vec![(2, 28)], 29.0, 20.0)));
    driver.undoable(|d| rows(d, "Delete"), |d| assert_eq!(state(d), (30, vec![(2, 25)], 26.0, 20.0)));
    // A stage grows at the top, so its start stays as it was.
    driver.undoable(|d| d.set("Rows", "40"), |d| assert_eq!(state(d), (40, vec![(2, 35)], 36.0, 30.0)));
}

#[test]
fn clicks_hit_the_right_tile_at_any_scale_zoom_and_pan() {
    for scale in [1.0, 1.5, 2.0] {
        let mut driver = with_brush((3, 4), (3, 4));
        driver.harness.set_pixels_per_point(scale);
        driver.rest();
        let pivot = at(&driver, 9, 20);
        driver.move_to(pivot);
        let before = at(&driver, 10, 20).x - pivot.x;
        driver.frame([Event::Zoom(2.0)]);
        driver.rest();
        assert!(at(&driver, 9, 20).distance(pivot) < 1.0, "it zooms at the pointer");
        assert!((at(&driver, 10, 20).x - pivot.x - 2.0 * before).abs() < 1.0, "at scale {scale}");
        driver.drag_with(PointerButton::Middle, &[pivot, pivot + vec2(20.0, 20.0), pivot + vec2(40.0, 50.0)]);
        assert!(at(&driver, 9, 20).distance(pivot + vec2(40.0, 50.0)) < 1.0, "the middle button pans");
        driver.key_event(Key::Space, true);
        driver.drag(pivot, pivot - vec2(30.0, 0.0));
        driver.key_event(Key::Space, false);
        driver.click_at(at(&driver, 8, 19));
        assert_eq!(cells(&driver), [(8, 19)]);
    }
}

#[test]
fn a_sheet_gets_solid_tiles_animations_and_terrains() {
    let mut driver = editor_with("");
    driver.click("Tilesets");
    driver.click("coast");
    let select = |d: &mut Driver, from: (u32, u32), to: (u32, u32)| {
        d.drag(sheet_cell(d, "Sheet", from.0, from.1), sheet_cell(d, "Sheet", to.0, to.1));
    };
    select(&mut driver, (5, 9), (6, 9));
    driver.undoable(
        |d| d.click("Make solid"),
        |d| assert!(d.project().tilesets["coast"].solid.ends_with(&[Pair(5, 9), Pair(6, 9)])),
    );
    driver.undoable(
        |d| d.click("Animate"),
        |d| assert_eq!(d.project().tilesets["coast"].animations.last().unwrap().frames.len(), 2),
    );
    select(&mut driver, (0, 5), (2, 7));
    driver.undoable(
        |d| d.click("Make a terrain"),
        |d| assert_eq!(d.project().tilesets["coast"].terrains.last().unwrap().at, Pair(0, 5)),
    );
    driver.shortcut(Modifiers::NONE, Key::B);
    driver.rest();
    driver.click("terrain 4");
    assert_eq!(driver.editor().workspace.brush, Brush::Terrain("coast".to_owned(), 3));
}
