"""Lays out a few bars of a solo, always in a frame of the same shape."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from woodshed.music.score import BAR, Written
from woodshed.music.solo import SoloBar
from woodshed.notation.clefs import CLEFS, on_current_clef
from woodshed.notation.engraving import CLEF_ROOM, Engraving
from woodshed.notation.glyphs import Extent
from woodshed.notation.melody import melody
from woodshed.notation.rhythm import Value, bars_of
from woodshed.theory.display import current_display
from woodshed.theory.notes import MOST_ACCIDENTALS, spellings
from woodshed.theory.voicing import Placed

_BAR_LENGTH, _MARGIN, _ABOVE, _BELOW = 5500, 80, 2300, 1600
_SYMBOL_SIZE, _SYMBOL_BASELINE, _SYMBOL_GAP = 560, 1350, 140
_REACH = 11  # steps from the middle line: just past three ledger lines
_SAXOPHONE = range(58, 90)  # as written, from B♭3 to F6
_LETTER_WIDTH = 0.62  # of the font's size, at most


class ChordLabel(NamedTuple):
    """A chord's symbol, which a screen sets in its own type."""

    text: str
    x: int
    baseline: int
    size: int


class System(NamedTuple):
    """One staff of a solo, or of a lead sheet."""

    engraving: Engraving
    labels: list[ChordLabel]
    frame: Extent
    bar_lines: list[int]  # with the first bar's start


def solo_aspect(bars: int) -> float:
    """Width over height."""
    return (_staff_length(bars) + 2 * _MARGIN) / (_ABOVE + _BELOW)


def solo_system(solo: Sequence[SoloBar], first_bar: int, bars: int) -> System:
    """From `first_bar`, counted from 0, as the current display shows it."""
    shown = solo[first_bar : first_bar + bars]
    if first_bar < 0 or not shown:
        raise ValueError(f"a solo of {len(solo)} bars has no bar {first_bar}")
    values = written_bars(solo)[first_bar : first_bar + bars]
    return system_of(values, [[(0, bar.chord.pretty)] for bar in shown], bars)


def system_of(
    values: Sequence[Sequence[Value]], symbols: Sequence[Sequence[tuple[float, str]]], bars: int
) -> System:
    """With room for so many bars. Each symbol has how far through its bar it comes, from 0 to 1."""
    staff, ends = melody(values, current_display().clef, _staff_length(bars))
    _, bottom, _, top = staff.bounds
    baseline, labels = max(_SYMBOL_BASELINE, top + _SYMBOL_GAP), []
    for in_bar, (start, end) in zip(symbols, pairwise([CLEF_ROOM, *ends]), strict=True):
        edges = [*(round(start + share * (end - start)) for share, _ in in_bar), end]
        for (_, text), (left, right) in zip(in_bar, pairwise(edges), strict=True):
            fitting = max(1, int((right - left - _SYMBOL_GAP) / (_LETTER_WIDTH * len(text))))
            labels.append(
                ChordLabel(text, left + _SYMBOL_GAP, baseline, min(_SYMBOL_SIZE, fitting))
            )
    # The frame draws back from a staff that is too crowded or too tall for it.
    above, below = max(_ABOVE, baseline + _SYMBOL_SIZE), max(_BELOW, _MARGIN - bottom)
    height = max(above + below, (ends[-1] + 2 * _MARGIN) / solo_aspect(bars))
    width, spare = round(height * solo_aspect(bars)), round((height - above - below) / 2)
    left = (ends[-1] - width) // 2
    frame = Extent(left, -below - spare, left + width, above + spare)
    return System(staff, labels, frame, [CLEF_ROOM, *ends])


def _staff_length(bars: int) -> int:
    return CLEF_ROOM + _BAR_LENGTH * bars


def written_bars(solo: Sequence[SoloBar]) -> list[list[Value]]:
    """The octave is chosen once, so that it does not jump between systems."""
    return written_line([bar.notes for bar in solo], [BAR] * len(solo))


def written_line(line: Sequence[Sequence[Written]], lengths: Sequence[int]) -> list[list[Value]]:
    """Each bar's notes, which are timed from its own start, as the current display writes them."""
    sounding = [placed for bar in line for note in bar for placed in note.pitches]
    moved = map(_readable, _within_frame(_playable(on_current_clef(sounding))))
    written = dict(zip(sounding, moved, strict=True))
    notes = [
        Written(
            start + note.start,
            note.length,
            tuple(dict.fromkeys(written[placed] for placed in note.pitches)),
        )
        for start, bar in zip(accumulate(lengths, initial=0), line, strict=False)
        for note in bar
    ]
    return bars_of(notes, lengths)


def _playable(notes: Sequence[Placed]) -> Sequence[Placed]:
    """A line too low for a saxophone goes up an octave, or else only its low notes do."""
    display = current_display()
    low = {placed for placed in notes if placed.midi < _SAXOPHONE.start}
    if not low or display.instrument not in ("Bb", "Eb") or display.clef != "treble":
        return notes
    raised = set(notes) if all(placed.midi + 12 < _SAXOPHONE.stop for placed in notes) else low
    return [replace(placed, octave=placed.octave + (placed in raised)) for placed in notes]


def _within_frame(notes: Sequence[Placed]) -> Iterator[Placed]:
    """A person's solo may go anywhere. A note that would be cut off comes in by octaves."""
    middle = CLEFS[current_display().clef].middle_line
    for placed in notes:
        steps = placed.staff_step - middle
        octaves = -(-max(0, abs(steps) - _REACH) // 7)
        yield replace(placed, octave=placed.octave - octaves * (1 if steps > 0 else -1))


def _readable(placed: Placed) -> Placed:
    """There is no sign past a triple sharp, so such a melody note takes its plain name."""
    if abs(placed.note.accidental) <= MOST_ACCIDENTALS:
        return placed
    plain = spellings(placed.note.pitch_class)[0]
    return Placed(plain, (placed.midi - plain.semitones) // 12 - 1)
