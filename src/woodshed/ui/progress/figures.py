"""Marks as pictures: large numbers, heat maps, line charts, and chords that were missed."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import flet as ft
import flet.canvas as cv

from woodshed.progress.tally import SHAKY, SOLID, Tally
from woodshed.progress.wording import chord_name, saved_chord
from woodshed.theory.in_a_key import in_short
from woodshed.theory.parts import as_read
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import Frame, PageSession
from woodshed.ui.widgets.arranging import CENTRE, centred, described, flowing, panel, stacked
from woodshed.ui.widgets.buttons import icon_button, tappable
from woodshed.ui.widgets.chrome import columns
from woodshed.ui.widgets.notes import hear_label
from woodshed.ui.widgets.words import bold, display, one_line, style, text

GAP = 3
_COLOURS = tuple(theme.CARD_COLOURS[name] for name in ("red", "yellow", "green"))
_BANDS = (f"Under {SHAKY}%", f"{SHAKY} to {SOLID - 1}%", f"{SOLID}% or more")
_HEIGHT = 170
_LEFT, _TOP, _RIGHT, _BOTTOM = 46, 10, 22, 28
_LABEL_WIDTH = 78
_MOST_READ_OUT = 8
_Points = Sequence[tuple[str, float | None]]
_CARD = (112, 56)
WIDEST = 1100


def colour_of(tally: Tally) -> str:
    return theme.RAISED if tally.band is None else _COLOURS[tally.band]


def in_words(tally: Tally) -> str:
    left = f", {tally.unanswered} not answered" if tally.unanswered else ""
    return f"{tally.right} of {tally.questions} right{left}" if tally.questions else "not tried"


def square(tally: Tally, width: float, height: float, unit: str = "") -> ft.Control:
    number = bold(f"{tally.percent}{unit}", 15, theme.INK) if tally.questions else None
    return ft.Container(
        number,
        width=width,
        height=height,
        bgcolor=colour_of(tally),
        border_radius=7,
        alignment=CENTRE if number else None,
    )


def legend() -> ft.Control:
    def key(colour: str, words: str) -> ft.Control:
        swatch = ft.Container(width=14, height=14, border_radius=4, bgcolor=colour)
        return ft.Row([swatch, text(words, 14, theme.MUTED)], spacing=5, tight=True)

    keys = [*map(key, _COLOURS, _BANDS), key(theme.RAISED, "Not tried")]
    return described("Each square shows the percentage right", flowing(keys, 12))


def pager(
    what: str, first: int, room: int, total: int, turn_to: Callable[[int], object]
) -> list[ft.Control]:
    """For a map with more than fits. `first` counts from 0."""
    if total <= room:
        return []
    earlier = (lambda: turn_to(max(0, first - room))) if first else None
    later = (lambda: turn_to(first + room)) if first + room < total else None
    place = f"{what.capitalize()} {first + 1} to {min(total, first + room)} of {total}"
    parts = [
        icon_button(ft.Icons.CHEVRON_LEFT, f"Previous {what}", earlier),
        text(place, 15, theme.MUTED),
        icon_button(ft.Icons.CHEVRON_RIGHT, f"Next {what}", later),
    ]
    return [ft.Row(parts, spacing=4, alignment=ft.MainAxisAlignment.CENTER)]


def trends(session: PageSession, periods: Sequence[tuple[str, Tally]]) -> ft.Control:
    whole = page_width(session.frame)
    width = inside((whole - 12) / 2 if session.frame.wide else whole)
    rights = [(label, tally.percent) for label, tally in periods]
    paces = [(label, tally.pace) for label, tally in periods]
    slowest = 4 * math.ceil(max((pace or 1 for _, pace in paces), default=1) / 4)
    return columns(
        session,
        [panel("Accuracy", [_chart(rights, 100, "%", width)])],
        [panel("Seconds for a right answer", [_chart(paces, slowest, " s", width)])],
    )


def _chart(points: _Points, top: int, unit: str, width: float) -> ft.Control:
    step = (width - _LEFT - _RIGHT) / max(1, len(points))

    def across(index: int) -> float:
        return _LEFT + step * (index + 0.5)

    def down(value: float) -> float:
        return _TOP + (_HEIGHT - _TOP - _BOTTOM) * (1 - value / top)

    small, rule = style(13, color=theme.MUTED), ft.Paint(theme.LINE, stroke_width=1)
    shapes: list[cv.Shape] = []
    for level in (0, top // 2, top):
        y, at_right = down(level), ft.Alignment.CENTER_RIGHT
        shapes.append(cv.Line(_LEFT, y, width, y, rule))
        shapes.append(cv.Text(_LEFT - 8, y, f"{level}{unit}", small, alignment=at_right))
    for index in range(len(points) - 1, -1, -math.ceil(_LABEL_WIDTH / step)):
        shapes.append(
            cv.Text(across(index), _HEIGHT - 9, points[index][0], small, alignment=CENTRE)
        )
    spots = [(across(i), down(value)) for i, (_, value) in enumerate(points) if value is not None]
    known = [f"{label}, {value}{unit}" for label, value in points if value is not None]
    canvas = cv.Canvas([*shapes, *_line(spots, down(0))], width=width, height=_HEIGHT)
    return described("; ".join(known[-_MOST_READ_OUT:]) or "Nothing yet", canvas, container=True)


def _line(spots: Sequence[tuple[float, float]], floor: float) -> list[cv.Shape]:
    if not spots:
        return []
    offsets: list[ft.OffsetValue] = [ft.Offset(*spot) for spot in spots]
    under = [cv.Path.LineTo(*spot) for spot in (*spots, (spots[-1][0], floor))]
    wash = ft.Paint(ft.Colors.with_opacity(0.18, theme.OUTLINE), style=ft.PaintingStyle.FILL)

    def pen(width: float) -> ft.Paint:
        return ft.Paint(theme.ACCENT, stroke_width=width, stroke_cap=ft.StrokeCap.ROUND)

    return [
        cv.Path([cv.Path.MoveTo(spots[0][0], floor), *under, cv.Path.Close()], wash),
        cv.Points(offsets, cv.PointMode.POLYGON, pen(2)),
        cv.Points(offsets, cv.PointMode.POINTS, pen(7)),
    ]


def mistake(
    session: PageSession, symbol: str, headline: str, detail: str, after: Sequence[ft.Control] = ()
) -> ft.Control:
    words = stacked([bold(headline, 16), text(detail, 14, theme.MUTED)], 1)
    return ft.Row([_card(session, symbol), ft.MergeSemantics(content=words, expand=True), *after])


def in_two_columns(session: PageSession, rows: Sequence[ft.Control]) -> ft.Control:
    half = (len(rows) + 1) // 2
    return columns(session, rows[:half], rows[half:])


def _card(session: PageSession, symbol: str) -> ft.Control:
    chord, (width, height) = None if ", " in symbol else saved_chord(symbol), _CARD
    if not chord or chord.type.is_own:
        name = bold(chord_name(symbol), 14, text_align=ft.TextAlign.CENTER)
        return ft.Container(
            centred([name]), width=width, padding=8, border_radius=10, bgcolor=theme.RAISED
        )
    chord = as_read(chord)
    notes = in_short(chord)
    face = [
        one_line(display(chord.pretty, 19 if len(chord.pretty) < 10 else 14, theme.INK)),
        text(notes, 13 if len(notes) < 15 else 10, theme.SOFT_INK),
    ]
    hear = partial(session.sound.play_chord, chord)
    return tappable(
        centred(face),
        hear_label(chord),
        hear,
        theme.CREAM,
        theme.LINE,
        10,
        width=width,
        height=height,
    )


def page_width(frame: Frame) -> float:
    return min(WIDEST, frame.width - 24)


def inside(width: float) -> float:
    """The room within a panel that is this wide."""
    return width - 34


def figure(number: str, words: str, beside: ft.Control | None = None) -> ft.Control:
    top: list[ft.Control] = [one_line(display(number, 28, theme.ACCENT))]
    if beside:
        top.append(beside)
    face = stacked(
        [
            ft.Row(top, alignment=ft.MainAxisAlignment.SPACE_BETWEEN),
            one_line(text(words, 14, theme.MUTED)),
        ],
        0,
    )
    return ft.Container(
        described(f"{number} {words}", face, container=True),
        padding=ft.Padding(14, 10, 10, 12),
        border_radius=18,
        bgcolor=theme.PANEL,
        border=ft.Border.all(1, theme.LINE),
        expand=True,
    )


def accuracy(tally: Tally, words: str) -> ft.Control:
    return figure(f"{tally.percent}%" if tally.questions else "–", words)


def answered(tally: Tally) -> str:
    return f"{tally.tries:,} of {tally.questions:,}" if tally.unanswered else f"{tally.tries:,}"


def right_of_all(tally: Tally, roomy: bool = True) -> str:
    """The words for a percentage, which say so if it counts questions that nobody answered."""
    if not tally.unanswered:
        return "right first time"
    return f"right{' first time' * roomy}, of all {tally.questions:,} set"


def pace(tally: Tally) -> ft.Control:
    return figure(f"{tally.pace} s" if tally.right else "–", "for a right answer")


def figures(frame: Frame, tiles: Sequence[ft.Control]) -> ft.Control:
    across = len(tiles) if frame.wide else 2
    rows = [list(tiles[first : first + across]) for first in range(0, len(tiles), across)]
    return stacked([ft.Row(row, spacing=12) for row in rows])
