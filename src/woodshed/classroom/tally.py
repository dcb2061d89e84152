"""Running totals of an activity's answers."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from woodshed.store.database import Database
from woodshed.store.meetings import answers_since


@dataclass(slots=True)
class Marks:
    right: int = 0  # these three count first tries
    asked: int = 0
    streak: int = 0
    misses_running: int = 0  # this counts every try


@dataclass(slots=True)
class ChordMarks:
    asked: int = 0
    missed: int = 0
    given: Counter[tuple[str, str]] = field(default_factory=Counter)  # wrong skills and responses


class Tally:
    """It reads only the answers that are new, and only when it is asked."""

    def __init__(self, database: Database, activity_id: int) -> None:
        self._database, self._activity_id, self._last = database, activity_id, 0
        self._students: defaultdict[int, Marks] = defaultdict(Marks)
        self._chords: defaultdict[str, ChordMarks] = defaultdict(ChordMarks)

    def students(self) -> defaultdict[int, Marks]:
        self._catch_up()
        return self._students

    def most_missed(self, most: int) -> list[tuple[str, ChordMarks]]:
        self._catch_up()
        missed = [item for item in self._chords.items() if item[1].missed]
        return sorted(missed, key=lambda item: (-item[1].missed, item[1].asked))[:most]

    def _catch_up(self) -> None:
        for row in answers_since(self._database, self._activity_id, self._last):
            self._last, person, skill, chord, response, correct, first_try = row
            marks = self._students[person]
            marks.misses_running = 0 if correct else marks.misses_running + 1
            if not first_try:
                continue
            marks.asked += 1
            marks.right += correct
            marks.streak = marks.streak + 1 if correct else 0
            if chord is not None:
                self._chords[chord].asked += 1
                if not correct:
                    self._chords[chord].missed += 1
                    self._chords[chord].given[skill, response] += 1
