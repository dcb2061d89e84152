"""What a person is to practise: the drill that they pick, or Today's ten minutes.

Today has what is due and a little that is new, and says whether it is time to move on.
"""

import time
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from woodshed.errors import WoodshedError
from woodshed.lessons.lesson import Lesson
from woodshed.lessons.library import Entry, Library
from woodshed.lessons.starter import starter_lessons
from woodshed.lessons.theory_work import TheoryWork, plain_chord
from woodshed.practice.bookmark import Bookmark, Picks
from woodshed.practice.changes import ChangesRun
from woodshed.practice.drill import Drill, DrillPlace
from woodshed.practice.play_along import SavedChoices
from woodshed.practice.preferences import Preferences, course, prefer, preferences_of
from woodshed.practice.progressions import changes_in
from woodshed.practice.questions import Question
from woodshed.practice.registry import (
    BASIC_DRILLS,
    DRILLS,
    ask,
    decoy_for,
    drill_kind,
    drills_for,
    items_for,
    questions_on,
)
from woodshed.practice.schedule import DAY, catch_up, chance_of_recall, day_of
from woodshed.store.cards import ReviewCard
from woodshed.store.database import Database
from woodshed.store.profiles import current_person
from woodshed.theory.chord import Chord
from woodshed.theory.in_a_key import saved_in_a_key
from woodshed.theory.symbols import parse_symbol

QUESTIONS = 36  # ten minutes, at 15 seconds each and a few that come again
_FEWEST_NEW, _MOST_NEW, _NEW_ON_A_CLEAR_DAY = 4, 12, 21
_DAYS_TO_BE_KNOWN, _SHARE_TO_MASTER = 7, 0.9
_CHORDS_BETWEEN_SKILLS = 4
_MOST_IN_A_DRILL = 20

Source = tuple[Chord, Lesson]


@dataclass(frozen=True, slots=True)
class Today:
    """The day's questions, and how far the person has got with their lesson."""

    entry: Entry  # where the new chords come from
    picks: Picks  # what is asked about, without the decoys
    questions: list[Question]
    due: int
    new: int
    known: int  # of the lesson's chords, or of whatever else it is for
    size: int  # how many of those it has
    next_entry: Entry | None  # once the lesson is mastered


def plan_today(
    database: Database,
    library: Library,
    person_id: int,
    chance: Random,
    now: float | None = None,
    skills: Collection[str] = DRILLS.keys(),
) -> Today:
    today = day_of(now or time.time())
    preferences = preferences_of(database, person_id)
    entry = preferences.entry(library)
    assert entry.lesson
    cards = catch_up(database, person_id, now)
    sources = _sources(entries := [entry, *library.entries()], cards)
    # A chord that was only ever a decoy comes back only if it was missed.
    with_decoys = {skill for skill, kind in DRILLS.items() if kind.decoy}
    studied = {card.chord for card in cards if card.skill not in with_decoys or card.missed}
    studied |= {chord.symbol for chord in entry.lesson.chords}
    studied |= {p.symbol for e in entries if e.lesson for p in e.lesson.theory.progressions}
    askable = [card for card in cards if card.skill in skills or card.skill in BASIC_DRILLS]
    askable = [card for card in askable if card.chord in studied and card.chord in sources]
    askable.sort(key=lambda card: (not card.missed, chance_of_recall(card, today)))
    due = [(card.skill, card.chord) for card in askable if card.due < today + DAY]
    # Someone who is still learning the notes is not ready for new chords.
    starter = preferences.starter_lesson
    unmet = _unmet(starter or entry.lesson, cards, starter.teaching.skills if starter else skills)
    due = due[: QUESTIONS - min(_FEWEST_NEW, len(unmet))]
    new = unmet[: min(QUESTIONS - len(due), _MOST_NEW if due else _NEW_ON_A_CLEAR_DAY)]
    # Time left over goes to whatever is nearest to being forgotten.
    early = [(c.skill, c.chord) for c in askable if c.due >= today + DAY and c.reviewed_at < today]
    old = [*due, *early][: QUESTIONS - len(new)]
    chance.shuffle(old)
    known, picks = _known(cards), _spread(old, new)
    return Today(
        entry,
        picks,
        _with_decoys(picks, sources, preferences, chance),
        len(due),
        len(new),
        *_share_known(entry.lesson, known),
        _next_lesson(entry, library, known),
    )


class PersonalPractice:
    """All that the current person can practise, which is what practice's screens are handed."""

    def __init__(self, database: Database, library: Library) -> None:
        self._database, self._library = database, library
        self.person_id = current_person(database)
        self.preferences = preferences_of(database, self.person_id)

    def prefer(self, **changes: Any) -> None:
        self.preferences = prefer(self._database, self.person_id, **changes)

    def lesson_titles(self) -> dict[str, str]:
        return {entry.name: entry.title for entry in self._library.entries() if entry.lesson}

    def lesson(self) -> Lesson:
        lesson = self.preferences.entry(self._library).lesson
        assert lesson
        return self.preferences.applied_to(lesson)

    def lesson_for(self, skill: str) -> Lesson:
        """Their own, or else the course's first that has something for that drill."""
        lessons = (self.lesson(), *(entry.lesson for entry in course(self._library)))
        return next(lesson for lesson in lessons if lesson and DRILLS[skill].items(lesson))

    def lesson_for_changes(self) -> Lesson:
        """Its tune is in the key that the person plays along in."""
        lesson, name = self.lesson(), self.preferences.entry(self._library).name
        if not lesson.tune:
            return lesson
        chosen = SavedChoices(self._database, self.person_id, name).current
        return replace(lesson, tune=chosen.applied_to(lesson.tune))

    def today(self, with_sound: bool = True) -> Today:
        skills = _skills(with_sound)
        return plan_today(self._database, self._library, self.person_id, Random(), None, skills)

    def drill_for_today(self, with_sound: bool) -> Drill:
        def make(picks: Picks, chance: Random) -> list[Question]:
            return _with_decoys(picks, self._sources_of(picks), self.preferences, chance)

        return self._resumed(f"today {with_sound}", make, lambda: self.today(with_sound).picks)

    def drill_in(self, skill: str) -> Drill:
        lesson = self.lesson_for(skill)
        count = min(_MOST_IN_A_DRILL, 2 * len(items_for(skill, lesson)))
        return self._resumed(skill, lambda _, chance: questions_on(lesson, skill, count, chance))

    def drill_about(self, symbol: str, with_sound: bool) -> Drill:
        """One from each drill. Those that hide its name come before any that gives it away."""

        chord, lesson = self._sources_of([("", symbol)])[symbol]

        def make(picks: Picks, chance: Random) -> list[Question]:
            return [ask(s, chord, self.preferences.applied_to(lesson), chance) for s, _ in picks]

        fitting = [skill for skill, kind in DRILLS.items() if chord in kind.items(lesson)]
        skills = [skill for skill in _skills(with_sound) if skill in fitting] or fitting
        skills.sort(key=lambda skill: not DRILLS[skill].hides_the_symbol)
        name = f"chord {symbol} {with_sound}"
        return self._resumed(name, make, lambda: [(skill, symbol) for skill in skills])

    def drill(self, questions: list[Question], place: DrillPlace | None = None) -> Drill:
        level, timer = "test" if self.lesson().help == "test" else "chart", self.preferences.timer
        return Drill(self._database, self.person_id, questions, level, timer, place=place)

    def changes(self, lesson: Lesson) -> ChangesRun:
        changes = changes_in(self.preferences.progression, self.preferences.keys, lesson, Random())
        return ChangesRun(self._database, self.person_id, changes)

    def _resumed(
        self,
        name: str,
        make: Callable[[Picks, Random], list[Question]],
        pick: Callable[[], Picks] = list,
    ) -> Drill:
        """The drill of that name that is under way in this lesson, or else a new one."""
        name = f"{name} in {self.preferences.entry(self._library).name}"
        return Bookmark(self._database, self.person_id, name).resumed(make, pick, self.drill)

    def _sources_of(self, picks: Picks) -> dict[str, Source]:
        known = _in_lessons([self.preferences.entry(self._library), *self._library.entries()])
        return {symbol: known.get(symbol) or _alone(symbol) for _, symbol in picks}


def _with_decoys(
    picks: Picks, sources: Mapping[str, Source], preferences: Preferences, chance: Random
) -> list[Question]:
    questions = []
    for skill, symbol in picks:
        chord, lesson = sources[symbol]
        questions.append(ask(skill, chord, preferences.applied_to(lesson), chance))
        if decoy := decoy_for(questions[-1], lesson, chance):
            questions.insert(chance.randint(len(questions) // 2, len(questions)), decoy)
    return questions


def _skills(with_sound: bool) -> list[str]:
    """With the sound off, a question by ear could only be guessed."""
    return [skill for skill, kind in DRILLS.items() if with_sound or not kind.by_ear]


def _in_lessons(entries: Iterable[Entry]) -> dict[str, Source]:
    lessons = [entry.lesson for entry in (*entries, *starter_lessons()) if entry.lesson]
    return {
        item.symbol: (item, lesson)
        for lesson in reversed(lessons)
        for item in (*lesson.chords, *lesson.theory.items)
    }


def _alone(symbol: str) -> Source:
    item = saved_in_a_key(symbol) or parse_symbol(symbol)
    return item, Lesson(item.pretty, (plain_chord(item),), theory=TheoryWork.of([item]))


def _sources(entries: Iterable[Entry], cards: Iterable[ReviewCard]) -> Mapping[str, Source]:
    sources = _in_lessons(entries)
    for symbol in {card.chord for card in cards} - sources.keys():
        with suppress(WoodshedError):  # a teacher's own type, from a lesson that has gone
            sources[symbol] = _alone(symbol)
    return sources


def _unmet(
    lesson: Lesson, cards: Iterable[ReviewCard], skills: Collection[str]
) -> list[tuple[str, str]]:
    """A chord is spelled first, and its other skills follow a few chords behind.

    In a lesson for a theory class, the skills that it is for come before all others.
    """
    met, own = {(card.skill, card.chord) for card in cards}, lesson.theory.skills
    offered = [(skill, items) for skill in skills if (items := drill_kind(skill).items(lesson))]
    places = {
        (skill, chord.symbol): (skill not in own, index + _CHORDS_BETWEEN_SKILLS * rank)
        for rank, (skill, items) in enumerate(offered)
        for index, chord in enumerate(items)
    }
    return sorted((key for key in places if key not in met), key=places.__getitem__)


def _spread(old: list[tuple[str, str]], new: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Each in its own order, evenly through the other."""
    places = {key: (n + 0.5) / len(part) for part in (old, new) for n, key in enumerate(part)}
    return sorted(places, key=places.__getitem__)


def _known(cards: Collection[ReviewCard]) -> set[tuple[str, str]]:
    """Each skill that should last a week, on a chord whose last answer in every skill was right."""
    missed = {card.chord for card in cards if card.missed}
    lasting = (card for card in cards if card.stability >= _DAYS_TO_BE_KNOWN)
    return {(card.skill, card.chord) for card in lasting if card.chord not in missed}


def _share_known(lesson: Lesson, known: set[tuple[str, str]]) -> tuple[int, int]:
    """How many, of how many, in its first skill: that is spelling, in most lessons."""
    skill = next(iter(drills_for(lesson)))
    items = DRILLS[skill].items(lesson)
    return sum((skill, item.symbol) in known for item in items), len(items)


def _next_lesson(entry: Entry, library: Library, known: set[tuple[str, str]]) -> Entry | None:
    def is_mastered(each: Entry) -> bool:
        count, size = _share_known(each.lesson, known) if each.lesson else (0, 0)
        return count >= _SHARE_TO_MASTER * size

    if not is_mastered(entry):
        return None
    lessons = course(library)
    after = lessons.index(entry) + 1 if entry in lessons else 0
    return next((each for each in lessons[after:] + lessons[:after] if not is_mastered(each)), None)
