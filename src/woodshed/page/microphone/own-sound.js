// Says when the app's own sound may be in the room, apart from what the worklet sees go to the speakers.

/**
 * MIDI instruments may sound for `seconds` from now. Any sound may reach the microphone `after` it ends.
 * @typedef {{seconds: number, after: number}} Deafness
 */

const ROOM = 0.4;  // seconds, for its echo and the microphone's own delay
const SYNTH_RINGS = 1, LONGEST_NOTE = 30;
const NOTE_ON = 0x90, NOTE_OFF = 0x80;

export class OwnSound {
  onChange = () => {};
  /** The listener's setting, in seconds. */
  latency = 0;
  /** @type {Map<number, number>} when each key went down on the browser's MIDI output. One that is unplugged lifts none. */
  #down = new Map();
  /** By performance.now(). */
  #ends = { browser: -Infinity, host: -Infinity };

  /** @param {number[]} bytes @param {number} time */
  noteMidi([status, pitch], time) {
    const key = 128 * (status & 0x0f) + pitch;
    if ((status & 0xf0) === NOTE_ON) this.#down.set(key, time);
    else if ((status & 0xf0) === NOTE_OFF) this.#down.delete(key);
    else return;
    this.#ends.browser = Math.max(this.#ends.browser, time);
    this.onChange();
  }

  /** @param {number} seconds how much longer the host's MIDI port plays */
  noteHostsPort(seconds) {
    const now = performance.now();
    this.#ends.host = seconds ? now + 1000 * seconds : Math.min(this.#ends.host, now);
    this.onChange();
  }

  /** @param {AudioContext} context @returns {Deafness} */
  deafness(context) {
    const lifted = [...this.#down.values()].map((time) => time + 1000 * LONGEST_NOTE);
    const end = Math.max(this.#ends.host, this.#ends.browser, ...lifted);
    const known = (context.baseLatency ?? 0) + (context.outputLatency ?? 0);
    const seconds = Math.max(0, (end - performance.now()) / 1000 + SYNTH_RINGS);
    return { seconds, after: Math.max(known, this.latency) + ROOM };
  }
}
