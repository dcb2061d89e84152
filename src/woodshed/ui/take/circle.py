"""The circle of letters. The key is at the top, and each next one clockwise is weaker."""

import math

import flet as ft

from woodshed.games.take_the_a_chord.cards import LETTERS
from woodshed.games.take_the_a_chord.tricks import steps_from_key
from woodshed.ui import theme
from woodshed.ui.table.layout import Box
from woodshed.ui.table.pieces import gliding
from woodshed.ui.visit import Visit
from woodshed.ui.widgets.arranging import CENTRE, centred, described
from woodshed.ui.widgets.words import bold, display, text

_STEP = 2 * math.pi / len(LETTERS)
_TURNING = 900


def circle(visit: Visit, box: Box, key: str) -> ft.Control:
    size, turn = box.width, LETTERS.index(key) * _STEP
    whole, disc = Box(0, 0, size, size), size * 0.25
    motion = gliding(visit, _TURNING, ft.AnimationCurve.EASE_IN_OUT)

    def on_ring(step: int, radius: float, width: float) -> Box:
        left, top = radius * math.sin(step * _STEP), -radius * math.cos(step * _STEP)
        return Box(left, top, size, size).holding(width, width)

    letters: list[ft.Control] = []
    for step, letter in enumerate(LETTERS):
        weakness = steps_from_key(letter, key)
        letters.append(
            ft.Container(
                display(letter, disc * 0.62, theme.INK),
                alignment=CENTRE,
                bgcolor=theme.CREAM if weakness else theme.BRASS,
                border=ft.Border.all(1, theme.SOFT_INK),
                border_radius=disc,
                rotate=turn,  # against the ring, so that it stays upright
                scale=1 - 0.055 * weakness,
                **on_ring(step, size * 0.375, disc).place,
                **motion,
            )
        )
    ranks = [
        ft.Container(
            bold(str(step + 1), max(10, size * 0.058), theme.MUTED),
            alignment=CENTRE,
            **on_ring(step, size * 0.205, 20).place,
        )
        for step in range(len(LETTERS))
    ]
    track = ft.Container(
        border=ft.Border.all(2, theme.OUTLINE),
        border_radius=size,
        **whole.holding(size * 0.75, size * 0.75).place,
    )
    hub = centred(
        [text("key", max(11, size * 0.06), theme.MUTED), display(key, size * 0.15, theme.ACCENT)]
    )
    layers: list[ft.Control] = [
        track,
        *ranks,
        ft.Container(hub, **whole.place),
        ft.Stack(letters, rotate=-turn, **whole.place, **motion),
    ]
    order = ", ".join(sorted(LETTERS, key=lambda letter: steps_from_key(letter, key)))
    label = f"The key is {key}. Strongest first: {order}"
    return ft.Container(
        described(label, ft.Stack(layers), container=True), key="circle", **box.place
    )
