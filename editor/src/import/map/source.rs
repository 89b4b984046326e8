//! A map from another editor, in terms that belong to no file format. Lengths are in the map's own pixels.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use curtain_shared::model::{Flips, Pair, Point, Value};

/// Red, green, blue and alpha.
pub type Colour = [u8; 4];
pub const WHITE: Colour = [255; 4];

/// By name. One that is not a number, a switch or text has no value.
pub type Properties = BTreeMap<String, Option<Value>>;

pub struct SourceMap {
    pub file: PathBuf,
    /// For its stage.
    pub name: String,
    /// What tells it from the other maps in its file, if there are any.
    pub level: String,
    /// In cells.
    pub size: Pair,
    pub cell: Pair,
    pub order: TileOrder,
    /// The properties that the objects of a class have unless they say otherwise.
    pub class_defaults: BTreeMap<String, Properties>,
    pub background: Option<Colour>,
    pub properties: Properties,
    pub tilesets: Vec<SourceTileset>,
    /// From the back to the front.
    pub layers: Vec<SourceLayer>,
}

/// How a layer's tiles are drawn, which is row by row.
#[derive(Clone, Copy)]
pub struct TileOrder {
    pub leftwards: bool,
    pub upwards: bool,
}

pub struct SourceLayer {
    pub style: Style,
    pub blend_mode: Option<String>,
    pub properties: Properties,
    pub content: Content,
}

/// How a layer is drawn, within its group if it has one.
#[derive(Clone)]
pub struct Style {
    pub name: String,
    pub visible: bool,
    pub opacity: f64,
    pub parallax: Point,
    pub offset: Point,
    pub tint: Colour,
}

pub enum Content {
    Group(Vec<SourceLayer>),
    /// All the map's cells, row by row.
    Tiles(Vec<Option<SourceTile>>),
    /// Tiles anywhere, from the back to the front.
    LooseTiles(Vec<LooseTile>),
    Swatches(Vec<Swatch>),
    /// It may repeat across and down.
    Image {
        image: Option<SourceImage>,
        repeats: (bool, bool),
        /// The corner and the size of the part that shows, and the size that it is stretched to.
        stretched: Option<((Pair, Pair), Point)>,
    },
    /// They are drawn in their order, or from the highest on the map to the lowest.
    Objects {
        objects: Vec<SourceObject>,
        is_top_down: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SourceTile {
    /// Its place among the map's tilesets.
    pub tileset: u32,
    pub id: u32,
    pub flips: Flips,
}

pub struct LooseTile {
    pub tile: SourceTile,
    /// Its top left corner.
    pub at: Point,
    pub opacity: f64,
}

/// A square of one colour.
pub struct Swatch {
    /// Its top left corner.
    pub at: Point,
    pub side: f64,
    pub colour: Colour,
    pub is_solid: bool,
}

#[derive(Clone, Default)]
pub struct SourceObject {
    pub id: u32,
    pub name: String,
    pub class: String,
    /// Words that say what its class is for.
    pub tags: String,
    /// The point that it turns about. That is the top left corner, unless its tile's tileset has another anchor.
    pub at: Point,
    pub size: Point,
    /// Clockwise, in degrees.
    pub rotation: f64,
    pub opacity: f64,
    pub visible: bool,
    pub tile: Option<SourceTile>,
    pub shape: Shape,
    /// The name of the template that it was made from, if any.
    pub template: String,
    /// The ids of the objects that its properties refer to.
    pub links: Vec<u32>,
    pub properties: Properties,
}

#[derive(Clone, Default)]
pub enum Shape {
    #[default]
    Area,
    Point,
    /// From the object's place.
    Line(Vec<Point>),
    Text(String),
}

#[derive(Default)]
pub struct SourceTileset {
    pub name: String,
    /// The file that describes it.
    pub file: PathBuf,
    pub tile: Pair,
    pub margin: u32,
    pub spacing: u32,
    /// The columns that ids count by, or 0 for as many as the sheet has.
    pub columns: u32,
    /// Absent where each tile has an image of its own.
    pub sheet: Option<SourceImage>,
    /// Added to where each tile is drawn.
    pub offset: Point,
    /// Tiles are stretched to the map's cells.
    pub fills_cells: bool,
    /// Where a tile object's position lies in it, as parts of its width and height.
    pub anchor: Point,
    pub terrain_sets: Vec<SourceTerrains>,
    pub has_unread_terrains: bool,
    /// By id, for the tiles that have any.
    pub details: BTreeMap<u32, TileDetails>,
}

pub struct SourceTerrains {
    pub name: String,
    pub names: Vec<String>,
    /// Each tile's id, and its terrains clockwise from the top edge, numbered from 1.
    pub tiles: Vec<(u32, [u32; 8])>,
}

#[derive(Default)]
pub struct TileDetails {
    pub class: String,
    pub properties: Properties,
    pub has_collision: bool,
    /// How often a terrain chooses it.
    pub probability: Option<f64>,
    /// The ids that it shows in turn, each with its time in milliseconds.
    pub animation: Vec<(u32, u32)>,
    pub image: Option<SourceImage>,
    /// The corner and the size of the part of that image that it shows, if not all.
    pub part: Option<(Pair, Pair)>,
}

#[derive(Clone)]
pub struct SourceImage {
    pub file: PathBuf,
    /// The size that the map expects, or 0 where it does not say.
    pub size: Pair,
    pub transparent: Option<Colour>,
}

impl SourceMap {
    pub fn tileset_of(&self, tile: SourceTile) -> &SourceTileset {
        &self.tilesets[tile.tileset as usize]
    }

    pub fn details_of(&self, tile: SourceTile) -> Option<&TileDetails> {
        self.tileset_of(tile).details.get(&tile.id)
    }

    /// An object's top left corner, before it is rotated.
    pub fn corner_of(&self, object: &SourceObject) -> Point {
        let anchor = object.tile.map_or((0.0, 0.0), |tile| self.tileset_of(tile).anchor);
        (object.at.0 - anchor.0 * object.size.0, object.at.1 - anchor.1 * object.size.1)
    }

    pub fn centre_of(&self, object: &SourceObject) -> Point {
        let (left, top) = self.corner_of(object);
        let (x, y) = object.at;
        let (right, down) = object.turned((left + object.size.0 / 2.0 - x, top + object.size.1 / 2.0 - y));
        (x + right, y + down)
    }

    /// Every object, with its layer's name after those of its groups.
    pub fn objects(&self) -> Vec<(Rc<str>, &SourceObject)> {
        let mut all = Vec::new();
        gather_objects(&self.layers, "", &mut all);
        all
    }
}

fn gather_objects<'m>(layers: &'m [SourceLayer], groups: &str, all: &mut Vec<(Rc<str>, &'m SourceObject)>) {
    for layer in layers {
        // Cut short, as every layer of a group repeats it.
        let name: Rc<str> = format!("{groups}/{:.100}", layer.style.name).into();
        match &layer.content {
            Content::Group(inner) => gather_objects(inner, &name, all),
            Content::Objects { objects, .. } => all.extend(objects.iter().map(|object| (name.clone(), object))),
            Content::Tiles(_) | Content::LooseTiles(_) | Content::Swatches(_) | Content::Image { .. } => {}
        }
    }
}

impl TileDetails {
    pub fn is_solid(&self) -> bool {
        self.has_collision || self.properties.get("solid") == Some(&Some(Value::Flag(true)))
    }
}

impl SourceObject {
    /// A step, turned by its rotation.
    pub fn turned(&self, (right, down): Point) -> Point {
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        (right * cos - down * sin, right * sin + down * cos)
    }
}
