//! Decoded images, kept by their content so that a changed file is simply a new one.

mod sprite;
mod texture;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use curtain_shared::builtin::builtin;
use curtain_shared::limits;
use curtain_shared::model::{Asset, AssetKind, Colour, Pair, Project};
use image::{Rgba, RgbaImage};

pub use sprite::SpriteArt;

/// Pixels with premultiplied alpha.
pub struct Image {
    pub id: u64,
    pub pixels: RgbaImage,
}

/// A rectangle of an image: left, top, right and bottom, in pixels.
pub type Region = [u16; 4];

/// The regions of [`shapes`].
pub const SOLID: Region = [2, 2, 4, 4];
pub const GLOW: Region = [128, 0, 256, 128];
pub const DISC: Region = [0, 128, 128, 256];
pub const RING: Region = [128, 128, 256, 256];
/// Stands in for art that is missing.
pub const MISSING: Region = [32, 32, 64, 64];

/// By the hash of the file.
static DECODED: LazyLock<Mutex<HashMap<u64, Decoded>>> = LazyLock::new(Mutex::default);

struct Decoded {
    file: Asset,
    image: Option<Arc<Image>>,
}

/// The image at a path of the project, unless it is missing or damaged.
pub fn image(project: &Project, path: &str) -> Option<Arc<Image>> {
    let asset = project.asset(path)?;
    let mut decoded = DECODED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = decoded.get(&asset.hash()) {
        return known.image.clone();
    }
    // A new image is often an old one saved again, which no project has any more.
    decoded.retain(|_, known| !known.file.is_last_clone());
    let pixels = |decoded: &HashMap<_, Decoded>| {
        decoded.values().flat_map(|known| &known.image).map(|image| image.size().area()).sum::<u64>()
    };
    if pixels(&decoded) > limits::IMAGE_PIXELS / 4 {
        decoded.retain(|hash, _| project.assets.values().any(|asset| asset.hash() == *hash));
    }
    let image = if pixels(&decoded) > limits::IMAGE_PIXELS { None } else { decode(asset) };
    decoded.insert(asset.hash(), Decoded { file: asset.clone(), image: image.clone() });
    image
}

/// Has another thread get the built-in images ready, as nearly every first frame shows some.
pub fn decode_built_in_ahead() {
    std::thread::spawn(|| {
        for path in builtin().assets.keys().filter(|path| AssetKind::of(path) == Some(AssetKind::Image)) {
            image(builtin(), path);
        }
    });
}

fn decode(asset: &Asset) -> Option<Arc<Image>> {
    let mut pixels = asset.decode_image().ok()?;
    for Rgba(pixel) in pixels.pixels_mut() {
        match pixel[3] {
            255 => {}
            0 => *pixel = [0; 4],
            alpha => {
                for channel in &mut pixel[..3] {
                    *channel = ((u16::from(*channel) * u16::from(alpha) + 127) / 255) as u8;
                }
            }
        }
    }
    Some(Arc::new(Image { id: asset.hash(), pixels }))
}

/// White shapes to tint, for effects and lasers.
pub fn shapes() -> &'static Arc<Image> {
    static SHAPES: LazyLock<Arc<Image>> =
        LazyLock::new(|| Arc::new(Image { id: 0, pixels: RgbaImage::from_fn(256, 256, shape_pixel) }));
    &SHAPES
}

/// The image is four squares: solid white with the chequered square in it, the glow, the disc and the ring.
fn shape_pixel(x: u32, y: u32) -> Rgba<u8> {
    let radius = ((x % 128) as f32 - 63.5).hypot((y % 128) as f32 - 63.5) / 63.0;
    let cover = match (x / 128, y / 128) {
        (0, 0) if x >= 32 && y >= 32 => {
            let is_light = (x / 8 + y / 8).is_multiple_of(2);
            return Rgba(if is_light { [230, 60, 200, 255] } else { [40, 30, 50, 255] });
        }
        (0, 0) => 1.0,
        (_, 0) => (1.0 - radius).max(0.0).powi(2),
        (0, _) => (1.0 - radius) * 63.0,
        _ => ((1.0 - radius) * 40.0).min(radius.powi(14)),
    };
    Rgba([(cover.clamp(0.0, 1.0) * 255.0) as u8; 4])
}

pub fn colour(Colour([red, green, blue]): Colour) -> egui::Color32 {
    egui::Color32::from_rgb(red, green, blue)
}

pub fn region(corner: Pair, size: Pair) -> Region {
    let edges = [corner.0, corner.1, corner.0.saturating_add(size.0), corner.1.saturating_add(size.1)];
    edges.map(|edge| edge.min(u16::MAX.into()) as u16)
}

impl Image {
    /// Whether it is [`shapes`], which stands in for any image that is missing.
    pub fn is_shapes(&self) -> bool {
        self.id == shapes().id
    }

    pub fn size(&self) -> Pair {
        Pair(self.pixels.width(), self.pixels.height())
    }
}
