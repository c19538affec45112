// Saves as files on the player's own device.

/** @typedef {import("./session.js").Session} Session */

/** No save is larger, so the rest of a wrong file is not read. */
const LARGEST = 256 << 20;

/**
 * @param {string} id
 * @param {Uint8Array} bytes
 */
export function downloadSave(id, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${id}.save` }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60000);
}

/** @param {Session} session */
export function pickSave(session) {
  // Safari tells of a choice only to an input that is in the page.
  document.getElementById("picker")?.remove();
  const input = Object.assign(document.createElement("input"), { id: "picker", type: "file", hidden: true });
  input.onchange = () => openSave(session, input.files?.[0]);
  document.body.append(input);
  input.click();
}

/**
 * @param {Session} session
 * @param {File | undefined} file
 */
export async function openSave(session, file) {
  if (!file) return;
  // A file that cannot be read is refused by the game as an empty one is.
  const bytes = await file.slice(0, LARGEST).arrayBuffer().catch(() => new ArrayBuffer(0));
  session.call((player) => {
    player.openSave(new Uint8Array(bytes));
  });
}
