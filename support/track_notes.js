// Runs the page's tracker on floats from standard input, and prints its reports with their times.
import { readFileSync } from "node:fs";

import { NoteTracker } from "../src/woodshed/page/microphone/tracker.js";

const rate = Number(process.argv[2]), BLOCK = 128;
const sound = new Float32Array(new Uint8Array(readFileSync(0)).buffer), reports = [];
let taken = 0;
const tracker = new NoteTracker(rate, (report) => reports.push({ ...report, at: taken / rate }));
while (taken < sound.length) tracker.push(sound.subarray(taken, (taken += BLOCK)));
console.log(JSON.stringify(reports));
