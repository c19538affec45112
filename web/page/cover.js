// What the page says by itself, over the game: that it is loading or has stopped, and that saves are not stored.

import { byId } from "./tools.js";

/** A shorter wait in the middle of the game is not worth a flash of the cover. In milliseconds. */
const PATIENCE = 400;

export class Cover {
  #isHalted = false;
  #isWaiting = true;
  #timer = 0;
  #reload = byId("reload");
  #progress = /** @type {HTMLProgressElement} */ (byId("progress"));

  /** @param {Words} words */
  constructor(words) {
    this.words = words;
    this.#reload.addEventListener("click", () => {
      location.reload();
    });
    byId("dismiss").addEventListener("click", () => {
      this.warn(false);
    });
    this.showLoading({ share: 0, fault: null });
  }

  /**
   * @param {string} text
   * @param {string | undefined} reload The label of a button that reloads the page.
   */
  #say(text, reload) {
    if (byId("message").textContent !== text) byId("message").textContent = text;
    this.#reload.hidden = reload === undefined;
    this.#reload.textContent = reload ?? "";
  }

  /** @param {{ share: number, fault: string | null }} progress */
  showLoading({ share, fault }) {
    if (this.#isHalted) return;
    this.#progress.hidden = false;
    this.#progress.value = share;
    if (fault === null) this.#say(this.words.loading, undefined);
    else this.#say(this.words.fetchFailed.replace("{reason}", () => fault), this.words.reloadPage);
  }

  showGraphicsLost() {
    if (this.#isHalted) return;
    this.#progress.hidden = true;
    this.#say(this.words.graphicsLost, this.words.reloadPage);
  }

  /** @param {boolean} isWaiting */
  setWaiting(isWaiting) {
    if (this.#isHalted || isWaiting === this.#isWaiting) return;
    this.#isWaiting = isWaiting;
    clearTimeout(this.#timer);
    const cover = byId("cover");
    cover.className = "over-game";
    cover.hidden = true;
    if (isWaiting) this.#timer = setTimeout(() => (cover.hidden = false), PATIENCE);
  }

  /**
   * Covers the game for good.
   * @param {string} text
   * @param {string} [reload]
   */
  halt(text, reload) {
    if (this.#isHalted) return;
    this.#isHalted = true;
    byId("game").inert = true;
    byId("cover").hidden = false;
    this.#progress.hidden = true;
    this.#say(text, reload);
  }

  /**
   * Says that the browser does not store saves, or takes that back.
   * @param {boolean} isShown
   */
  warn(isShown) {
    byId("notice").hidden = !isShown;
    byId("warning").textContent = isShown ? this.words.notStored : "";
    byId("dismiss").textContent = this.words.close;
  }
}
