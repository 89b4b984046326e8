"""Dialogue portraits."""

from atlas import Sprite, animate
from canvas import Canvas
from palette import (
    BLUE, BONE, CYAN, GOLD, IRON, OLIVE, ORANGE, PEARL, PLUM, RED, RUST, SKIN, STEEL, TEAL, WHITE,
    WINE, Ramp, ramp, sample,
)
from shapes import both, box, cut, disc, grow, hull, line, oval, poly, union, within

BROWN_SKIN = ramp("28141c 5c3428 915c3c bc8458 ecc090")


def backdrop(colours: Ramp) -> Canvas:
    c = Canvas(96)
    glow = 0.5 - disc(-10, -14, 0)(c.x, c.y) / 170 + (c.y % 4 < 2) * 0.02
    c.over(sample(colours, glow), c.x * 0 + 1)
    return c


def framed(c: Canvas, colours: Ramp) -> Canvas:
    c.part(cut(box(0, 0, 96, 96, 0), box(0, 0, 91, 91, 3)), colours, 1.2)
    return c


def eyes(c: Canvas, y: float, iris: Ramp, height: float) -> None:
    white = both(within(oval(9.5, y, 5.6, height), poly(2, y - 2, 8, y - 4, 17, y - 4, 17, y + 6, 2, y + 6)))
    c.flat(white, PEARL[3])
    c.flat(within(both(oval(9, y, 3.1, 4)), white), iris[1])
    c.flat(within(both(oval(9, y + 2, 2.2, 1.8)), white), iris[2])
    c.flat(both(oval(9, y - 0.3, 1.4, 2)))
    c.flat(both(line(1.5, 4, y - 1.4, 8, y - height + 0.3, 13, y - height + 0.5, 15.6, y - 1.6)))
    c.flat(union(disc(-10.2, y - 1.2, 1), disc(7.8, y - 1.2, 1)), WHITE)


def pilot(_: int) -> Canvas:
    c = backdrop(BLUE)
    c.part(oval(0, 54, 43, 23), BLUE, 10, -0.08)
    c.part(both(oval(35, 45, 14, 11)), PEARL, 7)
    c.part(both(line(5, 18, 35, 16, 52)), ORANGE, 1.5)
    c.part(oval(0, -7, 31, 34), PEARL, 16)
    c.paint(box(0, -36, 12, 20), BLUE)
    c.part(grow(hull(17, -12, 21, 16, 16, 29), 3), WINE, 4, -0.05)
    c.part(box(0, 28, 15, 16, 3), SKIN, 4, -0.15)
    c.part(hull(0, 34, 13, 29, 16, 38, 0, 45), PEARL, 3)
    c.part(grow(hull(13, -12, 14, 7, 9, 17, 0, 23), 5.5), SKIN, 5, 0.14, 0.5)
    eyes(c, 4, TEAL, 4)
    c.flat(both(line(1.2, 4.5, -2.4, 10, -4.4, 15, -4)), WINE[1])
    c.flat(line(1, 1, 9, 1.8, 13, 0, 13.8), SKIN[1], 0.8)
    c.flat(line(1.2, -4.5, 18.6, 0, 19.8, 3.5, 19.2, 6, 17.4), WINE[1])
    c.flat(both(oval(13, 12, 3.6, 1.8)), RED[3], 0.35)
    c.part(poly(-22, -18, 22, -18, 21, 12, 16, -7, 10, -10, 7, -4, 1, -11, -4, -3, -7, -10, -16, -6, -21, 12), WINE, 2.5, 0.14, 0.4)
    c.part(grow(hull(0, -27, 20, -25, 24, -15, 6, -17, 0, -15), 2), ORANGE, 4)
    c.flat(line(1.4, -17, -23, -5, -25), WHITE, 0.8)
    c.part(line(1.8, -28, 10, -21, 21, -12, 23), IRON, 1, 0.2)
    c.part(oval(-11, 23, 3, 2), IRON, 2, 0.2)
    c.part(both(box(29, 2, 10, 22, 4.5)), BLUE, 4)
    c.glow(both(box(29.5, 2, 2, 9)), CYAN, 1, 2)
    return framed(c, STEEL)


def mechanic(_: int) -> Canvas:
    c = backdrop(TEAL)
    c.part(oval(0, 52, 46, 26), ORANGE, 10, -0.15)
    c.part(both(line(8, 24, 33, 22, 52)), OLIVE, 2)
    c.part(both(disc(23, 41, 2.4)), GOLD, 2)
    c.part(both(oval(23, 2, 4.5, 7)), BROWN_SKIN, 3)
    c.part(box(0, -1, 44, 58, 19), BROWN_SKIN, 8, 0.12)
    c.part(grow(hull(0, 14, 13, 13, 20, 5, 20, 21, 13, 33, 6, 34, 0, 40), 1.5), PEARL, 5, -0.12)
    c.seam(both(union(line(0.7, 15, 20, 12, 29), line(0.7, 7, 27, 5, 33))), 0.3)
    c.flat(within(oval(0, 19, 8, 6.5), box(0, 24, 20, 10)), WINE[0])
    c.flat(box(0, 21, 11, 2.6), BONE[4])
    c.part(both(grow(poly(1, 13, 8, 12.5, 17, 15, 9, 18, 1, 16), 1.2)), PEARL, 2.5, 0.05, 0.4)
    eyes(c, 0, RUST, 3)
    c.part(oval(0, 8, 5.4, 4.6), BROWN_SKIN, 4, 0.12, 0.3)
    c.part(both(line(3.2, 5, -6.5, 11, -8, 17, -5.5)), PEARL, 1.6, 0, 0.3)
    c.part(within(oval(0, -17, 26, 23), box(0, -32, 60, 36)), OLIVE, 9)
    c.part(box(0, -18, 52, 7, 2), RUST, 2, -0.1)
    for x in (-11, 11):
        c.part(disc(x, -22, 9.5), GOLD, 2.5)
        c.part(disc(x, -22, 6.4), CYAN, 6, -0.12)
        c.flat(line(1.2, x - 3, -22, x + 1, -26), WHITE, 0.7)
    return framed(c, STEEL)


def warlord(_: int) -> Canvas:
    c = backdrop(WINE)
    c.part(hull(0, 10, 44, -8, 34, 40), WINE, 5)
    c.part(oval(0, 52, 36, 24), PLUM, 8)
    c.part(both(oval(39, 41, 21, 17)), GOLD, 2)
    c.part(both(oval(39, 42, 19, 15)), PLUM, 10)
    c.part(both(poly(15, -22, 29, -29, 30, -47, 41, -25, 22, -4)), GOLD, 5, 0.05)
    c.part(hull(0, -35, 17, -28, 25, -8, 25, 20, 14, 30), IRON, 10, 0.2)
    c.flat(hull(20, -12, 20, 16, 0, 34))
    c.part(both(poly(3.5, 8, 22, 1, 20, 21, 4, 38)), STEEL, 4)
    c.seam(both(union(line(1.3, 9, 15, 9, 26), line(1.3, 13, 13, 13, 22), line(1.3, 17, 11, 16.6, 18))), 0.85)
    c.part(hull(0, -32, 16, -26, 24, -13, 0, -2), STEEL, 5)
    c.glow(both(poly(5, -0.5, 19, -7, 17, -1.5, 7, 2.5)), RED, 2, 5)
    c.part(hull(0, -45, 6.5, -21, 0, 3), GOLD, 4, 0.05)
    c.lamp(0, -20, 3, RED, 1)
    c.seam(line(0.8, 12, -23, 15, -17, 13, -11))
    return framed(c, GOLD)


def sprites() -> dict[str, Sprite]:
    return {f"portrait_{draw.__name__}": animate(draw) for draw in (pilot, mechanic, warlord)}
