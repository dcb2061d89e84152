"""Notes on a staff and on a keyboard, and a chord shown every way at once."""

from collections.abc import Sequence
from dataclasses import replace

import flet as ft

from woodshed.frets.instruments import chosen_fretboard
from woodshed.frets.shapes import first_shape
from woodshed.notation import keyboard, staff
from woodshed.theory.chord import Chord
from woodshed.theory.display import current_display, shown_as
from woodshed.theory.notes import written
from woodshed.theory.parts import as_read
from woodshed.theory.voicing import Placed, stack_of
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import CENTRE, centred
from woodshed.ui.widgets.buttons import Action, tappable
from woodshed.ui.widgets.diagrams import shape_in_words, shape_picture, strip_of_neck
from woodshed.ui.widgets.words import bold, display, one_line


def staff_picture(notes: Sequence[Placed], width: float) -> ft.Control:
    svg = staff.staff_svg(staff.as_shown(notes), current_display().clef)
    return vector_picture(svg, width, width / staff.ASPECT)


def keyboard_picture(notes: Sequence[Placed], width: float) -> ft.Control:
    """Or a fretboard of the same size, for whoever has chosen one."""
    if instrument := chosen_fretboard():
        return strip_of_neck(instrument, notes, width, width / keyboard.ASPECT)
    with shown_as(replace(current_display(), clef="treble")):
        keys = frozenset(placed.midi for placed in staff.as_shown(notes))
    return vector_picture(keyboard.keyboard_svg(keys), width, width / keyboard.ASPECT)


def vector_picture(svg: str, width: float, height: float) -> ft.Control:
    return ft.Image(
        svg, width=width, height=height, fit=ft.BoxFit.CONTAIN, exclude_from_semantics=True
    )


def hear_label(chord: Chord) -> str:
    return f"Hear {chord.title}: {written(chord.notes)}"


def chord_tile(chord: Chord, width: float, hear: Action) -> ft.Control:
    """A chord on music paper, with its names, its staff, and its keys or its shape."""
    concert, chord, instrument = chord, as_read(chord), chosen_fretboard()
    placed, inner = stack_of(chord), width - 20
    names = written(chord.notes)
    face = centred(
        [
            one_line(display(chord.pretty, min(22, 1.7 * inner / len(chord.pretty)), theme.INK)),
            bold(names, min(16, 1.75 * inner / len(names)), theme.SOFT_INK, no_wrap=True),
            staff_picture(placed, inner),
            shape_picture(instrument, concert, inner, min(inner, 130))
            if instrument
            else keyboard_picture(placed, inner),
        ]
    )
    content = ft.Container(face, width=width, padding=10, alignment=CENTRE)
    label = hear_label(chord)
    if instrument and (shape := first_shape(concert, instrument)):
        label += f". {shape_in_words(instrument, shape)}"
    return tappable(content, label, hear, theme.CREAM, theme.OUTLINE)


def tile_width(room: float) -> tuple[int, int]:
    """How many tiles go across, and how wide each is."""
    across = max(2, int(room // 135))
    return across, int((room - 8 * (across - 1)) / across)
