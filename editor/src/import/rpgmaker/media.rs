//! The game's images and sounds. Each is read once, and only if something uses it.

use std::collections::HashMap;

use curtain_shared::error::Error;
use curtain_shared::model::{AssetKind, Pair, SoundSettings, Sprite};
use serde_json::Value as Json;

use super::fields::{Fields, whole};
use super::folder::Folder;
use super::{CELL, Game};
use crate::import::assets::{Content, Picture};
use crate::import::draft::{Draft, clean_name};

#[derive(Default)]
pub struct Media {
    /// Each sheet's path in the project and its size, by its folder and name.
    sheets: HashMap<(&'static str, String), (String, Pair)>,
    /// Each sound's path in the project, by its file and its volume and pitch in percent.
    sounds: HashMap<(String, u32, u32), String>,
    pub autotiles: HashMap<String, Picture>,
}

/// A cell of a character sheet, as the plugin describes it.
#[derive(Clone)]
pub struct Look {
    pub sheet: String,
    pub index: u32,
    /// 2, 4, 6 or 8 for down, left, right or up.
    pub direction: u32,
    pub frame: u32,
    pub animated: bool,
    pub wait: u32,
    pub is_bullet: bool,
}

impl Look {
    pub fn new(sheet: &str) -> Self {
        Self { sheet: sheet.into(), index: 0, direction: 2, frame: 0, animated: false, wait: 25, is_bullet: false }
    }

    /// Takes the keys that describe a look. Returns whether there were any.
    pub fn read(&mut self, fields: &mut Fields) -> bool {
        let mut any = self.read_animation(fields);
        if let Some(sheet) = fields.text("sprite").filter(|sheet| !sheet.is_empty()) {
            self.sheet = sheet;
            any = true;
        }
        for (key, field) in [("index", &mut self.index), ("direction", &mut self.direction), ("frame", &mut self.frame)]
        {
            if let Some(number) = fields.whole(key) {
                *field = number;
                any = true;
            }
        }
        any
    }

    /// Likewise, for the keys that describe how it moves.
    pub fn read_animation(&mut self, fields: &mut Fields) -> bool {
        let animated = fields.flag("animated");
        let wait = fields.whole("animation_speed").filter(|wait| *wait > 0);
        self.animated = animated.unwrap_or(self.animated);
        self.wait = wait.unwrap_or(self.wait);
        animated.is_some() || wait.is_some()
    }
}

impl Game {
    /// The name of the sprite with this look.
    pub(super) fn character(&mut self, look: &Look) -> String {
        let (sheet, Pair(left, top)) = self.character_block(look);
        let row = look.direction.clamp(2, 8) / 2 - 1;
        let steps = [0, 1, 2, 1].into_iter().cycle().skip(look.frame as usize % 3);
        let frames = steps.take(if look.animated { 4 } else { 1 }).map(|step| Pair(left + step, top + row)).collect();
        let wait = if look.animated { look.wait.min(36_000) } else { sheet.wait };
        let facing = ["down", "left", "right", "up"][row as usize];
        let name = format!("{}_{}_{facing}", look.sheet, look.index);
        self.add_sprite(&name, Sprite { frames, wait, turns: look.is_bullet, ..sheet })
    }

    /// A sprite that runs through all twelve cells of a sheet's first character.
    pub(super) fn explosion(&mut self, sheet: &str) -> String {
        let (sprite, _) = self.character_block(&Look::new(sheet));
        let frames = (0..12).map(|cell| Pair(cell % 3, cell / 3)).collect();
        self.add_sprite(&format!("{sheet}_all"), Sprite { frames, wait: 3, ..sprite })
    }

    pub(super) fn face(&mut self, sheet: &str, index: u32) -> String {
        const SIDE: u32 = 144;
        let (image, size) = self.sheet("faces", sheet, Pair(4, 2), SIDE);
        let cell = Pair(index % 4, index / 4);
        // Some sheets have more than two rows, or less.
        let has_cell = (cell.0 + 1) * SIDE <= size.0 && cell.1 < size.1 / SIDE;
        let (size, cell) = if has_cell { (Pair(SIDE, SIDE), cell) } else { (size, Pair(0, 0)) };
        let sprite = Sprite { image, size, frames: vec![cell], ..Sprite::default() };
        self.add_sprite(&format!("{sheet}_{index}_face"), sprite)
    }

    /// The path of a sound that is given by its name or as an audio object, or nothing.
    pub(super) fn sound(&mut self, folder: &str, audio: &Json) -> String {
        let name = audio.as_str().or(audio["name"].as_str()).unwrap_or("").trim();
        if ["", "null"].contains(&name) {
            return String::new();
        }
        let file = format!("audio/{folder}/{name}.ogg");
        if audio["pan"].as_f64().is_some_and(|pan| pan != 0.0) {
            self.draft.note_about(&file, "Its pan is left out.".into());
        }
        let volume = whole(&audio["volume"]).unwrap_or(100).min(100);
        let pitch = whole(&audio["pitch"]).unwrap_or(100).clamp(50, 150);
        let key = (file.clone(), volume, pitch);
        if let Some(path) = self.media.sounds.get(&key) {
            return path.clone();
        }
        // A file has one volume and one pitch in Curtain, so each further way to play it takes a copy.
        let is_copy = self.media.sounds.keys().any(|(known, ..)| *known == file);
        let name = if is_copy { format!("v{volume}_p{pitch}_{name}") } else { name.to_owned() };
        let path = self.draft.add_sound(&file, read(&self.folder, &file), &name);
        let percent = |number: u32| f64::from(number) / 100.0;
        let settings = SoundSettings { volume: percent(volume), pitch: percent(pitch), ..SoundSettings::default() };
        if !path.is_empty() && settings != SoundSettings::default() {
            self.draft.project.sounds.insert(path.clone(), settings);
        }
        self.media.sounds.insert(key, path.clone());
        path
    }

    /// A sprite cut to the sheet's cells, and the top left cell of the character.
    fn character_block(&mut self, look: &Look) -> (Sprite, Pair) {
        let base_name = look.sheet.rsplit('/').next().unwrap_or("");
        let is_single = base_name.chars().take_while(|sign| "!$".contains(*sign)).any(|sign| sign == '$');
        let (cells, index) = if is_single { (Pair(3, 4), 0) } else { (Pair(12, 8), look.index % 8) };
        let (image, size) = self.sheet("characters", &look.sheet, cells, if look.is_bullet { 12 } else { CELL });
        if size.0 < cells.0 || size.1 < cells.1 {
            self.draft.refuse(Error::invalid(format!(
                "The character sheet {:?} is too small to hold its frames.",
                look.sheet
            )));
        }
        let sprite = Sprite { image, size: Pair(size.0 / cells.0, size.1 / cells.1), ..Sprite::default() };
        (sprite, Pair(index % 4 * 3, index / 4 * 4))
    }

    fn sheet(&mut self, folder: &'static str, name: &str, cells: Pair, side: u32) -> (String, Pair) {
        self.media.sheet(&self.folder, &mut self.draft, Image { folder, name, cells, side })
    }

    fn add_sprite(&mut self, name: &str, sprite: Sprite) -> String {
        let sprites = &mut self.draft.project.sprites;
        if let Some((name, _)) = sprites.iter().find(|(_, known)| **known == sprite) {
            return name.clone();
        }
        let name = sprites.unused_name(&clean_name(name).to_lowercase());
        sprites.insert(name.clone(), sprite);
        name
    }
}

/// An image under `img/`, with the layout that a placeholder for it takes.
#[derive(Clone, Copy)]
pub struct Image<'n> {
    pub folder: &'static str,
    pub name: &'n str,
    pub cells: Pair,
    pub side: u32,
}

impl Image<'_> {
    pub fn load(self, game: &Folder, draft: &mut Draft) -> Picture {
        let Self { folder, name, cells, side } = self;
        let file = format!("img/{folder}/{name}.png");
        draft.picture(&file, read(game, &file), Pair(cells.0 * side, cells.1 * side), Pair(side, side))
    }
}

impl Media {
    /// Copies an image into the project, and returns its path and size.
    pub fn sheet(&mut self, game: &Folder, draft: &mut Draft, image: Image) -> (String, Pair) {
        let copy = || {
            let picture = image.load(game, draft);
            let name = if image.folder == "faces" { format!("{}_faces", image.name) } else { image.name.to_owned() };
            (draft.add_image(&name, &picture.file), picture.size())
        };
        self.sheets.entry((image.folder, image.name.to_owned())).or_insert_with(copy).clone()
    }
}

/// Reads an image or a sound. Where it is missing, says if it is there in a form that Curtain does not read.
fn read(folder: &Folder, file: &str) -> Content {
    folder.read(file).map_err(|cause| {
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let has = |extension: &str| !folder.has(file) && folder.has(&format!("{stem}.{extension}"));
        match cause {
            _ if ["rpgmvp", "rpgmvo", "rpgmvm", "png_", "ogg_"].into_iter().any(has) => {
                Error::unsupported("The file is encrypted.")
            }
            _ if has("m4a") => {
                Error::unsupported(format!("The game has it only as M4A. {}", AssetKind::Sound.advice()))
            }
            cause => cause,
        }
    })
}
