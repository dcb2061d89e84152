"""Composes a solo's line, bar by bar, from licks that join well and follow a plan."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from woodshed.music.licks import CLOSE, ENDING, LICKS, MOTIF, RUN, Lick
from woodshed.music.links import Link, join_cost, leap_cost, links
from woodshed.music.palette import Palette
from woodshed.music.phrase import SOLO
from woodshed.music.score import BAR, BEAT, EIGHTH, Written
from woodshed.theory.voicing import Placed

_KINDS = {"M": MOTIF, "R": RUN, "C": CLOSE, "E": ENDING}
# By bars, then by intensity. A motif never follows a run, as it may begin with a rest.
_FORMS = {
    4: (("MMRE",),) * 3,
    8: (("MMRCMMRE", "MMRCMRRE"), ("MMRCMRRE", "MRRCMRRE"), ("MRRCMRRE",)),
}
# The notes wanted in a bar, by intensity.
_DENSITY = {MOTIF: (3.6, 5, 6.4), RUN: (7, 8, 9.2), CLOSE: (2, 3.5, 5), ENDING: (3, 4, 5)}
# Semitones above the solo's centre: it climbs to a peak in its last bar but one.
_ARCS = {4: (-2, 0, 5, 0), 8: (-2, -1, 1, -2, 0, 4, 7, 1)}
_CENTRES = (69, 71, 73)
_RANGE = range(58, 86)
_WHIM = 3.5  # how far chance may outweigh the costs


class _Sound(NamedTuple):
    start: int
    length: int
    key: int


@dataclass(frozen=True, slots=True)
class _Choice:
    cost: float
    lick: Lick
    keys: tuple[int, ...]
    link: Link  # from the bar before


def compose_line(palettes: Sequence[Palette], intensity: int, chance: Random) -> list[Written]:
    """A bar for each palette. The intensity is 0, 1 or 2."""
    composer = _Composer(palettes, intensity, chance)
    for bar in range(len(palettes)):
        composer.add_bar(bar)
    notes: list[Written] = []
    following: Placed | None = None
    for start, length, key in reversed(composer.line):
        following = palettes[start // BAR].spelled(key, following)
        notes.append(Written(start, length, (following,), channel=SOLO))
    return notes[::-1]


class _Composer:
    def __init__(self, palettes: Sequence[Palette], intensity: int, chance: Random) -> None:
        self.palettes, self.intensity, self.chance = palettes, intensity, chance
        self.form = [_KINDS[sign] for sign in chance.choice(_FORMS[len(palettes)][intensity])]
        self.line: list[_Sound] = []
        self.played: list[Lick] = []
        self.motif = self._choose_motif()

    def add_bar(self, bar: int) -> None:
        choice = min(self._choices(bar), key=lambda choice: choice.cost)
        link_start = bar * BAR - EIGHTH * len(choice.link)
        if choice.link and self.played[-1].open_eighths:
            self.line[-1] = self.line[-1]._replace(length=link_start - self.line[-1].start)
        self.line += (
            _Sound(link_start + n * EIGHTH, EIGHTH, key) for n, key in enumerate(choice.link)
        )
        self.line += (
            _Sound(bar * BAR + step.start, step.length, key)
            for step, key in zip(choice.lick.steps, choice.keys, strict=True)
        )
        self.played.append(choice.lick)

    def _choose_motif(self) -> Lick:
        """One that has a chord tone on every beat, wherever it will be played."""
        over = [p for p, kind in zip(self.palettes, self.form, strict=True) if kind == MOTIF]
        suitable = [
            lick
            for lick in LICKS[MOTIF]
            if all((keys := p.fit(lick)) and _credit(p, lick, keys) == _beats(lick) for p in over)
        ]
        return min(suitable, key=lambda lick: self._lick_cost(MOTIF, lick))

    def _lick_cost(self, kind: str, lick: Lick) -> float:
        notes = len(lick.steps) + lick.open_eighths
        cost = 1.8 * abs(notes - _DENSITY[kind][self.intensity]) + _WHIM * self.chance.random()
        return cost + 8 * self.played.count(lick) + 3 * lick.is_plain

    def _choices(self, bar: int) -> Iterator[_Choice]:
        kind, palette = self.form[bar], self.palettes[bar]
        centre = _CENTRES[self.intensity] + _ARCS[len(self.form)][bar]
        credit = sum(
            _worth(self.palettes[start // BAR], key)
            for start, _, key in self.line
            if start % BEAT == 0
        )
        for lick in [self.motif] if kind == MOTIF else LICKS[kind]:
            keys = palette.fit(lick)
            if keys is None or (left := credit + _credit(palette, lick, keys)) < 0:
                continue
            if kind == ENDING and not palette.in_chord(keys[-1]):
                continue
            cost, middle = self._lick_cost(kind, lick), sum(keys) / len(keys)
            for octave in range(48, 85, 12):
                if min(keys) + octave in _RANGE and max(keys) + octave in _RANGE:
                    placed = tuple(key + octave for key in keys)
                    choice = _Choice(cost + (middle + octave - centre) ** 2 / 7, lick, placed, ())
                    yield from self._joined(bar, choice, left)

    def _joined(self, bar: int, choice: _Choice, credit: int) -> Iterator[_Choice]:
        """The choice with each way of reaching it."""
        if not bar:
            yield choice
            return
        before, target, last = self.palettes[bar - 1], choice.keys[0], self.line[-1]
        lands = choice.lick.steps[0].start == 0 and self.palettes[bar].in_chord(target)
        eighths = self.played[-1].open_eighths
        if not eighths:
            yield replace(choice, cost=choice.cost + leap_cost(target - last.key) / 5)
            # A pickup, if a beat of rest is left before it.
            eighths = min(2, (bar * BAR - last.start - last.length - BEAT) // EIGHTH)
        if not lands or eighths < 1:
            return
        for weakness, link in links(before, target, eighths):
            if len(link) == 2 and credit + _worth(before, link[0]) < 0:
                continue
            if self.played[-1].open_eighths:
                weakness += join_cost(before, (self.line[-2].key, last.key), link, target)
            else:
                weakness += leap_cost(link[0] - last.key) / 5 + 1.2 - self.intensity
            yield _Choice(choice.cost + weakness, choice.lick, choice.keys, link)


def _worth(palette: Palette, key: int) -> int:
    """Three chord tones on the beat pay for one other note there, and the sum is never negative."""
    return 1 if palette.in_chord(key) else -3


def _credit(palette: Palette, lick: Lick, keys: tuple[int, ...]) -> int:
    notes = zip(lick.steps, keys, strict=True)
    return sum(_worth(palette, key) for step, key in notes if step.start % BEAT == 0)


def _beats(lick: Lick) -> int:
    return sum(step.start % BEAT == 0 for step in lick.steps)
