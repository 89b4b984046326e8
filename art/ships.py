"""The player's ships: pale hulls and blue exhaust, which no enemy has."""

from atlas import Sprite, animate
from canvas import Canvas
from palette import BLUE, CYAN, GOLD, GREEN, IRON, ORANGE, PEARL, RED, STEEL
from shapes import around, both, box, disc, hull, line, oval, poly

FLICKER = (6.0, 8.0, 5.0, 7.0)


def buster(f: int, size: int = 40, zoom: float = 1) -> Canvas:
    c = Canvas(size, size, zoom)
    for x in (-4.5, 4.5):
        c.jet(x, 11.5, 4.4, FLICKER[f], CYAN)
    c.part(both(poly(3, -6, 17, 4, 18, 11, 10, 8, 3, 9)), PEARL, 1.6)
    c.paint(both(poly(10, -3, 14, 0, 14, 12, 10, 10)), BLUE)
    c.part(both(poly(15.5, 2, 17, -7, 18.6, 2, 18.6, 12, 15.5, 10)), BLUE, 1.4, 0.05)
    c.part(both(box(4.5, 11, 4, 3)), IRON, 2, 0.1)
    c.part(both(box(5, 3.5, 5, 14, 2)), BLUE, 2.5)
    c.seam(both(line(0.8, 3, 6, 7, 6)))
    c.part(hull(0, -19, 2.4, -14, 4.4, -3, 3, 7, 0, 11), PEARL, 3.5, 0.05)
    c.paint(box(0, -17, 8, 6), BLUE)
    c.part(oval(0, -3, 2.4, 5.2), ORANGE, 2.4, 0.1)
    return c


def hero(f: int) -> Canvas:
    c = Canvas(40)
    c.jet(0, 11, 6, FLICKER[f] + 0.5, CYAN)
    c.part(both(poly(2, 6, 10, 11, 11, 16, 3, 12)), GOLD, 1.4)
    c.part(both(poly(3, 0, 11, -1, 17.5, -13, 18.5, 1, 12, 8, 3, 9)), PEARL, 1.8)
    c.paint(both(poly(12, 1, 17, -15, 21, -2, 14, 8)), RED)
    c.seam(both(line(0.7, 5, 5, 11, 4, 15, -2)))
    c.part(both(poly(2, -10, 8, -5, 2, -4)), GOLD, 1)
    c.part(hull(2, -6, 6, 1, 5, 9, 2.5, 12), RED, 3, -0.05)
    c.part(hull(0, -19.3, 2.8, -13, 3, 3, 0, 9), PEARL, 3, 0.05)
    c.part(hull(0, -7, 2.3, -2, 0, 4), GREEN, 2, 0.12)
    return c


def gun(f: int) -> Canvas:
    c = Canvas(40)
    for x in (-10, 10):
        c.jet(x, 12, 5, FLICKER[f] - 0.5, CYAN)
    c.part(hull(5, -3, 18, 2, 18, 9, 5, 8), STEEL, 1.5)
    for x, tip, width in ((-17, -5, 1.8), (17, -5, 1.8), (-10, -15, 3), (10, -15, 3)):
        c.barrel(x, 2, tip, width)
    c.part(both(poly(7, -7, 13, -7, 14, -3, 14, 9, 12, 13, 8, 13, 6, 9, 6, -3)), PEARL, 2.4)
    c.paint(both(box(10, -1, 8, 5)), ORANGE)
    c.seam(both(line(0.8, 8, 6, 12, 6)))
    c.seam(both(line(0.8, 8, 8.5, 12, 8.5)))
    c.part(hull(2, -14, 5, -8, 5.5, 6, 3, 11), PEARL, 3)
    c.paint(box(0, 7, 3, 9), ORANGE)
    c.part(box(0, -3, 5, 9, 2.2), CYAN, 2.5)
    return c


def option(f: int) -> Canvas:
    c = Canvas(16)
    c.part(around(poly(-2.6, -3, 0, -7.4, 2.6, -3), 3, f * 30), BLUE, 1, 0.15)
    c.part(disc(0, 0, 4.6), PEARL, 4)
    c.lamp(0, 0, 2, CYAN, f % 2)
    return c


def sprites() -> dict[str, Sprite]:
    drawings = {"ship_buster": buster, "ship_hero": hero, "ship_gun": gun, "option": option}
    return {name: animate(draw, 4, 4) for name, draw in drawings.items()}
