"""Regenerates Curtain's art and sound."""

from pathlib import Path

import atlas
import backdrops
import bosses
import bullets
import enemies
import music
import parts
import portraits
import posters
import ships
import sounds
import tilesets

ROOT = Path(__file__).resolve().parent.parent


def builtin(folder: Path) -> None:
    atlas.write(folder, {f"builtin_{m.__name__}": m.sprites() for m in (ships, enemies, bullets, parts, backdrops)})
    sounds.write(folder / "sounds")


def showcase(folder: Path) -> None:
    title = {"title": atlas.Sprite([posters.title()])}
    atlas.write(folder, {"bosses": bosses.sprites(), "portraits": portraits.sprites(), "title": title})
    tilesets.write(folder)
    music.write(folder / "music")


if __name__ == "__main__":
    builtin(ROOT / "shared/builtin")
    showcase(ROOT / "projects/showcase")
    atlas.save(posters.icon(), ROOT / "packaging/curtain.png")
