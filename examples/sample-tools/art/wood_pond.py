"""The Dewpond: open water under the moon, and the leaves that carry a trickle across it."""

from collections.abc import Iterator
from math import sin

from .scenery import foliage, hills, leaf, scatter, stars, stone, tuft, vignette
from .svg import VIEW, Picture, arch, at, circle, curve, down, ellipse, glow, join, line, outward, path, rect, solid
from .woodland import GOLD, MINT, PINK, knothole, stepping_stone, trunk

NAVY = "#06102c"
LEAVES = {(255, 135): (GOLD, MINT), (340, 185): (GOLD, PINK, MINT), (425, 235): (PINK, MINT)}
"""Each leaf's pivot, and the vines that are tied to it."""
VINES = {GOLD: 590, PINK: 640, MINT: 690}


def lily(x: float, y: float, r: float, flower: bool) -> str:
    pad = at(x, y, ellipse(0, 1, 10, 2.8, "#0c3458"), path("M0 0L9 -1.4A10 2.8 0 1 0 10 0.6Z", down("#58c8a0", "#288078")), s=r / 10)
    return pad + (glow(x, y - 4, r, PINK, 0.6) + join(leaf(x, y, r * 0.6, a, "#ffd0e8", fat=0.4) for a in (-62, 62, -28, 28, 0)) if flower else "")


def reeds(x: float, y: float, h: float, colour: str, head: str) -> str:
    stalks = [
        line(f"M{x + i * 5} {y}q{lean / 4} {-h * k / 2} {lean} {-h * k}", colour, h / 36)
        + at(x + i * 5 + lean, y - h * k, ellipse(0, 0, h / 24, h / 8, head), turn=lean)
        for i, (lean, k) in enumerate(((-9, 0.8), (1, 1), (10, 0.7)))
    ]
    return join(stalks) + tuft(x + 5, y, h * 0.7, colour, 7)


def strand(x: float, length: float, colour: str) -> str:
    return join(leaf(x + 3 * sin(y / 30 + x), y, 13, 158 if y % 18 else -158, colour, fat=0.2) for y in range(0, int(length), 9))


def backdrop() -> str:
    water = "M196 262H800V362Q700 376 560 366T300 368Q196 366 178 330Q168 290 196 262Z"
    shimmer = [line(f"M{560 - w / 2 + x} {y}h{w}", "#e8f8ff", 1.4, 0.25 + v * 0.5) for x, y, v in scatter(3, (-26, 264, 52, 96), 46) for w in [8 + v * 36]]
    ripples = [line(f"M{x} {y}h{14 + v * 30}", "#88d0f8", 1, 0.35) for x, y, v in scatter(4, (180, 268, 620, 92), 46)]
    stalks = [
        line(f"M{x + 6} {y * 0.3 + 262}Q{x - 8} {y + 70} {x} {y}", "#38987c", 5, ink=0.6) + ellipse(x + 6, y * 0.3 + 263, 13, 2.6, "#a8e8ff", 0.4)
        for x, y in LEAVES
    ]
    tendrils = [
        line(f"M{x} {y + 14 + i * 9}Q{x + 150} {y - 10} {VINES[colour]} 30", colour, 0.9, 0.4)
        + glow(x - 1, y + 14 + i * 9, 10, colour, 0.8)
        + circle(x - 1, y + 14 + i * 9, 4, colour, ink=0.7)
        for (x, y), colours in LEAVES.items()
        for i, colour in enumerate(colours)
    ]
    return join(
        [
            rect(0, 0, 800, 270, down("#060c2c", "#102868 .45", "#2860a8 .82", "#68b0d8")),
            stars(6, (0, 0, 800, 230), 150),
            glow(540, 130, 190, "#b8e0ff", 0.5),
            circle(540, 130, 44, outward("#ffffff", "#d0e8ff", "#98c0f0", x=0.4, y=0.35, r=0.7)),
            [circle(x, y, r, "#88a8e0", 0.3) for x, y, r in ((526, 118, 8), (556, 144, 11), (552, 108, 5), (524, 148, 4))],
            [path(f"M{x - 9 - v * 6} 264L{x} {236 - v * 36}L{x + 9 + v * 6} 264Z", "#285898") for x, _, v in scatter(2, (150, 0, 660, 1), 70)],
            hills(6, 262, 14, "#184478"),
            path("M0 256Q120 250 220 264L800 300V450H0Z", down("#246880", "#18506c .5", "#0c2848")),
            solid(
                water,
                down("#4890c8", "#1c54a0 .35", "#143880"),
                glow(560, 300, 130, "#c8f0ff", 0.5, 60),
                shimmer,
                ripples,
                rect(170, 260, 630, 26, down("#d8f4ff66", "#d8f4ff00")),
            ),
            line("M800 363Q700 377 560 367T300 369Q196 367 177 330", "#78c8d0", 2, 0.6),
            [
                lily(x, y, r, flower)
                for x, y, r, flower in (
                    (232, 344, 20, True),
                    (300, 286, 11, False),
                    (392, 350, 17, False),
                    (620, 300, 14, True),
                    (668, 340, 21, False),
                    (700, 282, 10, False),
                    (580, 346, 12, False),
                )
            ],
            ellipse(505, 322, 52, 7, "#a8e8ff", 0.35),
            path("M460 320Q476 302 506 302Q538 302 550 320Q505 328 460 320Z", down("#c8b490", "#6c6478")),
            line("M482 312l8 3l6 -5M516 316l7 -5l8 4", "#484060", 1, 0.7),
            stalks,
            tendrils,
            path(arch(58, 170, 92, 110), down("#0c2040", "#885858")),
            glow(104, 262, 46, "#ffb868", 0.6),
            path("M94 276h20Q120 330 176 382L20 390Q84 340 94 276Z", down("#88b8b8", "#88b8b800"), 0.5),
            [stepping_stone(102, y, r) for y, r in ((292, 8), (314, 12), (342, 16))],
            trunk(36, 318, 44, "#14305c", "#68b0e8", 4),
            trunk(160, 290, 26, "#14305c", "#68b0e8", 6),
            foliage(5, (30, 140, 140, 40), 70, 20, "#0c2c54", "#2c78a0"),
            line("M160 110Q186 66 246 74", "#1c3c68", 11),
            foliage(7, (150, 48, 110, 26), 46, 20, "#14487c", "#58b0c0", 120),
            leaf(222, 68, 30, 140, "#68d0b8", "#14504c"),
            trunk(772, 384, 64, "#1c3460", "#88c8f8", 8),
            knothole(762, 304, "#6898c8"),
            line("M770 90Q720 26 560 28", "#1c3460", 15),
            foliage(8, (-10, -20, 820, 44), 170, 26, "#0c2850", NAVY, 180),
            [strand(x, 50 + v * 70 + max(0, x - 700) * 1.2, "#3c88a8" if v > 0.5 else "#1c5484") for x, _, v in scatter(9, (570, 0, 240, 1), 30)],
            reeds(186, 352, 58, "#2c8c88", "#b88868"),
            reeds(720, 366, 44, "#2c8c88", "#b88868"),
            [stone(x, 373 + v * 3, 5 + v * 9, "#24487c", "#88b8e0") for x, _, v in scatter(12, (210, 0, 500, 1), 15)],
            [tuft(x, y, 6 + v * 9, "#3c98a0" if v > 0.5 else "#1c6080", 5) for x, y, v in scatter(13, (0, 380, 800, 70), 60)],
            vignette(NAVY, 0.55),
        ]
    )


def gutter() -> str:
    """A leaf that rocks about the origin."""
    return solid(
        "M-60 -3Q-34 -12 0 -8Q34 -12 60 -3Q36 10 0 9Q-36 10 -60 -3Z",
        down("#88e8a0", "#288868"),
        line("M-58 -3Q0 3 58 -3", "#14504c", 1.2),
        [line(f"M{x} 0l{x / 5} 8", "#14504c", 0.8, 0.6) for x in range(-44, 48, 11)],
        line("M-50 -5Q0 -3 50 -5", "#d8fcff", 2.4, 0.8),
        ink=1.2,
    )


def pull(colour: str) -> str:
    """A vine that hangs from the origin."""
    points = [(2.5 * sin(y / 19), float(y)) for y in range(0, 300, 12)]
    leaves = [leaf(x, y, 12, 130 if i % 2 else -130, "#58c890", fat=0.4) for i, (x, y) in enumerate(points[:-2:2])]
    return join(
        [
            line(curve(points), "#48b078", 2.4, ink=0.9),
            leaves,
            glow(0, 302, 24, colour, 0.8),
            path("M0 284Q-16 308 0 314Q16 308 0 284Z", colour, ink=1.2),
            ellipse(-2.5, 303, 1.6, 3.4, "#ffffff", 0.8),
        ]
    )


def pictures() -> Iterator[Picture]:
    yield Picture("murmur/pond", VIEW, backdrop())
    yield Picture("murmur/pond_front", (0, 350, 800, 100), [reeds(14, 462, 84, NAVY, NAVY), tuft(70, 456, 34, NAVY), reeds(770, 470, 66, NAVY, NAVY)])
    for i in range(3):
        water = [line("M0 0V60", "#88e0ff", 4.5, 0.75), line("M0 0V60", "#ffffff", 2.4, dash="9 6", shift=-5 * i), ellipse(0, 58.6, 7 + i, 1.2, "#ffffff", 0.8)]
        yield Picture(f"props/trickle{i}", (-10, 0, 20, 60), water)
    yield Picture("props/gutter", (-64, -14, 128, 28), gutter())
    for name, colour in (("gold", GOLD), ("pink", PINK), ("green", MINT)):
        yield Picture(f"props/vine_{name}", (-24, 0, 48, 326), pull(colour))
