"""Reads a lesson from its TOML file."""

import re
import tomllib
from collections.abc import Callable, Collection
from dataclasses import fields as dataclass_fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from woodshed.errors import WoodshedError, quoted
from woodshed.files import read_text
from woodshed.games.catalogue import SQUEEZE, TAKE
from woodshed.games.squeeze.chord_set import MOST_CHORDS
from woodshed.games.squeeze.rules import Options
from woodshed.games.take_the_a_chord.harmony import HARMONIES
from woodshed.games.take_the_a_chord.records import checked_points
from woodshed.games.take_the_a_chord.tricks import DEFAULT_POINTS
from woodshed.lessons.lesson import HELP_LEVELS, Lesson, LessonError, chord_grid
from woodshed.theory.chord import Chord
from woodshed.theory.notes import Note, parse_note
from woodshed.theory.numerals import Key, parse_key, parse_numeral
from woodshed.theory.roots import ROOT_SETS
from woodshed.theory.symbols import parse_symbol, parse_type

FORMAT = 1
_KEYS = (
    *("format", "title", "description", "help", SQUEEZE, TAKE),
    *("types", "roots", "chords", "key", "numerals"),
)
_MOST_FAULTS = 20
_Item = TypeVar("_Item")


def read_lesson(path: Path) -> Lesson:
    try:
        return parse_lesson(read_text(path))
    except WoodshedError as error:
        raise LessonError(f"{path}: {error}") from None


def parse_lesson(text: str) -> Lesson:
    fields = _parse_toml(text)
    version = fields.get("format", FORMAT)
    if type(version) is not int or version < FORMAT:
        raise LessonError(f'"format" should be the number {FORMAT}, with no quotes')
    if version > FORMAT:
        raise LessonError(f"format {quoted(version)} needs a newer Woodshed: this reads {FORMAT}")
    _check_keys(fields, _KEYS)
    squeeze, take = _squeeze_options(fields), _section(fields, TAKE, ("harmony", "points"))
    harmony = _choice(take, "harmony", HARMONIES) if "harmony" in take else HARMONIES[0]
    if harmony == "diatonic" and "key" not in fields:
        raise LessonError('the diatonic harmony needs a key, as in key = "Bb major"')
    if not (title := _text(fields, "title")):
        raise LessonError('a lesson needs a title, as in title = "Major triads"')
    key = parse_key(_text(fields, "key")) if "key" in fields else None
    return Lesson(
        title=title,
        chords=_chords(fields, key),
        description=_text(fields, "description"),
        key=key,
        help=_choice(fields, "help", HELP_LEVELS) if "help" in fields else None,
        squeeze=squeeze,
        harmony=harmony,
        points=checked_points(take.get("points", list(DEFAULT_POINTS))),
    )


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.replace("\u00a0", " "))  # mail programs put these in
    except (ValueError, RecursionError) as error:
        curly = (
            " (use straight quotes, not curly ones)" if re.search(r"[=\[,]\s*[“‘„]", text) else ""
        )
        raise LessonError(f"not valid TOML: {error}{curly}") from None


def _chords(fields: dict[str, Any], key: Key | None) -> tuple[Chord, ...]:
    """The sources add up, and a chord that comes twice counts once."""
    if "roots" in fields and "types" not in fields:
        raise LessonError('"roots" needs "types" to go with it')
    types = dict.fromkeys(_each(fields, "types", parse_type))
    chords = [*chord_grid(types, _roots(fields)), *_each(fields, "chords", parse_symbol)]
    if "numerals" in fields:
        if key is None:
            raise LessonError('"numerals" needs a key, as in key = "F minor"')
        chords += _each(fields, "numerals", lambda numeral: parse_numeral(numeral, key))
    distinct = tuple(dict.fromkeys(chords))
    if not distinct:
        raise LessonError('a lesson needs chords: give "types", "chords" or "numerals"')
    if len(distinct) > MOST_CHORDS:
        raise LessonError(f"it has {len(distinct)} chords, and the limit is {MOST_CHORDS}")
    return distinct


def _roots(fields: dict[str, Any]) -> str | tuple[Note, ...]:
    if "roots" not in fields:
        return ROOT_SETS[0]
    if isinstance(fields["roots"], str):
        return _choice(fields, "roots", ROOT_SETS)
    if not (roots := tuple(dict.fromkeys(_each(fields, "roots", parse_note)))):
        raise LessonError('"roots" is empty')
    return roots


def _each(fields: dict[str, Any], key: str, read: Callable[[str], _Item]) -> list[_Item]:
    items = fields.get(key, [])
    if not isinstance(items, list) or not all(type(item) in (str, int) for item in items):
        raise LessonError(f'"{key}" should be a list of text, as in {key} = ["…", "…"]')
    distinct = dict.fromkeys(map(str, items))
    if len(distinct) > MOST_CHORDS:
        raise LessonError(f'"{key}" has {len(distinct)} entries, and the limit is {MOST_CHORDS}')
    results, faults = [], []
    for item in distinct:
        try:
            results.append(read(item))
        except WoodshedError as error:
            faults.append(str(error))
            if len(faults) == _MOST_FAULTS:
                faults.append("There may be more.")
                break
    if faults:
        raise LessonError(f'in "{key}": {" ".join(faults)}')
    return results


def _squeeze_options(fields: dict[str, Any]) -> Options:
    section = _section(fields, SQUEEZE, [option.name for option in dataclass_fields(Options)])
    words: dict[str, Any] = {key: _text(section, key).lower() for key in section if key != "naming"}
    return Options(**(section | words))


def _section(fields: dict[str, Any], name: str, known: Collection[str]) -> dict[str, Any]:
    section = fields.get(name, {})
    if not isinstance(section, dict):
        raise LessonError(f'"{name}" should be a section, headed [{name}]')
    if strays := [key for key in section if key in _KEYS]:
        raise LessonError(f'"{strays[0]}" belongs above the [{name}] heading')
    _check_keys(section, known)
    return section


def _check_keys(fields: dict[str, Any], known: Collection[str]) -> None:
    for key in fields:
        if key not in known:
            raise LessonError(f"unknown key {quoted(key)}. {_suggest(key, known)}")


def _text(fields: dict[str, Any], key: str) -> str:
    value = fields.get(key, "")
    if not isinstance(value, str):
        raise LessonError(f'"{key}" should be text, in quotes')
    return " ".join(value.split())


def _choice(fields: dict[str, Any], key: str, allowed: Collection[str]) -> str:
    if (value := _text(fields, key).lower()) not in allowed:
        raise LessonError(f'"{key}" cannot be {quoted(value)}. {_suggest(value, allowed)}')
    return value


def _suggest(typed: str, known: Collection[str]) -> str:
    if near := get_close_matches(typed[:40].lower(), known, n=1):
        return f'Did you mean "{near[0]}"?'
    return f"The choices are {', '.join(known)}."
