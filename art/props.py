"""Scenery that stands on the terrain. Every picture is a whole number of tiles."""

import math

import numpy as np
from PIL import Image

from canvas import Canvas
from palette import (
    BONE, CYAN, GOLD, INK, IRON, OLIVE, ORANGE, PLUM, RUST, STEEL, STONE, TEAL, VIOLET, WINE, Ramp,
    ramp, sample,
)
from shapes import Shape, around, both, box, cut, disc, grow, hull, line, oval, place, poly, ring, star, union, within
from terrain import ROCK
from textures import TILE, fractal, picture, relief

LEAF = ramp("0c2028 1c4838 38784c 68a860 b0d888")
Props = dict[str, Image.Image]


def tiles(columns: int, rows: int) -> Canvas:
    return Canvas(columns * TILE, rows * TILE, samples=2)


def settle(c: Canvas, drop: int = 3, light: float = 0.58) -> Image.Image:
    """Dims a prop and grounds it with a shadow, so that it never passes for an enemy."""
    rgb, alpha = c.pixels[..., :3], c.pixels[..., 3]
    rgb[:] = (rgb * 0.8 + rgb.mean(-1, keepdims=True) * 0.2) * light + alpha[..., None] * [0.01, 0.015, 0.03]
    if drop:
        n = drop * c.samples
        alpha += (1 - alpha) * np.pad(alpha, ((n, 0), (n, 0)))[:-n, :-n] * 0.4
    return c.image()


def stripes(shape: Shape, step: float, across: bool, offset: float = 0, width: float = 0.9) -> Shape:
    return within(shape, lambda x, y: abs(((y if across else x) + offset) % step - step / 2) - width / 2)


def trees(size: int, count: int, seed: int) -> Image.Image:
    c, rng = tiles(size, size), np.random.default_rng(seed)
    reach = size * 16 - 16
    spots = [(math.sin(i * 2.4 + seed), math.cos(i * 2.4 + seed), reach * math.sqrt((i + 0.5) / count)) for i in range(count)]
    for y, x in sorted((v * r - 1, u * r - 1) for u, v, r in spots):
        tone = rng.uniform(-0.1, 0.08)
        c.part(place(union(disc(0, 0, 8), around(disc(0, -7, 4.4), 7)), x, y, rng.uniform(0, 60)), LEAF, 7, tone - 0.05, 0.5)
        for u, v in ((3, 2), (-4, 1), (-1, -4)):
            c.part(disc(x + u, y + v, 3.8), LEAF, 4, tone + 0.04, 0)
    return settle(c)


def palm() -> Image.Image:
    c = tiles(1, 1)
    for turn, tone in ((0, -0.1), (40, 0.1)):
        c.part(place(around(oval(0.6, -6.5, 2.3, 6.5), 5, turn), -1, -1), LEAF, 2, tone, 0.3)
    return settle(c)


def stones(colours: Ramp, size: int, count: int, seed: int, light: float = 0.58) -> Image.Image:
    c, rng = tiles(size, size), np.random.default_rng(seed)
    for i in range(count):
        r = size * 13 / (1 + i * 0.5) / (1 if count == 1 else 1.4)
        x, y = rng.uniform(-1, 1, 2) * (size * 13 - r) - 1
        angles = np.arange(7) * 0.9 + rng.uniform(0, 0.5, 7)
        points = [v for a in angles for v in (x + math.cos(a) * r, y + math.sin(a) * r)]
        c.part(poly(*points), colours, r * 0.6)
        c.seam(line(0.7, x - r * 0.3, y - r * 0.4, x + r * 0.1, y, x, y + r * 0.5), 0.3)
    return settle(c, 2, light)


def roof(c: Canvas, x: float, y: float, w: float, h: float, colours: Ramp) -> None:
    c.part(box(x, y, w, h, 0.5), colours, 1, 0.08)
    c.flat(box(x + w / 4, y, w / 2, h, 0.1), INK, 0.35)
    c.seam(stripes(box(x, y, w - 1, h - 1), 4, True), 0.25)
    c.part(box(x, y, 1.6, h), colours, 1, 0.15, 0)


def village() -> Image.Image:
    c = tiles(2, 2)
    for x, y, w, h, colours in ((-16, -14, 20, 24, RUST), (13, -17, 18, 18, WINE), (8, 13, 24, 26, RUST), (-20, 17, 13, 14, STONE)):
        roof(c, x, y, w, h, colours)
        c.part(box(x + 4, y - 3, 3.4, 3.4), STONE, 1)
    return settle(c)


def hall(colours: Ramp) -> Image.Image:
    c = tiles(2, 3)
    roof(c, -2, -2, 52, 84, colours)
    for y in (-28, -2, 24):
        c.part(box(-15, y, 11, 14), TEAL, 1, -0.1)
        c.part(disc(11, y, 4), STEEL, 3, -0.1)
    return settle(c, 5, 0.5)


def crop_field() -> Image.Image:
    c = tiles(3, 2)
    for x, w, colours, across in ((-22, 42, GOLD, True), (23, 40, OLIVE, False)):
        c.part(box(x, 0, w, 54, 3), colours, 1, -0.05, 0.4)
        c.seam(stripes(box(x, 0, w - 4, 50), 5, across, 0, 1.8), 0.3)
    return settle(c, 0, 0.48)


def vessel(columns: int, rows: int) -> Image.Image:
    c, w, h = tiles(columns, rows), columns * 11, rows * 16 - 6
    shape = grow(hull(0, -h + 2, w * 0.6, -h + w, w - 2, -h + w * 2, w - 2, h - 8, w * 0.6, h - 2), 2)
    c.part(shape, WINE if columns > 1 else BONE, 2)
    c.part(grow(shape, -3), STONE if columns > 1 else RUST, 1, -0.08, 0.3)
    if columns > 1:
        for i in range(12):
            crate = box((i % 3 - 1) * 11, -32 + i // 3 * 20, 10, 18, 0.5)
            c.part(crate, (TEAL, RUST, GOLD, STEEL, WINE)[i * i % 7 % 5], 1)
            c.seam(stripes(crate, 3, True), 0.2)
    c.part(box(0, h - 21, w * 1.3, 15, 2), BONE, 2, 0.05)
    c.part(disc(0, h - 20, w * 0.2), IRON, 2)
    return settle(c)


def walkway(colours: Ramp, across: bool) -> Image.Image:
    c, turn = tiles(1, 1), 90 * across
    c.flat(place(box(0, 0, 24, 90), 3, 3, turn), INK, 0.4)
    c.part(place(box(0, 0, 22, 90), degrees=turn), colours, 1.5)
    c.seam(place(stripes(box(0, 0, 22, 90), 4, True), degrees=turn), 0.4)
    c.part(place(both(box(11, 0, 4, 5)), degrees=turn), colours, 2)
    return settle(c, 0, 0.5)


def lighthouse() -> Image.Image:
    c = tiles(2, 2)
    c.part(oval(0, 17, 24, 10), STONE, 3, -0.1)
    roof(c, 14, 12, 16, 14, RUST)
    c.part(place(grow(hull(4, -15, 8, 17), 2), -5), BONE, 7, 0.1)
    c.paint(union(box(-5, -5, 20, 6), box(-5, 8, 22, 6)), WINE)
    c.part(box(-5, -19, 9, 7), GOLD, 2, 0.3)
    c.part(place(hull(0, -30, 8, -22), -5), WINE, 3, 0.1)
    return settle(c)


def fort() -> Image.Image:
    c = tiles(4, 4)
    walls = union(star(5, 58, 36), disc(0, 0, 38))
    c.part(walls, STONE, 4)
    c.flat(grow(walls, -8), OLIVE[1])
    c.part(ring(0, 0, 25, 6), STONE, 2, -0.05)
    c.seam(around(line(1, 0, -22, 0, -28), 20))
    c.part(around(disc(0, -43, 7), 5), RUST, 7)
    c.part(star(4, 18, 12.7), RUST, 12)
    return settle(c, 4, 0.52)


def stain(colour: str, size: int, seed: int, strength: float) -> Image.Image:
    """A soft patch, such as a reef, that breaks up repeating ground."""
    n = size * TILE
    y, x = np.mgrid[-1 : 1 : n * 1j, -1 : 1 : n * 1j]
    height, room = fractal(seed, 8, n, n), (1 - np.hypot(x, y)).clip(0)
    alpha = (room * 2.2 - 0.4 + height * 0.25).clip(0, 1) * (room * 5).clip(0, 1)
    return picture(ramp(colour)[0] * (1 + relief(height)[..., None] * 0.3), alpha * strength)


def pipe(across: bool) -> Image.Image:
    c, turn = tiles(1, 1), 90 * across
    for x, w, colours in ((-6, 12, RUST), (8, 7, STEEL)):
        c.flat(place(box(x, 0, w, 90), 3, 3, turn), INK, 0.4)
        c.part(place(box(x, 0, w, 90), degrees=turn), colours, w / 2)
        c.part(place(box(x, 0, w + 2, 4), degrees=turn), colours, 2)
    return settle(c, 0, 0.52)


def housing(colours: Ramp, light: float = 0.55) -> Image.Image:
    c = tiles(1, 1)
    c.part(box(0, 0, 30, 30, 3), colours, 4)
    c.part(box(0, 0, 16, 16, 2), colours, 2, -0.1)
    c.seam(around(line(1, 0, 0, 6, 6), 4))
    return settle(c, 0, light)


def dome(size: int, colours: Ramp, trim: Ramp) -> Image.Image:
    c, r = tiles(size, size), size * 16 - 7
    c.part(union(disc(0, 0, r - 2), around(box(0, -r + 3, 8, 9), 8)), trim, 2, -0.1)
    c.part(disc(0, 0, r - 7), colours, r - 7)
    c.seam(union(around(line(0.8, 0, 0, 0, 8 - r), 8), ring(0, 0, r * 0.5, 0.8)), 0.4)
    c.part(disc(0, 0, r * 0.17), trim, 3)
    return settle(c, 5, 0.52)


def well(size: int, colours: Ramp, heat: Ramp) -> Image.Image:
    """A crucible or a reactor."""
    c, r = tiles(size, size), size * 16 - 7
    c.part(grow(star(8, r - 2, r * 0.9), 1), colours, 4, -0.1)
    c.seam(ring(0, 0, r * 0.8, 1))
    c.glow(disc(0, 0, r * 0.6), heat, r * 2, 3)
    churn = fractal(size, 7, c.x.shape[1], c.x.shape[0])
    c.over(heat[1] * 0.7, c.cover(disc(0, 0, r * 0.6)(c.x, c.y)) * (abs(churn) * 0.6 + np.hypot(c.x, c.y) / r * 0.6).clip(0, 0.9))
    c.part(ring(0, 0, r * 0.62, r * 0.13), colours, 3)
    c.part(around(box(0, -r * 0.72, r * 0.14, r * 0.42, 2), 8, 22.5), GOLD, 2, -0.18)
    return settle(c, 4, 0.56)


def gear() -> Image.Image:
    c = tiles(4, 4)
    wheel = union(disc(0, 0, 49), around(box(0, -51, 11, 13), 14))
    c.part(cut(wheel, around(disc(0, -29, 11), 6)), RUST, 3, -0.08)
    c.seam(ring(0, 0, 44, 1))
    c.part(disc(0, 0, 12), STEEL, 5, -0.1)
    return settle(c, 5, 0.5)


def fan(f: int) -> Image.Image:
    c = tiles(1, 1)
    c.part(box(0, 0, 30, 30, 3), STEEL, 2, -0.15)
    c.flat(disc(0, 0, 12.5))
    c.part(around(poly(0, 0, -3, -11, 5, -10), 4, f * 22.5), STEEL, 1, -0.1, 0)
    return settle(c, 0, 0.5)


def belt(f: int) -> Image.Image:
    c = tiles(1, 1)
    c.flat(box(0, 0, 26, 90), IRON[2])
    c.seam(stripes(box(0, 0, 22, 90), 8, True, -f * 2, 2))
    c.part(both(box(13, 0, 4, 90)), GOLD, 2, -0.15)
    return settle(c, 0)


def conduit(f: int) -> Image.Image:
    c = tiles(1, 1)
    c.part(box(0, 0, 14, 90), IRON, 3, 0.15)
    pulse = 0.4 + 0.15 * np.sin((c.y / TILE + f / 4) * 2 * np.pi)
    c.over(sample(VIOLET, pulse), c.cover(box(0, 0, 4, 90)(c.x, c.y)))
    c.part(box(0, 0, 18, 4), STEEL, 2, -0.1)
    return settle(c, 0)


def spire() -> Image.Image:
    c = tiles(2, 2)
    c.part(star(4, 27, 19), GOLD, 2, -0.1)
    c.part(place(star(4, 25, 12), degrees=45), STEEL, 8, -0.1)
    c.part(star(4, 18, 9), PLUM, 8, 0.1)
    return settle(c, 4, 0.52)


def solar() -> Image.Image:
    c = tiles(3, 2)
    c.part(box(0, 0, 120, 6), STEEL, 3, -0.1)
    for x in (-30, 0, 30):
        c.part(box(x, 0, 25, 56), TEAL, 1.5, -0.15)
        c.seam(union(stripes(box(x, 0, 23, 54), 8, True), line(0.8, x, -27, x, 27)), 0.5)
    return settle(c, 0)


def pad() -> Image.Image:
    c = tiles(3, 3)
    c.part(place(star(4, 44, 44), degrees=22.5), IRON, 3, 0.1)
    c.flat(union(cut(ring(0, 0, 30, 2.5), around(box(0, -30, 9, 9), 4, 45)), both(line(3, 0, -12, 12, 0)), both(line(3, 0, 0, 12, 12))), GOLD[2], 0.7)
    return settle(c, 2)


def planet(n: int, colours: Ramp) -> Image.Image:
    y, x = np.mgrid[-1.1 : 1.1 : n * 1j, -1.1 : 1.1 : n * 1j]
    r, ground = np.hypot(x, y), fractal(31, n / 18, n, n)
    light = (-x * 0.55 - y * 0.55 + np.sqrt((1 - r * r).clip(0)) * 0.55).clip(0)
    level = 0.08 + light * (0.72 + np.tanh(ground * 2) * 0.09 + relief(ground) * 0.15)
    alpha = np.maximum(((1 - r) * n / 2.2).clip(0, 1), (1 - (r - 1) * 10).clip(0, 1) ** 2 * 0.3)
    return picture(sample(colours, np.where(r < 1, level, 0.5)), alpha)


def coast() -> Props:
    return {
        "crag": stones(STONE, 1, 1, 1, 0.8), "sea_wall": housing(STONE, 0.8), "pebbles": stones(STONE, 1, 3, 2),
        "tree": trees(1, 1, 1), "palm": palm(), "pier": walkway(RUST, False), "pier_across": walkway(RUST, True),
        "boat": vessel(1, 2), "grove": trees(2, 5, 2), "village": village(), "lighthouse": lighthouse(),
        "skerry": stones(STONE, 2, 5, 6, 0.5), "forest": trees(3, 14, 3), "field": crop_field(), "warehouse": hall(STEEL),
        "reef": stain("2c6c74", 3, 40, 0.42), "freighter": vessel(2, 5), "fort": fort(), "deep": stain("10243c", 4, 50, 0.4),
    }


def foundry() -> Props:
    return {
        "crag": stones(STONE, 1, 1, 3, 0.8), "wall": housing(STEEL, 0.8), "pebbles": stones(ROCK, 1, 3, 4, 1.1),
        "pipe": pipe(False), "pipe_across": pipe(True), "junction": housing(RUST), "bridge": walkway(STEEL, False),
        "bridge_across": walkway(STEEL, True), "tank": dome(2, STEEL, RUST), "chimney": well(2, STONE, ORANGE),
        "boulders": stones(ROCK, 2, 5, 8, 1.1), "crucible": well(3, STEEL, ORANGE), "silo": dome(3, RUST, STEEL),
        "mill": hall(RUST), "crust": stain("1e1018", 3, 60, 0.55), "furnace": well(6, STEEL, ORANGE), "gear": gear(),
        "glow": stain("a03c18", 4, 70, 0.45),
    }


def citadel() -> Props:
    return {
        "crag": stones(STONE, 1, 1, 5, 0.8), "wall": housing(STEEL, 0.8), "debris": stones(STONE, 1, 3, 6, 0.45),
        "bridge": walkway(STEEL, False), "bridge_across": walkway(STEEL, True), "hatch": housing(PLUM),
        "spire": spire(), "cupola": dome(2, TEAL, STEEL), "asteroids": stones(STONE, 2, 4, 9, 0.45), "solar": solar(),
        "dome": dome(3, PLUM, GOLD), "pad": pad(), "hangar": hall(PLUM), "well": well(3, STEEL, CYAN),
        "reactor": well(6, STEEL, VIOLET), "moon": planet(160, ramp("0c0e28 1c2448 34446c 506890 7890b0")),
    }
