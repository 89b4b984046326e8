//! RPG Maker MV games that use the Bullet Hell plugin.

use std::path::Path;

use curtain::import::{Imported, import};
use curtain_shared::model::{EventKind, Hitbox, Mount, Num, Pair, Rank, Spread, Value};
use serde_json::{Value as Json, json};

use super::{
    assert_reported, generator, imported, map_picture, overrides, report, saved, simulate, square_at, write,
    write_sheet,
};

const COLUMNS: usize = 4;
const ROWS: usize = 20;

/// A game's JSON files, for a test to change.
struct Game {
    map: Json,
    config: Json,
    parameters: Json,
    flags: Vec<u32>,
}

impl Game {
    fn with(events: &[Json]) -> Self {
        let mut events = events.to_vec();
        events.iter_mut().zip(1..).for_each(|(event, id)| event["id"] = json!(id));
        events.insert(0, Json::Null);
        let data = vec![0; COLUMNS * ROWS * 6];
        Self {
            map: json!({"width": COLUMNS, "height": ROWS, "note": "<bhell:0.2>", "tilesetId": 1, "data": data, "events": events}),
            config: json!({
                "players": [{"name": "Ace", "sprite": "Folk", "unlocked": true, "autobombs": "D", "emitters": []}],
                "enemies": [{"name": "gunner", "class": "BHell_Enemy_Gunner", "params": {"hp": 2}}],
            }),
            parameters: json!({"config": "Shmup.json", "bullet": "$Shot"}),
            flags: vec![0; 8192],
        }
    }

    fn set(&mut self, plane: usize, column: usize, row: usize, id: u32) {
        self.map["data"][(plane * ROWS + row) * COLUMNS + column] = json!(id);
    }

    fn write_data(&self, folder: &Path) {
        let plugins = json!([{"name": "BulletHell", "status": true, "parameters": self.parameters}]);
        let tileset = json!({"tilesetNames": ["A", "A", "A", "A", "B", "B", "B", "", ""], "flags": self.flags});
        write(folder, "js/plugins.js", format!("// [generated]\nvar $plugins =\n{plugins};\n"));
        write(folder, "data/System.json", r#"{"gameTitle": "Test"}"#);
        write(folder, "data/Tilesets.json", json!([null, tileset]).to_string());
        write(folder, "data/Shmup.json", self.config.to_string());
        write(folder, "data/Map003.json", self.map.to_string());
    }

    fn write(&self) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        self.write_data(folder.path());
        write_sheet(folder.path(), "img/characters/Folk.png", (12, 8), 10);
        write_sheet(folder.path(), "img/characters/$Shot.png", (3, 4), 6);
        folder
    }

    fn import(&self) -> Imported {
        imported(self.write().path())
    }

    /// With autotile sheets coloured by the quarter, and the others by the tile.
    fn import_with_tiles(&self) -> Imported {
        let folder = self.write();
        write_sheet(folder.path(), "img/tilesets/A.png", (32, 30), 24);
        write_sheet(folder.path(), "img/tilesets/B.png", (16, 16), 48);
        imported(folder.path())
    }
}

fn event(note: &str, comments: &[&str]) -> Json {
    let line = |(index, text)| json!({"code": if index % 2 == 0 { 108 } else { 408 }, "parameters": [text]});
    let list: Vec<_> = comments.iter().enumerate().map(line).collect();
    let image = json!({"characterName": "Folk", "characterIndex": 5, "direction": 4, "pattern": 0});
    json!({"x": 2, "y": 18, "note": note, "pages": [{"image": image, "list": list}]})
}

/// The overrides but for the sprite.
fn overrides_of(imported: &Imported, id: &str) -> curtain_shared::model::Map<Value> {
    let mut overrides = generator(imported, id).overrides.clone();
    overrides.shift_remove("sprite").unwrap();
    overrides
}

#[test]
fn a_clean_game_has_nothing_to_report() {
    let imported = Game::with(&[event("<gunner:3:30:true>", &[])]).import();
    assert_eq!(report(&imported), "");
    let stage = &imported.project.stages["map003"];
    assert_eq!((stage.scroll_speed, stage.event("ev1").unwrap().at), (0.2, (2.0, 18.0)));
    let sprite = &imported.project.sprites[generator(&imported, "ev1").overrides["sprite"].as_text().unwrap()];
    assert_eq!((sprite.size, &sprite.frames[..]), (Pair(10, 10), &[3, 4, 5, 4].map(|column| Pair(column, 5))[..]));
    assert_eq!(imported.project.assets.keys().collect::<Vec<_>>(), ["art/folk.png", "art/shot.png"]);
}

#[test]
fn tags_are_read_as_intended() {
    let notes = [
        "<gunner:3:30:false>:",
        "first <gunner:3:30:TRUE> wave",
        "< Gunner : 3 : 30 : false : true >",
        "<gunner:x:1:true>",
    ];
    let imported = Game::with(&notes.map(|note| event(note, &[]))).import();
    for (id, sync, stop) in [("ev1", false, false), ("ev2", true, false), ("ev3", false, true)] {
        let it = generator(&imported, id);
        assert_eq!((&*it.class, it.count, it.period, it.sync, it.stop), ("gunner", 3, 30, sync, stop));
    }
    assert_reported(&imported, &["Map003.json", "ev2", "TRUE"]);
    assert_reported(&imported, &["ev3", "last spawn"]);
    assert_reported(&imported, &["ev4", "left out", "count"]);
}

#[test]
fn the_scroll_speed_is_a_tenth_unless_the_note_has_a_number() {
    for (note, speed, warning) in [
        ("", 0.1, ""),
        ("<bhell:fast>", 0.1, "not a number"),
        ("x <BHell: -.5 >", -0.5, ""),
        ("<bhell:1>", 1.0, "decimal"),
    ] {
        let mut game = Game::with(&[event("<gunner:1:1:true>", &[])]);
        game.map["note"] = json!(note);
        let imported = game.import();
        assert_eq!(imported.project.stages[0].scroll_speed, speed);
        assert!(report(&imported).contains(warning) && imported.report.len() == usize::from(!warning.is_empty()));
    }
}

#[test]
fn overrides_span_comments_with_stray_spaces_and_a_last_comma() {
    let comments = [
        " \"hp\" :\u{3000}7 ,",
        "\"aim \": \"true\", \"angle\":",
        "\"pi / 4\", \"bullet\": {\"speed\": 5},",
        "\"C\": {\"x\": \"sw - w\"},",
    ];
    let imported = Game::with(&[event("<gunner:1:1:true>", &comments)]).import();
    let path = r#"[("x", "y - h"), ("x", "y - h"), ("sw - w", "sh + h"), ("x", "sh + h")]"#;
    let expected = format!(r#"{{"hp": 7, "aim": true, "angle": 45, "path": {path}, "bullet_speed": 5}}"#);
    assert_eq!(overrides_of(&imported, "ev1"), overrides(&expected));
    assert_reported(&imported, &["ev1", "last comma"]);
}

#[test]
fn overrides_that_the_plugin_ignores_are_reported_and_not_applied() {
    let comments =
        [r#""params": {"hp": 9}"#, r#""speeed": 4, "hp": 9"#, "the first wave", r#""radius": 5, "hp": "1 +""#];
    let imported = Game::with(&comments.map(|comment| event("<gunner:1:1:true>", &[comment]))).import();
    for (id, expected) in [("ev1", "{}"), ("ev2", r#"{"hp": 9}"#), ("ev3", "{}"), ("ev4", "{}")] {
        assert_eq!(overrides_of(&imported, id), overrides(expected));
    }
    assert_reported(&imported, &["ev1", "\"params\""]);
    assert_reported(&imported, &["ev2", "speeed", "Did you mean \"speed\"?"]);
    assert_reported(&imported, &["ev3", "not JSON", "first"]);
    assert_reported(&imported, &["ev4", "radius"]);
    assert_reported(&imported, &["ev4", "\"hp\"", "formula"]);
}

#[test]
fn javascript_gets_named_stand_ins_and_the_stage_plays() {
    let names = ["Dragon", "Rammer", "Telefragger", "Darklord", "unlisted"];
    let mut game = Game::with(&names.map(|name| event(&format!("<{name}:1:1:true>"), &[])));
    let class = |name| json!({"name": name, "class": format!("BHell_Enemy_{name}"), "params": {"hp": 3}});
    game.config["enemies"] = names[..4].iter().map(class).collect();
    game.config["players"][0]["bomb"] = json!({"class": "BHell_Bomb_Thunder"});
    game.config["players"][0]["emitters"] = json!([{"type": "laser", "params": {"period": 4}}]);
    let imported = game.import();
    for name in names.iter().chain(&["BHell_Bomb_Thunder", "laser"]) {
        assert_reported(&imported, &[name, "stand"]);
    }
    let darklord = generator(&imported, "ev4").overrides["sprite"].as_text().unwrap();
    assert_eq!(imported.project.sprites[darklord].frames.len(), 1);
    assert_eq!(imported.project.ships["ace"].bomb.class, "thunder_bomb");
    assert_eq!(simulate(saved(&imported.project).path(), &["--pilot", "shoot", "--ranks", "SSSSS"])["outcome"], "won");
}

#[test]
fn a_deployed_game_with_missing_and_encrypted_files_gets_placeholders() {
    let mut game = Game::with(&[event("<gunner:1:1:true>", &[])]);
    game.set(0, 0, 0, 2816);
    game.set(3, 0, 0, 1);
    game.map["autoplayBgm"] = json!(true);
    game.map["bgm"] = json!({"name": "Theme"});
    let folder = tempfile::tempdir().unwrap();
    game.write_data(&folder.path().join("www"));
    write(folder.path(), "www/img/characters/Folk.rpgmvp", "RPGMV");
    let imported = imported(folder.path());
    assert_reported(&imported, &["Folk.png", "encrypted", "placeholder"]);
    assert_reported(&imported, &["tilesets/A.png", "missing", "placeholder"]);
    assert_reported(&imported, &["Theme.ogg", "left out"]);
    assert_eq!(imported.project.assets["art/folk.png"].image_size(), Ok(Pair(576, 384)));
}

#[test]
fn files_are_found_in_any_case_but_never_outside_the_game() {
    let mut game = Game::with(&[event("<gunner:1:1:true>", &[r#""boss_bgm": "../../../secret""#])]);
    game.map["autoplayBgm"] = json!(true);
    game.map["bgm"] = json!({"name": "thème"});
    let folder = tempfile::tempdir().unwrap();
    game.write_data(&folder.path().join("game"));
    write(folder.path(), "game/Game.rpgproject", "RPGMV 1.6.2");
    let theme = include_bytes!("../../fixtures/sounds/tone.ogg");
    write(folder.path(), "game/audio/bgm/THE\u{300}ME.ogg", theme);
    write(folder.path(), "secret.ogg", theme);
    let imported = imported(&folder.path().join("game/Game.rpgproject"));
    assert_eq!(imported.project.assets[&imported.project.stages[0].music].bytes(), theme);
    assert!(!imported.project.assets.keys().any(|path| path.contains("secret")));
    assert_reported(&imported, &["secret.ogg", "outside"]);
}

#[test]
fn a_class_with_a_built_in_name_does_not_leak_into_others() {
    let mut game = Game::with(&[event("<gunner:1:1:true>", &[]), event("<plain:1:1:true>", &[])]);
    game.config["enemies"].as_array_mut().unwrap().push(json!({"name": "plain", "class": "BHell_Enemy_Gunner"}));
    let imported = game.import();
    let hp = |id| imported.project.class(&generator(&imported, id).class).unwrap().params["hp"].value.clone();
    assert_eq!([hp("ev1"), hp("ev2")], [2.into(), 1.into()]);
}

#[test]
fn messages_keep_their_pages_and_faces() {
    let commands = [
        (101, json!(["Cast", 5])),
        (401, json!([r"\C[2]Look\! out"])),
        (401, json!([r"a\\b"])),
        (101, json!(["", 0])),
        (401, json!(["Go"])),
    ];
    let mut talk = event("", &[]);
    talk["pages"][0]["list"] =
        commands.map(|(code, parameters)| json!({"code": code, "parameters": parameters})).into();
    let imported = Game::with(&[talk]).import();
    let EventKind::Message(message) = &imported.project.stages[0].events[0].kind else { panic!("no message") };
    assert_eq!(message.pages.iter().map(|page| &*page.text).collect::<Vec<_>>(), ["Look out\na\\b", "Go"]);
    assert_eq!(imported.project.sprites[&message.pages[0].portrait].frames, [Pair(1, 1)]);
    assert_reported(&imported, &["ev1", "Control codes"]);
}

#[test]
fn ships_settings_and_plugin_commands_arrive() {
    let mut start = event("", &[]);
    start["pages"][0]["list"] = json!([{"code": 356, "parameters": ["Bullethell 3 false"]}]);
    let mut game = Game::with(&[start]);
    game.parameters["grazing_score"] = json!("7");
    game.parameters["CBprice"] = json!("123");
    game.config["players"][0] = json!({
        "name": "Ace", "sprite": "Folk", "speed": "A", "hitbox_w": "4", "hitbox_h": 6, "grazing_radius": "w*2",
        "emitters": [
            {"type": "spray", "params": {"a": "pi", "b": "3*pi/2", "n": 4, "ranks": ["D", "S"]}},
            {"type": "spray_random", "params": {"n": 2, "max_speed": 7}},
            {"type": "rotate", "params": {"theta": "pi", "dt": "pi/90", "radius": 30}},
        ],
    });
    let project = game.import().project;
    assert_eq!((project.settings.rules.graze_score, project.ranks.price[2]), (7, 123.0));
    assert_eq!((project.stages[0].can_retry, project.stages[0].can_quit), (false, true));
    let ship = &project.ships["ace"];
    assert_eq!((ship.hitbox, ship.graze_radius), (Hitbox::Box { at: (0.0, 0.0), size: (4.0, 6.0) }, 20.0));
    assert_eq!((&*ship.ranks.to_string(), ship.unlocked), ("ADDDC", true));
    let [spray, random, rotate] = &ship.behaviour.emitters[..] else { panic!("not three emitters") };
    assert_eq!((&spray.shape, &spray.angle), (&Spread::Arc { count: 4.into(), width: 90.into() }, &Num::from(225)));
    assert_eq!(spray.ranks, [Rank::D, Rank::S]);
    assert_eq!(random.shape, Spread::Random { count: 2.into(), width: 0.into(), extra_speed: 4.into() });
    assert_eq!(rotate.orbit, Some(Mount { radius: 30.into(), angle: 180.into(), turn: 2.into() }));
}

#[test]
fn autotiles_take_their_quarters_from_their_block() {
    let id = |kind: u32, shape: u32| 2048 + kind * 48 + shape;
    let cases = [
        (id(17, 0), [(6, 4), (5, 4), (6, 3), (5, 3)]),    // A2, surrounded
        (id(16, 5), [(2, 0), (1, 4), (2, 3), (3, 1)]),    // two inner corners
        (id(16, 26), [(2, 0), (3, 4), (2, 3), (3, 3)]),   // a right edge and a corner
        (id(16, 37), [(2, 2), (3, 2), (2, 1), (3, 3)]),   // top and right edges and a corner
        (id(16, 43), [(0, 2), (1, 2), (0, 5), (1, 5)]),   // open to the right only
        (id(48, 3), [(0, 0), (1, 0), (0, 1), (1, 1)]),    // A3, a top left corner
        (id(88, 12), [(2, 8), (3, 8), (2, 9), (3, 9)]),   // an A4 wall, a bottom right corner
        (id(5, 1), [(28, 0), (29, 0), (28, 1), (29, 1)]), // a waterfall's left side
    ];
    let mut game = Game::with(&[]);
    cases.iter().enumerate().for_each(|(row, (id, _))| game.set(0, 0, row, *id));
    let project = game.import_with_tiles().project;
    let picture = map_picture(&project, "map003");
    for ((id, expected), row) in cases.into_iter().zip(0..) {
        let quarters = [(0, 0), (24, 0), (0, 24), (24, 24)].map(|(x, y)| square_at(&picture, x, row * 48 + y).unwrap());
        assert_eq!(quarters, expected, "tile {id}");
    }
    let animations = &project.tilesets["map003_baked"].animations;
    assert_eq!(animations.iter().map(|animation| animation.frames.len()).collect::<Vec<_>>(), [3]);
}

#[test]
fn plain_tiles_shadows_stars_and_the_parallax_are_drawn_in_order() {
    let mut game = Game::with(&[]);
    game.set(0, 0, 0, 1536 + 19);
    game.set(4, 0, 0, 0b0010);
    game.set(3, 1, 0, 256 + 128 + 9);
    game.set(2, 2, 0, 3);
    game.set(3, 2, 0, 4);
    game.flags[3] = 0x10;
    game.map["parallaxName"] = json!("!Sky");
    let folder = game.write();
    write_sheet(folder.path(), "img/tilesets/B.png", (16, 16), 48);
    write_sheet(folder.path(), "img/parallaxes/!Sky.png", (5, 5), 20);
    let picture = map_picture(&imported(folder.path()).project, "map003");
    assert_eq!([0, 48, 96].map(|x| square_at(&picture, x, 0).unwrap()), [(3, 2), (9, 1), (3, 0)]);
    assert!(picture.get_pixel(24, 0)[2].abs_diff(77 / 2) <= 1);
    assert_eq!(square_at(&picture, 165, 845), Some((3, 2)));
}

#[test]
fn broken_and_oversized_maps_are_named() {
    let mut game = Game::with(&[event("<gunner:1:1:true>", &[])]);
    let folder = game.write();
    write(folder.path(), "data/Map004.json", "{\n\"width\": }");
    write(folder.path(), "data/MapInfos.json", "");
    let imported = imported(folder.path());
    assert_reported(&imported, &["Map004.json", "Line 2"]);
    assert_reported(&imported, &["MapInfos.json", "empty"]);
    game.map["height"] = json!(4_000_000_000_u32);
    let problem = import(game.write().path()).err().unwrap().to_string();
    assert!(problem.contains("Map003.json") && problem.contains("200000 long"), "{problem}");
}

#[test]
fn a_sound_keeps_each_volume_and_pitch_that_it_is_played_at() {
    let boss_music = r#""boss_bgm": {"name": "Theme", "volume": 40, "pitch": 150}"#;
    let mut game = Game::with(&[event("<gunner:1:1:true>", &[boss_music])]);
    game.map["autoplayBgm"] = json!(true);
    game.map["bgm"] = json!({"name": "Theme", "volume": 90, "pitch": 100, "pan": 0});
    let folder = tempfile::tempdir().unwrap();
    game.write_data(folder.path());
    write(folder.path(), "audio/bgm/Theme.ogg", include_bytes!("../../fixtures/sounds/tone.ogg"));
    let project = imported(folder.path()).project;
    let stage = &project.stages[0];
    let played = [&stage.music, stage.events[0].generator().unwrap().overrides["boss_music"].as_text().unwrap()];
    assert_eq!(played.map(|path| (project.sounds[path].volume, project.sounds[path].pitch)), [(0.9, 1.0), (0.4, 1.5)]);
}
