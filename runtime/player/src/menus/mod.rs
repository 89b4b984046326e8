//! The menus. Each draws itself and says where to go next.

mod arcade;
mod hangar;
mod name;
mod options;
mod stage;
mod start;
mod testers;
mod words;

use curtain_runtime::game::ShipId;
use curtain_runtime::{Setup, Switch};
use curtain_view::preferences::Control;

pub use stage::{Report, over_stage};
pub use testers::NOTE_KEY;

use crate::play::Play;
use crate::session::{Mode, Session};
use crate::widgets::{Canvas, Cursor, Row};

const SECONDS_TO_STOP_FIRING: f64 = 1.0;

pub enum Menu {
    Title,
    Difficulty,
    Stages,
    Practice,
    /// With where the chosen one starts.
    Ships(Box<Setup>),
    /// With the place of the ship on show.
    Shop(usize),
    Options,
    /// With the control that waits for its new key.
    Controls(Option<Control>),
    Pause,
    Bench,
    /// With what has been typed.
    Note(String),
    Results,
    Continue,
    /// With the page that shows.
    Ending(usize),
    /// With the time at which it began to roll.
    Staff(Option<f64>),
    Name(name::Signature),
    Table,
}

pub enum Go {
    /// The menu has changed something, and stays.
    Stay,
    To(Menu),
    Back,
    /// From the title into a way of playing.
    Choose(Mode),
    Play(Box<Setup>),
    /// The replay of this number in the table.
    Watch(u64),
    TakeCredit,
    Resign,
    GiveUp,
    Throw(Switch),
    /// A tester's note, to this moment of the run.
    Pin(String),
    /// From the tester's bench to the list of all stages and cards.
    Practise,
    /// From a stage to the menu that led to it, and perhaps on to another menu.
    Leave(Option<Menu>),
    Quit,
}

pub struct Page {
    menu: Menu,
    pub cursor: Cursor,
    shown_at: Option<f64>,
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
            Menu::Ships(_) => Some(self.ship_place()),
            Menu::Table => self.records.table(difficulty).position(|run| Some(run.replay) == self.entry()),
            _ => None,
        };
        Page { menu, cursor: Cursor::at(row.unwrap_or(0)), shown_at: None }
    }

    /// The menu that a way of playing begins with, once its difficulty is settled.
    pub fn first_menu(&self) -> Menu {
        match self.mode {
            Mode::Campaign => Menu::Stages,
            Mode::Arcade => Menu::Ships(Setup::default().at_start_of_run(&self.file.game).into()),
            Mode::Practice => Menu::Practice,
            Mode::Table => Menu::Table,
        }
    }

    /// The menus that leaving a stage goes back to.
    pub fn way_back(&self) -> Vec<Menu> {
        match self.mode {
            Mode::Arcade => vec![Menu::Title],
            Mode::Campaign if !self.project().settings.modes.campaign => vec![Menu::Title],
            Mode::Campaign | Mode::Practice | Mode::Table => vec![Menu::Title, self.first_menu()],
        }
    }

    /// The number of the run that has just entered the table.
    fn entry(&self) -> Option<u64> {
        self.attempt.as_ref()?.entry
    }

    /// Where the player's ship is in the game's order.
    fn ship_place(&self) -> usize {
        let game = &self.file.game;
        let last = Some(self.progress.ship.as_str()).filter(|ship| self.has_ship(ship));
        last.or(self.progress.ship(&game.project)).and_then(|ship| game.find_ship(ship)).map_or(0, ShipId::index)
    }

    /// The row that leads to the shop, in a game whose scores earn money.
    fn shop_row(&self, go: fn(Menu) -> Go) -> Option<Row<Go>> {
        let game = &self.file.game;
        let is_open =
            game.project.settings.modes.campaign && game.rules().money_per_point > 0.0 && !game.ships.is_empty();
        is_open.then(|| Row::new("Shop", go(Menu::Shop(self.ship_place()))))
    }
}

impl Page {
    /// Whether it has only just taken the place of a run's stage, so that a press may still be meant as a shot.
    pub fn is_too_new_to_confirm(&mut self, session: &Session, now: f64) -> bool {
        let follows_play = session.attempt.is_some() && matches!(self.menu, Menu::Continue | Menu::Results);
        follows_play && now - *self.shown_at.get_or_insert(now) < SECONDS_TO_STOP_FIRING
    }

    pub fn is_of_ending(&self) -> bool {
        matches!(self.menu, Menu::Ending(_) | Menu::Staff(_))
    }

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
            Menu::Continue | Menu::Pause if canvas.navigation.key == Some(NOTE_KEY) && session.is_testers(play?) => {
                return Some(Go::To(Menu::Note(String::new())));
            }
            Menu::Continue => return arcade::offer_continue(canvas, session, play?, cursor),
            Menu::Ending(page) => return arcade::ending(canvas, session, page),
            Menu::Staff(began) => return arcade::staff(canvas, session, began),
            Menu::Name(signature) => return name::sign(canvas, session, signature),
            Menu::Note(text) => return testers::note(canvas, play?, text, cursor),
            Menu::Bench => testers::bench(canvas, session, play?, cursor),
            Menu::Table => arcade::table(canvas, session, cursor),
            Menu::Practice => start::practice(canvas, session, cursor),
            Menu::Difficulty => start::difficulty(canvas, session, cursor),
            Menu::Stages => start::stages(canvas, session, cursor),
            Menu::Ships(start) => hangar::ships(canvas, session, start, cursor),
            Menu::Shop(ship) => hangar::shop(canvas, session, ship, cursor),
            Menu::Options => options::options(canvas, session, cursor),
            Menu::Controls(waiting) => options::controls(canvas, session, waiting, cursor),
            Menu::Pause => stage::pause(canvas, session, play?, cursor),
        };
        go.or(canvas.navigation.back.then_some(Go::Back))
    }
}
