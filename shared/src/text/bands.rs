//! Lines such as `// rows 40 to 59` in a stage's list of events.
//!
//! Git cannot merge two lines that were added at one place. These lines give each part of a stage a place of its own.
//! A new file gets them, and one that has them keeps them up to date.

use super::layout::{line_end, rest_of_line};
use super::scan::{self, Kind};
use super::syntax::{Item, Node};
use crate::model::{Event, Orientation, Stage};
use crate::reflect::Reflect;

/// About one screen.
const ROWS: u32 = 20;
const MARGIN: &str = "        ";

/// The text with its bands, if it is a stage's.
pub(super) fn add(text: String, value: &dyn Reflect) -> String {
    value.downcast().and_then(|stage| with_bands(&text, stage)).unwrap_or(text)
}

/// Whether two versions of a stage have the same events in the same bands.
pub(super) fn agree(old: &dyn Reflect, new: &dyn Reflect) -> bool {
    fn places(stage: &Stage) -> impl Iterator<Item = (&str, u32)> {
        stage.events.iter().map(|event| (event.id.as_str(), line_of(stage, event) / ROWS))
    }
    let stages = old.downcast::<Stage>().zip(new.downcast::<Stage>());
    stages.is_some_and(|(old, new)| old.axes() == new.axes() && places(old).eq(places(new)))
}

fn with_bands(text: &str, stage: &Stage) -> Option<String> {
    let list = Node::of_field(text, "events")?;
    let gaps = list.inside.into_iter().chain(list.items.iter().map(Item::end));
    let length = stage.upright_size().1.max(1);
    let mut bands: Vec<_> = (0..length).step_by(ROWS as usize).collect();
    let goes_up = stage.scrolls == Orientation::Up;
    if goes_up {
        bands.reverse();
    }
    let mut bands = bands.into_iter().peekable();
    let has_reached =
        |line: u32, top: u32| if goes_up { line < top + ROWS || top + ROWS >= length } else { line >= top };
    let lines = stage.events.iter().map(|event| line_of(stage, event)).chain([if goes_up { 0 } else { length }]);
    let mut out = String::new();
    let mut copied = 0;
    for (gap, line) in gaps.zip(lines) {
        let end = gap + rest_of_line(&text[gap..]).len();
        if text[end..].starts_with(line_end(text)) {
            out.push_str(&text[copied..end]);
            copied = end;
            while let Some(top) = bands.next_if(|top| has_reached(line, *top)) {
                out.extend([line_end(text), MARGIN, &label(stage.scrolls, top)]);
            }
        }
    }
    Some(out + &text[copied..])
}

pub(super) fn remove(text: &str) -> String {
    let is_label = |comment: &str| {
        let Some(Ok(top)) = comment.split(' ').nth(2).map(str::parse) else { return false };
        comment == label(Orientation::Up, top) || comment == label(Orientation::Right, top)
    };
    let mut out = String::with_capacity(text.len());
    for (kind, span) in scan::tokens(text) {
        let token = &text[span];
        if kind == Kind::Comment
            && is_label(token)
            && let Some(before) = out.trim_end_matches([' ', '\t']).strip_suffix('\n')
        {
            out.truncate(before.strip_suffix('\r').unwrap_or(before).len());
        } else {
            out.push_str(token);
        }
    }
    out
}

/// An event's row, or its column on a sideways stage.
fn line_of(stage: &Stage, event: &Event) -> u32 {
    stage.scrolls.swap(event.at).1 as u32
}

fn label(orientation: Orientation, top: u32) -> String {
    format!("// {}s {top} to {}", orientation.line_name(), top.saturating_add(ROWS - 1))
}
