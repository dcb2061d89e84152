"""Major and minor keys, and their signatures."""

import re
from dataclasses import dataclass

from woodshed.errors import WoodshedError, quoted
from woodshed.theory.chord import Chord
from woodshed.theory.degrees import Degree
from woodshed.theory.notes import Note, fifths_from_c, note_at
from woodshed.theory.spelling import spell
from woodshed.theory.symbols import SymbolError, parse_symbol, parse_type

MOST_SIGNS = 7
LOWERED_IN_MINOR = (3, 6, 7)


class NumeralError(WoodshedError):
    """Some text is not a numeral, or not a key."""


@dataclass(frozen=True, slots=True)
class Key:
    """A major or minor key."""

    tonic: Note
    minor: bool = False

    def __str__(self) -> str:
        return f"{self.tonic} {self.mode}"

    @classmethod
    def with_signature(cls, sharps: int, minor: bool = False) -> "Key":
        return cls(note_at(sharps + 3 * minor), minor)

    @property
    def mode(self) -> str:
        return "minor" if self.minor else "major"

    @property
    def pretty(self) -> str:
        return f"{self.tonic.pretty} {self.mode}"

    @property
    def signature(self) -> int:
        """How many sharps, or flats below zero."""
        return fifths_from_c(self.tonic) - 3 * self.minor

    @property
    def triad(self) -> Chord:
        return Chord(self.tonic, parse_type(self.mode))

    def note_on(self, number: int) -> Note:
        """As its signature gives it, so that a minor key's scale is the natural one."""
        return spell(self.tonic, Degree(number, -(self.minor and number in LOWERED_IN_MINOR)))

    def as_written(self) -> "Key":
        return Key(self.tonic.as_written(), self.minor)


def parse_key(text: str) -> Key:
    """Reads "F minor", "Fm", "Bb major" or "Bb"."""
    try:
        chord = parse_symbol(text)
    except SymbolError:
        chord = None
    if not chord or chord.type.name not in ("major", "minor") or chord.bass:
        raise NumeralError(f'{quoted(text)} is not a key: write one like "F minor" or "Bb major"')
    return Key(chord.root, minor=chord.type.name == "minor")


def parse_analysts_key(text: str) -> Key:
    """A figure's key. In a harmony class, and in music21, a small letter alone is a minor one."""
    is_small = re.fullmatch(r"[a-g][b#♭♯]?", text.strip())
    return parse_key(f"{text} minor" if is_small else text)


def signature_notes(sharps: int) -> tuple[Note, ...]:
    """In the order in which they are written."""
    places = range(6, 6 + sharps) if sharps > 0 else range(-2, sharps - 2, -1)  # from F♯, or B♭
    return tuple(map(note_at, places))


def under_signature(letter: str, sharps: int) -> Note:
    """What a line or a space means there, with no accidental."""
    return next((note for note in signature_notes(sharps) if note.letter == letter), Note(letter))


def signature_name(sharps: int) -> str:
    if not sharps:
        return "no sharps or flats"
    return f"{abs(sharps)} {'sharp' if sharps > 0 else 'flat'}{'s' * (abs(sharps) > 1)}"


def written_signature(key: Key | None) -> int:
    """For the current display's instrument. A key of too many signs is written with none."""
    sharps = key.as_written().signature if key else 0
    return sharps if abs(sharps) <= MOST_SIGNS else 0
