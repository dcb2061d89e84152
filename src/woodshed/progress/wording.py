"""Saved symbols, responses and skills, in words for people."""

from contextlib import suppress
from datetime import date

from woodshed.errors import WoodshedError
from woodshed.play import registry
from woodshed.practice.questions import SHOWN, TIMED_OUT, shown_response
from woodshed.practice.registry import BASIC_DRILLS, drill_titles
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import OWN_FAMILY, ChordType
from woodshed.theory.degrees import Degree
from woodshed.theory.in_a_key import saved_in_a_key
from woodshed.theory.intervals import note_or_interval
from woodshed.theory.notes import parse_note
from woodshed.theory.symbols import parse_symbol

GAMES = "games"  # every skill with a hyphen in it
NO_ANSWERS = {TIMED_OUT: "out of time", SHOWN: "did not know", "": "no answer"}

_MOST_LISTED = 4


def saved_chord(symbol: str) -> Chord | None:
    """A teacher's own type is saved by name alone, so it comes back with no notes but its root."""
    with suppress(WoodshedError):
        return note_or_interval(symbol) or saved_in_a_key(symbol) or parse_symbol(symbol)
    root, _, name = symbol.partition(" ")
    with suppress(WoodshedError):
        own = ChordType(name, name, (Degree(1),), OWN_FAMILY)
        return Chord(parse_note(root), own) if name else None
    return None


def chord_name(symbols: str) -> str:
    """One symbol, or several with commas between."""
    listed = symbols.split(", ")
    shown = [c.pretty if (c := saved_chord(one)) else one for one in listed[:_MOST_LISTED]]
    more = f" and {len(listed) - _MOST_LISTED} more" if listed[_MOST_LISTED:] else ""
    return ", ".join(shown) + more


def plain_response(response: str, skill: str) -> str:
    """Without the card that a spelling was given for, and in one form for all that mean it."""
    if spelled := response.partition("=")[2]:
        return spelled
    kind = registry.kind_of_skill(skill)
    return kind.plain_response(response, skill.removeprefix(f"{kind.name}-")) if kind else response


def response_name(response: str, skill: str = "") -> str:
    plain = plain_response(response, skill)
    if plain in NO_ANSWERS:
        return NO_ANSWERS[plain]
    # A report pools the answers of all games, so any of them may know the words.
    known = (kind.response_name(plain) for kind in registry.GAMES.values())
    return next(filter(None, known), None) or shown_response("", plain)


def skill_name(skill: str) -> str:
    kind = registry.kind_of_skill(skill) or BASIC_DRILLS.get(skill)
    return kind.title if kind else drill_titles().get(skill, skill)


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
