//! The table of figures, printed a row at a time as Markdown.

use std::fmt;
use std::time::Duration;

pub struct Report {
    missed: usize,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Figure {
    Seconds(f64),
    Bytes(f64),
    Ratio(f64),
}

impl Report {
    pub fn start() -> Self {
        print_row("Work", "Figure", "Target", "Met");
        println!("|---|---|---|---|");
        Self { missed: 0 }
    }

    pub fn at_most(&mut self, work: &str, figure: impl Into<Figure>, target: impl Into<Figure>) {
        let (figure, target) = (figure.into(), target.into());
        self.judge(work, figure, &format!("≤ {target}"), figure <= target);
    }

    pub fn at_least(&mut self, work: &str, figure: Figure, target: Figure) {
        self.judge(work, figure, &format!("≥ {target}"), figure >= target);
    }

    pub fn finish(self) {
        println!("\nTargets missed: {}", self.missed);
    }

    fn judge(&mut self, work: &str, figure: Figure, target: &str, met: bool) {
        self.missed += usize::from(!met);
        print_row(work, &figure.to_string(), target, if met { "yes" } else { "NO" });
    }
}

pub fn skip(work: &str, needs: &str) {
    print_row(work, "skipped", &format!("needs {needs}"), "");
}

/// A figure that has no target.
pub fn note(work: &str, figure: Figure) {
    print_row(work, &figure.to_string(), "", "");
}

fn print_row(work: &str, figure: &str, target: &str, met: &str) {
    println!("| {work:<90} | {figure:>9} | {target:>10} | {met:<3} |");
}

impl From<Duration> for Figure {
    fn from(time: Duration) -> Self {
        Self::Seconds(time.as_secs_f64())
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (number, unit) = match *self {
            Self::Seconds(time @ ..1e-7) => (time * 1e9, " ns"),
            Self::Seconds(time @ ..1e-3) => (time * 1e6, " µs"),
            Self::Seconds(time) => (time * 1e3, " ms"),
            Self::Bytes(bytes) => (bytes / 1e6, " MB"),
            Self::Ratio(ratio) => (ratio, "×"),
        };
        let decimals = usize::from(number < 100.0) + usize::from(number < 10.0);
        write!(f, "{number:.decimals$}{unit}")
    }
}
