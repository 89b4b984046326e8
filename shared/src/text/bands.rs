//! Lines such as `// rows 40 to 59` in a stage's list of events.
//!
//! Git cannot merge two lines that were added at one place. These lines give each part of a stage a place of its own.
//! A new file gets them, and one that has them keeps them up to date.

use super::layout::{line_end, rest_of_line};
use super::scan::{self, Kind};
use super::syntax::{Item, Node};
use crate::limits;
use crate::model::Stage;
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
        stage.events.iter().map(|event| (event.id.as_str(), event.at.1 as u32 / ROWS))
    }
    let stages = old.downcast::<Stage>().zip(new.downcast::<Stage>());
    stages.is_some_and(|(old, new)| old.rows == new.rows && places(old).eq(places(new)))
}

fn with_bands(text: &str, stage: &Stage) -> Option<String> {
    let root = Node::parse(text)?;
    let list = &root.item(text, "events")?.value;
    let gaps = list.inside.into_iter().chain(list.items.iter().map(Item::end));
    let rows = stage.events.iter().map(|event| event.at.1 as u32).chain([0]);
    let mut bands = (0..stage.rows.clamp(1, limits::MAP_ROWS)).step_by(ROWS as usize).rev().peekable();
    let mut out = String::new();
    let mut copied = 0;
    for (gap, row) in gaps.zip(rows) {
        let end = gap + rest_of_line(&text[gap..]).len();
        if text[end..].starts_with(line_end(text)) {
            out.push_str(&text[copied..end]);
            copied = end;
            while let Some(top) = bands.next_if(|top| row < top + ROWS || top + ROWS >= stage.rows) {
                out.extend([line_end(text), MARGIN, &label(top)]);
            }
        }
    }
    Some(out + &text[copied..])
}

pub(super) fn remove(text: &str) -> String {
    let is_label = |comment: &str| {
        comment.split(' ').nth(2).and_then(|top| top.parse().ok()).is_some_and(|top| label(top) == comment)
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

fn label(top: u32) -> String {
    format!("// rows {top} to {}", top.saturating_add(ROWS - 1))
}
