"""The Thorn Gate: a ruined wall under an oak, where it is always autumn."""

from collections.abc import Iterator
from math import sin

from .scenery import foliage, leaf, masonry, scatter, shaft, stone, tuft, vignette
from .svg import INK, VIEW, Picture, across, arch, at, circle, clip, curve, down, ellipse, glow, join, line, mix, outward, path, rect, solid
from .woodland import GOLD, knothole, stepping_stone, trunk

UMBER, STONE = "#20101c", across("#d8b088", "#a07c70 .6", "#6c5060")
AUTUMN = ("#e8883c", "#d0503c", "#f0b848", "#a83c40")


def briar(points: list[tuple[float, float]], w: float = 5) -> str:
    thorns = [leaf(x, y, w * 2.8, i * 137 + x, "#f0c0c8", fat=0.16) for i, (x, y) in enumerate(points)]
    return join(thorns) + line(curve(points), "#7c3468", w, ink=1) + line(curve([(x, y - w / 4) for x, y in points]), "#b86098", w / 4)


def pier(x: float) -> str:
    blocks = [line(f"M{x - 21} {y}h42M{x + (8 if y % 60 else -6)} {y}v30", "#483040", 1.4, 0.55) for y in range(150, 340, 30)]
    acorn = [ellipse(x, 100, 13, 17, outward("#e8c898", "#8c6c68", x=0.3, y=0.3, r=0.8)), path(f"M{x - 16} 104q16 26 32 0Z", "#7c5c60")]
    return join(
        [
            rect(x - 21, 130, 42, 212, STONE),
            blocks,
            rect(x - 27, 326, 54, 18, STONE, 2),
            rect(x - 6, 112, 12, 12, "#7c5c60"),
            acorn,
            rect(x - 27, 122, 54, 13, STONE, 2),
        ]
    )


def backdrop() -> str:
    wall = "M0 214H60V198H170V214H230V182H570V204H640V232H690V262H730V290H800V342H0Z"
    beyond = [
        rect(330, 150, 140, 200, down("#283068", "#8878c8 .5", "#88d0c0 .72", "#3c8c78")),
        glow(400, 270, 70, "#f0d8ff", 0.8),
        [trunk(x, 298, w, "#48508c") for x, w in ((350, 10), (372, 5), (428, 6), (452, 11))],
        path("M330 296Q400 286 470 296V346H330Z", down("#58b894", "#2c7068")),
        [stepping_stone(400, y, r) for y, r in ((302, 6), (315, 10), (333, 15))],
    ]
    voussoirs = [at(400, 222, line("M0 -64V-92", "#483040", 1.5, 0.6), turn=a) for a in range(-80, 90, 20)]
    flags = [line(f"M{400 + k * 56} 344L{400 + k * 120} 450", UMBER, 1.3, 0.3) for k in range(-7, 8)] + [
        line(f"M0 {y}H800", UMBER, 1.3, 0.3, dash="90 20 140 30") for y in (358, 378, 404, 436)
    ]
    return join(
        [
            rect(0, 0, 800, 330, down("#301430", "#8c3838 .35", "#e88840 .7", "#ffd078")),
            glow(690, 220, 260, "#ffe8a0", 0.8, 170),
            [trunk(x, 320, 9 + v * 12, down("#682838", "#d8804c")) for x, _, v in scatter(6, (0, 0, 800, 1), 17)],
            foliage(3, (0, -10, 800, 110), 380, 24, "#d8683c", "#682838", 180),
            solid(
                wall,
                across("#584058", "#8c6864 .45", "#b8886c"),
                masonry(5, (0, 178, 800, 176), 44, 22, "#f0d0a0", "#301c30"),
                rect(0, 290, 800, 52, down("#30402c00", "#30402c99")),
            ),
            line("M0 214H60V198H170V214H230V182H300M500 182H570V204H640V232H690V262H730V290H800", "#ffd090", 2.5, 0.8),
            path("M0 338H800V450H0Z", down("#b8805c", "#7c4c48 .4", "#381c30")),
            flags,
            rect(0, 338, 800, 26, down("#20101c88", "#20101c00")),
            path(arch(306, 128, 188, 214), STONE),
            voussoirs,
            path(arch(334, 156, 132, 188), "#382438"),
            clip(arch(340, 162, 120, 182), beyond),
            pier(296),
            pier(504),
            rect(322, 340, 156, 7, STONE, 2),
            [
                foliage(int(x), (x, y, w, h), int(w * h / 60), 12, "#781c38", "#f07840", 180)
                for x, y, w, h in ((160, 206, 76, 60), (232, 178, 40, 120), (530, 178, 60, 50), (610, 210, 40, 70))
            ],
            briar([(520, 340), (528, 300), (500, 270), (522, 236), (492, 200), (506, 160)], 3.4),
            briar([(276, 340), (282, 296), (306, 268), (284, 226), (308, 190)], 3.4),
            [stone(x, y, r, "#7c5860", "#e8b888") for x, y, r in ((716, 346, 22), (752, 350, 14), (676, 350, 10))],
            trunk(104, 366, 84, "#543038", "#ffb868", 9),
            knothole(116, 286, "#c88858"),
            line("M120 110Q190 60 290 56M90 130Q40 90 -10 96", "#482830", 17),
            foliage(4, (-20, -10, 360, 104), 330, 24, "#f0a040", "#a83438", 180),
            foliage(5, (560, -16, 260, 60), 130, 26, "#c85038", "#481830", 180),
            [
                leaf(x, y, 7 + v * 6 + (y - 340) / 22, 70 + v * 400 % 50, AUTUMN[int(v * 40) % 4], fat=0.3)
                for x, y, v in scatter(7, (-10, 342, 820, 108), 170) + scatter(8, (0, 344, 290, 34), 150) + scatter(9, (520, 340, 280, 20), 90)
            ],
            [tuft(x, 344, 10 + v * 10, "#88803c", 5) for x, _, v in scatter(3, (520, 0, 280, 1), 9)],
            [shaft(x, w, -300, "#ffe8a8", 0.16) for x, w in ((740, 34), (830, 18))],
            vignette(UMBER, 0.6),
        ]
    )


def thorns() -> str:
    """The left half of the thicket, rooted along x = 0 and standing on y = 0."""
    stems = [
        briar([(t * 13.0, -y - (v - 0.5) * 9 * t + 7 * sin(t * 1.5 + y)) for t in range(7 if y < 150 else 6)])
        for i, (_, _, v) in enumerate(scatter(4, VIEW, 12))
        for y in [12 + i * 13]
    ]
    return path("M0 0V-122Q4 -178 61 -182V0Z", down("#20101c", "#381838"), 0.94) + join(stems)


def keystone(awake: bool) -> str:
    def eye(x: float) -> str:
        if awake:
            return (
                glow(x, -6, 15, GOLD, 1)
                + ellipse(x, -6, 6, 4.6, "#fff4c0", ink=1)
                + circle(x, -5, 2, INK)
                + line(f"M{x - 7} {-14 + x / 5}l14 {-x / 3}", INK, 2)
            )
        return line(f"M{x - 6} -6q6 5 12 0", INK, 1.6) + line(f"M{x - 7} -13h14", "#6c5060", 2)

    return join(
        [
            [
                leaf(side * 20, y, 21, side * a, mix("#98a058", "#c8a880", i / 3), "#584840", 0.4)
                for side in (-1, 1)
                for i, (y, a) in enumerate(((-20, 50), (-6, 85), (10, 115)))
            ],
            solid("M-28 -30H28L21 22Q0 38 -21 22Z", STONE, glow(-10, -32, 26, "#88a048", 0.9, 12), ink=1.3),
            eye(-11),
            eye(11),
            path("M-2 -8L-6 8Q0 12 6 8L2 -8", "#d8b898", ink=1),
            ellipse(0, 21, 6, 4, "#381c30", ink=1) if awake else line("M-6 22q6 -3 12 0", INK, 1.4),
            path("M0 11Q-14 9 -19 21Q-8 20 0 15Q8 20 19 21Q14 9 0 11Z", "#88984c", ink=0.8),
        ]
    )


def pictures() -> Iterator[Picture]:
    yield Picture("murmur/gate", VIEW, backdrop())
    yield Picture(
        "murmur/gate_front",
        (0, 370, 800, 80),
        [stone(30, 456, 50, UMBER, "#582c34"), tuft(92, 454, 30, UMBER), foliage(2, (690, 446, 120, 14), 30, 34, UMBER, "#481c28")],
    )
    yield Picture("props/thorns", (0, -190, 92, 190), thorns())
    for state, awake in (("asleep", False), ("awake", True)):
        yield Picture(f"props/keystone_{state}", (-44, -40, 88, 76), keystone(awake))
    yield Picture("portraits/gate", (-40, -40, 80, 80), [rect(-40, -40, 80, 80, down("#8c3838", "#e88840")), keystone(True)])
    yield Picture(
        "portraits/tree",
        (-34, -48, 68, 68),
        [
            rect(-34, -48, 68, 68, across("#382838", "#7c5c58", "#382838")),
            line("M-26 -48V20M24 -48V20M-17 -10V20M16 -14V20", UMBER, 1.4, 0.4),
            knothole(0, 0, "#c89878"),
        ],
    )
    yield Picture("props/leaf", (-8, -8, 16, 16), leaf(-6, 4, 15, 55, "#ffffff", "#a08070", 0.4))
