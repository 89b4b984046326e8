//! What a stage was imported from.

use super::Map;
use crate::reflect::model;

/// A map as it was when it was last imported. Importing it again compares with this, to tell its changes from yours.
#[model]
pub struct Origin {
    /// The name of the map's file, without its extension.
    #[field(always)]
    pub file: String,
    /// Which of that file's levels it is, where there are several.
    pub level: String,
    /// What each kind of object became: enemy, ground, scenery or none.
    pub kinds: Map<String>,
    /// The kinds whose classes were made for them.
    pub stand_ins: Vec<String>,
    /// A fingerprint of each tileset's image.
    pub sheets: Map<u64>,
    /// A fingerprint of each layer's tiles.
    pub layers: Map<u64>,
    /// Each object as an event, with all of its properties, and its kind in place of a class.
    pub objects: Map<String>,
}
