"""Paints shapes as lit, bevelled parts, so that every sprite shares one light."""

import numpy as np
from PIL import Image

from palette import INK, IRON, RIM, STEEL, WHITE, Array, Ramp, sample
from shapes import Shape, box, disc, oval, poly, union


class Canvas:
    """A supersampled, premultiplied picture with its origin at the centre."""

    def __init__(self, w: int, h: int = 0, zoom: float = 1, samples: int = 3) -> None:
        self.size = (w, h or w)
        self.zoom, self.samples = zoom, samples
        axes = [(np.arange(n * samples, dtype=np.float32) + 0.5) / samples - n / 2 for n in self.size]
        self.x, self.y = np.meshgrid(axes[0] / zoom, axes[1] / zoom)
        self.pixels = np.zeros((*self.x.shape, 4), np.float32)

    def cover(self, distance: Array) -> Array:
        return (0.5 - distance * self.samples * self.zoom).clip(0, 1)

    def over(self, colour: Array, alpha: Array) -> None:
        hit = alpha > 0.002
        a = alpha[hit][:, None]
        pixels = self.pixels[hit] * (1 - a)
        pixels[:, :3] += (colour[hit] if colour.ndim == 3 else colour) * a
        pixels[:, 3:] += a
        self.pixels[hit] = pixels

    def flat(self, shape: Shape, colour: Array = INK, alpha: float = 1) -> None:
        self.over(colour, self.cover(shape(self.x, self.y)) * alpha)

    def part(self, shape: Shape, ramp: Ramp, bevel: float = 2, tone: float | Array = 0, edge: float = 0.7) -> None:
        """A solid with rounded edges that shades whatever is already beneath it."""
        d = shape(self.x, self.y)
        if edge:
            shift = round(self.samples * self.zoom * min(1.8, 0.6 + bevel / 3))
            shadow = np.pad((0.7 - d).clip(0, 1), ((shift, 0), (shift, 0)))[:-shift, :-shift]
            self.pixels[..., :3] *= 1 - shadow[..., None] * np.array([0.42, 0.42, 0.3], np.float32)
            self.over(INK * 0.6 + ramp[0] * 0.4, self.cover(d - edge))
        alpha = self.cover(d)
        if not alpha.any():
            return
        gy, gx = np.gradient(d, 1 / self.samples / self.zoom)
        slope = (1 + d / bevel).clip(0, 1)
        facing = -(gx * 0.6 + gy * 0.8) * slope
        light = facing * 0.72 + np.sqrt(1 - slope**2 * 0.9) * 0.69
        # A slow fall-off across the whole part keeps big plates from looking flat.
        sweep = self.x * 0.5 + self.y * 0.8
        span = sweep[alpha > 0]
        fall = (sweep - span.mean()) / (np.ptp(span) + 4)
        level = 0.2 + light * 0.5 + light.clip(0) ** 14 * 0.28 - fall * 0.22 + tone
        level = level * 0.45 + np.round(level * 8) / 8 * 0.55
        rim = ((-facing - 0.62) * 1.1).clip(0, 0.3)[..., None]
        self.over(sample(ramp, level) * (1 - rim) + RIM * rim * 0.8, alpha)

    def paint(self, shape: Shape, ramp: Ramp) -> None:
        """Recolours what is there and keeps its shading, like a livery stripe."""
        alpha = self.pixels[..., 3]
        level = self.pixels[..., :3].mean(-1)
        self.over(sample(ramp, level * 0.72), self.cover(shape(self.x, self.y)) * (alpha > 0.98))

    def seam(self, shape: Shape, depth: float = 0.6) -> None:
        """An engraved line: dark, with a lit lower lip."""
        solid = self.pixels[..., 3] > 0.98
        self.over(WHITE, self.cover(shape(self.x - 0.5, self.y - 0.7)) * solid * 0.2)
        self.over(INK, self.cover(shape(self.x, self.y)) * solid * depth)

    def glow(self, shape: Shape, ramp: Ramp, core: float = 2, halo: float = 2, alpha: float = 1) -> None:
        """Light that whitens `core` pixels inside the shape and fades `halo` outside."""
        d = shape(self.x, self.y)
        if halo:
            self.over(ramp[2], (1 - d / halo).clip(0, 1) ** 2 * 0.55 * alpha)
        self.over(sample(ramp, 0.48 - d / core * 0.52), self.cover(d) * alpha)

    def lamp(self, x: float, y: float, r: float, ramp: Ramp, pulse: float = 0) -> None:
        self.part(disc(x, y, r + 0.6 + r * 0.14), IRON, 1, 0.05, 0.5)
        self.part(disc(x, y, r), ramp, r, -0.08, 0.4)
        self.glow(disc(x, y, r * (0.5 + pulse * 0.2)), ramp, r * 0.5, r * (0.7 + pulse * 0.5))
        self.flat(disc(x - r * 0.4, y - r * 0.45, r * 0.2), WHITE, 0.9)

    def barrel(self, x: float, top: float, tip: float, width: float, ramp: Ramp = STEEL) -> None:
        self.part(box(x, (top + tip) / 2, width, abs(tip - top), 0.5), ramp, width / 2)
        self.part(box(x, tip, width + 1.4, 2.6, 0.6), IRON, 1.2, 0.15, 0.5)

    def jet(self, x: float, y: float, width: float, length: float, ramp: Ramp) -> None:
        """An exhaust plume; a negative length points it up."""
        flame = poly(x - width / 2, y, x + width / 2, y, x + width * 0.4, y + length * 0.45, x, y + length, x - width * 0.4, y + length * 0.45)
        self.glow(union(flame, oval(x, y, width / 2, 1)), ramp, width * 0.35, 1.6)

    def image(self) -> Image.Image:
        (w, h), n = self.size, self.samples
        small = self.pixels.reshape(h, n, w, n, 4).mean((1, 3))
        small[..., :3] /= np.maximum(small[..., 3:], 1e-4)
        return Image.fromarray((small.clip(0, 1) * 255 + 0.5).astype(np.uint8))
