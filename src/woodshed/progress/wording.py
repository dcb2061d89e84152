"""Saved symbols, responses and skills, in words for people."""

from contextlib import suppress
from datetime import date

from woodshed.errors import WoodshedError
from woodshed.games.squeeze.cards import DRAW, PASS, card_name
from woodshed.practice.asking import SKILLS
from woodshed.practice.questions import CHANGES
from woodshed.practice.responses import SHOWN, TIMED_OUT, shown_response
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import OWN_FAMILY, ChordType
from woodshed.theory.degrees import Degree
from woodshed.theory.notes import everyday_names, parse_note
from woodshed.theory.symbols import parse_symbol

DRILLS = {**SKILLS, CHANGES: "Changes"}
GAMES = "games"  # every skill with a hyphen in it
NO_ANSWERS = {TIMED_OUT: "out of time", SHOWN: "did not know", "": "no answer"}

_IN_WORDS = NO_ANSWERS | {DRAW: "no card", "?": "a wild", "clock": "a wild"}
_BLACK_KEYS = ("C#/Db", "D#/Eb", "F#/Gb", "G#/Ab", "A#/Bb")
_MOST_LISTED = 4


def saved_chord(symbol: str) -> Chord | None:
    """A teacher's own type is saved by name alone, so it comes back with no notes but its root."""
    with suppress(WoodshedError):
        return parse_symbol(symbol)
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
    """Without the card that a spelling was given for. A card that has two names gets both."""
    if spelled := response.partition("=")[2]:
        return spelled
    if skill.startswith("squeeze-") and skill != "squeeze-name":
        with suppress(WoodshedError):
            return "/".join(map(str, everyday_names(parse_note(response).pitch_class)))
    return DRAW if response == PASS else response


def response_name(response: str, skill: str = "") -> str:
    plain = plain_response(response, skill)
    if (known := _IN_WORDS.get(plain)) is not None:
        return known
    if plain in _BLACK_KEYS:
        return card_name(plain.partition("/")[0])
    return shown_response("", plain)


def skill_name(skill: str) -> str:
    if skill.startswith("squeeze-"):
        return "Squeeze"
    return "Take the A Chord" if skill.startswith("take-") else DRILLS.get(skill, skill)


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
