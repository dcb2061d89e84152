"""One person's progress. Only unaided first tries count, but any answer keeps a streak going."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from woodshed.practice.registry import BASIC_DRILLS, DRILLS
from woodshed.progress.days import DAY, Streak, midnight, streak_of
from woodshed.progress.tally import Tally
from woodshed.progress.wording import NO_ANSWERS, plain_response, saved_chord
from woodshed.store.database import Database
from woodshed.store.marks import UnaidedAnswers
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES, ChordType
from woodshed.theory.notes import Note
from woodshed.theory.roots import common_roots

_PLACES = {chord_type.name: place for place, chord_type in enumerate(CHORD_TYPES)}
LATEST_TRIES = 10  # of each chord, so that the map shows what is known now
SPANS = {"days": 30, "weeks": 26, "months": 24}

_LATEST_MISSES = 300
_MOST_CONFUSIONS = 6


@dataclass(frozen=True, slots=True)
class Cell:
    """A square of the map."""

    chord: Chord
    tally: Tally


@dataclass(frozen=True, slots=True)
class Strip:
    """One type, on the roots that have been tried and on those that are usual for it."""

    type: ChordType
    cells: dict[Note, Cell]

    def by_pitch(self) -> list[list[Cell]]:
        """Upwards from C, as the current display writes them. F♯ and G♭ share a place."""
        places: list[list[Cell]] = [[] for _ in range(12)]
        for root in sorted(self.cells, key=lambda root: -root.accidental):
            places[root.as_written().pitch_class].append(self.cells[root])
        return places


def strips_of(tallies: Mapping[str, Tally]) -> list[Strip]:
    """An inversion counts with its chord."""
    strips: dict[str, Strip] = {}  # by name, since teachers' own types cannot be told by degrees
    for symbol, tally in tallies.items():
        if chord := saved_chord(symbol):
            if (name := chord.type.name) not in strips:
                strips[name] = _untried(chord.type)
            cells = strips[name].cells
            so_far = cells[chord.tonic].tally if chord.tonic in cells else Tally()
            cells[chord.tonic] = Cell(Chord(chord.tonic, chord.type), so_far + tally)
    order = sorted(strips, key=lambda name: (_PLACES.get(name, len(_PLACES)), name))
    return [strips[name] for name in order]


def _untried(chord_type: ChordType) -> Strip:
    roots = () if chord_type.is_own else common_roots(chord_type)
    return Strip(chord_type, {root: Cell(Chord(root, chord_type), Tally()) for root in roots})


@dataclass(frozen=True, slots=True)
class Confusion:
    """A wrong answer that a person has lately given to a chord."""

    chord: str
    response: str
    skill: str
    times: int


@dataclass(frozen=True, slots=True)
class PersonProgress:
    """All that the Progress screen shows."""

    streak: Streak
    week: Tally  # the last seven days
    chords: dict[str, Tally]
    periods: dict[date, Tally]  # by the day that each starts on
    confusions: tuple[Confusion, ...]


def overview_of(
    database: Database, person_id: int, today: date, skill: str | None = None, span: str = "days"
) -> PersonProgress:
    def between(first: date, end: date) -> Tally:
        return Tally(*answers.between(midnight(first), midnight(end)))

    until = midnight(today + DAY)  # an answer from a clock that was ahead waits for its day
    edges = [*_period_starts(today, span), today + DAY]
    off_the_map = [*BASIC_DRILLS, *(s for s, kind in DRILLS.items() if not kind.is_about_a_chord)]
    with database.snapshot() as reader:
        answers = UnaidedAnswers(reader, person_id, skill)
        return PersonProgress(
            streak=streak_of(reader, person_id, today),
            week=between(today - 6 * DAY, today + DAY),
            chords={
                chord: Tally(*counts)
                for chord, *counts in answers.by_chord(until, LATEST_TRIES, off_the_map)
            },
            periods={first: between(first, end) for first, end in pairwise(edges)},
            confusions=_confusions(answers.misses(until, _LATEST_MISSES)),
        )


def _period_starts(today: date, span: str) -> list[date]:
    ago = range(SPANS[span] - 1, -1, -1)
    if span == "months":
        months = (divmod(today.year * 12 + today.month - 1 - back, 12) for back in ago)
        return [date(year, month + 1, 1) for year, month in months]
    if span == "weeks":
        return [today - (today.weekday() + 7 * back) * DAY for back in ago]
    return [today - back * DAY for back in ago]


def _confusions(misses: list[tuple[str, str, str]]) -> tuple[Confusion, ...]:
    given = Counter(
        (chord, plain_response(response, asked), asked)
        for chord, response, asked in misses
        if response not in NO_ANSWERS and asked not in BASIC_DRILLS
    )
    return tuple(Confusion(*what, times) for what, times in given.most_common(_MOST_CONFUSIONS))
