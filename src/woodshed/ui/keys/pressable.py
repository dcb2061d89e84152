"""What the screen's piano and its fretboard share: lights, keycaps, and a place for a finger."""

from collections.abc import Callable
from dataclasses import dataclass

import flet as ft

from woodshed.ui.shell import theme
from woodshed.ui.shell.session import handler
from woodshed.ui.widgets.arranging import CENTRE
from woodshed.ui.widgets.words import bold, spoken, text

RIGHT, WRONG, GUIDE = (theme.CARD_COLOURS[name] for name in ("green", "red", "blue"))
# A key has no spelling, so a black one goes by both of its names.
_NAMES = "C,C♯ or D♭,D,D♯ or E♭,E,F,F♯ or G♭,G,G♯ or A♭,A,A♯ or B♭,B"


@dataclass(frozen=True, slots=True)
class Light:
    """A dot on a key. The label, such as the note's name, keeps colour from being the only sign."""

    label: str = ""
    colour: str = GUIDE


@ft.control("Semantics")  # type: ignore[arg-type]
class _Pressable(ft.Semantics):
    """Flet's client sends a screen reader's tap as "click", which its own class does not have."""

    on_click: ft.ControlEventHandler[ft.Semantics] | None = None


def pitch_name(pitch: int) -> str:
    return _NAMES.split(",")[pitch % 12]


def pressable(
    face: ft.Control,
    label: str,
    held: bool,
    touch: Callable[[], object],
    lift: Callable[[], object],
    tap: Callable[[], object],
) -> ft.Control:
    """A finger touches it and lifts. A screen reader only taps."""
    lifted = handler(lift)
    finger = ft.GestureDetector(
        face,
        mouse_cursor=ft.MouseCursor.CLICK,
        on_tap_down=handler(touch),
        on_tap_up=lifted,
        on_tap_cancel=lifted,
    )
    return _Pressable(
        content=finger,
        label=spoken(label),
        button=True,
        selected=held,
        container=True,
        exclude_semantics=True,
        on_click=handler(tap),
    )


def keycap(letter: str, ink: str) -> ft.Control:
    """Boxed and in lower case, so that the a on a C is not taken for the note's name."""
    return ft.Container(
        text(letter.lower(), 12, ink),
        width=18,
        height=18,
        alignment=CENTRE,
        border=ft.Border.all(1, ft.Colors.with_opacity(0.45, ink)),
        border_radius=4,
    )


def lamp(light: Light, size: float) -> ft.Control:
    name = bold(light.label, min(15, 1.6 * size / max(1, len(light.label))), theme.INK)
    return dot(size, light.colour, name)


def dot(size: float, colour: str, content: ft.Control | None = None) -> ft.Control:
    return ft.Container(
        content,
        width=size,
        height=size,
        alignment=CENTRE,
        bgcolor=colour,
        border=ft.Border.all(1, theme.INK),
        shape=ft.BoxShape.CIRCLE,
    )
