//! Steps whose formulas are still trees, and the patterns that they become.

use curtain_shared::limits::MAGNITUDE;
use curtain_shared::model::{Bullet, Heading, Num, Pacing, Param, Pattern, PatternStep, Spread, Variable, Volley};

use super::expression::Expression::{self, Name, Number};
use super::tidy::tidy;

/// The most that a bullet's speed can be, in pixels per tick.
pub const FASTEST: f64 = 1000.0;

/// A pattern to be.
#[derive(Default)]
pub struct Routine {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// How many variables it needs.
    pub variables: usize,
    /// Nothing runs before or after it that shares its last direction and speed.
    pub is_whole_thread: bool,
    pub steps: Vec<Step>,
}

pub struct Parameter {
    /// 0 for `$1`.
    pub index: usize,
    pub name: String,
    pub default: f64,
}

#[derive(Clone, PartialEq)]
pub enum Step {
    Fire(Box<Fire>),
    Wait(Expression),
    /// At least once.
    Repeat(Expression, Vec<Step>),
    Together(Vec<Vec<Step>>),
    /// A routine by its index, with a value for each of its parameters.
    Call(usize, Vec<Expression>),
    Set(usize, Expression),
    /// Adds to the last direction or speed.
    Shift(Axis, Expression),
    Turn {
        from: Heading,
        angle: Expression,
        over: Expression,
    },
    Curve {
        turn: Expression,
        over: Expression,
    },
    Speed {
        from: Pacing,
        to: Expression,
        over: Expression,
    },
    Accelerate {
        gain: Expression,
        over: Expression,
    },
    Drift {
        x: Option<Expression>,
        y: Option<Expression>,
        over: Expression,
    },
    Yield,
    Vanish,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Direction,
    Speed,
}

#[derive(Clone, PartialEq)]
pub struct Fire {
    pub shape: Shape,
    pub from: Heading,
    pub angle: Expression,
    pub speed_from: Pacing,
    pub speed: Expression,
    /// The bullet's.
    pub steps: Vec<Step>,
}

#[derive(Clone, PartialEq)]
pub enum Shape {
    Single,
    /// It only sets the last direction and speed.
    Empty,
    Ring {
        count: f64,
    },
    Arc {
        count: Expression,
        width: Expression,
    },
    Layers {
        count: Expression,
        gain: Expression,
    },
}

impl Routine {
    pub fn pattern(&self, all: &[Self]) -> Pattern {
        let param = |parameter: &Parameter| Param { default: parameter.default.into(), ..Param::default() };
        Pattern {
            params: self.parameters.iter().map(|parameter| (parameter.name.clone(), param(parameter))).collect(),
            variables: (0..self.variables).map(|index| (variable_name(index), Variable::default())).collect(),
            steps: pattern_steps(&self.steps, all),
            ..Pattern::default()
        }
    }
}

pub fn variable_name(index: usize) -> String {
    if index == 0 { "kept".to_owned() } else { format!("kept{}", index + 1) }
}

fn pattern_steps(steps: &[Step], all: &[Routine]) -> Vec<PatternStep> {
    steps.iter().map(|step| pattern_step(step, all)).collect()
}

fn pattern_step(step: &Step, all: &[Routine]) -> PatternStep {
    match step {
        Step::Fire(fire) => PatternStep::Fire(volley(fire, all).into()),
        Step::Wait(ticks) => PatternStep::Wait(exact(ticks)),
        Step::Repeat(times, steps) => {
            PatternStep::Repeat { times: Some(exact(times)), steps: pattern_steps(steps, all) }
        }
        Step::Together(branches) => {
            let branch = |steps: &Vec<Step>| match &steps[..] {
                [only] => pattern_step(only, all),
                steps => PatternStep::Sequence(pattern_steps(steps, all)),
            };
            PatternStep::Together(branches.iter().map(branch).collect())
        }
        Step::Call(routine, arguments) => {
            let routine = &all[*routine];
            let names = routine.parameters.iter().map(|parameter| parameter.name.clone());
            let overrides = names.zip(arguments.iter().map(|argument| exact(argument).into())).collect();
            PatternStep::Call { pattern: routine.name.clone(), overrides }
        }
        Step::Set(variable, to) => PatternStep::Set { variable: variable_name(*variable), to: exact(to) },
        Step::Shift(axis, by) => {
            let variable = if *axis == Axis::Direction { "last.direction" } else { "last.speed" };
            PatternStep::Set { variable: variable.into(), to: exact(&(Name(variable.into(), 0.0) + tidy(by))) }
        }
        Step::Turn { from, angle, over } => PatternStep::Turn { from: *from, angle: short(angle), over: exact(over) },
        Step::Curve { turn, over } => PatternStep::Curve { turn: short(turn), over: exact(over) },
        Step::Speed { from, to, over } => PatternStep::Speed { from: *from, to: short(to), over: exact(over) },
        Step::Accelerate { gain, over } => PatternStep::Accelerate { gain: short(gain), over: exact(over) },
        Step::Drift { x, y, over } => {
            PatternStep::Drift { x: x.as_ref().map(short), y: y.as_ref().map(short), over: exact(over) }
        }
        Step::Yield => PatternStep::Yield,
        Step::Vanish => PatternStep::Vanish,
    }
}

fn volley(fire: &Fire, all: &[Routine]) -> Volley {
    let angle = match (fire.from, tidy(&fire.angle)) {
        (Heading::Absolute, Number(angle)) => short(&Number(angle.rem_euclid(360.0))),
        (_, angle) => exact(&angle),
    };
    let speed = match short(&fire.speed) {
        Num::Fixed(speed) => Num::Fixed(speed.clamp(-FASTEST, FASTEST)),
        formula @ Num::Formula(_) => formula,
    };
    let bullet = Bullet { speed, steps: pattern_steps(&fire.steps, all), ..Bullet::default() };
    let single = Volley { from: fire.from, angle, speed_from: fire.speed_from, bullet, ..Volley::default() };
    match &fire.shape {
        Shape::Single => single,
        Shape::Empty => Volley { shape: Spread::Ring { count: 0.into() }, ..single },
        Shape::Ring { count } => Volley { shape: Spread::Ring { count: (*count).into() }, ..single },
        Shape::Arc { count, width } => {
            Volley { shape: Spread::Arc { count: exact(count), width: short(width) }, ..single }
        }
        Shape::Layers { count, gain } => Volley { layers: exact(count), layer_speed: short(gain), ..single },
    }
}

fn exact(expression: &Expression) -> Num {
    match expression {
        Number(number) => Num::Fixed(number.clamp(-MAGNITUDE, MAGNITUDE)),
        _ => Num::Formula(expression.to_string()),
    }
}

fn short(expression: &Expression) -> Num {
    exact(&tidy(expression))
}
