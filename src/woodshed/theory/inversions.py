"""The positions of a triad or a seventh chord, each of which is a slash chord."""

from collections.abc import Iterable
from functools import lru_cache

from woodshed.theory.chord import Chord
from woodshed.theory.grading import role_of

POSITIONS = ("root position", "first inversion", "second inversion", "third inversion")


def can_be_inverted(chord: Chord) -> bool:
    """It has three or four notes within an octave, and so reads as well any way up."""
    is_plain = not (chord.type.takes_key or chord.type.is_own)
    in_one_octave = all(degree.number <= 7 for degree in chord.type.degrees)
    return is_plain and in_one_octave and len(chord.notes) in (3, 4)


@lru_cache(maxsize=4096)
def positions_of(chord: Chord) -> tuple[Chord, ...]:
    """Root position first. There are none for a chord over a bass that is not its own."""
    if not can_be_inverted(chord) or chord.bass not in (None, *chord.notes):
        return ()
    return tuple(Chord(chord.tonic, chord.type, bass) for bass in (None, *chord.notes[1:]))


def inversions_of(chords: Iterable[Chord]) -> tuple[Chord, ...]:
    return tuple(dict.fromkeys(each for chord in chords for each in positions_of(chord)))


def position_of(chord: Chord) -> str:
    return POSITIONS[chord.notes.index(chord.bass or chord.root)]


def bass_role(chord: Chord) -> str:
    """Which of its notes is at the bottom: "third"."""
    return role_of(chord, chord.bass or chord.root)


def sounds_alike_inverted(chord: Chord) -> bool:
    """As an augmented triad does, whose notes are evenly spaced."""
    pitches = [note.pitch_class for note in chord.notes]
    shapes = {frozenset((pitch - bass) % 12 for pitch in pitches) for bass in pitches}
    return len(shapes) < len(pitches)
