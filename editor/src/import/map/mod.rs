//! Makes a stage of a map from another editor. A format only needs a reader that gives a [`SourceMap`].

mod again;
mod kinds;
mod layers;
mod objects;
mod paths;
mod pixels;
mod screen;
mod sheet;
pub mod source;
mod stack;
mod stand_ins;
mod survey;
mod tiles;
pub mod words;

use curtain_runtime::Progress;
use curtain_shared::error::Error;
use curtain_shared::model::{Layer, Map, Orientation, Origin, Pair, Panning, Project, Stage, Value, Walls};
use curtain_shared::problem::Problem;
use curtain_shared::uses::used_assets;
use curtain_shared::{disk, limits};
use image::{Rgba, RgbaImage};

use super::Imported;
use super::draft::{Draft, add_built_in_ship};
use super::files::{beside, name_of, stem};
use super::painter::{Backdrop, Painter, baked_name};
use super::values::{as_flag, as_number};
pub use kinds::{Kind, Treatment};
use layers::Layers;
use objects::Objects;
use source::{Properties, SourceMap};
pub use survey::{Choices, Survey, survey};
use survey::{chosen, earlier_stages};
use tiles::Tiles;

/// The stages that an earlier import has made, where a map is imported again.
#[derive(Clone, Copy)]
struct Earlier<'a> {
    of_map: Option<&'a Stage>,
    of_file: &'a [&'a Stage],
}

/// A new project around the maps of one file, with a playfield to suit them and a built-in ship.
pub fn import(maps: &[SourceMap], choices: &Choices, progress: &Progress) -> Result<Imported, Problem> {
    let first = &maps[0];
    let tile = Pair(first.cell.0.clamp(4, 1024), first.cell.1.clamp(4, 1024));
    let mut project = Project::default();
    project.settings.title = stem(&first.file);
    project.settings.tile = tile;
    project.settings.playfield = screen::playfield(maps, tile, choices.scrolls.unwrap_or(screen::orientation(maps)));
    add_built_in_ship(&mut project, "buster");
    let (mut imported, stages) = add(project, maps, choices, progress)?;
    if stages.len() > 1 {
        imported.project.settings.stage_order = stages;
    }
    Ok(imported)
}

/// The project with a stage for each of one file's maps, and their names.
pub fn add(
    project: Project,
    maps: &[SourceMap],
    choices: &Choices,
    progress: &Progress,
) -> Result<(Imported, Vec<String>), Problem> {
    let survey = chosen(maps, &project, choices).map_err(|cause| cause.in_file(&maps[0].file.to_string_lossy()))?;
    let before = project.clone();
    let updated = if choices.updates { earlier_stages(&before, &maps[0]) } else { Vec::new() };
    let of_file: Vec<&Stage> = updated.iter().map(|(_, stage)| *stage).collect();
    let mut draft = Draft::new(project);
    let mut names = Vec::new();
    for (index, map) in maps.iter().enumerate() {
        let file = name_of(&map.file);
        let title = if maps.len() == 1 { file } else { format!("{file}, {}", map.name) };
        draft.reading(&title);
        let own = updated.iter().find(|(_, stage)| stage.imported.as_ref().is_some_and(|it| it.level == map.level));
        let name = own.map_or_else(|| draft.project.stages.unused_name(&map.name), |(name, _)| (*name).clone());
        let earlier = Earlier { of_map: own.map(|(_, stage)| *stage), of_file: &of_file };
        let stage = to_stage(map, &name, &survey, earlier, &mut draft, &progress.begin_nth(index, maps.len())?)?;
        if earlier.of_map.is_none() {
            draft.reading(&title);
            note_idle_walls(&stage, &mut draft);
        }
        draft.add_stage(&name, stage);
        if let Some(own) = earlier.of_map {
            let fresh = draft.project.stages[&name].clone();
            draft.project.stages[&name] = again::merged(own, &fresh, &mut draft).into();
            drop_baked_sheets(&mut draft.project, &name, own);
        }
        names.push(name);
    }
    Ok((draft.finish()?, names))
}

fn to_stage(
    map: &SourceMap,
    name: &str,
    survey: &Survey,
    earlier: Earlier,
    draft: &mut Draft,
    progress: &Progress,
) -> Result<Stage, Error> {
    let cell = draft.project.settings.tile;
    if cell != map.cell {
        let Pair(width, height) = map.cell;
        draft.note(format!("The map's {width}×{height} cells are scaled to the project's {}×{}.", cell.0, cell.1));
    }
    let scrolls = earlier.of_map.map_or(survey.scrolls, |own| own.scrolls);
    let stage = settings(map, scrolls, survey.scroll_speed, draft);
    let mut painter = Painter::new(draft, stage);
    if let Some(colour) = map.background {
        let pixels = &RgbaImage::from_pixel(1, 1, Rgba(colour));
        let tiles = painter.backdrop(Backdrop { pixels, at: (0, 0), repeats: (true, true) });
        painter.add_layer(Layer { name: "Background".into(), tiles, ..Layer::default() });
    }
    let mut tiles = Tiles::new(map, earlier.of_file, painter);
    let objects = Objects::new(map, &survey.kinds, earlier.of_map, &mut tiles);
    let mut layers = Layers { tiles, objects };
    for (index, layer) in map.layers.iter().enumerate() {
        progress.begin_nth(index, map.layers.len())?;
        layers.add(layer, &layer.style);
    }
    let Layers { mut tiles, objects } = layers;
    tiles.finish_scenery();
    let mut stage = tiles.painter.finish(name);
    stage.events = objects.events.into();
    let kinds = survey.kinds.iter().filter(|kind| kind.name.len() <= limits::NAME_BYTES);
    let origin = Origin {
        file: stem(&map.file),
        level: map.level.clone(),
        kinds: kinds.map(|kind| (kind.name.clone(), kind.treatment.word().to_owned())).collect(),
        stand_ins: objects.stand_ins,
        sheets: tiles.sheets,
        layers: again::fingerprints(&stage),
        objects: objects.originals,
    };
    Ok(Stage { imported: Some(origin.into()), ..stage })
}

/// Whoever marked tiles as solid expects walls.
fn note_idle_walls(stage: &Stage, draft: &mut Draft) {
    let mut tilesets = stage.tilesets.iter().filter_map(|name| draft.project.tilesets.get(name));
    if stage.walls == Walls::default() && tilesets.any(|tileset| !tileset.solid.is_empty()) {
        draft.note("Its solid tiles stop nothing yet. The stage's \"Solid tiles\" settings make walls of them.");
    }
}

/// Removes the sheets that were baked for a stage's earlier version, and that nothing uses now.
fn drop_baked_sheets(project: &mut Project, name: &str, earlier: &Stage) {
    for tileset in earlier.tilesets.iter().filter(|tileset| tileset.starts_with(&baked_name(name))) {
        if project.stages.values().all(|stage| !stage.tilesets.contains(tileset))
            && let Some(dropped) = project.tilesets.shift_remove(tileset)
            && !used_assets(project).contains(dropped.image.as_str())
        {
            project.assets.shift_remove(&dropped.image);
        }
    }
}

/// An empty stage, set up by the map's properties.
fn settings(map: &SourceMap, scrolls: Orientation, scroll_speed: f64, draft: &mut Draft) -> Stage {
    let Pair(columns, rows) = map.size;
    let mut stage =
        Stage { scrolls, columns, rows, scroll_speed, aligned: true, pan: Panning::Always, ..Stage::default() };
    for (key, value) in values(&map.properties, draft).drain(..) {
        match (key.as_str(), value) {
            ("title", Value::Text(title)) => stage.title = title,
            ("music", Value::Text(file)) => stage.music = add_sound(map, &file, draft),
            ("scroll_speed", value) if let Some(speed) = as_number(value.clone()) => stage.scroll_speed = speed,
            ("looping", value) if let Some(looping) = as_flag(value.clone()) => stage.looping = looping,
            ("walls", value) if let Some(on) = as_flag(value.clone()) => {
                stage.walls = Walls { crash_ship: on, stop_shots: on, stop_bullets: on };
            }
            _ => draft.note(format!("The map's property {key:?} is left out.")),
        }
    }
    stage
}

/// The properties that hold one value, with their names in lower case.
fn values(properties: &Properties, draft: &mut Draft) -> Map<Value> {
    let mut values = Map::default();
    for (key, value) in properties {
        match value {
            Some(value) => _ = values.insert(key.trim().to_lowercase(), value.clone()),
            None => draft.note(format!("The property {key:?} is left out: it is not a number, a switch or text.")),
        }
    }
    values
}

/// Adds a sound that a property names by its path from the map.
fn add_sound(map: &SourceMap, file: &str, draft: &mut Draft) -> String {
    if file.is_empty() {
        return String::new();
    }
    let path = beside(&map.file, file);
    draft.add_sound(file, disk::read_file(&path, limits::ASSET_BYTES), &stem(&path))
}
