"""The wood's tileset and its Tiled maps: the fireflies, and the trail that Mr Prompt has left along every path."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import cos, pi, sin

from .scenery import motes, sparkle
from .svg import Picture, at, box, clip, join, line

TILE, COLUMNS, ROWS = 50, 16, 5
FLIPPED = 1 << 31


def trail(d: str, *glints: tuple[float, float]) -> str:
    return join(line(d, "#d8fff8", w, 0.06) for w in (12, 8, 4.5)) + join(sparkle(x, y, 3, "#ffffff", 0.8) for x, y in glints)


def firefly(frame: int) -> str:
    return motes(1, (20 + 3 * sin(frame * pi / 2), 18 + 3 * cos(frame * pi / 2), 8, 8), 1, "#c8ff98", 8 + 3 * (frame % 2))


@dataclass(frozen=True)
class Stamp:
    """A block of the tileset."""

    column: int
    row: int
    width: int
    height: int
    draw: Callable[[], str]

    def tiles(self, flip: bool = False) -> list[list[int]]:
        rows = [[(self.row + y) * COLUMNS + self.column + x + 1 for x in range(self.width)] for y in range(self.height)]
        return [[gid | FLIPPED for gid in reversed(row)] for row in rows] if flip else rows


TRAIL = Stamp(0, 0, 14, 2, lambda: trail("M50 54Q130 42 220 54T400 52T560 56Q610 60 650 54", (130, 48), (330, 59), (520, 51)))
BRUSHES = {
    "side": Stamp(0, 2, 2, 1, lambda: trail("M-10 12Q40 10 96 4", (44, 9))),
    "north": Stamp(3, 2, 2, 2, lambda: trail("M30 99Q62 78 48 54T52 14", (52, 62))),
    "south": Stamp(6, 2, 2, 1, lambda: trail("M66 7Q40 20 52 56", (50, 30))),
}
FIREFLY = [Stamp(i, 4, 1, 1, partial(firefly, i)) for i in range(4)]
HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'


def tileset() -> str:
    frames = [stamp.tiles()[0][0] - 1 for stamp in FIREFLY]
    return join(
        [
            f'{HEAD}<tileset version="1.10" name="forest" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{COLUMNS * ROWS}" columns="{COLUMNS}">\n',
            f' <image source="tiles.svg" width="{COLUMNS * TILE}" height="{ROWS * TILE}"/>\n',
            f' <tile id="{frames[0]}"><animation>',
            [f'<frame tileid="{tile}" duration="300"/>' for tile in frames],
            "</animation></tile>\n</tileset>\n",
        ]
    )


def tmx(width: int, height: int, layers: dict[str, list[tuple[int, int, list[list[int]]]]]) -> str:
    """Each layer is a list of (column, row, tiles)."""
    text = f'{HEAD}<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{TILE}" tileheight="{TILE}" infinite="0">\n <tileset firstgid="1" source="forest.tsx"/>\n'
    for number, (name, blocks) in enumerate(layers.items(), 1):
        grid = [[0] * width for _ in range(height)]
        for column, row, tiles in blocks:
            for y, gids in enumerate(tiles):
                grid[row + y][column : column + len(gids)] = gids
        data = ",\n".join(",".join(map(str, row)) for row in grid)
        text += f' <layer id="{number}" name="{name}" width="{width}" height="{height}">\n  <data encoding="csv">\n{data}\n</data>\n </layer>\n'
    return text + "</map>\n"


def maps() -> dict[str, str]:
    fireflies = [(x, y, FIREFLY[0].tiles(flip=x % 2 == 0)) for x, y in ((3, 2), (5, 4), (10, 2), (11, 3), (13, 4), (1, 4))]
    brushes = {name: stamp.tiles() for name, stamp in BRUSHES.items()}
    brushes["west"] = brushes.pop("side")
    brushes["east"] = BRUSHES["side"].tiles(flip=True)
    return {
        "forest.tsx": tileset(),
        "forest.tmx": tmx(16, 9, {"trail": [(1, 7, TRAIL.tiles())], "fireflies": fireflies}),
        **{f"{name}.tmx": tmx(len(tiles[0]), len(tiles), {name: [(0, 0, tiles)]}) for name, tiles in brushes.items()},
    }


def pictures() -> Iterator[Picture]:
    stamps = [TRAIL, *BRUSHES.values(), *FIREFLY]
    blocks = [at(s.column * TILE, s.row * TILE, clip(box(0, 0, s.width * TILE, s.height * TILE), s.draw())) for s in stamps]
    yield Picture("tiles", (0, 0, COLUMNS * TILE, ROWS * TILE), blocks)
