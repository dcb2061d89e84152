"""This page's place at a Squeeze table: whose cards it shows, and what their taps do."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from woodshed.games.squeeze.cards import DRAW, PASS, WILDS
from woodshed.games.squeeze.events import Completed, Played
from woodshed.games.squeeze.view import View
from woodshed.games.verdict import Verdict
from woodshed.music.squeeze import turn_phrase
from woodshed.play.table import StaleViewError, Table
from woodshed.store.database import StoreError
from woodshed.theory.notes import Note
from woodshed.ui.visit import Screen, Visit

# Seconds that a bot waits: after a draw or a pass, after a card, and after a chord is struck.
PAUSES = {"relaxed": (1.1, 1.8, 2.2), "brisk": (0.45, 0.95, 1.3), "fast": (0.12, 0.5, 0.6)}
_RETRY_SECONDS = 5


class Sitting(Screen):
    def __init__(self, visit: Visit, table: Table) -> None:
        super().__init__(visit)
        self.table = table
        self.lingering = False
        self.miss: Verdict | None = None
        self.fresh: str | None = None  # the card just drawn
        self.picked: str | None = None  # a card that still needs its name
        self.picked_as: str | None = None  # the pitch card that a picked wild stands for
        self._people = [number for number, seat in enumerate(table.seats) if not seat.bot]
        self._unwatch: Callable[[], None] | None = None
        self._pacing: asyncio.Task[None] | None = None
        self._look(self._only_person)

    @property
    def my_turn(self) -> bool:
        return bool(self.view.legal)

    @property
    def hidden_seat(self) -> int | None:
        """The person whose turn it is, if the device has yet to be passed to them."""
        seat = self.view.to_play
        return seat if seat in self._people and seat != self.seat else None

    @property
    def help(self) -> str:
        turn = self.view.to_play
        seat = turn if turn in self._people else next(iter(self._people), 0)
        return self.table.seats[seat or 0].help

    def enter(self) -> None:
        self._unwatch = self.table.watch(lambda: self.visit.soon(self._catch_up))
        self.lingering = False
        self._look(self._only_person)
        if token := self._token:
            self.table.start_clock(token)
        self._pace(pause=1.0)

    def leave(self) -> None:
        if self._unwatch:
            self._unwatch()
        self._unwatch = None

    def reveal(self) -> None:
        if (seat := self.hidden_seat) is not None:
            self._look(seat)
            self.table.start_clock(self.table.seats[seat].token)

    def pick(self, card: str) -> None:
        if not self.my_turn or card not in self.view.hand:
            return
        needs_name = self.view.one_short if card in WILDS else self.view.rules.options.naming
        if needs_name:
            self.picked, self.miss = card, None
        else:
            self.submit(card)

    def pick_pitch(self, card: str) -> None:
        if self.view.rules.options.naming:
            self.picked_as = card
        else:
            self.name_it(card)

    def name_it(self, name: Note | str) -> None:
        if self.picked:
            self.submit(f"{self.picked}={name}" if self.picked in WILDS else str(name))

    def put_back(self) -> None:
        self.picked = self.picked_as = None

    def sit_out(self) -> None:
        if self.my_turn:
            self.submit(DRAW if self.view.stock and not self.view.drawn else PASS)

    def submit(self, move: str) -> None:
        if not (token := self._token):
            return
        self.put_back()
        with suppress(StaleViewError):  # a double tap, or a move from another tab
            verdict = self.table.play(token, move, self._version)
            if verdict and not verdict.correct:
                self.miss, self.lingering = verdict, False

    @property
    def _only_person(self) -> int | None:
        return self._people[0] if len(self._people) == 1 else None

    @property
    def _token(self) -> str | None:
        return None if self.seat is None else self.table.seats[self.seat].token

    def _look(self, seat: int | None) -> None:
        self.seat: int | None = seat
        self.view: View = self.table.view(self._token)
        self._version = self.table.version
        self.miss = None
        self.put_back()

    def _catch_up(self) -> None:
        if self._version == self.table.version or not self._unwatch:
            return
        before = self.view
        still_mine = self.seat == self.table.to_play
        self._look(self.seat if still_mine else self._only_person)
        if self.view.hand != before.hand:
            gained = list((Counter(self.view.hand) - Counter(before.hand)).elements())
            self.fresh = gained[0] if len(gained) == 1 else None
        events = self.view.events[len(before.events) :]
        phrase = turn_phrase(events, self.view.rules.chords)
        self.visit.sound.play(phrase)
        after_pass, after_card, after_chord = PAUSES[self.visit.studio.settings.speed]
        self.lingering = any(isinstance(event, Completed) for event in events)
        if self.lingering:
            self._pace(phrase.last_strike + after_chord)
        else:
            self._pace(after_card if any(isinstance(e, Played) for e in events) else after_pass)

    def _pace(self, pause: float) -> None:
        if self._pacing:
            self._pacing.cancel()
        self._pacing = self.visit.start(self._carry_on(pause))

    async def _carry_on(self, pause: float) -> None:
        await asyncio.sleep(pause)
        self.lingering = False
        while self.table.bot_to_play and self._version == self.table.version:
            try:
                await self.table.play_bot()
            except StoreError as error:
                self.visit.tell(f"{error}. The game will go on when it can be saved.")
                await asyncio.sleep(_RETRY_SECONDS)
