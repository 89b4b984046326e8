//! Drops each [`Step::Shift`] that nothing reads, and adds the others to the Fire that reads them, where it can.

use curtain_shared::model::{Heading, Pacing};

use super::expression::Expression;
use super::step::{Axis, Routine, Step};

/// The first thing that steps do with the last direction or speed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Touch {
    Read,
    Replace,
}

struct Settler {
    axis: Axis,
    /// By routine. Those not looked at yet are taken to read it.
    touches: Vec<Option<Touch>>,
}

/// A Fire's formula takes in no more once it has this many parts.
const LARGEST_FORMULA: usize = 60;

pub fn settle(routines: &mut [Routine]) {
    for axis in [Axis::Direction, Axis::Speed] {
        let mut settler = Settler { axis, touches: vec![Some(Touch::Read); routines.len()] };
        // A helper mostly comes after those that call it.
        for (index, routine) in routines.iter_mut().enumerate().rev() {
            settler.settle(&mut routine.steps, !routine.is_whole_thread);
            settler.touches[index] = settler.first_touch(&routine.steps);
        }
    }
}

impl Settler {
    fn settle(&self, steps: &mut Vec<Step>, is_read_afterwards: bool) {
        for index in (0..steps.len()).rev() {
            let (before, rest) = steps.split_at_mut(index + 1);
            let is_read = self.first_touch(rest).map_or(is_read_afterwards, |touch| touch == Touch::Read);
            match &mut before[index] {
                Step::Fire(fire) => self.settle(&mut fire.steps, false),
                Step::Together(branches) => branches.iter_mut().for_each(|branch| self.settle(branch, false)),
                Step::Repeat(_, body) => {
                    let is_read_in_next_round = self.first_touch(body) == Some(Touch::Read);
                    self.settle(body, is_read || is_read_in_next_round);
                }
                Step::Shift(axis, by) if *axis == self.axis && (!is_read || self.fold(by, rest)) => {
                    steps.remove(index);
                }
                _ => {}
            }
        }
    }

    /// Adds a shift to the next step that reads it, and says whether it could.
    fn fold(&self, by: &Expression, rest: &mut [Step]) -> bool {
        // A Set may change what the shift reads.
        let next = rest.iter_mut().find(|step| self.touch(step).is_some() || sets_a_variable(step));
        let Some(Step::Fire(fire)) = next else { return false };
        let value = if self.axis == Axis::Direction { &mut fire.angle } else { &mut fire.speed };
        if value.size() + by.size() > LARGEST_FORMULA {
            return false;
        }
        *value = value.clone() + by.clone();
        true
    }

    fn first_touch(&self, steps: &[Step]) -> Option<Touch> {
        steps.iter().find_map(|step| self.touch(step))
    }

    fn touch(&self, step: &Step) -> Option<Touch> {
        let reads = match (step, self.axis) {
            (Step::Fire(fire), Axis::Direction) => fire.from == Heading::Last,
            (Step::Fire(fire), Axis::Speed) => fire.speed_from == Pacing::Last,
            (Step::Turn { .. }, Axis::Direction) | (Step::Speed { .. }, Axis::Speed) => false,
            (Step::Shift(axis, _), _) if *axis == self.axis => true,
            (Step::Repeat(_, body), _) => return self.first_touch(body),
            (Step::Call(routine, _), _) => return self.touches[*routine],
            _ => return None,
        };
        Some(if reads { Touch::Read } else { Touch::Replace })
    }
}

fn sets_a_variable(step: &Step) -> bool {
    match step {
        Step::Set(..) => true,
        Step::Repeat(_, body) => body.iter().any(sets_a_variable),
        _ => false,
    }
}
