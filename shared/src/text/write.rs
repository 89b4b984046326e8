//! Writing RON for people: defaults are left out, and what fits on a line stays on one.

use std::fmt::Write;

use crate::model::{Event, Grid, Shared};
use crate::reflect::{Reflect, Shape};

const LINE_WIDTH: usize = 140;

/// The text of a whole file.
pub fn to_ron(value: &dyn Reflect) -> String {
    let mut out = String::new();
    if let Shape::Record(info) = value.shape() {
        out.push_str(info.name);
    }
    write_broken(value, &mut out, 0);
    out.push('\n');
    out
}

/// A value on one line, however long.
pub fn to_line(value: &dyn Reflect) -> String {
    let mut out = String::new();
    write_flat(value, &mut out, usize::MAX);
    out
}

/// A value as it would be written at the left margin.
pub(super) fn to_fragment(value: &dyn Reflect) -> String {
    let mut out = String::new();
    write(value, &mut out, 0);
    out
}

/// What comes before a child's value: its name and a colon, if it has one.
pub(super) fn key_text(parent: &dyn Reflect, index: usize) -> String {
    let mut out = String::new();
    write_key(parent, index, &mut out);
    out
}

pub(crate) fn quote(text: &str, out: &mut String) {
    out.push('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' | '\n' | '\r' | '\t' => out.extend(letter.escape_default()),
            _ if letter.is_control() || letter == '\u{feff}' => _ = write!(out, "{}", letter.escape_unicode()),
            _ => out.push(letter),
        }
    }
    out.push('"');
}

fn write(value: &dyn Reflect, out: &mut String, indent: usize) {
    let start = out.len();
    let line_start = out.rfind('\n').map_or(0, |index| index + 1);
    if matches!(value.shape(), Shape::Leaf(_)) {
        value.write_leaf(out, indent);
    } else if !write_flat(value, out, line_start + LINE_WIDTH) {
        out.truncate(start);
        write_broken(value, out, indent);
    }
}

/// Gives up, and says so, once the text passes `end`.
fn write_flat(value: &dyn Reflect, out: &mut String, end: usize) -> bool {
    if end != usize::MAX && is_tall(value) {
        return false;
    }
    let (items, close) = open(value, out, 0);
    for (position, index) in written_children(items).enumerate() {
        if position > 0 {
            out.push_str(", ");
        }
        write_key(items, index, out);
        if out.len() > end || !write_flat(items.child(index), out, end) {
            return false;
        }
    }
    out.push_str(close);
    out.len() <= end
}

/// Git merges by lines, so each of a stage's rows and events has its own.
fn is_tall(value: &dyn Reflect) -> bool {
    value.downcast::<Grid>().is_some() || value.downcast::<Vec<Shared<Event>>>().is_some()
}

fn write_broken(value: &dyn Reflect, out: &mut String, indent: usize) {
    let (items, close) = open(value, out, indent);
    if items.child_count() == 1 && items.step(0).is_none() {
        // An unnamed value hugs its brackets, as in `All([`.
        write_broken(items.child(0), out, indent);
    } else if written_children(items).next().is_some() || is_tall(items) {
        for index in written_children(items) {
            new_line(out, indent + 1);
            write_key(items, index, out);
            write(items.child(index), out, indent + 1);
            out.push(',');
        }
        new_line(out, indent);
    }
    out.push_str(close);
}

/// Writes all that comes before a value's children. Returns whose children follow, and what closes them.
fn open<'a>(value: &'a dyn Reflect, out: &mut String, indent: usize) -> (&'a dyn Reflect, &'static str) {
    let (opening, close) = match value.shape() {
        Shape::Leaf(_) => {
            value.write_leaf(out, indent);
            ("", "")
        }
        Shape::Optional(_) => (if value.child_count() == 0 { "None" } else { "" }, ""),
        Shape::List(_) => ("[", "]"),
        Shape::Map(_) => ("{", "}"),
        Shape::Record(_) => ("(", ")"),
        Shape::Choice(info) => {
            out.push_str(info.variants[value.variant()].name);
            match value.fields() {
                [] => ("", ""),
                // `Generator((…))` is written without the second brackets.
                [only] if only.name.is_empty() && matches!((only.shape)(), Shape::Record(_)) => {
                    return open(value.child(0), out, indent);
                }
                _ => ("(", ")"),
            }
        }
    };
    out.push_str(opening);
    (value, close)
}

fn written_children(value: &dyn Reflect) -> impl Iterator<Item = usize> {
    let fields = value.fields();
    (0..value.child_count()).filter(move |index| {
        fields.get(*index).is_none_or(|field| field.always || field.name.is_empty() || !value.is_default(*index))
    })
}

fn write_key(value: &dyn Reflect, index: usize, out: &mut String) {
    match (value.shape(), value.fields().get(index)) {
        (Shape::Map(_), _) => quote(value.key(index), out),
        (_, Some(field)) if !field.name.is_empty() => out.push_str(field.name),
        _ => return,
    }
    out.push_str(": ");
}

fn new_line(out: &mut String, indent: usize) {
    out.push('\n');
    out.extend(std::iter::repeat_n("    ", indent));
}
