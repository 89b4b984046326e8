//! What there is to choose about a file's maps before they are imported.

use std::collections::BTreeMap;

use curtain_shared::error::Error;
use curtain_shared::model::{Orientation, Project, Stage};
use curtain_shared::problem::did_you_mean;

use super::kinds::{self, Kind, Treatment};
use super::screen;
use super::source::SourceMap;
use crate::import::draft::Draft;
use crate::import::files::stem;

/// What the user says about an import, in place of the guesses.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// By the kind's name.
    pub kinds: BTreeMap<String, Treatment>,
    pub scrolls: Option<Orientation>,
    /// Stages that came from this file are brought up to date, and not added again.
    pub updates: bool,
}

/// What there is to choose about the maps of one file, with the guesses.
#[derive(Clone, Debug)]
pub struct Survey {
    pub kinds: Vec<Kind>,
    pub scrolls: Orientation,
    /// For a map that does not give its own.
    pub scroll_speed: f64,
    /// The project's stages that came from this file.
    pub earlier: Vec<String>,
}

pub fn survey(maps: &[SourceMap], project: &Project) -> Survey {
    let draft = Draft::new(project.clone());
    let earlier = earlier_stages(project, &maps[0]);
    let chosen_before = |kind: &str| {
        earlier.iter().find_map(|(_, stage)| Treatment::from_word(stage.imported.as_ref()?.kinds.get(kind)?))
    };
    let mut kinds: BTreeMap<String, Kind> = BTreeMap::new();
    for map in maps {
        for (name, members) in kinds::by_kind(map) {
            let kind = kinds.entry(name.clone()).or_insert_with(|| Kind {
                count: 0,
                treatment: chosen_before(&name).unwrap_or_else(|| members.guess(&name, map, &draft)),
                name,
            });
            kind.count += members.objects.len();
        }
    }
    Survey {
        kinds: kinds.into_values().collect(),
        scrolls: earlier.first().map_or_else(|| screen::orientation(maps), |(_, stage)| stage.scrolls),
        scroll_speed: pace_of(project),
        earlier: earlier.into_iter().map(|(name, _)| name.clone()).collect(),
    }
}

/// The speed of the project's last stage that scrolls.
fn pace_of(project: &Project) -> f64 {
    let mut speeds = project.stages.values().map(|stage| stage.scroll_speed);
    speeds.rfind(|speed| *speed > 0.0).unwrap_or(Stage::default().scroll_speed)
}

/// The project's stages that came from the map's file, with their names.
pub fn earlier_stages<'p>(project: &'p Project, map: &SourceMap) -> Vec<(&'p String, &'p Stage)> {
    let file = stem(&map.file);
    let stages = project.stages.iter().map(|(name, stage)| (name, &**stage));
    stages.filter(|(_, stage)| stage.imported.as_ref().is_some_and(|origin| origin.file == file)).collect()
}

/// The survey, with the choices in place of the guesses.
pub fn chosen(maps: &[SourceMap], project: &Project, choices: &Choices) -> Result<Survey, Error> {
    const MOST_KINDS: usize = 2000;
    let mut survey = survey(maps, project);
    survey.scrolls = choices.scrolls.unwrap_or(survey.scrolls);
    let kinds = &mut survey.kinds;
    for (name, treatment) in &choices.kinds {
        let Some(kind) = kinds.iter_mut().find(|kind| kind.name == *name) else {
            let hint = did_you_mean(name, kinds.iter().map(|kind| kind.name.as_str()));
            return Err(Error::unknown_name(format!("The map has no objects of the kind {name:?}{hint}")));
        };
        kind.treatment = *treatment;
    }
    if kinds.iter().filter(|kind| matches!(kind.treatment, Treatment::Enemy | Treatment::Ground)).count() > MOST_KINDS {
        return Err(Error::limit(format!("A map has at most {MOST_KINDS} kinds of enemy.")));
    }
    if choices.updates && survey.earlier.is_empty() {
        return Err(Error::unknown_name("No stage of the project was imported from a file of this name."));
    }
    Ok(survey)
}
