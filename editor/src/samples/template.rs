//! What a new project can start from. Each is a folder here, which borrows its art and music from the sample.

use std::path::Path;

use curtain_shared::builtin::builtin;
use curtain_shared::files::Source;
use curtain_shared::model::{Project, random_id};
use curtain_shared::part::{Folder, Part};
use include_dir::{Dir, include_dir};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Template {
    #[default]
    Arcade,
    Duel,
    Side,
}

impl Template {
    pub const ALL: [Self; 3] = [Self::Arcade, Self::Duel, Self::Side];

    pub fn title(self) -> &'static str {
        match self {
            Self::Arcade => "Arcade shooter",
            Self::Duel => "Duel of cards",
            Self::Side => "Side-scroller",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Arcade => "Waves on curves, tanks on a road, a kill chain, and a boss with two pods.",
            Self::Duel => "One rival with four cards, and points for grazing.",
            Self::Side => "A cave with walls, options that trail the ship, and an armoured boss.",
        }
    }

    /// A project that is named after the folder that it is for.
    pub fn project_in(self, folder: &Path) -> Project {
        let folder = std::path::absolute(folder).unwrap_or_default();
        self.project(&folder.file_name().map_or("Untitled".into(), |name| name.to_string_lossy()))
    }

    pub fn project(self, title: &str) -> Project {
        static ARCADE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/samples/arcade");
        static DUEL: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/samples/duel");
        static SIDE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/samples/side");
        let (files, presets): (_, &[&str]) = match self {
            Self::Arcade => (&ARCADE, &["chain"]),
            Self::Duel => (&DUEL, &["graze"]),
            Self::Side => (&SIDE, &[]),
        };
        let mut project = Source::embedded(files).project;
        title.clone_into(&mut project.settings.title);
        project.settings.id = format!("{}{}", random_id(), random_id());
        for preset in presets {
            Part::Named(Folder::Rules, (*preset).to_owned()).copy(builtin(), &mut project);
        }
        let sample = super::showcase().project;
        for stage in project.stages.clone().values() {
            Part::Asset(stage.music.clone()).copy(&sample, &mut project);
            for tileset in &stage.tilesets {
                Part::Named(Folder::Tilesets, tileset.clone()).copy(&sample, &mut project);
                Part::Asset(sample.tilesets[tileset].image.clone()).copy(&sample, &mut project);
            }
        }
        project
    }
}
