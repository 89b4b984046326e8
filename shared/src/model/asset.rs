//! Images and sounds, and the sprites cut from images.

use std::sync::{Arc, OnceLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbaImage;
use serde::de::{Deserialize, Deserializer, Error};

use super::Pair;
use crate::limits;
pub use crate::media::AssetKind;
use crate::media::{self, MediaError};
use crate::reflect::{leaf, model};

/// A picture or a looping animation, cut from a sheet.
#[model]
pub struct Sprite {
    /// The image file.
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
    findings: Arc<Findings>,
}

/// What decoding has shown so far. Every check asks again, and finding out is slow.
#[derive(Default)]
struct Findings {
    image_size: OnceLock<Result<Pair, MediaError>>,
    whole_image: OnceLock<Result<(), MediaError>>,
    #[cfg(feature = "sound")]
    sound_start: OnceLock<Result<(), MediaError>>,
    whole_sound: OnceLock<Result<(), MediaError>>,
}

impl Asset {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self { hash: xxhash_rust::xxh3::xxh3_64(&bytes), bytes: Arc::new(bytes), findings: Arc::default() }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Tells contents apart, for caches.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Whether no clone of it is left, so that a cache which holds it is the last to.
    pub fn is_last_clone(&self) -> bool {
        Arc::strong_count(&self.bytes) == 1
    }

    /// The size of an image that is within the limits, without decoding it.
    pub fn image_size(&self) -> Result<Pair, MediaError> {
        self.findings.image_size.get_or_init(|| media::image::size(self.bytes())).clone()
    }

    pub fn decode_image(&self) -> Result<RgbaImage, MediaError> {
        let image = media::image::decode(self.bytes());
        self.findings.whole_image.get_or_init(|| image.as_ref().map(drop).map_err(Clone::clone));
        image
    }

    /// Reads the file's headers, which is quick. Without the `sound` feature, every sound passes.
    pub fn verify_start(&self, kind: AssetKind) -> Result<(), MediaError> {
        match kind {
            AssetKind::Image => self.image_size().map(drop),
            #[cfg(feature = "sound")]
            AssetKind::Sound => {
                self.findings.sound_start.get_or_init(|| media::sound::SoundReader::open(self).map(drop)).clone()
            }
            #[cfg(not(feature = "sound"))]
            AssetKind::Sound => Ok(()),
        }
    }

    /// Decodes all of the file. Without the `sound` feature, every sound passes.
    pub fn verify_whole(&self, kind: AssetKind) -> Result<(), MediaError> {
        match kind {
            AssetKind::Image => match self.findings.whole_image.get() {
                Some(verdict) => verdict.clone(),
                None => self.decode_image().map(drop),
            },
            #[cfg(feature = "sound")]
            AssetKind::Sound => self.findings.whole_sound.get_or_init(|| media::sound::measure(self).map(drop)).clone(),
            #[cfg(not(feature = "sound"))]
            AssetKind::Sound => Ok(()),
        }
    }

    /// Whether all of it has been decoded before, without a fault.
    pub fn is_known_to_be_whole(&self) -> bool {
        [&self.findings.whole_image, &self.findings.whole_sound].iter().any(|verdict| verdict.get() == Some(&Ok(())))
    }

    /// Refuses an image that cannot be laid out. A game plays without a sound, so loading takes any.
    pub fn verify_for_loading(&self, path: &str) -> Result<(), MediaError> {
        match AssetKind::of(path) {
            Some(AssetKind::Image) => self.image_size().map(drop),
            Some(AssetKind::Sound) => Ok(()),
            None => Err(MediaError::unread_extension(AssetKind::Image, path)),
        }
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
