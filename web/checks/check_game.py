"""Exports a game to the web, plays its walkthrough to the end by real clicks in Chromium, and starts it in Firefox."""

import argparse
import base64
import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from chromium import Chromium, until
from hosting import Host
from walkthrough import STOPPED_CLOCK, Hand, StepError

FIRST_PICTURE = 'return performance.getEntriesByName("first picture")[0]?.startTime'
# Firefox has no driver in Debian, so the page reports by itself: its first frame, or why there is none.
REPORT = b"""<script>
const report = (outcome) => fetch("/", { method: "POST", body: JSON.stringify(outcome) });
const mark = performance.mark.bind(performance);
performance.mark = (name) => {
    const picture = document.querySelector("canvas").toDataURL();
    report({ ms: mark(name).startTime, picture });
};
setTimeout(() => report({ fault: document.body.innerText }), 100000);
</script>"""


def weight(files: list[Path]) -> str:
    """As they are, and from a host that compresses."""
    contents = [file.read_bytes() for file in set(files) if file.is_file()]
    plain, packed = sum(map(len, contents)), sum(len(gzip.compress(content)) for content in contents)
    return f"{packed / 1e6:.2f} MB in gzip, {plain / 1e6:.2f} MB without"


def measure(site: Path, host: Host, shots: Path) -> None:
    print(f"The runtime: {weight([site / 'index.html', *site.glob('runtime-*/*')])}")
    files = [file for file in site.rglob("*") if file.is_file()]
    print(f"The whole game: {weight(files)}, in {len(files)} files")
    with closing(Chromium()) as browser:
        browser.size(1280, 720)
        browser.open(host.url(site / "index.html"))
        ms = until("the first picture", lambda: browser.run(FIRST_PICTURE))
        fetched = "return performance.getEntriesByType('resource').filter((it) => it.startTime < arguments[0])"
        before = {entry["name"] for entry in browser.run(fetched, ms)}
        needed = [site / "index.html", *(file for file in files if host.url(file) in before)]
        print(f"Chromium: the first picture after {ms / 1000:.2f} s and {weight(needed)}")
        (shots / "desktop.png").write_bytes(browser.screenshot())


def play(site: Path, host: Host, steps: list[Any], shots: Path) -> None:
    """`steps` are the lines of `wayfare run`, which say where each step must lead."""
    with closing(Chromium()) as browser:
        browser.size(960, 600)
        browser.before_each_page(STOPPED_CLOCK)
        browser.open(host.url(site / "index.html"))
        hand = Hand(browser)
        if hand.state()["screen"] == "Title":
            hand.press("NewGame")
        hand.settle()
        for number, step in enumerate(steps[1:], 1):
            if number % 25 == 0:
                print(f"Step {number} of {len(steps) - 1}", file=sys.stderr)
            try:
                hand.make(step["step"])
                state = hand.state()
                for part in ("hero", "room", "bag", "ended"):
                    if state[part] != step["state"][part] and not step["step"].endswith("&"):
                        raise StepError(f"its {part} is {state[part]}, and in the playscript {step['state'][part]}")
            except (StepError, AssertionError) as error:
                (shots / "failed.png").write_bytes(browser.screenshot())
                sys.exit(f"error: {step['step']}: {error}. See {shots / 'failed.png'}. {browser.errors()}")
        hand.wait(1000)
        browser.run("return new Promise(requestAnimationFrame)")
        (shots / "end.png").write_bytes(browser.screenshot())
        if not hand.state()["ended"]:
            sys.exit("error: the playscript does not end the game")
        if errors := browser.errors():
            sys.exit(f"error: the console shows {errors}")
        print(f"Chromium: played to the end, in {hand.clicks} clicks")


def start_in_firefox(site: Path, host: Host, shots: Path) -> None:
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    if not program or not shutil.which("xvfb-run"):
        sys.exit("error: Firefox and xvfb-run are needed; on Debian they are in firefox-esr, xvfb and xauth")
    page = site / "index.html"
    host.instead = lambda file: (200, page.read_bytes().replace(b"</head>", REPORT)) if file == page else None
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # With no screen, Firefox has no WebGL. With no GPU, it has it only if it is told to.
        Path(profile, "user.js").write_text(
            'user_pref("webgl.force-enabled", true);\nuser_pref("datareporting.policy.dataSubmissionEnabled", false);\n'
            'user_pref("browser.aboutwelcome.enabled", false);\nuser_pref("termsofuse.bypassNotification", true);\n'
        )
        line = ["xvfb-run", "-a", program, "--no-remote", "--profile", profile, host.url(page)]
        firefox = subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)
        try:
            outcome = json.loads(until("Firefox", lambda: host.posted)[0])
        finally:
            os.killpg(firefox.pid, signal.SIGTERM)
            firefox.wait()
    if "fault" in outcome:
        sys.exit(f"error: Firefox shows no picture, but: {outcome['fault']}")
    (shots / "firefox.png").write_bytes(base64.b64decode(outcome["picture"].split(",")[1]))
    print(f"Firefox: the first picture after {outcome['ms'] / 1000:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/check-web", description=__doc__)
    parser.add_argument("game", nargs="?", type=Path, default=Path(__file__).parents[2] / "examples/sample")
    parser.add_argument("--script", type=Path, help="the playscript; by default the game's tests/walkthrough.play")
    parser.add_argument("--shots", type=Path, help="the folder for screenshots; by default a temporary one")
    parser.add_argument("--player", help="a ready runtime, as for wayfare export")
    options = parser.parse_args()
    wayfare = os.environ["WAYFARE"]
    shots = options.shots or Path(tempfile.mkdtemp(prefix="check-web-"))
    shots.mkdir(parents=True, exist_ok=True)
    script = options.script or options.game / "tests/walkthrough.play"
    if not script.is_file():
        sys.exit(f"error: there is no {script}: name a playscript that ends the game with --script")
    lines = subprocess.run([wayfare, "run", options.game, script], check=True, stdout=subprocess.PIPE).stdout
    with tempfile.TemporaryDirectory() as out, closing(Host(Path(out))) as host:
        runtime = ["--player", options.player] if options.player else []
        export = [wayfare, "export", options.game, "--to", "web", "-o", out, *runtime]
        subprocess.run(export, check=True, stdout=subprocess.DEVNULL)
        site = next(Path(out).glob("*/index.html")).parent
        measure(site, host, shots)
        play(site, host, [json.loads(line) for line in lines.splitlines()], shots)
        start_in_firefox(site, host, shots)
    print(f"Screenshots are in {shots}")


if __name__ == "__main__":
    main()
