"""Looks back over a game: its turns, each person's accuracy, and their misses."""

from dataclasses import dataclass
from typing import Any

from woodshed.games.catalogue import kind_of
from woodshed.games.record import Record
from woodshed.games.verdict import Verdict
from woodshed.play.table import TIMED_OUT, Table


@dataclass(frozen=True, slots=True)
class Miss:
    seat: int
    view: Any  # what they were looking at
    response: str
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Summary:
    first_tries: dict[int, tuple[int, int]]  # by seat: how many were right, out of how many
    misses: tuple[Miss, ...]


def positions(record: Record) -> list[Any]:
    """The game before each move as the player to move saw it, and then as it stands."""
    game = kind_of(record).start(record)
    views = []
    for move in record.moves:
        views.append(game.view(game.to_play))
        game.play(move)
    return [*views, game.view(None)]


def summarise(table: Table) -> Summary:
    answers, views = table.answers(), positions(table.record)
    judge = kind_of(table.record).judge_for(table.record)
    first_tries = {}
    for number, seat in enumerate(table.seats):
        if marks := [a.correct for a in answers if a.person_id == seat.person_id and a.first_try]:
            first_tries[number] = (sum(marks), len(marks))
    misses = []
    wrong = dict.fromkeys((a.move_number, a.response) for a in answers if not a.correct)
    for number, response in wrong:
        view = views[number - 1]
        if response == TIMED_OUT:
            misses.append(Miss(view.seat, view, response, Verdict(False, "", (), "Time ran out.")))
        elif verdict := judge(view, response):
            misses.append(Miss(view.seat, view, response, verdict))
    return Summary(first_tries, tuple(misses))
