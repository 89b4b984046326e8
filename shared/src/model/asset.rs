//! The files of images, sounds and fonts.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbaImage;
use serde::de::{Deserialize, Deserializer, Error};

use super::Pair;
pub use crate::media::AssetKind;
use crate::media::{self, FrameSheet, MediaError};
use crate::reflect::leaf;

/// The bytes of a file, which are quick to clone and to compare.
#[derive(Clone, Default)]
pub struct Asset {
    bytes: Arc<Cow<'static, [u8]>>,
    hash: u64,
    findings: Arc<Findings>,
}

/// What decoding has shown so far. Every check asks again, and finding out is slow.
#[derive(Default)]
struct Findings {
    image_size: OnceLock<Result<Pair, MediaError>>,
    frame_sheet: OnceLock<Option<FrameSheet>>,
    whole_image: OnceLock<Result<(), MediaError>>,
    #[cfg(feature = "font")]
    font: OnceLock<Result<(), MediaError>>,
    #[cfg(feature = "sound")]
    sound_start: OnceLock<Result<(), MediaError>>,
    #[cfg(feature = "sound")]
    whole_sound: OnceLock<Result<media::sound::SoundFacts, MediaError>>,
}

impl Asset {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self::of(Cow::Owned(bytes.into()))
    }

    /// A file that is part of the program, which needs no copy.
    pub fn embedded(bytes: &'static [u8]) -> Self {
        Self::of(Cow::Borrowed(bytes))
    }

    fn of(bytes: Cow<'static, [u8]>) -> Self {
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

    /// The frames and tags of an Aseprite file.
    pub fn frame_sheet(&self) -> Option<&FrameSheet> {
        self.findings.frame_sheet.get_or_init(|| media::image::frame_sheet(self.bytes())?.ok()).as_ref()
    }

    /// The first call decodes all of the sound.
    #[cfg(feature = "sound")]
    pub fn sound_facts(&self) -> Result<media::sound::SoundFacts, MediaError> {
        self.findings.whole_sound.get_or_init(|| media::sound::measure(self)).clone()
    }

    pub fn decode_image(&self) -> Result<RgbaImage, MediaError> {
        let image = media::image::decode(self.bytes());
        self.findings.whole_image.get_or_init(|| image.as_ref().map(drop).map_err(Clone::clone));
        image
    }

    /// Reads the file's headers, which is quick. Without their features, every sound and every font passes.
    pub fn verify_start(&self, kind: AssetKind) -> Result<(), MediaError> {
        match kind {
            AssetKind::Image => self.image_size().map(drop),
            #[cfg(feature = "sound")]
            AssetKind::Sound => {
                self.findings.sound_start.get_or_init(|| media::sound::SoundReader::open(self).map(drop)).clone()
            }
            #[cfg(not(feature = "sound"))]
            AssetKind::Sound => Ok(()),
            #[cfg(feature = "font")]
            AssetKind::Font => self.findings.font.get_or_init(|| media::font::verify(self.bytes())).clone(),
            #[cfg(not(feature = "font"))]
            AssetKind::Font => Ok(()),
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
            AssetKind::Sound => self.sound_facts().map(drop),
            #[cfg(not(feature = "sound"))]
            AssetKind::Sound => Ok(()),
            AssetKind::Font => self.verify_start(kind),
        }
    }

    /// Whether all of it has been decoded before, without a fault.
    pub fn is_known_to_be_whole(&self) -> bool {
        #[cfg(feature = "sound")]
        if self.findings.whole_sound.get().is_some_and(Result::is_ok) {
            return true;
        }
        #[cfg(feature = "font")]
        if self.findings.font.get().is_some_and(Result::is_ok) {
            return true;
        }
        self.findings.whole_image.get().is_some_and(Result::is_ok)
    }

    /// Refuses an image that cannot be laid out. A game plays without a sound or a font, so loading takes any.
    pub fn verify_for_loading(&self, path: &str) -> Result<(), MediaError> {
        match AssetKind::of(path) {
            Some(AssetKind::Image) => self.image_size().map(drop),
            Some(AssetKind::Sound | AssetKind::Font) => Ok(()),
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
