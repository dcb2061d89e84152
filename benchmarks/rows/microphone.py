"""Notes named through the microphone, on FluidR3's instruments, by Chromium's fake capture device.

Each instrument plays 48 notes over its range (see `benchmarks/arpeggios.py`) to the tuner in
Settings. A note is timed from its MIDI start in the captured stream until the page sends its name,
and so includes its attack and any wait for Flutter's painting, but no real device's delay. The
tracker was tuned on seeds 1 to 9. It takes six minutes.
"""

import json
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.arpeggios import INSTRUMENTS, Score, arpeggios, score
from benchmarks.chromium import new_app
from benchmarks.results import CannotMeasureError, Figure, Result
from support.driving import Tab, chromium_path, launch_chromium
from support.microphone import RATE, capture_flags

_SEED, _CHORDS, _WITHIN = 101, 12, 0.2
_CLICK_AT, _LEAD_IN = 1.0, 3.0  # seconds
# A second reader of the stream finds the click, and notes when each later sample was captured.
_STOPWATCH = """(() => {
  const log = (window.log = {sent: [], captured: [], ahead: Infinity});
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) {
    if (typeof frame === "string" && frame.includes('"note"')) log.sent.push(frame);
    send.call(this, frame);
  };
  const open = MediaDevices.prototype.getUserMedia;
  MediaDevices.prototype.getUserMedia = async function (wishes) {
    const stream = await open.call(this, wishes), track = stream.getTracks()[0].clone();
    const {readable} = new MediaStreamTrackProcessor({track, maxBufferSize: 1000});
    let seconds = null;  // since the click
    readable.pipeTo(new WritableStream({write(block) {
      const values = new Float32Array(block.numberOfFrames), rate = block.sampleRate;
      block.copyTo(values, {planeIndex: 0, format: "f32-planar"});
      log.ahead = Math.min(log.ahead, performance.now() - block.timestamp / 1000);
      const click = values.findIndex((value) => value > 0.3);
      if (seconds === null && click >= 0) seconds = -click / rate;
      // A block can be handed over no sooner than its last sample is there.
      if (seconds !== null) seconds += values.length / rate;
      if (seconds !== null) log.captured.push([block.timestamp / 1000, seconds]);
      block.close();
    }}));
    return stream;
  };
})();"""


def measure() -> Iterator[Result]:
    takes = {name: arpeggios(name, _CHORDS, _SEED) for name in INSTRUMENTS}
    lead_in = np.zeros(int(_LEAD_IN * RATE))
    lead_in[int(_CLICK_AT * RATE) :][:48] = 0.8
    reports, traffic = _heard_in(np.concatenate([lead_in, *(take[0] for take in takes.values())]))
    start, scores = _LEAD_IN, []
    for name, (sound, notes) in takes.items():
        later = [note._replace(start=note.start + start, end=note.end + start) for note in notes]
        scores.append(result := score(later, reports))
        start += len(sound) / RATE
        faults = (
            f"{result.wrong} wrong, {result.missed} missed, {result.doubtful} doubtful, "
            f"{result.extra} extra, slowest {1000 * max(result.delays, default=0):.0f} ms"
        )
        yield Figure(f"{name}, right within 200 ms ({faults})", _share([result], _WITHIN), "%")
    delays = [1000 * delay for result in scores for delay in result.delays]
    yield Figure("All notes, right", _share(scores, np.inf), "%", at_least=98)
    yield Figure("All notes, right within 200 ms", _share(scores, _WITHIN), "%", at_least=98)
    yield Figure("Time to name a note, median", float(np.median(delays)), "ms", at_most=200)
    held = sum(result.held_in_error for result in scores)
    yield Figure("Wrong or extra notes that were held, and so could cost a mark", held, "")
    yield Figure(
        "Traffic while playing, a minute", traffic / 1000 / (start / 60), "kB", at_most=200
    )


def _share(scores: list[Score], within: float) -> float:
    notes = sum(len(one.delays) + one.wrong + one.doubtful + one.missed for one in scores)
    return 100 * sum(delay <= within for one in scores for delay in one.delays) / notes


def _heard_in(sound: np.ndarray) -> tuple[list[dict[str, Any]], int]:
    """The page's reports, each at its time in the sound, and the bytes that went either way."""
    if not chromium_path():
        raise CannotMeasureError("install chromium")
    sizes: list[int] = []

    def count(socket: Any) -> None:
        for way in ("framesent", "framereceived"):
            socket.on(way, lambda frame: sizes.append(len(frame)))

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, new_app() as app:
        flags = capture_flags(sound, Path(folder, "played.wav"))
        with closing(launch_chromium(playwright, flags=flags)) as browser:
            options = {"host": "127.0.0.1", "permissions": ["microphone"], "scripts": [_STOPWATCH]}
            tab = Tab(browser, app.port, path="/settings", **options)
            tab.page.on("websocket", count)
            tab.reload()
            tab.let_time_pass(5)  # the instruments are being decoded
            tab.tap("Use the microphone")
            tab.see("No note")
            tab.page.mouse.wheel(0, 200)
            sizes.clear()
            tab.let_time_pass(len(sound) / RATE + 1)
            log = tab.page.evaluate("log")
    stamps, seconds = np.array(log["captured"]).T
    reports = [json.loads(frame) for frame in log["sent"]]
    for report in reports:
        report["at"] = _CLICK_AT + float(np.interp(report["now"], stamps + log["ahead"], seconds))
    return reports, sum(sizes)
