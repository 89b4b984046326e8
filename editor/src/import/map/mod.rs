//! Makes a stage of a map from another editor. A format only needs a reader that gives a [`SourceMap`].

mod again;
mod kinds;
mod objects;
mod paths;
mod screen;
mod sheet;
pub mod source;
mod stack;
mod stand_ins;
mod tiles;
pub mod words;

use std::collections::BTreeMap;
use std::path::Path;

use curtain_runtime::Progress;
use curtain_shared::builtin::builtin;
use curtain_shared::error::Error;
use curtain_shared::model::{
    Layer, Map, Orientation, Origin, Pair, Panning, Project, Shared, Stage, Value, Walls, round_position,
};
use curtain_shared::problem::{Problem, did_you_mean};
use curtain_shared::uses::used_assets;
use curtain_shared::{disk, limits};
use image::{Rgba, RgbaImage};

use super::Imported;
use super::draft::Draft;
use super::painter::{Backdrop, Painter, baked_name};
use super::values::{as_flag, as_number};
pub use kinds::{Kind, Treatment};
use objects::{Fate, Objects};
use source::{Colour, Content, Properties, SourceLayer, SourceMap, Style};
use tiles::Tiles;

/// What the user says about an import, in place of the guesses.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// By the kind's name.
    pub kinds: BTreeMap<String, Treatment>,
    pub scrolls: Option<Orientation>,
    /// Stages that came from this file are brought up to date, and not added again.
    pub updates: bool,
}

/// What there is to choose about the maps of one file, with the guesses.
#[derive(Clone, Debug)]
pub struct Survey {
    pub kinds: Vec<Kind>,
    pub scrolls: Orientation,
    /// The project's stages that came from this file.
    pub earlier: Vec<String>,
}

/// A new project around the maps of one file, with a playfield to suit them and a built-in ship.
pub fn import(maps: &[SourceMap], choices: &Choices, progress: &Progress) -> Result<Imported, Problem> {
    let first = &maps[0];
    let tile = Pair(first.cell.0.clamp(4, 1024), first.cell.1.clamp(4, 1024));
    let mut project = Project::default();
    project.settings.title = stem(&first.file);
    project.settings.tile = tile;
    project.settings.playfield = screen::playfield(maps, tile, choices.scrolls.unwrap_or(screen::orientation(maps)));
    project.ships.extend(builtin().ships.get("buster").map(|ship| ("buster".to_owned(), ship.clone())));
    let (mut imported, stages) = add(project, maps, choices, progress)?;
    if stages.len() > 1 {
        imported.project.settings.stage_order = stages;
    }
    Ok(imported)
}

pub fn survey(maps: &[SourceMap], project: &Project) -> Survey {
    let draft = Draft::new(project.clone());
    let earlier: Vec<_> = earlier_stages(project, &maps[0]).collect();
    let chosen_before = |kind: &str| {
        earlier.iter().find_map(|(_, stage)| Treatment::from_word(stage.imported.as_ref()?.kinds.get(kind)?))
    };
    let mut kinds: BTreeMap<String, Kind> = BTreeMap::new();
    for map in maps {
        for (name, members) in kinds::by_kind(map) {
            let kind = kinds.entry(name.clone()).or_insert_with(|| Kind {
                count: 0,
                treatment: chosen_before(&name).unwrap_or_else(|| members.guess(&name, map, &draft)),
                name,
            });
            kind.count += members.objects.len();
        }
    }
    Survey {
        kinds: kinds.into_values().collect(),
        scrolls: earlier.first().map_or_else(|| screen::orientation(maps), |(_, stage)| stage.scrolls),
        earlier: earlier.into_iter().map(|(name, _)| name.clone()).collect(),
    }
}

fn earlier_stages<'p>(
    project: &'p Project,
    map: &SourceMap,
) -> impl Iterator<Item = (&'p String, &'p Shared<Stage>)> + use<'p> {
    let file = stem(&map.file);
    project.stages.iter().filter(move |(_, stage)| stage.imported.as_ref().is_some_and(|origin| origin.file == file))
}

/// The survey, with the choices in place of the guesses.
fn chosen(maps: &[SourceMap], project: &Project, choices: &Choices) -> Result<Survey, Error> {
    const MOST_KINDS: usize = 2000;
    let mut survey = survey(maps, project);
    survey.scrolls = choices.scrolls.unwrap_or(survey.scrolls);
    let kinds = &mut survey.kinds;
    for (name, treatment) in &choices.kinds {
        let Some(kind) = kinds.iter_mut().find(|kind| kind.name == *name) else {
            let hint = did_you_mean(name, kinds.iter().map(|kind| kind.name.as_str()));
            return Err(Error::unknown_name(format!("The map has no objects of the kind {name:?}{hint}")));
        };
        kind.treatment = *treatment;
    }
    if kinds.iter().filter(|kind| matches!(kind.treatment, Treatment::Enemy | Treatment::Ground)).count() > MOST_KINDS {
        return Err(Error::limit(format!("A map has at most {MOST_KINDS} kinds of enemy.")));
    }
    if choices.updates && survey.earlier.is_empty() {
        return Err(Error::unknown_name("No stage of the project was imported from a file of this name."));
    }
    Ok(survey)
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
    let earlier: Vec<_> = earlier_stages(&before, &maps[0]).filter(|_| choices.updates).collect();
    let earlier_stages: Vec<&Stage> = earlier.iter().map(|(_, stage)| &***stage).collect();
    let mut draft = Draft::new(project);
    let mut names = Vec::new();
    for (index, map) in maps.iter().enumerate() {
        let file = name_of(&map.file);
        draft.reading(&if maps.len() == 1 { file } else { format!("{file}, {}", map.name) });
        let own = earlier.iter().find(|(_, stage)| stage.imported.as_ref().is_some_and(|it| it.level == map.level));
        let name = own.map_or_else(|| draft.project.stages.unused_name(&map.name), |(name, _)| (*name).clone());
        let own = own.map(|(_, stage)| &***stage);
        let stage =
            to_stage(map, &name, &survey, (own, &earlier_stages), &mut draft, &progress.begin_nth(index, maps.len())?)?;
        draft.add_stage(&name, stage);
        if let Some(own) = own {
            let fresh = draft.project.stages[&name].clone();
            draft.project.stages[&name] = again::merged(own, &fresh, &mut draft).into();
            drop_baked_sheets(&mut draft.project, &name, own);
        }
        names.push(name);
    }
    Ok((draft.finish()?, names))
}

/// `earlier` has this map's stage and all of its file's, where it is imported again.
fn to_stage(
    map: &SourceMap,
    name: &str,
    survey: &Survey,
    earlier: (Option<&Stage>, &[&Stage]),
    draft: &mut Draft,
    progress: &Progress,
) -> Result<Stage, Error> {
    let cell = draft.project.settings.tile;
    if cell != map.cell {
        let Pair(width, height) = map.cell;
        draft.note(format!("The map's {width}×{height} cells are scaled to the project's {}×{}.", cell.0, cell.1));
    }
    let stage = settings(map, earlier.0.map_or(survey.scrolls, |own| own.scrolls), draft);
    let mut painter = Painter::new(draft, stage);
    if let Some(colour) = map.background {
        let pixels = &RgbaImage::from_pixel(1, 1, Rgba(colour));
        let tiles = painter.backdrop(Backdrop { pixels, at: (0, 0), repeats: (true, true) });
        painter.add_layer(Layer { name: "Background".into(), tiles, ..Layer::default() });
    }
    let mut tiles = Tiles::new(map, earlier.1, painter);
    let objects = Objects::new(map, &survey.kinds, earlier.0, &mut tiles);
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
fn settings(map: &SourceMap, scrolls: Orientation, draft: &mut Draft) -> Stage {
    let Pair(columns, rows) = map.size;
    let mut stage = Stage { scrolls, columns, rows, aligned: true, pan: Panning::Always, ..Stage::default() };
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
    let path = map.file.with_file_name("").join(file);
    draft.add_sound(file, disk::read_file(&path, limits::ASSET_BYTES), &stem(&path))
}

struct Layers<'m, 'd> {
    tiles: Tiles<'m, 'd>,
    objects: Objects<'m>,
}

impl Layers<'_, '_> {
    /// `style` is the layer's own, with all that its groups add.
    fn add(&mut self, layer: &SourceLayer, style: &Style) {
        let draft = &mut *self.tiles.painter.draft;
        draft.at(&style.name);
        if let Some(mode) = &layer.blend_mode {
            draft.note(format!("The blend mode {mode:?} is left out."));
        }
        if layer.style.parallax != (1.0, 1.0) {
            draft.note(
                "The parallax is that along the stage, and counts from its start, not from the map's parallax origin.",
            );
        }
        if !layer.properties.is_empty() {
            draft.note("A layer's properties are left out.");
        }
        match &layer.content {
            Content::Group(layers) => {
                for inner in layers {
                    self.add(inner, &style.around(&inner.style));
                }
            }
            Content::Tiles(cells) => self.tiles.add_tile_layer(cells, style),
            Content::LooseTiles(tiles) => self.tiles.add_loose_tiles(tiles, style),
            Content::Swatches(swatches) => self.tiles.add_swatches(swatches, style),
            Content::Image { image: Some(image), repeats, stretched } => {
                self.tiles.add_image_layer(image, *repeats, *stretched, style);
            }
            Content::Image { image: None, .. } => {}
            Content::Objects { objects, is_top_down } => {
                let mut scenery = Vec::new();
                for object in objects {
                    if self.objects.add(object, style, &mut self.tiles) == Fate::Scenery {
                        scenery.push(object);
                    }
                }
                if *is_top_down {
                    scenery.sort_by(|a, b| a.at.1.total_cmp(&b.at.1));
                }
                self.tiles.painter.draft.at(&style.name);
                self.tiles.add_scenery(&scenery, style);
            }
        }
    }
}

impl Style {
    /// How a layer is drawn inside a group of this style.
    fn around(&self, inner: &Self) -> Self {
        Self {
            name: format!("{}/{}", self.name, inner.name),
            visible: self.visible && inner.visible,
            opacity: self.opacity * inner.opacity,
            parallax: (self.parallax.0 * inner.parallax.0, self.parallax.1 * inner.parallax.1),
            offset: (self.offset.0 + inner.offset.0, self.offset.1 + inner.offset.1),
            tint: tinted(self.tint, inner.tint),
        }
    }

    fn empty_layer(&self, orientation: Orientation) -> Layer {
        Layer {
            name: self.name.clone(),
            visible: self.visible,
            opacity: round_position(self.opacity),
            parallax: round_position(orientation.swap(self.parallax).1),
            ..Layer::default()
        }
    }
}

fn tinted(colour: Colour, tint: Colour) -> Colour {
    std::array::from_fn(|channel| (u16::from(colour[channel]) * u16::from(tint[channel]) / 255) as u8)
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
