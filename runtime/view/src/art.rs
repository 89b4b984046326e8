//! Decoded images, kept by their content so that a changed file is simply a new one.

use curtain_runtime::game::Framing;
use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use curtain_shared::limits;
use curtain_shared::model::{Asset, Colour, Pair, Project, Sprite};
use image::{Rgba, RgbaImage};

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

fn decode(asset: &Asset) -> Option<Arc<Image>> {
    let mut pixels = asset.decode_image().ok()?;
    for Rgba([r, g, b, a]) in pixels.pixels_mut().filter(|pixel| pixel[3] < 255) {
        for channel in [r, g, b] {
            *channel = ((u16::from(*channel) * u16::from(*a) + 127) / 255) as u8;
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

/// A sprite that is ready to draw. A missing one is a chequered square.
#[derive(Clone)]
pub struct SpriteArt<'a> {
    pub image: Arc<Image>,
    sprite: Option<Cow<'a, Sprite>>,
}

impl<'a> SpriteArt<'a> {
    pub fn find(project: &'a Project, name: &str) -> Self {
        project
            .sprite(name)
            .map_or_else(|| Self { image: shapes().clone(), sprite: None }, |sprite| Self::of(project, sprite))
    }

    pub fn of(project: &Project, sprite: &'a Sprite) -> Self {
        Self {
            image: image(project, &sprite.image).unwrap_or_else(|| shapes().clone()),
            sprite: Some(sprite.as_cut(project)),
        }
    }

    pub fn size(&self) -> egui::Vec2 {
        let Pair(width, height) = self.sprite.as_ref().map_or(Pair(32, 32), |sprite| sprite.scaled_size());
        egui::vec2(width as f32, height as f32)
    }

    pub fn scale(&self) -> f32 {
        self.sprite.as_ref().map_or(1.0, |sprite| self.size().x / sprite.size.0.max(1) as f32)
    }

    /// What its pixels are multiplied by: its tint and its opacity, without alpha where it adds light.
    pub fn tint(&self) -> egui::Color32 {
        let Some(sprite) = &self.sprite else { return egui::Color32::WHITE };
        let tint =
            colour(sprite.tint).gamma_multiply(if sprite.opacity > 0.0 { sprite.opacity.min(1.0) as f32 } else { 0.0 });
        if sprite.additive { tint.additive() } else { tint }
    }

    /// Its cells for banking, from hard left to hard right.
    pub fn banking(&self) -> &[Pair] {
        self.sprite.as_ref().map_or(&[], |sprite| &sprite.banking)
    }

    /// Its cells for each way that it faces, clockwise from up.
    pub fn facing(&self) -> &[Pair] {
        self.sprite.as_ref().map_or(&[], |sprite| &sprite.facing)
    }

    /// Takes steps in the field to steps in its picture, before that is turned.
    pub fn framing(&self) -> Framing {
        let orientation = self.sprite.as_ref().map(|sprite| sprite.orientation()).unwrap_or_default();
        Framing { orientation, ..Framing::default() }
    }

    pub fn turns(&self) -> bool {
        self.sprite.as_ref().is_some_and(|sprite| sprite.turns)
    }

    /// The ticks of one loop of its animation.
    pub fn duration(&self) -> u32 {
        self.sprite.as_ref().map_or(1, |sprite| sprite.duration())
    }

    pub fn region_at(&self, age: u32) -> Region {
        self.region_in_pose(age, None)
    }

    /// `pose` is one of its banking or facing cells.
    pub fn region_in_pose(&self, age: u32, pose: Option<Pair>) -> Region {
        match &self.sprite {
            Some(sprite) if !self.image.is_shapes() => region(sprite.corner_at(age, pose), sprite.size),
            _ => MISSING,
        }
    }

    /// The colour that its first frame gives the impression of: its most vivid pixels count most.
    pub fn colour(&self) -> egui::Color32 {
        const SAMPLES: u32 = 16;
        let [left, top, right, bottom] = self.region_at(0).map(u32::from);
        let mut sum = [0.0; 3];
        for sample in 0..SAMPLES * SAMPLES {
            let x = left + (right - left) * (sample % SAMPLES) / SAMPLES;
            let y = top + (bottom - top) * (sample / SAMPLES) / SAMPLES;
            let Some(&Rgba([r, g, b, _])) = self.image.pixels.get_pixel_checked(x, y) else { continue };
            let vividness = 1.0 + f32::from(r.max(g).max(b) - r.min(g).min(b)).powi(2);
            for (sum, channel) in sum.iter_mut().zip([r, g, b]) {
                *sum += f32::from(channel) * vividness;
            }
        }
        let brightest = sum.into_iter().fold(1.0, f32::max);
        let [r, g, b] = sum.map(|channel| (channel / brightest * 255.0) as u8);
        egui::Color32::from_rgb(r, g, b)
            * self.sprite.as_ref().map_or(egui::Color32::WHITE, |sprite| colour(sprite.tint))
    }

    /// Paints it in the user interface, as large as fits in `rect` but at most `most_zoom` times its size.
    pub fn paint(&self, painter: &egui::Painter, rect: egui::Rect, age: u32, most_zoom: f32) {
        let zoom = (rect.size() / self.size()).min_elem().min(most_zoom);
        self.paint_tinted(
            painter,
            egui::Rect::from_center_size(rect.center(), self.size() * zoom),
            age,
            egui::Color32::WHITE,
        );
    }

    /// Stretched over `rect`, and multiplied by a colour.
    pub fn paint_tinted(&self, painter: &egui::Painter, rect: egui::Rect, age: u32, tint: egui::Color32) {
        self.image.paint_tinted(painter, self.region_at(age), rect, self.tint() * tint);
    }

    /// Paints it as small as covers `rect`, and cut off at that.
    pub fn cover(&self, painter: &egui::Painter, rect: egui::Rect) {
        let size = self.size() * (rect.size() / self.size()).max_elem();
        self.paint(&painter.with_clip_rect(rect), egui::Rect::from_center_size(rect.center(), size), 0, f32::MAX);
    }
}

impl Image {
    /// Whether it is [`shapes`], which stands in for any image that is missing.
    pub fn is_shapes(&self) -> bool {
        self.id == shapes().id
    }

    pub fn size(&self) -> Pair {
        Pair(self.pixels.width(), self.pixels.height())
    }

    /// Paints a region in the user interface, for thumbnails and icons.
    pub fn paint(self: &Arc<Self>, painter: &egui::Painter, region: Region, rect: egui::Rect) {
        self.paint_tinted(painter, region, rect, egui::Color32::WHITE);
    }

    fn paint_tinted(self: &Arc<Self>, painter: &egui::Painter, region: Region, rect: egui::Rect, tint: egui::Color32) {
        let [left, top, right, bottom] = region.map(f32::from);
        let (width, height) = (self.pixels.width() as f32, self.pixels.height() as f32);
        let uv = egui::Rect::from_x_y_ranges(left / width..=right / width, top / height..=bottom / height);
        painter.image(self.texture(painter.ctx()), rect, uv, tint);
    }

    /// Textures last as long as their images. Those of dropped ones go when the next is made.
    fn texture(self: &Arc<Self>, ctx: &egui::Context) -> egui::TextureId {
        type Textures = HashMap<u64, (Weak<Image>, egui::TextureHandle)>;
        let key = egui::Id::unique("curtain textures");
        let known = ctx.data_mut(|data| {
            let (image, handle) = data.get_temp_mut_or_default::<Textures>(key).get_mut(&self.id)?;
            // The same file may have been decoded anew.
            *image = Arc::downgrade(self);
            Some(handle.id())
        });
        if let Some(id) = known {
            return id;
        }
        let handle = self.upload(ctx);
        let id = handle.id();
        ctx.data_mut(|data| {
            let textures = data.get_temp_mut_or_default::<Textures>(key);
            textures.retain(|_, (image, _)| image.strong_count() > 0);
            textures.insert(self.id, (Arc::downgrade(self), handle));
        });
        id
    }

    fn upload(&self, ctx: &egui::Context) -> egui::TextureHandle {
        let side = ctx.input(|input| input.max_texture_side) as u32;
        let (width, height) = (self.pixels.width().min(side), self.pixels.height().min(side));
        let smaller = ((width, height) != self.pixels.dimensions())
            .then(|| image::imageops::thumbnail(&self.pixels, width, height));
        let pixels = smaller.as_ref().unwrap_or(&self.pixels);
        let image = egui::ColorImage::from_rgba_premultiplied([width as usize, height as usize], pixels);
        let options =
            egui::TextureOptions { magnification: egui::TextureFilter::Nearest, ..egui::TextureOptions::LINEAR };
        ctx.load_texture("art", image, options)
    }
}
