"""Time and memory over ten times a usual sitting: 40 games on one page, beside the first 4.

The real app runs with its pauses cut short. A page with no browser plays the two games in turn,
each on the next lesson of the course. Time is the app's processor time, bots included, and memory
is the resident sets of its processes, added up.
"""

import asyncio
import re
import tempfile
from contextlib import closing, suppress
from itertools import cycle
from pathlib import Path
from random import Random

import psutil

from benchmarks.hurried_app import COMMAND
from benchmarks.results import Comparison, Figure
from support.running import RunningApp
from support.wire import Device
from woodshed.lessons.library import Library
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.games import load_game

USUAL, GAMES = 4, 40
# In order of preference.
_MOVES = ("^Skip|^Next round", "^Call it", ", fits$", "^No card fits|^Play (?!again)")


class Player:
    def __init__(self, page):
        self._page, self._chance = page, Random(0)

    async def play(self, lesson, game):
        page = self._page
        await page.go(f"/lessons/{lesson.key}")
        await page.see("^Duplicate")
        await page.tap(f"^Play {game}")
        await page.until(lambda: not page.shows("^Duplicate"))
        while await page.until(lambda: self._choices() or page.button("^Play again")):
            if page.button("^Play again"):
                return
            await self._move()

    def _choices(self):
        buttons = self._page.buttons()
        matches = ([label for label in buttons if re.search(move, label)] for move in _MOVES)
        return [buttons[label] for label in next(filter(None, matches), ())]

    async def _move(self):
        page, before = self._page, self._page.labels()
        await page.event(self._chance.choice(self._choices()), "click")
        with suppress(TimeoutError):  # the same wrong card twice changes nothing
            await asyncio.wait_for(page.until(lambda: page.labels() != before), 0.1)


def reading(app):
    """With its children, which hold the MIDI ports."""
    seconds = megabytes = 0
    for process in (app, *app.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:2])
            megabytes += process.memory_info().rss / 1e6
    return seconds, megabytes


async def sitting(app):
    """The app's processor seconds and megabytes, at the start and after each game."""
    process, device = psutil.Process(app.process.pid), Device(app)
    page = await device.open(size=(1366, 768))
    player = Player(page)
    lessons, games = cycle(Library().entries()), cycle(("Squeeze", "Take the A Chord"))
    readings = []
    for number in range(GAMES + 1):
        if number:
            await asyncio.wait_for(player.play(next(lessons), next(games)), 120)
        readings.append(reading(process))
    await page.close()
    return readings


def measure():
    with tempfile.TemporaryDirectory() as folder:
        app = RunningApp(folder, command=COMMAND)
        try:
            seconds, megabytes = zip(*asyncio.run(sitting(app)), strict=True)
        finally:
            errors = app.stop()[1]
        assert "Traceback" not in errors, errors
        with closing(Database(Path(folder, FILE_NAME))) as database:
            moves = [len(load_game(database, n + 1).record.moves) for n in range(GAMES)]

    def each_move(first, last):
        return 1000 * (seconds[last] - seconds[first]) / sum(moves[first:last])

    usual, late = f"the first {USUAL}", GAMES - USUAL
    work = f"A move, in the last {USUAL} of {GAMES} games"
    yield Comparison(work, each_move(late, GAMES), "ms", usual, each_move(0, USUAL))
    work = f"Memory after {GAMES} games ({sum(moves):,} moves)"
    yield Figure(work, megabytes[-1], "MB", at_most=250)
    yield Comparison("The same", megabytes[-1], "MB", usual, megabytes[USUAL])
    growth = (megabytes[-1] - megabytes[-11]) / 10
    yield Figure("Growth in memory for each of the last 10 games", growth, "MB")
