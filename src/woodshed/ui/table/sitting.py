"""This page's place at a table: whose cards it shows, and when the bots may move."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

import flet as ft

from woodshed.games.verdict import Verdict
from woodshed.play.summary import Summary, summarise
from woodshed.play.table import StaleViewError, Table
from woodshed.store.database import StoreError
from woodshed.theory.display import Display
from woodshed.ui.table.layout import TableLayout
from woodshed.ui.table.status import status
from woodshed.ui.visit import Screen, Visit
from woodshed.ui.widgets.buttons import button
from woodshed.ui.widgets.words import counted

# Seconds that a bot waits: after a draw or a pass, after a card, and after a chord or a trick.
PAUSES = {"relaxed": (1.1, 1.8, 2.2), "brisk": (0.45, 0.95, 1.3), "fast": (0.12, 0.5, 0.6)}
Interlude = Coroutine[Any, Any, None]
_RETRY_SECONDS = 5
_View = TypeVar("_View")


class Sitting(Screen, Generic[_View]):
    def __init__(self, visit: Visit, table: Table) -> None:
        super().__init__(visit)
        self.table = table
        self.lingering = False  # a finished chord or trick stays a moment, to be read
        self.miss: Verdict | None = None
        self._people = [number for number, seat in enumerate(table.seats) if not seat.bot]
        self._unwatch: Callable[[], None] | None = None
        self._pacing: asyncio.Task[None] | None = None
        self._timing: asyncio.Task[None] | None = None
        self.time_left = ""
        self._look(self._only_person)

    def show_turn(self, before: _View) -> Interlude:
        """Sounds what has happened since that view, and returns what the bots must wait for."""
        raise NotImplementedError

    def words(self) -> tuple[str, str]:
        """What to do now, and what has just happened."""
        raise NotImplementedError

    def action(self) -> ft.Control:
        """The button for the next thing to do."""
        raise NotImplementedError

    def put_back(self) -> None:
        """Forgets a move that was half made."""

    @property
    def my_turn(self) -> bool:
        return self.seat is not None and self.seat == self._to_play and not self.paused

    @property
    def paused(self) -> bool:
        """Whether something on the screen must be dismissed before play goes on."""
        return False

    @property
    def waiting(self) -> bool:
        """Whether the timer should stand still, though the player could move."""
        return False

    @property
    def guided_move(self) -> str | None:
        """The one move that a tutorial wants."""
        return None

    @property
    def hidden_seat(self) -> int | None:
        """The person whose turn it is, if the device has yet to be passed to them."""
        return (
            self._to_play if self._to_play in self._people and self._to_play != self.seat else None
        )

    @property
    def help(self) -> str:
        seat = self._to_play if self._to_play in self._people else next(iter(self._people), 0)
        return self.table.seats[seat or 0].help

    @property
    def pauses(self) -> tuple[float, float, float]:
        return PAUSES[self.visit.studio.settings.speed]

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.table)

    def display(self) -> Display:
        """The display of whoever holds the device."""
        seat = self._to_play if self._to_play in self._people else self._only_person
        person = None if seat is None else self.table.seats[seat].person_id
        return self.visit.studio.display_for(person, self.table.record.setup.get("display"))

    def whose_turn(self) -> str:
        if self._to_play is None:
            return "That was the last card"
        name = self.table.record.players[self._to_play]
        if self._to_play not in self._people:
            return f"{name} is thinking"
        if self._to_play != self.seat:
            return f"Pass the device to {name}"
        return "Your turn" if name == "You" else f"{name}, your turn"

    def status(self, layout: TableLayout) -> ft.Control:
        if not self.miss:
            return status(layout, *self.words())
        chord = self.miss.example
        hear = partial(self.visit.sound.play_chord, chord) if chord else None
        return status(layout, "Not quite. Try again", self.miss.explanation, True, hear)

    def reveal_button(self) -> ft.Control:
        return button("Show my cards", self.visit.once(self.reveal), ft.Icons.VISIBILITY, True)

    def enter(self) -> None:
        self._unwatch = self.table.watch(lambda: self.visit.soon(self._catch_up))
        self.lingering = False
        self._look(self._only_person)
        self.pace(asyncio.sleep(1.0))

    def leave(self) -> None:
        if self._unwatch:
            self._unwatch()
        self._unwatch = None

    def press(self, key: str, shift: bool) -> None:
        actions = {"S": self.reveal, "Escape": self.put_back, "R": self.visit.sound.again}
        if key in actions:
            actions[key]()

    def reveal(self) -> None:
        if (seat := self.hidden_seat) is not None:
            self._look(seat)

    def submit(self, move: str) -> None:
        if not (token := self._token):
            return
        with suppress(StaleViewError):  # a second tap, or a move from another tab
            verdict = self.table.play(token, move, self._version)
            if verdict and not verdict.correct:
                self.miss, self.lingering = verdict, False

    def pace(self, interlude: Interlude) -> None:
        """Lets the bots play on once the interlude is over. It replaces any earlier one."""
        if self._pacing:
            self._pacing.cancel()
        self._pacing = self.visit.start(self._carry_on(interlude))
        self._pacing.add_done_callback(lambda _: interlude.close())

    def start_clock(self) -> None:
        if token := self._token:
            self.table.start_clock(token)

    @property
    def _only_person(self) -> int | None:
        return self._people[0] if len(self._people) == 1 else None

    @property
    def _token(self) -> str | None:
        return None if self.seat is None else self.table.seats[self.seat].token

    def _look(self, seat: int | None) -> None:
        self.seat: int | None = seat
        self.view: _View = self.table.view(self._token)
        self._version, self._to_play = self.table.version, self.table.to_play
        self.miss = None
        self.put_back()
        self.start_clock()
        if self._timing:
            self._timing.cancel()
        self.time_left = ""
        if self.table.timer and self._unwatch and self._token and seat == self._to_play:
            self._timing = self.visit.start(self._count_down(self._token, self.table.timer))

    async def _count_down(self, token: str, seconds: int) -> None:
        while seconds:
            self.time_left = f"{counted(seconds, 'second')} left"
            await asyncio.sleep(1)
            seconds -= not (self.paused or self.waiting or self.lingering)
        with suppress(StaleViewError):
            self.table.time_out(token, self._version)
            self.visit.tell("Time ran out, so a move was made for you.")

    def _catch_up(self) -> None:
        if self._version != self.table.version and self._unwatch:
            before, still_mine = self.view, self.seat == self.table.to_play
            self._look(self.seat if still_mine else self._only_person)
            interlude = None
            with self.visit.guard():  # a fault in the sound must not stop the game
                interlude = self.show_turn(before)
            self.pace(interlude or asyncio.sleep(1.0))

    async def _carry_on(self, interlude: Interlude) -> None:
        with self.visit.guard():
            await interlude
        self.lingering = False
        while self.table.bot_to_play and not self.paused and self._version == self.table.version:
            try:
                await self.table.play_bot()
            except StoreError as error:
                self.visit.tell(f"{error}. The game will go on when it can be saved.")
                await asyncio.sleep(_RETRY_SECONDS)
