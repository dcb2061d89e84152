"""Lays out a line of a lead sheet: slashes, chord symbols, and the signs of the form.

The tune is as its reader's part has it, so the current display must be at concert pitch.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from woodshed.notation.engraving import CLEF_ROOM, Engraving, Shape, empty_staff
from woodshed.notation.glyphs import SPACE, STEP, Extent, glyph
from woodshed.notation.signatures import key_signature, time_signature
from woodshed.notation.solo import ChordLabel, System
from woodshed.theory.chord import Chord
from woodshed.theory.display import current_display
from woodshed.tunes.bars import Bar
from woodshed.tunes.tune import Tune

ACROSS = 4
ABOVE, BELOW = 2450, 950  # the staff's middle line
_TOP = 2 * SPACE  # the staff's top line
_SYMBOL_SIZE, _SYMBOL_BASELINE, _MARK_SIZE, _MARK_BASELINE = 920, 760, 600, 1750
_LETTER_WIDTH = 0.56  # of the font's size
_THIN, _THICK, _GAP, _MARGIN = 40, 130, 90, 60
_BRACKET, _NUMBER_SIZE = 2350, 440


def symbol_of(chord: Chord | None) -> str:
    return chord.pretty if chord else "N.C."


def lead_sheet_line(tune: Tune, row: Sequence[int], length: int) -> System:
    """These written bars. Four of them would fill that length."""
    clef, is_first = current_display().clef, row[0] == 0
    signature = key_signature(tune.key.signature, clef)
    start = CLEF_ROOM + signature.bounds.right + _GAP if is_first else 0
    # A crowded bar takes some of its neighbours' room.
    each = (length - start) // ACROSS
    needs = [max(each, int(0.8 * _SYMBOL_SIZE * sum(_widths(tune.bars[at])))) for at in row]
    squeeze = min(1.0, ACROSS * each / sum(needs))
    edges = [start + int(squeeze * end) for end in accumulate(needs, initial=0)]
    drawn, labels = empty_staff(clef, edges[-1]), []
    if is_first:
        drawn.add(signature, CLEF_ROOM)
    else:
        drawn.stamps.clear()  # as in a fake book, only the first line has a clef
        _rule(drawn, 0, _THIN)
        labels.append(ChordLabel(str(row[0] + 1), 0, -BELOW + _MARGIN, _NUMBER_SIZE))
    for at, (left, right) in zip(row, pairwise(edges), strict=True):
        bar = tune.bars[at]
        inside = left + _GAP
        if not at or bar.time != tune.bars[at - 1].time:
            time = time_signature(*bar.time)
            drawn.add(time, inside)
            inside += time.bounds.right + _GAP
        inside = _opening(drawn, bar, left if inside == left + _GAP else inside) or inside
        _fill(drawn, bar, inside, right - 4 * _GAP * bool(bar.times))
        _closing(drawn, bar, right, is_last=at + 1 == len(tune.bars))
        labels += _symbols(bar, left + _GAP, right)
        labels += _marks(drawn, bar, left if at else 0, right)
        if _is_in_an_ending(tune, at):
            drawn.rule(
                "ending", Extent(left + _GAP * bool(bar.ending), _BRACKET, right, _BRACKET + _THIN)
            )
    return System(drawn, labels, Extent(-_MARGIN, -BELOW, length + _MARGIN, ABOVE), edges)


def _rule(drawn: Engraving, left: int, width: int) -> None:
    drawn.rule("barline", Extent(left, -_TOP, left + width, _TOP))


def _dots(drawn: Engraving, x: int) -> None:
    for y in (STEP, -STEP):
        drawn.stamp("augmentationDot", x, y)


def _opening(drawn: Engraving, bar: Bar, x: int) -> int:
    """Where the bar's room then starts, or 0 if it has no sign."""
    if not bar.opens_repeat:
        return 0
    _rule(drawn, x, _THICK)
    _rule(drawn, x + _THICK + _GAP, _THIN)
    _dots(drawn, x + _THICK + 2 * _GAP + _THIN)
    return x + _THICK + 4 * _GAP


def _closing(drawn: Engraving, bar: Bar, right: int, is_last: bool) -> None:
    outer = _THICK if bar.times or is_last else _THIN
    _rule(drawn, right - outer, outer)
    if bar.times or is_last or bar.double_bar:
        _rule(drawn, right - outer - _GAP - _THIN, _THIN)
    if bar.times:
        _dots(drawn, right - outer - 2 * _GAP - _THIN - glyph("augmentationDot").width)


def _fill(drawn: Engraving, bar: Bar, left: int, right: int) -> None:
    """A slash for each beat that is felt, or the sign that repeats a bar."""
    if bar.is_simile:
        drawn.stamp("repeat1Bar", (left + right - glyph("repeat1Bar").width) // 2, 0)
        return
    beats = bar.time.beats // 3 if bar.time.is_compound else bar.time.beats
    for beat in range(beats):
        x = left + (right - left) * (4 * beat + 1) // (4 * beats)
        drawn.shapes.append(Shape("slash", x, -SPACE, f"h110l300 {2 * SPACE}h-110"))


def _widths(bar: Bar) -> list[float]:
    """Of each symbol and the gap after it, as a part of the font's size."""
    names = [] if bar.is_simile else [symbol_of(chord) for chord, _ in bar.chords]
    return [_LETTER_WIDTH * (len(name) + name.count("m") / 2) + 0.35 for name in names]


def _symbols(bar: Bar, left: int, right: int) -> list[ChordLabel]:
    """Each stands over its beat, unless they must move up to stay large enough to read."""
    if bar.is_simile or not bar.chords:
        return []
    names = [symbol_of(chord) for chord, _ in bar.chords]
    starts = accumulate((beats for _, beats in bar.chords[:-1]), initial=bar.carried)
    wanted = [left + int((right - left) * start / bar.time.beats) for start in starts]
    widths = _widths(bar)
    size = min(_SYMBOL_SIZE, int((right - min(wanted[0], (left + right) // 2)) / sum(widths)))
    labels, earliest = [], left
    for index, (name, x) in enumerate(zip(names, wanted, strict=True)):
        x = max(earliest, min(x, right - int(size * sum(widths[index:]))))
        labels.append(ChordLabel(name, x, _SYMBOL_BASELINE, size))
        earliest = x + int(size * widths[index])
    return labels


def _marks(drawn: Engraving, bar: Bar, left: int, right: int) -> list[ChordLabel]:
    """Those above the chords: at the bar's start, and at its end."""
    labels, x = [], left + _GAP

    def write(words: str, at: int) -> int:
        labels.append(ChordLabel(words, at, _MARK_BASELINE, _MARK_SIZE))
        return _width_of(words)

    if bar.ending:
        drawn.rule("ending", Extent(x, _MARK_BASELINE - _GAP, x + _THIN, _BRACKET))
        x += write(f"{', '.join(map(str, bar.ending))}.", x + 2 * _GAP) + 3 * _GAP
    if bar.section:
        width = write(bar.section, x + _GAP + _THIN) + 3 * _GAP + 2 * _THIN
        low, high = _MARK_BASELINE - 130, _MARK_BASELINE + 520
        for edge in (
            Extent(x, low, x + _THIN, high),
            Extent(x + width - _THIN, low, x + width, high),
            Extent(x, low, x + width, low + _THIN),
            Extent(x, high - _THIN, x + width, high),
        ):
            drawn.rule("box", edge)
        x += width + _GAP
    for name in ("segno",) * bar.segno + ("coda",) * bar.coda:
        drawn.stamp(name, x, _MARK_BASELINE - 130)
        x += glyph(name).width + _GAP
    if bar.to_coda:
        right -= glyph("coda").width + _GAP
        drawn.stamp("coda", right, _MARK_BASELINE - 130)
    ends = [f"×{bar.times}"] * (bar.times > 2) + ["Fine"] * bar.fine + ["To"] * bar.to_coda
    if words := " ".join([*[str(bar.jump)] * bool(bar.jump), *ends]):
        write(words, max(0, right - _width_of(words) - _GAP))
    return labels


def _width_of(words: str) -> int:
    return int(0.54 * _MARK_SIZE * len(words))


def _is_in_an_ending(tune: Tune, at: int) -> bool:
    """The bracket runs to the closing sign, or over the first bar of a last ending."""
    bars = tune.bars
    first = next((n for n in range(at, max(-1, at - 16), -1) if bars[n].ending), None)
    if first is None or any(bar.times for bar in bars[first:at]):
        return False
    for bar in bars[first + 1 : at + 1]:
        if bar.opens_repeat or bar.section:
            return False
    later = (
        bar
        for bar in bars[at : at + 16]
        if bar.times or (bar is not bars[at] and (bar.opens_repeat or bar.section or bar.ending))
    )
    return at == first or bool(next(later, Bar()).times)
