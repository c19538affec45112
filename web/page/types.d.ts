// The JSON that the export and the runtime give to the page.

/** The menu texts that the page shows by itself. */
type Words = Record<
  | "loading"
  | "fetchFailed"
  | "reloadPage"
  | "notStored"
  | "otherTab"
  | "playHere"
  | "graphicsLost"
  | "unfitBrowser"
  | "stopped"
  | "close",
  string
>;

interface Config {
  /** Names the game's saves in the browser. */
  id: string;
  head: { name: string; size: number };
  moduleSize: number;
  checkpoint: string | null;
  words: Words;
}

/** A piece of the bundle. */
interface Fetch {
  piece: number;
  name: string;
  size: number;
  isAwaited: boolean;
}

interface Cursor {
  /** 0 over nothing, 1 over a target or a control, 2 over an exit. */
  over: number;
  /** The skin's picture for that, the first time that it is needed. */
  picture: { width: number; pixels: number[]; hot: [number, number] } | null;
}

interface Status {
  /** Milliseconds until something changes by itself. */
  wakeIn: number | null;
  needsFrame: boolean;
  isWaiting: boolean;
  fetch: Fetch[];
  title: string;
  language: string;
  fullscreen: boolean;
  keepsAwake: boolean;
  /** Null where the game draws its own. */
  cursor: Cursor | null;
  wantsKeyboard: boolean;
  /** What the player has just asked to do with a save file. */
  asks: "open" | "download" | null;
}

interface Control {
  id: string;
  role: "button" | "switch" | "tab" | "slider" | "spinbutton" | "textbox" | "note";
  label: string;
  isOn: boolean | null;
  isDisabled: boolean;
  text: string | null;
  number: number | null;
  /** Left, top, width and height, in the screen's own pixels. */
  box: [number, number, number, number];
}

interface Outline {
  spoken: string[];
  controls: Control[];
  focus: string | null;
}

/** What the page posts to a worker. The first is always `start`. */
type Order =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "decode"; page: number; file: Uint8Array }
  | { kind: "mix"; head: Uint8Array }
  | { kind: "connect"; speakers: MessagePort; rate: number }
  | { kind: "cues"; sounds: [number, Uint8Array][]; cues: Uint8Array };

// The globals of an audio worklet, for which TypeScript has no library.
declare const AudioWorkletProcessor: new () => { port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;
