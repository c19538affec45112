// Fetches the runtime and the head of the bundle, reads the saves, and starts the game.

import { Cover } from "./cover.js";
import { Downloads } from "./downloads.js";
import { listen } from "./input.js";
import { Session } from "./session.js";
import { Store } from "./store.js";
import { byId, parse, reasonOf, startWorker } from "./tools.js";
import init, { Content, Player, restoreFile } from "./wayfare.js";

const config = /** @type {Config} */ (parse(document.body.dataset.config ?? ""));
const cover = new Cover(config.words);
const downloads = new Downloads(() => {
  cover.showLoading(downloads.progress());
});

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function compile(bytes) {
  if (bytes.length !== config.moduleSize) throw new Error("the runtime is not as it was exported");
  // The right bytes fail only in a browser that lacks a feature, which no second download would mend.
  return WebAssembly.compile(bytes).catch(() => null);
}

async function start() {
  const store = new Store(config.id, cover);
  const files = store.read();
  const runtime = downloads
    .get(new URL("wayfare_bg.wasm", import.meta.url).href, config.moduleSize, compile)
    .then(async (module) => {
      if (module) await init({ module_or_path: module });
      return module;
    });
  const opened = downloads.get(`data/${config.head.name}`, config.head.size, async (head) => {
    return (await runtime) && { head, content: new Content(head) };
  });
  const module = await runtime;
  const decoder = module && startWorker(module);
  const bundle = await opened;
  if (!decoder || !bundle) {
    cover.halt(config.words.unfitBrowser);
    return;
  }

  const { head, content } = bundle;
  for (const file of await files) restoreFile(file.name, file.bytes, file.modified);
  const languages = [...navigator.languages];
  const lacking = /** @type {Fetch[]} */ (parse(content.lacksToStart(languages)));
  await Promise.all(
    lacking.map(({ piece, name, size }) =>
      downloads.get(`data/${name}`, size, (bytes) => {
        content.receive(piece, bytes);
      }),
    ),
  );

  const player = new Player(content, languages, config.checkpoint);
  const session = new Session(player, { id: config.id, cover, downloads, store, decoder });
  if (content.hasSound()) session.sound.start(startWorker(module), head);
  listen(session, byId("game"));
  session.start();
  // For scripts that test a game: see docs/web.md.
  Object.assign(globalThis, { wayfare: session });
}

start().catch((/** @type {unknown} */ error) => {
  console.error(error);
  cover.halt(config.words.stopped.replace("{reason}", () => reasonOf(error)), config.words.reloadPage);
});
