//! Makes a stage of a map from another editor. A format only needs a reader that gives a [`SourceMap`].

mod kinds;
mod objects;
mod paths;
pub mod source;
mod stack;
mod stand_ins;
mod tiles;

use std::path::Path;

use curtain_shared::builtin::builtin;
use curtain_shared::error::Error;
use curtain_shared::model::{Layer, Map, Pair, Project, Stage, Value, round_position};
use curtain_shared::problem::{Problem, did_you_mean};
use curtain_shared::{disk, limits};
use image::{Rgba, RgbaImage};

use super::Imported;
use super::draft::Draft;
use super::painter::{Backdrop, Painter};
use super::values::{as_flag, as_number};
pub use kinds::{Choices, Kind, Treatment};
use objects::{Fate, Objects};
use source::{Colour, Content, Properties, SourceLayer, SourceMap, Style};
use tiles::Tiles;

/// A new project around one map, with a playfield as wide as the map and a built-in ship.
pub fn import(map: &SourceMap, choices: &Choices) -> Result<Imported, Problem> {
    let tile = Pair(map.cell.0.clamp(4, 1024), map.cell.1.clamp(4, 1024));
    let mut project = Project::default();
    project.settings.title = stem(&map.file);
    project.settings.tile = tile;
    project.settings.playfield = Pair((map.size.0 * tile.0).clamp(64, 4096), (map.size.1 * tile.1).clamp(240, 720));
    project.ships.extend(builtin().ships.get("buster").map(|ship| ("buster".to_owned(), ship.clone())));
    let (imported, _) = add(project, map, choices)?;
    Ok(imported)
}

/// The kinds of object in a map, each with a guess at what it becomes in this project.
pub fn kinds_in(map: &SourceMap, project: &Project) -> Vec<Kind> {
    let draft = Draft::new(project.clone());
    let kind = |(name, members): (String, kinds::Members)| Kind {
        count: members.objects.len(),
        treatment: members.guess(&name, map, &draft),
        name,
    };
    kinds::by_kind(map).into_iter().map(kind).collect()
}

/// The map's kinds, with the choices in place of the guesses.
fn chosen_kinds(map: &SourceMap, project: &Project, choices: &Choices) -> Result<Vec<Kind>, Error> {
    const MOST_KINDS: usize = 2000;
    let mut kinds = kinds_in(map, project);
    for (name, treatment) in choices {
        let Some(kind) = kinds.iter_mut().find(|kind| kind.name == *name) else {
            let hint = did_you_mean(name, kinds.iter().map(|kind| kind.name.as_str()));
            return Err(Error::unknown_name(format!("The map has no objects of the kind {name:?}{hint}")));
        };
        kind.treatment = *treatment;
    }
    if kinds.iter().filter(|kind| matches!(kind.treatment, Treatment::Enemy | Treatment::Ground)).count() > MOST_KINDS {
        return Err(Error::limit(format!("A map has at most {MOST_KINDS} kinds of enemy.")));
    }
    Ok(kinds)
}

/// The project with the map as another stage, and that stage's name.
pub fn add(project: Project, map: &SourceMap, choices: &Choices) -> Result<(Imported, String), Problem> {
    let kinds = chosen_kinds(map, &project, choices).map_err(|cause| cause.in_file(&map.file.to_string_lossy()))?;
    let name = project.stages.unused_name(&stem(&map.file));
    let cell = project.settings.tile;
    let shown_width = project.settings.playfield.0;
    let mut draft = Draft::new(project);
    draft.reading(&name_of(&map.file));
    if cell != map.cell {
        let Pair(width, height) = map.cell;
        draft.note(format!("The map's {width}×{height} cells are scaled to the project's {}×{}.", cell.0, cell.1));
    }
    let width = map.size.0 * cell.0;
    if width > shown_width {
        draft.note(format!("The map is {width} px wide, and the playfield shows {shown_width}."));
    }
    let stage = settings(map, &mut draft);
    let mut painter = Painter::new(&mut draft, stage);
    if let Some(colour) = map.background {
        let pixels = &RgbaImage::from_pixel(1, 1, Rgba(colour));
        let tiles = painter.backdrop(Backdrop { pixels, at: (0, 0), repeats: (true, true) });
        painter.add_layer(Layer { name: "Background".into(), tiles, ..Layer::default() });
    }
    let mut tiles = Tiles::new(map, painter);
    let objects = Objects::new(map, &kinds, &mut tiles);
    let mut layers = Layers { tiles, objects };
    for layer in &map.layers {
        layers.add(layer, &layer.style);
    }
    layers.tiles.finish_scenery();
    let mut stage = layers.tiles.painter.finish(&name);
    stage.events = layers.objects.events.into();
    draft.add_stage(&name, stage);
    Ok((draft.finish()?, name))
}

/// An empty stage, set up by the map's properties.
fn settings(map: &SourceMap, draft: &mut Draft) -> Stage {
    let mut stage = Stage { columns: map.size.0, rows: map.size.1, ..Stage::default() };
    for (key, value) in values(&map.properties, draft).drain(..) {
        match (key.as_str(), value) {
            ("title", Value::Text(title)) => stage.title = title,
            ("music", Value::Text(file)) => stage.music = add_sound(map, &file, draft),
            ("scroll_speed", value) if let Some(speed) = as_number(value.clone()) => stage.scroll_speed = speed,
            ("looping", value) if let Some(looping) = as_flag(value.clone()) => stage.looping = looping,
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
        if layer.style.parallax != 1.0 {
            draft.note("The parallax counts from the stage's start at the bottom, not from Tiled's parallax origin.");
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
            Content::Image { image: Some(image), repeats } => self.tiles.add_image_layer(image, *repeats, style),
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
            parallax: self.parallax * inner.parallax,
            offset: (self.offset.0 + inner.offset.0, self.offset.1 + inner.offset.1),
            tint: tinted(self.tint, inner.tint),
        }
    }

    fn empty_layer(&self) -> Layer {
        Layer {
            name: self.name.clone(),
            visible: self.visible,
            opacity: round_position(self.opacity),
            parallax: round_position(self.parallax),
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
