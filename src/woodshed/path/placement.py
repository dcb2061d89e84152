"""A short quiz that finds where on a path a person should start."""

from collections.abc import Callable, Generator, Sequence
from random import Random
from typing import Any

from woodshed.path.paths import Item, LessonPath, PathLesson
from woodshed.practice.questions import SHOWN, Mark, Question
from woodshed.practice.registry import ask

MOST_QUESTIONS = 20
_RIGHT_TO_PASS = 2  # and one more after a miss
_Asking = Generator[Question, Mark, bool]


class Placement(Sequence[Question]):
    """Its questions, each chosen by the marks so far.

    It goes up the lessons that bring a new type, and stops at the first that is not known.
    Chords come first, since whoever can spell them can skip the starter unit.
    """

    def __init__(
        self,
        path: LessonPath,
        start: int,
        reached: int,
        move_to: Callable[[PathLesson], object],
        chance: Random,
    ) -> None:
        """It asks from the lesson at `start`, and they are now at `reached`.

        They are moved on as soon as they pass that, but back only if it ends short of it.
        """
        self._lessons, self._move_to, self._chance = path.lessons, move_to, chance
        self._found, self._reached, self._marks = start, reached, 0
        self._asking = self._search(start)
        self._asked = [next(self._asking)]
        self.is_over = False

    def __len__(self) -> int:
        return MOST_QUESTIONS

    def __getitem__(self, index: Any) -> Any:
        return self._asked[index]

    def take(self, mark: Mark) -> None:
        """The latest question's."""
        self._marks += 1
        try:
            self._asked.append(self._asking.send(mark))
        except StopIteration:
            self.is_over = True
        # Running out of questions is no reason to go back.
        if self.is_over or self._found > self._reached:
            self._move_to(self._lessons[self._found])
        self.is_over |= self._marks == MOST_QUESTIONS

    def _search(self, start: int) -> Generator[Question, Mark, None]:
        checks = [(at, items) for at, items in self._new_items() if at >= start]
        checks = checks or [(start, list(self._lessons[start].items))]
        chords = [check for check in checks if self._lessons[check[0]].has_chords]
        if not (yield from self._climb(chords)):
            yield from self._climb([check for check in checks if check not in chords])

    def _climb(self, checks: Sequence[tuple[int, list[Item]]]) -> _Asking:
        """Whether they passed any."""
        for number, (at, items) in enumerate(checks):
            if not (yield from self._check(self._lessons[at], items)):
                return number > 0
            self._found = min(at + 1, len(self._lessons) - 1)
        return bool(checks)

    def _check(self, lesson: PathLesson, items: list[Item]) -> _Asking:
        asked = self._telling(lesson, items)
        right = misses = 0
        while right < _RIGHT_TO_PASS + misses:
            item = asked[(right + misses) % len(asked)]
            mark = yield ask(item[0], lesson.items[item], lesson.lesson, self._chance)
            right, misses = right + mark.correct, misses + (not mark.correct)
            if misses > 1 or mark.response == SHOWN:
                return False
        return True

    def _telling(self, lesson: PathLesson, items: list[Item]) -> list[Item]:
        """One of each kind in turn. Any that white keys alone would give come last."""

        def is_plain(item: Item) -> bool:
            return not any(note.accidental for note in lesson.items[item].notes[1:])

        kinds = [[item for item in kind if item in items] for kind in lesson.by_kind()]
        ranks = {
            item: rank
            for kind in self._chance.sample(kinds, len(kinds))
            for rank, item in enumerate(sorted(self._chance.sample(kind, len(kind)), key=is_plain))
        }
        return sorted(ranks, key=ranks.__getitem__)

    def _new_items(self) -> list[tuple[int, list[Item]]]:
        """The place of each lesson that brings something new, and its items of that kind."""
        met: set[object] = set()
        checks = []
        for at, lesson in enumerate(self._lessons):
            types = {item: (item[0], chord.type) for item, chord in lesson.items.items()}
            new = [item for item in types if not (lesson.has_chords and types[item] in met)]
            met |= set(types.values()) if lesson.has_chords else set()
            checks += [(at, new)] if new else []
        return checks
