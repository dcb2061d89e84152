"""From a tap on a card until its sound starts in the page, beside a bare Flet button.

Headless Chromium plays Squeeze against a bot, at a phone's size, on a server that has just
started, so that most chords are heard for the first time. The baseline is a page with one button,
which replays a WAV that it has loaded. Each is timed in the page, 100 times with animations and 100
without, from the pointer's release until the audio element says that it is playing.
"""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import sync_playwright

from benchmarks.results import CannotMeasureError, Comparison, Result
from tests.browser.driving import PHONE, Tab, chromium_path, launch_chromium
from tests.fifths import pitch_class
from tests.running import RunningApp
from woodshed.games.catalogue import replay
from woodshed.games.record import parse_record
from woodshed.lessons.library import Library
from woodshed.music.chords import struck
from woodshed.play.club import Club
from woodshed.play.plan import Plan, Player
from woodshed.sound.wav import wav_bytes
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.settings import Settings, save_settings

_TAPS = 100  # with fewer, one or two slow ones decide the 95th percentile
_PATIENCE = 900
_STOPWATCH = """(() => {
  window.delays = [];
  let tapped = null;
  addEventListener("pointerup", (event) => {
    const sounds = /^(Play (?!again|wild)|Call it|Hear it again)/.test(event.target.textContent);
    tapped = sounds ? event.timeStamp : null;
  }, true);
  const play = HTMLMediaElement.prototype.play;
  HTMLMediaElement.prototype.play = function () {
    const started = play.call(this), since = tapped;
    tapped = null;
    if (since) started.then(() => delays.push(performance.now() - since), () => {});
    return started;
  };
})();"""


def measure() -> Iterator[Result]:
    if not chromium_path():
        raise CannotMeasureError("install chromium")
    with sync_playwright() as playwright, closing(launch_chromium(playwright)) as browser:
        for work, motion in (("Tap to sound", "no-preference"), ("With reduced motion", "reduce")):
            with tempfile.TemporaryDirectory() as folder:
                open_tab = partial(
                    Tab, browser, size=PHONE, scripts=[_STOPWATCH], reduced_motion=motion
                )
                both = _cards(open_tab, Path(folder)), _bare_button(open_tab, Path(folder))
            for name, share, within in (("median", 50, None), ("95th percentile", 95, 2)):
                ours, bare = (float(np.percentile(delays, share)) for delays in both)
                yield Comparison(f"{work}, {name}", ours, "ms", "a bare button", bare, within)


def _cards(open_tab: Callable[..., Tab], folder: Path) -> list[float]:
    with closing(Database(folder / FILE_NAME)) as database:
        save_settings(database, Settings(speed="fast"))
        Club(database, Library(folder)).start(Plan(players=(Player("You"), Player(bot="easy"))))
    app = RunningApp(folder)
    try:
        tab = open_tab(app.port, path="/game/1")
        with closing(tab.context):
            deadline = time.monotonic() + _PATIENCE
            while len(tab.page.evaluate("delays")) < _TAPS:
                assert time.monotonic() < deadline, "The game came to a stop"
                _move(tab)
            return tab.page.evaluate("delays")
    finally:
        app.stop()


def _move(tab: Tab) -> None:
    """The first of these that can be tapped."""
    for label in ("^Play again", "^Call it", "^Play (?!wild).*, fits$", ", fits$", "^No card fits"):
        choices = tab.page.get_by_role("button", name=re.compile(label), disabled=False)
        if choices.count():
            tab.page.wait_for_timeout(500)  # the least that anyone takes to choose
            with suppress(PlaywrightError):  # the bot's move was still on its way
                choices.nth(_wilds_pitch(tab) if label == "^Call it" else 0).click(timeout=1000)
            break
    tab.page.wait_for_timeout(300)


def _wilds_pitch(tab: Tab) -> int:
    address = f"/records/{tab.page.url.rpartition('/')[2]}.json"
    record = parse_record(tab.page.evaluate("(at) => fetch(at).then((it) => it.text())", address))
    named = [move.partition("=")[2] for move in replay(record).legal_moves() if "=" in move]
    return pitch_class(named[0]) if named else 0


def _bare_button(open_tab: Callable[..., Tab], folder: Path) -> list[float]:
    (folder / "chord.wav").write_bytes(wav_bytes(struck((60, 64, 67))))
    command = [sys.executable, "-m", "benchmarks.bare_button", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            tab = open_tab(int(server.stdout.readline()))
            with closing(tab.context):
                for taps in range(1, _TAPS + 1):
                    tab.tap("Hear it again")
                    tab.wait_for_sounds(taps)
                return tab.page.evaluate("delays")
        finally:
            server.terminate()
