// Opens the microphone while a screen wants it, reports its notes, and remembers this browser's choices.

import { allowRecording } from "../audio/silent-switch.js";
import { remember, remembered } from "../remembered.js";
import { OwnSound } from "./own-sound.js";

const CHOICES = "microphone 1";
// Made for speech, these take a held note for noise.
const AS_IT_IS = { echoCancellation: false, noiseSuppression: false, autoGainControl: false, latency: 0 };
const FAULTS = new Map([["NotAllowedError", "refused"], ["SecurityError", "refused"], ["NotFoundError", "missing"]]);

/**
 * @param {import("../connection.js").Connection} connection
 * @param {import("../audio/player.js").Player} player
 */
export function offerMicrophone(connection, player) {
  const chosen = { on: false, instrument: "", ...remembered(CHOICES) }, own = new OwnSound();
  let isWanted = false, isBusy = false;
  /** @type {(() => void) | null} */ let release = null;

  player.onMidiSounded = (bytes, time) => own.noteMidi(bytes, time);
  connection.on("port plays", ({ seconds }) => own.noteHostsPort(seconds));
  connection.on("session", () => connection.send("microphone choices", chosen));
  connection.on("choose microphone", ({ choices }) => remember(CHOICES, Object.assign(chosen, choices)));
  connection.on("listen", ({ wanted, latency }) => {
    [isWanted, own.latency] = [wanted, latency];
    if (wanted && release) become("on");
    follow();
  });
  connection.onState(follow);
  document.addEventListener("visibilitychange", follow);

  async function follow() {
    if (isBusy) return;
    if (!release && shouldListen()) {
      isBusy = true;
      const outcome = await open();
      isBusy = false;
      isWanted &&= outcome === "on";  // only the person tries again
      become(outcome);
    }
    if (release && !shouldListen()) close("off");
  }

  function shouldListen() {
    return isWanted && !document.hidden && ["connected", "broken"].includes(connection.state);
  }

  async function open() {
    if (!isSecureContext) return "insecure";
    const audio = player.wakeToListen();
    if (!audio?.context.audioWorklet || !navigator.mediaDevices) return "unsupported";
    become("asking");
    allowRecording(true);
    /** @type {MediaStream | undefined} */ let stream;
    try {
      stream = await navigator.mediaDevices.getUserMedia({ audio: AS_IT_IS });
      await audio.context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
      player.wakeToListen();  // a page that is capturing may start its audio with no tap
      release = listen(stream, audio);
      return "on";
    } catch (error) {
      stop(stream);
      return FAULTS.get(/** @type {Error} */ (error).name) ?? "failed";
    }
  }

  /** @param {MediaStream} stream @param {{context: AudioContext, output: AudioNode}} audio */
  function listen(stream, { context, output }) {
    const source = context.createMediaStreamSource(stream);
    const node = new AudioWorkletNode(context, "listener", {
      numberOfInputs: 2, numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit",
    });
    own.onChange = () => node.port.postMessage(own.deafness(context));
    own.onChange();
    node.port.onmessage = ({ data: { kind, ...fields } }) => {
      if (fields.isDeaf) own.onChange();  // the output, and so its delay, may have changed
      connection.send(kind, fields);
    };
    node.onprocessorerror = () => lose("failed");
    for (const track of stream.getTracks()) track.onended = () => lose("unplugged");
    source.connect(node, 0, 0);
    output.connect(node, 0, 1);
    return () => {
      own.onChange = () => {};
      node.port.onmessage = null;
      node.port.postMessage(null);
      source.disconnect();
      output.disconnect(node);
      stop(stream);
    };
  }

  /** @param {string} why */
  function lose(why) {
    isWanted = false;
    close(why);
  }

  /** @param {string} next */
  function close(next) {
    release?.();
    release = null;
    become(next);
  }

  /** @param {string} state */
  function become(state) {
    connection.send("microphone", { state });
  }
}

/** @param {MediaStream | undefined} stream */
function stop(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
  allowRecording(false);
}
