//! Reads BulletML's expressions.

use curtain_shared::error::Error;
use curtain_shared::limits::{FORMULA_DEPTH, FORMULA_LENGTH};

use super::expression::{Expression, Operator};

/// From the loosest binding to the tightest.
const OPERATORS: [&[Operator]; 2] =
    [&[Operator::Add, Operator::Subtract], &[Operator::Multiply, Operator::Divide, Operator::Remainder]];

/// `arguments` stand for `$1` and so on. Those that are missing are 1.
pub fn parse(text: &str, arguments: &[Expression]) -> Result<Expression, Error> {
    if text.split_whitespace().map(str::len).sum::<usize>() > FORMULA_LENGTH {
        return Err(Error::limit(format!("A formula has at most {FORMULA_LENGTH} characters.")));
    }
    let mut parser = Parser { rest: text, depth: 0, arguments };
    let expression = parser.operands(0)?;
    if !parser.rest.trim().is_empty() {
        return Err(parser.expected("an operator"));
    }
    if expression.count(&divides_by_zero) > 0 {
        return Err(Error::invalid("The formula divides by zero, or its value is too large."));
    }
    Ok(expression)
}

/// The index of each parameter that a text reads, as often as it does.
pub fn parameters_in(text: &str) -> impl Iterator<Item = usize> {
    text.split('$').skip(1).filter_map(|rest| Some(parameter(rest)?.0))
}

/// The index that the number after a `$` stands for, and the text after it.
fn parameter(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let number: u8 = text[..text.len() - rest.len()].parse().ok()?;
    Some((usize::from(number).checked_sub(1)?, rest))
}

fn divides_by_zero(part: &Expression) -> bool {
    match part {
        Expression::Number(number) => !number.is_finite(),
        Expression::Binary(Operator::Divide | Operator::Remainder, _, divisor) => **divisor == Expression::Number(0.0),
        _ => false,
    }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    arguments: &'a [Expression],
}

impl Parser<'_> {
    fn operands(&mut self, level: usize) -> Result<Expression, Error> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.operands(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.eat(operator.symbol())) {
            left = Expression::binary(*operator, left, self.operands(level + 1)?);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression, Error> {
        self.depth += 1;
        if self.depth > FORMULA_DEPTH {
            return Err(Error::limit(format!("A formula nests at most {FORMULA_DEPTH} deep.")));
        }
        let operand = if self.eat("-") {
            -self.operand()?
        } else if self.eat("+") {
            self.operand()?
        } else if self.eat("(") {
            let inner = self.operands(0)?;
            if !self.eat(")") {
                return Err(self.expected("\")\""));
            }
            inner
        } else if self.eat("$rank") {
            Expression::Intensity
        } else if self.eat("$rand") {
            Expression::Roll(0.0, 1.0)
        } else if let Some((index, rest)) = self.rest.strip_prefix('$').and_then(parameter) {
            self.rest = rest;
            self.arguments.get(index).cloned().unwrap_or(Expression::Number(1.0))
        } else {
            self.number()?
        };
        self.depth -= 1;
        Ok(operand)
    }

    fn number(&mut self) -> Result<Expression, Error> {
        let is_digit = |letter: char| letter.is_ascii_digit() || letter == '.';
        let mut rest = self.rest.trim_start_matches(is_digit);
        if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
            rest = exponent.trim_start_matches(['+', '-']).trim_start_matches(is_digit);
        }
        let digits = &self.rest[..self.rest.len() - rest.len()];
        let number = digits.parse().map_err(|_| self.expected("a number, $rank, $rand or a parameter"))?;
        self.rest = rest;
        Ok(Expression::Number(number))
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.rest = self.rest.trim_start();
        let Some(rest) = self.rest.strip_prefix(symbol) else { return false };
        self.rest = rest;
        true
    }

    fn expected(&self, what: &str) -> Error {
        Error::malformed(match self.rest.trim() {
            "" => format!("The formula ends where {what} should come."),
            rest => format!("The formula needs {what} before {:?}.", format!("{rest:.12}")),
        })
    }
}
