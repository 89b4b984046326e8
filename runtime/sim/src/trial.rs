//! One pattern alone on an empty stage, in the real simulation: for its preview, its picture and its measurements.

use curtain_shared::builtin::builtin;
use curtain_shared::error::Error;
use curtain_shared::model::{
    Class, Event, EventKind, Generator, Map, Orientation, PatternUse, Project, Ship, Stage, State, Value,
};

use crate::game::TrialConditions;
use crate::math::{Vec2, vec2};
use crate::{Game, Setup};

/// The pattern starts in the first tick, from a source that is held still, at an invincible ship that does nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub pattern: String,
    /// For the pattern's parameters.
    pub overrides: Map<Value>,
    /// For the game's variables.
    pub variables: Map<f64>,
    /// The way that its stage scrolls. The source and the target are in the upright field.
    pub orientation: Orientation,
    pub source: Vec2,
    pub target: Vec2,
    pub seed: u64,
    pub conditions: TrialConditions,
}

/// The name of the trial's stage, class and ship. No file can have it.
const NAME: &str = "/trial";
const ROWS: u32 = 1000;

impl Trial {
    /// From a quarter of the way down the playfield, at a ship seven eighths of the way down.
    pub fn of(project: &Project, pattern: &str) -> Self {
        Self::scrolling(project, pattern, Orientation::Up)
    }

    /// The same, as a stage that scrolls this way shows it.
    pub fn scrolling(project: &Project, pattern: &str, orientation: Orientation) -> Self {
        let field = Vec2::from(project.settings.playfield.upright(orientation));
        Self {
            pattern: pattern.to_owned(),
            overrides: Map::default(),
            variables: Map::default(),
            orientation,
            source: vec2(field.x * 0.5, field.y * 0.25),
            target: vec2(field.x * 0.5, field.y * 0.875),
            seed: 0,
            conditions: TrialConditions::default(),
        }
    }

    /// The game that it is played in, and the setup to play that with.
    pub fn prepare(&self, project: &Project) -> Result<(Game, Setup), Error> {
        if project.pattern(&self.pattern).is_none() {
            return Err(Error::no_such("pattern", &self.pattern, project.pattern_names()));
        }
        let mut game = Game::compile(&self.project(project));
        game.conditions = self.conditions;
        game.ship_is_free = true;
        let setup = Setup {
            seed: self.seed,
            invincible: true,
            variables: self.variables.clone(),
            ship_at: Some((self.target.x.into(), self.target.y.into())),
            ..Setup::default()
        };
        Ok((game, setup))
    }

    fn project(&self, project: &Project) -> Project {
        let source = Generator { class: NAME.to_owned(), ..Generator::default() };
        let (columns, rows) = self.orientation.swap((Stage::default().columns, ROWS));
        let mut stage = Stage { scrolls: self.orientation, columns, rows, scroll_speed: 0.0, ..Stage::default() };
        let column = f64::from(self.source.x) / f64::from(project.settings.tile.upright(self.orientation).0.max(1));
        let event = Event::new(stage.axes().as_seen((column, ROWS.into())), EventKind::Generator(source));
        stage.events.push(Event { id: "source".to_owned(), ..event }.into());
        let mut trial = project.clone();
        trial.stages = [(NAME, stage.into())].into_iter().collect();
        trial.classes = [(NAME, self.source().into())].into_iter().collect();
        trial.ships = [(NAME, target(project).into())].into_iter().collect();
        trial.waves.clear();
        trial.rules.clear();
        trial.settings.rules.spawn_y = self.source.y.into();
        trial
    }

    fn source(&self) -> Class {
        let used = PatternUse {
            pattern: self.pattern.clone(),
            overrides: self.overrides.clone(),
            still: true,
            ..PatternUse::default()
        };
        let values = [("sprite", "gunner".into()), ("harmless", true.into()), ("stays", true.into())];
        Class {
            values: values.into_iter().collect(),
            states: [("fire", State { patterns: vec![used], ..State::default() })].into_iter().collect(),
            ..Class::default()
        }
    }
}

/// The game's first ship, with its look and its hitbox but no behaviour.
fn target(project: &Project) -> Ship {
    let own = project.ship_names().first().map(|name| &project.ships[*name]);
    let ship = own.unwrap_or(&builtin().ships["fighter"]);
    let sprite = project.behaviour(&ship.behaviour).sprite(&Map::default()).to_owned();
    let behaviour = Class { values: [("sprite", Value::Text(sprite))].into_iter().collect(), ..Class::default() };
    Ship { hitbox: ship.hitbox, graze_radius: ship.graze_radius, behaviour, ..Ship::default() }
}
