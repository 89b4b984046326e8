//! The projects that the editor carries with it.

use curtain_shared::builtin::builtin;
use curtain_shared::files::Source;
use curtain_shared::model::{Class, Popups, Project, Stage, random_id};
use curtain_shared::part::{Folder, Part};
use curtain_shared::text;
use include_dir::{Dir, include_dir};

static SHOWCASE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../projects/showcase");

/// The sample game.
pub fn showcase() -> Source {
    Source::embedded(&SHOWCASE)
}

/// A boss with two phases, to build on.
pub fn boss() -> Class {
    text::from_ron("", include_str!("boss.ron")).expect("a test makes a boss")
}

/// The starter project, named after the folder that it is for.
pub fn starter_in(folder: &std::path::Path) -> Project {
    let folder = std::path::absolute(folder).unwrap_or_default();
    starter(&folder.file_name().map_or("Untitled".into(), |name| name.to_string_lossy()))
}

/// A small project that already plays, with the showcase's art.
pub fn starter(title: &str) -> Project {
    let showcase = showcase().project;
    let mut stage: Stage = text::from_ron("", include_str!("first_stage.ron")).expect("a test makes a new project");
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
