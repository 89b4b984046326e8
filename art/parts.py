"""Built-in hulls, and the parts that go on them. All point down, and turn about their centres."""

from atlas import Sprite, animate
from canvas import Canvas
from palette import (
    CYAN,
    GOLD,
    INK,
    IRON,
    OLIVE,
    ORANGE,
    RED,
    RUST,
    STEEL,
    STONE,
    TEAL,
    WINE,
)
from shapes import both, box, cut, disc, hull, line, oval, poly, star, union


def pod(f: int) -> Canvas:
    c = Canvas(36, 48)
    c.jet(0, -17, 7, -5 - f % 2, CYAN)
    for x in (-6, 6):
        c.barrel(x, 6, 21, 3.4)
    c.part(both(poly(9, -13, 16.5, -6, 16.5, 7, 9, 12)), GOLD, 2, -0.08)
    c.part(hull(7, -19, 12, -11, 12, 8, 6, 15), TEAL, 6, 0.05)
    c.seam(line(0.7, -11, 6, 11, 6))
    c.lamp(0, -3, 4.5, ORANGE, f % 2)
    return c


def cannon(_: int) -> Canvas:
    c = Canvas(28, 44)
    c.part(box(0, -11, 12, 9, 2), IRON, 2, 0.1)
    c.barrel(0, 0, 19.5, 4.6)
    c.part(box(0, 9, 9, 7, 1.5), GOLD, 2, -0.05)
    c.part(disc(0, 0, 10.5), WINE, 8, 0.12)
    c.lamp(0, -1, 2.8, ORANGE)
    return c


def armour(_: int) -> Canvas:
    c = Canvas(56, 22)
    c.part(hull(26, -9, 26, 1, 18, 9), STEEL, 3, -0.05)
    c.paint(box(0, 0, 10, 22), GOLD)
    c.part(both(union(disc(20, -4, 1.4), disc(12, 4, 1.4))), IRON, 1.4, 0.2, 0.4)
    return c


def wreck(f: int) -> Canvas:
    c = Canvas(32)
    c.part(cut(star(7, 14, 10), disc(1, 1, 6.5)), IRON, 2, -0.08)
    c.flat(disc(1, 1, 6.5), INK)
    c.part(union(poly(-11, 3, -3, 1, -6, 9), poly(4, -11, 9, -3, 3, -4)), RUST, 1.5, -0.1)
    c.glow(union(disc(1, 2, 1.4 + f * 0.5), disc(-2, -2, 1.6 - f * 0.4)), ORANGE, 2.5, 3 + f)
    return c


def tank(f: int) -> Canvas:
    c = Canvas(36, 44)
    c.part(both(box(13, 0, 8, 41, 3)), IRON, 2, 0.05)
    c.seam(both(union(*(line(0.9, 9.5, y + f * 2, 16.5, y + f * 2) for y in range(-19, 18, 4)))))
    c.part(hull(11, -18, 11, 13, 7, 19), OLIVE, 3, 0.08)
    c.seam(union(*(line(0.7, -6, y, 6, y) for y in (-15, -13))))
    c.part(both(disc(6, 15, 1.4)), GOLD, 1.4, 0.3, 0.4)
    return c


def carrier(f: int) -> Canvas:
    c = Canvas(176, 104)
    for x in (-22, 0, 22):
        c.jet(x, -40, 11, -8 - 2 * ((f + x // 22) % 2), CYAN)
    c.part(both(poly(24, -22, 76, -12, 84, -2, 76, 10, 24, 16)), IRON, 3, 0.1)
    c.paint(both(box(50, -2, 7, 44)), GOLD)
    c.part(both(disc(72, -1, 13)), STONE, 3, -0.1)
    c.part(hull(30, -42, 40, -26, 40, 14, 20, 42, 0, 50), STEEL, 6, -0.08)
    c.part(hull(18, -36, 25, -22, 25, 10, 11, 34), TEAL, 8)
    c.seam(union(line(0.8, -39, -14, 39, -14), line(0.8, -38, 14, 38, 14)))
    c.part(oval(0, -24, 9, 6), GOLD, 4)
    c.lamp(0, 12, 8, RED, f % 2)
    return c


def sprites() -> dict[str, Sprite]:
    return {
        "pod": animate(pod, 2, 6),
        "cannon": animate(cannon),
        "armour": animate(armour),
        "wreck": animate(wreck, 2, 10),
        "tank": animate(tank, 2, 6),
        "carrier": animate(carrier, 2, 6),
    }
