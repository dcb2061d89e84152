"""What an activity must provide, what it is given, and the running totals of its answers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic, TypeVar

from woodshed.classroom.attendance import Attendance, Attendee
from woodshed.classroom.goal import RIGHT_ANSWERS, ClassGoal, Effort
from woodshed.classroom.registry import Setup, SetupChoice, activity_kind
from woodshed.errors import WoodshedError
from woodshed.lessons.lesson import Lesson
from woodshed.lessons.lesson_file import parse_lesson
from woodshed.lessons.library import Library
from woodshed.play.open_tables import OpenTables
from woodshed.play.table import RefusedError, Table
from woodshed.practice.questions import own_types_of
from woodshed.practice.registry import DRILLS
from woodshed.progress.report import Missed, misses_among_several, most_missed
from woodshed.store.database import Database
from woodshed.store.meetings import SavedActivity, answers_since, save_state, unanswered
from woodshed.theory.chord import Chord
from woodshed.theory.in_a_key import saved_in_a_key
from woodshed.theory.own_types import OwnTypes

_MOST_MISSED = 6
_SECONDS_AN_ANSWER = 15  # allowed for, in sizing a goal to the time that is left
_QUESTIONS = (5, 10, 20, 40, 100)
lesson_in = lru_cache(maxsize=8)(parse_lesson)  # so that a large one can be read beforehand


@dataclass(frozen=True, slots=True)
class Marks:
    """One student's totals in an activity."""

    right: int = 0  # these three count first tries
    asked: int = 0
    streak: int = 0
    misses_running: int = 0  # this counts every try

    def after(self, correct: bool, first_try: bool) -> "Marks":
        running = 0 if correct else self.misses_running + 1
        if not first_try:
            return Marks(self.right, self.asked, self.streak, running)
        streak = self.streak + 1 if correct else 0
        return Marks(self.right + int(correct), self.asked + 1, streak, running)


class AnswerTally:
    """An activity's running totals. It reads only the answers that are new, when it is asked."""

    def __init__(self, database: Database, activity_id: int) -> None:
        self._database, self._activity_id, self._last = database, activity_id, 0
        self._marks: defaultdict[int, Marks] = defaultdict(Marks)
        self._missed_by: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self.scored_at: dict[int, int] = {}  # each person's latest point, as its answer's id
        self.known: Counter[str] = Counter()  # how often each chord was right first time
        self._missed: tuple[Missed, ...] | None = None

    def marks(self) -> defaultdict[int, Marks]:
        for row in answers_since(self._database, self._activity_id, self._last):
            self._last, person, chord, correct, first_try = row
            self._marks[person] = self._marks[person].after(correct, first_try)
            self._missed = None
            if first_try and correct:
                self.scored_at[person] = self._last
                self.known.update([chord] if chord else [])
            elif first_try:
                self._missed_by[person].update([chord] if chord else [])
        return self._marks

    def so_far(self, person_id: int) -> Marks:
        """As of the last reading."""
        return self._marks.get(person_id, Marks())

    def unanswered(self) -> Counter[int]:
        """By person: of the questions that they have been set."""
        rows = unanswered(self._database, [self._activity_id])
        return Counter({person: left for _, person, left in rows})

    def missed_by(self, person_id: int) -> list[str]:
        self.marks()
        return [symbol for symbol, _ in self._missed_by[person_id].most_common(_MOST_MISSED)]

    def most_missed(self) -> tuple[Missed, ...]:
        """Single chords first, and then any turns at which several were possible."""
        self.marks()
        if self._missed is None:
            single = most_missed(self._database, [self._activity_id], _MOST_MISSED)
            room = _MOST_MISSED - len(single)
            several = (
                misses_among_several(self._database, [self._activity_id], room) if room else []
            )
            self._missed = (*single, *several)
        return self._missed


@dataclass(frozen=True, slots=True)
class RoomContext:
    """What an activity knows of its room."""

    open_tables: OpenTables
    attendance: Attendance
    clock: Callable[[], float]
    tell_everyone: Callable[[], None]
    tell_some: Callable[[Iterable[Attendee]], None]  # and the teacher's screens
    moved: Callable[[int, Table], None]  # hears each move, with its table's number
    warn: Callable[[str], None]  # the teacher


@dataclass(frozen=True, slots=True)
class TableGroup:
    """The students at one table."""

    number: int
    students: tuple[Attendee, ...]
    bots: int
    over: bool


class Activity:
    """Something that a class does. The room calls its hooks, and it overrides those that it needs.

    It keeps the lesson as it was at the start, so that an edit cannot disturb it. Whatever it
    gives to `_save` is in `_state` again after a restart.
    """

    cut_short_warning: ClassVar[str] = ""  # for a teacher who ends it early
    dashboard_part = "woodshed.ui.classroom.dashboard:DashboardPart"  # or a subclass

    def __init__(self, context: RoomContext, saved: SavedActivity) -> None:
        self.id, self.ended = saved.id, saved.ended
        self.setup, self.lesson = Setup().changed(**saved.setup), lesson_in(saved.lesson)
        self.kind = activity_kind(self.setup.kind)
        self.paused = False
        self.tally = AnswerTally(context.open_tables.database, saved.id)
        self._context, self._attendance = context, context.attendance
        self._database, self._state = context.open_tables.database, saved.state

    @classmethod
    def choices(cls, setup: Setup, lesson: Lesson, headphones: bool) -> list[SetupChoice]:
        """Its own rows in the teacher's form."""
        return []

    @classmethod
    def adapt(cls, setup: Setup, headphones: bool) -> Setup:
        """What to start in its place, if it would not work in this room."""
        return setup

    @classmethod
    def lesson_for(cls, setup: Setup, library: Library) -> tuple[str, str]:
        """The title and the text of the lesson that it is to keep."""
        entry = library.admit(setup.lesson)
        return entry.title, library.text_of(entry)

    @classmethod
    def warm_up(cls, setup: Setup, lesson: Lesson) -> None:
        """Does whatever is slow the first time, as a job, so that the start holds up no page."""

    @classmethod
    def has_secret_marks(cls, setup: Setup) -> bool:
        """Whether the projector must show nothing of what was right, as in a test."""
        return False

    @property
    def goal(self) -> ClassGoal:
        return ClassGoal(**self._state.get("goal", {}))

    @property
    def needs_quiet(self) -> bool:
        """Whether the projector must not break in with music."""
        return self.skill in DRILLS and DRILLS[self.skill].by_ear

    @property
    def title(self) -> str:
        return self.kind.title

    @property
    def finished(self) -> bool:
        """Whether it has run its course, and needs no teacher to end it."""
        return False

    @property
    def unfinished(self) -> int:
        """How many students are in the middle of something, which ending it would cut short."""
        return 0

    @property
    def headline(self) -> str:
        """For when it has ended."""
        return "That is the set"

    @property
    def skill(self) -> str:
        """Its answers' skill, as nearly as is needed to put a response into words."""
        return self.kind.name

    @property
    def stage(self) -> object:
        """Anything that changes whenever its part of the dashboard must be drawn again."""
        return None

    def chord_called(self, symbol: str) -> Chord | None:
        """The lesson's own types are known only to the lesson."""
        with suppress(WoodshedError):
            return saved_in_a_key(symbol) or self._own_types.parse_symbol(symbol)
        return None

    def help_for(self, student: Attendee) -> str:
        return student.help or self.setup.help

    def check_open(self) -> None:
        if self.ended:
            raise RefusedError("This activity has ended")
        if self.paused:
            raise RefusedError("The class is paused")

    def handle_for(self, student: Attendee, check: Callable[[], None]) -> "ActivityHandle[Any]":
        """What the student's screen is given in place of the activity."""
        return ActivityHandle(self, student, check)

    def progress(self, student: Attendee) -> tuple[str, float]:
        """What they are doing, and for how many seconds they have owed an answer."""
        return "", 0

    def groups(self) -> list[TableGroup]:
        """Who sits together, if anyone does."""
        return []

    def table_numbered(self, number: int | None) -> Table | None:
        """For the teacher to put on the projector."""
        return None

    def withheld_points(self) -> set[int]:
        """Those whose latest answer is right, but has yet to be shown to be."""
        return set()

    def latest_chords(self) -> dict[int, Chord]:
        """By table number, where there are tables."""
        return {}

    def questions_left(self, student: Attendee) -> int | None:
        """None if there is no end to them."""
        return None

    def effort(self) -> Effort:
        """What counts towards the class's goal."""
        marks = self.tally.marks().values()
        right = sum(each.right for each in marks) - len(self.withheld_points())
        asked = sum(each.asked for each in marks)
        students = self._attendance.students.values()
        online = [student for student in students if student.online]
        # Someone who has begun and dropped off is expected back.
        begun = (s for s in students if s.online or s.id in self.tally.scored_at)
        left = [self.questions_left(student) for student in begun]
        chances = None if None in left else sum(filter(None, left))
        return Effort(RIGHT_ANSWERS, right, len(online), chances, (right + 2) / (asked + 4))

    def count_towards_goal(self, seconds_left: float | None, last: bool) -> None:
        """The goal is saved before it is shown, so that not even a crash can put it back."""
        effort = self.effort()
        if last:  # answers count even if their marks had yet to be shown
            effort = replace(effort, count=effort.count + len(self.withheld_points()))
        if seconds_left is not None:
            in_time = int(effort.students * seconds_left / _SECONDS_AN_ANSWER)
            chances = in_time if effort.chances is None else min(in_time, effort.chances)
            effort = replace(effort, chances=chances)
        if (goal := self.goal.after(effort)) != self.goal:
            self._save(goal=asdict(goal))

    def prepare(self) -> None:
        """Saves its opening position, in the transaction that starts it."""

    def run(self) -> None:
        """Starts or resumes, on the event loop."""

    def tick(self) -> None:
        """Called a few times a second, unless it is paused."""

    def follow(self, student: Attendee) -> None:
        """The student has joined, gone offline or come back, or their name or help has changed."""

    def dismiss(self, student: Attendee) -> None:
        """The student has left for good."""

    def hand_over(self, giver: Attendee, taker: Attendee) -> None:
        """The giver's place goes to the taker, and what the giver's page holds stops working.

        For a student who has moved to another device, they are the same.
        """

    def recount(self) -> None:
        """Saved answers have changed hands, or gone."""
        self.tally = AnswerTally(self._database, self.id)

    def pause(self, paused: bool) -> None:
        self.paused = paused

    def stop(self) -> None:
        self.ended = True

    @cached_property
    def _own_types(self) -> OwnTypes:
        return own_types_of(self.lesson.chords)

    def _save(self, **changes: Any) -> None:
        save_state(self._database, self.id, self._state | changes)
        self._state = self._state | changes


_Activity = TypeVar("_Activity", bound=Activity)


class ActivityHandle(Generic[_Activity]):
    """All that one student's page may know of an activity, and do in it."""

    def __init__(self, activity: _Activity, student: Attendee, check: Callable[[], None]) -> None:
        """`check` raises once the student has left, or the activity has ended."""
        self._activity, self._student, self._check = activity, student, check

    @property
    def help(self) -> str:
        return self._activity.help_for(self._student)

    @property
    def stage(self) -> object:
        """Anything that changes whenever the student needs another screen."""
        return None

    def get_ready(self) -> bool:
        """Does any slow work that the screen needs. If there was some, their pages are told."""
        return False


def question_count(setup: Setup) -> SetupChoice:
    return SetupChoice("questions", "Questions", {n: str(n) for n in _QUESTIONS}, setup.questions)


def bot_level(setup: Setup, levels: Iterable[str]) -> SetupChoice:
    return SetupChoice("bot", "Bots", {b: b.title() for b in levels}, setup.bot, folded=True)
