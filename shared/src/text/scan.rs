//! Tells a RON text's strings and comments from the rest.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Space,
    Comment,
    /// With its quotes.
    Text,
    /// A name or a number.
    Word,
    /// A bracket, a comma or a colon.
    Mark(u8),
}

/// The pieces of any text, even one that is not RON, by their byte offsets. Each space is one.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (Kind, Range<usize>)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (kind, length) = token(&text[start..])?;
        start += length;
        Some((kind, start - length..start))
    })
}

/// The tokens without space and comments.
pub(super) fn code(text: &str) -> impl Iterator<Item = (Kind, Range<usize>)> {
    tokens(text).filter(|(kind, _)| !matches!(kind, Kind::Space | Kind::Comment))
}

pub(super) fn comments(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter(|(kind, _)| *kind == Kind::Comment).map(|(_, span)| &text[span])
}

/// The first piece, and its length.
fn token(rest: &str) -> Option<(Kind, usize)> {
    const MARKS: &str = "()[]{},:";
    // ron counts the two direction marks as space.
    let is_space = |letter: char| letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{feff}');
    let first = rest.chars().next()?;
    Some(match first {
        _ if is_space(first) => (Kind::Space, first.len_utf8()),
        _ if MARKS.contains(first) => (Kind::Mark(first as u8), 1),
        '"' => (Kind::Text, string(rest)),
        'r' if let Some(length) = raw_string(rest) => (Kind::Text, length),
        '/' if rest.starts_with("//") => (Kind::Comment, rest.lines().next()?.len()),
        '/' if rest.starts_with("/*") => (Kind::Comment, block_comment(rest)),
        _ => {
            let ends = |letter: char| is_space(letter) || MARKS.contains(letter) || letter == '/' || letter == '"';
            (Kind::Word, rest.find(ends).unwrap_or(rest.len()).max(1))
        }
    })
}

fn string(rest: &str) -> usize {
    let mut quotes = rest.match_indices('"').skip(1).map(|(at, _)| at);
    let is_closing = |at: &usize| rest[..*at].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 0;
    quotes.find(is_closing).map_or(rest.len(), |at| at + 1)
}

fn raw_string(rest: &str) -> Option<usize> {
    let body = rest[1..].trim_start_matches('#').strip_prefix('"')?;
    let opening = rest.len() - body.len();
    let closing = format!("\"{}", &rest[1..opening - 1]);
    Some(body.find(&closing).map_or(rest.len(), |at| opening + at + closing.len()))
}

fn block_comment(rest: &str) -> usize {
    let mut depth = 1;
    let mut at = 2;
    while depth > 0 && at < rest.len() {
        match rest.as_bytes()[at..] {
            [b'/', b'*', ..] => {
                depth += 1;
                at += 2;
            }
            [b'*', b'/', ..] => {
                depth -= 1;
                at += 2;
            }
            _ => at += 1,
        }
    }
    at
}
