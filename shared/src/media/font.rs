//! Fonts, which are checked here and drawn by the window.

use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

use super::{AssetKind, MediaError};

/// The window reads a font with the same library, and cannot go on from one that fails there.
pub fn verify(bytes: &[u8]) -> Result<(), MediaError> {
    let Ok(font) = FontRef::from_index(bytes, 0) else {
        return Err(MediaError::unread_content(AssetKind::Font, bytes));
    };
    let is_whole = |table: &skrifa::raw::TableRecord| font.table_data(table.tag()).is_some();
    if !font.table_directory().table_records().iter().all(is_whole) {
        return Err(MediaError::Incomplete);
    }
    if !font.charmap().has_map() || font.outline_glyphs().format().is_none() {
        return Err(MediaError::Damaged("it has no outlines of letters.".to_owned()));
    }
    Ok(())
}

pub fn can_draw(font: &[u8], letter: char) -> bool {
    FontRef::from_index(font, 0).is_ok_and(|font| font.charmap().map(letter).is_some())
}

/// The copyright and the licence that a font states within itself.
pub fn notices(font: &[u8]) -> Vec<String> {
    let Ok(font) = FontRef::from_index(font, 0) else { return Vec::new() };
    let entries = [StringId::COPYRIGHT_NOTICE, StringId::LICENSE_DESCRIPTION, StringId::LICENSE_URL];
    entries
        .into_iter()
        .filter_map(|id| font.localized_strings(id).english_or_first())
        .map(|it| it.to_string())
        .collect()
}
