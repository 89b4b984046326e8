//! Adding, moving and removing the steps of patterns and bullets. A step goes by its path from the project.

use std::collections::HashSet;

use curtain_shared::builtin::builtin;
use curtain_shared::error::Error;
use curtain_shared::model::{Bullet, Pattern, PatternStep, PatternUse, Project, Spread, Volley};
use curtain_shared::part::Part;
use curtain_shared::reflect::{Path, Reflect, Step};
use curtain_shared::{path, text};

use super::parts;

/// A place in a list is the path that a step would have there.
#[derive(Clone, Debug)]
pub enum Edit {
    Insert { place: Path, steps: Vec<PatternStep> },
    Move { from: Path, place: Path },
    Duplicate(Path),
    Remove(Path),
}

impl Edit {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Insert { .. } => "Add a step",
            Self::Move { .. } => "Move a step",
            Self::Duplicate(_) => "Duplicate a step",
            Self::Remove(_) => "Delete a step",
        }
    }

    /// Returns the step to select afterwards.
    pub fn apply(self, project: &mut Project) -> Option<Path> {
        match self {
            Self::Insert { place, steps } => insert(project, place, steps),
            Self::Move { from, place } => move_to(project, &from, place),
            Self::Duplicate(path) => {
                let copy = get(project, &path)?.clone();
                insert(project, after(&path), vec![copy])
            }
            Self::Remove(path) => {
                remove(project, &path)?;
                let (list, index) = split(&path)?;
                let last = list_at(project, list)?.len().checked_sub(1)?;
                Some(place_in(list, index.min(last)))
            }
        }
    }
}

fn insert(project: &mut Project, place: Path, steps: Vec<PatternStep>) -> Option<Path> {
    let (list, index) = split(&place)?;
    let list = list_mut(project, list)?;
    if index > list.len() {
        return None;
    }
    list.splice(index..index, steps);
    Some(place)
}

fn remove(project: &mut Project, path: &[Step]) -> Option<PatternStep> {
    get(project, path)?;
    let (list, index) = split(path)?;
    Some(list_mut(project, list)?.remove(index))
}

fn move_to(project: &mut Project, from: &Path, mut place: Path) -> Option<Path> {
    let (target, target_index) = split(&place)?;
    if place.starts_with(from) || target_index > list_at(project, target)?.len() {
        return Some(from.clone());
    }
    let step = remove(project, from)?;
    // The steps that followed it have moved up, and the place may be among or inside them.
    let (list, index) = split(from)?;
    if place.starts_with(list)
        && let Some(Step::Index(later)) = place.get_mut(list.len())
        && *later > index
    {
        *later -= 1;
    }
    insert(project, place, vec![step])
}

/// The path of a step's list, and its index there.
pub fn split<'p, 's>(path: &'p [Step<'s>]) -> Option<(&'p [Step<'s>], usize)> {
    match path.split_last()? {
        (Step::Index(index), list) => Some((list, *index)),
        (Step::Name(_), _) => None,
    }
}

pub fn place_in(list: &[Step], index: usize) -> Path {
    list.iter().map(Step::to_static).chain([Step::Index(index)]).collect()
}

/// The place that follows a step.
pub fn after(path: &[Step]) -> Path {
    split(path).map(|(list, index)| place_in(list, index + 1)).unwrap_or_default()
}

pub fn list_at<'a>(root: &'a dyn Reflect, path: &[Step]) -> Option<&'a Vec<PatternStep>> {
    root.at(path)?.downcast()
}

fn list_mut<'a>(root: &'a mut dyn Reflect, path: &[Step]) -> Option<&'a mut Vec<PatternStep>> {
    root.at_mut(path)?.downcast_mut()
}

pub fn get<'a>(root: &'a dyn Reflect, path: &[Step]) -> Option<&'a PatternStep> {
    let (list, index) = split(path)?;
    list_at(root, list)?.get(index)
}

pub fn get_mut<'a>(root: &'a mut dyn Reflect, path: &[Step]) -> Option<&'a mut PatternStep> {
    let (list, index) = split(path)?;
    list_mut(root, list)?.get_mut(index)
}

/// What a path is to be looked up in: the project, or the built-ins if the project lacks that part.
pub fn root_of<'a>(project: &'a Project, path: &[Step]) -> &'a Project {
    match Part::of_path(path) {
        Some((part, _)) if !part.is_in(project) => builtin(),
        _ => project,
    }
}

/// The innermost step that a path leads to or into.
pub fn holding(project: &Project, path: &Path) -> Option<Path> {
    let root = root_of(project, path);
    (1..=path.len()).rev().map(|length| &path[..length]).find(|start| get(root, start).is_some()).map(<[_]>::to_vec)
}

/// A new step of one of the kinds that [`PatternStep`] declares. `variable` is one that it can set.
pub fn new_step(variant: usize, variable: &str) -> PatternStep {
    let mut step = PatternStep::default();
    step.set_variant(variant);
    match &mut step {
        PatternStep::Fire(volley) => **volley = new_volley(),
        PatternStep::Set { variable: name, .. } => variable.clone_into(name),
        _ => {}
    }
    step
}

/// Downwards, with numbers that can be dragged.
fn new_volley() -> Volley {
    Volley { angle: 90.into(), bullet: Bullet { speed: 2.5.into(), ..Bullet::default() }, ..Volley::default() }
}

/// Rings at a steady rate, to build on.
pub fn new_pattern() -> Pattern {
    let ring = Volley { shape: Spread::Ring { count: 12.into() }, ..new_volley() };
    let round = vec![PatternStep::Fire(Box::new(ring)), PatternStep::Wait(20.into())];
    Pattern { steps: vec![PatternStep::Repeat { times: None, steps: round }], ..Pattern::default() }
}

/// A use of a pattern that goes on firing. Most BulletML ends, and some removes its enemy or flies it away.
pub fn lasting_use(project: &Project, pattern: &str, is_on_card: bool) -> PatternUse {
    let mut used = PatternUse { pattern: pattern.to_owned(), again: Some(60.into()), ..PatternUse::default() };
    for step in own_steps(project, pattern) {
        match step {
            PatternStep::Repeat { times: None, .. } => used.again = None,
            PatternStep::Vanish => used.still = true,
            PatternStep::Speed { .. } | PatternStep::Accelerate { .. } | PatternStep::Drift { .. } => {
                used.still |= is_on_card;
            }
            _ => {}
        }
    }
    used
}

/// Those of a pattern and of all that it calls, at any depth, but not those of its bullets.
fn own_steps<'a>(project: &'a Project, pattern: &'a str) -> Vec<&'a PatternStep> {
    let steps_of = |name: &str| parts::pattern(project, name).into_iter().flat_map(|pattern| &pattern.steps);
    let mut called = HashSet::from([pattern]);
    let mut pending: Vec<_> = steps_of(pattern).collect();
    let mut all = Vec::new();
    while let Some(step) = pending.pop() {
        match step {
            PatternStep::Call { pattern, .. } if called.insert(pattern) => pending.extend(steps_of(pattern)),
            PatternStep::Fire(_) => {}
            _ => pending.extend(step.inner().into_iter().flat_map(|(_, steps)| steps)),
        }
        all.push(step);
    }
    all
}

/// The place after a pattern's last step.
pub fn end_of(project: &Project, pattern: &str) -> Option<Path> {
    Some(path!["patterns", pattern, "steps", project.patterns.get(pattern)?.steps.len()])
}

/// Reads one step, or a list of them, as files have them.
pub fn from_text(clipboard: &str) -> Result<Vec<PatternStep>, Error> {
    let is_list = clipboard.trim_start().starts_with('[');
    let list = if is_list { clipboard.to_owned() } else { format!("[{clipboard}\n]") };
    text::from_ron("The clipboard", &list)
        .map_err(|problem| Error::invalid(format!("The clipboard holds no steps. {}", problem.message)))
}
