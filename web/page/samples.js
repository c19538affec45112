// The queue of mixed sound in front of the speakers. It runs as an audio worklet where the page may have one.

/** Frames in one batch from the mixer. */
const BATCH = 1024;
/** How many batches are asked for ahead: about a tenth of a second at first, and one more after each gap. */
const [FEWEST, MOST] = [5, 16];

export class Samples {
  /**
   * Left and right in turn.
   * @type {Float32Array[]}
   */
  #batches = [];
  #played = 0;
  #ahead = FEWEST;
  #isFlowing = false;
  #supply;

  /** @param {MessagePort} supply Answers a number of frames with those frames. */
  constructor(supply) {
    this.#supply = supply;
    supply.onmessage = (/** @type {MessageEvent<Float32Array>} */ { data }) => this.#batches.push(data);
    for (let asked = 0; asked < FEWEST; asked++) supply.postMessage(BATCH);
  }

  /**
   * @param {Float32Array} left
   * @param {Float32Array} right
   */
  fill(left, right) {
    for (let frame = 0; frame < left.length; frame++) {
      const batch = this.#batches[0];
      left[frame] = batch?.[this.#played] ?? 0;
      right[frame] = batch?.[this.#played + 1] ?? 0;
      if (!batch && this.#isFlowing && this.#ahead < MOST) {
        this.#ahead++;
        this.#supply.postMessage(BATCH);
      }
      this.#isFlowing = batch !== undefined;
      if (batch && (this.#played += 2) >= batch.length) {
        this.#batches.shift();
        this.#played = 0;
        this.#supply.postMessage(BATCH);
      }
    }
  }
}

if (typeof registerProcessor === "function") {
  class Processor extends AudioWorkletProcessor {
    /** @type {Samples | null} */
    #samples = null;

    constructor() {
      super();
      this.port.onmessage = (/** @type {MessageEvent<MessagePort>} */ { data }) => (this.#samples = new Samples(data));
    }

    /**
     * @param {unknown} _
     * @param {[[Float32Array, Float32Array]]} outputs
     */
    process(_, [[left, right]]) {
      this.#samples?.fill(left, right);
      return true;
    }
  }
  registerProcessor("samples", Processor);
}
