//! An image as one of egui's textures, for painting it outside a scene.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use super::{Image, Region};

impl Image {
    /// Paints a region in the user interface, for thumbnails and icons.
    pub fn paint(self: &Arc<Self>, painter: &egui::Painter, region: Region, rect: egui::Rect) {
        self.paint_tinted(painter, region, rect, egui::Color32::WHITE);
    }

    pub(super) fn paint_tinted(
        self: &Arc<Self>,
        painter: &egui::Painter,
        region: Region,
        rect: egui::Rect,
        tint: egui::Color32,
    ) {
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
