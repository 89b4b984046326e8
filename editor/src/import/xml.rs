//! An XML file as a tree of elements, each of which can blame its line.

use std::path::Path;
use std::rc::Rc;

use curtain_shared::error::Error;
use curtain_shared::problem::{Location, Problem};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

pub struct Element {
    /// Without the prefix of its namespace.
    pub name: Box<str>,
    pub children: Vec<Element>,
    pub text: String,
    attributes: Attributes,
    file: Rc<Path>,
    pub line: usize,
}

type Attributes = Vec<(Box<str>, Box<str>)>;

/// How large a format's files can be, and what to say of one that is larger.
pub struct Limits {
    pub depth: usize,
    pub too_deep: &'static str,
    pub elements: usize,
    pub too_many: &'static str,
}

impl Element {
    pub fn new(name: &str, mut attributes: Attributes, file: &Rc<Path>, line: usize) -> Self {
        attributes.shrink_to_fit();
        Self { name: name.into(), children: Vec::new(), text: String::new(), attributes, file: file.clone(), line }
    }

    pub fn add_attribute(&mut self, name: &str, value: &str) {
        self.attributes.push((name.into(), value.into()));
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
}

/// The outermost element. No DOCTYPE is followed, and no entity but XML's own is expanded.
pub fn parse(file: &Path, xml: &str, limits: &Limits) -> Result<Element, Problem> {
    let file: &Rc<Path> = &file.into();
    let xml = xml.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = Reader::from_str(&xml);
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
                if elements > limits.elements {
                    return Err(refuse(Error::limit(limits.too_many)));
                }
                if open.len() == limits.depth {
                    return Err(refuse(Error::limit(limits.too_deep)));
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
    Ok(Element::new(&String::from_utf8_lossy(tag.local_name().into_inner()), attributes, file, line))
}

fn at_line(file: &Path, line: usize, error: Error) -> Problem {
    error.located(Location { file: file.to_string_lossy().into_owned(), line, column: 1 })
}
