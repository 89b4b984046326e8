//! A sprite with its decoded image.

use std::borrow::Cow;
use std::sync::Arc;

use curtain_runtime::game::Framing;
use curtain_shared::model::{Pair, Project, Sprite};
use image::Rgba;

use super::{Image, MISSING, Region, colour, region, shapes};

/// A sprite that is ready to draw. A missing one is a chequered square.
#[derive(Clone)]
pub struct SpriteArt<'a> {
    pub image: Arc<Image>,
    sprite: Option<Cow<'a, Sprite>>,
}

impl<'a> SpriteArt<'a> {
    pub fn find(project: &'a Project, name: &str) -> Self {
        match project.sprite(name) {
            Some(sprite) => Self::of(project, sprite),
            None => Self { image: shapes().clone(), sprite: None },
        }
    }

    pub fn of(project: &Project, sprite: &'a Sprite) -> Self {
        Self {
            image: super::image(project, &sprite.image).unwrap_or_else(|| shapes().clone()),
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
