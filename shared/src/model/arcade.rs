//! The ways to play a game, and its arcade run.

use super::{Page, Project};
use crate::reflect::model;

/// What the player's title screen offers.
#[model]
pub struct Modes {
    /// Stages are played one at a time, and earn unlocks and money for the shop.
    #[field(default = true)]
    pub campaign: bool,
    /// One run through the stages, with a table of the best.
    pub arcade: bool,
    /// Any stage or boss card that has been reached can be played alone, for nothing.
    pub practice: bool,
}

/// One run through the stages, which carries score, lives, Power and variables from each to the next.
#[model]
pub struct Arcade {
    /// Its stages, in order. With none listed, it has all of the game's.
    #[field(refers = Stage, empty = "every stage")]
    pub stages: Vec<String>,
    /// The first starts the run. Each other continues a lost one on the spot, with new lives and a score of 0.
    #[field(default = 3, min = 1, max = 99)]
    pub credits: u32,
    /// What is said once the last stage is won.
    pub ending: Vec<Page>,
    /// Who made the game. It rolls by after the ending.
    #[field(multiline, label = "Staff roll")]
    pub staff: String,
    /// Plays during both, in place of the menus' music.
    #[field(refers = Sound, empty = "the menus'")]
    pub ending_music: String,
}

impl Project {
    /// As it is exported for testers, or for everyone.
    pub fn for_testers(&self, for_testers: bool) -> Self {
        let mut project = self.clone();
        project.settings.for_testers = for_testers;
        project
    }

    /// The stages of an arcade run, each once.
    pub fn arcade_stages(&self) -> Vec<&str> {
        let listed = self.settings.arcade.stages.iter().filter(|name| self.stages.contains_key(*name));
        let listed: indexmap::IndexSet<&str> = listed.map(String::as_str).collect();
        if listed.is_empty() { self.stage_names() } else { listed.into_iter().collect() }
    }
}
