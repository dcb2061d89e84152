"""What takes over part of the table for a while: a solo, the speller, or a round's scores."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import flet as ft

from woodshed.games.take_the_a_chord.game import Scored
from woodshed.games.take_the_a_chord.interludes import COUNT_IN
from woodshed.games.take_the_a_chord.screen.board import TakeLayout
from woodshed.music.solo import Solo, SoloBar
from woodshed.notation.solo import solo_aspect, solo_system
from woodshed.theory.chord import Chord
from woodshed.theory.display import current_display
from woodshed.theory.notes import LETTERS, Note, written
from woodshed.ui.keys.keys import Keys
from woodshed.ui.keys.piano import Light, height_to_play, piano
from woodshed.ui.shell import theme
from woodshed.ui.table.layout import Rect
from woodshed.ui.table.pieces import status
from woodshed.ui.table.renderer import drawing, on_tap, piece, reused
from woodshed.ui.widgets.arranging import CENTRE, centred, described, stacked
from woodshed.ui.widgets.buttons import tappable
from woodshed.ui.widgets.system import system_picture
from woodshed.ui.widgets.words import bold, display, one_line, signed, text

RUB_OUT, FLAT, SHARP = "rub out", "♭", "♯"
_LABELS = {FLAT: "Flatten it", SHARP: "Sharpen it", RUB_OUT: "Rub it out"}


def solo_panel(layout: TakeLayout, title: str, solo: Solo, bar: int) -> list[ft.Control]:
    """The line being played, above a strip of the solo's bars with this one lit."""
    bars, chords = 4 if layout.wide else 2, tuple(each.chord.pretty for each in solo.bars)
    inner, aspect = layout.inner, solo_aspect(bars)
    width = min(inner.width - 24, (inner.height - 92) * aspect)
    paper = inner.holding(width + 14, width / aspect + 14)
    heading = Rect(inner.left, paper.top - 38, inner.width, 30)
    strip = Rect(inner.left + 4, paper.bottom + 8, inner.width - 8, 28)
    label = f"{title}, over {', '.join(dict.fromkeys(chords))}"
    return [
        piece("solo-title", heading, _title(layout.wide, title=title, label=label)),
        piece("solo-staff", paper, _paper(solo.bars, bar - bar % bars, bars, width)),
        *_strip(strip, chords, bar),
    ]


def piano_panel(layout: TakeLayout, backing: Solo, keys: Keys, bar: int) -> list[ft.Control]:
    """This bar's chord and the next, with this one's notes lit on the piano."""
    changes, inner = [each.chord for each in backing.bars], layout.inner
    if bar == len(changes):
        bow = "That was your solo"
        return [piece("solo-title", inner, _title(layout.wide, title=bow, label=bow))]
    chord = changes[max(0, bar)]
    coming = next((other for other in changes[max(0, bar) :] if other != chord), None)
    room = room_to_play(layout)
    strip = Rect(inner.left + 4, inner.bottom - 34, inner.width - 8, 28)
    middle = replace(inner, height=inner.height - 34)
    advice = "The lit keys are the chord's notes. Land on them, and go anywhere in between."
    return [
        piece("solo-chord", middle, _chord(chord, coming, bar == COUNT_IN, middle.size)),
        *_strip(strip, tuple(each.pretty for each in changes), bar),
        *([status(layout, "Your solo", advice)] if room.top >= layout.status.bottom else []),
        reused("piano", (room, keys, chord), partial(_piano, room, keys, chord)),
    ]


def room_to_play(layout: TakeLayout) -> Rect:
    # A phone gives the status line's room to a second octave.
    top = layout.hand.top if layout.wide else layout.status.top
    # A fretboard is higher, and takes that room and some of the felt's.
    height = height_to_play(layout.hand.bottom - top, layout.frame)
    room = replace(layout.hand, top=layout.hand.bottom - height, height=height)
    if layout.wide and room.top < layout.action.bottom:
        room = replace(room, width=layout.status.width)
    return room


def _piano(box: Rect, keys: Keys, chord: Chord) -> ft.Control:
    lit = {note.pitch_class: Light(note.pretty) for note in chord.notes}
    return ft.Container(piano(keys, box.width, box.height, lit), **box.place)


@drawing
def _chord(chord: Chord, coming: Chord | None, counting: bool, box: Rect) -> ft.Control:
    size = min(box.height * 0.3, 1.5 * box.width / len(chord.pretty))
    names, heading = written(chord.notes), "Four clicks, then play" if counting else "Play over"
    lines = [
        bold(heading, size * 0.2 + 4, theme.MUTED),
        display(chord.pretty, size, theme.ACCENT, no_wrap=True),
        bold(names, min(size * 0.42, 1.6 * box.width / len(names)), no_wrap=True),
        text(f"then {coming.pretty}" if coming else "to the end", size * 0.2 + 4, theme.MUTED),
    ]
    label = f"{heading} {chord.title}: {names}"
    return described(label, centred(lines, 4), container=True, live_region=True)


def _strip(box: Rect, chords: Sequence[str], bar: int) -> list[ft.Control]:
    return [
        piece(f"solo-bar-{index}", cell, _bar(name, cell.width, index == bar))
        for index, (name, cell) in enumerate(zip(chords, box.row(len(chords), 120, 3), strict=True))
    ]


@drawing
def _title(wide: bool, *, title: str, label: str) -> ft.Control:
    words = one_line(display(title, 24 if wide else 18, theme.ACCENT))
    return described(label, centred([words]), container=True)


@drawing
def _paper(solo: tuple[SoloBar, ...], first_bar: int, bars: int, width: float) -> ft.Control:
    return ft.Container(
        system_picture(solo_system(solo, first_bar, bars), width),
        bgcolor=theme.CREAM,
        border=ft.Border.all(1, theme.OUTLINE),
        border_radius=12,
        padding=6,
    )


@drawing
def _bar(name: str, width: float, lit: bool) -> ft.Control:
    size = min(15, 1.6 * width / len(name))
    words = bold(name, size, theme.INK if lit else theme.TEXT, no_wrap=True)
    return ft.Container(
        ft.Semantics(content=words, exclude_semantics=True),
        alignment=CENTRE,
        bgcolor=theme.BRASS if lit else theme.PANEL,
        border_radius=7,
    )


def speller(layout: TakeLayout, press: Callable[[str], object]) -> list[ft.Control]:
    keys = [*LETTERS, FLAT, SHARP, RUB_OUT]
    row = layout.hand.holding(layout.hand.width, 92)
    boxes = row.row(len(keys), 84, 8) if layout.wide else layout.two_rows(len(keys), 80, 5)
    return [
        piece(f"key-{key}", box, _key(key), partial(press, key))
        for key, box in zip(keys, boxes, strict=True)
    ]


@drawing
def _key(key: str) -> ft.Control:
    name = key if key in _LABELS else Note(key).as_sounding(current_display()).pretty
    front = (
        ft.Icon(ft.Icons.BACKSPACE, color=theme.INK)
        if key == RUB_OUT
        else display(name, 30 if len(name) < 3 else 24, theme.INK)
    )
    fill = theme.BRASS if key in _LABELS else theme.CREAM
    return tappable(front, _LABELS.get(key, f"Note {name}"), on_tap, fill, theme.OUTLINE)


def round_panel(
    layout: TakeLayout, scored: Scored, players: tuple[str, ...], totals: tuple[int, ...]
) -> ft.Control:
    drawn = _round(scored, players, totals, layout.inner.size, layout.wide)
    return piece("round", layout.inner, drawn)


@drawing
def _round(
    scored: Scored, players: tuple[str, ...], totals: tuple[int, ...], box: Rect, wide: bool
) -> ft.Control:
    rows = [
        [
            name,
            str(scored.tricks[seat]) + (" + spotlight" if scored.spotlight == seat else ""),
            signed(scored.points[seat] - scored.bonuses[seat]),
            signed(scored.bonuses[seat], plus=True),
            signed(totals[seat]),
        ]
        for seat, name in enumerate(players)
    ]
    size = min(19 if wide else 14, (box.height - 16) / (1.75 * len(rows) + 2.4))
    sheet = score_sheet(
        ["", "Tricks", "Points", "Solos", "Total"], rows, size, widths=(4, 6, 3, 3, 3)
    )
    sheet.width = min(620, box.width - 16)
    title = display(f"Round {scored.round + 1}", size + 7, theme.ACCENT)
    return centred([title, sheet], 6)


def score_sheet(
    heads: Sequence[str], rows: Sequence[Sequence[str]], size: float, widths: Sequence[int]
) -> ft.Column:
    def line(cells: Sequence[str], heading: bool) -> ft.Control:
        color, words_size = (theme.MUTED, size - 1) if heading else (theme.TEXT, size)
        parts: list[ft.Control] = []
        for index, (cell, width) in enumerate(zip(cells, widths, strict=True)):
            write = bold if index in (0, len(cells) - 1) else text
            align = ft.TextAlign.CENTER if index else ft.TextAlign.START
            parts.append(one_line(write(cell, words_size, color, expand=width, text_align=align)))
        label = ", ".join(f"{head} {cell}".strip() for head, cell in zip(heads, cells, strict=True))
        row = ft.Row(parts, spacing=2)
        return (
            ft.Semantics(content=row, exclude_semantics=True)
            if heading
            else described(label, row, container=True)
        )

    return stacked([line(heads, True), *(line(row, False) for row in rows)], size * 0.55)
