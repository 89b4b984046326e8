//! Tiled's terrain sets, and painting with them.

use curtain::edits::tiles::{Ink, paint};
use curtain_shared::model::Project;
use curtain_tests::folder::Scratch;

use super::{imported, write_sheet};

/// A map of 7×7 tiles of this id, whose tileset of 4×4 has these terrains.
fn with_terrains(terrains: &str, fill: u32) -> Project {
    let folder = Scratch::empty();
    write_sheet(folder.root(), "sheet.png", (4, 4), 16);
    let cells = vec![(fill + 1).to_string(); 49].join(",");
    let map = format!(
        r#"<map width="7" height="7" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="art" tilewidth="16" tileheight="16" columns="4"><image source="sheet.png"/>{terrains}</tileset>
        <layer width="7" height="7"><data encoding="csv">{cells}</data></layer></map>"#
    );
    folder.write("map.tmx", map);
    imported(&folder.path("map.tmx")).project
}

/// Sixteen tiles. The bits of an id say which of four places, clockwise, have the second terrain.
fn set_of_16(first_place: usize) -> String {
    let tile = |id: usize| {
        let mark = |place: usize| if place % 2 == first_place { 1 + (id >> (place / 2) & 1) } else { 0 };
        format!(
            r#"<wangtile tileid="{id}" wangid="{}"/>"#,
            (0..8).map(|place| mark(place).to_string()).collect::<Vec<_>>().join(",")
        )
    };
    let tiles: String = (0..16).map(tile).collect();
    format!(
        r#"<wangsets><wangset name="set"><wangcolor name="grass"/><wangcolor name="sand"/>{tiles}</wangset></wangsets>"#
    )
}

/// The ids of the cells from (2, 2) to (4, 4), after painting some with a terrain.
fn painted(project: &mut Project, terrain: usize, cells: &[(i32, i32)]) -> [[u32; 3]; 3] {
    for cell in cells {
        paint(project, "map", 0, &Ink::Terrain("art".to_owned(), terrain), [*cell]);
    }
    let id = |column, row| {
        project.stages["map"].layers[0].tiles.get(column, row).map_or(99, |tile| tile.cell().1 * 4 + tile.cell().0)
    };
    [2, 3, 4].map(|row| [2, 3, 4].map(|column| id(column, row)))
}

#[test]
fn a_set_of_corners_surrounds_a_painted_cell_with_its_transitions() {
    let old_tile = |id: usize| {
        let [top_right, bottom_right, bottom_left, top_left] = [0, 1, 2, 3].map(|bit| id >> bit & 1);
        format!(r#"<tile id="{id}" terrain="{top_left},{top_right},{bottom_left},{bottom_right}"/>"#)
    };
    let old = format!(
        r#"<terraintypes><terrain name="grass"/><terrain name="sand"/></terraintypes>{}"#,
        (0..16).map(old_tile).collect::<String>()
    );
    for terrains in [set_of_16(1), old] {
        let mut project = with_terrains(&terrains, 0);
        assert_eq!(project.tilesets["art"].terrain_names().collect::<Vec<_>>(), ["grass", "sand"]);
        // 1 is the top right corner, 2 the bottom right, 4 the bottom left and 8 the top left.
        assert_eq!(painted(&mut project, 1, &[(3, 3)]), [[2, 6, 4], [3, 15, 12], [1, 9, 8]]);
        assert_eq!(painted(&mut project, 0, &[(3, 3)]), [[0; 3]; 3]);
    }
}

#[test]
fn a_set_of_edges_joins_the_cells_of_a_stroke_as_a_road() {
    let mut project = with_terrains(&set_of_16(0), 0);
    // 1 is the top edge, 2 the right, 4 the bottom and 8 the left.
    assert_eq!(painted(&mut project, 1, &[(2, 3), (3, 3), (3, 4)]), [[0; 3], [2, 12, 0], [0, 1, 0]]);
    assert_eq!(painted(&mut project, 1, &[(4, 3)]), [[0; 3], [2, 14, 8], [0, 1, 0]]);
}
