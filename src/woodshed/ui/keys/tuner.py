"""Shows what the microphone hears: the note's name, how well it is in tune, and how loud it is."""

from collections.abc import Callable

import flet as ft

from woodshed.ui.keys.page_microphone import LEVELS, PageMicrophone, Tuner, TunerReading
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import CENTRE, described
from woodshed.ui.widgets.words import display, one_line, text

INSTRUMENTS = {
    "C": "Concert pitch",
    "Bb": "B♭ instrument",
    "Eb": "E♭ instrument",
    "F": "F instrument",
}
_IN_TUNE = 10  # cents
_GREEN = theme.CARD_COLOURS["green"]


def tuner_panel(
    microphone: PageMicrophone, name_of: Callable[[int], str], wide: bool
) -> ft.Control:
    """Only the parts that change are drawn anew at each reading."""
    tuner, height = microphone.tuner, 56 if wide else 48
    flat, sharp = (text(sign, 22, theme.MUTED) for sign in "♭♯")
    scale = ft.Stack([*_scale(), _Needle(tuner)], height=height, expand=True, alignment=CENTRE)
    row: list[ft.Control] = [
        _Meter(tuner),
        ft.Container(_Name(tuner, name_of, wide), width=150 if wide else 84, alignment=CENTRE),
        ft.Semantics(
            exclude_semantics=True,
            content=ft.Row([flat, scale, sharp], spacing=8),
            expand=True,
        ),
    ]
    return ft.Row(row, spacing=6, height=height)


def _scale() -> list[ft.Control]:
    """From a quarter tone flat to a quarter tone sharp."""
    ticks: list[ft.Control] = [
        ft.Container(width=2, height=12 if tenth % 5 else 28, bgcolor=theme.OUTLINE)
        for tenth in range(11)
    ]
    in_tune = ft.Container(
        expand=2 * _IN_TUNE, height=36, border_radius=8, bgcolor=ft.Colors.with_opacity(0.3, _GREEN)
    )
    left, right = (ft.Container(expand=50 - _IN_TUNE) for _ in range(2))
    return [
        ft.Row([left, in_tune, right], spacing=0),
        ft.Row(ticks, alignment=ft.MainAxisAlignment.SPACE_BETWEEN, spacing=0),
    ]


@ft.component
def _Needle(tuner: Tuner) -> ft.Control:
    reading = tuner.reading
    return ft.Container(
        ft.Container(width=6, height=46, border_radius=3, bgcolor=theme.ACCENT),
        alignment=ft.Alignment(reading.cents / 50, 0),
        visible=reading.key is not None,
    )


@ft.component
def _Name(tuner: Tuner, name_of: Callable[[int], str], wide: bool) -> ft.Control:
    reading = tuner.reading
    if reading.key is None:
        words = "Wait…" if reading.is_deaf else "–"
        label = "Waiting for the sound to end" if reading.is_deaf else "No note"
        return described(label, display(words, 22, theme.MUTED), container=True)
    name = name_of(reading.key)
    size = min(40 if wide else 34, (250 if wide else 135) / len(name))
    label = f"Hearing {name.replace('/', ' or ')}, {_tuning(reading)}"
    return described(label, one_line(display(name, size)), container=True)


@ft.component
def _Meter(tuner: Tuner) -> ft.Control:
    reading = tuner.reading
    bars: list[ft.Control] = [
        ft.Container(
            width=4,
            height=8 + 5 * step,
            border_radius=2,
            bgcolor=theme.ACCENT if step < reading.level else theme.LINE,
        )
        for step in range(LEVELS)
    ]
    return ft.Row(bars, spacing=2, tight=True, vertical_alignment=ft.CrossAxisAlignment.END)


def _tuning(reading: TunerReading) -> str:
    if abs(reading.cents) <= _IN_TUNE:
        return "in tune"
    return "a little high" if reading.cents > 0 else "a little low"
