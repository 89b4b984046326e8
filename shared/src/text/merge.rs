//! Putting together two sets of changes to one value, so that an undo can leave changes from outside alone.

use serde::de::DeserializeOwned;

use super::splice::{align, identities, is_same};
use super::write::key_text;
use super::{from_ron, to_line};
use crate::model::Grid;
use crate::reflect::{Model, Reflect, Shape};

/// What `base` becomes with the changes of both sides, unless they changed one value in different ways.
pub fn merge<T: Model + DeserializeOwned>(base: &T, ours: &T, theirs: &T) -> Option<T> {
    from_ron("", &merged_text([base, ours, theirs])?).ok()
}

/// The base, ours and theirs.
type Sides<'a> = [&'a dyn Reflect; 3];

fn merged_text(sides: Sides) -> Option<String> {
    let texts = sides.map(to_line);
    if let Some(text) = pick(&texts) {
        return Some(text.clone());
    }
    if let [Some(base), Some(ours), Some(theirs)] = sides.map(<dyn Reflect>::downcast::<Grid>) {
        return Some(to_line(&merged_grid([base, ours, theirs])?));
    }
    let [base, ..] = sides;
    match base.shape() {
        Shape::List(_) => Some(format!("[{}]", merged_items(sides)?)),
        Shape::Map(_) => Some(format!("{{{}}}", merged_items(sides)?)),
        Shape::Optional(_) if sides.iter().all(|side| side.child_count() == 1) => merged_child(sides, 0),
        Shape::Record(_) => Some(format!("({})", merged_fields(sides)?)),
        Shape::Choice(info) if sides.iter().all(|side| side.variant() == base.variant()) => {
            // `Generator((…))` is written without the second brackets.
            let holder = match base.fields() {
                [only] if only.name.is_empty() && matches!((only.shape)(), Shape::Record(_)) => {
                    sides.map(|side| side.child(0))
                }
                _ => sides,
            };
            Some(format!("{}({})", info.variants[base.variant()].name, merged_fields(holder)?))
        }
        Shape::Leaf(_) | Shape::Optional(_) | Shape::Choice(_) => None,
    }
}

/// The side that has changed, unless both have, and differently.
fn pick<T: PartialEq>([base, ours, theirs]: &[T; 3]) -> Option<&T> {
    if ours == base || ours == theirs {
        Some(theirs)
    } else if theirs == base {
        Some(ours)
    } else {
        None
    }
}

fn merged_child(sides: Sides, index: usize) -> Option<String> {
    merged_text(sides.map(|side| side.child(index)))
}

fn merged_fields(sides: Sides) -> Option<String> {
    let mut fields = Vec::new();
    for index in 0..sides[0].child_count() {
        fields.push(key_text(sides[0], index) + &merged_child(sides, index)?);
    }
    Some(fields.join(", "))
}

fn merged_grid(grids: [&Grid; 3]) -> Option<Grid> {
    let size = grids[0].size();
    if grids.iter().any(|grid| grid.size() != size) {
        return None;
    }
    let mut merged = grids[0].clone();
    for row in 0..size.1 {
        for column in 0..size.0 {
            merged.set(column, row, *pick(&grids.map(|grid| grid.get(column, row)))?);
        }
    }
    Some(merged)
}

/// One side's list or map.
struct Side<'a> {
    value: &'a dyn Reflect,
    /// For each child, the base's child that it continues.
    sources: Vec<Option<usize>>,
}

impl<'a> Side<'a> {
    fn new(base: &dyn Reflect, value: &'a dyn Reflect) -> Self {
        Self { value, sources: align(&identities(base), &identities(value)) }
    }

    fn index_of(&self, source: usize) -> Option<usize> {
        self.sources.iter().position(|known| *known == Some(source))
    }

    fn text_of(&self, index: usize) -> String {
        key_text(self.value, index) + &to_line(self.value.child(index))
    }

    fn is_reordered(&self) -> bool {
        !self.sources.iter().flatten().is_sorted()
    }
}

/// The items of a list or a map, without the brackets.
fn merged_items([base, ours, theirs]: Sides) -> Option<String> {
    let mut leading = Side::new(base, theirs);
    let mut other = Side::new(base, ours);
    if !leading.is_reordered() && other.is_reordered() {
        std::mem::swap(&mut leading, &mut other);
    }

    // The leading side gives the order. Each item is paired with its place in the base.
    let mut items: Vec<(Option<usize>, String)> = Vec::new();
    for (index, &source) in leading.sources.iter().enumerate() {
        let Some(place) = source else {
            items.push((None, leading.text_of(index)));
            continue;
        };
        match other.index_of(place) {
            Some(other_index) => {
                let keys = [key_text(base, place), key_text(leading.value, index), key_text(other.value, other_index)];
                let value =
                    merged_text([base.child(place), leading.value.child(index), other.value.child(other_index)]);
                items.push((source, pick(&keys)?.clone() + &value?));
            }
            // The other side has removed it, which must not take a change along.
            None if is_same(base.child(place), leading.value.child(index)) => {}
            None => return None,
        }
    }

    // What the other side has added goes after the item that it follows there.
    let mut next = 0;
    for (index, &source) in other.sources.iter().enumerate() {
        let text = other.text_of(index);
        let is_this = |item: &(Option<usize>, String)| item.0 == source && (source.is_some() || item.1 == text);
        match (items.iter().position(is_this), source) {
            (Some(position), _) => next = position + 1,
            (None, Some(place)) if is_same(base.child(place), other.value.child(index)) => {}
            (None, Some(_)) => return None,
            (None, None) => {
                items.insert(next, (None, text));
                next += 1;
            }
        }
    }
    Some(items.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(", "))
}
