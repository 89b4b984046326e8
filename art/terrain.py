"""Ground tiles and corner terrains, kept dark so that bullets stand out."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from palette import INK, Array, Ramp, ramp, sample
from shapes import Shape, box
from textures import INTERIOR, TILE, X, Y, field, fractal, picture, relief, varied

SEA = ramp("10243c 173652 1d4764 2b6078 5890a0")
SAND = ramp("34383c 555248 726a54 847a5e 9a9070")
GRASS = ramp("14282a 23402f 345637 476a40 648450")
LAVA = ramp("220c16 3e1218 681c18 943218 c05c20")
ROCK = ramp("16101c 281e28 3c2e34 524040 705a50")
METAL = ramp("12141e 222632 343a48 485060 687284")
HULL = ramp("0e0e20 1a1c34 292c4a 3c4064 5c648c")
DECK = ramp("141028 282044 3a305a 504474 74689c")
BRASS = ramp("241820 443028 685034 866c40 a89058")
NIGHT = ramp("07081a 0c0e28 1c2048 485080 9098c0")
CLOUD = ramp("607c9c 8ca4bc b8c8d8 dce4ec f4f8fc")
SMOKE = ramp("201820 383038 585058 787078 988c8c")
NEBULA = ramp("141c48 1c2860 303074 503884 784890")

# Draws one tile from its coastline and the number of the variant.
Painter = Callable[[Shape, int], Image.Image]


def sea(variant: int, phase: float) -> Image.Image:
    swell = varied(1, variant, 1.2, 2.6, phase)
    crest = (varied(2, variant, 0.7, 4, phase) * (INTERIOR * 0.4 + 0.6) - 1.7).clip(0, 0.7)
    return picture(sample(SEA, 0.42 + swell * 0.035 + crest * 0.4))


def lava(variant: int, phase: float) -> Image.Image:
    """Plates of crust. Variants move only the middle plate, so the cracks still join up."""
    middle = ((15, 17), (20, 13), (12, 13), (18, 21))[variant]
    x, y = X + field(12, 2) * 1.1, Y + field(13, 2) * 1.1

    def reach(px: float, py: float) -> Array:
        return np.hypot((x - px + 16) % TILE - 16, (y - py + 16) % TILE - 16)

    centre = reach(*middle) * INTERIOR + reach(16, 16) * (1 - INTERIOR)
    near = np.sort([centre, reach(1, 7), reach(9, 30)], axis=0)
    heat = 0.24 + varied(4, variant, 3.5) * 0.05 + field(5, 3, phase=phase) * 0.035
    crack = np.exp(-(near[1] - near[0]) / 2.4)
    return picture(sample(LAVA, 0.36 - near[0] * 0.006 + crack * heat + field(3, 0.6) * 0.015))


def stars(variant: int, phase: float) -> Image.Image:
    rng = np.random.default_rng(variant + 20)
    level = np.full((TILE, TILE), 0.2)
    for i in range(variant):
        x, y = rng.integers(3, 29, 2) + 0.5
        twinkle = 0.75 + 0.25 * np.sin(2 * np.pi * (phase + rng.random()))
        level += np.exp(-((X - x) ** 2 + (Y - y) ** 2) * (0.7 if i == 2 else 1.8)) * twinkle * (0.68 + i * 0.08)
    return picture(sample(NIGHT, level))


def stack(*layers: tuple[Array, Array]) -> Image.Image:
    out = Image.new("RGBA", (TILE, TILE))
    for colour, alpha in layers:
        out.alpha_composite(picture(np.broadcast_to(colour, (TILE, TILE, 3)), alpha))
    return out


def facing(edge: Shape) -> Array:
    """Positive on the edges that face the light."""
    return edge(X - 0.5, Y - 0.6) - edge(X + 0.5, Y + 0.6)


def solid(d: Array) -> Array:
    return (0.5 - d).clip(0, 1)


def sand(edge: Shape, variant: int) -> Image.Image:
    d = edge(X, Y) + field(5, 3) * 1.2
    level = 0.5 + varied(6, variant, 1, 2.5) * 0.025 + field(7, 0.3) * 0.03 - (1 + d / 7).clip(0, 1) * 0.28
    foam = np.exp(-((d - 1) ** 2) / 1.5) * 0.5 + np.exp(-((d - 6) ** 2)) * (field(8, 2) * 0.14 + 0.12).clip(0)
    shallows = (1 - d / 13).clip(0, 1) * 0.8
    return stack((ramp("2f7078")[0], shallows), (sample(SAND, level), solid(d)), (CLOUD[1], foam))


def grass(edge: Shape, variant: int) -> Image.Image:
    wobble = field(9, 2.5) * 1.3 + field(10, 0.8) * 0.7
    d = edge(X, Y) + wobble
    level = 0.5 + varied(11, variant, 1.6) * 0.025 + relief(varied(12, variant, 0.6)) * 0.028
    level += facing(edge) * (1 + d / 4).clip(0, 1) * 0.3
    return stack((INK, solid(edge(X - 1.5, Y - 2.5) + wobble) * 0.4), (sample(GRASS, level), solid(d)))


def rock(edge: Shape, variant: int) -> Image.Image:
    wobble = field(13, 2.2) * 1.5 + field(14, 1) * 0.5
    d = edge(X, Y) + wobble
    cliff = (d > -8) * 1.0
    level = 0.48 + relief(np.round(varied(15, variant, 2) * 1.1)) * 0.05 + field(16, 0.4) * 0.025
    level += cliff * ((facing(edge) - relief(wobble) * 0.5) * 0.18 - 0.17 + np.sin(d * 1.7) * 0.07) + (abs(d + 8.5) < 0.8) * 0.18
    lit = sample(ROCK, level) + (1 + d / 5).clip(0, 1)[..., None] * np.array([0.16, 0.03, 0])
    return stack((LAVA[4], (1 - d / 11).clip(0, 1) ** 2 * 0.75), (lit, solid(d)))


def plating(colours: Ramp, trim: Ramp, hazard: bool = False) -> Painter:
    def paint(edge: Shape, variant: int) -> Image.Image:
        d = edge(X, Y)
        level = 0.47 + field(17, 0.6, stretch=5) * 0.012 + ((X < 1) | (Y < 1)) * 0.09 - ((X > 31) | (Y > 31)) * 0.2
        level += (np.hypot(abs(X - 16) - 12, abs(Y - 16) - 12) < 1) * 0.16
        inset = (box(16, 16, 18, 18, 2)(X, Y) < 0) * 1.0
        if variant == 1:
            level += inset * ((Y % 4 < 2) * -0.17) - relief(inset) * 0.06
        if variant == 2:
            level += inset * 0.05 + relief(inset) * 0.12
        rim = 0.5 + facing(edge) * ((d > -2) * 0.3 - (d < -5) * 0.25)
        if hazard:
            rim -= ((X + Y) % 16 < 8) * (abs(d + 3.5) < 2) * 0.42
        colour = np.where((d > -7)[..., None], sample(trim, rim), sample(colours, level - (abs(d + 8) < 1) * 0.22))
        return stack((INK, solid(edge(X - 4, Y - 5)) * 0.45), (INK, solid(d - 1)), (colour, solid(d)))

    return paint


def vapour(colours: Ramp) -> Painter:
    def paint(edge: Shape, variant: int) -> Image.Image:
        d = edge(X, Y)
        t = (0.5 - (d + field(18, 3) * 2 * (1 - abs(d) / 16).clip(0)) / 30).clip(0, 1)
        level = 0.6 + varied(19, variant, 3) * 0.03 + facing(edge) * np.sin(t * np.pi) * 0.2
        return picture(sample(colours, level), t * t * (3 - 2 * t))

    return paint


def billow(colours: Ramp, seed: int, columns: int, rows: int) -> Image.Image:
    """A whole cloud, looser than one made of terrain tiles."""
    w, h = columns * TILE, rows * TILE
    y, x = np.mgrid[-1 : 1 : h * 1j, -1 : 1 : w * 1j]
    height = fractal(seed, 15, w, h, 1.3)
    room = (1 - np.hypot(x, y)).clip(0)
    alpha = (room * 1.7 - 0.15 + height * 0.22).clip(0, 1) * (room * 3.5).clip(0, 1)
    return picture(sample(colours, 0.62 + relief(height) * 0.35 - y * 0.25), alpha)


def corners(paint: Painter, chamfer: bool = False) -> Image.Image:
    """The 5x3 block of a `Corners` terrain. Coastlines cross the middle of a tile's side."""

    def length(u: Array, v: Array) -> Array:
        return np.maximum(np.maximum(u, v), (u + v) * 0.75) if chamfer else np.hypot(u, v)

    def outer(column: int, row: int) -> Shape:
        return lambda x, y: length(
            (abs(x + (column - 1) * TILE - 16) - 16).clip(0) * (column != 1),
            (abs(y + (row - 1) * TILE - 16) - 16).clip(0) * (row != 1),
        ) - 16

    def inner(column: int, row: int) -> Shape:
        return lambda x, y: 16 - length(
            (TILE - x if column else x).clip(0), (TILE - y if row else y).clip(0)
        ).clip(0, TILE)

    block = Image.new("RGBA", (5 * TILE, 3 * TILE))
    for row in range(3):
        for column in range(5):
            if column < 3:
                tile = paint(outer(column, row), 0)
            elif row < 2:
                tile = paint(inner(column - 3, row), 0)
            else:
                tile = paint(outer(1, 1), column - 2)
            block.paste(tile, (column * TILE, row * TILE))
    return block
