"""Marks a written spelling as a good teacher would: in any order, but letter for letter."""

from collections.abc import Sequence
from itertools import product

from woodshed.theory.chord import Chord
from woodshed.theory.degrees import ORDINALS, degree_between
from woodshed.theory.notes import Note, written

_USUAL_QUALITIES = {
    3: {0: "major", -1: "minor"},
    5: {1: "augmented", 0: "perfect", -1: "diminished"},
    6: {0: "major", -1: "minor"},
    7: {0: "major", -1: "minor", -2: "diminished"},
}


def fault_in(chord: Chord, answer: Sequence[Note]) -> str | None:
    """The first thing wrong with the answer, and the right spelling. None if it is right."""
    spelling = f"{chord.title} is {written(chord.notes)}."
    missing = [note for note in chord.notes if note not in answer]
    strays = [note for note in answer if note not in (*chord.notes, chord.bass)]
    for stray, right in product(strays, missing):
        if stray.pitch_class == right.pitch_class:
            return f"{misnamed(chord, stray, right)} {spelling}"
    if strays:
        no_place = f"There is no {strays[0].pretty} in it."
        return f"{spelling} {effect_of(chord, strays[:1]) or no_place}"
    if missing:
        return f"{spelling} Its {role_of(chord, missing[0])}, {missing[0].pretty}, is missing."
    return None


def misnamed(chord: Chord, given: Note, right: Note) -> str:
    return (
        f"Right sound, but the {role_of(chord, right)} of {chord.pretty} is a kind of "
        f"{right.pretty_letter}: {right.pretty}, not {given.pretty}."
    )


def effect_of(chord: Chord, names: Sequence[Note]) -> str | None:
    """What a wrong note, under any of these names, would do: "F♯ would make the third major"."""
    if chord.type.takes_key:
        return None
    for name, member in product(names, chord.notes[1:]):
        if name.letter == member.letter:
            number, role = chord.degree_of(member).number, role_of(chord, member)
            alteration = degree_between(chord.root, name).alteration
            if quality := _USUAL_QUALITIES.get(number, {}).get(alteration):
                return f"{name.pretty} would make the {role} {quality}."
            if number not in _USUAL_QUALITIES and abs(name.accidental - member.accidental) == 1:
                return f"Its {role} is {member.pretty}, not {name.pretty}."
    return None


def role_of(chord: Chord, note: Note) -> str:
    if note not in chord.notes:
        return "bass"
    degree = degree_between(chord.root, note) if chord.type.takes_key else chord.degree_of(note)
    is_named_by_quality = degree.number in _USUAL_QUALITIES or not degree.alteration
    sign = "" if is_named_by_quality else "sharp " if degree.alteration > 0 else "flat "
    return sign + ORDINALS[degree.number]
