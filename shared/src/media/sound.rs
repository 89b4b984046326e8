//! Sounds, through Symphonia. Checking and playing read them in the same way, so what passes one can do the other.

use std::f32::consts::FRAC_1_SQRT_2;
use std::io::{Cursor, ErrorKind};

use symphonia::core::audio::{Channels, GenericAudioBufferRef, Position};
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::{FORMAT_ID_MP3, FORMAT_ID_OGG, FORMAT_ID_WAVE};
use symphonia::core::formats::{FormatOptions, FormatReader, SeekMode, SeekTo, Track, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::{MetadataOptions, RawTag};
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;

use super::{AssetKind, MediaError};
use crate::limits;
use crate::model::{Asset, SoundSettings};

/// The left and the right sample of one moment.
pub type Stereo = [f32; 2];

/// Decodes a sound piece by piece. Positions and lengths count frames, of one sample for each channel.
pub struct SoundReader {
    asset: Asset,
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: Track,
    sample_rate: u32,
    /// Frames before this position are decoded, but not given out.
    skip_to: u64,
}

/// What decoding all of a sound has shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoundFacts {
    pub sample_rate: u32,
    pub length: u64,
    tagged: Loop,
}

/// The part of a piece of music that repeats, as far as that is said.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loop {
    pub start: u64,
    /// Without it, the loop goes to the end of the file.
    pub end: Option<u64>,
}

impl Loop {
    /// With the points that the settings have in place of its own.
    pub fn under(self, settings: &SoundSettings, sample_rate: u32) -> Self {
        let frame_at = |seconds: f64| (seconds * f64::from(sample_rate)).round() as u64;
        let start = settings.loop_start.map_or(self.start, frame_at);
        let end = settings.loop_end.map(frame_at).or(self.end);
        Self { start, end }
    }
}

impl SoundFacts {
    /// To the microsecond, which tells any two frames apart.
    pub fn seconds(&self, frames: u64) -> f64 {
        (frames as f64 / f64::from(self.sample_rate) * 1e6).round() / 1e6
    }

    /// The frames that repeat. There are none if the loop starts after its end.
    pub fn loop_with(&self, settings: &SoundSettings) -> std::ops::Range<u64> {
        let Loop { start, end } = self.tagged.under(settings, self.sample_rate);
        start..end.unwrap_or(u64::MAX).min(self.length)
    }
}

/// After a jump, a decoder needs up to this many frames before its output is right.
const SETTLING_FRAMES: u64 = 16_384;
/// Encoders round a sound's stated length to their blocks, so this many frames may be absent from a whole file.
const ROUNDING_FRAMES: u64 = 2048;

/// Decodes all of a sound, to find any fault in it.
pub fn measure(asset: &Asset) -> Result<SoundFacts, MediaError> {
    let mut reader = SoundReader::open(asset)?;
    let tagged = reader.tagged_loop();
    let longest = u64::from(limits::SOUND_SECONDS) * u64::from(reader.sample_rate);
    let mut length = 0;
    while let Some(frames) = reader.read()? {
        length += frames.len() as u64;
        if length > longest {
            return Err(MediaError::TooLong);
        }
    }
    match reader.stated_length() {
        Some(stated) if stated > length + ROUNDING_FRAMES || stated > 2 * length => Err(MediaError::Incomplete),
        _ if length == 0 => Err(MediaError::Empty),
        _ => Ok(SoundFacts { sample_rate: reader.sample_rate, length, tagged }),
    }
}

impl SoundReader {
    pub fn open(asset: &Asset) -> Result<Self, MediaError> {
        // Symphonia knows best what is wrong with a format that it reads, but cannot name any other.
        let explain = |error: Error| match MediaError::unread_content(AssetKind::Sound, asset.bytes()) {
            MediaError::Incomplete => error.into(),
            other => other,
        };
        let stream = MediaSourceStream::new(Box::new(Cursor::new(asset.clone())), MediaSourceStreamOptions::default());
        let format = symphonia::default::get_probe()
            .probe(&Hint::new(), stream, FormatOptions::default(), MetadataOptions::default())
            .map_err(explain)?;
        let no_codec = || explain(Error::Unsupported("no known codec"));
        let track = format.default_track(TrackType::Audio).ok_or_else(no_codec)?.clone();
        let codec = track.codec_params.as_ref().and_then(CodecParameters::audio).ok_or_else(no_codec)?;
        let sample_rate = codec.sample_rate.unwrap_or(0);
        if !(1..=limits::SAMPLE_RATE).contains(&sample_rate) {
            return Err(MediaError::UnreadEncoding(format!("{sample_rate} samples a second")));
        }
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &AudioDecoderOptions::default())
            .map_err(explain)?;
        Ok(Self { asset: asset.clone(), format, decoder, track, sample_rate, skip_to: 0 })
    }

    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// The next few frames, or `None` at the end.
    pub fn read(&mut self) -> Result<Option<Vec<Stereo>>, MediaError> {
        while let Some(packet) = self.next_packet()? {
            let position = self.position_of(&packet);
            let mut frames = match self.decoder.decode(&packet) {
                Ok(buffer) => mix_to_stereo(&buffer),
                // An MP3 often starts with a packet that cannot be decoded. Larger losses show in the length.
                Err(Error::DecodeError(_) | Error::IoError(_)) => continue,
                Err(error) => return Err(error.into()),
            };
            let early = self.skip_to.saturating_sub(position).min(frames.len() as u64);
            frames.drain(..early as usize);
            if !frames.is_empty() {
                self.skip_to = 0;
                return Ok(Some(frames));
            }
        }
        Ok(None)
    }

    /// Makes the next read start at exactly this position.
    pub fn seek(&mut self, position: u64) -> Result<(), MediaError> {
        if position <= SETTLING_FRAMES {
            *self = Self::open(&self.asset)?;
        } else {
            let ts = Timestamp::new(self.origin() + (position - SETTLING_FRAMES) as i64);
            self.format.seek(SeekMode::Accurate, SeekTo::Timestamp { ts, track_id: self.track.id })?;
            self.decoder.reset();
        }
        self.skip_to = position;
        Ok(())
    }

    /// The loop that the tags `LOOPSTART` and `LOOPLENGTH` or `LOOPEND` ask for, or else the whole sound.
    pub fn tagged_loop(&mut self) -> Loop {
        let mut metadata = self.format.metadata();
        let Some(revision) = metadata.skip_to_latest() else { return Loop::default() };
        let of_tracks = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
        let tags: Vec<_> = revision.media.tags.iter().chain(of_tracks).map(|tag| &tag.raw).collect();
        let number = |name: &str| {
            let tag = tags.iter().find(|tag| is_named(tag, name))?;
            tag.value.to_string().trim().parse::<u32>().ok().map(u64::from)
        };
        let start = number("LOOPSTART").unwrap_or(0);
        let end = number("LOOPLENGTH").map(|length| start + length).or(number("LOOPEND"));
        Loop { start, end: end.filter(|end| *end > start) }
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, MediaError> {
        loop {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track.id => {}
                // A WAV file of unknown length gives empty packets for ever.
                Ok(Some(packet)) if packet.data.is_empty() && self.is_wav() => return Ok(None),
                Ok(packet) => return Ok(packet),
                // Only an Ogg file marks its end. In any other, a loss shows in the length.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof && !self.is_ogg() => {
                    return Ok(None);
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    fn is_wav(&self) -> bool {
        self.format.format_info().format == FORMAT_ID_WAVE
    }

    fn is_ogg(&self) -> bool {
        self.format.format_info().format == FORMAT_ID_OGG
    }

    /// The timestamp of the first frame that is heard.
    fn origin(&self) -> i64 {
        self.track.start_ts.get().max(0)
    }

    fn position_of(&self, packet: &Packet) -> u64 {
        let timestamp = packet.pts.get().saturating_add(packet.trim_start.get() as i64);
        timestamp.saturating_sub(self.origin()).max(0) as u64
    }

    /// The length that the file claims, where that can be trusted.
    fn stated_length(&self) -> Option<u64> {
        let length = self.track.num_frames?;
        // A program that writes to a pipe cannot know the length, and states a huge one.
        let is_placeholder = self.is_wav() && length > 2 * limits::ASSET_BYTES;
        // Without an encoder's header, an MP3's length is estimated from its size.
        let is_estimate = self.format.format_info().format == FORMAT_ID_MP3 && self.track.delay.is_none();
        if is_placeholder || is_estimate { None } else { Some(length) }
    }
}

/// An MP3 keeps the name of such a tag in a field inside it.
fn is_named(tag: &RawTag, name: &str) -> bool {
    let mut inner_names = tag.sub_fields.iter().flatten().map(|field| field.value.to_string());
    tag.key.eq_ignore_ascii_case(name) || inner_names.any(|inner| inner.eq_ignore_ascii_case(name))
}

fn mix_to_stereo(buffer: &GenericAudioBufferRef) -> Vec<Stereo> {
    let gains = channel_gains(buffer.spec().channels());
    let mut channels: Vec<Vec<f32>> = Vec::new();
    buffer.copy_to_vecs_planar(&mut channels);
    let mut frames = vec![[0.0; 2]; buffer.frames()];
    for (samples, [to_left, to_right]) in channels.iter().zip(gains) {
        for ([left, right], sample) in frames.iter_mut().zip(samples) {
            *left += sample * to_left;
            *right += sample * to_right;
        }
    }
    frames
}

/// How much of each channel goes to the left and to the right.
fn channel_gains(channels: &Channels) -> Vec<Stereo> {
    let surround = |position: Position| match position {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::REAR_LEFT | Position::SIDE_LEFT => [FRAC_1_SQRT_2, 0.0],
        Position::REAR_RIGHT | Position::SIDE_RIGHT => [0.0, FRAC_1_SQRT_2],
        _ => [FRAC_1_SQRT_2; 2],
    };
    let gains: Vec<Stereo> = match (channels.count(), channels) {
        (2, _) => vec![[1.0, 0.0], [0.0, 1.0]],
        (_, Channels::Positioned(positions)) => positions.iter().map(surround).collect(),
        (count, _) => vec![[1.0; 2]; count],
    };
    // Scaled so that all channels at full level do not clip.
    let loudest = (0..2).map(|side| gains.iter().map(|gain| gain[side]).sum()).fold(0.0, f32::max);
    gains.iter().map(|gain| gain.map(|part| part / loudest)).collect()
}

impl From<Error> for MediaError {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(_) => Self::Incomplete,
            Error::Unsupported(feature) => Self::UnreadEncoding(feature.to_owned()),
            Error::ResetRequired => Self::UnreadEncoding("several streams joined in one file".to_owned()),
            other => Self::Damaged(other.to_string()),
        }
    }
}
