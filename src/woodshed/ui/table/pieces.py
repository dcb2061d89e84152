"""Small things that lie on either table."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from woodshed.ui import theme
from woodshed.ui.table.layout import Box, TableLayout
from woodshed.ui.visit import Visit
from woodshed.ui.widgets.arranging import CENTRE, centred, described
from woodshed.ui.widgets.buttons import Action, tappable
from woodshed.ui.widgets.words import text


def stage(bar: ft.Control, placed: Sequence[ft.Control]) -> ft.Control:
    return ft.Stack([ft.Container(bar, key="bar", left=0, right=0, top=0), *placed])


def gliding(
    visit: Visit,
    milliseconds: int = 380,
    curve: ft.AnimationCurve = ft.AnimationCurve.EASE_OUT_CUBIC,
) -> dict[str, Any]:
    """Arguments that make a control move, turn and fade, where it would otherwise jump."""
    changes = ("position", "opacity", "scale", "rotation") if visit.moves_things else ()
    return {f"animate_{change}": ft.Animation(milliseconds, curve) for change in changes}


def cloth(layout: TableLayout) -> ft.Control:
    return ft.Container(
        key="cloth",
        gradient=ft.RadialGradient(colors=[theme.FELT, theme.FELT_EDGE], radius=1.5),
        border=ft.Border.all(1.5, ft.Colors.with_opacity(0.55, theme.ACCENT)),
        border_radius=28 if layout.wide else 18,
        **layout.felt.place,
    )


def flying_card(visit: Visit, key: str, face: ft.Control, box: Box, shown: bool) -> ft.Control:
    """A card keeps its key from before it is played until after it is won, and so it glides."""
    return ft.Container(
        ft.Semantics(content=face, exclude_semantics=not shown),
        key=f"card-{key}",
        opacity=1 if shown else 0,
        scale=1 if shown else 0.4,
        ignore_interactions=not shown,
        **box.place,
        **gliding(visit),
    )


def held_card(
    visit: Visit, key: str, face: ft.Control, label: str, action: Action | None, box: Box
) -> ft.Control:
    button = tappable(
        face, label, action and visit.once(action), radius=min(box.width, box.height) * 0.13
    )
    return ft.Container(button, key=f"held-{key}", **box.place, **gliding(visit, 200))


def seat_panel(seat: int, content: ft.Control, label: str, to_play: bool, box: Box) -> ft.Control:
    return ft.Container(
        described(f"{label}, to play" if to_play else label, content, container=True),
        key=f"seat-{seat}",
        padding=ft.Padding.symmetric(horizontal=4 if box.width < 120 else 12),
        bgcolor=theme.BRASS if to_play else theme.PANEL,
        border=ft.Border.all(1, theme.ACCENT if to_play else theme.LINE),
        border_radius=14,
        **box.place,
    )


def no_hand(layout: TableLayout, words: str) -> ft.Control:
    blank = centred(
        [ft.Icon(ft.Icons.STYLE, size=36, color=theme.OUTLINE), text(words, color=theme.MUTED)], 4
    )
    return ft.Container(blank, key="no-hand", alignment=CENTRE, **layout.hand.place)
