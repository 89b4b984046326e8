//! The errors that can be found without playing: bad names, ranges, formulas and sizes.

mod files;
mod parts;
mod structure;
mod values;

use crate::error::Error;
use crate::model::Project;
use crate::problem::Problem;
use crate::{uses, weight};

pub use files::{check_media, check_source};
pub use parts::carries;
pub use values::check as check_value;

/// Past this many, one more problem says that there are others.
const MOST_PROBLEMS: usize = 1000;

pub fn check(project: &Project) -> Vec<Problem> {
    if weight::is_too_heavy(project) {
        let message = "The project is too large to check or play: its classes, counted with all that they inherit and \
                       once more for each use, are past the limit. Split it, or make the most used classes smaller.";
        return vec![Error::limit(message).into()];
    }
    let mut problems = Vec::new();
    let mut structure = structure::Checker::default();
    uses::walk(project, &mut |site| {
        if problems.len() < MOST_PROBLEMS {
            if let Err(error) = values::check(project, site) {
                problems.push(error.at(site.path()));
            }
            structure.check(project, site, &mut problems);
        }
    });
    if problems.len() >= MOST_PROBLEMS {
        problems.truncate(MOST_PROBLEMS);
        problems.push(Error::limit(format!("Checking stopped after {MOST_PROBLEMS} problems.")).into());
    }
    problems
}
