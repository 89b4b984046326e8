//! Saving into a hand-written file: only what changed is rewritten, and no comment is ever removed.

use std::collections::{HashMap, HashSet, VecDeque};

use serde::de::DeserializeOwned;

use super::layout::{Entry, Layout};
use super::read::with_forward_slashes;
use super::syntax::Node;
use super::write::{key_text, to_fragment};
use super::{bands, from_ron, scan, to_line, to_ron};
use crate::error::Error;
use crate::model::{Grid, write_row};
use crate::reflect::{Model, Reflect, Shape};

/// The text of a file that holds `new`, as near as it can be to `existing`, which holds `old`.
///
/// The result is read back first. An error means that no text reads as `new`.
pub fn update<T: Model + DeserializeOwned>(existing: Option<(&str, &T)>, new: &T) -> Result<String, Error> {
    let Some((existing, old)) = existing else { return verified(bands::add(to_ron(new), new), new) };
    let existing = with_forward_slashes(existing);
    let user = bands::remove(&existing);
    let finish = |text| verified(if user.len() < existing.len() { bands::add(text, new) } else { text }, new);
    if user == to_ron(old) {
        return finish(to_ron(new));
    }
    // Bands that are still right stay where they are among the user's comments.
    if bands::agree(old, new)
        && let Some(text) = splice(&existing, new)
        && let Ok(text) = verified(text, new)
    {
        return Ok(text);
    }
    if let Some(Ok(text)) = splice(&user, new).map(finish) {
        return Ok(text);
    }
    // The layout is lost, but neither the work nor the comments are.
    let text = finish(scan::comments(&user).flat_map(|comment| [comment, "\n"]).collect::<String>() + &to_ron(new))?;
    debug_assert!(false, "splicing failed for\n{user}\ninto\n{text}");
    Ok(text)
}

/// The comments that a person has written in a file, sorted.
pub fn own_comments(text: &str) -> Vec<String> {
    let mut comments: Vec<_> = scan::comments(&bands::remove(text)).map(|comment| comment.trim().to_owned()).collect();
    comments.sort();
    comments
}

fn verified<T: Model + DeserializeOwned>(text: String, value: &T) -> Result<String, Error> {
    let read: T = from_ron("", text.trim_start_matches('\u{feff}'))
        .map_err(|problem| Error { kind: problem.kind, message: problem.message })?;
    // NaN is not equal to itself.
    let is_equal = read == *value || text.contains("NaN") && is_same(&read, value);
    if is_equal { Ok(text) } else { Err(Error::invalid("it holds a value that a file cannot")) }
}

fn splice<T: Model + DeserializeOwned>(user: &str, new: &T) -> Option<String> {
    // Loading may have tidied the caller's old value, and this needs what the text says.
    let written: T = from_ron("", user.trim_start_matches('\u{feff}')).ok()?;
    let root = Node::parse(user)?;
    let value = Splice { user, layout: Layout::new(user) }.value(&root, &written, new);
    Some([&user[..root.span.start], &value, &user[root.span.end..]].concat())
}

struct Splice<'a> {
    user: &'a str,
    layout: Layout<'a>,
}

impl Splice<'_> {
    /// The text for `new`, in place of the user's for `old`.
    fn value(&self, node: &Node, old: &dyn Reflect, new: &dyn Reflect) -> String {
        if is_same(old, new) {
            return self.user[node.span.clone()].to_owned();
        }
        let entries = match (new.shape(), old.downcast().zip(new.downcast())) {
            (_, Some((old, new))) => self.rows(node, old, new),
            (Shape::Optional(_), _) if old.child_count() + new.child_count() == 2 => {
                let old = old.child(0);
                let new = new.child(0);
                match &node.items[..] {
                    [only] if only.key.is_empty() && self.user[node.span.clone()].starts_with("Some") => {
                        vec![self.kept(node, 0, old, new)]
                    }
                    _ => return self.value(node, old, new),
                }
            }
            (Shape::Record(_) | Shape::Choice(_), _) if old.variant() == new.variant() => match new.fields() {
                [only] if only.name.is_empty() && matches!((only.shape)(), Shape::Record(_)) => {
                    return self.value(node, old.child(0), new.child(0));
                }
                _ => self.fields(node, old, new),
            },
            (Shape::List(_), _) => self.elements(node, old, new),
            (Shape::Map(_), _) => self.entries(node, old, new),
            _ => return self.layout.replace(node, &to_fragment(new)),
        };
        self.layout.refill(node, &entries)
    }

    /// A record keeps the user's order, and every field that they wrote, even at its default.
    fn fields(&self, node: &Node, old: &dyn Reflect, new: &dyn Reflect) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (place, item) in node.items.iter().enumerate() {
            let index = new.fields().iter().position(|field| field.name == item.key(self.user));
            entries.extend(index.map(|index| (index, self.kept(node, place, old.child(index), new.child(index)))));
        }
        for index in 0..new.child_count() {
            if entries.iter().all(|(known, _)| *known != index) && !new.is_default(index) {
                let place = entries.iter().rposition(|(known, _)| *known < index).map_or(0, |before| before + 1);
                entries.insert(place, (index, added(new, index)));
            }
        }
        entries.into_iter().map(|(_, entry)| entry).collect()
    }

    fn elements(&self, node: &Node, old: &dyn Reflect, new: &dyn Reflect) -> Vec<Entry> {
        let entry = |(index, source): (usize, Option<usize>)| match source {
            Some(place) => self.kept(node, place, old.child(place), new.child(index)),
            None => added(new, index),
        };
        align(&identities(old), &identities(new)).into_iter().enumerate().map(entry).collect()
    }

    fn entries(&self, node: &Node, old: &dyn Reflect, new: &dyn Reflect) -> Vec<Entry> {
        let entry = |(index, source): (usize, Option<usize>)| match source {
            Some(place) if old.key(place) == new.key(index) => {
                self.kept(node, place, old.child(place), new.child(index))
            }
            // A renamed entry, such as a state, keeps its comments where they are.
            Some(place) => {
                let item = &node.items[place];
                let value = self.value(&node.items[place].value, old.child(place), new.child(index));
                let key = to_line(&new.key(index).to_owned());
                Entry::Kept(place, [&key, &self.user[item.key.end..item.value.span.start], &value].concat())
            }
            None => added(new, index),
        };
        align(&identities(old), &identities(new)).into_iter().enumerate().map(entry).collect()
    }

    /// A row that the user left out stays out until it is painted on.
    fn rows(&self, node: &Node, old: &Grid, new: &Grid) -> Vec<Entry> {
        let number = |place: usize| Some((ron::from_str::<u32>(&node.items[place].key(self.user)).ok()?, place));
        let places: HashMap<_, _> = (0..node.items.len()).filter_map(number).collect();
        let entry = |row: u32| {
            let mut before = String::new();
            let mut after = String::new();
            write_row(old.row(row), &mut before);
            write_row(new.row(row), &mut after);
            match places.get(&row) {
                // The widest row sets the width, so after a change of size each is written in full.
                Some(&place) if old.size() != new.size() => Some(self.kept(node, place, &String::new(), &after)),
                Some(&place) => Some(self.kept(node, place, &before, &after)),
                None => {
                    (before != after || old.size() != new.size()).then(|| Entry::Added(format!("{row}: \"{after}\"")))
                }
            }
        };
        (0..new.size().1).filter_map(entry).collect()
    }

    fn kept(&self, node: &Node, place: usize, old: &dyn Reflect, new: &dyn Reflect) -> Entry {
        let item = &node.items[place];
        Entry::Kept(
            place,
            self.user[item.key.start..item.value.span.start].to_owned() + &self.value(&item.value, old, new),
        )
    }
}

fn added(parent: &dyn Reflect, index: usize) -> Entry {
    Entry::Added(key_text(parent, index) + &to_fragment(parent.child(index)))
}

pub(super) fn is_same(a: &dyn Reflect, b: &dyn Reflect) -> bool {
    to_line(a) == to_line(b)
}

/// What tells the children of a list or a map apart: a key, an id, or else the whole value.
pub(super) fn identities(parent: &dyn Reflect) -> Vec<String> {
    let identity = |index| match (parent.shape(), parent.child(index)) {
        (Shape::Map(_), _) => parent.key(index).to_owned(),
        (_, child) => to_line(child.field("id").unwrap_or(child)),
    };
    (0..parent.child_count()).map(identity).collect()
}

/// For each new child, the old one that it continues: one with its identity, or else the one that was in its place.
pub(super) fn align(old: &[String], new: &[String]) -> Vec<Option<usize>> {
    // Equal children are told apart by their places, counted from the nearer end.
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let old_end = old.len() - tail;
    let new_end = new.len() - tail;
    let mut places: HashMap<&str, VecDeque<usize>> = HashMap::new();
    (head..old_end).for_each(|place| places.entry(&old[place]).or_default().push_back(place));
    let middle = new[head..new_end].iter().map(|identity| places.get_mut(identity.as_str())?.pop_front());
    let mut sources: Vec<_> = (0..head).map(Some).chain(middle).chain((old_end..old.len()).map(Some)).collect();

    let mut free: HashSet<usize> = places.into_values().flatten().collect();
    let mut next = 0;
    for source in &mut sources {
        *source = source.or_else(|| free.take(&next));
        next = source.map_or(next, |place| place + 1);
    }
    sources
}
