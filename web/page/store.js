// Keeps a game's files in IndexedDB, under its id, and lets only the newest tab play it.

import { ignore } from "./tools.js";

/** @typedef {{ name: string, bytes: Uint8Array, modified: number }} StoredFile */

const FILES = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => {
      resolve(request.result);
    };
    request.onerror = () => {
      reject(request.error ?? new Error("the database failed"));
    };
  });
}

export class Store {
  /** Another tab has the game now, and this one writes nothing more. */
  isGivenUp = false;
  /** @type {() => void} */
  onGivenUp = ignore;
  #name;
  #cover;
  /** @type {IDBDatabase | null} */
  #database = null;
  /** What could not be read must not be written over. */
  #wasRead = false;
  #isFailing = false;
  /**
   * By name, what is not in the database yet; null for a file to delete.
   * @type {Map<string, StoredFile | null>}
   */
  #unwritten = new Map();

  /**
   * @param {string} id
   * @param {import("./cover.js").Cover} cover
   */
  constructor(id, cover) {
    this.#name = `wayfare/${id}`;
    this.#cover = cover;
    this.#claim();
  }

  /** An older tab would write its older game over this one's. It saved when the player left it. */
  #claim() {
    const since = Date.now() + Math.random();
    const tabs = new BroadcastChannel(this.#name);
    tabs.onmessage = (/** @type {MessageEvent<number>} */ { data: theirs }) => {
      if (theirs < since) {
        tabs.postMessage(since);
        return;
      }
      tabs.close();
      this.isGivenUp = true;
      this.onGivenUp();
      this.#cover.halt(this.#cover.words.otherTab, this.#cover.words.playHere);
    };
    tabs.postMessage(since);
  }

  async #open() {
    const request = indexedDB.open(this.#name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(FILES, { keyPath: "name" });
    this.#database = await outcome(request);
    return this.#database;
  }

  /** @returns {Promise<StoredFile[]>} */
  async read() {
    try {
      /** @type {unknown} */
      const files = await outcome((await this.#open()).transaction(FILES).objectStore(FILES).getAll());
      this.#wasRead = true;
      return /** @type {StoredFile[]} */ (files);
    } catch {
      this.#fail(true);
      return [];
    }
  }

  /**
   * Writes these changes, and any that failed before, in one transaction.
   * @param {([string, Uint8Array, number] | [string])[]} changes
   */
  write(changes) {
    if (changes.length === 0) return;
    for (const [name, bytes, modified] of changes) {
      this.#unwritten.set(name, bytes && modified !== undefined ? { name, bytes, modified } : null);
    }
    const wasAskedFor = changes.some(([name]) => name.startsWith("slot-"));
    // Some browsers ask the player about this, so it waits for a save that they have made themselves.
    if (wasAskedFor && isSecureContext) navigator.storage.persist().catch(ignore);
    this.#commit()
      // A browser may close the connection of a tab in the background.
      .catch(() => this.#open().then(() => this.#commit()))
      .catch(() => {
        this.#fail(wasAskedFor);
      });
  }

  async #commit() {
    if (this.isGivenUp) return;
    if (!this.#database || !this.#wasRead) throw new Error("the database is not open");
    const transaction = this.#database.transaction(FILES, "readwrite");
    const written = [...this.#unwritten];
    try {
      for (const [name, file] of written) {
        if (file) transaction.objectStore(FILES).put(file);
        else transaction.objectStore(FILES).delete(name);
      }
    } catch (error) {
      transaction.abort();
      throw error;
    }
    // Without this, a tab that is closing would take the transaction with it.
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    for (const [name, file] of written) {
      if (this.#unwritten.get(name) === file) this.#unwritten.delete(name);
    }
    if (this.#isFailing) this.#cover.warn(false);
    this.#isFailing = false;
  }

  /** @param {boolean} wasAskedFor Autosaves that keep failing are reported once. */
  #fail(wasAskedFor) {
    if (wasAskedFor || !this.#isFailing) this.#cover.warn(true);
    this.#isFailing = true;
  }
}
