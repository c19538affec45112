"""Shapes as SVG strings. Gradients and clips travel inline until `Picture.svg` gathers them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Parts = str | Iterable["Parts"]

INK = "#241433"
"""The outline of whatever moves or can be taken. Backdrops have none."""
VIEW: Box = (0, 0, 800, 450)


def join(parts: Parts) -> str:
    return parts if isinstance(parts, str) else "".join(join(part) for part in parts)


@dataclass
class Picture:
    name: str
    box: Box
    parts: Parts

    def svg(self) -> str:
        ids: dict[str, str] = {}
        body = re.sub(r"@\{(.*?)\}@", lambda m: f"url(#{ids.setdefault(m[1], f'd{len(ids)}')})", join(self.parts))
        defs = "".join(text.replace(" ", f' id="{name}" ', 1) + "\n" for text, name in ids.items())
        x, y, w, h = self.box
        text = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{w}" height="{h}" viewBox="{x} {y} {w} {h}" '
            f'stroke-linecap="round" stroke-linejoin="round">\n<defs>\n{defs}</defs>\n{body}</svg>\n'
        )
        return re.sub(r"\d+\.\d{3,}(?:e-\d+)?", lambda m: _short(float(m[0])), text)


def _short(number: float) -> str:
    return f"{round(number, 2 if number < 10 else 1):g}"


def _paint(fill: str, o: float, ink: float) -> str:
    outline = f' stroke="{INK}" stroke-width="{ink}"' if ink else ""
    return f'fill="{fill}"{outline}' + (f' opacity="{o}"' if ink and o != 1 else f' fill-opacity="{o}"' if o != 1 else "")


def path(d: str, fill: str, o: float = 1, ink: float = 0) -> str:
    return f'<path d="{d}" {_paint(fill, o, ink)}/>\n'


def rect(x: float, y: float, w: float, h: float, fill: str, r: float = 0, o: float = 1, ink: float = 0) -> str:
    corner = f' rx="{r}"' if r else ""
    return f'<rect x="{x}" y="{y}" width="{w}" height="{h}"{corner} {_paint(fill, o, ink)}/>\n'


def circle(x: float, y: float, r: float, fill: str, o: float = 1, ink: float = 0) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{r}" {_paint(fill, o, ink)}/>\n'


def ellipse(x: float, y: float, rx: float, ry: float, fill: str, o: float = 1, ink: float = 0) -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" {_paint(fill, o, ink)}/>\n'


def line(d: str, colour: str, w: float = 1, o: float = 1, ink: float = 0, dash: str = "", shift: float = 0) -> str:
    under = line(d, INK, w + 2 * ink) if ink else ""
    extra = f' stroke-opacity="{o}"' if o != 1 else ""
    if dash:
        extra += f' stroke-dasharray="{dash}" stroke-dashoffset="{shift}" stroke-linecap="butt"'
    return f'{under}<path d="{d}" fill="none" stroke="{colour}" stroke-width="{w}"{extra}/>\n'


def oval(x: float, y: float, rx: float, ry: float = 0) -> str:
    """Path data of an ellipse, or of a circle without `ry`."""
    ry = ry or rx
    return f"M{x - rx} {y}a{rx} {ry} 0 1 0 {2 * rx} 0a{rx} {ry} 0 1 0 {-2 * rx} 0Z"


def box(x: float, y: float, w: float, h: float) -> str:
    return f"M{x} {y}h{w}v{h}h{-w}Z"


def arch(x: float, y: float, w: float, h: float) -> str:
    return f"M{x} {y + h}V{y + w / 2}a{w / 2} {w / 2} 0 0 1 {w} 0V{y + h}Z"


def polyline(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in points)


def curve(points: list[Point]) -> str:
    """Path data that rounds off each inner point."""
    middle = "".join(f"Q{x} {y} {(x + nx) / 2} {(y + ny) / 2}" for (x, y), (nx, ny) in pairwise(points[1:]))
    return f"M{points[0][0]} {points[0][1]}{middle}L{points[-1][0]} {points[-1][1]}"


def at(x: float, y: float, *parts: Parts, s: float = 1, turn: float = 0, flip: bool = False, o: float = 1) -> str:
    transform = f"translate({x} {y})" + (f" rotate({turn})" if turn else "")
    if s != 1 or flip:
        transform += f" scale({-s if flip else s} {s})"
    opacity = f' opacity="{o}"' if o != 1 else ""
    return f'<g transform="{transform}"{opacity}>\n{join(parts)}</g>\n'


def clip(d: str, *parts: Parts) -> str:
    return f'<g clip-path="@{{<clipPath ><path d="{d}"/></clipPath>}}@">\n{join(parts)}</g>\n'


def solid(d: str, fill: str, *shading: Parts, ink: float = 0) -> str:
    """A shape, with shading that stays inside it."""
    return path(d, fill) + clip(d, *shading) + (line(d, INK, ink) if ink else "")


def _stops(colours: tuple[str, ...]) -> str:
    """A stop is '#rrggbb', with an optional alpha byte and an optional ' offset'."""
    text = ""
    for index, stop in enumerate(colours):
        colour, _, offset = stop.partition(" ")
        alpha = f' stop-opacity="{int(colour[7:], 16) / 255}"' if colour[7:] else ""
        text += f'<stop offset="{offset or index / (len(colours) - 1)}" stop-color="{colour[:7]}"{alpha}/>'
    return text


def down(*colours: str) -> str:
    return f'@{{<linearGradient x2="0" y2="1">{_stops(colours)}</linearGradient>}}@'


def across(*colours: str) -> str:
    return f"@{{<linearGradient >{_stops(colours)}</linearGradient>}}@"


def outward(*colours: str, x: float = 0.5, y: float = 0.5, r: float = 0.5) -> str:
    return f'@{{<radialGradient cx="{x}" cy="{y}" r="{r}">{_stops(colours)}</radialGradient>}}@'


def glow(x: float, y: float, r: float, colour: str, o: float = 0.6, ry: float = 0) -> str:
    return ellipse(x, y, r, ry or r, outward(colour, f"{colour}88 .3", f"{colour}26 .65", f"{colour}00"), o)


def _channels(colour: str) -> list[int]:
    return [int(colour[i : i + 2], 16) for i in (1, 3, 5)]


def mix(a: str, b: str, t: float) -> str:
    return "#" + "".join(f"{round(p + (q - p) * t):02x}" for p, q in zip(_channels(a), _channels(b)))


def lit_by(light: str, *parts: Parts) -> str:
    """The same drawing with every colour multiplied by `light`."""

    def shade(found: re.Match[str]) -> str:
        return "#" + "".join(f"{p * q // 255:02x}" for p, q in zip(_channels(found[0]), _channels(light)))

    return re.sub(r"#[0-9a-f]{6}", shade, join(parts))
