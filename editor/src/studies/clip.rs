//! A stretch of a run as a looping GIF.

use std::ops::Range;
use std::path::Path;

use curtain_runtime::run::Run;
use curtain_runtime::{Progress, TICKS_PER_SECOND};
use curtain_shared::disk::Output;
use curtain_shared::error::Error;
use curtain_view::raster;
use curtain_view::scene::{Moment, Scene};
use image::RgbaImage;

use super::animation;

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

impl Clip<'_> {
    /// Once cancelled, it writes nothing.
    pub fn write(&self, file: &Path, progress: &Progress) -> Result<(), Error> {
        Output::Clip.require_free(file)?;
        let ticks = self.frame_ticks()?;
        let failed = |error| Error::system(format!("The GIF could not be made: {error}"));
        let delays: Vec<_> = ticks.iter().map(|tick| delay(tick - ticks[0])).collect();
        match animation::encode(self.size(), &delays, |frame| self.picture(ticks[frame]), progress).map_err(failed)? {
            Some(bytes) if !progress.is_cancelled() => Output::Clip.write(file, &bytes),
            _ => Ok(()),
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
