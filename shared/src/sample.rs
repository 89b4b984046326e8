//! Works out formulas ahead of play, for checks and for the editor's handles.

use std::cell::RefCell;

use indexmap::IndexMap;

use crate::error::Error;
use crate::formula::{Formula, LiveName, Name, SpawnName};
use crate::inherit::Resolved;
use crate::model::{Map, Num, Pair, Project, Value};

/// A wave's first enemy as it spawns, before its first volley. A random draw gives the middle of its range.
pub struct Sample<'a> {
    project: &'a Project,
    class: &'a Resolved<'a>,
    overrides: &'a Map<Value>,
    x: f64,
    y: f64,
    field: Pair,
    count: u32,
    /// The parameters so far. `None` marks one that is being worked out.
    known: RefCell<IndexMap<usize, Option<f64>>>,
}

/// Why a formula has no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsampled {
    #[error("{0}")]
    Malformed(Error),
    #[error("The formula of {0:?} has an error.")]
    BrokenParam(String),
    #[error("{0:?} depends on itself.")]
    Cycle(String),
}

impl<'a> Sample<'a> {
    /// For the first of `count` enemies from a generator at `x`.
    pub fn new(project: &'a Project, class: &'a Resolved<'a>, overrides: &'a Map<Value>, x: f64, count: u32) -> Self {
        let settings = &project.settings;
        let y = settings.rules.spawn_y;
        Self { project, class, overrides, x, y, field: settings.playfield, count, known: RefCell::default() }
    }

    /// In a field that is not the playfield, or at another y.
    pub fn placed(self, field: Pair, y: f64) -> Self {
        Self { y, field, ..self }
    }

    pub fn num(&self, num: &Num) -> Result<f64, Unsampled> {
        match num {
            Num::Fixed(number) => Ok(*number),
            Num::Formula(text) => self.formula(text),
        }
    }

    pub fn formula(&self, text: &str) -> Result<f64, Unsampled> {
        self.evaluate(&self.class.parse(text).map_err(Unsampled::Malformed)?)
    }

    /// The value of a number or a flag.
    pub fn param(&self, name: &str) -> Result<f64, Unsampled> {
        self.class.params.get_index_of(name).map_or(Ok(0.0), |index| self.param_at(index))
    }

    fn evaluate(&self, formula: &Formula) -> Result<f64, Unsampled> {
        let values = formula.names().map(|name| self.read(name)).collect::<Result<Vec<_>, _>>()?;
        let mut values = values.into_iter();
        Ok(formula.typical(|_| values.next().unwrap_or(0.0)))
    }

    fn read(&self, name: Name) -> Result<f64, Unsampled> {
        Ok(match name {
            Name::Spawn(name) => self.at_spawn(name),
            Name::Live(name) => self.live(name),
            Name::Param(index) => self.param_at(index)?,
            Name::Variable(index) => self.class.variables[index].initial,
            Name::GameVariable(index) => self.class.game_variables[index].initial,
        })
    }

    fn at_spawn(&self, name: SpawnName) -> f64 {
        let size = || self.project.sprite_size(self.class.sprite(self.overrides)).unwrap_or_default();
        match name {
            SpawnName::X => self.x,
            SpawnName::Y => self.y,
            SpawnName::Width => size().0.into(),
            SpawnName::Height => size().1.into(),
            SpawnName::FieldWidth => self.field.0.into(),
            SpawnName::FieldHeight => self.field.1.into(),
            SpawnName::Count => self.count.into(),
            SpawnName::Index | SpawnName::Difficulty => 0.0,
        }
    }

    fn live(&self, name: LiveName) -> f64 {
        let settings = &self.project.settings;
        let ship_x = f64::from(self.field.0) / 2.0;
        let ship_y = f64::from(self.field.1) * settings.rules.start_height;
        let right = ship_x - self.x;
        let down = ship_y - self.y;
        match name {
            LiveName::EnemyHp => self.param("hp").unwrap_or(1.0),
            LiveName::SelfX => self.x,
            LiveName::SelfY => self.y,
            LiveName::SelfDirection => 90.0,
            LiveName::ShipX => ship_x,
            LiveName::ShipY => ship_y,
            LiveName::ShipAngle | LiveName::LastDirection => libm::atan2(down, right).to_degrees(),
            LiveName::ShipDistance => libm::hypot(right, down),
            LiveName::ShipLives => settings.rules.lives.into(),
            LiveName::ItScore => self.param("kill_score").unwrap_or(0.0),
            LiveName::ItHeight => 0.5,
            LiveName::EnemyHealth
            | LiveName::VolleySize
            | LiveName::LastSpeed
            | LiveName::ItDamage
            | LiveName::ItCount => 1.0,
            LiveName::EnemyTime
            | LiveName::StateTime
            | LiveName::SelfSpeed
            | LiveName::SelfDriftX
            | LiveName::SelfDriftY
            | LiveName::ShipPower
            | LiveName::ShipBombs
            | LiveName::ShipMoonshine
            | LiveName::ShipCharge
            | LiveName::GameScore
            | LiveName::GameBest
            | LiveName::GameTime
            | LiveName::GameSlowTime
            | LiveName::GameKills
            | LiveName::GameGrazes
            | LiveName::GameLivesLost
            | LiveName::GameBombsUsed
            | LiveName::ItDistance
            | LiveName::ItBoss
            | LiveName::VolleyNumber
            | LiveName::BulletIndex
            | LiveName::BulletLayer
            | LiveName::BulletTime
            | LiveName::LoopNumber => 0.0,
        }
    }

    fn param_at(&self, index: usize) -> Result<f64, Unsampled> {
        let Some((name, _)) = self.class.params.get_index(index) else { return Ok(0.0) };
        if let Some(known) = self.known.borrow().get(&index) {
            return known.ok_or_else(|| Unsampled::Cycle((*name).to_owned()));
        }
        self.known.borrow_mut().insert(index, None);
        let value = match self.class.value(name, self.overrides) {
            Some(Value::Number(number)) => Ok(*number),
            Some(Value::Flag(on)) => Ok(f64::from(*on)),
            Some(Value::Text(text)) => match self.class.try_parse(text) {
                Some(formula) => self.evaluate(&formula),
                None => Err(Unsampled::BrokenParam((*name).to_owned())),
            },
            Some(Value::Path(_)) | None => Ok(0.0),
        };
        match value {
            Ok(value) => self.known.borrow_mut().insert(index, Some(value)),
            Err(_) => self.known.borrow_mut().swap_remove(&index),
        };
        value
    }
}
