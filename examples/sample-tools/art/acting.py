"""What Wren does with her hands, frame by frame. `characters.json5` says how long each frame is held."""

from collections.abc import Iterator

from .cast import Pose
from .scenery import frond, sparkle
from .svg import INK, Picture, Point, across, at, circle, ellipse, join, line, path
from .things import MAGENTA, icons
from .wren import Act, back, front, wren

BOX = (-88, -160, 176, 164)
CALM, SHUT, OH, GRIN, WINCE = Pose(), Pose(blink=True), Pose(mouth=3), Pose(mouth=1), Pose(blink=True, mouth=1)
DOWN = (0, 2.5)
ICONS = icons()


def item(name: str, x: float, y: float, s: float = 0.45, turn: float = 0) -> str:
    return at(x, y, ICONS[name], s=s, turn=turn)


def dashes(x: float, y: float, r: float, angles: tuple[int, ...]) -> str:
    """The marks of a knock or a pang."""
    return join(at(x, y, line(f"M0 {-r}v-5", "#fff3dc", 1.5), turn=a) for a in angles)


def reaching(hand: Point, holds: str = "", lean: float = 6, nod: float = 0, crouch: float = 0) -> str:
    return wren(CALM, Act(near=hand, holds=holds, lean=lean, nod=nod, crouch=crouch))


def using(name: str, s: float = 0.45, turn: float = 0, twist: float = 0) -> list[str]:
    """She brings an item out, holds it forward, and twists it."""
    return [
        reaching((18, -58), item(name, 26, -62, s, turn), 0, 6),
        reaching((35, -72), item(name, 45, -75, s, turn), 9),
        reaching((37, -70), item(name, 47, -72, s, turn + twist), 11, 3),
    ]


def tongs(hand: Point, gape: float, turn: float) -> str:
    jaws = [
        line(f"M0 0Q10 {side * 4} 30 {side * gape}", "#dce4f4", 1.8, ink=0.9) + ellipse(32, side * gape, 4, 2.2, across("#ffffff", "#98a4c8"), ink=0.9)
        for side in (-1, 1)
    ]
    return at(*hand, jaws, turn=turn)


def showing(name: str) -> str:
    """She holds up what she has made."""
    stars = sparkle(58, -124, 6) + sparkle(24, -134, 4) + sparkle(60, -98, 3.5)
    return front(GRIN, Act(near=(34, -96), far=(-15, -52), nod=5, gaze=(2, -1), holds=item(name, 40, -112, 0.62), over=stars))


def inking() -> list[str]:
    def squeeze(stamp: str, drops: int, pose: Pose) -> str:
        juice = [path("M0 -4q4 6 0 6t0 -6", MAGENTA, ink=0.5)]
        held = item(stamp, 12, -45, 0.55, 192) + item("pear", 24, -74, 0.5 - drops * 0.02, -150)
        return front(pose, Act(near=(32, -76), far=(10, -38), gaze=DOWN, holds=held, over=join(at(17 - i * 4, -61 + i * 1.5, juice) for i in range(drops))))

    return [squeeze("stamp", 0, CALM), squeeze("stamp", 1, SHUT), squeeze("inked_stamp", 3, WINCE), showing("inked_stamp")]


def stamping(stamp: str, result: str) -> list[str]:
    def frame(hand: Point, ticket: str, pose: Pose, crouch: float = 0, over: str = "") -> str:
        held = item(ticket, -6, crouch - 56, 0.55, -30) + item(stamp, hand[0], hand[1] + 8, 0.45, 12)
        return front(pose, Act(near=hand, far=(-15, crouch - 49), gaze=DOWN, crouch=crouch, holds=held, over=over))

    thump = frame((-3, -70), "ticket", SHUT, 3, dashes(-5, -54, 19, (-100, -70, 70, 100)))
    last = showing(result) if result != "ticket" else frame((22, -72), "ticket", OH)
    return [frame((20, -76), "ticket", CALM), frame((33, -102), "ticket", GRIN, -2), thump, last]


def taping() -> list[str]:
    def frame(hand: Point, sign: str, pose: Pose) -> str:
        strip = line(f"M2 -62L{hand[0]} {hand[1]}", "#e4b870", 4, ink=0.8)
        held = item(sign, -6, -58, 0.62) + strip + item("tape", hand[0] + 4, hand[1] - 2, 0.34)
        return front(pose, Act(near=hand, far=(-19, -50), gaze=DOWN, holds=held))

    return [frame((16, -66), "sign", CALM), frame((41, -84), "sign", WINCE), frame((34, -48), "patch", SHUT), showing("patch")]


def fitting() -> list[str]:
    """Both arms go into the engine."""
    return [
        wren(CALM, Act(near=(24, -66), far=(36, -70), lean=2, holds=item("belt", 32, -72, 0.62))),
        wren(WINCE, Act(near=(40, -84), far=(44, -94), lean=14, crouch=-2, holds=item("belt", 52, -92, 0.62, 20))),
        wren(SHUT, Act(near=(44, -94), far=(42, -82), lean=17, nod=-6, crouch=-2)),
        wren(WINCE, Act(near=(38, -80), far=(47, -92), lean=12, nod=4, crouch=1)),
    ]


def patching() -> list[str]:
    return [
        wren(CALM, Act(near=(22, -62), far=(30, -80), lean=-4, holds=item("patch", 32, -72, 0.75))),
        wren(SHUT, Act(near=(40, -78), far=(42, -96), lean=12, holds=item("patch", 46, -88, 0.8))),
        wren(CALM, Act(near=(42, -78), far=(40, -98), lean=13)),
        wren(CALM, Act(near=(42, -96), far=(40, -80), lean=11)),
    ]


def acts() -> dict[str, list[str]]:
    watch = circle(2, -66, 3.6, "#fff3dc", ink=1) + line("M2 -68.4v2.4h1.8", INK, 0.7)
    stars = [join(sparkle(x * side, y, r, "#ffe060") for x, y, r in ((-24, -108, 5), (4, -118, 3.5), (26, -104, 4))) for side in (1, -1)]
    return {
        "reach": [reaching((20, -60), lean=2), reaching((37, -72), lean=9)],
        "stoop": [reaching((26, -42), lean=20, nod=6, crouch=8), reaching((38, -12), lean=48, nod=-12, crouch=19)],
        "stretch": [reaching((26, -84), lean=0, nod=-8), wren(CALM, Act(near=(22, -66), far=(36, -114), lean=2, nod=-18, crouch=-5))],
        "back/reach": [back(CALM, Act(near=(24, -78))), back(CALM, Act(near=(27, -104), crouch=-3, lean=-2))],
        "knock": [reaching((26, -84), lean=2), reaching((37, -80), dashes(42, -80, 7, (20, 90, 160)))],
        "pull": [
            wren(CALM, Act(near=(28, -98), far=(30, -108), nod=-14, crouch=-3)),
            wren(WINCE, Act(near=(24, -62), far=(27, -72), lean=-8, nod=-6, crouch=8)),
        ],
        "heave": [
            wren(pose, Act(near=(36, y), far=(40, y - 6), lean=lean, nod=-14, crouch=crouch))
            for pose, y, lean, crouch in ((SHUT, -26, 34, 16), (WINCE, -30, 22, 13))
        ],
        "ouch": [wren(Pose(blink=True, mouth=2), Act(near=hand, lean=-9, crouch=-2, over=dashes(*hand, 7, (10, 60, 110)))) for hand in ((28, -88), (30, -70))],
        "dazed": [front(SHUT, Act(near=(24, -72), far=(-24, -22), crouch=20, nod=side * 8, lean=side * 3, over=over)) for side, over in zip((1, -1), stars)],
        "cheer": [
            front(GRIN, Act(near=(24, -66), far=(-24, -66), crouch=5)),
            front(Pose(blink=True, mouth=2), Act(near=(35, -106), far=(-35, -106), crouch=-4)),
        ],
        "tongs": [
            reaching(hand, tongs(hand, gape, -38), lean, -12)
            for hand, gape, lean in (((24, -66), 5, 0), ((36, -90), 8, 5), ((36, -90), 2, 5), ((36, -90), 14, 2))
        ],
        "tickle": [
            reaching((32, -96), frond(30, -94, 52, turn, bend, INK) + frond(29.5, -95, 52, turn, bend, "#98f0a0"), 4, -16, -4)
            for turn, bend in ((30, 10), (44, 44))
        ],
        "scoop": [reaching((26, -42), item("cup", 34, -44), 20, 6, 8), reaching((38, -14), item("dew", 48, -12, turn=20), 48, -12, 19)],
        "drink": [reaching((24, -76), item("dew", 31, -82), 0), wren(SHUT, Act(near=(24, -92), lean=-8, nod=-16, holds=item("cup", 19, -100, turn=-80)))],
        "listen": [
            front(pose, Act(near=(38, -88), far=(-15, -52), lean=9, nod=8, gaze=(2.5, 0), holds=item("cup", 38, -99, 0.52, 100))) for pose in (CALM, SHUT)
        ],
        "key": using("key", 0.42, -48, 30),
        "icicle": [using("icicle", 0.55, -10)[0], wren(CALM, Act(far=(36, -116), nod=-18, crouch=-5, holds=item("icicle", 42, -128, 0.55, -20)))],
        "tie": [reaching((34, -66), item("liftwort", 42, -90, 0.95, 8), -4), reaching((50, -54), item("liftwort", 60, -80, 1.1, 10), 14, crouch=5)],
        "postcard": using("postcard")[:2],
        "ticket": using("returned_ticket")[:2],
        "pear": using("pear")[:2],
        "bill": using("bill")[:2],
        "fit": fitting(),
        "patch": patching(),
        "ink": inking(),
        "stamp": stamping("inked_stamp", "returned_ticket"),
        "dry": stamping("stamp", "ticket"),
        "tape": taping(),
        "watch": [front(pose, Act(near=(-4, -66), gaze=DOWN, nod=4, over=watch)) for pose in (CALM, OH)],
        "cap": [wren(pose, Act(far=(28, y), nod=nod)) for pose, y, nod in ((CALM, -108, 0), (SHUT, -104, 8))],
        "yawn": [
            front(Pose(blink=True, mouth=mouth), Act(near=(x, y), far=(-x, y), crouch=crouch)) for mouth, x, y, crouch in ((3, 28, -84, 0), (2, 36, -104, -3))
        ],
    }


def pictures() -> Iterator[Picture]:
    for name, series in acts().items():
        for index, drawing in enumerate(series):
            yield Picture(f"wren/{name}{index}", BOX, drawing)
