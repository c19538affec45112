// Connects the mixer's worker to the speakers. Samples go from the one to the other without the page's own thread, so
// a slow frame is never heard.

import { Samples } from "./samples.js";
import { ignore, order } from "./tools.js";

export class Sound {
  /** @type {Worker | null} */
  #mixer = null;
  /** @type {AudioContext | null} */
  #context = null;
  #isSounding = false;

  /**
   * @param {Worker} mixer
   * @param {Uint8Array} head
   */
  start(mixer, head) {
    this.#mixer = mixer;
    order(mixer, { kind: "mix", head });
    mixer.onmessage = (/** @type {MessageEvent<boolean>} */ { data: isSounding }) => {
      this.#isSounding = isSounding;
      // In silence the device sleeps.
      (isSounding ? this.#context?.resume() : this.#context?.suspend())?.catch(ignore);
    };
    // These count as gestures. They are heard before the game hears them, so the first click has its own sound.
    for (const type of ["mousedown", "pointerup", "touchend", "keydown", "click"]) {
      const allow = () => {
        this.allow();
      };
      addEventListener(type, allow, { capture: true });
    }
  }

  /** Call it during a gesture: a browser lets a page be heard only after one, and again after an interruption. */
  allow() {
    if (!this.#mixer) return;
    if (!this.#context) {
      const context = new AudioContext();
      const { port1: speakers, port2: supply } = new MessageChannel();
      order(this.#mixer, { kind: "connect", speakers, rate: context.sampleRate }, [speakers]);
      play(context, supply).catch(console.error);
      this.#context = context;
    } else if (this.#isSounding && this.#context.state !== "running") {
      this.#context.resume().catch(ignore);
    }
  }

  /** @param {[[number, Uint8Array][], Uint8Array] | undefined} parcel */
  post(parcel) {
    if (!this.#mixer || !parcel) return;
    const [sounds, cues] = parcel;
    order(this.#mixer, { kind: "cues", sounds, cues }, sounds.map(([, bytes]) => bytes.buffer));
  }

  stop() {
    this.#mixer?.terminate();
    this.#context?.close().catch(ignore);
    this.#mixer = this.#context = null;
  }
}

/**
 * @param {AudioContext} context
 * @param {MessagePort} supply
 */
async function play(context, supply) {
  if (isSecureContext) {
    await context.audioWorklet.addModule(new URL("samples.js", import.meta.url));
    const node = new AudioWorkletNode(context, "samples", { numberOfInputs: 0, outputChannelCount: [2] });
    node.port.postMessage(supply, [supply]);
    node.connect(context.destination);
    return;
  }
  /* eslint-disable @typescript-eslint/no-deprecated -- A page on plain HTTP has no worklets. */
  const samples = new Samples(supply);
  const node = context.createScriptProcessor(4096, 0, 2);
  node.onaudioprocess = ({ outputBuffer }) => {
    samples.fill(outputBuffer.getChannelData(0), outputBuffer.getChannelData(1));
  };
  node.connect(context.destination);
  /* eslint-enable @typescript-eslint/no-deprecated */
}
