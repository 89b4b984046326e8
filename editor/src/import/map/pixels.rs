//! Flipping, turning and tinting a tile's picture. A turn is clockwise, in hundredths of a degree.

use curtain_shared::model::{Flips, Pair, Point};
use image::{RgbaImage, imageops};

use super::source::Colour;

pub fn flipped(mut picture: RgbaImage, flips: Flips) -> RgbaImage {
    if flips.diagonal {
        picture = RgbaImage::from_fn(picture.height(), picture.width(), |x, y| *picture.get_pixel(y, x));
    }
    if flips.horizontal {
        imageops::flip_horizontal_in_place(&mut picture);
    }
    if flips.vertical {
        imageops::flip_vertical_in_place(&mut picture);
    }
    picture
}

fn sin_cos(turn: u16) -> (f64, f64) {
    (f64::from(turn) / 100.0).to_radians().sin_cos()
}

/// The size of the upright box around one that has been turned.
pub fn turned_size((width, height): Point, turn: u16) -> Point {
    let (sin, cos) = sin_cos(turn);
    (width * cos.abs() + height * sin.abs(), width * sin.abs() + height * cos.abs())
}

/// The picture turned about its centre, in the middle of one of this size.
pub fn turned(picture: &RgbaImage, turn: u16, size: Pair) -> RgbaImage {
    let (sin, cos) = sin_cos(turn);
    RgbaImage::from_fn(size.0, size.1, |x, y| {
        let right = f64::from(x) + 0.5 - f64::from(size.0) / 2.0;
        let down = f64::from(y) + 0.5 - f64::from(size.1) / 2.0;
        let x = right * cos + down * sin + f64::from(picture.width()) / 2.0;
        let y = down * cos - right * sin + f64::from(picture.height()) / 2.0;
        let pixel = if x < 0.0 || y < 0.0 { None } else { picture.get_pixel_checked(x as u32, y as u32) };
        pixel.copied().unwrap_or([0; 4].into())
    })
}

pub fn tinted(colour: Colour, tint: Colour) -> Colour {
    std::array::from_fn(|channel| (u16::from(colour[channel]) * u16::from(tint[channel]) / 255) as u8)
}
