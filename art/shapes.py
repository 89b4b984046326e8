"""Shapes as signed distance fields: pixels to the edge, negative inside."""

import math
from collections.abc import Callable
from functools import reduce

import numpy as np

from palette import Array

Shape = Callable[[Array, Array], Array]


def disc(cx: float, cy: float, r: float) -> Shape:
    return lambda x, y: np.hypot(x - cx, y - cy) - r


def oval(cx: float, cy: float, rx: float, ry: float) -> Shape:
    def distance(x: Array, y: Array) -> Array:
        u, v = (x - cx + 1e-3) / rx, (y - cy) / ry
        k = np.hypot(u, v)
        return k * (k - 1) / np.hypot(u / rx, v / ry)

    return distance


def ring(cx: float, cy: float, r: float, width: float) -> Shape:
    return lambda x, y: abs(np.hypot(x - cx, y - cy) - r) - width / 2


def box(cx: float, cy: float, w: float, h: float, r: float = 1) -> Shape:
    def distance(x: Array, y: Array) -> Array:
        u, v = abs(x - cx) - w / 2 + r, abs(y - cy) - h / 2 + r
        return np.hypot(u.clip(0), v.clip(0)) + np.minimum(np.maximum(u, v), 0) - r

    return distance


def _segment(x: Array, y: Array, ax: float, ay: float, bx: float, by: float) -> Array:
    ex, ey = bx - ax, by - ay
    t = (((x - ax) * ex + (y - ay) * ey) / (ex * ex + ey * ey + 1e-9)).clip(0, 1)
    return np.hypot(x - ax - ex * t, y - ay - ey * t)


def line(width: float, *p: float) -> Shape:
    """A stroke through the points x0, y0, x1, y1, ..."""
    steps = range(0, len(p) - 2, 2)
    return lambda x, y: reduce(np.minimum, (_segment(x, y, *p[i : i + 4]) for i in steps)) - width / 2


def poly(*p: float) -> Shape:
    closed = p + p[:2]

    def distance(x: Array, y: Array) -> Array:
        inside = np.zeros(x.shape, bool)
        for i in range(0, len(p), 2):
            ax, ay, bx, by = closed[i : i + 4]
            if ay != by:
                inside ^= ((ay > y) != (by > y)) & (x < (bx - ax) * (y - ay) / (by - ay) + ax)
        d = line(0, *closed)(x, y)
        return np.where(inside, -d, d)

    return distance


def hull(*p: float) -> Shape:
    """A symmetric polygon, given by its right half."""
    left = [v for i in range(len(p) - 2, -1, -2) for v in (-p[i], p[i + 1])]
    return poly(*p, *left)


def star(points: int, outer: float, inner: float) -> Shape:
    p: list[float] = []
    for i in range(points * 2):
        r, a = (inner if i % 2 else outer), math.pi * i / points
        p += [r * math.sin(a), -r * math.cos(a)]
    return poly(*p)


def both(shape: Shape) -> Shape:
    return lambda x, y: shape(abs(x), y)


def union(*shapes: Shape) -> Shape:
    return lambda x, y: reduce(np.minimum, (s(x, y) for s in shapes))


def cut(shape: Shape, hole: Shape) -> Shape:
    return lambda x, y: np.maximum(shape(x, y), -hole(x, y))


def within(shape: Shape, bounds: Shape) -> Shape:
    return lambda x, y: np.maximum(shape(x, y), bounds(x, y))


def grow(shape: Shape, by: float) -> Shape:
    return lambda x, y: shape(x, y) - by


def place(shape: Shape, cx: float = 0, cy: float = 0, degrees: float = 0) -> Shape:
    """Turns a shape clockwise about the origin, then moves it."""
    c, s = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return lambda x, y: shape((x - cx) * c + (y - cy) * s, (y - cy) * c - (x - cx) * s)


def around(shape: Shape, count: int, degrees: float = 0) -> Shape:
    return union(*(place(shape, 0, 0, degrees + 360 * i / count) for i in range(count)))
