//! Reads a formula's text.

use super::words::is_name_letter;
use super::{Draw, Formula, Op, Operation};
use crate::error::Error;
use crate::limits::{FORMULA_DEPTH, FORMULA_LENGTH};

pub struct Function {
    pub name: &'static str,
    pub arguments: &'static str,
    pub help: &'static str,
    operation: Operation,
}

const fn function(name: &'static str, arguments: &'static str, help: &'static str, operation: Operation) -> Function {
    Function { name, arguments, help, operation }
}

pub const FUNCTIONS: &[Function] = {
    use Operation::{Binary, Ternary, Unary};
    &[
        function("abs", "a", "a without its sign", Unary(libm::fabs)),
        function("floor", "a", "a rounded down", Unary(libm::floor)),
        function("ceil", "a", "a rounded up", Unary(libm::ceil)),
        function("round", "a", "the whole number nearest to a", Unary(libm::round)),
        function("trunc", "a", "a rounded towards 0", Unary(libm::trunc)),
        function("sqrt", "a", "the square root", Unary(libm::sqrt)),
        function("pow", "a, b", "a to the power of b", Binary(libm::pow)),
        function("sin", "degrees", "the sine", Unary(|degrees| libm::sin(degrees.to_radians()))),
        function("cos", "degrees", "the cosine", Unary(|degrees| libm::cos(degrees.to_radians()))),
        function("angle", "right, down", "the direction of that step, from 0 to 360", Binary(angle)),
        function("min", "a, b", "the smaller", Binary(f64::min)),
        function("max", "a, b", "the greater", Binary(f64::max)),
        function("clamp", "a, least, most", "a, kept within those", Ternary(|a, least, most| a.max(least).min(most))),
        function("mix", "a, b, part", "a where the part is 0, and b at 1", Ternary(|a, b, part| a + (b - a) * part)),
        function("random", "from, to", "a random number, drawn once for each enemy", Operation::Draw(Draw::Once)),
        function("roll", "from, to", "a random number, drawn anew each time", Operation::Draw(Draw::Fresh)),
        function("if", "test, then, else", "one or the other", Ternary(|test, a, b| if test == 0.0 { b } else { a })),
        function("not", "test", "1 where the test is 0, and otherwise 0", Unary(|test| f64::from(test == 0.0))),
    ]
};

fn angle(right: f64, down: f64) -> f64 {
    libm::atan2(down, right).to_degrees().rem_euclid(360.0)
}

/// The operators, from the loosest binding to the tightest.
const OPERATORS: [&[(&str, Operation)]; 5] = {
    use Operation::{Add, Binary, Divide, Multiply, Subtract};
    [
        &[("or", Binary(|a, b| f64::from(a != 0.0 || b != 0.0)))],
        &[("and", Binary(|a, b| f64::from(a != 0.0 && b != 0.0)))],
        &[
            ("<=", Binary(|a, b| f64::from(a <= b))),
            (">=", Binary(|a, b| f64::from(a >= b))),
            ("==", Binary(|a, b| f64::from(a == b))),
            ("!=", Binary(|a, b| f64::from(a != b))),
            ("<", Binary(|a, b| f64::from(a < b))),
            (">", Binary(|a, b| f64::from(a > b))),
        ],
        &[("+", Add), ("-", Subtract), ("−", Subtract)],
        &[("*", Multiply), ("×", Multiply), ("/", Divide), ("%", Binary(libm::fmod))],
    ]
};

/// A level of nesting holds at most two arguments, and a left operand for each kind of operator.
pub(super) const HIGHEST_STACK: usize = (FORMULA_DEPTH + 1) * (OPERATORS.len() + 2);

impl<N> Formula<N> {
    /// `look_up` finds a name, or says what is wrong with it.
    pub fn parse(text: &str, look_up: &dyn Fn(&str) -> Result<N, Error>) -> Result<Self, Error> {
        if text.chars().nth(FORMULA_LENGTH).is_some() {
            return Err(Error::limit(format!("A formula has at most {FORMULA_LENGTH} characters")));
        }
        let mut parser = Parser { rest: text, ops: Vec::new(), depth: 0, look_up };
        parser.operands(0)?;
        if !parser.rest.trim().is_empty() {
            return Err(parser.expected("an operator"));
        }
        let mut height = 0;
        let mut highest = 0;
        for op in &parser.ops {
            height = height - op.arguments() + 1;
            highest = height.max(highest);
        }
        Ok(Self { ops: parser.ops, height: highest })
    }
}

struct Parser<'a, N> {
    rest: &'a str,
    ops: Vec<Op<N>>,
    depth: usize,
    look_up: &'a dyn Fn(&str) -> Result<N, Error>,
}

impl<'a, N> Parser<'a, N> {
    /// Operands joined by the operators of one level.
    fn operands(&mut self, level: usize) -> Result<(), Error> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        self.operands(level + 1)?;
        while let Some((_, operation)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            self.operands(level + 1)?;
            self.ops.push(Op::Apply(*operation));
        }
        Ok(())
    }

    fn operand(&mut self) -> Result<(), Error> {
        self.depth += 1;
        if self.depth > FORMULA_DEPTH {
            return Err(Error::limit(format!("A formula nests at most {FORMULA_DEPTH} deep")));
        }
        if self.eat("-") || self.eat("−") {
            self.operand()?;
            self.ops.push(Op::Apply(Operation::Unary(|value| -value)));
        } else if self.eat("+") {
            self.operand()?;
        } else if self.eat("(") {
            self.operands(0)?;
            self.require(")")?;
        } else if self.rest.starts_with(is_digit) {
            let digits = self.take(is_digit);
            self.ops
                .push(Op::Constant(digits.parse().map_err(|_| Error::malformed(format!("{digits} is not a number")))?));
        } else {
            self.named()?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn named(&mut self) -> Result<(), Error> {
        let op = match self.take(is_name_letter) {
            "" => return Err(self.expected("a number or a name")),
            "pi" => Op::Constant(std::f64::consts::PI),
            "true" => Op::Constant(1.0),
            "false" => Op::Constant(0.0),
            name if self.eat("(") => Op::Apply(self.call(name)?),
            name => Op::Read((self.look_up)(name)?),
        };
        self.ops.push(op);
        Ok(())
    }

    fn call(&mut self, name: &str) -> Result<Operation, Error> {
        let Some(function) = FUNCTIONS.iter().find(|function| function.name == name) else {
            let known = FUNCTIONS.iter().map(|function| function.name);
            return Err(Error::no_such("function", name, known));
        };
        let arguments = function.operation.arguments();
        for argument in 1..=arguments {
            self.operands(0)?;
            self.require(if argument == arguments { ")" } else { "," })?;
        }
        Ok(function.operation)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.rest = self.rest.trim_start();
        let Some(after) = self.rest.strip_prefix(symbol) else { return false };
        let is_start_of_longer_word = symbol.ends_with(is_name_letter) && after.starts_with(is_name_letter);
        if !is_start_of_longer_word {
            self.rest = after;
        }
        !is_start_of_longer_word
    }

    fn require(&mut self, symbol: &str) -> Result<(), Error> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("{symbol:?}"))) }
    }

    fn take(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let after = self.rest.trim_start_matches(belongs);
        let taken = &self.rest[..self.rest.len() - after.len()];
        self.rest = after;
        taken
    }

    fn expected(&self, what: &str) -> Error {
        Error::malformed(match self.rest.trim() {
            "" => format!("The formula ends where {what} should come"),
            rest => format!("The formula needs {what} before {:?}", rest.chars().take(12).collect::<String>()),
        })
    }
}

pub(super) fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit() || letter == '.'
}
