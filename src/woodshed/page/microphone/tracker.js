// Turns a microphone's sound into notes. Pitches that are octaves apart count as one.
//
// A note is "heard" once it has been steady for a moment. Later it is "held", or else it ends
// "short", or was only "passed" on the way to another, as in a scoop. A sound that goes on and is no
// note is "between" two notes, or "unclear".

import { FRAME_SECONDS, PitchFinder } from "./pitch.js";

/**
 * @typedef {{kind: "note", stage: "heard" | "held" | "short" | "passed" | "between" | "unclear", key: number, cents: number}} NoteReport
 * @typedef {{kind: "tuner", key: number | null, cents: number, level: number, isDeaf: boolean}} TunerReport
 * @typedef {NoteReport | TunerReport} Report
 * @typedef {import("./pitch.js").Pitch & {level: number, isFresh: boolean}} Reading
 */
/**
 * @typedef {object} Sounding  The note that goes on.
 * @property {Reading[]} run  in which it began
 * @property {number} pitch
 * @property {number} peak  its loudest, in dB
 * @property {number} trough  its quietest since it was held, or began to die away
 * @property {number} away  frames since its pitch was last found
 * @property {boolean} isHeld
 * @property {boolean} isDoubted
 */

// Times are in frames, and pitches in semitones.
const TO_BE_HEARD = 6, TO_BE_HELD = 27, TO_BE_DOUBTED = 45, LONGEST_GAP = 3, TO_SETTLE = 15;
const FAIRLY_CLEAR = 0.75, CLEAR = 0.85, VERY_CLEAR = 0.9, MOST_OFF = 0.42, LARGEST_STEP = 0.4, ANOTHER_NOTE = 0.7;
const LONG_RANGE = 0.8, VIBRATO_RANGE = 1.7, MOST_DRIFT = 0.11, SWING = 18;  // which is about one of a vibrato
// A note often starts off its pitch. So one that wavers or seems far out of tune is not named until it is due.
const TO_BE_DUE = 10, OFF_AT_FIRST = 0.3, OFF_WHEN_DUE = 0.46, RANGE_AT_FIRST = 0.24, RANGE_WHEN_DUE = 0.8;
const LATEST_WEIGHT = 0.5, SLOPE_WEIGHT = 0.3, MOST_GLIDE = 0.35, MOST_SLOPE = 0.12;
// A player tends to start each note as flat or sharp as the last few, and that is allowed for.
const HABIT_WEIGHT = 0.3, MOST_HABIT = 0.3;
// While the last note dies away it blurs some readings of the next, and pulls them aside.
const BLUR = 0.06, LEAST_PULL = 0.25, MOST_PULL = 1.5;
const FADED_DB = 14, DYING_DB = 6, AGAIN_DB = 9, FAINT_DB = 24, LOUDEST_FALL_DB = 0.03;
// Talk is pitched sound that settles on no note. After this much of it, only a long note counts.
const TALK = 22, TALK_FADING = 0.994;
const BETWEEN_READINGS = 33, METER_FROM_DB = -56, METER_STEP_DB = 9, METER_STEPS = 5;

export class NoteTracker {
  #report;
  #finder;
  #deafFor = TO_SETTLE;
  /** @type {Reading[]} the latest of one unbroken pitch */
  #run = [];
  #gap = 0;
  /** Frames of the run that are no note's. */
  #unsettled = 0;
  /** Frames since a fresh sound began that is not yet a note, through any breaks in its run. */
  #age = 0;
  /** How far above their held pitch this player's notes begin. */
  #habit = 0;
  #talk = 0;
  #talkBeforeRun = 0;
  #loudest = -Infinity;
  /** @type {Sounding | null} */
  #note = null;
  #shown = { text: "", ago: 0 };

  /** @param {number} rate @param {(report: Report) => void} report */
  constructor(rate, report) {
    this.#report = report;
    this.#finder = new PitchFinder(rate, (frame) => this.#take(frame));
  }

  /** @param {Float32Array} samples */
  push(samples) {
    this.#finder.push(samples);
  }

  /** No sound that is there within this time is a note, however long it goes on. @param {number} seconds */
  deafen(seconds) {
    this.#deafFor = Math.max(this.#deafFor, Math.ceil(seconds / FRAME_SECONDS));
  }

  /** @param {import("./pitch.js").Frame} frame */
  #take(frame) {
    this.#talk *= TALK_FADING;
    this.#loudest -= LOUDEST_FALL_DB;
    if (this.#deafFor > 0) {
      this.#deafFor--;
      this.#finder.absorb(true);
      this.#run = [];
      this.#age = 0;
      this.#note = null;
    } else {
      const reading = this.#read(frame);
      this.#extendRun(reading);
      this.#followNote(reading, frame.level);
      if (reading) this.#judge(frame.level);
    }
    this.#show(frame);
  }

  /** @param {import("./pitch.js").Frame} frame */
  #read(frame) {
    if (frame.level <= this.#loudest - FAINT_DB) return null;
    const reading = readingOf(frame, this.#note?.pitch), last = this.#run.at(-1);
    return reading && last && this.#unsettled && isBlurred(reading, last) ? null : reading;
  }

  /** @param {Reading | null} reading */
  #extendRun(reading) {
    const last = this.#run.at(-1), step = reading && last ? apart(reading.pitch, last.pitch) : 0;
    this.#age = this.#age && this.#gap <= LONGEST_GAP ? this.#age + 1 : 0;
    this.#gap = reading ? 0 : this.#gap + 1;
    if (this.#gap > LONGEST_GAP || Math.abs(step) > LARGEST_STEP) {
      this.#run = [];
      this.#unsettled = 0;
    }
    if (!reading) return;
    if (!this.#run.length) this.#talkBeforeRun = this.#talk;
    this.#run.push(last && this.#run.length ? { ...reading, pitch: last.pitch + step } : reading);
    if (this.#run.length > TO_BE_DOUBTED) this.#run.shift();
  }

  /** @param {Reading | null} reading @param {number} level */
  #followNote(reading, level) {
    const note = this.#note;
    if (note && reading && Math.abs(apart(reading.pitch, note.pitch)) < ANOTHER_NOTE) {
      note.trough = note.isHeld || note.trough < note.peak - DYING_DB ? Math.min(note.trough, level) : level;
      note.peak = Math.max(note.peak, level);
      note.away = this.#unsettled = this.#age = 0;
      this.#finder.absorb();
    } else {
      if (note) note.away++;
      if (reading?.isFresh) {
        if (reading.clarity >= FAIRLY_CLEAR) this.#age ||= 1;
        this.#unsettled++;
        this.#talk++;
      }
    }
    if (note && (level < note.peak - FADED_DB || level > note.trough + AGAIN_DB || note.away > TO_BE_HELD)) {
      this.#end();
      if (!note.away) this.#run = [];
    }
  }

  /** @param {number} level */
  #judge(level) {
    const run = this.#run, note = this.#note;
    const held = heldPitch(run, this.#talkBeforeRun < TALK ? TO_BE_HELD : TO_BE_DOUBTED);
    const isHeld = held !== null && offOf(held) <= MOST_OFF;
    const isDue = Math.max(run.length, this.#age) >= TO_BE_DUE;
    const pitch = isHeld ? held : held === null && this.#talk < TALK ? briefPitch(run, isDue, this.#habit) : null;
    if (isHeld) this.#learnHabit(held);
    // Only a held note can correct a first hearing by less than a vibrato swings.
    const isSame = note && pitch !== null && !note.isDoubted && (apart(Math.round(pitch), Math.round(note.pitch)) === 0 ||
      (Math.abs(apart(pitch, note.pitch)) < ANOTHER_NOTE && (note.isHeld || !isHeld)));
    const isFoundBetween = note && !note.isHeld && !note.isDoubted && held !== null && !isHeld && run.length >= TO_BE_DOUBTED;
    if (isSame) {
      if (!isHeld || note.isHeld) return;
      Object.assign(note, { pitch, isHeld });
      this.#talk = 0;
      this.#say("held", pitch);
    } else if (pitch !== null && this.#isNew(isHeld)) {
      this.#begin(pitch, level, isHeld, false);
      this.#say("heard", pitch);
      if (isHeld) this.#say("held", pitch);
    } else if (this.#unsettled >= TO_BE_DOUBTED || isFoundBetween) {
      const middle = held ?? mean(run.map((each) => each.pitch));
      this.#begin(middle, level, false, true);
      this.#say(held === null ? "unclear" : "between", middle);
    }
  }

  /** @param {number} held */
  #learnHabit(held) {
    const note = this.#note, error = note && !note.isHeld && !note.isDoubted ? apart(note.pitch, held) : 0;
    if (Math.abs(error) < 1) this.#habit = Math.max(-MOST_HABIT, Math.min(MOST_HABIT, this.#habit + HABIT_WEIGHT * error));
  }

  /** A slur to a near note, or a doubted note put right, brings nothing fresh. @param {boolean} isHeld */
  #isNew(isHeld) {
    const note = this.#note;
    if (note?.isDoubted && !note.away) return isHeld && heldPitch(this.#run, TO_BE_HELD, VERY_CLEAR) !== null;
    if (this.#run.slice(isHeld ? 0 : -TO_BE_HEARD).filter(({ isFresh }) => isFresh).length > TO_BE_HEARD / 2) return true;
    const step = note ? Math.abs(apart(this.#run[this.#run.length - 1].pitch, note.pitch)) : Infinity;
    return isHeld && step < 2.5;
  }

  /** @param {number} pitch @param {number} level @param {boolean} isHeld @param {boolean} isDoubted */
  #begin(pitch, level, isHeld, isDoubted) {
    if (!isDoubted) this.#end(this.#note?.run === this.#run ? "passed" : "short");
    this.#note = { run: this.#run, pitch, peak: level, trough: level, away: 0, isHeld, isDoubted };
    this.#unsettled = 0;
    this.#shown.ago = Infinity;
    if (!isDoubted) this.#talk = isHeld ? 0 : Math.min(this.#talk, this.#talkBeforeRun);
    if (!isDoubted) this.#loudest = Math.max(this.#loudest, level);
  }

  /** @param {"short" | "passed"} how */
  #end(how = "short") {
    const note = this.#note;
    if (note && !note.isHeld && !note.isDoubted) this.#say(how, note.pitch);
    this.#note = null;
  }

  /** @param {NoteReport["stage"]} stage @param {number} pitch */
  #say(stage, pitch) {
    const key = Math.round(pitch);
    this.#report({ kind: "note", stage, key, cents: Math.round(100 * (pitch - key)) });
  }

  /** Seldom, and only at a change, since each one redraws the screen. @param {import("./pitch.js").Frame} frame */
  #show(frame) {
    const isStarting = this.#unsettled > 0 && this.#run.length > 0 && this.#talk < TALK;  // painting would delay its report
    if (++this.#shown.ago < BETWEEN_READINGS || isStarting) return;
    const note = this.#note, isDeaf = this.#deafFor > 0;
    const near = note ? this.#run.slice(-SWING).map(({ pitch }) => apart(pitch, note.pitch)) : [];
    const off = near.filter((each) => Math.abs(each) < ANOTHER_NOTE);
    const pitch = note && note.pitch + (off.length ? mean(off) : 0), key = pitch && Math.round(pitch);
    const steps = Math.min(METER_STEPS, Math.ceil((frame.level - METER_FROM_DB) / METER_STEP_DB));
    const level = note || (this.#run.at(-1)?.isFresh && !isDeaf) ? Math.max(0, steps) : 0;
    /** @type {TunerReport} */
    const report = { kind: "tuner", key, cents: pitch && key ? 5 * Math.round(20 * (pitch - key)) : 0, level, isDeaf };
    const text = JSON.stringify(report);
    if (text === this.#shown.text) return;
    this.#shown = { text, ago: 0 };
    this.#report(report);
  }
}

/** @param {import("./pitch.js").Frame} frame @param {number} [sounding] the pitch of the note that goes on */
function readingOf({ level, whole, fresh }, sounding) {
  // One partial of that note may swell, as it crosses a resonance of the room or beats with another.
  if (fresh && sounding && !(whole && Math.abs(apart(whole.pitch, fresh.pitch)) < ANOTHER_NOTE)) {
    const above = fresh.pitch - sounding, partial = Math.round(2 ** (above / 12));
    if (partial > 2 && partial % 4 && Math.abs(above - 12 * Math.log2(partial)) < ANOTHER_NOTE) fresh = null;
  }
  // Where both give one note, the whole sound measures it better.
  const agree = whole && fresh && Math.abs(apart(whole.pitch, fresh.pitch)) < 0.5 && whole.clarity >= fresh.clarity;
  const found = agree ? whole : fresh ?? whole;
  return found && { ...found, level, isFresh: Boolean(fresh) };
}

/** @param {Reading} reading @param {Reading} last */
function isBlurred(reading, last) {
  const step = Math.abs(apart(reading.pitch, last.pitch));
  return reading.clarity < last.clarity - BLUR && step > LEAST_PULL && step < MOST_PULL;
}

/** Where a note that has just begun is heading. @param {Reading[]} run @param {boolean} isDue @param {number} habit */
function briefPitch(run, isDue, habit) {
  const latest = run.slice(-TO_BE_HEARD);
  if (run.length < TO_BE_HEARD || mean(latest.map(({ clarity }) => clarity)) < CLEAR) return null;
  if (latest[0].level - latest[TO_BE_HEARD - 1].level > DYING_DB) return null;
  const pitches = latest.map(({ pitch }) => pitch), now = pitches[TO_BE_HEARD - 1];
  if (Math.max(...pitches) - Math.min(...pitches) > (isDue ? RANGE_WHEN_DUE : RANGE_AT_FIRST)) return null;
  const soFar = mean(run.slice(-TO_BE_DUE).map(({ pitch }) => pitch)), slope = now - pitches[TO_BE_HEARD - 3];
  if (Math.abs(now - soFar) > MOST_GLIDE && Math.abs(slope) > MOST_SLOPE) return null;  // as talk does
  const pitch = soFar + LATEST_WEIGHT * (now - soFar) + SLOPE_WEIGHT * slope - habit;
  return offOf(pitch) <= (isDue ? OFF_WHEN_DUE : OFF_AT_FIRST) ? pitch : null;
}

/** @param {number} pitch */
function offOf(pitch) {
  return Math.abs(pitch - Math.round(pitch));
}

/** @param {Reading[]} whole @param {number} frames */
function heldPitch(whole, frames, clear = CLEAR) {
  const run = whole.slice(-frames);
  if (run.length < frames || mean(run.map(({ clarity }) => clarity)) < clear) return null;
  // A room rings on at the pitch of a short sound, but dies away.
  if (run[frames - 1].level < Math.max(...run.map(({ level }) => level)) - FADED_DB) return null;
  const pitches = run.map(({ pitch }) => pitch);
  const early = mean(pitches.slice(0, SWING)), late = mean(pitches.slice(-SWING));
  const centre = (early + late) / 2;
  // Talk also rises and falls, but not as often as a vibrato.
  const crossings = pitches.filter((pitch, at) => at && pitch > centre !== pitches[at - 1] > centre).length;
  const range = crossings > 2 ? VIBRATO_RANGE : LONG_RANGE;
  return Math.max(...pitches) - Math.min(...pitches) <= range && Math.abs(late - early) <= MOST_DRIFT ? centre : null;
}

/** From -6 to 6, whatever their octaves. @param {number} pitch @param {number} other */
function apart(pitch, other) {
  return pitch - other - 12 * Math.round((pitch - other) / 12);
}

/** @param {number[]} values */
function mean(values) {
  return values.reduce((total, value) => total + value, 0) / values.length;
}
