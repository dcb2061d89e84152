// Starts the page's own scripts, on any host, before Flet's client draws the screens.
import { Player } from "./audio/player.js";
import { lendToFlet } from "./connection.js";
import { paceFrames } from "./frames.js";
import { listenToKeys } from "./keys.js";
import { steerMenus } from "./menus.js";
import { offerMicrophone } from "./microphone/capture.js";
import { listenToMidi } from "./midi-input.js";
import { offerMidiPorts } from "./midi-ports.js";
import { playWhatIsSent } from "./sound.js";

const FIRST_SCREEN = 1000;  // milliseconds after Flutter's first frame, which is blank

/**
 * @param {import("./connection.js").Connection} connection
 * @param {string} base the address of the client's files
 * @param {"path" | "hash"} routes where a screen's address goes
 * @param {Promise<unknown>} shown settles when the page has something to show
 */
export function startScripts(connection, base, routes, shown) {
  // Flet's client reads its settings from this object. To it, every host is a server.
  const flet = {
    pyodide: false, multiView: false, noCdn: true, webRenderer: "auto", routeUrlStrategy: routes,
    entrypointBaseUrl: base, assetBase: base, canvasKitBaseUrl: `${base}canvaskit/`,
    fontFallbackBaseUrl: `${base}assets/fonts/`, webSocketEndpoint: "/ws", flutterAppResolve() {},
  };
  Object.assign(window, { flet });
  const player = new Player({ manifest: `${base}bank/manifest.json` });
  lendToFlet(connection);
  fetchWholeFonts(flet.fontFallbackBaseUrl);
  paceFrames(connection);
  playWhatIsSent(connection, player);
  listenToKeys(connection, player);
  steerMenus(connection);
  offerMidiPorts(connection, player, listenToMidi(connection, player));
  offerMicrophone(connection, player);
  // The instruments wait for the first screen, so that they do not share the Wi-Fi with it.
  shown.then(() => setTimeout(() => player.load(), FIRST_SCREEN));
  addEventListener("pointerdown", () => player.load(), { once: true, capture: true });
  return flet;
}

/**
 * For a script that the page's fonts lack, Flutter fetches slices of a font. The host answers
 * with a whole one, so a single slice of each is enough.
 * @param {string} folder
 */
function fetchWholeFonts(folder) {
  const plainFetch = fetch, families = new Set();
  window.fetch = (address, ...more) => {
    const family = /assets\/fonts\/(noto\w+)\//.exec(String(address))?.[1];
    if (!family) return plainFetch(address, ...more);
    if (families.has(family)) return plainFetch(`${folder}roboto.woff2`);
    families.add(family);
    return plainFetch(`${folder}${family}/whole.ttf`);
  };
}
