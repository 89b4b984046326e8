"""Packs sprites into sheets and writes the sprites.ron that describes them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from canvas import Canvas


@dataclass
class Sprite:
    frames: list[Image.Image]
    wait: int = 8
    turns: bool = False


def animate(draw: Callable[[int], Canvas], count: int = 1, wait: int = 8, turns: bool = False) -> Sprite:
    return Sprite([draw(i).image() for i in range(count)], wait, turns)


def save(image: Image.Image, path: Path) -> None:
    """Rounds to 86 levels a channel, which looks the same and compresses better."""
    path.parent.mkdir(parents=True, exist_ok=True)
    image.point(lambda v: (v + 1) // 3 * 3).save(path, optimize=True)


def write(folder: Path, sheets: dict[str, dict[str, Sprite]]) -> None:
    lines = []
    for sheet, sprites in sheets.items():
        path = f"art/{sheet}.png"
        width = max(512, *(s.frames[0].width * len(s.frames) for s in sprites.values()))
        image = Image.new("RGBA", (width, 4096))
        x = y = bottom = 0
        for name, sprite in sprites.items():
            (w, h), count = sprite.frames[0].size, len(sprite.frames)
            if x + w * count > width:
                x, y = 0, bottom + 2
            for i, frame in enumerate(sprite.frames):
                image.paste(frame, (x + i * w, y))
            fields = [f'image: "{path}"', f"size: ({w}, {h})"]
            if x or y:
                fields.append(f"margin: ({x}, {y})")
            if count > 1:
                fields.append("frames: [" + ", ".join(f"({i}, 0)" for i in range(count)) + "]")
            if sprite.wait != 8:
                fields.append(f"wait: {sprite.wait}")
            if sprite.turns:
                fields.append("turns: true")
            lines.append(f'    "{name}": ({", ".join(fields)}),\n')
            # The gap stops filtered, rotated sprites from picking up their neighbours.
            x, bottom = x + w * count + 2, max(bottom, y + h)
        save(image.crop((0, 0, width, bottom)), folder / path)
    (folder / "sprites.ron").write_text("{\n" + "".join(sorted(lines)) + "}\n")
