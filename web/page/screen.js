// The canvas and what goes with it: its size, its graphics context, the cursor, fullscreen and the screen's sleep.

import { byId, ignore } from "./tools.js";

/** Milliseconds between tries for a new graphics context. */
const RETRY = 1000;
/** How many times in a row a context that fails to draw is replaced before giving up. */
const REVIVALS = 2;

export class Screen {
  #session;
  #game = byId("game");
  /** @type {WebGL2RenderingContext | null} */
  #context = null;
  #failures = 0;
  #fullscreen = false;
  /** For over nothing, a target and an exit. */
  #cursors = ["default", "pointer", "pointer"];
  /** @type {Promise<WakeLockSentinel | undefined> | null} */
  #wakeLock = null;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  get isLost() {
    return this.#context === null;
  }

  start() {
    this.#measure();
    this.#attach();
    const observer = new ResizeObserver(([entry]) => {
      this.#measure(entry);
    });
    // Only this box is in whole pixels of the screen, and changes with its density. Safari does not have it.
    const isExact = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    observer.observe(this.#game, { box: isExact ? "device-pixel-content-box" : "content-box" });
    document.addEventListener("fullscreenchange", () => {
      this.#noteFullscreen();
    });
  }

  /** @param {Partial<ResizeObserverEntry>} [entry] */
  #measure(entry) {
    const density = devicePixelRatio;
    const box = this.#game.getBoundingClientRect();
    const exact = entry?.devicePixelContentBoxSize?.[0];
    // Where a browser's tools imitate a phone, the exact size is still that of the real screen.
    const side = (/** @type {number} */ css, /** @type {number | undefined} */ pixels) =>
      pixels !== undefined && Math.abs(pixels - css * density) <= 1 ? pixels : Math.round(css * density);
    const { paddingLeft, paddingTop, paddingRight, paddingBottom } = getComputedStyle(byId("insets"));
    const insets = [paddingLeft, paddingTop, paddingRight, paddingBottom].map((edge) => parseFloat(edge) * density);
    this.#session.call((player) => {
      const [width, height] = [side(box.width, exact?.inlineSize), side(box.height, exact?.blockSize)];
      player.resize(width, height, density, new Float32Array(insets));
    });
  }

  /** Takes a new canvas, since a browser need not ever restore the context of an old one. */
  #attach() {
    this.#session.call((player) => {
      const canvas = document.createElement("canvas");
      const context = canvas.getContext("webgl2", { antialias: false, alpha: false, depth: false });
      if (!context || context.isContextLost()) {
        this.#attachLater(RETRY);
        return;
      }
      player.attach(canvas);
      this.#context = context;
      canvas.setAttribute("aria-hidden", "true");
      canvas.addEventListener("webglcontextlost", (event) => {
        // Otherwise the browser takes it that the page does not want graphics again.
        event.preventDefault();
        this.#session.call(ignore);
      });
      this.#game.querySelector("canvas")?.remove();
      this.#game.prepend(canvas);
    });
  }

  /** @param {number} delay */
  #attachLater(delay) {
    setTimeout(() => {
      this.#attach();
    }, delay);
  }

  /** The event comes some time after the loss, and nothing may be drawn in between. */
  noticeLoss() {
    if (this.#context?.isContextLost()) this.#detach();
  }

  #detach() {
    this.#context = null;
    this.#session.player.detach();
    this.#attachLater(0);
  }

  /** Says whether a frame was drawn. */
  draw() {
    try {
      const hasDrawn = this.#session.player.draw();
      if (hasDrawn) this.#failures = 0;
      return hasDrawn;
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError || ++this.#failures > REVIVALS) throw error;
      this.#detach();
      return false;
    }
  }

  /** @param {Status} status */
  dress({ cursor, fullscreen, keepsAwake }) {
    if (cursor?.picture) this.#cursors[cursor.over] = cursorOf(cursor.picture);
    const style = cursor ? (this.#cursors[cursor.over] ?? "") : "none";
    if (this.#game.style.cursor !== style) this.#game.style.cursor = style;
    if (fullscreen !== this.#fullscreen) {
      this.#fullscreen = fullscreen;
      const change = async () => (fullscreen ? document.documentElement.requestFullscreen() : document.exitFullscreen());
      // An iPhone has no fullscreen, and a frame has it only where the page around it allows.
      change().catch(() => {
        this.#noteFullscreen();
      });
    }
    this.keepAwake(keepsAwake);
  }

  #noteFullscreen() {
    this.#fullscreen = Boolean(document.fullscreenElement);
    this.#session.call((player) => {
      player.noteFullscreen(this.#fullscreen);
    });
  }

  /** @param {boolean} isWanted */
  keepAwake(isWanted) {
    if (!isWanted) {
      this.#wakeLock?.then((lock) => lock?.release()).catch(ignore);
      this.#wakeLock = null;
    } else if ("wakeLock" in navigator && window === top) {
      this.#wakeLock ??= navigator.wakeLock.request("screen").catch(ignore);
    }
  }
}

/** @param {NonNullable<Cursor["picture"]>} picture */
function cursorOf({ width, pixels, hot }) {
  const image = new ImageData(new Uint8ClampedArray(pixels), width);
  const canvas = Object.assign(document.createElement("canvas"), { width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return `url("${canvas.toDataURL()}") ${hot.join(" ")}, default`;
}
