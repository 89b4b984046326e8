//! Images and sounds, and the sprites cut from images.

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, ImageReader, RgbaImage};
use serde::de::{Deserialize, Deserializer, Error};

use super::Pair;
use crate::limits;
use crate::reflect::{leaf, model};

/// A picture or a looping animation, cut from a sheet.
#[model]
pub struct Sprite {
    /// The PNG file.
    #[field(refers = Image, always)]
    pub image: String,
    /// The width and height of one frame.
    #[field(default = Pair(32, 32), min = 1, max = limits::IMAGE_SIDE, unit = "px", always)]
    pub size: Pair,
    /// From the image's top left corner to the first cell.
    #[field(max = limits::IMAGE_SIDE, unit = "px")]
    pub margin: Pair,
    /// The gap between two cells.
    #[field(max = limits::IMAGE_SIDE, unit = "px")]
    pub spacing: u32,
    /// The cells to show in turn, by column and row.
    #[field(default = vec![Pair(0, 0)], max = limits::IMAGE_SIDE)]
    pub frames: Vec<Pair>,
    /// How long each frame shows.
    #[field(default = 8, min = 1, max = 36_000, unit = "ticks")]
    pub wait: u32,
    /// The art points up, and is turned to face the way it moves.
    pub turns: bool,
}

impl Sprite {
    /// The top left pixel of the frame that shows at an age in ticks.
    pub fn corner_at(&self, age: u32) -> Pair {
        let index = (age / self.wait.max(1)) as usize % self.frames.len().max(1);
        cell_corner(self.frames.get(index).copied().unwrap_or_default(), self.size, self.margin, self.spacing)
    }
}

pub(super) fn cell_corner(cell: Pair, size: Pair, margin: Pair, spacing: u32) -> Pair {
    let along = |cell: u32, size: u32, margin| cell.saturating_mul(size.saturating_add(spacing)).saturating_add(margin);
    Pair(along(cell.0, size.0, margin.0), along(cell.1, size.1, margin.1))
}

/// The bytes of a file, which are quick to clone and to compare.
#[derive(Clone, Default)]
pub struct Asset {
    bytes: Arc<Vec<u8>>,
    hash: u64,
    /// Each sprite asks, and finding out can mean reading the whole file.
    image_size: Arc<OnceLock<Result<Pair, String>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssetKind {
    Image,
    Sound,
}

impl AssetKind {
    pub fn of(path: &str) -> Option<Self> {
        match &*path.rsplit_once('.')?.1.to_ascii_lowercase() {
            "png" => Some(Self::Image),
            "wav" | "ogg" => Some(Self::Sound),
            _ => None,
        }
    }
}

impl Asset {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self { hash: xxhash_rust::xxh3::xxh3_64(&bytes), bytes: Arc::new(bytes), image_size: Arc::default() }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Tells contents apart, for caches.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The size of a whole PNG image within the limits, without decoding it.
    pub fn image_size(&self) -> Result<Pair, String> {
        self.image_size.get_or_init(|| self.read_image_size()).clone()
    }

    fn read_image_size(&self) -> Result<Pair, String> {
        let (width, height) = self.png().into_dimensions().map_err(|error| format!("Not a PNG image: {error}"))?;
        if width.max(height) > limits::IMAGE_SIDE {
            return Err(format!("The image is {width}×{height}; the limit is {} on a side", limits::IMAGE_SIDE));
        }
        if !self.bytes.windows(4).rev().any(|chunk| chunk == b"IEND") {
            return Err("The PNG image is cut short".to_owned());
        }
        Ok(Pair(width, height))
    }

    pub fn decode_image(&self) -> Result<RgbaImage, String> {
        self.image_size()?;
        Ok(self.png().decode().map_err(|error| format!("The PNG image is damaged: {error}"))?.into_rgba8())
    }

    /// Says why these bytes cannot be a file of that kind.
    pub fn verify(&self, kind: AssetKind) -> Result<(), String> {
        match kind {
            AssetKind::Image => self.image_size().map(drop),
            AssetKind::Sound if self.bytes.starts_with(b"RIFF") || self.bytes.starts_with(b"OggS") => Ok(()),
            AssetKind::Sound => Err("Not a WAV or Ogg sound".to_owned()),
        }
    }

    fn png(&self) -> ImageReader<Cursor<&[u8]>> {
        ImageReader::with_format(Cursor::new(self.bytes()), ImageFormat::Png)
    }
}

impl AsRef<[u8]> for Asset {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl PartialEq for Asset {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.bytes.len() == other.bytes.len()
    }
}

impl std::fmt::Debug for Asset {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} bytes, {:016x}", self.bytes.len(), self.hash)
    }
}

leaf!(Asset, "a file's bytes in Base64", |asset, out, _| {
    out.push('"');
    BASE64_STANDARD.encode_string(asset.bytes(), out);
    out.push('"');
});

impl<'de> Deserialize<'de> for Asset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = BASE64_STANDARD.decode(<&str>::deserialize(deserializer)?);
        bytes.map(Self::new).map_err(|error| D::Error::custom(format!("The file's Base64 is damaged: {error}")))
    }
}
