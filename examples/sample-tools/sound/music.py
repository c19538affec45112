"""The tunes. A melody is bars of notes such as `F#5:2` (two beats) and `-` (a rest); chords are one a bar."""

from .synth import Instrument, Track, bass, celesta, concertina, fading, flute, guitar, marimba, noise, pad

STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def semitone(name: str) -> int:
    return STEPS[name[0]] + name[1:].count("#") - name[1:].count("b")


def hertz(midi: int) -> float:
    return 440 * 2 ** ((midi - 69) / 12)


class Score:
    def __init__(self, chords: str, beats: int, tempo: int, reverb: int) -> None:
        self.chords, self.beats, self.beat = chords.split(), beats, 60 / tempo
        self.track = Track(len(self.chords) * beats * self.beat, loops=True, reverb=reverb, peak=0.5)

    def melody(self, text: str, instrument: Instrument, level: float, first_bar: int = 0, octave: int = 0, pan: float = 0.1) -> None:
        for number, bar in enumerate(text.split("|"), first_bar):
            beat = 0.0
            for note in bar.split():
                name, _, written = note.partition(":")
                length = float(written or 1)
                if name != "-":
                    pitch = hertz(semitone(name[:-1]) + 12 * (int(name[-1]) + 1 + octave))
                    self.track.add((number * self.beats + beat) * self.beat, instrument(pitch, length * self.beat), level, pan)
                beat += length
            if beat != self.beats:
                raise ValueError(f"bar '{bar}' has {beat} beats, not {self.beats}")

    def accompany(self, pattern: list[tuple[float, int]], instrument: Instrument, lowest: int, beats: float, level: float, pan: float = 0) -> None:
        """`pattern` is (beat, which note of the chord, counting up from its root above the MIDI note `lowest`)."""
        for number, chord in enumerate(self.chords):
            root = lowest + (semitone(chord.rstrip("m")) - lowest) % 12
            triad = (0, 3 if chord.endswith("m") else 4, 7)
            for beat, degree in pattern:
                pitch = hertz(root + triad[degree % 3] + 12 * (degree // 3))
                self.track.add((number * self.beats + beat) * self.beat, instrument(pitch, beats * self.beat), level * (1 if beat % 1 == 0 else 0.75), pan)

    def shaker(self, pattern: list[float], level: float) -> None:
        hiss = fading(noise(0.12, lambda _: 4400), 40)
        for number in range(len(self.chords)):
            for beat in pattern:
                self.track.add((number * self.beats + beat) * self.beat, hiss, level, 0.4)


# The Keeper's Waltz: the title, the gramophone and, slowed down, Vesper.
WALTZ_CHORDS = "F Am Bb F Gm Dm G C F Am Bb Bbm F C F F "
WALTZ = (
    "C5 F5 G5|A5:2 E5|F5:1.5 E5:.5 D5|C5:3|Bb4 D5 G5|F5:1.5 E5:.5 D5|B4 D5 F5|E5:2 -|"
    "C5 F5 G5|A5:2 C6|D6:1.5 C6:.5 Bb5|F5:2 Db5|C5 A5:1.5 F5:.5|G5:2 E5|F5:3|-:3"
)
OOM_PAH = [(beat + degree * 0.02, degree) for beat in (1, 2) for degree in range(3)]


def title() -> Track:
    score = Score(WALTZ_CHORDS * 2, 3, 132, 55)
    score.melody(WALTZ, celesta, 0.5)
    score.melody(WALTZ, flute, 0.5, 16)
    score.melody(WALTZ, concertina, 0.26, 16, -1, -0.2)
    score.accompany([(0, 0)], bass, 38, 2, 0.5)
    score.accompany(OOM_PAH, guitar, 53, 0.4, 0.17, -0.35)
    score.accompany([(0, 1), (0, 2)], pad, 53, 3, 0.1, 0.3)
    return score.track


def gramophone() -> Track:
    score = Score(" ".join(WALTZ_CHORDS.split()[:8]), 3, 150, 10)
    score.melody("|".join(WALTZ.split("|")[:8]), concertina, 0.8, pan=0)
    score.accompany([(0, 0)], guitar, 48, 1, 0.4)
    score.accompany(OOM_PAH, concertina, 55, 0.4, 0.2)
    score.shaker([0.3, 1.7, 2.1], 0.1)
    return score.track


def ochre() -> Track:
    score = Score("Am Am G G F G Am Am C G Dm Am F E Am Am Am D Am D F G E E", 4, 100, 45)
    score.melody(
        "-:1 E5:.5 A5:.5 E5:2|D5:.5 C5:.5 A4:3|-:1 D5:.5 G5:.5 D5:2|C5:.5 B4:.5 G4:3|A4 C5 F5:1.5 E5:.5|D5:2 B4 G4|A4:3 -|-:3 E5|"
        "G5:2 E5 C5|D5:1.5 E5:.5 D5:2|F5:2 D5 A4|C5:1.5 D5:.5 E5:2|A5:2 F5 C5|B4:2 G#4 B4|A4:4|-:4",
        flute,
        0.42,
    )
    score.melody(
        "A4:.5 C5:.5 E5 -:2|F#5:.5 E5:.5 D5 -:2|A4:.5 C5:.5 E5 A5:2|F#5:1.5 D5:.5 A4:2|C5:.5 F5:.5 A5 -:2|B4:.5 D5:.5 G5 -:2|G#5:2 E5:2|D5 B4 G#4:2",
        guitar,
        0.5,
        16,
        pan=0.3,
    )
    score.accompany([(0, 0), (1.5, 2), (2, 0), (3, 2)], bass, 36, 0.8, 0.42)
    score.accompany([(0, 0), (0.5, 2), (1, 3), (1.5, 4), (2.5, 2), (3, 4), (3.5, 3)], guitar, 48, 1, 0.22, -0.35)
    score.shaker([1, 1.5, 3], 0.09)
    return score.track


def murmur() -> Track:
    score = Score("D E D E Bm F#m G A D E F#m Bm G Em A A", 4, 80, 75)
    score.melody(
        "-:2 F#5:.5 A5:.5 C#6|B5:1.5 G#5:.5 E5:2|-:2 F#5:.5 A5:.5 D6|E6:1.5 B5:.5 G#5:2|F#5 B5 D6 C#6|A5:3 F#5|G5 B5 D6 F#6|E6:4", celesta, 0.36, pan=0.3
    )
    score.melody("A4:2 D5 F#5|G#5:3 E5|F#5:1.5 E5:.5 C#5:2|D5:3 -|B4 D5 G5 F#5|E5:2 B4:2|C#5:1.5 D5:.5 E5:2|-:4", flute, 0.36, 8)
    score.accompany([(0, 0), (0.5, 2), (1, 4), (1.75, 3), (2.5, 2), (3, 5), (3.5, 4)], marimba, 52, 1, 0.24, -0.35)
    score.accompany([(0, 0), (0, 1), (0, 2)], pad, 55, 4, 0.11, 0.15)
    score.accompany([(0, 0)], bass, 36, 3, 0.34)
    return score.track


def vesper() -> Track:
    score = Score("Dm Am Bb F Gm Dm Gm A Dm Am Bb Gm Dm A Dm Dm " + " ".join(WALTZ_CHORDS.split()[:7]) + " A", 3, 84, 85)
    score.melody(
        "A4 D5 E5|F5:2 C5|D5:1.5 C5:.5 Bb4|A4:3|G4 Bb4 E5|D5:1.5 C5:.5 A4|G4 Bb4 D5|C#5:2 -|A4 D5 E5|F5:2 A5|Bb5:1.5 A5:.5 F5|D5:2 Bb4|A4 F5:1.5 D5:.5|E5:2 C#5|D5:3|-:3",
        celesta,
        0.5,
    )
    score.melody("|".join(WALTZ.split("|")[:8]), concertina, 0.34, 16, -1)
    score.accompany([(0, 0), (1, 2), (2, 4)], guitar, 45, 2, 0.17, -0.35)
    score.accompany([(0, 0), (0, 2), (0, 4)], pad, 48, 3, 0.13, 0.2)
    return score.track


TRACKS = [title, gramophone, ochre, murmur, vesper]
