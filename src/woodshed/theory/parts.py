"""Writes a transposed chord on its usual root, as a copyist would: F minor, and not E♯ minor.

The choice is made for a whole chord, so that its notes keep their letters' distances.
"""

from dataclasses import replace
from functools import lru_cache

from woodshed.theory.chord import Chord
from woodshed.theory.display import Display, current_display, shown_as
from woodshed.theory.figures import Figure, parse_figure
from woodshed.theory.in_a_key import FiguredProgression, KeySignature
from woodshed.theory.keys import Key
from woodshed.theory.notes import Note
from woodshed.theory.roots import common_roots
from woodshed.theory.spelling import SpellingError


def part_for(chord: Chord, display: Display) -> Display:
    """The display that shows this chord on its usual root, and reads notes to match."""
    return display if display.instrument == "C" else _part_for(chord, display)


def part_in(key: Key, display: Display) -> Display:
    """The display that writes this key with no more than six signs, or as the lesson has it."""
    with shown_as(display := replace(display, respelling=0)):
        is_remote = display.instrument != "C" and key.as_written().signature > 6
    return replace(display, respelling=-1) if is_remote else display


def as_read(chord: Chord) -> Chord:
    """The chord of the same sound that the current display shows on its usual root.

    It is for showing. What is saved or marked is the chord that was asked.
    """
    if (part := part_for(chord, current_display())) == current_display():
        return chord
    shown = current_display()
    with shown_as(part):
        tonic, bass = chord.tonic.as_written(), chord.bass and chord.bass.as_written()
        key = chord.key.as_written() if isinstance(chord, Figure) else None
    try:
        if key and isinstance(chord, Figure):
            return parse_figure(chord.figure, Key(key.tonic.as_sounding(shown), key.minor))
        return Chord(tonic.as_sounding(shown), chord.type, bass and bass.as_sounding(shown))
    except SpellingError:
        return chord


def transposed(chord: Chord, display: Display, to_concert: bool) -> Chord:
    """A written chord as the display's instrument sounds it, or the reverse, on its usual root."""
    if display.instrument == "C":
        return chord

    def move(note: Note) -> Note:
        return note.as_sounding(current_display()) if to_concert else note.as_written()

    for respelling in (0, -1, 1, -2, 2):
        with shown_as(replace(display, respelling=respelling)):
            if (tonic := move(chord.tonic)) in common_roots(chord.type):
                return Chord(tonic, chord.type, chord.bass and move(chord.bass))
    raise SpellingError(f"{chord.pretty} is too remote to be transposed")


@lru_cache(maxsize=4096)
def _part_for(chord: Chord, display: Display) -> Display:
    if isinstance(chord, Figure):
        return part_in(chord.key, display)
    if isinstance(chord, KeySignature | FiguredProgression):  # their names are never transposed
        return display
    for respelling in (0, -1, 1):
        with shown_as(part := replace(display, respelling=respelling)):
            if chord.tonic.as_written() in common_roots(chord.type):
                return part
    return display
