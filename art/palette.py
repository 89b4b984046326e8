"""The one palette. Ramps run from cool shadow to warm highlight."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]
Ramp = Array


def ramp(colours: str) -> Ramp:
    return np.array([list(bytes.fromhex(c)) for c in colours.split()], np.float32) / 255


def sample(colours: Ramp, level: Array | float) -> Array:
    """The colour at `level`, from 0 (darkest) to 1."""
    stops = np.linspace(0, 1, len(colours))
    return np.stack([np.interp(level, stops, colours[:, i]) for i in range(3)], -1)


INK = ramp("0b0918")[0]
WHITE = ramp("ffffff")[0]
RIM = ramp("7fb4ff")[0]

IRON = ramp("100f20 23253f 3c4262 626d90 b4c2dc")
STEEL = ramp("1c1d38 454d72 7f8cad bcc9dd ffffff")
PEARL = ramp("34365e 7a84ad c1cbe2 edf2f8 ffffff")
STONE = ramp("201c30 484459 777386 a8a4ac e6e0d4")
BONE = ramp("402c38 8c7064 cdb594 f0e2c0 fffff0")
GOLD = ramp("38182a 86481f d08f2c f7cf58 fffbd0")
RUST = ramp("24101e 5a2826 984c2e cf8148 ffd8a0")
OLIVE = ramp("121c20 30452f 5c7640 99ad5c eef2b0")
WINE = ramp("1c0a22 4c1236 8c2143 cb4a55 ffbaa0")
PLUM = ramp("140e2c 322160 5b3e98 9270cc e8d0ff")
TEAL = ramp("0a1c2c 14485a 237f86 55bcae d8fff0")
SKIN = ramp("4a2234 a05a50 dc9873 f6c59c fff0d8")

RED = ramp("30061c 9c1030 f03240 ff8a7a fff0e4")
ORANGE = ramp("381010 b03e10 ff8420 ffc264 fff8dc")
YELLOW = ramp("34200c a87810 f8d024 fff07c fffff0")
GREEN = ramp("06261c 12803c 38d454 a4f78c f4ffe8")
CYAN = ramp("062238 0c78a4 24ccec 98f4fc f4ffff")
BLUE = ramp("0c1040 1c3cac 3c78f8 8cc0ff f0f8ff")
VIOLET = ramp("1c0a40 5c20b4 a050fc d4a4ff fcf0ff")
PINK = ramp("34082c a81474 fc48ac ffa4d8 fff4fc")

BULLET_COLOURS = {
    "red": RED, "orange": ORANGE, "yellow": YELLOW, "green": GREEN,
    "cyan": CYAN, "blue": BLUE, "violet": VIOLET, "pink": PINK,
}
