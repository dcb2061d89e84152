"""The on-screen piano. A key that goes down redraws that key, and nothing else."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial

import flet as ft

from woodshed.frets.instruments import chosen_fretboard
from woodshed.ui.keys.fretboard import board_height, fretboard
from woodshed.ui.keys.keycaps import Keycaps
from woodshed.ui.keys.keys import Keys
from woodshed.ui.keys.pressable import RIGHT, WRONG, Light, dot, keycap, lamp, pitch_name, pressable
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import Frame, PageSession
from woodshed.ui.widgets.buttons import TOUCH
from woodshed.ui.widgets.words import bold

__all__ = ["RIGHT", "WRONG", "Light", "height_to_play", "key_name", "one_row_for", "piano"]

_WHITE_STEPS = (0, 2, 4, 5, 7, 9, 11)
_MOST_OCTAVES, _MOST_IN_A_ROW = 4, 9
_SHORTEST_ROW, _ROW_GAP = 68, 6
_BLACK_WIDTH, _BLACK_HEIGHT = 0.68, 0.58
_IVORY, _EBONY = ("#fffdf6", "#efe6cf"), ("#0a0e1c", "#2b3454")
_PRESSED = ("#c9922a", "#f3cd78")
_FELT, _FELT_HEIGHT = "#8c2f39", 4


@dataclass(frozen=True, slots=True)
class KeyPlace:
    """Where one key of the on-screen piano goes."""

    pitch: int
    left: float
    top: float
    width: float
    height: float

    @property
    def black(self) -> bool:
        return self.pitch % 12 not in _WHITE_STEPS


def one_row_for(keys: Collection[int]) -> range | None:
    """Keys for a single row on a phone that has all of these, from a C or an F if it can."""
    whites = [key for key in range(min(keys) - 12, max(keys) + 13) if key % 12 in _WHITE_STEPS]
    rows = (
        range(first, last + 1)
        for count in range(7, _MOST_IN_A_ROW + 1)
        for first, last in zip(whites, whites[count - 1 :], strict=False)
    )
    holding = [row for row in rows if min(keys) in row and max(keys) in row]
    return min(holding, key=lambda row: (len(row) > 14, row[0] % 12 not in (0, 5)), default=None)


def key_places(width: float, height: float, lowest: int | range | None = None) -> list[KeyPlace]:
    """As many octaves as fit a finger, from the C at or below `lowest`, with the white keys first.

    Where only one fits across, a second goes above it if there is the height. A range in place of
    `lowest` is exactly those keys.
    """
    if isinstance(lowest, range):
        whites = sum(key % 12 in _WHITE_STEPS for key in lowest)
        return _row(lowest[0], whites, width, 0, height)
    across = max(7, int(width // TOUCH))
    octaves = min(_MOST_OCTAVES, across // 7)
    first = (60 if octaves <= 2 else 48) if lowest is None else lowest - lowest % 12
    if octaves == 1 and height >= 2 * _SHORTEST_ROW + _ROW_GAP:
        row = (height - _ROW_GAP) / 2
        places = _row(first, 7, width, row + _ROW_GAP, row) + _row(first + 12, 7, width, 0, row)
    else:
        places = _row(first, min(across, 7 * octaves + 3), width, 0, height)
    return sorted(places, key=lambda place: place.black)


def _row(first: int, whites: int, width: float, top: float, height: float) -> list[KeyPlace]:
    pitches = [key for key in range(first, first + 2 * whites) if key % 12 in _WHITE_STEPS][:whites]
    white, black = width / whites, _BLACK_WIDTH * width / whites
    places = [KeyPlace(pitch, i * white, top, white, height) for i, pitch in enumerate(pitches)]
    return places + [
        KeyPlace(pitch + 1, (i + 1) * white - black / 2, top, black, _BLACK_HEIGHT * height)
        for i, pitch in enumerate(pitches[:-1])
        if pitch + 1 not in pitches
    ]


def key_name(pitch: int) -> str:
    return f"{pitch_name(pitch)} {pitch // 12 - 1}"


def height_to_play(piano_height: float, frame: Frame) -> float:
    """A fretboard has its own, so that each fret fits a finger."""
    instrument = chosen_fretboard()
    return board_height(instrument, frame) if instrument else piano_height


def piano(
    keys: Keys,
    width: float,
    height: float,
    lit: Mapping[int, Light] | None = None,
    lowest: int | range | None = None,
) -> ft.Control:
    """In `lit`, 0 to 11 light a note in every octave, and a higher number lights that one key.

    It is a fretboard for whoever has chosen one, and then as high as `height_to_play` says.
    """
    if instrument := chosen_fretboard():
        return fretboard(keys, instrument.as_written, width, lit)
    keycaps = ft.context.page.data.keycaps
    drawn: ft.Control = _Piano(keys, keycaps, width, height, dict(lit or {}), lowest)
    return ft.Container(drawn, width=width, height=height)


@ft.memo  # type: ignore[untyped-decorator]
@ft.component
def _Piano(
    keys: Keys,
    keycaps: Keycaps,
    width: float,
    height: float,
    lit: Mapping[int, Light],
    lowest: int | range | None,
) -> ft.Control:
    """It is given `keycaps` so that a change in them redraws it."""
    session: PageSession = ft.context.page.data
    places = key_places(width, height, lowest)
    shown = range(min(p.pitch for p in places), max(p.pitch for p in places) + 1)
    held = {_within(shown, pitch) for pitch in keys.held}
    lights = {pitch: lit.get(pitch % 12) for pitch in shown}
    lights.update({_within(shown, pitch): light for pitch, light in lit.items() if pitch >= 12})
    letters = keycaps.letters if session.frame.wide and not keys.midi_name else {}
    hands = _Hands(keys)
    faces = [
        _Key(hands, p, p.pitch in held, lights[p.pitch], letters.get(p.pitch, "")) for p in places
    ]
    felts = [
        ft.Container(left=0, top=top, width=width, height=_FELT_HEIGHT, bgcolor=_FELT)
        for top in sorted({place.top for place in places})
    ]
    return ft.Stack([*faces, *felts], width=width, height=height)


@dataclass(frozen=True, slots=True)
class _Hands:
    """Flet redraws a component whenever an observable argument changes, so this hides one."""

    keys: Keys


@ft.memo  # type: ignore[untyped-decorator]
@ft.component
def _Key(
    hands: _Hands, place: KeyPlace, held: bool, light: Light | None, letter: str
) -> ft.Control:
    keys, pitch = hands.keys, place.pitch
    shades = _PRESSED if held else _EBONY if place.black else _IVORY
    ink = theme.INK if held else theme.DULL_CREAM if place.black else theme.SOFT_INK
    marks: list[ft.Control] = [keycap(letter, ink)] if letter else []
    size = min(32, place.width - 4)
    if light:
        marks.append(lamp(light, size))
    elif held:
        marks.append(dot(size / 2.6, theme.INK))
    elif pitch % 12 == 0:
        marks.append(bold(f"C{pitch // 12 - 1}", 13, ink))
    face = ft.Container(
        ft.Column(
            marks,
            spacing=2,
            alignment=ft.MainAxisAlignment.END,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        ),
        padding=ft.Padding.only(bottom=4 if held else 6),
        gradient=ft.LinearGradient(
            list(shades), begin=ft.Alignment.TOP_CENTER, end=ft.Alignment.BOTTOM_CENTER
        ),
        border=ft.Border.all(1, theme.INK),
        border_radius=ft.BorderRadius(0, 0, 6, 6),
    )
    touch, lift, tap = (partial(act, pitch) for act in (keys.touch, keys.lift, keys.tap))
    label = f"Key {key_name(pitch)}" + (f", lit {light.label}" if light else "")
    return ft.Container(
        pressable(face, label, held, touch, lift, tap),
        left=place.left,
        top=place.top,
        width=place.width,
        height=place.height,
    )


def _within(shown: range, pitch: int) -> int:
    """A key beyond the ends shows in the nearest octave that is there."""
    octaves = (key for key in shown if key % 12 == pitch % 12)
    return min(octaves, key=lambda key: abs(key - pitch), default=pitch)
