"""Chords written as degrees of a key: Nashville numbers, and Roman numerals."""

import re
from dataclasses import replace

from woodshed.theory.chord import Chord
from woodshed.theory.figures import NUMERALS
from woodshed.theory.keys import Key, NumeralError
from woodshed.theory.notes import Note, with_ascii_signs
from woodshed.theory.numerals import parse_numeral
from woodshed.theory.symbols import parse_type

_NUMBER = re.compile(
    r"(?P<sign>[b#]?)(?:(?P<digit>[1-7])|VII|VI|V|IV|III|II|I|vii|vi|v|iv|iii|ii|i)"
    r"(?P<suffix>(?:[-+°øΔ△^(),#b\d]|6/9|maj|min|dim|aug|sus|add|alt|[mMo]){0,12}?)"
    r"(?:/(?P<bass>[b#]?[1-7])|/[b#]?[IViv]{1,3})?"
)


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(with_ascii_signs(text)))


def numbered_chord(text: str, key: Key, six: str = "") -> Chord:
    text = with_ascii_signs(text)
    match = _NUMBER.fullmatch(text)
    assert match
    bass = _degree(match["bass"], key) if match["bass"] else None
    if match["digit"]:
        root = _degree(match["sign"] + match["digit"], key)
        chord = Chord(root, parse_type(match["suffix"]), bass)
        if key.minor and text.startswith("6") and chord.type.suffix in ("m", "m7"):
            raise NumeralError("the numbers seem to count from the major key: give that as the key")
        return chord
    if match["suffix"] == "6" and six == "inversion":
        triad = parse_numeral(text.replace("6", "", 1), key)
        return replace(triad, bass=triad.notes[1])
    chord = parse_numeral(text.rpartition("/")[0] if bass else text, key)
    return replace(chord, bass=bass) if bass else chord


def _degree(text: str, key: Key) -> Note:
    return parse_numeral(text[:-1] + NUMERALS[int(text[-1]) - 1], key).root
