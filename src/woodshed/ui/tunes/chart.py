"""A tune's chart on screen, with the current bar lit: its lead sheet, or its model solo."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import pairwise

import flet as ft

from woodshed.music.backing.performance import BARS_AT_A_TIME, model_solo
from woodshed.music.backing.pulses import pulses_in, spans_of
from woodshed.music.backing.soloist import ticks_in
from woodshed.notation.lead_sheet import ABOVE, BELOW, lead_sheet_line, symbol_of
from woodshed.notation.solo import System, solo_aspect, system_of, written_line
from woodshed.theory.display import Display, shown_as
from woodshed.tunes.bars import PlayedBar
from woodshed.tunes.text_writer import rows_of
from woodshed.tunes.transposing import written_for
from woodshed.tunes.tune import Tune, played
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import described, stacked
from woodshed.ui.widgets.buttons import tappable
from woodshed.ui.widgets.gradual import gradually, kept
from woodshed.ui.widgets.system import system_picture

_PADDING = 8
_LOOPED = ft.Colors.with_opacity(0.35, theme.CARD_COLOURS["blue"])


@dataclass(frozen=True, eq=False)
class PartChart:
    """A tune's lead sheet, as one player reads it. Its places are its written bars."""

    part: Tune
    display: Display  # the player's own, with their instrument

    @property
    def rows(self) -> Sequence[Sequence[int]]:
        return rows_of(self.part)

    def row_height(self, width: float, room: float) -> float:
        """As large as shows it all in that room, if it can still be read and is not too wide."""
        return max(min(62, width / 5.4), min(width / 5.4, 150, room / len(self.rows)))

    def system(self, row: Sequence[int], aspect: float) -> System:
        with shown_as(self.display.at_concert_pitch):
            return lead_sheet_line(self.part, row, int(aspect * (ABOVE + BELOW)))

    def bar_at(self, place: int) -> PlayedBar:
        """As it is first played, if the form ever comes to it."""
        there = (bar for bar in self.part.chorus if bar.written == place)
        return next(there, None) or played(self.part.bars, range(place + 1))[-1]

    def said(self, place: int) -> str:
        bar = self.part.bars[place]
        with shown_as(self.display.at_concert_pitch):
            names = [chord.title if chord else "no chord" for chord, _ in bar.chords]
        before = {
            f"section {bar.section}": bar.section,
            "start of a repeat": bar.opens_repeat,
            f"ending {', '.join(map(str, bar.ending))}": bar.ending,
            "the sign": bar.segno,
            "coda": bar.coda,
        }
        after = {
            "repeat": bar.times,
            "to coda": bar.to_coda,
            "fine": bar.fine,
            str(bar.jump): bar.jump,
        }
        words = [*filter(before.get, before), *(names or ["held"]), *filter(after.get, after)]
        return f"Bar {place + 1}: {', '.join(words)}"


@dataclass(frozen=True, eq=False)
class SoloChart(PartChart):
    """One chorus of a model solo, written out. Its places are the bars as they are played."""

    tune: Tune  # at concert pitch
    bars: tuple[PlayedBar, ...]
    written: tuple[PlayedBar, ...]  # the same, from the part
    seed: int
    chorus: int
    across: int

    @property
    def rows(self) -> Sequence[Sequence[int]]:
        every = range(len(self.bars))
        return [every[at : at + self.across] for at in every[:: self.across]]

    def row_height(self, width: float, room: float) -> float:
        return width / solo_aspect(self.across)

    def system(self, row: Sequence[int], aspect: float) -> System:
        first = row[0] - row[0] % BARS_AT_A_TIME
        line = model_solo(self.tune, self.bars, self.seed, self.chorus, first)
        lengths = [ticks_in(bar) for bar in self.bars[first : first + len(line)]]
        with shown_as(self.display.at_concert_pitch):
            symbols = [
                [(float(s.start / pulses_in(bar.time)), symbol_of(s.chord)) for s in spans_of(bar)]
                for bar in (self.written[place] for place in row)
            ]
        # The part may be in the plainer of two keys that sound alike, and its notes must match.
        fifths = self.part.key.signature - self.tune.key.signature
        with shown_as(replace(self.display, respelling=(fifths - self.display.fifths) // 12)):
            values = written_line(line, lengths)[row[0] - first :][: len(row)]
            return system_of(values, symbols, self.across)

    def bar_at(self, place: int) -> PlayedBar:
        return self.written[place]

    def said(self, place: int) -> str:
        return super().said(self.written[place].written)


@lru_cache(maxsize=32)
def chart_of(tune: Tune, display: Display) -> PartChart:
    """The same chart each time, so that its rows are not drawn again."""
    return PartChart(written_for(tune, display.instrument), display)


def whole_chart(
    chart: PartChart,
    width: float,
    room: float,
    lit: int | None = None,
    looped: Collection[int] = (),
    tap: Callable[[int], object] | None = None,
) -> ft.Control:
    """Every row, on music paper. `room` is the height that it would like to fit."""
    inner = width - 2 * _PADDING - 2
    height = chart.row_height(inner, room - 2 * _PADDING - 2)
    rows = {row[0]: _arguments(chart, row, inner, height, lit, looped, tap) for row in chart.rows}
    return _on_paper(gradually(_Row, rows, partial(stacked, spacing=0), 4), width)


def following_chart(chart: PartChart, width: float, room: float, lit: int | None) -> ft.Control:
    """As many rows as fit. If they are not all, the current one is kept near the top."""
    inner, room = width - 2 * _PADDING - 2, room - 2 * _PADDING - 2
    height, rows = min(room, chart.row_height(inner, room)), chart.rows
    most = max(1, int((room + 0.5) // height))
    current = next((n for n, row in enumerate(rows) if lit in row), 0)
    first = max(0, min(current - (most > 3), len(rows) - most))
    shown = [
        _Row(*_arguments(chart, row, inner, height, lit, (), None), key=row[0])
        for row in rows[first : first + most]
    ]
    return _on_paper(stacked(shown, 0), width)


def _arguments(
    chart: PartChart,
    row: Sequence[int],
    width: float,
    height: float,
    lit: int | None,
    looped: Collection[int],
    tap: Callable[[int], object] | None,
) -> tuple[object, ...]:
    tinted = tuple(place for place in row if place in looped)
    return chart, tuple(row), width, height, lit if lit in row else None, tinted, tap


def _on_paper(rows: ft.Control, width: float) -> ft.Control:
    edge = ft.Border.all(1, theme.OUTLINE)
    return ft.Container(
        rows, width=width, padding=_PADDING, border_radius=16, bgcolor=theme.CREAM, border=edge
    )


@lru_cache(maxsize=512)
def _system(chart: PartChart, row: tuple[int, ...], aspect: float) -> System:
    return chart.system(row, aspect)


@kept
def _Row(
    chart: PartChart,
    row: tuple[int, ...],
    width: float,
    height: float,
    lit: int | None,
    looped: tuple[int, ...],
    tap: Callable[[int], object] | None,
) -> ft.Control:
    system = _system(chart, row, width / height)
    frame = system.frame
    scale = min(width / (frame.right - frame.left), height / (frame.top - frame.bottom))
    fills: list[ft.Control] = []
    bars: list[ft.Control] = []
    for place, (left, right) in zip(row, pairwise(system.bar_lines), strict=True):
        box = partial(
            ft.Container,
            left=scale * (left - frame.left),
            top=2,
            width=scale * (right - left),
            height=height - 4,
        )
        colour = theme.BRASS if place == lit else _LOOPED if place in looped else None
        fills.append(box(bgcolor=colour, border_radius=8))
        said, blank = f"{'Now. ' * (place == lit)}{chart.said(place)}", ft.Container()
        bars.append(
            box(
                tappable(blank, said, partial(tap, place), radius=8)
                if tap
                else described(said, blank, container=True)
            )
        )
    picture = system_picture(system, scale * (frame.right - frame.left))
    return ft.Stack([*fills, picture, *bars], width=width, height=height)
