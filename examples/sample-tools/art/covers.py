"""The title picture, the logo, the icon, the map, and space as seen in flight."""

from collections.abc import Iterator

from .cast import Pose
from .murmur import rune
from .scenery import cloud, planet, scatter, sparkle, stars, stone, vignette
from .svg import INK, VIEW, Picture, across, arch, at, circle, clip, down, ellipse, glow, join, line, outward, oval, path, rect
from .things import PAPER, RED, envelope, shuttle
from .vesper import lighthouse
from .wren import wren_head

LETTERS = {
    "T": (36, "M0 0H36M18 0V52"),
    "H": (34, "M0 0V52M34 0V52M0 26H34"),
    "E": (29, "M29 0H0V52H29M0 26H23"),
    "L": (28, "M0 0V52H28"),
    "A": (40, "M0 52L20 0L40 52M7 37H33"),
    "P": (31, "M0 52V0H15a16 16 0 0 1 0 32H0"),
    "O": (50, oval(25, 26, 25, 26.5)),
    "S": (32, "M30 5C20 -4 1 -1 1 13C1 29 32 22 32 38C32 54 10 56 0 46"),
}


def word(text: str, colour: str) -> str:
    x, shadows, faces = 0, [], []
    for letter in text:
        width, d = LETTERS[letter]
        shadows.append(at(x + 2, 5, line(d, "#b8304c", 12, ink=2.5)))
        faces.append(at(x, 0, line(d, colour, 12)))
        x += width + {"L": 15, "A": 6, "P": 15, "S": 15}.get(letter, 18)
    return join([shadows, faces])


def logo() -> str:
    waves = [line(f"M150 {y}q14 -9 28 0t28 0t28 0", "#ffb84d", 3.4) for y in (26, 38, 50)]
    return at(
        14,
        26,
        at(6, 18, word("THE", "#ffb84d"), s=0.6),
        at(-28, -4, waves),
        at(244, 30, line(oval(0, 0, 27), "#ffb84d", 3.4), envelope(32), turn=12),
        at(8, 78, word("LATE", PAPER), s=1.34),
        at(8, 174, word("POST", PAPER), s=1.24),
        turn=-4,
    )


def flying(flicker: float, patched: bool = True) -> str:
    """The shuttle in flight, with Wren at the controls."""
    flames = [
        path(f"M8 {102 - w}Q{-length * 0.4} {102 - w * 1.3} {-length} 102Q{-length * 0.4} {102 + w * 1.3} 8 {102 + w}Z", fill)
        for w, length, fill in (
            (27, 130 + flicker, across("#ff487000", "#ff6848")),
            (19, 92 - flicker, across("#ff9040", "#ffc858")),
            (10, 52 + flicker, "#fffbe0"),
        )
    ]
    return join([glow(-24, 102, 84, "#ff9848", 0.7, 62), flames, shuttle(patched, landed=False, pilot=at(238, 80, wren_head(Pose()), s=0.85))])


def space() -> str:
    return join(
        [
            rect(0, 0, 800, 450, down("#0c0a2c", "#241850 .55", "#58246c")),
            glow(620, 250, 380, "#c8487c", 0.45, 220),
            glow(420, 90, 300, "#3868c8", 0.35, 130),
            glow(760, 60, 220, "#38c8b0", 0.25, 130),
            stars(11, (0, 0, 800, 620), 380),
        ]
    )


def title() -> str:
    letters = [
        at(x, y, envelope(w), turn=a) for x, y, w, a in ((402, 232, 19, -30), (366, 268, 14, 20), (452, 372, 20, 14), (350, 216, 10, 50), (396, 402, 12, -12))
    ]
    vesper = at(
        636,
        136,
        glow(0, -24, 120, "#88c8ff", 0.55),
        circle(0, 0, 44, outward("#e8f4ff", "#7c9ce0 .55", "#28307c", x=0.3, y=0.25, r=0.85)),
        clip(oval(0, 0, 44), [ellipse(x, y, 8 + v * 12, 2 + v * 3, "#3858a8", 0.4) for x, y, v in scatter(2, (-40, -26, 80, 64), 9)]),
        at(0, 0, at(0, -40, lighthouse(False), s=0.19), stone(-13, -40, 7, "#5c6cb0", "#ffffff"), turn=-8),
    )
    ochre = oval(640, 900, 520)
    return join(
        [
            space(),
            planet(440, 140, 22, "#88f0c0", "#288c88", "#141848"),
            vesper,
            line(ochre, "#ff9868", 46, 0.08),
            line(ochre, "#ff9868", 24, 0.14),
            line(ochre, "#ffd0a0", 7, 0.5),
            clip(
                ochre,
                rect(300, 378, 500, 80, down("#ffc480", "#e8705c", "#8c3460")),
                [path(f"M{x} {y}q40 -12 {80 + v * 60} -2q-50 0 {-80 - v * 60} 2Z", "#9c3860", 0.4) for x, y, v in scatter(5, (340, 392, 440, 58), 22)],
                cloud(560, 410, 130, "#fff0e0", "#ffc8a8"),
                cloud(740, 424, 150, "#fff0e0", "#ffc8a8"),
            ),
            path("M420 308Q310 360 130 450H250Q350 374 426 324Z", across("#ffb88800", "#ffc898"), 0.25),
            letters,
            at(412, 226, flying(0, patched=False), s=0.9, turn=-15),
            rect(0, 0, 400, 450, across("#0c0a2c99", "#0c0a2c00")),
            vignette("#080620", 0.4),
        ]
    )


def round_map() -> str:
    ink = "#5c4038"

    def tree(x: float, y: float, v: float) -> str:
        return at(
            x,
            y,
            line("M0 0v14", ink, 2),
            path("M-13 2Q-20 -10 -9 -14Q-6 -27 6 -21Q19 -20 15 -8Q21 3 8 4Z", "#6c9c78" if v > 0.4 else "#4c8474"),
            line("M-13 2Q-20 -10 -9 -14Q-6 -27 6 -21Q19 -20 15 -8Q21 3 8 4Z", ink, 1.2),
            s=0.8 + v * 0.4,
        )

    # No trees are drawn over these: the places, the landmarks and the compass.
    stops = ((90, 88), (136, 270), (600, 316), (544, 140), (136, 315), (330, 333), (544, 333), (330, 189), (544, 189), (544, 84))
    trees = [
        tree(x, y, v)
        for x, y, v in sorted(scatter(3, (60, 66, 680, 330), 190), key=lambda p: p[1])
        if all(abs(x - a) > 62 or abs(y - b) > 50 for a, b in stops)
        and not (120 < x < 560 and abs(y - 330) < 30)
        and not (320 < x < 560 and 160 < y < 340 and (abs(y - 189) < 28 or abs(x - 330) < 26 or abs(x - 544) < 26))
    ]
    return join(
        [
            rect(0, 0, 800, 450, "#0c2434"),
            rect(20, 16, 760, 418, outward("#f8e8c0", "#d8b480", r=0.75), 8),
            line("M34 30H766V420H34Z", ink, 1.4, 0.7),
            line("M273 16V434M526 16V434M20 225H780", "#a88458", 1.2, 0.4),
            trees,
            line("M136 315Q230 350 330 333T544 333Q560 260 544 189T544 100M330 333Q312 260 330 189Q440 170 544 189", "#b8403c", 3, dash="8 7"),
            at(84, 244, shuttle(), s=0.32),
            [at(x, 296, line("M0 0V-30", PAPER, 4, ink=1), line("M-2 -8h3M0 -17h2", ink, 1.2), circle(0, -34, 9, "#b8cc78", ink=1)) for x in (300, 318)],
            ellipse(600, 316, 36, 15, "#78bcc8", ink=1),
            [at(x, y, rune("#d89028"), s=1.3) for x, y in ((352, 310), (512, 308), (356, 160))],
            line(arch(524, 132, 40, 44), "#7c3c78", 6, ink=1),
            tree(544, 84, 3.2),
            at(304, 176, rect(-4, -8, 8, 16, PAPER, ink=1), path("M-16 -6Q0 -32 16 -6Z", RED, ink=1)),
            at(90, 88, circle(0, 0, 34, "#f0dcb0"), line(oval(0, 0, 24), ink, 1.2), sparkle(0, 0, 32, ink), sparkle(0, 0, 12, RED)),
        ]
    )


def pictures() -> Iterator[Picture]:
    yield Picture("ui/title", VIEW, title())
    yield Picture("ui/logo", (0, 0, 320, 284), logo())
    yield Picture("ui/map", VIEW, round_map())
    yield Picture(
        "ui/icon",
        (0, 0, 512, 512),
        [
            rect(0, 0, 512, 512, down("#241a52", "#8c3470 .55", "#ff9860")),
            at(0, 0, stars(2, (0, 0, 170, 110), 26), s=3),
            glow(256, 270, 250, "#ffc878", 0.6),
            rect(176, 360, 130, 70, "#3a1f38"),
            at(246, 286, wren_head(Pose()), s=7.2),
            line("M150 424Q250 462 336 420", "#e8503f", 46, ink=8),
            path("M150 452Q250 490 340 448L366 512H122Z", "#3277b8", ink=8),
            line("M150 424Q250 462 336 420", "#e8503f", 44),
            circle(290, 492, 9, "#ffd060"),
            line("M268 478V512", INK, 5, 0.5),
        ],
    )
    streaks = [line(f"M{x} {y}l{40 + v * 110} {-4 - v * 11}", "#d8d0ff", 0.6 + v, 0.12 + v * 0.25) for x, y, v in scatter(6, (-80, 0, 860, 460), 46)]
    yield Picture(
        "space/flight",
        VIEW,
        [
            space(),
            planet(640, 350, 92, "#ffc8a0", "#d86888", "#281850", "#ffdcb8"),
            planet(130, 90, 15, "#88f0c0", "#288c88", "#141848"),
            streaks,
            vignette("#080620", 0.5),
        ],
    )
    yield Picture("props/falling", (-146, -14, 476, 200), flying(0, patched=False))
    for i, flicker in enumerate((-10, 0, 10)):
        yield Picture(f"props/flying{i}", (-146, -14, 476, 200), at(0, 8 + i * 0.8, flying(flicker), turn=-5))
