"""Built-in backdrops for boss cards: dark tiles that join without a seam, so that bullets stand out."""

from atlas import Sprite, animate
from canvas import Canvas
from palette import BLUE, INK, RED, TEAL, VIOLET, Ramp
from shapes import Shape, box, cut, grow, line, place, ring, star, union

SIDE = 96
CORNERS = [(x, y) for x in (-48, 48) for y in (-48, 48)]


def tile(ramp: Ramp, figure: Shape) -> Sprite:
    c = Canvas(SIDE)
    c.flat(box(0, 0, 2 * SIDE, 2 * SIDE), INK * 0.5 + ramp[0] * 0.5)
    c.flat(grow(figure, 4), ramp[1], 0.08)
    c.flat(figure, ramp[1], 0.3)
    return animate(lambda _: c)


def sprites() -> dict[str, Sprite]:
    scales = union(*(ring(x, y, r, 1.5) for x, y in [(0, 0), *CORNERS] for r in (14, 24, 34)))
    rings = union(*(ring(x, y, 48, 1.5) for x, y in [(0, 0), *CORNERS]))
    lattice = union(*(line(1.5, x - 96, -96 * s, x + 96, 96 * s) for x in (-96, -48, 0, 48, 96) for s in (-1, 1)))
    outline = cut(star(8, 34, 20), grow(star(8, 34, 20), -1.6))
    stars = union(outline, *(place(star(4, 12, 4), x, y) for x, y in CORNERS))
    return {
        "backdrop_tide": tile(TEAL, scales),
        "backdrop_rings": tile(BLUE, rings),
        "backdrop_lattice": tile(RED, lattice),
        "backdrop_stars": tile(VIOLET, stars),
    }
