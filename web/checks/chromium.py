"""Drives headless Chromium through chromedriver. Clicks and keys are the browser's own, not events made by a script."""

import base64
import http.client
import json
import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")
Point = list[float]

FLAGS = """--headless=new --use-angle=swiftshader --enable-unsafe-swiftshader --disable-quic --no-first-run
--disable-background-networking --disable-component-update --disable-sync --no-proxy-server --mute-audio"""
BACKSPACE, ENTER, ESCAPE, TAB, F11 = "\ue003", "\ue007", "\ue00c", "\ue004", "\ue03b"
# In seconds. Only a failure takes this long, so a shorter one helps while a test is being mended.
PATIENCE = int(os.environ.get("WAYFARE_PATIENCE", "120"))


def until(what: str, found: Callable[[], T | None]) -> T:
    """Waits for `found` to give something true."""
    deadline = time.monotonic() + PATIENCE
    while not (value := found()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.05)
    return value


class Chromium:
    """A browser with a new profile."""

    def __init__(self) -> None:
        program = shutil.which("chromedriver")
        if not program:
            raise SystemExit("error: chromedriver is not installed; on Debian it is in chromium-driver")
        self.driver = subprocess.Popen([program, "--port=0"], stdout=subprocess.PIPE, text=True)
        ports = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout or [])
        self.port = int(next(port for port in ports if port)[1])
        self.session = ""
        self.density = 1.0
        # Chromium's sandbox refuses to start as root.
        flags = FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0)
        wanted = {
            "goog:chromeOptions": {"args": flags},
            "goog:loggingPrefs": {"browser": "ALL"},
            "timeouts": {"script": PATIENCE * 1000},
        }
        try:
            self.session = "/" + self.ask("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        except BaseException:
            self.driver.kill()
            raise

    def close(self) -> None:
        try:
            self.ask("", method="DELETE")
        finally:
            self.driver.terminate()
            self.driver.communicate()

    def ask(self, path: str, body: object = None, method: str = "POST") -> Any:
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request(
            method, f"/session{self.session}{path}", json.dumps(body or {}) if method == "POST" else None
        )
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        if response.status != 200:
            raise AssertionError(value["message"])
        return value

    def devtools(self, command: str, **parameters: object) -> Any:
        return self.ask("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def run(self, script: str, *arguments: object) -> Any:
        """Runs the body of a function in the page, and awaits what it returns."""
        return self.ask("/execute/sync", {"script": script, "args": arguments})

    def before_each_page(self, script: str) -> None:
        self.devtools("Page.addScriptToEvaluateOnNewDocument", source=script)

    def size(self, width: int, height: int, density: float = 1, phone: bool = False) -> None:
        self.density = density
        metrics = {"width": width, "height": height, "deviceScaleFactor": density, "mobile": phone}
        self.devtools("Emulation.setDeviceMetricsOverride", **metrics)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=phone)

    def open(self, url: str) -> None:
        self.ask("/url", {"url": url})

    def new_tab(self) -> str:
        """Brings a new tab to the front, and gives the one that was there."""
        old: str = self.ask("/window", method="GET")
        self.to_tab(self.ask("/window/new", {"type": "tab"})["handle"])
        return old

    def to_tab(self, tab: str) -> None:
        self.ask("/window", {"handle": tab})

    def click(self, at: Point, button: str = "left") -> None:
        """`at` is in the screen's own pixels, as the game gives it."""
        place = {"x": at[0] / self.density, "y": at[1] / self.density}
        self.devtools("Input.dispatchMouseEvent", type="mouseMoved", **place)
        for phase in ("mousePressed", "mouseReleased"):
            self.devtools("Input.dispatchMouseEvent", type=phase, button=button, clickCount=1, **place)

    def touch(self, at: Point) -> None:
        place = {"x": at[0] / self.density, "y": at[1] / self.density}
        self.devtools("Input.dispatchTouchEvent", type="touchStart", touchPoints=[place])
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def scroll(self, at: Point, by: float) -> None:
        place = {"x": at[0] / self.density, "y": at[1] / self.density}
        self.devtools("Input.dispatchMouseEvent", type="mouseWheel", deltaX=0, deltaY=by, **place)

    def keys(self, keys: str) -> None:
        strokes = [{"type": phase, "value": key} for key in keys for phase in ("keyDown", "keyUp")]
        self.ask("/actions", {"actions": [{"type": "key", "id": "keys", "actions": strokes}]})

    def screenshot(self) -> bytes:
        return base64.b64decode(self.devtools("Page.captureScreenshot")["data"])

    def errors(self) -> list[str]:
        """What the console has shown as an error since the last call."""
        return [line["message"] for line in self.ask("/se/log", {"type": "browser"}) if line["level"] == "SEVERE"]

    def player(self, method: str, *arguments: object) -> Any:
        """Asks the running game something. See docs/web.md."""
        script = """const [method, ...rest] = arguments, answer = globalThis.wayfare?.player[method](...rest);
            return ArrayBuffer.isView(answer) ? [...answer] : answer ?? null"""
        return self.run(script, method, *arguments)

    def state(self) -> Any:
        """Waits until the game is on the screen and waits for nothing, and gives its state."""

        def ready() -> Any:
            state = json.loads(self.player("inspect") or "null")
            return state if state and state["frames"] > 0 and not state["isWaiting"] else None

        try:
            return until("the game", ready)
        except AssertionError as error:
            raise AssertionError(f"{error}: {self.run('return document.body.innerText')} {self.errors()}") from None


def middle(box: list[float]) -> Point:
    return [box[0] + box[2] / 2, box[1] + box[3] / 2]
