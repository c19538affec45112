"""What grows on Murmur: teal darkness, lit from inside by mint, violet and gold."""

from math import cos, pi, sin
from random import Random

from .scenery import foliage, frond, leaf, scatter, tuft
from .svg import Box, across, at, circle, curve, down, ellipse, glow, join, line, mix, path, solid

MINT, VIOLET, PINK, GOLD, BLACK = "#7dffd8", "#b07cff", "#ff8fc8", "#ffe08a", "#04121f"
GLOOM = down("#061428", "#0b3a4c .4", "#1c7c7c .75", "#58c4a4")


def trunk(x: float, base: float, w: float, fill: str, rim: str = "", seed: int = 0) -> str:
    """A tree from the top of the picture to its roots at `base`."""
    rng, half = Random(seed or int(x + w)), w / 2
    bend = rng.uniform(-0.35, 0.35) * w
    d = (
        f"M{x - half * 2.3} {base}Q{x - half} {base - w * 0.25} {x - half} {base - w * 1.1}C{x - half + bend} {base * 0.5} {x - half * 0.6} {base * 0.3} {x - half * 1.5} 0"
        f"H{x - half * 0.2}Q{x} {base * 0.14} {x + half * 0.6} 0H{x + half * 1.7}C{x + half * 0.6} {base * 0.3} {x + half + bend} {base * 0.5} {x + half} {base - w * 1.1}"
        f"Q{x + half} {base - w * 0.25} {x + half * 2.3} {base}Q{x + half} {base + 3} {x + half * 0.5} {base - w * 0.1}Q{x} {base + w * 0.16} {x - half * 0.5} {base - w * 0.1}Q{x - half} {base + 3} {x - half * 2.3} {base}Z"
    )
    if not rim:
        return path(d, fill)
    bark = [
        line(
            f"M{x + k * half * 1.7} {base}Q{x + k * half} {base - w * 0.4} {x + k * half + bend * 0.3} {base * 0.6}T{x + k * half * 1.2} 0",
            BLACK if k < 0.4 else rim,
            rng.uniform(1, 2.6),
            0.35,
            dash=f"{rng.randint(40, 90)} 14",
        )
        for k in (-0.7, -0.4, -0.1, 0.2, 0.5, 0.75)
    ]
    return solid(d, across(mix(fill, BLACK, 0.5), f"{fill} .5", f"{mix(fill, rim, 0.55)} .76", fill), bark, glow(x, base, w * 1.2, "#38b080", 0.6, w * 0.6))


def knothole(x: float, y: float, rim: str) -> str:
    """Where an old tree mutters, under two sleepy knots."""
    return at(
        x,
        y,
        [line(f"M{side * 11 - 6} -27q6 6 12 0", BLACK, 2, 0.65) + line(f"M{side * 11 - 7} -35q7 -4 14 0", rim, 1.6, 0.6) for side in (-1, 1)],
        ellipse(0, 0, 11, 15, rim, 0.7),
        ellipse(0, 1, 7.5, 11, down(BLACK, "#381c30")),
    )


def mushroom(x: float, y: float, h: float, r: float, colour: str, lean: float = 0) -> str:
    top, stem = y - h, r * 0.14
    cap = f"M{-r} 0Q{-r * 0.85} {-r * 0.62} 0 {-r * 0.64}Q{r * 0.85} {-r * 0.62} {r} 0Q0 {-r * 0.16} {-r} 0Z"
    spots = (
        [
            ellipse(px, py, r * (0.04 + v * 0.07), r * (0.03 + v * 0.04), "#fff4f8", 0.8)
            for px, py, v in scatter(int(x), (-r * 0.8, -r * 0.58, r * 1.6, r * 0.42), 11)
        ]
        if r > 10
        else []
    )
    gills = (
        [line(f"M0 {r * 0.04}L{r * k / 6} {r * 0.13 * (1 - (k / 6) ** 2) ** 0.5}", mix(colour, BLACK, 0.2), 0.8, 0.6) for k in range(-6, 7)] if r > 20 else []
    )
    return join(
        [
            glow(x + lean, top + r * 0.1, r * 2, colour, 0.5),
            at(x + lean, top, ellipse(0, 0, r * 0.98, r * 0.17, mix(colour, "#ffffff", 0.65)), gills, turn=lean / 3),
            path(
                f"M{x - stem * 1.7} {y}Q{x - stem} {y - h * 0.5} {x + lean - stem * 0.8} {top}h{stem * 1.6}Q{x + stem} {y - h * 0.5} {x + stem * 1.7} {y}Q{x} {y + stem * 0.6} {x - stem * 1.7} {y}Z",
                down(mix(colour, "#ffffff", 0.6), "#5c8ca0 .5", "#245064"),
            ),
            at(x + lean, top, solid(cap, down(mix(colour, "#281860", 0.55), colour), spots), turn=lean / 3),
        ]
    )


def sprouts(x: float, y: float, colour: str) -> str:
    return mushroom(x, y, 14, 8, colour, -2) + mushroom(x + 11, y + 2, 8, 5.5, colour, 2) + mushroom(x - 10, y + 3, 6, 4, colour)


def vine(x: float, length: float, colour: str, bulb: str = "") -> str:
    points = [(x + 4 * sin(y / 17 + x), float(y)) for y in range(0, int(length), 13)]
    leaves = [leaf(px, py, 13, 125 if i % 2 else -125, colour, fat=0.4) for i, (px, py) in enumerate(points)]
    tip_x, tip_y = points[-1]
    return join(
        [
            line(curve(points), colour, 1.4),
            leaves,
            [glow(tip_x, tip_y + 5, 20, bulb, 0.8), ellipse(tip_x, tip_y + 5, 3, 4.6, mix(bulb, "#ffffff", 0.6))] if bulb else "",
        ]
    )


def ferns(x: float, y: float, size: float, dark: str, light: str) -> str:
    return join(frond(x, y, size * (1 - abs(a) / 300), a, a * 1.1, mix(light, dark, abs(a) / 60), 9) for a in (-55, 52, -28, 26, -5))


def depths(seed: int, width: float, horizon: float) -> str:
    """Three ranks of trunks, fading into the mist."""
    ranks = ((7, 12, "#2c8c84", "#12485c", 0), (5, 20, "#1a6870", "#0c3048", 10), (3, 30, "#104858", "#081e34", 20))
    rng = Random(seed)
    return join(
        trunk((i + rng.uniform(0.2, 0.8)) * 400 / count, horizon + dy, w * rng.uniform(0.7, 1.2), down(high, low))
        for count, w, low, high, dy in ranks
        for i in range(int(count * width / 400))
    )


def lawn(seed: int, area: Box, count: int) -> str:
    return join(
        tuft(x, y, 6 + v * 9, mix("#14585c", "#58c890", v), 5) if v > 0.22 else glow(x, y, 6, MINT if v > 0.1 else PINK, 0.7) + circle(x, y, 1.2, "#f0fff8")
        for x, y, v in scatter(seed, area, count)
    )


def stepping_stone(x: float, y: float, r: float) -> str:
    return ellipse(x, y + 1.5, r, r * 0.3, "#14404c") + ellipse(x, y, r, r * 0.28, down("#88b8a8", "#4c8488"))


def water(x: float, y: float, rx: float, ry: float) -> str:
    def shore(dy: float) -> str:
        wobble = [(i * pi / 6, 1 + 0.1 * sin(i * pi / 2 + 1) + 0.05 * sin(i * pi * 5 / 6)) for i in range(12)]
        points = [(x + rx * k * cos(a), y + dy + ry * k * sin(a)) for a, k in wobble]
        start = ((points[-1][0] + points[0][0]) / 2, (points[-1][1] + points[0][1]) / 2)
        return curve([start, *points, points[0]]).rpartition("L")[0] + "Z"

    pads = [ellipse(x + rx * a, y + ry * b, rx * 0.12, ry * 0.14, "#2c9c70") for a, b in ((-0.55, 0.2), (-0.3, 0.52), (0.5, -0.25))]
    return join(
        [
            glow(x, y, rx * 1.12, "#58e0e0", 0.5, ry * 1.3),
            path(shore(-2.5), "#124450"),
            path(shore(1), down("#14587c", "#48c8d0")),
            glow(x, y + ry * 0.2, rx, "#b0fff8", 0.6, ry),
            [line(f"M{px} {py}h{8 + v * 16}", "#e8ffff", 1, 0.6) for px, py, v in scatter(int(x), (x - rx * 0.6, y - ry * 0.55, rx, ry * 1.2), 8)],
            pads,
            [leaf(x - rx * 0.55, y + ry * 0.18, 9, a, "#ffc0e0", fat=0.4) for a in (-60, 60, -25, 25, 0)],
            [tuft(x + rx * cos(a), y + 4 + ry * sin(a), 9 + a % 0.4 * 20, "#2c9070", 5) for a in (0.2, 0.9, 1.7, 2.5, 3, 3.7, 5.4)],
        ]
    )


def canopy(seed: int) -> str:
    """The dark leaves nearest the eye, along the top and in the lower corners."""
    return join(
        [
            foliage(seed, (-10, -26, 820, 26), 110, 34, "#082434", BLACK, 180),
            foliage(seed + 1, (-10, -10, 120, 50), 24, 38, "#082434", BLACK, 160),
            foliage(seed + 2, (700, -10, 120, 46), 24, 38, "#082434", BLACK, 200),
            vine(150, 96, BLACK),
            vine(690, 70, BLACK),
            ferns(4, 462, 92, BLACK, "#07202c"),
            ferns(800, 470, 84, BLACK, "#07202c"),
            tuft(96, 454, 24, BLACK),
            tuft(716, 454, 22, BLACK),
        ]
    )
