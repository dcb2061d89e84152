"""The site's responses beside the server's: an answer's mark, a tap's sound, and a hard bot.

Headless Chromium plays at a phone's size and at 127.0.0.1, with animations on and its storage on
disk. A mark is timed from the Enter key until a screen reader could find it, and a sound as in the
`tap` row. While three hard bots of Take the A Chord play, the page asks Python for an answer again
and again. On a share of a core only the browser is held back, so the server's Python is not.
"""

import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Playwright, sync_playwright

from benchmarks.playing import MARK_STOPWATCH, SOUND_STOPWATCH, set_up, spell_chords, time_cards
from benchmarks.results import Comparison, Figure, Result
from benchmarks.slow_device import SPEEDS, held_to
from support.driving import PHONE, Tab, launch_chromium
from support.running import RunningApp
from support.site import PublishedSite, RunningSite, SiteTab
from woodshed.play.plan import Plan, Player

_COUNTS = {None: 40, 0.25: 20}
_HARD_BOTS = Plan(game="take-the-a-chord", players=(Player("You"), *[Player(bot="hard")] * 3))
_KEEP_ASKING = """async () => {
  const main = new URL(document.querySelector("[name=main-script]").content, location);
  const {connection} = await import(main);
  let asked;
  const ask = () => { asked = performance.now(); connection.send("ping"); };
  window.waits = [];
  connection.on("pong", () => { waits.push(performance.now() - asked); setTimeout(ask, 50); });
  ask();
}"""


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = PublishedSite(Path(folder))
        for words, share in SPEEDS.items():
            ours, servers = (_responses(playwright, host, share) for host in (site, None))
            for work in ours:
                for name, rank in (("median", 50), ("95th percentile", 95)):
                    here, there = (float(np.percentile(it[work], rank)) for it in (ours, servers))
                    target = 1.5 if rank == 95 else None
                    yield Comparison(
                        f"{work}, {name}{words}", here, "ms", "the server", there, target
                    )
            waits = _waits_among_hard_bots(playwright, site, share)
            work = "Python's answer among hard bots"
            yield Figure(f"{work}, 95th percentile{words}", float(np.percentile(waits, 95)), "ms")
            yield Figure(f"{work}, longest{words}", max(waits), "ms", None if share else 200)


@contextmanager
def opened(playwright: Playwright, site: PublishedSite | None, plan: Plan | None = None):
    """The site, or else the server, with a tab on it that has loaded all that it will."""
    with ExitStack() as cleanup:
        folder = Path(
            cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        )
        set_up(folder / "data", plan)
        window = {"width": PHONE[0], "height": PHONE[1]}
        context = launch_chromium(playwright, folder / "profile", viewport=window)
        cleanup.enter_context(closing(context))
        options = {"context": context, "scripts": [SOUND_STOPWATCH, MARK_STOPWATCH]}
        if site:
            tab = SiteTab(None, host := RunningSite(site, folder / "data"), **options)
            tab.page.locator("html[data-offline][data-bytecode]").wait_for(state="attached")
        else:
            cleanup.callback((host := RunningApp(folder / "data")).stop)
            tab = Tab(None, host.port, host="127.0.0.1", **options)
        yield host, tab


def _responses(playwright: Playwright, site: PublishedSite | None, share: float | None):
    with opened(playwright, site) as (host, tab), held_to(share):
        tab.tap("Continue your game")
        sounds = time_cards(host, tab, _COUNTS[share])
        tab.tap("Back")
        tab.tap_in_more("Practice")
        tab.tap(re.compile("^Spell it"))
        list(spell_chords(tab, _COUNTS[share]))
        return {"An answer to its mark": tab.page.evaluate("marks"), "A tap to its sound": sounds}


def _waits_among_hard_bots(playwright: Playwright, site: PublishedSite, share: float | None):
    with opened(playwright, site, _HARD_BOTS) as (_, tab), held_to(share):
        tab.tap("Continue your game")
        tab.button("Hint").wait_for()
        tab.page.evaluate(_KEEP_ASKING)
        for _ in range(6):
            tab.until(lambda: _skip_solo(tab) or tab.button("Hint").is_enabled())
            tab.tap("Hint")
            tab.tap(re.compile(", suggested$"))
            tab.let_time_pass(3)
        return tab.page.evaluate("waits")


def _skip_solo(tab: Tab) -> None:
    if tab.button("Skip").count():
        tab.tap("Skip")
