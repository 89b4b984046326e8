//! Tiled maps.

mod objects;
mod tiles;
mod xml;

use std::path::Path;

use curtain_shared::builtin::builtin;
use curtain_shared::model::{Layer, Pair, Project, Stage, round_position};
use curtain_shared::problem::Problem;
use curtain_shared::{disk, limits};
use image::{Rgba, RgbaImage};
use tiled::{LayerType, Map};

use super::Imported;
use super::draft::Draft;
use super::painter::{Backdrop, Painter};
use super::values::{as_flag, as_number};
use objects::Objects;
use tiles::Tiles;

/// A new project around one map, with a playfield as wide as the map and a built-in ship.
pub fn import(file: &Path) -> Result<Imported, Problem> {
    let map = load(file)?;
    let tile = Pair(map.tile_width.clamp(4, 1024), map.tile_height.clamp(4, 1024));
    let mut project = Project::default();
    project.settings.title = stem(file);
    project.settings.tile = tile;
    project.settings.playfield = Pair((map.width * tile.0).clamp(64, 4096), (map.height * tile.1).clamp(240, 720));
    project.ships.extend(builtin().ships.get("buster").map(|ship| ("buster".to_owned(), ship.clone())));
    Ok(add(project, &map)?.0)
}

pub fn load(file: &Path) -> Result<Map, Problem> {
    tiled::Loader::with_reader(xml::read).load_tmx_map(file).map_err(|error| {
        let own = match &error {
            tiled::Error::ResourceLoadingError { err, .. } => err.downcast_ref::<Problem>().cloned(),
            _ => None,
        };
        own.unwrap_or_else(|| Problem::in_file(&file.to_string_lossy(), format!("The map cannot be read: {error}")))
    })
}

pub fn add(project: Project, map: &Map) -> Result<(Imported, String), Problem> {
    let name = project.stages.unused_name(&stem(&map.source));
    let (cell, playfield) = (project.settings.tile, project.settings.playfield);
    let mut draft = Draft::new(project);
    draft.reading(&map.source.file_name().unwrap_or_default().to_string_lossy());
    if cell != Pair(map.tile_width, map.tile_height) {
        let (from, to) = (format!("{}×{}", map.tile_width, map.tile_height), format!("{}×{}", cell.0, cell.1));
        draft.note(format!("The map's {from} cells are scaled to the project's {to}."));
    }
    if map.width * cell.0 > playfield.0 {
        draft.note(format!("The map is {} px wide, and the playfield shows {}.", map.width * cell.0, playfield.0));
    }
    let stage = settings(map, &mut draft);
    let painter = Painter::new(&mut draft, stage);
    let mut layers = Layers { tiles: Tiles::new(map, painter), objects: Objects::new(map) };
    if let Some(colour) = map.background_color {
        let pixels = &RgbaImage::from_pixel(1, 1, Rgba(rgba(colour)));
        let tiles = layers.tiles.painter.backdrop(Backdrop { pixels, at: (0, 0), repeats: (true, true) });
        layers.tiles.painter.add_layer(Layer { name: "Background".into(), tiles, ..Layer::default() });
    }
    map.layers().for_each(|layer| layers.add(layer, &Style::default()));
    let mut stage = layers.tiles.painter.finish(&name);
    stage.events = layers.objects.events.into();
    draft.add_stage(&name, stage);
    Ok((draft.finish()?, name))
}

/// An empty stage, set up by the map's properties.
fn settings(map: &Map, draft: &mut Draft) -> Stage {
    let mut stage = Stage { columns: map.width, rows: map.height, ..Stage::default() };
    for (key, value) in objects::values(&map.properties, draft).drain(..) {
        let text = value.as_text().map(str::to_owned);
        let applied = match &*key {
            "title" => text.map(|title| stage.title = title),
            "scroll_speed" => as_number(value).map(|speed| stage.scroll_speed = speed),
            "looping" => as_flag(value).map(|looping| stage.looping = looping),
            "music" => text.map(|file| stage.music = add_sound(map, &file, draft)),
            _ => None,
        };
        if applied.is_none() {
            draft.note(format!("The map's property {key:?} is left out."));
        }
    }
    stage
}

/// Adds a sound that a property names by its path from the map.
fn add_sound(map: &Map, file: &str, draft: &mut Draft) -> String {
    if file.is_empty() {
        return String::new();
    }
    let path = map.source.with_file_name("").join(file);
    draft.add_sound(file, disk::read_file(&path, limits::ASSET_BYTES), &stem(&path))
}

struct Layers<'m, 'd> {
    tiles: Tiles<'m, 'd>,
    objects: Objects<'m>,
}

/// How a layer is drawn, with all that its groups add.
#[derive(Clone)]
struct Style {
    layer: Layer,
    /// In the map's own pixels.
    offset: (f64, f64),
    tint: [u8; 4],
    /// The names of the groups, each followed by a slash.
    groups: String,
}

impl<'m> Layers<'m, '_> {
    fn add(&mut self, layer: tiled::Layer<'m>, outer: &Style) {
        let style = outer.around(&layer);
        let draft = &mut *self.tiles.painter.draft;
        draft.at(&style.layer.name);
        if !["", "normal"].contains(&&*layer.blend_mode) {
            draft.note(format!("The blend mode {:?} is left out.", layer.blend_mode));
        }
        if layer.parallax_y != 1.0 {
            draft.note("The parallax counts from the stage's start at the bottom, not from Tiled's parallax origin.");
        }
        if !layer.properties.is_empty() {
            draft.note("A layer's properties are left out.");
        }
        match layer.layer_type() {
            LayerType::Group(group) => group.layers().for_each(|inner| self.add(inner, &style)),
            LayerType::Tiles(tiles) => self.tiles.add_tile_layer(&tiles, &style),
            LayerType::Image(image) => self.tiles.add_image_layer(&image, &style),
            LayerType::Objects(objects) => {
                let scenery: Vec<_> = objects.objects().filter(|it| !self.objects.add(it, &style, draft)).collect();
                draft.at(&style.layer.name);
                self.tiles.add_scenery(&scenery, &style);
            }
        }
    }
}

impl Default for Style {
    fn default() -> Self {
        Self { layer: Layer::default(), offset: (0.0, 0.0), tint: [255; 4], groups: String::new() }
    }
}

impl Style {
    fn around(&self, inner: &tiled::LayerData) -> Self {
        let name = format!("{}{}", self.groups, inner.name);
        let tint = inner.tint_color.map_or([255; 4], rgba);
        Self {
            groups: format!("{name}/"),
            offset: (self.offset.0 + f64::from(inner.offset_x), self.offset.1 + f64::from(inner.offset_y)),
            tint: tinted(self.tint, tint),
            layer: Layer {
                name,
                visible: self.layer.visible && inner.visible,
                opacity: round_position(self.layer.opacity * f64::from(inner.opacity)),
                parallax: round_position(self.layer.parallax * f64::from(inner.parallax_y)),
                ..Layer::default()
            },
        }
    }
}

fn tinted(colour: [u8; 4], tint: [u8; 4]) -> [u8; 4] {
    std::array::from_fn(|channel| (u16::from(colour[channel]) * u16::from(tint[channel]) / 255) as u8)
}

fn rgba(colour: tiled::Color) -> [u8; 4] {
    [colour.red, colour.green, colour.blue, colour.alpha]
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
