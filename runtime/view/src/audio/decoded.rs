//! Sounds in the forms that kira plays.

use curtain_shared::media::MediaError;
use curtain_shared::media::sound::{Loop, SoundReader, Stereo};
use curtain_shared::model::Asset;
use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};

use super::Playback;

/// A longer effect is streamed, since decoding it whole could take any amount of memory.
const MOST_DECODED_SECONDS: usize = 10;
const SECONDS_BEFORE_THE_SEAM: u64 = 2;

pub enum Effect {
    Short(Box<StaticSoundData>),
    Long { frames: u64 },
}

impl Effect {
    pub fn load(asset: &Asset) -> Result<Self, MediaError> {
        let mut reader = SoundReader::open(asset)?;
        let sample_rate = reader.sample_rate();
        let mut frames = Vec::new();
        while let Some(more) = reader.read()? {
            frames.extend(more.into_iter().map(frame));
            if frames.len() > MOST_DECODED_SECONDS * sample_rate as usize {
                return Ok(Self::Long { frames: asset.sound_facts()?.length });
            }
        }
        if frames.is_empty() {
            return Err(MediaError::Empty);
        }
        let settings = StaticSoundSettings::default();
        Ok(Self::Short(Box::new(StaticSoundData { sample_rate, frames: frames.into(), settings, slice: None })))
    }
}

/// A stream that plays once, and is this many frames long.
pub fn once(asset: &Asset, frames: u64) -> Result<Repeating, MediaError> {
    let reader = SoundReader::open(asset)?;
    Ok(Repeating { sample_rate: reader.sample_rate(), reader, looped: Loop::default(), position: 0, frames })
}

/// Where music starts.
#[derive(Clone, Copy)]
pub enum Start {
    Beginning,
    /// Shortly before the loop's end, for a designer who has just moved the loop.
    BeforeTheSeam,
}

/// A stream that never ends.
pub fn music(music: &Playback, start: Start) -> Result<Repeating, MediaError> {
    let mut reader = SoundReader::open(&music.asset)?;
    let sample_rate = reader.sample_rate();
    let looped = reader.tagged_loop().under(&music.settings, sample_rate);
    let position = match start {
        Start::Beginning => 0,
        Start::BeforeTheSeam => {
            let seam = music.asset.sound_facts()?.loop_with(&music.settings).end;
            seam.saturating_sub(SECONDS_BEFORE_THE_SEAM * u64::from(sample_rate))
        }
    };
    reader.seek(position)?;
    Ok(Repeating { sample_rate, reader, looped, position, frames: u64::MAX })
}

/// Plays a sound from its start, and then its loop again and again.
///
/// kira's own loops need the sound's length beforehand, and lose frames at the seam of a compressed sound.
pub struct Repeating {
    pub sample_rate: u32,
    reader: SoundReader,
    looped: Loop,
    /// In the file.
    position: u64,
    /// How many frames are played in all.
    pub frames: u64,
}

impl Repeating {
    /// The next frames before the loop's end.
    fn read(&mut self) -> Result<Option<Vec<Stereo>>, MediaError> {
        let left = self.looped.end.map_or(u64::MAX, |end| end.saturating_sub(self.position));
        if left == 0 {
            return Ok(None);
        }
        let Some(mut frames) = self.reader.read()? else { return Ok(None) };
        frames.truncate(left.min(frames.len() as u64) as usize);
        self.position += frames.len() as u64;
        Ok(Some(frames))
    }

    pub fn next_frames(&mut self) -> Result<Vec<Frame>, MediaError> {
        let mut frames = self.read()?;
        if frames.is_none() {
            // A loop that starts after its end, as tags for a longer recording can, gives way to the whole sound.
            if self.looped.start >= self.position {
                self.looped = Loop::default();
            }
            self.reader.seek(self.looped.start)?;
            self.position = self.looped.start;
            frames = self.read()?;
        }
        Ok(frames.ok_or(MediaError::Empty)?.into_iter().map(frame).collect())
    }
}

fn frame([left, right]: Stereo) -> Frame {
    Frame::new(left, right)
}
