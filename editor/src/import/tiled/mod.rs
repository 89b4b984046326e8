//! Reads a Tiled map, with its tilesets and templates.

mod cells;
mod element;
mod tilesets;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use curtain_shared::error::Error;
use curtain_shared::limits;
use curtain_shared::model::Value;
use curtain_shared::problem::Problem;

use super::draft::check_map_size;
use super::map::source::{Content, Properties, Shape, SourceImage, SourceLayer, SourceMap, SourceObject, Style, WHITE};
use element::Element;
use tilesets::{Numbering, Tilesets};

pub fn read(file: &Path) -> Result<SourceMap, Problem> {
    let map = Element::read(file, "map")?;
    if let Some(other) = map.attribute("orientation").filter(|orientation| *orientation != "orthogonal") {
        return Err(map.blame(Error::unsupported(format!("The map is {other}. Curtain imports only orthogonal maps."))));
    }
    if map.flag("infinite")? == Some(true) {
        return Err(map.blame(Error::unsupported(
            "The map is infinite. In Tiled, turn off Infinite under Map > Map Properties.",
        )));
    }
    let cell = map.required_pair("tilewidth", "tileheight")?;
    if cell.area() == 0 {
        return Err(map.malformed("The map's tiles have no size."));
    }
    let size = map.required_pair("width", "height")?;
    check_map_size(size).map_err(|cause| map.blame(cause))?;

    let mut tilesets = Tilesets::default();
    let numbering = tilesets.add_from(&map)?;
    let mut reader = LayerReader { tilesets, numbering, templates: HashMap::new(), cells: 0 };
    let layers = reader.layers(&map)?;
    Ok(SourceMap {
        file: file.to_owned(),
        size,
        cell,
        background: map.colour("backgroundcolor")?,
        properties: properties(&map)?,
        tilesets: reader.tilesets.all,
        layers,
    })
}

struct LayerReader {
    tilesets: Tilesets,
    /// The map's own. Each template has another.
    numbering: Numbering,
    templates: HashMap<PathBuf, SourceObject>,
    /// In all tile layers so far.
    cells: u64,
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
                    Content::Image { image: image(layer)?, repeats }
                }
                "objectgroup" => {
                    let objects = layer.children_named("object").map(|object| self.object(object));
                    Content::Objects(objects.collect::<Result<_, _>>()?)
                }
                _ => continue,
            };
            let blend_mode = layer.attribute("mode").filter(|mode| !["", "normal"].contains(mode)).map(str::to_owned);
            layers.push(SourceLayer { style: style(layer)?, blend_mode, properties: properties(layer)?, content });
        }
        Ok(layers)
    }

    fn tiles(&mut self, layer: &Element) -> Result<Content, Problem> {
        let size = layer.required_pair("width", "height")?;
        self.cells = self.cells.saturating_add(size.area());
        if self.cells > limits::MAP_CELLS as u64 {
            return Err(
                layer.blame(Error::limit(format!("A project's maps hold at most {} cells.", limits::MAP_CELLS)))
            );
        }
        let numbers = layer.child("data").map_or(Ok(Vec::new()), |data| cells::decode(data, size.area()))?;
        let cells = numbers.into_iter().map(|number| self.numbering.tile(number)).collect();
        Ok(Content::Tiles { columns: size.0, cells })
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
        let template = object(element, plain_object(), &self.tilesets.add_from(&root)?)?;
        self.templates.insert(file, template.clone());
        Ok(template)
    }
}

fn style(layer: &Element) -> Result<Style, Problem> {
    Ok(Style {
        name: layer.attribute("name").unwrap_or("").to_owned(),
        visible: layer.flag("visible")?.unwrap_or(true),
        opacity: layer.number("opacity")?.unwrap_or(1.0),
        parallax: layer.number("parallaxy")?.unwrap_or(1.0),
        offset: layer.point("offsetx", "offsety", (0.0, 0.0))?,
        tint: layer.colour("tintcolor")?.unwrap_or(WHITE),
    })
}

fn plain_object() -> SourceObject {
    SourceObject { opacity: 1.0, visible: true, ..SourceObject::default() }
}

/// What the element says, and for the rest, what `base` has.
fn object(element: &Element, base: SourceObject, numbering: &Numbering) -> Result<SourceObject, Problem> {
    let own_shape = element.children.iter().find_map(|child| match &*child.name {
        "point" => Some(Shape::Point),
        "polyline" | "polygon" => Some(Shape::Line),
        "text" => Some(Shape::Text(child.text.clone())),
        _ => None,
    });
    let shape = own_shape.unwrap_or(base.shape);
    let size = match shape {
        Shape::Area | Shape::Text(_) => element.point("width", "height", base.size)?,
        Shape::Point | Shape::Line => (0.0, 0.0),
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
    })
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
    for property in owner.children_named("properties").flat_map(|list| list.children_named("property")) {
        // A text of several lines is the element's content.
        let text = property.attribute("value").unwrap_or(&property.text);
        let value = match property.attribute("type").unwrap_or("string") {
            "string" | "file" | "color" => Some(Value::from(text)),
            "bool" => Some(Value::Flag(text.eq_ignore_ascii_case("true") || text == "1")),
            "int" | "float" => Some(Value::Number(property.number("value")?.unwrap_or(0.0))),
            _ => None,
        };
        properties.insert(property.attribute("name").unwrap_or("").to_owned(), value);
    }
    Ok(properties)
}
