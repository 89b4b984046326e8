//! What the menus show and change: the game, the saves, and the way that it is being played.

use curtain_runtime::Setup;
use curtain_shared::model::{Project, Ranks};
use curtain_view::preferences::Preferences;

use crate::arcade::Attempt;
use crate::game_file::GameFile;
use crate::platform::KeptRuns;
use crate::play::Play;
use crate::preview::Preview;
use crate::progress::Progress;
use crate::records::Records;
use crate::saved::Saved;

pub struct Session {
    pub file: GameFile,
    pub progress: Saved<Progress>,
    pub records: Saved<Records>,
    pub preferences: Saved<Preferences>,
    pub kept_runs: KeptRuns,
    pub preview: Option<Preview>,
    pub mode: Mode,
    /// The arcade run that is under way, or that has just ended.
    pub attempt: Option<Attempt>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Campaign,
    Arcade,
    Practice,
    /// The table of best runs, and their replays.
    Table,
}

impl Session {
    pub fn project(&self) -> &Project {
        &self.file.game.project
    }

    pub fn difficulty(&self) -> &str {
        self.progress.difficulty(self.project())
    }

    /// Whether a tester is playing it.
    pub fn is_testers(&self, play: &Play) -> bool {
        self.project().settings.for_testers && play.recording.is_none()
    }

    /// Without a campaign nothing could unlock a ship, so all are open.
    pub fn has_ship(&self, ship: &str) -> bool {
        let settings = &self.project().settings;
        let is_on_trial = settings.for_testers && self.mode == Mode::Practice;
        is_on_trial || !settings.modes.campaign || self.progress.has_ship(self.project(), ship)
    }

    /// The shop's upgrades stay out of the arcade run, so that its scores can be compared, and out of practice for it.
    pub fn ranks(&self, ship: &str) -> Ranks {
        match self.project().ships.get(ship) {
            Some(ship) if self.mode != Mode::Campaign => ship.ranks,
            _ => self.progress.ranks(self.project(), ship),
        }
    }

    /// Whether practice can begin where this setup does.
    pub fn has_reached(&self, start: &Setup) -> bool {
        if self.project().settings.for_testers {
            return true;
        }
        let is_first = self.project().arcade_stages().first() == Some(&start.stage.as_str());
        // The campaign may have been played before the game had any practice.
        let has_played = self.progress.records.iter().any(|record| record.stage == start.stage);
        self.records.reached_at(start).is_some() || start.card.is_none() && (is_first || has_played)
    }

    /// A start with this ship, at the place that `start` names.
    pub fn setup(&self, start: &Setup, ship: &str) -> Setup {
        let difficulty = self.difficulty();
        let mut ranks = self.ranks(ship);
        if let (Mode::Practice, Some(reached)) = (self.mode, self.records.reached_at(start)) {
            ranks.power = ranks.power.max(reached.power);
        }
        let best_score = match self.mode {
            Mode::Campaign => self.progress.best_score(&start.stage, difficulty).unwrap_or(0),
            Mode::Arcade => self.records.best_score(difficulty),
            Mode::Practice | Mode::Table => 0,
        };
        Setup {
            ship: ship.to_owned(),
            ranks: Some(ranks),
            difficulty: difficulty.to_owned(),
            best_score,
            ..start.clone()
        }
    }
}
