//! A sound device that a test listens to, and can unplug.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use curtain_view::audio::Audio;
use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};

pub const SAMPLE_RATE: u32 = 22_050;
const PATIENCE: Duration = Duration::from_mins(1);

#[derive(Clone, Default)]
pub struct Tape(Arc<Mutex<Socket>>);

#[derive(Default)]
struct Socket {
    is_unplugged: bool,
    renderer: Option<Renderer>,
}

impl Tape {
    pub fn audio(&self) -> Audio {
        let tape = self.clone();
        Audio::through(move || {
            AudioManager::<Self>::new(AudioManagerSettings { backend_settings: tape.clone(), ..Default::default() })
                .ok()
        })
    }

    /// Loses all that was playing, as a real device does.
    pub fn unplug(&self) {
        *self.0.lock().unwrap() = Socket { is_unplugged: true, renderer: None };
    }

    pub fn plug_in(&self) {
        self.0.lock().unwrap().is_unplugged = false;
    }

    /// The left channel's next seconds of sound. Silence is passed over, since other threads take their time.
    #[track_caller]
    pub fn listen(&self, seconds: f64) -> Vec<f32> {
        let (began, wanted) = (Instant::now(), (seconds * f64::from(SAMPLE_RATE)) as usize);
        let mut heard = Vec::new();
        while heard.len() < wanted {
            assert!(began.elapsed() < PATIENCE, "only {} samples were heard", heard.len());
            let mut block = [0.0; 2 * 256];
            if let Some(renderer) = &mut self.0.lock().unwrap().renderer {
                renderer.on_start_processing();
                renderer.process(&mut block, 2);
            }
            if block.iter().any(|sample| *sample != 0.0) {
                heard.extend(block.into_iter().step_by(2));
            }
            std::thread::sleep(Duration::from_micros(300));
        }
        heard
    }
}

impl Backend for Tape {
    type Settings = Self;
    type Error = ();

    fn setup(tape: Self, _: usize) -> Result<(Self, u32), ()> {
        let is_unplugged = tape.0.lock().unwrap().is_unplugged;
        if is_unplugged { Err(()) } else { Ok((tape, SAMPLE_RATE)) }
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0.lock().unwrap().renderer = Some(renderer);
        Ok(())
    }
}

/// The amplitude of one frequency in some samples: the median of short pieces, which a stumble does not change.
pub fn amplitude(samples: &[f32], hertz: f32) -> f32 {
    let of_piece = |piece: &[f32]| {
        let angle = |index: usize| index as f32 * std::f32::consts::TAU * hertz / SAMPLE_RATE as f32;
        let along = |wave: fn(f32) -> f32| -> f32 {
            piece.iter().enumerate().map(|(index, sample)| sample * wave(angle(index))).sum()
        };
        along(f32::sin).hypot(along(f32::cos)) * 2.0 / piece.len() as f32
    };
    let mut amplitudes: Vec<f32> = samples.chunks_exact(SAMPLE_RATE as usize / 20).map(of_piece).collect();
    amplitudes.sort_by(f32::total_cmp);
    amplitudes[amplitudes.len() / 2]
}

/// A WAV file of a sine wave.
pub fn sine_wav(hertz: f32, seconds: f32, amplitude: f32) -> Vec<u8> {
    let count = (seconds * SAMPLE_RATE as f32) as u32;
    let sample = |index: u32| {
        let turns = f64::from(index) * f64::from(hertz) / f64::from(SAMPLE_RATE);
        ((turns * std::f64::consts::TAU).sin() * f64::from(amplitude) * 32767.0) as i16
    };
    // PCM in one channel, the bytes of a second, and two bytes of 16 bits for each sample.
    let format = [16, 1 | 1 << 16, SAMPLE_RATE, SAMPLE_RATE * 2, 2 | 16 << 16].map(u32::to_le_bytes).concat();
    let (whole, data) = ((36 + count * 2).to_le_bytes(), (count * 2).to_le_bytes());
    let header: [&[u8]; 6] = [b"RIFF", &whole, b"WAVEfmt ", &format, b"data", &data];
    header.concat().into_iter().chain((0..count).flat_map(|index| sample(index).to_le_bytes())).collect()
}
