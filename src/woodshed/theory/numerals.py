"""Roman numerals as on a lead sheet: the numeral gives the root, and its case the third.

music21's RomanNumeral reads figured bass instead, which makes I7 a major seventh.
"""

import re
from dataclasses import dataclass

from woodshed.errors import WoodshedError, quoted
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.degrees import Degree
from woodshed.theory.notes import Note, with_ascii_signs
from woodshed.theory.spelling import spell
from woodshed.theory.symbols import SymbolError, parse_symbol, parse_type

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII")
# By whether the key is minor, where five and seven take the raised leading note.
TRIADS = {
    False: ("I", "ii", "iii", "IV", "V", "vi", "vii°"),
    True: ("i", "ii°", "III", "iv", "V", "VI", "vii°"),
}
SEVENTHS = {
    False: ("Imaj7", "ii7", "iii7", "IVmaj7", "V7", "vi7", "viiø7"),
    True: ("i7", "iiø7", "IIImaj7", "iv7", "V7", "VImaj7", "vii°7"),
}
_NUMERAL = r"(?P<sign>[b#]?)(?P<numeral>VII|VI|V|IV|III|II|I|vii|vi|v|iv|iii|ii|i)"
_LOWERED_IN_MINOR = (3, 6, 7)
_MINOR_THIRD, _FLAT_FIFTH = Degree(3, -1), Degree(5, -1)


class NumeralError(WoodshedError):
    pass


@dataclass(frozen=True, slots=True)
class Key:
    tonic: Note
    minor: bool = False

    def __str__(self) -> str:
        return f"{self.tonic} {'minor' if self.minor else 'major'}"

    @property
    def pretty(self) -> str:
        return str(self).replace(str(self.tonic), self.tonic.pretty, 1)


def parse_key(text: str) -> Key:
    """Reads "F minor", "Fm", "Bb major" or "Bb"."""
    try:
        chord = parse_symbol(text)
    except SymbolError:
        chord = None
    if not chord or chord.type.name not in ("major", "minor") or chord.bass:
        raise NumeralError(f'{quoted(text)} is not a key: write one like "F minor" or "Bb major"')
    return Key(chord.root, minor=chord.type.name == "minor")


def parse_numeral(text: str, key: Key) -> Chord:
    plain = with_ascii_signs(text.strip())
    while target := re.search(rf"/{_NUMERAL}$", plain):
        key = Key(_root(target, key, leading_tone=False), minor=target["numeral"].islower())
        plain = plain[: target.start()]
    match = re.match(_NUMERAL, plain)
    if not match or re.match("[IVivt]", plain[match.end() :]):
        return Chord(key.tonic, _type_in_a_key(text, plain))
    chord_type = _type_of(plain[match.end() :], minor=match["numeral"].islower())
    if chord_type.takes_key:
        raise NumeralError(f"{quoted(text)} needs no numeral: write {chord_type.suffix}")
    diminished = {_MINOR_THIRD, _FLAT_FIFTH} <= set(chord_type.degrees)
    return Chord(_root(match, key, leading_tone=diminished), chord_type)


def _type_in_a_key(text: str, plain: str) -> ChordType:
    try:
        if (chord_type := parse_type(plain)).takes_key:
            return chord_type
    except SymbolError:
        pass
    raise NumeralError(f"{quoted(text)} is not a numeral: write one like ii7, V7/V or bVI")


def _type_of(suffix: str, minor: bool) -> ChordType:
    stated = parse_type(suffix)
    if minor and Degree(3) in stated.degrees:
        return parse_type(f"m {suffix}")
    return stated


def _root(match: re.Match[str], key: Key, leading_tone: bool) -> Note:
    """A sign counts from the major scale, so bVI is A♭ in both C major and C minor."""
    number = NUMERALS.index(match["numeral"].upper()) + 1
    lowered = key.minor and number in _LOWERED_IN_MINOR
    if match["sign"] == "b":
        alteration = -1
    elif match["sign"] == "#":
        alteration = 0 if lowered else 1
    else:
        # A diminished chord on six or seven stands on the raised note: vii°7 in C minor is on B.
        alteration = -1 if lowered and not (leading_tone and number > 3) else 0
    return spell(key.tonic, Degree(number, alteration))
