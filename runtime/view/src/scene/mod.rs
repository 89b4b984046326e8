//! What to draw, as a list of textured quads. The GPU draws it in a window, and [`raster`](crate::raster) in a file.

mod actors;
mod bullets;
mod effects;
mod hit_areas;
mod map;
mod pose;
mod trails;
mod world;

use std::ops::Range;
use std::sync::Arc;

use curtain_runtime::game::Framing;
use curtain_runtime::math::{Vec2, vec2};
use egui::Color32;

pub use map::{MapView, Sheets};
pub use pose::Pose;
pub use world::Moment;

use crate::art::{self, Image, Region};

#[derive(Clone, Default)]
pub struct Scene {
    /// From the back to the front.
    pub quads: Vec<Quad>,
    /// Each image, with the index of the first quad of a run that uses it.
    batches: Vec<(Arc<Image>, usize)>,
}

/// One instance. Its axes lead from its centre to the middle of its right and bottom edges.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Quad {
    pub centre: [f32; 2],
    pub x_axis: [f32; 2],
    pub y_axis: [f32; 2],
    pub region: Region,
    /// Premultiplied, so with no alpha it adds light.
    pub tint: [u8; 4],
}

impl Scene {
    /// The quads pushed from now on use this image.
    pub fn use_image(&mut self, image: &Arc<Image>) {
        if self.batches.last().is_none_or(|(last, _)| last.id != image.id) {
            self.batches.push((image.clone(), self.quads.len()));
        }
    }

    pub fn add(&mut self, image: &Arc<Image>, quad: Quad) {
        self.use_image(image);
        self.quads.push(quad);
    }

    /// Adds one of the regions of [`art::shapes`].
    pub fn add_shape(&mut self, region: Region, centre: Vec2, radius: f32, tint: Color32) {
        self.add(art::shapes(), Quad::upright(region, centre, vec2(radius, radius)).tinted(tint));
    }

    /// With a round end.
    fn add_line(&mut self, from: Vec2, to: Vec2, half_width: f32, tint: Color32) {
        let way = to - from;
        let half = vec2(half_width, way.length() * 0.5);
        self.add(art::shapes(), Quad::facing(art::SOLID, (from + to) * 0.5, half, way.unit()).tinted(tint));
        self.add_shape(art::DISC, from, half_width, tint);
    }

    /// Takes the quads from an index on from the field to the screen.
    pub fn frame(&mut self, first: usize, framing: Framing) {
        if framing == Framing::default() {
            return;
        }
        let point = |[x, y]: [f32; 2]| vec2(x, y);
        let array = |point: Vec2| [point.x, point.y];
        for quad in &mut self.quads[first..] {
            quad.centre = array(framing.to_screen(point(quad.centre)));
            quad.x_axis = array(framing.step_to_screen(point(quad.x_axis)));
            quad.y_axis = array(framing.step_to_screen(point(quad.y_axis)));
        }
    }

    pub fn batches(&self) -> impl Iterator<Item = (&Arc<Image>, Range<usize>)> {
        let ends = self.batches.iter().skip(1).map(|(_, start)| *start).chain([self.quads.len()]);
        self.batches.iter().zip(ends).map(|((image, start), end)| (image, *start..end))
    }
}

impl Quad {
    pub fn upright(region: Region, centre: Vec2, half: Vec2) -> Self {
        Self::facing(region, centre, half, vec2(0.0, -1.0))
    }

    /// With the art's top towards the unit step `up`.
    pub fn facing(region: Region, centre: Vec2, half: Vec2, up: Vec2) -> Self {
        let x_axis = [-up.y * half.x, up.x * half.x];
        let y_axis = [-up.x * half.y, -up.y * half.y];
        Self { centre: [centre.x, centre.y], x_axis, y_axis, region, tint: [255; 4] }
    }

    /// Multiplies its colours, on top of any tint that it has.
    #[inline]
    pub fn tinted(self, tint: Color32) -> Self {
        let [red, green, blue, alpha] = self.tint;
        let own = Color32::from_rgba_premultiplied(red, green, blue, alpha);
        Self { tint: if own == Color32::WHITE { tint } else { own * tint }.to_array(), ..self }
    }
}
