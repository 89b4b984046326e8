//! The names in a formula's text, found without parsing it, so that one with an error can still follow a rename.

use std::ops::Range;

use super::SpawnName;
use super::parse::is_digit;

pub fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '.'
}

/// Whether formulas could read a parameter or a variable of this name.
pub fn is_free_name(name: &str) -> bool {
    let is_taken = SpawnName::find(name).is_some() || ["pi", "true", "false"].contains(&name) || name.contains('.');
    !is_taken && name.chars().all(is_name_letter) && name.starts_with(|letter: char| !letter.is_numeric())
}

/// The words of a formula that may name a parameter or a variable.
pub fn names_in(text: &str) -> impl Iterator<Item = &str> {
    operand_names(text).into_iter().map(|span| &text[span]).filter(|name| is_free_name(name))
}

/// The formula with one name replaced, and all else as it was typed.
pub fn rename_in(text: &str, from: &str, to: &str) -> String {
    let mut renamed = text.to_owned();
    for span in operand_names(text).into_iter().rev() {
        if text[span.clone()] == *from {
            renamed.replace_range(span, to);
        }
    }
    renamed
}

/// Where the words are that are neither numbers, functions nor operators.
fn operand_names(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut follows_operand = false;
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        if !is_name_letter(first) {
            follows_operand = first == ')' || first.is_whitespace() && follows_operand;
            start += first.len_utf8();
            continue;
        }
        let after = text[start..].trim_start_matches(if is_digit(first) { is_digit } else { is_name_letter });
        let span = start..text.len() - after.len();
        let is_operator = follows_operand && ["and", "or"].contains(&&text[span.clone()]);
        let is_function = after.trim_start().starts_with('(');
        follows_operand = !is_operator;
        start = span.end;
        if !is_digit(first) && !is_operator && !is_function {
            spans.push(span);
        }
    }
    spans
}
