//! Puts new text among a person's own, with their comments, margins and line ends.

use super::scan::{self, Kind};
use super::syntax::Node;

pub(super) struct Layout<'a> {
    user: &'a str,
    line_end: &'static str,
}

/// The text of one item between brackets.
pub(super) enum Entry {
    /// In place of the user's item at this index, whose comments go with it.
    Kept(usize, String),
    /// In Curtain's layout, with no margin.
    Added(String),
}

/// The space and comments around one item.
#[derive(Clone, Copy, Default)]
struct Surroundings<'a> {
    before: &'a str,
    before_comma: &'a str,
    /// The rest of its line.
    after: &'a str,
}

impl<'a> Layout<'a> {
    pub fn new(user: &'a str) -> Self {
        Self { user, line_end: line_end(user) }
    }

    /// The text that takes a value's place, after any comments from inside it.
    pub fn replace(&self, node: &Node, text: &str) -> String {
        let new_line = self.new_line(node.span.start);
        set_apart(&self.user[node.span.clone()], &new_line) + &text.replace('\n', &new_line)
    }

    /// A value with these items between its brackets. The comments of the items that are gone stay behind.
    pub fn refill(&self, node: &Node, entries: &[Entry]) -> String {
        let (opening, around, closing) = self.dissect(node);
        let mut is_kept = vec![false; around.len()];
        for entry in entries {
            if let Entry::Kept(place, _) = entry {
                is_kept[*place] = true;
            }
        }
        let outer_line = self.new_line(node.span.start);
        let on_own_line = node.items.iter().zip(&around).rfind(|(_, around)| around.before.contains('\n'));
        let is_tall = on_own_line.is_some() || around.is_empty() && closing.contains('\n');
        let new_line = match on_own_line {
            Some((item, _)) => self.new_line(item.key.start),
            None if is_tall => format!("{outer_line}    "),
            None => outer_line,
        };
        let has_last_comma = node.items.last().map_or(is_tall, |item| item.comma.is_some());
        // The comments of the removed items that come just before this place.
        let orphans = |place: usize| {
            let first = is_kept[..place].iter().rposition(|is_kept| *is_kept).map_or(0, |kept| kept + 1);
            let with_surroundings = |place: usize| {
                let item = &node.items[place];
                let Surroundings { before, after, .. } = around[place];
                &self.user[item.key.start - before.len()..item.end() + after.len()]
            };
            (first..place).flat_map(move |place| scan::comments(with_surroundings(place)))
        };

        let mut out = Out {
            text: self.user[node.span.start..node.inside.unwrap_or(node.span.start)].to_owned(),
            new_line: &new_line,
            in_comment: false,
        };
        out.push_gap(opening);
        for (position, entry) in entries.iter().enumerate() {
            let space = if position == 0 { "" } else { " " };
            let mut own = Surroundings { before: if is_tall { &new_line } else { space }, ..Surroundings::default() };
            match entry {
                Entry::Kept(place, text) => {
                    orphans(*place).for_each(|comment| out.push_gap(&[own.before, comment].concat()));
                    own = around[*place];
                    let changes_end = (*place == 0) != (position == 0) && own.before.trim_matches(' ').is_empty();
                    out.push_gap(if changes_end { space } else { own.before });
                    out.push(text);
                }
                Entry::Added(text) => {
                    out.push_gap(own.before);
                    out.push(&text.replace('\n', &new_line));
                }
            }
            out.push_gap(own.before_comma);
            if has_last_comma || position + 1 < entries.len() {
                out.push(",");
            }
            out.push_gap(own.after);
        }
        orphans(around.len())
            .for_each(|comment| out.push_gap(&[if is_tall { &new_line } else { " " }, comment].concat()));
        out.push(closing);
        out.text
    }

    /// The rest of the opening bracket's line, what is around each item, and all that follows the last.
    fn dissect(&self, node: &Node) -> (&'a str, Vec<Surroundings<'a>>, &'a str) {
        let inside = node.inside.unwrap_or(node.span.start);
        let opening = rest_of_line(&self.user[inside..node.span.end]);
        let mut cursor = inside + opening.len();
        let surroundings = |item: &super::syntax::Item| {
            let before = &self.user[cursor..item.key.start];
            let after = rest_of_line(&self.user[item.end()..]);
            cursor = item.end() + after.len();
            let before_comma = &self.user[item.value.span.end..item.comma.unwrap_or(item.value.span.end)];
            Surroundings { before, before_comma, after }
        };
        let around = node.items.iter().map(surroundings).collect();
        (opening, around, &self.user[cursor..node.span.end])
    }

    /// A line end, and the margin of the line that an offset is in.
    fn new_line(&self, offset: usize) -> String {
        let line = self.user[..offset].rsplit('\n').next().unwrap_or("");
        [self.line_end, &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]].concat()
    }
}

/// Text in which nothing can end up inside a `//` comment.
struct Out<'a> {
    text: String,
    new_line: &'a str,
    in_comment: bool,
}

impl Out<'_> {
    fn push(&mut self, text: &str) {
        if !text.is_empty()
            && std::mem::take(&mut self.in_comment)
            && !text.starts_with('\n')
            && !text.starts_with("\r\n")
        {
            self.text.push_str(self.new_line);
        }
        self.text.push_str(text);
    }

    /// For space and comments.
    fn push_gap(&mut self, gap: &str) {
        self.push(gap);
        self.in_comment |= scan::tokens(gap).last().is_some_and(|(_, span)| gap[span].starts_with("//"));
    }
}

pub(super) fn line_end(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" }
}

/// The space and comments with which a text starts, if its line holds nothing else.
pub(super) fn rest_of_line(text: &str) -> &str {
    let gap = scan::tokens(text).take_while(|(kind, _)| matches!(kind, Kind::Space | Kind::Comment));
    let end =
        gap.map(|(_, span)| span.start).find(|at| text[*at..].starts_with('\n') || text[*at..].starts_with("\r\n"));
    &text[..end.unwrap_or(0)]
}

/// The comments of a text, each with what has to follow it.
fn set_apart(text: &str, new_line: &str) -> String {
    scan::comments(text).flat_map(|comment| [comment, if comment.starts_with("//") { new_line } else { " " }]).collect()
}
