"""One person on a path: where they are, what comes next, and its drills."""

from dataclasses import dataclass
from datetime import date
from random import Random

from woodshed.errors import quoted
from woodshed.lessons.library import Library, NoSuchLessonError
from woodshed.path.history import quick_standings
from woodshed.path.paths import LessonPath, PathLesson, paths_in
from woodshed.path.placement import Placement
from woodshed.path.rounds import ALONE, HELPED, LATER, LEARN, picks_for
from woodshed.path.stars import LessonStanding
from woodshed.practice.bookmark import Bookmark, Picks
from woodshed.practice.drill import Drill, DrillPlace
from woodshed.practice.preferences import prefer, preferences_of
from woodshed.practice.questions import Question
from woodshed.practice.registry import ask
from woodshed.store.database import Database
from woodshed.store.profiles import current_person


@dataclass(frozen=True, slots=True)
class NextStep:
    """A lesson, and what to do in it."""

    lesson: PathLesson
    stage: str

    @property
    def route(self) -> str:
        return f"/path/{self.lesson.key}/{self.stage}"


class PersonalPath:
    """The current person's way along the paths, which is what the path's screens are handed.

    It knows the answers as they were when it was made, or last told to `look_again`.
    """

    def __init__(self, database: Database, library: Library, today: date | None = None) -> None:
        self._database, self._today = database, today
        self.person_id = current_person(database)
        self.paths = paths_in(library)
        self._lessons = {each.name: each for path in self.paths for each in path.lessons}
        self.look_again()

    def look_again(self) -> None:
        self.today = self._today or date.today()
        self._preferences = preferences_of(self._database, self.person_id)
        self._standings = quick_standings(
            self._database, self.person_id, list(self._lessons.values()), self.today
        )

    @property
    def path(self) -> LessonPath:
        return self.path_of(self._reached)

    @property
    def is_new(self) -> bool:
        """Whether they have yet to begin, or be placed."""
        return not self._preferences.on_path

    @property
    def has_a_star(self) -> bool:
        return any(standing.stars for standing in self._standings.values())

    def path_of(self, lesson: PathLesson) -> LessonPath:
        return next(path for path in self.paths if lesson in path.lessons)

    def lesson_at(self, key: str) -> PathLesson:
        for lesson in self._lessons.values():
            if key in (lesson.key, lesson.name):
                return lesson
        raise NoSuchLessonError(f"No lesson on a path is called {quoted(key)}")

    def standing(self, lesson: PathLesson) -> LessonStanding:
        return self._standings[lesson.name]

    def stage_in(self, lesson: PathLesson) -> str | None:
        """What is left to do there today, if anything."""
        standing = self.standing(lesson)
        if lesson.lesson.teaching.steps and lesson.name not in self._preferences.taught:
            return LEARN
        if standing.stars < 2:
            return (HELPED, ALONE)[standing.stars]
        return LATER if standing.third_star_from == self.today else None

    def current(self) -> PathLesson | None:
        """The first unfinished lesson from the one they reached on. None at the path's end."""
        lessons = self.path.lessons
        ahead = lessons[lessons.index(self._reached) :]
        return next(filter(self._is_unfinished, ahead), None)

    def next_step(self) -> NextStep | None:
        """A day may begin with one look back, for a third star. Then the path goes on."""
        due = [each for each in self.path.lessons if self.stage_in(each) == LATER]
        due.sort(key=lambda each: max(self.standing(each).last_days.values()))
        has_begun = any(self.today in each.last_days.values() for each in self._standings.values())
        current = self.current()
        if due and not (current and has_begun):
            return NextStep(due[0], LATER)
        return NextStep(current, self.stage_in(current) or LEARN) if current else None

    def move_to(self, lesson: PathLesson) -> None:
        """Practice and Today follow it there."""
        practised = {"lesson": lesson.name} if lesson.has_chords else {}
        self._preferences = prefer(
            self._database,
            self.person_id,
            on_path=lesson.name,
            path=self.path_of(lesson).name,
            **practised,
        )

    def begin(self, lesson: PathLesson) -> None:
        """Going back over a finished lesson does not lose their place."""
        if self._is_unfinished(lesson):
            self.move_to(lesson)

    def left_behind_by(self, lesson: PathLesson) -> PathLesson | None:
        """The lesson that is now their place, if beginning this other one would move them."""
        here = self.current()
        return here if here is not lesson and self._is_unfinished(lesson) else None

    def finish_steps(self, lesson: PathLesson) -> None:
        taught = (*preferences_of(self._database, self.person_id).taught, lesson.name)
        self._preferences = prefer(self._database, self.person_id, taught=(*dict.fromkeys(taught),))

    def round_in(self, lesson: PathLesson, stage: str, chance: Random | None = None) -> Drill:
        """The one that is under way, or else a new one. To try a round is to skip the steps."""

        def make(picks: Picks, seeded: Random) -> list[Question]:
            return [ask(item[0], lesson.items[item], lesson.lesson, seeded) for item in picks]

        def start(questions: list[Question], place: DrillPlace | None) -> Drill:
            level = "learn" if stage == HELPED else "chart"
            return Drill(self._database, self.person_id, questions, level, place=place)

        self.finish_steps(lesson)
        return Bookmark(self._database, self.person_id, f"{stage} in {lesson.name}").resumed(
            make,
            lambda: picks_for(self.standing(lesson), stage, chance or Random()),
            start,
        )

    def placement(self, chance: Random | None = None) -> Drill:
        """It starts at the first lesson that they have not passed, and saves each move."""
        path = self.path
        start = next((n for n, each in enumerate(path.lessons) if self.standing(each).stars < 2), 0)
        quiz = Placement(
            path, start, path.lessons.index(self._reached), self.move_to, chance or Random()
        )
        drill = Drill(self._database, self.person_id, quiz, "test", is_quiz=True)
        drill.on_marked, drill.is_enough = quiz.take, lambda: quiz.is_over
        return drill

    def _is_unfinished(self, lesson: PathLesson) -> bool:
        return self.stage_in(lesson) not in (None, LATER)

    @property
    def _reached(self) -> PathLesson:
        """Someone who has only chosen a lesson under Practice starts there."""
        chosen = self._preferences
        # Their lesson may have been taken off its path.
        first = next((path for path in self.paths if path.name == chosen.path), self.paths[0])
        practised = next((each for each in first.lessons if each.name == chosen.lesson), None)
        return self._lessons.get(chosen.on_path) or practised or first.lessons[0]
