"""Measures how late a player hears the sound, from keys pressed in time with some clicks."""

from collections.abc import Sequence
from statistics import median

from woodshed.music.phrase import DRUMS, Drum, Phrase, Tone

CLICKS = 8
_COUNT_IN = 4
_BEAT = 0.75
# People tap a little ahead of a beat. Anything earlier is late for the beat before.
_EARLIEST = 0.15
_STEADY = 0.06


def click_track() -> Phrase:
    drums = [Drum.PEDAL_HAT] * _COUNT_IN + [Drum.SIDE_STICK] * CLICKS
    return Phrase(tuple(Tone(i * _BEAT, 0.1, drum, 110, DRUMS) for i, drum in enumerate(drums)))


def lateness(taps: Sequence[float]) -> float | None:
    """In seconds, from taps timed from the track's start. None if too few of them agree."""
    by_click: dict[float, float] = {}
    for tap in sorted(taps):
        beat, late = divmod(tap + _EARLIEST, _BEAT)
        if _COUNT_IN <= beat < _COUNT_IN + CLICKS:
            by_click.setdefault(beat, late - _EARLIEST)
    usual = median(by_click.values() or [0.0])
    steady = sum(abs(late - usual) <= _STEADY for late in by_click.values())
    return usual if steady > CLICKS / 2 else None
