"""The chord of the moment: its symbol, and its notes, its guide tones or a scale."""

import flet as ft

from woodshed.frets.instruments import chosen_fretboard
from woodshed.frets.shapes import first_shape
from woodshed.notation.lead_sheet import symbol_of
from woodshed.practice.play_along import notes_shown
from woodshed.theory.chord import Chord
from woodshed.theory.display import shown_as
from woodshed.theory.notes import written
from woodshed.theory.parts import transposed
from woodshed.theory.voicing import Placed, rising
from woodshed.ui.shell import theme
from woodshed.ui.tunes.chart import PartChart
from woodshed.ui.widgets.arranging import CENTRE, centred, described
from woodshed.ui.widgets.counting import named_row
from woodshed.ui.widgets.diagrams import shape_in_words, shape_picture
from woodshed.ui.widgets.words import display, one_line, text

_SHAPE_WIDTHS = {True: 88, False: 130}  # by whether the panel is low


def chord_panel(
    chart: PartChart, chord: Chord | None, showing: str, width: float, height: float
) -> ft.Control:
    """The chord is from the chart's part. In a low panel its name goes beside the staff."""
    is_low = height < 150
    shape, whole = _shape(chart, chord, is_low, height), width
    width -= 0 if not shape else _SHAPE_WIDTHS[is_low]
    name_width = (72 if shape else 92) if is_low else width - 24
    with shown_as(chart.display.at_concert_pitch):
        symbol = symbol_of(chord)
        name, notes = notes_shown(chord, chart.part, showing) if chord else ("No chord", ())
        size = min(28 if is_low else 44, 1.75 * name_width / len(symbol))
        about = text(name, 12 if is_low else 16, theme.SOFT_INK, max_lines=2 if is_low else 1)
        about.text_align = ft.TextAlign.CENTER
        title = centred(
            [one_line(display(symbol, size, theme.INK)), about], width=name_width, tight=True
        )
        room = (width - name_width - 22, height - 8) if is_low else (width - 24, height - 96)
        # From A or B, a long row would climb off the staff.
        placed = rising(notes, Placed(notes[0], 4 - (notes[0].letter in "AB"))) if notes else ()
        staff = named_row([[p] for p in placed] or [[]], [n.pretty for n in notes], *room)
        said = f"{symbol}. {name}: {written(notes)}"
    parts: list[ft.Control] = [title, ft.Container(staff, expand=True, alignment=CENTRE)]
    body: ft.Control = ft.Row(parts, spacing=4) if is_low else centred(parts)
    if shape:
        body = ft.Row([ft.Container(body, expand=True), shape[0]], spacing=0)
        said += f". {shape[1]}"
    paper = ft.Container(
        body,
        width=whole,
        height=height,
        padding=ft.Padding(8, 2 if is_low else 10, 8, 2 if is_low else 8),
        border_radius=16,
        bgcolor=theme.CREAM,
        border=ft.Border.all(1, theme.OUTLINE),
    )
    return described(said, paper, container=True)


def _shape(
    chart: PartChart, chord: Chord | None, is_low: bool, height: float
) -> tuple[ft.Control, str] | None:
    """As a picture and in words, for whoever has chosen a fretboard that can play it."""
    if not (chord and (instrument := chosen_fretboard(chart.display))):
        return None
    concert = transposed(chord, chart.display, to_concert=True)
    if not (shape := first_shape(concert, instrument)):
        return None
    with shown_as(chart.display):
        picture = shape_picture(instrument, concert, _SHAPE_WIDTHS[is_low], min(160, height - 8))
        return picture, shape_in_words(instrument, shape)
