"""Vesper out of doors: ice and night, in indigo and green, with one warm window."""

from collections.abc import Iterator
from math import sin
from random import Random

from .scenery import BRASS, lantern, masonry, planet, scatter, sparkle, stars, stone, stones, vignette
from .svg import VIEW, Picture, across, arch, at, box, circle, clip, down, ellipse, glow, join, line, lit_by, outward, path, polyline, rect, solid
from .things import shuttle

NIGHT = down("#060824", "#101c54 .45", "#28488c .8", "#5c84b8")
SNOW = down("#c4dcfc", "#8ca8e0 .4", "#4c5ca8")
DEEP = "#101440"


def aurora(seed: int, left: float, right: float, y: float, sway: float, foot: str, crown: str) -> str:
    rng = Random(seed)
    rays = []
    for x in range(int(left), int(right), 3):
        t = (x - left) / (right - left)
        base, tall = y + sway * sin(t * 7 + seed) - t * 30, 70 + 22 * sin(t * 19) + rng.random() * 16
        rays.append(
            rect(
                x,
                base - tall,
                9,
                tall,
                down(f"{crown}00", f"{crown}55 .4", f"{foot} .88", f"{foot}00"),
                o=0.3 * max(0.0, sin(t * 3.14)) ** 1.2 * rng.uniform(0.8, 1),
            )
        )
    return join(rays)


def night_sky(horizon: float) -> str:
    return join(
        [
            rect(0, 0, 800, horizon, NIGHT),
            stars(7, (0, 0, 800, horizon - 20), 210),
            glow(280, 130, 360, "#38d8a8", 0.22, 130),
            aurora(2, -40, 560, 150, 26, "#58ffc0", "#5878ff"),
            aurora(5, 250, 860, 196, 18, "#48d8e0", "#c058f0"),
        ]
    )


def berg(x: float, y: float, w: float, h: float, light: str = "#88b0e0", dark: str = "#3c5498") -> str:
    outline = [(-1, 0), (-0.7, -0.4), (-0.5, -0.45), (-0.2, -1), (0.1, -0.7), (0.35, -0.8), (0.7, -0.25), (1, 0)]
    facet = [(-1, 0), (-0.7, -0.4), (-0.5, -0.45), (-0.2, -1), (-0.1, -0.5), (-0.3, -0.3), (-0.15, 0)]
    small = [(0.1, -0.7), (0.35, -0.8), (0.3, -0.3)]
    mirrored = [(a, -b * 0.5) for a, b in outline]
    return join(
        path(polyline((x + a * w, y + b * h) for a, b in shape) + "Z", fill, o)
        for shape, fill, o in ((mirrored, light, 0.15), (outline, dark, 1), (facet, light, 1), (small, light, 0.6))
    )


def sea(horizon: float) -> str:
    glints = [
        line(f"M{x} {y}h{(8 + v * 30) * (0.5 + (y - horizon) / 70)}", "#78f0d0" if x < 420 else "#88a8f0", 1.1, 0.15 + v * 0.4)
        for x, y, v in scatter(3, (-20, horizon + 3, 820, 447 - horizon), 170)
    ]
    return join(
        [
            rect(0, horizon, 800, 450 - horizon, down("#2c5890", "#14245c .35", "#0a1038")),
            glow(260, horizon + 26, 280, "#48e8b8", 0.3, 30),
            [berg(x, horizon + 2, w, h) for x, w, h in ((50, 90, 52), (170, 44, 22), (390, 70, 40), (470, 30, 16), (770, 70, 34))],
            glints,
        ]
    )


def lighthouse(lit: bool) -> str:
    """Stands on the origin and is 335 high."""
    tower = "M-66 0Q-44 -110 -38 -232H38Q44 -110 66 0Z"
    panes = outward("#ffffff", "#ffe070", r=0.7) if lit else down("#182458", "#5888b8")
    return join(
        [
            solid(
                tower,
                "#e4e8f8",
                [path(f"M-70 {y}Q0 {y + 14} 70 {y - 22}v-36Q0 {y - 22} -70 {y - 36}Z", "#d04058") for y in (-96, -172)],
                rect(-70, -22, 140, 24, "#5c6498"),
                rect(-66, -240, 132, 240, across("#68f0d033", "#20287000 .3", "#141858bb")),
                rect(-50, -232, 100, 26, down("#101440aa", "#10144000")),
            ),
            [
                path(arch(x - 6, y, 12, 20), "#ffd878" if lit or y > -150 else "#182458") + line(f"M{x - 8} {y + 21}h16", "#f0f8ff", 2.5)
                for x, y in ((-4, -138), (4, -200))
            ],
            glow(-4, -128, 30, "#ffc860", 0.6),
            path("M-38 -224L-54 -238H54L38 -224Z", "#242860"),
            rect(-32, -292, 64, 54, panes),
            line("M-32 -292v54M-11 -292v54M11 -292v54M32 -292v54", "#242860", 2.6, 0.4 if lit else 1),
            line("M-53 -238v-17H53v17M-35 -238v-17M-18 -238v-17M0 -238v-17M18 -238v-17M35 -238v-17", "#242860", 1.8),
            line("M-54 -239H54", "#d8ecff", 2.5),
            path("M-40 -290Q-34 -320 0 -323Q34 -320 40 -290Z", across("#d04860", "#601c50")),
            path("M-36 -303Q-26 -322 0 -324Q22 -323 32 -308Q18 -314 10 -309Q0 -315 -12 -307Q-22 -312 -36 -303Z", "#dcecff"),
            line("M0 -324v-12", "#242860", 2),
            circle(0, -327, 3.5, "#e0a848"),
            [path(f"M{x} -237l2 {8 + x * 7 % 9}l2 {-8 - x * 7 % 9}Z", "#c8e8ff") for x in range(-52, 50, 9)],
        ]
    )


def cottage() -> str:
    """The kitchen at the tower's foot. It stands on the origin, under a door that a walrus can use."""
    walls, roof = "M-96 0V-158L0 -216L112 -150V0Z", "M-112 -150L0 -218L128 -144"
    return join(
        [
            rect(48, -232, 24, 60, across("#7880b8", "#343870")),
            path("M44 -230q16 -12 32 0v5H44Z", "#e4f0ff"),
            solid(
                walls,
                across("#8c98cc", "#5c64a4 .5", "#343874"),
                masonry(3, (-100, -220, 220, 222), 34, 18, "#d0dcff", "#181848"),
                line(roof, DEEP, 40, 0.35),
                glow(-66, -112, 90, "#ffc860", 0.5),
            ),
            line(roof, "#a83450", 13),
            path(
                "M-120 -150Q-116 -162 -100 -166L-6 -227Q0 -232 8 -226L134 -152L126 -146Q100 -156 84 -174Q50 -184 30 -204Q8 -212 0 -218Q-30 -206 -46 -188Q-80 -176 -96 -158Q-110 -154 -120 -150Z",
                "#e4f0ff",
            ),
            [
                path(f"M{x} {-211 + abs(x) * 0.6}l2.5 {10 + x * 7 % 13}l2.5 {-10 - x * 7 % 13}Z", "#c8e8ff")
                for x in (*range(-102, -40, 11), *range(44, 112, 11))
            ],
            path(arch(-52, -174, 104, 174), "#2c3068"),
            solid(
                arch(-43, -165, 86, 165),
                across("#48a0a0", "#204868"),
                line("M-22 -170V0M0 -170V0M22 -170V0", DEEP, 1.2, 0.5),
                line("M-43 -92H-8M-43 -30H-8", "#1c1c44", 5),
                ink=1.2,
            ),
            glow(0, -122, 56, "#ffc860", 0.7),
            circle(0, -122, 18, BRASS, ink=1),
            circle(0, -122, 13.5, outward("#fff4c0", "#ffc060")),
            circle(30, -68, 4.4, "#ffd060", ink=1),
            line("M-72 -148v14", "#242860", 2),
            lantern(-72, -122, 8, "#ffc860", -140),
            path("M-104 3Q-90 -16 -56 -6V3ZM56 3V-8Q90 -22 120 -10V3Z", "#d0e4fc"),
            rect(-58, -2, 116, 8, down("#c4d8fc", "#5c6cb0"), 2),
        ]
    )


def jetty() -> str:
    shore = "M0 352Q120 336 300 350Q420 356 500 338Q600 318 800 334V450H0Z"
    return join(
        [
            night_sky(272),
            planet(440, 84, 7, "#ffc080", "#e87858", "#401c50"),
            sea(272),
            [
                path(f"M{x} {y}l{w * 0.2} -4h{w * 0.6}l{w * 0.2} 4l-6 4h{12 - w}Z", down("#c4dcfc", "#5878b8"))
                for x, y, w in ((20, 310, 60), (350, 318, 50), (420, 298, 30), (500, 308, 44))
            ],
            at(566, 304, lighthouse(False), s=0.82),
            [stone(x, y, r, "#46549c", "#c8dcfc") for x, y, r in ((560, 344, 84), (500, 346, 36), (610, 350, 50))],
            path(shore, SNOW),
            line("M0 352Q120 336 300 350Q420 356 500 338", "#e4f4ff", 2, 0.8),
            ellipse(700, 368, 130, 9, "#283078", 0.4),
            at(700, 366, cottage()),
            glow(660, 392, 130, "#ffd890", 0.4, 26),
            [
                path(f"M{x} {y}q{30 + v * 30} -9 {70 + v * 70} 0q{-40 - v * 30} -3 {-70 - v * 70} 0Z", "#e8f4ff" if v > 0.5 else "#4858a8", 0.4)
                for x, y, v in scatter(6, (-40, 362, 820, 86), 34)
            ],
            stones(2, (0, 362, 800, 84), 12, "#38408c", "#d8e8ff", 7),
            [sparkle(x, y, 1.5 + v * 2, "#ffffff", 0.8) for x, y, v in scatter(9, (0, 355, 800, 90), 26)],
            [rect(x, 322, 9, 34, "#302c5c", 2) + ellipse(x + 4.5, 322, 7, 3.4, "#e4f0ff") for x in (8, 352)],
            line("M360 332Q390 350 418 326", "#8c7c90", 2),
            line("M420 362V240M508 362V240", "#40305c", 7),
            rect(408, 236, 112, 9, "#503868", 2),
            path("M405 238Q410 226 440 229Q480 223 522 232V238Z", "#e4f0ff"),
            [ellipse(x, 362, 13, 4, "#d0e4fc") for x in (420, 508)],
            line("M450 245v10M450 292v22", "#c8b498", 1.6),
            circle(450, 292, 4, "#8a4a28"),
            path("M431 290Q437 282 437 268Q438 254 450 254Q462 254 463 268Q463 282 469 290Z", BRASS, ink=1.1),
            vignette("#060824", 0.55),
        ]
    )


def finale() -> str:
    return join(
        [
            night_sky(330),
            planet(96, 98, 20, "#ffc080", "#e87858", "#401c50"),
            sea(330),
            [stone(x, 392, r, "#46549c", "#c8d8f8") for x, r in ((660, 44), (700, 26), (340, 18))],
            path("M300 396Q380 366 520 362Q620 366 740 396Q520 410 300 396Z", SNOW),
            at(520, 372, lighthouse(False), s=0.96),
            at(590, 380, cottage(), s=0.36),
            lit_by("#d0d0f0", at(340, 328, shuttle(), s=0.33)),
            vignette("#060824", 0.5),
        ]
    )


def blaze() -> str:
    """What the lit lamp adds to the closing picture."""
    return join(
        [
            glow(520, 410, 90, "#ffd870", 0.5, 60),
            glow(520, 384, 220, "#ffe8a0", 0.5, 22),
            clip(box(440, 60, 160, 140), at(520, 372, lighthouse(True), s=0.96)),
            glow(520, 118, 190, "#ffe8a0", 0.75),
            sparkle(520, 118, 64, "#ffffff", 0.85),
        ]
    )


def beam() -> str:
    """Shines to the right from the origin."""
    return join(path(f"M0 0L640 {-spread}v{2 * spread}Z", across("#fff0b0", "#ffd87000"), 0.3) for spread in (92, 62, 32))


def pictures() -> Iterator[Picture]:
    yield Picture("vesper/jetty", VIEW, jetty())
    yield Picture(
        "vesper/jetty_front",
        (0, 370, 800, 80),
        [
            path("M0 420Q80 424 150 450H0ZM660 450Q730 426 800 424V450Z", DEEP),
            berg(30, 452, 60, 66, "#34488c", DEEP),
            berg(96, 454, 36, 30, "#34488c", DEEP),
            berg(780, 452, 56, 58, "#34488c", DEEP),
        ],
    )
    yield Picture("vesper/blaze", (290, 0, 460, 450), blaze())
    yield Picture("vesper/beam", (0, -92, 640, 184), beam())
    yield Picture("vesper/answer", (-16, -16, 32, 32), glow(0, 0, 16, "#ffffff", 1) + sparkle(0, 0, 14))
    yield Picture("vesper/finale", VIEW, finale())
