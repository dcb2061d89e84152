// Finds the pitch of a sound a hundred times a second, by its autocorrelation.
//
// It does so twice: for the whole sound, and for what is fresh in it. That leaves out the
// background: a hum, and earlier notes that still ring in the room or on another string.

import { Fourier } from "./fourier.js";

/** @typedef {{pitch: number, clarity: number}} Pitch  A MIDI number with a fraction, and 1 for a pure tone. */
/** @typedef {{level: number, isFresh: boolean, whole: Pitch | null, fresh: Pitch | null}} Frame  In dB. */

export const FRAME_SECONDS = 0.01;
const RATE = 16000;  // or near it
const WINDOW = 1024, BINS = 1024;
const LAGS_A_SAMPLE = 2;  // a flute's top octave has too few samples to a period
const LOWEST_HZ = 53, HIGHEST_HZ = 2400, TOP_PARTIAL_HZ = 5000;
const QUIETEST_DB = -56;
const FRAMES_KEPT = 12, FRAMES_BACK = 7;  // a window's length ago, the next note had not begun
const BACKGROUND_RISE = 1.015;  // each frame, so that a fan that starts is soon part of it
const FRESH_SHARE = 0.15, OVER_BACKGROUND = 1.5;
const NEARLY_BEST = 0.94, LEAST_CLARITY = 0.6;

export class PitchFinder {
  #onFrame;
  #step;
  #rate;
  #hop;
  #filters;
  #recent = new Float64Array(WINDOW);
  #taken = 0;
  #written = 0;
  #window = Float64Array.from({ length: WINDOW }, (_, at) => Math.sin((Math.PI * (at + 0.5)) / WINDOW) ** 2);
  #forward = new Fourier(2 * BINS);
  #backward = new Fourier(2 * BINS * LAGS_A_SAMPLE);
  /** The latest first. */
  #spectra = Array.from({ length: FRAMES_KEPT }, () => new Float64Array(BINS));
  #background = new Float64Array(BINS);
  #fresh = new Float64Array(BINS);
  #taper;

  /** @param {number} rate @param {(frame: Frame) => void} onFrame */
  constructor(rate, onFrame) {
    this.#onFrame = onFrame;
    this.#step = Math.max(1, Math.round(rate / RATE));
    this.#rate = rate / this.#step;
    this.#hop = Math.round(this.#rate * FRAME_SECONDS);
    this.#filters = [0.54, 1.31].map((q) => lowPass(Math.min(TOP_PARTIAL_HZ / rate, 0.45), q));
    // The window's own autocorrelation, by which the sound's is divided (Boersma, 1993).
    this.#taper = Float64Array.from({ length: (LAGS_A_SAMPLE * this.#rate) / LOWEST_HZ }, (_, lag) => {
      const share = lag / LAGS_A_SAMPLE / WINDOW, angle = 2 * Math.PI * share;
      return ((1 - share) * (2 + Math.cos(angle))) / 3 + Math.sin(angle) / (2 * Math.PI);
    });
  }

  /** @param {Float32Array} samples */
  push(samples) {
    const [first, second] = this.#filters;
    for (let at = 0; at < samples.length; at++) {
      const value = second(first(samples[at]));
      if (++this.#taken % this.#step) continue;
      this.#recent[this.#written++ % WINDOW] = value;
      if (this.#written % this.#hop === 0) this.#onFrame(this.#analyse());
    }
  }

  /** What has been sounding is background from now on, for as long as it lasts. */
  absorb(upToNow = false) {
    const spectrum = this.#spectra[upToNow ? 0 : FRAMES_BACK], background = this.#background;
    for (let bin = 0; bin < BINS; bin++) background[bin] = Math.max(background[bin], spectrum[bin]);
  }

  /** @returns {Frame} */
  #analyse() {
    const whole = this.#nextSpectrum(), fresh = this.#fresh, power = sum(whole);
    const level = 10 * Math.log10(power / ((3 / 8) * WINDOW * BINS) + 1e-12);
    this.#separate(whole);
    if (level < QUIETEST_DB) return { level, isFresh: false, whole: null, fresh: null };
    // Each spectrum is real and even, so one transform serves both.
    const backward = this.#backward, { real, imaginary } = backward;
    backward.clear();
    for (let bin = 1; bin < BINS; bin++) {
      real[bin] = real[real.length - bin] = whole[bin];
      imaginary[bin] = imaginary[real.length - bin] = fresh[bin];
    }
    backward.transform();
    const isFresh = sum(fresh) > FRESH_SHARE * power;
    return { level, isFresh, whole: this.#pitch(real), fresh: isFresh ? this.#pitch(imaginary) : null };
  }

  #nextSpectrum() {
    const forward = this.#forward, { real, imaginary } = forward;
    forward.clear();
    for (let at = 0; at < WINDOW; at++) real[at] = this.#window[at] * this.#recent[(this.#written + at) % WINDOW];
    forward.transform();
    const spectrum = /** @type {Float64Array<ArrayBuffer>} */ (this.#spectra.pop());
    this.#spectra.unshift(spectrum);
    const lowest = Math.floor((0.8 * LOWEST_HZ * 2 * BINS) / this.#rate);
    for (let bin = lowest; bin < BINS; bin++) spectrum[bin] = real[bin] ** 2 + imaginary[bin] ** 2;
    return spectrum;
  }

  /** Each peak is turned down as a whole, as taking a slice off one would move it. @param {Float64Array} whole */
  #separate(whole) {
    const background = this.#background, spectra = this.#spectra;
    for (let bin = 0; bin < BINS; bin++) {
      let lately = 0;
      for (let back = 0; back < FRAMES_KEPT; back++) lately = Math.max(lately, spectra[back][bin]);
      background[bin] = Math.min(lately, background[bin] * BACKGROUND_RISE + 1e-9);
    }
    for (let from = 0, to; from < BINS; from = to) {
      let peak = from;
      while (peak + 1 < BINS && whole[peak + 1] >= whole[peak]) peak++;
      for (to = peak + 1; to < BINS && whole[to] < whole[to - 1];) to++;
      const gain = whole[peak] && Math.max(0, 1 - (OVER_BACKGROUND * background[peak]) / whole[peak]);
      for (let bin = from; bin < to; bin++) this.#fresh[bin] = gain * whole[bin];
    }
  }

  /** @param {Float64Array} correlation @returns {Pitch | null} */
  #pitch(correlation) {
    const taper = this.#taper, lagsASecond = LAGS_A_SAMPLE * this.#rate, peaks = [];
    let lag = 1;
    while (lag < taper.length && correlation[lag] > 0) lag++;
    for (; lag < taper.length - 1; lag++) {
      const before = correlation[lag - 1] / taper[lag - 1], after = correlation[lag + 1] / taper[lag + 1];
      const here = correlation[lag] / taper[lag];
      if (here <= before || here < after || here < LEAST_CLARITY * correlation[0]) continue;
      const shift = (after - before) / (2 * (2 * here - before - after));
      const hertz = lagsASecond / (lag + shift);
      peaks.push({ hertz, clarity: Math.min(1, (here + ((after - before) * shift) / 4) / correlation[0]) });
    }
    // Every multiple of the period fits about as well as the period does.
    const best = Math.max(...peaks.map(({ clarity }) => clarity));
    const found = peaks.find(({ clarity }) => clarity >= NEARLY_BEST * best);
    if (!found || found.hertz > HIGHEST_HZ) return null;
    return { pitch: 69 + 12 * Math.log2(found.hertz / 440), clarity: found.clarity };
  }
}

/** @param {Float64Array} values */
function sum(values) {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

/** A biquad. @param {number} corner as a share of the sample rate @param {number} q */
function lowPass(corner, q) {
  const cosine = Math.cos(2 * Math.PI * corner), alpha = Math.sin(2 * Math.PI * corner) / (2 * q);
  const b = (1 - cosine) / 2 / (1 + alpha), a1 = (-2 * cosine) / (1 + alpha), a2 = (1 - alpha) / (1 + alpha);
  const state = new Float64Array(2);
  return (/** @type {number} */ value) => {
    const out = b * value + state[0];
    state[0] = 2 * b * value - a1 * out + state[1];
    state[1] = b * value - a2 * out;
    return out;
  };
}
