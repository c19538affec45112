"""Wren from the side, the front and the back, with her feet at the origin. `acting` has what she does with her hands."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from math import acos, atan2, cos, dist, pi, radians, sin

from .cast import Pose, eye, frames, limb, mouth, portrait
from .svg import Parts, Picture, Point, at, circle, ellipse, join, line, path, polyline, rect, solid

HAIR, SKIN, COAT, SLEEVE, SCARF, GOLD = "#3a1f38", "#d9925f", "#3277b8", "#3a86c8", "#e8503f", "#ffd060"
BOX = (-42, -136, 84, 140)


@dataclass(frozen=True)
class Act:
    """How she stands. From the front or the back, `near` is the hand on the viewer's right."""

    near: Point | None = None
    far: Point | None = None
    crouch: float = 0
    """How far her hips are lowered. Below 0 she is on tiptoe."""
    lean: float = 0
    """Degrees forward from the hips."""
    nod: float = 0
    """The tilt of her head, in degrees clockwise."""
    gaze: Point = (0, 0)
    """From the front: how far her features are shifted."""
    holds: str = ""
    """Drawn just under her hands."""
    over: str = ""


STILL = Act()


def jointed(start: Point, end: Point, bone: float, bend: int) -> list[Point]:
    """A limb of two bones, stretched if need be. `bend` is 1 or -1, for the side that the joint goes to."""
    span = dist(start, end)
    bone = max(bone, span / 2)
    angle = atan2(end[1] - start[1], end[0] - start[0]) + bend * acos(span / 2 / bone)
    return [start, (start[0] + bone * cos(angle), start[1] + bone * sin(angle)), end]


def palm(hand: Point | None) -> str:
    return circle(*hand, 3.9, SKIN, ink=1.1) if hand else ""


def sleeve(joints: list[Point], cloth: str) -> str:
    (ex, ey), (x, y) = joints[1:]
    return line(polyline([*joints[:2], (x + (ex - x) * 0.2, y + (ey - y) * 0.2)]), cloth, 7.5, ink=1.2) + palm((x, y))


def satchel(x: float, y: float, turn: float, flap: bool = True) -> str:
    lid = [path("M-10 -7H10V0Q0 5 -10 0Z", "#cc7c44", ink=1), circle(0, 2, 1.6, GOLD)] if flap else ""
    return at(x, y, rect(-6, -13, 12, 8, "#fff3dc", ink=0.8), rect(-10, -8, 20, 17, "#a85c34", 3.5, ink=1.2), lid, turn=turn)


def wren_head(pose: Pose) -> str:
    return join(
        [
            [circle(x, y, r, HAIR, ink=1.1) for x, y, r in ((-23, 3, 8.5), (-20, 11, 6.5), (-14, -4, 10), (-12, 8, 8))],
            line("M-27 1q2 -4 6 -3M-23 12q0 -3 3 -4", "#74436a", 1.1),
            solid(
                "M-15 -8Q-14 -18 2 -18Q19 -17 19 -2Q21 10 13 15Q4 19 -6 15Q-16 10 -15 -8Z",
                SKIN,
                path("M-20 -20H22V-6Q0 -9 -7 -2Q-9 12 4 19H-20Z", "#a85c48", 0.45),
                ink=1.2,
            ),
            path("M-16 -12H19Q20 -7 18 -5Q13 -6 11 -9Q7 -4 1 -7Q-3 -2 -7 -3Q-7 3 -10 4L-16 2Z", HAIR),
            ellipse(-10, 4, 3.2, 3.8, SKIN, ink=1),
            circle(-10, 8.5, 1.2, "#ffd060"),
            ellipse(0, 8, 3.6, 2.3, "#e85860", 0.45),
            ellipse(15.6, 7.2, 1.7, 1.8, "#e85860", 0.45),
            eye(3.5, 2, pose),
            eye(14, 1.6, pose, 1.85),
            line("M10 4q2.6 2 0 3.2", "#8a4438", 1),
            mouth(8.5, 10.6, pose, 3.6),
            at(
                0,
                -11,
                solid(
                    "M-17 0L-20 -10Q-4 -20 20 -15L17 -1Q0 -4 -17 0Z",
                    "#3277b8",
                    path("M-22 -12Q-4 -22 22 -16V-12Q-2 -17 -22 -7Z", "#6fb4e0"),
                    path("M-20 -4Q0 -8 20 -5V2H-20Z", "#e0453f"),
                    ink=1.2,
                ),
                path("M2 -2Q18 -5 28 1Q16 4 2 -2Z", "#222a54", ink=1.1),
                circle(10, -9, 3.3, "#ffd060", ink=0.9),
                turn=-5,
            ),
        ]
    )


def wren(pose: Pose, act: Act = STILL) -> str:
    """From the side, facing right."""
    hips = (-act.crouch * 0.35, act.crouch - 42)

    def leg(side: int) -> list[Point]:
        if pose.stride is None:
            return jointed((hips[0] - side * 4.5, hips[1]), (-side * (5.5 + max(0, act.crouch) / 4), min(0, act.crouch) - 5.5), 18.2, -1)
        phase = pose.stride + (0 if side > 0 else pi)
        thigh = 31 * sin(phase) + 6
        return limb((side * -2, -42), (18, thigh), (18, thigh - 6 - 52 * max(0, cos(phase + 0.4))))

    def draw_leg(joints: list[Point], cloth: str, leather: str) -> str:
        (kx, _), (x, y) = joints[1:]
        boot = path("M-4.6 -9H4.6V-1Q11 0 11 5H-5Z", leather, ink=1.2) + rect(-5.4, -11, 10.8, 4, "#f3dcb4", 1.5, ink=1)
        turn = (kx - x) * 2.2 if pose.stride is not None else max(0, -act.crouch * 5)
        return line(polyline(joints), cloth, 7, ink=1.2) + at(x, y, boot, turn=turn)

    lean = act.lean if pose.stride is None else 3

    def leaning(*parts: str) -> str:
        return at(hips[0], hips[1] + pose.breath, at(0, 42, parts), turn=lean)

    def arm(side: int, hand: Point | None, cloth: str) -> str:
        tilt, x = radians(lean), side * (-6 if hand is None else -2)
        shoulder = (hips[0] + x * cos(tilt) + 33 * sin(tilt), hips[1] + pose.breath + x * sin(tilt) - 33 * cos(tilt))
        if hand:
            return sleeve(jointed(shoulder, hand, 15, 1), cloth)
        upper, fore = side * -5.0, 10.0
        if pose.stride is not None:
            upper = -side * 32 * sin(pose.stride)
            fore = upper + 30
        elif pose.mouth and side < 0 and act is STILL:
            upper, fore = 28, 80 + pose.mouth * 13
        return sleeve(limb(shoulder, (14, upper), (16, fore)), cloth)

    near, far = leg(1), leg(-1)
    drop = 0 if pose.stride is None else -5.5 - max(near[2][1], far[2][1])
    wave = 3 * sin(2 * pose.stride) - 7 if pose.stride is not None else pose.breath * 1.5
    trunk = leaning(
        path(f"M-7 -84Q-20 {-82 + wave / 2} -31 {-70 + wave}L-25 {-69 + wave}L-25 {-63 + wave}Q-14 -72 -5 -77Z", "#c4343c", ink=1.1),
        solid(
            "M-10 -82Q0 -86 10 -82Q15 -66 17 -39Q0 -33 -18 -39Q-15 -66 -10 -82Z",
            COAT,
            path("M-20 -86H-5Q-9 -60 -6 -32H-20Z", "#1f4a86", 0.6),
            line("M12 -80Q16 -60 16 -40", "#8fd0f0", 2.5, 0.7),
            line("M-18 -41Q0 -35 18 -41", GOLD, 1.3),
            line("M6 -78L8 -36", "#1f3c70", 1),
            ink=1.2,
        ),
        join(circle(10 + i * 0.7, -70 + i * 9, 1.5, GOLD) for i in range(3)),
        line("M8 -80L-11 -52", "#8a4a30", 3, ink=0.8),
        satchel(-13, -47, 6 - wave / 2 - lean / 2),
    )
    head = leaning(
        path("M-11 -87H11Q14 -80 9 -77Q-2 -74 -11 -79Q-13 -83 -11 -87Z", SCARF, ink=1.2),
        at(1, -101, wren_head(pose), turn=(0, -2, -4, 1)[pose.mouth] + act.nod),
    )
    legs = [draw_leg(far, "#2a2448", "#6a3828"), draw_leg(near, "#3a3460", "#8f4c30")]
    return at(0, drop, legs, arm(-1, act.far, "#255a94"), trunk, arm(1, act.near, SLEEVE), head, act.holds, palm(act.near), act.over)


def cap(from_behind: bool) -> str:
    crown = solid(
        "M-18 0L-21 -11Q0 -22 21 -11L18 0Q0 -3 -18 0Z",
        COAT,
        path("M-23 -13Q0 -24 23 -13V-9Q0 -19 -23 -9Z", "#6fb4e0"),
        path("M-20 -4Q0 -8 20 -4V2H-20Z", "#e0453f"),
        ink=1.2,
    )
    return crown + (
        rect(-3, -5.6, 6, 4, GOLD, 1, ink=0.7)
        if from_behind
        else path("M-17 -1Q0 -5 17 -1Q12 5 0 5Q-12 5 -17 -1Z", "#222a54", ink=1.1) + circle(0, -10, 3.3, GOLD, ink=0.9)
    )


def curls() -> str:
    return join(circle(side * x, y, r, HAIR, ink=1.1) for side in (-1, 1) for x, y, r in ((16, 10, 6.5), (18, 2, 7.5), (14, -5, 8)))


def face(pose: Pose, gaze: Point) -> str:
    features = [
        [ellipse(x, 8, 3.4, 2.2, "#e85860", 0.45) for x in (-10, 10)],
        [eye(x, 2.5, pose) for x in (-6, 6)],
        line("M-1.4 6.6q1.4 1.5 2.8 0", "#8a4438", 1),
        mouth(0.3, 11, pose, 3.8),
    ]
    return join(
        [
            curls(),
            [ellipse(x, 4, 3, 3.8, SKIN, ink=1) + circle(x * 1.02, 8.6, 1.2, GOLD) for x in (-16.5, 16.5)],
            solid(
                "M-16 -4Q-16 -18 0 -18Q16 -18 16 -4Q18 17 0 17.5Q-18 17 -16 -4Z",
                SKIN,
                path("M-20 -20H20V-4Q0 -7 -11 -2Q-14 12 -4 19H-20Z", "#a85c48", 0.4),
                ink=1.2,
            ),
            path("M-17 -12H17V0Q13 -2 12 -6Q6 -3 2 -6Q-5 -2 -11 -6Q-13 -1 -17 0Z", HAIR),
            at(*gaze, features),
            at(0, -12 + gaze[1] / 3, cap(False)),
        ]
    )


def back_of_head() -> str:
    bunch = [circle(x, y, r, HAIR, ink=1.1) for x, y, r in ((-8, 12, 7), (8, 12, 7), (0, 14, 6.5))]
    return join(
        [
            curls(),
            bunch,
            ellipse(0, 1, 19, 14, HAIR),
            line("M-15 2q2 -4 6 -3M9 -1q4 -1 6 3M-9 12q0 -3 3 -4M4 13q3 -1 4 -4M-3 3q3 -3 6 0", "#74436a", 1.1),
            at(0, -10, cap(True)),
        ]
    )


def square_on(from_behind: bool, pose: Pose, act: Act = STILL) -> str:
    """From the front, or from the back."""
    swing = 0 if pose.stride is None else sin(pose.stride)
    bob = pose.breath + act.crouch + (0 if pose.stride is None else 2 * abs(swing) - 1.5)
    hip = 1 if from_behind else -1

    def leg(side: int) -> str:
        lift = 0 if pose.stride is None else max(0, side * cos(pose.stride + 0.5)) * 8 - side * swing * hip * -2
        toe = "M-4.8 -9H4.8V5H-4.8Z" if from_behind else "M-4.6 -9H4.6V-2Q7 0 6.4 5H-6.4Q-7 0 -4.6 -2Z"
        boot = [
            path(toe, "#8f4c30", ink=1.2),
            line("M-4 3H4" if from_behind else "M-4 0q4 -2 8 0", "#5c2c24", 1.2),
            rect(-5.4, -11, 10.8, 4, "#f3dcb4", 1.5, ink=1),
        ]
        foot = min(0, act.crouch) - 5.5 - lift
        return line(f"M{side * 6} {bob - 42}L{side * 6.6} {foot - 4}", "#3a3460", 7, ink=1.2) + at(side * 6.8, foot, boot)

    def arm(side: int, hand: Point | None) -> str:
        shoulder = (side * 12 + act.lean * 0.55, bob - 76)
        if hand:
            # The elbow hangs down and out.
            return sleeve(max((jointed(shoulder, hand, 15, bend) for bend in (-1, 1)), key=lambda joints: joints[1][1] + side * joints[1][0] / 2), SLEEVE)
        if pose.mouth and side > 0 and act is STILL:
            return sleeve([shoulder, (19, bob - 63), (27 + pose.mouth, bob - 64 - pose.mouth * 2.5)], SLEEVE)
        forward = -side * swing
        return sleeve([shoulder, (side * 18, bob - 62), (side * (20 - max(0, forward) * 5), bob - 47 - abs(forward) * 4 - forward * 2)], SLEEVE)

    wave = swing * 3 + pose.breath
    seams = line("M0 -56V-35", "#1f3c70", 1) + line("M-9 -58H9", "#255a94", 4, ink=0.7) if from_behind else line("M-1 -78V-35", "#1f3c70", 1)
    buttons = [(-7, -58), (7, -58)] if from_behind else [(2.6, -69 + i * 9) for i in range(3)]
    tail = path(f"M{-hip * 3} -80q{-hip * 7} 8 {wave - hip * 8} 21l{hip * 4} -2l{hip * 4} 3q{-wave} -12 {hip * 6} -21Z", "#c4343c", ink=1.1)
    trunk = [
        solid(
            "M-12 -82Q0 -86 12 -82Q16 -66 18 -39Q0 -33 -18 -39Q-16 -66 -12 -82Z",
            COAT,
            path("M-20 -86H-8Q-12 -60 -10 -32H-20Z", "#1f4a86", 0.6),
            line("M12 -80Q16 -60 16.5 -40", "#8fd0f0", 2.5, 0.7),
            line("M-18 -41Q0 -35 18 -41", GOLD, 1.3),
            seams,
            ink=1.2,
        ),
        [circle(x, y, 1.5, GOLD) for x, y in buttons],
        line(f"M{-hip * 9} -80L{hip * 14} -52", "#8a4a30", 3, ink=0.8),
        satchel(hip * 15, -45, wave - hip * 6, not from_behind),
        tail if from_behind else "",
    ]
    head = [
        path("M-12 -87H12Q15 -80 10 -77Q0 -73 -10 -77Q-15 -80 -12 -87Z", SCARF, ink=1.2),
        at(0, -101, back_of_head() if from_behind else face(pose, act.gaze), turn=(0, -2, 3, 1)[pose.mouth] + act.nod),
    ]

    def upper(parts: Parts) -> str:
        return at(0, bob - 42, at(0, 42, parts), turn=act.lean + swing * 1.5)

    arms = [arm(-1, act.far), arm(1, act.near)]
    if from_behind:
        return join([leg(-1), leg(1), act.holds, arms, upper([trunk, head]), act.over])
    if act.near or act.far:
        return join([leg(-1), leg(1), upper(trunk), arms, upper(head), act.holds, palm(act.far), palm(act.near), act.over])
    return join([leg(-1), leg(1), arms, upper([trunk, head]), act.over])


front, back = partial(square_on, False), partial(square_on, True)


def pictures() -> Iterator[Picture]:
    yield from frames("wren", BOX, wren, 8)
    yield from frames("wren/front", BOX, front, 8)
    yield from frames("wren/back", BOX, back, 8)
    yield portrait("wren", "#ffb070", "#b8486c", (0, -102), 1.55, wren(Pose()))
