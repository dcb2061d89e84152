"""The roots that a chord type is drilled on."""

from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.degrees import Degree, degree_between
from woodshed.theory.notes import LETTERS, Note, parse_notes

ROOT_SETS = ("common", "naturals", "all")
NATURALS = tuple(Note(letter) for letter in LETTERS)
ALL_ROOTS = tuple(Note(letter, accidental) for letter in LETTERS for accidental in (-1, 0, 1))

_FOR_DIMINISHED = parse_notes("C C# D D# E F F# G G# A A# B")
_FOR_MINOR = parse_notes("C C# D Eb E F F# G G# A Bb B")
_FOR_MAJOR = parse_notes("C Db D Eb E F F# Gb G Ab A Bb B")


def common_roots(chord_type: ChordType) -> tuple[Note, ...]:
    """The naturals, and each black key under the name that is usual for this kind of chord."""
    chord = Chord(Note("C"), chord_type)
    degrees = {degree_between(chord.root, note) for note in chord.notes}
    if Degree(3, -1) not in degrees:
        return _FOR_MAJOR
    return _FOR_DIMINISHED if Degree(5, -1) in degrees else _FOR_MINOR


def roots_in(root_set: str, chord_type: ChordType) -> tuple[Note, ...]:
    return {"naturals": NATURALS, "all": ALL_ROOTS}.get(root_set) or common_roots(chord_type)
