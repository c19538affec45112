// Fetches whole files, and tries again until they arrive.

import { reasonOf } from "./tools.js";

// In milliseconds.
const FIRST_RETRY = 500;
const LONGEST_RETRY = 4000;
const LONGEST_RETRY_AHEAD = 60000;
/** A download that brings nothing for this long is begun again. */
const STALL = 20000;

/**
 * @typedef {object} Download
 * @property {number} size
 * @property {number} got
 * @property {string | null} fault Why the last try failed.
 * @property {boolean} isAwaited
 * @property {boolean} isWanted
 * @property {() => void} hurry Ends the pause before the next try.
 */

export class Downloads {
  /** @type {Map<string, Download>} */
  #active = new Map();
  /** The bytes of the awaited files that have arrived during this wait. */
  #done = 0;
  #changed;

  /** @param {() => void} changed Called when the progress has changed. */
  constructor(changed) {
    this.#changed = changed;
    addEventListener("online", () => {
      for (const download of this.#active.values()) download.hurry();
    });
  }

  /** Of the files that the game waits for. */
  progress() {
    let [got, size] = [this.#done, this.#done];
    /** @type {string | null} */
    let fault = null;
    for (const download of this.#active.values()) {
      if (!download.isAwaited) continue;
      got += Math.min(download.got, download.size);
      size += download.size;
      fault ??= download.fault;
    }
    return { share: size > 0 ? got / size : 1, fault };
  }

  /**
   * Fetches a file that the game waits for, and gives what `accept` makes of it. If that throws, it is fetched again.
   * @template T
   * @param {string} url
   * @param {number} size
   * @param {(bytes: Uint8Array<ArrayBuffer>) => T | Promise<T>} accept
   */
  async get(url, size, accept) {
    return /** @type {T} */ (await this.#persist(url, size, true, accept));
  }

  /**
   * Fetches these pieces, and tries no others again.
   * @param {Fetch[]} pieces
   * @param {(piece: number, bytes: Uint8Array) => void} accept
   */
  want(pieces, accept) {
    for (const [url, download] of this.#active) {
      const piece = pieces.find(({ name }) => url === `data/${name}`);
      if (piece?.isAwaited && !download.isAwaited) download.hurry();
      download.isWanted = piece !== undefined;
      download.isAwaited = piece?.isAwaited ?? false;
    }
    if (!pieces.some((piece) => piece.isAwaited)) this.#done = 0;
    for (const { piece, name, size, isAwaited } of pieces) {
      if (this.#active.has(`data/${name}`)) continue;
      void this.#persist(`data/${name}`, size, isAwaited, (bytes) => {
        accept(piece, bytes);
      });
    }
  }

  /**
   * @template T
   * @param {string} url
   * @param {number} size
   * @param {boolean} isAwaited
   * @param {(bytes: Uint8Array<ArrayBuffer>) => T | Promise<T>} accept
   */
  async #persist(url, size, isAwaited, accept) {
    /** @type {Download} */
    const download = { size, got: 0, fault: null, isAwaited, isWanted: true, hurry: () => undefined };
    this.#active.set(url, download);
    try {
      for (let pause = FIRST_RETRY; download.isWanted; pause *= 2) {
        try {
          const accepted = await accept(await this.#fetch(url, download));
          if (download.isAwaited) this.#done += size;
          return accepted;
        } catch (error) {
          download.fault = reasonOf(error);
          download.got = 0;
          this.#changed();
        }
        await new Promise((resolve) => {
          download.hurry = () => {
            resolve(undefined);
          };
          setTimeout(resolve, Math.min(pause, download.isAwaited ? LONGEST_RETRY : LONGEST_RETRY_AHEAD));
        });
      }
      return undefined;
    } finally {
      this.#active.delete(url);
      this.#changed();
    }
  }

  /**
   * @param {string} url
   * @param {Download} download
   */
  async #fetch(url, download) {
    const abort = new AbortController();
    let timer = 0;
    const watch = () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        abort.abort(new Error("the connection has stalled"));
      }, STALL);
    };
    try {
      watch();
      // A file's name follows from its bytes, so a cached copy is never stale. But it may be what failed last time.
      const cache = download.fault === null ? "force-cache" : "reload";
      const response = await fetch(url, { cache, signal: abort.signal });
      if (!response.ok || !response.body) throw new Error(`HTTP ${String(response.status)}`);
      const reader = response.body.getReader();
      const parts = [];
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        parts.push(part.value);
        download.got += part.value.length;
        watch();
        this.#changed();
      }
      const bytes = new Uint8Array(download.got);
      let filled = 0;
      for (const part of parts) {
        bytes.set(part, filled);
        filled += part.length;
      }
      return bytes;
    } finally {
      clearTimeout(timer);
    }
  }
}
