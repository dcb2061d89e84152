"""The starter unit's questions, on notes, steps and intervals, and how each marks an answer."""

from dataclasses import dataclass
from random import Random

from woodshed.frets.instruments import chosen_fretboard
from woodshed.lessons.lesson import Lesson
from woodshed.notation.clefs import CLEFS
from woodshed.practice.questions import AnswerError, Mark, Question, as_saved, notes_given
from woodshed.theory.chord import Chord
from woodshed.theory.degrees import Degree
from woodshed.theory.display import Display, current_display
from woodshed.theory.intervals import INTERVALS, SIZES, interval_name
from woodshed.theory.notes import LETTERS, Note, everyday_names, written
from woodshed.theory.voicing import Placed
from woodshed.theory.way import Way, ways_in

_WHITE_KEYS = {
    "C": "just left of the two black keys",
    "D": "between the two black keys",
    "E": "just right of the two black keys",
    "F": "just left of the three black keys",
    "G": "after the first of the three black keys",
    "A": "after the second of the three black keys",
    "B": "just right of the three black keys",
}
_COUNTED = ("first", "second", "third", "fourth", "fifth")
_BEYOND_THE_STAFF = {
    -6: "on a short line below the staff",
    -5: "just below the staff",
    5: "just above the staff",
}


def key_named(pitch_class: int) -> str:
    return " or ".join(note.pretty for note in everyday_names(pitch_class))


@dataclass(frozen=True)
class BasicQuestion(Question):
    """A question on one note, or two. Like a piano, it does not transpose."""

    @property
    def answer(self) -> Note:
        return self.chord.notes[-1]

    @property
    def way(self) -> Way:
        return ways_in(self.chord)[0]

    def display(self, chosen: Display) -> Display:
        return chosen.at_concert_pitch


@dataclass(frozen=True)
class KeyQuestion(BasicQuestion):
    """One that is answered by pressing a key, in any octave."""

    def mark(self, response: str) -> Mark:
        pitch = int(response) % 12
        if pitch == self.answer.pitch_class:
            return self._marked(None, str(self.answer))
        # Sharps and flats come after the first lesson.
        is_nameless = everyday_names(pitch)[0].accidental and self.chord.notes == (
            Note(self.answer.letter),
        )
        fault = f"That key is {'a black one' if is_nameless else key_named(pitch)}. {self.solution}"
        if chosen_fretboard():
            fault = f"That is {key_named(pitch)}. {self.solution}"
        return self._marked(fault, str(everyday_names(pitch)[0]))


@dataclass(frozen=True)
class FindQuestion(KeyQuestion):
    """From a note's name to its key."""

    skill = "find"

    @property
    def prompt(self) -> str:
        return "Tap this note, on any string" if chosen_fretboard() else "Tap this note's key"

    @property
    def hint(self) -> str:
        note, letter = self.answer, Note(self.answer.letter)
        if instrument := chosen_fretboard():
            string, fret = instrument.across_the_strings([note.pitch_class])[note.pitch_class]
            name = Note(instrument.letters[string]).pretty
            where = f"at fret {fret} of the {name} string" if fret else f"the open {name} string"
            return f"{note.pretty} is {where}. Each fret is a half step."
        where = f"{letter.pretty} is the white key {_WHITE_KEYS[note.letter]}."
        if not note.accidental:
            return where
        side = "right" if note.accidental > 0 else "left"
        return f"{where} {note.pretty} is the very next key to its {side}."

    @property
    def solution(self) -> str:
        return self.hint


@dataclass(frozen=True)
class StepQuestion(KeyQuestion):
    """From a key to the one a half or a whole step above it."""

    skill = "step"

    @property
    def prompt(self) -> str:
        return f"Tap the {'note' if chosen_fretboard() else 'key'} a {self.chord.type.name} above"

    @property
    def hint(self) -> str:
        if chosen_fretboard():
            return "A half step is one fret up the same string, and a whole step is two."
        if self.way.half_steps == 1:
            return "A half step is the very next key to the right, black or white."
        return "A whole step is two keys to the right. Count the black ones too."

    @property
    def solution(self) -> str:
        root, above = self.chord.root, key_named(self.answer.pitch_class)
        between = f", past {key_named((root.pitch_class + 1) % 12)}" * (self.way.half_steps == 2)
        return f"A {self.chord.type.name} above {root.pretty} is {above}{between}."


@dataclass(frozen=True)
class NoteQuestion(BasicQuestion):
    """One that is answered by writing a note."""

    def mark(self, response: str) -> Mark:
        if len(given := notes_given(response)) > 1:
            raise AnswerError("Give just one note.")
        if given[0] == self.answer:
            return self._marked(None, as_saved(given))
        alike = given[0].pitch_class == self.answer.pitch_class
        right = "Right pitch" if chosen_fretboard() else "Right key"
        fault = f"{right}, but it is a kind of {self.answer.pretty_letter}." if alike else ""
        return self._marked(f"{fault or f'Not {given[0].pretty}.'} {self.solution}", str(given[0]))


@dataclass(frozen=True)
class ReadQuestion(NoteQuestion):
    """From a note on the staff to its name."""

    skill = "read"
    is_high: bool  # of two places where the note fits the staff

    @property
    def prompt(self) -> str:
        return "Name this note"

    @property
    def placed(self) -> Placed:
        """On the current clef."""
        return Placed(self.answer, (self._middle + self._step) // 7)

    @property
    def where(self) -> str:
        if self._step in _BEYOND_THE_STAFF:
            return _BEYOND_THE_STAFF[self._step]
        count, is_space = divmod(self._step + 4, 2)
        return f"{'in' if is_space else 'on'} the {_COUNTED[count]} {('line', 'space')[is_space]}"

    @property
    def hint(self) -> str:
        lines, spaces = (
            written(tuple(Note(LETTERS[(self._middle + step) % 7]) for step in range(low, 5, 2)))
            for low in (-4, -3)
        )
        sign = " Then add the sign that stands before it." * bool(self.answer.accidental)
        return f"From the bottom, the lines are {lines}, and the spaces {spaces}.{sign}"

    @property
    def solution(self) -> str:
        note, plain = self.answer, f"The note {self.where} is {self.answer.pretty_letter}"
        sign = "sharp" if note.accidental > 0 else "flat"
        return (
            f"{plain}, and the {sign} makes it {note.pretty}." if note.accidental else f"{plain}."
        )

    @property
    def _middle(self) -> int:
        return CLEFS[current_display().clef].middle_line

    @property
    def _step(self) -> int:
        """Up from the middle line."""
        letter = LETTERS.index(self.answer.letter)
        return [step for step in range(-6, 6) if (self._middle + step) % 7 == letter][-self.is_high]


def ask_to_read(chord: Chord, lesson: Lesson, chance: Random) -> Question:
    return ReadQuestion(chord, chance.random() < 0.5)


@dataclass(frozen=True)
class BuildQuestion(NoteQuestion):
    """From a note and an interval to the note above."""

    skill = "build"

    @property
    def prompt(self) -> str:
        return f"Name the note {_an(self.chord.type.name)} above"

    @property
    def hint(self) -> str:
        way = self.way
        further = f"Its key is {way.distance} to the right"
        if chosen_fretboard():
            further = f"It is {way.distance} up the string"
        return (
            f"The letters go {written(way.letters)}, so it is a kind of {way.letters[-1].pretty}. "
            f"{further}. Add ♯ or ♭ if it needs one."
        )

    @property
    def solution(self) -> str:
        interval = _an(self.chord.type.name).capitalize()
        return f"{interval} above {self.chord.root.pretty} is {self.answer.pretty}."


@dataclass(frozen=True)
class IntervalQuestion(BasicQuestion):
    """One that shows two notes, and offers a few names for the distance between them."""

    @property
    def choices(self) -> list[str]:
        raise NotImplementedError

    @property
    def right_choice(self) -> str:
        raise NotImplementedError

    def mark(self, response: str) -> Mark:
        fault = None if response == self.right_choice else f"Not {_an(response)}. {self.solution}"
        return self._marked(fault, response)


@dataclass(frozen=True)
class SizeQuestion(IntervalQuestion):
    """From two notes to the number of letters that they span."""

    skill = "size"

    @property
    def prompt(self) -> str:
        return "What size is this interval?"

    @property
    def choices(self) -> list[str]:
        return list(SIZES.values())

    @property
    def right_choice(self) -> str:
        return SIZES[self.way.degree.number]

    @property
    def hint(self) -> str:
        return f"Count these letters, both ends too: {written(self.way.letters)}."

    @property
    def solution(self) -> str:
        letters = self.way.letters
        return f"{written(letters)} is {len(letters)} letters, so it is a {self.right_choice}."


@dataclass(frozen=True)
class QualityQuestion(IntervalQuestion):
    """From two notes to their interval's whole name."""

    skill = "quality"

    @property
    def prompt(self) -> str:
        return f"Which kind of {SIZES[self.way.degree.number]} is this?"

    @property
    def choices(self) -> list[str]:
        return [interval_name(degree) for degree in self._of_its_size]

    @property
    def right_choice(self) -> str:
        return self.chord.type.name

    @property
    def hint(self) -> str:
        sizes = (f"{each.semitones} for {interval_name(each)[:-4]}" for each in self._of_its_size)
        return f"Count the half steps from one to the other: {', '.join(sizes)}."

    @property
    def solution(self) -> str:
        span = f"{self.chord.root.pretty} up to {self.answer.pretty}"
        return f"{span} is {self.way.distance}: {_an(self.right_choice)}."

    @property
    def _of_its_size(self) -> list[Degree]:
        return [degree for degree in INTERVALS if degree.number == self.way.degree.number]


def _an(name: str) -> str:
    return f"{'an' if name[:1] == 'a' else 'a'} {name}"
