//! Tiled's XML maps: their layers, tilesets, objects and faults.

use std::path::PathBuf;

use curtain::import::{Choices, Imported, add_maps, import};
use curtain_runtime::Progress;
use curtain_shared::model::{EventKind, Message, Pair, TileFrame};
use image::{Rgba, RgbaImage};

use super::{
    assert_reported, assert_sound, generator, imported, map_picture, overrides, saved, simulate, square_at, write,
    write_sheet,
};

const SHEET: &str = r#"<tileset firstgid="1" name="ground" tilewidth="8" tileheight="8" tilecount="8" columns="4">
    <image source="sheet.png" width="32" height="16"/></tileset>"#;
const HEAD: &str = r#"orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8""#;

/// A folder with `level.tmx` and a sheet of 4×2 tiles.
struct Source(tempfile::TempDir);

impl Source {
    fn new(head: &str, body: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        write(
            folder.path(),
            "level.tmx",
            format!("<?xml version=\"1.0\"?>\n<map version=\"1.10\" {head}>\n{body}</map>"),
        );
        write_sheet(folder.path(), "sheet.png", (4, 2), 8);
        Self(folder)
    }

    fn of(body: &str) -> Self {
        Self::new(HEAD, &format!("{SHEET}{body}"))
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("level.tmx")
    }

    fn import(&self) -> Imported {
        imported(&self.file())
    }

    fn picture(&self) -> RgbaImage {
        map_picture(&self.import().project, "level")
    }
}

fn layer(attributes: &str, tiles: &str) -> String {
    format!(r#"<layer name="L" width="2" height="2" {attributes}><data encoding="csv">{tiles}</data></layer>"#)
}

/// The sheet's square at the top left pixel of each quarter of the picture.
fn quarters(picture: &RgbaImage) -> [Option<(u8, u8)>; 4] {
    let half = picture.width() / 2;
    [(0, 0), (half, 0), (0, half), (half, half)].map(|(x, y)| square_at(picture, x, y))
}

#[test]
fn every_layer_encoding_gives_the_same_tiles() {
    for data in [
        r#"><tile gid="1"/><tile gid="2"/><tile/><tile gid="6"/>"#,
        "encoding=\"csv\">\r\n1,2,\r\n0,6\r\n",
        r#"encoding="base64"> AQAAAAIAAAAAAAAABgAAAA== "#,
        r#"encoding="base64" compression="zlib">eJxjZGBgYGKAADYgBgAAUAAK"#,
        r#"encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBgYoAANiAGAIcbg4sQAAAA"#,
        r#"encoding="base64" compression="zstd">KLUv/SAQgQAAAQAAAAIAAAAAAAAABgAAAA=="#,
    ] {
        let picture = Source::of(&format!(r#"<layer width="2" height="2"><data {data}</data></layer>"#)).picture();
        assert_eq!(quarters(&picture), [Some((0, 0)), Some((1, 0)), None, Some((1, 1))], "{data}");
    }
}

#[test]
fn an_external_tileset_keeps_its_margin_spacing_transparency_and_animation() {
    let source =
        Source::new(HEAD, &format!(r#"<tileset firstgid="5" source="sets\old.tsx"/>{}"#, layer("", "5,6,7,8")));
    let tileset = r#"<tileset name="old" tilewidth="8" tileheight="8" margin="8" spacing="8">
        <image source="../spaced.png" trans="03014d"/>
        <tile id="2"><animation><frame tileid="2" duration="250"/><frame tileid="0" duration="100"/></animation></tile>
        <tile id="3"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>"#;
    write(source.0.path(), "sets/old.tsx", format!("\u{feff}{tileset}"));
    write_sheet(source.0.path(), "spaced.png", (5, 5), 8);
    assert_eq!(quarters(&source.picture()), [Some((1, 1)), None, Some((1, 3)), Some((3, 3))]);
    let tileset = &source.import().project.tilesets["old"];
    let frames = [TileFrame { tile: Pair(0, 1), wait: 15 }, TileFrame { tile: Pair(0, 0), wait: 6 }];
    assert_eq!((&tileset.animations[0].frames[..], &tileset.solid[..]), (&frames[..], &[Pair(1, 1)][..]));
    assert_reported(&source.import(), &["level.tmx: Its solid tiles stop nothing yet"]);
}

#[test]
fn flips_are_the_same_for_sheets_and_collections() {
    let (horizontal, vertical, diagonal) = (1_u32 << 31, 1 << 30, 1 << 29);
    let tiles = [horizontal, vertical, diagonal, diagonal | horizontal].map(|flips| (flips + 1).to_string()).join(",");
    for image in [r#"<image source="one.png"/>"#, r#"<tile id="0"><image source="one.png"/></tile>"#] {
        let tileset = format!(r#"<tileset firstgid="1" tilewidth="8" tileheight="8">{image}</tileset>"#);
        let source = Source::new(HEAD, &(tileset + &layer("", &tiles)));
        write_sheet(source.0.path(), "one.png", (8, 8), 1);
        let picture = source.picture();
        let seen = [(1, 0), (9, 0), (1, 8), (9, 8)].map(|(x, y)| square_at(&picture, x, y).unwrap());
        assert_eq!(seen, [(6, 0), (1, 7), (0, 1), (0, 6)], "{image}");
    }
}

#[test]
fn groups_pass_on_opacity_parallax_and_visibility() {
    let inner = layer(r#"opacity="0.4" parallaxy="0.5""#, "1,1,1,1");
    let project = Source::of(&format!(r#"<group name="G" opacity="0.5" parallaxy="0.6" visible="0">{inner}</group>"#))
        .import()
        .project;
    let layer = &project.stages["level"].layers[0];
    assert_eq!((&*layer.name, layer.opacity, layer.parallax, layer.visible), ("G/L", 0.2, 0.3, false));
}

#[test]
fn offsets_tints_images_and_tile_objects_are_drawn_where_tiled_has_them() {
    let shifted = Source::of(&layer(r#"offsetx="-3" offsety="3""#, "2,3,0,0")).picture();
    let seen = [(4, 2), (4, 3), (5, 10), (5, 11), (13, 3)].map(|(x, y)| square_at(&shifted, x, y));
    assert_eq!(seen, [None, Some((1, 0)), Some((2, 0)), None, None]);

    let tinted = Source::of(&layer(r##"tintcolor="#ff0000""##, "8,0,0,0")).picture();
    assert_eq!(*tinted.get_pixel(0, 0), Rgba([3, 0, 0, 255]));

    let image =
        Source::of(r#"<imagelayer offsetx="4" offsety="8" repeatx="1"><image source="sheet.png"/></imagelayer>"#);
    assert_eq!(quarters(&image.picture()), [None, None, Some((3, 0)), Some((0, 0))]);

    let object =
        Source::of(r#"<objectgroup><object id="1" gid="6" x="2" y="14" width="12" height="4"/></objectgroup>"#);
    let picture = object.picture();
    let seen = [(1, 10), (2, 9), (2, 10), (13, 13), (13, 14)].map(|(x, y)| square_at(&picture, x, y));
    assert_eq!(seen, [None, None, Some((1, 1)), Some((1, 1)), None]);

    let background = Source::new(&format!(r##"{HEAD} backgroundcolor="#05064d""##), "");
    assert_eq!(quarters(&background.picture()), [Some((5, 6)); 4]);
}

#[test]
fn objects_become_generators_and_messages_and_the_stage_plays() {
    let source = Source::new(
        r#"orientation="orthogonal" width="40" height="60" tilewidth="8" tileheight="8""#,
        r#"<properties><property name="scroll_speed" type="float" value="0.3"/></properties><objectgroup>
        <object id="1" type="Gunner" x="80" y="400" width="16" height="8"><properties>
            <property name="count" type="int" value="2"/><property name="period" value="45"/>
            <property name="sync" value="TRUE"/><property name="fire_period" type="int" value="9"/>
            <property name="hp" type="float" value="0.1"/><property name="speeed" type="int" value="1"/>
            <property name="tint" type="color" value=""/></properties></object>
        <object id="2" name="&lt;smallfry:4:20:false:true&gt;" x="160" y="320"><point/></object>
        <object id="3" template="talk.tx" x="0" y="440"/>
        <object id="4" class="exit" x="0" y="0"/>
        <object id="5" name="&lt;bat:1:0:true&gt;" x="100" y="0"/></objectgroup>"#,
    );
    write(
        source.0.path(),
        "talk.tx",
        r#"<template><object type="message"><text>Go &amp; win|now</text></object></template>"#.replace('|', "\r\n"),
    );
    let imported = source.import();
    let (stage, first, second) =
        (&imported.project.stages["level"], generator(&imported, "obj1"), generator(&imported, "obj2"));
    assert_eq!((stage.scroll_speed, stage.event("obj1").unwrap().at), (0.3, (11.0, 50.5)));
    assert_eq!((&*first.class, first.count, first.period, first.sync), ("gunner", 2, 45, true));
    assert_eq!(first.overrides, overrides(r#"{"period": 9, "hp": 0.1}"#));
    assert_eq!((&*second.class, second.count, second.period, second.stop), ("smallfry", 4, 20, true));
    assert_eq!(stage.event("obj3").unwrap().kind, EventKind::Message(Message::saying("Go & win\nnow")));
    assert_reported(&imported, &["obj1", "speeed", "Did you mean"]);
    assert_reported(&imported, &["1 × exit", "left out"]);
    assert_reported(&imported, &["obj5", "bat", "stand-in"]);
    assert_eq!(imported.project.settings.playfield, Pair(320, 320 * 4 / 3));
    assert_eq!(simulate(saved(&imported.project).path(), &["--pilot", "shoot"])["outcome"], "won");
}

#[test]
fn a_template_numbers_its_tile_by_its_own_tileset_and_gives_way_to_the_object() {
    let source = Source::new(
        HEAD,
        r#"<objectgroup><object id="1" template="a/rock.tx" x="0" y="8"/>
        <object id="2" template="a/rock.tx" x="8" y="16" type="gunner"><properties>
            <property name="hp" type="int" value="7"/></properties></object></objectgroup>"#,
    );
    write(source.0.path(), "ground.tsx", SHEET);
    let template = r#"<template><tileset firstgid="11" source="../ground.tsx"/><object gid="16" width="8" height="8">
        <properties><property name="hp" type="int" value="2"/><property name="count" type="int" value="3"/></properties>
        </object></template>"#;
    write(source.0.path(), "a/rock.tx", template);
    assert_eq!(quarters(&source.picture()), [Some((1, 1)), None, None, None]);
    let imported = source.import();
    let gunner = generator(&imported, "obj2");
    assert_eq!((gunner.count, &gunner.overrides), (3, &overrides(r#"{"hp": 7}"#)));
    assert_eq!(imported.project.stages["level"].event("obj2").unwrap().at, (1.5, 1.5));
}

#[test]
fn a_missing_image_and_tiles_outside_the_sheet_are_reported() {
    let source = Source::of(&layer("", "1,99,0,0"));
    std::fs::remove_file(source.0.path().join("sheet.png")).unwrap();
    let imported = source.import();
    assert_reported(&imported, &["sheet.png", "placeholder"]);
    assert_reported(&imported, &["ground", "does not have"]);
}

#[test]
fn maps_that_cannot_be_imported_name_the_line_and_the_cause() {
    for (source, line, cause) in [
        (Source::new(&HEAD.replace("orthogonal", "hexagonal"), ""), 2, "hexagonal"),
        (Source::new(&HEAD.replace(r#" width="2""#, r#" width="600000""#), ""), 2, "200000 long"),
        (Source::of(&layer("", "1,2,3")), 4, "too few"),
        (Source::of(&layer("", "1,2,x,4")), 4, "\"x\" is not a whole number"),
        (Source::of("\n<objectgroup>\n<object x=\"left\"/></objectgroup>"), 6, "x is \"left\", which is not a number"),
        (Source::of("\n<objectgroup></layer>"), 5, "The XML is damaged"),
        (Source::of(&"<group>".repeat(10_000)), 4, "nested"),
        (Source::new(HEAD, r#"<tileset firstgid="1" source="gone.tsx"/>"#), 1, "gone.tsx"),
    ] {
        let problem = import(&source.file()).err().unwrap();
        assert!(problem.to_string().contains(cause), "{problem}");
        assert_eq!(problem.location.unwrap().line, line, "{cause}");
    }
}

#[test]
fn an_added_map_takes_unused_names_and_the_projects_cell_size() {
    let source = Source::of(&layer("", "1,2,0,6"));
    let first = source.import().project;
    write_sheet(source.0.path(), "sheet.png", (8, 4), 4);
    let (second, names) = add_maps(&first, &source.file(), &Choices::default(), &Progress::default()).unwrap();
    assert_sound(&second.project);
    assert_eq!(quarters(&map_picture(&second.project, &names[0])), [Some((0, 0)), Some((2, 0)), None, Some((2, 2))]);
    assert_eq!(map_picture(&second.project, "level"), map_picture(&first, "level"));

    let mut larger = first;
    larger.settings.tile = Pair(16, 16);
    let (third, names) = add_maps(&larger, &source.file(), &Choices::default(), &Progress::default()).unwrap();
    let picture = map_picture(&third.project, &names[0]);
    assert_eq!((picture.width(), square_at(&picture, 31, 31)), (32, Some((3, 3))));
    assert_reported(&third, &["8×8", "16×16"]);
}

#[test]
fn an_added_map_keeps_the_pace_of_the_last_stage_that_scrolls() {
    let source = Source::of(&layer("", "1,2,0,6"));
    let mut project = source.import().project;
    assert_eq!(project.stages["level"].scroll_speed, 0.1);
    for (name, speed) in [("slow", 0.04), ("still", 0.0)] {
        let mut stage = project.stages["level"].clone();
        stage.scroll_speed = speed;
        project.stages.insert(name.to_owned(), stage);
    }
    let (added, names) = add_maps(&project, &source.file(), &Choices::default(), &Progress::default()).unwrap();
    assert_eq!(added.project.stages[&names[0]].scroll_speed, 0.04);
}

#[test]
fn music_is_found_by_a_path_that_was_written_on_windows() {
    let source = Source::of(r#"<properties><property name="music" value="tunes\a.ogg"/></properties>"#);
    let tune = include_bytes!("../../fixtures/sounds/tone.ogg");
    write(source.0.path(), "tunes/a.ogg", tune);
    let project = source.import().project;
    assert_eq!(project.assets[&project.stages["level"].music].bytes(), tune);
}
