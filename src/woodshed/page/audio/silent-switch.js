// Has an iPhone treat the page as music, which its silent switch does not mute.

/** @type {HTMLAudioElement | undefined} */
let silence;
let type = "playback";

/** Safari gives no microphone to a page that only plays. @param {boolean} isAllowed */
export function allowRecording(isAllowed) {
  type = isAllowed ? "play-and-record" : "playback";
  if ("audioSession" in navigator) playThroughSilentSwitch();
}

/** Call it from a tap. */
export function playThroughSilentSwitch() {
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) {
    if (audioSession.type !== type) audioSession.type = type;
  } else if (navigator.vendor.startsWith("Apple") && navigator.maxTouchPoints > 0) {
    // Before iOS 16.4, a page counts as music only while an audio element plays.
    silence ??= silentElement();
    if (silence.paused) silence.play().catch(() => {});
  }
}

function silentElement() {
  const element = new Audio(URL.createObjectURL(silentWav()));
  element.loop = true;
  element.disableRemotePlayback = true;
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) element.pause();
    else element.play().catch(() => {});
  });
  return element;
}

/** One second, in 16-bit mono. */
function silentWav() {
  const rate = 48000;
  const size = 2 * rate;
  // Two 16-bit fields make each word: PCM in one channel, and two bytes to a frame of 16 bits.
  const format = Uint32Array.of(16, 1 | (1 << 16), rate, size, 2 | (16 << 16));
  const heading = ["RIFF", Uint32Array.of(36 + size), "WAVEfmt ", format, "data", Uint32Array.of(size)];
  return new Blob([...heading, new Uint8Array(size)], { type: "audio/wav" });
}
