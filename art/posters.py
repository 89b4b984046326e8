"""The showcase's title backdrop and the application icon."""

import math

import numpy as np
from PIL import Image

from bullets import hostile
from canvas import Canvas
from palette import CYAN, GOLD, ORANGE, PINK, PLUM, VIOLET, WHITE, YELLOW, ramp, sample
from props import planet
from shapes import both, box, disc, hull, line, poly, ring, union
from ships import buster
from textures import field, fractal, picture, relief

W, H, HORIZON = 576, 720, 392
SKY = ramp("080a20 101438 201c54 402868 84386c e07858")
WALL = ramp("0c0a20 1a1638 2e2654 4c3c78 c890a8")


def fortress() -> Image.Image:
    c, rng = Canvas(300, 280, samples=2), np.random.default_rng(3)
    for x, w, depth in ((92, 24, 72), (66, 26, 92), (36, 28, 112), (0, 34, 134)):
        c.part(both(poly(x - w, 44, x + w, 44, x + w * 0.5, depth * 0.74, x - 3, depth, x - w * 0.6, depth * 0.7)), WALL, 12, -0.12)
    c.part(hull(84, 14, 90, 44), WALL, 2, -0.1)
    c.part(both(line(3, 104, 12, 70, -4, 40, -30)), WALL, 1.5)
    for x, w, top in ((108, 12, 6), (80, 15, -18), (26, 14, -62), (52, 19, -36), (0, 28, -84)):
        c.part(both(box(x, (top + 44) / 2, w, 44 - top)), WALL, w / 3, -0.06)
        c.part(both(poly(x - w * 0.62, top, x - w * 0.22, top - w * 0.7, x, top - w * 1.9, x + w * 0.22, top - w * 0.7, x + w * 0.62, top)), PLUM, w / 3, -0.18)
        c.part(both(box(x, top + 1, w + 6, 4)), WALL, 1.5, 0.05)
        lit = [box(side * x + u * w * 0.2, y, 1.8, 4) for side in (-1, 1) for u in (-1, 1) for y in range(top + 11, 38, 11) if rng.random() < 0.5]
        c.glow(union(*lit), ORANGE, 1.2, 2.5)
    c.part(hull(132, 39, 122, 50, 30, 54, 0, 66), WALL, 3)
    c.glow(both(union(*(disc(x, 46, 0.9) for x in range(26, 122, 10)))), PINK, 0.8, 2)
    c.lamp(0, 44, 9, PINK, 1)
    return c.image()


def title() -> Image.Image:
    y, x = np.mgrid[0:H, 0:W]
    rng = np.random.default_rng(8)
    sky = sample(SKY, (y / HORIZON) ** 1.5 * (1 - ((x - W / 2) / W) ** 2 * 0.6))
    sky += ((rng.random((H, W)) > 0.9975) * rng.random((H, W)) * (1 - y / HORIZON).clip(0))[..., None]
    image = picture(sky)
    image.alpha_composite(planet(300, ramp("30245c 583470 985080 d88890 ffd0b0")), (138, 92))
    image.alpha_composite(fortress(), (138, 98))
    cloud = fractal(5, 9, W, H, 5)
    bank = (cloud * 0.5 + 0.35 - abs(y - 366) / 55 - np.exp(-(((x - W / 2) / 110) ** 2)) * 0.45).clip(0, 0.85)
    image.alpha_composite(picture(sample(SKY, 0.66 - relief(cloud) * 0.2 + (y - 366) / 300), bank))
    # The sea mirrors the sky and darkens quickly, leaving room for the menu.
    depth = ((y - HORIZON) / (H - HORIZON)).clip(0)
    ripple = field(6, 0.7, W, H, 12) * (1 - depth) + field(7, 1.6, W, H, 12) * depth
    rows = (2 * HORIZON - y + ripple * (2 + depth * 24)).clip(0, HORIZON - 1).astype(int)
    columns = (x + ripple * depth * 30).clip(0, W - 1).astype(int)
    gleam = np.exp(-depth * 6.5)[..., None] * 0.62
    water = sample(SKY, 0.13 - depth * 0.12 + ripple * 0.022)
    image.alpha_composite(picture(water * (1 - gleam) + np.asarray(image)[rows, columns, :3] / 255 * gleam, (y >= HORIZON) * 1.0))
    for side in (-1, 1):
        for strand, colour in enumerate((PINK, VIOLET, ORANGE)):
            for i in range(9):
                t = (i + strand * 0.4) / 8
                px = W / 2 + side * (140 + t * (135 - strand * 34))
                py = 236 + strand * 22 - math.sin(t * 2.6) * (46 - strand * 20) + t * t * 66
                image.alpha_composite(hostile(14, 14, disc(0, 0, 2 + t * 2.4), colour, 1 + t).image(), (round(px) - 7, round(py) - 7))
    ship = Canvas(240, 240, samples=2)
    for offset in (-7, 7):
        ship.glow(poly(offset - 2, 20, offset + 2, 20, offset, 118), CYAN, 2, 4, 0.6)
    flight = ship.image()
    flight.alpha_composite(buster(1, 64, 1.6).image(), (88, 88))
    image.alpha_composite(flight.rotate(-58, Image.Resampling.BICUBIC), (34, 228))
    return image


def icon() -> Image.Image:
    """Strands of bullets drawn aside like a stage curtain, with the ship between them."""
    c = Canvas(256, samples=2)
    c.part(box(0, 0, 240, 240, 48), PLUM, 5)
    c.over(sample(SKY, 0.62 - np.hypot(c.x, c.y - 70) / 330), c.cover(box(0, 0, 230, 230, 43)(c.x, c.y)))
    for colour, top, tie in ((VIOLET, 90, 102), (PINK, 65, 96), (ORANGE, 39, 90), (YELLOW, 13, 84)):
        # Each strand sweeps out to a tie-back, shrinking as it gathers, then hangs down.
        for i in range(11):
            t = min(i / 7, 1)
            x = top + (tie - top) * t**1.9 - max(i - 7, 0) * (108 - tie) * 0.26
            y, r = -90 + 128 * (1 - (1 - t) ** 1.3) + max(i - 7, 0) * 17, 10 - t * 4.4 + max(i - 7, 0) * 0.6
            c.glow(both(disc(x, y, r)), colour, 9, 7, 0.6)
            c.flat(both(ring(x, y, r + 0.6, 1.6)))
            c.glow(both(disc(x, y, r)), colour, r * 0.9, 0)
            c.flat(both(disc(x, y, r * 0.36)), WHITE)
    c.part(both(box(93, 42, 32, 9, 4)), GOLD, 4, 0.1)
    image = c.image()
    image.alpha_composite(buster(1, 124, 3).image(), (66, 108))
    return image
