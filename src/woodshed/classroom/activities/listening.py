"""An ear drill from the projector's speakers, for a room without headphones."""

import secrets
from functools import cached_property
from random import Random

from woodshed.classroom.activities.activity import question_count
from woodshed.classroom.activities.drilling import SeededQuestions
from woodshed.classroom.activities.quiz import Phase, Quiz
from woodshed.classroom.attendance import Attendee
from woodshed.classroom.registry import Setup, SetupChoice
from woodshed.lessons.lesson import Lesson
from woodshed.play.game import Verdict
from woodshed.practice.questions import AnswerError, EarQuestion, HearQuestion
from woodshed.practice.registry import drills_for
from woodshed.theory.display import current_display, shown_as


class ListeningQuiz(Quiz):
    """A drill by ear, for the whole class at once."""

    @classmethod
    def choices(cls, setup: Setup, lesson: Lesson, headphones: bool) -> list[SetupChoice]:
        titles = {skill: kind.title for skill, kind in drills_for(lesson).items() if kind.by_ear}
        which = SetupChoice("drill", "Drill", titles, _skill_in(setup, lesson))
        return [*[which] * (len(titles) > 1), question_count(setup)]

    @property
    def skill(self) -> str:
        return self._skill

    @property
    def question(self) -> EarQuestion:
        asked = self._questions[self.number - 1]
        assert isinstance(asked, EarQuestion)
        if not (isinstance(asked, HearQuestion) and self._has_one_type):
            return asked
        # It would have the same answer every time.
        chance = Random(f"{self._state['seed']}/type/{self.number}")
        return HearQuestion(asked.chord_for(chance.choice(asked.choices)), asked.choices)

    def for_students(self) -> dict[str, str]:
        """Each response, and what it is called."""
        return self.question.options

    def help_for(self, student: Attendee) -> str:
        """There is none to give."""
        return "test"

    def questions_left(self, student: Attendee) -> int:
        return self.setup.questions - self.number + (self.phase == Phase.ASKING)

    def prepare(self) -> None:
        super().prepare()
        self._save(seed=secrets.randbits(32))

    def mark(self, response: str) -> Verdict:
        if response not in self.for_students():
            raise AnswerError("Choose one of the answers")
        with shown_as(self.question.display(current_display())):
            mark = self.question.mark(response)
        return Verdict(mark.correct, self.skill, (mark.chord.symbol,), mark.reason, mark.chord)

    @cached_property
    def _skill(self) -> str:
        return _skill_in(self.setup, self.lesson)

    @cached_property
    def _questions(self) -> SeededQuestions:
        return SeededQuestions(
            self.lesson, self.skill, self.setup.questions, str(self._state["seed"])
        )

    @cached_property
    def _has_one_type(self) -> bool:
        return len({chord.type for chord in self.lesson.chords}) == 1

    def _go_on(self) -> None:
        self._enter(Phase.ASKING if self.number < self.setup.questions else Phase.OVER)


def _skill_in(setup: Setup, lesson: Lesson) -> str:
    """The drill that was chosen, if it is by ear, and otherwise the lesson's first that is."""
    by_ear = [skill for skill, kind in drills_for(lesson).items() if kind.by_ear]
    return setup.drill if setup.drill in by_ear else by_ear[0]
