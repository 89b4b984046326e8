//! Shortens the formulas of directions and speeds, in which the last few digits do not show.

use super::expression::Expression::{self, Binary, Negated, Number, Roll};
use super::expression::Operator;

/// The same value as a constant and a sum of terms, with like terms gathered.
pub fn tidy(expression: &Expression) -> Expression {
    let mut sum = Sum::default();
    sum.gather(expression, 1.0);
    sum.into_expression()
}

#[derive(Default)]
struct Sum {
    constant: f64,
    /// Each with its factor.
    terms: Vec<(f64, Expression)>,
}

impl Sum {
    fn gather(&mut self, expression: &Expression, factor: f64) {
        match expression {
            Number(number) => self.constant += factor * number,
            Negated(inner) => self.gather(inner, -factor),
            Roll(from, to) => {
                self.constant += factor * from;
                self.add_term(Roll(0.0, 1.0), factor * (to - from));
            }
            Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
                self.gather(left, factor);
                self.gather(right, if *operator == Operator::Add { factor } else { -factor });
            }
            Binary(operator @ (Operator::Multiply | Operator::Divide), left, right) => {
                match (operator, &**left, &**right) {
                    (Operator::Multiply, Number(number), other) | (Operator::Multiply, other, Number(number)) => {
                        self.gather(other, factor * number);
                    }
                    (Operator::Divide, other, Number(number)) => self.gather(other, factor / number),
                    _ => self.add_term(Expression::binary(*operator, tidy(left), tidy(right)), factor),
                }
            }
            _ => self.add_term(expression.clone(), factor),
        }
    }

    fn add_term(&mut self, term: Expression, factor: f64) {
        match self.terms.iter_mut().find(|(_, known)| *known == term && !term.draws()) {
            Some((known, _)) => *known += factor,
            None => self.terms.push((factor, term)),
        }
    }

    fn into_expression(mut self) -> Expression {
        let mut sum = Number(rounded(self.constant));
        if let Some(index) = self.terms.iter().position(|(factor, term)| *factor > 0.0 && matches!(term, Roll(..))) {
            let (width, _) = self.terms.remove(index);
            sum = Roll(rounded(self.constant), rounded(self.constant + width));
        }
        // "speed - 1" reads better than "-1 + speed".
        let mut last = Number(0.0);
        if matches!(sum, Number(constant) if constant < 0.0) && self.terms.iter().any(|(factor, _)| *factor > 0.0) {
            std::mem::swap(&mut sum, &mut last);
        }
        for (factor, term) in self.terms {
            let size = rounded(factor.abs());
            let divisor = rounded(1.0 / factor.abs());
            let is_part = divisor.fract() == 0.0 && divisor < 100.0 && !matches!(term, Roll(..));
            let scaled = if is_part { term / Number(divisor) } else { term * Number(size) };
            sum = if factor < 0.0 { sum - scaled } else { sum + scaled };
        }
        sum + last
    }
}

/// To eight decimals, so that a sum of decimals reads as one.
fn rounded(number: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (number * 1e8).round() / 1e8 + 0.0
}
