//! Formulas such as `"x + i * 40"`: parsed once into steps for a stack, and evaluated as often as is needed.

mod names;
mod parse;
mod words;

pub use names::{Changes, LiveName, Name, SpawnName};
pub use parse::{FUNCTIONS, Function};
pub use words::{is_free_name, is_name_letter, names_in, rename_in};

use crate::error::Error;

/// A parsed formula, whose names have become values of `N`.
#[derive(Clone, Debug)]
pub struct Formula<N = Name> {
    ops: Vec<Op<N>>,
    /// The most values that are on the stack at once.
    height: usize,
}

#[derive(Clone, Copy, Debug)]
enum Op<N> {
    Constant(f64),
    Read(N),
    Apply(Operation),
}

/// Takes its arguments from the stack, and leaves its result there.
#[derive(Clone, Copy, Debug)]
enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
    Ternary(fn(f64, f64, f64) -> f64),
    Draw(Draw),
}

/// The two kinds of random number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// `random`, which keeps its value for an enemy's life.
    Once,
    /// `roll`, which is new each time.
    Fresh,
}

/// Where a formula gets what it cannot work out by itself.
pub trait Inputs<N> {
    fn read(&mut self, name: N) -> f64;
    /// A number from 0 up to 1.
    fn draw(&mut self, draw: Draw) -> f64;
}

/// A stack of this height serves nearly every formula, and is much quicker to set up than the highest.
const LOW_STACK: usize = 8;

impl<N: Copy> Formula<N> {
    pub fn evaluate(&self, inputs: &mut impl Inputs<N>) -> f64 {
        if self.height <= LOW_STACK {
            self.evaluate_on::<LOW_STACK>(inputs)
        } else {
            self.evaluate_on::<{ parse::HIGHEST_STACK }>(inputs)
        }
    }

    #[inline]
    fn evaluate_on<const HEIGHT: usize>(&self, inputs: &mut impl Inputs<N>) -> f64 {
        // The top of the stack is kept apart from the rest, which saves most trips to memory.
        let mut top = 0.0;
        let mut below = [0.0; HEIGHT];
        let mut height = 0;
        for op in &self.ops {
            let value = match *op {
                Op::Constant(value) => value,
                Op::Read(name) => inputs.read(name),
                Op::Apply(operation) => {
                    let pop = || {
                        height -= 1;
                        below[height]
                    };
                    top = operation.apply(top, pop, inputs);
                    continue;
                }
            };
            below[height] = top;
            height += 1;
            top = value;
        }
        top
    }

    /// Its value when every random draw is the middle of its range.
    pub fn typical(&self, read: impl FnMut(N) -> f64) -> f64 {
        struct Typical<F>(F);
        impl<N, F: FnMut(N) -> f64> Inputs<N> for Typical<F> {
            fn read(&mut self, name: N) -> f64 {
                self.0(name)
            }
            fn draw(&mut self, _: Draw) -> f64 {
                0.5
            }
        }
        self.evaluate(&mut Typical(read))
    }

    /// Its value, if it reads and draws nothing.
    pub fn as_constant(&self) -> Option<f64> {
        let is_constant = self.names().next().is_none() && !self.draws(Draw::Once) && !self.draws(Draw::Fresh);
        is_constant.then(|| self.typical(|_| 0.0))
    }

    /// The name, if it is nothing but that.
    pub fn as_name(&self) -> Option<N> {
        if let [Op::Read(name)] = self.ops[..] { Some(name) } else { None }
    }

    /// Each name that it reads, in the order of reading.
    pub fn names(&self) -> impl Iterator<Item = N> {
        self.ops.iter().filter_map(|op| if let Op::Read(name) = op { Some(*name) } else { None })
    }

    pub fn draws(&self, kind: Draw) -> bool {
        self.ops.iter().any(|op| matches!(op, Op::Apply(Operation::Draw(draw)) if *draw == kind))
    }

    /// How many steps evaluating it takes.
    pub fn cost(&self) -> usize {
        self.ops.len()
    }

    /// The same formula with each name replaced.
    pub fn map_names<M>(&self, mut replace: impl FnMut(N) -> M) -> Formula<M> {
        let ops = self.ops.iter().map(|op| match *op {
            Op::Constant(value) => Op::Constant(value),
            Op::Read(name) => Op::Read(replace(name)),
            Op::Apply(operation) => Op::Apply(operation),
        });
        Formula { ops: ops.collect(), height: self.height }
    }
}

impl Formula {
    /// The value of a formula that reads no name, as typed into a number field.
    pub fn constant(text: &str) -> Option<f64> {
        let value = Self::parse(text, &|_| Err(Error::unknown_name(""))).ok()?.as_constant()?;
        value.is_finite().then_some(value)
    }
}

impl<N> Op<N> {
    fn arguments(&self) -> usize {
        match self {
            Self::Constant(_) | Self::Read(_) => 0,
            Self::Apply(operation) => operation.arguments(),
        }
    }
}

impl Operation {
    fn arguments(self) -> usize {
        match self {
            Self::Unary(_) => 1,
            Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Binary(_) | Self::Draw(_) => 2,
            Self::Ternary(_) => 3,
        }
    }

    /// `last` is its last argument, and `pop` gives each of the others, backwards.
    #[inline]
    fn apply<N>(self, last: f64, mut pop: impl FnMut() -> f64, inputs: &mut impl Inputs<N>) -> f64 {
        match self {
            Self::Add => pop() + last,
            Self::Subtract => pop() - last,
            Self::Multiply => pop() * last,
            Self::Divide => pop() / last,
            Self::Unary(apply) => apply(last),
            Self::Binary(apply) => apply(pop(), last),
            Self::Ternary(apply) => {
                let middle = pop();
                apply(pop(), middle, last)
            }
            Self::Draw(draw) => {
                let from = pop();
                from + inputs.draw(draw) * (last - from)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::FORMULA_DEPTH;

    fn value(text: &str) -> Result<f64, Error> {
        let known =
            |name: &str| if ["w", "ship.x", "order"].contains(&name) { Ok(()) } else { Err(Error::unknown_name(name)) };
        Ok(Formula::parse(text, &known)?.typical(|()| 48.0))
    }

    #[test]
    fn follows_the_usual_precedence() {
        for (text, expected) in [
            ("-w / 2", -24.0),
            ("2 + 3 * 4", 14.0),
            ("10 - 4 - 3", 3.0),
            ("(2 + 3) * -4", -20.0),
            ("7 % 4 + max(1, 2)", 5.0),
            ("if(w > 40, 1, 2) + if(0, 10, 20)", 21.0),
            ("random(10, 30) + roll(0, 2)", 21.0),
            ("sin(90)", 1.0),
            ("ship.x + .5", 48.5),
            ("1 > 2 and 1 > 2 or order == 48", 1.0),
            ("not(w > 1) or 0", 0.0),
            ("clamp(w, 0, 10) + mix(10, 20, 0.25) + pow(2, 3)", 30.5),
            ("ceil(1.2) + trunc(-1.8) + angle(0, -5)", 271.0),
        ] {
            assert_eq!(value(text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_not_a_formula() {
        for text in
            ["", "1 +", "(1", "1 2", "min(1)", "q", "1..2", "1 order", "ship.", &"(".repeat(500), &"-".repeat(500)]
        {
            assert!(value(text).is_err(), "{text}");
        }
    }

    #[test]
    fn the_deepest_formula_fits_the_stack() {
        let depth = FORMULA_DEPTH - 1;
        assert_eq!(value(&format!("{}1{}", "if(1,7,1 or 1 and 1<1+1*".repeat(depth), ")".repeat(depth))), Ok(7.0));
    }

    #[test]
    fn renames_whole_words_only() {
        assert_eq!(rename_in("n*n2 + min(n,an)-n", "n", "m"), "m*n2 + min(m,an)-m");
        assert_eq!(rename_in("max (max, 1)", "max", "most"), "max (most, 1)");
        assert_eq!(rename_in("time + state.time", "time", "delay"), "delay + state.time");
        assert_eq!(rename_in("or or or", "or", "ore"), "ore or ore");
    }
}
