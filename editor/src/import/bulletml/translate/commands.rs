//! The steps that do exactly what each of BulletML's commands does in libBulletML.

use curtain_shared::error::Error;
use curtain_shared::formula::Formula;
use curtain_shared::model::{Heading, Pacing};
use curtain_shared::problem::{Problem, did_you_mean};

use super::expression::Expression::{self, Name, Number};
use super::parse::parse;
use super::routines::{Block, Entered, Translator};
use super::step::{FASTEST, Fire, Shape, Step};
use crate::import::xml::Element;

/// What a value is added to: an element's `type`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Base {
    Aim,
    Absolute,
    Relative,
    Sequence,
}

const BASES: [(&str, Base); 4] =
    [("aim", Base::Aim), ("absolute", Base::Absolute), ("relative", Base::Relative), ("sequence", Base::Sequence)];

/// A direction, a speed or a drift.
struct Amount {
    base: Base,
    value: Expression,
}

impl<'a> Translator<'a> {
    pub fn command(
        &mut self,
        command: &'a Element,
        arguments: &[Expression],
        out: &mut Vec<Step>,
    ) -> Result<(), Problem> {
        let step = match &*command.name {
            "action" | "actionRef" => return self.action(command, arguments, out),
            "fire" | "fireRef" => return self.fire(command, arguments, out),
            "repeat" => return self.repeat(command, arguments, out),
            "wait" => match number(command, arguments)?.floor() {
                Number(ticks) => Step::Wait(Number(ticks.max(0.0))),
                ticks => Step::Wait(ticks),
            },
            "vanish" => Step::Vanish,
            "changeDirection" => {
                let Amount { base, value } = self.direction(required(command, "direction")?, arguments)?;
                let term = self.term(command, base == Base::Sequence, arguments, out)?;
                match base {
                    Base::Sequence => Step::Curve { turn: rate(value, &term), over: ramp_time(term) },
                    _ => Step::Turn { from: base.heading(), angle: value, over: ramp_time(term) },
                }
            }
            "changeSpeed" => {
                let Amount { base, value } = self.speed(required(command, "speed")?, arguments)?;
                let term = self.term(command, base == Base::Sequence, arguments, out)?;
                match base {
                    Base::Sequence => Step::Accelerate { gain: rate(value, &term), over: ramp_time(term) },
                    _ => Step::Speed { from: base.pacing(), to: value, over: ramp_time(term) },
                }
            }
            "accel" => self.accel(command, arguments, out)?,
            _ => {
                self.note_misplaced(command);
                return Ok(());
            }
        };
        out.push(step);
        Ok(())
    }

    fn repeat(&mut self, repeat: &'a Element, arguments: &[Expression], out: &mut Vec<Step>) -> Result<(), Problem> {
        let times = match number(required(repeat, "times")?, arguments)?.at_least(1.0) {
            Number(times) => Number(times.floor()),
            times => times,
        };
        let before = repeat.children.iter().take_while(|child| &*child.name != "times").count();
        for child in &repeat.children[..before] {
            self.note_misplaced(child);
        }
        let mut steps = Vec::new();
        self.block(Block::Commands(&repeat.children[before + 1..]), repeat, false, arguments, &mut steps)?;
        if times == Number(1.0) {
            out.extend(steps);
        } else if !steps.is_empty() {
            out.push(Step::Repeat(times, steps));
        }
        Ok(())
    }

    fn fire(&mut self, fire: &'a Element, arguments: &[Expression], out: &mut Vec<Step>) -> Result<(), Problem> {
        let fire = self.enter(fire, arguments, out)?;
        let bullet = match (fire.definition.child("bullet"), fire.definition.child("bulletRef")) {
            (None, Some(reference)) => reference,
            _ => required(fire.definition, "bullet")?,
        };
        let bullet = self.enter(bullet, &fire.arguments, out)?;
        let mut directions = Vec::new();
        let mut speeds = Vec::new();
        for (Entered { definition, arguments }, inside) in [(&fire, "bullet"), (&bullet, "action")] {
            if let Some(direction) = definition.child("direction") {
                override_with(&mut directions, self.direction(direction, arguments)?);
            }
            if let Some(speed) = definition.child("speed") {
                override_with(&mut speeds, self.speed(speed, arguments)?);
            }
            for child in &definition.children {
                if !["direction", "speed", inside].contains(&child.name.trim_end_matches("Ref")) {
                    self.note_misplaced(child);
                }
            }
        }
        let is_shared = self.document.is_shared(fire.definition) || self.document.is_shared(bullet.definition);
        let named = if bullet.definition.attribute("label").is_some() { bullet.definition } else { fire.definition };
        let mut steps = Vec::new();
        self.block(Block::Flight(&bullet.definition.children), named, is_shared, &bullet.arguments, &mut steps)?;

        let mut directions = directions.into_iter();
        let mut speeds = speeds.into_iter();
        let mut direction = directions.next().unwrap_or(Amount { base: Base::Aim, value: Number(0.0) });
        let mut speed = speeds.next().unwrap_or(Amount { base: Base::Absolute, value: Number(1.0) });
        if directions.len() + speeds.len() > 0 {
            out.push(fire_step(Shape::Empty, direction, speed, Vec::new()));
            let same = || Amount { base: Base::Sequence, value: Number(0.0) };
            direction = directions.next().unwrap_or_else(same);
            speed = speeds.next().unwrap_or_else(same);
        }
        out.push(fire_step(Shape::Single, direction, speed, steps));
        Ok(())
    }

    fn accel(&mut self, accel: &Element, arguments: &[Expression], out: &mut Vec<Step>) -> Result<Step, Problem> {
        let axis = |name| accel.child(name).map(|axis| amount(axis, Base::Absolute, arguments)).transpose();
        let across = axis("horizontal")?;
        let down = axis("vertical")?;
        let (x, y) = if self.document.is_horizontal {
            (down, across.map(|Amount { base, value }| Amount { base, value: -value }))
        } else {
            (across, down)
        };
        let is_rate = x.iter().chain(&y).any(|amount| amount.base == Base::Sequence);
        let term = self.term(accel, is_rate, arguments, out)?;
        let goal = |Amount { base, value }, own: &str| match base {
            Base::Aim | Base::Absolute => value,
            Base::Relative => Name(own.to_owned(), 0.0) + value,
            Base::Sequence => Name(own.to_owned(), 0.0) + value * term.clone().trunc(),
        };
        let x = x.map(|x| goal(x, "self.drift_x"));
        let y = y.map(|y| goal(y, "self.drift_y"));
        Ok(Step::Drift { x, y, over: ramp_time(term) })
    }

    /// The length of a ramp, before it is rounded.
    fn term(
        &mut self,
        ramp: &Element,
        is_rate: bool,
        arguments: &[Expression],
        out: &mut Vec<Step>,
    ) -> Result<Expression, Problem> {
        let term = number(required(ramp, "term")?, arguments)?;
        let is_read_twice = is_rate && (&*ramp.name == "accel" || term.bounds().0 < 1.0);
        if is_read_twice && term.draws() { self.keep(term, ramp, out) } else { Ok(term) }
    }

    fn direction(&self, direction: &Element, arguments: &[Expression]) -> Result<Amount, Problem> {
        let mut amount = amount(direction, Base::Aim, arguments)?;
        if amount.base == Base::Absolute {
            // BulletML's 0 is up, and a horizontal file is turned by a further quarter.
            amount.value = amount.value - Number(if self.document.is_horizontal { 180.0 } else { 90.0 });
        }
        Ok(amount)
    }

    fn speed(&mut self, speed: &Element, arguments: &[Expression]) -> Result<Amount, Problem> {
        let amount = amount(speed, Base::Absolute, arguments)?;
        if matches!(amount.value, Number(number) if number.abs() > FASTEST) {
            self.notes.push((speed.line, format!("Speeds are kept within {FASTEST} pixels a tick.")));
        }
        Ok(amount)
    }

    fn note_misplaced(&mut self, element: &Element) {
        self.notes.push((element.line, format!("<{}> does nothing in this place, and is left out.", element.name)));
    }
}

fn amount(element: &Element, default: Base, arguments: &[Expression]) -> Result<Amount, Problem> {
    let value = number(element, arguments)?;
    let Some(written) = element.attribute("type").map(str::trim) else {
        return Ok(Amount { base: default, value });
    };
    let Some((_, base)) = BASES.into_iter().find(|(name, _)| *name == written) else {
        let hint = did_you_mean(written, BASES.map(|(name, _)| name));
        return Err(element.blame(Error::unknown_name(format!("There is no type \"{written:.40}\"{hint}"))));
    };
    Ok(Amount { base, value })
}

pub fn number(element: &Element, arguments: &[Expression]) -> Result<Expression, Problem> {
    if element.text.trim().is_empty() {
        return Err(element.malformed(format!("<{}> is empty, and needs a number.", element.name)));
    }
    let blame = |cause: Error| element.blame(cause.about(format_args!("<{}>", element.name)));
    let expression = parse(&element.text, arguments).map_err(blame)?;
    // The arguments may have made it too long.
    Formula::parse(&expression.to_string(), &|_| Ok(())).map_err(blame)?;
    Ok(expression)
}

impl Base {
    fn heading(self) -> Heading {
        match self {
            Self::Aim => Heading::Aimed,
            Self::Absolute => Heading::Absolute,
            Self::Relative => Heading::Own,
            Self::Sequence => Heading::Last,
        }
    }

    fn pacing(self) -> Pacing {
        match self {
            Self::Aim | Self::Absolute => Pacing::Absolute,
            Self::Relative => Pacing::Own,
            Self::Sequence => Pacing::Last,
        }
    }
}

/// A bullet's value replaces its fire's, or as a `sequence` builds on it.
///
/// Two `sequence`s stay apart, since a thread's first one ignores its value.
fn override_with(amounts: &mut Vec<Amount>, later: Amount) {
    match amounts.pop() {
        Some(earlier) if later.base == Base::Sequence && earlier.base == Base::Sequence => {
            amounts.extend([earlier, later]);
        }
        Some(Amount { base, value }) if later.base == Base::Sequence => {
            amounts.push(Amount { base, value: value + later.value });
        }
        _ => amounts.push(later),
    }
}

fn fire_step(shape: Shape, direction: Amount, speed: Amount, steps: Vec<Step>) -> Step {
    let from = direction.base.heading();
    let speed_from = speed.base.pacing();
    Step::Fire(Fire { shape, from, angle: direction.value, speed_from, speed: speed.value, steps }.into())
}

/// A term of 1 or less lands in the next tick, where Curtain's 0 would at once.
fn ramp_time(term: Expression) -> Expression {
    term.floor().at_least(1.0)
}

/// The change per tick of [`ramp_time`]. A term of 0 changes nothing, and one below that changes backwards.
fn rate(value: Expression, term: &Expression) -> Expression {
    value * term.clone().trunc().at_most(1.0)
}

fn required<'a>(parent: &'a Element, name: &str) -> Result<&'a Element, Problem> {
    parent.child(name).ok_or_else(|| parent.malformed(format!("<{}> needs a <{name}>.", parent.name)))
}
