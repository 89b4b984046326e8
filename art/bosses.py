"""The showcase's bosses, built back to front from a few machine parts."""

from atlas import Sprite, animate
from canvas import Canvas
from palette import (
    BONE, CYAN, GOLD, INK, IRON, ORANGE, PEARL, PINK, PLUM, RED, RUST, STEEL, TEAL, VIOLET,
    WINE, YELLOW, Ramp,
)
from shapes import (
    Shape, around, both, box, cut, disc, grow, hull, line, oval, place, poly, ring, star, union, within,
)

SWAY = (0.0, 1.0, 0.0, -1.0)


def plate(c: Canvas, shape: Shape, ramp: Ramp, bevel: float = 3, tone: float = 0) -> None:
    """Armour with a panel line that follows its edge."""
    c.part(shape, ramp, bevel, tone)
    c.seam(lambda x, y: abs(shape(x, y) + min(bevel, 4) + 0.8) - 0.3, 0.4)


def trimmed(c: Canvas, shape: Shape, ramp: Ramp, bevel: float = 4, tone: float = 0) -> None:
    c.part(shape, GOLD, 1.4)
    c.part(grow(shape, -2), ramp, bevel, tone, 0.4)


def rivets(c: Canvas, *p: float) -> None:
    c.part(both(union(*(disc(x, y, 1) for x, y in zip(p[::2], p[1::2])))), STEEL, 1, 0.15, 0.4)


def vents(c: Canvas, x: float, y: float, w: float, count: int, heat: Ramp | None = None) -> None:
    slots = both(union(*(box(x, y + i * 3.2, w, 1.5, 0.6) for i in range(count))))
    c.seam(grow(slots, 0.6 if heat is not None else 0), 0.85)
    if heat is not None:
        c.glow(slots, heat, 1.4, 1.5)


def guns(c: Canvas, x: float, y: float, r: float, ramp: Ramp, recoil: float) -> None:
    """A twin turret, and its mirror image unless it is on the centre line."""
    for cx in sorted({-x, x}):
        c.part(disc(cx, y, r + 2), IRON, 1.5)
        for side in (-1, 1):
            c.barrel(cx + side * r * 0.38, y, y + r * 2.1 + recoil * side, r * 0.36)
        c.part(place(hull(r * 0.6, -r * 0.9, r, -r * 0.2, r * 0.75, r * 0.8), cx, y), ramp, r * 0.45, 0.08)
        c.lamp(cx, y - 0.5, r * 0.22, RED)


def rotor(c: Canvas, x: float, y: float, r: float, ramp: Ramp, f: int) -> None:
    for side in (-1, 1):
        cx = x * side
        c.flat(disc(cx, y, r), INK, 0.8)
        blades = around(poly(-1, 0, -r * 0.2, -r, r * 0.3, -r, 1, 0), 5)
        c.part(within(place(blades, cx, y, f * 18 * side), disc(cx, y, r)), STEEL, 1.2, -0.1, 0)
        c.part(ring(cx, y, r, 4), ramp, 2, 0.08)
        c.part(disc(cx, y, r * 0.26), GOLD, 3)


def midboss_coast(f: int) -> Canvas:
    """A ducted-fan gunship."""
    c = Canvas(104, 96)
    plate(c, hull(3, -38, 19, -45, 20, -37, 4, -29), TEAL, 1.5)
    c.part(hull(3, -42, 7, -10), STEEL, 4, -0.05)
    for x in (-24, -17, 17, 24):
        c.barrel(x, 6, 33 - abs(x) * 0.3 + SWAY[f] * (1 if x % 2 else -1), 3.2)
    plate(c, hull(8, -19, 38, -12, 43, 13, 29, 19, 8, 14), TEAL)
    c.paint(both(line(3, 22, 16, 44, 10)), ORANGE)
    rotor(c, 34, -9, 15, BONE, f)
    c.barrel(0, 20, 43, 4.4)
    plate(c, hull(7, -26, 14, -14, 15, 12, 10, 29, 4, 36), TEAL, 7, 0.08)
    c.part(both(box(7, -12, 8, 22, 3.5)), STEEL, 4)
    vents(c, 7, -17, 4, 4)
    c.part(hull(6, 7, 8, 15, 5, 27, 0, 30), ORANGE, 5, 0.02)
    c.seam(union(line(0.9, -7, 16, 7, 16), line(0.9, 0, 16, 0, 29)), 0.8)
    c.lamp(0, 1, 2.4, RED, f % 2)
    return c


def boss_coast(f: int) -> Canvas:
    """A battleship in the shape of a crab."""
    c = Canvas(192, 160)
    s = SWAY[f]
    for i, (kx, ky, tx, ty) in enumerate(((58, -62, 78, -73), (72, -45, 92, -48), (76, -24, 93, -14))):
        step = s * (2 if i % 2 else -2)
        c.part(both(poly(kx, ky - 4 + step, tx, ty + step, kx, ky + 5 + step)), BONE, 2.5, -0.05)
        c.part(both(line(8, 34, -36 + i * 9, kx, ky + step)), TEAL, 4, -0.08)
        c.part(both(disc(kx, ky + step, 5)), STEEL, 4)
    for x in (-20, 0, 20):
        c.jet(x, -66, 9, -10 - s * 2, ORANGE)
        c.barrel(x, -50, -65, 11, IRON)
    c.part(both(line(12, 42, -2, 69, 6, 68, 26)), IRON, 6, 0.15)
    c.seam(both(union(*(line(0.8, x, -5, x - 2, 10) for x in (53, 57, 61)))))
    c.part(both(disc(70, 6, 8)), GOLD, 6, -0.05)
    c.part(both(place(poly(-5, 0, 7, 0, 3, 16, 8, 30, -8, 18), 54, 42, s * 7)), BONE, 4)
    c.part(both(union(*(poly(72 - i * 2, 50 + i * 7, 63 - i, 54 + i * 6, 72 - i * 2, 57 + i * 6) for i in range(3)))), STEEL, 1)
    plate(c, both(poly(60, 15, 78, 14, 88, 32, 86, 56, 66, 78, 71, 56, 66, 45, 50, 44, 50, 28)), WINE, 7, 0.1)
    vents(c, 79, 36, 6, 4)
    guns(c, 65, 28, 6, STEEL, s)
    c.part(both(poly(9, 26, 25, 24, 22, 44, 11, 56, 14, 40)), BONE, 3)
    c.barrel(0, 20, 52 + s, 10)
    c.part(both(union(poly(48, -32, 68, -12, 50, -8), poly(46, -8, 54, 18, 36, 14))), BONE, 3)
    plate(c, hull(28, -58, 48, -42, 56, -16, 46, 12, 24, 33, 0, 37), TEAL, 8)
    c.paint(both(line(4, 50, -5, 42, 11, 23, 28)), BONE)
    c.seam(both(union(line(0.8, 26, -20, 54, -18), line(0.8, 22, -38, 38, -49), line(0.8, 20, 4, 38, 18))))
    rivets(c, 32, -49, 42, -39, 47, -23, 48, -13, 26, 18)
    guns(c, 35, -33, 7, WINE, s)
    guns(c, 35, -4, 7, WINE, -s)
    plate(c, hull(14, -55, 21, -40, 22, 4, 12, 27, 0, 31), STEEL, 4, -0.05)
    plate(c, hull(9, -50, 14, -42, 14, -27, 8, -21), PEARL, 2.5, -0.1)
    vents(c, 0, -44, 12, 3)
    c.glow(box(0, -28, 16, 2.6), YELLOW, 1.5, 1.5)
    c.part(around(box(0, -15, 5, 6), 8, f * 11.25), GOLD, 1.5)
    c.lamp(0, 0, 11, CYAN, f % 2)
    for x in (-13, 13):
        c.lamp(x, 27, 3.6, RED, f % 2)
    return c


def midboss_foundry(f: int) -> Canvas:
    """A tracked drill."""
    c = Canvas(96)
    tracks = both(box(35, -9, 18, 68, 6))
    c.part(tracks, IRON, 3, 0.15)
    c.seam(within(tracks, lambda x, y: abs((y + f * 1.5) % 6 - 3) - 0.8), 0.8)
    for x, top, w, tip in ((-22, 14, 8, 36), (22, 14, 8, 36), (0, 14, 15, 47)):
        cone = poly(x - w, top, x + w, top, x, tip)
        c.part(cone, STEEL, w * 0.7, 0.1)
        c.seam(within(cone, lambda u, v: abs((v + u * 0.45 - f * 1.5) % 6 - 3) - 0.8), 0.7)
    plate(c, both(box(33, -10, 17, 32, 3)), GOLD, 2, -0.05)
    vents(c, 35, -17, 6, 5)
    plate(c, hull(19, -39, 27, -29, 27, 12), RUST, 4)
    c.part(box(0, 13, 62, 8, 2), YELLOW, 2, -0.08)
    c.seam(within(box(0, 13, 60, 7), lambda x, y: abs((abs(x) + y) % 8 - 4) - 2), 0.85)
    for x in (-14, 14):
        c.part(disc(x, -36, 7), STEEL, 3)
        c.lamp(x, -36, 3, ORANGE, f % 2)
    vents(c, 18, -6, 6, 4, ORANGE)
    rivets(c, 21, -24, 21, -15)
    plate(c, hull(7, -26, 13, -18, 13, -1, 7, 6), IRON, 3, 0.2)
    c.lamp(0, -10, 6.5, RED, f % 2)
    return c


def boss_foundry(f: int) -> Canvas:
    """A furnace with a hammer on each arm."""
    c = Canvas(192, 176)
    s = SWAY[f]
    for side in (-1, 1):
        gear = union(disc(0, 0, 25), around(box(0, -26, 7, 9), 12))
        c.part(place(cut(gear, around(disc(0, -17, 3.6), 6)), side * 58, -50, side * f * 15), GOLD, 2.5, -0.15)
    for x, y in ((-30, -66), (30, -66), (-11, -72), (11, -72)):
        c.jet(x, y, 9, -13 - s * (2 if x > 0 else -2), ORANGE)
        c.barrel(x, -40, y, 12, IRON)
    for side in (-1, 1):
        x, y = side * 71, 50 + s * side * 5
        for rod in (-7, 7):
            c.part(box(x + rod, 18, 6, 56), PEARL, 3, -0.1)
        c.part(union(*(poly(x + u - 6, y + 18, x + u + 6, y + 18, x + u, y + 31) for u in (-13, 0, 13))), STEEL, 3)
        plate(c, box(x, y, 43, 40, 5), IRON, 4, 0.2)
        c.part(box(x, y + 13, 45, 8), YELLOW, 2, -0.08)
        c.seam(within(box(x, y + 13, 44, 7), lambda u, v: abs((u + v - y) % 10 - 5) - 2.4), 0.85)
        c.lamp(x, y - 4, 6, ORANGE, f % 2)
    c.part(both(line(6, 66, 0, 54, 18, 30, 20)), RUST, 3, 0.1)
    plate(c, both(box(70, -4, 28, 30, 4)), RUST)
    vents(c, 70, -3, 14, 3, ORANGE)
    plate(c, both(poly(40, -46, 70, -48, 88, -32, 90, -12, 44, -10)), WINE, 5, 0.05)
    rivets(c, 80, -28, 82, -19, 52, -39, 52, -18)
    guns(c, 66, -33, 7, STEEL, s)
    for x, tip in ((-24, 58), (24, 58), (-12, 66), (12, 66), (0, 73)):
        c.barrel(x, 30, tip, 6.5)
    plate(c, hull(30, -56, 47, -38, 48, 10, 34, 42, 14, 52), RUST, 8)
    rivets(c, 38, -33, 39, -20, 39, -7, 39, 7, 34, 21, 28, 35, 15, 44)
    c.seam(both(union(line(0.9, 30, -26, 46, -27), line(0.9, 30, 0, 47, 0), line(0.9, 24, 24, 38, 31))))
    c.part(disc(0, 8, 29), IRON, 4, 0.2)
    c.part(place(around(disc(0, -26, 1.3), 14), 0, 8), GOLD, 1, 0.2, 0.3)
    c.flat(disc(0, 8, 23))
    c.glow(disc(0, 8, 21), ORANGE, 17 - s * 3, 5)
    c.part(within(disc(0, 8, 23), lambda x, y: abs((x + 4.5) % 9 - 4.5) - 1.5), IRON, 1.6, 0.05, 0.3)
    c.part(both(poly(14, -48, 29, -50, 38, -62, 37, -42, 18, -32)), BONE, 3)
    plate(c, hull(12, -58, 21, -47, 21, -27, 11, -13), STEEL, 5, -0.08)
    c.flat(hull(0, -36, 18, -44, 17, -33, 0, -29))
    c.glow(both(poly(3, -35, 16, -41, 15, -34.5, 4, -32)), YELLOW, 2, 3)
    c.seam(both(union(line(1.5, 2.5, -24, 2.5, -17), line(1.5, 7.5, -25, 7.5, -18))), 0.9)
    c.part(hull(3, -62, 4, -44, 0, -35), GOLD, 2.5)
    return c


def midboss_citadel(f: int) -> Canvas:
    """An eye that guards the gate."""
    c = Canvas(104)
    c.glow(ring(0, 0, 38, 1.2), VIOLET, 1, 3)
    c.part(around(hull(0, -42, 5, -30, 0, -22), 6, 30 - f * 15), PINK, 3, -0.05)
    trimmed(c, around(hull(0, -51, 11, -32, 6, -18), 6), PEARL, 5, -0.08)
    c.glow(around(line(1.2, 0, -39, 0, -29), 6), VIOLET, 0.8, 1.5)
    trimmed(c, disc(0, 0, 25), PLUM, 8)
    c.seam(around(line(0.8, 0, -17, 0, -23), 12, 15))
    lids = within(disc(0, 10, 21), disc(0, -10, 21))
    trimmed(c, grow(lids, 2), PEARL, 8, 0.1)
    c.lamp(SWAY[f] * 2, 0, 8, PINK)
    c.flat(oval(SWAY[f] * 2, 0, 1.7, 6))
    return c


def boss_citadel(f: int) -> Canvas:
    """The warlord's winged throne."""
    c = Canvas(192, 192)
    s = SWAY[f]
    c.glow(ring(0, -38, 45, 2), VIOLET, 1.2, 5)
    c.part(place(around(hull(0, -56, 3, -46, 0, -40), 16, f * 5.625), 0, -38), GOLD, 2, 0.1)
    for i, (angle, length) in enumerate(((164, 84), (146, 90), (127, 82), (107, 72), (86, 69), (64, 75), (44, 76))):
        turn = angle + s * 1.5
        feather = hull(0, -length, 10, -length * 0.62, 5, -6)
        trimmed(c, both(place(feather, 24, -18, turn)), PLUM if i % 2 else IRON, 5, 0.05 if i % 2 else 0.15)
        c.glow(both(place(line(1.5, 0, -length * 0.84, 0, -length * 0.58), 24, -18, turn)), PINK, 1, 2.5)
    for angle in (150, 122, 94, 66):
        c.part(both(place(hull(0, -44, 8, -27, 4, 0), 24, -18, angle + s)), PEARL, 4, -0.08)
    c.glow(line(3, 0, 50, 0, 84), VIOLET, 1.6, 5)
    trimmed(c, both(poly(5, 36, 21, 30, 17, 68, 7, 94, 6, 64)), PEARL, 4, -0.1)
    for y in (38, 27, 16):
        trimmed(c, hull(30 - y * 0.3, y - 12, 34 - y * 0.3, y + 2, 0, y + 19), WINE, 4)
    trimmed(c, hull(14, -44, 32, -30, 31, 2, 16, 26, 0, 34), PLUM, 9)
    vents(c, 22, -4, 6, 3, PINK)
    c.part(both(poly(30, -36, 46, -58, 43, -26)), BONE, 3)
    trimmed(c, both(poly(18, -36, 36, -40, 49, -26, 45, -10, 26, -14)), STEEL, 6)
    c.part(place(star(8, 21, 14), 0, 2, f * 11.25), GOLD, 2.5)
    c.lamp(0, 2, 11, RED, f % 2)
    c.part(both(poly(7, -52, 18, -59, 17, -80, 27, -58, 13, -42)), GOLD, 3, 0.1)
    c.part(hull(0, -62, 10, -57, 15, -44, 12, -28, 0, -19), PEARL, 8, -0.1)
    c.flat(hull(0, -41, 12.5, -46, 11, -37, 2.6, -35, 2, -25))
    c.glow(both(poly(3, -39.6, 11, -43.6, 10, -38.6, 4, -37.4)), RED, 1.3, 3)
    c.part(hull(0, -72, 4, -54, 0, -43), GOLD, 2.5, 0.1)
    for side in (-1, 1):
        c.lamp(side * 35, -26, 4.5, VIOLET, f % 2)
        x, y = side * 72, 68 + s * side * 2
        c.part(place(star(4, 19, 8), x, y), GOLD, 3)
        c.lamp(x, y, 6, VIOLET, f % 2)
    return c


def sprites() -> dict[str, Sprite]:
    drawings = (boss_coast, boss_foundry, boss_citadel, midboss_coast, midboss_foundry, midboss_citadel)
    return {draw.__name__: animate(draw, 4, 8 if draw.__name__.startswith("boss") else 4) for draw in drawings}
