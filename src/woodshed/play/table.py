"""Runs one game for any mix of people and bots, and saves each move before it is shown."""

import asyncio
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from woodshed.errors import WoodshedError
from woodshed.games.catalogue import kind_of, replay
from woodshed.games.game import IllegalMoveError
from woodshed.games.verdict import Verdict
from woodshed.store.answers import Answer, add_answer, answers_in
from woodshed.store.database import Database
from woodshed.store.games import SavedGame, add_moves

TIMED_OUT = "timed out"  # the response that is saved for it


class RefusedError(WoodshedError):
    """The move is not this person's to make."""


class StaleViewError(RefusedError):
    pass


class Table:
    def __init__(
        self, database: Database, saved: SavedGame, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.id, self.title, self.seats = saved.id, saved.title, saved.seats
        self.record = saved.record
        self._database, self._clock = database, clock
        self._game, kind = replay(saved.record), kind_of(saved.record)
        self.bots, self._judge = kind.bots, kind.judge_for(saved.record)
        self._watchers: list[Callable[[], None]] = []
        self._asked_at = clock()
        self._tried = any(a.move_number > self.version for a in self.answers())

    @property
    def version(self) -> int:
        """The number of moves made. A move names the version that its player was looking at."""
        return len(self.record.moves)

    @property
    def to_play(self) -> int | None:
        return self._game.to_play

    @property
    def timer(self) -> int | None:
        """Seconds for a person's turn."""
        seconds = self.record.setup.get("timer")
        return seconds if isinstance(seconds, int) else None

    @property
    def bot_to_play(self) -> bool:
        return self.to_play is not None and self.seats[self.to_play].bot is not None

    def view(self, token: str | None) -> Any:
        """What the token's seat may know. With no token, what an onlooker may."""
        return self._game.view(None if token is None else self._seat_of(token))

    def answers(self) -> list[Answer]:
        return answers_in(self._database, self.id)

    def watch(self, watcher: Callable[[], None]) -> Callable[[], None]:
        """Calls the watcher after each saved move, until the returned function is called."""
        self._watchers.append(watcher)
        return lambda: self._watchers.remove(watcher)

    def start_clock(self, token: str) -> None:
        """The player has only now seen their cards, so their answer is timed from here."""
        if self._seat_of(token) == self.to_play:
            self._asked_at = self._clock()

    def play(self, token: str, move: str, version: int) -> Verdict | None:
        """A person's move. A wrong answer is saved as a miss, and is not played."""
        seat = self._seat_to_play(token, version)
        verdict = self._judge(self._game.view(seat), move)
        answer = self._answer(seat, move, verdict) if verdict else None
        if answer and not answer.correct:
            add_answer(self._database, answer)
            self._tried, self._asked_at = True, self._clock()
        else:
            self._make((verdict and verdict.move) or move, answer)
        return verdict

    def time_out(self, token: str, version: int) -> None:
        """The timer has run out: that is a miss, and a sensible move is made for the person."""
        seat = self._seat_to_play(token, version)
        view = self._game.view(seat)
        move = self.bots["medium"](view, Random(version))
        try:
            verdict = self._judge(view, move)
        except IllegalMoveError:  # it had to be spelled, but no card was chosen to ask about
            verdict = None
        miss = self._answer(seat, TIMED_OUT, replace(verdict, correct=False)) if verdict else None
        self._make(move, miss)

    async def play_bot(self) -> None:
        """The bot whose turn it is thinks, off the event loop, and moves."""
        if self.to_play is None or (level := self.seats[self.to_play].bot) is None:
            return
        version = self.version
        chance = Random(f"{self.record.setup.get('bot_seed')}/{version}")
        view = self._game.view(self.to_play)
        move = await asyncio.to_thread(self.bots[level], view, chance)
        if version == self.version:
            self._make(move, None)

    def _make(self, move: str, answer: Answer | None) -> None:
        game = self._game.copy()
        moves = [game.play(move)]
        while forced := game.forced_move():
            moves.append(game.play(forced))
        with self._database.transaction():
            add_moves(self._database, self.id, self.version + 1, moves, game.to_play is None)
            if answer:
                add_answer(self._database, answer)
        self._game, self.record = game, replace(self.record, moves=(*self.record.moves, *moves))
        self._tried, self._asked_at = False, self._clock()
        for watcher in self._watchers.copy():
            watcher()

    def _answer(self, seat: int, move: str, verdict: Verdict) -> Answer:
        sitter = self.seats[seat]
        assert sitter.person_id is not None
        return Answer(
            person_id=sitter.person_id,
            game_id=self.id,
            move_number=self.version + 1,
            skill=f"{self.record.game}-{verdict.skill}",
            candidates=verdict.chords,
            response=move,
            correct=verdict.correct,
            first_try=not self._tried,
            help=sitter.help,
            seconds=round(self._clock() - self._asked_at, 3),
        )

    def _seat_to_play(self, token: str, version: int) -> int:
        seat = self._seat_of(token)
        if version != self.version:
            raise StaleViewError("The game has moved on")
        if seat != self.to_play:
            raise RefusedError("It is not your turn")
        return seat

    def _seat_of(self, token: str) -> int:
        for number, seat in enumerate(self.seats):
            if seat.bot is None and secrets.compare_digest(seat.token.encode(), token.encode()):
                return number
        raise RefusedError("You have no seat at this table")
