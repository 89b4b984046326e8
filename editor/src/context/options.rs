//! What the editor remembers between runs.

use std::path::Path;

use curtain_shared::reflect::model;

use crate::edits::tiles::Layers;

/// What the editor remembers between runs.
#[model]
pub struct Options {
    /// The projects that were opened, the latest first. An empty name is the sample.
    pub recent: Vec<String>,
    /// The stage that was open in the latest project.
    pub stage: String,
    /// The replay that was saved last.
    pub last_replay: String,
    /// The system that a game was last exported for.
    pub last_target: String,
    /// The light theme is on.
    pub light: bool,
    /// The project tree and the palette show.
    #[field(default = true)]
    pub project_panel: bool,
    /// The playtest shows.
    #[field(default = true)]
    pub playtest_panel: bool,
    /// The inspector shows.
    #[field(default = true)]
    pub inspector_panel: bool,
    /// The timeline and its tabs show.
    #[field(default = true)]
    pub bottom_panel: bool,
    /// Selecting, picking and erasing tiles work on all layers at once.
    pub all_layers: bool,
    /// The map has a grid.
    pub grid: bool,
    /// Events snap to half cells.
    #[field(default = true)]
    pub snap: bool,
    /// The playtest shows hitboxes.
    pub hitboxes: bool,
    /// The playtest shows every enemy's path, and not only the selected ones'.
    pub paths: bool,
    /// The playtest shows enemies' states, and counts.
    pub states: bool,
    /// The paused playtest shows where things go next.
    #[field(default = true)]
    pub trails: bool,
    /// The playtest shows where it is dangerous.
    pub heat_map: bool,
    /// The playtest shows where bots and testers have died.
    pub deaths: bool,
    /// Bots play in the background, for the timeline's lane of difficulty.
    #[field(default = true)]
    pub survey: bool,
}

/// An option that a command switches on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toggle {
    ProjectPanel,
    PlaytestPanel,
    InspectorPanel,
    BottomPanel,
    Hitboxes,
    Paths,
    States,
    Trails,
    HeatMap,
    Deaths,
    Survey,
    LightTheme,
    AllLayers,
    Grid,
    Snap,
}

impl Options {
    pub const FILE: &str = "editor.ron";
    const MOST_RECENT: usize = 10;

    pub fn flag(&mut self, toggle: Toggle) -> &mut bool {
        match toggle {
            Toggle::ProjectPanel => &mut self.project_panel,
            Toggle::PlaytestPanel => &mut self.playtest_panel,
            Toggle::InspectorPanel => &mut self.inspector_panel,
            Toggle::BottomPanel => &mut self.bottom_panel,
            Toggle::Hitboxes => &mut self.hitboxes,
            Toggle::Paths => &mut self.paths,
            Toggle::States => &mut self.states,
            Toggle::Trails => &mut self.trails,
            Toggle::HeatMap => &mut self.heat_map,
            Toggle::Deaths => &mut self.deaths,
            Toggle::Survey => &mut self.survey,
            Toggle::LightTheme => &mut self.light,
            Toggle::AllLayers => &mut self.all_layers,
            Toggle::Grid => &mut self.grid,
            Toggle::Snap => &mut self.snap,
        }
    }

    /// What selecting, picking and erasing work on, while a layer is the current one.
    pub fn layers(&self, current: usize) -> Layers {
        if self.all_layers { Layers::All } else { Layers::One(current) }
    }

    pub fn note_opened(&mut self, path: Option<&Path>) {
        let name = path.map(|path| path.to_string_lossy().into_owned()).unwrap_or_default();
        if self.recent.first() != Some(&name) {
            self.stage.clear();
        }
        self.recent.retain(|known| *known != name);
        self.recent.insert(0, name);
        self.recent.truncate(Self::MOST_RECENT);
    }
}
