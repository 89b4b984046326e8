//! Translates one BulletML document into patterns. It reads no file, so that the fuzzer can run it alone.
//!
//! [`commands`] gives each command its exact [`step`]s, [`volleys`] makes rings, arcs and layers of loops, and [`last`]
//! clears away the corrections that those leave behind.

mod commands;
mod document;
mod expression;
mod last;
mod parse;
mod routines;
mod step;
mod tidy;
mod volleys;

use std::collections::HashSet;
use std::path::Path;

use curtain_shared::check::check;
use curtain_shared::model::{Pattern, Project, Shared, Variable};
use curtain_shared::problem::Problem;

use document::Document;
pub use document::root_name;
use routines::Translator;

/// The game variable that stands for `$rank`.
pub const INTENSITY: &str = "intensity";

pub struct Translation {
    /// The main one, and then its helpers.
    pub patterns: Vec<(String, Shared<Pattern>)>,
    pub notes: Vec<Remark>,
}

/// A line of the file, and what to tell the user of it.
pub type Remark = (usize, String);

/// The names that patterns have, in lower case, as some file systems compare them.
#[derive(Default)]
pub struct Names(HashSet<String>);

pub fn translate(file: &Path, bytes: &[u8], name: &str, names: &mut Names) -> Result<Translation, Problem> {
    let root = document::read(file, bytes)?;
    let document = Document::of(&root)?;
    let (mut routines, notes) = Translator::run(&document, name, names)?;
    for routine in &mut routines {
        routine.steps = volleys::recognise(std::mem::take(&mut routine.steps), routine.is_whole_thread);
    }
    last::settle(&mut routines);

    let file_name = file.file_name().unwrap_or_default().to_string_lossy();
    let mut patterns = Vec::new();
    for (index, routine) in routines.iter().enumerate() {
        let is_helper = index > 0;
        let help = if is_helper { format!("A part of {name}.") } else { format!("Imported from {file_name}.") };
        patterns.push((routine.name.clone(), Pattern { help, is_helper, ..routine.pattern(&routines) }.into()));
    }
    let translation = Translation { patterns, notes };
    match check(&translation.project()).into_iter().find(Problem::is_error) {
        Some(problem) => Err(root.blame(problem.into())),
        None => Ok(translation),
    }
}

pub fn intensity() -> Variable {
    let help = "How hard the patterns from BulletML are. Their files call it $rank.".to_owned();
    Variable { initial: 0.5, min: Some(0.0), max: Some(1.0), help, ..Variable::default() }
}

impl Translation {
    /// A project of nothing but these patterns.
    pub fn project(&self) -> Project {
        let mut project = Project::default();
        project.settings.variables.insert(INTENSITY.to_owned(), intensity());
        project.patterns.extend(self.patterns.iter().cloned());
        project
    }
}

impl Names {
    /// The name, with a number if it has been taken before.
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while !self.0.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{wanted}_{number}");
        }
        name
    }
}

impl<'a> FromIterator<&'a str> for Names {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        Self(names.into_iter().map(str::to_lowercase).collect())
    }
}
