"""Toadstool Corner: a village street of three houses, in plum and rose."""

from collections.abc import Iterator

from .scenery import BRASS, foliage, hills, lantern, scatter, stars, tuft, vignette
from .svg import INK, VIEW, Picture, across, arch, at, circle, down, ellipse, glow, join, line, mix, outward, path, polyline, rect, solid
from .things import PAPER, RED
from .woodland import GOLD, MINT, PINK, knothole, mushroom, sprouts, trunk

PLUM = "#1c0c2c"


def window(x: float, y: float, r: float) -> str:
    return join(
        [
            glow(x, y, r * 3.4, GOLD, 0.6),
            circle(x, y, r + 2.5, "#8c4848"),
            circle(x, y, r, outward("#fff4c0", "#ffac48")),
            line(f"M{x - r} {y}h{2 * r}M{x} {y - r}v{2 * r}", "#8c4848", 1.6),
        ]
    )


def house(x: float, w: float, h: float, r: float, colour: str, door: str, tilt: float, windows: list[tuple[float, float, float]]) -> str:
    """Stands at y 346. The plate over its door is left blank for a sign."""
    walls = f"M{-w} 0Q{-w * 1.15} {-h * 0.45} {-w * 0.62} {-h}H{w * 0.62}Q{w * 1.15} {-h * 0.45} {w} 0Q0 8 {-w} 0Z"
    roof = f"M{-r} 0Q{-r * 0.9} {-r * 0.72} 0 {-r * 0.76}Q{r * 0.9} {-r * 0.72} {r} 0Q0 {-r * 0.14} {-r} 0Z"
    spots = [
        ellipse(a * r, b * r, k * r, k * r * 0.66, "#fff0e8", 0.92)
        for a, b, k in ((-0.62, -0.24, 0.13), (-0.3, -0.55, 0.14), (-0.08, -0.24, 0.1), (0.25, -0.56, 0.1), (0.48, -0.26, 0.15), (0.84, -0.16, 0.07))
    ]
    gills = [line(f"M{r * k / 22} {r * 0.1}L{r * k / 8} {r * 0.17 * (1 - (k / 8) ** 2) ** 0.5}", "#a85868", 1, 0.6) for k in range(-8, 9)]
    return at(
        x,
        346,
        ellipse(6, 2, w * 1.35, 8, PLUM, 0.45),
        at(0, -h, rect(r * 0.42, -r * 0.86, 11, r * 0.4, across("#b8a0b8", "#584868")), rect(r * 0.42 - 3, -r * 0.88, 17, 5, "#483858", 2), turn=tilt),
        at(0, -h, ellipse(0, 0, r * 0.98, r * 0.2, down("#884060", "#ffc8a8")), gills, turn=tilt),
        solid(
            walls,
            across("#fff0dc", "#f0ccb8 .5", "#986c8c"),
            rect(-w * 2, -h, w * 4, 40, down("#58204899", "#58204800")),
            rect(-w * 2, -12, w * 4, 20, "#58386c", o=0.45),
        ),
        at(0, -h, solid(roof, outward(mix(colour, "#ffffff", 0.25), colour, mix(colour, PLUM, 0.55), x=0.3, y=0.25, r=0.9), spots), turn=tilt),
        [window(*it) for it in windows],
        path(arch(-23, -72, 46, 74), "#7c4048"),
        solid(arch(-19, -68, 38, 70), across(mix(door, "#ffffff", 0.15), mix(door, PLUM, 0.35)), line("M-9 -70V2M1 -70V2M10 -70V2", PLUM, 1, 0.3), ink=1),
        rect(-10, -44, 20, 7, BRASS, 1.5, ink=0.8),
        line("M-7 -40.5H7", INK, 1.5),
        circle(12, -26, 2.4, GOLD, ink=0.7),
        rect(-13, -92, 26, 17, "#2a3260", 5, ink=0.8),
        ellipse(0, 4, 28, 4.5, down("#c8a8b8", "#684868")),
    )


def distant(x: float, h: float, r: float, lean: float) -> str:
    """A giant toadstool against the sky."""
    stem = f"M{-r / 4} 0Q{-r / 8} {-h / 2} {lean - r / 8} {-h}h{r / 4}Q{r / 8} {-h / 2} {r / 4} 0Z"
    roof = f"M{-r} 0Q{-r * 0.85} {-r * 0.6} 0 {-r * 0.62}Q{r * 0.85} {-r * 0.6} {r} 0Q0 {r * 0.22} {-r} 0Z"
    spots = [ellipse(px, py, 3 + v * 7, 2 + v * 4, "#b868a8", 0.35) for px, py, v in scatter(int(x), (-r * 0.8, -r * 0.55, r * 1.6, r * 0.45), 9)]
    return at(x, 316, path(stem, down("#582868", "#8c3c74")), at(lean, -h, solid(roof, down("#502468", "#74307c"), spots), turn=lean / 2))


def washing() -> str:
    def rope(t: float) -> tuple[float, float]:
        return 470 + 302 * t, 196 - 40 * t + 110 * t * (1 - t)

    sock = "M-4 0H4V13Q10 14 9 19H-4Z"
    vest = "M-9 0h5q4 5 8 0h5V22H-9Z"
    clothes = [
        at(*rope(t), path(d, colour), line("M0 -3v5", "#e8c8a0", 1.6))
        for t, d, colour in ((0.1, sock, MINT), (0.17, sock, RED), (0.72, vest, PAPER), (0.84, sock, GOLD))
    ]
    return line(polyline(rope(i / 14) for i in range(15)), "#e8c8c8", 1, 0.7) + join(clothes)


def backdrop() -> str:
    cobbles = [
        ellipse(x + row % 2 * size + v * 6, 352 + row * (5.5 + row * 0.5), size * (0.78 + v * 0.16), size * 0.24, mix("#684070", "#c88898", v * 0.7), 0.6)
        for row in range(10)
        for size in [9 + row * 1.3]
        for i, (_, _, v) in enumerate(scatter(row, VIEW, int(410 / size) + 1))
        for x in [i * size * 2 - 6]
    ]
    bulbs = [lantern(x, y + 8, 4, (GOLD, PINK, MINT)[i % 3], y) for i in range(1, 12) for t in [i / 12] for x, y in [(40 + 720 * t, 56 + 190 * t * (1 - t))]]
    return join(
        [
            rect(0, 0, 800, 340, down("#180c34", "#48205c .45", "#a84878 .8", "#f08888")),
            stars(9, (0, 0, 800, 190), 90),
            [distant(*it) for it in ((215, 230, 90, -12), (560, 190, 84, 14), (690, 110, 50, -8), (100, 130, 50, 4))],
            hills(3, 312, 26, "#74346c"),
            [
                mushroom(x, 320, h, r, "#d85888") + glow(x, 310, 9, GOLD, 1) + circle(x, 310, 1.8, "#fff0b0")
                for x, h, r in ((520, 34, 20), (562, 24, 14), (640, 44, 24), (688, 26, 15))
            ],
            foliage(4, (0, 326, 800, 12), 150, 18, "#381c50", "#88488c"),
            path("M0 338Q400 326 800 338V450H0Z", down("#7c4878", "#502c60 .4", "#281840")),
            cobbles,
            line("M40 56Q400 151 760 56", PLUM, 1.2),
            bulbs,
            washing(),
            house(305, 56, 178, 104, "#e8404c", "#38988c", 3, [(-20, -128, 11), (24, -116, 8)]),
            house(166, 50, 128, 80, "#f09040", "#5868c8", -7, [(-32, -84, 7), (33, -60, 6)]),
            house(428, 41, 112, 62, "#a868e0", "#e8b040", 9, [(29, -78, 5)]),
            [glow(x, 372, 70, GOLD, 0.3, 16) for x in (166, 305, 428)],
            [line(f"M{x} 348v-20", "#e8d0d8", 4) for x in (*range(222, 250, 8), *range(366, 388, 8), *range(478, 530, 8))],
            line("M220 335h28M364 335h20M476 335h52", "#b898b0", 2),
            trunk(44, 368, 68, "#3c2450", PINK, 5),
            knothole(52, 288, "#a8689c"),
            trunk(790, 340, 44, "#2c1844", PINK, 2),
            foliage(6, (-10, -20, 820, 44), 190, 28, "#48205c", PLUM, 180),
            sprouts(104, 366, GOLD),
            sprouts(738, 350, PINK),
            [tuft(x, 348, 9 + v * 8, "#a8609c", 5) for x, _, v in scatter(5, (480, 0, 320, 1), 12)],
            vignette(PLUM, 0.6),
        ]
    )


def resident() -> str:
    """Two eyes behind a letterbox."""
    eyes = [ellipse(x, 48, 11, 9, "#fffbe8") + circle(x + 4, 49, 4.6, INK) + path(f"M{x - 12} 38h24v7h-24Z", PLUM) for x in (34, 62)]
    return join(
        [
            rect(0, 0, 96, 96, across("#c86858", "#7c3850")),
            line("M24 0V96M48 0V96M72 0V96", PLUM, 1.4, 0.35),
            rect(6, 26, 84, 42, BRASS, 6, ink=1.4),
            rect(13, 36, 70, 25, PLUM, 4),
            eyes,
        ]
    )


def pictures() -> Iterator[Picture]:
    yield Picture("murmur/post", VIEW, backdrop())
    caps = [
        path(f"M{x - 4} 452V{y}h8V452ZM{x - r} {y}q{r} {-r * 1.3} {2 * r} 0Z", PLUM)
        for x, y, r in ((26, 420, 34), (76, 438, 19), (770, 428, 28), (728, 442, 15))
    ]
    yield Picture("murmur/post_front", (0, 370, 800, 80), [caps, tuft(110, 454, 20, PLUM), tuft(700, 454, 18, PLUM)])
    yield Picture("portraits/resident", (0, 0, 96, 96), resident())
