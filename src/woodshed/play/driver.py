"""Keeps a table going, with or without a page: it moves the bots and counts down the turns."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextvars import Context
from functools import partial
from typing import TYPE_CHECKING

from woodshed.games.catalogue import SQUEEZE
from woodshed.music.grooves import Feel
from woodshed.music.phrase import Phrase
from woodshed.music.solo import Solo
from woodshed.music.take_the_a_chord import solo_at
from woodshed.play.turn import Turn, squeeze_turn, take_turn
from woodshed.store.database import StoreError
from woodshed.store.settings import Settings

if TYPE_CHECKING:
    from woodshed.play.table import Table

_SETTLING_SECONDS, _RETRY_SECONDS = 1, 5


class Driver:
    """It runs while anyone wants it to, and the table is not paused."""

    def __init__(self, table: "Table", settings: Callable[[], Settings]) -> None:
        self.settings = settings
        self.listeners: set[Callable[[str], None]] = set()  # told when a move cannot be saved
        self._table = table
        self._wanted_by: set[object] = set()
        self._turn, self._turn_version = Turn(), table.version
        self._version, self._bots_turn = table.version, table.bot_to_play
        self._moved_at = self._started_at = 0.0
        self._rest: float | None = None  # from that move; None is as long as its turn takes
        self._allowed = float(table.timer or 0)  # seconds of the turn that are not yet spent
        self._deadline: float | None = None
        self._task: asyncio.Task[None] | None = None
        self._solo: tuple[object, asyncio.Future[Solo]] | None = None

    @property
    def turn(self) -> Turn:
        """The latest move. It is worked out once, for every page and for the driver."""
        table = self._table
        if self._turn_version != table.version:
            view, since, settings = table.view(None), table.events_before, self.settings()
            if table.record.game == SQUEEZE:
                self._turn = squeeze_turn(view, since, settings.speed)
            else:
                feel = Feel(settings.groove, settings.tempo)
                self._turn = take_turn(view.events, since, table.harmony, settings.speed, feel)
            self._turn_version = table.version
        return self._turn

    def turn_with_solo(self) -> Phrase:
        """All that the latest move sounds like, for an output that has no page."""
        turn, table, settings = self.turn, self._table, self.settings()
        if turn.improvisation is None:
            return turn.phrase
        feel = Feel(settings.groove, settings.tempo)
        solo = solo_at(table.view(None).events, turn.improvisation, table.harmony, feel)
        return turn.phrase.under(solo.phrase.later(turn.seconds))

    async def solo(self, index: int, feel: Feel) -> Solo:
        """For the improvisation at that place among the events. All pages share it."""
        table = self._table
        asked = (index, feel, table.harmony.solos)
        if not self._solo or self._solo[0] != asked:
            compose = partial(solo_at, table.view(None).events, index, table.harmony, feel)
            self._solo = asked, asyncio.get_running_loop().run_in_executor(None, compose)
        return await asyncio.shield(self._solo[1])

    @property
    def seconds_left(self) -> int | None:
        """Of a person's turn, where there is a timer."""
        table = self._table
        if not table.timer or table.to_play is None or table.bot_to_play:
            return None
        return math.ceil(self._unspent)

    def start(self, wanted_by: object = None) -> None:
        if not self._wanted_by:
            self._started_at = time.monotonic()
        self._wanted_by.add(wanted_by)
        self.follow()

    def stop(self, wanted_by: object = None) -> None:
        self._wanted_by.discard(wanted_by)
        self.follow()

    def rest(self, seconds: float) -> None:
        """Play goes on that long from now, whether that is sooner or later than it would have."""
        self._halt()
        self._moved_at, self._rest = time.monotonic(), seconds
        self.follow()

    def follow(self) -> None:
        """The table calls this whenever it changes."""
        table = self._table
        moved = self._version != table.version
        if moved or self._bots_turn != table.bot_to_play:
            self._halt()
            self._version, self._bots_turn = table.version, table.bot_to_play
            self._allowed = float(table.timer or 0)
        if moved:
            self._moved_at, self._rest = time.monotonic(), None
        if not self._wanted_by or table.paused or table.to_play is None:
            self._halt()
        elif not self._task and (self._bots_turn or table.timer):
            # It is no page's work, so it must not keep one alive or follow one's display.
            self._task = asyncio.create_task(self._run(), context=Context())

    @property
    def _unspent(self) -> float:
        return self._allowed if self._deadline is None else self._deadline - time.monotonic()

    def _halt(self) -> None:
        self._allowed, self._deadline = max(0.0, self._unspent), None
        if self._task:
            self._task.cancel()
        self._task = None

    async def _run(self) -> None:
        rest = self.turn.seconds + self.turn.sequel if self._rest is None else self._rest
        ready_at = max(self._moved_at + rest, self._started_at + _SETTLING_SECONDS)
        await asyncio.sleep(ready_at - time.monotonic())
        if not self._bots_turn:
            self._deadline = time.monotonic() + self._allowed
            await asyncio.sleep(self._allowed)
        while True:  # until a move is made, which cancels it
            try:
                if self._bots_turn:
                    await self._table.play_bot()
                else:
                    self._table.time_out()
            except StoreError as error:
                for listener in self.listeners.copy():
                    listener(f"{error}. The game will go on when it can be saved.")
            except Exception:
                logging.getLogger("woodshed").exception("A table could not go on")
            await asyncio.sleep(_RETRY_SECONDS)
