//! A stretch of a run as a looping GIF.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use color_quant::NeuQuant;
use curtain_runtime::run::Run;
use curtain_runtime::{Progress, TICKS_PER_SECOND};
use curtain_shared::disk::{Output, PICTURE_MARK};
use curtain_shared::error::Error;
use curtain_view::raster;
use curtain_view::scene::{Moment, Scene};
use image::RgbaImage;
use rayon::prelude::*;

pub struct Clip<'a> {
    pub run: &'a Run,
    pub ticks: Range<u32>,
    /// Of the playfield's size, up to 1.
    pub scale: f32,
}

pub const LONGEST_CLIP: u32 = 60 * TICKS_PER_SECOND;
/// Of all its frames together, which bounds the file that is held in memory.
const MOST_PIXELS: u64 = 1_000_000_000;
/// Browsers slow down a GIF that has a frame for every tick.
const TICKS_PER_FRAME: usize = 2;
/// The palette comes from this many frames, so that colours do not flicker.
const SAMPLES: usize = 8;
/// The one index that is no colour. It leaves a pixel as the frame before had it.
const UNCHANGED: u8 = 255;

impl Clip<'_> {
    /// Once cancelled, it writes nothing.
    pub fn write(&self, file: &Path, progress: &Progress) -> Result<(), Error> {
        Output::Clip.require_free(file)?;
        let ticks = self.frame_ticks()?;
        let failed = |error| Error::system(format!("The GIF could not be made: {error}"));
        match self.encode(&ticks, progress).map_err(failed)? {
            Some(bytes) => Output::Clip.write(file, &bytes),
            None => Ok(()),
        }
    }

    fn frame_ticks(&self) -> Result<Vec<u32>, Error> {
        check_length(&self.ticks)?;
        if self.ticks.start >= self.run.end() {
            return Err(Error::invalid(format!("The run ends at tick {}, before the clip begins.", self.run.end())));
        }
        let ticks: Vec<_> = (self.ticks.start..self.ticks.end.min(self.run.end())).step_by(TICKS_PER_FRAME).collect();
        let (width, height) = self.size();
        if u64::from(width) * u64::from(height) * ticks.len() as u64 > MOST_PIXELS {
            return Err(Error::limit("A clip has at most a billion pixels in all. Make it shorter or smaller."));
        }
        Ok(ticks)
    }

    fn size(&self) -> (u32, u32) {
        let scaled = self.run.game().playfield * self.scale;
        ((scaled.x.round() as u32).max(1), (scaled.y.round() as u32).max(1))
    }

    fn picture(&self, tick: u32) -> RgbaImage {
        let game = self.run.game();
        let scene = Scene::of_world(&Moment::still(game, &self.run.world_at(tick)));
        let whole = raster::draw(&scene, game.project.settings.playfield);
        let (width, height) = self.size();
        if whole.dimensions() == (width, height) { whole } else { image::imageops::thumbnail(&whole, width, height) }
    }

    fn encode(&self, ticks: &[u32], progress: &Progress) -> Result<Option<Vec<u8>>, gif::EncodingError> {
        progress.start(ticks.len());
        let samples: Vec<_> =
            ticks.par_iter().step_by(ticks.len().div_ceil(SAMPLES)).map(|tick| self.picture(*tick)).collect();
        let palette = Palette::of(&samples);
        let (width, height) = self.size();
        let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // The mark lets a later clip replace the file, even in a project's folder.
        let mark = format!("{}\0{}", PICTURE_MARK.0, PICTURE_MARK.1);
        encoder.write_raw_extension(gif::Extension::Comment.into(), &[mark.as_bytes()])?;

        let mut shown: Vec<u8> = Vec::new();
        for batch in ticks.chunks(2 * rayon::current_num_threads()) {
            if progress.is_cancelled() {
                return Ok(None);
            }
            let frames: Vec<_> = batch.par_iter().map(|tick| palette.indices(&self.picture(*tick))).collect();
            for (tick, indices) in batch.iter().zip(frames) {
                encoder.write_frame(&gif::Frame {
                    width: width as u16,
                    height: height as u16,
                    delay: delay(tick - ticks[0]),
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
}

/// Slow work asks before it begins.
pub fn check_length(ticks: &Range<u32>) -> Result<(), Error> {
    if ticks.is_empty() {
        return Err(Error::invalid("A clip must end after it begins."));
    }
    if ticks.len() > LONGEST_CLIP as usize {
        return Err(Error::limit(format!("A clip lasts at most {LONGEST_CLIP} ticks, which is a minute.")));
    }
    Ok(())
}

/// In hundredths of a second, rounded such that the whole clip keeps the game's speed.
fn delay(ticks_in: u32) -> u16 {
    let time = |ticks: u32| ticks * 100 / TICKS_PER_SECOND;
    (time(ticks_in + TICKS_PER_FRAME as u32) - time(ticks_in)) as u16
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
