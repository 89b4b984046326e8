//! Reads a Tiled map, with its tilesets, its templates and its project's classes.

mod cells;
mod element;
mod extent;
mod json;
mod terrains;
mod tilesets;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use curtain_shared::error::Error;
use curtain_shared::model::{Point, Value};
use curtain_shared::problem::Problem;

use super::files::stem;
use super::map::source::{
    Content, Properties, Shape, SourceImage, SourceLayer, SourceMap, SourceObject, Style, TileOrder, WHITE,
};
use element::Element;
use extent::{Budget, Extent, for_each_tile};
use tilesets::{Numbering, Tilesets};

pub fn read(file: &Path) -> Result<SourceMap, Problem> {
    let map = Element::read(file, "map")?;
    if let Some(other) = map.attribute("orientation").filter(|orientation| *orientation != "orthogonal") {
        return Err(map.blame(Error::unsupported(format!("The map is {other}. Curtain imports only orthogonal maps."))));
    }
    if map.attribute("tilewidth").is_none() && map.attribute("tilesetId").is_some() {
        return Err(map.blame(Error::unsupported("This is a map of RPG Maker. Give its game by the game's folder.")));
    }
    let cell = map.required_pair("tilewidth", "tileheight")?;
    if cell.area() == 0 {
        return Err(map.malformed("The map's tiles have no size."));
    }
    let extent = Extent::of(&map)?;

    let mut tilesets = Tilesets::default();
    let numbering = tilesets.add_from(&map)?;
    let shift = (-extent.origin.0 as f64 * f64::from(cell.0), -extent.origin.1 as f64 * f64::from(cell.1));
    let mut reader = LayerReader {
        tilesets,
        numbering,
        templates: HashMap::new(),
        extent,
        shift,
        read: Budget::default(),
        kept: Budget::default(),
    };
    let layers = reader.layers(&map)?;
    let order = map.attribute("renderorder").unwrap_or("");
    Ok(SourceMap {
        file: file.to_owned(),
        name: stem(file),
        level: String::new(),
        size: extent.size,
        cell,
        order: TileOrder { leftwards: order.starts_with("left"), upwards: order.ends_with("up") },
        class_defaults: class_defaults(file)?,
        background: map.colour("backgroundcolor")?,
        properties: properties(&map)?,
        tilesets: reader.tilesets.all,
        layers,
    })
}

/// The members of each class in the nearest `.tiled-project` file, in the map's folder or above it.
fn class_defaults(map: &Path) -> Result<BTreeMap<String, Properties>, Problem> {
    const FURTHEST: usize = 5;
    let project_in = |folder: &Path| {
        let files = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
        files.filter(|file| file.extension().is_some_and(|extension| extension == "tiled-project")).min()
    };
    let map = curtain_shared::disk::canonical(map).unwrap_or_else(|_| map.to_owned());
    let Some(file) = map.ancestors().skip(1).take(FURTHEST).find_map(project_in) else { return Ok(BTreeMap::new()) };
    let project = Element::read(&file, "project")?;
    let classes = project.children_named("propertytype");
    classes.map(|class| Ok((class.attribute("name").unwrap_or("").to_owned(), properties(class)?))).collect()
}

struct LayerReader {
    tilesets: Tilesets,
    /// The map's own. Each template has another.
    numbering: Numbering,
    templates: HashMap<PathBuf, SourceObject>,
    extent: Extent,
    /// From the map's pixels to those of its extent.
    shift: Point,
    /// The cells that the tile layers so far have in the file, and in the extent.
    read: Budget,
    kept: Budget,
}

impl LayerReader {
    /// The layers of a map or a group.
    fn layers(&mut self, owner: &Element) -> Result<Vec<SourceLayer>, Problem> {
        let mut layers = Vec::new();
        for layer in &owner.children {
            let content = match &*layer.name {
                "group" => Content::Group(self.layers(layer)?),
                "layer" => self.tiles(layer)?,
                "imagelayer" => {
                    let repeats = (layer.flag("repeatx")?.unwrap_or(false), layer.flag("repeaty")?.unwrap_or(false));
                    Content::Image { image: image(layer)?, repeats, stretched: None }
                }
                "objectgroup" => {
                    let objects = layer.children_named("object").map(|object| self.object(object));
                    let objects = objects.collect::<Result<_, _>>()?;
                    Content::Objects { objects, is_top_down: layer.attribute("draworder") != Some("index") }
                }
                _ => continue,
            };
            let blend_mode = layer.attribute("mode").filter(|mode| !["", "normal"].contains(mode)).map(str::to_owned);
            let mut style = style(layer)?;
            if matches!(content, Content::Image { .. } | Content::Objects { .. }) {
                style.offset = (style.offset.0 + self.shift.0, style.offset.1 + self.shift.1);
            }
            layers.push(SourceLayer { style, blend_mode, properties: properties(layer)?, content });
        }
        Ok(layers)
    }

    fn tiles(&mut self, layer: &Element) -> Result<Content, Problem> {
        self.kept.spend(self.extent.size, layer)?;
        let mut cells = vec![None; self.extent.size.area() as usize];
        for_each_tile(layer, &mut self.read, |cell, number| {
            if let Some(index) = self.extent.index_of(cell) {
                cells[index] = self.numbering.tile(number);
            }
        })?;
        Ok(Content::Tiles(cells))
    }

    fn object(&mut self, element: &Element) -> Result<SourceObject, Problem> {
        let base = match element.path("template") {
            Some(file) => self.template(file)?,
            None => plain_object(),
        };
        object(element, base, &self.numbering)
    }

    fn template(&mut self, file: PathBuf) -> Result<SourceObject, Problem> {
        if let Some(known) = self.templates.get(&file) {
            return Ok(known.clone());
        }
        let root = Element::read(&file, "template")?;
        let element = root.child("object").ok_or_else(|| root.malformed("The template holds no object."))?;
        if element.attribute("template").is_some() {
            return Err(
                element.blame(Error::unsupported("Only a map's objects can use templates. Detach this one in Tiled."))
            );
        }
        let mut template = object(element, plain_object(), &self.tilesets.add_from(&root)?)?;
        template.template = stem(&file);
        self.templates.insert(file, template.clone());
        Ok(template)
    }
}

fn style(layer: &Element) -> Result<Style, Problem> {
    Ok(Style {
        name: layer.attribute("name").unwrap_or("").to_owned(),
        visible: layer.flag("visible")?.unwrap_or(true),
        opacity: layer.number("opacity")?.unwrap_or(1.0),
        parallax: layer.point("parallaxx", "parallaxy", (1.0, 1.0))?,
        offset: layer.point("offsetx", "offsety", (0.0, 0.0))?,
        tint: layer.colour("tintcolor")?.unwrap_or(WHITE),
    })
}

fn plain_object() -> SourceObject {
    SourceObject { opacity: 1.0, visible: true, ..SourceObject::default() }
}

/// What the element says, and for the rest, what `base` has.
fn object(element: &Element, base: SourceObject, numbering: &Numbering) -> Result<SourceObject, Problem> {
    let mut shape = base.shape;
    for child in &element.children {
        match &*child.name {
            "point" => shape = Shape::Point,
            "polyline" | "polygon" => shape = Shape::Line(points(child)?),
            "text" => shape = Shape::Text(child.text.clone()),
            _ => {}
        }
    }
    let size = match shape {
        Shape::Area | Shape::Text(_) => element.point("width", "height", base.size)?,
        Shape::Point | Shape::Line(_) => (0.0, 0.0),
    };
    let mut all_properties = base.properties;
    all_properties.append(&mut properties(element)?);
    Ok(SourceObject {
        id: element.whole("id")?.unwrap_or(0),
        name: element.attribute("name").map_or(base.name, str::to_owned),
        class: class_of(element).map_or(base.class, str::to_owned),
        at: element.point("x", "y", (0.0, 0.0))?,
        size,
        rotation: element.number("rotation")?.unwrap_or(base.rotation),
        opacity: element.number("opacity")?.unwrap_or(base.opacity),
        visible: element.flag("visible")?.unwrap_or(base.visible),
        tile: element.whole("gid")?.map_or(base.tile, |number| numbering.tile(number)),
        shape,
        properties: all_properties,
        links: links(element)?,
        template: base.template,
        tags: String::new(),
    })
}

/// A polygon's end where they began.
fn points(line: &Element) -> Result<Vec<Point>, Problem> {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let point = |text: &str| text.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    let points: Option<Vec<_>> = line.attribute("points").unwrap_or("").split_whitespace().map(point).collect();
    let mut points = points.ok_or_else(|| line.malformed("The points are not pairs of numbers."))?;
    if &*line.name == "polygon" {
        points.extend(points.first().copied());
    }
    Ok(points)
}

fn links(owner: &Element) -> Result<Vec<u32>, Problem> {
    let mut ids = Vec::new();
    for property in property_elements(owner).filter(|property| property.attribute("type") == Some("object")) {
        ids.extend(property.whole("value")?.filter(|id| *id != 0));
    }
    Ok(ids)
}

fn property_elements(owner: &Element) -> impl Iterator<Item = &Element> {
    owner.children_named("properties").flat_map(|list| list.children_named("property"))
}

/// Tiled 1.9 calls it `class`, and the versions before and after call it `type`.
fn class_of(element: &Element) -> Option<&str> {
    element.attribute("type").or(element.attribute("class"))
}

/// The image of a tileset, a tile or a layer.
fn image(owner: &Element) -> Result<Option<SourceImage>, Problem> {
    let Some(image) = owner.child("image") else { return Ok(None) };
    let Some(file) = image.path("source") else {
        return Err(
            image.blame(Error::unsupported("The image is stored inside this file. Save it as a file of its own."))
        );
    };
    Ok(Some(SourceImage { file, size: image.pair("width", "height")?, transparent: image.colour("trans")? }))
}

fn properties(owner: &Element) -> Result<Properties, Problem> {
    let mut properties = Properties::new();
    for property in property_elements(owner) {
        // A text of several lines is the element's content.
        let text = property.attribute("value").unwrap_or(&property.text);
        let value = match property.attribute("type").unwrap_or("string") {
            "string" | "file" | "color" => Some(Value::from(text)),
            "bool" => Some(Value::Flag(text.eq_ignore_ascii_case("true") || text == "1")),
            "int" | "float" => Some(Value::Number(property.number("value")?.unwrap_or(0.0))),
            "object" => continue,
            _ => None,
        };
        properties.insert(property.attribute("name").unwrap_or("").to_owned(), value);
    }
    Ok(properties)
}
