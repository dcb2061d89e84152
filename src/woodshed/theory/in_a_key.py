"""A key's signature and a progression, as things to be drilled, and how such things are saved.

Each is a Chord, as a Figure is, so it is saved, scheduled and reported like any other.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from woodshed.errors import WoodshedError, quoted
from woodshed.theory.chord import Chord
from woodshed.theory.degrees import Degree, degree_between
from woodshed.theory.display import current_display, shown_as
from woodshed.theory.figures import Figure, parse_figure
from woodshed.theory.keys import (
    MOST_SIGNS,
    Key,
    NumeralError,
    parse_analysts_key,
    parse_key,
    signature_name,
    signature_notes,
)
from woodshed.theory.notes import Note, written

PROGRESSION_LENGTHS = range(2, 7)
_NOT_SECONDARY = "[^/]*(/[0-9])?"
_HOME_CHORD = re.compile(f"[Ii](?![IViv/Tto°ø]){_NOT_SECONDARY}")  # neither It6 nor io7 is one
_ONLY_IN_MINOR = re.compile(f"(ii[o°ø]|III|iv|v|VI|VII)(?![IViv]){_NOT_SECONDARY}")
_BETWEEN_FIGURES = re.compile(r"[\s,|–—-]+")
_DOMINANT = -5  # in place of its step, which a minor chord may stand on too
_CADENCES = {
    "authentic": "the dominant goes home, like a full stop",
    "plagal": "four goes to one, like an amen",
    "half": "it stops on the dominant, like a question",
    "deceptive": "the dominant seems to be going home, and goes to six instead",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class KeySignature(Chord):
    """A key, as something to know the signature of. Its notes are its home chord's."""

    key: Key

    @classmethod
    def of(cls, key: Key) -> "KeySignature":
        if abs(key.signature) > MOST_SIGNS:
            same = Key.with_signature((key.signature + 6) % 12 - 6, key.minor)
            raise NumeralError(f"{key} has no signature: write {same}")
        return cls(key.tonic, key.triad.type, key=key)

    @property
    def symbol(self) -> str:
        return f"key of {self.key}"

    @property
    def pretty(self) -> str:
        """A signature is the same on every instrument's paper."""
        with shown_as(current_display().at_concert_pitch):
            return f"Key of {self.key.pretty}"

    @property
    def title(self) -> str:
        return self.pretty


@dataclass(frozen=True, slots=True, kw_only=True)
class FiguredProgression(Chord):
    """A few figures in a row, to be known by ear in any key of one mode.

    They are kept in C, and its notes are the last one's.
    """

    figures: tuple[Figure, ...]

    @property
    def minor(self) -> bool:
        return self.figures[0].key.minor

    @property
    def symbol(self) -> str:
        return f"{'-'.join(each.figure for each in self.figures)} in {self.figures[0].key.mode}"

    @property
    def numerals(self) -> str:
        return "–".join(each.numeral for each in self.figures)

    @property
    def pretty(self) -> str:
        return self.numerals

    @property
    def title(self) -> str:
        return f"{self.numerals} in a {self.figures[0].key.mode} key"

    @property
    def cadence(self) -> str:
        """Which kind it ends with, if any: "plagal"."""
        before, last = (_function_of(each) for each in self.figures[-2:])
        if self.figures[-1].bass:
            return ""
        if last == _DOMINANT:
            return "half"
        endings = {(_DOMINANT, 1): "authentic", (4, 1): "plagal", (_DOMINANT, 6): "deceptive"}
        return endings.get((before, last), "")

    @property
    def about_its_cadence(self) -> str:
        if not (cadence := self.cadence):
            return ""
        article = "an" if cadence == "authentic" else "a"
        return f"It ends with {article} {cadence} cadence: {_CADENCES[cadence]}."

    def in_key(self, key: Key) -> tuple[Figure, ...]:
        return tuple(parse_figure(each.figure, key) for each in self.figures)


def figure_words(text: str) -> list[str]:
    """Figures, set apart by spaces, commas or dashes. "V 6/5" and "V7 of V" are one each."""
    whole = re.sub(r"(?<=[^\s,]) (?=\d)|(?<=/) | (?=/)", "", re.sub(r"\s+of\s+", "/", text))
    return list(filter(None, _BETWEEN_FIGURES.split(whole)))


def parse_progression(text: str, minor: bool) -> FiguredProgression:
    """Reads "I IV V I" or "i-iv-V".

    Its first I or i says which mode it is in, unless it ends with "in minor" or "in major".
    `minor` is for one that has neither, or whose only I is a Picardy third.
    """
    written, _, mode = text.strip().partition(" in ")
    words = figure_words(written)
    if mode:
        minor = mode == "minor" if mode in ("major", "minor") else parse_analysts_key(mode).minor
    else:
        minor = _is_in_minor(words, minor)
    if len(words) not in PROGRESSION_LENGTHS:
        raise NumeralError(
            f"{quoted(text)} should have {PROGRESSION_LENGTHS[0]} to {PROGRESSION_LENGTHS[-1]} "
            'figures, as in "I IV V I"'
        )
    figures = tuple(parse_figure(word, Key(Note("C"), minor)) for word in words)
    last = figures[-1]
    return FiguredProgression(last.tonic, last.type, last.bass, figures=figures)


def _is_in_minor(words: list[str], otherwise: bool) -> bool:
    homes = [word for word in words if _HOME_CHORD.fullmatch(word)]
    is_picardy = otherwise and len(homes) == 1 and homes[0] == words[-1]
    if not homes or (is_picardy and any(map(_ONLY_IN_MINOR.fullmatch, words))):
        return otherwise
    return homes[0][0] == "i"


@lru_cache(maxsize=4096)
def saved_in_a_key(symbol: str) -> Chord | None:
    """Reads "V65 in Eb major", "key of F# minor" or "I-IV-V in major". None for anything else."""
    with suppress(WoodshedError):
        if symbol.startswith("key of "):
            return KeySignature.of(parse_key(symbol.removeprefix("key of ")))
        figure, _, key = symbol.partition(" in ")
        if key in ("major", "minor"):
            return parse_progression(symbol, key == "minor")
        if key.endswith((" major", " minor")):
            return parse_figure(figure, parse_key(key))
    return None


def _function_of(figure: Figure) -> int:
    """The step of the key that it stands on, or 0 if it only leads to another chord."""
    step = degree_between(figure.key.tonic, figure.root)
    if figure.local_key != figure.key or figure.type.takes_key or figure.figure == "Cad64":
        return 0
    if figure.root != figure.key.note_on(step.number) and step != Degree(6, -1):
        return 0
    return _DOMINANT if step == Degree(5) and Degree(3) in figure.type.degrees else step.number


def in_short(chord: Chord) -> str:
    """What is written under its name: a chord's notes, a key's signs or a progression's cadence."""
    if isinstance(chord, KeySignature):
        with shown_as(current_display().at_concert_pitch):
            return written(signature_notes(chord.key.signature)) or signature_name(0)
    if isinstance(chord, FiguredProgression):
        return f"{chord.cadence} cadence" if chord.cadence else f"in {chord.figures[0].key.mode}"
    return written(chord.notes_from_bass if chord.bass in chord.notes else chord.notes)
