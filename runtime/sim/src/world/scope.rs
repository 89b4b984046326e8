//! Works out numbers, with all that their formulas can read at this moment.

use curtain_shared::formula::{Draw, Inputs, LiveName};

use super::actor::Stored;
use super::budget::Budget;
use super::happenings::Subject;
use super::steps::{Body, Thread};
use super::tick::ShipStatus;
use super::{Actor, Results};
use crate::game::{Choice, Chosen, Datum, FormulaId, Game, Number, Offset, Operand, Slot, Term, Toggle};
use crate::math::{Dice, Rng, Time, Vec2, vec2, within_turn};

pub(super) struct Scope<'s> {
    pub game: &'s Game,
    pub ship: &'s ShipStatus,
    pub budget: &'s mut Budget,
    /// The enemy, ship or bomb whose numbers these are.
    pub owner: &'s Actor,
    pub rng: &'s mut Rng,
    pub steps: Option<Steps<'s>>,
    pub place: Place,
    /// How long ago the step or the volley was due. In slow time, that can be between two ticks.
    pub late: Time,
    /// What `bullet.time` reads.
    pub bullet_time: f32,
    /// The numbers are those of a volley that turns with the owner, so `ship.angle` is measured on that.
    pub fires_turned: bool,
    /// What the formulas have read since this was last reset.
    pub reads: Reads,
    standing: Standing<'s>,
    /// How many formulas are being worked out, each for the one before.
    depth: u32,
}

/// What formulas can read of the game as a whole.
#[derive(Clone, Copy)]
pub(super) struct Standing<'s> {
    pub variables: &'s [f64],
    pub results: &'s Results,
    pub subject: &'s Subject,
    pub clock: Time,
    /// The real ticks of slow time that are left.
    pub slow_time: u32,
}

/// What is running steps.
#[derive(Clone, Copy)]
pub(super) struct Steps<'s> {
    pub body: &'s Body,
    pub thread: &'s Thread,
    pub locals: &'s [Datum],
}

/// A bullet's place among all that its firer fires.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub volley: u32,
    pub size: u16,
    pub index: u16,
    pub layer: u16,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Reads {
    pub place: bool,
    pub roll: bool,
    pub bullet_time: bool,
}

/// Parameters that read each other deeper than this, as those in a cycle do, read 0.
const DEEPEST: u32 = 32;

impl<'s> Scope<'s> {
    pub fn new(
        game: &'s Game,
        ship: &'s ShipStatus,
        standing: Standing<'s>,
        budget: &'s mut Budget,
        owner: &'s Actor,
        rng: &'s mut Rng,
    ) -> Self {
        Self {
            game,
            ship,
            budget,
            owner,
            rng,
            steps: None,
            place: Place::default(),
            late: Time::ZERO,
            bullet_time: 0.0,
            fires_turned: false,
            reads: Reads::default(),
            standing,
            depth: 0,
        }
    }

    #[inline]
    pub fn get(&mut self, number: Number) -> f32 {
        self.exact(number) as f32
    }

    #[inline]
    pub fn exact(&mut self, number: Number) -> f64 {
        match number {
            Number::Constant(value) => value,
            Number::Slot(slot) => self.stored(self.owner.memory.values.slot(slot)),
            Number::Local(local) => self.locals().get(local.0).map_or(0.0, |datum| datum.number()),
            Number::Formula(id) => self.evaluate(id),
        }
    }

    #[inline]
    pub fn is_on(&mut self, toggle: Toggle) -> bool {
        self.get(toggle.0) != 0.0
    }

    /// Whether it may have another value the next time.
    #[inline]
    pub fn is_live(&self, number: Number) -> bool {
        match number {
            Number::Constant(_) => false,
            Number::Slot(slot) => matches!(self.owner.memory.values.slot(slot), Stored::Live(_)),
            Number::Local(_) | Number::Formula(_) => true,
        }
    }

    /// What a number reads. Finding out draws nothing.
    pub fn reads_of(&mut self, number: Number) -> Reads {
        let rng = *self.rng;
        let before = std::mem::take(&mut self.reads);
        self.exact(number);
        *self.rng = rng;
        std::mem::replace(&mut self.reads, before)
    }

    /// A step as its class means it, turned into one on screen.
    #[inline]
    pub fn offset(&mut self, offset: Offset) -> Vec2 {
        self.step(offset.x, offset.y)
    }

    #[inline]
    pub fn step(&mut self, x: Number, y: Number) -> Vec2 {
        self.owner.flip.step(vec2(self.get(x), self.get(y)))
    }

    /// The degrees that the owner's turn adds to the volley, before mirroring.
    pub fn turn(&self) -> f32 {
        if self.fires_turned { self.owner.degrees_turned() * self.owner.flip.sign() } else { 0.0 }
    }

    /// Where a volley starts from, on screen.
    pub fn volley_offset(&mut self, offset: Offset) -> Vec2 {
        let offset = self.offset(offset);
        if self.fires_turned { self.owner.turned(offset) } else { offset }
    }

    pub fn direction(&mut self, angle: Number) -> Vec2 {
        self.owner.flip.step(Vec2::from_degrees(self.get(angle)))
    }

    #[inline]
    pub fn choose<Id: Chosen>(&self, choice: Choice<Id>) -> Option<Id> {
        match choice {
            Choice::Fixed(id) => id,
            Choice::Param(param) => self.owner.recipe(self.game).named(param),
            Choice::Local(local) => Id::from_datum(*self.locals().get(local.0)?),
        }
    }

    /// How many points a path has.
    pub fn path_length(&self, path: Slot) -> usize {
        match &self.owner.recipe(self.game).terms[path.0] {
            Term::Path { coordinates, .. } => coordinates.len() / 2,
            Term::Constant(_) | Term::Formula(_) => 0,
        }
    }

    /// Some of a path's points in a row, before any mirroring.
    #[allow(clippy::inline_always, reason = "as for `spline`")]
    #[inline(always)]
    pub fn path_points<const N: usize>(&mut self, path: Slot, first: usize) -> [Vec2; N] {
        let Term::Path { start, .. } = self.owner.recipe(self.game).terms[path.0] else { return [Vec2::ZERO; N] };
        let values = &self.owner.memory.values;
        let places = start + 2 * first..start + 2 * (first + N);
        let fixed = values.coordinates(places.clone());
        let mut points = std::array::from_fn(|index| vec2(fixed[2 * index], fixed[2 * index + 1]));
        for &(place, formula) in values.live_coordinates(places.clone()) {
            let index = place - places.start;
            let point = &mut points[index / 2];
            let coordinate = if index.is_multiple_of(2) { &mut point.x } else { &mut point.y };
            *coordinate = self.evaluate(formula) as f32;
        }
        points
    }

    fn locals(&self) -> &'s [Datum] {
        self.steps.map_or(&[], |steps| steps.locals)
    }

    #[inline]
    fn stored(&mut self, stored: Stored) -> f64 {
        match stored {
            Stored::Fixed(value) => value.into(),
            Stored::Live(id) => self.evaluate(id),
        }
    }

    fn evaluate(&mut self, id: FormulaId) -> f64 {
        let expression = &self.game.formulas[id];
        if self.depth == DEEPEST || !self.budget.spend(1 + expression.formula.cost() / 4) {
            return expression.range.limit(0.0);
        }
        self.depth += 1;
        let value = expression.formula.evaluate(&mut Evaluation { scope: self, key: expression.key });
        self.depth -= 1;
        expression.range.limit(value)
    }

    /// Where whatever runs the formula is, as its class means it.
    fn here(&self) -> Vec2 {
        let position = self.steps.map_or(self.owner.position, |steps| steps.body.position_when(steps.thread));
        self.owner.flip.point(position, self.owner.field())
    }

    fn ship_here(&self) -> Vec2 {
        self.owner.flip.point(self.ship.position, self.owner.field())
    }

    fn live(&mut self, name: LiveName) -> f64 {
        let owner = self.owner;
        let Standing { results, subject, clock, .. } = self.standing;
        let as_angle = |degrees: f32| within_turn(degrees.into());
        let course = || self.steps.map(|steps| steps.body.course.at(steps.body.age_when(steps.thread)));
        match name {
            LiveName::EnemyTime => self.when(owner.machine.age),
            LiveName::EnemyHealth => (owner.health.hp / owner.health.full).max(0.0).into(),
            LiveName::EnemyHp => owner.health.hp.max(0.0).into(),
            LiveName::StateTime => self.when(owner.machine.state_time),
            LiveName::SelfX => self.here().x.into(),
            LiveName::SelfY => self.here().y.into(),
            LiveName::SelfDirection => as_angle(
                course().map_or_else(|| owner.flip.step(owner.velocity()).unit().degrees(), |now| now.direction),
            ),
            LiveName::SelfSpeed => course().map_or_else(|| owner.velocity().length(), |now| now.speed).into(),
            LiveName::SelfDriftX => course().map_or(0.0, |now| now.drift.x).into(),
            LiveName::SelfDriftY => course().map_or(0.0, |now| now.drift.y).into(),
            LiveName::ShipX => self.ship_here().x.into(),
            LiveName::ShipY => self.ship_here().y.into(),
            LiveName::ShipAngle => as_angle((self.ship_here() - self.here()).degrees() - self.turn()),
            LiveName::ShipDistance => (self.ship_here() - self.here()).length().into(),
            LiveName::ShipPower => (self.ship.power as u8).into(),
            LiveName::ShipLives => self.ship.lives.into(),
            LiveName::ShipBombs => self.ship.bombs.into(),
            LiveName::ShipMoonshine => self.ship.moonshine.into(),
            LiveName::ShipCharge => self.ship.charge.into(),
            LiveName::GameScore => results.score as f64,
            LiveName::GameBest => self.ship.best_score.max(results.score) as f64,
            LiveName::GameSlowTime => {
                f64::from(self.standing.slow_time) / f64::from(self.game.project.settings.slow_time.duration.max(1))
            }
            LiveName::GameTime => self.when(clock),
            LiveName::GameKills => results.enemies_killed.into(),
            LiveName::GameGrazes => results.grazes as f64,
            LiveName::GameLivesLost => results.lives_lost.into(),
            LiveName::GameBombsUsed => results.bombs_used.into(),
            LiveName::ItScore => subject.score.into(),
            LiveName::ItDistance => (subject.at - self.ship.position).length().into(),
            LiveName::ItHeight => (1.0 - subject.at.y / owner.field().y).clamp(0.0, 1.0).into(),
            LiveName::ItBoss => subject.is_boss.into(),
            LiveName::ItDamage => subject.damage.into(),
            LiveName::ItCount => subject.count.into(),
            LiveName::VolleyNumber => self.place.volley.into(),
            LiveName::VolleySize => self.place.size.max(1).into(),
            LiveName::BulletIndex => {
                self.reads.place = true;
                self.place.index.into()
            }
            LiveName::BulletLayer => {
                self.reads.place = true;
                self.place.layer.into()
            }
            LiveName::BulletTime => {
                self.reads.bullet_time = true;
                self.bullet_time.into()
            }
            // Inside a Repeat, it has been bound to that one's counter.
            LiveName::LoopNumber => 0.0,
            LiveName::LastDirection => match self.steps {
                Some(Steps { thread: Thread { last_direction: Some(last), .. }, .. }) => *last,
                Some(Steps { body, thread, .. }) => body.aim_when(thread).into(),
                None => self.live(LiveName::ShipAngle),
            },
            LiveName::LastSpeed => self.steps.and_then(|steps| steps.thread.last_speed).unwrap_or(1.0).into(),
        }
    }

    /// One of the owner's times, in ticks, at the moment that the step or the volley was due.
    fn when(&self, time: Time) -> f64 {
        f64::from((time - self.late).0) / 1000.0
    }
}

impl Dice for Scope<'_> {
    #[inline]
    fn unit(&mut self) -> f32 {
        let drawn = self.rng.unit();
        self.game.conditions.fixed_random.map_or(drawn, |fixed| fixed as f32)
    }
}

/// One formula, while it is being worked out.
struct Evaluation<'e, 's> {
    scope: &'e mut Scope<'s>,
    /// Stands for its next `random`.
    key: u64,
}

impl Inputs<Operand> for Evaluation<'_, '_> {
    #[inline]
    fn read(&mut self, operand: Operand) -> f64 {
        let scope = &mut *self.scope;
        let memory = &scope.owner.memory;
        match operand {
            Operand::Spawn(name) => memory.values.spawn_value(scope.game, name).into(),
            Operand::Live(name) => scope.live(name),
            Operand::Slot(slot) => scope.exact(Number::Slot(slot)),
            Operand::Local(local) => scope.exact(Number::Local(local)),
            Operand::Variable(index) => memory.variables[index],
            Operand::GameVariable(index) => scope.standing.variables[index],
        }
    }

    fn draw(&mut self, draw: Draw) -> f64 {
        let scope = &mut *self.scope;
        match draw {
            Draw::Once => {
                self.key = self.key.wrapping_add(1);
                let drawn = scope.owner.memory.values.seed.fork(self.key).unit();
                scope.game.conditions.fixed_random.unwrap_or(drawn.into())
            }
            Draw::Fresh => {
                scope.reads.roll = true;
                let drawn = scope.rng.unit();
                scope.game.conditions.fixed_random.unwrap_or(drawn.into())
            }
        }
    }
}
