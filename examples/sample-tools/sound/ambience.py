"""Looping backgrounds, made of swells that overlap round the loop."""

from math import pi, sin
from random import Random

from .synth import Track, fading, glide, noise, shaped, struck


def swells(centre: float, sweep: float, damping: float, levels: list[float], peak: float) -> Track:
    track = Track(3 * len(levels), loops=True, peak=peak)
    for i, level in enumerate(levels):
        gust = noise(6, lambda t: centre + sweep * level * sin(pi * t / 6) ** 2, damping, seed=i)
        track.add(3 * i, shaped(gust, 3, 3), level, 0.4 if i % 2 else -0.4)
    return track


def wind() -> Track:
    return swells(260, 380, 0.3, [0.6, 1, 0.5, 0.8], 0.3)


def sea() -> Track:
    return swells(200, 800, 1.4, [1, 0.3, 0.8, 0.25], 0.3)


def crickets() -> Track:
    track, rng = swells(180, 60, 1, [0.4, 0.5, 0.4], 0.2), Random(2)
    for pitch, pan, count in ((3900, -0.7, 11), (4500, 0.7, 7)):
        chirp = shaped(glide(lambda _: pitch, 0.035), 0.012, 0.018)
        for i in range(count):
            for pulse in range(3):
                track.add(9 * i / count + pulse * 0.055, chirp, 0.09, pan)
    for _ in range(4):
        pitch = rng.randint(500, 900)
        track.add(rng.random() * 9, fading(glide(lambda t: pitch * (1 + t * 7), 0.14), 28), 0.25, rng.uniform(-0.6, 0.6))
    return track


def trickle() -> Track:
    track, rng = swells(1500, 300, 0.8, [0.25, 0.3], 0.2), Random(5)
    for _ in range(70):
        pitch = rng.randint(500, 1300)
        track.add(rng.random() * 6, fading(glide(lambda t: pitch * (1 + t * 9), 0.07), 50), rng.uniform(0.15, 0.6), rng.uniform(-0.5, 0.2))
    return track


def fire() -> Track:
    track, rng = swells(110, 50, 1.2, [0.5, 0.6], 0.3), Random(3)
    for i in range(46):
        pitch = rng.randint(1200, 4200)
        track.add(rng.random() * 6, fading(noise(0.05, lambda _: pitch, seed=i), 130), rng.random() ** 2, rng.uniform(-0.5, 0.5))
    return track


def sifter() -> Track:
    track = Track(2.4, loops=True, peak=0.3)
    for i in range(4):
        track.add(i * 0.6, struck(72, 0.4, [(1, 1, 10), (2.3, 0.5, 16), (5.1, 0.2, 30)]))
        track.add(i * 0.6 + 0.22, shaped(noise(0.3, lambda t: 2200 + t * 4000, seed=i), 0.1, 0.16), 0.4, 0.3)
    return track.add(1.0, shaped(glide(lambda t: 1300 + t * 1500, 0.12), 0.04, 0.06), 0.05)


TRACKS = [wind, sea, crickets, trickle, fire, sifter]
