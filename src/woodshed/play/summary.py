"""Looks back over a game of Squeeze: its turns, each person's accuracy, and their misses."""

from dataclasses import dataclass

from woodshed.games.record import Record
from woodshed.games.squeeze.chord_set import Target
from woodshed.games.squeeze.coach import judge
from woodshed.games.squeeze.records import start
from woodshed.games.squeeze.view import View
from woodshed.play.table import Table


@dataclass(frozen=True, slots=True)
class Miss:
    seat: int
    view: View  # what they were looking at
    response: str
    explanation: str
    chord: Target


@dataclass(frozen=True, slots=True)
class Summary:
    first_tries: dict[int, tuple[int, int]]  # by seat: how many were right, out of how many
    misses: tuple[Miss, ...]


def positions(record: Record) -> list[View]:
    """The game before each move as the player to move saw it, and then as it stands."""
    game = start(record)
    views = []
    for move in record.moves:
        views.append(game.view(game.to_play))
        game.play(move)
    return [*views, game.view(None)]


def summarise(table: Table) -> Summary:
    answers, views = table.answers(), positions(table.record)
    seat_of = {seat.person_id: n for n, seat in enumerate(table.seats) if not seat.bot}
    first_tries = {}
    for person_id, seat in seat_of.items():
        marks = [a.correct for a in answers if a.person_id == person_id and a.first_try]
        first_tries[seat] = (sum(marks), len(marks))
    misses = []
    for number, response in dict.fromkeys(
        (a.move_number, a.response) for a in answers if not a.correct
    ):
        view = views[number - 1]
        if view.seat is not None and (verdict := judge(view, response)):
            chord = view.rules.chords.named(verdict.example or verdict.chords[0])
            misses.append(Miss(view.seat, view, response, verdict.explanation, chord))
    return Summary(first_tries, tuple(misses))
