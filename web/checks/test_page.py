"""The page in Chromium, with a small game. `./test` runs this, and names WAYFARE and WAYFARE_WEB_RUNTIME."""

import base64
import json
import math
import os
import random
import struct
import subprocess
import tempfile
import time
import unittest
import wave
import zlib
from pathlib import Path
from typing import Any, ClassVar

from chromium import BACKSPACE, ENTER, ESCAPE, F11, TAB, Chromium, middle, until
from hosting import Host

TITLE = "<img src=x onerror=alert(1)> & </script> Doors"
LINE = "It says <b>keep out</b>."
COLOURS = {"red": (200, 30, 30), "blue": (30, 30, 200), "green": (30, 200, 30), "grey": (120, 120, 120)}
COLOUR_AT = """return (async ([png, x, y]) => {
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob()), -x, -y);
    return [...copy.getImageData(0, 0, 1, 1).data];
})(arguments)"""
# Counts the frames and the timers that the page asks for, and taps what it sends to the speakers.
WATCH = """{
    globalThis.asked = 0;
    for (const name of ["requestAnimationFrame", "setTimeout"]) {
        const real = globalThis[name];
        globalThis[name] = (...rest) => (asked++, real(...rest));
    }
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
        globalThis.heard = connect.call(this, new AnalyserNode(to.context, { fftSize: 32768 }));
        return connect.call(this, to);
    };
    globalThis.samples = () => {
        const samples = new Float32Array(32768);
        globalThis.heard?.getFloatTimeDomainData(samples);
        return samples;
    };
}"""
# The clock stands still during a press, which on a busy computer would otherwise last long enough to count as a hold.
QUICK_PRESSES = """{
    const real = performance.now.bind(performance);
    let [pressedAt, skipped] = [null, 0];
    performance.now = () => (pressedAt ?? real()) - skipped;
    addEventListener("pointerdown", () => (pressedAt = real()), true);
    addEventListener("pointerup", () => ([pressedAt, skipped] = [null, skipped + real() - pressedAt]), true);
}"""


def png(colour: tuple[int, int, int]) -> bytes:
    """A wall of one colour over a floor of noise, which makes it large enough to be fetched by itself."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    noise = random.Random(sum(colour) * colour[0] + colour[1])
    rows = b"".join(b"\0" + (bytes(colour) * 640 if y < 300 else noise.randbytes(3 * 640)) for y in range(400))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 640, 400, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def write_game(folder: Path, version: str) -> None:
    """Four rooms in a row, each with a door to the next. The first has a sign that speaks, offers a choice and asks."""
    sign = [
        {"say": LINE},
        {"choice": [{"text": "Knock", "do": [{"ask": "word", "prompt": "Password?"}]}, {"text": "Leave", "do": []}]},
        {"say": "I said {flag:word}."},
    ]
    files: dict[str, Any] = {
        "game": {"id": "doors", "title": TITLE, "version": version, "start": {"room": "red"}},
    }
    files["game"] |= {"input": {"style": "two-click"}, "audio": {"music": {"hum": "hum.wav"}}}
    names = list(COLOURS)
    for name, after in zip(names, names[1:] + names[:1], strict=True):
        files[f"rooms/{name}"] = {
            "name": f"The {name} room",
            "decor": name,
            "music": "hum",
            "exits": {"door": {"name": "door", "to": after, "oneWay": True}},
            "hotspots": {"sign": {"name": "sign"}},
            "on": [{"verb": "use", "a": "sign", "do": sign}],
        }
        files[f"layout/{name}"] = {
            "walk": {"area": [[10, 300], [630, 300], [630, 395], [10, 395]]},
            "entries": {"default": [320, 305]},
            "hotspots": {"door": {"rect": [280, 100, 60, 195]}, "sign": {"rect": [345, 200, 40, 95]}},
        }
    for part in ("rooms", "layout", "art", "audio"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / f"{name}.json5").write_text(json.dumps(content))
    for name, colour in COLOURS.items():
        (folder / f"art/{name}.png").write_bytes(png(colour))
    with wave.open(str(folder / "audio/hum.wav"), "wb") as hum:
        hum.setparams((1, 2, 8000, 0, "NONE", ""))
        hum.writeframes(b"".join(struct.pack("<h", int(9000 * math.sin(at * math.tau / 40))) for at in range(8000)))


class Page(unittest.TestCase):
    root: ClassVar[Path]
    site: ClassVar[Path]
    browser: ClassVar[Chromium]

    @classmethod
    def export(cls, version: str) -> Path:
        write_game(cls.root / "game", version)
        runtime = ["--player", os.environ["WAYFARE_WEB_RUNTIME"]]
        line = [os.environ["WAYFARE"], "export", "game", "--to", "web", "-o", version, *runtime]
        done = subprocess.run(line, cwd=cls.root, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return cls.root / version / "doors-web"

    @classmethod
    def setUpClass(cls) -> None:
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.site = cls.export("1.0")
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        # Each test has a tab of its own, and a port of its own, which to the browser is a site with nothing stored.
        self.host = Host(self.root)
        self.addCleanup(self.host.close)
        self.addCleanup(self.close_tabs, self.new_tab())
        self.browser.errors()

    def new_tab(self) -> str:
        old = self.browser.new_tab()
        self.browser.size(640, 400)
        self.browser.before_each_page(QUICK_PRESSES)
        return old

    def close_tabs(self, kept: str) -> None:
        for tab in set(self.browser.ask("/window/handles", method="GET")) - {kept}:
            self.browser.to_tab(tab)
            self.browser.ask("/window", method="DELETE")
        self.browser.to_tab(kept)

    def open(self, site: Path | None = None) -> None:
        self.browser.open(self.host.url((site or self.site) / "index.html"))

    def sees(self, room: str) -> None:
        def is_shown() -> bool:
            left, top, width, height = self.browser.state()["stage"]
            picture = base64.b64encode(self.browser.screenshot()).decode()
            seen = self.browser.run(COLOUR_AT, picture, int(left + width / 4), int(top + height / 2))
            return all(abs(a - b) < 8 for a, b in zip(seen, COLOURS[room], strict=False))

        until(f"the {room} room", is_shown)

    def text(self, selector: str) -> str:
        script = "const it = document.querySelector(arguments[0]); return it?.checkVisibility() ? it.textContent : ''"
        return str(self.browser.run(script, selector))

    def reads(self, selector: str, text: str) -> None:
        until(f"{text} in {selector}", lambda: text in self.text(selector))

    def click(self, target: str) -> None:
        until("a rest", lambda: self.browser.state()["isSettled"])
        # Sooner than this, it could count as the second of a double click.
        time.sleep(0.45)
        self.browser.click(self.browser.player("pointOn", target))

    def press(self, control: str) -> None:
        box = until(control, lambda: self.browser.state()["controls"].get(control, {}).get("visible"))
        time.sleep(0.45)
        self.browser.click(middle(box))

    def go_on(self, room: str) -> None:
        self.click("door")
        self.sees(room)
        until("a rest", lambda: self.browser.state()["isSettled"])

    def test_a_click_takes_an_exit_and_a_reload_or_a_new_upload_resumes(self) -> None:
        self.open()
        self.sees("red")
        self.go_on("blue")
        self.open()
        self.sees("blue")
        self.open(self.export("1.1"))
        self.sees("blue")
        self.assertEqual(self.browser.errors(), [])

    def test_a_finger_plays_in_a_frame_on_a_dense_screen(self) -> None:
        page = self.root / "portal.html"
        frame = '<iframe src="1.0/doors-web/" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0">'
        page.write_text(f'<meta name="viewport" content="width=device-width">{frame}</iframe>')
        self.browser.size(400, 250, density=2, phone=True)
        self.browser.open(self.host.url(page))
        self.browser.ask("/frame", {"id": 0})
        self.sees("red")
        self.assertEqual(self.browser.run("return document.querySelector('canvas').width"), 800)
        self.browser.touch(self.browser.player("pointOn", "door"))
        self.sees("blue")

    def test_a_room_that_fails_to_arrive_is_waited_for(self) -> None:
        self.open()
        self.sees("red")
        pieces = set((self.site / "data").iterdir())
        until("the next room alone", lambda: len(pieces - set(self.host.served)) == 2)
        late = pieces - set(self.host.served)
        self.host.instead = lambda file: (503, b"") if file in late else None
        self.go_on("blue")
        self.click("door")
        self.reads("#message", "could not be downloaded (HTTP 503)")
        clock = json.loads(self.browser.player("inspect"))["clock"]
        self.host.instead = lambda file: (200, b"<h1>Log in to the hotel's network</h1>") if file in late else None
        self.reads("#message", "not as it was exported")
        self.assertEqual(json.loads(self.browser.player("inspect"))["clock"], clock)
        self.host.instead = lambda _: None
        self.sees("green")

    def test_texts_reach_a_screen_reader_as_text_and_an_answer_is_typed(self) -> None:
        self.open()
        self.click("sign")
        self.reads("#spoken", LINE)
        self.browser.keys(".")
        self.reads("#spoken", "2. Leave")
        self.assertEqual(self.browser.run("return [document.title, document.querySelector('b')]"), [TITLE, None])
        self.browser.run(
            "[...document.querySelectorAll('[role=button]')].find((it) => /Knock/.test(it.textContent)).click()"
        )
        until("the question", lambda: self.browser.run("return document.activeElement.tagName === 'INPUT'"))
        self.browser.keys(f"Mothy{BACKSPACE} ")
        # This is how an input method or a phone's keyboard types.
        self.browser.devtools("Input.insertText", text="é")
        self.browser.keys(ENTER)
        self.reads("#spoken", "I said Moth é.")

    def test_keys_and_a_gamepad_steer_and_fill_the_screen(self) -> None:
        self.browser.before_each_page("navigator.getGamepads = () => [globalThis.pad ?? null]")
        self.open()
        self.browser.state()
        self.browser.keys(TAB)
        until("the focus", lambda: self.browser.run("return document.activeElement.role === 'button'"))
        self.browser.keys(F11)
        until("fullscreen", lambda: self.browser.run("return !!document.fullscreenElement"))
        self.browser.keys(F11)
        until("the window", lambda: self.browser.run("return !document.fullscreenElement"))
        start = "{ axes: [], buttons: Object.assign([], { 9: { pressed: true } }) }"
        self.browser.run(f"globalThis.pad = {start}; dispatchEvent(new Event('gamepadconnected'))")
        until("the menu", lambda: self.browser.state()["screen"] == "Pause")

    def test_sound_starts_at_a_gesture_outlasts_a_busy_page_and_sleeps_with_the_tab(self) -> None:
        self.browser.before_each_page(WATCH)
        self.open()
        self.go_on("blue")
        # The hum crosses zero, but never stays there.
        unbroken = "const all = samples(); return all.every((it, at) => it !== 0 || all[at + 1] !== 0)"
        block = "for (const end = Date.now() + 600; Date.now() < end; );"
        until("unbroken sound after a busy page", lambda: self.browser.run(block + unbroken))
        hidden = (
            "new Promise((done) => heard.context.onstatechange = () => done([document.hidden, heard.context.state]))"
        )
        self.browser.run(f"globalThis.slept = {hidden}")
        tab = self.browser.new_tab()
        time.sleep(1.5)
        self.browser.to_tab(tab)
        self.assertEqual(self.browser.run("return slept"), [True, "suspended"])
        until("sound again", lambda: self.browser.run("return heard.context.state === 'running'"))

    def test_a_still_scene_asks_for_nothing_and_a_lost_context_comes_back(self) -> None:
        self.browser.before_each_page(WATCH)
        self.open()
        self.sees("red")

        def is_still() -> bool:
            before = self.browser.run("return asked")
            time.sleep(1.5)
            return bool(self.browser.run("return asked") == before)

        until("stillness", is_still)
        context = "document.querySelector('canvas').getContext('webgl2')"
        self.browser.run(f"{context}.getExtension('WEBGL_lose_context').loseContext()")
        until("a new context", lambda: self.browser.run(f"return !{context}.isContextLost()"))
        self.sees("red")
        self.go_on("blue")
        self.assertEqual(self.browser.errors(), [])

    def test_an_older_tab_gives_way_and_writes_nothing(self) -> None:
        self.open()
        self.sees("red")
        older = self.new_tab()
        self.open()
        self.go_on("blue")
        newer = self.browser.ask("/window", method="GET")
        self.browser.to_tab(older)
        self.reads("#message", "open in another tab")
        self.browser.to_tab(newer)
        self.browser.ask("/window", method="DELETE")
        self.browser.to_tab(older)
        # Leaving a page saves, so this is when the older tab would write its red room over the blue one.
        self.browser.run("document.getElementById('reload').click()")
        until("the reload", lambda: not self.text("#message").startswith("The game is open"))
        self.sees("blue")

    def test_without_storage_a_save_is_downloaded_and_opens_here_and_natively(self) -> None:
        self.browser.before_each_page(
            "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }"
        )
        self.browser.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.root))
        self.browser.devtools("Page.setInterceptFileChooserDialog", enabled=True)
        self.open()
        self.go_on("blue")
        self.reads("#warning", "not storing your saves")
        self.browser.run("document.getElementById('dismiss').click()")
        self.browser.keys(ESCAPE)
        self.press("Open(Save)")
        self.press("DownloadSave")
        until("the download", (self.root / "doors.save").exists)
        script = "load doors.save\nexpect { room: 'blue' }\ndo use door\nsave native.save"
        line = [os.environ["WAYFARE"], "run", "game"]
        subprocess.run(line, input=script.encode(), cwd=self.root, check=True, stdout=subprocess.DEVNULL)

        def choose(file: str) -> None:
            self.press("OpenSave")
            picker = self.browser.ask("/element", {"using": "css selector", "value": "#picker"})
            self.browser.ask(f"/element/{next(iter(picker.values()))}/value", {"text": str(self.root / file)})

        self.browser.keys(ESCAPE)
        self.press("Open(Load)")
        choose("game/game.json5")
        self.reads("#spoken", "This save cannot be loaded")
        choose("native.save")
        self.sees("green")

    def test_a_browser_without_webgl_is_told_so(self) -> None:
        self.browser.before_each_page("HTMLCanvasElement.prototype.getContext = () => null")
        self.open()
        self.reads("#message", "This browser cannot run the game")


if __name__ == "__main__":
    unittest.main()
