"""Wood's Edge: silver birches and bluebells, in the last of the light."""

from collections.abc import Iterator
from random import Random

from .scenery import cloud, foliage, hills, leaf, planet, scatter, stars, stones, tuft, vignette
from .svg import VIEW, Picture, across, at, circle, down, ellipse, glow, join, line, mix, path, rect, solid
from .woodland import BLACK, ferns, knothole, lawn, stepping_stone

HAZE, DARK = "#9cc8b4", "#0c2c38"


def birch(x: float, base: float, w: float, haze: float, lean: float = 0) -> str:
    rng, half = Random(int(x * 3 + w)), w / 2
    bark, scar = mix("#fff4e0", HAZE, haze), mix("#2c2c48", HAZE, haze)
    d = f"M{x - half * 1.5} {base}Q{x - half} {base - w * 0.3} {x - half} {base - w}Q{x - half} {base / 2} {x - half * 0.7 + lean} 0h{w * 0.7}Q{x + half} {base / 2} {x + half} {base - w}Q{x + half} {base - w * 0.3} {x + half * 1.5} {base}Q{x} {base + w / 6} {x - half * 1.5} {base}Z"
    scars = [
        leaf(x + side * half * 1.1 + lean * (1 - y / base) ** 2, y, w * rng.uniform(0.3, 0.75), -side * rng.uniform(82, 98), scar, fat=0.16)
        for y in range(rng.randint(4, 20), int(base), int(9 + w * 0.3))
        if w < 50 or not 232 < y < 304
        for side in [rng.choice((-1, 1))]
    ]
    fork = rng.uniform(0.3, 0.45) * base
    side = rng.choice((-1, 1))
    bough = line(f"M{x + lean * 0.4} {fork}q{side * w * 1.3} {-w} {side * w * 2.2} {-fork * 0.8}", mix(bark, scar, 0.3), w / 5)
    shade = across(bark, f"{bark} .35", mix(bark, mix("#48548c", HAZE, haze), 0.65))
    return (bough if w < 50 else "") + solid(d, shade, scars, rect(x - w * 2, 0, w * 4, base * 0.6, down(mix("#283860", HAZE, haze * 0.6), "#28386000"), o=0.7))


def bluebells(seed: int, area: tuple[float, float, float, float], count: int) -> str:
    def stalk(x: float, y: float, v: float) -> str:
        bells = [ellipse(3 + i * 1.8, -15 + i * i * 0.9, 1.7, 2.5, mix("#6868e8", "#c8b8ff", v)) for i in range(3)]
        return at(x, y, line("M0 0Q-2 -18 5 -17", "#2c7060", 1), bells, s=0.45 + (y - 280) / 190, flip=v > 0.5)

    return join(stalk(*p) for p in sorted(scatter(seed, area, count), key=lambda p: p[1]))


def fence() -> str:
    posts = [rect(x, y, 8, h, across("#c8a888", "#5c4858"), 2) for x, y, h in ((6, 300, 56), (62, 292, 52), (112, 288, 44), (154, 284, 38))]
    return line("M-10 316L158 292M-10 338L158 308", "#7c6468", 5) + line("M-10 314L158 290M-10 336L158 306", "#e8c8a0", 1.2) + join(posts)


def backdrop() -> str:
    far = [birch(x, 286 + v * 6, 5 + v * 5, 0.75, v * 24 - 12) for x, _, v in scatter(3, (290, 0, 520, 1), 26)]
    middle = [birch(x, 300, w, 0.42, lean) for x, w, lean in ((305, 13, -22), (452, 12, 10), (528, 15, -8), (575, 10, 14), (640, 16, 6), (785, 15, -6))]
    return join(
        [
            rect(0, 0, 800, 300, down("#1c2458", "#4c5c98 .35", "#98b8b4 .68", "#ffe8b0")),
            stars(5, (0, 0, 330, 170), 60),
            planet(120, 132, 38, "#ffd0b0", "#d888a0", "#48548c", "#ffe8d0"),
            glow(90, 270, 280, "#fff0b8", 0.8, 120),
            cloud(70, 206, 190, "#a898c0", "#ffe8c8"),
            cloud(250, 180, 130, "#8888b8", "#e8d8d0", 0.6),
            hills(4, 262, 26, "#94b4b0"),
            hills(9, 282, 20, "#68a098"),
            rect(250, 0, 550, 300, across("#3c788000", "#3c7880cc .45", "#143c50")),
            glow(400, 250, 110, "#e8ffd0", 0.7),
            far,
            path("M0 286Q200 274 420 288T800 284V450H0Z", down("#a8cc88", "#58a078 .3", "#1c5458")),
            [glow(x, y, r, "#7878f0", 0.7, r / 5) for x, y, r in ((560, 306, 150), (250, 312, 110), (720, 330, 120))],
            middle,
            path("M392 286H408Q420 340 470 378Q640 372 800 380V424Q400 440 0 426V382Q200 372 336 378Q384 340 392 286Z", down("#f0e8b0", "#b8b888"), 0.55),
            [stepping_stone(400, y, r) for y, r in ((304, 7), (322, 11), (346, 15))],
            [path(f"M{x - w / 2} 336h{w}l{w + 150} 50h{-w * 1.6}Z", down("#14405077", "#14405000")) for x, w in ((338, 22), (470, 24), (700, 56))],
            fence(),
            birch(338, 334, 22, 0.1, 26),
            birch(470, 336, 24, 0.1, -30),
            birch(706, 356, 62, 0, 14),
            knothole(700, 282, "#b8a8a8"),
            foliage(2, (250, -14, 570, 84), 420, 17, "#2c6460", "#88b868", 180),
            [foliage(int(x), (x, 40, 34, 70 + v * 50), 34, 11, "#d8e078", "#58986c", 180) for x, _, v in scatter(8, (260, 0, 520, 1), 11)],
            bluebells(1, (170, 296, 170, 66), 70),
            bluebells(2, (465, 296, 335, 72), 170),
            [tuft(x, y, 8 + v * 12, mix("#2c7868", "#c8e090", v), 5) for x, y, v in scatter(6, (0, 340, 350, 34), 26) + scatter(7, (0, 430, 800, 22), 40)],
            [stepping_stone(x, 416 + v * 6, 9 + v * 9) for x, _, v in scatter(21, (0, 0, 800, 1), 7)],
            stones(4, (0, 380, 800, 44), 30, "#4c7c6c", "#d8e0b0", 3),
            lawn(5, (0, 372, 320, 8), 22) + lawn(6, (490, 372, 310, 8), 22) + lawn(7, (0, 426, 800, 8), 60),
            [leaf(x, y, 7, v * 360, "#d8e078", fat=0.4) for x, y, v in scatter(14, (260, 378, 540, 46), 26)],
            [circle(x, y, 1.6, "#fffbe8") for x, y, _ in scatter(11, (0, 330, 330, 44), 22)],
            vignette(BLACK, 0.45),
        ]
    )


def signpost() -> str:
    def arm(y: float, turn: float, flip: bool) -> str:
        return at(0, y, path("M-16 -8H32L43 0L32 8H-16Z", "#f0d8a8", ink=1.2), line("M-10 -2h22m4 0h12M-10 3h30", "#7c5868", 1.5), turn=turn, flip=flip)

    notice = at(
        0,
        -66,
        rect(-17, -18, 34, 38, "#fff3dc", 1, ink=1),
        line("M-11 -11h22", "#e0453f", 2.4),
        line("M-12 -4h24M-12 0h21M-12 4h24M-12 8h22M-12 12h24M-12 16h12", "#7c5868", 1),
        turn=-4,
    )
    return join(
        [
            ellipse(0, 0, 20, 3, BLACK, 0.3),
            rect(-4, -138, 8, 138, across("#c89868", "#7c5048"), 2, ink=1.2),
            arm(-122, -6, False),
            arm(-102, 4, True),
            notice,
            tuft(2, 2, 14, "#58a078"),
        ]
    )


def pictures() -> Iterator[Picture]:
    yield Picture("murmur/edge", VIEW, backdrop())
    grasses = [tuft(x, 456, h, DARK, 9) for x, h in ((20, 62), (66, 40), (112, 24), (700, 26), (744, 44))]
    yield Picture("murmur/edge_front", (0, 370, 800, 80), [grasses, ferns(800, 470, 84, BLACK, DARK)])
    yield Picture("props/signpost", (-48, -142, 96, 146), signpost())
    yield Picture(
        "props/fern", (-66, -86, 132, 90), [glow(0, -34, 50, "#7dffd8", 0.3), ferns(0.8, 1, 80, "#0c3c40", "#0c3c40"), ferns(0, 0, 78, "#58c888", "#c0ffb0")]
    )
