//! Brings images and sounds into a draft, with placeholders for the images that cannot be read.

use curtain_shared::builtin::builtin;
use curtain_shared::error::Error;
use curtain_shared::limits;
use curtain_shared::media::image::encode_png;
use curtain_shared::media::{MediaError, usual_extension};
use curtain_shared::model::{Asset, AssetKind, Pair, Sprite};
use image::{Rgba, RgbaImage, imageops};

use super::draft::{Draft, clean_name};
use super::painter::{Frames, largest};
use crate::edits::assets::add_asset;

/// An image as a file and as pixels.
pub struct Picture {
    pub file: Asset,
    pub pixels: RgbaImage,
}

/// What a source file holds, or why it cannot be read.
pub type Content = Result<Vec<u8>, Error>;

impl Draft {
    /// The image in `file`, or else a placeholder of the expected size with frames of the size `cell`.
    pub fn picture(&mut self, file: &str, content: Content, expected: Pair, cell: Pair) -> Picture {
        let picture = content.and_then(|bytes| self.decode(Asset::new(bytes)).map_err(Error::from));
        picture.unwrap_or_else(|cause| {
            self.note_about(file, format!("A placeholder stands in for the image. {cause}"));
            let size = Pair(expected.0.clamp(1, 4096), expected.1.clamp(1, 4096));
            Picture::new(placeholder(if self.afford_image(size) { size } else { Pair(1, 1) }, cell))
        })
    }

    fn decode(&mut self, file: Asset) -> Result<Picture, MediaError> {
        let pixels = if self.afford_image(file.image_size()?) { file.decode_image()? } else { RgbaImage::new(1, 1) };
        Ok(Picture { file, pixels })
    }

    /// Adds the sound in `file` and returns its path, which is empty if it had to be left out.
    pub fn add_sound(&mut self, file: &str, content: Content, name: &str) -> String {
        let playable = content.map(Asset::new).and_then(|sound| {
            sound.verify_whole(AssetKind::Sound)?;
            Ok(sound)
        });
        match playable {
            Ok(sound) => self.add_file(AssetKind::Sound, name, usual_extension(sound.bytes()).unwrap_or("mp3"), &sound),
            Err(cause) => {
                self.note_about(file, format!("The sound is left out. {cause}"));
                String::new()
            }
        }
    }

    /// Adds an image and returns its path.
    pub fn add_image(&mut self, name: &str, image: &Asset) -> String {
        self.add_file(AssetKind::Image, name, usual_extension(image.bytes()).unwrap_or("png"), image)
    }

    /// Adds a sprite of these pictures, under a name that not even a built-in one has, and returns that.
    ///
    /// One that an earlier import has made of the same pictures is used again.
    pub fn add_sprite(&mut self, name: &str, pictures: &Frames, side_on: bool) -> Option<String> {
        let size = largest(pictures);
        let count = pictures.len() as u32;
        let columns = (limits::IMAGE_SIDE / size.0).clamp(1, count.max(1));
        let whole = Pair(columns * size.0, count.div_ceil(columns).saturating_mul(size.1));
        if whole.1 > limits::IMAGE_SIDE || pictures.len() > limits::SPRITE_WAITS || !self.afford_image(whole) {
            return None;
        }
        let frames: Vec<_> = (0..count).map(|index| Pair(index % columns, index / columns)).collect();
        let mut sheet = RgbaImage::new(whole.0, whole.1);
        for ((picture, _), cell) in pictures.iter().zip(&frames) {
            imageops::replace(&mut sheet, picture, (cell.0 * size.0).into(), (cell.1 * size.1).into());
        }
        let file = Picture::new(sheet).file;
        let is_same = |known: &Sprite| known.size == size && self.project.assets.get(&known.image) == Some(&file);
        if let Some((known, _)) = self.project.sprites.iter().find(|(_, known)| is_same(known)) {
            return Some(known.clone());
        }
        let name = clean_name(name);
        let wanted = if builtin().sprites.contains_key(&name) { format!("{name}_imported") } else { name };
        let mut name = wanted.clone();
        let mut number = 1;
        while self.project.sprite(&name).is_some() {
            number += 1;
            name = format!("{wanted}_{number}");
        }
        let image = self.add_image(&name, &file);
        let waits = if count > 1 { pictures.iter().map(|(_, wait)| *wait).collect() } else { Vec::new() };
        self.project.sprites.insert(name.clone(), Sprite { image, size, frames, waits, side_on, ..Sprite::default() });
        Some(name)
    }

    fn add_file(&mut self, kind: AssetKind, name: &str, extension: &str, file: &Asset) -> String {
        add_asset(&mut self.project, kind, &clean_name(name).to_lowercase(), extension, file)
    }
}

impl Picture {
    pub fn new(pixels: RgbaImage) -> Self {
        Self { file: Asset::new(encode_png(&pixels)), pixels }
    }

    pub fn size(&self) -> Pair {
        Pair(self.pixels.width(), self.pixels.height())
    }
}

/// Framed, see-through cells in varied shades, so that a map's shapes still show.
fn placeholder(size: Pair, cell: Pair) -> RgbaImage {
    let Pair(width, height) = Pair(cell.0.max(1), cell.1.max(1));
    RgbaImage::from_fn(size.0, size.1, |x, y| {
        let on_frame = [0, width - 1].contains(&(x % width)) || [0, height - 1].contains(&(y % height));
        let shade = ((x / width * 3 + y / height * 5) % 8 * 14) as u8;
        Rgba(if on_frame { [230, 60, 200, 255] } else { [70 + shade, 50 + shade, 90 + shade, 200] })
    })
}
