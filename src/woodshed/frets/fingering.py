"""Puts a hand's four fingers on some frets, if they will go. Effort is counted in whole points."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from woodshed.frets.instruments import Frets

_FINGERS = (1, 2, 3, 4)
# The most frets that can lie between two fingers.
_STRETCH = {(1, 2): 2, (1, 3): 3, (1, 4): 3, (2, 3): 1, (2, 4): 3, (3, 4): 2}


class Fingering(NamedTuple):
    """A finger for each string, the index being 1. An open string has 0, and a muted one None."""

    effort: int
    fingers: Frets


class _Press(NamedTuple):
    """What one finger holds down. With several strings, it is a barre."""

    fret: int
    strings: tuple[int, ...]


@lru_cache(maxsize=4096)
def fingering(frets: Frets) -> Fingering | None:
    """The easiest. A higher finger is never on a lower fret."""
    found = []
    for presses in _ways_to_press(frets):
        for fingers in combinations(_FINGERS, len(presses)):
            hand = list(zip(fingers, presses, strict=True))
            if (effort := _effort(hand)) is not None:
                on = {string: finger for finger, press in hand for string in press.strings}
                found.append(Fingering(effort, tuple(f and on[s] for s, f in enumerate(frets))))
    return min(found, key=lambda each: each.effort, default=None)


def _ways_to_press(frets: Frets) -> Iterator[list[_Press]]:
    """With the index finger flat or not, and with another flat on the last strings or not."""
    held = sorted((fret, string) for string, fret in enumerate(frets) if fret)
    if not held:
        yield []
        return
    index = _Press(held[0][0], tuple(string for fret, string in held if fret == held[0][0]))
    first, last = index.strings[0], index.strings[-1]
    # A flat finger lies on every string from its tip to the edge of the neck.
    lies_flat = first < last and 0 not in frets[first:] and None not in frets[first:last]
    run = next((n for n, fret in enumerate(reversed(frets)) if fret != frets[-1]), 0)
    top = _Press(frets[-1] or 0, tuple(range(len(frets) - run, len(frets))))
    possible = [index] * lies_flat + [top] * (run >= 3 and top.fret > index.fret)
    for barres in (list(some) for count in range(3) for some in combinations(possible, count)):
        covered = {string for barre in barres for string in barre.strings}
        tips = [_Press(fret, (string,)) for fret, string in held if string not in covered]
        yield sorted(barres + tips)


def _effort(hand: list[tuple[int, _Press]]) -> int | None:
    """None if no hand can do it."""
    if not hand:
        return 0
    effort = 3 * len(hand) + 2 * (hand[-1][0] == 4)
    # Near the nut, each finger has a fret of its own.
    first, lowest = hand[0][0], hand[0][1].fret
    effort += abs(first - lowest) if len(hand) == 1 and lowest <= 3 else first - 1
    for finger, press in hand:
        if len(press.strings) > 1:
            if finger == 2 or (finger > 1 and finger != hand[-1][0]):
                return None
            effort += 5 if finger == 1 else 9 + finger
    for (one, low), (other, high) in combinations(hand, 2):
        if high.fret - low.fret > _STRETCH[one, other]:
            return None
    for (one, low), (other, high) in pairwise(hand):
        spare = (other - one) - (high.fret - low.fret)
        effort += -7 * spare if spare < 0 else spare * (high.fret > low.fret or other - one > 1)
        # The short fingers cannot reach far across the neck, past the long ones.
        across = low.strings[0] - high.strings[0]
        if other == 4 and across > 3:
            return None
        effort += max(0, across - 1) * (other - 1)
        if spare < 0 < across and len(low.strings) > 1:  # a stretch over the top of a barre
            effort += 12
    return effort
