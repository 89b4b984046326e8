"""Bullets, shots, pickups and the explosion."""

import math
from functools import partial

import numpy as np

from atlas import Sprite, animate
from canvas import Canvas
from palette import (
    BLUE, BULLET_COLOURS, CYAN, GOLD, GREEN, INK, ORANGE, PEARL, PINK, RUST, TEAL,
    VIOLET, WHITE, YELLOW, Ramp, ramp, sample,
)
from shapes import Shape, around, both, box, cut, disc, grow, hull, line, oval, place, poly, ring, star, union

FIRE = ramp("241c2c 5c2434 d04420 ff9c2c ffe880 ffffff")


def hostile(w: int, h: int, shape: Shape, colour: Ramp, core: float) -> Canvas:
    """A white core inside a dark outline reads on any ground, even without colour."""
    c = Canvas(w, h, samples=4)
    d = shape(c.x, c.y)
    c.flat(grow(shape, 1.2), INK, 0.95)
    c.over(sample(colour, 0.42 + 0.2 * (-d / core).clip(0, 1) + 0.4 * (-d / core).clip(0, 1) ** 4), c.cover(d))
    c.flat(grow(shape, -core), WHITE)
    return c


def energy(w: int, h: int, shape: Shape, colour: Ramp, core: float) -> Canvas:
    """The ship's fire has no outline and is translucent, so it never hides a bullet."""
    c = Canvas(w, h)
    c.glow(shape, colour, core, 1.8)
    c.pixels *= 0.88 * (1.1 - (c.y / h).clip(0) * 1.5).clip(0, 1)[..., None]
    return c


def dart(w: float, h: float) -> Shape:
    return union(oval(0, -h * 0.17, w / 2, h * 0.33), hull(w * 0.47, -h * 0.1, 0, h / 2))


def crescent(w: float, h: float, f: int) -> Shape:
    return cut(oval(0, h * 0.45, w / 2 - 1.5, h * 0.85), oval(0, h * 0.62, w / 2, h * (0.62 - f * 0.05)))


def missile(f: int) -> Canvas:
    c = Canvas(10, 20)
    c.jet(0, 4, 3, 4 + f * 1.5, CYAN)
    c.part(hull(1, -1, 4, 4.5), BLUE, 1, 0.1, 0.4)
    c.part(box(0, -2.5, 4, 13, 2), PEARL, 2, 0, 0.4)
    c.paint(box(0, -8, 6, 5), BLUE)
    c.pixels *= 0.9
    return c


def flame(f: int) -> Canvas:
    s = (0, 1.5, -1.5)[f]
    tongues = poly(-7, -3, 7, -3, 7 + s, 7, 3, 4, -s, 11, -3, 4, -7 + s, 8)
    return energy(24, 24, union(disc(0, -3, 7), tongues), ramp("101050 3040d0 4878ff 70e0ff ffffff"), 6)


def earth(f: int) -> Canvas:
    c = Canvas(20)
    c.part(place(poly(-7, -4, -1, -8, 6, -5, 8, 2, 2, 8, -6, 5), degrees=f * 90), RUST, 4, 0.1)
    c.seam(place(line(0.8, -3, -5, 0, 0, 5, 2), degrees=f * 90))
    return c


def pickup(icon: Shape, colour: Ramp, f: int) -> Canvas:
    """Pickups are framed square tokens; no bullet is square."""
    c = Canvas(20, samples=4)
    c.part(box(0, 0, 18, 18, 3), colour, 1.5, 0.12 + f * 0.2, 0.9)
    c.flat(box(0, 0, 14.4, 14.4, 1.6), colour[0])
    c.part(icon, colour, 2, 0.24, 0)
    return c


def chip(side: int, colour: Ramp, f: int) -> Canvas:
    """A plain square, for items that come by the hundred."""
    c = Canvas(side, samples=4)
    c.part(box(0, 0, side - 2, side - 2, 1.2), colour, side / 4, 0.15 + f * 0.2, 0.7)
    return c


def explosion(f: int) -> Canvas:
    c = Canvas(64, samples=2)
    rng, t = np.random.default_rng(4), f / 7
    reach = 1 - (1 - t) ** 2
    if 0 < f < 5:
        c.glow(ring(0, 0, 11 + f * 4.6, 2.2 - f * 0.35), ORANGE, 1, 1.5, 1 - f * 0.18)
    for i in range(18):
        a, far, size = i * 2.4, 1 - i / 20, rng.uniform(6, 10)
        x, y = math.cos(a) * far * (5 + 16 * reach), math.sin(a) * far * (5 + 16 * reach)
        r = size * (0.55, 0.9, 1.1, 1.1, 1, 0.85, 0.65, 0.4)[f] * (1 - t * (1 - far) * 0.8)
        heat = 1.05 - t * 0.95 - far * 0.22 + 0.3 * (0.6 - np.hypot(c.x - x + r * 0.3, c.y - y + r * 0.3) / r)
        c.over(sample(FIRE, heat + 0.08), c.cover(disc(x, y, r)(c.x, c.y)))
    c.pixels *= min(1, 2.2 - t * 1.75)
    if f == 0:
        c.glow(star(4, 24, 5), YELLOW, 2, 5)
    for _ in range(10 if f else 0):
        far = rng.uniform(20, 30) * (0.4 + 0.6 * reach)
        c.glow(place(line(1.2, 0, far, 0, far - 5 * (1 - t)), degrees=rng.uniform(0, 360)), YELLOW, 0.6, 0, 1.1 - t)
    return c


def sprites() -> dict[str, Sprite]:
    out: dict[str, Sprite] = {"explosion": animate(explosion, 8, 3)}
    for name, colour in BULLET_COLOURS.items():
        out[f"orb_{name}"] = animate(lambda _: hostile(12, 12, disc(0, 0, 4.8), colour, 2.2))
        out[f"big_{name}"] = animate(lambda _: hostile(24, 24, disc(0, 0, 10.6), colour, 4.6))
        out[f"rice_{name}"] = animate(lambda _: hostile(8, 16, oval(0, 0, 2.9, 6.8), colour, 1.6), turns=True)
        out[f"star_{name}"] = animate(
            lambda f: hostile(16, 16, place(grow(star(5, 6.2, 3.1), 0.5), degrees=f * 18), colour, 1.7), 4, 4
        )
    out["bullet"] = out["orb_pink"]
    shots = {
        "shot": lambda f: energy(8, 20, dart(4.4 + f * 0.5, 17), CYAN, 2),
        "shot_medium": lambda f: energy(20, 28, union(dart(10 + f, 24), both(place(dart(3, 14), 6.5, 5))), CYAN, 4.5),
        "shot_strong": lambda f: energy(
            40, 48, union(dart(22 + f * 2, 43), both(place(dart(6, 28), 14, 7, -7))), BLUE, 8
        ),
        "slash": lambda f: energy(48, 20, crescent(48, 20, f), CYAN, 3),
        "slash_big": lambda f: energy(96, 36, crescent(96, 36, f), CYAN, 6),
        "slug": lambda f: energy(6, 18, box(0, 0, 2.8 + f * 0.4, 15, 1.4), TEAL, 1),
        "missile": missile,
        "psi": lambda f: energy(40, 40, union(ring(0, 0, 15.5, 4), ring(0, 0, 7 + f * 2.5, 1.6)), VIOLET, 2),
        "bomb_water": lambda f: energy(18, 18, union(disc(0, -2, 5 + f * 0.4), hull(4.4, 0, 0, 8)), BLUE, 5),
        "bomb_ice": lambda f: energy(18, 18, union(star(6, 8, 2.4), disc(0, 0, 2.5 + f)), CYAN, 1.6),
    }
    out |= {name: animate(draw, 2, 4, True) for name, draw in shots.items()}
    gust = cut(disc(0, -4, 4.4), disc(2.4, -3.6, 3.8))
    out["bomb_wind"] = animate(lambda f: energy(20, 20, around(gust, 3, f * 30), GREEN, 1.6), 4, 3, True)
    out["bomb_earth"] = animate(earth, 4, 5, True)
    out["flame"] = animate(flame, 3, 4, True)
    icons = {
        "score": (hull(3, -4.6, 5.8, -1.4, 0, 5.8), GOLD),
        "bomb": (union(disc(-0.8, 1.4, 4.4), line(1.8, 0, 0, 3, -4, 5, -4.6)), GREEN),
        "life": (union(both(disc(2.7, -2, 3.1)), hull(5.4, -0.4, 0, 5.8)), PINK),
        "power": (poly(2.6, -6.4, -4.6, 1.2, -0.8, 1.2, -2.4, 6.4, 4.8, -1.6, 0.8, -1.6), ORANGE),
        "slow": (cut(disc(0, 0, 5.8), disc(3, -1.8, 4.8)), BLUE),
        "medal": (star(5, 6.2, 2.8), YELLOW),
    }
    out |= {f"pickup_{name}": animate(partial(pickup, *icon), 2, 14) for name, icon in icons.items()}
    out["pickup_gem"] = animate(partial(chip, 14, TEAL), 2, 10)
    out["pickup_spark"] = animate(partial(chip, 8, GOLD), 2, 6)
    return out
