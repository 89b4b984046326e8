//! Where each value stands in a RON text that has been read without an error.

use std::borrow::Cow;
use std::ops::Range;

use super::scan::{self, Kind};
use crate::limits;
use crate::reflect::Step;

/// A value in a text, by byte offsets.
pub(super) struct Node {
    pub span: Range<usize>,
    /// After its opening bracket, if it has one.
    pub inside: Option<usize>,
    pub items: Box<[Item]>,
}

/// A field, an entry or an element.
pub(super) struct Item {
    /// The field's name or the entry's key. An element's is empty, and marks where it starts.
    pub key: Range<usize>,
    pub value: Node,
    /// Where the comma after it is.
    pub comma: Option<usize>,
}

impl Node {
    pub fn parse(text: &str) -> Option<Self> {
        let mut parser = Parser { text, at: 0 };
        parser.skip_attributes()?;
        parser.value(0)
    }

    /// One field of the record that a text holds. What follows it is not looked at.
    pub fn of_field(text: &str, name: &str) -> Option<Self> {
        let mut parser = Parser { text, at: 0 };
        parser.skip_attributes()?;
        parser.take(|kind| kind == Kind::Word);
        parser.take(|kind| kind == Kind::Mark(b'('))?;
        loop {
            let item = parser.item(1)?;
            if item.key(text) == name {
                return Some(item.value);
            }
        }
    }

    pub fn item(&self, text: &str, key: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.key(text) == key)
    }
}

impl Item {
    /// After its comma, or else its value.
    pub fn end(&self) -> usize {
        self.comma.map_or(self.value.span.end, |comma| comma + 1)
    }

    /// Without quotes.
    pub fn key<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let key = &text[self.key.clone()];
        match key.strip_prefix('"').and_then(|key| key.strip_suffix('"')) {
            Some(plain) if !plain.contains('\\') => plain.into(),
            _ if key.ends_with(['"', '#']) => ron::from_str::<String>(key).unwrap_or_default().into(),
            _ => key.trim_start_matches("r#").into(),
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    /// After the last token that was taken.
    at: usize,
}

impl Parser<'_> {
    fn value(&mut self, depth: usize) -> Option<Node> {
        if depth > limits::NESTING {
            return None;
        }
        let start = self.peek()?.1.start;
        let is_plain = self.take(|kind| matches!(kind, Kind::Word | Kind::Text)).is_some();
        if self.take(|kind| kind == Kind::Mark(b'(') || !is_plain && matches!(kind, Kind::Mark(b'[' | b'{'))).is_none()
        {
            return is_plain.then(|| Node { span: start..self.at, inside: None, items: Box::default() });
        }
        let inside = Some(self.at);
        let mut items = Vec::new();
        while self.take(|kind| matches!(kind, Kind::Mark(b')' | b']' | b'}'))).is_none() {
            items.push(self.item(depth + 1)?);
        }
        Some(Node { span: start..self.at, inside, items: items.into() })
    }

    fn item(&mut self, depth: usize) -> Option<Item> {
        let first = self.value(depth)?;
        let (key, value) = match self.take(|kind| kind == Kind::Mark(b':')) {
            Some(_) => (first.span, self.value(depth)?),
            None => (first.span.start..first.span.start, first),
        };
        Some(Item { key, value, comma: self.take(|kind| kind == Kind::Mark(b',')) })
    }

    /// Such as `#![enable(implicit_some)]`.
    fn skip_attributes(&mut self) -> Option<()> {
        while self.text[self.peek()?.1].starts_with(['#', '!', '[']) {
            self.value(0)?;
        }
        Some(())
    }

    /// Takes the next token if it is wanted, and returns where it starts.
    fn take(&mut self, is_wanted: impl Fn(Kind) -> bool) -> Option<usize> {
        let (_, span) = self.peek().filter(|(kind, _)| is_wanted(*kind))?;
        self.at = span.end;
        Some(span.start)
    }

    fn peek(&self) -> Option<(Kind, Range<usize>)> {
        let (kind, span) = scan::code(&self.text[self.at..]).next()?;
        Some((kind, self.at + span.start..self.at + span.end))
    }
}

/// Finds the lines of many values in one text.
pub(crate) struct Locator<'a> {
    text: &'a str,
    root: Option<Node>,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, root: Node::parse(text) }
    }

    /// The line and column of the value at each path, or of the nearest one around it that the text has.
    pub fn find<'p>(&self, paths: impl Iterator<Item = &'p [Step<'p>]>) -> Vec<(usize, usize)> {
        let mut offsets: Vec<_> = paths.map(|path| self.offset(path)).zip(0..).collect();
        offsets.sort_unstable();
        let mut places = vec![(1, 1); offsets.len()];
        let mut place = (1, 1);
        let mut counted = 0;
        for (offset, index) in offsets {
            place = advance(place, &self.text[counted..offset]);
            places[index] = place;
            counted = offset;
        }
        places
    }

    fn offset(&self, path: &[Step]) -> usize {
        let Some(mut node) = self.root.as_ref() else { return 0 };
        let mut offset = node.span.start;
        for step in path {
            // A variant's unnamed value, as in `All([…])`, takes no step.
            while let ([only], true) = (&node.items[..], self.text[node.span.clone()].ends_with(')'))
                && only.key.is_empty()
            {
                node = &only.value;
            }
            let found = match step {
                Step::Name(name) => node.item(self.text, name),
                Step::Index(index) => node.items.get(*index),
            };
            let Some(item) = found else { break };
            node = &item.value;
            offset = item.key.start;
        }
        offset
    }
}

/// The line and column after a text that starts at these.
pub(super) fn advance((line, column): (usize, usize), text: &str) -> (usize, usize) {
    match text.rsplit_once('\n') {
        Some((_, last)) => (line + text.matches('\n').count(), last.chars().count() + 1),
        None => (line, column + text.chars().count()),
    }
}
