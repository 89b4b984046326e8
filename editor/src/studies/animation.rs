//! Pictures as a looping GIF.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use color_quant::NeuQuant;
use curtain_runtime::Progress;
use curtain_shared::disk::PICTURE_MARK;
use image::RgbaImage;
use rayon::prelude::*;

/// The palette comes from this many frames, so that colours do not flicker.
const SAMPLES: usize = 8;
/// The one index that is no colour. It leaves a pixel as the frame before had it.
const UNCHANGED: u8 = 255;

/// `delays` has each frame's time in hundredths of a second, and `picture` draws the frame at a place in that.
///
/// It is `None` once cancelled.
pub fn encode(
    (width, height): (u32, u32),
    delays: &[u16],
    picture: impl Fn(usize) -> RgbaImage + Sync,
    progress: &Progress,
) -> Result<Option<Vec<u8>>, gif::EncodingError> {
    progress.start(delays.len());
    let places: Vec<_> = (0..delays.len()).collect();
    let samples: Vec<_> =
        places.par_iter().step_by(places.len().div_ceil(SAMPLES)).map(|place| picture(*place)).collect();
    let palette = Palette::of(&samples);
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // The mark lets a later clip replace the file, even in a project's folder.
    let mark = format!("{}\0{}", PICTURE_MARK.0, PICTURE_MARK.1);
    encoder.write_raw_extension(gif::Extension::Comment.into(), &[mark.as_bytes()])?;

    let mut shown: Vec<u8> = Vec::new();
    for batch in places.chunks(2 * rayon::current_num_threads()) {
        if progress.is_cancelled() {
            return Ok(None);
        }
        let frames: Vec<_> = batch.par_iter().map(|place| palette.indices(&picture(*place))).collect();
        for (place, indices) in batch.iter().zip(frames) {
            encoder.write_frame(&gif::Frame {
                width: width as u16,
                height: height as u16,
                delay: delays[*place],
                dispose: gif::DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                palette: Some(palette.colours.color_map_rgb().into_iter().chain([0; 3]).collect()),
                buffer: changes(&shown, &indices),
                ..gif::Frame::default()
            })?;
            shown = indices;
            progress.advance();
        }
    }
    Ok(Some(encoder.into_inner()?))
}

/// Where the picture scrolls, leaving out what has not changed would only break up the runs that compress well.
fn changes<'a>(before: &[u8], now: &'a [u8]) -> Cow<'a, [u8]> {
    let alike = before.iter().zip(now).filter(|(before, now)| before == now).count();
    if alike < now.len() * 3 / 4 {
        return now.into();
    }
    before.iter().zip(now).map(|(before, now)| if before == now { UNCHANGED } else { *now }).collect()
}

struct Palette {
    colours: NeuQuant,
    /// The index for each colour of six bits a channel, or [`UNCHANGED`] until it is first needed.
    nearest: Vec<AtomicU8>,
}

impl Palette {
    fn of(pictures: &[RgbaImage]) -> Self {
        // Each colour counts little more for covering much, or the ground would leave none for the bullets.
        let mut counts = vec![0_u32; 1 << 18];
        let mut pixels = Vec::new();
        for pixel in pictures.iter().flat_map(RgbaImage::pixels) {
            let count = &mut counts[key(pixel.0)];
            *count += 1;
            if count.isqrt().pow(2) == *count {
                pixels.extend(pixel.0);
            }
        }
        // It learns little from few.
        let pixels = pixels.repeat(200_000_usize.div_ceil(pixels.len()));
        let colours = NeuQuant::new(1, UNCHANGED.into(), &pixels);
        Self { colours, nearest: counts.iter().map(|_| AtomicU8::new(UNCHANGED)).collect() }
    }

    fn indices(&self, picture: &RgbaImage) -> Vec<u8> {
        let index = |pixel: &[u8; 4]| {
            let nearest = &self.nearest[key(*pixel)];
            if nearest.load(Relaxed) == UNCHANGED {
                let [red, green, blue, _] = pixel.map(|channel| channel & !3 | 2);
                nearest.store(self.colours.index_of(&[red, green, blue, 255]) as u8, Relaxed);
            }
            nearest.load(Relaxed)
        };
        picture.as_chunks().0.iter().map(index).collect()
    }
}

fn key([red, green, blue, _]: [u8; 4]) -> usize {
    usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)
}
