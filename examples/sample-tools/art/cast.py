"""The characters but Wren, frame by frame. Each faces right, with the feet at the origin."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import cos, pi, radians, sin

from .scenery import sparkle
from .svg import INK, Box, Picture, Point, across, at, circle, down, ellipse, glow, join, line, outward, oval, path, polyline, rect, solid
from .things import crate, icons, kettle, lens, puff


@dataclass(frozen=True)
class Pose:
    breath: float = 0
    blink: bool = False
    mouth: int = 0
    """0 is shut; 1 to 3 are shapes of speech."""
    stride: float | None = None
    """The phase of a walk, in radians."""


def eye(x: float, y: float, pose: Pose, r: float = 2) -> str:
    if pose.blink:
        return line(f"M{x - r * 1.1} {y}q{r * 1.1} {r} {r * 2.2} 0", INK, 1.1)
    return ellipse(x, y, r, r * 1.4, INK) + circle(x + r * 0.35, y - r * 0.55, r * 0.42, "#ffffff")


def mouth(x: float, y: float, pose: Pose, w: float = 4) -> str:
    if not pose.mouth:
        return line(f"M{x - w} {y - 0.8}q{w} {w * 0.75} {w * 1.8} 0", INK, 1.1)
    rx, ry = [(0.9, 0.5), (0.85, 0.9), (0.55, 0.65)][pose.mouth - 1]
    return solid(oval(x, y + 1, w * rx, w * ry), "#5a1830", ellipse(x, y + 1 + w * ry, w * 0.6, w * 0.45, "#f07078"), ink=0.8)


def limb(start: Point, *bones: tuple[float, float]) -> list[Point]:
    """The joints of a limb whose bones are (length, degrees forward from straight down)."""
    joints = [start]
    for length, angle in bones:
        x, y = joints[-1]
        joints.append((x + length * sin(radians(angle)), y + length * cos(radians(angle))))
    return joints


def osgood(pose: Pose, reach: float = 0, holds: str = "") -> str:
    """`reach` raises the near flipper by so many degrees, and `holds` is drawn about its tip."""
    hide, step = "#b9836c", 0 if pose.stride is None else sin(pose.stride)
    lift = 0 if pose.stride is None else cos(pose.stride)

    def foot(x: float, y: float) -> str:
        return at(x, y, path("M-9 -16H7L8 -8Q20 -5 20 0H-10Z", "#8a5a50", ink=1.2), line("M9 -3l1 3M14 -3l1 3", INK, 0.8))

    def flipper(x: float, turn: float, wool: str) -> str:
        return at(
            x,
            -78,
            path("M-6 26Q-8 42 2 46Q9 38 7 26Z", hide, ink=1.2),
            path("M-8 0Q0 -8 8 0L8 29H-8Z", wool, ink=1.2),
            line("M-7 25H7", "#c8b490", 1),
            turn=turn,
        )

    jersey = "M-21 -90Q0 -97 21 -90Q42 -60 35 -26Q0 -14 -35 -26Q-40 -62 -21 -90Z"
    jaw = (0, 2, 4.5, 3)[pose.mouth]
    head = [
        solid("M-21 12Q-24 -18 0 -20Q22 -20 23 10Q0 22 -21 12Z", hide, path("M-26 -22H-8Q-16 0 -8 22H-26Z", "#7a4c50", 0.45), ink=1.2),
        ellipse(10, 13 + jaw, 6, 3.5, "#5a1830", ink=1),
        [at(x, 9 - jaw / 4, path("M-2.8 0Q-3 16 0 25Q3.5 14 2.8 0Z", "#fffaf0", ink=1)) for x in (1, 19)],
        at(
            0,
            -jaw / 3,
            path("M10 -1Q-4 -5 -9 11Q-5 10 -4 13Q0 11 2 14Q8 12 10 8Q13 13 18 14Q20 11 23 13Q24 10 28 11Q24 -5 10 -1Z", "#ece4e0", ink=1.1),
            line("M3 4l-3 5M6 5l-1 5M17 4l3 5M14 5l1 5", "#a898a8", 0.8),
            ellipse(10.5, -0.5, 4.6, 3.2, "#4a2838"),
        ),
        eye(2, -8, pose, 1.7),
        eye(16, -8, pose, 1.6),
        line("M-3 -12q4 -3 8 -1M13 -13q4 -2 7 1", "#ece4e0", 2.4),
        at(
            -1,
            -16,
            path("M-19 -4Q-27 -13 -12 -16Q8 -20 22 -13Q22 -8 18 -4Z", "#f4f0e8", ink=1.2),
            rect(-19, -6, 38, 6, "#222a54", 2, ink=1),
            path("M2 -1Q18 -3 27 2Q14 4 2 -1Z", "#222a54", ink=1),
            circle(9, -9, 3, "#ffd060", ink=0.8),
            turn=-4,
        ),
    ]
    body = [
        flipper(22, -20 - pose.mouth * 16 + step * 14, "#d0bc98"),
        path("M-34 -30H34Q30 -10 0 -10Q-30 -10 -34 -30Z", "#2a3260", ink=1.2),
        solid(
            jersey,
            "#f0e0bc",
            [line(f"M-44 {y}Q0 {y + 13} 44 {y}", "#c8443f", 5) for y in (-70, -42)],
            line("M-44 -56Q0 -43 44 -56", "#2f5a94", 5, dash="4 4"),
            line("M-40 -29Q0 -16 40 -29", "#b8a078", 7, dash="1 2.5"),
            path("M-44 -96H-14Q-28 -56 -12 -14H-44Z", "#5a4070", 0.3),
            ink=1.2,
        ),
        at(*limb((min(6, reach / 4 - 14), -78), (48, reach))[1], holds) if holds else "",
        flipper(min(6, reach / 4 - 14), -reach or 6 - step * 18, "#f0e0bc"),
        rect(-22, -95, 45, 11, "#e0cea4", 5.5, ink=1.2),
        at(2, -103, head),
    ]
    return join([foot(10 - step * 10, min(0, lift * 5)), foot(-14 + step * 10, min(0, -lift * 5)), at(0, pose.breath - abs(lift) * 1.5, body, turn=step * 2.5)])


def saffron(pose: Pose) -> str:
    skin = "#9cc070"
    plates = [path("M0 -11L10 -5V6L0 12L-10 6V-5Z", "#c88440"), path("M0 -5L5 -2V3L0 6L-5 3V-2Z", "#e4ac58")]
    head = [
        solid("M-14 -2Q-14 -16 2 -16Q15 -15 19 -4Q26 0 22 7Q14 15 0 13Q-14 11 -14 -2Z", skin, ellipse(4, 15, 22, 7, "#d8dc98"), ink=1.1),
        ellipse(1, 5, 3.6, 2.2, "#f07870", 0.55),
        eye(4, -3, pose, 1.7),
        eye(15, -3.5, pose, 1.5),
        line(oval(4, -3, 5.4) + oval(15.5, -3.5, 4.6) + "M-1 -4L-11 -6", "#ffd060", 1.1),
        mouth(13, 6.5, pose, 4.2),
        circle(21, 1.5, 0.6, INK),
        solid(
            "M-16 3Q-22 -20 0 -23Q14 -23 16 -12Q0 -14 -8 -7Q-11 -2 -11 5Z",
            "#8c4aa8",
            [circle(x, y, 1.3, "#ffd8a0") for x, y in ((-13, -8), (-8, -16), (0, -18), (8, -17), (-5, -12))],
            ink=1.1,
        ),
        path("M-2 -22Q-14 -36 -14 -24Q-10 -20 -2 -22Q2 -36 8 -29Q6 -23 -2 -22Z", "#a860c0", ink=1),
        line(oval(-11, 9, 3.4), "#ffd060", 1.2),
    ]
    hand = -62 - pose.mouth * 2.5
    return at(
        0,
        pose.breath * 0.8,
        solid(
            oval(-14, -44, 31, 42), "#7a4428", [at(x, y, plates) for x, y in ((-22, -72), (-34, -52), (-12, -52), (-23, -32), (-44, -32), (-34, -12))], ink=1.2
        ),
        solid(oval(5, -38, 22, 37), "#f0d490", [line(f"M-20 {y}q25 7 50 0", "#b88c50", 1) for y in (-52, -40, -28)], ink=1.2),
        line("M3 -70Q2 -82 7 -92", skin, 13, ink=1.1),
        line("M0 -82q5 2 9 0", "#6a9450", 0.9),
        solid(
            "M-16 -78Q4 -70 18 -76Q27 -66 25 -58L12 -46Q-14 -52 -22 -66Z",
            "#d8484c",
            line("M-22 -68Q-10 -54 12 -50L25 -61", "#ffd060", 2.2, dash="2 2"),
            ink=1.1,
        ),
        circle(13, -66, 3, "#58d0c0", ink=0.9),
        line(f"M-6 -58Q10 -46 27 {hand + 4}", skin, 8.5, ink=1.1),
        at(
            35,
            hand,
            line("M-1 -12q-3 -4 0 -8t0 -7", "#ffffff", 1.4, 0.5),
            ellipse(0, 2, 9, 1.8, "#fff6e8", ink=0.9),
            path("M-6.5 -8H6.5Q6 1 0 1Q-6 1 -6.5 -8Z", "#fff6e8", ink=0.9),
            line("M-5 -5H5", "#3a86c8", 1.4),
        ),
        at(8, -96, head, turn=(0, -2, -5, 2)[pose.mouth]),
    )


def clamp() -> str:
    return join(
        [
            line("M0 0L-13 -12M0 0L13 -12M0 0V14", "#ffd23c", 6, ink=1.2),
            rect(-17, 11, 34, 7, "#ffd23c", 2, ink=1.2),
            line("M-15 14.5H15", INK, 5, dash="3 4"),
            circle(0, 0, 8, "#ffdf60", ink=1.2),
            circle(0, -1, 2, INK),
            line("M0 0v4", INK, 1.6),
        ]
    )


def warden(pose: Pose, clamped: bool = False) -> str:
    roll = 0 if pose.stride is None else pose.stride / (2 * pi) * 60
    steel, light = across("#7c88a8", "#d4dcec .4", "#8c98b8"), "#7fe8ff" if clamped else "#ffe85c"
    eyes = "M-6 -4l7 -3M10 -7l7 3" if clamped else "M-6 -5h7M10 -5h7" if pose.blink else ""
    head = [
        path("M-19 -8Q-19 -20 2 -20Q23 -20 23 -8V6Q20 17 2 17Q-16 17 -19 6Z", steel, ink=1.2),
        rect(-11, -12, 32, 24, "#1c2040", 7, ink=1),
        line(eyes, light, 2.2) if eyes else path("M-6 -9L2 -6V-2H-6ZM17 -9L9 -6V-2H17Z", light),
        [rect(-2 + i * 3.4, 6 - h / 2, 2.2, h, light, 1) for i in range(5) for h in [1.6 + (pose.mouth and (i * pose.mouth + pose.mouth) % 4 * 1.9)]],
        circle(-16, 0, 3.4, "#e0453f", ink=1),
        at(
            1,
            -17,
            path("M-19 -5L-23 -14Q0 -19 25 -19L20 -5Z", "#2a2c50", ink=1.2),
            rect(-19, -6, 39, 6, "#ffd23c", ink=1),
            line("M-18 -3H20", INK, 5, dash="4 4"),
            path("M2 0H21L30 5Q14 6 2 0Z", INK),
            sparkle(12, -12, 5, "#ffd060"),
        ),
    ]
    body = [
        line("M0 -16V-48", "#aab4cc", 5, ink=1.2),
        line("M-5 -36l10 -2l-10 -3l10 -2l-10 -3", INK, 1.2),
        line(f"M10 -84L22 -70L31 {-78 - pose.mouth * 2}", "#8c98b8", 3.5, ink=1.1),
        at(33, -83 - pose.mouth * 2, rect(-5, -8, 11, 15, "#fff3dc", 1, ink=1), line("M-2 -4h5M-2 0h5", "#e0453f", 1), turn=12),
        rect(-4, -100, 9, 12, "#5c6484", ink=1),
        solid(
            "M-20 -90Q0 -96 20 -90L14 -50Q0 -44 -14 -50Z",
            "#ffc830",
            rect(-22, -66, 44, 6, "#f4f4f4"),
            rect(-22, -55, 44, 12, "#2a2c50"),
            path("M-22 -96H-8L-5 -44H-22Z", "#b85820", 0.35),
            ink=1.2,
        ),
        circle(7, -78, 6.5, "#fff3dc", ink=1),
        line("M7 -78l3 -4", "#e0453f", 1.3),
        line("M-16 -85L-25 -69L-14 -59", "#aab4cc", 3.5, ink=1.1),
        circle(-16, -86, 5, "#2a2c50", ink=1),
        circle(-13, -59, 3.6, "#f4f4f4", ink=1),
        at(0, -110, head, turn=9 if clamped else -pose.mouth),
    ]
    wheel = at(
        0,
        -16,
        circle(0, 0, 15.5, "#34304c", ink=1.2),
        circle(0, 0, 9.5, "#c4cce0", ink=1),
        [at(0, 0, line("M0 -8V8", "#5c6484", 1.4), turn=roll + i * 60) for i in range(3)],
    )
    return join(
        [wheel, at(0, pose.breath, body, turn=0 if pose.stride is None else 3), circle(0, -16, 3.4, "#e0453f", ink=1), at(0, -17, clamp()) if clamped else ""]
    )


def snail(pose: Pose) -> str:
    flesh, sway = "#d8c0e8", pose.breath * 2 + pose.mouth * 0.8
    spiral = polyline((-17 + (1 + t * 0.44) * cos(t / 4.2), -42 + (1 + t * 0.44) * sin(t / 4.2)) for t in range(66))

    def stalk(x: float, tip: float, y: float) -> str:
        lid = (
            path(oval(tip, y, 6), flesh, ink=1)
            if pose.blink
            else circle(tip + 2, y + 1.5, 2.2, INK) + path(f"M{tip - 6} {y}a6 6 0 0 1 12 0Z", "#b898d0", ink=1)
        )
        return line(f"M{x} -68Q{x} -82 {tip} {y}", flesh, 3.6, ink=1.1) + circle(tip, y, 6, "#ffffff", ink=1) + lid

    return join(
        [
            stalk(28, 23 + sway, -96),
            stalk(40, 47 + sway, -93),
            solid(
                "M-58 0Q-44 -14 -10 -16Q16 -18 17 -46Q17 -72 35 -72Q53 -71 51 -48Q48 -22 44 -10Q52 -4 48 0Z",
                flesh,
                path("M-60 -5Q0 -9 54 -5V2H-60Z", "#a080c0"),
                ellipse(32, -50, 4.5, 3, "#f080a0", 0.5),
                ink=1.2,
            ),
            solid(
                oval(-16, -42, 34, 33),
                outward("#ffbc70", "#d8604c", x=0.6, y=0.3, r=0.7),
                line(spiral, "#8a3448", 2.4),
                line("M-30 -68Q-14 -76 2 -66", "#fff0c8", 2.4, 0.7),
                ink=1.2,
            ),
            mouth(42, -52, pose, 4.5),
            line("M19 -40Q34 -30 47 -36", "#e8503f", 5, ink=1),
            at(
                -4,
                -20,
                rect(-7, -15, 13, 9, "#fff3dc", ink=0.8),
                rect(-11, -9, 22, 17, "#a85c34", 3.5, ink=1.2),
                path("M-11 -8H11V-1Q0 4 -11 -1Z", "#cc7c44", ink=1),
                circle(0, 1, 1.6, "#ffd060"),
            ),
            at(
                35,
                -68,
                path("M-14 0L-16 -10Q0 -16 16 -12L14 0Z", "#3277b8", ink=1.1),
                rect(-14, -4, 28, 4, "#e0453f"),
                path("M2 0H14L23 4Q12 5 2 0Z", "#222a54", ink=1),
                circle(7, -8, 2.6, "#ffd060"),
                turn=-4,
            ),
        ]
    )


def moth(phase: float) -> str:
    """Drawn about the middle of his body."""
    wing = (
        path("M0 0Q-8 -24 -22 -19Q-27 -8 -12 -1Q-22 4 -15 10Q-5 10 0 0Z", "#fff0d8", ink=0.9)
        + circle(-15, -12, 3.4, "#ffa860")
        + circle(-15, -12, 1.4, "#8c4aa8")
    )
    flap = 20 * sin(phase)
    return join(
        [
            glow(-1, 3, 30, "#ffe878", 0.85),
            at(0, -2, wing, turn=42 + flap, s=0.85),
            at(-1, -1, wing, turn=flap),
            at(-3, 7, ellipse(0, 0, 6, 8.5, outward("#ffffff", "#ffe040"), ink=0.9), line("M-5 -1q5 2 10 0M-4 3q4 2 8 0", "#e8a020", 0.8), turn=25),
            [circle(x, y, 3.2, "#fffaf0") for x, y in ((-2, 0), (2, 2), (6, 1))],
            line("M3 -10Q1 -17 -2 -18M8 -10Q10 -17 14 -17", "#f0b060", 1.5, ink=0.4),
            circle(5, -5, 7, "#ffe8b8", ink=0.9),
            eye(4, -5.5, Pose(), 1.5),
            eye(9.3, -5.5, Pose(), 1.3),
            line("M5.4 -1.6q1.4 1.2 2.8 0", INK, 0.7),
        ]
    )


def balloon(bob: float) -> str:
    return at(0, bob, line("M0 -62q-5 12 0 20t-2 16", "#e8d8b0", 1), at(0, -140, puff(), s=0.95), at(0, -60, crate(), s=0.72, turn=bob))


def frames(name: str, box: Box, draw: Callable[[Pose], str], steps: int = 0) -> Iterator[Picture]:
    poses = {
        "idle": [Pose(), Pose(breath=0.8), Pose(breath=0.8, blink=True)],
        "talk": [Pose(mouth=shape) for shape in range(4)],
        "walk": [Pose(stride=2 * pi * i / steps) for i in range(steps)],
    }
    for pose_name, series in poses.items():
        for index, pose in enumerate(series):
            yield Picture(f"{name}/{pose_name}{index}", box, draw(pose))


def portrait(name: str, light: str, dark: str, centre: Point, zoom: float, figure: str) -> Picture:
    return Picture(
        f"portraits/{name}",
        (0, 0, 96, 96),
        [rect(0, 0, 96, 96, down(dark, light)), circle(48, 50, 40, "#ffffff", 0.14), at(48 - centre[0] * zoom, 48 - centre[1] * zoom, figure, s=zoom)],
    )


def pictures() -> Iterator[Picture]:
    yield from frames("osgood", (-64, -140, 128, 144), osgood, 8)
    for name, raised, holds in (
        ("reach0", 45, ""),
        ("reach1", 88, ""),
        ("kettle0", 70, at(8, 6, kettle(), s=0.7)),
        ("kettle1", 112, at(12, 4, kettle(), s=0.7, turn=38) + line("M34 12q10 2 14 22", "#c8f0ff", 3)),
        ("lens0", 60, at(8, -10, lens(24))),
        ("lens1", 112, at(10, -10, lens(24))),
        ("letter0", 100, at(4, -12, icons()["letter"], s=0.6)),
    ):
        yield Picture(f"osgood/{name}", (-104, -150, 208, 154), osgood(Pose(), raised, holds))
    yield from frames("saffron", (-48, -132, 96, 134), saffron)
    yield from frames("warden", (-46, -150, 92, 154), warden, 4)
    yield from frames("snail", (-60, -106, 120, 110), snail)
    for name, shape in (("idle0", 0), ("talk0", 0), ("talk1", 1), ("talk2", 2)):
        yield Picture(f"warden/clamped_{name}", (-46, -150, 92, 154), warden(Pose(mouth=shape), clamped=True))
    for i in range(6):
        phase = 2 * pi * i / 6
        yield Picture(f"moth/idle{i}", (-28, -166, 56, 170), at(1, -138 + 2 * cos(phase), moth(2 * phase), s=0.85))
    for i in range(3):
        yield Picture(f"balloon/idle{i}", (-40, -186, 80, 190), balloon(i * 1.5 - 1.5))
    yield portrait("osgood", "#5c94d0", "#1c2860", (5, -103), 1.3, osgood(Pose()))
    yield portrait("saffron", "#f0a858", "#8c3850", (9, -98), 1.45, saffron(Pose()))
    yield portrait("warden", "#f08c68", "#6c2c70", (3, -116), 1.35, warden(Pose()))
    yield portrait("snail", "#48b098", "#123c50", (30, -68), 1.25, snail(Pose()))
    yield portrait("moth", "#28887c", "#10284c", (-1, -4), 1.8, moth(0))
