#!/usr/bin/env python3
"""Draws the sample game's art and its Tiled maps. With module names as arguments, only those."""

import sys
from importlib import import_module
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent
FOLDERS = {
    "cast": "sample/art",
    "wren": "sample/art",
    "acting": "sample/art",
    "things": "sample/art",
    "ochre": "sample/art",
    "ochre_indoors": "sample/art",
    "murmur": "sample/art",
    "wood_edge": "sample/art",
    "wood_post": "sample/art",
    "wood_pond": "sample/art",
    "wood_gate": "sample/art",
    "forest": "sample/maps",
    "vesper": "sample/art",
    "vesper_indoors": "sample/art",
    "covers": "sample/art",
    "comet": "sample-mod/art",
}


def write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


def main(names: list[str]) -> None:
    for name in names or FOLDERS:
        if name not in FOLDERS:
            sys.exit(f"no such module: {name} (there are {', '.join(FOLDERS)})")
        module, folder = import_module(f"art.{name}"), EXAMPLES / FOLDERS[name]
        for picture in module.pictures():
            write(folder / f"{picture.name}.svg", picture.svg())
        if name == "forest":
            for file, text in module.maps().items():
                write(folder / file, text)


if __name__ == "__main__":
    main(sys.argv[1:])
