//! Decoding images, sounds and fonts. No other code knows a file format.
//!
//! A file's extension says whether it is an image, a sound or a font, and its content says how to decode it.

#[cfg(feature = "disk")]
mod aseprite;
#[cfg(feature = "font")]
pub mod font;
pub mod image;
#[cfg(feature = "sound")]
pub mod sound;

use crate::limits;
use crate::model::{Map, Pair};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssetKind {
    Image,
    Sound,
    Font,
}

/// An image whose file says how it is cut into frames.
#[derive(Clone, Debug)]
pub struct FrameSheet {
    pub size: Pair,
    pub frame: Pair,
    /// By tag. The first has no name, and all the frames.
    pub animations: Map<Animation>,
}

#[derive(Clone, Debug, Default)]
pub struct Animation {
    /// By column and row.
    pub frames: Vec<Pair>,
    /// The ticks of each.
    pub waits: Vec<u32>,
}

/// Why a file cannot be shown or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MediaError {
    #[error("The file is empty.")]
    Empty,
    /// `found` names the format that the file has, if that can be told.
    #[error("{} {}", name_format(.found.as_deref()), .wanted.advice())]
    UnreadFormat { wanted: AssetKind, found: Option<String> },
    #[error("The sound's encoding cannot be played ({0}). {advice}", advice = AssetKind::Sound.advice())]
    UnreadEncoding(String),
    #[error("The file is cut short, or a part of it is lost.")]
    Incomplete,
    #[error("The file is damaged: {0}")]
    Damaged(String),
    #[error("The image is {0}×{1}; the limit is {limit} on a side.", limit = limits::IMAGE_SIDE)]
    TooLarge(u32, u32),
    #[error("The sound is longer than the limit of {} minutes.", limits::SOUND_SECONDS / 60)]
    TooLong,
    #[error("The layer {0:?} is a tilemap. In Aseprite, choose Layer › Convert To › Layer.")]
    TilemapLayer(String),
    #[error(
        "The file is past the limit of {} frames, layers or tags, or its cels are too large.",
        limits::ASEPRITE_PARTS
    )]
    TooManyParts,
}

impl AssetKind {
    pub const ALL: [Self; 3] = [Self::Image, Self::Sound, Self::Font];

    /// What a path's extension says that the file is.
    pub fn of(path: &str) -> Option<Self> {
        let extension = path.rsplit_once('.')?.1.to_ascii_lowercase();
        Self::ALL.into_iter().find(|kind| kind.extensions().contains(&extension.as_str()))
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Image => &["png", "jpg", "jpeg", "bmp", "gif", "webp", "aseprite", "ase"],
            Self::Sound => &["wav", "ogg", "mp3", "flac"],
            Self::Font => &["ttf", "otf"],
        }
    }

    /// A sentence that lists the formats.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Image => "Images can be PNG, JPEG, BMP, GIF, WebP or Aseprite.",
            Self::Sound => "Sounds can be WAV, Ogg Vorbis, MP3 or FLAC.",
            Self::Font => "Fonts can be TrueType or OpenType.",
        }
    }
}

impl MediaError {
    /// For content that no decoder takes. If it starts as a format that is read does, the rest must be lacking.
    fn unread_content(wanted: AssetKind, bytes: &[u8]) -> Self {
        if bytes.is_empty() {
            return Self::Empty;
        }
        match usual_extension(bytes) {
            Some(extension) if wanted.extensions().contains(&extension) => Self::Incomplete,
            found => Self::UnreadFormat { wanted, found: found.map(str::to_uppercase) },
        }
    }

    /// For a path whose extension is not one of the wanted kind's.
    pub fn unread_extension(wanted: AssetKind, path: &str) -> Self {
        let extension = std::path::Path::new(path).extension();
        Self::UnreadFormat { wanted, found: extension.map(|extension| extension.to_string_lossy().to_uppercase()) }
    }
}

/// The extension that files with such content have.
pub fn usual_extension(bytes: &[u8]) -> Option<&'static str> {
    if image::is_aseprite(bytes) {
        return Some("aseprite");
    }
    infer::get(bytes).map(|format| format.extension())
}

fn name_format(found: Option<&str>) -> String {
    match found {
        Some(format) => format!("The file's format is {format}."),
        None => "The file's format is not known.".to_owned(),
    }
}
