//! A BulletML document: its elements, and what its labels stand for.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use curtain_shared::error::Error;
use curtain_shared::problem::{Problem, did_you_mean};
use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::events::Event;

use super::parse::parameters_in;
use crate::import::xml::{self, Element, Limits};

const LIMITS: Limits = Limits {
    depth: 100,
    too_deep: "The elements are nested more than 100 deep.",
    elements: 50_000,
    too_many: "A BulletML file has at most 50000 elements.",
};

#[rustfmt::skip]
const ELEMENTS: &[&str] = &[
    "bulletml", "action", "actionRef", "bullet", "bulletRef", "fire", "fireRef", "param", "repeat", "times", "wait",
    "vanish", "changeDirection", "changeSpeed", "accel", "direction", "speed", "horizontal", "vertical", "term",
];

/// `action`, `bullet` or `fire`, each of which has labels of its own, and a label.
type Label<'a> = (&'a str, &'a str);

pub struct Document<'a> {
    pub root: &'a Element,
    /// The actions that the source runs side by side.
    pub tops: Vec<&'a Element>,
    pub is_horizontal: bool,
    definitions: HashMap<Label<'a>, &'a Element>,
    /// How many places run each.
    uses: HashMap<Label<'a>, usize>,
    /// The parameters that a definition may read more than once in one run.
    reread: HashSet<(Label<'a>, usize)>,
    /// For each `param`, the first element that reads it where it is passed to.
    readers: HashMap<*const Element, &'a Element>,
}

pub fn read(file: &Path, bytes: &[u8]) -> Result<Element, Problem> {
    let root = xml::parse(file, &decode(bytes), &LIMITS)?;
    if &*root.name != "bulletml" {
        return Err(root.blame(Error::unsupported(format!("This file holds a <{:.40}>, and not BulletML.", root.name))));
    }
    Ok(root)
}

/// The name of an XML file's outermost element, or nothing.
pub fn root_name(bytes: &[u8]) -> String {
    let text = decode(bytes);
    let mut reader = Reader::from_str(&text);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => return String::from_utf8_lossy(tag.name().0).into_owned(),
            Ok(Event::Eof) | Err(_) => return String::new(),
            Ok(_) => {}
        }
    }
}

/// As XML says: by the byte order mark, or else by the declaration, or else as UTF-8.
///
/// Many files have comments in an encoding that they do not declare, so bytes without a meaning are replaced.
fn decode(bytes: &[u8]) -> String {
    let declared = match Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoding().and_then(|label| Encoding::for_label(&label.ok()?)),
        _ => None,
    };
    let (text, ..) = declared.map_or(UTF_8, Encoding::output_encoding).decode(bytes);
    text.into_owned()
}

impl<'a> Document<'a> {
    pub fn of(root: &'a Element) -> Result<Self, Problem> {
        let is_horizontal = root.attribute("type").map(str::trim) == Some("horizontal");
        let mut document = Self {
            root,
            tops: Vec::new(),
            is_horizontal,
            definitions: HashMap::new(),
            uses: HashMap::new(),
            reread: HashSet::new(),
            readers: HashMap::new(),
        };
        for child in &root.children {
            document.index(child, false)?;
        }
        document.trace_parameters();
        Ok(document)
    }

    fn trace_parameters(&mut self) {
        let mut first_readers = HashMap::new();
        for (&label, definition) in &self.definitions {
            let mut open = vec![(*definition, false)];
            while let Some((element, is_repeated)) = open.pop() {
                for index in parameters_in(&element.text) {
                    if is_repeated || first_readers.contains_key(&(label, index)) {
                        self.reread.insert((label, index));
                    }
                    first_readers.entry((label, index)).or_insert(element);
                }
                let repeats = |child: &Element| is_repeated || &*element.name == "repeat" && &*child.name != "times";
                open.extend(element.children.iter().rev().map(|child| (child, repeats(child))));
            }
        }
        for reference in descendants(self.root) {
            let Some(label) = label_of(reference) else { continue };
            for (index, param) in reference.children_named("param").enumerate() {
                if let Some(reader) = first_readers.get(&(label, index)) {
                    self.readers.insert(param, reader);
                }
            }
        }
    }

    pub fn rereads(&self, definition: &Element, parameter: usize) -> bool {
        label_of(definition).is_some_and(|label| self.reread.contains(&(label, parameter)))
    }

    /// A name for a parameter that this element reads.
    pub fn purpose(&self, reader: &Element) -> &'static str {
        const FURTHEST: usize = 8;
        let passed_on =
            std::iter::successors(Some(reader), |param| self.readers.get(&std::ptr::from_ref(*param)).copied());
        let reader = passed_on.take(FURTHEST).last().unwrap_or(reader);
        match &*reader.name {
            "direction" if reader.attribute("type") == Some("absolute") => "heading",
            "direction" => "turn",
            "speed" => "pace",
            "wait" => "pause",
            "term" => "duration",
            "times" => "rounds",
            "horizontal" | "vertical" => "drift",
            _ => "value",
        }
    }

    fn index(&mut self, element: &'a Element, runs_in_place: bool) -> Result<(), Problem> {
        let name = &*element.name;
        if !ELEMENTS.contains(&name) {
            let hint = did_you_mean(name, ELEMENTS.iter().copied());
            return Err(element.blame(Error::unknown_name(format!("BulletML has no element <{name:.40}>{hint}"))));
        }
        if let Some(label @ (_, text)) = label_of(element) {
            if text.contains(char::REPLACEMENT_CHARACTER) {
                return Err(element.malformed("The label is not in the file's encoding. Save the file as UTF-8."));
            }
            let is_top = name == "action" && text.starts_with("top");
            if is_top {
                self.tops.push(element);
            }
            if !is_reference(element) {
                self.definitions.insert(label, element);
            }
            *self.uses.entry(label).or_default() += usize::from(is_top) + usize::from(runs_in_place);
        }
        element.children.iter().try_for_each(|child| self.index(child, true))
    }

    /// What a reference stands for.
    pub fn definition(&self, reference: &Element) -> Result<&'a Element, Problem> {
        let Some(label @ (kind, text)) = label_of(reference) else {
            return Err(reference.malformed(format!("<{}> needs a label.", reference.name)));
        };
        self.definitions.get(&label).copied().ok_or_else(|| {
            let mut known: Vec<_> = self.definitions.keys().filter(|key| key.0 == kind).map(|key| key.1).collect();
            known.sort_unstable();
            let hint = did_you_mean(text, known);
            reference.blame(Error::unknown_name(format!("There is no {kind} with the label \"{text:.60}\"{hint}")))
        })
    }

    /// Whether more than one place runs it. Every circle of references has such a definition.
    pub fn is_shared(&self, definition: &Element) -> bool {
        label_of(definition).and_then(|label| self.uses.get(&label).copied()).is_some_and(|uses| uses > 1)
    }
}

/// The element and all inside it, in the file's order.
pub fn descendants(element: &Element) -> impl Iterator<Item = &Element> {
    let mut open = vec![std::slice::from_ref(element).iter()];
    std::iter::from_fn(move || {
        while let Some(siblings) = open.last_mut() {
            if let Some(next) = siblings.next() {
                open.push(next.children.iter());
                return Some(next);
            }
            open.pop();
        }
        None
    })
}

pub fn is_reference(element: &Element) -> bool {
    element.name.ends_with("Ref")
}

fn label_of(element: &Element) -> Option<Label<'_>> {
    Some((element.name.trim_end_matches("Ref"), element.attribute("label")?))
}
