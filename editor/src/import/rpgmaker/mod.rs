//! RPG Maker MV games that use the Bullet Hell plugin.

mod autotile;
mod campaign;
mod classes;
mod data;
mod events;
mod fields;
mod folder;
mod media;
mod params;
mod scenery;
mod settings;
mod ships;

use std::collections::HashMap;
use std::path::Path;

use curtain_runtime::Progress;
use curtain_shared::error::Error;
use curtain_shared::model::{Generator, Pair, Project, Stage};
use curtain_shared::problem::Problem;
use serde_json::Value as Json;

use super::Imported;
use super::draft::{Draft, check_map_size};
use campaign::Campaign;
use fields::whole;
use folder::Folder;

/// The side of a map's cell.
const CELL: u32 = 48;

/// A game while it is being imported.
struct Game {
    draft: Draft,
    folder: Folder,
    media: media::Media,
    /// The character sheet of bullets that name none.
    bullet_sheet: String,
    /// The classes of the plugin's file, by the name that generators use.
    enemies: HashMap<String, classes::Enemy>,
    tilesets: Vec<Option<data::Tileset>>,
}

pub fn import(source: &Path, progress: &Progress) -> Result<Imported, Problem> {
    let mut project = Project::default();
    project.settings.playfield = Pair(816, 624);
    project.settings.tile = Pair(CELL, CELL);
    let mut game = Game {
        draft: Draft::new(project),
        folder: Folder::find(source)?,
        media: media::Media::default(),
        bullet_sheet: String::new(),
        enemies: HashMap::new(),
        tilesets: Vec::new(),
    };
    let config_file = format!("data/{}", game.read_settings()?);
    let config: data::Config = game.optional(&config_file, "The built-in classes and ship stand in for it.")?;
    game.add_classes(config.enemies.into_iter().flatten().collect());
    game.tilesets = game.optional("data/Tilesets.json", "The maps' tiles are left out.")?;

    let mut campaign = Campaign::default();
    let common: Vec<Option<data::Page>> = game.extra("data/CommonEvents.json");
    campaign.read(common.iter().flatten(), &mut game.draft);
    game.add_stages(&mut campaign, &progress.begin(0.1..0.9)?)?;
    game.draft.reading(&config_file);
    game.add_ships(config.players.into_iter().flatten().collect(), &campaign);
    campaign.apply(&mut game.draft.project);
    game.draft.finish()
}

impl Game {
    /// Begins reading a file that the import can do without. One that is there has to be sound.
    fn optional<T: serde::de::DeserializeOwned + Default>(&mut self, file: &str, fate: &str) -> Result<T, Problem> {
        self.draft.reading(file);
        if self.folder.has(file) {
            return self.folder.json(file);
        }
        self.draft.note(format!("The file is missing. {fate}"));
        Ok(T::default())
    }

    /// Begins reading a file that adds so little that the import goes on even if it is broken.
    fn extra<T: serde::de::DeserializeOwned + Default>(&mut self, file: &str) -> T {
        self.draft.reading(file);
        if !self.folder.has(file) {
            return T::default();
        }
        self.folder.json(file).unwrap_or_else(|fault| {
            self.note_broken(&fault);
            T::default()
        })
    }

    fn note_broken(&mut self, fault: &Problem) {
        let line = fault.location.as_ref().map_or(1, |location| location.line);
        self.draft.note(format!("The file is left out. Line {line}: {}", fault.message));
    }

    fn add_stages(&mut self, campaign: &mut Campaign, progress: &Progress) -> Result<(), Problem> {
        let infos: Vec<Json> = self.extra("data/MapInfos.json");
        let infos: HashMap<_, _> = infos.iter().filter_map(|info| Some((whole(&info["id"])?, info))).collect();
        let info = |id: u32, key: &str| infos.get(&id).map_or(&Json::Null, |info| &info[key]);
        let mut maps = self.folder.maps();
        maps.sort_by_key(|(id, _)| (whole(info(*id, "order")).unwrap_or(u32::MAX), *id));

        let mut first_fault = None;
        let count = maps.len();
        for (index, (id, file)) in maps.into_iter().enumerate() {
            progress.begin_nth(index, count)?;
            self.draft.reading(&file);
            let added = self.folder.json::<data::Map>(&file).and_then(|map| {
                campaign.read(map.events().flat_map(|event| &event.pages), &mut self.draft);
                self.add_stage(id, &file, &map, info(id, "name").as_str().unwrap_or(""))
            });
            if let Err(fault) = added {
                self.note_broken(&fault);
                first_fault.get_or_insert(fault);
            }
        }
        if self.draft.project.stages.is_empty() {
            let cause = "No map has a <bhell:…> note or an event with a <class:count:period:sync> note.";
            return Err(first_fault.unwrap_or_else(|| Error::invalid(cause).in_file(&self.folder.name())));
        }
        Ok(())
    }

    fn add_stage(&mut self, id: u32, file: &str, map: &data::Map, listed_name: &str) -> Result<(), Problem> {
        let has_generator = map.events().any(|event| Generator::from_shorthand(&event.note).any(|tag| tag.is_ok()));
        let speed_tag = speed_tag(&map.note);
        if !has_generator && speed_tag.is_none() {
            self.draft.note("The map is left out: it has no generator and no <bhell:…> note.");
            return Ok(());
        }
        check_map_size(Pair(map.width, map.height)).map_err(|cause| cause.in_file(file))?;
        let mut stage = Stage {
            title: if map.display_name.is_empty() { listed_name } else { &map.display_name }.to_owned(),
            columns: map.width,
            rows: map.height,
            looping: map.scroll_type % 2 == 1,
            ..Stage::default()
        };
        if let Some(text) = speed_tag {
            stage.scroll_speed = self.scroll_speed(&text).unwrap_or(stage.scroll_speed);
        }
        if map.autoplay_bgm {
            stage.music = self.sound("bgm", &map.bgm);
        }
        if map.autoplay_bgs && map.bgs["name"].as_str().is_some_and(|name| !name.is_empty()) {
            self.draft.note("The background sound is left out. A stage has only music.");
        }
        let name = stage_name(id);
        let mut stage = self.paint(map, stage, &name);
        stage.events = self.events(map).into();
        self.draft.add_stage(&name, stage);
        self.draft.project.settings.stage_order.push(name);
        Ok(())
    }

    fn scroll_speed(&mut self, text: &str) -> Option<f64> {
        let speed = text.parse().ok().filter(|speed: &f64| speed.is_finite());
        if speed.is_none() {
            self.draft.note(format!("<bhell:{text}> is not a number, so the scroll speed is 0.1."));
        } else if !text.contains('.') {
            self.draft.note(format!("The scroll speed is {text}. The plugin reads 0.1 without a decimal point."));
        }
        speed
    }
}

fn stage_name(map_id: u32) -> String {
    format!("map{map_id:03}")
}

/// What follows the colon in a map's `<bhell:…>` note.
fn speed_tag(note: &str) -> Option<String> {
    note.split('<').skip(1).find_map(|rest| {
        let tag = rest.split_once('>')?.0;
        let (name, value) = tag.split_once(':').unwrap_or((tag, ""));
        name.trim().eq_ignore_ascii_case("bhell").then(|| value.trim().to_owned())
    })
}

pub fn is_game(folder: &Path) -> bool {
    Folder::find(folder).is_ok()
}
