//! Saving into a hand-written file: only what changed is rewritten, so comments and layout stay.
//!
//! Three texts are compared: the user's, and Curtain's own for the old value and for the new one. Where Curtain's
//! two agree, the user's stands.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use similar::{Algorithm, DiffOp};

use super::syntax::{Item, Node};
use super::{from_ron, to_ron};
use crate::reflect::Model;

/// The text of a file that holds `new`, as near as it can be to `existing`, which holds `old`.
///
/// The result is read back first. An error means that no text reads as `new`.
pub fn update<T: Model + DeserializeOwned>(existing: Option<(&str, &T)>, new: &T) -> Result<String, String> {
    let reads_back = |text: &String| from_ron::<T>("", text.trim_start_matches('\u{feff}')).map(|read| read == *new);
    let mut fresh = to_ron(new);
    if let Some((existing, old)) = existing {
        let (user, canonical) = (existing.trim_start_matches('\u{feff}'), to_ron(old));
        if user != canonical {
            let mark = &existing[..existing.len() - user.len()];
            let spliced = Splice { user, old: &canonical, new: &fresh }.whole().map(|text| format!("{mark}{text}"));
            if let Some(text) = spliced.filter(|text| reads_back(text) == Ok(true)) {
                return Ok(text);
            }
            // The layout is lost, but what people wrote in comments is not.
            let comments = Node::parse(user).map(|root| root.comments(user, 0..user.len())).unwrap_or_default();
            fresh = comments.into_iter().flat_map(|comment| [comment, "\n"]).collect::<String>() + &fresh;
        }
    }
    match reads_back(&fresh) {
        Ok(true) => Ok(fresh),
        Ok(false) => Err("it holds a value that a file cannot, such as NaN".to_owned()),
        Err(problem) => Err(problem.message),
    }
}

struct Splice<'a> {
    user: &'a str,
    old: &'a str,
    new: &'a str,
}

/// One item of the result, by its index in each text that has it.
#[derive(Clone, Copy)]
struct Match {
    user: Option<usize>,
    old: Option<usize>,
    new: Option<usize>,
}

/// The user's text around one item: its comments, and the space that sets it apart.
struct Surroundings<'a> {
    before: &'a str,
    /// From the value to the comma.
    before_comma: &'a str,
    /// The rest of its line.
    after: &'a str,
}

impl<'a> Splice<'a> {
    fn whole(&self) -> Option<String> {
        let (user, old, new) = (Node::parse(self.user)?, Node::parse(self.old)?, Node::parse(self.new)?);
        let mut out = self.user[..user.span.start].to_owned();
        self.value(&user, &old, &new, &mut out);
        Some(out + &self.user[user.span.end..])
    }

    fn value(&self, user: &Node, old: &Node, new: &Node, out: &mut String) {
        let user_text = &self.user[user.span.clone()];
        if self.old[old.span.clone()] == self.new[new.span.clone()] {
            return out.push_str(user_text);
        }
        let head = |text: &'a str, node: &Node| Some(&text[node.span.start..node.inside.as_ref()?.start]);
        match &user.inside {
            Some(inside) if head(self.new, new).is_some() && head(self.old, old) == head(self.new, new) => {
                out.push_str(&self.user[user.span.start..inside.start]);
                self.items(user, old, new, out);
                out.push_str(&self.user[inside.end..user.span.end]);
            }
            _ => {
                for comment in user.comments(self.user, user.span.clone()) {
                    out.extend([comment, if comment.contains("//") { self.line_end() } else { " " }]);
                }
                self.push_new(new.span.clone(), out);
            }
        }
    }

    fn items(&self, user: &Node, old: &Node, new: &Node, out: &mut String) {
        let (surroundings, mut tail) = self.surroundings(user);
        let matches = self.matches(user, old, new);
        let own_line = surroundings.iter().rev().find_map(|s| Some(&s.before[s.before.rfind('\n')? + 1..]));
        let mut margin = own_line.map(|line| &line[..line.len() - line.trim_start().len()]);
        let mut last_comma = user.items.last().is_some_and(|item| item.comma_end.is_some());
        if user.items.is_empty() && self.new[new.span.clone()].contains('\n') {
            // An empty list gets Curtain's layout.
            let line_before = |offset: usize| &self.new[self.new[..offset].rfind('\n').map_or(0, |at| at + 1)..offset];
            margin = new.items.first().map(|item| line_before(item.start)).filter(|line| line.trim().is_empty());
            last_comma = margin.is_some();
            if tail.is_empty() && last_comma {
                tail = &self.new[self.new[..new.span.end].rfind('\n').unwrap_or(0)..new.span.end - 1];
            }
        }

        let mut in_line_comment = false;
        for (position, found) in matches.iter().enumerate() {
            let around = found.user.map(|index| &surroundings[index]);
            match (around, margin) {
                (Some(around), _) if !in_line_comment || around.before.contains('\n') => out.push_str(around.before),
                (_, Some(margin)) => out.extend([self.line_end(), margin]),
                _ if in_line_comment => out.push_str(self.line_end()),
                _ => out.push_str(if position == 0 { "" } else { " " }),
            }
            self.item(*found, [user, old, new], out);
            out.push_str(around.map_or("", |around| around.before_comma));
            if last_comma || position + 1 < matches.len() {
                out.push(',');
            }
            out.push_str(around.map_or("", |around| around.after));
            in_line_comment = around.is_some_and(|around| around.after.contains("//"));
        }
        if in_line_comment && !tail.trim_start_matches([' ', '\t', '\r']).starts_with('\n') {
            out.push_str(self.line_end());
        }
        out.push_str(tail);
    }

    fn item(&self, found: Match, [user, old, new]: [&Node; 3], out: &mut String) {
        let pick = |node: &'_ Node, index: Option<usize>| index.filter(|index| *index < node.items.len());
        let (old, new) = (pick(old, found.old).map(|i| &old.items[i]), pick(new, found.new).map(|i| &new.items[i]));
        match (found.user.map(|index| &user.items[index]), old, new) {
            (Some(user), _, None) => out.push_str(&self.user[user.start..user.value.span.end]),
            (Some(user), old, Some(new)) => {
                out.push_str(&self.user[user.start..user.value.span.start]);
                // Without `old`, the user spelt out a default.
                let nothing = Node { span: 0..0, inside: None, items: Vec::new() };
                match old {
                    Some(old) => self.value(&user.value, &old.value, &new.value, out),
                    None if user.value.inside.is_some() && self.new[new.value.span.clone()].starts_with(['(', '{']) => {
                        out.push_str(
                            &self.user[user.value.span.start..user.value.inside.as_ref().map_or(0, |i| i.start)],
                        );
                        self.items(&user.value, &nothing, &new.value, out);
                        out.push_str(&self.user[user.value.span.end - 1..user.value.span.end]);
                    }
                    None => self.value(&user.value, &nothing, &new.value, out),
                }
            }
            (None, _, Some(new)) => self.push_new(new.start..new.value.span.end, out),
            (None, _, None) => {}
        }
    }

    /// The result's items, in order.
    fn matches(&self, user: &Node, old: &Node, new: &Node) -> Vec<Match> {
        if [user, old, new].iter().all(|node| node.items.iter().all(|item| item.key.is_none())) {
            let in_user = |index: &usize| *index < user.items.len();
            let pairs = self.align(old, new).into_iter().enumerate();
            return pairs.map(|(new, old)| Match { user: old.filter(in_user), old, new: Some(new) }).collect();
        }
        let (in_user, in_old, in_new) = (by_key(user), by_key(old), by_key(new));
        let matched = |item: &Item| {
            let find = |keys: &HashMap<&str, usize>| keys.get(item.key.as_deref()?).copied();
            Match { user: find(&in_user), old: find(&in_old), new: find(&in_new) }
        };
        if self.new[new.span.clone()].starts_with('{') {
            return new.items.iter().map(matched).collect();
        }
        // A record keeps the user's order, and the defaults that they spelt out.
        let mut matches: Vec<_> =
            user.items.iter().map(matched).filter(|m| m.new.is_some() || m.old.is_none()).collect();
        let unchanged = |m: &Match| {
            let texts =
                m.old.zip(m.new).map(|(o, n)| (old.items[o].value.span.clone(), new.items[n].value.span.clone()));
            texts.is_some_and(|(o, n)| self.old[o] == self.new[n])
        };
        for added in new.items.iter().map(matched).filter(|m| m.user.is_none() && !unchanged(m)) {
            let place = matches.iter().rposition(|m| m.new.is_some() && m.new < added.new).map_or(0, |at| at + 1);
            matches.insert(place, added);
        }
        matches
    }

    /// For each element of the new list, the old one that it continues: by id, by equal text, or by place.
    fn align(&self, old: &Node, new: &Node) -> Vec<Option<usize>> {
        let identities = |text: &'a str, list: &Node| -> Vec<&'a str> {
            let identity = |item: &Item| &text[item.value.item("id").unwrap_or(item).value.span.clone()];
            list.items.iter().map(identity).collect()
        };
        let (before, after) = (identities(self.old, old), identities(self.new, new));
        let mut source = vec![None; after.len()];
        let mut unused: HashMap<&str, Vec<usize>> = HashMap::new();
        let ops = similar::capture_diff_slices(Algorithm::Patience, &before, &after);
        for op in &ops {
            for (offset, index) in op.old_range().enumerate() {
                match op {
                    DiffOp::Equal { new_index, .. } => source[new_index + offset] = Some(index),
                    _ => unused.entry(before[index]).or_default().push(index),
                }
            }
        }
        for (source, identity) in source.iter_mut().zip(&after).filter(|(source, _)| source.is_none()) {
            *source = unused.get_mut(identity).and_then(Vec::pop);
        }
        for op in ops.iter().filter(|op| matches!(op, DiffOp::Replace { .. })) {
            let is_free =
                |index: &usize| unused[before[*index]].contains(index) && old.items[*index].value.item("id").is_none();
            let mut free = op.old_range().filter(is_free);
            for source in source[op.new_range()].iter_mut().filter(|source| source.is_none()) {
                *source = free.next();
            }
        }
        source
    }

    /// What surrounds each of the user's items, and the text after the last.
    fn surroundings(&self, user: &Node) -> (Vec<Surroundings<'a>>, &'a str) {
        let inside = user.inside.clone().unwrap_or_default();
        let mut cursor = inside.start;
        let mut all = Vec::new();
        for (index, item) in user.items.iter().enumerate() {
            let value_end = item.value.span.end;
            let end = item.comma_end.unwrap_or(value_end);
            let gap = &self.user[end..user.items.get(index + 1).map_or(inside.end, |next| next.start)];
            let line = gap.find(['\r', '\n']).map_or("", |at| &gap[..at]);
            let after = if line.contains("/*") && !line.contains("*/") { "" } else { line };
            let before_comma = &self.user[value_end..item.comma_end.map_or(end, |end| end - 1)];
            all.push(Surroundings { before: &self.user[cursor..item.start], before_comma, after });
            cursor = end + after.len();
        }
        (all, &self.user[cursor..inside.end])
    }

    fn push_new(&self, span: std::ops::Range<usize>, out: &mut String) {
        out.push_str(&self.new[span].replace('\n', self.line_end()));
    }

    fn line_end(&self) -> &'static str {
        if self.user.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" }
    }
}

fn by_key(node: &Node) -> HashMap<&str, usize> {
    node.items.iter().enumerate().filter_map(|(index, item)| Some((item.key.as_deref()?, index))).collect()
}
