"""Reads the chords of one bar, and shares its beats among them."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from woodshed.errors import WoodshedError
from woodshed.theory.chord import Chord
from woodshed.tunes.bars import Held, Metre, TuneError
from woodshed.tunes.text_signs import METRE
from woodshed.tunes.tune import (
    MOST_IN_A_BAR,
    shared_evenly,
)

ReadChord = Callable[[str], Chord]
MORE_OF_A_SYMBOL = re.compile(
    r"\(?(?:(?:maj|min|m|dim|aug|sus|add|alt|omit|no)(?![a-z]{3})|[#♯♭]\d)|\(b?\d"
)
NO_CHORD = re.compile(r"(?i)\(?(?:n\.?c\.?|n/c|tacet)\)?")
_LENGTH = re.compile(r"(.+):([0-9]{1,3}(?:\.[0-9]{1,3}|/[1-9][0-9]{0,3})?)")
HOLDS = re.compile(r"[./\\·]+|[-–—]")
_COMMA = r"(?<=.),(?=[A-Z%])(?!(?i:add|alt|aug|dim|maj|no|omit|sus))"
_HOLD = "."  # in place of a chord


def reads_as_a_chord(word: str, read_chord: ReadChord) -> bool:
    try:
        return word[0].isupper() and bool(read_chord(word))
    except WoodshedError:
        return False


def at_its_commas(word: str) -> list[str]:
    """The chords of "Dm7,G7". A comma in a suffix, as in C7(b9,#11), parts nothing."""
    if "(" in word[1:]:
        return re.split(rf"{_COMMA}(?![^()]{{0,40}}\))", word)
    return re.split(_COMMA, word)


def whole_symbols(words: Sequence[str]) -> list[str]:
    """One for each chord, though "C maj7" is two words and "Dm7,G7" is one."""
    joined: list[str] = []
    for word in words:
        if (
            joined
            and joined[-1][0] in "ABCDEFGH"
            and MORE_OF_A_SYMBOL.match(word)
            and not METRE.match(word)
        ):
            joined[-1] += word
        else:
            joined.append(word)
    return [symbol for word in joined for symbol in at_its_commas(word)]


def chords_of(words: Sequence[str], time: Metre, read_chord: ReadChord) -> tuple[Held, ...]:
    slots, lengths = list[Chord | str | None](), list[Fraction]()
    if len(words) > 4 * MOST_IN_A_BAR:
        raise TuneError(f"it has more than the limit of {MOST_IN_A_BAR} chords")
    for word in words:
        if timed := _LENGTH.fullmatch(word):
            word = timed[1]
            lengths.append(Fraction(timed[2]))
        slots += _slots_of(word, read_chord)
    if lengths and (len(lengths) != len(slots) or sum(lengths) != time.beats):
        raise TuneError(f"give every chord its beats, adding up to {time.beats}, or give none")
    if not lengths and _HOLD not in slots:
        return shared_evenly([slot for slot in slots if not isinstance(slot, str)], time)
    held: list[Held] = []
    for slot, beats in zip(slots, lengths or _beats_of(len(slots), time), strict=True):
        if not isinstance(slot, str):
            held.append(Held(slot, beats))
        elif held:
            held[-1] = Held(held[-1].chord, held[-1].beats + beats)
    return tuple(held)


def _slots_of(word: str, read_chord: ReadChord) -> list[Chord | str | None]:
    if NO_CHORD.fullmatch(word):
        return [None]
    if word == "%" or HOLDS.fullmatch(word):
        return [_HOLD] * len(word)
    symbol = word.rstrip("./")
    holds: list[Chord | str | None] = [_HOLD] * (len(word) - len(symbol))
    if symbol.startswith("(") and (symbol.endswith(")") or ")" not in symbol):
        symbol = symbol[1:].removesuffix(")")
    elif symbol.count(")") > symbol.count("("):
        symbol = symbol.removesuffix(")")
    return [read_chord(symbol.replace("_", " ").rstrip(",")), *holds]


def _beats_of(slots: int, time: Metre) -> list[Fraction]:
    """Each chord or dot is a beat, and the last fills the bar. Twice as many are half beats."""
    if slots % time.beats == 0 or (time.is_compound and 3 * slots == time.beats):
        return [Fraction(time.beats, slots)] * slots
    if slots > time.beats:
        raise TuneError(f"its chords and dots make {slots} beats, and {time} has {time.beats}")
    return [*[Fraction(1)] * (slots - 1), Fraction(time.beats - slots + 1)]
