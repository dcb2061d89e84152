"""Shows the way to a missed note: its letter on the staff, and its half steps on the keys."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from woodshed.music.chords import in_turn, struck
from woodshed.music.phrase import Phrase
from woodshed.theory.display import current_display, shown_as
from woodshed.theory.way import Way
from woodshed.ui.shell import fonts, theme
from woodshed.ui.widgets.arranging import CENTRE, centred, described
from woodshed.ui.widgets.buttons import TOUCH, tappable
from woodshed.ui.widgets.counting import marked_keys, named_row
from woodshed.ui.widgets.words import bold, style, unbroken


def way_pictures(way: Way, width: float, height: float, wide: bool) -> ft.Control:
    """Side by side if `wide`, and otherwise one above the other."""
    width, height = ((width - 24) / 2, height) if wide else (width, height / 2)
    room = max(56, min(200, height - (86 if wide else 46)))
    with shown_as(current_display().for_written_notes):
        shown = [
            _step(
                "Which letter?", way.which_letter, counted_letters(way, width, room), width, wide
            ),
            _step("How far?", way.how_far, counted_keys(way, width, 0.85 * room), width, wide),
        ]
    if wide:
        top = ft.CrossAxisAlignment.START
        return ft.Container(
            ft.Row(shown, spacing=24, vertical_alignment=top), padding=ft.Padding(0, 16, 0, 0)
        )
    return ft.Column(shown, spacing=2, alignment=ft.MainAxisAlignment.SPACE_EVENLY, expand=True)


def counted_letters(way: Way, width: float, height: float) -> ft.Control:
    notes = way.on_the_staff
    return named_row([[each] for each in notes], [n.note.pretty for n in notes], width, height)


def counted_keys(way: Way, width: float, height: float) -> ft.Control:
    first = way.on_the_staff[0].midi
    counts = {first + step: str(step) for step in range(1, way.half_steps + 1)}
    ends = (first, first + way.half_steps)
    return marked_keys({first: way.start.pretty, **counts}, ends, width, height)


def counted_aloud(way: Way) -> Phrase:
    """Each half step in turn, and then both ends together, at concert pitch."""
    display = current_display()
    first = 60 + way.start.as_sounding(display).pitch_class
    keys = range(first, first + way.half_steps + 1)
    ends = struck([keys[0], keys[-1]])
    return in_turn([*(struck([key], length=0.28) for key in keys), ends], gap=0)


def way_tabs(ways: Sequence[Way], chosen: Way, choose: Callable[[Way], object]) -> ft.Control:
    """A button for each note of the chord. It shows the way there, and plays it."""
    with shown_as(current_display().at_concert_pitch):
        tabs = [
            tappable(
                bold(way.target.pretty, 17, theme.CREAM if way == chosen else theme.INK),
                f"The way to the {way.role}, {way.target.pretty}",
                partial(choose, way),
                theme.INK if way == chosen else theme.CREAM,
                theme.SOFT_INK,
                selected=way == chosen,
                width=TOUCH if len(way.target.pretty) < 4 else 1.4 * TOUCH,
                height=TOUCH,
            )
            for way in ways
        ]
    return ft.Row(tabs, spacing=3, tight=True)


def _step(question: str, answer: str, picture: ft.Control, width: float, wide: bool) -> ft.Control:
    size = 17 if wide else 14
    parts = {question + ("\n" if wide else " "): fonts.BOLD, unbroken(answer): fonts.BODY}
    spans = [ft.TextSpan(part, style(size, font, theme.INK)) for part, font in parts.items()]
    words = ft.Text(spans=spans, text_align=ft.TextAlign.CENTER)
    drawn = centred([words, picture], 10 if wide else 5, tight=True)
    return described(
        f"{question} {answer}", ft.Container(drawn, width=width, alignment=CENTRE), container=True
    )
