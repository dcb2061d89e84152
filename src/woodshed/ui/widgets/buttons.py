"""Buttons: labelled, big enough to tap, and in the tab order."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from woodshed.ui.shell import theme
from woodshed.ui.shell.session import handler
from woodshed.ui.widgets.arranging import described, stacked
from woodshed.ui.widgets.words import bold, one_line, text

Action = Callable[[], object]
TOUCH = 44


def tappable(
    content: ft.Control,
    label: str,
    action: Action | None,
    fill: str = ft.Colors.TRANSPARENT,
    edge: str = ft.Colors.TRANSPARENT,
    radius: float = 12,
    padding: ft.PaddingValue = 0,
    selected: bool | None = None,
    expand: bool = False,
    in_page: ft.ClientAction | None = None,
    **more: Any,
) -> ft.Control:
    """Anything as a button: labelled, in the tab order, and ringed when it has the focus."""
    ring = ft.BorderSide(
        3,
        theme.ACCENT if fill == theme.CREAM else theme.TEXT,
        stroke_align=ft.BorderSideStrokeAlign.OUTSIDE,
    )
    pressable = ft.TextButton(
        described(label, content, selected=selected),
        on_click=handler(action) if action else None,
        action=in_page,
        disabled=not (action or in_page or "url" in more),
        style=ft.ButtonStyle(
            bgcolor=fill,
            padding=padding,
            shape=ft.RoundedRectangleBorder(radius=radius),
            side={ft.ControlState.FOCUSED: ring, ft.ControlState.DEFAULT: ft.BorderSide(1, edge)},
            mouse_cursor=ft.MouseCursor.CLICK,
        ),
        **more,
    )
    # Unmerged, a screen reader finds a button inside a button.
    return ft.MergeSemantics(content=pressable, expand=expand or None)


def button(
    label: str,
    action: Action | None,
    icon: ft.IconData | None = None,
    primary: bool = False,
    size: float = 17,
    height: float = 48,
    **more: Any,
) -> ft.Control:
    """With no action it is disabled."""
    live = action is not None or "url" in more or "in_page" in more
    color = theme.MUTED if not live else theme.INK if primary else theme.TEXT
    fill = theme.PANEL if not live else theme.BRASS if primary else theme.RAISED
    face: list[ft.Control] = [ft.Icon(icon, color=color, size=size + 4)] if icon else []
    face.append(bold(label, size, color))
    content = ft.Row(face, spacing=8, tight=True, alignment=ft.MainAxisAlignment.CENTER)
    padding = ft.Padding.symmetric(horizontal=18)
    return tappable(
        content,
        label,
        action,
        fill,
        theme.ACCENT if primary and live else theme.LINE,
        radius=14,
        padding=padding,
        height=height,
        **more,
    )


def icon_button(
    icon: ft.IconData, label: str, action: Action | None, color: str = theme.TEXT, **more: Any
) -> ft.Control:
    glyph = ft.Icon(icon, color=color if action or "url" in more else theme.OUTLINE, size=24)
    return tappable(glyph, label, action, radius=22, width=TOUCH, height=TOUCH, **more)


small_button = partial(button, size=15, height=TOUCH)


def link(
    title: str, about: str, go: Action, fill: str = theme.RAISED, mark: ft.Control | None = None
) -> ft.Control:
    """A wide button that leads to another screen."""
    lines = [one_line(bold(title, 17)), one_line(text(about, 14, theme.MUTED))]
    parts = [
        stacked(lines, 1, tight=True, expand=True),
        *([mark] if mark else []),
        ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED, size=22),
    ]
    label, padding = f"Open {title}: {about}", ft.Padding(14, 0, 8, 0)
    return tappable(ft.Row(parts), label, go, fill, theme.LINE, 14, padding, height=60)
