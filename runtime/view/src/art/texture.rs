//! A region of an image as one of egui's textures, for painting it outside a scene.
//!
//! Only the region is copied, since a thumbnail is a small part of what can be a very large sheet.

use egui::cache::FramePublisher;
use egui::{Color32, ColorImage, Rect, TextureFilter, TextureHandle, TextureOptions};
use image::{GenericImageView, RgbaImage, imageops};

use super::{Image, Region};

/// By the image's id. Each lasts for as long as it is painted in every frame.
type Textures = FramePublisher<(u64, Region), TextureHandle>;

impl Image {
    /// Paints a region in the user interface, for thumbnails and icons.
    pub fn paint(&self, painter: &egui::Painter, region: Region, rect: Rect) {
        self.paint_tinted(painter, region, rect, Color32::WHITE);
    }

    pub(super) fn paint_tinted(&self, painter: &egui::Painter, region: Region, rect: Rect, tint: Color32) {
        let [left, top, right, bottom] = region;
        let inside = [left, top, right.min(self.pixels.width() as u16), bottom.min(self.pixels.height() as u16)];
        if inside[2] <= left || inside[3] <= top || !painter.clip_rect().intersects(rect) {
            return;
        }
        // Past the image's edge, its last pixels repeat, as they do in a scene.
        let across = f32::from(right - left) / f32::from(inside[2] - left);
        let down = f32::from(bottom - top) / f32::from(inside[3] - top);
        let uv = Rect::from_x_y_ranges(0.0..=across, 0.0..=down);
        painter.image(self.texture(painter.ctx(), inside), rect, uv, tint);
    }

    fn texture(&self, ctx: &egui::Context, region: Region) -> egui::TextureId {
        let key = (self.id, region);
        let known = ctx.memory_mut(|memory| memory.caches.cache::<Textures>().get(&key).cloned());
        let texture = known.unwrap_or_else(|| self.upload(ctx, region));
        let id = texture.id();
        ctx.memory_mut(|memory| memory.caches.cache::<Textures>().set(key, texture));
        id
    }

    fn upload(&self, ctx: &egui::Context, region: Region) -> TextureHandle {
        let [left, top, right, bottom] = region.map(u32::from);
        let (width, height) = (right - left, bottom - top);
        let side = ctx.input(|input| input.max_texture_side) as u32;
        let image = if width.max(height) <= side {
            cut_out(&self.pixels, region)
        } else {
            let part = self.pixels.view(left, top, width, height);
            let smaller = imageops::thumbnail(&*part, width.min(side), height.min(side));
            ColorImage::from_rgba_premultiplied([smaller.width() as usize, smaller.height() as usize], &smaller)
        };
        ctx.load_texture(
            "art",
            image,
            TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR },
        )
    }
}

fn cut_out(image: &RgbaImage, region: Region) -> ColorImage {
    let [left, top, right, bottom] = region.map(usize::from);
    let (pixels, _) = image.as_chunks();
    let mut colours = Vec::with_capacity((right - left) * (bottom - top));
    for row in pixels.chunks(image.width() as usize).take(bottom).skip(top) {
        colours.extend(row[left..right].iter().map(|&[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a)));
    }
    ColorImage::new([right - left, bottom - top], colours)
}
