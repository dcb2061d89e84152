"""Chooses a worksheet's questions, and finds every right answer."""

from collections.abc import Sequence
from itertools import zip_longest
from operator import eq
from random import Random

from woodshed.lessons.equal_chords import equally_hard
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import ChordType
from woodshed.theory.notes import Note, written

_TO_A_PAGE = 12


def questions(chords: Sequence[Chord], most: int = _TO_A_PAGE) -> tuple[list[Chord], list[Chord]]:
    """Those to spell and those to name: one page in all, or a page of each for a long lesson."""
    chance = Random(" ".join(chord.symbol for chord in chords))
    by_type: dict[ChordType, list[Chord]] = {}
    for chord in chance.sample(chords, len(chords)):
        by_type.setdefault(chord.type, []).append(chord)
    # The types take turns, so that a rare one is not crowded out.
    order = [chord for turn in zip_longest(*by_type.values()) for chord in turn if chord]
    count = _TO_A_PAGE if len(order) > _TO_A_PAGE else min(len(order), _TO_A_PAGE // 2)
    count = min(count, most)
    to_spell, to_name = order[:count], (order * 2)[count : 2 * count]
    return chance.sample(to_spell, count), chance.sample(to_name, count)


def second_version(asked: Sequence[Chord], chords: Sequence[Chord]) -> list[Chord]:
    """Each gives way to another as hard, where there is one, and none keeps its place."""
    swaps: dict[Chord, Chord] = {}
    for group in equally_hard(chords):
        swaps.update(zip(group, [*group[1:], group[0]], strict=True))
    others = [swaps[chord] for chord in asked]
    turns = (others[turn:] + others[:turn] for turn in range(len(others) // 2, -len(others), -1))
    return min(turns, key=lambda order: sum(map(eq, order, asked)))


def other_names(asked: Chord, chords: Sequence[Chord]) -> list[Chord]:
    """The rest that have the notes on its staff. A slash chord needs its bass at the bottom."""
    notes, lowest = _on_staff(asked), asked.bass or asked.root
    fitting = (c for c in chords if c.bass in (None, lowest) and _on_staff(c) == notes)
    return [chord for chord in fitting if chord.symbol != asked.symbol]


def spelling(chord: Chord) -> str:
    return written(chord.notes) + (f" over {chord.bass.pretty}" if chord.bass else "")


def _on_staff(chord: Chord) -> set[Note]:
    return {*chord.notes, chord.bass or chord.root}
