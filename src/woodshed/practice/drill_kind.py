"""What a drill gives the registry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from random import Random
from typing import Any

from woodshed.lessons.lesson import Lesson
from woodshed.practice.questions import Question
from woodshed.theory.chord import Chord

PLAYING_FORM = "woodshed.ui.practice.playing_form:PlayingForm"  # for any PlayQuestion


@dataclass(frozen=True, slots=True)
class DrillKind:
    """A registered drill: its tile in the menu, its questions and how they are answered."""

    skill: str  # saved with each answer, so it never changes
    title: str
    about: str
    icon: str  # the name of one of Flet's Icons, such as "HEARING"
    colour: str  # red, yellow, green, blue or purple
    ask: Callable[[Chord, Lesson, Random], Question]
    form: str  # what makes its AnswerForm, as module:object, imported when first wanted
    by_ear: bool = False
    hides_the_symbol: bool = False
    decoy: Callable[[Any, Lesson, Random], Question | None] | None = None  # for a question
    extras: Callable[[Lesson], list[Chord]] | None = None  # chords that it adds to a lesson's
    # What it asks about. A lesson with none does not offer it.
    items: Callable[[Lesson], Sequence[Chord]] = attrgetter("chords")
    item_name: str = "chord"
    is_for_theory: bool = False  # and so only for a lesson with keys, figures or inversions
    is_about_a_chord: bool = True  # and so counts on the map of a person's chords
