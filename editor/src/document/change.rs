//! What one step of history did to one part.

use curtain_shared::files::{Version, WorkingCopy, renames};
use curtain_shared::part::{Content, Part};

pub struct Change {
    before: State,
    after: State,
}

/// The two states of a change have different parts if it is a rename.
struct State {
    part: Part,
    version: Version,
}

/// The part has changed on disk since, in a way that this would have overwritten.
pub struct LeftAlone(pub Part);

impl Change {
    pub fn all_between(before: &WorkingCopy, after: &WorkingCopy) -> Vec<Self> {
        let mut pairs = renames(before.project(), after.project());
        let renamed: Vec<_> = pairs.iter().flat_map(|(from, to)| [from.clone(), to.clone()]).collect();
        let others = before.differing(after).into_iter().filter(|part| !renamed.contains(part));
        pairs.extend(others.map(|part| (part.clone(), part)));
        let state = |part: Part, copy: &WorkingCopy| State { version: copy.version(&part), part };
        pairs.into_iter().map(|(from, to)| Self { before: state(from, before), after: state(to, after) }).collect()
    }

    pub fn undo(&self, copy: &mut WorkingCopy) -> Result<(), LeftAlone> {
        apply(&self.after, &self.before, copy)
    }

    pub fn redo(&self, copy: &mut WorkingCopy) -> Result<(), LeftAlone> {
        apply(&self.before, &self.after, copy)
    }
}

fn apply(from: &State, to: &State, copy: &mut WorkingCopy) -> Result<(), LeftAlone> {
    let now = copy.version(&from.part);
    if from.part != to.part {
        if now.content.is_none() || to.part.is_in(copy.project()) {
            return Err(LeftAlone(from.part.clone()));
        }
        copy.set_version(&from.part, Version::default());
        copy.set_version(&to.part, now.clone());
    }
    let merged = merge(&from.version, &to.version, now).ok_or_else(|| LeftAlone(to.part.clone()))?;
    copy.set_version(&to.part, merged);
    Ok(())
}

/// What `now` becomes with the change from `from` to `to`. It differs from `from` by what has come from the disk.
fn merge(from: &Version, to: &Version, now: Version) -> Option<Version> {
    let content = match (&from.content, &to.content, &now.content) {
        (Some(base), Some(ours), Some(theirs)) => Some(Content::merge(base, ours, theirs)?),
        _ if now.content == to.content => return Some(now),
        _ if now.content == from.content => to.content.clone(),
        _ => return None,
    };
    if from.text == to.text && content.is_some() {
        return Some(Version { content, text: now.text });
    }
    // The text is replaced or removed, which must not take a comment from the disk along.
    if !now.has_same_comments(from) {
        return None;
    }
    Some(Version { content, text: to.text.clone() })
}
