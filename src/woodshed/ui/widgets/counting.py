"""Pictures to count on: a row of named notes on a staff, and a keyboard with numbered keys."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

import flet as ft

from woodshed.frets.instruments import chosen_fretboard
from woodshed.notation.clefs import on_current_clef
from woodshed.notation.keyboard import KeyboardPicture
from woodshed.notation.row import StaffRow, staff_row
from woodshed.theory.display import current_display
from woodshed.theory.voicing import Placed
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import CENTRE
from woodshed.ui.widgets.diagrams import marked_frets
from woodshed.ui.widgets.notes import vector_picture
from woodshed.ui.widgets.words import bold

_NAME_WIDTH = 150
_LETTER_WIDTH = 0.56  # of the type's size, on average, with a little room to spare
_FEWEST_WHITES, _SLIMMEST_KEYS = 8, 0.42  # a white key's width, against its height


def named_row(
    places: Sequence[Sequence[Placed]],
    names: Sequence[str],
    width: float,
    height: float,
    sharps: int = 0,
) -> ft.Control:
    """As large as fits, on the current clef, with a name below each note or chord."""
    moved = iter(on_current_clef([placed for place in places for placed in place]))
    row = staff_row(
        [[next(moved) for _ in place] for place in places], current_display().clef, sharps
    )
    return labelled_row(row, names, width, height)


def exact_row(
    places: Sequence[Sequence[Placed]], names: Sequence[str], width: float, height: float
) -> ft.Control:
    """The same, for notes that are in the octaves where they are to be drawn."""
    return labelled_row(staff_row(places, current_display().clef), names, width, height)


def labelled_row(row: StaffRow, names: Sequence[str], width: float, height: float) -> ft.Control:
    size = max(14, min(22, height / 8))
    below = 1.3 * size if any(names) else 0
    width = min(width, (height - below) * row.aspect)
    height = width / row.aspect
    for (one, left), (other, right) in pairwise(zip(names, row.centres, strict=False)):
        letters = (len(one) + len(other)) / 2  # from one name's middle to the next one's
        size = min(size, max(11, (right - left) * width / (_LETTER_WIDTH * letters or 1)))
    labels = [
        ft.Container(
            bold(name, size, theme.INK, no_wrap=True),
            left=centre * width - _NAME_WIDTH / 2,
            top=height,
            width=_NAME_WIDTH,
            alignment=CENTRE,
        )
        for name, centre in zip(names, row.centres, strict=False)
    ]
    return ft.Stack(
        [vector_picture(row.svg, width, height), *labels],
        width=width,
        height=height + below,
        clip_behavior=ft.ClipBehavior.NONE,
    )


def marked_keys(
    marks: Mapping[int, str], pressed: Collection[int], width: float, height: float
) -> ft.Control:
    """A keyboard as large as fits, with a few letters or a number on some of its keys.

    A key with an empty mark is only kept in sight. It is a fretboard for whoever has chosen one,
    unless these are the written notes of a transposed part, which no fret plays.
    """
    if instrument := chosen_fretboard(current_display().for_written_notes):
        return marked_frets(instrument, marks, pressed, width, height)
    keys = [*marks, *pressed]
    whites = KeyboardPicture(min(keys), max(keys), _FEWEST_WHITES, 1).whites
    width = min(width, height * _SLIMMEST_KEYS * whites)
    height = min(height, 3.4 * width / whites)
    picture = KeyboardPicture(min(keys), max(keys), _FEWEST_WHITES, width / height)
    scale, size = width / picture.width, min(30, 0.8 * width / whites, height / 3.2)
    dots = []
    for key, mark in filter(lambda pair: pair[1], marks.items()):
        x, y = picture.foot_of(key)
        is_pressed = key in pressed
        words = bold(
            mark,
            size * min(0.66, 1.25 / len(mark)),
            theme.CREAM if is_pressed else theme.INK,
            no_wrap=True,
        )
        dots.append(
            ft.Container(
                words,
                left=x * scale - size / 2,
                top=y * scale - size - 3,
                width=size,
                height=size,
                alignment=CENTRE,
                bgcolor=theme.INK if is_pressed else theme.CARD_COLOURS["blue"],
                shape=ft.BoxShape.CIRCLE,
            )
        )
    keyboard = vector_picture(picture.svg(pressed, with_dots=False), width, height)
    return ft.Stack([keyboard, *dots], width=width, height=height)
