"""Skies, rocks, plants and furniture that several places share. A seed fixes each scatter."""

from math import cos, radians, sin
from random import Random

from .svg import Box, across, arch, at, box, circle, clip, curve, down, ellipse, glow, join, line, mix, outward, oval, path, polyline, rect, solid

BRASS = across("#a8642c", "#ffd884 .3", "#e0a040 .6", "#8a4a28")


def scatter(seed: int, area: Box, count: int) -> list[tuple[float, float, float]]:
    """Points in `area`, each with a number from 0 to 1 to vary it by."""
    rng = Random(seed)
    x, y, w, h = area
    return [(x + rng.random() * w, y + rng.random() * h, rng.random()) for _ in range(count)]


def sparkle(x: float, y: float, r: float, colour: str = "#fff6dc", o: float = 1) -> str:
    return path(f"M{x} {y - r}Q{x} {y} {x + r} {y}Q{x} {y} {x} {y + r}Q{x} {y} {x - r} {y}Q{x} {y} {x} {y - r}", colour, o)


def stars(seed: int, area: Box, count: int) -> str:
    def star(x: float, y: float, v: float) -> str:
        fade = 1 - 0.8 * (y - area[1]) / area[3]
        return sparkle(x, y, 4, o=fade) if v > 0.94 else circle(x, y, 0.4 + v * 0.7, "#fff6ec", fade * (0.4 + v * 0.6))

    return join(star(*p) for p in scatter(seed, area, count))


def motes(seed: int, area: Box, count: int, colour: str, size: float = 7) -> str:
    return join(glow(x, y, size * (0.5 + v), colour, 0.55) + circle(x, y, 0.5 + v, "#ffffee", 0.9) for x, y, v in scatter(seed, area, count))


def planet(x: float, y: float, r: float, light: str, dark: str, night: str, ring: str = "") -> str:
    rng = Random(int(r))
    bands = [
        line(f"M{-r} {v * r}Q0 {v * r + r * 0.3} {r} {v * r}", rng.choice([light, dark, "#fff0dc"]), r * rng.uniform(0.04, 0.16), 0.35)
        for v in (-0.85, -0.62, -0.45, -0.25, -0.08, 0.15, 0.35, 0.6)
    ]

    def rings(sweep: int) -> str:
        widths = ((1.45, 0.09, 0.5), (1.64, 0.13, 0.8), (1.86, 0.05, 0.55)) if ring else ()
        return join(
            path(
                f"M{-r * k} 0A{r * k} {r * k * 0.22} 0 0 {sweep} {r * k} 0h{r * w * 1.4}A{r * (k + w * 1.4)} {r * (k + w * 1.4) * 0.22} 0 0 {1 - sweep} {-r * (k + w * 1.4)} 0Z",
                ring,
                o,
            )
            for k, w, o in widths
        )

    shadow = circle(0, 0, r + 1, outward(f"{night}00 .5", f"{night}aa .78", f"{night}ee", x=0.25, y=0.62, r=0.8))
    return at(x, y, glow(0, 0, r * 1.9, light, 0.3), rings(1), solid(oval(0, 0, r), down(dark, light), bands, shadow), rings(0), turn=-16)


def cloud(x: float, y: float, w: float, top: str, under: str, o: float = 0.8) -> str:
    d = "M-50 0Q-42 -3 -32 -3Q-27 -8 -17 -6Q-9 -13 3 -8Q12 -10 18 -5Q32 -5 36 -2Q46 -2 54 0Q10 3 -50 0Z"
    return at(x, y, path(d, down(top, under), o), path("M-20 5Q15 2 62 4Q20 7 -20 5Z", under, o * 0.8), s=w / 100)


def hills(seed: int, y: float, rise: float, fill: str, width: float = 800, step: float = 90, bottom: float = 450) -> str:
    rng = Random(seed)
    points = [(i * step, y - rng.random() * rise) for i in range(-1, int(width / step) + 3)]
    return path(f"{curve(points)}V{bottom}H{-step}Z", fill)


def stone(x: float, y: float, r: float, body: str, top: str) -> str:
    return at(x, y, ellipse(1, 0, 13, 2.2, "#20102c", 0.25), path("M-10 0L-8 -6L-2 -10L6 -8L11 0Z", body), path("M-8 -6L-2 -10L6 -8L8 -4L0 -6Z", top), s=r / 10)


def stones(seed: int, area: Box, count: int, body: str, top: str, size: float = 5) -> str:
    return join(stone(x, y, 1.5 + v * v * size, body, top) for x, y, v in scatter(seed, area, count))


def tuft(x: float, y: float, h: float, colour: str, blades: int = 7) -> str:
    rng = Random(int(h * 100))
    d = ""
    for i in range(blades):
        lean, tall = (i / (blades - 1) - 0.5) * h * 1.3, h * rng.uniform(0.55, 1)
        root, w = x + lean * 0.2, h * 0.05
        d += f"M{root - w} {y}Q{root} {y - tall * 0.7} {x + lean} {y - tall}Q{root + w} {y - tall * 0.55} {root + w} {y}Z"
    return path(d, colour)


def leaf(x: float, y: float, length: float, turn: float, fill: str, vein: str = "", fat: float = 0.3) -> str:
    ux, uy = sin(radians(turn)) * length, -cos(radians(turn)) * length
    mx, my = x + ux * 0.45, y + uy * 0.45
    d = f"M{x} {y}Q{mx - uy * fat} {my + ux * fat} {x + ux} {y + uy}Q{mx + uy * fat} {my - ux * fat} {x} {y}"
    return path(d, fill) + (line(f"M{x} {y}l{ux * 0.85} {uy * 0.85}", vein, length / 45) if vein else "")


def frond(x: float, y: float, length: float, turn: float, bend: float, fill: str, pairs: int = 11) -> str:
    points, leaves = [(x, y)], []
    for i in range(pairs):
        heading = turn + bend * i / pairs
        x, y = x + sin(radians(heading)) * length / pairs, y - cos(radians(heading)) * length / pairs
        points.append((x, y))
        size = length * 0.27 * sin(0.6 + 2.3 * i / pairs)
        leaves += [leaf(x, y, size, heading + side, fill, fat=0.24) for side in (-62, 62)]
    return line(polyline(points), fill, length / 55) + join(leaves)


def foliage(seed: int, area: Box, count: int, size: float, dark: str, light: str, turn: float = 0) -> str:
    """Leaves that get lighter towards the top of `area`."""
    rng = Random(seed)
    points = sorted(scatter(seed, area, count), key=lambda p: p[1])
    return join(
        leaf(x, y, size * (0.6 + v * 0.6), turn + rng.uniform(-75, 75), mix(light, dark, min(1, (y - area[1]) / area[3] * 0.7 + rng.random() * 0.35)), fat=0.42)
        for x, y, v in points
    )


def shaft(top: float, width: float, lean: float, colour: str, o: float, y: float = 0, h: float = 400) -> str:
    return path(f"M{top} {y}h{width}l{lean + width * 0.8} {h}h{-width * 2.6}Z", down(colour, f"{colour}00"), o)


def vignette(colour: str, o: float = 0.7) -> str:
    return rect(0, 0, 800, 450, outward(f"{colour}00 .5", colour, r=0.78), o=o)


def floorboards(y: float, far: str, near: str, gap: str) -> str:
    rng = Random(int(y))
    boards = []
    for i in range(-9, 9):
        a, b, k = i * 46, (i + 1) * 46, 1.55
        boards.append(path(f"M{400 + a} {y}H{400 + b}L{400 + b * k} 450H{400 + a * k}Z", rng.choice(["#ffffff", "#000000"]), rng.random() * 0.06))
        t = rng.uniform(0.15, 0.85)
        spread = 1 + (k - 1) * t
        boards.append(line(f"M{400 + a} {y}L{400 + a * k} 450M{400 + a * spread} {y + (450 - y) * t}H{400 + b * spread}", gap, 1.2, 0.55))
    return rect(0, y, 800, 450 - y, down(far, near)) + join(boards) + rect(0, y, 800, 22, down(gap, f"{gap}00"), o=0.7)


def masonry(seed: int, area: Box, w: float, h: float, light: str, dark: str) -> str:
    rng = Random(seed)
    x, y, width, height = area
    return join(
        rect(x + (column - row % 2 / 2) * w + 1, y + row * h + 1, w - 2.5, h - 2.5, rng.choice([light, dark]), 4, rng.uniform(0.08, 0.3))
        for row in range(int(height / h))
        for column in range(int(width / w) + 2)
    )


def doorway(frame: str, outside: str, light: str) -> str:
    """The open door on the left of every interior, and the light that it lets in."""
    return join(
        [
            path(arch(26, 158, 112, 204), mix(frame, "#000000", 0.35)),
            path(arch(30, 162, 104, 200), frame),
            clip(arch(40, 172, 84, 190), outside, path("M40 172h10v190h-10Z", "#000000", 0.25)),
            path("M40 362H124L290 450H70Z", down(light, f"{light}00"), 0.4),
            glow(82, 280, 120, light, 0.2),
        ]
    )


def lantern(x: float, y: float, r: float, colour: str, top: float = 0) -> str:
    return join(
        [
            line(f"M{x} {top}V{y - r}", "#2a1428", 1.3),
            glow(x, y, r * 5.5, colour, 0.45),
            ellipse(x, y, r, r * 1.1, outward("#fffbe0", colour, mix(colour, "#c03030", 0.4), r=0.62)),
            line(oval(x, y, r * 0.5, r * 1.1), "#a04020", 0.7, 0.35),
            rect(x - r * 0.45, y - r * 1.25, r * 0.9, r * 0.32, "#4a2030", 1),
            rect(x - r * 0.4, y + r * 0.98, r * 0.8, r * 0.26, "#4a2030", 1),
        ]
    )


def jars(seed: int, x: float, y: float, w: float, wood: str) -> str:
    """A shelf of jars and tins whose top is at `y`."""
    rng = Random(seed)
    parts, left = [], x + 5
    while left < x + w - 20:
        jw, jh = rng.uniform(12, 20), rng.uniform(15, 30)
        colour = rng.choice(["#d9604c", "#e8a84c", "#4f9c94", "#8c5a9c", "#e8d4b0"])
        parts += [
            rect(left, y - jh, jw, jh, across(mix(colour, "#ffffff", 0.15), colour, mix(colour, "#201030", 0.4)), 3),
            rect(left + 2, y - jh - 3, jw - 4, 4, "#4a2838", 1),
            rect(left + 2.5, y - jh * 0.62, jw - 5, jh * 0.34, "#fff0d0", 1, 0.8),
        ]
        left += jw + rng.uniform(2, 7)
    return join(
        [
            parts,
            rect(x, y + 5, w, 10, down("#10081866", "#10081800")),
            rect(x, y, w, 6, wood, 2),
            path(f"M{x + 10} {y + 6}h10l-10 13ZM{x + w - 10} {y + 6}h-10l10 13Z", wood),
        ]
    )


def rug(x: float, y: float, rx: float, ry: float, body: str, trim: str) -> str:
    return join(
        [
            ellipse(x, y, rx, ry, body),
            line(oval(x, y, rx * 0.93, ry * 0.88), trim, 2, 0.8),
            line(oval(x, y, rx * 0.78, ry * 0.68), trim, 4, 0.5, dash="9 7"),
            ellipse(x, y, rx * 0.55, ry * 0.44, mix(body, "#201030", 0.3)),
            line(oval(x, y, rx * 0.36, ry * 0.26), trim, 1.5, 0.6),
        ]
    )


def planks(x: float, y: float, w: float, h: float, step: float, light: str, dark: str) -> str:
    rng = Random(int(x + w))
    boards = [rect(x + i * step, y, step - 1.2, h, mix(light, dark, rng.random() * 0.45)) for i in range(int(w / step) + 1)]
    return solid(box(x, y, w, h), dark, boards)
