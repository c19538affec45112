// Passes the mouse, fingers, keys and gamepads to the player.

import { openSave } from "./save-files.js";

/** @typedef {import("./session.js").Session} Session */

/** One line of a wheel that counts in lines, in CSS pixels. */
const LINE = 19;

// In milliseconds.
const PAD_POLL = 25;
const FIRST_REPEAT = 380;
const REPEAT = 130;
/** A stick presses a direction when tilted past the first value, and releases it under the second. */
const [TILTED, RELEASED] = [0.6, 0.35];
/** The standard mapping has this many buttons that the game uses. The stick's four tilts are numbered after them. */
const BUTTONS = 16;

/**
 * @param {Session} session
 * @param {HTMLElement} game
 */
export function listen(session, game) {
  listenToPointers(session, game);
  listenToKeys(session);
  listenToGamepads(session);
  game.addEventListener("dragover", (event) => {
    event.preventDefault();
  });
  game.addEventListener("drop", (event) => {
    event.preventDefault();
    void openSave(session, event.dataTransfer?.files[0]);
  });
}

/**
 * @param {Session} session
 * @param {HTMLElement} game
 */
function listenToPointers(session, game) {
  /** @param {PointerEvent} event */
  const point = (event) => {
    const { type, button } = event;
    const finger = event.pointerType === "mouse" ? undefined : event.pointerId;
    const [x, y] = [event.clientX * devicePixelRatio, event.clientY * devicePixelRatio];
    if (type === "pointerdown") focus();
    if (type === "pointerleave" && finger !== undefined) return;
    session.call((player) => {
      if (type === "pointerdown" && button === 2) player.rightClick(x, y);
      else if (button <= 0) player.point(type, finger, x, y, Math.max(0, performance.now() - event.timeStamp));
    });
  };
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"])) {
    game.addEventListener(type, point);
  }
  // A press would take the keyboard from the field of a question, and a right-click would open the browser's menu.
  for (const type of ["mousedown", "contextmenu"]) {
    game.addEventListener(type, (event) => {
      event.preventDefault();
    });
  }
  /** @param {WheelEvent} event */
  const scroll = (event) => {
    // That is a zoom.
    if (event.ctrlKey) return;
    event.preventDefault();
    const unit = [1, LINE, innerHeight][event.deltaMode] ?? 1;
    session.call((player) => {
      player.scroll(event.deltaY * unit * devicePixelRatio);
    });
  };
  game.addEventListener("wheel", scroll, { passive: false });
}

/** @param {Session} session */
function listenToKeys(session) {
  addEventListener("keydown", (event) => {
    const { key, code, shiftKey, altKey, repeat } = event;
    // Windows gives AltGr as Control and Alt.
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isForThePage = event.target instanceof HTMLButtonElement || !document.getElementById("cover")?.hidden;
    if (isShortcut || isForThePage || event.isComposing) return;
    session.call((player) => {
      if (player.key(key, code, shiftKey, altKey, repeat)) event.preventDefault();
    });
  });
  addEventListener("blur", () => {
    if (document.hidden) return;
    session.call((player) => {
      player.blur();
    });
  });
}

/**
 * A gamepad has no events for its buttons, so it is polled, but only while one is connected and the page is in sight.
 * @param {Session} session
 */
function listenToGamepads(session) {
  /** @type {Set<number>} */
  let down = new Set();
  /** @type {{ button: number, due: number } | null} */
  let held = null;
  let timer = 0;

  const poll = () => {
    clearTimeout(timer);
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    if (pads.length === 0 || document.hidden || session.isStopped) return;
    timer = setTimeout(poll, PAD_POLL);
    const before = down;
    down = new Set(pads.flatMap((pad) => pressed(pad, before)));
    const now = performance.now();
    for (const button of down) {
      if (before.has(button)) continue;
      held = { button, due: now + FIRST_REPEAT };
      session.sound.allow();
      session.call((player) => {
        player.pad(button, false);
      });
    }
    if (held && down.has(held.button) && now >= held.due) {
      const { button } = held;
      held.due = now + REPEAT;
      session.call((player) => {
        player.pad(button, true);
      });
    }
  };
  const begin = () => {
    poll();
    document.addEventListener("visibilitychange", poll);
  };
  addEventListener("gamepadconnected", begin);
  try {
    begin();
  } catch {
    // A page on plain HTTP, or in a frame that is not allowed them, has no gamepads.
  }
}

/**
 * @param {Gamepad} pad
 * @param {Set<number>} before
 */
function pressed(pad, before) {
  const [x = 0, y = 0] = pad.axes;
  const tilts = [-y, y, -x, x].map((tilt, at) => tilt > (before.has(BUTTONS + at) ? RELEASED : TILTED));
  const buttons = Array.from({ length: BUTTONS }, (_, at) => pad.buttons[at]?.pressed ?? false);
  return [...buttons, ...tilts].flatMap((isDown, button) => (isDown ? [button] : []));
}
