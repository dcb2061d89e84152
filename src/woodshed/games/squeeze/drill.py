"""The drill Squeeze it: which chords are left, and which note completes one."""

from dataclasses import dataclass
from random import Random

from woodshed.lessons.lesson import Lesson
from woodshed.practice.drill_kind import DrillKind
from woodshed.practice.questions import (
    AnswerError,
    Mark,
    Question,
    as_saved,
    notes_given,
    own_types_of,
    recipe,
)
from woodshed.practice.registry import MOST_CHOICES
from woodshed.theory.chord import Chord
from woodshed.theory.grading import fault_in, spelled_out
from woodshed.theory.notes import Note, written
from woodshed.theory.parts import as_read
from woodshed.theory.roots import common_roots

SKILL = "squeeze"


@dataclass(frozen=True)
class SqueezeQuestion(Question):
    """Some notes of a chord, and a few chords that they may belong to."""

    skill = SKILL
    given: tuple[Note, ...]
    choices: tuple[Chord, ...]  # the chords in play

    @property
    def shown(self) -> dict[Chord, Chord]:
        """Each choice as the current display spells it, with the chord that it is saved as."""
        shown: dict[Chord, Chord] = {}
        for chord in self.choices:
            if as_read(chord) not in shown or chord == self.chord:
                shown[as_read(chord)] = chord
        return shown

    @property
    def left(self) -> tuple[Chord, ...]:
        """Of those shown."""
        return tuple(chord for chord in self.shown if set(self.given) <= set(notes_of(chord)))

    @property
    def outline(self) -> str:
        return f"{self.skill} {as_saved(self.given)} of {sorted(c.symbol for c in self.choices)}"

    def chord_saved_as(self, symbol: str) -> Chord:
        """A miss may count against another of the choices."""
        return next((chord for chord in self.choices if chord.symbol == symbol), self.chord)


@dataclass(frozen=True)
class WhichAreLeft(SqueezeQuestion):
    """Asks for every choice that has the notes."""

    @property
    def prompt(self) -> str:
        return f"Pick every chord that has {'these notes' if self.given[1:] else 'this note'}"

    @property
    def hint(self) -> str:
        many = f"{len(self.left)} of them fit" if self.left[1:] else "Just one of them fits"
        return f"{many}. Spell each in your head: the letters must match, not just the sound."

    @property
    def solution(self) -> str:
        return " ".join(f"{chord.pretty} is {written(notes_of(chord))}." for chord in self.left)

    def mark(self, response: str) -> Mark:
        own = own_types_of(self.choices)
        picked = [as_read(own.parse_symbol(symbol)) for symbol in response.split(", ") if symbol]
        if not picked:
            raise AnswerError("Pick at least one chord.")
        for chord in picked:
            if lacking := [note for note in self.given if note not in notes_of(chord)]:
                fault = f"{spelled_out(chord)} There is no {lacking[0].pretty} in it."
                return Mark(False, fault, response, self.shown.get(chord, chord))
        for chord in self.left:
            if chord not in picked:
                fault = f"{chord.pretty} is left too. {spelled_out(chord)}"
                return Mark(False, fault, response, self.shown[chord])
        return self._marked(None, response)


@dataclass(frozen=True)
class WhichCompletes(SqueezeQuestion):
    """Asks for the one note that makes the notes into a choice."""

    @property
    def prompt(self) -> str:
        return "Add one note to complete one of these chords"

    @property
    def hint(self) -> str:
        return f"Try for {self.chord.pretty}. {recipe(self.chord)}"

    def mark(self, response: str) -> Mark:
        added = [note for note in notes_given(response) if note not in self.given]
        if len(added) != 1:
            raise AnswerError("Add just one new note.")
        notes = (*self.given, *added)
        sounds = {note.pitch_class for note in notes}
        # Marked against the chord that they seem to have meant.
        meant = max(
            self.left,
            key=lambda chord: (
                set(notes_of(chord)) == set(notes),
                {note.pitch_class for note in notes_of(chord)} == sounds,
                chord == self.chord,
            ),
        )
        fault = fault_in(meant, notes)
        return Mark(fault is None, fault or spelled_out(meant), as_saved(notes), self.shown[meant])


def notes_of(chord: Chord) -> tuple[Note, ...]:
    return tuple(dict.fromkeys((*chord.notes, chord.bass or chord.root)))


def _ask(chord: Chord, lesson: Lesson, chance: Random) -> Question:
    notes = notes_of(chord)
    completing = len(notes) > 2 and chance.random() < 0.5
    count = len(notes) - 1 if completing else chance.randint(1, min(2, len(notes)))
    given = tuple(sorted(chance.sample(notes, count), key=notes.index))
    others = [other for other in lesson.chords if other != chord]
    others += [one for one in _stand_ins_for(chord, lesson) if one != chord and one not in others]
    chance.shuffle(others)
    letters = {note.letter for note in given}
    # Chords with the same letters are the ones that are easily mistaken.
    others.sort(key=lambda other: -len(letters & {note.letter for note in other.notes}))
    fits = [other for other in others if set(given) <= set(notes_of(other))]
    misfits = [other for other in others if not set(given) <= set(notes_of(other))]
    choices = [chord, *fits[: chance.randint(0, 2)], *misfits, *fits[2:]][:MOST_CHOICES]
    chance.shuffle(choices)
    return (WhichCompletes if completing else WhichAreLeft)(chord, given, tuple(choices))


def _stand_ins_for(chord: Chord, lesson: Lesson) -> list[Chord]:
    """What Squeeze it may offer beside the chord, where the lesson has too few of its own."""
    roots = common_roots(chord.type) if len(lesson.chords) < MOST_CHOICES else ()
    return [Chord(root, chord.type) for root in roots]


def _all_stand_ins(lesson: Lesson) -> list[Chord]:
    examples = {chord.type: chord for chord in lesson.chords}.values()
    return [other for chord in examples for other in _stand_ins_for(chord, lesson)]


SQUEEZE_IT = DrillKind(
    SKILL,
    "Squeeze it",
    "Which chords are left?",
    icon="FILTER_ALT",
    colour="purple",
    ask=_ask,
    form="woodshed.games.squeeze.screen.drill_forms:form_for",
    extras=_all_stand_ins,
)
