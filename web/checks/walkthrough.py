"""Makes the steps of a playscript with the mouse and the keyboard, on a game in Chromium.

The page's clock is stopped, and moved on only between the clicks. So a long game takes minutes, and its timers do not
depend on the speed of this computer.
"""

import json
import math
from typing import Any

from chromium import ENTER, Chromium, Point, middle

STOPPED_CLOCK = """{
    let now = 0;
    performance.now = () => now;
    // With no GPU, drawing every frame would take most of the time.
    globalThis.requestAnimationFrame = (draw) => setTimeout(draw, 1000);
    globalThis.pass = (ms) => { now += ms; wayfare.call((player) => player.advance()); };
}"""
# Lets time pass, up to a limit or until the game is settled, and gives what is left. It stops early to let a page load.
RUN_ON = """let [left, settles] = arguments;
    for (let steps = 0; left > 0 && steps < 200; steps++) {
        const state = JSON.parse(wayfare.player.inspect());
        if (state.isWaiting) break;
        if (settles && (state.isSettled || state.screen || state.storyWake === null)) return 0;
        const ms = Math.max(1, Math.min(left, state.storyWake ?? left, 400));
        pass(ms);
        left -= ms;
    }
    return left"""
# In milliseconds: a second click at the same place before this is a double one; a drawer slides; a step must end.
DOUBLE_CLICK, SLIDE, LONGEST_STEP = 410, 200, 3_600_000


class StepError(Exception):
    """A step that no hand could make."""


def command(name: str, argument: str) -> str:
    """As `inspect` names a control."""
    return f"{name}({json.dumps(argument, ensure_ascii=False)})"


class Hand:
    def __init__(self, browser: Chromium) -> None:
        self.browser = browser
        self.clicks = 0
        self.last_click: tuple[Point, float] = ([-100, -100], 0)

    def state(self) -> Any:
        return self.browser.state()

    def wait(self, ms: float, settles: bool = False) -> None:
        while ms > 0:
            self.state()
            ms = self.browser.run(RUN_ON, ms, settles)

    def click(self, at: Point, button: str = "left") -> None:
        self.state()
        self.browser.click(at, button)
        self.clicks += 1
        self.last_click = (at, self.browser.run("return performance.now()"))

    def pause_before(self, at: Point) -> bool:
        """Lets the time of a double click run out, if a click at `at` would be one. Says whether any passed."""
        place, when = self.last_click
        left = when + DOUBLE_CLICK - self.browser.run("return performance.now()")
        if math.dist(place, at) > 60 or left <= 0:
            return False
        self.wait(left)
        return True

    def settle(self) -> None:
        """Runs on as a playscript does, and closes the documents that a playscript would not wait for."""
        while True:
            self.wait(LONGEST_STEP, settles=True)
            state = self.state()
            if state["atRest"] or state["asks"] or state["screen"] or state["ended"]:
                return
            if "Back" not in state["controls"]:
                raise StepError("the game waits for something that the playscript does not give it")
            self.press("Back")

    def has(self, control: str) -> bool:
        return bool(self.state()["controls"].get(control, {}).get("visible"))

    def press(self, control: str, button: str = "left") -> None:
        for _ in range(40):
            controls = self.state()["controls"]
            if control not in controls:
                raise StepError(f"{control} is not on the screen, which has {', '.join(controls)}")
            box, visible = controls[control]["box"], controls[control]["visible"]
            if not visible:
                self.browser.scroll([box[0], 1], 80 if box[1] > self.state()["stage"][3] / 2 else -80)
            elif not self.pause_before(middle(visible)):
                return self.click(middle(visible), button)
        raise StepError(f"{control} never comes into sight")

    def toggle_drawer(self) -> None:
        self.press("Bag")
        self.wait(SLIDE)

    def open_drawer(self) -> None:
        controls = self.state()["controls"]
        if "Bag" in controls and not any(self.has(it) for it in controls if it.startswith(("Item(", "Verb("))):
            self.toggle_drawer()

    def press_item(self, item: str, button: str = "left") -> None:
        self.open_drawer()
        for turn in ["TurnBag { forward: true }"] * 20 + ["TurnBag { forward: false }"] * 20:
            if self.has(command("Item", item)):
                break
            if self.has(turn):
                self.press(turn)
        self.press(command("Item", item), button)

    def press_verb(self, verb: str) -> None:
        self.open_drawer()
        self.press(command("Verb", verb))

    def approach(self, target: str) -> None:
        """Walks until a target of a scrolling room is in view."""
        for _ in range(12):
            state = self.state()
            (x, y), (left, top, width, height) = state["targets"][target], state["stage"]
            if left <= x <= left + width and top <= y <= top + height or self.browser.player("pointOn", target):
                return
            floor = self.browser.player("floorNear", x, y)
            self.pause_before(floor)
            self.click(floor)
            self.settle()

    def press_target(self, target: str, button: str = "left") -> None:
        if not self.browser.player("pointOn", target) and self.has("Bag"):
            self.toggle_drawer()
        at = self.browser.player("pointOn", target)
        if at and self.pause_before(at):
            at = self.browser.player("pointOn", target)
        if not at:
            raise StepError(f"no click reaches {target}")
        self.click(at, button)

    def press_thing(self, thing: str, button: str = "left", bag_first: bool = False) -> None:
        state = self.state()
        if thing in state["targets"] and not (bag_first and thing in state["bag"]):
            self.press_target(thing, button)
        else:
            self.press_item(thing, button)

    def act(self, verb: str, first: str, second: str | None) -> None:
        last = second or first
        if last in self.state()["targets"]:
            self.approach(last)
        style = self.state()["style"]
        if style == "TwoClick":
            self.press_thing(first, "right" if verb == "look" and not second else "left", bool(second))
        elif style == "Coin":
            self.press_thing(first, "right", bool(second))
            self.press(command("CoinVerb", verb))
        else:
            self.press_verb(verb)
            self.press_thing(first, bag_first=bool(second))
        # A second press on a held item uses it alone.
        if second or self.state()["held"]:
            self.press_thing(last)
        if self.state()["held"]:
            # With an item in hand, the game waits to see whether the click is a double one.
            self.wait(DOUBLE_CLICK)

    def go(self, place: str) -> None:
        self.press(next(it for it in self.state()["controls"] if it.startswith("Open(Map(")))
        for region in [it for it in self.state()["controls"] if it.startswith("TurnTo(")]:
            if not self.has(command("Go", place)):
                self.press(region)
        self.press(command("Go", place))

    def click_at(self, words: list[str], button: str, times: int) -> None:
        if words[0] == "item":
            return self.press_item(words[1], button)
        if len(words) == 1:
            if words[0] in self.state()["targets"]:
                self.approach(words[0])
            self.press_thing(words[0], button)
        else:
            at = self.browser.player("screenPoint", *map(float, words))
            self.pause_before(at)
            self.click(at, button)
        if times == 2:
            self.click(self.last_click[0])

    def make(self, step: str) -> None:
        runs_on = not step.endswith(" &")
        step = step.removesuffix(" &")
        match step.split():
            case ["expect" | "shot" | "save", *_]:
                return
            case ["wait", seconds]:
                return self.wait(float(seconds) * 1000)
            case ["do", verb, first, *second]:
                self.act(verb, first, second[0] if second else None)
            case ["tap" | "doubletap" | "rightclick" as kind, *words]:
                self.click_at(words, "right" if kind == "rightclick" else "left", 2 if kind == "doubletap" else 1)
            case ["verb", verb]:
                self.press_verb(verb)
            case ["item", item]:
                self.press_item(item)
            case ["choose", number]:
                self.press(f"Choose({int(number) - 1})")
            case ["type", *_]:
                answer = step.removeprefix("type").strip()
                is_quoted = len(answer) > 1 and answer[0] == answer[-1] and answer[0] in "'\""
                self.browser.keys((answer[1:-1] if is_quoted else answer) + ENTER)
            case ["press" | "switch" | "travel" as kind, name]:
                self.press(command(kind.capitalize(), name))
            case ["travel-close"]:
                self.press("Back")
            case ["go", place]:
                self.go(place)
            case ["skip"] if self.has("Skip"):
                self.press("Skip")
            case ["skip"]:
                self.browser.keys(".")
            case _:
                raise StepError("a player has no way to make this step")
        if runs_on:
            self.settle()
