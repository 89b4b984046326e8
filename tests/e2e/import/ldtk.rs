//! LDtk projects: their tiles, integer grids, entities and separate level files.

use std::path::Path;

use curtain::import::import;
use curtain_shared::model::{Orientation, Pair, Value};
use curtain_tests::folder::Scratch;
use image::{RgbaImage, imageops};
use serde_json::{Value as Json, json};

use super::samples::sample;
use super::{assert_reported, generator, imported, map_picture, saved, simulate, square_at, write_sheet};

fn layer(name: &str, uid: u32, more: &Json) -> Json {
    let mut layer =
        json!({"__identifier": name, "__cWid": 60, "__gridSize": 8, "layerDefUid": uid, "__tilesetDefUid": 7});
    layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    layer
}

/// A level of 60 by 20 cells.
fn level(name: &str, layers: &[Json]) -> Json {
    json!({"identifier": name, "iid": name, "pxWid": 480, "pxHei": 160, "__bgColor": "#102030", "layerInstances": layers})
}

fn project(levels: &[Json]) -> Scratch {
    let folder = Scratch::empty();
    write_sheet(folder.root(), "art/sheet.png", (4, 2), 8);
    let values = json!([{"value": 1, "identifier": "walls", "color": "#FF0000"}, {"value": 2, "identifier": "water", "color": "#0000FF"}]);
    let defs = json!({
        "layers": [{"uid": 1, "intGridValues": values}, {"uid": 2, "parallaxFactorX": 0.75}, {"uid": 3}],
        "entities": [{"uid": 9, "tileRenderMode": "FitInside"}],
        "tilesets": [{"uid": 7, "identifier": "Sheet", "relPath": "art/sheet.png", "pxWid": 32, "pxHei": 16, "tileGridSize": 8}],
    });
    folder.write("game.ldtk", format!("{:#}", json!({"defs": defs, "levels": levels})));
    folder
}

#[test]
fn tiles_stack_in_their_order_with_their_flips_offsets_and_parallax() {
    let stacked = json!({"autoLayerTiles": [{"px": [8, 8], "src": [0, 0]}, {"px": [8, 8], "src": [24, 8], "f": 1}]});
    let behind =
        json!({"gridTiles": [{"px": [8, 8], "src": [8, 0]}, {"px": [16, 8], "src": [16, 0]}], "__pxTotalOffsetX": 4});
    let folder = project(&[level("One", &[layer("Front", 3, &stacked), layer("Back", 2, &behind)])]);
    let map = imported(&folder.path("game.ldtk"));
    let picture = map_picture(&map.project, "One");
    assert_eq!([10, 18, 26, 30].map(|x| square_at(&picture, x, 10)), [Some((3, 1)), Some((1, 0)), Some((2, 0)), None]);
    assert_eq!(picture.get_pixel(0, 0).0, [0x10, 0x20, 0x30, 255]);
    let stage = &map.project.stages["One"];
    assert_eq!((stage.scrolls, stage.layers[1].parallax), (Orientation::Right, 0.25));
    assert!(stage.layers.last().unwrap().tiles.get(1, 1).unwrap().flips().horizontal);
}

#[test]
fn an_integer_grid_shows_its_colours_and_says_what_is_solid_also_under_tiles() {
    let bare = layer("Grid", 1, &json!({"intGridCsv": [0, 1, 2]}));
    let tiled = layer("Grid", 1, &json!({"intGridCsv": [0, 1, 2], "autoLayerTiles": [{"px": [0, 0], "src": [0, 0]}]}));
    let map = imported(&project(&[level("Bare", &[bare]), level("Tiled", &[tiled])]).path("game.ldtk"));
    let colours = |stage| [12, 20].map(|x| map_picture(&map.project, stage).get_pixel(x, 4).0);
    assert_eq!(colours("Bare"), [[255, 0, 0, 255], [0, 0, 255, 255]]);
    assert_eq!(colours("Tiled"), [[0x10, 0x20, 0x30, 255]; 2]);
    for stage in &curtain_runtime::Game::compile(&map.project).stages {
        // Upright, the map's first columns are its last rows.
        assert_eq!([59, 58, 57].map(|row| stage.is_solid(0, row)), [false, true, false], "{}", stage.name);
    }
}

#[test]
fn entities_become_generators_with_their_pictures_fields_and_points_in_every_level_file() {
    let entity = |name: &str, iid: &str, x: u32, fields: Json| {
        json!({"__identifier": name, "iid": iid, "defUid": 9, "px": [x, 80], "__pivot": [0.5, 1], "width": 16, "height": 32,
            "__tile": {"tilesetUid": 7, "x": 8, "y": 0, "w": 8, "h": 8}, "fieldInstances": fields})
    };
    let health = |hp: u32| json!({"__identifier": "health", "__value": hp});
    let road = json!({"__identifier": "patrol", "__value": [{"cx": 40, "cy": 12}]});
    let first =
        [entity("Wasp", "0000000a-1", 400, json!([health(2)])), entity("Tank", "0000000b-1", 400, json!([road]))];
    let second = [entity("Wasp", "0000000c-1", 320, json!([health(4)])), entity("Door", "0000000d-1", 8, json!([]))];
    let mut outside = level("Two", &[]);
    outside["layerInstances"] = Json::Null;
    outside["externalRelPath"] = "game/Two.ldtkl".into();
    let folder = project(&[level("One", &[layer("Entities", 3, &json!({"entityInstances": first}))]), outside]);
    folder.write(
        "game/Two.ldtkl",
        level("Two", &[layer("Entities", 3, &json!({"entityInstances": second}))]).to_string(),
    );

    let map = imported(&folder.path("game.ldtk"));
    let project = &map.project;
    assert_eq!(project.stage_names(), ["One", "Two"]);
    assert_eq!(project.stages["One"].event("obj10").unwrap().at, (50.0, 8.0));
    assert_eq!(project.classes["Wasp"].values["hp"], 2.into());
    assert_eq!(
        project.stages["Two"].event("obj12").unwrap().generator().unwrap().overrides.len(),
        1,
        "only hp differs"
    );
    let sprite = &project.sprites[project.classes["Wasp"].values["sprite"].as_text().unwrap()];
    assert_eq!((sprite.size, sprite.side_on), (Pair(16, 16), true));
    let Value::Path(points) = &generator(&map, "obj11").overrides["path"] else { panic!("the tank has no path") };
    // From (400, 64) to (324, 100), which is 36 across the stage and 76 towards its start.
    assert_eq!((points[2].x.to_string(), points[2].y.to_string()), ("x + 36".to_owned(), "y + 76".to_owned()));
    assert_reported(&map, &["Door", "scenery"]);
    assert_eq!(simulate(saved(project).path(), &["--stage", "One"])["outcome"], "won");
}

#[test]
fn faults_name_their_file_line_and_cause() {
    let mut outside = level("Two", &[]);
    outside["layerInstances"] = Json::Null;
    outside["externalRelPath"] = "Two.ldtkl".into();
    let folder = project(&[outside]);
    let problem = |file: &str| import(&folder.path(file)).err().unwrap().to_string();
    assert!(problem("game.ldtk").contains("Two.ldtkl"));
    folder.write("Two.ldtkl", "{\n\"identifier\": 5}");
    assert!(problem("game.ldtk").contains("Two.ldtkl:2:"), "{}", problem("game.ldtk"));
    assert!(problem("Two.ldtkl").contains("Give the project's .ldtk file"));
    folder.write("Two.ldtkl", level("Two", &[]).to_string().replace("480", "4000000000"));
    assert!(problem("game.ldtk").contains("Two: The map is"), "{}", problem("game.ldtk"));
}

/// A level as its own tile data draws it.
fn drawn(project: &Path, root: &Json, level: &Json) -> RgbaImage {
    let number = |value: &Json| value.as_i64().unwrap();
    let colour = |text: &Json| {
        image::Rgba((u32::from_str_radix(&text.as_str().unwrap()[1..], 16).unwrap() << 8 | 255).to_be_bytes())
    };
    let find = |list: &str, uid: &Json| root["defs"][list].as_array().unwrap().iter().find(|it| it["uid"] == *uid);
    let mut picture = RgbaImage::from_pixel(
        number(&level["pxWid"]) as u32,
        number(&level["pxHei"]) as u32,
        colour(&level["__bgColor"]),
    );
    for layer in level["layerInstances"].as_array().unwrap().iter().rev().filter(|layer| layer["visible"] == true) {
        let side = number(&layer["__gridSize"]);
        let mut draw = |piece: &RgbaImage, x: i64, y: i64| {
            imageops::overlay(
                &mut picture,
                piece,
                x + number(&layer["__pxTotalOffsetX"]),
                y + number(&layer["__pxTotalOffsetY"]),
            );
        };
        let Some(tileset) = find("tilesets", &layer["__tilesetDefUid"]) else {
            let values = find("layers", &layer["layerDefUid"]).unwrap()["intGridValues"].as_array().unwrap();
            for (index, value) in (0..).zip(layer["intGridCsv"].as_array().unwrap()) {
                if let Some(look) = values.iter().find(|look| look["value"] == *value) {
                    let columns = number(&layer["__cWid"]);
                    draw(
                        &RgbaImage::from_pixel(side as u32, side as u32, colour(&look["color"])),
                        index % columns * side,
                        index / columns * side,
                    );
                }
            }
            continue;
        };
        let sheet = image::open(project.with_file_name(tileset["relPath"].as_str().unwrap())).unwrap().into_rgba8();
        for tile in ["autoLayerTiles", "gridTiles"].iter().flat_map(|list| layer[list].as_array().unwrap()) {
            let [x, y] = [0, 1].map(|axis| number(&tile["src"][axis]) as u32);
            let mut piece = imageops::crop_imm(&sheet, x, y, side as u32, side as u32).to_image();
            if number(&tile["f"]) & 1 != 0 {
                imageops::flip_horizontal_in_place(&mut piece);
            }
            if number(&tile["f"]) & 2 != 0 {
                imageops::flip_vertical_in_place(&mut piece);
            }
            piece
                .pixels_mut()
                .for_each(|pixel| pixel[3] = (f64::from(pixel[3]) * tile["a"].as_f64().unwrap()).round() as u8);
            draw(&piece, number(&tile["px"][0]), number(&tile["px"][1]));
        }
    }
    picture
}

#[test]
#[ignore = "needs CURTAIN_SAMPLES"]
fn the_samples_match_their_own_tile_data() {
    let read = |file: &Path| serde_json::from_slice::<Json>(&std::fs::read(file).unwrap()).unwrap();
    for name in ["AutoLayers_1_basic", "SeparateLevelFiles", "Typical_TopDown_example"] {
        let file = sample(&format!("ldtk/{name}.ldtk"));
        let root = read(&file);
        let project = imported(&file).project;
        for level in root["levels"].as_array().unwrap() {
            let level = level["externalRelPath"]
                .as_str()
                .map_or_else(|| level.clone(), |path| read(&file.with_file_name(path)));
            let stage = level["identifier"].as_str().unwrap();
            let ours = map_picture(&project, stage);
            let theirs = drawn(&file, &root, &level);
            assert_eq!(ours.dimensions(), theirs.dimensions());
            let pairs = ours.pixels().zip(theirs.pixels());
            let different = pairs.filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 3)).count();
            assert_eq!(different, 0, "{name}: {stage}");
        }
    }
}
