// The page's instrument. It plays one phrase at a time, and live keys, to the speakers and to MIDI.
//
// A phrase goes by the audio clock while the speakers can sound, and else by the wall clock.
// When they can sound again they join it where it has got to, so nothing is heard stale.

import { Bank } from "./bank.js";
import { Clock } from "./clock.js";
import { LiveKeys } from "./live-keys.js";
import { MidiOutput } from "./midi-output.js";
import { MidiPort } from "./midi-port.js";
import { PIANO } from "./notes.js";
import { Schedule } from "./schedule.js";
import { Speakers } from "./speakers.js";
import { Timeline } from "./timeline.js";
import { keepRunning } from "./unlock.js";

/** @typedef {import("./notes.js").Note} Note */
/** @typedef {import("./notes.js").Phrase} Phrase */
/** @typedef {import("./notes.js").Mix} Mix */
/**
 * The phrase's written second s, counted on through its loops, reaches the ear at
 * `zero + 1000 s / pace` by performance.now(). That includes `latency` ms of the output's delay.
 * @typedef {{zero: number, latency: number, pace: number}} Timing
 */
/**
 * @typedef {object} Playing
 * @property {Timeline} timeline
 * @property {number} asked when it was to be played, by performance.now()
 * @property {number} began when its start is heard, by performance.now()
 * @property {number} latency
 * @property {Schedule} [schedule] while the speakers are playing it
 * @property {boolean} unheard whether no output has played any of it
 * @property {(timing: Timing) => void} [onTiming]
 * @property {Timing} [told]
 */

const TICK_MS = 250;
// A phrase starts from its beginning if the speakers are ready within this time.
const PATIENCE_MS = 1000;
// On a slow network the first tap can come before the piano. Its sound waits this long.
const BANK_PATIENCE_MS = 10_000;
// When a phrase takes over, the last one's keys may stay down for this many seconds.
const GRACE = 0.6;
const DRIFT_MS = 2;

export class Player {
  /** @type {((bytes: number[], time: number) => void) | undefined} told of each MIDI message sent */
  onMidiSent;
  /** @type {Player["onMidiSent"]} the same, for the microphone */
  onMidiSounded;
  #options;
  #resume;
  /** @type {{context: AudioContext, bank: Bank, speakers: Speakers, clock: Clock} | undefined} */
  #audio;
  /** @type {MidiOutput | undefined} */
  #midi;
  #toSpeakers = true;
  /** @type {Mix} */
  #mix = { volume: 1, muted: false, levels: {} };
  #keys = new LiveKeys();
  /** @type {Playing | undefined} */
  #playing;
  /** @type {import("./voice.js").Voice[]} what is left of earlier phrases */
  #ringing = [];
  /** @type {number | undefined} */
  #timer;

  /** @param {{context?: AudioContext, manifest?: string}} options */
  constructor(options = {}) {
    this.#options = options;
    this.#resume = keepRunning(() => this.#open()?.context);
    addEventListener("pagehide", () => this.#midi?.port.releaseAll());
  }

  /** Fetches and decodes the instruments, piano first. It never fails. */
  async load() {
    await this.#open()?.bank.load();
  }

  /**
   * Takes over from the last phrase. `onTiming` is told at once, and whenever the timing moves.
   * @param {Phrase} phrase @param {(timing: Timing) => void} [onTiming]
   */
  play(phrase, onTiming) {
    this.#wake();
    this.#giveWay(GRACE);
    const timeline = new Timeline(phrase);
    const asked = performance.now();
    const playing = { timeline, asked, began: asked, latency: 0, unheard: true, onTiming };
    this.#playing = playing;
    this.#timer = setInterval(() => this.#advance(), TICK_MS);
    this.#follow(playing);
    this.#playToMidi(true);
    this.#tell(playing);
  }

  /** More of the phrase that is playing, timed from its start. @param {Note[]} notes */
  extend(notes) {
    if (!this.#playing) return;
    this.#playing.timeline.add(notes);
    clearInterval(this.#timer);
    this.#timer = setInterval(() => this.#advance(), TICK_MS);
    this.#advance();
  }

  /** Damps the phrase. Live keys ring on. */
  stop() {
    this.#giveWay(0);
    for (const voice of this.#ringing.splice(0)) voice.stop();
  }

  /**
   * From its next bar line, a looping phrase goes `ratio` times as fast as written.
   * @param {number} ratio
   */
  setPace(ratio) {
    const playing = this.#playing;
    if (!playing) return;
    const time = this.#timeIn(playing) + (this.#audio?.clock.lead ?? 0);
    const line = playing.timeline.setPace(ratio, time);
    if (line !== null) playing.schedule?.redoFrom(line);
  }

  /** Sounds a key at once, until it is damped. @param {number} pitch @param {number} velocity */
  strike(pitch, velocity, channel = PIANO) {
    this.#wake();
    if (this.#toSpeakers) this.#keys.strike(this.#ready?.speakers, pitch, velocity, channel);
    this.#midi?.strike(pitch, velocity, channel);
  }

  /** @param {number} pitch */
  damp(pitch) {
    this.#keys.damp(pitch);
    this.#midi?.damp(pitch);
  }

  dampAll() {
    this.#keys.dampAll();
    this.#midi?.dampAll();
  }

  /** What is left out stays as it was. @param {Partial<Mix>} mix */
  setMix({ volume = this.#mix.volume, muted = this.#mix.muted, levels = this.#mix.levels }) {
    this.#mix = { volume, muted, levels };
    this.#audio?.speakers.setMix(this.#mix);
    if (!this.#midi) return;
    this.#midi.mix = this.#mix;
    if (muted) this.#midi.port.releaseAll();
  }

  /** @param {MIDIOutput | null} output @param {boolean} alsoSpeakers */
  setMidiOutput(output, alsoSpeakers = false) {
    this.#toSpeakers = !output || alsoSpeakers;
    if (!this.#toSpeakers) {
      this.#keys.dampAll();
      for (const voice of this.#playing?.schedule?.giveWay(0) ?? []) voice.stop();
    }
    if (output !== (this.#midi?.port.output ?? null)) {
      this.#midi?.close();
      const port = output && new MidiPort(output, (bytes, time) => {
        this.onMidiSent?.(bytes, time);
        this.onMidiSounded?.(bytes, time);
      });
      this.#midi = port ? new MidiOutput(port, this.#mix) : undefined;
      this.#playToMidi(false);
    }
    this.#advance();
  }

  /** Starts the audio, and gives its context and the node that feeds the speakers. */
  wakeToListen() {
    this.#resume();
    return this.#audio && { context: this.#audio.context, output: this.#audio.speakers.output };
  }

  /** The audio, if the speakers can sound now. */
  get #ready() {
    const audio = this.#audio;
    const canSound = audio?.context.state === "running" && audio.bank.instruments.size > 0;
    return canSound && this.#toSpeakers ? audio : undefined;
  }

  /** Gives nothing in a browser with no Web Audio, as in Safari's Lockdown Mode. */
  #open() {
    if (this.#audio || !window.AudioContext) return this.#audio;
    const context = this.#options.context ?? new AudioContext({ latencyHint: "interactive" });
    const manifest = new URL(this.#options.manifest ?? "/bank/manifest.json", location.href);
    const bank = new Bank(context, manifest, () => {
      speakers.connectBank();
      const playing = this.#playing;
      playing?.schedule?.redoFrom(this.#timeIn(playing) + clock.lead);
      this.#advance();
    });
    const speakers = new Speakers(context, bank, this.#mix);
    const clock = new Clock(context);
    context.addEventListener("statechange", () => {
      clock.reset();
      if (context.state !== "running") speakers.cutAll();
      this.#advance();
    });
    return (this.#audio = { context, bank, speakers, clock });
  }

  #wake() {
    this.#resume();
    this.load();
  }

  /** @param {number} grace */
  #giveWay(grace) {
    const left = this.#playing?.schedule?.giveWay(grace) ?? [];
    this.#ringing = [...this.#ringing, ...left].filter((voice) => !voice.ended);
    this.#midi?.giveWay(grace);
    this.#playing = undefined;
    clearInterval(this.#timer);
  }

  /** @param {boolean} fromStart */
  #playToMidi(fromStart) {
    const playing = this.#playing;
    if (!playing || !this.#midi) return;
    playing.unheard = false;
    this.#midi.play(playing.timeline, () => playing.began, fromStart);
  }

  #advance() {
    if (this.#ready) this.#keys.catchUp(this.#ready.speakers);
    const playing = this.#playing;
    if (!playing) return;
    this.#follow(playing);
    if (this.#timeIn(playing) > playing.timeline.end + PATIENCE_MS / 1000) clearInterval(this.#timer);
    else this.#tell(playing);
  }

  /** Keeps the speakers supplied with its notes, if they can sound. @param {Playing} playing */
  #follow(playing) {
    const audio = this.#ready;
    if (!audio) {
      playing.schedule = undefined;
      if (this.#awaitsBank(playing)) playing.began = performance.now();
      return;
    }
    const { offset, latency } = audio.clock.read();
    if (!playing.schedule) {
      const fromStart = playing.unheard && performance.now() - playing.began < PATIENCE_MS;
      const soonest = audio.speakers.soonest + audio.clock.lead;
      const origin = fromStart ? soonest : (playing.began - offset) / 1000;
      playing.schedule = new Schedule(playing.timeline, audio.speakers, origin, fromStart);
      playing.unheard = false;
    }
    playing.schedule.advance();
    playing.began = offset + 1000 * playing.schedule.origin;
    playing.latency = latency;
  }

  /** A phrase that the screen is following cannot wait. @param {Playing} playing */
  #awaitsBank({ unheard, onTiming, asked }) {
    const isRunning = this.#audio?.context.state === "running";
    return isRunning && unheard && !onTiming && performance.now() - asked < BANK_PATIENCE_MS;
  }

  /** How many seconds of it have been played. @param {Playing} playing */
  #timeIn({ schedule, began }) {
    if (schedule && this.#audio) return this.#audio.context.currentTime - schedule.origin;
    return (performance.now() - began) / 1000;
  }

  /** @param {Playing} playing */
  #tell(playing) {
    const { ratio: pace, zero: shift } = playing.timeline.paceAt(this.#timeIn(playing));
    const { told, latency } = playing;
    const zero = playing.began + 1000 * shift;
    if (told && told.pace === pace && Math.abs(zero - told.zero) <= DRIFT_MS) return;
    playing.told = { zero, latency, pace };
    playing.onTiming?.(playing.told);
  }
}
