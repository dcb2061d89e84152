"""Reads a lesson's steps, and its place on a path, from its file's fields."""

import re
from typing import Any

from woodshed.errors import WoodshedError, quoted
from woodshed.lessons.fields import check_keys, choice_in, text_in
from woodshed.lessons.lesson import LessonError
from woodshed.lessons.teaching import Teaching, TeachingStep
from woodshed.theory.figures import Figure, parse_figure
from woodshed.theory.in_a_key import PROGRESSION_LENGTHS, figure_words
from woodshed.theory.keys import Key, parse_key
from woodshed.theory.notes import note_words, parse_note, written
from woodshed.theory.own_types import OwnTypes
from woodshed.theory.voicing import MIDDLE_C, Placed, rising, stack

TEACHING_KEYS = ("steps", "unit", "path", "place")
STEP_KEYS = ("say", "chord", "notes", "figures", "in_key", "ask", "find", "start", "count")
MOST_STEPS, LONGEST_NAME = 12, 40
LONGEST_SAYING, LONGEST_ASK = 240, 100  # what fits on a phone, with the staff and the keys
_MOST_NOTES = 8
_OCTAVES = range(3, 7)
_HIGHEST_KEY = 81  # the first ledger line above the treble staff


def teaching_from(fields: dict[str, Any]) -> Teaching:
    steps, place = fields.get("steps", []), fields.get("place", 0)
    if not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
        raise LessonError('"steps" should be sections, each headed [[steps]]')
    if len(steps) > MOST_STEPS:
        raise LessonError(f"it has {len(steps)} steps, and the limit is {MOST_STEPS}")
    if type(place) is not int or not 0 <= place < 10_000:
        raise LessonError('"place" should be a whole number below 10000, with no quotes')
    own = OwnTypes(fields.get("own_types"))
    return Teaching(
        tuple(_numbered(number, step, own) for number, step in enumerate(steps, 1)),
        unit=text_in(fields, "unit", LONGEST_NAME),
        path=text_in(fields, "path", LONGEST_NAME),
        place=place,
    )


def _numbered(number: int, fields: dict[str, Any], own: OwnTypes) -> TeachingStep:
    try:
        return _step(fields, own)
    except WoodshedError as error:
        raise LessonError(f"In step {number}: {error}") from None


def _step(fields: dict[str, Any], own: OwnTypes) -> TeachingStep:
    check_keys(fields, STEP_KEYS)
    if not (say := text_in(fields, "say", LONGEST_SAYING)):
        raise LessonError('"say" needs a sentence or two')
    symbol, notes = text_in(fields, "chord"), _placed(fields, "notes", MIDDLE_C)
    key = parse_key(text_in(fields, "in_key")) if "in_key" in fields else None
    figures = _figures(text_in(fields, "figures"), key)
    if sum(map(bool, (symbol, notes, figures))) != 1:
        raise LessonError(
            'give it either a "chord", such as "Dm7", or "notes", such as "C E G", '
            'or "figures", such as "V7 I"'
        )
    if not notes:
        chord = figures[-1] if figures else own.parse_symbol(symbol)
        notes = rising(chord.notes_from_bass)
        if notes[-1].midi > _HIGHEST_KEY or len({n.staff_step for n in notes}) < len(notes):
            notes = tuple(sorted(stack(chord.notes, chord.bass), key=lambda n: n.staff_step))
    start = next(iter(_placed(fields, "start", MIDDLE_C) or notes[: len(notes) == 1]), None)
    count = choice_in(fields, "count", ("half-steps", "letters")) if "count" in fields else ""
    ask, find = text_in(fields, "ask", LONGEST_ASK), _placed(fields, "find", start or notes[0])
    if not ask:
        names = written(tuple(placed.note for placed in find))
        ask = f"Find {names}." if find else "Play the marked keys."
    is_chord, by_letters = bool(symbol or figures), count == "letters"
    return TeachingStep(say, notes, is_chord, ask, find or notes, start, by_letters, key, figures)


def _figures(text: str, key: Key | None) -> tuple[Figure, ...]:
    if not (words := figure_words(text)):
        return ()
    if not key:
        raise LessonError('"figures" needs a key, as in in_key = "F major"')
    if len(words) > PROGRESSION_LENGTHS[-1]:
        raise LessonError(f'"figures" has {len(words)}, and the limit is {PROGRESSION_LENGTHS[-1]}')
    return tuple(parse_figure(word, key) for word in words)


def _placed(fields: dict[str, Any], key: str, start: Placed) -> tuple[Placed, ...]:
    """A note with no octave goes just above the one before it."""
    if isinstance(listed := fields.get(key), list):
        fields = {key: " ".join(map(str, listed))}
    if len(words := note_words(text_in(fields, key))) > _MOST_NOTES:
        raise LessonError(f'"{key}" has {len(words)} notes, and the limit is {_MOST_NOTES}')
    placed = [start]
    for word in words:
        name = re.sub(r"(?<=\D)[0-9]$", "", word)
        note = parse_note(name)
        octave = int(word[-1]) if name != word else rising([note], placed[-1])[0].octave
        if octave not in _OCTAVES:
            raise LessonError(
                f"{quoted(word)} is too far from the staff: give it an octave "
                f"from {_OCTAVES[0]} to {_OCTAVES[-1]}, where C4 is middle C"
            )
        placed.append(Placed(note, octave))
    return tuple(placed[1:])
