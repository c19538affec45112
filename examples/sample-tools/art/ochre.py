"""Ochre out of doors: a desert at sunset, in apricot, rose and plum."""

from collections.abc import Iterator
from math import sin
from random import Random

from .cast import clamp
from .scenery import BRASS, cloud, hills, lantern, leaf, planet, planks, scatter, stars, stone, stones, tuft, vignette
from .svg import INK, VIEW, Picture, across, arch, at, box, circle, clip, down, ellipse, glow, join, line, mix, outward, oval, path, polyline, rect, solid
from .things import PAPER, RED, envelope, pear

DUSK = down("#241a52", "#5c2a72 .3", "#b8446c .56", "#f47c5c .76", "#ffc078 .92", "#ffe4a8")
NEAR = "#33153f"


def mesa(x: float, base: float, w: float, h: float, body: str, lit: str, haze: str) -> str:
    rng = Random(int(x + h))
    half, top = w / 2, base - h
    left = [
        (x - half - h * 0.75, base),
        (x - half - h * 0.14, base - h * 0.4),
        (x - half - 3, base - h * 0.46),
        (x - half - rng.uniform(0, 4), top + h * 0.16),
        (x - half + 3, top + h * 0.12),
        (x - half + 5, top),
    ]
    right = [
        (x + half * 0.2, top - 2),
        (x + half * 0.3, top + h * 0.05),
        (x + half - 3, top + h * 0.06),
        (x + half + 4, base - h * 0.45),
        (x + half + h * 0.2, base - h * 0.36),
        (x + half + h * 0.8, base),
    ]
    face = polyline(
        [
            (x - half - h, base),
            (x - half - h, top - 5),
            (x - half * 0.45, top - 5),
            (x - half * 0.3, top + h * 0.3),
            (x - half * 0.55, base - h * 0.45),
            (x - half * 0.7, base),
        ]
    )
    strata = [line(f"M{x - w - h} {base - h * k}h{2 * (w + h)}", "#401848", rng.uniform(1, 3), 0.1) for k in (0.42, 0.55, 0.7, 0.84)]
    cracks = [line(f"M{cx} {top + h * 0.1}v{h * (0.15 + v * 0.3)}", "#401848", 1.4, 0.14) for cx, _, v in scatter(int(x), (x - half, 0, w, 1), int(w / 12) + 1)]
    return solid(polyline(left + right) + "Z", body, path(face, lit), strata, cracks, rect(x - w - h, top, 2 * (w + h), h, down(f"{haze}00 .35", haze)))


def sky(width: float, planet_x: float, sun_x: float) -> str:
    return join(
        [
            rect(0, 0, width, 290, DUSK),
            rect(0, 289, width, 161, "#ffe4a8"),
            stars(4, (0, 0, width, 170), 130),
            planet(planet_x, 104, 62, "#ffc8a0", "#d86888", "#38205c", "#ffdcb8"),
            circle(planet_x - 300, 52, 8, outward("#c8fff0", "#48a0a0", "#40286c", x=0.25, y=0.65, r=0.85)),
            glow(sun_x, 262, 300, "#ffe8a8", 0.75, 170),
            circle(sun_x, 246, 30, down("#fffbe4", "#ffe0a0")),
            cloud(120, 150, 230, "#8c3878", "#ff9c7c"),
            cloud(380, 186, 170, "#c0507c", "#ffc08c"),
            cloud(720, 196, 220, "#b0487c", "#ffa880"),
            cloud(40, 212, 150, "#e87070", "#ffe0a8"),
            cloud(330, 112, 110, "#6c3078", "#d8687c", 0.6),
        ]
    )


def ripples(seed: int, area: tuple[float, float, float, float], count: int) -> str:
    return join(
        path(f"M{x} {y}q{12 + v * 20} -4 {30 + v * 50} -1q{-15 - v * 25} 0 {-30 - v * 50} 1Z", "#ffd090" if v > 0.55 else "#a03c58", 0.45)
        for x, y, v in scatter(seed, area, count)
    )


def agave(x: float, y: float, size: float, fill: str, vein: str) -> str:
    return join(leaf(x, y, size * (1 - abs(a) / 260), a, fill, vein, 0.17) for a in (-78, 74, -55, 50, -30, 26, -4))


def clod(x: float, y: float, r: float) -> str:
    return path(
        f"M{x - r * 1.4} {y + 2}Q{x - r * 0.2} {y - r} {x + r * 0.5} {y - r * 0.3}Q{x + r} {y + 2} {x + r * 1.6} {y + 5}Z",
        across("#ffd494", "#f8ac70 .55", "#c85c5c"),
    )


def crash() -> str:
    letters = [at(x, y, envelope(10, "#ffe8d0", "#c88070"), turn=a) for x, y, a in ((28, 328, 24), (74, 346, -20))]
    return join(
        [
            sky(800, 610, 70),
            [mesa(x, 292, w, h, "#d4687c", "#ee8c7c", "#ffb888") for x, w, h in ((210, 70, 52), (300, 16, 66), (470, 110, 44), (770, 60, 60))],
            [mesa(x, 306, w, h, "#96386c", "#d05c68", "#e8846c") for x, w, h in ((415, 22, 128), (452, 13, 92), (590, 96, 82))],
            at(
                768,
                288,
                ellipse(0, -9, 14, 11, "#6c2c64"),
                path("M11 -10l10 -9v5l-8 11ZM-40 0v-12l9 -5l9 5V0ZM26 0v-22h2V0Z", "#6c2c64"),
                glow(-3, -6, 12, "#ffe890", 0.9),
                rect(-5, -9, 4, 7, "#ffe890", 2),
                rect(-33, -9, 3, 3, "#ffe890"),
            ),
            path("M0 288Q90 272 220 296T480 304Q640 282 800 288V450H0Z", down("#ffb878", "#e06c5c .4")),
            path("M480 304Q640 282 800 288V320Q660 290 560 312Z", "#b84c68", 0.55),
            path("M0 312Q150 296 330 326Q450 340 560 320Q690 304 800 326V450H0Z", down("#ffc480", "#f09460 .35", "#c4545c")),
            path("M330 326Q450 340 560 320Q620 312 660 314Q560 330 520 346Q420 348 330 326Z", "#c4546c", 0.5),
            path("M800 340Q740 350 700 380Q660 410 520 420Q700 428 800 405Z", "#ffd49c", 0.4),
            ripples(2, (-20, 335, 820, 110), 70),
            path("M0 312Q40 312 70 324T160 346L190 382Q130 384 80 366T0 340Z", down("#a8445c", "#e07c5c")),
            line("M0 324Q50 330 80 344T170 368", "#8c3458", 2, 0.4, dash="30 8 12 6"),
            [
                clod(i * 17 + v * 8, 311 + i * 3.6, 7 + i + v * 6) + clod(i * 19 - v * 8, 343 + i * 5, 9 + i + v * 8)
                for i, (_, _, v) in enumerate(scatter(3, VIEW, 9))
            ],
            letters,
            path("M150 372L400 366L520 392Q330 404 170 388Z", "#7c2c5c", 0.28),
            clod(412, 368, 30),
            clod(446, 376, 16),
            stones(5, (0, 335, 800, 110), 34, "#9c4058", "#f8b078"),
            [tuft(x, y, 12 + v * 12, "#8c3858") for x, y, v in scatter(8, (470, 322, 330, 30), 7)],
            path("M690 366L790 384L740 388L664 370Z", "#7c2c5c", 0.3),
            line("M765 368L768 306", "#5c2840", 5),
            at(
                766,
                318,
                path("M-26 -11H16L29 0L16 11H-26Z", "#e8b078", ink=1.2),
                ellipse(-6, 1, 7, 5.5, "#5c2840"),
                line("M-12 -2q-7 2 0 6M0 2l6 -5M-6 -4v-2", "#5c2840", 1.8),
                line("M12 0h8m-3 -3l3 3l-3 3", "#5c2840", 1.5),
                turn=-4,
            ),
            vignette("#2c1040", 0.45),
        ]
    )


def crash_front() -> str:
    return join(
        [
            path("M0 404Q40 398 70 424Q130 430 190 450H0Z", NEAR),
            stone(92, 448, 30, NEAR, "#6c2c54"),
            agave(26, 428, 58, "#2a1238", "#a04868"),
            tuft(140, 448, 28, NEAR),
            path("M640 450Q720 428 800 424V450Z", NEAR),
            stone(770, 446, 32, NEAR, "#6c2c54"),
            tuft(712, 446, 34, NEAR, 9),
            tuft(668, 452, 20, NEAR),
        ]
    )


def cactus(ripe: bool) -> str:
    def pad(x: float, y: float, size: float, turn: float) -> str:
        spines = [line(f"M{px - 2} {py - 3}l2 3l2 -3", "#fff0c8", 0.7) for px, py in ((-7, -32), (5, -36), (0, -24), (9, -22), (-8, -18), (2, -11))]
        return at(x, y, path("M0 0C-26 -14 -20 -46 0 -46C20 -46 26 -14 0 0Z", across("#9cc878", "#48947c .45", "#2c5c6c"), ink=1.3), spines, s=size, turn=turn)

    fruit = at(-33, -104, pear(), s=0.48, turn=-18) if ripe else ""
    return join(
        [
            fruit,
            pad(-23, -62, 0.7, -12),
            pad(23, -66, 0.66, 22),
            pad(10, -74, 0.8, -8),
            pad(-6, -36, 0.85, -36),
            pad(6, -38, 0.95, 20),
            pad(14, -2, 0.66, 55),
            pad(0, 0, 1.08, -3),
            stone(-14, 0, 9, "#9c4058", "#f8b078"),
        ]
    )


def teapot_house() -> str:
    body = "M150 352Q108 300 130 230Q156 158 280 152Q404 158 430 230Q452 300 410 352Z"

    def window(x: float) -> str:
        return join(
            [
                glow(x, 262, 52, "#ffc860", 0.5),
                circle(x, 262, 25, BRASS),
                circle(x, 262, 20, outward("#fff4c0", "#ffac48")),
                line(f"M{x - 20} 262h40M{x} 242v40", "#8c4830", 2.4),
                rect(x - 24, 286, 48, 9, "#8c3848", 2),
                [circle(x + d, 284, 4, c) for d, c in ((-17, "#ff7898"), (-8, "#48947c"), (1, "#ffd060"), (10, "#48947c"), (18, "#ff7898"))],
            ]
        )

    return join(
        [
            line("M140 210C60 170 52 300 128 308", "#2c6c80", 22),
            line("M136 203C58 168 46 290 110 308", "#88d4c4", 5, 0.8),
            [glow(492 + i * 9 + 9 * sin(i * 1.4), 118 - i * 17, 18 + i * 5, "#ffe0d8", 0.7 - i * 0.09) for i in range(6)],
            path("M420 300Q482 290 486 210Q488 170 508 140L476 132Q452 170 450 205Q446 236 416 236Z", across("#3c8c90", "#28587c")),
            line("M476 133L508 141", "#e0a848", 6),
            solid(
                body,
                outward("#a0e4c8", "#48a49c .45", "#28507c", x=0.22, y=0.35, r=0.85),
                line("M110 208Q280 172 450 208", PAPER, 20, 0.9),
                line("M110 208Q280 172 450 208", "#d8584c", 9, dash="9 9"),
                line("M110 222Q280 186 450 222", "#e0a848", 2.5),
                line("M110 326Q280 346 450 326", PAPER, 7, 0.7),
                rect(100, 336, 360, 20, "#28305c", o=0.45),
                line("M146 282Q140 246 158 226", "#ffffff", 5, 0.45),
                line("M392 300l-10 12l6 8l-8 12", "#1c3860", 1.2, 0.7),
            ),
            path("M200 162Q214 116 280 114Q346 116 360 162Q280 150 200 162Z", across("#f4805c", "#c4404c", "#7c2c5c")),
            line("M196 163Q280 149 364 163", "#e0a848", 6),
            rect(274, 104, 12, 12, BRASS),
            circle(280, 96, 14, BRASS),
            window(184),
            window(376),
            path(arch(232, 214, 96, 138), PAPER),
            path(arch(240, 222, 80, 130), down("#ffd878", "#ff9c48")),
            [line(f"M{x} {232 + abs(x - 280) ** 2 / 62}V{338 - x % 3 * 5}", "#b8403c", 2.6, 0.75, dash="4 2") for x in range(245, 320, 7)],
            glow(280, 300, 90, "#ffc860", 0.4),
            rect(226, 350, 108, 7, "#c87860", 2),
            path("M240 357H320L380 430H210Z", down("#ffe090", "#ffe09000"), 0.45),
        ]
    )


def shed() -> str:
    sails = [at(0, 0, path("M0 0L-7 -44H7Z", "#6c2c60"), turn=a) for a in range(10, 370, 36)]
    roof = "M890 206L1070 128L1250 206"
    return join(
        [
            line("M1186 200L1200 74L1214 200M1190 160L1208 132L1194 118M1212 170L1190 160", "#5c2858", 3),
            at(1200, 74, sails, line(oval(0, 0, 32), "#5c2858", 1.5), circle(0, 0, 5, "#e8846c"), path("M0 -1H52L70 -13V13L52 2H0Z", "#5c2858")),
            clip(
                "M908 352V200L1070 134L1232 200V352Z",
                planks(908, 130, 324, 222, 18, "#d8785c", "#7c3450"),
                rect(908, 130, 324, 222, across("#ffc08044", "#40184866")),
                line(roof, "#401848", 34, 0.35),
                rect(908, 330, 324, 22, "#401848", o=0.3),
            ),
            line(roof, "#4a2050", 13),
            line("M890 200L1070 122", "#ffa878", 3),
            at(1070, 184, line(oval(0, 0, 17), "#f0b860", 8, dash="6.7 6.7"), circle(0, 0, 15, "#f0b860"), circle(0, 0, 6, "#6c2c4c")),
            rect(1014, 212, 112, 140, "#4a2040", 3),
            rect(1022, 220, 96, 132, down("#1c0c28", "#6c3440")),
            [
                rect(x, 236, 54, 48, "#4a2040", 2)
                + rect(x + 4, 240, 46, 40, down("#503878", "#f09078"))
                + line(f"M{x + 27} 240v40M{x + 4} 260h46", "#4a2040", 2.5)
                for x in (934, 1152)
            ],
            at(1186, 310, rect(-22, -12, 44, 26, "#5c8c90", 1), [circle(x, y, 1.2, "#2c3050") for x in (-18, 18) for y in (-8, 10)], turn=4),
            [rect(x, 312, 34, 46, across("#68b0a4", "#2c5070"), 4) + line(f"M{x} 324h34M{x} 346h34", "#203050", 2, 0.6) for x in (900, 938)],
            lantern(1138, 226, 7, "#ffc860", 206),
        ]
    )


def pump() -> str:
    return join(
        [
            line("M582 290C612 292 606 356 592 336V304", "#3a1c40", 4),
            rect(588, 294, 8, 14, "#c8c0d0", 2),
            solid("M536 356V288Q536 272 560 272Q584 272 584 288V356Z", across("#ff8060", "#c83844", "#7c2450"), rect(530, 330, 60, 5, PAPER)),
            rect(531, 352, 58, 7, "#5c2848", 2),
            rect(544, 286, 32, 26, PAPER, 4),
            line("M548 305a12 12 0 0 1 24 0", "#8c5060", 1.4),
            line("M560 306l-11 -2", RED, 2),
            circle(560, 257, 17, outward("#fff0d8", "#d8a090", x=0.3, y=0.4, r=0.7)),
            path("M560 246Q572 262 560 267Q548 262 560 246Z", RED),
        ]
    )


def town() -> str:
    def wire(t: float) -> tuple[float, float]:
        return 470 + 440 * t, 176 + 28 * t + 150 * t * (1 - t)

    bulbs = [lantern(x, y + 9, 4.5, ("#ffc860", "#ff8878", "#88f0d0")[i % 3], y) for i in range(1, 10) for x, y in [wire(i / 10)]]
    return join(
        [
            path("M0 322Q200 308 500 322T1000 318T1400 320V450H0Z", down("#ffbc7c", "#ec8c60 .4", "#bc505c")),
            path("M0 378Q700 364 1400 380V424Q700 412 0 426Z", "#ffd49c", 0.3),
            line("M0 392Q700 380 1400 394M0 412Q700 400 1400 412", "#a84458", 2, 0.25, dash="90 14 40 20"),
            ripples(3, (0, 335, 1400, 112), 90),
            stones(6, (0, 340, 1400, 105), 46, "#9c4058", "#f8b078"),
            [path(f"M{a} 350H{b}L{b + 90} 374H{a + 60}Z", "#7c2c5c", 0.28) for a, b in ((150, 412), (536, 584), (908, 1232), (1296, 1338))],
            line("M610 316H890M610 332H890", "#8c3c58", 3),
            [rect(x, 302 + x % 3 * 2, 6, 44, "#7c3454", 1) for x in range(618, 890, 44)],
            line(polyline(wire(i / 20) for i in range(21)), "#3a1840", 1.2),
            bulbs,
            teapot_house(),
            pump(),
            shed(),
            path("M745 358L800 372h-7L741 360Z", "#7c2c5c", 0.3),
            rect(742, 196, 6, 164, across("#e8d0c8", "#70587c"), 2),
            circle(745, 205, 1.8, INK),
            at(
                1318,
                360,
                rect(-24, -14, 48, 14, "#3a1c40", 2),
                rect(-21, -84, 42, 72, across("#ff8060", "#d03840", "#7c2450")),
                path("M-26 -84Q0 -114 26 -84V-79H-26Z", across("#ff9068", "#d03840", "#7c2450")),
                rect(-12, -72, 24, 5, INK, 2),
                at(0, -46, envelope(20, "#ffd060")),
            ),
            agave(92, 352, 44, "#4c7c7c", "#a8d098"),
            agave(850, 352, 36, "#4c7c7c", "#a8d098"),
            agave(1378, 354, 50, "#4c7c7c", "#a8d098"),
            [tuft(x, 356, 14 + v * 10, "#8c3858") for x, _, v in scatter(2, (420, 0, 900, 1), 9)],
        ]
    )


def workshop_door() -> str:
    return join(
        [
            planks(0, 0, 96, 132, 16, "#58a49c", "#28486c"),
            line("M6 20H90M6 112H90M10 108L86 24", "#3c7c88", 8, ink=0.6),
            line(box(1, 1, 94, 130), INK, 2),
            rect(8, 58, 14, 26, BRASS, 3, ink=1),
            circle(15, 65, 3.4, "#ffe8a8", ink=0.8),
            line("M15 74v5", INK, 2.4),
            at(50, 44, rect(-14, -14, 28, 28, PAPER, ink=0.8), line("M-9 -5h18M-9 1h14M-9 7h17", "#8c6878", 1.2), circle(0, -11, 1.5, RED), turn=6),
        ]
    )


def smoke(phase: float) -> str:
    puffs = [(i + phase) / 6 for i in range(6)]
    return join(
        at(
            30 * t + 7 * sin(t * 7),
            -8 - t * 132,
            [circle(x, y, r, mix("#2c1c40", "#7c5888", t)) for x, y, r in ((0, 0, 10), (-8, 4, 7), (8, 3, 7.5))],
            s=0.9 + t * 1.1,
            o=0.85 * (1 - t * t),
        )
        for t in puffs
    )


def engine(turn: int | None, shut: float = 0) -> str:
    """The open engine bay, with its belt snapped or else `turn` thirds of the way round a tooth."""
    loop = "M-12 -5A8 8 0 0 1 0 -16L17 2A7 7 0 0 1 7 12Z"
    snapped = line("M-14 -10Q-16 8 -6 12T-8 25M12 0Q6 -20 -4 -19", "#5c5478", 2.6, ink=0.8)
    hatch = rect(-19, -23, 42 * shut, 44, "#e8d4b4", 7 * shut, ink=1.2) + join(
        line(f"M{-19 + 8 * shut} {y}h{26 * shut}", "#7c6478", 2.2) for y in (-12, -5, 2, 9)
    )
    return join(
        [
            rect(-19, -23, 42, 44, "#2a1834", 7, ink=1.3),
            glow(2, 0, 22, "#ff7838" if turn is None else "#78e8c0", 0.8),
            [
                circle(x, y, r, "#9ca4c0", ink=1) + at(x, y, line("M-5 0H5M0 -5V5", INK, 1.2), turn=(turn or 0) * 30) + circle(x, y, r / 3, INK)
                for x, y, r in ((-6, -10, 8), (12, 7, 7))
            ],
            snapped if turn is None else line(loop, "#c8c0e0", 2.8, ink=0.8) + line(loop, "#4a4068", 2, dash="2 4", shift=-turn * 2),
            hatch if shut else path("M-19 -22L-27 -17V24L-19 20Z", "#d8c0a4", ink=1.2),
        ]
    )


def pictures() -> Iterator[Picture]:
    yield Picture("ochre/crash", VIEW, crash())
    yield Picture("ochre/crash_front", (0, 370, 800, 80), crash_front())
    yield Picture("ochre/street_ground", (0, 0, 140, 45), rect(0, 0, 140, 45, DUSK))
    yield Picture("ochre/street_sky", (0, 0, 864, 330), sky(864, 660, 40))
    yield Picture(
        "ochre/street_mesas",
        (0, 130, 1074, 210),
        [
            [mesa(x, 300, w, h, "#d4687c", "#ee8c7c", "#ffb888") for x, w, h in ((110, 60, 50), (520, 120, 56), (700, 18, 70), (930, 90, 48))],
            hills(3, 300, 10, "#f8a878", 1074),
            [mesa(x, 322, w, h, "#96386c", "#d05c68", "#e8846c") for x, w, h in ((400, 60, 96), (640, 20, 120), (672, 12, 84), (1030, 70, 110))],
            hills(5, 322, 14, "#d86c68", 1074),
        ],
    )
    yield Picture("ochre/street_town", (0, 0, 1400, 450), town())
    yield Picture(
        "ochre/street_front",
        (0, 380, 1584, 70),
        [
            [
                path(f"M{x - 120} 450Q{x} 418 {x + 130} 450Z", NEAR)
                + stone(x + 34, 450, 26, NEAR, "#6c2c54")
                + agave(x - 16, 446, 54, "#2a1238", "#a04868")
                + tuft(x + 80, 452, 28, NEAR)
                for x in (40, 560, 1080, 1530)
            ]
        ],
    )
    for state in ("ripe", "picked"):
        yield Picture(f"props/cactus_{state}", (-56, -126, 112, 130), cactus(state == "ripe"))
    for i in range(6):
        yield Picture(f"props/smoke{i}", (-70, -170, 140, 170), smoke(i / 6))
    yield Picture("props/workshop_door", (0, 0, 96, 132), workshop_door())
    yield Picture("props/clamp", (-21, -21, 42, 42), clamp())
    yield Picture(
        "props/hole",
        (-24, -24, 48, 48),
        [
            glow(0, 0, 24, "#301030", 0.9),
            path("M-17 -6l6 -3l-1 -8l8 3l6 -5l3 7l9 -1l-2 8l6 5l-7 4l1 8l-8 -2l-5 6l-4 -7l-9 1l3 -8Z", "#1c0c28", ink=1),
            line("M-17 -6l6 -3l-1 -8l8 3l6 -5l3 7l9 -1", "#e8d8d8", 1.4),
            line("M-8 -8Q-2 10 6 2", "#58b8d0", 1.4),
            line("M6 -10Q10 4 -2 9", "#ffd060", 1.4),
        ],
    )
    yield Picture("props/engine", (-28, -28, 56, 56), engine(None))
    for i, (turn, shut) in enumerate(((0, 0), (1, 0), (2, 0), (0, 0.35), (1, 0.8))):
        yield Picture(f"props/engine_mended{i}", (-28, -28, 56, 56), engine(turn, shut))
