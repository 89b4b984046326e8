//! Images, through the `image` crate. An animated GIF or WebP gives its first frame.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use super::{AssetKind, FrameSheet, MediaError};
use crate::limits;
use crate::model::Pair;

/// The width and height, without decoding the pixels.
pub fn size(bytes: &[u8]) -> Result<Pair, MediaError> {
    if let Some(sheet) = frame_sheet(bytes) {
        return Ok(sheet?.size);
    }
    let mut decoder = open(bytes)?;
    let (width, height) = decoder.dimensions();
    Ok(match decoder.orientation()? {
        Orientation::Rotate90 | Orientation::Rotate270 | Orientation::Rotate90FlipH | Orientation::Rotate270FlipH => {
            Pair(height, width)
        }
        _ => Pair(width, height),
    })
}

/// The pixels, turned upright as a photo's tags ask.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage, MediaError> {
    #[cfg(feature = "disk")]
    if is_aseprite(bytes) {
        return super::aseprite::decode(bytes);
    }
    let mut decoder = open(bytes)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// How an image is cut into frames, if its file is of a kind that says so.
#[cfg_attr(not(feature = "disk"), allow(unused_variables))]
pub fn frame_sheet(bytes: &[u8]) -> Option<Result<FrameSheet, MediaError>> {
    #[cfg(feature = "disk")]
    if is_aseprite(bytes) {
        return Some(super::aseprite::sheet(bytes));
    }
    None
}

pub fn is_aseprite(bytes: &[u8]) -> bool {
    // Its mark is only two bytes, after the file's length, and another format can have those by chance.
    bytes.get(4..6) == Some(&[0xE0, 0xA5]) && !image::guess_format(bytes).is_ok_and(|format| format.reading_enabled())
}

pub fn encode_png(pixels: &RgbaImage) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    pixels.write_to(&mut png, ImageFormat::Png).expect("an image that has pixels can be written to memory");
    png.into_inner()
}

/// A decoder for a whole image that is within the limits.
fn open(bytes: &[u8]) -> Result<impl ImageDecoder, MediaError> {
    let format = match image::guess_format(bytes) {
        Ok(format) if format.reading_enabled() => format,
        _ => return Err(MediaError::unread_content(AssetKind::Image, bytes)),
    };
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > limits::IMAGE_SIDE {
        return Err(MediaError::TooLarge(width, height));
    }
    if width == 0 || height == 0 {
        return Err(MediaError::Empty);
    }
    if !has_its_end(bytes, format) {
        return Err(MediaError::Incomplete);
    }
    Ok(decoder)
}

/// Tells a file that is still being written. The JPEG decoder would fill in the rest with grey.
fn has_its_end(bytes: &[u8], format: ImageFormat) -> bool {
    const JPEG_SCAN: &[u8] = &[0xFF, 0xDA];
    const JPEG_END: &[u8] = &[0xFF, 0xD9];
    let last = |marker: &[u8]| bytes.windows(marker.len()).rposition(|window| window == marker);
    match format {
        ImageFormat::Png => last(b"IEND").is_some(),
        ImageFormat::Jpeg => last(JPEG_END) > last(JPEG_SCAN),
        _ => true,
    }
}

impl From<ImageError> for MediaError {
    fn from(error: ImageError) -> Self {
        match error {
            // The bytes are in memory, so reading fails only at their end.
            ImageError::IoError(_) => Self::Incomplete,
            other => Self::Damaged(other.to_string()),
        }
    }
}
