"""The registry of drills, and how they make questions with wrong choices worth telling apart."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from random import Random

from woodshed.errors import WoodshedError, quoted
from woodshed.lessons.lesson import Lesson
from woodshed.practice import (
    basics,
)
from woodshed.practice.drill_kind import PLAYING_FORM, DrillKind
from woodshed.practice.questions import (
    CHANGES,
    HEAR,
    NAME,
    PLAY,
    SPELL,
    HearQuestion,
    NameQuestion,
    PlayQuestion,
    Question,
    SpellQuestion,
)
from woodshed.practice.theory_drills import THEORY_DRILLS
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.four_parts import open_voicing
from woodshed.theory.grading import ROOT_POSITION
from woodshed.theory.inversions import can_be_inverted
from woodshed.theory.spelling import SpellingError
from woodshed.theory.symbols import parse_type
from woodshed.theory.voicing import Placed, stack

MOST_CHOICES, _FEWEST_TYPES = 6, 3
_EVERYDAY = ("major", "m", "dim", "+", "7", "maj7", "m7", "m7b5", "dim7", "9", "maj9", "m9")


class NothingToAskError(WoodshedError):
    """A drill that a lesson does not offer."""


DRILLS: dict[str, DrillKind] = {}  # by skill, in the order of the menu


def _basic(
    skill: str, title: str, ask: Callable[[Chord, Lesson, Random], Question], form: str
) -> DrillKind:
    return DrillKind(skill, title, "", "", "", ask, f"woodshed.ui.practice.basic_forms:{form}")


# The starter unit's. They ask about notes and intervals, so they are in no menu of chord drills.
BASIC_DRILLS = {
    kind.skill: kind
    for kind in (
        _basic("find", "Find the key", lambda item, *_: basics.FindQuestion(item), "KeyForm"),
        _basic("read", "Read the note", basics.ask_to_read, "ReadingForm"),
        _basic("step", "Take a step", lambda item, *_: basics.StepQuestion(item), "KeyForm"),
        _basic("size", "Count the size", lambda item, *_: basics.SizeQuestion(item), "PairForm"),
        _basic("quality", "Which kind?", lambda item, *_: basics.QualityQuestion(item), "PairForm"),
        _basic("build", "Build it", lambda item, *_: basics.BuildQuestion(item), "BuildingForm"),
    )
}


def drill_kind(skill: str) -> DrillKind:
    return DRILLS.get(skill) or BASIC_DRILLS[skill]


def is_drilled(skill: str) -> bool:
    return skill in DRILLS or skill in BASIC_DRILLS


def register_drill(kind: DrillKind) -> None:
    DRILLS[kind.skill] = kind


def drills_for(lesson: Lesson) -> dict[str, DrillKind]:
    """Those that it has something for, by skill. The ones that it was made for come first."""
    offered = [kind for kind in DRILLS.values() if kind.items(lesson)]
    own = lesson.theory.skills
    offered.sort(key=lambda kind: (kind.skill not in own, not kind.is_for_theory))
    return {kind.skill: kind for kind in offered}


def items_for(skill: str, lesson: Lesson) -> Sequence[Chord]:
    if not (items := (kind := drill_kind(skill)).items(lesson)):
        offered = ", ".join(each.title for each in drills_for(lesson).values())
        raise NothingToAskError(
            f"{quoted(lesson.title)} has nothing for {kind.title}. Its drills are {offered}"
        )
    return items


def drill_titles() -> dict[str, str]:
    """By skill. Changes asks no questions, so it is not registered, but it is listed last."""
    kinds = sorted(DRILLS.values(), key=attrgetter("is_for_theory"))
    return {**{kind.skill: kind.title for kind in kinds}, CHANGES: "Changes"}


def ask(skill: str, chord: Chord, lesson: Lesson, chance: Random) -> Question:
    return drill_kind(skill).ask(chord, lesson, chance)


def decoy_for(question: Question, lesson: Lesson, chance: Random) -> Question | None:
    """A question on a chord from outside the lesson, if its own would be too easy to guess."""
    decoy = drill_kind(question.skill).decoy
    return decoy(question, lesson, chance) if decoy else None


def questions_on(lesson: Lesson, skill: str, count: int, chance: Random) -> list[Question]:
    """Every chord comes once before any comes again."""
    chords = islice(dealt(items_for(skill, lesson), chance), count)
    asked = [ask(skill, chord, lesson, chance) for chord in chords]
    return [decoy_for(question, lesson, chance) or question for question in asked]


def _ask_to_name(chord: Chord, lesson: Lesson, chance: Random) -> Question:
    shown, is_grand = _on_the_staff(chord, lesson, chance), lesson.theory.is_grand
    if is_grand:
        shown = open_voicing(NameQuestion(chord, shown, ()).symbol)
    return NameQuestion(chord, shown, _types_near(chord, lesson), is_grand)


def _another_to_hear(question: HearQuestion, lesson: Lesson, chance: Random) -> Question | None:
    """Half the time, in a lesson of one type, which would need no listening."""
    if _is_all_of(question.chord.type, lesson):
        others = [choice for choice in question.choices if choice != question.chord.type]
        if others and chance.random() < 0.5:
            return HearQuestion(question.chord_for(chance.choice(others)), question.choices)
    return None


def _decoys_in(lesson: Lesson) -> list[Chord]:
    """Every chord that Hear it may play in place of one of the lesson's."""
    chords = lesson.chords if _is_all_of(lesson.chords[0].type, lesson) else ()
    return [Chord(chord.tonic, other) for chord in chords for other in _types_near(chord, lesson)]


def _is_all_of(chord_type: ChordType, lesson: Lesson) -> bool:
    return all(chord.type == chord_type for chord in lesson.chords)


def dealt(items: Sequence[Chord], chance: Random) -> Iterator[Chord]:
    """Shuffled again and again, and never the same one twice running."""
    last = None
    while True:
        chords = chance.sample(items, len(items))
        if chords[0] == last:
            chords.reverse()
        yield from chords
        last = chords[-1]


def _on_the_staff(chord: Chord, lesson: Lesson, chance: Random) -> tuple[Placed, ...]:
    """Half are inverted, where that suits the chord and the lesson."""
    notes = chord.notes
    if not chord.bass and can_be_inverted(chord) and _may_invert(lesson) and chance.random() < 0.5:
        turn = chance.randrange(1, len(notes))
        notes = notes[turn:] + notes[:turn]
    return tuple(sorted(stack(notes, chord.bass), key=lambda placed: placed.staff_step))


def _may_invert(lesson: Lesson) -> bool:
    """A lesson of one type is a first meeting with it. One with slash chords picks its own."""
    first = lesson.chords[0].type
    return (
        lesson.voicing != ROOT_POSITION
        and any(chord.type != first for chord in lesson.chords)
        and not any(chord.bass for chord in lesson.chords)
    )


def _types_near(chord: Chord, lesson: Lesson) -> tuple[ChordType, ...]:
    """The lesson's own, in its order. A lesson of very few borrows some."""

    def nearest(types: Iterable[ChordType]) -> list[ChordType]:
        usable = (chord_type for chord_type in types if _spells(chord, chord_type))
        degrees = set(chord.type.degrees)
        return sorted(
            usable, key=lambda t: (abs(len(t.degrees) - len(degrees)), len(degrees ^ {*t.degrees}))
        )

    own = list(dict.fromkeys([*(each.type for each in lesson.chords), chord.type]))
    everyday = [parse_type(suffix) for suffix in _EVERYDAY]
    kept = nearest(own)[:MOST_CHOICES]
    # Borrowed by a rule that does not look at the answer, or the odd one out would give it away.
    size = len(own[0].degrees)
    spare = sorted((t for t in everyday if t not in own), key=lambda t: abs(len(t.degrees) - size))
    kept += [t for t in spare if _spells(chord, t)][: max(0, _FEWEST_TYPES - len(kept))]
    return tuple(t for t in dict.fromkeys([*own, *everyday]) if t in kept)


def _spells(chord: Chord, chord_type: ChordType) -> bool:
    try:
        Chord(chord.tonic, chord_type)
    except SpellingError:
        return False
    return True


register_drill(
    DrillKind(
        SPELL,
        "Spell it",
        "From a symbol to its notes",
        icon="SPELLCHECK",
        colour="red",
        ask=lambda chord, lesson, chance: SpellQuestion(chord),
        form="woodshed.ui.practice.written_forms:SpellingForm",
    )
)
register_drill(
    DrillKind(
        NAME,
        "Name it",
        "From the staff to a symbol",
        icon="MUSIC_NOTE",
        colour="yellow",
        ask=_ask_to_name,
        form="woodshed.ui.practice.written_forms:SymbolForm",
        hides_the_symbol=True,
    )
)
register_drill(
    DrillKind(
        HEAR,
        "Hear it",
        "From a sound to its type",
        icon="HEARING",
        colour="green",
        ask=lambda chord, lesson, chance: HearQuestion(chord, _types_near(chord, lesson)),
        form="woodshed.ui.practice.forms:HearingForm",
        by_ear=True,
        hides_the_symbol=True,
        decoy=_another_to_hear,
        extras=_decoys_in,
    )
)
register_drill(
    DrillKind(
        PLAY,
        "Play it",
        "From a symbol to your fingers",
        icon="PIANO",
        colour="blue",
        ask=lambda chord, lesson, chance: PlayQuestion(chord, lesson.voicing),
        form=PLAYING_FORM,
    )
)
for _kind in THEORY_DRILLS:
    register_drill(_kind)
