//! Checks on the tree of a class's parts.

use std::collections::HashSet;

use crate::error::Error;
use crate::inherit::Resolved;
use crate::model::Project;
use crate::problem::Problem;
use crate::{limits, path};

/// The paths start at the class.
pub fn check(project: &Project, class: &Resolved) -> Vec<Problem> {
    let mut faults = Vec::new();
    let tree = class.part_tree();
    // One search serves all its parts, as a class that is in it already has led nowhere.
    let mut seen = HashSet::new();
    for (name, part) in class.class().parts.iter() {
        let Some(place) = class.parts.get_index_of(name.as_str()) else {
            let error = Error::limit(format!("A class has at most {} parts.", limits::PARTS));
            faults.push(error.at(path!["parts", name.as_str()]));
            break;
        };
        if !tree.contains(&place) {
            let error = Error::cycle("These parts sit on each other, and none of them on the hull.");
            faults.push(error.at(path!["parts", name.as_str(), "on"]));
        } else if search(project, &part.class, class.lineage[0].name, &mut seen) {
            let error = Error::cycle(format!("{:?} would be a part of itself, without end.", class.lineage[0].name));
            faults.push(error.at(path!["parts", name.as_str(), "class"]));
        }
    }
    faults
}

/// Whether a class is the wanted one, or has it among its parts at some depth.
pub fn carries(project: &Project, class: &str, wanted: &str) -> bool {
    search(project, class, wanted, &mut HashSet::new())
}

fn search<'a>(project: &'a Project, class: &'a str, wanted: &str, seen: &mut HashSet<&'a str>) -> bool {
    let mut pending = vec![class];
    // The search is kept short. What it misses meets the cap on enemies in play.
    while let Some(name) = pending.pop()
        && seen.len() < limits::PARTS
    {
        if name == wanted && !name.is_empty() {
            return true;
        }
        if seen.insert(name)
            && let Some(class) = project.class(name)
        {
            pending.extend(class.parts.values().map(|(_, part)| part.class.as_str()));
        }
    }
    false
}
