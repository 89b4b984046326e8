"""Lays out the showcase's tile sheets and writes their descriptions."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

import props
import terrain as t
from atlas import save
from textures import TILE

COLUMNS = 16
SOLID = ("crag", "wall", "sea_wall")


class Sheet:
    """Packs blocks of tiles into the first free place, in reading order."""

    def __init__(self) -> None:
        self.image = Image.new("RGBA", (COLUMNS * TILE, 32 * TILE))
        self.used = np.zeros((32, COLUMNS), bool)
        self.blocks: dict[str, tuple[int, int, int, int]] = {}
        self.animations: list[str] = []
        self.terrains: list[str] = []

    def add(self, name: str, block: Image.Image, first_row: int = 4) -> tuple[int, int]:
        w, h = block.width // TILE, block.height // TILE
        places = ((x, y) for y in range(first_row, 32) for x in range(COLUMNS - w + 1))
        x, y = next((x, y) for x, y in places if not self.used[y : y + h, x : x + w].any())
        self.used[y : y + h, x : x + w] = True
        self.image.paste(block, (x * TILE, y * TILE))
        self.blocks[name] = (x, y, w, h)
        return x, y

    def animate(self, name: str, frames: list[Image.Image], wait: int, first_row: int = 4) -> None:
        cells = [self.add(f"{name}/{i}", frame, first_row) for i, frame in enumerate(frames)]
        steps = ", ".join(f"(tile: {cell}, wait: {wait})" for cell in cells)
        self.animations.append(f"(tile: {cells[0]}, frames: [{steps}])")

    def ground(self, draw: Callable[[int, float], Image.Image], wait: int) -> None:
        for variant in range(4):
            self.animate(f"ground{variant}", [draw(variant, f / 4) for f in range(4)], wait, 0)

    def terrain(self, name: str, paint: t.Painter, chamfer: bool = False) -> None:
        at = self.add(name, t.corners(paint, chamfer), 1)
        self.terrains.append(f'(name: "{name}", at: {at}, layout: Corners)')

    def scenery(self, pictures: props.Props, vapour: t.Ramp) -> None:
        clouds = {"billow": t.billow(vapour, 80, 8, 5), "puff": t.billow(vapour, 90, 5, 3)}
        for name, block in (pictures | clouds).items():
            self.add(name, block)

    def write(self, folder: Path, name: str) -> None:
        rows = int(self.used.any(1).sum())
        save(self.image.crop((0, 0, COLUMNS * TILE, rows * TILE)), folder / f"art/{name}.png")
        solid = [self.blocks[block][:2] for block in SOLID if block in self.blocks]
        lines = ["Tileset(", f'    image: "art/{name}.png",', f"    tile: ({TILE}, {TILE}),", f"    solid: {solid},"]
        for key, items in (("animations", self.animations), ("terrains", self.terrains)):
            lines += [f"    {key}: [", *(f"        {item}," for item in items), "    ],"]
        (folder / "tilesets").mkdir(exist_ok=True)
        (folder / f"tilesets/{name}.ron").write_text("\n".join(lines) + "\n)\n")


def coast() -> Sheet:
    sheet = Sheet()
    sheet.ground(t.sea, 14)
    sheet.terrain("sand", t.sand)
    sheet.terrain("grass", t.grass)
    sheet.terrain("cloud", t.vapour(t.CLOUD))
    sheet.scenery(props.coast(), t.CLOUD)
    return sheet


def foundry() -> Sheet:
    sheet = Sheet()
    sheet.ground(t.lava, 16)
    sheet.terrain("rock", t.rock)
    sheet.terrain("platform", t.plating(t.METAL, t.BRASS, hazard=True), chamfer=True)
    sheet.terrain("smoke", t.vapour(t.SMOKE))
    sheet.animate("fan", [props.fan(f) for f in range(4)], 4)
    sheet.animate("belt", [props.belt(f) for f in range(4)], 6)
    sheet.scenery(props.foundry(), t.SMOKE)
    return sheet


def citadel() -> Sheet:
    sheet = Sheet()
    sheet.ground(t.stars, 20)
    sheet.terrain("hull", t.plating(t.HULL, t.HULL), chamfer=True)
    sheet.terrain("deck", t.plating(t.DECK, t.BRASS), chamfer=True)
    sheet.terrain("nebula", t.vapour(t.NEBULA))
    sheet.animate("fan", [props.fan(f) for f in range(4)], 4)
    sheet.animate("conduit", [props.conduit(f) for f in range(4)], 8)
    sheet.scenery(props.citadel(), t.NEBULA)
    return sheet


def write(folder: Path) -> None:
    for make in (coast, foundry, citadel):
        make().write(folder, make.__name__)
