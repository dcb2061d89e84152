"""Roman numerals as a harmony textbook writes them: V65, vii°7/V, Ger65.

The numeral's case gives the third, and its figures the seventh and the inversion. The tests hold
it to music21's RomanNumeral, which a site cannot run. docs/theory.md lists where the two differ.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from woodshed.errors import quoted
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType, listed_type
from woodshed.theory.degrees import Degree, degree_between, degrees_of
from woodshed.theory.keys import LOWERED_IN_MINOR, Key, NumeralError
from woodshed.theory.notes import Note, with_ascii_signs
from woodshed.theory.spelling import SpellingError, spell
from woodshed.theory.symbols import parse_type

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII")
LONGEST_FIGURE = 24
TRIAD_FIGURES, SEVENTH_FIGURES = ("", "6", "64"), ("7", "65", "43", "42")  # by inversion
UPPER_FIGURE = re.compile("([⁴⁵⁶])(?=[₂₃₄₅])")  # in pretty text, one that goes over the next
_IN_FULL = {"53": "", "63": "6", "753": "7", "653": "65", "643": "43", "642": "42", "2": "42"}
_ABOVE_THE_SEVENTH = {"9": (9,), "b9": (9,), "7b9": (9,), "11": (9, 11), "13": (9, 11, 13)}
_TRIADS = {"major": "1 3 5", "minor": "1 b3 5", "o": "1 b3 b5", "ø": "1 b3 b5", "+": "1 3 #5"}
_SEVENTH_SIGNS = {"M": 0, "d": -1}
# Each one's type, its usual figure, and the step of the key that its inversions count from.
_AUGMENTED_SIXTHS = {
    "It": ("Italian", "6", 4),
    "Fr": ("French", "43", 2),
    "Ger": ("German", "65", 4),
}
_OTHER_WAYS = (
    (r"\s+of\s+", "/"),
    (r"[\s^()]", ""),
    (r"/[o°]", "ø"),
    (r"(?i)dim|[°˚]|(?<=[iv])0", "o"),
    (r"[Ø∅⌀]", "ø"),
    (r"(?i)aug", "+"),
    (r"(?i:maj)|[Δ△∆]", "M"),
    (r"(?<=\d)[/⁄](?=\d)", ""),
    (r"(?i)^it\.?", "It"),
    (r"(?i)^fr\.?", "Fr"),
    (r"(?i)^ge?r\.?", "Ger"),
    (r"^Gero3", "Ger7"),
    (r"(?i)^cad\.?", "Cad"),
)
_NUMERAL = (
    r"(?P<sign>[b#]?)(?P<numeral>VII|VI|V|IV|III|II|I|vii|vi|v|iv|iii|ii|i)(?P<quality>[oø+]?)"
)
_FIGURED = re.compile(rf"{_NUMERAL}(?P<seventh>[Md]?)(?P<figure>7?b9|7[b#]5|[0-9]*)")
_NAMED = re.compile(r"(?P<name>N|Cad|It|Fr|Ger)(?P<figure>\+6|[0-9]*)")
_LETTERED = re.compile(r"(?<=[IVivoø+M])(?P<seventh>7?)(?P<letter>[a-d])(?=/|$)")
_HIGH, _LOW = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"), str.maketrans("2345", "₂₃₄₅")
_EXAMPLES = "write one like I6, V65, vii°7/V or Ger65"


@dataclass(frozen=True, slots=True, kw_only=True)
class Figure(Chord):
    """A chord that goes by its numeral in a key. It is saved and scheduled under that name."""

    key: Key
    figure: str  # in its one usual form, such as "V42/IV"
    local_key: Key  # that its numeral counts from, which a /V moves

    @property
    def symbol(self) -> str:
        return f"{self.figure} in {self.key}"

    @property
    def pretty(self) -> str:
        return f"{self.numeral} in {self.key.pretty}"

    @property
    def title(self) -> str:
        return self.pretty

    @property
    def numeral(self) -> str:
        return pretty_figure(self.figure)

    @property
    def is_usual(self) -> bool:
        """Whether it has only its key's notes and leading note, or is one that any key borrows."""
        scale = {*map(self.key.note_on, range(1, 8)), spell(self.key.tonic, Degree(7))}
        is_in_both = re.fullmatch("(V(?!I)|viio)[^/]*(/V)?|(N|bII6|It|Fr|Ger).*", self.figure)
        return scale.issuperset(self.notes) or bool(is_in_both)

    @property
    def plain(self) -> Chord:
        """As a lead sheet has it."""
        return Chord(self.tonic, self.type, self.bass)


class _Read(NamedTuple):
    chord: Chord
    figure: str


def pretty_figure(figure: str) -> str:
    """With raised and lowered digits. Whatever sets the text puts a pair one over the other."""

    def raised(digits: re.Match[str]) -> str:
        if digits[0] in ("64", "65", "43", "42", "53"):
            return digits[0][0].translate(_HIGH) + digits[0][1].translate(_LOW)
        return digits[0].translate(_HIGH)

    signs = str.maketrans({"b": "♭", "#": "♯", "o": "°"})
    return re.sub("[0-9]+", raised, figure).translate(signs)


@lru_cache(maxsize=4096)
def parse_figure(text: str, key: Key) -> Figure:
    if len(text.strip()) > LONGEST_FIGURE:
        raise NumeralError(f"{quoted(text)} is too long for a figure: {_EXAMPLES}")
    first, *targets = _plain(text).split("/")
    try:
        local = key
        for target in reversed(targets):
            local = _key_of(target, local)
        chord, figure = _named(first, local) or _figured(first, local)
    except (NumeralError, SpellingError) as error:
        raise NumeralError(f"Cannot read {quoted(text)} as a figure in {key}: {error}") from None
    whole = "/".join([figure, *targets])
    return Figure(chord.tonic, chord.type, chord.bass, key=key, figure=whole, local_key=local)


def root_of(sign: str, numeral: str, key: Key, is_raised: bool) -> Note:
    """A sign counts from the major scale, so bVI is A♭ in both C major and C minor.

    `is_raised` says whether, with no sign, six and seven are a minor key's raised notes.
    """
    number = NUMERALS.index(numeral.upper()) + 1
    lowered = key.minor and number in LOWERED_IN_MINOR
    if sign == "b":
        alteration = -1
    elif sign == "#":
        alteration = 0 if lowered else 1
    else:
        alteration = -1 if lowered and not (is_raised and number > 3) else 0
    return spell(key.tonic, Degree(number, alteration))


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKC", with_ascii_signs(text.replace("˚", "o")))
    for written, meant in _OTHER_WAYS:
        plain = re.sub(written, meant, plain)
    return _LETTERED.sub(_as_figures, plain)


def _as_figures(lettered: re.Match[str]) -> str:
    """British books write a letter for the inversion: Ib, V7c."""
    figures = SEVENTH_FIGURES if lettered["seventh"] else TRIAD_FIGURES
    place = "abcd".index(lettered["letter"])
    return figures[place] if place < len(figures) else lettered[0]


def _key_of(target: str, key: Key) -> Key:
    """The key that the chord after a slash is the home of."""
    if not (match := re.fullmatch(_NUMERAL, "bII" if target == "N" else target)):
        raise NumeralError("after a slash comes a plain numeral, as in V7/ii")
    is_minor = _quality(match) in ("minor", "o", "ø")
    return Key(root_of(match["sign"], match["numeral"], key, is_minor), is_minor)


def _quality(match: re.Match[str]) -> str:
    return match["quality"] or ("minor" if match["numeral"].islower() else "major")


def _named(text: str, key: Key) -> _Read | None:
    if not (match := _NAMED.fullmatch(text)):
        return None
    name, figure = match["name"], match["figure"]
    if name == "Cad":
        if figure not in ("", "64"):
            raise NumeralError("the cadential chord is Cad64")
        return _Read(_inverted(key.triad, 2), "Cad64")
    if name == "N":
        triad = Chord(spell(key.tonic, Degree(2, -1)), parse_type("major"))
        place = _place(figure or "6", TRIAD_FIGURES, "the Neapolitan")
        return _Read(_inverted(triad, place), f"N{TRIAD_FIGURES[place] or '53'}")
    kind, usual, root = _AUGMENTED_SIXTHS[name]
    chord = Chord(key.tonic, parse_type(kind))
    figures = TRIAD_FIGURES if len(chord.notes) == 3 else SEVENTH_FIGURES
    place = _place(usual if figure in ("", "6", "+6") else figure, figures, f"the {kind} sixth")
    in_thirds = sorted(chord.notes, key=lambda n: (chord.degree_of(n).number - root) % 7)
    bass = None if in_thirds[place] == chord.root else in_thirds[place]
    return _Read(Chord(key.tonic, chord.type, bass), f"{name}{figures[place] or '53'}")


def _place(figure: str, figures: tuple[str, ...], what: str) -> int:
    if (short := _IN_FULL.get(figure, figure)) not in figures:
        listed = ", ".join(each or "53" for each in figures)
        raise NumeralError(f"{what} takes one of the figures {listed}")
    return figures.index(short)


def _figured(text: str, key: Key) -> _Read:
    if not (match := _FIGURED.fullmatch(text)):
        raise NumeralError(_EXAMPLES)
    quality, figure = _quality(match), _IN_FULL.get(match["figure"], match["figure"])
    if quality == "ø" and not match["figure"]:
        figure = "7"
    degrees = degrees_of(_TRIADS[quality])
    if fifth := re.fullmatch("7([b#]5)", figure):
        degrees, figure = (*degrees[:2], *degrees_of(fifth[1])), "7"
    root = root_of(match["sign"], match["numeral"], key, Degree(3, -1) in degrees)
    triad = Chord(root, _type_of(degrees))
    if quality == "ø" or match["seventh"] or figure not in TRIAD_FIGURES:
        if figure in TRIAD_FIGURES:
            raise NumeralError("with a seventh, the figure is 7, 65, 43 or 42")
        if figure not in (*SEVENTH_FIGURES, *_ABOVE_THE_SEVENTH):
            raise NumeralError("a triad takes 6 or 64, and a seventh chord 7, 65, 43 or 42")
        above = [_in_key(triad, number, key) for number in _ABOVE_THE_SEVENTH.get(figure, ())]
        above = [Degree(9, -1)] if "b" in figure else above
        degrees = (*degrees, _seventh(triad, quality, match["seventh"], key), *above)
    figures = TRIAD_FIGURES if len(degrees) == 3 else SEVENTH_FIGURES
    chord = _inverted(
        Chord(root, _type_of(degrees)), figures.index(figure) if figure in figures else 0
    )
    numeral = match["numeral"].lower() if quality in ("o", "ø") else match["numeral"]
    parts = (
        match["sign"],
        numeral,
        match["quality"],
        match["seventh"],
        fifth[0] if fifth else figure,
    )
    return _Read(chord, "".join(parts))


def _seventh(triad: Chord, quality: str, sign: str, key: Key) -> Degree:
    """Over a major or an augmented triad it is the key's own note."""
    if sign:
        return Degree(7, _SEVENTH_SIGNS[sign])
    if quality in ("minor", "o", "ø"):
        return Degree(7, -2 if quality == "o" else -1)
    return Degree(7, max(-1, min(0, _in_key(triad, 7, key).alteration)))


def _in_key(triad: Chord, number: int, key: Key) -> Degree:
    """A chord that is borrowed from the minor key takes that key's note."""
    steps = {degree_between(key.tonic, note) for note in triad.notes}
    is_minor = key.minor or any(Degree(step, -1) in steps for step in LOWERED_IN_MINOR)
    step = (degree_between(key.tonic, triad.root).number + number - 2) % 7 + 1
    note = Key(key.tonic, is_minor).note_on(step)
    return Degree(number, degree_between(triad.root, note).alteration)


def _type_of(degrees: tuple[Degree, ...]) -> ChordType:
    if not (chord_type := listed_type(frozenset(degrees))):
        raise NumeralError(f"no chord type has the degrees {' '.join(map(str, degrees))}")
    return chord_type


def _inverted(chord: Chord, place: int) -> Chord:
    return Chord(chord.tonic, chord.type, chord.notes[place] if place else None)
