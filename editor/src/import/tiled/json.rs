//! Reads Tiled's JSON as the elements that its XML has, so that one reader serves both.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use curtain_shared::error::Error;
use curtain_shared::problem::Problem;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::import::values::{json_cause, json_problem};
use crate::import::xml::{Element, Limits};

/// An object's values, unread. Each still lies in the file's text, which gives its line.
type Fields<'j> = BTreeMap<String, &'j RawValue>;

/// The outermost element is named by its `type`, or else `root`.
pub fn parse(file: &Path, json: &str, root: &str, limits: &Limits) -> Result<Element, Problem> {
    let whole = serde_json::from_str(json).map_err(|error| json_problem(&file.to_string_lossy(), &error, 0))?;
    let line_ends = json.match_indices('\n').map(|(offset, _)| offset).collect();
    let mut reader = Reader { file: file.into(), json, line_ends, limits, elements: 0 };
    let mut element = reader.element(root, whole, 0)?;
    if let Some(kind) = element.attribute("type").filter(|kind| ["map", "tileset", "template"].contains(kind)) {
        element.name = kind.into();
    }
    Ok(element)
}

struct Reader<'j> {
    file: Rc<Path>,
    json: &'j str,
    line_ends: Vec<usize>,
    limits: &'j Limits,
    elements: usize,
}

impl<'j> Reader<'j> {
    fn element(&mut self, name: &str, value: &'j RawValue, depth: usize) -> Result<Element, Problem> {
        let fields: Fields = self.read(value)?;
        let mut attributes = Vec::new();
        for (key, field) in &fields {
            if let ("wangid" | "terrain", Some(list)) = (key.as_str(), numbers_in(field)) {
                attributes.push((key.as_str(), list.to_owned()));
            } else if let Some(text) = self.scalar(field)? {
                attributes.push((key.as_str(), text));
            }
        }
        let mut element = self.new_element(name, value, attributes)?;
        if depth == self.limits.depth {
            return Err(element.blame(Error::limit(self.limits.too_deep)));
        }
        for (key, field) in &fields {
            if field.get() != "null" {
                let children = self.children(&element, key, field, depth + 1)?;
                element.children.extend(children);
            }
        }
        if let Some(properties) = fields.get("tileproperties") {
            self.add_old_tile_properties(&mut element, properties)?;
        }
        Ok(element)
    }

    /// The elements that one field of `owner` stands for.
    fn children(
        &mut self,
        owner: &Element,
        key: &str,
        value: &'j RawValue,
        depth: usize,
    ) -> Result<Vec<Element>, Problem> {
        let child = match key {
            "layers" => {
                let mut layers = self.list("layer", value, depth)?;
                for layer in &mut layers {
                    layer.name = layer.attribute("type").filter(|kind| *kind != "tilelayer").unwrap_or("layer").into();
                }
                return Ok(layers);
            }
            "tilesets" => return self.list("tileset", value, depth),
            "objects" => return self.list("object", value, depth),
            "colors" => return self.list("wangcolor", value, depth),
            "wangtiles" => return self.list("wangtile", value, depth),
            "terrains" => self.wrapped("terraintypes", "terrain", value, depth)?,
            "propertyTypes" => return self.list("propertytype", value, depth),
            "tiles" if is_object(value) => return self.old_tiles(value, depth),
            "tiles" => return self.list("tile", value, depth),
            "tileset" | "object" | "objectgroup" | "tileoffset" => self.element(key, value, depth)?,
            "properties" if is_object(value) => self.old_properties(value)?,
            "properties" | "members" => self.wrapped("properties", "property", value, depth)?,
            "animation" => self.wrapped("animation", "frame", value, depth)?,
            "wangsets" => self.wrapped("wangsets", "wangset", value, depth)?,
            "data" => self.data(owner, value)?,
            "chunks" => self.chunks(owner, value, depth)?,
            "image" if owner.attribute("image") != Some("") => {
                let names = [
                    ("source", "image"),
                    ("width", "imagewidth"),
                    ("height", "imageheight"),
                    ("trans", "transparentcolor"),
                ];
                let attributes =
                    names.into_iter().filter_map(|(xml, json)| Some((xml, owner.attribute(json)?.to_owned())));
                self.new_element("image", value, attributes.collect())?
            }
            "point" if value.get() == "true" => self.new_element("point", value, Vec::new())?,
            "polyline" | "polygon" => {
                let points: Vec<Point> = self.read(value)?;
                let points: Vec<_> = points.iter().map(|Point { x, y }| format!("{x},{y}")).collect();
                self.new_element(key, value, vec![("points", points.join(" "))])?
            }
            "text" if is_object(value) => {
                let mut text = self.element("text", value, depth)?;
                text.text = text.attribute("text").unwrap_or("").to_owned();
                text
            }
            _ => return Ok(Vec::new()),
        };
        Ok(vec![child])
    }

    fn list(&mut self, name: &str, value: &'j RawValue, depth: usize) -> Result<Vec<Element>, Problem> {
        self.read::<Vec<&RawValue>>(value)?.into_iter().map(|item| self.element(name, item, depth)).collect()
    }

    fn wrapped(&mut self, outer: &str, inner: &str, value: &'j RawValue, depth: usize) -> Result<Element, Problem> {
        let mut element = self.new_element(outer, value, Vec::new())?;
        element.children = self.list(inner, value, depth)?;
        Ok(element)
    }

    /// A list of numbers reads as CSV, and a text is Base64.
    fn data(&mut self, layer: &Element, value: &'j RawValue) -> Result<Element, Problem> {
        let numbers = numbers_in(value);
        let mut data = self.new_element("data", value, encoding(layer, numbers.is_some()))?;
        data.text = numbers.map_or_else(|| self.read(value), |numbers| Ok(numbers.to_owned()))?;
        Ok(data)
    }

    fn chunks(&mut self, layer: &Element, value: &'j RawValue, depth: usize) -> Result<Element, Problem> {
        let is_csv = layer.attribute("encoding") != Some("base64");
        let mut data = self.new_element("data", value, encoding(layer, is_csv))?;
        data.children = self.list("chunk", value, depth)?;
        for chunk in &mut data.children {
            chunk.text = chunk.children.pop().map(|data| data.text).unwrap_or_default();
        }
        Ok(data)
    }

    /// Before Tiled 1.2, tiles were listed under their ids.
    fn old_tiles(&mut self, value: &'j RawValue, depth: usize) -> Result<Vec<Element>, Problem> {
        let mut tiles = Vec::new();
        for (id, tile) in self.read::<Fields>(value)? {
            let mut tile = self.element("tile", tile, depth)?;
            tile.add_attribute("id", &id);
            tiles.push(tile);
        }
        Ok(tiles)
    }

    /// Before Tiled 1.2, a tile's properties were apart from the tile.
    fn add_old_tile_properties(&mut self, tileset: &mut Element, value: &'j RawValue) -> Result<(), Problem> {
        let mut by_id: Fields = self.read(value)?;
        for tile in &mut tileset.children {
            if let Some(properties) = tile.attribute("id").and_then(|id| by_id.remove(id)) {
                tile.children.push(self.old_properties(properties)?);
            }
        }
        for (id, properties) in by_id {
            let mut tile = self.new_element("tile", properties, vec![("id", id)])?;
            tile.children.push(self.old_properties(properties)?);
            tileset.children.push(tile);
        }
        Ok(())
    }

    /// Before Tiled 1.2, properties were listed under their names.
    fn old_properties(&mut self, value: &'j RawValue) -> Result<Element, Problem> {
        let mut properties = self.new_element("properties", value, Vec::new())?;
        for (name, value) in self.read::<Fields>(value)? {
            let kind = match value.get().as_bytes() {
                b"true" | b"false" => "bool",
                [b'"', ..] => "string",
                [b'-' | b'0'..=b'9', ..] => "float",
                _ => "class",
            };
            let text = self.scalar(value)?.unwrap_or_default();
            let attributes = vec![("name", name), ("type", kind.to_owned()), ("value", text)];
            properties.children.push(self.new_element("property", value, attributes)?);
        }
        Ok(properties)
    }

    /// A value as an attribute's text, unless it is a list, an object or null.
    fn scalar(&self, value: &'j RawValue) -> Result<Option<String>, Problem> {
        Ok(match value.get() {
            "true" => Some("1".to_owned()),
            "false" => Some("0".to_owned()),
            text if text.starts_with('"') => Some(self.read(value)?),
            text if text.starts_with(['[', '{', 'n']) => None,
            number => Some(number.strip_suffix(".0").unwrap_or(number).to_owned()),
        })
    }

    fn read<T: Deserialize<'j>>(&self, value: &'j RawValue) -> Result<T, Problem> {
        serde_json::from_str(value.get()).map_err(|error| {
            let place = Element::new("", Vec::new(), &self.file, self.line_of(value));
            place.malformed(format!("This is not as Tiled writes it: {:.200}.", json_cause(&error)))
        })
    }

    fn new_element(&mut self, name: &str, at: &RawValue, attributes: Vec<(&str, String)>) -> Result<Element, Problem> {
        let attributes = attributes.into_iter().map(|(key, text)| (key.into(), text.into())).collect();
        let element = Element::new(name, attributes, &self.file, self.line_of(at));
        self.elements += 1;
        if self.elements > self.limits.elements {
            return Err(element.blame(Error::limit(self.limits.too_many)));
        }
        Ok(element)
    }

    fn line_of(&self, value: &RawValue) -> usize {
        let offset = value.get().as_ptr().addr() - self.json.as_ptr().addr();
        1 + self.line_ends.partition_point(|end| *end < offset)
    }
}

#[derive(Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

/// What stands between a list's brackets.
fn numbers_in(value: &RawValue) -> Option<&str> {
    value.get().strip_prefix('[')?.strip_suffix(']')
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

fn encoding(layer: &Element, is_csv: bool) -> Vec<(&'static str, String)> {
    let compression = layer.attribute("compression").unwrap_or("");
    vec![("encoding", if is_csv { "csv" } else { "base64" }.to_owned()), ("compression", compression.to_owned())]
}
