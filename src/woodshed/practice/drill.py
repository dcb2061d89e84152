"""One person working through some questions. Each answer is saved before it is marked in sight."""

import time
from collections import deque
from collections.abc import Callable, Sequence

from woodshed.practice.questions import Mark, Question
from woodshed.practice.responses import SHOWN, TIMED_OUT
from woodshed.store.answers import Answer, add_answer
from woodshed.store.database import Database

_LONGEST_THOUGHT = 120.0  # past this, they had walked away
_GAP_BEFORE_A_REPEAT = 4


class Drill:
    """A missed question comes once more, a little later. That is not a first try."""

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
        self.total = len(questions)
        self.results = [bool(correct) for (correct,) in self._saved_first_tries()][: self.total]
        self.missed = [q for q, right in zip(questions, self.results, strict=False) if not right]
        self._queue = deque((question, False) for question in questions[len(self.results) :])
        self.mark: Mark | None = None
        self._tried = self._hinted = False
        self._seconds_used = 0.0  # when the question last went out of sight
        self.start_clock()

    @property
    def question(self) -> Question:
        return self._queue[0][0]

    @property
    def is_repeat(self) -> bool:
        return self._queue[0][1]

    @property
    def number(self) -> int:
        return len(self.results) + self.is_first_try

    @property
    def right(self) -> int:
        return sum(self.results)

    @property
    def finished(self) -> bool:
        return not self._queue

    @property
    def is_first_try(self) -> bool:
        return not (self.finished or self.is_repeat or self._tried)

    @property
    def shows_hint(self) -> bool:
        return self._hinted or self.help == "learn"

    @property
    def seconds_left(self) -> float | None:
        """Only a first try is timed."""
        if not self.timer or not self.is_first_try:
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
        if self._tried:
            self._queue.popleft()
            self._tried = False
            self._ask()
            self.on_change()

    def start_clock(self) -> None:
        """For when the question comes into sight."""
        self.asked_at = time.monotonic() - self._seconds_used

    def stop_clock(self) -> None:
        """So that lost Wi-Fi costs no time, and a reload gains none."""
        self._seconds_used = time.monotonic() - self.asked_at

    def _ask(self) -> None:
        self.mark, self._hinted, self._seconds_used = None, False, 0.0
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
        self.mark, self._tried = mark, True
        self.on_change()
        return mark

    def _count(self, correct: bool) -> None:
        self.results.append(correct)
        if not correct:
            self.missed.append(self.question)
            if len(self._queue) > 1:  # at once, it would only be copied
                self._queue.insert(1 + _GAP_BEFORE_A_REPEAT, (self.question, True))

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
