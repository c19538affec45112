// What the other scripts share.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} json
 * @returns {unknown}
 */
export function parse(json) {
  return JSON.parse(json);
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * A worker with its own copy of the runtime.
 * @param {WebAssembly.Module} module
 */
export function startWorker(module) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  order(worker, { kind: "start", module });
  return worker;
}

/**
 * @param {Worker} worker
 * @param {Order} message
 * @param {Transferable[]} moved
 */
export function order(worker, message, moved = []) {
  worker.postMessage(message, moved);
}

/** What a browser may refuse, and the game can do without. */
export function ignore() {
  return undefined;
}
