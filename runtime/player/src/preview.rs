//! A ship at target practice, in the real simulation.

use std::sync::Arc;

use curtain_runtime::pilot::{Pilot, Shooter};
use curtain_runtime::{Game, Setup, World};
use curtain_shared::model::{Class, Event, EventKind, Generator, Pair, Panning, Ranks, Stage, Walls};
use curtain_shared::text;
use curtain_view::clock::Clock;
use curtain_view::scene::Moment;
use curtain_view::screen::Screen;
use egui::{Rect, Ui};

pub struct Preview {
    /// The game that `range` was made from.
    original: Arc<Game>,
    /// A copy with one small stage of targets.
    range: Game,
    setup: Setup,
    world: Option<World>,
    clock: Clock,
}

const PLAYFIELD: Pair = Pair(288, 360);
/// No file can have this name, so it takes the place of none of the game's classes.
const TARGET_NAME: &str = "/target";
const TARGET: &str = r#"(
    values: {"sprite": "smallfry", "hp": 30, "harmless": true},
    states: {"drift": (move: Sine(speed: 1.5, amplitude: "random(-100, 100)", period: 300))},
)"#;

impl Preview {
    pub fn new(game: &Arc<Game>) -> Self {
        let mut project = game.project.clone();
        let target: Class = text::from_ron("", TARGET).expect("a test shows the preview");
        project.classes.insert(TARGET_NAME.to_owned(), target.into());

        // The first stage lends its scenery.
        let scenery = game.stages.first().map(|stage| Stage::clone(&stage.source)).unwrap_or_default();
        let targets = Generator { class: TARGET_NAME.to_owned(), count: 1000, period: 70, ..Generator::default() };
        let across = PLAYFIELD.upright(scenery.scrolls).0;
        let tile = game.project.settings.tile.upright(scenery.scrolls).0.max(1);
        let at = scenery.axes().as_seen((f64::from(across) / 2.0 / f64::from(tile), scenery.axes().length));
        let events = vec![Event::new(at, EventKind::Generator(targets)).into()].into();
        let range = Stage { events, looping: true, pan: Panning::Never, walls: Walls::default(), ..scenery };
        project.stages.clear();
        project.stages.insert("range".to_owned(), range.into());
        let settings = &mut *project.settings;
        settings.playfield = PLAYFIELD;
        settings.rules.invincible_time = 0;
        settings.rules.rise_speed = 2.0;
        let original = game.clone();
        let range = Game::compile(&project);
        Self { original, range, setup: Setup::default(), world: None, clock: Clock::default() }
    }

    pub fn show(&mut self, ui: &Ui, place: Rect, game: &Arc<Game>, ship: &str, ranks: Ranks) {
        if !Arc::ptr_eq(game, &self.original) {
            *self = Self::new(game);
        }
        let setup = Setup { ship: ship.to_owned(), ranks: Some(ranks), ..Setup::default() };
        if setup != self.setup || self.world.as_ref().is_none_or(World::is_over) {
            self.world = World::new(&self.range, &setup).ok();
            self.setup = setup;
        }
        let Some(world) = &mut self.world else { return };
        for _ in 0..self.clock.ticks_due(ui.input(|input| input.time), 1.0) {
            let input = Shooter.input(&self.range, world);
            world.step(&self.range, input);
        }
        let moment = Moment { progress: self.clock.progress(), flashes: false, ..Moment::still(&self.range, world) };
        Screen::fit(ui, place, self.range.playfield).paint_world(ui, &moment);
        ui.ctx().request_repaint();
    }
}
