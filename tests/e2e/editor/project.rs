//! Stages, assets, settings, importing and the problems list.

use std::fs;

use curtain::context::{Piece, View};
use curtain_shared::model::{Lint, Pair, Reward};
use curtain_tests::driver::Driver;
use egui::{Key, vec2};

use super::{TWO_WAVES, editor_with, event, project_with, selected};

#[test]
fn stages_are_added_duplicated_renamed_ordered_and_deleted() {
    let mut driver = editor_with(TWO_WAVES);
    let names = |d: &Driver| d.project().stage_names().join(" ");
    let from_tree = |d: &mut Driver, stage: &str, item: &str| {
        d.right_click(stage);
        d.click(item);
    };
    driver.click("New stage");
    driver.undoable(|d| d.enter("../con"), |d| assert_eq!(names(d), "s ../con"));
    from_tree(&mut driver, "s", "Duplicate…");
    driver.undoable(
        |d| d.enter("again"),
        |d| assert_eq!(d.project().stages["again"].events, d.project().stages["s"].events),
    );
    driver.undoable(|d| from_tree(d, "again", "Move up"), |d| assert_eq!(names(d), "s again ../con"));

    driver.click("s");
    ["Add to Outcomes", "Add to Then", "Unlock stage", "again"].into_iter().for_each(|name| driver.click(name));
    from_tree(&mut driver, "again", "Rename…");
    driver.undoable(
        |d| d.enter("next"),
        |d| assert_eq!(d.project().stages["s"].outcomes[0].then, [Reward::UnlockStage("next".to_owned())]),
    );
    from_tree(&mut driver, "next", "Delete…");
    assert!(driver.shows("It is used in 1 place"));
    driver.undoable(|d| d.click("Delete"), |d| assert_eq!(names(d), "s ../con"));
    driver.ctrl(Key::S);
    assert!(curtain_shared::disk::open(&driver.folder()).unwrap().project == *driver.project());
}

#[test]
fn images_become_sprites_and_tilesets_and_sounds_are_added() {
    let mut driver = editor_with("");
    let (strip, beep) = (driver.home.path().join("bat wings.png"), driver.home.path().join("beep.wav"));
    image::RgbaImage::from_pixel(96, 24, image::Rgba([9, 9, 9, 255])).save(&strip).unwrap();
    fs::write(&beep, curtain_shared::builtin::builtin().assets["sounds/builtin_hit.wav"].bytes()).unwrap();
    let sprite = |d: &Driver| d.project().sprites["bat wings"].clone();

    driver.command_with_path("Add an image", &strip);
    driver
        .undoable(|d| d.click("A sprite"), |d| assert_eq!((sprite(d).size, sprite(d).frames.len()), (Pair(24, 24), 4)));
    let sheet = driver.rect("Sheet");
    driver.undoable(
        |d| d.drag(sheet.center() + vec2(5.0, 0.0), sheet.right_center() - vec2(5.0, 0.0)),
        |d| assert_eq!(sprite(d).frames, [Pair(2, 0), Pair(3, 0)]),
    );
    driver.undoable(|d| d.set("Spacing", "1"), |d| assert_eq!(sprite(d).spacing, 1));
    driver.command_with_path("Add an image", &strip);
    driver.undoable(
        |d| d.click("A tileset"),
        |d| assert_eq!(d.project().tilesets["bat wings"].image, "art/bat wings.png"),
    );
    driver.undoable(|d| d.command_with_path("Add an image", &beep), |d| assert!(d.shows("Listen to sounds/beep.wav")));
    driver.command_with_path("Add an image", &driver.folder().join("project.ron"));
    assert!(driver.shows("The file's format is RON. Images can be PNG"));
    driver.key(Key::Escape);
    driver.command_with_path("Add an image", &driver.folder());
    assert!(driver.shows("This folder has no image") && driver.shows("Browse…"), "the dialog stays open");
}

#[test]
fn a_dialog_that_opens_over_a_menu_gets_the_keys() {
    let mut driver = editor_with("");
    driver.click("File");
    driver.command("New class");
    driver.enter("moth");
    assert!(driver.project().classes.contains_key("moth"));
}

#[test]
fn a_folder_of_art_is_added_at_once() {
    let mut driver = editor_with(TWO_WAVES);
    let folder = driver.home.path().join("drawn");
    fs::create_dir(&folder).unwrap();
    for (name, side) in [("moth.png", 20), ("wasp.png", 24), ("._wasp.png", 28), ("yard.png", 96)] {
        fs::write(folder.join(name), crate::files::png(side, side)).unwrap();
    }
    fs::write(folder.join("notes.txt"), "not art").unwrap();
    let before = driver.project().sprites.len();
    driver.command_with_path("Add an image", &folder);
    driver.settle();
    assert!(driver.shows("What is yard?") && driver.shows("All 3 are sprites"));
    driver.click("A tileset");
    driver.undoable(
        |d| d.click("All 2 are sprites"),
        |d| {
            let sprites = &d.project().sprites;
            assert_eq!(sprites.len(), before + 2);
            assert_eq!((sprites["moth"].size, sprites["wasp"].size), (Pair(20, 20), Pair(24, 24)));
        },
    );
    assert!(driver.project().tilesets.contains_key("yard"));
    assert!(!driver.shows("A sprite"));
}

#[test]
fn difficulties_are_added_and_renamed_with_their_uses() {
    let mut project = project_with(&TWO_WAVES.replace("id: \"b\",", "id: \"b\", difficulties: [\"Easy\"],"));
    project.settings.difficulties.push("Easy".to_owned());
    let mut driver = Driver::on(&project);
    driver.click("Settings");
    driver.undoable(
        |d| d.click("Add a difficulty"),
        |d| assert_eq!(d.project().settings.difficulties, ["Easy", "Normal"]),
    );
    driver.undoable(|d| d.set("Difficulty 0", "Calm"), |d| assert_eq!(event(d, "b").difficulties, ["Calm"]));
    driver.click("Delete Normal");
    driver.undoable(|d| d.click("Delete"), |d| assert_eq!(d.project().settings.difficulties, ["Calm"]));
    driver.undoable(|d| d.set("World scale", "0.25"), |d| assert_eq!(d.project().settings.slow_time.world_scale, 0.25));
}

#[test]
fn a_problem_leads_to_its_field_and_a_warning_can_be_silenced() {
    let mut project = project_with(&format!(r#"{TWO_WAVES} (id: "late", at: (9, 5), kind: Message())"#));
    let class = r#"Class(states: {"a": (on: [(when: Always, go: "b")]), "b": (move: Chase(speed: "speeed"))})"#;
    project.classes.insert("typo".to_owned(), curtain_shared::text::from_ron("", class).unwrap());
    let mut driver = Driver::on(&project);
    driver.click("Problems (2)");
    let entry = |d: &Driver, text: &str| d.names().into_iter().find(|name| name.contains(text)).unwrap();
    driver.click_at(driver.rect(&entry(&driver, "“” on row 5")).left_center() + vec2(9.0, 0.0));
    assert_eq!(selected(&driver).id, "late");
    driver.undoable(|d| d.click("Silence"), |d| assert_eq!(event(d, "late").silence, [Lint::LateMessage]));
    driver.settle();
    driver.click(&entry(&driver, "Did you mean \"speed\"?"));
    let workspace = &driver.editor().workspace;
    assert_eq!((&workspace.view, &workspace.piece), (&View::Class("typo".to_owned()), &Piece::State("b".to_owned())));
    driver.set("Speed", "speed");
    driver.settle();
    assert_eq!(*driver.editor().analysis.problems, []);
}

#[test]
fn the_history_jumps_to_any_step() {
    let mut driver = editor_with(TWO_WAVES);
    let start = driver.project().clone();
    driver.click("Looping");
    let looping = driver.project().clone();
    driver.set("Scroll speed", "0.2");
    driver.click("History");
    driver.click("Open");
    assert!(*driver.project() == start);
    driver.click("Change looping");
    assert!(*driver.project() == looping);
}

#[test]
fn a_tiled_map_is_added_or_imported_and_a_new_project_plays() {
    let mut driver = editor_with("");
    let map = driver.home.path().join("cave.tmx");
    let objects = r#"<objectgroup id="1"><object id="1" name="&lt;gunner:2:60:true&gt;" x="64" y="64"/></objectgroup>"#;
    fs::write(&map, format!(r#"<map version="1.8" orientation="orthogonal" width="18" height="30" tilewidth="32" tileheight="32">{objects}</map>"#)).unwrap();
    driver.command_with_path("Add or update a Tiled or LDtk map", &map);
    assert_eq!((driver.project().stage_names(), driver.stage().events.len()), (vec!["s", "cave"], 1));
    driver.key(Key::Escape);
    driver.ctrl(Key::S);
    driver.command_with_path("Import an RPG", &map);
    assert_eq!(driver.project().stage_names(), ["cave"]);
    driver.key(Key::Escape);
    driver.command_with_path("New project", &driver.folder());
    assert!(driver.shows("already exists"));
    driver.enter("fresh");
    driver.settle();
    assert_eq!(driver.project().settings.title, "fresh");
    assert!(
        driver.editor().analysis.problems.is_empty()
            && driver.editor().playtest.runner.forecast().unwrap().end.results.enemies_killed > 0
    );
}

#[test]
fn a_maps_kinds_of_object_are_listed_to_choose_for() {
    let mut driver = editor_with("");
    let map = driver.home.path().join("cave.tmj");
    let objects = r#"[{"id": 1, "type": "bat"}, {"id": 2, "type": "bat"}, {"id": 3, "type": "exit"}]"#;
    let layers = format!(r#"[{{"type": "objectgroup", "objects": {objects}}}]"#);
    fs::write(&map, format!(r#"{{"width": 18, "height": 30, "tilewidth": 32, "tileheight": 32, "layers": {layers}}}"#))
        .unwrap();
    driver.drop_files(&[map]);
    assert!(driver.shows("2 × bat") && driver.shows("1 × exit"));
    driver.click("bat: Leave out");
    driver.click("exit: Ground enemy");
    driver.key(Key::Enter);
    driver.settle();
    let generators: Vec<_> = driver.stage().events.iter().filter_map(|event| event.generator()).collect();
    assert!(matches!(&generators[..], [only] if only.class == "exit" && only.ground));
}

#[test]
fn bulletml_that_is_dropped_or_imported_joins_the_open_project_in_one_edit() {
    let mut driver = editor_with("");
    let files = ["spiral.xml", "rain.xml"].map(|name| driver.home.path().join(name));
    let xml = r#"<bulletml><action label="top"><fire><speed>1+$rank</speed><bullet/></fire></action></bulletml>"#;
    for file in &files {
        fs::write(file, xml).unwrap();
    }
    let names = |driver: &Driver| driver.project().patterns.keys().cloned().collect::<Vec<_>>();
    driver.undoable(
        |driver| driver.drop_files(&files),
        |driver| {
            // The built-in spiral, which classes may use, is not hidden.
            assert_eq!(names(driver), ["rain", "spiral_2"]);
            assert_eq!(driver.project().settings.variables["intensity"].initial, 0.5);
            let pattern = curtain_shared::part::Part::Named(curtain_shared::part::Folder::Patterns, "spiral_2".into());
            assert!(driver.editor().workspace.view == curtain::context::View::of_part(&pattern));
        },
    );
    driver.command_with_path("Add BulletML", &files[1]);
    assert_eq!(names(&driver), ["rain", "rain_2", "spiral_2"]);
    assert_eq!(driver.project().stage_names(), ["s"]);

    fs::write(&files[1], "<bulletml>\n<fier/></bulletml>").unwrap();
    driver.drop_files(&files[1..]);
    assert!(driver.shows("rain.xml:2:1: BulletML has no element <fier>") && names(&driver).len() == 3);
}

#[test]
fn a_renamed_stage_keeps_its_place_and_the_settings_list_the_order_only_if_they_must() {
    let mut project = project_with("");
    curtain_shared::part::Folder::Stages.duplicate(&mut project, "s", "t");
    let mut driver = Driver::on(&project);
    driver.set("Name", "r");
    assert_eq!(driver.project().stage_names(), ["r", "t"]);
    assert!(driver.project().settings == project.settings);
    driver.set("Name", "z");
    assert_eq!(driver.project().stage_names(), ["z", "t"]);
}

#[test]
fn each_of_several_dropped_maps_is_added() {
    let mut driver = editor_with("");
    let maps = ["bay.tmj", "cave.tmj"].map(|name| driver.home.path().join(name));
    for map in &maps {
        fs::write(map, r#"{"width": 18, "height": 30, "tilewidth": 32, "tileheight": 32, "layers": []}"#).unwrap();
    }
    driver.drop_files(&maps);
    assert_eq!(driver.project().stage_names(), ["s", "bay", "cave"]);
}

#[test]
fn an_image_that_is_called_as_a_built_in_sprite_replaces_that_only_once_it_is_renamed() {
    let mut driver = editor_with(TWO_WAVES);
    let file = driver.home.path().join("gunner.png");
    image::RgbaImage::from_pixel(24, 24, image::Rgba([9, 9, 9, 255])).save(&file).unwrap();
    let image_of = |d: &Driver, name: &str| d.project().sprite(name).unwrap().image.clone();
    let built_in = image_of(&driver, "gunner");
    driver.command_with_path("Add an image", &file);
    driver.click("A sprite");
    assert_eq!([image_of(&driver, "gunner"), image_of(&driver, "gunner2")], [&built_in, "art/gunner.png"]);
    driver.set("Name", "gunner");
    assert_eq!(image_of(&driver, "gunner"), "art/gunner.png");
}

#[test]
fn a_long_history_opens_at_the_present() {
    let mut driver = editor_with(TWO_WAVES);
    (0..40).for_each(|_| driver.click("Looping"));
    driver.set("Scroll speed", "0.2");
    // Another long list has been in its place, at its top.
    driver.click("Gallery");
    driver.click("History");
    driver.frames(3);
    assert!(driver.shows("Change scroll speed"));
}

#[test]
fn a_group_that_unfolds_at_the_foot_of_the_tree_scrolls_into_view() {
    let mut project = project_with("");
    for name in ["t", "u", "v", "w", "x"] {
        curtain_shared::part::Folder::Stages.duplicate(&mut project, "s", name);
    }
    let mut driver = Driver::in_window(&project, vec2(1400.0, 860.0), false);
    driver.click("Fold Ships");
    driver.frames(40);
    assert!(driver.rect("fighter").bottom() <= driver.rect("Events").top());
}

#[test]
fn a_new_class_takes_the_image_of_its_name_before_the_built_in_sprite() {
    let mut driver = editor_with("");
    let file = driver.home.path().join("carrier.png");
    image::RgbaImage::from_pixel(24, 24, image::Rgba([9, 9, 9, 255])).save(&file).unwrap();
    driver.command_with_path("Add an image", &file);
    driver.click("A sprite");
    driver.command("New class");
    driver.enter("carrier");
    assert_eq!(driver.project().classes["carrier"].values["sprite"], "carrier2".into());
    driver.click("sprite");
    driver.frames(2);
    assert!(driver.rect("BUILT-IN ENEMIES").top() < driver.rect("BUILT-IN BACKDROPS").top());
}
