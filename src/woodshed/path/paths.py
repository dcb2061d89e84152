"""The paths that there are: the course, and any that a teacher has made."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from itertools import chain, groupby, zip_longest

from woodshed.lessons.lesson import Lesson
from woodshed.lessons.library import Entry, Library
from woodshed.lessons.own_paths import paths_among
from woodshed.lessons.starter import starter_lessons
from woodshed.practice.preferences import course
from woodshed.practice.registry import drill_kind
from woodshed.theory.chord import Chord

COURSE = "The course"
Item = tuple[str, str]  # a skill, and the symbol of what it asks about


@dataclass(frozen=True, slots=True, eq=False)
class PathLesson:
    """A lesson that reads, as it stands on a path."""

    name: str
    key: str  # for addresses
    lesson: Lesson
    has_chords: bool  # unlike the starter unit's, and so can be played in a game
    items: dict[Item, Chord]  # all that its stars are earned on
    new_items: frozenset[Item]  # those that no lesson before it has, or all if there are none

    @classmethod
    def of(cls, entry: Entry, met: Set[Item] = frozenset()) -> "PathLesson":
        """`met` has the items of the lessons before it."""
        assert entry.lesson
        skills = entry.lesson.teaching.skills
        rows = [[(s, chord) for chord in drill_kind(s).items(entry.lesson)] for s in skills]
        in_turn = filter(None, chain.from_iterable(zip_longest(*rows)))
        items = {(skill, chord.symbol): chord for skill, chord in in_turn}
        new = frozenset(items.keys() - met or items)
        return cls(entry.name, entry.key, entry.lesson, entry not in starter_lessons(), items, new)

    @property
    def title(self) -> str:
        return self.lesson.title

    def by_kind(self, only_new: bool = False) -> list[list[Item]]:
        """Its items, in a list for each drill and type."""
        kinds: dict[tuple[str, str], list[Item]] = {}
        for item, chord in self.items.items():
            if item in self.new_items or not only_new:
                kinds.setdefault((item[0], chord.type.name), []).append(item)
        return list(kinds.values())


@dataclass(frozen=True, slots=True)
class LessonPath:
    """Some lessons in order."""

    name: str
    lessons: tuple[PathLesson, ...]

    def units(self) -> list[tuple[str, list[PathLesson]]]:
        """Each one's title and lessons. Lessons that name no unit go under the path's name."""
        runs = groupby(self.lessons, lambda each: each.lesson.teaching.unit)
        return [(unit or self.name, list(lessons)) for unit, lessons in runs]


def paths_in(library: Library) -> list[LessonPath]:
    """The first is for someone who has not chosen: one that their teacher handed out, if any."""
    entries = library.entries()
    handed_out = paths_among(filter(library.is_handed_out, entries))
    own = paths_among(entry for entry in entries if not entry.built_in)
    every = [*handed_out.items(), (COURSE, [*starter_lessons(), *course(library)]), *own.items()]
    return [_path(name, lessons) for name, lessons in every]


def _path(name: str, entries: Iterable[Entry]) -> LessonPath:
    lessons, met = [], set[Item]()
    for entry in entries:
        lessons.append(PathLesson.of(entry, met))
        met |= lessons[-1].items.keys()
    return LessonPath(name, tuple(lessons))
