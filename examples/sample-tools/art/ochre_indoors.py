"""The teahouse and the workshop."""

from collections.abc import Iterator

from .ochre import DUSK, mesa
from .scenery import BRASS, doorway, floorboards, jars, lantern, leaf, motes, planet, planks, rug, scatter, shaft, stars, vignette
from .svg import INK, VIEW, Picture, across, at, box, circle, clip, down, ellipse, glow, join, line, lit_by, outward, oval, path, rect, solid
from .things import PAPER, RED, crate, icons

OUTSIDE = rect(40, 172, 84, 140, DUSK) + mesa(96, 314, 22, 44, "#96386c", "#d05c68", "#e8846c") + rect(40, 311, 84, 52, down("#ffc480", "#f09460"))


def gauge(x: float, y: float, r: float) -> str:
    return at(x, y, circle(0, 0, 10, BRASS, ink=0.8), circle(0, 0, 7.6, PAPER), line("M2 -5.6A6 6 0 0 1 6 0", RED, 1.8), line("M0 0L4 -4", INK, 1.2), s=r / 10)


def teacup(x: float, y: float, colour: str = PAPER) -> str:
    return at(
        x,
        y,
        ellipse(0, 0, 11, 2, colour),
        line("M7 -9q8 1 -1 6", colour, 1.8),
        path("M-8 -12H8Q8 -1 0 -1Q-8 -1 -8 -12Z", colour),
        line("M-7 -9H7", "#3a86c8", 1.6),
    )


def samovar() -> str:
    return at(
        685,
        281,
        glow(0, -60, 90, "#ffb050", 0.35),
        line("M22 -108Q52 -112 52 -150V-290", "#8a4a28", 9),
        line("M20 -110Q50 -114 50 -150V-290", "#e0a040", 3),
        line("M-30 -88q-24 4 -4 30M30 -88q24 4 4 30", "#8a4a28", 4),
        ellipse(0, -1, 38, 4, PAPER),
        path("M-24 -2Q-8 -10 -9 -26H9Q8 -10 24 -2Z", BRASS, ink=1),
        ellipse(0, -17, 5, 3, "#ff7838"),
        solid(
            "M-30 -102H30Q44 -50 12 -26H-12Q-44 -50 -30 -102Z",
            BRASS,
            line("M-40 -92H40M-40 -48H40", "#8a4a28", 4, 0.6, dash="2 3"),
            line("M-18 -84Q-22 -62 -14 -46", "#fff8dc", 3, 0.8),
            ink=1.2,
        ),
        path("M-33 -102Q0 -126 33 -102Z", BRASS, ink=1.2),
        ellipse(0, -126, 15, 12, "#48a49c", ink=1),
        line("M-14 -126l-9 -7M14 -131q11 2 0 10", "#48a49c", 3),
        circle(0, -140, 3, "#ffd060"),
        gauge(3, -70, 13),
        line("M-24 -42H-42v8", "#e0a040", 4.5, ink=1),
        line("M-36 -45v-7m-4 0h8", RED, 2.6),
        teacup(-44, -1),
    )


def table() -> str:
    """Its outline is the `table` occluder of the teahouse's layout."""
    top = oval(215, 404, 80, 15)
    folds = [path(f"M{x} 404l{(x - 215) / 9 - 5} 46h10Z", "#30142c", 0.35) for x in range(150, 290, 22)]
    return join(
        [
            solid("M135 404L128 450H302L295 404Z", down("#c8506c", "#5c2448"), folds, line("M134 412Q215 446 296 412", "#ffd8a0", 3, 0.7, dash="3 3")),
            solid(top, down("#fff0d8", "#d8b0a0"), line(oval(215, 404, 68, 11), "#c8506c", 1.2, dash="5 3")),
            teacup(186, 410, "#58b0a4"),
            teacup(246, 408, "#f08878"),
        ]
    )


def teahouse() -> str:
    wallpaper = [leaf(x + row % 2 * 20, 40 + row * 30, 11, a, "#7cd0b4", fat=0.36) for row in range(8) for x in range(0, 800, 40) for a in (-35, 35)]
    cards = [
        at(440 + i % 6 * 29, 102 + i // 6 * 26 + v * 4, icons()["postcard"], circle(0, -18, 3, RED), s=0.47, turn=v * 30 - 5)
        for i, (_, _, v) in enumerate(scatter(1, VIEW, 17))
    ]
    return join(
        [
            rect(0, 0, 800, 362, down("#16304c", "#26686c .55", "#3c8478")),
            at(0, 0, wallpaper, o=0.16),
            [line(f"M{400 + k * 120} -10Q{400 + k * 260} 90 {400 + k * 250} 300", "#14243c", 7, 0.35) for k in (-1, -0.02, 1)],
            planks(0, 290, 800, 72, 25, "#a05444", "#4c2438"),
            rect(0, 284, 800, 8, down("#e09c60", "#8c4438")),
            floorboards(362, "#a85c48", "#5c2c3c", "#34182c"),
            doorway("#d8a868", OUTSIDE, "#ffc078"),
            glow(255, 170, 130, "#ff9878", 0.35),
            circle(255, 170, 72, "#6c3430"),
            circle(255, 170, 68, BRASS),
            clip(
                oval(255, 170, 59),
                rect(190, 105, 130, 130, DUSK),
                stars(2, (195, 110, 120, 60), 26),
                planet(280, 146, 17, "#ffc8a0", "#d86888", "#38205c", "#ffdcb8"),
                mesa(232, 232, 30, 36, "#96386c", "#d05c68", "#b8486c"),
            ),
            line("M250 222L222 364M250 222L280 364M250 222L252 356", "#4c2430", 4),
            at(
                250,
                214,
                rect(-44, -4, 26, 8, BRASS, 1, ink=1),
                rect(-22, -7, 40, 14, down("#c8584c", "#702838"), 2, ink=1),
                rect(16, -10, 32, 20, down("#ffd884", "#a8642c"), 2, ink=1),
                circle(0, 8, 5, "#e0a040", ink=1),
                turn=-32,
            ),
            path("M330 304h62v6h-6l3 54h-5l-6 -54h-34l-6 54h-5l3 -54h-6Z", "#4c2430"),
            rect(336, 282, 50, 22, down("#b8683c", "#7c3c30"), 2, ink=1),
            ellipse(358, 280, 22, 3, INK),
            line("M378 280Q392 256 368 246", "#c88434", 6, ink=1),
            at(
                352,
                232,
                path("M20 16Q10 -4 4 -26L-18 20Q4 14 18 20Z", BRASS, ink=1),
                at(-8, -3, ellipse(0, 0, 13, 27, outward("#5c2430", "#e8903c", "#ffd884", x=0.65), ink=1), turn=26),
            ),
            rect(416, 80, 194, 94, "#6c3430", 4),
            rect(421, 85, 184, 84, "#c08858", 2),
            cards,
            jars(3, 752, 150, 70, "#b86c44"),
            jars(4, 752, 215, 70, "#b86c44"),
            jars(8, 415, 222, 82, "#b86c44"),
            jars(5, 30, 120, 125, "#b86c44"),
            rug(530, 412, 190, 26, "#a83048", "#ffc878"),
            ellipse(590, 370, 200, 9, "#200c28", 0.4),
            solid(
                box(412, 288, 346, 80),
                down("#7c3438", "#4c2034"),
                [
                    rect(x, 300, 70, 54, down("#2c7c7c", "#1c4860"), 5) + line(box(x + 6, 306, 58, 42), "#e0a848", 1, 0.8) + teacup(x + 34, 334, "#e0a848")
                    for x in (424, 508, 592, 676)
                ],
                rect(412, 288, 346, 12, down("#20081888", "#20081800")),
            ),
            samovar(),
            rect(408, 280, 354, 10, down("#ffcc88", "#b8683c")),
            teacup(500, 280),
            teacup(500, 271, "#ffc8c0"),
            lantern(175, 62, 15, "#ffb050"),
            lantern(365, 84, 19, "#ff8868"),
            lantern(520, 36, 13, "#ffc860"),
            lantern(645, 70, 17, "#ffb050"),
            [path(f"M{x} 0h50q-2 22 -25 22q-23 0 -25 -22Z", "#8c2c48" if x % 100 else "#c87848") for x in range(0, 800, 50)],
            table(),
            motes(3, (150, 60, 600, 220), 12, "#ffd890", 3),
            vignette("#180c2c", 0.7),
        ]
    )


def pulley(x: float, y: float, r: float, turn: float) -> str:
    return at(
        x,
        y,
        line(oval(0, 0, r - 3), "#d8584c", 6, ink=1),
        [at(0, 0, line(f"M0 {5 - r}V{r - 5}", "#d8584c", 3.5), turn=turn + a) for a in (0, 60, 120)],
        circle(0, 0, 6, "#ffd060", ink=1),
    )


BELT = "M442 214A28 28 0 0 1 498 214L506 300A36 36 0 1 1 434 300Z"


def workshop() -> str:
    outlines = ["M668 142v62m-7 -62v-8m14 8v-8m-14 8h14", "M700 150v58m-12 -60h24v-10h-24Z", "M728 140l14 0l-3 78l-11 -6Z", "M764 140v40m-6 40l6 -40l6 40"]
    return join(
        [
            planks(0, 0, 800, 362, 38, "#9c5450", "#40203c"),
            rect(0, 0, 800, 362, down("#1c0c30dd", "#40184833 .6", "#40184866")),
            [line(f"M{x} {y}v{30 + v * 50}", "#ffb878", 1.4, 0.7) for x, y, v in ((151, 70, 0.6), (645, 60, 0.2), (227, 270, 0.3), (569, 90, 0.8))],
            floorboards(362, "#b86c50", "#5c2c40", "#34182c"),
            doorway("#7c4444", OUTSIDE, "#ffc078"),
            rect(470, 52, 130, 76, "#34182c", 3),
            clip(box(476, 58, 118, 64), rect(476, 30, 118, 105, DUSK), stars(5, (476, 58, 118, 30), 12)),
            line("M515 58v64M555 58v64M476 90h118", "#34182c", 3),
            rect(0, 26, 800, 20, down("#6c3440", "#34182c")),
            line("M0 130L110 40M800 130L690 40", "#40203c", 16),
            at(
                193,
                208,
                rect(-24, -30, 48, 60, "#f0dcbc", 1),
                line("M-16 -16h32M-16 -8h26M-16 0h30", "#7c5868", 1.5),
                line("M-15 10v11M-10 10v11M-5 10v11M0 10v11M-18 19l22 -7", "#a83848", 1.4),
                circle(0, -25, 2.4, RED),
                turn=-5,
            ),
            jars(11, 140, 140, 105, "#8c4c40"),
            ellipse(400, 364, 190, 9, "#200c28", 0.45),
            line("M335 0V76", "#4c4868", 22),
            line("M329 0V76", "#8884a8", 4),
            path("M262 84H408L358 166H312Z", across("#88c8b4", "#3c8488", "#24446c"), ink=1.2),
            path("M272 84Q335 44 398 84Z", down("#ffd090", "#e8905c")),
            rect(256, 80, 158, 10, BRASS, 3, ink=1),
            rect(410, 168, 120, 192, down("#38385c", "#242040"), 8, ink=1.2),
            [circle(x, y, 2, "#7c7ca0") for x in (418, 522) for y in range(180, 356, 28)],
            solid(
                "M272 190Q272 164 300 164H386Q414 164 414 190V330H272Z",
                across("#78bca8", "#3c8488 .4", "#24446c"),
                rect(270, 296, 150, 8, BRASS),
                [circle(x, 176, 2, "#1c3050", 0.6) for x in range(292, 400, 15)],
                glow(290, 320, 40, "#b85830", 0.7),
                ink=1.2,
            ),
            circle(342, 238, 39, BRASS, ink=1.2),
            solid(
                oval(342, 238, 31),
                "#28203c",
                path("M305 250Q335 224 380 246V275H305Z", "#f0a868"),
                line("M310 226h64M310 238h64M330 206v64M342 206v64M354 206v64", "#9890b4", 0.8, 0.7),
                line("M321 230q3 -14 17 -17", "#ffffff", 3, 0.6),
                ink=1,
            ),
            gauge(292, 198, 11),
            gauge(394, 198, 9),
            rect(282, 330, 14, 32, "#242040"),
            rect(392, 330, 14, 32, "#242040"),
            path("M276 300L240 322v10L276 322Z", "#5c6888", ink=1),
            path("M180 368Q215 356 236 330Q262 358 320 368Z", down("#ffd090", "#d8805c")),
            pulley(470, 214, 25, 15),
            pulley(470, 301, 33, 40),
            line("M595 290V340H530", "#242040", 5),
            rect(578, 244, 34, 66, down("#5c6888", "#34385c"), 4, ink=1.2),
            rect(592, 252, 6, 50, INK, 3),
            circle(584, 252, 2.4, "#78e890"),
            circle(584, 302, 2.4, RED),
            rect(648, 122, 138, 114, "#c8905c", 3),
            [circle(x, y, 0.9, "#6c3838") for x in range(656, 784, 10) for y in range(130, 234, 10)],
            [line(d, "#fff0d8", 2.4, 0.8) for d in outlines],
            line("M700 150v58", "#8c4430", 5, ink=0.8),
            rect(687, 137, 26, 12, "#8890b0", 2, ink=1),
            ellipse(720, 364, 90, 6, "#200c28", 0.4),
            path("M648 296h12v68h-12ZM782 296h12v68h-12ZM650 334h140v7H650Z", "#5c2c34"),
            rect(638, 284, 170, 13, down("#e8a868", "#8c4c38"), 2),
            rect(680, 312, 52, 22, across("#e0584c", "#8c2c44"), 3),
            line("M696 312v-5h20v5", "#c8c0d0", 2),
            path("M758 284v-20h22v20ZM780 270l16 -16l2 2l-18 22Z", "#5c94a0"),
            lantern(715, 84, 10, "#ffd070", 46),
            path("M476 122H594L470 440H200Z", down("#ffc088", "#ffc08800"), 0.2),
            shaft(480, 26, -250, "#ffe0b0", 0.14, 122, 300),
            motes(7, (330, 130, 230, 230), 22, "#ffd8a0", 2.5),
            vignette("#180c2c", 0.7),
        ]
    )


def lever(y: float) -> str:
    return line(f"M0 0L-8 {y}", "#c8d0e4", 5, ink=1.2) + circle(0, 0, 6, "#8890b0", ink=1.2) + circle(-9, y, 9, outward("#ff9880", RED, x=0.35, y=0.3), ink=1.3)


def pictures() -> Iterator[Picture]:
    yield Picture("ochre/teahouse", VIEW, teahouse())
    yield Picture("ochre/workshop", VIEW, workshop())
    yield Picture(
        "ochre/workshop_front",
        VIEW,
        [
            lit_by("#58386c", at(770, 470, crate(), s=1.1), at(22, 478, crate(), s=0.95, turn=-6)),
            line("M240 0V50", "#1c0c28", 4, dash="7 2"),
            line("M240 50v8a9 9 0 1 1 -9 10", "#1c0c28", 4),
        ],
    )
    for i in range(3):
        spokes = pulley(470, 214, 25, 15 + i * 20) + pulley(470, 301, 33, 40 + i * 20)
        yield Picture(
            f"props/belt{i}",
            (425, 180, 90, 160),
            [
                rect(436, 186, 68, 60, "#323254", 20),
                circle(470, 301, 34, "#2a2748"),
                spokes,
                line(BELT, "#9890b4", 5, ink=1.1),
                line(BELT, "#4a4068", 3, dash="3 6", shift=-i * 3),
            ],
        )
    yield Picture("props/lever_up", (-24, -52, 48, 90), lever(-36))
    yield Picture("props/lever_down", (-24, -52, 48, 90), lever(26))
