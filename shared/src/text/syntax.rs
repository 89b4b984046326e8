//! Where each value stands in a RON text.

use std::ops::Range;

use ron2::ast::{Expr, StructBody, StructField, TupleElement};

use crate::reflect::Step;

/// A value in a text, by byte offsets.
pub(super) struct Node {
    pub span: Range<usize>,
    /// Between the brackets, if it has any.
    pub inside: Option<Range<usize>>,
    pub items: Vec<Item>,
}

/// A field, an entry or an element.
pub(super) struct Item {
    /// The field's name or the entry's key, without quotes.
    pub key: Option<String>,
    /// Where the key starts, or else the value.
    pub start: usize,
    pub value: Node,
    /// After the comma, if there is one.
    pub comma_end: Option<usize>,
}

impl Node {
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self::of(ron2::ast::parse_document(text).ok()?.value.as_ref()?, text))
    }

    fn of(expr: &Expr, text: &str) -> Self {
        let item = |key: Option<(String, usize)>, value: &Expr, comma: Option<&ron2::error::Span>| {
            let value = Self::of(value, text);
            let start = key.as_ref().map_or(value.span.start, |(_, start)| *start);
            Item { key: key.map(|(key, _)| key), start, value, comma_end: comma.map(|comma| comma.end_offset) }
        };
        let fields = |fields: &[StructField]| {
            let key = |field: &StructField| Some((field.name.name.to_string(), field.name.span.start_offset));
            fields.iter().map(|field| item(key(field), &field.value, field.comma.as_ref())).collect()
        };
        let elements = |all: &[TupleElement]| all.iter().map(|one| item(None, &one.expr, one.comma.as_ref())).collect();
        let span = expr.span().start_offset..expr.span().end_offset;
        let (open, items) = match expr {
            Expr::Seq(list) => {
                (&list.open_bracket, list.items.iter().map(|one| item(None, &one.expr, one.comma.as_ref())).collect())
            }
            Expr::Map(map) => {
                let entries = map.entries.iter().map(|entry| {
                    let span = entry.key.span();
                    let key = match &entry.key {
                        Expr::String(key) => key.value.clone(),
                        _ => text[span.start_offset..span.end_offset].to_owned(),
                    };
                    item(Some((key, span.start_offset)), &entry.value, entry.comma.as_ref())
                });
                (&map.open_brace, entries.collect())
            }
            Expr::Tuple(tuple) => (&tuple.open_paren, elements(&tuple.elements)),
            Expr::AnonStruct(record) => (&record.open_paren, fields(&record.fields)),
            Expr::Struct(named) => match &named.body {
                Some(StructBody::Fields(body)) => (&body.open_brace, fields(&body.fields)),
                Some(StructBody::Tuple(body)) => (&body.open_paren, elements(&body.elements)),
                None => return Self { span, inside: None, items: Vec::new() },
            },
            Expr::Unit(_) => return Self { inside: Some(span.start + 1..span.end - 1), span, items: Vec::new() },
            _ => return Self { span, inside: None, items: Vec::new() },
        };
        Self { inside: Some(open.end_offset..span.end - 1), span, items }
    }

    /// The comments in `range`, which is this value and any space around it.
    pub fn comments<'t>(&self, text: &'t str, range: Range<usize>) -> Vec<&'t str> {
        // Only strings could hide a slash, and the gaps between items hold none.
        let in_gap = |gap: Range<usize>| {
            let gap = &text[gap];
            let start = gap.find('/')?;
            let line_end = gap.rfind("//").map(|at| gap[at..].find(['\r', '\n']).map_or(gap.len(), |end| at + end));
            Some(&gap[start..line_end.max(gap.rfind("*/").map(|at| at + 2))?])
        };
        let inside = self.inside.clone().unwrap_or(self.span.end..self.span.end);
        let mut found = Vec::from_iter(in_gap(range.start..self.span.start));
        let mut cursor = inside.start;
        for item in &self.items {
            found.extend(in_gap(cursor..item.start));
            found.extend(item.value.comments(text, item.value.span.clone()));
            cursor = item.value.span.end;
        }
        found.extend([cursor..inside.end, self.span.end..range.end].into_iter().filter_map(in_gap));
        found
    }

    pub fn item(&self, key: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.key.as_deref() == Some(key))
    }
}

/// Finds the lines of many values in one text.
pub(crate) struct Locator<'a> {
    text: &'a str,
    root: Option<Node>,
    line_starts: Vec<usize>,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(index, _)| index + 1)).collect();
        Self { text, root: Node::parse(text), line_starts }
    }

    /// The line and column of the value at `path`, or of the nearest one around it that the text has.
    pub fn find(&self, path: &[Step]) -> (usize, usize) {
        let Some(mut node) = self.root.as_ref() else { return (1, 1) };
        let mut offset = node.span.start;
        for step in path {
            // A variant's unnamed value, as in `All([…])`, takes no step.
            while let ([only], true) = (&node.items[..], self.text[node.span.clone()].ends_with(')'))
                && only.key.is_none()
            {
                node = &only.value;
            }
            let found = match step {
                Step::Name(name) => node.item(name),
                Step::Index(index) => node.items.get(*index),
            };
            let Some(item) = found else { break };
            (node, offset) = (&item.value, item.start);
        }
        let line = self.line_starts.partition_point(|start| *start <= offset);
        (line, self.text[self.line_starts[line - 1]..offset].chars().count() + 1)
    }
}
