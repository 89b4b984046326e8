//! One of Tiled's files as a tree of elements, each of which can blame its line.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::str::FromStr;

use curtain_shared::error::Error;
use curtain_shared::model::{Pair, Point};
use curtain_shared::problem::{Location, Problem};
use curtain_shared::{disk, limits, text};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::import::map::source::Colour;

const DEEPEST: usize = 40;
/// Enough for a large map with an element for each cell, in a bounded amount of memory.
const MOST_ELEMENTS: usize = 3_000_000;

pub struct Element {
    pub name: Box<str>,
    pub children: Vec<Element>,
    pub text: String,
    attributes: Box<[(Box<str>, Box<str>)]>,
    file: Rc<Path>,
    line: usize,
}

impl Element {
    /// Reads a file whose outermost element has this name.
    pub fn read(file: &Path, root: &str) -> Result<Self, Problem> {
        let name = file.to_string_lossy();
        let bytes = disk::read_file(file, limits::RON_FILE_BYTES).map_err(|cause| cause.in_file(&name))?;
        let xml = text::decode(&name, &bytes)?;
        if !xml.trim_start().starts_with('<') {
            return Err(
                Error::unsupported("This is not XML. In Tiled, save it as a .tmx, .tsx or .tx file.").in_file(&name)
            );
        }
        let element = parse(&file.into(), &xml.replace("\r\n", "\n"))?;
        if &*element.name != root {
            return Err(element
                .blame(Error::unsupported(format!("This file holds a <{}>, and not a Tiled {root}.", element.name))));
        }
        Ok(element)
    }

    /// The error as a problem at this element's line.
    pub fn blame(&self, error: Error) -> Problem {
        at_line(&self.file, self.line, error)
    }

    pub fn malformed(&self, message: impl Into<String>) -> Problem {
        self.blame(Error::malformed(message))
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| &*child.name == name)
    }

    pub fn children_named(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| &*child.name == name)
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| &**key == name).map(|(_, value)| &**value)
    }

    /// An attribute that names another file, by its path from this one.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.file.with_file_name("").join(self.attribute(name)?.replace('\\', "/")))
    }

    pub fn whole(&self, name: &str) -> Result<Option<u32>, Problem> {
        self.parsed(name, "a whole number", |text| text.parse().ok())
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>, Problem> {
        self.parsed(name, "a number", |text| f64::from_str(text).ok().filter(|number| number.is_finite()))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, Problem> {
        Ok(self.whole(name)?.map(|number| number != 0))
    }

    /// Tiled writes `#RRGGBB` or `#AARRGGBB`, and older versions leave out the `#`.
    pub fn colour(&self, name: &str) -> Result<Option<Colour>, Problem> {
        self.parsed(name, "a colour", |text| {
            let digits = text.trim_start_matches('#');
            let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
            match digits.len() {
                6 => Some([red, green, blue, 255]),
                8 => Some([red, green, blue, alpha]),
                _ => None,
            }
        })
    }

    pub fn required(&self, name: &str) -> Result<u32, Problem> {
        self.whole(name)?.ok_or_else(|| self.malformed(format!("The attribute {name:?} is missing.")))
    }

    pub fn required_pair(&self, first: &str, second: &str) -> Result<Pair, Problem> {
        Ok(Pair(self.required(first)?, self.required(second)?))
    }

    /// Two whole numbers, each 0 where it is not given.
    pub fn pair(&self, first: &str, second: &str) -> Result<Pair, Problem> {
        Ok(Pair(self.whole(first)?.unwrap_or(0), self.whole(second)?.unwrap_or(0)))
    }

    pub fn point(&self, x: &str, y: &str, default: Point) -> Result<Point, Problem> {
        Ok((self.number(x)?.unwrap_or(default.0), self.number(y)?.unwrap_or(default.1)))
    }

    fn parsed<T>(&self, name: &str, what: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>, Problem> {
        let Some(text) = self.attribute(name).map(str::trim).filter(|text| !text.is_empty()) else { return Ok(None) };
        match parse(text) {
            Some(value) => Ok(Some(value)),
            None => Err(self.malformed(format!("{name} is {:?}, which is not {what}.", format!("{text:.24}")))),
        }
    }
}

fn parse(file: &Rc<Path>, xml: &str) -> Result<Element, Problem> {
    let mut reader = Reader::from_str(xml);
    reader.expand_empty_elements(true);
    let mut open: Vec<Element> = Vec::new();
    let mut elements = 0;
    let mut line = 1;
    loop {
        let refuse = move |error: Error| at_line(file, line, error);
        let malformed = |error: quick_xml::Error| refuse(Error::malformed(format!("The XML is damaged: {error}")));
        let start = reader.buffer_position();
        match (reader.read_event().map_err(malformed)?, open.last_mut()) {
            (Event::Start(tag), _) => {
                elements += 1;
                if elements > MOST_ELEMENTS {
                    return Err(refuse(Error::limit(
                        "The file has too many elements. In Tiled, set the tile layer format to CSV.",
                    )));
                }
                if open.len() == DEEPEST {
                    return Err(refuse(Error::limit("The groups are nested too deeply.")));
                }
                open.push(opened(&tag, file, line).map_err(malformed)?);
            }
            (Event::Text(text), Some(element)) => element.text.push_str(&text.unescape().map_err(malformed)?),
            (Event::CData(text), Some(element)) => element.text.push_str(&String::from_utf8_lossy(&text)),
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(element), Some(parent)) => parent.children.push(element),
                (Some(root), None) => return Ok(root),
                (None, _) => return Err(refuse(Error::malformed("This tag closes nothing."))),
            },
            (Event::Eof, _) => return Err(refuse(Error::malformed("The file ends too early."))),
            _ => {}
        }
        let passed = xml.get(start..reader.buffer_position()).unwrap_or_default();
        line += passed.matches('\n').count();
    }
}

fn opened(tag: &BytesStart, file: &Rc<Path>, line: usize) -> Result<Element, quick_xml::Error> {
    let mut attributes = Vec::new();
    // Looking for a repeated attribute takes time in the square of their number.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        attributes.push((String::from_utf8_lossy(attribute.key.0).into(), attribute.unescape_value()?.into()));
    }
    let name = String::from_utf8_lossy(tag.name().0).into();
    Ok(Element {
        name,
        children: Vec::new(),
        text: String::new(),
        attributes: attributes.into(),
        file: file.clone(),
        line,
    })
}

fn at_line(file: &Path, line: usize, error: Error) -> Problem {
    error.located(Location { file: file.to_string_lossy().into_owned(), line, column: 1 })
}
