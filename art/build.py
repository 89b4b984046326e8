"""Regenerates Curtain's art and sound."""

from pathlib import Path

import atlas
import bullets
import enemies
import ships
import sounds

ROOT = Path(__file__).resolve().parent.parent


def builtin() -> None:
    folder = ROOT / "shared/builtin"
    atlas.write(folder, {f"builtin_{m.__name__}": m.sprites() for m in (ships, enemies, bullets)})
    sounds.write(folder / "sounds")


if __name__ == "__main__":
    builtin()
