//! The menus. Each draws itself and says where to go next.

mod hangar;
mod options;
mod stage;
mod start;
mod words;

use curtain_runtime::Setup;
use curtain_runtime::game::ShipId;
use curtain_view::preferences::{Control, Preferences};

pub use stage::{Report, over_stage};

use crate::game_file::GameFile;
use crate::play::Play;
use crate::preview::Preview;
use crate::progress::Progress;
use crate::saved::Saved;
use crate::widgets::{Canvas, Cursor, Row};

/// What the menus show and change.
pub struct Session {
    pub file: GameFile,
    pub progress: Saved<Progress>,
    pub preferences: Saved<Preferences>,
    pub preview: Option<Preview>,
}

pub enum Menu {
    Title,
    Difficulty,
    Stages,
    Ships {
        stage: String,
    },
    /// With the place of the ship on show.
    Shop(usize),
    Options,
    /// With the control that waits for its new key.
    Controls(Option<Control>),
    Pause,
    Results,
}

pub enum Go {
    /// The menu has changed something, and stays.
    Stay,
    To(Menu),
    Back,
    Play(Box<Setup>),
    GiveUp,
    /// From a stage to the list of stages, and perhaps on to another menu.
    Leave(Option<Menu>),
    Quit,
}

pub struct Page {
    menu: Menu,
    pub cursor: Cursor,
}

impl Session {
    /// A menu with its cursor on the likeliest choice.
    pub fn page(&self, menu: Menu) -> Page {
        let project = &self.file.game.project;
        let progress = &self.progress;
        let difficulty = progress.difficulty(project);
        let row = match menu {
            Menu::Difficulty => project.settings.difficulties.iter().position(|level| level == difficulty),
            Menu::Stages => project.stage_names().into_iter().position(|stage| {
                progress.has_stage(project, stage) && !progress.records_of(stage, difficulty).any(|record| record.won)
            }),
            Menu::Ships { .. } => Some(self.ship_place()),
            _ => None,
        };
        Page { menu, cursor: Cursor::at(row.unwrap_or(0)) }
    }

    /// Where the player's ship is in the game's order.
    fn ship_place(&self) -> usize {
        let game = &self.file.game;
        self.progress.ship(&game.project).and_then(|ship| game.find_ship(ship)).map_or(0, ShipId::index)
    }

    /// The row that leads to the shop, in a game whose scores earn money.
    fn shop_row(&self, go: fn(Menu) -> Go) -> Option<Row<Go>> {
        let game = &self.file.game;
        let is_open = game.rules().money_per_point > 0.0 && !game.ships.is_empty();
        is_open.then(|| Row::new("Shop", go(Menu::Shop(self.ship_place()))))
    }
}

impl Page {
    pub fn show(
        &mut self,
        canvas: &Canvas,
        session: &mut Session,
        play: Option<&Play>,
        report: Option<&Report>,
    ) -> Option<Go> {
        let cursor = &mut self.cursor;
        let go = match &mut self.menu {
            Menu::Title => return start::title(canvas, session, cursor),
            Menu::Results => return stage::results(canvas, session, play?, report?, cursor),
            Menu::Difficulty => start::difficulty(canvas, session, cursor),
            Menu::Stages => start::stages(canvas, session, cursor),
            Menu::Ships { stage } => hangar::ships(canvas, session, stage, cursor),
            Menu::Shop(ship) => hangar::shop(canvas, session, ship, cursor),
            Menu::Options => options::options(canvas, session, cursor),
            Menu::Controls(waiting) => options::controls(canvas, session, waiting, cursor),
            Menu::Pause => stage::pause(canvas, session, play?, cursor),
        };
        go.or(canvas.navigation.back.then_some(Go::Back))
    }
}
