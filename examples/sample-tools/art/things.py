"""What fits in the bag, the crate and the shuttle. An icon is drawn about the origin, within 30 units."""

from collections.abc import Iterator
from math import cos, radians, sin

from .scenery import BRASS, frond, leaf, scatter, sparkle
from .svg import INK, Picture, across, at, box, circle, down, ellipse, glow, join, line, lit_by, outward, oval, path, rect, solid

PAPER, RED, MAGENTA = "#fff3dc", "#e0453f", "#d8308c"
EDGE = 1.5


def envelope(w: float, fill: str = PAPER, fold: str = RED) -> str:
    return rect(-w / 2, -w / 3, w, w * 2 / 3, fill, w / 14) + line(f"M{-w * 0.44} {-w * 0.27}L0 {w * 0.08}L{w * 0.44} {-w * 0.27}", fold, w / 14)


def crate() -> str:
    """Stands on the origin, 80 wide and 66 high."""
    return join(
        [
            solid(
                box(-38, -64, 76, 62),
                "#d09050",
                [line(f"M-38 {y}H38", "#94582f", 1) for y in (-49, -34, -19)],
                line("M-32 -8L32 -58", "#e8b070", 8, ink=0.7),
                rect(-38, -64, 76, 62, down("#ffffff22", "#50204055")),
                ink=1.4,
            ),
            [rect(x, -65, 9, 64, "#b87440", 1, ink=1.2) for x in (-39, 30)],
            [rect(-39, y, 78, 8, "#e0a460", 1, ink=1.2) for y in (-66, -8)],
            [circle(x, y, 1.1, INK) for x in (-34.5, 34.5) for y in (-62, -4)],
            at(-11, -40, rect(-14, -10, 28, 20, PAPER, 1, ink=0.9), line("M-10 -3h11M-10 1h15M-10 5h9", "#6a5078", 1), rect(5, -8, 7, 7, RED), turn=-6),
            line("M13 -14v-13m-4 4l4 -4l4 4M23 -14v-13m-4 4l4 -4l4 4", "#a82c38", 1.8),
        ]
    )


def puff() -> str:
    """A liftwort's head, about the origin, with its stalk hanging 38 below."""
    seeds = [(sin(radians(a)) * r, cos(radians(a)) * r) for r, step in ((27, 15), (19, 24), (10, 45)) for a in range(r, 360 + r, step)]
    return join(
        [
            glow(0, 0, 42, "#ffb8f0", 0.7),
            line("M0 0Q4 20 0 38", "#6cd098", 2.6, ink=0.8),
            circle(0, 0, 27, outward("#fff4ff", "#f0a8f0", "#b878e8"), 0.9),
            [line(f"M0 0L{x} {y}", "#ffffff", 0.5, 0.6) + circle(x, y, 3.3, "#ffe8ff", 0.75) + circle(x, y, 1.2, "#ffffff") for x, y in seeds],
            circle(0, 0, 4, "#ffe080"),
            leaf(1, 34, 13, 65, "#6cd098"),
            leaf(1, 34, 11, -70, "#4cb088"),
        ]
    )


def no_parking() -> str:
    return join(
        [
            circle(0, 0, 25, RED, ink=EDGE),
            circle(0, 0, 18.5, PAPER),
            line("M-5 11V-11H2a6.5 6.5 0 0 1 0 13H-5", "#2a3260", 4.4),
            line("M14 -14L-14 14", RED, 3.2),
            line("M-19 -11A22 22 0 0 1 -4 -21.6", "#ffffff", 1.6, 0.6),
        ]
    )


def patch() -> str:
    strip = rect(-11, -28, 22, 10, "#d8a860", 1, ink=1) + line("M-9 -23H9", "#b8303c", 1.6, dash="3 2")
    return at(0, 0, no_parking(), s=0.92, turn=12) + join(at(0, 0, strip, turn=a) for a in (40, 135, 220, 310))


def stamp(ink: str) -> str:
    return at(
        0,
        0,
        path("M-5 6Q-3 -6 -8 -11Q-14 -27 0 -27Q14 -27 8 -11Q3 -6 5 6Z", across("#e09858", "#a05830"), ink=EDGE),
        ellipse(-3, -20, 2.4, 3.4, "#ffe0b0", 0.8),
        rect(-20, 15, 40, 7, ink, 2, ink=EDGE),
        rect(-22, 5, 44, 12, down("#e8a868", "#b06838"), 3, ink=EDGE),
        rect(-9, 8.5, 18, 5, PAPER, 1),
        turn=-12,
    )


def ticket(*marks: str) -> str:
    slip = "M-16 -25l4 2l4 -2l4 2l4 -2l4 2l4 -2l4 2l4 -2V25H-16Z"
    return at(
        0,
        0,
        solid(slip, "#ffe060", line("M-16 21H16", INK, 5, dash="4 4"), ink=EDGE),
        at(0, -11, no_parking(), s=0.34),
        line("M-10 3H10M-10 8H10M-10 13H3", "#8a6030", 1.6),
        marks,
        turn=10,
    )


def acorn_cup(*contents: str) -> str:
    scales = [line(f"M{x + row % 2 * 4} {row * 7 - 2}q4 7 8 0", "#5c3424", 1.1) for row in range(4) for x in range(-28, 24, 8)]
    return join(
        [
            line("M0 18q0 7 7 8", "#7a4a2c", 4, ink=1.2),
            solid("M-24 -8Q-24 20 0 20Q24 20 24 -8Z", across("#c88c50", "#80502e"), scales, ink=EDGE),
            ellipse(0, -8, 24, 8, "#f0cc90", ink=EDGE),
            ellipse(0, -7.5, 19, 5, "#a87444"),
            contents,
        ]
    )


def kettle() -> str:
    return join(
        [
            line("M-14 -6Q-16 -26 0 -26Q16 -26 14 -6", "#4a3040", 3, ink=1),
            path("M14 12Q26 8 28 -8L23 -9Q20 0 13 0Z", "#d87848", ink=EDGE),
            solid(
                "M-21 22Q-26 -10 0 -11Q24 -10 20 22Z",
                across("#a84830", "#ffb078 .35", "#c05c38"),
                rect(-26, 17, 52, 6, "#7a3428"),
                line("M-13 8Q-13 -2 -7 -5", "#ffffff", 2, 0.7),
                ink=EDGE,
            ),
            ellipse(0, -10, 9, 2.6, "#e89058", ink=1),
            circle(0, -14, 2.8, "#4a3040", ink=1),
        ]
    )


def icicle() -> str:
    return solid(
        "M-13 -28H13L9 -12L7 -16L4 6L0 29L-4 2L-6 -10L-9 -4Z", across("#ffffff", "#a8e4ff", "#6ca8e8"), line("M-2 -24L-1 8", "#ffffff", 1.6), ink=1.1
    ) + sparkle(7, -2, 6, "#ffffff")


def lens(r: float) -> str:
    rings = [line(oval(0, 0, r * k), "#ffffff", r / 22, 0.7) + line(oval(0, r / 30, r * (k - 0.06)), "#3c88b8", r / 30, 0.5) for k in (0.75, 0.56, 0.37)]
    return join(
        [
            circle(0, 0, r, BRASS, ink=EDGE),
            circle(0, 0, r * 0.88, outward("#f0ffff", "#90dcf0", "#4c98d0", x=0.42, y=0.4, r=0.6), ink=1),
            rings,
            circle(0, 0, r * 0.17, "#ffffff", 0.9),
            sparkle(-r * 0.45, -r * 0.5, r * 0.35, "#ffffff"),
        ]
    )


def pear() -> str:
    spines = [sparkle(x, y, 2.4, "#ffe8b0") for x, y in ((-8, -6), (3, -10), (9, 0), (-2, 3), (-9, 10), (5, 13))]
    return solid(
        "M-9 -21H9Q20 -4 15 12Q10 25 0 25Q-10 25 -15 12Q-20 -4 -9 -21Z", outward("#ff78b8", MAGENTA, "#8c1c68", x=0.35, y=0.35, r=0.75), spines, ink=EDGE
    ) + ellipse(0, -21, 9, 3.2, "#f0b070", ink=1.2)


def handbook() -> str:
    return at(
        0,
        0,
        line("M8 20v9", "#ffd060", 3.5),
        rect(-18, -21, 39, 46, PAPER, 3, ink=EDGE),
        solid("M-21 -22q0 -3 3 -3H19V21H-21Z", "#c4343c", rect(-21, -25, 7, 48, "#8c2038"), line(box(-10, -21, 25, 38), "#ffd060", 0.9), ink=EDGE),
        at(2.5, -12, envelope(14, "#ffd060", "#c4343c")),
        [circle(x, 1, 4.2, PAPER) + circle(x + 0.6, 1.4, 1.7, INK) + line(oval(x, 1, 4.4), "#ffd060", 1) for x in (-2.5, 7.5)],
        path("M2.5 7Q-1 5 -4 9Q-7 10 -8 7Q-8 14 -2 12Q1 11 2.5 10Q4 11 7 12Q13 14 13 7Q12 10 9 9Q6 5 2.5 7Z", PAPER, ink=0.6),
        turn=-8,
    )


def icons() -> dict[str, str]:
    silver = "#dce4f4"
    return {
        "handbook": handbook(),
        "stamp": stamp("#b8b0b0"),
        "inked_stamp": ellipse(4, 24, 20, 4, MAGENTA) + circle(-22, 27, 2, MAGENTA) + stamp(MAGENTA),
        "postcard": at(
            0,
            0,
            rect(-26, -18, 52, 36, PAPER, 2, ink=EDGE),
            solid(
                box(-22, -14, 44, 28),
                down("#1c2860", "#4c84c0"),
                path("M6 -7L-24 -14V2Z", "#ffe890", 0.8),
                ellipse(6, 16, 24, 7, "#e0ecff"),
                path("M2 11L4 -5H9L11 11Z", "#ffffff"),
                path("M3 2h7l.5 4h-8ZM3 -9l3.5 -3l3.5 3Z", RED),
                rect(4, -9, 5, 4, "#ffe890"),
            ),
            turn=-10,
        ),
        "ticket": ticket(),
        "returned_ticket": ticket(
            at(
                0,
                3,
                rect(-19, -11, 38, 22, "#ffd0e8", 3, 0.75),
                line(box(-19, -11, 38, 22), MAGENTA, 2.4),
                line("M-9 -2H7a4 4 0 0 1 0 8H2M-4 -7L-10 -2L-4 3", MAGENTA, 3),
                turn=-24,
            )
        ),
        "key": at(
            0,
            0,
            line("M0 -7V26M0 23H10M0 15H8", "#f0b848", 4.6, ink=1.3),
            line(oval(0, -17, 9), "#f0b848", 5, ink=1.3),
            line("M-7 -21q4 -6 10 -4M-1 -2V22", "#fff0b8", 1.2),
            rect(-5, -7, 10, 4, "#d08c34", 2, ink=1),
            turn=-42,
        ),
        "tongs": at(
            0,
            0,
            line("M-9 19L-5 -14Q-9 -27 0 -27Q9 -27 5 -14L9 19", silver, 3.2, ink=1.3),
            [ellipse(x, 21, 4.4, 7, across("#ffffff", "#98a4c8"), ink=1.3) for x in (-9, 9)],
            turn=58,
        ),
        "pear": at(0, 0, pear(), turn=18),
        "belt": at(
            0,
            0,
            line("M-24 0C-24 -22 -4 -13 6 -13C30 -16 30 14 8 13C-4 12 -24 22 -24 0Z", "#9890b4", 6, ink=1.3),
            line("M-24 0C-24 -22 -4 -13 6 -13C30 -16 30 14 8 13C-4 12 -24 22 -24 0Z", "#4a4068", 3, dash="1.5 2.5"),
            turn=-30,
        ),
        "tape": join(
            [
                path("M0 14H28l-2 3l2 3l-2 2l2 3H0Z", "#d8a860", ink=1.2),
                circle(-1, 2, 23, "#a87438", ink=EDGE),
                circle(-5, 2, 23, "#e4b870", ink=EDGE),
                line(oval(-5, 2, 17.5), "#c4343c", 3.4, dash="6 4"),
                circle(-5, 2, 12, PAPER, ink=1.2),
                circle(-4, 2, 9, "#5c3c40"),
            ]
        ),
        "sign": no_parking(),
        "patch": patch(),
        "tea": join(
            [
                glow(0, 8, 29, "#ffa040", 0.7),
                solid(
                    "M-6 -21H6V-10Q20 -4 20 9Q20 26 0 26Q-20 26 -20 9Q-20 -4 -6 -10Z",
                    "#d8ecf0",
                    path("M-22 0Q-10 -4 0 0T22 0V28H-22Z", down("#ffb840", "#d04828")),
                    [circle(x, y, 1 + v * 1.4, "#fff0b0") for x, y, v in scatter(3, (-12, 3, 24, 18), 6)],
                    line("M-14 8Q-14 0 -8 -4", "#ffffff", 2),
                    ink=EDGE,
                ),
                rect(-7, -28, 14, 9, "#b87440", 2, ink=1.2),
                line("M6 -15Q19 -17 20 -8", PAPER, 1),
                rect(16, -9, 9, 10, RED, 1, ink=1),
            ]
        ),
        "letter": at(
            0,
            0,
            rect(-26, -17, 52, 35, "#ecd4f4", 2, ink=EDGE),
            line("M-25 17L-6 0M25 17L6 0", "#a880b8", 1.1),
            path("M-26 -17L0 5L26 -17Z", "#f8e8fc", ink=1.1),
            path("M0 12C-14 2 -5 -6 0 0C5 -6 14 2 0 12Z", RED, ink=1),
            turn=8,
        ),
        "bill": at(
            0,
            0,
            rect(-26, -17, 52, 35, "#d8b078", 2, ink=EDGE),
            rect(-20, -3, 27, 15, PAPER, 2, ink=0.8),
            line("M-16 2q5 -3 9 0t10 0M-16 7q6 3 12 0", "#7c88b8", 2.6, 0.7),
            line("M-20 -10H4", RED, 3.4),
            line("M17 -10V2M17 9v.2", RED, 4.4),
            turn=-8,
        ),
        "fern": frond(-19, 27, 62, 14, 50, INK) + frond(-20, 26, 62, 14, 50, "#98f0a0"),
        "cup": acorn_cup(),
        "dew": acorn_cup(ellipse(0, -8, 20, 5.5, "#78e8f8"), glow(0, -10, 22, "#b0ffff"), sparkle(8, -14, 8, "#ffffff"), sparkle(-9, -20, 4, "#ffffff")),
        "liftwort": at(0, -4, puff(), s=0.72, turn=10),
        "icicle": at(0, 0, icicle(), turn=28, s=0.95),
        "kettle": at(-2, 3, kettle(), s=0.95) + line("M24 -11q-4 -5 0 -9t-1 -8M17 -18q-3 -4 0 -8", "#ffffff", 2, 0.7),
        "lens": lens(27),
    }


def shuttle(patched: bool = True, landed: bool = True, pilot: str = "") -> str:
    """In a box of 320 by 180 from the origin, facing right."""
    hull = "M30 84Q48 52 120 46L205 42Q262 42 292 88Q316 100 313 120Q308 148 250 150H100Q44 146 30 120Z"
    glass = "M212 50Q256 50 282 90Q246 98 214 94Q206 72 212 50Z"

    def wheel(x: float) -> str:
        return (
            line(f"M{x - 10} 144L{x} 163", "#8c98b8", 6, ink=1.4)
            + circle(x, 163, 14.5, "#34304c", ink=1.5)
            + circle(x, 163, 8, PAPER, ink=1.1)
            + circle(x, 163, 3, RED)
        )

    return join(
        [
            [ellipse(170, 175, 140, 5, "#1a0c28", 0.35), wheel(100), wheel(232)] if landed else "",
            solid("M34 82L6 72Q0 102 6 132L34 122Z", down("#b8c0d8", "#585878"), line("M14 72Q9 102 14 132M24 76Q20 102 24 128", INK, 1, 0.6), ink=1.6),
            solid(
                "M48 72Q40 36 20 10Q26 4 44 7Q88 18 116 52Z",
                RED,
                path("M20 22L90 30L100 42L26 36Z", PAPER),
                path("M14 8H30Q56 40 62 76H30Z", "#701c3c", 0.3),
                ink=1.6,
            ),
            line("M196 43L190 16", "#8c98b8", 1.6, ink=0.8),
            circle(190, 14, 3.4, "#ffd060", ink=1),
            rect(124, 27, 30, 20, "#c88c50", 2, ink=1.2),
            line("M139 27v19M124 36h30", PAPER, 1.3),
            path("M154 45Q150 28 166 29L170 24L175 30Q186 32 182 44Z", "#dcc8a0", ink=1.2),
            line("M116 48V40H186V44", "#8c98b8", 1.8, ink=0.8),
            solid(
                hull,
                down("#fffaf0", "#f4dcb8"),
                path("M20 104Q170 112 320 100V160H20Z", down("#ee5444", "#a82840")),
                line("M20 103Q170 111 320 99", "#ffc850", 4),
                path("M20 126Q170 150 320 124V160H20Z", "#401440", 0.3),
                line("M60 68Q100 53 200 50", "#ffffff", 4, 0.9),
                line("M96 44Q84 100 98 152M198 40Q190 100 200 152", INK, 1, 0.35),
                [circle(x + abs(y - 98) ** 2 / 380, y, 1, INK, 0.4) for x in (95, 199) for y in range(58, 146, 12)],
                ink=1.8,
            ),
            solid(glass, down("#284078", "#58b8d0"), pilot, path("M232 46l16 0l-22 54h-14ZM254 50h6l-20 50h-6Z", "#ffffff", 0.22), ink=1.6),
            [
                circle(x, 73, 11, BRASS, ink=1.3) + circle(x, 73, 7.4, down("#284078", "#68c8e0"), ink=1) + line(f"M{x - 4} 72q1 -4 5 -4", "#ffffff", 1.3, 0.8)
                for x in (118, 172)
            ],
            at(242, 122, line("M-14 -5H-32M-14 0H-28M-14 5H-23M14 -5H32M14 0H28M14 5H23", "#ffd060", 2.4), envelope(24)),
            rect(40, 82, 40, 42, "#e8d4b4", 7, ink=1.2),
            line("M48 92h24M48 99h24M48 106h24M48 113h24", "#7c6478", 2.2),
            path("M128 136Q104 156 62 160Q70 142 88 130Z", "#c4343c", ink=1.5),
            glow(307, 110, 13, "#fff0a0", 0.9),
            ellipse(306, 110, 5, 8, "#fff6c0", ink=1.2),
            at(152, 110, patch(), s=0.82) if patched else "",
        ]
    )


def pictures() -> Iterator[Picture]:
    for name, icon in icons().items():
        yield Picture(f"items/{name}", (0, 0, 64, 64), at(32, 32, icon))
    yield Picture(
        "portraits/guide", (0, 0, 96, 96), [rect(0, 0, 96, 96, down("#3c2c68", "#a86890")), circle(48, 50, 40, "#ffffff", 0.14), at(48, 48, handbook(), s=1.5)]
    )
    yield Picture("props/crate", (-46, -68, 92, 70), [ellipse(0, -1, 45, 3, "#1a0c28", 0.35), crate()])
    yield Picture("props/shuttle", (0, 0, 320, 180), lit_by("#fff0e4", shuttle(patched=False)))
    yield Picture("props/shuttle_murmur", (0, 0, 320, 180), lit_by("#c4e4f0", shuttle()))
    yield Picture("props/shuttle_vesper", (0, 0, 320, 180), lit_by("#b8c4f4", shuttle()))
    yield Picture("props/envelope", (-12, -9, 24, 18), envelope(22))
    yield Picture("props/twinkle", (-8, -8, 16, 16), sparkle(0, 0, 8, "#ffffff"))
    yield Picture("props/patch", (-32, -32, 64, 64), patch())
    yield Picture("props/sign", (-28, -28, 56, 56), no_parking() + circle(0, -21.5, 1.5, INK))
    yield Picture("props/kettle", (-30, -29, 60, 52), kettle())
    yield Picture("props/icicle", (-18, -29, 36, 60), icicle())
    yield Picture("props/liftwort", (-42, -42, 84, 120), line("M0 38q-5 14 0 22t-1 17", "#6cd098", 2, ink=0.6) + puff())
