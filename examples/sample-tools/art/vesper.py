"""Vesper out of doors: ice and night, in indigo and green, with one warm window."""

from collections.abc import Iterator
from math import sin
from random import Random

from .cast import Pose, wren
from .scenery import BRASS, lantern, planet, scatter, sparkle, stars, stone, stones, vignette
from .svg import VIEW, Picture, across, arch, at, circle, down, ellipse, glow, join, line, lit_by, outward, path, polyline, rect, solid
from .things import crate, puff, shuttle

NIGHT = down("#060824", "#101c54 .45", "#28488c .8", "#5c84b8")
SNOW = down("#c4dcfc", "#8ca8e0 .4", "#4c5ca8")
DEEP = "#101440"
ASCENT_FRAMES = 18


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
            path(arch(-31, -94, 62, 94), "#4c5490"),
            solid(arch(-25, -88, 50, 88), across("#3c8890", "#204868"), line("M-12 -90V0M0 -90V0M12 -90V0", DEEP, 1, 0.5)),
            glow(0, -60, 40, "#ffc860", 0.7),
            circle(0, -60, 11, BRASS),
            circle(0, -60, 8, "#ffe8a0"),
            circle(16, -36, 2.6, "#ffd060"),
        ]
    )


def jetty() -> str:
    shore = "M0 352Q120 336 300 350Q420 356 500 338Q600 318 800 334V450H0Z"
    return join(
        [
            night_sky(272),
            planet(520, 62, 7, "#ffc080", "#e87858", "#401c50"),
            sea(272),
            [
                path(f"M{x} {y}l{w * 0.2} -4h{w * 0.6}l{w * 0.2} 4l-6 4h{12 - w}Z", down("#c4dcfc", "#5878b8"))
                for x, y, w in ((20, 310, 60), (350, 318, 50), (420, 298, 30), (500, 308, 44))
            ],
            [stone(x, 346, r, "#46549c", "#c8dcfc") for x, r in ((545, 34), (740, 60), (790, 44), (700, 36))],
            path(shore, SNOW),
            line("M0 352Q120 336 300 350Q420 356 500 338", "#e4f4ff", 2, 0.8),
            ellipse(650, 348, 100, 8, "#283078", 0.4),
            at(635, 346, lighthouse(False)),
            path("M612 346H660L640 420H480Z", down("#ffd890", "#ffd89000"), 0.4),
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
            line("M570 356V268q0 -10 -14 -8", "#242860", 3),
            lantern(556, 276, 7, "#ffc860", 260),
            glow(556, 362, 70, "#ffc860", 0.35, 14),
            [circle(x, y, 0.7 + v, "#ffffff", 0.3 + v * 0.4) for x, y, v in scatter(12, VIEW, 70)],
            vignette("#060824", 0.55),
        ]
    )


def finale() -> str:
    def beam(reach: float, rise: float) -> str:
        fade = across("#fff0b0", "#ffd87000") if reach > 0 else across("#ffd87000", "#fff0b0")
        return join(path(f"M520 118L{520 + reach} {118 + rise - spread}v{2 * spread}Z", fade, 0.3) for spread in (92, 62, 32))

    return join(
        [
            night_sky(330),
            planet(96, 78, 20, "#ffc080", "#e87858", "#401c50"),
            glow(90, 84, 12, "#ffffff", 1),
            sparkle(90, 84, 11),
            sea(330),
            glow(520, 410, 90, "#ffd870", 0.5, 60),
            [stone(x, 392, r, "#46549c", "#c8d8f8") for x, r in ((620, 52), (680, 28), (340, 18))],
            path("M300 396Q380 366 520 362Q620 366 720 396Q520 410 300 396Z", SNOW),
            beam(-640, -42),
            beam(420, 24),
            at(520, 372, lighthouse(True), s=0.96),
            glow(520, 118, 190, "#ffe8a0", 0.75),
            sparkle(520, 118, 64, "#ffffff", 0.85),
            lit_by("#d0d0f0", at(352, 336, shuttle(), s=0.3), at(474, 382, wren(Pose()), s=0.36)),
            vignette("#060824", 0.5),
        ]
    )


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
    for i in range(ASCENT_FRAMES):
        t = i / (ASCENT_FRAMES - 1)
        rise = t * t * (3 - 2 * t)
        flight = at(712 - 77 * t * t, 342 - 236 * rise, at(0, -80, puff(), s=0.95), at(0, 0, crate(), s=0.72), s=0.84 - 0.46 * rise, turn=8 * sin(t * 7))
        yield Picture(f"props/ascent{i}", (600, 40, 160, 320), flight)
    yield Picture("vesper/finale", VIEW, finale())
