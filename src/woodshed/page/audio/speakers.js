// What every note passes through: its instrument's level, the room, the limiter and the volume.

import { levelOf, volumeOf } from "./notes.js";
import { Voice } from "./voice.js";

/** @import {Bank} from "./bank.js" */
/** @import {Mix} from "./notes.js" */

/** How far the limiter looks ahead, in seconds, and so how late it makes everything. */
export const LIMITER_DELAY = 0.006;
const THRESHOLD_DB = -2;
const RATIO = 20;
// The gain that the Web Audio specification has a compressor add, which is taken off again.
const MAKE_UP = 10 ** ((-0.6 * THRESHOLD_DB * (1 - 1 / RATIO)) / 20);
const SETTLING = 0.03;
const CEILING = 0.89;
const HEADROOM = 2;
const SMOOTHING = 0.01;

export class Speakers {
  context;
  #bank;
  #mix;
  #sum;
  #limiter;
  #volume;
  #settled;
  #hasRoom = false;
  /** @type {Map<number, GainNode>} */
  #levels = new Map();
  /** @type {Set<Voice>} */
  #voices = new Set();

  /** @param {BaseAudioContext} context @param {Bank} bank @param {Mix} mix */
  constructor(context, bank, mix) {
    this.context = context;
    this.#bank = bank;
    this.#mix = mix;
    this.#sum = new GainNode(context);
    this.#settled = context.currentTime + SETTLING;
    this.#limiter = limiter(context, this.#settled);
    this.#volume = new GainNode(context, { gain: volumeOf(mix) });
    this.#sum
      .connect(this.#limiter)
      .connect(new GainNode(context, { gain: 1 / MAKE_UP / HEADROOM }))
      .connect(rounding(context))
      .connect(this.#volume)
      .connect(context.destination);
  }

  /** All that is heard comes out of it. */
  get output() {
    return this.#volume;
  }

  /** The context's time at which a note could start: now, unless the context has only just begun. */
  get soonest() {
    return Math.max(this.context.currentTime, this.#settled);
  }

  /** Takes up what the bank now has. */
  connectBank() {
    const { context } = this;
    for (const channel of this.#bank.instruments.keys()) {
      if (this.#levels.has(channel)) continue;
      const level = new GainNode(context, { gain: levelOf(this.#mix, channel) });
      level.connect(this.#sum);
      this.#levels.set(channel, level);
    }
    if (this.#bank.room && !this.#hasRoom) {
      this.#hasRoom = true;
      const room = new ConvolverNode(context, { disableNormalization: true, channelCount: 1 });
      room.buffer = this.#bank.room;
      this.#sum.connect(room).connect(this.#limiter);
    }
  }

  /** @param {Mix} mix */
  setMix(mix) {
    this.#mix = mix;
    this.#glide(this.#volume.gain, volumeOf(mix));
    for (const [channel, level] of this.#levels) this.#glide(level.gain, levelOf(mix, channel));
  }

  /**
   * Gives null if there is no such sound, or none yet.
   * @param {number} channel
   * @param {{pitch: number, velocity: number, start: number, length: number}} note
   */
  sound(channel, note) {
    const instrument = this.#bank.instruments.get(channel);
    const level = this.#levels.get(channel);
    const voice = instrument && level ? Voice.of(level, instrument, note) : null;
    for (const each of this.#voices) if (each.ended) this.#voices.delete(each);
    if (voice) this.#voices.add(voice);
    return voice;
  }

  /** For a context that has stopped, so that nothing stale is heard when it goes on. */
  cutAll() {
    for (const voice of this.#voices) voice.cut();
  }

  /** @param {AudioParam} gain @param {number} value */
  #glide(gain, value) {
    const now = this.context.currentTime;
    if (this.context.state === "running" && now > 0) {
      gain.setTargetAtTime(value, now, SMOOTHING);
    } else {
      gain.setValueAtTime(value, now);
    }
  }
}

/** @param {BaseAudioContext} context @param {number} settled */
function limiter(context, settled) {
  const node = new DynamicsCompressorNode(context, {
    threshold: THRESHOLD_DB,
    ratio: RATIO,
    knee: 0,
    attack: 1,
    release: 1,
    channelCount: 1,
  });
  // A new compressor acts as if it had just heard a crash, and would swallow the first note. So it
  // starts slow to act, and runs on next to nothing until it has settled.
  node.attack.setValueAtTime(0.001, settled);
  const hush = new ConstantSourceNode(context, { offset: 1e-9 });
  hush.connect(node);
  hush.start();
  hush.stop(settled + 1);
  return node;
}

/**
 * Rounds off the odd peak that is too quick for the limiter, and leaves all else as it is.
 * It takes its input at 1 / HEADROOM of its size.
 * @param {BaseAudioContext} context
 */
function rounding(context) {
  const steps = 512;
  const curve = Float32Array.from({ length: 2 * steps + 1 }, (_, index) => {
    const value = HEADROOM * (index / steps - 1);
    const excess = Math.abs(value) - CEILING;
    return excess > 0 ? Math.sign(value) * (CEILING + 0.09 * Math.tanh(excess / 0.09)) : value;
  });
  return new WaveShaperNode(context, { curve });
}
