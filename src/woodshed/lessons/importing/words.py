"""Tells chords, and attempts at chords, from ordinary words."""

import re
from difflib import get_close_matches
from functools import lru_cache

from woodshed.errors import WoodshedError
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.notes import Note, parse_note
from woodshed.theory.symbols import LONGEST_SYMBOL, parse_symbol, parse_type

# A failed parse searches for a suggestion, which is too slow to spend on every word of a lyric.
_CHORD_SHAPE = re.compile(
    r"\(?[A-Ha-h][b#♭♯x]*(?:[^A-Za-z]|[A-Za-z]+[\d+]|[MmhoJj](?![a-z])|$|(?i:ma|mi|mM|dim|aug|dom|sus|add|alt|no\d"
    r"|flat|sharp|half|pedal))"
)
_ENGLISH = frozenset({"a", "am", "ah", "eh", "do", "go", "ho", "Ah", "Eh", "Do", "Go", "Ho"})
_QUALITIES = ("major", "minor", "dim", "aug", "sus", "maj", "min", "add")
_PLAIN_WORD = re.compile(r"[^\W\d_øΔº]+(?:['’-][^\W\d_]+)*")
_PUNCTUATION = ".,;:!?\"'“”‘’()[]…-–—"
_LONGEST_LOOK = 30  # words: enough to judge a line by


@lru_cache(maxsize=4096)
def chord_in(text: str) -> Chord | None:
    if len(text) > LONGEST_SYMBOL or not _CHORD_SHAPE.match(text):
        return None
    try:
        return parse_symbol(text)
    except WoodshedError:
        return None


@lru_cache(maxsize=1024)
def type_in(text: str) -> ChordType | None:
    try:
        return parse_type(text)
    except WoodshedError:
        return None


def note_in(text: str) -> Note | None:
    try:
        return parse_note(text)
    except WoodshedError:
        return None


def is_prose(text: str) -> bool:
    """Whether most of it is ordinary words, and none of it plainly a chord."""
    words = [word.strip(_PUNCTUATION) for word in text.split(maxsplit=_LONGEST_LOOK)]
    words = [word for word in words[:_LONGEST_LOOK] if any(map(str.isalpha, word))]
    if words[:1] == ["A"] and len(words) > 1 and all(map(_is_ordinary, words[1:])):
        words = words[1:]  # A Train
    if 2 * sum(map(_is_ordinary, words)) <= len(words) or chord_in(text):
        return False
    return not any(re.match(r"[A-H]\S*\d", word) and chord_in(word) for word in words)


@lru_cache(maxsize=4096)
def _is_ordinary(word: str) -> bool:
    if word in _ENGLISH or re.fullmatch(r"\d+-[Bb]ars?", word):
        return True
    if not _PLAIN_WORD.fullmatch(word) or re.search(r"-[A-G]b?m?(-|$)", word):
        return False
    if not (rooted := re.fullmatch(r"[A-Ha-h]b?(.{0,7})", word)):
        return True
    rest = rooted[1].lower()
    is_typo = any(sorted(rest) == sorted(quality) for quality in _QUALITIES) or (
        word[0].isupper() and get_close_matches(rest, _QUALITIES, cutoff=0.8)
    )
    return not (is_typo or chord_in(word))
