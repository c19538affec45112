"""Murmur's painted rooms and its props. Each place in the wood has a module of its own."""

from collections.abc import Iterator

from .scenery import foliage, hills, leaf, motes, planet, scatter, shaft, stars, vignette
from .svg import INK, VIEW, Picture, across, arch, at, circle, down, ellipse, glow, join, line, outward, oval, path, rect, solid
from .woodland import BLACK, GLOOM, GOLD, MINT, PINK, VIOLET, canopy, depths, ferns, lawn, mushroom, sprouts, stepping_stone, trunk, vine, water

GRASS = down("#3c9c80", "#1c6464 .35", "#0c3044")


def glade() -> str:
    return join(
        [
            rect(0, 0, 800, 310, GLOOM),
            stars(3, (120, 0, 400, 150), 50),
            planet(235, 92, 34, "#ffd0b0", "#d888a0", "#0c3048", "#ffe8d0"),
            at(330, 0, depths(3, 480, 290)),
            at(-270, 0, depths(5, 400, 290)),
            glow(380, 290, 420, "#88f0c8", 0.45, 80),
            mushroom(250, 305, 96, 44, "#58b8d8", -6),
            mushroom(650, 305, 130, 48, "#58b8d8", 8),
            hills(2, 306, 20, "#1c6c6c"),
            foliage(4, (0, 296, 800, 16), 150, 22, "#124c58", "#38a088"),
            path("M0 318Q200 300 420 306T800 312V450H0Z", GRASS),
            mushroom(385, 312, 178, 104, VIOLET, 22),
            mushroom(530, 314, 128, 56, PINK, -14),
            mushroom(335, 316, 62, 30, PINK, -8),
            path("M800 345Q720 350 660 388Q560 412 330 400Q520 440 690 416Q760 402 800 408Z", "#68b094", 0.4),
            [stepping_stone(x, y, r) for x, y, r in ((520, 416, 17), (575, 412, 14), (630, 408, 18), (684, 396, 15), (728, 382, 14), (768, 370, 12))],
            water(460, 334, 74, 17),
            ferns(556, 326, 50, "#14585c", "#58c890"),
            path(arch(716, 190, 120, 164), down(BLACK, "#082838")),
            [ellipse(x, 268, 2, 3, GOLD) for x in (768, 778)],
            trunk(702, 352, 40, "#16384c", MINT),
            foliage(9, (700, 168, 110, 44), 46, 26, "#0c3444", "#2c8878"),
            trunk(28, 345, 70, "#16384c", MINT),
            lawn(6, (0, 350, 800, 100), 110),
            sprouts(690, 362, MINT),
            sprouts(366, 346, GOLD),
            sprouts(36, 376, PINK),
            [vine(x, h, "#14505c", c) for x, h, c in ((96, 130, MINT), (560, 84, GOLD), (612, 130, MINT), (310, 60, ""))],
            shaft(190, 40, 90, "#d8fff0", 0.1),
            shaft(270, 16, 130, "#d8fff0", 0.1),
            motes(8, (0, 120, 800, 260), 34, "#c8ff98"),
            vignette(BLACK, 0.55),
        ]
    )


def hollow() -> str:
    body = "M170 372Q290 350 306 270Q322 190 296 130Q250 80 130 66L120 20Q250 30 330 70Q320 30 296 0H430Q440 40 470 0H580Q548 40 552 78Q650 30 800 34V70Q640 70 574 140Q548 200 562 280Q580 350 720 376Q620 384 560 362Q520 384 470 366Q420 380 370 364Q300 384 170 372Z"
    grain = [
        line(f"M{430 + k * 230} 376Q{432 + k * 120} 330 {434 + k * 116} 220T{430 + k * 170} 0", "#1c1830", 1.5 + v * 2, 0.4, dash=f"{50 + v * 70} 16")
        for i, (_, _, v) in enumerate(scatter(2, VIEW, 15))
        for k in [i / 7 - 1]
    ]
    return join(
        [
            rect(0, 0, 800, 330, down("#100c34", "#283068 .45", "#5c74a8 .8", "#88d0c0")),
            at(0, 0, depths(8, 800, 305), o=0.75),
            glow(430, 200, 380, "#c8a0ff", 0.4, 240),
            hills(7, 322, 18, "#24607c"),
            foliage(5, (0, 314, 800, 14), 130, 22, "#14485c", "#4898a0"),
            path("M0 334Q400 314 800 334V450H0Z", GRASS),
            glow(430, 392, 280, "#c8f0b0", 0.35, 48),
            mushroom(760, 345, 110, 52, PINK, -10),
            mushroom(170, 340, 76, 38, VIOLET, 6),
            ellipse(440, 374, 290, 12, BLACK, 0.4),
            solid(
                body,
                across("#241c3c", "#4c4060 .3", "#7c6474 .46", "#544464 .62", "#241c3c"),
                grain,
                glow(430, 230, 130, "#b89488", 0.8, 150),
                glow(430, 385, 300, "#38b080", 0.8, 60),
                rect(100, 0, 700, 130, down("#100c34cc", "#100c3400")),
            ),
            [
                at(x, y, path("M-20 0Q0 -18 22 0Q0 7 -20 0Z", down("#ffd890", "#e87868")), glow(0, 0, 34, GOLD, 0.4), s=s)
                for x, y, s in ((308, 200, 1), (304, 218, 0.7), (562, 250, 1.1), (566, 270, 0.7))
            ],
            foliage(3, (90, 0, 720, 56), 240, 30, "#241860", "#8858c8", 180),
            [vine(x, h, "#3c3488", c) for x, h, c in ((215, 150, PINK), (262, 120, GOLD), (596, 130, GOLD), (740, 140, PINK))],
            path(arch(-50, 210, 116, 160), down("#0c3a4c", "#3ca08c")),
            trunk(80, 366, 34, "#16304c", MINT),
            foliage(12, (-10, 196, 100, 36), 36, 24, "#0c3444", "#2c8878"),
            [stepping_stone(x, y, r) for x, y, r in ((24, 386, 15), (76, 396, 17), (134, 402, 15), (196, 406, 18), (262, 402, 14))],
            lawn(9, (0, 372, 800, 78), 100),
            sprouts(232, 372, MINT),
            sprouts(690, 382, GOLD),
            sprouts(520, 376, PINK),
            ferns(735, 380, 54, "#14585c", "#58c890"),
            shaft(150, 30, 110, "#f0d8ff", 0.09),
            motes(4, (60, 70, 720, 300), 40, "#ffb8f0"),
            vignette(BLACK, 0.55),
        ]
    )


def elder(awake: bool) -> str:
    """The face, about the middle of the nose."""

    def side(flip: bool) -> str:
        lid = (
            solid(oval(44, -30, 21, 17), "#fff4c8", circle(41, -29, 9, "#38b088"), circle(41, -29, 4.5, INK), ink=2)
            if awake
            else path("M22 -32Q44 -52 68 -30Q44 -12 22 -32Z", "#94787c") + line("M22 -31Q44 -13 68 -29", INK, 3)
        )
        brow = foliage(2, (22, -58 - 10 * awake, 52, 8), 26, 17, "#28806c", "#88e0a0", 70)
        return at(
            0,
            0,
            ellipse(44, -30, 31, 24, "#302444", 0.5),
            lid,
            line("M26 -8Q46 2 66 -9", "#302444", 1.8, 0.6),
            glow(58, 14, 26, "#f08888", 0.5),
            brow,
            flip=flip,
        )

    whiskers = [
        leaf(s * (4 + i * 5), 28 + i * 0.6, 44 - i * 1.5, s * (168 - i * 6), ("#58c890", "#38a07c", "#88e0a0")[i % 3], fat=0.2)
        for s in (-1, 1)
        for i in range(9, -1, -1)
    ]
    return join(
        [
            side(False),
            side(True),
            ellipse(0, 76, 26 if awake else 13, 22 if awake else 9, "#1c1028", ink=2),
            whiskers,
            path("M-10 -44Q-12 -12 -24 6Q-36 26 -16 30Q0 42 16 30Q36 26 24 6Q12 -12 10 -44", outward("#d8a898", "#8c6874", x=0.42, y=0.62, r=0.6)),
            line("M-15 -10Q-40 26 -16 30Q0 42 16 30Q40 26 15 -10", INK, 1.8),
            ellipse(-13, 27, 5.5, 3, INK),
            ellipse(13, 27, 5.5, 3, INK),
            ellipse(-5, 8, 6, 4, "#ffe0d0", 0.5),
        ]
    )


def snapjaw(gape: float) -> str:
    def jaw(up: int) -> str:
        teeth = join(path(f"M{x} {up * 3}l5 {-up * 13}l5 {up * 13}Z", "#fff8e0", ink=0.9) for x in range(-76 + 3 * up + 3, -14, 12))
        spots = [circle(x, up * y, r, "#ffd0e0", 0.7) for x, y, r in ((-52, 18, 4), (-34, 24, 3), (-22, 13, 4.5), (-66, 11, 2.5))]
        shell = solid(
            f"M2 0C0 {up * 42} -72 {up * 44} -80 {up * 2}Z",
            down("#f06898", "#98307c") if up < 0 else down("#c8488c", "#5c286c"),
            spots,
            glow(-42, 0, 36, GOLD, 0 if gape else 1),
            line(f"M2 {up * 2}L-80 {up * 3}", "#98e070", 7),
            ink=1.4,
        )
        return at(0, 0, shell, teeth, turn=-up * max(gape, 3))

    return join(
        [
            ellipse(0, 0, 44, 4, BLACK, 0.4),
            line("M0 -4C-24 -44 62 -60 26 -112", "#48a868", 9, ink=1.4),
            leaf(14, -48, 36, -62, "#58c078", "#1c6050"),
            [leaf(0, 0, size, a, c, "#14504c", 0.28) for size, a, c in ((58, -78, "#2c8868"), (56, 76, "#2c8868"), (52, -48, "#48b078"), (48, 44, "#48b078"))],
            at(
                26,
                -112,
                "" if gape else glow(-42, 0, 50, GOLD, 1) + ellipse(-42, 0, 36, 8, "#fff060"),
                jaw(1),
                jaw(-1),
                "" if gape else glow(-46, 0, 34, "#fff060", 0.8, 16),
                circle(2, 0, 9, "#48a868", ink=1.3),
                turn=-8,
            ),
        ]
    )


def bud(state: str) -> str:
    lit, wilted, peeking = state == "lit", state == "wilted", state == "peeking"
    green = "#8c8858" if wilted else "#48b078"
    stem, (x, y) = ("M6 0C18 -50 14 -86 -8 -80Q-24 -74 -26 -58", (-26, -60)) if wilted else ("M6 0C22 -60 30 -142 0 -142Q-12 -141 -12 -128", (-12, -130))
    petal = down("#fffbe0", "#ffc048") if lit else down("#a08c84", "#6c5468") if wilted else down("#b898f0", "#6c48b0")
    spread = 36 if lit else 30 if peeking else 9
    head = [
        ellipse(0, 30, 10, 13, "#ffffff") if lit else "",
        [at(0, 0, path("M0 0Q-20 18 0 44Q20 18 0 0Z", petal, ink=1.1), turn=a) for a in (-spread, spread, 0)],
        ellipse(0, 28, 10, 9, INK) + join(ellipse(x, 28, 3.8, 5, "#ffffff") + circle(x - 1.5, 29, 2, INK) for x in (-4.2, 4.2)) if peeking else "",
        [leaf(0, -1, 15, a, green) for a in (125, 180, 235)],
    ]
    return join(
        [
            [glow(-10, -104, 56, GOLD, 0.9), glow(-6, -8, 58, GOLD, 0.6, 10)] if lit else "",
            line(stem, green, 4.5, ink=1.2),
            [leaf(6, 0, 40, a * (1.45 if wilted else 1), green, "#14504c") for a in (-58, 52, -20)],
            at(x, y, head, s=0.8 if wilted else 1),
        ]
    )


def rune(colour: str) -> str:
    return path("M0 -11Q-11 -2 -8 7H8Q11 -2 0 -11Z", colour) + circle(0, 9, 2.8, colour) + line("M0 -11v-3", colour, 2)


def pictures() -> Iterator[Picture]:
    yield Picture("murmur/glade", VIEW, glade())
    yield Picture("murmur/hollow", VIEW, hollow())
    yield Picture("murmur/glade_front", VIEW, canopy(1))
    for state, awake in (("asleep", False), ("awake", True)):
        yield Picture(f"props/elder_{state}", (-100, -96, 200, 200), elder(awake))
    yield Picture("portraits/elder", (-80, -80, 160, 160), [rect(-80, -80, 160, 160, outward("#9c7c80", "#443858", r=0.7)), elder(False)])
    yield Picture("props/snapjaw_shut", (-66, -166, 132, 170), snapjaw(0))
    yield Picture("props/snapjaw_open", (-66, -166, 132, 170), at(0, 0, snapjaw(24), s=0.92))
    for state in ("shut", "wilted", "peeking", "lit"):
        yield Picture(f"props/bud_{state}", (-66, -166, 132, 170), bud(state))
    yield Picture(
        "props/stone",
        (-50, -116, 100, 120),
        [
            ellipse(0, 0, 48, 4, BLACK, 0.4),
            solid(
                "M-38 0L-40 -70Q-36 -110 -4 -112Q34 -110 38 -76L42 0Z",
                across("#48647c", "#7c9ca8 .6", "#587488"),
                glow(-10, -114, 46, "#58c890", 1, 20),
                glow(0, 4, 60, "#38b080", 0.9, 22),
                line("M30 -60l8 6l-4 10", INK, 1, 0.5),
                ink=1.4,
            ),
            [at(x, y, rune("#24344c")) for x, y in ((-16, -74), (-16, -38), (16, -38))],
            line("M7 -64V-76a9 9 0 0 1 18 0V-64", "#24344c", 3.5),
        ],
    )
    yield Picture("props/rune", (-22, -22, 44, 44), [glow(0, 0, 22, GOLD, 0.9), rune("#fff4c0")])
