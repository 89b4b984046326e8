//! One level as a map: its tiles, its integer grids and its entities.

use std::collections::BTreeMap;
use std::path::Path;

use curtain_shared::error::Error;
use curtain_shared::model::{Flips, Pair, Point, Value};
use serde_json::Value as Json;

use super::json;
use crate::import::draft::check_map_size;
use crate::import::files::beside;
use crate::import::map::source::{
    Colour, Content, LooseTile, Properties, Shape, SourceImage, SourceLayer, SourceMap, SourceObject, SourceTile,
    SourceTileset, Style, Swatch, TileDetails, TileOrder, WHITE,
};
use crate::import::map::words::means_solid;

struct Reader<'a> {
    file: &'a Path,
    defs: &'a json::Definitions,
    /// The project's, in its order. The pictures of entities follow, each as a tileset of one tile.
    tilesets: Vec<SourceTileset>,
    cutouts: BTreeMap<(usize, [u32; 4]), u32>,
}

pub fn to_map(file: &Path, root: &json::Root, level: &json::Level) -> Result<SourceMap, Error> {
    let instances = level.layer_instances.as_deref().unwrap_or_default();
    if let Some(layer) = instances.iter().find(|layer| !(1.0..=1024.0).contains(&layer.grid)) {
        return Err(Error::invalid(format!("The layer {:?} has a grid of {} px.", layer.name, layer.grid)));
    }
    let has_tiles = |layer: &&json::Layer| !layer.auto_layer_tiles.is_empty() || !layer.grid_tiles.is_empty();
    let finest_with_tiles = instances.iter().filter(has_tiles).map(|layer| layer.grid).reduce(f64::min);
    let grid = finest_with_tiles.or(instances.iter().map(|layer| layer.grid).reduce(f64::min));
    let grid = grid.or(root.default_grid_size).unwrap_or(16.0).max(1.0);
    let size = Pair((level.px_wid / grid).ceil() as u32, (level.px_hei / grid).ceil() as u32);
    check_map_size(size)?;

    let tilesets = root.defs.tilesets.iter().map(|tileset| sheet(file, tileset)).collect::<Result<_, _>>()?;
    let mut reader = Reader { file, defs: &root.defs, tilesets, cutouts: BTreeMap::new() };
    let mut layers: Vec<_> = backdrop(file, level).into_iter().collect();
    for layer in instances.iter().rev() {
        reader.add_layer(layer, &mut layers)?;
    }
    Ok(SourceMap {
        file: file.to_owned(),
        name: level.identifier.clone(),
        level: level.iid.clone().unwrap_or_else(|| level.identifier.clone()),
        size,
        cell: Pair(grid as u32, grid as u32),
        order: TileOrder { leftwards: false, upwards: false },
        class_defaults: BTreeMap::new(),
        background: level.colour.as_deref().map(colour).transpose()?,
        properties: properties(&level.field_instances),
        tilesets: reader.tilesets,
        layers,
    })
}

fn sheet(file: &Path, tileset: &json::Tileset) -> Result<SourceTileset, Error> {
    let side = tileset.tile_grid_size;
    if side < 1.0 {
        return Err(Error::invalid(format!("The tiles of {:?} have no size.", tileset.identifier)));
    }
    let size = Pair(tileset.px_wid as u32, tileset.px_hei as u32);
    let solid = tileset.enum_tags.iter().filter(|tag| means_solid(&tag.enum_value_id)).flat_map(|tag| &tag.tile_ids);
    let details = solid.map(|id| (*id as u32, TileDetails { has_collision: true, ..TileDetails::default() }));
    Ok(SourceTileset {
        name: tileset.identifier.clone(),
        file: file.to_owned(),
        tile: Pair(side as u32, side as u32),
        margin: tileset.padding as u32,
        spacing: tileset.spacing as u32,
        // LDtk counts a last column that is cut short.
        columns: ((tileset.px_wid - 2.0 * tileset.padding) / (side + tileset.spacing.max(0.0))).ceil().max(1.0) as u32,
        sheet: tileset.rel_path.as_ref().map(|path| SourceImage { file: beside(file, path), size, transparent: None }),
        details: details.collect(),
        ..SourceTileset::default()
    })
}

fn backdrop(file: &Path, level: &json::Level) -> Option<SourceLayer> {
    let place = level.backdrop.as_ref()?;
    let image = SourceImage { file: beside(file, level.bg_rel_path.as_ref()?), size: Pair(0, 0), transparent: None };
    let repeats = level.bg_pos.as_deref() == Some("Repeat");
    let [left, top, width, height] = place.crop_rect;
    let part = (Pair(left as u32, top as u32), Pair(width as u32, height as u32));
    let stretched = (!repeats).then_some((part, (width * place.scale[0], height * place.scale[1])));
    let style = Style { offset: place.top_left_px.into(), ..plain_style("Backdrop") };
    Some(layer_of(style, Content::Image { image: Some(image), repeats: (repeats, repeats), stretched }))
}

impl Reader<'_> {
    fn add_layer(&mut self, layer: &json::Layer, layers: &mut Vec<SourceLayer>) -> Result<(), Error> {
        let definition = self.defs.layers.iter().find(|definition| definition.uid == layer.definition);
        let style = Style {
            visible: layer.visible.unwrap_or(true),
            opacity: layer.opacity.unwrap_or(1.0),
            parallax: definition.map_or((1.0, 1.0), |it| (1.0 - it.parallax_factor_x, 1.0 - it.parallax_factor_y)),
            offset: (layer.offset_x, layer.offset_y),
            ..plain_style(&layer.name)
        };
        let tiles = self.tiles(layer)?;
        let mut swatches = swatches(layer, definition.map_or(&[], |it| &it.int_grid_values))?;
        if !tiles.is_empty() {
            // Its tiles hide its colours, which then only say what is solid.
            swatches.retain(|swatch| swatch.is_solid);
            if !swatches.is_empty() {
                let hidden = Style { name: format!("{} (solid)", layer.name), visible: false, ..style.clone() };
                layers.push(layer_of(hidden, Content::Swatches(swatches)));
            }
            layers.push(layer_of(style, Content::LooseTiles(tiles)));
        } else if !swatches.is_empty() {
            layers.push(layer_of(style, Content::Swatches(swatches)));
        } else if !layer.entity_instances.is_empty() {
            let objects = layer.entity_instances.iter().map(|entity| self.object(entity, layer.grid)).collect();
            layers.push(layer_of(style, Content::Objects { objects, is_top_down: false }));
        }
        Ok(())
    }

    fn tileset_index(&self, uid: f64) -> Option<usize> {
        self.defs.tilesets.iter().position(|tileset| tileset.uid == uid)
    }

    fn tiles(&self, layer: &json::Layer) -> Result<Vec<LooseTile>, Error> {
        let mut tiles = layer.auto_layer_tiles.iter().chain(&layer.grid_tiles).peekable();
        if tiles.peek().is_none() {
            return Ok(Vec::new());
        }
        let index = layer.tileset.and_then(|uid| self.tileset_index(uid));
        let index =
            index.ok_or_else(|| Error::invalid(format!("The layer {:?} has tiles, but no tileset.", layer.name)))?;
        let sheet = &self.tilesets[index];
        let cell =
            |pixels: f64| (pixels as u32).saturating_sub(sheet.margin) / sheet.tile.0.saturating_add(sheet.spacing);
        let loose = |tile: &json::Tile| {
            let flips =
                Flips { horizontal: tile.flips as u8 & 1 != 0, vertical: tile.flips as u8 & 2 != 0, diagonal: false };
            let id = cell(tile.src[1]).saturating_mul(sheet.columns).saturating_add(cell(tile.src[0]));
            let opacity = tile.opacity.unwrap_or(1.0);
            LooseTile { tile: SourceTile { tileset: index as u32, id, flips }, at: tile.px.into(), opacity }
        };
        Ok(tiles.map(loose).collect())
    }

    fn object(&mut self, entity: &json::Entity, grid: f64) -> SourceObject {
        let mut size = (entity.width, entity.height);
        let centre = (entity.px[0] + (0.5 - entity.pivot[0]) * size.0, entity.px[1] + (0.5 - entity.pivot[1]) * size.1);
        let tile = entity.tile.as_ref().and_then(|cutout| self.cutout(cutout));
        if let (Some(cutout), Some(_)) = (&entity.tile, tile) {
            let definition = self.defs.entities.iter().find(|definition| definition.uid == entity.def_uid);
            size = picture_size(definition.and_then(|it| it.tile_render_mode.as_deref()), cutout.rect(), size);
        }
        let at = (centre.0 - size.0 / 2.0, centre.1 - size.1 / 2.0);
        let route =
            entity.field_instances.iter().map(|field| points_in(&field.value)).find(|points| !points.is_empty());
        let shape = route.map_or(Shape::Area, |cells| {
            let points = cells.into_iter().map(|(x, y)| ((x + 0.5) * grid, (y + 0.5) * grid));
            Shape::Line(std::iter::once(centre).chain(points).map(|(x, y)| (x - at.0, y - at.1)).collect())
        });
        // The start of its unique id is what differs from one entity to the next.
        let id = entity.iid.as_ref().and_then(|iid| u32::from_str_radix(iid.get(..8)?, 16).ok()).unwrap_or(0);
        SourceObject {
            id,
            class: entity.name.clone(),
            tags: entity.tags.join(" "),
            at,
            size,
            opacity: 1.0,
            visible: true,
            tile,
            shape,
            properties: properties(&entity.field_instances),
            ..SourceObject::default()
        }
    }

    fn cutout(&mut self, cutout: &json::Cutout) -> Option<SourceTile> {
        let sheet = self.tileset_index(cutout.tileset_uid)?;
        let image = self.tilesets[sheet].sheet.clone()?;
        let rect = cutout.rect().map(|number| number as u32);
        let next = self.tilesets.len() as u32;
        let tileset = *self.cutouts.entry((sheet, rect)).or_insert(next);
        if tileset == next {
            let part = Some((Pair(rect[0], rect[1]), Pair(rect[2], rect[3])));
            let details = [(0, TileDetails { image: Some(image), part, ..TileDetails::default() })].into();
            self.tilesets.push(SourceTileset { file: self.file.to_owned(), details, ..SourceTileset::default() });
        }
        Some(SourceTile { tileset, id: 0, flips: Flips::default() })
    }
}

/// How large an entity of this size shows its tile.
fn picture_size(mode: Option<&str>, [.., width, height]: [f64; 4], entity: Point) -> Point {
    let scale = match mode {
        Some("FitInside") => (entity.0 / width).min(entity.1 / height),
        Some("FullSizeCropped" | "FullSizeUncropped") => 1.0,
        _ => return entity,
    };
    if scale.is_finite() { (width * scale, height * scale) } else { entity }
}

fn swatches(layer: &json::Layer, values: &[json::GridValue]) -> Result<Vec<Swatch>, Error> {
    let mut looks = BTreeMap::new();
    for (value, number) in values.iter().zip(1..) {
        let is_solid = means_solid(value.identifier.as_deref().unwrap_or(&layer.name));
        looks.insert(value.value.map_or(number, |value| value as u32), (colour(&value.color)?, is_solid));
    }
    let columns = (layer.columns as usize).max(1);
    let swatch = |(index, value): (usize, &f64)| {
        let &(colour, is_solid) = looks.get(&(*value as u32))?;
        let at = ((index % columns) as f64 * layer.grid, (index / columns) as f64 * layer.grid);
        Some(Swatch { at, side: layer.grid, colour, is_solid })
    };
    Ok(layer.int_grid_csv.iter().enumerate().filter_map(swatch).collect())
}

/// The cells of a field that is a point, or a list of points.
fn points_in(value: &Json) -> Vec<Point> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(|item| item.get("cx")?.as_f64().zip(item.get("cy")?.as_f64())).collect()
}

/// Without those that are not set, and those that are points.
fn properties(fields: &[json::Field]) -> Properties {
    let property = |field: &json::Field| {
        let value = match &field.value {
            Json::Null => return None,
            Json::Array(items) if items.is_empty() => return None,
            other if !points_in(other).is_empty() => return None,
            Json::Bool(on) => Some(Value::Flag(*on)),
            Json::Number(number) => number.as_f64().map(Value::Number),
            Json::String(text) => Some(text.as_str().into()),
            Json::Array(_) | Json::Object(_) => None,
        };
        Some((field.name.clone(), value))
    };
    fields.iter().filter_map(property).collect()
}

fn colour(text: &str) -> Result<Colour, Error> {
    match text.strip_prefix('#').filter(|digits| digits.len() == 6).map(|digits| u32::from_str_radix(digits, 16)) {
        Some(Ok(number)) => Ok((number << 8 | 0xFF).to_be_bytes()),
        _ => Err(Error::malformed(format!("{:?} is not a colour such as #40465B.", format!("{text:.24}")))),
    }
}

fn plain_style(name: &str) -> Style {
    Style { name: name.to_owned(), visible: true, opacity: 1.0, parallax: (1.0, 1.0), offset: (0.0, 0.0), tint: WHITE }
}

fn layer_of(style: Style, content: Content) -> SourceLayer {
    SourceLayer { style, blend_mode: None, properties: Properties::new(), content }
}
