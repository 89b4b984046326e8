//! The parts of LDtk's files that Curtain reads. Those whose names start with `__` repeat what the definitions say.

use serde::Deserialize;

/// All numbers are read as these, since some tools write `16.0` for `16`.
type Number = f64;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Root {
    pub defs: Definitions,
    #[serde(default)]
    pub levels: Vec<Level>,
    /// A project of several worlds has its levels in these.
    #[serde(default)]
    pub worlds: Vec<World>,
    pub default_grid_size: Option<Number>,
}

#[derive(Deserialize)]
pub struct World {
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: Number,
    #[serde(default)]
    pub parallax_factor_x: Number,
    #[serde(default)]
    pub parallax_factor_y: Number,
    #[serde(default)]
    pub int_grid_values: Vec<GridValue>,
}

#[derive(Deserialize)]
pub struct GridValue {
    /// Early versions number them by their places, from 1.
    pub value: Option<Number>,
    pub identifier: Option<String>,
    pub color: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: Number,
    pub tile_render_mode: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub uid: Number,
    pub identifier: String,
    /// LDtk's own icons have no file.
    pub rel_path: Option<String>,
    pub px_wid: Number,
    pub px_hei: Number,
    pub tile_grid_size: Number,
    #[serde(default)]
    pub spacing: Number,
    #[serde(default)]
    pub padding: Number,
    #[serde(default)]
    pub enum_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tag {
    pub enum_value_id: String,
    pub tile_ids: Vec<Number>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub iid: Option<String>,
    pub px_wid: Number,
    pub px_hei: Number,
    #[serde(rename = "__bgColor")]
    pub colour: Option<String>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(rename = "__bgPos")]
    pub backdrop: Option<Backdrop>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// From the front to the back. A level that has a file of its own has them only there.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Backdrop {
    pub top_left_px: [Number; 2],
    pub scale: [Number; 2],
    pub crop_rect: [Number; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__cWid")]
    pub columns: Number,
    #[serde(rename = "__gridSize")]
    pub grid: Number,
    #[serde(rename = "__opacity")]
    pub opacity: Option<Number>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: Number,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: Number,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<Number>,
    #[serde(rename = "layerDefUid")]
    pub definition: Number,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Vec<Number>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct Tile {
    /// Its top left corner in the layer, and in the tileset's image.
    pub px: [Number; 2],
    pub src: [Number; 2],
    /// 1 flips it left to right, and 2 upside down.
    #[serde(rename = "f", default)]
    pub flips: Number,
    #[serde(rename = "a")]
    pub opacity: Option<Number>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__pivot", default)]
    pub pivot: [Number; 2],
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<Cutout>,
    pub iid: Option<String>,
    pub def_uid: Number,
    /// Where its pivot is.
    pub px: [Number; 2],
    #[serde(default)]
    pub width: Number,
    #[serde(default)]
    pub height: Number,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

/// A part of a tileset's image. Before LDtk 1.0 it is given as `srcRect`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cutout {
    pub tileset_uid: Number,
    #[serde(default)]
    x: Number,
    #[serde(default)]
    y: Number,
    #[serde(default)]
    w: Number,
    #[serde(default)]
    h: Number,
    src_rect: Option<[Number; 4]>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value", default)]
    pub value: serde_json::Value,
}

impl Cutout {
    pub fn rect(&self) -> [Number; 4] {
        self.src_rect.unwrap_or([self.x, self.y, self.w, self.h])
    }
}
