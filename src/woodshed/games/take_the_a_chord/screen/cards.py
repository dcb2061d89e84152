"""The faces of the cards, in a hand and on the table."""

from collections.abc import Sequence

import flet as ft

from woodshed.frets.instruments import Fretted, chosen_fretboard
from woodshed.frets.shapes import first_shape
from woodshed.games.take_the_a_chord.cards import Card
from woodshed.notation import keyboard, staff
from woodshed.theory.chord import Chord
from woodshed.theory.notes import written
from woodshed.theory.parts import as_read
from woodshed.theory.voicing import Placed, stack
from woodshed.ui.shell import theme
from woodshed.ui.table.layout import Rect
from woodshed.ui.table.renderer import drawing, on_tap
from woodshed.ui.widgets.arranging import CENTRE, centred, stacked
from woodshed.ui.widgets.buttons import tappable
from woodshed.ui.widgets.cards import badge, card_shadow
from woodshed.ui.widgets.diagrams import shape_picture
from woodshed.ui.widgets.notes import hear_label, keyboard_picture, staff_picture
from woodshed.ui.widgets.words import bold, display, one_line, text

# Colour is never the only sign.
_SIGNS = {
    "red": ft.Icons.FAVORITE,
    "yellow": ft.Icons.WB_SUNNY,
    "green": ft.Icons.PARK,
    "blue": ft.Icons.WATER_DROP,
    "purple": ft.Icons.DARK_MODE,
}


def colour_sign(colour: str, size: float) -> ft.Control:
    return ft.Icon(_SIGNS[colour], size=size, color=theme.INK)


@drawing
def held_face(
    card: Card,
    chord: Chord,
    box: Rect,
    dull: bool,
    lit: bool,
    playable: bool,
    *,
    note: str,
    more: str,
) -> ft.Control:
    """The note says what the card would do. A screen reader is told more."""
    chord = as_read(chord)
    words = text(
        note,
        13 if box.width > 100 else 11.5,
        theme.INK,
        text_align=ft.TextAlign.CENTER,
        max_lines=2,
    )
    if box.height < 100:
        band, body = _titled_band(card, chord, box.width, 23), centred([words])
    else:
        name = [colour_sign(card.colour, 16), bold(card.colour, 14, theme.INK)]
        band = _band(card, name, 24)
        # A major triad's symbol would only repeat the letter above it.
        called = chord.pretty if chord.type.suffix or chord.bass else chord.title
        symbol = bold(called, min(19, 1.6 * box.width / len(called)), theme.INK, no_wrap=True)
        body = centred(
            [
                display(card.letter, box.height * 0.26, theme.INK),
                symbol,
                ft.Container(words, height=32, width=min(box.width, 94), alignment=CENTRE),
            ]
        )
    drawn = _framed(band, body, box, theme.DULL_CREAM if dull else theme.CREAM, lit)
    radius = min(box.width, box.height) * 0.13
    return tappable(
        drawn, f"Play {card}, {chord.title}{more}", on_tap if playable else None, radius=radius
    )


@drawing
def bare_face(card: Card | None, box: Rect) -> ft.Control:
    """For a card that is fading away, or has yet to be played."""
    if card is None:
        return ft.Container()
    drawn = _framed(_band(card, [], box.height * 0.14), ft.Container(), box, theme.CREAM, False)
    return ft.Semantics(content=drawn, exclude_semantics=True)


@drawing
def played_face(card: Card, chord: Chord, box: Rect, deed: str, *, player: str) -> ft.Control:
    """With its spelling, staff and keys. The deed is "led", "won" or nothing."""
    who, concert, chord = f"{player} {deed}".strip(), chord, as_read(chord)
    big, names, placed = box.width > 120, written(chord.notes), stack(chord.notes, chord.bass)
    band_height, name_height, spelling_height = (38, 22, 24) if big else (21, 0, 15)
    keys_width = min(box.width - 16, box.height * 0.15 * keyboard.ASPECT)
    room = (
        box.height - band_height - name_height - spelling_height - keys_width / keyboard.ASPECT - 12
    )
    spelling = bold(
        names, min(spelling_height * 0.78, 1.62 * box.width / len(names)), theme.INK, no_wrap=True
    )
    parts = [
        ft.Container(spelling, height=spelling_height, alignment=CENTRE),
        staff_picture(placed, min(box.width - 8, room * staff.ASPECT)),
        keyboard_picture(placed, keys_width),
    ]
    if (instrument := chosen_fretboard()) and first_shape(concert, instrument):
        height = room + keys_width / keyboard.ASPECT
        parts[1:] = [_staff_and_shape(placed, instrument, concert, box.width - 8, height)]
    if big:
        parts.append(
            ft.Container(
                one_line(text(who, 14, theme.SOFT_INK)), height=name_height, alignment=CENTRE
            )
        )
    band = _titled_band(card, chord, box.width, band_height)
    drawn = _framed(band, centred(parts), box, theme.CREAM, deed == "won")
    if deed and not big:
        drawn = ft.Stack(
            [drawn, badge(deed, left=-3, bottom=-3)], clip_behavior=ft.ClipBehavior.NONE
        )
    return tappable(drawn, f"{who}: {card}. {hear_label(chord)}", on_tap, radius=box.width * 0.11)


def _staff_and_shape(
    placed: Sequence[Placed], instrument: Fretted, chord: Chord, width: float, height: float
) -> ft.Control:
    """A diagram is upright, so on a low card it goes beside the staff."""
    if height > 0.9 * width:
        above = staff_picture(placed, min(width, 0.42 * height * staff.ASPECT))
        return centred([above, shape_picture(instrument, chord, width, 0.58 * height)], tight=True)
    beside = shape_picture(instrument, chord, 0.56 * width, height)
    return ft.Row([staff_picture(placed, 0.42 * width), beside], spacing=0, tight=True)


def _titled_band(card: Card, chord: Chord, width: float, height: float) -> ft.Control:
    """The symbol, with the card's letter large at its head."""
    rest = chord.pretty[1:] if chord.pretty[0] == card.letter else f" {chord.pretty}"
    size = min(height * 0.6, 1.65 * (width - height * 1.45 - 6) / max(1, len(rest)))
    parts = [
        colour_sign(card.colour, height * 0.56),
        ft.Container(width=3),
        display(card.letter, height * 0.78, theme.INK),
        bold(rest, size, theme.INK, no_wrap=True),
    ]
    return _band(card, parts, height, spacing=0)


def _band(card: Card, parts: list[ft.Control], height: float, spacing: float = 4) -> ft.Control:
    row = ft.Row(parts, spacing=spacing, alignment=ft.MainAxisAlignment.CENTER)
    return ft.Container(row, height=height, bgcolor=theme.CARD_COLOURS[card.colour])


def _framed(band: ft.Control, body: ft.Control, box: Rect, fill: str, lit: bool) -> ft.Control:
    radius = min(box.width, box.height) * 0.11
    edge = ft.Border.all(3, theme.ACCENT) if lit else ft.Border.all(1, theme.SOFT_INK)
    return ft.Container(
        stacked(
            [band, ft.Container(body, expand=True, padding=ft.Padding.symmetric(horizontal=3))], 0
        ),
        width=box.width,
        height=box.height,
        bgcolor=fill,
        border_radius=radius,
        foreground_decoration=ft.BoxDecoration(border=edge, border_radius=radius),
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
        shadow=card_shadow(lit),
    )
