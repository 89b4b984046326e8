"""Arranges and renders the scores as loops."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from palette import Array
from scores import SCORES, Score
from synth import BELL, SAW, SINE, clock, fade, hertz, noise, wave

RATE = 44100


def pitch_class(name: str) -> int:
    return "C D EF G A B".index(name[0]) + {"#": 1, "b": -1}.get(name[1:2], 0)


def held(tokens: list[str]) -> Iterator[tuple[int, int, str]]:
    """Each note's first step, length in steps and token."""
    marks = "".join(t if t in "-." else "n" for t in tokens)
    for match in re.finditer("n-*", marks):
        yield match.start(), len(match[0]), tokens[match.start()]


def tone(note: float, seconds: float, voice: tuple[float, ...], decay: float, closing: float, vibrato: float = 0) -> Array:
    t = clock(seconds, RATE)
    pitch = hertz(note) * (1 + vibrato * np.sin(t * 35) * (t * 4 - 0.5).clip(0, 1))
    return fade(wave(pitch, voice, RATE, 0.1 + closing * (1 - np.exp(-t * 9))) * np.exp(-t * decay), RATE, 0.004, 0.03)


def mix(track: Array, at: float, signal: Array, gain: float, pan: float = 0) -> None:
    """Tails wrap round to the start, which is what hides the loop's seam."""
    index = (round(at * RATE) + np.arange(len(signal))) % len(track)
    track[index] += signal[:, None] * gain * np.array([1 - pan, 1 + pan])


def reverb(track: Array) -> Array:
    """A circular convolution, so the room rings across the seam too."""
    out = np.zeros_like(track)
    for side in range(2):
        room = noise(1.6, 300 + side, 4500, RATE) * np.exp(-clock(1.6, RATE) * 4)
        response = np.fft.rfft(room / np.linalg.norm(room), len(track))
        out[:, side] = np.fft.irfft(np.fft.rfft(track[:, side]) * response, len(track))
    return out


def drums(score: Score, bars: int, step: float, track: Array) -> None:
    t = clock(0.25, RATE)
    kick = fade(wave(48 + 130 * np.exp(-t * 38), SINE, RATE) * np.exp(-t * 14), RATE, 0.001)
    body = wave(175 + 70 * np.exp(-t * 50), SINE, RATE) * np.exp(-t * 28)
    snare = fade(noise(0.25, 900, 7000, RATE) * np.exp(-t * 19) + body * 0.5, RATE, 0.001)
    hat = fade(noise(0.25, 6500, 12000, RATE) * np.exp(-t * 65), RATE, 0.001)
    crash = fade(noise(1.6, 3500, 10000, RATE) * np.exp(-clock(1.6, RATE) * 3), RATE)
    for bar in range(bars):
        if bar % 8 == 0:
            mix(track, bar * 16 * step, crash, 0.2 * score.drive, -0.3)
        fill = bar % 8 == 7 or bar == bars - 1
        snares = score.snare[:10] + "x.xxxx" if fill and score.drive == 1 else score.snare
        for pattern, sound, gain, pan in ((score.kick, kick, 0.5, 0), (snares, snare, 0.38, 0), (score.hat, hat, 0.15, 0.3)):
            for i, _, _ in held(list(pattern)):
                mix(track, (bar * 16 + i) * step, sound, gain * score.drive * (0.7 if i % 2 else 1), pan)


def render(score: Score) -> Array:
    chords, melody, step = score.chords.split(), score.melody.split(), 15 / score.tempo
    if len(melody) != len(chords) * 8:
        raise ValueError(f"{len(melody)} melody steps do not fill {len(chords)} bars")
    dry, wet = np.zeros((2, round(len(chords) * 16 * step * RATE), 2))
    drums(score, len(chords), step, dry)
    for bar, chord in enumerate(chords):
        start, root = bar * 16 * step, pitch_class(chord)
        tones = (0, 3 if chord.endswith("m") else 4, 7, 12)
        for i, length, degree in held(list(score.bass)):
            note = 33 + (root - 9) % 12 + tones[int(degree)]
            mix(dry, start + i * step, tone(note, length * step + 0.015, SAW, 1.5, 0.4), 0.23)
        voicing = sorted(55 + (root + interval - 7) % 12 for interval in tones[:3])
        for note in voicing:
            for side in (-1, 1):
                pad = tone(note + side * 0.07, 16 * step + 0.2, SAW[:7], 0.2, 0.25)
                mix(wet, start, fade(pad, RATE, 0.12, 0.3), 0.036, side * 0.7)
        for i in range(0, 16, 1 if bar >= 8 else 2):
            note = voicing[(0, 1, 2, 1, 0, 2, 1, 2)[i % 8 if bar >= 8 else i // 2]] + 12
            mix(wet, start + i * step, tone(note, 0.22, BELL, 13, 0.3), 0.055, 0.5 if i % 4 < 2 else -0.5)
    for i, length, name in held(melody):
        note, seconds = pitch_class(name) + 12 * (int(name[-1]) + 1), length * 2 * step
        lead = tone(note, seconds, score.voice, 0.9, 0.16, 0.006) + 0.4 * tone(note - 11.95, seconds, SAW, 1.2, 0.3)
        for delay, gain, pan in ((0, 0.17, 0), (3, 0.04, -0.8), (6, 0.018, 0.8)):
            mix(wet, (i * 2 + delay) * step, lead, gain, pan)
    out = dry + wet + reverb(wet + dry * 0.2) * 0.3
    return np.tanh(out * 0.17 / out.std()) * 0.85


def pin_serial(data: bytes) -> bytes:
    """The encoder gives each Ogg stream a random serial number; fix it so builds repeat."""
    table = []
    for byte in range(256):
        crc = byte << 24
        for _ in range(8):
            crc = (crc << 1 ^ (0x04C11DB7 if crc >> 31 else 0)) & 0xFFFFFFFF
        table.append(crc)
    out, page = bytearray(data), 0
    while page < len(out):
        body = page + 27 + out[page + 26]
        end = body + sum(out[page + 27 : body])
        out[page + 14 : page + 18], out[page + 22 : page + 26] = b"CURT", bytes(4)
        crc = 0
        for byte in out[page:end]:
            crc = (crc << 8 & 0xFFFFFFFF) ^ table[crc >> 24 ^ byte]
        out[page + 22 : page + 26] = crc.to_bytes(4, "little")
        page = end
    return bytes(out)


def write(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, score in SCORES.items():
        path, track = folder / f"{name}.ogg", render(score)
        with soundfile.SoundFile(path, "w", RATE, 2, "VORBIS", compression_level=0.76) as file:
            # libvorbis overflows the stack when it is handed a whole track at once.
            for start in range(0, len(track), RATE):
                file.write(track[start : start + RATE])
        path.write_bytes(pin_serial(path.read_bytes()))
