"""One person working through some questions. Each answer is saved before it is marked in sight."""

import time
from collections.abc import Callable, Sequence

from woodshed.practice.questions import Mark, Question
from woodshed.practice.responses import SHOWN, TIMED_OUT
from woodshed.store.answers import Answer, add_answer
from woodshed.store.database import Database

_LONGEST_THOUGHT = 120.0  # past this, they had walked away
_GAP_BEFORE_A_REPEAT = 4


class Drill:
    """A missed question comes once more, a little later, to be answered from memory."""

    def __init__(
        self,
        database: Database,
        person_id: int,
        questions: Sequence[Question],
        help: str = "chart",
        timer: int | None = None,
        activity_id: int | None = None,
    ) -> None:
        """In a class's activity, it takes up where the saved answers leave off."""
        self._database, self.person_id, self._activity_id = database, person_id, activity_id
        self.help, self.timer = help, timer
        self.gate: Callable[[], None] = lambda: None  # may raise, to hold the drill
        self.on_change: Callable[[], None] = lambda: None
        self._queue = [(question, False) for question in questions]  # and whether it is a repeat
        self.results: list[bool] = []  # of first tries
        self.missed: list[Question] = []
        self.mark: Mark | None = None
        self._index, self._hinted = 0, False
        for (correct,) in self._saved_first_tries():
            if not self.finished:
                self._count(bool(correct))
                self._index += 1
        self.start_clock()

    @property
    def question(self) -> Question:
        return self._queue[self._index][0]

    @property
    def number(self) -> int:
        return min(self._index + 1, self.total)

    @property
    def total(self) -> int:
        return len(self._queue)

    @property
    def right(self) -> int:
        return sum(self.results)

    @property
    def finished(self) -> bool:
        return self._index >= self.total

    @property
    def is_first_try(self) -> bool:
        return len(self.results) == self._index

    @property
    def shows_hint(self) -> bool:
        return self._hinted or self.help == "learn"

    @property
    def seconds_left(self) -> float | None:
        """Only a first try is timed."""
        if not self.timer or self.finished or not self.is_first_try:
            return None
        return max(0.0, self.asked_at + self.timer - time.monotonic())

    def answer(self, response: str) -> Mark | None:
        """None if the question is not open, as at the second tap of two."""
        return self.settle(lambda question: question.mark(response))

    def give_up(self, response: str = SHOWN) -> Mark | None:
        late = "Time is up. " if response == TIMED_OUT else ""
        return self.settle(lambda asked: Mark(False, late + asked.solution, response, asked.chord))

    def try_again(self, with_hint: bool = False) -> None:
        self.gate()
        if self.mark and not self.mark.correct:
            hinted = self._hinted or (with_hint and self.help != "test")
            self._ask()
            self._hinted = hinted
            self.on_change()

    def next(self) -> None:
        self.gate()
        if not self.finished and not self.is_first_try:
            self._index += 1
            self._ask()
            self.on_change()

    def start_clock(self) -> None:
        """For when the question comes into sight."""
        self.asked_at = time.monotonic()

    def _ask(self) -> None:
        self.mark, self._hinted = None, False
        self.start_clock()

    def settle(self, judge: Callable[[Question], Mark]) -> Mark | None:
        self.gate()
        if self.finished or self.mark:
            return None
        mark = judge(self.question)
        save_mark(
            self._database,
            self.person_id,
            self.question.skill,
            mark,
            self.is_first_try,
            time.monotonic() - self.asked_at,
            "learn" if self.shows_hint else self.help,
            self._activity_id,
        )
        if self.is_first_try:
            self._count(mark.correct)
        self.mark = mark
        self.on_change()
        return mark

    def _count(self, correct: bool) -> None:
        self.results.append(correct)
        question, is_repeat = self._queue[self._index]
        if not (correct or is_repeat):
            self.missed.append(question)
            self._queue.insert(self._index + 1 + _GAP_BEFORE_A_REPEAT, (question, True))

    def _saved_first_tries(self) -> list[tuple[int]]:
        if self._activity_id is None:
            return []
        return self._database.read(
            "SELECT correct FROM answers WHERE activity_id = ? AND person_id = ? AND first_try"
            " ORDER BY id",
            *(self._activity_id, self.person_id),
        )


def save_mark(
    database: Database,
    person_id: int,
    skill: str,
    mark: Mark,
    first_try: bool,
    seconds: float,
    help: str = "chart",
    activity_id: int | None = None,
) -> None:
    answer = Answer(
        person_id=person_id,
        game_id=None,
        move_number=None,
        skill=skill,
        candidates=(mark.chord.symbol,),
        response=mark.response,
        correct=mark.correct,
        first_try=first_try,
        help=help,
        seconds=min(_LONGEST_THOUGHT, seconds),
        activity_id=activity_id,
    )
    add_answer(database, answer)
