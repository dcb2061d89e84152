"""How to find a note from another: first its letter, and then the half steps."""

from collections.abc import Collection
from dataclasses import dataclass

from woodshed.theory.chord import Chord
from woodshed.theory.degrees import ORDINALS, Degree
from woodshed.theory.display import current_display
from woodshed.theory.notes import LETTERS, Note, written
from woodshed.theory.voicing import Placed, rising


@dataclass(frozen=True, slots=True)
class Way:
    """The way up to one note of a chord. Its notes are as written, so show it at concert pitch."""

    start: Note
    target: Note
    degree: Degree

    @property
    def role(self) -> str:
        return ORDINALS[self.degree.number]

    @property
    def half_steps(self) -> int:
        """Within the octave, so a ninth is counted as a second."""
        return self.degree.semitones - 12 * (self.degree.number > 7)

    @property
    def distance(self) -> str:
        return f"{self.half_steps} half step{'' if self.half_steps == 1 else 's'}"

    @property
    def letters(self) -> tuple[Note, ...]:
        """Both ends' letters and those between, with no signs."""
        first, count = LETTERS.index(self.start.letter), (self.degree.number - 1) % 7 + 1
        return tuple(Note(LETTERS[(first + step) % 7]) for step in range(count))

    @property
    def on_the_staff(self) -> tuple[Placed, ...]:
        return rising((self.start, *self.letters[1:-1], self.target))

    @property
    def which_letter(self) -> str:
        count, letters = len(self.letters), self.letters
        above = (
            f"Go up an octave, and count {count}" if self.degree.number > 7 else f"Count {count}"
        )
        kind = f"the {self.role} is a kind of {letters[-1].pretty}"
        return f"{above} letters: {written(letters)}. So {kind}."

    @property
    def how_far(self) -> str:
        letter, target = self.letters[-1].pretty, self.target.pretty
        place = "key" if current_display().fretboard == "none" else "note"
        name = f"As a kind of {letter}, that" if self.target.accidental else "That"
        return f"Count {self.distance} up from {self.start.pretty}. {name} {place} is {target}."


def ways_in(chord: Chord) -> list[Way]:
    """To each note but the one that its symbol starts with, as the current display writes them."""
    return [
        Way(chord.tonic.as_written(), note.as_written(), degree)
        for note, degree in zip(chord.notes, chord.type.degrees, strict=True)
        if degree.number != 1
    ]


def first_not_found(chord: Chord, found: Collection[Note]) -> Way | None:
    """The way to the lowest note that an answer lacks. One that may be left out comes last."""
    given, spare = ({n.as_written() for n in notes} for notes in (found, chord.optional_notes))
    missing = [way for way in ways_in(chord) if way.target not in given]
    return min(missing, key=lambda way: way.target in spare, default=None)
