//! Importing a map again, after it and the project have both changed.

use curtain_shared::disk;
use curtain_shared::model::{Event, EventKind, Pair, Project, Stage, Tile};
use curtain_shared::reflect::Refers;
use curtain_shared::uses::Named;
use curtain_tests::driver::Driver;
use curtain_tests::folder::{Scratch, save};

use super::{assert_sound, map_picture, overrides, square_at, write_sheet};

/// A map of 4 columns and this many rows, all of one tile but for the last cell, with a shifted layer that is baked.
fn map(rows: usize, last: u32, objects: &[String]) -> String {
    let layer = |name: &str, more: &str, fill: &str| {
        format!(
            r#"<layer name="{name}" width="4" height="{rows}" {more}><data encoding="csv">{}{last}</data></layer>"#,
            fill.repeat(4 * rows - 1)
        )
    };
    format!(
        r#"<map width="4" height="{rows}" tilewidth="32" tileheight="32">
        <tileset firstgid="1" name="art" tilewidth="32" tileheight="32" columns="4"><image source="sheet.png"/></tileset>
        {}{}<objectgroup>{}</objectgroup></map>"#,
        layer("ground", "", "1,"),
        layer("shifted", r#"offsetx="16""#, "0,"),
        objects.concat(),
    )
}

fn wasp(id: u32, row: u32, properties: &[(&str, u32)]) -> String {
    let property = |(name, value): &(&str, u32)| format!(r#"<property name="{name}" type="int" value="{value}"/>"#);
    let properties: String = properties.iter().map(property).collect();
    format!(
        r#"<object id="{id}" type="wasp" gid="5" x="32" y="{}" width="32" height="32"><properties>{properties}</properties></object>"#,
        row * 32 + 16
    )
}

const IMPORT: &str = "import @level.tmx -o @game";
const HP: (&str, u32) = ("hp", 5);

/// With four wasps, imported into `game`.
fn first_import() -> Scratch {
    let folder = Scratch::empty();
    write_sheet(folder.root(), "sheet.png", (4, 2), 32);
    folder.write("level.tmx", map(40, 2, &[1, 2, 3, 4].map(|id| wasp(id, id * 5, &[HP]))));
    assert_eq!(folder.run(IMPORT).status, 0);
    folder
}

fn edit(folder: &Scratch, change: impl FnOnce(&mut Project)) {
    let mut source = disk::open(&folder.path("game")).unwrap();
    let mut project = source.project.clone();
    change(&mut project);
    save(&folder.path("game"), &mut source, &project).unwrap();
}

fn updated(folder: &Scratch) -> (Project, String) {
    let output = folder.run(&format!("{IMPORT} --update"));
    assert_eq!(output.status, 0, "{output:?}");
    let project = disk::open(&folder.path("game")).unwrap().project;
    assert_sound(&project);
    (project, output.err)
}

fn event_mut<'a>(stage: &'a mut Stage, id: &str) -> &'a mut Event {
    stage.events.iter_mut().find(|event| event.id == id).unwrap()
}

#[test]
fn an_unchanged_map_changes_no_file_and_nothing_is_updated_unasked() {
    let folder = first_import();
    edit(&folder, |project| _ = project.classes["wasp"].values.insert("hp".to_owned(), 9.into()));
    let before = folder.snapshot();
    let refused = folder.run(IMPORT);
    assert!(refused.status == 1 && refused.err.contains("--update"), "{refused:?}");
    updated(&folder);
    assert!(folder.snapshot() == before);
}

#[test]
fn the_maps_changes_arrive_and_those_made_in_curtain_stay() {
    let folder = first_import();
    edit(&folder, |project| {
        Named::new(Refers::Class, "wasp").rename(project, "hornet");
        project.classes["hornet"].values.insert("hp".to_owned(), 9.into());
        project.tilesets["art"].solid.push(Pair(3, 1));
        let stage = &mut *project.stages["level"];
        stage.scroll_speed = 0.03;
        event_mut(stage, "obj1").generator_mut().unwrap().overrides = overrides(r#"{"speed": 7, "aim": true}"#);
        event_mut(stage, "obj2").at.0 = 3.0;
        stage.events.retain(|event| event.id != "obj3");
        stage.events.push(Event { id: "mine".to_owned(), ..Event::new((2.0, 1.0), EventKind::Speed(0.2)) }.into());
    });
    let objects =
        [wasp(1, 7, &[HP, ("speed", 2), ("count", 3)]), wasp(2, 10, &[HP]), wasp(3, 15, &[HP]), wasp(5, 30, &[HP])];
    folder.write("level.tmx", map(40, 3, &objects));
    let (project, report) = updated(&folder);

    let stage = &project.stages["level"];
    let places: Vec<_> = stage.events.iter().map(|event| (&*event.id, event.at)).collect();
    assert_eq!(places, [("obj5", (1.5, 30.0)), ("obj2", (3.0, 10.0)), ("obj1", (1.5, 7.0)), ("mine", (2.0, 1.0))]);
    let generator = |id: &str| stage.event(id).unwrap().generator().unwrap();
    assert_eq!(
        (generator("obj1").count, &generator("obj1").overrides),
        (3, &overrides(r#"{"speed": 7, "aim": true}"#))
    );
    assert!(["obj2", "obj5"].iter().all(|id| generator(id).class == "hornet" && generator(id).overrides.is_empty()));
    assert_eq!(
        (project.classes.len(), &project.classes["hornet"].values["hp"], stage.scroll_speed),
        (1, &9.into(), 0.03)
    );
    assert_eq!(
        (project.tilesets.len(), &project.tilesets["art"].solid[..], project.sprites.len()),
        (2, &[Pair(3, 1)][..], 1)
    );
    let picture = map_picture(&project, "level");
    assert_eq!([100, 120].map(|x| square_at(&picture, x, 1270)), [Some((2, 0)); 2]);
    assert!(report.contains("obj4") && report.contains("removed"), "{report}");
}

#[test]
fn what_was_made_in_curtain_moves_with_a_map_that_has_grown_and_no_painted_tile_is_lost() {
    let folder = first_import();
    let painted = Tile::new(0, Pair(3, 1));
    edit(&folder, |project| {
        let stage = &mut *project.stages["level"];
        let mut own = curtain::edits::making::new_layer("mine", stage.size());
        own.tiles.set(0, 6, painted);
        stage.layers.insert(1, own.into());
        stage.layers[0].tiles.set(1, 6, painted);
        event_mut(stage, "obj2").at.0 = 3.0;
    });
    folder.write("level.tmx", map(50, 2, &[1, 2, 3, 4].map(|id| wasp(id, id * 5 + 10, &[HP]))));
    let (project, report) = updated(&folder);
    let stage = &project.stages["level"];
    let layers: Vec<_> = stage.layers.iter().map(|layer| (&*layer.name, layer.visible)).collect();
    assert_eq!(layers, [("ground (yours)", false), ("ground", true), ("mine", true), ("shifted", true)]);
    assert_eq!([stage.layers[0].tiles.get(1, 16), stage.layers[2].tiles.get(0, 16)], [painted; 2]);
    assert_eq!((stage.rows, stage.event("obj2").unwrap().at), (50, (3.0, 20.0)));
    assert!(report.contains("Your version is kept"), "{report}");
}

#[test]
fn the_editor_offers_the_update_as_one_step_and_a_pack_holds_no_trace_of_the_map() {
    let folder = first_import();
    let project = disk::open(&folder.path("game")).unwrap().project;
    assert!(project.stages["level"].imported.is_some());
    assert!(curtain_shared::pack::only_used(&project, &["level"]).stages["level"].imported.is_none());
    let mut driver = Driver::on(&project);
    folder.write("level.tmx", map(40, 2, &[wasp(1, 9, &[HP])]));
    let import = |driver: &mut Driver, answer: &str| {
        driver.drop_files(&[folder.path("level.tmx")]);
        driver.settle();
        driver.click_button(answer);
        driver.settle();
        driver.click_button("Close");
    };
    driver.undoable(
        |d| import(d, "Update level"),
        |d| assert_eq!((d.project().stages.len(), d.stage().events.len()), (1, 1)),
    );
    import(&mut driver, "Add anew");
    assert_eq!(driver.project().stages.len(), 2);
}
