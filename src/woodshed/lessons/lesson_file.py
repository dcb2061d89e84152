"""Reads a lesson from its TOML file, and writes one with its comments and layout kept."""

import re
import tomllib
from collections.abc import Collection, Mapping, MutableMapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from woodshed.errors import WoodshedError, quoted
from woodshed.files import read_text
from woodshed.lessons.fields import check_keys, choice_in, each_in, text_in
from woodshed.lessons.lesson import (
    HELP_LEVELS,
    MOST_CHORDS,
    OPTION_SECTIONS,
    TIMERS,
    Lesson,
    LessonError,
    chord_grid,
)
from woodshed.lessons.teaching_file import TEACHING_KEYS, teaching_from
from woodshed.lessons.theory_file import check_invertible, chords_of, key_from, theory_from
from woodshed.lessons.theory_work import THEORY_KEYS
from woodshed.theory.chord import Chord
from woodshed.theory.display import CHOICES as DISPLAY_CHOICES
from woodshed.theory.grading import ANY, VOICINGS
from woodshed.theory.notes import Note, parse_note
from woodshed.theory.numerals import parse_numeral
from woodshed.theory.own_types import OwnTypes
from woodshed.theory.roots import ROOT_SETS
from woodshed.tunes.text_reader import parse_tune
from woodshed.tunes.tune import Tune

_LONGEST_LINE = 90
FORMAT = 2
_NEW_IN_FORMAT_2 = (*TEACHING_KEYS, *THEORY_KEYS, "old_titles", "tune")
LONGEST_TITLE, LONGEST_DESCRIPTION = 120, 2000


def lesson_text(fields: Mapping[str, Any], old_text: str = "") -> str:
    import tomlkit  # slow to load, and only for writing

    document = tomlkit.parse(old_text.replace("\u00a0", " "))
    # The lowest format that holds it, so that an older Woodshed opens all that it can.
    version = {"format": FORMAT if any(key in fields for key in _NEW_IN_FORMAT_2) else 1}
    _update(document, version | dict(fields) | version)
    return tomlkit.dumps(document)


def _update(
    table: MutableMapping[str, Any], fields: Mapping[str, Any], by_item: bool = True
) -> None:
    for key in [key for key in table if key not in fields]:
        del table[key]
    for key, value in fields.items():
        old = table.get(key)
        if key == "steps" and isinstance(old, list):
            for step, changed in zip(old, value, strict=False):
                _update(step, changed)
            while len(old) > len(value):
                old.pop()
            old.extend(value[len(old) :])
        elif isinstance(value, Mapping) and isinstance(old, MutableMapping):
            _update(old, value, by_item=key not in OPTION_SECTIONS)  # a game's list is one value
        elif isinstance(value, list) and isinstance(old, list) and by_item:
            _update_list(old, value)
        elif key not in table or old != value:
            table[key] = _on_its_lines(value) if key == "tune" else value
            if isinstance(value, list) and len(str(value)) > _LONGEST_LINE and key != "steps":
                table[key].multiline(True)


def _on_its_lines(text: str) -> Any:
    import tomlkit

    return tomlkit.string(text.replace("\r\n", "\n").lstrip("\n"), multiline=True)


def _update_list(array: list[Any], items: list[Any]) -> None:
    """An item at a time, so that a comment beside one that stays is kept."""
    for index in reversed(range(len(array))):
        if array[index] not in items:
            del array[index]
    for index, item in enumerate(items):
        if index >= len(array) or array[index] != item:
            array.insert(index, item)
    del array[len(items) :]


def read_lesson(path: Path) -> Lesson:
    try:
        return parse_lesson(read_text(path))
    except WoodshedError as error:
        raise LessonError(f"{path}: {error}") from None


def parse_lesson(text: str) -> Lesson:
    return lesson_from(parse_toml(text))


def lesson_from(fields: dict[str, Any]) -> Lesson:
    version = fields.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise LessonError(f'"format" should be the number 1 or {FORMAT}, with no quotes')
    if version > FORMAT:
        raise LessonError(f"format {quoted(version)} needs a newer Woodshed: this reads {FORMAT}")
    check_keys(fields, _top_keys())
    for step in fields["steps"] if isinstance(fields.get("steps"), list) else ():
        keys = step.items() if isinstance(step, dict) else ()
        # A step's own figures are text, where the lesson's are a list.
        strays = {key: value for key, value in keys if (key, type(value)) != ("figures", str)}
        _refuse_strays(strays, "first [[steps]]")
    options = tuple(
        kind.from_section(_section(fields, game, kind.KEYS), fields)
        for game, kind in OPTION_SECTIONS.items()
        if game in fields
    )
    tune = tune_from(fields)
    if not (title := text_in(fields, "title", LONGEST_TITLE)):
        raise LessonError('a lesson needs a title, as in title = "Major triads"')
    if not (chords := chords_from(fields)):
        raise LessonError(
            'a lesson needs chords: give "types", "chords", "numerals" or "figures", or a "tune"'
        )
    display = _section(fields, "display", DISPLAY_CHOICES)
    theory, teaching = theory_from(fields), teaching_from(fields)
    check_invertible(theory, chords)
    return Lesson(
        title=title,
        chords=chords,
        description=text_in(fields, "description", LONGEST_DESCRIPTION),
        key=key_from(fields) or (tune.key if tune else None),
        tune=tune,
        timer=_timer(fields),
        display={name: choice_in(display, name, DISPLAY_CHOICES[name]) for name in display},
        help=choice_in(fields, "help", HELP_LEVELS) if "help" in fields else None,
        voicing=choice_in(fields, "voicing", VOICINGS) if "voicing" in fields else ANY,
        options=options,
        teaching=replace(teaching, skills=theory.skills or teaching.skills),
        theory=theory,
        old_titles=tuple(_old_titles(fields)),
    )


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.replace("\u00a0", " "))  # mail programs put these in
    except (ValueError, RecursionError) as error:
        curly = (
            " (use straight quotes, not curly ones)" if re.search(r"[=\[,]\s*[“‘„]", text) else ""
        )
        raise LessonError(f"not valid TOML: {error}{curly}") from None


def chords_from(fields: dict[str, Any]) -> tuple[Chord, ...]:
    """The sources add up, and a chord that comes twice counts once."""
    if "roots" in fields and "types" not in fields:
        raise LessonError('"roots" needs "types" to go with it')
    key, own = key_from(fields), OwnTypes(fields.get("own_types"))
    if "numerals" in fields and key is None:
        raise LessonError('"numerals" needs a key, as in key = "F minor"')
    faults: list[str] = []
    types = dict.fromkeys(each_in(fields, "types", own.parse_type, faults))
    chords = each_in(fields, "chords", own.parse_symbol, faults)
    if key:
        chords += each_in(fields, "numerals", lambda numeral: parse_numeral(numeral, key), faults)
    if tune := tune_from(fields):
        chords += tune.chords
    try:
        chords += chords_of(theory_from(fields), key)
    except LessonError as error:
        faults.append(str(error))
    try:
        chords[:0] = chord_grid(types, roots_from(fields))
    except WoodshedError as error:
        faults.append(str(error))
    if faults:
        raise LessonError(" Also, ".join(faults))
    distinct = tuple(dict.fromkeys(chords))
    if len(distinct) > MOST_CHORDS:
        raise LessonError(f"it has {len(distinct)} chords, and the limit is {MOST_CHORDS}")
    return distinct


def tune_from(fields: dict[str, Any]) -> Tune | None:
    if not isinstance(text := fields.get("tune", ""), str):
        raise LessonError('"tune" should be text, between three quotes')
    try:
        return _tune(text, str(fields.get("title") or "Untitled")) if text.strip() else None
    except WoodshedError as error:
        raise LessonError(f'in "tune": {error}') from None


@lru_cache(maxsize=8)  # the editor asks for a lesson's chords many times over
def _tune(text: str, title: str) -> Tune:
    return parse_tune(text, " ".join(title.split()))


def _old_titles(fields: dict[str, Any]) -> list[str]:
    return each_in(fields, "old_titles", lambda title: " ".join(title.split()), [])


def _timer(fields: dict[str, Any]) -> int | None:
    if str(timer := fields.get("timer")).lower() in ("none", "false", "0"):
        return None
    if type(timer) is not int or timer not in TIMERS:
        seconds = f"from {TIMERS[0]} to {TIMERS[-1]} seconds"
        raise LessonError(f'"timer" should be "none", or {seconds}, as a number with no quotes')
    return timer


def roots_from(fields: dict[str, Any]) -> str | tuple[Note, ...]:
    if "roots" not in fields:
        return ROOT_SETS[0]
    if isinstance(fields["roots"], str):
        return choice_in(fields, "roots", ROOT_SETS)
    faults: list[str] = []
    roots = tuple(dict.fromkeys(each_in(fields, "roots", parse_note, faults)))
    if faults or not roots:
        raise LessonError(faults[0] if faults else '"roots" is empty')
    return roots


def _top_keys() -> tuple[str, ...]:
    settings = ("format", "title", "description", "help", "timer", "voicing", "display")
    chords = ("types", "roots", "chords", "key", "numerals", "own_types")
    return (*settings, *OPTION_SECTIONS, *chords, *_NEW_IN_FORMAT_2)


def _section(fields: dict[str, Any], name: str, known: Collection[str]) -> dict[str, Any]:
    section = fields.get(name, {})
    if not isinstance(section, dict):
        raise LessonError(f'"{name}" should be a section, headed [{name}]')
    _refuse_strays(section, f"[{name}]")
    check_keys(section, known)
    return section


def _refuse_strays(section: dict[str, Any], heading: str) -> None:
    if strays := [key for key in section if key in _top_keys()]:
        raise LessonError(f'"{strays[0]}" belongs above the {heading} heading')
