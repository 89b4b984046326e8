"""The built-in enemies. Each silhouette hints at how it moves or fires."""

from functools import partial

from atlas import Sprite, animate
from canvas import Canvas
from palette import (
    BONE, CYAN, GOLD, GREEN, INK, IRON, OLIVE, ORANGE, PEARL, PINK, PLUM, RED, RUST, SKIN,
    STEEL, STONE, TEAL, VIOLET, WHITE, WINE, YELLOW,
)
from shapes import (
    Shape, around, both, box, cut, disc, grow, hull, line, oval, place, poly, ring, star, union,
)

SWAY = (0.0, 1.0, 0.0, -1.0)


def smallfry(f: int) -> Canvas:
    c = Canvas(32)
    c.jet(0, -9, 4, -5 - SWAY[f], ORANGE)
    c.part(both(poly(3, -6, 13, -11 + SWAY[f], 14.5, -1 + SWAY[f], 10, 8, 8, 2, 3, 4)), WINE, 1.8, 0.12)
    c.seam(both(line(0.7, 6, -3, 11.5, -5 + SWAY[f], 11.5, 1)))
    c.part(hull(3, -10, 5.5, -3, 4.5, 6, 0, 13), STEEL, 4)
    c.lamp(0, 2, 2.6, YELLOW, f % 2)
    return c


def suicide(f: int) -> Canvas:
    c = Canvas(32)
    c.jet(0, 8, 6, 6.5 + SWAY[f], ORANGE)
    c.part(both(poly(3, -2, 12, 6, 12, 13, 4, 7)), RED, 1.5)
    c.part(hull(0, -15, 3, -7, 0, -3), STEEL, 2, 0.15)
    c.part(oval(0, 0, 6.8, 9.5), YELLOW, 6, -0.05)
    c.seam(union(both(line(1.8, 0, 3, 5, 6)), both(line(1.6, 0, 6.8, 2.5, 8.4))), 0.85)
    c.lamp(0, -3, 2.8, RED, f % 2 * 1.5)
    return c


def orbiter(f: int) -> Canvas:
    c = Canvas(36)
    c.part(ring(0, 0, 12.5, 2.2), STEEL, 1.1)
    c.part(around(disc(0, -12.5, 4), 3, f * 30), GOLD, 4)
    c.part(disc(0, 0, 7.8), TEAL, 7, 0.1)
    c.lamp(0, 0, 3.2, CYAN, f % 2)
    return c


def probe(f: int) -> Canvas:
    c = Canvas(36)
    c.part(both(line(1.8, 5, 3, 10 + SWAY[f], 10, 6 + SWAY[f], 16)), STEEL, 1)
    c.part(line(1.4, 0, -6, 0, -15), STEEL, 1)
    c.glow(disc(0, -15, 1.3 + f % 2 * 0.4), RED, 1, 1.4)
    c.part(both(box(12.5, -3, 7.5, 13)), TEAL, 1.2)
    c.seam(both(union(line(0.6, 12.5, -9, 12.5, 3), line(0.6, 9, -5, 16, -5), line(0.6, 9, -1, 16, -1))))
    c.part(disc(0, -1, 9), BONE, 8)
    c.lamp(SWAY[f] * 2, 1, 4.2, RED)
    return c


def blocker(f: int) -> Canvas:
    c = Canvas(48, 36)
    for x in (-9, 9):
        c.jet(x, -12, 4, -4 - SWAY[f], ORANGE)
    c.part(hull(13, -12, 17, -5, 17, 3), IRON, 3, 0.15)
    c.lamp(0, -7, 2.8, ORANGE, f % 2)
    c.part(hull(0, -1, 12, -2, 22, -7, 22.5, 7, 13, 14, 0, 16), STEEL, 3)
    c.paint(both(line(5, 0, 11, 12, 9.5, 21, 3.5)), YELLOW)
    c.seam(both(union(*(line(2, x, 12.5 - x * x / 62, x + 2, 8.5 - x * x / 62) for x in (2, 7.5, 13, 18)))), 0.85)
    c.part(both(union(disc(5, 3, 1), disc(16, 0, 1))), STEEL, 1, 0.2, 0.4)
    return c


def gunner(f: int) -> Canvas:
    c = Canvas(44)
    for side in (-1, 1):
        c.jet(side * 11, -14, 4.5, -5 - SWAY[f], ORANGE)
        c.barrel(side * 11, 0, 17 + SWAY[f] * side * 2, 3.4)
    c.part(hull(4, -9, 20, -12, 20.5, -3, 6, 6), OLIVE, 2)
    c.part(both(box(11, -4, 8, 21, 2.5)), OLIVE, 3.5, 0.1)
    c.paint(both(box(11, 2, 8, 3)), ORANGE)
    c.seam(both(union(line(0.8, 9, -10, 13, -10), line(0.8, 9, -7.5, 13, -7.5))))
    c.part(hull(3, -16, 6, -8, 6, 6, 2, 13), STEEL, 4)
    c.part(hull(3, -1, 3, 5, 1, 9), ORANGE, 2.4, 0.1)
    return c


def burster(f: int) -> Canvas:
    c = Canvas(44)
    swell = (0, 1, 2, 1)[f]
    c.part(around(poly(-3, -10, 0, -19 - swell, 3, -10), 8, 22.5), STEEL, 2, 0.1)
    c.glow(disc(0, 0, 12 + swell * 0.6), ORANGE, 6, 0)
    c.part(cut(disc(0, 0, 13.5 + swell * 0.6), around(box(0, 0, 2 + swell, 40), 4, 45)), RUST, 4, 0.1)
    c.lamp(0, 0, 4.5, ORANGE, swell / 2)
    return c


def sprayer(f: int) -> Canvas:
    c = Canvas(44)
    for angle in (-56, 56, -28, 28, 0):
        c.part(place(union(box(0, 12, 3, 16), box(0, 19, 4.6, 3)), 0, -2, angle + SWAY[f] * 6), STEEL, 1.6)
    c.part(both(box(10, -11, 8, 15, 4)), GREEN, 4, -0.1)
    c.seam(both(line(1, 6, -13, 14, -13)))
    c.part(hull(4, -15, 8, -8, 15, -5, 12, 4, 5, 9), TEAL, 4, 0.08)
    c.seam(both(line(0.7, 5, -8, 7, 0, 11, 2)))
    c.lamp(0, -1, 3.8, GREEN, f % 2)
    return c


def starshooter(f: int) -> Canvas:
    c = Canvas(44)
    c.part(place(star(5, 16, 9), degrees=f * 18), PLUM, 3, 0.1)
    c.part(place(star(5, 20.5, 9), degrees=36 + f * 18), GOLD, 5, 0.08)
    c.part(disc(0, 0, 7), PLUM, 3)
    c.lamp(0, 0, 4, YELLOW, f % 2)
    return c


def swirler(f: int) -> Canvas:
    c = Canvas(44)
    for i in range(4):
        c.part(place(cut(disc(2, -10, 10), disc(8, -8, 9)), degrees=i * 90 + f * 22.5), PLUM, 2.6, 0.22)
    c.part(disc(0, 0, 8), STEEL, 5)
    c.lamp(0, 0, 4, PINK, f % 2)
    return c


def turret(f: int) -> Canvas:
    c = Canvas(40)
    c.part(hull(11, -18, 17, -12, 17, 10, 11, 16), STONE, 2.5, -0.08)
    c.part(both(union(disc(12, -11.5, 1.4), disc(12, 9.5, 1.4))), GOLD, 1.4, 0.1, 0.4)
    c.part(disc(0, -1, 12.5), IRON, 2)
    for side in (-1, 1):
        c.barrel(side * 3.4, 0, 16.5 + SWAY[f] * side, 3)
    c.part(disc(0, -2, 9.5), WINE, 7, 0.12)
    c.lamp(0, -2, 2.8, ORANGE, f % 2)
    return c


def thwomp(mood: str, f: int) -> Canvas:
    """A carved temple idol with a spiked iron foot."""
    c = Canvas(48)
    c.part(union(*(poly(x - 4, 15, x + 4, 15, x, 23) for x in (-15, -5, 5, 15))), STEEL, 2, 0.1)
    c.part(both(box(19, -3, 7, 18, 2)), GOLD, 2, -0.1)
    c.part(hull(13, -22, 19, -16, 19, 17), STONE, 3, 0.08)
    c.part(box(0, 16, 41, 4), IRON, 1.5, 0.15)
    c.seam(union(line(0.7, -9, -22, -7, -18, -10, -15), line(0.7, 19, 5, 14, 7, 14, 11)))
    c.part(hull(0, -20.5, 3.4, -17, 0, -13.5), RED if mood == "fall" else TEAL, 2, 0.1 + f * 0.15)
    if mood == "fall":
        eyes = both(poly(3, -5, 14, -10, 13, -1, 4, -1))
        c.flat(grow(eyes, 1))
        c.glow(eyes, RED, 3 - f, 2 + f)
        c.flat(box(0, 8.5, 24, 9 + f, 2))
        c.part(union(*(box(x, y, 3.4, 2.6, 0.4) for x in (-9, -4.5, 0, 4.5, 9) for y in (5.5, 11.5))), BONE, 1, 0.2, 0)
    elif mood == "idle":
        c.flat(both(box(8.5, -4, 10, 5)))
        c.glow(both(disc(8.5, -4 + f * 0.6, 1.7)), YELLOW, 1.4, 1.5)
        c.seam(line(2, -9, 10, -7, 8, 7, 8, 9, 10), 0.9)
    else:
        c.seam(both(line(1.6, 4, -4, 8.5, -2, 13, -4)), 0.9)
        c.seam(oval(0, 9, 3 + f, 2.4 + f * 0.5), 0.9)
    inner, outer = {"fall": (-6, -12), "idle": (-8, -8), "rise": (-10, -7)}[mood]
    c.part(both(line(3, 2, inner, 14.5, outer)), STONE, 1.5, 0.15, 0.4)
    c.part(hull(1.5, -6, 3.4, 2), STONE, 2, 0.2, 0.4)
    return c


def ghost(f: int) -> Canvas:
    c = Canvas(40)
    s = SWAY[f] * 2
    hem = poly(-11, -5, 11, -5, 12, 7, 11 + s, 16, 5, 11, s, 18, -5, 11, -11 + s, 16, -12, 7)
    body = union(disc(0, -5, 11.5), hem, both(line(4, 9, 1, 16, 3 + SWAY[f] * 2)))
    c.glow(body, VIOLET, 9, 2.5, 0.6)
    c.part(body, PEARL, 6, 0.05, 0.5)
    c.flat(union(both(place(oval(0, 0, 2.7, 3.8), 4.6, -5, 20)), oval(0, 4, 2.2, 2.8 + f % 2)))
    c.glow(both(disc(4.4, -4.4, 1.1)), VIOLET, 0.8, 1.5)
    c.pixels *= (1 - (c.y - 4) / 30).clip(0, 1)[..., None]
    return c


def candle(lit: bool, f: int) -> Canvas:
    c = Canvas(32, 48)
    c.part(ring(11, 14, 3, 1.6), GOLD, 1)
    c.part(oval(0, 17, 12, 5), GOLD, 3)
    c.part(box(0, 6, 13, 23, 2.5), BONE, 6, 0.1 if lit else -0.05)
    c.part(union(oval(0, -4, 7.2, 2.8), line(2.6, -5.5, -3, -5.5, 3), line(2.4, 5, -3, 5, 0.5)), BONE, 1.5, 0.2, 0.4)
    c.flat(line(1.3, 0, -4.5, 0.4, -9))
    if lit:
        c.glow(union(disc(0, -11, 4), poly(-3.7, -12, SWAY[f] * 2.5, -22, 3.7, -12)), ORANGE, 3, 5)
        c.flat(union(both(poly(1, 6, 4.6, 4, 4, 8, 1.4, 8)), oval(0, 12, 2.4, 1.8)), WINE[1])
    else:
        c.flat(line(1.2, 0, -11, SWAY[f] * 2, -14, -SWAY[f], -17, SWAY[f], -21), PEARL[2], 0.5)
        c.flat(both(line(1, 1.4, 7, 4, 7)), INK, 0.8)
    return c


def _cleaver(c: Canvas, x: float, y: float, degrees: float) -> None:
    def at(shape: Shape) -> Shape:
        return place(shape, x, y, degrees)

    c.part(at(box(-3, 9, 4, 14, 1.6)), RUST, 2)
    c.part(at(cut(poly(-5, -15, 7, -15, 8.5, -6, 7, 4, -5, 4), disc(-1.5, -11.5, 1.9))), STEEL, 1.4, 0.08)
    c.flat(at(poly(4.6, -14.6, 6.8, -14.6, 8.2, -6, 6.8, 3.6, 4.6, 3.6, 5.6, -6)), WHITE, 0.85)
    c.part(at(box(-3, 4.5, 5.5, 2)), GOLD, 1, 0.1, 0.4)


def cleaver(f: int) -> Canvas:
    c = Canvas(36)
    _cleaver(c, 0, 0, f * 45)
    return c


def butcher(throwing: bool, f: int) -> Canvas:
    """A boar in an apron."""
    c = Canvas(96)
    b = SWAY[f]
    c.part(both(box(13, 38, 16, 14, 5)), IRON, 5, 0.12)
    hands = [(-35, 18 - b), (35, -13 + f * 4) if throwing else (35, 18 + b)]
    for x, y in hands:
        c.part(line(13, x * 0.65, -14, x * 1.06, -2, x, y), SKIN, 6, -0.1)
    c.part(oval(0, 8, 28 + b * 0.5, 29), WINE, 18, 0.05)
    c.part(grow(hull(11, -10, 13, 3, 20, 12, 18, 35, 0, 38), 1), BONE, 7, 0.08)
    c.paint(union(disc(8, 27, 4), disc(13, 22, 1.6), disc(-10, 2, 2.2), line(2, 7, 28, 7, 35), disc(-12, 29, 1.5)), WINE)
    c.part(box(0, 14, 54, 5, 2), RUST, 2, -0.12)
    c.part(cut(box(0, 14, 10, 8), box(0, 14, 5, 3.4)), GOLD, 1.4, 0.1)
    c.part(both(poly(22, -24, 33, -35, 31, -19)), BONE, 2.5)
    c.part(both(oval(24, -16 + b * 0.5, 11, 9)), STEEL, 7, -0.08)
    c.part(both(poly(6, -36, 19, -44, 16, -27)), SKIN, 3, -0.1)
    c.part(oval(0, -22, 17, 16), SKIN, 12)
    c.part(cut(oval(0, -25, 16.5, 15), box(0, -10, 40, 24)), IRON, 7, 0.18)
    c.flat(both(poly(2, -25, 13, -31, 12, -24, 4, -23)))
    c.glow(both(poly(4, -25, 11.5, -29, 11, -25)), RED if throwing else YELLOW, 1.2, 2)
    c.flat(oval(0, -10.5, 9, 4 if throwing else 1.6))
    c.part(oval(0, -17, 7, 4.8), SKIN, 3, 0.05)
    c.flat(both(oval(2.6, -17, 1.3, 2)), WINE[0])
    c.part(both(poly(7, -9, 12, -10, 14.5, -21, 10, -14)), BONE, 1.6, 0.25)
    for x, y in hands:
        if x < 0 or not throwing or f == 0:
            _cleaver(c, x + 2, y - 10, 0)
        c.part(disc(x, y, 6), SKIN, 5)
        c.seam(union(line(0.7, x - 2, y + 1, x - 2, y + 5), line(0.7, x + 1.5, y + 1, x + 1.5, y + 5)))
    return c


def warlord(stunned: bool, f: int) -> Canvas:
    c = Canvas(112)
    b, dim = SWAY[f], -0.1 if stunned else 0.05
    c.part(hull(26, -24, 42, 10, 47 + b * 2, 45, 34, 39, 25 - b, 52, 12, 44, 0, 53), WINE, 6, dim)
    c.seam(both(union(line(1.4, 28, 0, 34, 38), line(1.4, 20, 20, 24, 46))), 0.4)
    c.part(both(poly(4, 20, 16, 20, 15, 38, 9, 48, 5, 38)), STEEL, 4, dim - 0.1)
    for y in (22, 15, 8):
        c.part(hull(14, y - 4, 16 + y * 0.3, y + 5, 0, y + 10), PLUM, 2.5, dim)
    c.part(both(line(11, 28, -12, 37, 3, 39, 13)), IRON, 5, dim + 0.15)
    c.part(place(hull(3.6, 0, 4.4, 27, 0, 35), -40, 18, -18 if stunned else 0), PEARL, 4, dim)
    c.part(box(-40, 18, 18, 3.6), GOLD, 1.6)
    c.part(both(disc(39, 11, 6)), STEEL, 5, dim)
    c.lamp(40, 20 + b, 6, IRON if stunned else VIOLET, f % 2)
    c.part(hull(20, -22, 23, -6, 13, 10, 0, 15), GOLD, 2, dim)
    c.part(hull(18, -20, 20, -6, 11.5, 8, 0, 12), PLUM, 8, dim + 0.05)
    c.lamp(0, 1, 5.5, IRON if stunned else RED, f % 2)
    c.part(both(union(poly(28, -26, 39, -43, 37, -22), poly(38, -22, 53, -31, 44, -13))), BONE, 2.5, dim)
    for y, r in ((-9, 10), (-18, 14)):
        c.part(both(oval(31, y + b * 0.6, r + 1.5, r * 0.75 + 1)), GOLD, 2, dim)
        c.part(both(oval(31, y - 1 + b * 0.6, r, r * 0.75 - 0.5)), PLUM, 8, dim + 0.05, 0.4)
    y = 3 if stunned else 0
    c.part(place(both(poly(7, -35, 17, -40, 17, -54, 24, -39, 12, -27)), 0, y), GOLD, 3, dim + 0.08)
    c.part(place(hull(0, -42, 9, -38, 13, -28, 11, -15, 0, -9), 0, y), STEEL, 7, dim - 0.05)
    c.flat(place(hull(0, -26, 10.5, -30, 9.5, -23, 2.4, -21, 2, -13), 0, y))
    c.part(place(hull(0, -47, 3, -36, 0, -28), 0, y), GOLD, 2, dim + 0.1)
    if stunned:
        c.flat(both(place(around(line(1, -2, 0, 2, 0), 4, 45), 6, -22.5)), CYAN[3])
        for x, top in ((-24 + f * 6, -44 + f), (f * 7, -40 - f * 2), (-f * 7, -49 + f)):
            c.part(place(star(5, 5, 2.4), x, top, f * 18), YELLOW, 2, 0.25)
    else:
        c.glow(both(poly(2.5, -24.6, 9, -27.8, 8.4, -24, 3.5, -23)), RED, 1.2, 2.5)
    return c


def sprites() -> dict[str, Sprite]:
    small = (smallfry, orbiter, probe, blocker, gunner, burster, sprayer, starshooter, swirler, turret, ghost)
    return {
        **{draw.__name__: animate(draw, 4, 6) for draw in small},
        "suicide": animate(suicide, 4, 4, True),
        "cleaver": animate(cleaver, 8, 3),
        "candle": animate(partial(candle, False), 4, 12),
        "candle_lit": animate(partial(candle, True), 4, 6),
        "thwomp_idle": animate(partial(thwomp, "idle"), 2, 30),
        "thwomp_fall": animate(partial(thwomp, "fall"), 2, 4),
        "thwomp_rise": animate(partial(thwomp, "rise"), 2, 16),
        "butcher": animate(partial(butcher, False), 2, 16),
        "butcher_throw": animate(partial(butcher, True), 2, 10),
        "warlord": animate(partial(warlord, False), 4, 10),
        "warlord_stunned": animate(partial(warlord, True), 4),
    }
