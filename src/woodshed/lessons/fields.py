"""Checks on the fields of a lesson file, whose errors say what would be right."""

from collections.abc import Callable, Collection
from difflib import get_close_matches
from typing import Any, TypeVar

from woodshed.errors import WoodshedError, quoted
from woodshed.lessons.lesson import MOST_CHORDS, LessonError

_Item = TypeVar("_Item")


def check_keys(fields: dict[str, Any], known: Collection[str]) -> None:
    for key in fields:
        if key not in known:
            raise LessonError(f"unknown key {quoted(key)}. {_suggest(key, known)}")


def text_in(fields: dict[str, Any], key: str, longest: int = 100) -> str:
    value = fields.get(key, "")
    if not isinstance(value, str):
        raise LessonError(f'"{key}" should be text, in quotes')
    if len(words := " ".join(value.split())) > longest:
        raise LessonError(f'"{key}" is longer than {longest} characters')
    return words


def choice_in(fields: dict[str, Any], key: str, allowed: Collection[str]) -> str:
    value = text_in(fields, key).lower().replace("♭", "b").replace(" ", "-")
    for choice in allowed:
        if choice.lower() == value:
            return choice
    raise LessonError(f'"{key}" cannot be {quoted(value)}. {_suggest(value, allowed)}')


def each_in(
    fields: dict[str, Any], key: str, read: Callable[[str], _Item], faults: list[str]
) -> list[_Item]:
    """What does not read is added to `faults`, so that a teacher hears of them all at once."""
    items = fields.get(key, [])
    if not isinstance(items, list) or not all(type(item) in (str, int) for item in items):
        raise LessonError(f'"{key}" should be a list of text, as in {key} = ["…", "…"]')
    distinct = dict.fromkeys(map(str, items))
    if len(distinct) > MOST_CHORDS:
        raise LessonError(f'"{key}" has {len(distinct)} entries, and the limit is {MOST_CHORDS}')
    results, errors = [], []
    for item in distinct:
        try:
            results.append(read(item))
        except WoodshedError as error:
            errors.append(str(error))
    if errors:
        faults.append(f'in "{key}": {" ".join(errors)}')
    return results


def _suggest(typed: str, known: Collection[str]) -> str:
    if near := get_close_matches(typed[:40].lower(), known, n=1):
        return f'Did you mean "{near[0]}"?'
    return f"The choices are {', '.join(known)}."
