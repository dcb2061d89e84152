"""An activity on the projector, in which everyone answers the same question at once."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from woodshed.classroom.activity import Activity, Surroundings
from woodshed.classroom.roll import Student
from woodshed.games.verdict import Verdict
from woodshed.play.table import StaleViewError
from woodshed.store.answers import Answer, add_answer
from woodshed.store.meetings import SavedActivity, answers_to

_LAST_CALL = 1.0  # seconds after the last answer, for that student to see it go in
_READING_TIME = 8  # for which an answer stays up, where there is a timer


class Phase(StrEnum):
    ASKING = "asking"
    SHOWING = "showing"  # the answer
    BETWEEN = "between"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Vote:
    response: str
    correct: bool


class Quiz(Activity):
    """The teacher sets the pace. With a timer it runs by itself."""

    def __init__(self, around: Surroundings, saved: SavedActivity) -> None:
        super().__init__(around, saved)
        self.recount()
        self._since = self._answered_at = self._paused_at = around.clock()

    @property
    def number(self) -> int:
        return int(self._state.get("number", 1))

    @property
    def phase(self) -> Phase:
        return Phase(self._state.get("phase", Phase.ASKING))

    @property
    def finished(self) -> bool:
        return self.phase == Phase.OVER

    @property
    def seconds_left(self) -> float | None:
        if self.setup.timer is None or self.phase != Phase.ASKING:
            return None
        return max(0, self.setup.timer - self._elapsed)

    def mark(self, response: str) -> Verdict:
        """Raises if it is no answer to this question at all."""
        raise NotImplementedError

    def recount(self) -> None:
        super().recount()
        given = answers_to(self._database, self.id, self.number)
        self.votes = {person: Vote(response, bool(right)) for person, response, right in given}

    def yet_to_answer(self) -> list[Student]:
        return [s for s in self._roll.students.values() if s.online and s.id not in self.votes]

    def spread(self) -> list[tuple[Vote, int]]:
        """How many gave each answer, the commonest first."""
        return Counter(self.votes.values()).most_common()

    def answer(self, student: Student, number: int, response: str) -> None:
        self.check_open()
        if (number, self.phase) != (self.number, Phase.ASKING) or student.id in self.votes:
            raise StaleViewError("That question has been answered")
        verdict = self.mark(response)
        answer = Answer(
            person_id=student.id,
            game_id=None,
            move_number=number,
            skill=verdict.skill,
            candidates=verdict.chords,
            response=response,
            correct=verdict.correct,
            first_try=True,
            help=self.help_for(student),
            seconds=round(self._elapsed, 3),
            activity_id=self.id,
        )
        add_answer(self._database, answer)
        self.votes[student.id] = Vote(response, verdict.correct)
        self._answered_at = self._around.clock()
        student.pages.tell()

    def step(self, number: int, phase: Phase) -> None:
        """Shows the answer, or goes on. It names where it is from, so a double tap counts once."""
        if self.ended or (number, phase) != (self.number, self.phase):
            return
        if phase == Phase.ASKING:
            self._show_answer()
        elif phase != Phase.OVER:
            self._go_on()

    def tick(self) -> None:
        if self.phase == Phase.ASKING:
            settled = self._around.clock() - self._answered_at >= _LAST_CALL
            if self.seconds_left == 0 or (self.votes and settled and not self.yet_to_answer()):
                self._show_answer()
        elif self.phase == Phase.SHOWING and self.setup.timer and self._elapsed >= _READING_TIME:
            self._go_on()

    def pause(self, paused: bool) -> None:
        if paused:
            self._paused_at = self._around.clock()
        elif self.paused:
            self._since += self._around.clock() - self._paused_at
        super().pause(paused)

    @property
    def _elapsed(self) -> float:
        return (self._paused_at if self.paused else self._around.clock()) - self._since

    def _show_answer(self) -> None:
        self._enter(Phase.SHOWING)

    def _go_on(self) -> None:
        raise NotImplementedError

    def _enter(self, phase: Phase, **changes: object) -> None:
        self._save(phase=phase, number=self.number + (phase == Phase.ASKING), **changes)
        if phase == Phase.ASKING:
            self.votes = {}
        self._since = self._paused_at = self._around.clock()
        self._around.tell_everyone()
