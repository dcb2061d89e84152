"""Roman numerals as on a lead sheet: the numeral gives the root, and its case the third.

figures.py reads a textbook's way instead, in which I7 is a major seventh and I6 an inversion.
"""

import re
import unicodedata
from contextlib import suppress

from woodshed.errors import quoted
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.degrees import Degree
from woodshed.theory.figures import parse_figure, root_of
from woodshed.theory.keys import Key, NumeralError
from woodshed.theory.notes import with_ascii_signs
from woodshed.theory.symbols import SymbolError, parse_type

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
_MINOR_THIRD, _FLAT_FIFTH = Degree(3, -1), Degree(5, -1)


def parse_numeral(text: str, key: Key) -> Chord:
    try:
        return _on_a_lead_sheet(text, key)
    except SymbolError as error:
        if inverted := as_figured_bass(text, key):
            raise NumeralError(
                f"{quoted(text)} is figured bass, and numerals are read as on a lead sheet: "
                f'in {key} it is {inverted.symbol}, so list it under "figures"'
            ) from None
        raise NumeralError(f"Cannot read {quoted(text)}: {error.reason}") from None


def as_figured_bass(text: str, key: Key) -> Chord | None:
    """The inversion that a harmony textbook means by I6 or V43, if the text is such a figure."""
    with suppress(NumeralError):
        if (figure := parse_figure(text, key)).bass and re.match(_NUMERAL, figure.figure):
            return figure.plain
    return None


def as_added_note(figure: str) -> str:
    """A numeral that could be figured bass, written so that it could not: I6 becomes Iadd6."""
    return re.sub(r"(?=[26](/|$))", "add", unicodedata.normalize("NFKC", figure.strip()), count=1)


def _local_key(plain: str, key: Key) -> tuple[str, Key]:
    """The numeral without any /V after it, and the key that it then counts from."""
    while target := re.search(rf"/{_NUMERAL}$", plain):
        key = Key(
            root_of(target["sign"], target["numeral"], key, is_raised=False),
            minor=target["numeral"].islower(),
        )
        plain = plain[: target.start()]
    return plain, key


def _on_a_lead_sheet(text: str, key: Key) -> Chord:
    plain, key = _local_key(with_ascii_signs(text.strip()), key)
    match = re.match(_NUMERAL, plain)
    if not match or re.match("[IVivt]", plain[match.end() :]):
        return Chord(key.tonic, _type_in_a_key(text, plain))
    chord_type = _type_of(plain[match.end() :], minor=match["numeral"].islower())
    if chord_type.takes_key:
        raise NumeralError(f"{quoted(text)} needs no numeral: write {chord_type.suffix}")
    diminished = {_MINOR_THIRD, _FLAT_FIFTH} <= set(chord_type.degrees)
    # A diminished chord on six or seven stands on the raised note: vii°7 in C minor is on B.
    return Chord(root_of(match["sign"], match["numeral"], key, diminished), chord_type)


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
