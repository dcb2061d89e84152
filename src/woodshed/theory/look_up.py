"""Answers one search box, which takes a symbol or some notes."""

import re
from dataclasses import dataclass

from woodshed.theory.chord import Chord
from woodshed.theory.naming import name_notes
from woodshed.theory.notes import NoteError, parse_notes
from woodshed.theory.symbols import SymbolError, parse_symbol

_STARTS_WITH_TWO_NOTES = re.compile(r"(?i)\s*[a-h]\S{0,3}[\s,;]+[a-h][b#x♭♯]{0,3}([\s,;]|$)")
_LONGEST = 200


@dataclass(frozen=True, slots=True)
class Found:
    chords: tuple[Chord, ...] = ()  # best first
    remark: str = ""
    suggestion: Chord | None = None


def look_up(typed: str) -> Found:
    typed = typed[:_LONGEST]
    if not typed.strip():
        return Found()
    try:
        notes = parse_notes(typed)
    except NoteError as error:
        if _STARTS_WITH_TWO_NOTES.match(typed):
            return Found(remark=f"{error}.")
        notes = ()
    if len(notes) > 1:
        naming = name_notes(notes)
        return Found(naming.names, naming.remark, naming.sounds_like)
    try:
        return Found((parse_symbol(typed),))
    except SymbolError as error:
        return Found(remark=str(error), suggestion=parse_symbol(error.suggestion))
