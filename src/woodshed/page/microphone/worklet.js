// Runs the tracker on the audio thread, where painting cannot delay it. No sound leaves here.
// Its first input is the microphone, and its second is what the page's speakers are given.

import { NoteTracker } from "./tracker.js";

const SILENT = 3e-4;  // -70 dB
const scope = /** @type {any} */ (globalThis);

class Listener extends scope.AudioWorkletProcessor {
  #tracker = new NoteTracker(scope.sampleRate, (report) => this.port.postMessage(report));
  /** @type {import("./own-sound.js").Deafness} */
  #deafness = { after: 0, seconds: 0 };
  #elsewhereUntil = 0;
  #isOpen = true;

  constructor() {
    super();
    this.port.onmessage = (/** @type {MessageEvent} */ { data }) => {
      if (!data) return void (this.#isOpen = false);
      this.#deafness = data;
      this.#elsewhereUntil = scope.currentTime + data.seconds;
    };
  }

  /** @param {Float32Array[][]} inputs */
  process([[microphone], [speakers]]) {
    const isSounding = scope.currentTime < this.#elsewhereUntil || speakers?.some((value) => Math.abs(value) > SILENT);
    if (isSounding) this.#tracker.deafen(this.#deafness.after);
    if (microphone) this.#tracker.push(microphone);
    return this.#isOpen;
  }
}

scope.registerProcessor("listener", Listener);
