"""Saved symbols, responses and skills, in words for people."""

from contextlib import suppress
from datetime import date

from woodshed.errors import WoodshedError
from woodshed.games.squeeze.cards import DRAW, PASS, card_for, card_name
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import OWN_FAMILY, ChordType
from woodshed.theory.degrees import Degree
from woodshed.theory.notes import parse_note, parse_notes, written
from woodshed.theory.symbols import parse_symbol

DRILLS = {
    "spell": "Spell it",
    "name": "Name it",
    "hear": "Hear it",
    "play": "Play it",
    "squeeze": "Squeeze it",
    "changes": "Changes",
}
GAMES = "games"  # every skill with a hyphen in it
NO_ANSWERS = {"timed out": "out of time", "shown": "gave up", "": "no answer"}

_NO_CARD = {DRAW: "no card", PASS: "no card", "?": "a wild", "clock": "a wild"}
_CHOSEN_BY_SYMBOL = ("name", "hear")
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


def plain_response(response: str) -> str:
    """Without the card that a spelling or a wild's note was given for."""
    return response.partition("=")[2] or response


def response_name(response: str, skill: str = "") -> str:
    """The skill settles whether "F#" was a chord, a note or a card with two names."""
    response = plain_response(response)
    if (known := (NO_ANSWERS | _NO_CARD).get(response)) is not None:
        return known
    with suppress(WoodshedError):
        if skill.startswith("squeeze-") and skill != "squeeze-name":
            return card_name(card_for(parse_note(response)))
        if skill not in _CHOSEN_BY_SYMBOL and ", " not in response:
            return written(parse_notes(response))
    return chord_name(response)


def skill_name(skill: str) -> str:
    if skill.startswith("squeeze-"):
        return "Squeeze"
    return "Take the A Chord" if skill.startswith("take-") else DRILLS.get(skill, skill)


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"
