"""The notes that a jazz pianist adds to a chord in place of its root."""

from contextlib import suppress

from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.degrees import Degree, degrees_of
from woodshed.theory.notes import Note
from woodshed.theory.spelling import SpellingError, spell

# The degrees that say what kind of chord it is, and that kind's tensions. The first to fit counts.
_KINDS = tuple(
    (frozenset(degrees_of(kind)), degrees_of(tensions))
    for kind, tensions in (
        ("b3 b5 bb7", "9 11 b13 7"),
        ("b3 b5 b7", "9 11 b13"),
        ("b3 b7", "9 11 13"),
        ("b3 7", "9 11 13"),
        ("3 7", "9 #11 13"),
        ("3 b7", "b9 9 #9 #11 b13 13"),
        ("4 b7", "9 13"),
        ("3 6", "9 #11"),
        ("b3 6", "9 11"),
    )
)
_CLASHING = tuple(
    frozenset(degrees_of(pair)) for pair in ("9 b9", "9 #9", "11 #11", "13 b13", "13 #5")
)


def tensions_of(chord: Chord) -> dict[Note, Degree]:
    """Those that its symbol leaves open: a ♭9 rules out the 9."""
    found = {}
    own = chord.type.degrees
    for tension in _usual_tensions(chord.type):
        if tension not in own and not any(clash(tension, degree) for degree in own):
            with suppress(SpellingError):
                found[spell(chord.root, tension)] = tension
    return found


def can_lose_its_root(chord: Chord) -> bool:
    """Only a seventh or a sixth chord is still itself without it."""
    return bool(_usual_tensions(chord.type)) and chord.bass != chord.root


def clash(one: Degree, other: Degree) -> bool:
    return {one, other} in _CLASHING


def _usual_tensions(chord_type: ChordType) -> tuple[Degree, ...]:
    if chord_type.takes_key:
        return ()
    return next((tensions for kind, tensions in _KINDS if kind <= set(chord_type.degrees)), ())
