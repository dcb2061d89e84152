"""Saved responses, and how they are shown to people."""

from contextlib import suppress

from woodshed.errors import WoodshedError
from woodshed.theory.notes import parse_notes, written
from woodshed.theory.symbols import parse_symbol

TIMED_OUT, SHOWN = "timed out", "shown"


def shown_response(skill: str, response: str) -> str:
    """In the current display. One that does not read, such as a teacher's own type, is as saved."""
    if response == SHOWN:
        return "did not know"
    if skill not in ("name", "hear") and ", " not in response:
        with suppress(WoodshedError):  # a card that had to be spelled is saved as "card=notes"
            return written(parse_notes(response.rpartition("=")[2]))
    with suppress(WoodshedError):
        return ", ".join(parse_symbol(symbol).pretty for symbol in response.split(", "))
    return response
