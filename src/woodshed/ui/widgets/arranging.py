"""Rows, columns and panels."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from woodshed.ui.shell import theme
from woodshed.ui.widgets.words import display, spoken

CENTRE = ft.Alignment.CENTER
_GAP = 8


def centred(controls: Sequence[ft.Control], spacing: float = 0, **more: Any) -> ft.Column:
    return ft.Column(
        list(controls),
        spacing=spacing,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        **more,
    )


def stacked(controls: Sequence[ft.Control], spacing: float = 12, **more: Any) -> ft.Column:
    stretch = ft.CrossAxisAlignment.STRETCH
    return ft.Column(list(controls), spacing=spacing, horizontal_alignment=stretch, **more)


def flowing(controls: Sequence[ft.Control], spacing: float = _GAP, **more: Any) -> ft.Row:
    return ft.Row(list(controls), wrap=True, spacing=spacing, run_spacing=spacing, **more)


def flowing_width(room: float, narrowest: float) -> int:
    """The width at which tiles fill the rows of `flowing`, with as many across as will go."""
    across = max(1, int(room // narrowest))
    return int((room - _GAP * (across - 1)) / across)


def described(label: str, content: ft.Control, **more: Any) -> ft.Semantics:
    """Read out as one thing, by its label."""
    return ft.Semantics(label=spoken(label), content=content, exclude_semantics=True, **more)


def panel(title: str, controls: Sequence[ft.Control], **more: Any) -> ft.Container:
    heading = [ft.Semantics(header=True, content=display(title, 21))] if title else []
    return ft.Container(
        stacked([*heading, *controls], 14),
        padding=16,
        border_radius=18,
        bgcolor=theme.PANEL,
        border=ft.Border.all(1, theme.LINE),
        **more,
    )
