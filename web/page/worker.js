// The background work, with a copy of the runtime of its own. One worker decodes art, and another mixes sound.

import { decodePage, initSync, Mixer } from "./wayfare.js";

/** @type {Mixer | undefined} */
let mixer;
let timer = 0;
/** @type {boolean | undefined} */
let isSounding;

function tend() {
  if (!mixer) return;
  clearTimeout(timer);
  const sleep = mixer.tend();
  if (sleep !== undefined) timer = setTimeout(tend, sleep);
  if (isSounding !== mixer.isSounding()) postMessage((isSounding = mixer.isSounding()));
}

onmessage = (/** @type {MessageEvent<Order>} */ { data: order }) => {
  switch (order.kind) {
    case "start":
      initSync({ module: order.module });
      break;
    case "decode": {
      const [width, bytes] = decodePage(order.page, order.file);
      postMessage([order.page, width, bytes], { transfer: [bytes.buffer] });
      break;
    }
    case "mix":
      mixer = new Mixer(order.head);
      break;
    case "connect":
      order.speakers.onmessage = (/** @type {MessageEvent<number>} */ { data: frames }) => {
        const samples = mixer?.render(frames, order.rate);
        if (samples) order.speakers.postMessage(samples, [samples.buffer]);
      };
      mixer?.allow();
      // The page's new context is running, and must be told if it should not be.
      isSounding = undefined;
      break;
    case "cues":
      for (const [sound, bytes] of order.sounds) mixer?.hold(sound, bytes);
      mixer?.take(order.cues);
      break;
  }
  tend();
};
