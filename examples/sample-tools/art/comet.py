"""The example mod's one room."""

from collections.abc import Iterator
from random import Random

from .covers import space
from .scenery import BRASS, lantern, planet, planks, scatter, shaft, stones, vignette
from .svg import VIEW, Picture, at, circle, down, ellipse, glow, join, line, path, rect
from .things import PAPER, RED, envelope


def heap() -> str:
    rng = Random(4)

    def parcel(x: float, y: float) -> str:
        w, h = rng.uniform(30, 44), rng.uniform(24, 32)
        paper = rng.choice(["#c88c58", "#b07450", "#d8ac78", "#b85868", "#5c8ca8"])
        return at(
            x,
            y,
            rect(-w / 2, -h / 2, w, h, paper, 2, ink=1),
            line(f"M0 {-h / 2}v{h}M{-w / 2} 0h{w}", PAPER, 1.4),
            rect(4, 3, 9, 6, PAPER),
            turn=rng.uniform(-14, 14),
        )

    return join(parcel(495 + (i - row / 2) * 35, 208 + row * 27) for row in range(6) for i in range(row + 1))


def comet() -> str:
    craters = [ellipse(x, y, 14 + v * 26, 3 + v * 5, down("#483c88", "#b8c8f0"), 0.7) for x, y, v in scatter(3, (0, 360, 800, 85), 11)]
    return join(
        [
            space(),
            planet(150, 100, 30, "#ffc8a0", "#d86888", "#281850", "#ffdcb8"),
            at(800, 400, [shaft(x, 40, 260, "#b8f4ff", 0.2) for x in range(-100, 700, 130)], turn=180),
            glow(400, 340, 520, "#b8f4ff", 0.5, 90),
            [at(x, y, envelope(9 + v * 12), turn=v * 200) for x, y, v in scatter(8, (220, 30, 560, 170), 14)],
            path("M0 356Q400 296 800 356V450H0Z", down("#dcecff", "#8c8cd0 .4", "#40347c")),
            craters,
            stones(4, (0, 360, 800, 85), 18, "#504490", "#dce4ff"),
            ellipse(560, 360, 200, 8, "#281c58", 0.4),
            heap(),
            planks(636, 236, 98, 124, 14, "#58a49c", "#28486c"),
            rect(648, 254, 74, 50, "#20183c", 3),
            rect(648, 254, 74, 30, "#c8a878"),
            line("M648 262h74M648 270h74M648 278h74", "#6c4c48", 1),
            rect(640, 302, 90, 7, "#e0a468", 2, ink=1),
            path("M700 302a8 8 0 0 1 16 0Z", BRASS, ink=1),
            path("M624 240L685 204L746 240Z", RED, ink=1.2),
            circle(685, 226, 10, PAPER),
            line("M681 223q4 -6 8 0q0 3 -4 4v2M685 233v.1", RED, 2),
            lantern(748, 262, 7, "#ffc860", 240),
            vignette("#080620", 0.5),
        ]
    )


def pictures() -> Iterator[Picture]:
    yield Picture("comet", VIEW, comet())
