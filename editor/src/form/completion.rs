//! The names and functions that could finish the word that is being typed in a formula.

use std::ops::Range;

use curtain_shared::formula::{FUNCTIONS, is_name_letter};
use curtain_shared::inherit::Resolved;

const MOST_OFFERS: usize = 7;

pub struct Offer<'a> {
    /// What takes the word's place.
    pub text: String,
    pub label: String,
    pub help: &'a str,
}

/// The bytes of the word that the cursor, which counts letters, is in or after.
pub fn word_at(text: &str, cursor: usize) -> Range<usize> {
    let at = text.char_indices().nth(cursor).map_or(text.len(), |(at, _)| at);
    let start = text[..at].trim_end_matches(is_name_letter).len();
    start..text.len() - text[at..].trim_start_matches(is_name_letter).len()
}

/// Those that start with the word come first, then those with a part that does, such as `ship.angle` for "an".
pub fn offers<'a>(scope: &Resolved<'a>, word: &str) -> Vec<Offer<'a>> {
    if !word.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') {
        return Vec::new();
    }
    let names = scope.formula_names().map(|(name, help)| Offer { text: name.to_owned(), label: name.to_owned(), help });
    let functions = FUNCTIONS.iter().map(|function| Offer {
        text: format!("{}(", function.name),
        label: format!("{}({})", function.name, function.arguments),
        help: function.help,
    });
    let fits = |text: &str| text.starts_with(word) || text.split(['.', '_']).any(|part| part.starts_with(word));
    let mut found: Vec<_> = names.chain(functions).filter(|offer| fits(&offer.text)).collect();
    found.sort_by_key(|offer| (offer.text != word, !offer.text.starts_with(word)));
    found.truncate(MOST_OFFERS);
    if matches!(&found[..], [only] if only.text == word) {
        found.clear();
    }
    found
}
