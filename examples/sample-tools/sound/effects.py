"""Sounds that play once."""

from math import exp, sin

from .music import hertz
from .synth import Samples, Track, celesta, fading, glide, marimba, noise, pad, shaped, struck


def metal(pitch: float, decay: float) -> Samples:
    return struck(pitch, min(1.6, 5 / decay), [(1, 1, decay), (2.76, 0.6, decay * 1.4), (4.1, 0.4, decay * 2), (5.4, 0.3, decay * 2.5)])


def thud(pitch: float = 90) -> Samples:
    return fading(glide(lambda t: pitch * (1 + 1.5 * exp(-40 * t)), 0.35, 0.6), 15)


def tick(pitch: float) -> Samples:
    return fading(noise(0.06, lambda _: pitch, 0.4), 80)


def creak(pitch: float, seconds: float) -> Samples:
    return shaped(glide(lambda t: pitch * (1 + 0.5 * t / seconds + 0.06 * sin(t * 190) + 0.05 * sin(t * 23)), seconds, 3.5), 0.06, 0.1)


def run(notes: list[int], gap: float) -> Track:
    track = Track(len(notes) * gap + 1.8, reverb=50, peak=0.5)
    for i, note in enumerate(notes):
        track.add(i * gap, celesta(hertz(note), 1), pan=i / len(notes) - 0.5)
    return track


def bell() -> Track:
    return Track(1.7, reverb=25, peak=0.45).add(0, metal(1320, 4)).add(0.13, metal(1320, 4), 0.6).add(0.24, metal(1325, 4), 0.3)


def bloom() -> Track:
    return run([74, 78, 81, 85, 88, 93], 0.07).add(0, pad(hertz(62), 1), 0.8)


def clank() -> Track:
    return Track(0.9, reverb=25).add(0, metal(210, 9)).add(0, thud()).add(0.09, metal(330, 14), 0.5)


def click() -> Track:
    return Track(0.2, peak=0.45).add(0, tick(2400)).add(0.06, tick(1400)).add(0.06, metal(900, 50), 0.3)


def crash() -> Track:
    track = Track(2.8, reverb=30).add(0, fading(noise(1.8, lambda t: 120 + 1400 * exp(-4 * t)), 2.4), 1.6).add(0, thud(52), 1.4).add(0.3, thud(64))
    for i in range(7):
        track.add(2.3 - 1.5 * 0.62**i, metal(520, 18), 0.3 * 0.8**i, i * 0.1)
    return track


def door() -> Track:
    return Track(1.1, reverb=20, peak=0.55).add(0, tick(1500), 0.7).add(0.08, creak(190, 0.5), 0.2).add(0.62, thud(80)).add(0.64, tick(1100), 0.5)


def hoist() -> Track:
    track = Track(1.9, reverb=35, peak=0.4)
    for i in range(5):
        track.add(i * 0.24, creak(520 + i * 90, 0.17), 0.4 - i * 0.05).add(i * 0.24, tick(700), 0.5)
    return track.add(1.25, metal(1760, 8), 0.4)


def knock() -> Track:
    track = Track(0.8, reverb=15, peak=0.5)
    for start in (0, 0.2, 0.4):
        track.add(start, thud(170), 0.8).add(start, tick(650))
    return track


def launch() -> Track:
    whistle = shaped(glide(lambda t: 900 + 700 * t + 25 * sin(t * 60), 0.9), 0.5, 0.2)
    roar = shaped(noise(3, lambda t: 130 + 520 * sin(t) ** 2, 0.9), 0.4, 2)
    return (
        Track(3.6, reverb=30, peak=0.6)
        .add(0, whistle, 0.12)
        .add(0.55, thud(58), 0.8)
        .add(0.5, roar, 1.3)
        .add(0.5, shaped(glide(lambda t: 55 + 45 * t, 3, 2), 0.3, 2.2), 0.22)
    )


def moth() -> Track:
    squeal = shaped(glide(lambda t: 900 + 1500 * t + 90 * sin(t * 70), 0.55), 0.05, 0.3)
    return Track(1.1, reverb=40, peak=0.45).add(0, fading(glide(lambda t: 260 + 7000 * t, 0.1), 30)).add(0.12, squeal, 0.35)


def pickup() -> Track:
    return Track(0.9, reverb=20, peak=0.45).add(0, marimba(hertz(76), 1)).add(0.08, marimba(hertz(83), 1))


def pour() -> Track:
    track = Track(1.4, peak=0.45).add(0, shaped(noise(1.3, lambda t: 1400 + 900 * t, 0.6), 0.15, 0.5), 0.4)
    for i in range(17):
        pitch = 380 + i * 28 + i * 131 % 170
        track.add(0.05 + i * 0.066, fading(glide(lambda t: pitch * (1 + 9 * t), 0.08), 40), 0.5)
    return track


def rattle() -> Track:
    track = Track(0.8, peak=0.55)
    for i, start in enumerate((0, 0.09, 0.3, 0.38, 0.47)):
        track.add(start, metal(380 + i % 2 * 110, 32), 0.5).add(start, tick(900)).add(start, thud(120), 0.3)
    return track


def rustle() -> Track:
    track = Track(1.1, peak=0.45)
    for i in range(9):
        track.add(i * 0.1, shaped(noise(0.2, lambda _: 1500 + i * 977 % 2200, seed=i), 0.03, 0.15), sin(0.4 + i * 0.3), i % 3 * 0.3 - 0.3)
    return track


def sneeze() -> Track:
    breath = shaped(glide(lambda t: 95 + 130 * t, 0.45, 3), 0.3, 0.05)
    blast = fading(noise(1.2, lambda t: 400 + 3400 * exp(-4 * t)), 3.5)
    return Track(2.1, reverb=60).add(0, breath, 0.25).add(0.5, blast, 1.5).add(0.55, fading(glide(lambda t: 60 + 150 * exp(-4 * t), 0.9, 2), 4), 0.6)


def solved() -> Track:
    return run([72, 77, 79, 81, 84], 0.11)


def squelch() -> Track:
    track = Track(0.7, peak=0.4).add(0, shaped(noise(0.35, lambda t: 500 + 2600 * t, 0.3), 0.05, 0.15), 0.6)
    for i in range(3):
        track.add(0.2 + i * 0.12, fading(glide(lambda t: 300 + 2400 * t, 0.09), 36))
    return track


def stamp() -> Track:
    return Track(0.5).add(0, thud(110)).add(0, tick(800), 0.8).add(0.17, tick(1800), 0.25)


def footfall(pitch: float, ring: float, seed: int) -> Track:
    """A heel and a toe: a scuff around `pitch`, and as much of a thud as `ring`."""
    track = Track(0.45, peak=0.09)
    for start, level in ((0, 1), (0.05, 0.5)):
        track.add(start, fading(noise(0.16, lambda _: pitch, seed=seed), 32), level).add(start, thud(pitch / 6), ring * level)
    return track


def step_soft1() -> Track:
    return footfall(900, 0.08, 1)


def step_soft2() -> Track:
    return footfall(740, 0.08, 2)


def step_hard1() -> Track:
    return footfall(780, 0.7, 3)


def step_hard2() -> Track:
    return footfall(660, 0.7, 4)


def tape() -> Track:
    rip = [s * (0.6 + 0.4 * sin(i * 0.03 + i * i * 1e-6)) for i, s in enumerate(noise(0.55, lambda t: 1300 + 3000 * t, 0.25))]
    return Track(0.75, peak=0.45).add(0, shaped(rip, 0.03, 0.03)).add(0.58, tick(3000), 0.7)


def tug() -> Track:
    return Track(0.9, reverb=25, peak=0.4).add(0, creak(240, 0.3), 0.4).add(0.3, marimba(hertz(57), 1)).add(0.42, marimba(hertz(64), 1), 0.7)


def whistle() -> Track:
    """Something falls from a great height."""
    return Track(2.3, reverb=30, peak=0.3).add(0, shaped(glide(lambda t: 1500 - 480 * t + 14 * sin(t * 40), 2.1), 0.5, 0.1))


def unlock() -> Track:
    return (
        Track(0.9, reverb=15, peak=0.55)
        .add(0, tick(3000), 0.5)
        .add(0.14, tick(2300), 0.6)
        .add(0.22, tick(2000), 0.6)
        .add(0.38, metal(440, 22), 0.7)
        .add(0.38, thud(130), 0.7)
    )


TRACKS = [bell, bloom, clank, click, crash, door, hoist, knock, launch, moth, pickup, pour, rattle, rustle, sneeze, solved, stamp, tape, tug, unlock, whistle]
TRACKS += [squelch, step_soft1, step_soft2, step_hard1, step_hard2]
