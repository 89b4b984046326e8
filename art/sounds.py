"""The built-in sound effects. Those heard most often are the quietest."""

from pathlib import Path

import numpy as np
import soundfile

from palette import Array
from synth import BELL, SAW, SINE, SQUARE, clock, fade, hertz, noise, wave

RATE = 22050


def sweep(seconds: float, start: float, end: float, harmonics: tuple[float, ...] = SINE, decay: float = 4) -> Array:
    t = clock(seconds, RATE) / seconds
    return wave(start * (end / start) ** t, harmonics, RATE, 0.15 + t * 0.4) * np.exp(-decay * t)


def burst(seconds: float, low: float, high: float, decay: float = 5) -> Array:
    return noise(seconds, low, high, RATE) * np.exp(-decay * clock(seconds, RATE) / seconds)


def tune(notes: list[int], step: float, ring: float, harmonics: tuple[float, ...] = BELL) -> Array:
    out = np.zeros(round((step * (len(notes) - 1) + ring) * RATE) + 2)
    for i, note in enumerate(notes):
        voice = fade(sweep(ring, hertz(note), hertz(note), harmonics), RATE)
        start = round(i * step * RATE)
        out[start : start + len(voice)] += voice
    return out


def blast(seconds: float, pitch: float) -> Array:
    rumble = burst(seconds, 40, pitch * 4, 4) + 0.6 * burst(seconds, 400, 3000, 11)
    return np.tanh(1.5 * rumble + sweep(seconds, pitch, 32, decay=6))


def write(folder: Path) -> None:
    siren = fade(sweep(0.4, 330, 494, SAW, 0.4) + sweep(0.4, 166, 248, SQUARE, 0.4), RATE, 0.03, 0.12)
    effects = {
        "shot": (0.2, sweep(0.07, 1300, 480, BELL)),
        "enemy_shot": (0.22, sweep(0.1, 560, 250, SQUARE)),
        "hit": (0.22, burst(0.05, 700, 3000) + 0.6 * sweep(0.05, 320, 170)),
        "explosion": (0.55, blast(0.45, 150)),
        "death": (0.7, blast(0.9, 120) + 0.6 * sweep(0.9, 900, 60, SAW, 3)),
        "graze": (0.2, burst(0.06, 3500, 7000) + 0.6 * sweep(0.06, 2100, 2800)),
        "bomb": (0.75, blast(1.2, 95) + 0.3 * sweep(1.2, 160, 1500, SAW, 3)),
        "pickup": (0.3, tune([81, 88], 0.045, 0.14)),
        "extra_life": (0.45, tune([74, 81, 78, 86, 85, 90], 0.07, 0.3)),
        "warning": (0.45, np.tile(siren, 2)),
        "slow": (0.4, sweep(0.7, 880, 110, BELL, 2) + sweep(0.7, 1330, 166, BELL, 3)),
        "charged": (0.35, tune([76, 83, 88, 95], 0.035, 0.22)),
        "laser": (0.35, sweep(0.4, 260, 190, SAW, 2) + sweep(0.4, 266, 193, SAW, 2) + sweep(0.4, 2200, 700) / 2),
        "select": (0.28, tune([79, 86], 0.025, 0.07)),
        "victory": (0.5, tune([69, 74, 76, 78, 76, 81, 86], 0.12, 0.7, SQUARE) + tune([50, 57, 62, 55, 57, 62, 66], 0.12, 0.7)),
        "defeat": (0.45, tune([69, 65, 64, 58, 50], 0.19, 0.7, SQUARE)),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, (peak, signal) in effects.items():
        shaped = fade(signal - signal.mean(), RATE)
        soundfile.write(folder / f"builtin_{name}.wav", shaped * peak / abs(shaped).max(), RATE, "PCM_16")
