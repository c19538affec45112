"""Inside the lighthouse: the kitchen, the lamp room and the lock on the lamp."""

from collections.abc import Iterator

from .cast import Pose, saffron
from .ochre_indoors import teacup
from .scenery import BRASS, doorway, floorboards, jars, lantern, masonry, motes, planet, planks, rug, scatter, sparkle, stars, vignette
from .svg import INK, VIEW, Picture, across, arch, at, box, circle, clip, down, ellipse, glow, join, line, outward, oval, path, rect, solid
from .things import PAPER, RED, lens
from .vesper import NIGHT, SNOW, aurora, night_sky, sea

IRON, WOOD = across("#50547c", "#2c2c50", "#1c1c38"), down("#c88858", "#7c4840")


def hatch(x: float, y: float) -> str:
    return at(
        x,
        y,
        rect(0, 0, 84, 108, WOOD, 4, ink=1),
        rect(8, 8, 68, 90, down("#100c24", "#382840")),
        line("M40 8V58M46 8V58", "#c8b498", 1.6),
        line("M14 92V60H70V92", "#a87050", 4),
        rect(8, 8, 68, 20, "#946048"),
        line("M8 15H76M8 22H76", INK, 1, 0.5),
        rect(-4, 96, 92, 8, "#e0a468", 2, ink=1),
        circle(42, -8, 8, BRASS, ink=1),
        line("M42 -4v-8m-3 3l3 -3l3 3", INK, 1.4),
    )


def fish(fill: str) -> str:
    return path("M-26 0Q-6 -22 16 -3L28 -14Q24 0 28 14L16 3Q-6 22 -26 0Z", fill, ink=1.3) + circle(-15, -2, 2, INK) + line("M-8 -8q5 8 0 16", INK, 1.1)


def stove() -> str:
    return join(
        [
            rect(200, 0, 24, 270, IRON),
            [rect(197, y, 30, 6, "#585c84", 2) for y in (80, 180)],
            ellipse(243, 364, 76, 6, "#100820", 0.5),
            path("M190 350l-6 14h14l6 -14ZM296 350l6 14h-14l-6 -14Z", "#1c1c38"),
            rect(186, 272, 114, 80, IRON, 6, ink=1),
            rect(178, 266, 130, 9, down("#7c80a8", "#34345c"), 3, ink=1),
            glow(243, 318, 170, "#ff9838", 0.5),
            solid(
                arch(214, 286, 58, 56),
                down("#a82c28", "#ffb040"),
                path("M218 344Q216 318 232 310Q232 322 240 318Q238 300 250 294Q250 312 260 316Q274 326 266 344Z", "#ffe890"),
                line("M229 286v58M243 286v58M257 286v58", "#1c1c38", 3),
                ink=2,
            ),
            circle(285, 314, 4, "#e0a848"),
            glow(243, 395, 150, "#ffa048", 0.45, 36),
        ]
    )


def kitchen() -> str:
    outside = rect(40, 172, 84, 140, NIGHT) + stars(1, (40, 172, 84, 90), 18) + rect(40, 310, 84, 54, SNOW)
    steps = [rect(700 + i * 30, 340 - i * 24, 110, 24, down("#9890b0", "#504c78"), 2, ink=0.8) for i in range(3)]
    fallen = [
        at(x, y, rect(-30, -5, 60, 10, WOOD, 1, ink=0.8), turn=a)
        for x, y, a in ((745, 366, -8), (775, 352, 24), (722, 358, 14), (780, 374, 3), (770, 280, -58))
    ]
    return join(
        [
            rect(0, 0, 800, 362, across("#242858", "#6c5478 .3", "#544874 .6", "#1c2050")),
            masonry(2, (0, 0, 800, 364), 58, 28, "#b8a0b0", "#181838"),
            rect(0, 0, 800, 200, down("#0c0c2ccc", "#0c0c2c00")),
            floorboards(362, "#8c5850", "#3c2440", "#20142c"),
            doorway("#8884ac", outside, "#88b8ff"),
            circle(375, 160, 50, BRASS, ink=1),
            clip(
                oval(375, 160, 41),
                rect(330, 115, 90, 90, NIGHT),
                stars(3, (330, 115, 90, 60), 20),
                aurora(2, 310, 440, 190, 8, "#58ffc0", "#5878ff"),
                path("M330 192Q375 180 420 194V205H330Z", "#dcecff"),
            ),
            [at(375, 160, circle(0, -45.5, 1.8, "#6c3828"), turn=a) for a in range(0, 360, 45)],
            rect(0, 28, 800, 22, down("#6c4444", "#2c1c34")),
            line("M240 62Q300 84 360 62", "#c8b498", 1.2),
            [at(x, y, fish("#88a8c0"), s=0.6, turn=90) for x, y in ((268, 86), (298, 90), (328, 87))],
            line("M240 50v12M360 50v12", "#c8b498", 1.2),
            stove(),
            jars(6, 540, 128, 110, "#a87050"),
            jars(2, 236, 200, 78, "#a87050"),
            line("M476 124l14 -14l14 14", "#c8b498", 1),
            ellipse(490, 158, 29, 37, BRASS, ink=1),
            solid(oval(490, 158, 23, 31), "#f0c8a0", at(481, 256, saffron(Pose()), s=0.98), ink=1),
            hatch(547, 180),
            line("M668 50V272q0 14 -12 14", "#c88434", 7, ink=1),
            line("M666 50V268", "#ffe0a0", 1.6),
            path("M660 280L644 270V302L660 292Z", BRASS, ink=1),
            ellipse(644, 286, 5, 16, "#4c2428", ink=1.2),
            rect(660, 190, 16, 6, "#585c84", 2),
            path(arch(700, 70, 130, 292), down("#0c0c28", "#20204c")),
            line("M800 130L750 104v-14l-22 -8", "#6c4c50", 9),
            line("M752 110q-6 40 6 66", "#c8b498", 1.4),
            steps,
            fallen,
            rug(420, 412, 190, 25, "#2c5c84", "#e8d0a8"),
            ellipse(425, 366, 80, 5, "#100820", 0.45),
            path("M366 300h9l-3 66h-7ZM476 300h9l1 66h-7Z", "#5c3838"),
            rect(354, 292, 142, 11, WOOD, 2, ink=0.8),
            at(
                422,
                292,
                path("M-36 0L-31 -24H31L36 0Z", "#a83040", ink=1),
                path("M-32 -3L-28 -28Q-12 -32 0 -25Q12 -32 28 -28L32 -3Q14 -8 0 -2Q-14 -8 -32 -3Z", PAPER, ink=1),
                line("M0 -25V-2M-24 -22h18M-25 -16h19M-26 -10h14M6 -22h18M6 -16h19", "#7c6078", 1),
                path("M15 -7c-8 -5 -3 -8 0 -5c3 -3 8 0 0 5Z", RED),
            ),
            teacup(476, 291),
            lantern(440, 84, 13, "#ffc860", 50),
            motes(5, (170, 150, 200, 160), 8, "#ffb060", 3),
            vignette("#080820", 0.7),
        ]
    )


def lamproom() -> str:
    ribs = [
        line(f"M{x} 300V70Q{x} 20 {400 + (x - 400) * 0.6} -10", "#1c1c44", 10) + line(f"M{x - 3} 300V70", "#5c78b0", 1.6, 0.7) for x in (122, 290, 540, 762)
    ]
    return join(
        [
            night_sky(246),
            planet(223, 123, 13, "#ffc080", "#e87858", "#401c50"),
            sea(246),
            [path(f"M{x} 60h34l-110 240h-34Z", "#b8e0ff", 0.05) for x in (250, 420, 480, 740)],
            [glow(x, 296, 70, "#e0f4ff", 0.6, 36) for x in (135, 285, 540, 770)],
            path("M0 0H800V66Q400 20 0 66Z", down("#0c0c2c", "#302c5c")),
            line("M0 66Q400 20 800 66", "#a8743c", 4),
            ribs,
            rect(0, 56, 120, 250, across("#1c1c44", "#403c68")),
            masonry(4, (-10, 70, 70, 230), 52, 26, "#8888b0", "#101030"),
            planks(0, 296, 800, 72, 28, "#5c5484", "#242448"),
            rect(0, 290, 800, 9, down("#e0a858", "#7c4830")),
            floorboards(368, "#6c5068", "#2c2040", "#181430"),
            hatch(22, 216),
            rug(410, 404, 250, 30, "#8c3048", "#e8c080"),
            at(
                180,
                376,
                ellipse(0, 0, 62, 6, "#100820", 0.5),
                path("M-40 -10h8v10h-8ZM32 -10h8v10h-8Z", "#3c2430"),
                path("M-42 -40V-92Q-42 -116 0 -116Q42 -116 42 -92V-40Z", down("#58987c", "#2c5058"), ink=1.2),
                [circle(x, y, 1.8, "#1c3840") for x in (-20, 0, 20) for y in (-92, -70)],
                path("M-16 -116H16L0 -96Z", PAPER),
                rect(-42, -46, 84, 36, down("#68a888", "#2c5058"), 8, ink=1.2),
                [rect(x, -64, 20, 54, down("#68a888", "#284850"), 10, ink=1.2) for x in (-56, 36)],
                path("M34 -66h24v40l-24 -6Z", "#d8584c", ink=1),
                line("M36 -54h20M36 -44h20", PAPER, 2),
            ),
            lantern(150, 190, 10, "#ffc060", 56),
            glow(200, 390, 170, "#ffb050", 0.3, 40),
            ellipse(410, 376, 100, 8, "#100820", 0.5),
            vignette("#060820", 0.6),
        ]
    )


def lamp(state: str) -> str:
    """Stands on the origin and is 306 high."""
    cage = "M-56 -96Q-92 -172 -56 -248H56Q92 -172 56 -96Z"
    if state == "shut":
        inside = [
            path(cage, BRASS),
            [
                line(f"M-90 {y}Q0 {y + 12} 90 {y}", "#6c3824", 1.8) + line(f"M-90 {y + 2}Q0 {y + 14} 90 {y + 2}", "#fff0b8", 1, 0.5)
                for y in range(-244, -100, 15)
            ],
            rect(-34, -176, 68, 34, "#3c2c48", 5, ink=1.2),
            [rect(x, -170, 14, 22, PAPER, 2) + sparkle(x + 7, -159, 5, "#a8642c") for x in (-27, -7, 13)],
        ]
    else:
        inside = [
            path(cage, "#88c8f0", 0.25),
            line("M0 -96v-24", "#c88434", 7, ink=1),
            line(oval(0, -174, 55), "#c88434", 4, ink=1),
            at(0, -174, glow(0, 0, 80, "#b0f0ff"), lens(56)) if state == "fitted" else "",
            line("M-54 -130Q-72 -172 -52 -222", "#ffffff", 3, 0.5),
        ]
    return join(
        [
            path("M-74 0V-12L-44 -24L-30 -70H30L44 -24L74 -12V0Z", across("#4c8c90", "#68b0a4 .3", "#203c5c"), ink=1.4),
            line("M-72 -12H72M-42 -26H42", "#e0a848", 2.4),
            at(0, -46, line(oval(0, 0, 12), "#e0a848", 6, dash="4.7 4.7"), circle(0, 0, 10, "#e0a848", ink=0.8), circle(0, 0, 3, INK)),
            line("M-62 -74H62", "#8a4a28", 10, dash="5 4"),
            rect(-68, -97, 136, 20, BRASS, 4, ink=1.4),
            clip(cage, inside),
            line(cage, "#c88434", 4, ink=1.2),
            path("M-62 -252Q-50 -288 0 -290Q50 -288 62 -252Z", across("#4c8c90", "#68b0a4 .3", "#203c5c"), ink=1.4),
            rect(-66, -256, 132, 11, BRASS, 4, ink=1.4),
            circle(0, -296, 8, BRASS, ink=1.2),
        ]
    )


def window(frozen: bool) -> str:
    frame = line(arch(-76, -212, 152, 208), "#c88434", 7, ink=1.2)
    if not frozen:
        leaves = [
            at(0, 0, path("M76 -140L100 -160V0L76 -6Z", "#a8d8f8", 0.4), line("M76 -140L100 -160V-3L76 -6M76 -76L100 -82", "#c88434", 3.5, ink=1), flip=flip)
            for flip in (False, True)
        ]
        return join([frame, leaves, [circle(x, y, 1 + v, "#ffffff", 0.8) for x, y, v in scatter(2, (-66, -170, 132, 160), 22)]])
    frost = [
        at(x, y, [at(0, 0, line("M0 -9V9M-3 -7l3 3l3 -3M-3 7l3 -3l3 3", "#ffffff", 0.8, 0.8), turn=a) for a in (0, 60, 120)], s=0.6 + v)
        for x, y, v in scatter(7, (-66, -190, 132, 176), 14)
    ]
    drips = [path(f"M{x} -138l5 {18 + x * 7 % 26}l5 {-18 - x * 7 % 26}Z", down("#ffffff", "#98d4f8"), ink=0.6) for x in range(-74, 70, 12)]
    return join(
        [
            solid(arch(-76, -212, 152, 208), outward("#a8d8f877", "#d8f0ffee", r=0.7), frost),
            line("M0 -212V-4M-76 -138H76", "#c88434", 4, ink=1),
            frame,
            drips,
            path("M-84 0Q-86 -26 -60 -20Q-40 -30 -20 -16Q0 -34 24 -18Q50 -30 66 -20Q88 -24 84 0Z", down("#ffffff", "#88bce8"), ink=1),
            ellipse(0, -76, 15, 20, "#e0f4ff", 0.85, ink=0.8),
            rect(-8, -80, 16, 6, "#c88434", 3),
        ]
    )


def dial() -> str:
    return join(
        [
            rect(0, 0, 800, 450, across("#3c2030", "#b87438 .3", "#8c5030 .65", "#2c1830")),
            [
                line(f"M0 {y}Q400 {y + 40} 800 {y}", "#3c1c24", 5, 0.7) + line(f"M0 {y + 5}Q400 {y + 45} 800 {y + 5}", "#ffd890", 2, 0.35)
                for y in range(-20, 450, 56)
            ],
            rect(118, 88, 600, 282, "#180c20", 28, 0.5),
            rect(106, 74, 600, 282, BRASS, 26, ink=2),
            rect(118, 86, 576, 258, outward("#3c7c84", "#1c3050", x=0.35, y=0.3, r=0.9), 18, ink=1.5),
            line("M142 100H670M142 330H670", "#e0a848", 1.2, 0.6, dash="14 5 2 5"),
            [at(x, y, circle(0, 0, 7, BRASS, ink=1), line("M-4 0H4", INK, 1.5), turn=x + y) for x in (136, 676) for y in (104, 326)],
            [
                rect(x - 58, 129, 116, 182, "#100c24", 14) + join(circle(x + (k - i / 2) * 11, 115, 3.4, "#ffd884") for k in range(i + 1))
                for i, x in enumerate((220, 355, 490))
            ],
            path("M140 210l16 10l-16 10ZM570 210l-16 10l16 10Z", "#ffd884", ink=1),
            rect(627, 150, 16, 156, "#100c24", 8),
            vignette("#0c0820", 0.8),
            rect(0, 385, 800, 65, down("#0c082000", "#0c0820dd")),
            line("M378 410l22 16l22 -16", PAPER, 6, 0.9, ink=1),
        ]
    )


SYMBOLS = {
    "star": path("M0 -28L8 -9L28 -8L12 5L17 25L0 14L-17 25L-12 5L-28 -8L-8 -9Z", "#ffc838", ink=1.3),
    "fish": fish("#58b0d0"),
    "moon": path("M8 -26A26 26 0 1 0 24 12A22 22 0 0 1 8 -26Z", "#b098f0", ink=1.3),
    "cup": line("M16 -6q18 2 -2 16", RED, 4, ink=1.1)
    + ellipse(-2, 21, 25, 4, PAPER, ink=1.3)
    + path("M-22 -10H18Q18 20 -2 20Q-22 20 -22 -10Z", RED, ink=1.3)
    + line("M-8 -16q-4 -5 0 -10M4 -16q-4 -5 0 -10", "#8c7888", 2),
}


def wheel(index: int) -> str:
    symbols = list(SYMBOLS.values())
    faces = [at(0, step * 82, symbols[(index + step) % 4], s=1.2 if step == 0 else 0.9) for step in (-1, 0, 1)]
    return solid(
        box(-52, -84, 104, 168),
        PAPER,
        faces,
        line("M-52 -46H52M-52 46H52", "#a88868", 1.4),
        [line(f"M{x} -84V84", "#c88434", 12) + line(f"M{x} -84V84", "#6c3824", 12, dash="2 6") for x in (-47, 47)],
        rect(-52, -84, 104, 168, down("#180c24ee", "#180c2400 .3", "#180c2400 .7", "#180c24ee")),
        ink=2,
    )


def pictures() -> Iterator[Picture]:
    yield Picture("vesper/kitchen", VIEW, kitchen())
    yield Picture("vesper/lamproom", VIEW, lamproom())
    yield Picture("vesper/dial", VIEW, dial())
    for state in ("shut", "open", "fitted"):
        yield Picture(f"props/lamp_{state}", (-84, -308, 168, 310), lamp(state))
    yield Picture("props/window_frozen", (-104, -219, 208, 220), window(True))
    yield Picture("props/window_open", (-104, -219, 208, 220), window(False))
    for index, name in enumerate(SYMBOLS):
        yield Picture(f"props/wheel_{name}", (-54, -85, 108, 170), wheel(index))
    yield Picture(
        "props/handle",
        (-45, -95, 90, 190),
        [
            rect(-6, -60, 12, 84, BRASS, 4, ink=1.4),
            circle(0, 24, 14, BRASS, ink=1.4),
            rect(-40, -78, 80, 28, down("#ff8870", RED, "#8c2038"), 14, ink=1.6),
            line("M-28 -71H20", "#ffffff", 2.5, 0.6),
            line("M-30 44v26m-7 -8l7 8l7 -8M30 44v26m-7 -8l7 8l7 -8", "#ffd884", 2.5, 0.8),
        ],
    )
