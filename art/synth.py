"""Oscillators, noise and envelopes shared by the sounds and the music."""

import numpy as np

from palette import Array

# Harmonic amplitudes. Summing sines keeps high notes free of aliasing.
SINE = (1.0,)
BELL = (1.0, 0.3, 0.0, 0.18, 0.0, 0.06)
SQUARE = tuple(k % 2 / k for k in range(1, 12))
SAW = tuple(1 / k for k in range(1, 15))


def hertz(note: float) -> float:
    return 440 * 2 ** ((note - 69) / 12)


def clock(seconds: float, rate: int) -> Array:
    return np.arange(round(seconds * rate)) / rate


def wave(pitch: Array, harmonics: tuple[float, ...], rate: int, damping: Array | float = 0) -> Array:
    """`damping` fades the upper harmonics, like a low-pass filter closing."""
    phase = 2 * np.pi * np.cumsum(pitch) / rate
    out = np.zeros(len(pitch))
    for k, level in enumerate(harmonics, 1):
        if level and k * pitch.max() < rate * 0.45:
            out += level * np.sin(k * phase) * np.exp(-damping * (k - 1))
    return out


def noise(seconds: float, low: float, high: float, rate: int) -> Array:
    count = round(seconds * rate)
    f = np.fft.rfftfreq(count, 1 / rate) + 1e-6
    spectrum = np.fft.rfft(np.random.default_rng(int(low + high)).normal(size=count))
    out = np.fft.irfft(spectrum / (1 + (low / f) ** 4) / (1 + (f / high) ** 4), count)
    return out / abs(out).max()


def fade(signal: Array, rate: int, attack: float = 0.003, release: float = 0.02) -> Array:
    """Starts and ends at zero, so that nothing clicks."""
    t = np.arange(len(signal)) / rate
    return signal * (t / attack).clip(0, 1) * (t[::-1] / release).clip(0, 1)
