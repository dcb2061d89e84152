"""A drill that each student works through at their own pace."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from pkgutil import resolve_name
from random import Random
from typing import overload

from woodshed.classroom.activities.activity import (
    Activity,
    ActivityHandle,
    RoomContext,
    question_count,
)
from woodshed.classroom.attendance import Attendee
from woodshed.classroom.registry import LISTENING, Setup, SetupChoice
from woodshed.lessons.lesson import Lesson
from woodshed.play.table import RefusedError
from woodshed.practice.drill import Drill
from woodshed.practice.questions import Question
from woodshed.practice.registry import DRILLS, ask, dealt, decoy_for, drills_for, items_for
from woodshed.store.database import StoreError
from woodshed.store.meetings import SavedActivity, set_questions, taking_part


class SeededQuestions(Sequence[Question]):
    """A set of questions, each made when it is first wanted.

    On a large lesson, making all of a class's at the start would hold the server for seconds.
    """

    def __init__(self, lesson: Lesson, skill: str, count: int, seed: str) -> None:
        self._lesson, self._skill, self._seed = lesson, skill, seed
        self._chords = list(islice(dealt(items_for(skill, lesson), Random(seed)), count))
        self._made: dict[int, Question] = {}

    def __len__(self) -> int:
        return len(self._chords)

    @overload
    def __getitem__(self, index: int) -> Question: ...

    @overload
    def __getitem__(self, index: slice) -> list[Question]: ...

    def __getitem__(self, index: int | slice) -> Question | list[Question]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if (index := range(len(self))[index]) not in self._made:
            chance = Random(f"{self._seed}/{index}")
            question = ask(self._skill, self._chords[index], self._lesson, chance)
            self._made[index] = decoy_for(question, self._lesson, chance) or question
        return self._made[index]


class DrillActivity(Activity):
    """A drill for each student.

    Neighbours get the questions in different orders, from a seed that outlives a crash.
    """

    cut_short_warning = "The questions that are left count as not answered."

    def __init__(self, context: RoomContext, saved: SavedActivity) -> None:
        super().__init__(context, saved)
        self._drills: dict[int, Drill] = {}
        self._stopped: dict[int, Drill] = {}  # for the next page that each student opens

    @classmethod
    def choices(cls, setup: Setup, lesson: Lesson, headphones: bool) -> list[SetupChoice]:
        titles, why = {skill: kind.title for skill, kind in drills_for(lesson).items()}, ""
        if cls.adapt(setup, headphones) != setup:
            why = "With no headphones, it runs from the projector, at your pace."
        return [SetupChoice("drill", "Drill", titles, setup.drill, why), question_count(setup)]

    @classmethod
    def adapt(cls, setup: Setup, headphones: bool) -> Setup:
        """A drill by ear needs headphones, so without them the projector plays one to everyone."""
        by_ear = setup.drill in DRILLS and DRILLS[setup.drill].by_ear
        return setup.changed(kind=LISTENING) if by_ear and not headphones else setup

    @classmethod
    def warm_up(cls, setup: Setup, lesson: Lesson) -> None:
        resolve_name(DRILLS[setup.drill].form)

    @property
    def title(self) -> str:
        return DRILLS[self.setup.drill].title

    @property
    def skill(self) -> str:
        return self.setup.drill

    def prepare(self) -> None:
        items_for(self.setup.drill, self.lesson)  # it refuses a lesson that has none
        self._save(seed=secrets.randbits(32))
        self._set_for_newcomers()

    def tick(self) -> None:
        self._set_for_newcomers()

    @property
    def unfinished(self) -> int:
        return sum(not drill.finished for drill in self._drills.values())

    def handle_for(self, student: Attendee, check: Callable[[], None]) -> "DrillHandle":
        return DrillHandle(self, student, check)

    def hand_out(self, student: Attendee) -> Drill:
        """It stops the last one, whose page would go on showing a question that had passed."""
        setup, seed = self.setup, f"{self._state['seed']}/{student.id}"
        questions = SeededQuestions(self.lesson, setup.drill, setup.questions, seed)
        level = self.help_for(student)
        drill = Drill(self._database, student.id, questions, level, setup.timer, self.id)
        drill.gate = self.check_open
        drill.pause(self.paused)
        self.dismiss(student)
        if earlier := self._stopped.pop(student.id, None):
            drill.take_over(earlier)
        self._drills[student.id] = drill
        with suppress(StoreError):  # the next tick tries again
            self._set_for_newcomers()
        student.pages.tell()
        return drill

    def held_by(self, student: Attendee) -> Drill | None:
        return self._drills.get(student.id)

    def progress(self, student: Attendee) -> tuple[str, float]:
        if (drill := self._drills.get(student.id)) is None:
            return "", 0
        if drill.finished:
            return "finished", 0
        waited = 0 if self.paused else drill.seconds_used
        return f"on {drill.number} of {drill.total}", waited

    def questions_left(self, student: Attendee) -> int:
        return max(0, self.setup.questions - self.tally.so_far(student.id).asked)

    def follow(self, student: Attendee) -> None:
        if drill := self._drills.get(student.id):
            drill.help = self.help_for(student)

    def dismiss(self, student: Attendee) -> None:
        if drill := self._drills.pop(student.id, None):
            drill.gate = _refuse
            drill.pause(True)
            self._stopped[student.id] = drill

    def pause(self, paused: bool) -> None:
        super().pause(paused)
        for drill in self._drills.values():
            drill.pause(paused)

    def hand_over(self, giver: Attendee, taker: Attendee) -> None:
        self.dismiss(giver)
        if earlier := self._stopped.pop(giver.id, None):
            self._stopped[taker.id] = earlier

    def _set_for_newcomers(self) -> None:
        """Whoever is online while it runs is set the whole of it."""
        here = {*self._drills, *(s.id for s in self._attendance.students.values() if s.online)}
        new = here - taking_part(self._database, self.id)
        set_questions(self._database, self.id, new, self.setup.questions)


class DrillHandle(ActivityHandle[DrillActivity]):
    """One page's hold on a student's drill, which only one page has at a time."""

    _drill: Drill | None = None

    @property
    def is_elsewhere(self) -> bool:
        held = self._activity.held_by(self._student)
        return self._drill is not None and held not in (None, self._drill)

    @property
    def stage(self) -> object:
        return self.is_elsewhere

    def drill(self) -> Drill:
        """Takes it over from any other tab."""
        self._check()
        if not self._drill or self._drill is not self._activity.held_by(self._student):
            self._drill = self._activity.hand_out(self._student)
        return self._drill


def _refuse() -> None:
    raise RefusedError("This drill is no longer on this page")
