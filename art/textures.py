"""Noise that wraps, for ground that tiles."""

import numpy as np
from PIL import Image

from palette import Array

TILE = 32
Y, X = np.mgrid[0:TILE, 0:TILE] + 0.5
# Zero along a tile's border, so that variants still match their neighbours.
INTERIOR = (np.sin(np.pi * X / TILE) * np.sin(np.pi * Y / TILE) * 2).clip(0, 1)


def field(seed: int, blur: float, w: int = TILE, h: int = TILE, stretch: float = 1, phase: float = 0) -> Array:
    """Smooth noise of unit deviation; it ripples and repeats as `phase` goes from 0 to 1."""
    rng = np.random.default_rng(seed)
    fy, fx = np.fft.fftfreq(h)[:, None], np.fft.fftfreq(w)[None] * stretch
    spectrum = (rng.normal(size=(h, w)) + 1j * rng.normal(size=(h, w))) * np.exp(-(fx**2 + fy**2) * 20 * blur**2)
    spectrum[0, 0] = 0
    out = np.fft.ifft2(spectrum)
    return (out * np.exp(2j * np.pi * phase)).real / np.sqrt((abs(out) ** 2).mean() / 2)


def fractal(seed: int, blur: float, w: int, h: int, stretch: float = 1) -> Array:
    return np.sum([field(seed + i, blur / 2**i, w, h, stretch) * 0.55**i for i in range(4)], 0)


def varied(seed: int, variant: int, blur: float, stretch: float = 1, phase: float = 0) -> Array:
    base = field(seed, blur, stretch=stretch, phase=phase)
    if not variant:
        return base
    other = field(seed + variant * 101, blur, stretch=stretch, phase=phase)
    return base * np.sqrt(1 - INTERIOR**2) + other * INTERIOR


def relief(height: Array) -> Array:
    """How much a wrapping height map faces the top left."""
    return np.roll(height, (-1, -1), (0, 1)) - np.roll(height, (1, 1), (0, 1))


def picture(colour: Array, alpha: Array | float = 1) -> Image.Image:
    rgba = np.dstack([colour, np.broadcast_to(alpha, colour.shape[:2])]).clip(0, 1)
    rgba[rgba[..., 3] < 0.004] = 0
    return Image.fromarray((rgba * 255 + 0.5).astype(np.uint8))
