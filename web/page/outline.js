// Keeps the game's texts and controls as elements, for screen readers. The field of a question is a real input, which
// is how an input method or a phone's keyboard reaches the game.

import { byId, parse } from "./tools.js";

/** How many announcements stay in the log. */
const LOG = 20;

export class Outliner {
  #session;
  /** @type {Map<string, HTMLElement>} */
  #elements = new Map();
  /** @type {string[]} */
  #spoken = [];
  /** The control that has the game's focus, so that only a screen reader's own moves are passed on. */
  #focused = "";
  #isComposing = false;
  #answer = "";

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {Status} status
   * @param {string | undefined} outline
   */
  follow({ title, language, wantsKeyboard }, outline) {
    if (byId("heading").textContent !== title) document.title = byId("heading").textContent = title;
    const tag = language.replace("_", "-");
    if (document.documentElement.lang !== tag) document.documentElement.lang = tag;
    if (outline !== undefined) {
      const { spoken, controls, focus } = /** @type {Outline} */ (parse(outline));
      this.#announce(spoken);
      this.#place(controls);
      if (focus !== null) this.#focus(focus);
    }
    const field = byId("controls").querySelector("input");
    if (!field) return;
    if (!this.#isComposing && field.value !== this.#answer) field.value = this.#answer;
    const isElsewhere = this.#elements.get(this.#focused) === document.activeElement;
    if (wantsKeyboard && !isElsewhere && document.hasFocus()) field.focus({ preventScroll: true });
  }

  /** @param {string[]} spoken */
  #announce(spoken) {
    const log = byId("spoken");
    for (const text of spoken.filter((text) => !this.#spoken.includes(text))) {
      log.append(Object.assign(document.createElement("p"), { textContent: text, dir: "auto" }));
    }
    while (log.children.length > Math.max(LOG, spoken.length)) log.firstElementChild?.remove();
    this.#spoken = spoken;
  }

  /** @param {Control[]} controls */
  #place(controls) {
    for (const [id, element] of this.#elements) {
      if (controls.some((control) => control.id === id)) continue;
      this.#elements.delete(id);
      element.remove();
    }
    const list = byId("controls");
    for (const [at, control] of controls.entries()) {
      const element = this.#elements.get(control.id) ?? this.#make(control);
      this.#elements.set(control.id, element);
      if (list.children[at] !== element) list.insertBefore(element, list.children[at] ?? null);
      describe(element, control);
      if (control.role === "textbox") this.#answer = control.text ?? "";
    }
  }

  /** @param {Control} control */
  #make({ id, role }) {
    /**
     * @param {string} action
     * @param {string} [text]
     */
    const act = (action, text) => {
      this.#session.call((player) => {
        player.act(id, action, text);
      });
    };
    if (role === "textbox") {
      const field = document.createElement("input");
      Object.assign(field, { autocomplete: "off", autocapitalize: "none", spellcheck: false, enterKeyHint: "done" });
      this.#isComposing = false;
      field.addEventListener("compositionstart", () => (this.#isComposing = true));
      field.addEventListener("compositionend", () => (this.#isComposing = false));
      field.addEventListener("input", () => {
        act("input", field.value);
      });
      return field;
    }
    const element = Object.assign(document.createElement("div"), { tabIndex: -1, dir: "auto" });
    element.setAttribute("role", role);
    for (const action of ["click", "contextmenu"]) {
      element.addEventListener(action, () => {
        act(action);
      });
    }
    element.addEventListener("focus", () => {
      if (this.#focused !== id) act("focus");
    });
    return element;
  }

  /** @param {string} id */
  #focus(id) {
    this.#focused = id;
    // A game in a frame must not take the keyboard from the page around it.
    if (document.hasFocus()) this.#elements.get(id)?.focus({ preventScroll: true });
  }
}

/**
 * @param {HTMLElement} element
 * @param {Control} control
 */
function describe(element, { role, label, isOn, isDisabled, text, number, box }) {
  const state = role === "switch" ? "aria-checked" : role === "tab" ? "aria-selected" : "aria-pressed";
  const isNamedByItsText = ["button", "switch", "tab", "note"].includes(role);
  const attributes = {
    [state]: isOn,
    "aria-label": isNamedByItsText ? null : label,
    "aria-disabled": isDisabled || null,
    "aria-valuenow": number,
    "aria-valuetext": role === "spinbutton" ? text : null,
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  if (role !== "textbox" && element.textContent !== label) element.textContent = label;
  const [left, top, width, height] = box.map((side) => `${String(side / devicePixelRatio)}px`);
  Object.assign(element.style, { left, top, width, height });
}
