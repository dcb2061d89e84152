"""A made-up book of standards, whose symbols repeat as a real one's do."""

from random import Random

from woodshed.theory.degrees import degrees_of
from woodshed.theory.notes import parse_notes
from woodshed.theory.spelling import spell

TUNES, SYMBOLS_IN_A_TUNE = 300, 40

# The usual keys first.
_KEYS = parse_notes("F C Bb Eb G Ab D Db A E Gb B")
# Each chord is a degree of the key and a suffix. Only suffixes that every reader accepts are used.
_CHANGES = (
    "2:m7 5:7 1:maj7",
    "1:6 6:m7 2:m7 5:7",
    "3:m7 6:7 2:m7 5:7",
    "7:m7b5 3:7b9 6:m7",
    "5:m7 1:7 4:maj7",
    "1: 4: 5:7 1:",
    "4:m7 b7:7 1:maj7",
    "1:7 4:7 #4:dim7 1:7",
    "2:m9 5:13 1:6",
    "2:m7b5 5:7#9 1:m6",
    "1:maj7 #1:dim7 2:m7 b2:7",
    "6:m 2:9 5:sus4 5:aug",
    "b3:m7 b6:7 b2:maj7",
)


def songbook() -> list[tuple[str, str]]:
    """Every symbol in the book, as a root and a suffix."""
    chance = Random(0)
    book = []
    for _ in range(TUNES):
        key, tune = _favouring_the_first(chance, _KEYS), []
        while len(tune) < SYMBOLS_IN_A_TUNE:
            for chord in _favouring_the_first(chance, _CHANGES).split():
                degree, suffix = chord.split(":")
                root = spell(key, *degrees_of(degree))
                if abs(root.accidental) < 2:
                    tune.append((str(root), suffix))
        book += tune[:SYMBOLS_IN_A_TUNE]
    return book


def _favouring_the_first(chance, choices):
    return chance.choices(choices, [1 / rank for rank in range(1, len(choices) + 1)])[0]
