"""Oscillators, instruments, and a stereo track to place them on."""

from collections.abc import Callable
from functools import cache
from math import exp, pi, sin
from operator import add
from random import Random

RATE = 32000
Samples = list[float]
Instrument = Callable[[float, float], Samples]
"""Takes a pitch in hertz and a length in seconds."""


def times(seconds: float) -> Samples:
    return [i / RATE for i in range(round(seconds * RATE))]


def shaped(samples: Samples, attack: float = 0.004, release: float = 0.03) -> Samples:
    rise, fall, count = attack * RATE, release * RATE, len(samples)
    return [s * min(1.0, i / rise, (count - 1 - i) / fall) for i, s in enumerate(samples)]


def fading(samples: Samples, rate: float) -> Samples:
    return shaped([s * exp(-rate * i / RATE) for i, s in enumerate(samples)], 0.002)


def struck(hertz: float, seconds: float, partials: list[tuple[float, float, float]]) -> Samples:
    """Each partial is (multiple of the pitch, level, rate of decay)."""
    clock = times(seconds)
    total = [0.0] * len(clock)
    for multiple, level, decay in partials:
        if hertz * multiple < RATE * 0.45:
            w = 2 * pi * hertz * multiple
            total = [s + level * sin(w * t) * exp(-decay * t) for s, t in zip(total, clock)]
    return shaped(total, 0.003, min(0.15, seconds / 3))


def glide(pitch: Callable[[float], float], seconds: float, bright: float = 0) -> Samples:
    """A tone whose pitch is a function of time. `bright` adds harmonics."""
    phase, out = 0.0, []
    for t in times(seconds):
        phase += 2 * pi * pitch(t) / RATE
        out.append(sin(phase + bright * sin(phase)))
    return out


def noise(seconds: float, centre: Callable[[float], float], damping: float = 1, seed: int = 1) -> Samples:
    """Noise through a band-pass filter whose centre, up to 4.5 kHz, is a function of time."""
    rng, low, band, out = Random(seed), 0.0, 0.0, []
    for t in times(seconds):
        f = 2 * pi * centre(t) / RATE
        low += f * band
        band += f * (rng.uniform(-1, 1) - low - damping * band)
        out.append(band)
    peak = max(map(abs, out))
    return [s / peak for s in out]


@cache
def guitar(hertz: float, seconds: float) -> Samples:
    return struck(hertz, seconds + 0.6, [(n, abs(sin(n * 0.7)) / n**1.3, 2 + n * 1.3) for n in range(1, 8)])


@cache
def bass(hertz: float, seconds: float) -> Samples:
    return struck(hertz, seconds + 0.15, [(1, 1, 2), (2, 0.5, 3.5), (3, 0.22, 6), (4, 0.08, 9)])


@cache
def celesta(hertz: float, _seconds: float) -> Samples:
    return struck(hertz, 1.8, [(1, 0.9, 2.4), (2, 0.16, 4), (4, 0.14, 8), (6.3, 0.03, 18)])


@cache
def marimba(hertz: float, _seconds: float) -> Samples:
    return struck(hertz, 0.8, [(1, 1, 5.5), (3.98, 0.24, 18), (9.9, 0.04, 45)])


@cache
def flute(hertz: float, seconds: float) -> Samples:
    tone = glide(lambda t: hertz * (1 + 0.006 * min(1, t * 2.5) * sin(2 * pi * 5.2 * t)), seconds + 0.05, 0.35)
    return shaped([s * 0.6 * (0.8 + 0.2 * exp(-4 * i / RATE)) for i, s in enumerate(tone)], 0.05, 0.12)


@cache
def concertina(hertz: float, seconds: float) -> Samples:
    reeds = [(n * detune, 0.3 / n**1.25, 0.25) for n in range(1, 7) for detune in (0.998, 1.002)]
    return shaped(struck(hertz, seconds + 0.06, reeds), 0.045, 0.08)


@cache
def pad(hertz: float, seconds: float) -> Samples:
    return shaped(struck(hertz, seconds + 0.8, [(0.998, 0.4, 0), (1.002, 0.4, 0), (2.001, 0.14, 0), (3, 0.04, 0)]), 0.7, 0.9)


class Track:
    """What runs past the end of a looping track sounds at its start, so the loop has no seam."""

    def __init__(self, seconds: float, loops: bool = False, reverb: int = 0, peak: float = 0.7) -> None:
        self.loops, self.reverb, self.peak = loops, reverb, peak
        self.channels = [[0.0] * round(seconds * RATE) for _ in range(2)]

    def add(self, start: float, samples: Samples, level: float = 1, pan: float = 0) -> "Track":
        for channel, gain in zip(self.channels, (level * (1 - pan), level * (1 + pan))):
            at, rest = round(start * RATE) % len(channel), [s * gain for s in samples]
            while rest:
                fits = min(len(rest), len(channel) - at)
                channel[at : at + fits] = map(add, channel[at : at + fits], rest)
                at, rest = 0, rest[fits:] if self.loops else []
        return self
