//! Draws a scene into an image without a GPU, one pixel for each of the scene's.

use curtain_shared::model::Pair;
use image::{Rgba, RgbaImage};

use crate::scene::{Quad, Scene};

pub fn draw(scene: &Scene, size: Pair) -> RgbaImage {
    let mut target = RgbaImage::new(size.0, size.1);
    for (image, quads) in scene.batches() {
        scene.quads[quads].iter().for_each(|quad| fill(&mut target, quad, &image.pixels));
    }
    for Rgba([r, g, b, a]) in target.pixels_mut().filter(|pixel| (1..255).contains(&pixel[3])) {
        for channel in [r, g, b] {
            *channel = (u32::from(*channel) * 255 / u32::from(*a)).min(255) as u8;
        }
    }
    target
}

fn fill(target: &mut RgbaImage, quad: &Quad, source: &RgbaImage) {
    let Quad { centre, x_axis, y_axis, region, tint } = *quad;
    let determinant = x_axis[0] * y_axis[1] - x_axis[1] * y_axis[0];
    let [left, top, right, bottom] = region.map(f32::from);
    let pixels = |axis: usize, end: u32| {
        let reach = x_axis[axis].abs() + y_axis[axis].abs();
        (centre[axis] - reach).floor() as u32..((centre[axis] + reach).ceil() as u32).min(end)
    };
    for y in pixels(1, target.height()) {
        for x in pixels(0, target.width()) {
            let (dx, dy) = (x as f32 + 0.5 - centre[0], y as f32 + 0.5 - centre[1]);
            let u = (dx * y_axis[1] - dy * y_axis[0]) / determinant * 0.5 + 0.5;
            let v = (dy * x_axis[0] - dx * x_axis[1]) / determinant * 0.5 + 0.5;
            if !(0.0..1.0).contains(&u) || !(0.0..1.0).contains(&v) {
                continue;
            }
            let texel = source.get_pixel_checked((left + u * (right - left)) as u32, (top + v * (bottom - top)) as u32);
            let Some(texel) = texel else { continue };
            let under = target.get_pixel_mut(x, y);
            under.0 = blend(texel.0, tint, under.0);
        }
    }
}

/// All three have their alpha multiplied in.
fn blend(texel: [u8; 4], tint: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    // Nearly all of a map's pixels are one or the other, and need no arithmetic.
    if texel == [0; 4] {
        return under;
    }
    if texel[3] == u8::MAX && tint == [u8::MAX; 4] {
        return texel;
    }
    let scaled = |value: u8, by: u8| ((u32::from(value) * u32::from(by) + 127) / 255) as u8;
    let over: [u8; 4] = std::array::from_fn(|channel| scaled(texel[channel], tint[channel]));
    std::array::from_fn(|channel| over[channel].saturating_add(scaled(under[channel], u8::MAX - over[3])))
}
