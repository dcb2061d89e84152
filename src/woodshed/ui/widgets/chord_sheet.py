"""A lesson's chords, a page at a time, under any warnings about them."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from woodshed.play.registry import warnings_for
from woodshed.theory.chord import Chord
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession
from woodshed.ui.widgets.arranging import flowing, panel, stacked
from woodshed.ui.widgets.buttons import button, icon_button
from woodshed.ui.widgets.notes import chord_tile, tile_width
from woodshed.ui.widgets.words import counted, text

_ROWS = 4


def caution(words: str) -> ft.Control:
    row = ft.Row(
        [ft.Icon(ft.Icons.WARNING_AMBER, color=theme.ACCENT), text(words, 15, expand=True)]
    )
    return ft.Container(row, padding=10, bgcolor=theme.RAISED, border_radius=12)


def chord_sheet(
    session: PageSession,
    chords: Sequence[Chord],
    width: float,
    page: int,
    turn_to: Callable[[int], object],
    remove: Callable[[Chord], object] | None = None,
    warns: bool = True,
) -> ft.Control:
    across, tile = tile_width(width - 34)
    room = across * _ROWS
    pages = max(1, -(-len(chords) // room))
    page = min(page, pages - 1)
    tiles = []
    for chord in chords[page * room :][:room]:
        parts = [chord_tile(chord, tile, partial(session.sound.play_chord, chord))]
        if remove:
            out = icon_button(
                ft.Icons.CLOSE,
                f"Remove {chord.title}",
                session.once(partial(remove, chord)),
                theme.MUTED,
            )
            parts.append(ft.Row([out], alignment=ft.MainAxisAlignment.CENTER))
        tiles.append(stacked(parts, 0, width=tile))
    body = [*map(caution, warnings_for(chords) if warns else ()), flowing([*tiles])]
    if not chords:
        body = [text("Chords appear here as you add them. Tap one to hear it.", 16, theme.MUTED)]
    if pages > 1:
        earlier = button("Earlier", partial(turn_to, page - 1) if page else None, height=44)
        later = button("Later", partial(turn_to, page + 1) if page + 1 < pages else None, height=44)
        pager = [earlier, text(f"{page + 1} of {pages}", color=theme.MUTED), later]
        body.insert(-1, ft.Row(pager, alignment=ft.MainAxisAlignment.SPACE_BETWEEN))
    return panel(counted(len(chords), "chord"), body, width=width)
