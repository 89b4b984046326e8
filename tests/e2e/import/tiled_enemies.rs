//! The designer's own kinds of object, as classes, generators and scenery.

use curtain::import::{Choices, Treatment, import_with, survey};
use curtain_runtime::Progress;
use curtain_shared::model::{Orientation, Pair, Project, Value};
use curtain_tests::folder::{Scratch, curtain};

use super::tiled_formats::fixture;
use super::{assert_reported, assert_sound, generator, imported, overrides, saved, simulate, write_sheet};

/// A folder with `maps/a.tmx`, which has these object layers.
fn map_with(layers: &str) -> Scratch {
    let folder = Scratch::empty();
    write_sheet(folder.root(), "sheet.png", (4, 2), 8);
    let sheet = r#"<tileset firstgid="1" name="art" tilewidth="8" tileheight="8" columns="4"><image source="../sheet.png"/>
        <tile id="3" type="wasp"><animation><frame tileid="3" duration="100"/><frame tileid="4" duration="50"/></animation></tile></tileset>"#;
    folder.write(
        "maps/a.tmx",
        format!(r#"<map width="40" height="80" tilewidth="8" tileheight="8">{sheet}{layers}</map>"#),
    );
    folder
}

fn properties(list: &[(&str, &str, &str)]) -> String {
    let property = |(name, kind, value): &(&str, &str, &str)| {
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    format!("<properties>{}</properties>", list.iter().map(property).collect::<Vec<_>>().concat())
}

#[test]
fn own_classes_become_stand_ins_with_their_pictures() {
    let map = imported(&fixture("own-enemy-classes/map.tmx"));
    let classes = ["obj1", "obj2", "obj3"].map(|id| (generator(&map, id).class.as_str(), generator(&map, id).ground));
    assert_eq!(classes, [("drone", false), ("drone", false), ("tank", true)]);
    let sprite = map.project.classes["tank"].values["sprite"].as_text().unwrap();
    assert_eq!(map.project.sprites[sprite].size, Pair(16, 16));
    assert_eq!(map.project.stages["map"].layers.len(), 1);
    assert_reported(&map, &["2 × drone", "stand-in"]);
    assert_eq!(simulate(saved(&map.project).path(), &[])["outcome"], "won");
}

#[test]
fn kinds_are_named_by_class_tile_template_or_name_and_guessed() {
    let folder = map_with(
        r#"<objectgroup name="Objects">
        <object id="1" gid="4" x="8" y="8" width="8" height="8"/><object id="2" template="bigTank.tx" x="8" y="8"/>
        <object id="3" name="Bat 1"><point/></object><object id="4" name="Bat (2)"><point/></object>
        <object id="5" type="BossTrigger" width="320" height="8"/><object id="6" name="player_spawn"><point/></object>
        <object id="7" gid="2" x="8" y="8" width="8" height="8"/><object id="8" type="tree" gid="1" x="8" y="8"/>
        <object id="9" type="arena" width="320" height="200"/><object id="10"><polyline points="0,0 9,9"/></object>
        </objectgroup><objectgroup name="Wave 2"><object id="11" gid="3" x="8" y="8"/></objectgroup>"#,
    );
    folder.write("maps/bigTank.tx", r#"<template><object width="8" height="8"/></template>"#);
    let kinds = survey(&folder.path("maps/a.tmx"), &Project::default()).unwrap().kinds;
    let kinds: Vec<_> =
        kinds.iter().map(|kind| format!("{} {} {}", kind.count, kind.name, kind.treatment.word())).collect();
    let expected = "2 Bat enemy, 1 BossTrigger none, 1 Objects none, 1 arena none, 1 art_1 scenery, 1 art_2 enemy, \
                    1 bigTank ground, 1 player_spawn none, 1 tree scenery, 1 wasp enemy";
    assert_eq!(kinds.join(", "), expected);

    let import = |choice: &str| {
        curtain(&[&"import", &folder.path("maps/a.tmx"), &"-o", &folder.path("game"), &"--kind", &choice])
    };
    assert!(import("Bats=none").err.contains(r#"Did you mean "Bat""#));
    assert_eq!(import("Bat=friend").status, 2);
    assert_eq!(import("tree=ground").status, 0);
    assert!(folder.read("game/classes/tree.ron").contains(r#"extends: "turret""#));
}

#[test]
fn properties_and_the_projects_class_defaults_become_parameters() {
    let first = properties(&[("Drop chance", "float", "0.25"), ("delay", "int", "9"), ("motto", "string", "buzz off")]);
    let second = properties(&[("health", "int", "9")]);
    let folder = map_with(&format!(
        r#"<objectgroup><object id="1" gid="4" x="80" y="80" width="16" height="16">{first}</object>
        <object id="2" type="wasp" gid="2" x="80" y="80" width="8" height="8">{second}</object></objectgroup>"#
    ));
    let members = r#"[{"name": "health", "type": "int", "value": 4}, {"name": "speed", "type": "float", "value": 5},
        {"name": "angry", "type": "bool", "value": true}]"#;
    folder.write(
        "game.tiled-project",
        format!(r#"{{"propertyTypes": [{{"type": "class", "name": "wasp", "members": {members}}}]}}"#),
    );
    let map = imported(&folder.path("maps/a.tmx"));
    let wasp = &map.project.classes["wasp"];
    assert_eq!(wasp.values, overrides(r#"{"sprite": "wasp", "speed": 5}"#));
    assert_eq!(
        [&wasp.params["angry"].default, &wasp.params["drop_chance"].default],
        [&true.into(), &Value::Number(0.0)]
    );
    assert_eq!(generator(&map, "obj1").overrides, overrides(r#"{"drop_chance": 0.25, "hp": 4}"#));
    assert_eq!(generator(&map, "obj2").overrides, overrides(r#"{"hp": 9, "sprite": "wasp_2"}"#));
    assert_eq!(generator(&map, "obj1").delay, 9);
    let sprite = &map.project.sprites["wasp"];
    assert_eq!((sprite.size, &sprite.waits[..]), (Pair(16, 16), &[6, 3][..]));
    assert_reported(&map, &["obj1", "motto"]);
}

#[test]
fn a_line_that_an_object_refers_to_is_its_path_and_leads_off_the_screen() {
    let link = properties(&[("route", "object", "2")]);
    let folder = map_with(&format!(
        r#"<objectgroup><object id="1" type="drone" x="40" y="300">{link}<point/></object>
        <object id="2" x="10" y="10"><polyline points="0,0 0,200 100,200"/></object></objectgroup>"#
    ));
    let map = imported(&folder.path("maps/a.tmx"));
    // It goes on by the diagonal of the playfield of 320×426, and 150 px more.
    let path = r#"[("x", "y"), (x: "x", y: "y", corner: true), (x: "x", y: "y + 200", corner: true),
        (x: "x + 100", y: "y + 200", corner: true), (x: "x + 783", y: "y + 200", corner: true), ("x + 783", "y + 200")]"#;
    assert_eq!(generator(&map, "obj1").overrides, overrides(&format!(r#"{{"path": {path}, "constant_speed": true}}"#)));
    let results = simulate(saved(&map.project).path(), &["--pilot", "idle"]);
    assert_eq!((&results["outcome"], &results["enemies_missed"]), (&"won".into(), &1.into()));
}

#[test]
fn dozens_of_object_layers_import_as_waves_or_as_scenery() {
    let file = fixture("many-object-layers/map.tmx");
    assert_eq!(imported(&file).project.stages["map"].events.len(), 64);
    let project = import_with(
        &file,
        &Choices { kinds: [("tiles_1".to_owned(), Treatment::Scenery)].into(), ..Choices::default() },
        &Progress::default(),
    )
    .unwrap()
    .project;
    assert_sound(&project);
    let layers = &project.stages["map"].layers[1..];
    let tiles = layers.iter().flat_map(|layer| (0..80).flat_map(|row| layer.tiles.row(row))).flatten();
    assert_eq!(tiles.count(), 64);
}

#[test]
fn a_ground_enemy_drives_its_line_where_that_lies_on_the_map() {
    let link = properties(&[("road", "object", "2")]);
    let folder = map_with(&format!(
        r#"<objectgroup><object id="1" type="tank" x="40" y="100">{link}<point/></object>
        <object id="2" x="10" y="90"><polyline points="0,0 200,30"/></object></objectgroup>"#
    ));
    let path = r#"[("x - 30", "y - 10"), (x: "x - 30", y: "y - 10", corner: true), (x: "x + 170", y: "y + 20", corner: true), ("x + 170", "y + 20")]"#;
    let expected = overrides(&format!(r#"{{"path": {path}, "constant_speed": true, "path_first": true}}"#));
    assert_eq!(generator(&imported(&folder.path("maps/a.tmx")), "obj1").overrides, expected);
}

#[test]
fn a_wide_map_becomes_a_side_scroller_a_screen_wide_unless_it_is_told_otherwise() {
    let file = fixture("horizontal/map.tmx");
    let project = imported(&file).project;
    let stage = &project.stages["map"];
    assert_eq!(
        (stage.scrolls, stage.size(), project.settings.playfield),
        (Orientation::Right, Pair(200, 15), Pair(426, 240))
    );

    let upward =
        import_with(&file, &Choices { scrolls: Some(Orientation::Up), ..Choices::default() }, &Progress::default())
            .unwrap()
            .project;
    assert_eq!(
        (upward.settings.playfield, upward.stages["map"].field(&upward.settings)),
        (Pair(576, 240), Pair(3200, 240))
    );
}
