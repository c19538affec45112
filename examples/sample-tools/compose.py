#!/usr/bin/env python3
"""Synthesises the sample game's sound. With track names as arguments, only those. Needs sox and oggenc."""

import subprocess
import sys
from array import array
from pathlib import Path

from sound import ambience, effects, music
from sound.synth import RATE, Track

AUDIO = Path(__file__).resolve().parent.parent / "sample" / "audio"
FOLDERS = {"music": music.TRACKS, "ambience": ambience.TRACKS, "effects": effects.TRACKS}


def scaled(samples: list[float], peak: float) -> list[float]:
    gain = peak / max(map(abs, samples))
    return [s * gain for s in samples]


def with_reverb(samples: list[float], track: Track) -> list[float]:
    """A loop is run through twice and the second pass kept, so that its start holds the echo of its end."""
    raw = ["-t", "f32", "-r", str(RATE), "-c", "2", "-"]
    dry = array("f", scaled(samples, 0.3)) * (2 if track.loops else 1)
    wet = subprocess.run(["sox", *raw, *raw, "reverb", str(track.reverb)], input=dry.tobytes(), stdout=subprocess.PIPE, check=True)
    return array("f", wet.stdout)[-len(samples) :].tolist()


def encode(track: Track, file: Path) -> None:
    samples = [s for frame in zip(*track.channels) for s in frame]
    if track.reverb:
        samples = with_reverb(samples, track)
    pcm = array("h", map(round, scaled(samples, track.peak * 32767)))
    file.parent.mkdir(parents=True, exist_ok=True)
    # A fixed serial number makes the same track give the same bytes.
    options = ["--quiet", "--raw", f"--raw-rate={RATE}", f"--raw-endianness={int(sys.byteorder == 'big')}", "--quality=2", "--serial=1"]
    subprocess.run(["oggenc", *options, "-o", str(file), "-"], input=pcm.tobytes(), check=True)


def main(names: list[str]) -> None:
    tracks = {make.__name__: (folder, make) for folder, makers in FOLDERS.items() for make in makers}
    for name in names or tracks:
        if name not in tracks:
            sys.exit(f"no such track: {name} (there are {', '.join(tracks)})")
        folder, make = tracks[name]
        encode(make(), AUDIO / folder / f"{name}.ogg")


if __name__ == "__main__":
    main(sys.argv[1:])
