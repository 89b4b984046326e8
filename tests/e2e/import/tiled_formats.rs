//! Tiled's JSON, infinite maps, and the order in which tiles cover each other.

use std::path::{Path, PathBuf};

use curtain::import::import;
use curtain_shared::model::Pair;
use curtain_tests::folder::Scratch;

use super::{generator, imported, map_picture, overrides, square_at, write_sheet};

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/tiled").join(name)
}

const SHEET: &str = r#"<tileset firstgid="1" name="ground" tilewidth="8" tileheight="8" columns="4"><image source="sheet.png"/></tileset>"#;

/// A folder with a sheet of 4×2 tiles and these files.
fn folder_with(files: &[(&str, &str)]) -> Scratch {
    let folder = Scratch::empty();
    write_sheet(folder.root(), "sheet.png", (4, 2), 8);
    for (file, text) in files {
        folder.write(file, text);
    }
    folder
}

#[test]
fn tiles_and_objects_cover_each_other_as_in_tiled() {
    for name in ["offset_scaled", "order_leftdown", "order_rightup", "topdown_stack"] {
        let ours = map_picture(&imported(&fixture(&format!("tiled-order/{name}.tmx"))).project, name);
        let theirs = image::open(fixture(&format!("tiled-order/{name}.png"))).unwrap().into_rgba8();
        let drawn: Vec<_> = theirs.enumerate_pixels().filter(|(.., pixel)| pixel[3] == 255).collect();
        assert!(!drawn.is_empty() && drawn.iter().all(|(x, y, pixel)| ours.get_pixel(*x, *y) == *pixel), "{name}");
    }
}

#[test]
fn objects_are_stacked_by_draworder_and_keep_their_turn_and_opacity() {
    let picture = |layer: &str, objects: &str| {
        let map = format!(
            r#"<map width="4" height="4" tilewidth="8" tileheight="8">{SHEET}<objectgroup {layer}>{objects}</objectgroup></map>"#
        );
        map_picture(&imported(&folder_with(&[("a.tmx", &map)]).path("a.tmx")).project, "a")
    };
    let two = r#"<object id="1" gid="2" x="0" y="20" width="16" height="16"/><object id="2" gid="3" x="0" y="16" width="16" height="16"/>"#;
    assert_eq!(square_at(&picture("", two), 8, 8), Some((1, 0)));
    assert_eq!(square_at(&picture(r#"draworder="index""#, two), 8, 8), Some((2, 0)));

    // It turns about its bottom left corner.
    let turned = picture("", r#"<object id="1" gid="2" x="8" y="8" width="16" height="4" rotation="90"/>"#);
    let seen = [(8, 8), (11, 23), (12, 8), (8, 24), (8, 7)].map(|(x, y)| square_at(&turned, x, y).is_some());
    assert_eq!(seen, [true, true, false, false, false]);

    let faint = r#"<object id="1" gid="1" x="0" y="8" width="8" height="8"/><object id="2" gid="3" x="0" y="8" width="8" height="8" opacity="0.5"/>"#;
    assert_eq!(picture("", faint).get_pixel(4, 4)[0], 1);
}

#[test]
fn json_gives_the_same_project_as_xml() {
    let xml = format!(
        r##"<map width="2" height="2" tilewidth="8" tileheight="8" backgroundcolor="#102030">
        <properties><property name="looping" type="bool" value="true"/></properties>
        <tileset firstgid="1" source="ground.tsx"/>
        <group name="G" opacity="0.5"><layer name="L" width="2" height="2"><data encoding="csv">1,2147483650,0,6</data></layer></group>
        <layer name="Z" width="2" height="2" visible="0"><data encoding="csv">1,2,0,6</data></layer>
        <imagelayer name="I" offsetx="3"><image source="sheet.png" trans="00004d"/></imagelayer>
        <objectgroup name="O"><object id="1" template="bat.tx" x="4" y="8"><properties><property name="way" type="object" value="2"/></properties></object>
        <object id="2" x="0" y="0"><polyline points="0,0 5.5,200"/></object>
        <object id="3" type="message" x="1" y="2"><text>{}</text></object></objectgroup></map>"##,
        "Go \"on\""
    );
    let json = r##"{"type": "map", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "backgroundcolor": "#102030",
        "properties": [{"name": "looping", "type": "bool", "value": true}],
        "tilesets": [{"firstgid": 1, "source": "ground.tsj"}],
        "layers": [
            {"type": "group", "name": "G", "opacity": 0.5, "layers": [{"type": "tilelayer", "name": "L", "width": 2, "height": 2, "data": [1, 2147483650,
                0, 6]}]},
            {"type": "tilelayer", "name": "Z", "width": 2, "height": 2, "visible": false, "encoding": "base64", "compression": "zlib", "data": "eJxjZGBgYGKAADYgBgAAUAAK"},
            {"type": "imagelayer", "name": "I", "offsetx": 3, "image": "sheet.png", "transparentcolor": "#00004d"},
            {"type": "objectgroup", "name": "O", "objects": [
                {"id": 1, "template": "bat.tj", "x": 4, "y": 8, "properties": [{"name": "way", "type": "object", "value": 2}]},
                {"id": 2, "x": 0, "y": 0, "polyline": [{"x": 0, "y": 0}, {"x": 5.5, "y": 200}]},
                {"id": 3, "type": "message", "x": 1, "y": 2, "text": {"text": "Go \"on\"", "wrap": true}}]}]}"##;
    let tsx = r#"<tileset name="ground" tilewidth="8" tileheight="8" columns="4"><image source="sheet.png"/>
        <tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="3" duration="200"/></animation></tile>
        <tile id="5"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>"#;
    let head = r#""name": "ground", "tilewidth": 8, "tileheight": 8, "columns": 4, "image": "sheet.png""#;
    let animation = r#""animation": [{"tileid": 0, "duration": 100}, {"tileid": 3, "duration": 200}]"#;
    let solid = r#""properties": [{"name": "solid", "type": "bool", "value": true}]"#;
    let current = format!(r#"{{{head}, "tiles": [{{"id": 0, {animation}}}, {{"id": 5, {solid}}}]}}"#);
    let old = format!(r#"{{{head}, "tiles": {{"0": {{{animation}}}}}, "tileproperties": {{"5": {{"solid": true}}}}}}"#);
    for tsj in [current, old] {
        let folder = folder_with(&[
            ("a.tmx", &xml),
            ("ground.tsx", tsx),
            (
                "bat.tx",
                r#"<template><tileset firstgid="1" source="ground.tsx"/><object gid="1" width="8" height="8"/></template>"#,
            ),
            ("a.json", json),
            ("ground.tsj", &tsj),
            (
                "bat.tj",
                r#"{"type": "template", "tileset": {"firstgid": 1, "source": "ground.tsj"}, "object": {"gid": 1, "width": 8, "height": 8}}"#,
            ),
        ]);
        let project = imported(&folder.path("a.json")).project;
        assert!(project == imported(&folder.path("a.tmx")).project);
        assert_eq!((project.stages["a"].events.len(), &project.tilesets["ground"].solid[..]), (2, &[Pair(1, 1)][..]));
    }
    assert_eq!(imported(&fixture("tiled-json/map.tmj")).project.stages["map"].size(), Pair(4, 8));
}

#[test]
fn faulty_json_names_its_line_and_cause() {
    let map = |layers: &str| {
        format!("{{\"width\": 1, \"height\": 1, \"tilewidth\": 8, \"tileheight\": 8,\n\"layers\": {layers}}}")
    };
    let deep = format!("{}[]{}", r#"[{"type": "group", "layers": "#.repeat(500), "}]".repeat(500));
    for (json, line, cause) in [
        (map("[\n{,"), 3, "The JSON cannot be read"),
        (map("[\n\n{\"type\": \"tilelayer\", \"width\": 1, \"height\": 1, \"data\": [1, 2]}]"), 4, "too many tiles"),
        (map("7"), 2, "not as Tiled writes it"),
        (map(&deep), 2, "nested"),
        (r#"{"type": "tileset"}"#.to_owned(), 1, "not a Tiled map"),
        (r#"{"tilesetId": 1, "data": []}"#.to_owned(), 1, "RPG Maker"),
    ] {
        let problem = import(&folder_with(&[("a.tmj", &json)]).path("a.tmj")).err().unwrap();
        assert!(problem.message.contains(cause) && problem.location.as_ref().unwrap().line == line, "{problem}");
    }
}

#[test]
fn an_infinite_map_is_cropped_to_its_tiles() {
    let map = |chunks: &str| {
        format!(
            r#"<map infinite="1" width="30" height="30" tilewidth="8" tileheight="8">{SHEET}
            <layer width="30" height="30"><data encoding="csv"/></layer>
            <group><layer width="30" height="30"><data encoding="csv">{chunks}</data></layer></group>
            <objectgroup><object id="1" type="gunner" x="-4" y="-20"><properties><property name="hp" value="3"/></properties></object></objectgroup></map>"#
        )
    };
    let chunk = |x: i32, y: i32, tiles: &str| format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">{tiles}</chunk>"#);
    let near = map(&(chunk(-2, -4, "0,0,0,2") + &chunk(0, 0, "0,7,0,0")));
    let far = map(&(chunk(0, 0, "1,1,1,1") + &chunk(2_000_000_000, 0, "1,1,1,1")));
    let folder = folder_with(&[("a.tmx", &near), ("far.tmx", &far)]);
    let map = imported(&folder.path("a.tmx"));
    let picture = map_picture(&map.project, "a");
    assert_eq!(picture.dimensions(), (24, 32));
    assert_eq!([square_at(&picture, 0, 0), square_at(&picture, 23, 31)], [Some((1, 0)), Some((2, 1))]);
    assert_eq!(map.project.stages["a"].event("obj1").unwrap().at, (0.5, 0.5));
    assert_eq!(generator(&map, "obj1").overrides, overrides(r#"{"hp": 3}"#));
    assert!(import(&folder.path("far.tmx")).err().unwrap().message.contains("1024 cells wide"));
    assert_eq!(imported(&fixture("infinite/map.tmx")).project.stages["map"].size(), Pair(16, 16));
}
