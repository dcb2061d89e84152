"""The options of Take the A Chord, as lessons, plans and the editor hold them."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar, Self

from woodshed.games.take_the_a_chord.cards import DEFAULT_POINTS
from woodshed.games.take_the_a_chord.harmony import HARMONIES
from woodshed.lessons.fields import choice_in
from woodshed.lessons.lesson import GameOptions, Lesson, LessonError
from woodshed.store.record import RecordError
from woodshed.theory.display import Display, shown_as
from woodshed.theory.keys import parse_key

SPELLING_CHOICE = ("To play a card", {False: "Just tap it", True: "Spell to play"})
QUESTIONS_CHOICE = ("Questions for applause", {False: "No questions", True: "One after a trick"})
USUAL_KEY = "Bb major"
_MOST_POINTS = 1000


@dataclass(frozen=True, slots=True)
class TakeOptions(GameOptions):
    """A game's harmony, score table, questions and spelling. A lesson has the first three."""

    KEYS: ClassVar = ("harmony", "points", "chord_questions")

    harmony: str | None = None  # None is by colour in a lesson, and the lesson's in a plan
    points: tuple[int, ...] = DEFAULT_POINTS  # only a lesson sets them
    key: str | None = None  # a plan's, for the diatonic harmony. None is the lesson's
    spell_to_play: bool = False
    chord_questions: bool = False

    @classmethod
    def from_section(cls, section: dict[str, Any], lesson_fields: Mapping[str, Any]) -> Self:
        harmony = choice_in(section, "harmony", HARMONIES) if "harmony" in section else HARMONIES[0]
        if harmony == "diatonic" and "key" not in lesson_fields:
            raise LessonError('the diatonic harmony needs a key, as in key = "Bb major"')
        if not isinstance(asks := section.get("chord_questions", False), bool):
            raise LessonError('"chord_questions" should be true or false, with no quotes')
        points = checked_points(section.get("points", list(DEFAULT_POINTS)))
        return cls(harmony, points, chord_questions=asks)

    @classmethod
    def as_typed(cls, section: Mapping[str, Any]) -> dict[str, str]:
        return {"points": " ".join(map(str, section.get("points", ())))}

    @classmethod
    def from_typed(cls, typed: Mapping[str, str]) -> dict[str, Any]:
        words = re.findall(r"[^\s,]+", typed["points"].replace("−", "-"))
        points = [int(word) if re.fullmatch(r"[+-]?[0-9]{1,9}", word) else word for word in words]
        return {"points": list(checked_points(points)) if points else None}

    @classmethod
    def check_draft(cls, section: Mapping[str, Any], lesson_fields: Mapping[str, Any]) -> None:
        if section.get("harmony") == "diatonic" and "key" not in lesson_fields:
            raise LessonError("The diatonic harmony needs a key: pick one under Key")

    def to_plan(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "points"}

    def for_lesson(self, lesson: Lesson, before: Lesson) -> Self:
        asked, earlier = lesson.options_of(TakeOptions), before.options_of(TakeOptions)
        is_own_choice = self.chord_questions and not earlier.chord_questions
        return replace(
            self,
            harmony=asked.harmony or HARMONIES[0],
            key=str(lesson.key) if lesson.key else self.key,
            chord_questions=asked.chord_questions or is_own_choice,
        )

    def applied_to(self, lesson: Lesson) -> Lesson:
        own = lesson.options_of(TakeOptions)
        harmony = self.harmony or own.harmony
        lesson = lesson.with_options(replace(self, harmony=harmony, points=own.points))
        if harmony != "diatonic":
            return lesson
        key = parse_key(self.key or str(lesson.key or USUAL_KEY))
        if key == lesson.key:
            return lesson
        with shown_as(Display()):  # a title is stored, so it follows nobody's display
            return replace(lesson, title=f"Sevenths in {key.pretty}", key=key)

    def on_the_path(self) -> Self:
        return replace(self, chord_questions=True)


def checked_points(points: Any) -> tuple[int, ...]:
    is_table = isinstance(points, list) and len(points) == len(DEFAULT_POINTS)
    if not is_table or any(type(n) is not int or abs(n) > _MOST_POINTS for n in points):
        raise RecordError(f'"points" should be ten whole numbers, each within ±{_MOST_POINTS}')
    return tuple(points)
