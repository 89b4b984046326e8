//! Formulas such as `"x + i * 40"`: parsed once into steps for a stack, and evaluated when an enemy spawns.

use crate::limits::{FORMULA_DEPTH, FORMULA_LENGTH};
use crate::problem::did_you_mean;

/// What every formula can read besides `pi` and its class's parameters, with what each means.
pub const VARIABLES: [(&str, &str); 9] = [
    ("x", "the generator's x, or where the enemy was summoned"),
    ("y", "the y at which enemies appear, or where the enemy was summoned"),
    ("w", "the sprite's width"),
    ("h", "the sprite's height"),
    ("sw", "the playfield's width"),
    ("sh", "the playfield's height"),
    ("i", "the enemy's place in its wave, from 0"),
    ("count", "the number of enemies in the wave"),
    ("difficulty", "the difficulty level, from 0"),
];

/// The functions, with the number of arguments that each takes.
const FUNCTIONS: [(&str, usize, Op); 10] = [
    ("abs", 1, Op::Unary(libm::fabs)),
    ("floor", 1, Op::Unary(libm::floor)),
    ("round", 1, Op::Unary(libm::round)),
    ("sqrt", 1, Op::Unary(libm::sqrt)),
    ("sin", 1, Op::Unary(|degrees| libm::sin(degrees.to_radians()))),
    ("cos", 1, Op::Unary(|degrees| libm::cos(degrees.to_radians()))),
    ("min", 2, Op::Binary(f64::min)),
    ("max", 2, Op::Binary(f64::max)),
    ("random", 2, Op::Random),
    ("if", 3, Op::If),
];

type Operator = (&'static str, fn(f64, f64) -> f64);

/// The operators, from the loosest binding to the tightest.
const OPERATORS: [&[Operator]; 3] = [
    &[
        ("<=", |a, b| f64::from(a <= b)),
        (">=", |a, b| f64::from(a >= b)),
        ("==", |a, b| f64::from(a == b)),
        ("!=", |a, b| f64::from(a != b)),
        ("<", |a, b| f64::from(a < b)),
        (">", |a, b| f64::from(a > b)),
    ],
    &[("+", |a, b| a + b), ("-", |a, b| a - b), ("−", |a, b| a - b)],
    &[("*", |a, b| a * b), ("×", |a, b| a * b), ("/", |a, b| a / b), ("%", libm::fmod)],
];

/// A parsed formula. Its variables are slots, numbered by whoever parsed it.
#[derive(Clone, Debug)]
pub struct Formula(Vec<Op>);

#[derive(Clone, Copy, Debug)]
enum Op {
    Constant(f64),
    Slot(usize),
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
    Random,
    If,
}

impl Formula {
    /// `slot_of` numbers a variable, or says what is wrong with its name.
    pub fn parse(text: &str, slot_of: &dyn Fn(&str) -> Result<usize, String>) -> Result<Self, String> {
        if text.chars().nth(FORMULA_LENGTH).is_some() {
            return Err(format!("A formula has at most {FORMULA_LENGTH} characters"));
        }
        let mut parser = Parser { rest: text, ops: Vec::new(), depth: 0, slot_of };
        parser.operands(0)?;
        if parser.rest.trim().is_empty() { Ok(Self(parser.ops)) } else { Err(parser.expected("an operator")) }
    }

    /// The value of a formula that reads no variable, as typed into a number field.
    pub fn constant(text: &str) -> Option<f64> {
        let formula = Self::parse(text, &|_| Err(String::new())).ok().filter(|formula| !formula.is_random())?;
        Some(formula.evaluate(|_| 0.0, || 0.0)).filter(|value| value.is_finite())
    }

    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.0.iter().filter_map(|op| if let Op::Slot(slot) = op { Some(*slot) } else { None })
    }

    pub fn is_random(&self) -> bool {
        self.0.iter().any(|op| matches!(op, Op::Random))
    }

    /// How many steps evaluating it takes.
    pub fn cost(&self) -> usize {
        self.0.len()
    }

    /// `draw` gives a random number from 0 up to 1.
    pub fn evaluate(&self, mut read: impl FnMut(usize) -> f64, mut draw: impl FnMut() -> f64) -> f64 {
        // A level of nesting holds at most two arguments and a left operand for each kind of operator.
        let mut stack = [0.0; (FORMULA_DEPTH + 1) * (OPERATORS.len() + 2)];
        let mut top = 0;
        for op in &self.0 {
            let (taken, value) = match *op {
                Op::Constant(value) => (0, value),
                Op::Slot(slot) => (0, read(slot)),
                Op::Unary(apply) => (1, apply(stack[top - 1])),
                Op::Binary(apply) => (2, apply(stack[top - 2], stack[top - 1])),
                Op::Random => (2, stack[top - 2] + draw() * (stack[top - 1] - stack[top - 2])),
                Op::If => (3, stack[if stack[top - 3] == 0.0 { top - 1 } else { top - 2 }]),
            };
            stack[top - taken] = value;
            top = top - taken + 1;
        }
        stack[0]
    }
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Whether formulas could read a parameter of this name.
pub fn is_free_name(name: &str) -> bool {
    let reserved = VARIABLES.iter().map(|(name, _)| *name).chain(["pi", "true", "false"]).any(|taken| taken == name);
    !reserved && name.chars().all(is_name_letter) && name.starts_with(|letter: char| !letter.is_numeric())
}

/// The words of a formula that may be names.
pub fn names_in(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|(name, _)| Some(name).filter(|name| is_free_name(name)))
}

/// The formula with one name replaced, and all else as it was typed.
pub fn rename_in(text: &str, from: &str, to: &str) -> String {
    pieces(text).flat_map(|(name, after)| [if name == from { to } else { name }, after]).collect()
}

/// Cuts a formula into words, each with what follows it. A function's name counts as no word.
fn pieces(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let after = rest.trim_start_matches(is_name_letter);
        let word = if after.trim_start().starts_with('(') { 0 } else { rest.len() - after.len() };
        let piece;
        (piece, rest) = rest.split_at(rest.len() - after.trim_start_matches(|letter| !is_name_letter(letter)).len());
        Some(piece.split_at(word)).filter(|_| !piece.is_empty())
    })
}

struct Parser<'a> {
    rest: &'a str,
    ops: Vec<Op>,
    depth: usize,
    slot_of: &'a dyn Fn(&str) -> Result<usize, String>,
}

impl<'a> Parser<'a> {
    /// Operands joined by the operators of one level.
    fn operands(&mut self, level: usize) -> Result<(), String> {
        let Some(operators) = OPERATORS.get(level) else { return self.nested() };
        self.operands(level + 1)?;
        while let Some((_, apply)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            self.operands(level + 1)?;
            self.ops.push(Op::Binary(*apply));
        }
        Ok(())
    }

    fn nested(&mut self) -> Result<(), String> {
        self.depth += 1;
        if self.depth > FORMULA_DEPTH {
            return Err(format!("A formula nests at most {FORMULA_DEPTH} deep"));
        }
        if self.eat("-") || self.eat("−") {
            self.nested()?;
            self.ops.push(Op::Unary(|value| -value));
        } else if self.eat("+") {
            self.nested()?;
        } else if self.eat("(") {
            self.operands(0)?;
            self.require(")")?;
        } else if self.rest.starts_with(|letter: char| letter.is_ascii_digit() || letter == '.') {
            let digits = self.take(|letter| letter.is_ascii_digit() || letter == '.');
            self.ops.push(Op::Constant(digits.parse().map_err(|_| format!("{digits} is not a number"))?));
        } else {
            self.named()?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn named(&mut self) -> Result<(), String> {
        let op = match self.take(is_name_letter) {
            "" => return Err(self.expected("a number or a name")),
            "pi" => Op::Constant(std::f64::consts::PI),
            "true" => Op::Constant(1.0),
            "false" => Op::Constant(0.0),
            name if self.eat("(") => {
                let (_, arguments, op) = FUNCTIONS.iter().find(|(known, ..)| *known == name).ok_or_else(|| {
                    format!("There is no function {name:?}{}", did_you_mean(name, FUNCTIONS.map(|(name, ..)| name)))
                })?;
                for argument in 1..=*arguments {
                    self.operands(0)?;
                    self.require(if argument == *arguments { ")" } else { "," })?;
                }
                *op
            }
            name => Op::Slot((self.slot_of)(name)?),
        };
        self.ops.push(op);
        Ok(())
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|after| self.rest = after).is_some()
    }

    fn require(&mut self, symbol: &str) -> Result<(), String> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("{symbol:?}"))) }
    }

    fn take(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(|letter| !belongs(letter)).unwrap_or(self.rest.len()));
        taken
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => format!("The formula ends where {what} should come"),
            rest => format!("The formula needs {what} before {:?}", rest.chars().take(12).collect::<String>()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<f64, String> {
        let formula = Formula::parse(text, &|name| if name == "w" { Ok(0) } else { Err(format!("no {name}")) })?;
        Ok(formula.evaluate(|_| 48.0, || 0.25))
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
            ("random(10, 30)", 15.0),
            ("sin(90)", 1.0),
        ] {
            assert_eq!(value(text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_not_a_formula() {
        for text in ["", "1 +", "(1", "1 2", "min(1)", "q", "1..2", &"(".repeat(500), &"-".repeat(500)] {
            assert!(value(text).is_err(), "{text}");
        }
    }

    #[test]
    fn the_deepest_formula_fits_the_stack() {
        let depth = FORMULA_DEPTH - 1;
        assert_eq!(value(&format!("{}1{}", "if(1,7,1<1+1*".repeat(depth), ")".repeat(depth))), Ok(7.0));
    }

    #[test]
    fn renames_whole_words_only() {
        assert_eq!(rename_in("n*n2 + min(n,an)-n", "n", "m"), "m*n2 + min(m,an)-m");
        assert_eq!(rename_in("max (max, 1)", "max", "most"), "max (most, 1)");
    }
}
