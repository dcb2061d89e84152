// Web MIDI: asks for it, tells the server which ports there are, and remembers this browser's choices.

import { remember, remembered } from "./remembered.js";

const CHOICES = "midi 1";
// These give back what they are sent, so what the server plays to one would be taken for playing.
const SOFTWARE_PORTS = /midi through|woodshed|\biac\b|loopmidi|loopbe/i;

/**
 * @param {import("./connection.js").Connection} connection
 * @param {import("./audio/player.js").Player} player
 * @param {import("./midi-input.js").MidiInput} input
 */
export function offerMidiPorts(connection, player, input) {
  const chosen = { on: true, output: "", alsoSpeakers: false, ...remembered(CHOICES) };
  /** @type {MIDIAccess | null} */ let access = null;
  /** @type {Set<MIDIInput>} those that another program holds */ const busy = new Set();
  let state = "requestMIDIAccess" in navigator ? "off" : isSecureContext ? "unsupported" : "insecure";

  connection.on("session", async () => {
    report();
    // A browser that would put a question to the person is asked only when they choose to connect.
    const name = /** @type {PermissionName} */ ("midi");
    const permission = await navigator.permissions?.query({ name }).catch(() => null);
    if (chosen.on && permission?.state === "granted") connect();
  });
  connection.on("choose midi", ({ choices }) => {
    Object.assign(chosen, choices);
    remember(CHOICES, chosen);
    if (chosen.on) connect();
    else usePorts();
  });

  async function connect() {
    if (["unsupported", "insecure", "asking"].includes(state)) return;
    if (!access) {
      state = "asking";
      report();
      try {
        access = await navigator.requestMIDIAccess();
      } catch (error) {
        state = /NotAllowed|Security/.test(/** @type {Error} */ (error).name) ? "refused" : "failed";
        return report();
      }
      access.onstatechange = ({ port }) => {
        if (port?.type === "input" && port.state === "disconnected") input.letGo();
        usePorts();
      };
    }
    busy.clear();
    usePorts();
  }

  function usePorts() {
    if (access) state = chosen.on ? "on" : "off";
    const listening = keyboards();
    access?.inputs.forEach((port) => {
      if (!listening.includes(port)) {
        port.onmidimessage = null;
        if (port.connection === "open") port.close();  // Windows lets only one program have it
      } else if (!port.onmidimessage) {
        port.onmidimessage = ({ data, timeStamp }) => data && input.hear(data, timeStamp);
        port.open().catch(() => {
          busy.add(port);
          usePorts();
        });
      }
    });
    player.setMidiOutput(output() ?? null, chosen.alsoSpeakers);
    report();
  }

  /**
   * @template {MIDIPort} Port
   * @param {{forEach(visit: (port: Port) => void): void} | undefined} ports
   */
  function plugged(ports) {
    /** @type {Port[]} */ const found = [];
    if (chosen.on) ports?.forEach((port) => port.state === "connected" && found.push(port));
    return found;
  }

  function keyboards() {
    return plugged(access?.inputs).filter((port) => !busy.has(port) && !SOFTWARE_PORTS.test(nameOf(port)));
  }

  function output() {
    return plugged(access?.outputs).find((port) => nameOf(port) === chosen.output);
  }

  function report() {
    connection.send("midi ports", {
      state,
      inputs: keyboards().map(nameOf),
      outputs: plugged(access?.outputs).map(nameOf),
      output: chosen.output,
      alsoSpeakers: chosen.alsoSpeakers,
    });
  }
}

/** @param {MIDIPort} port */
function nameOf(port) {
  return (port.name || port.id).slice(0, 100);
}
