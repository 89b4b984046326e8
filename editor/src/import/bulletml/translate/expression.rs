//! A formula as a tree.
//!
//! Building one folds only what gives the very same number, since a wait that is rounded down shows the least error.

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

use super::INTENSITY;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(f64),
    Intensity,
    /// A fresh draw between two numbers, the smaller first.
    Roll(f64, f64),
    /// A parameter, a variable or a live name, with a value that it may have.
    Name(String, f64),
    Negated(Box<Self>),
    Floor(Box<Self>),
    Trunc(Box<Self>),
    Binary(Operator, Box<Self>, Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

use Expression::{Binary, Floor, Intensity, Name, Negated, Number, Roll, Trunc};

impl Expression {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        use Operator::{Add, Divide, Multiply, Subtract};
        match (operator, left, right) {
            (_, Number(a), Number(b)) => Number(operator.apply(a, b)),
            (Add, Number(0.0), other)
            | (Add | Subtract, other, Number(0.0))
            | (Multiply, Number(1.0), other)
            | (Multiply | Divide, other, Number(1.0)) => other,
            (Multiply, Number(0.0), _) | (Multiply, _, Number(0.0)) => Number(0.0),
            (Subtract, Number(0.0), other) | (Multiply, Number(-1.0), other) | (Multiply, other, Number(-1.0)) => {
                -other
            }
            (Add, other, Number(number)) if number < 0.0 => other - Number(-number),
            (Subtract, other, Number(number)) if number < 0.0 => other + Number(-number),
            (Add, left, Negated(right)) => left - *right,
            (Subtract, left, Negated(right)) => left + *right,
            (Multiply, Roll(0.0, 1.0), Number(width)) | (Multiply, Number(width), Roll(0.0, 1.0)) if width > 0.0 => {
                Roll(0.0, width)
            }
            (Add, Roll(0.0, width), Number(from)) | (Add, Number(from), Roll(0.0, width))
                if from + width - from == width =>
            {
                Roll(from, from + width)
            }
            (Subtract, Roll(0.0, width), Number(less)) if width - less + less == width => Roll(-less, width - less),
            (_, left, right) => Binary(operator, left.into(), right.into()),
        }
    }

    pub fn floor(self) -> Self {
        match self {
            Number(number) => Number(number.floor()),
            Floor(_) | Trunc(_) => self,
            _ => Floor(self.into()),
        }
    }

    pub fn trunc(self) -> Self {
        match self {
            Number(number) => Number(number.trunc()),
            _ if self.bounds().0 >= 0.0 => self.floor(),
            _ => Trunc(self.into()),
        }
    }

    pub fn at_least(self, least: f64) -> Self {
        match self.bounds() {
            (low, _) if low >= least => self,
            (_, high) if high <= least => Number(least),
            _ => Self::binary(Operator::Max, Number(least), self),
        }
    }

    pub fn at_most(self, most: f64) -> Self {
        if self.bounds().0 >= most { Number(most) } else { Self::binary(Operator::Min, Number(most), self) }
    }

    /// The least and the most that it can be.
    pub fn bounds(&self) -> (f64, f64) {
        const UNKNOWN: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);
        let through = |inner: &Self, change: fn(f64) -> f64| {
            let (low, high) = inner.bounds();
            span(&[change(low), change(high)])
        };
        match self {
            Number(number) => (*number, *number),
            Intensity => (0.0, 1.0),
            Roll(from, to) => (*from, *to),
            Name(..) | Binary(Operator::Remainder, ..) => UNKNOWN,
            Negated(inner) => through(inner, f64::neg),
            Floor(inner) => through(inner, f64::floor),
            Trunc(inner) => through(inner, f64::trunc),
            Binary(operator, left, right) => {
                let (a, b) = left.bounds();
                let (c, d) = right.bounds();
                let corners = [(a, c), (a, d), (b, c), (b, d)].map(|(left, right)| operator.apply(left, right));
                let may_divide_by_zero = *operator == Operator::Divide && c <= 0.0 && d >= 0.0;
                if may_divide_by_zero || corners.iter().any(|corner| corner.is_nan()) {
                    UNKNOWN
                } else {
                    span(&corners)
                }
            }
        }
    }

    /// Its value with the intensity and every draw in the middle.
    pub fn typical(&self) -> f64 {
        match self {
            Number(number) | Name(_, number) => *number,
            Intensity => 0.5,
            Roll(from, to) => from.midpoint(*to),
            Negated(inner) => -inner.typical(),
            Floor(inner) => inner.typical().floor(),
            Trunc(inner) => inner.typical().trunc(),
            Binary(operator, left, right) => operator.apply(left.typical(), right.typical()),
        }
    }

    pub fn draws(&self) -> bool {
        self.count(&|part| matches!(part, Roll(..))) > 0
    }

    pub fn size(&self) -> usize {
        self.count(&|_| true)
    }

    /// How many of its parts pass a test, itself included.
    pub fn count(&self, test: &dyn Fn(&Self) -> bool) -> usize {
        let inside = match self {
            Number(_) | Intensity | Roll(..) | Name(..) => 0,
            Negated(inner) | Floor(inner) | Trunc(inner) => inner.count(test),
            Binary(_, left, right) => left.count(test) + right.count(test),
        };
        inside + usize::from(test(self))
    }

    /// The higher it is, the fewer places need it in brackets.
    fn precedence(&self) -> u8 {
        match self {
            Binary(Operator::Add | Operator::Subtract, ..) => 0,
            Binary(Operator::Multiply | Operator::Divide | Operator::Remainder, ..) => 1,
            _ => 2,
        }
    }

    fn as_operand(&self, least_precedence: u8) -> String {
        if self.precedence() < least_precedence { format!("({self})") } else { self.to_string() }
    }
}

fn span(numbers: &[f64]) -> (f64, f64) {
    let numbers = numbers.iter().copied();
    (numbers.clone().fold(f64::INFINITY, f64::min), numbers.fold(f64::NEG_INFINITY, f64::max))
}

impl Operator {
    fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => a % b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Min => "min",
            Self::Max => "max",
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Number(number) => write!(f, "{number}"),
            Intensity => f.write_str(INTENSITY),
            Roll(from, to) => write!(f, "roll({from}, {to})"),
            Name(name, _) => f.write_str(name),
            Negated(inner) => write!(f, "-{}", inner.as_operand(2)),
            Floor(inner) => write!(f, "floor({inner})"),
            Trunc(inner) => write!(f, "trunc({inner})"),
            Binary(operator @ (Operator::Min | Operator::Max), a, b) => write!(f, "{}({a}, {b})", operator.symbol()),
            Binary(operator, left, right) => {
                let own = self.precedence();
                write!(f, "{} {} {}", left.as_operand(own), operator.symbol(), right.as_operand(own + 1))
            }
        }
    }
}

impl Neg for Expression {
    type Output = Self;
    fn neg(self) -> Self {
        match self {
            Number(number) => Number(0.0 - number),
            Negated(inner) => *inner,
            _ => Negated(self.into()),
        }
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $operator:ident),*) => {$(
        impl $trait for Expression {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self::binary(Operator::$operator, self, other)
            }
        }
    )*};
}
operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);
