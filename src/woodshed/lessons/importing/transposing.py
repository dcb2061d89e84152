"""Moves chords to another key. An interval is a count of fifths, which keeps the spelling."""

from woodshed.theory.chord import Chord
from woodshed.theory.notes import fifths_from_c, note_at

_USUAL_ROOTS = range(-7, 11)  # from C flat to A sharp
_USUAL_KEYS = range(-5, 7)  # from D flat to F sharp major


def fifths_in(semitones: int, steps: int | None = None) -> int:
    """With no count of letters to move by, or one that does not fit, the plainest interval."""
    if steps is not None and abs(exact := 7 * semitones - 12 * steps) <= 12:
        return exact
    return (7 * semitones + 5) % 12 - 5


def fifths_to_key(signature: int, semitones: int, signs: str = "") -> int:
    """To the key with the fewest signs, unless "s" asks for sharps or "f" for flats."""
    if semitones % 12 == 0:
        return 0
    lowest = {"s": -1, "f": -6}.get(signs, _USUAL_KEYS[0])
    return (signature + 7 * semitones - lowest) % 12 + lowest - signature


def transposed(chord: Chord, fifths: int) -> Chord:
    """A root such as F flat or B sharp takes its usual name, and the bass follows it."""
    if not fifths:
        return chord
    while (root := fifths_from_c(chord.tonic) + fifths) not in _USUAL_ROOTS:
        fifths += 12 if root < 0 else -12
    bass = note_at(fifths_from_c(chord.bass) + fifths) if chord.bass else None
    return Chord(note_at(root), chord.type, bass)
