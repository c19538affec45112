// Runs a player: after each call into it, does what it asks for, and sleeps until it next has something to do.

import { Outliner } from "./outline.js";
import { downloadSave, pickSave } from "./save-files.js";
import { Screen } from "./screen.js";
import { Sound } from "./sound.js";
import { order, parse, reasonOf } from "./tools.js";
import { takeFileChanges } from "./wayfare.js";

/** @typedef {import("./wayfare.js").Player} Player */

/**
 * @typedef {object} Parts
 * @property {string} id
 * @property {import("./cover.js").Cover} cover
 * @property {import("./downloads.js").Downloads} downloads
 * @property {import("./store.js").Store} store
 * @property {Worker} decoder
 */

export class Session {
  sound = new Sound();
  isStopped = false;
  #parts;
  #screen = new Screen(this);
  #outliner = new Outliner(this);
  #language = "";
  #hasDrawn = false;
  #frame = 0;
  #timer = 0;

  /**
   * @param {Player} player
   * @param {Parts} parts
   */
  constructor(player, parts) {
    this.player = player;
    this.#parts = parts;
  }

  start() {
    const { store, decoder } = this.#parts;
    store.onGivenUp = () => {
      this.#stop();
    };
    if (store.isGivenUp) this.#stop();
    decoder.onmessage = (/** @type {MessageEvent<[number, number, Uint8Array]>} */ { data }) => {
      this.call((player) => {
        player.receivePage(...data);
      });
    };
    decoder.onerror = (event) => {
      this.#fail(event.message || "worker.js");
    };
    const followVisibility = () => {
      this.call((player) => {
        player.setVisible(!document.hidden);
      });
    };
    document.addEventListener("visibilitychange", followVisibility);
    addEventListener("pagehide", () => {
      this.call((player) => {
        player.setVisible(false);
      });
    });
    // A page that comes back from the browser's history may be behind what another tab has saved since.
    addEventListener("pageshow", (event) => {
      if (event.persisted) location.reload();
    });
    this.#screen.start();
    followVisibility();
  }

  /**
   * The way to change the game.
   * @param {(player: Player) => void} change
   */
  call(change) {
    if (this.isStopped) return;
    try {
      this.#screen.noticeLoss();
      change(this.player);
      this.#follow();
    } catch (error) {
      console.error(error);
      this.#fail(reasonOf(error));
    }
  }

  /** @param {string} reason */
  #fail(reason) {
    const { cover } = this.#parts;
    this.#stop();
    cover.halt(cover.words.stopped.replace("{reason}", () => reason), cover.words.reloadPage);
  }

  #stop() {
    this.isStopped = true;
    this.sound.stop();
    this.#screen.keepAwake(false);
  }

  #follow() {
    const { id, cover, downloads, store, decoder } = this.#parts;
    const player = this.player;
    store.write(takeFileChanges());
    this.sound.post(player.takeSound());
    const page = player.takePage();
    if (page) order(decoder, { kind: "decode", page: page[0], file: page[1] }, [page[1].buffer]);

    const status = /** @type {Status} */ (parse(player.status()));
    if (status.language !== this.#language) {
      this.#language = status.language;
      cover.words = /** @type {Words} */ (parse(player.words()));
    }
    downloads.want(status.fetch, (piece, bytes) => {
      if (this.isStopped) return;
      player.receive(piece, bytes);
      // Once this download has ended, so that the same file can be asked for as another piece.
      setTimeout(() => {
        this.#wake();
      });
    });
    if (this.#screen.isLost) cover.showGraphicsLost();
    else if (status.isWaiting) cover.showLoading(downloads.progress());
    cover.setWaiting(status.isWaiting || this.#screen.isLost || !this.#hasDrawn);
    this.#screen.dress(status);
    this.#outliner.follow(status, player.takeOutline());
    if (status.asks === "download") downloadSave(id, player.save());
    if (status.asks === "open") pickSave(this);
    this.#schedule(status);
  }

  /** @param {Status} status */
  #schedule({ wakeIn, needsFrame }) {
    clearTimeout(this.#timer);
    if (needsFrame || wakeIn === 0) {
      this.#frame ||= requestAnimationFrame(() => {
        this.#frame = 0;
        this.call((player) => {
          player.advance();
          if (!this.#screen.draw() || this.#hasDrawn) return;
          this.#hasDrawn = true;
          performance.mark("first picture");
        });
      });
    } else if (wakeIn !== null) {
      // A longer delay would overflow, and end at once.
      const delay = Math.min(Math.ceil(wakeIn), 2 ** 30);
      this.#timer = setTimeout(() => {
        this.#wake();
      }, delay);
    }
  }

  #wake() {
    this.call((player) => {
      player.advance();
    });
  }
}
