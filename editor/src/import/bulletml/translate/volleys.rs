//! Makes rings, arcs and layers of the loops that fire without a wait.
//!
//! After a loop, the last direction and speed are its last bullet's. After a volley they are its middle's and its first
//! layer's, so a [`Step::Shift`] follows each.

use curtain_shared::limits;
use curtain_shared::model::{Heading, Pacing};

use super::expression::Expression::{self, Number};
use super::step::{Axis, Fire, Shape, Step};
use super::tidy::tidy;

const MOST_LAYERS: f64 = 100.0;
/// A volley's formulas repeat its loop's, which must not make them too long.
const LARGEST_FORMULA: usize = 30;

/// Whether the thread has a last direction. Without one, a `sequence` is just aimed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Unset,
    Set,
    Unknown,
}

/// Bullets that differ by the same amount from one to the next.
struct Series {
    first: Fire,
    count: Expression,
    axis: Axis,
    gap: Expression,
}

pub fn recognise(steps: Vec<Step>, is_whole_thread: bool) -> Vec<Step> {
    rewrite(steps, &mut if is_whole_thread { Last::Unset } else { Last::Unknown })
}

fn rewrite(steps: Vec<Step>, last: &mut Last) -> Vec<Step> {
    let mut out = Vec::new();
    let mut steps = steps.into_iter().peekable();
    while let Some(step) = steps.next() {
        if let Some(series) = steps.peek().and_then(|next| Series::led_by(&step, next)) {
            steps.next();
            series.write(last, &mut out);
            continue;
        }
        if let Some(series) = Series::of(&step) {
            series.write(last, &mut out);
            continue;
        }
        let step = match step {
            Step::Fire(mut fire) => {
                fire.steps = recognise(fire.steps, true);
                *last = Last::Set;
                Step::Fire(fire)
            }
            Step::Repeat(times, body) => {
                if *last == Last::Unset {
                    *last = Last::Unknown;
                    if let Some(angle) = opening_angle(&body) {
                        // An unset last direction reads as the aim, so now the first round is like the others.
                        out.push(Step::Shift(Axis::Direction, -angle));
                        *last = Last::Set;
                    }
                }
                Step::Repeat(times, rewrite(body, last))
            }
            Step::Together(branches) => {
                Step::Together(branches.into_iter().map(|steps| recognise(steps, true)).collect())
            }
            Step::Turn { .. } => {
                *last = Last::Set;
                step
            }
            Step::Call(..) if *last == Last::Unset => {
                *last = Last::Unknown;
                step
            }
            _ => step,
        };
        out.push(step);
    }
    out
}

/// If the steps begin with a ring or an arc that builds on the last direction: what its first bullet adds to that.
fn opening_angle(steps: &[Step]) -> Option<Expression> {
    let opening = steps.first()?;
    match steps.get(1).and_then(|next| Series::led_by(opening, next)).or_else(|| Series::of(opening)) {
        Some(Series { first, axis, .. }) => {
            (axis == Axis::Direction && first.from == Heading::Last && !first.angle.draws()).then_some(first.angle)
        }
        None if let Step::Repeat(_, body) = opening => opening_angle(body),
        None => None,
    }
}

impl Series {
    /// A loop of one Fire.
    fn of(step: &Step) -> Option<Self> {
        let Step::Repeat(times, body) = step else { return None };
        let [Step::Fire(fire)] = &body[..] else { return None };
        let is_plain = |formula: &Expression| !formula.draws() && formula.size() <= LARGEST_FORMULA;
        if fire.shape != Shape::Single || ![times, &fire.angle, &fire.speed].into_iter().all(is_plain) {
            return None;
        }
        let turns = fire.from == Heading::Last && fire.angle != Number(0.0);
        let quickens = fire.speed_from == Pacing::Last && fire.speed != Number(0.0);
        let (axis, gap) = match (turns, quickens) {
            (true, false) => (Axis::Direction, fire.angle.clone()),
            (false, true) => (Axis::Speed, fire.speed.clone()),
            _ => return None,
        };
        Self { first: Fire::clone(fire), count: times.clone().floor(), axis, gap }.if_it_fits()
    }

    /// A Fire, and then a loop that fires more of the same.
    fn led_by(leader: &Step, rest: &Step) -> Option<Self> {
        let Step::Fire(leader) = leader else { return None };
        let rest = Self::of(rest)?;
        let next = &rest.first;
        let agrees = match rest.axis {
            Axis::Direction if next.speed_from == Pacing::Last => !leader.speed.draws(),
            Axis::Direction => leader.speed_from == next.speed_from && leader.speed == next.speed,
            Axis::Speed if next.from == Heading::Last => !leader.speed.draws(),
            Axis::Speed => leader.from == next.from && leader.angle == next.angle && !leader.speed.draws(),
        };
        if !agrees || leader.shape != Shape::Single || leader.steps != next.steps {
            return None;
        }
        Self { first: Fire::clone(leader), count: rest.count + Number(1.0), ..rest }.if_it_fits()
    }

    /// A count that depends on a parameter is taken to fit.
    fn if_it_fits(self) -> Option<Self> {
        let most = if self.axis == Axis::Speed { MOST_LAYERS } else { limits::VOLLEY.into() };
        let (_, highest) = self.count.bounds();
        (highest <= most || highest.is_infinite()).then_some(self)
    }

    fn write(self, last: &mut Last, out: &mut Vec<Step>) {
        let Self { first: mut fire, count, axis, gap } = self;
        fire.steps = recognise(fire.steps, true);
        let span = gap.clone() * (count.clone() - Number(1.0));
        let shift = if axis == Axis::Speed {
            fire.shape = Shape::Layers { count, gain: gap };
            span
        } else {
            if fire.from == Heading::Last {
                settle_first_direction(&mut fire, *last, out);
            }
            let (shape, middle, shift) = match (count, tidy(&gap)) {
                (Number(count), Number(size)) if ((count * size).abs() - 360.0).abs() < 1e-5 => {
                    // Any middle will do that has its bullets in the same places.
                    let middle = if count % 2.0 == 0.0 { gap.clone() / Number(2.0) } else { Number(0.0) };
                    (Shape::Ring { count }, middle.clone(), -gap - middle)
                }
                (count, size) => {
                    let size = if size.bounds().1 <= 0.0 { -gap } else { gap };
                    let half = span / Number(2.0);
                    (Shape::Arc { width: size * count.clone(), count }, half.clone(), half)
                }
            };
            fire.shape = shape;
            fire.angle = fire.angle + middle;
            shift
        };
        out.push(Step::Fire(fire.into()));
        out.push(Step::Shift(axis, shift));
        *last = Last::Set;
    }
}

/// Makes sure that the angle of a Fire from the last direction counts, so that more can be added to it.
fn settle_first_direction(fire: &mut Fire, last: Last, out: &mut Vec<Step>) {
    match last {
        Last::Set => return,
        Last::Unset => fire.from = Heading::Aimed,
        Last::Unknown => {
            out.push(Step::Fire(Fire { shape: Shape::Empty, steps: Vec::new(), ..fire.clone() }.into()));
            if fire.speed_from == Pacing::Last {
                fire.speed = Number(0.0);
            }
        }
    }
    fire.angle = Number(0.0);
}
