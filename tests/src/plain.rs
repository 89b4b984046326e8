//! The project that most tests start from.

use curtain::samples;
use curtain_shared::builtin::builtin;
use curtain_shared::model::{Popups, Project, Stage, random_id};
use curtain_shared::part::{Folder, Part};
use curtain_shared::text;

/// One short stage on the sample's coast, and the built-in fighter. It has no class or rule of its own.
pub fn project(title: &str) -> Project {
    let showcase = samples::showcase().project;
    let mut stage: Stage = text::from_ron("", include_str!("plain_stage.ron")).unwrap();
    let coast = &showcase.stages["coast"];
    stage.rows = coast.rows;
    stage.layers.clone_from(&coast.layers);

    let mut project = Project::default();
    title.clone_into(&mut project.settings.title);
    project.settings.id = format!("{}{}", random_id(), random_id());
    project.hud.popups = Some(Popups::default());
    let tileset = Part::Named(Folder::Tilesets, "coast".to_owned());
    for part in [tileset, Part::Asset(showcase.tilesets["coast"].image.clone()), Part::Asset(stage.music.clone())] {
        part.copy(&showcase, &mut project);
    }
    Part::Named(Folder::Ships, "fighter".to_owned()).copy(builtin(), &mut project);
    project.stages.insert("stage1".to_owned(), stage.into());
    project
}
