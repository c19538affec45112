"""The wood's tileset, and the Tiled maps that are stamped from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import cos, pi, sin

from .scenery import foliage, leaf, motes, scatter, stone, tuft
from .svg import Picture, arch, at, box, circle, clip, down, ellipse, glow, join, line, path, rect
from .woodland import BLACK, GLOOM, GOLD, MINT, PINK, VIOLET, depths, ferns, lawn, mushroom, sprouts, stepping_stone, trunk, vine, water

TILE, COLUMNS, ROWS = 50, 16, 12
FLIPPED = 1 << 31
DIRT = "#68ac90"


def repeating(drawing: str) -> str:
    """A drawing 400 wide that meets itself at both edges."""
    return f'<g id="r{len(drawing)}">{drawing}</g>' + join(f'<use href="#r{len(drawing)}" x="{x}"/>' for x in (-400, 400))


def wood() -> str:
    return join(
        [
            rect(0, 0, 400, 260, GLOOM),
            rect(0, 250, 400, 50, "#0e4450"),
            repeating(depths(4, 400, 236)),
            rect(0, 170, 400, 90, down("#88f0c800", "#88f0c844")),
            mushroom(120, 258, 84, 34, "#58b8d8", 6),
            mushroom(290, 258, 50, 22, VIOLET, -5),
            rect(0, 256, 400, 44, down("#14545c", "#0c3848")),
            rect(0, 292, 400, 8, "#2c8070"),
            repeating(foliage(3, (0, 250, 400, 48), 230, 23, "#0a3040", "#349c84")),
            [glow(x, y, 8, PINK, 0.8) + circle(x, y, 1.8, "#ffe0f0") for x, y, _ in scatter(5, (10, 245, 380, 40), 9)],
            vine(60, 120, "#14505c", MINT),
            vine(215, 84, "#14505c", GOLD),
            vine(340, 140, "#14505c"),
        ]
    )


def ground() -> str:
    return join(
        [
            rect(0, 0, 400, 150, down("#2c8070", "#1c6464 .35", "#0c3044")),
            path("M0 24Q100 16 200 24T400 24V72Q300 82 200 72T0 72Z", DIRT, 0.35),
            [stepping_stone(x, y, r) for x, y, r in ((34, 48, 17), (98, 40, 13), (160, 52, 18), (232, 44, 14), (296, 54, 16), (360, 44, 13))],
            lawn(2, (12, 14, 376, 10), 22),
            lawn(3, (12, 84, 376, 62), 48),
        ]
    )


def tree() -> str:
    return join(
        [
            trunk(88, 318, 72, "#1c3c54", MINT, 3),
            ellipse(92, 170, 9, 15, BLACK),
            line("M80 160q10 -22 24 0", "#58a8a0", 1.6, 0.6),
            ferns(142, 318, 44, "#14585c", "#58c890"),
            sprouts(48, 324, GOLD),
        ]
    )


def gateway(inside: str) -> str:
    """Two saplings bent into an arch, in a stamp whose lower edge is the edge of the lawn."""
    bough = "M34 248C50 200 20 96 100 78C180 96 150 200 166 248"
    return join(
        [
            clip(arch(40, 80, 120, 170), inside),
            line(bough, "#14304c", 15),
            line(bough, "#3c7c84", 3, 0.7, dash="34 16"),
            foliage(6, (44, 66, 112, 30), 56, 22, "#0e4450", "#48b890"),
            [foliage(x, (x, 226, 24, 22), 14, 20, "#0e4450", "#48b890") for x in (24, 150)],
        ]
    )


def opening() -> str:
    return gateway(
        join(
            [
                rect(40, 80, 120, 170, down("#14586c", "#a0f4d0 .62", "#2c8070")),
                glow(100, 180, 60, "#f0ffd8", 0.8),
                [trunk(x, 196, w, "#3c9c90") for x, w in ((62, 9), (84, 5), (122, 6), (142, 10))],
                path("M40 196Q100 184 160 196V250H40Z", down("#58b894", "#2c8070")),
                path("M96 190H106Q112 220 140 250H60Q92 220 96 190Z", "#a0d8b0", 0.55),
                [stepping_stone(100, y, r) for y, r in ((206, 6), (221, 10), (240, 14))],
            ]
        )
    )


def thorns() -> str:
    def briar(x: float, y: float, v: float) -> str:
        points = [(20 + t * 20, y + (v - 0.5) * 16 * (t - 4) + 12 * sin(t + x)) for t in range(9)]
        d = "M" + "L".join(f"{px} {py}" for px, py in points)
        return line(d, "#7c3c78", 5, ink=1) + join(leaf(px, py, 14, i * 137 + x, "#e8a0c0", fat=0.16) for i, (px, py) in enumerate(points))

    return gateway(rect(40, 80, 120, 170, down(BLACK, "#281c48")) + join(briar(x, 92 + i * 14, v) for i, (x, _, v) in enumerate(scatter(4, (0, 0, 9, 1), 12))))


def pond() -> str:
    reeds = [line(f"M{x} 34q2 -12 {lean} -22", "#48b078", 1.5) + ellipse(x + lean, 9, 2, 5, "#c88868") for x, lean in ((22, -3), (29, 1), (170, 4))]
    return join(
        [
            water(100, 52, 88, 36),
            reeds,
            [stone(100 + 90 * cos(a), 56 + 38 * sin(a), 6 + a % 0.5 * 8, "#34586c", "#88b8b0") for a in (0.3, 0.7, 1.3, 1.9, 2.3, 2.8, pi + 0.5, 5, 5.6)],
            tuft(176, 82, 16, "#58c890"),
        ]
    )


def toadstools() -> str:
    def house(x: float, y: float, h: float, r: float, colour: str) -> str:
        walls = path(
            f"M{x - r * 0.5} {y}Q{x - r * 0.55} {y - h * 0.6} {x - r * 0.3} {y - h + 3}h{r * 0.6}Q{x + r * 0.55} {y - h * 0.6} {x + r * 0.5} {y}Z",
            down("#f8e8e0", "#7c94a8"),
        )
        return join(
            [
                mushroom(x, y, h, r, colour),
                walls,
                path(arch(x - r * 0.17, y - r * 0.55, r * 0.34, r * 0.55), "#7c3848"),
                glow(x, y - h * 0.68, 12, GOLD, 0.9),
                circle(x, y - h * 0.68, r * 0.12, "#ffc848", ink=0.8),
            ]
        )

    return house(75, 142, 68, 36, "#ff7888") + house(42, 148, 38, 20, "#ffa868") + house(110, 148, 32, 18, PINK)


def spur() -> str:
    return path("M40 22Q76 40 56 100H144Q124 40 160 22Z", down(f"{DIRT}00", f"{DIRT}55 .3", f"{DIRT}44")) + join(
        stepping_stone(x, y, r) for x, y, r in ((96, 38, 16), (106, 62, 19), (96, 88, 22))
    )


def firefly(frame: int) -> str:
    return motes(1, (20 + 3 * sin(frame * pi / 2), 18 + 3 * cos(frame * pi / 2), 8, 8), 1, "#c8ff98", 8 + 3 * (frame % 2))


@dataclass(frozen=True)
class Stamp:
    """A block of the tileset. In `floor`, a row a string, '#' is solid."""

    column: int
    row: int
    floor: list[str]
    draw: Callable[[], str]

    def tiles(self, flip: bool = False) -> list[list[int]]:
        rows = [[(self.row + y) * COLUMNS + self.column + x + 1 for x in range(len(text))] for y, text in enumerate(self.floor)]
        return [[gid | FLIPPED for gid in reversed(row)] for row in rows] if flip else rows


WOOD = Stamp(0, 0, ["#" * 8] * 6, wood)
GROUND = Stamp(0, 6, ["." * 8] * 3, ground)
TREE = Stamp(8, 0, ["####"] * 6 + ["...."], tree)
BRUSHES = {
    "opening": Stamp(12, 0, ["####"] * 4 + ["#..#"], opening),
    "thorns": Stamp(12, 5, ["####"] * 5, thorns),
    "pond": Stamp(8, 7, ["####"] * 2, pond),
    "toadstools": Stamp(0, 9, ["###"] * 3, toadstools),
    "spur": Stamp(3, 9, ["...."] * 2, spur),
}
FIREFLY = [Stamp(8 + i, 10, ["."], partial(firefly, i)) for i in range(4)]
STAMPS = [WOOD, GROUND, TREE, *BRUSHES.values(), *FIREFLY]
HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'


def tileset() -> str:
    solid = sorted(gid - 1 for stamp in STAMPS for text, row in zip(stamp.floor, stamp.tiles()) for mark, gid in zip(text, row) if mark == "#")
    frames = [stamp.tiles()[0][0] - 1 for stamp in FIREFLY]
    return join(
        [
            f'{HEAD}<tileset version="1.10" name="forest" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{COLUMNS * ROWS}" columns="{COLUMNS}">\n',
            f' <image source="tiles.svg" width="{COLUMNS * TILE}" height="{ROWS * TILE}"/>\n',
            [f' <tile id="{tile}"><properties><property name="solid" type="bool" value="true"/></properties></tile>\n' for tile in solid],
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
    clearing = tmx(
        16,
        9,
        {
            "ground": [(x, y, stamp.tiles()) for x in (0, 8) for y, stamp in ((0, WOOD), (6, GROUND))],
            "trees": [(0, 0, TREE.tiles()), (12, 0, TREE.tiles(flip=True))],
            "fireflies": [(x, y, FIREFLY[0].tiles(flip=x % 2 == 0)) for x, y in ((3, 2), (5, 4), (10, 1), (11, 3), (13, 4), (1, 4), (4, 1))],
        },
    )
    brushes = {f"{name}.tmx": tmx(len(stamp.floor[0]), len(stamp.floor), {name: [(0, 0, stamp.tiles())]}) for name, stamp in BRUSHES.items()}
    return {"forest.tsx": tileset(), "forest.tmx": clearing, **brushes}


def pictures() -> Iterator[Picture]:
    blocks = [at(s.column * TILE, s.row * TILE, clip(box(0, 0, len(s.floor[0]) * TILE, len(s.floor) * TILE), s.draw())) for s in STAMPS]
    yield Picture("tiles", (0, 0, COLUMNS * TILE, ROWS * TILE), blocks)
