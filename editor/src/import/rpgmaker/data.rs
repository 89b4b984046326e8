//! The parts of RPG Maker's JSON files that the import reads.

use curtain_shared::text::whole_number;
use serde::Deserialize;
use serde_json::Value as Json;

pub type Object = serde_json::Map<String, Json>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Map {
    pub display_name: String,
    pub note: String,
    #[serde(deserialize_with = "whole_number")]
    pub width: u32,
    #[serde(deserialize_with = "whole_number")]
    pub height: u32,
    /// Bit 0 loops vertically, and bit 1 horizontally.
    #[serde(deserialize_with = "whole_number")]
    pub scroll_type: u32,
    #[serde(deserialize_with = "whole_number")]
    pub tileset_id: u32,
    pub autoplay_bgm: bool,
    pub bgm: Json,
    pub autoplay_bgs: bool,
    pub bgs: Json,
    pub parallax_name: String,
    pub parallax_loop_x: bool,
    pub parallax_loop_y: bool,
    pub parallax_sx: f64,
    pub parallax_sy: f64,
    /// Six planes of cells: four of tiles, then shadows, then regions.
    pub data: Vec<Option<f64>>,
    events: Vec<Option<Event>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Event {
    #[serde(deserialize_with = "whole_number")]
    pub id: u32,
    pub note: String,
    pub x: f64,
    pub y: f64,
    pub pages: Vec<Page>,
}

/// A page of a map's event, or a common event.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Page {
    pub image: Object,
    pub list: Vec<Command>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Command {
    #[serde(deserialize_with = "whole_number")]
    pub code: u32,
    pub parameters: Json,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tileset {
    /// The sheets A1 to A5, then B to E.
    pub tileset_names: Vec<String>,
    /// By tile id.
    pub flags: Vec<Option<f64>>,
}

/// The plugin's own file.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Config {
    pub players: Vec<Option<Object>>,
    pub enemies: Vec<Option<Object>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Plugin {
    pub name: String,
    pub status: bool,
    pub parameters: Object,
}

impl Map {
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().flatten()
    }

    pub fn cell(&self, plane: usize, column: u32, row: u32) -> u32 {
        let index = (plane * self.height as usize + row as usize) * self.width as usize + column as usize;
        self.data.get(index).copied().flatten().map_or(0, |id| id as u32)
    }
}

impl Command {
    pub fn text(&self, index: usize) -> &str {
        self.parameters[index].as_str().unwrap_or("")
    }
}
