"""Lays pieces on a table. One that has not changed is the same control, which Flet passes by."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import flet as ft

from woodshed.ui.table.faces import Face, face
from woodshed.ui.table.layout import Box
from woodshed.ui.visit import Visit
from woodshed.ui.widgets.buttons import Action

Motion = tuple[int, ft.AnimationCurve] | None  # milliseconds; None jumps


@dataclass(slots=True)
class _Piece:
    looks: tuple[Any, ...]
    control: ft.Control
    action: Action | None = None


def stage(bar: ft.Control, placed: Sequence[ft.Control]) -> ft.Control:
    across = partial(ft.Container, bar, left=0, right=0, top=0)
    controls = [kept("bar", (id(bar),), across), *placed]
    pieces, shown = _pieces(), {str(control.key) for control in controls}
    for key in pieces.keys() - shown:
        del pieces[key]
    return ft.Stack(controls)


def piece(
    key: str,
    box: Box,
    drawn: Face,
    action: Action | None = None,
    motion: Motion = None,
    shrunk_to: float | None = None,
) -> ft.Control:
    """One that is shrunk fades right out, and takes no taps."""
    pieces, looks = _pieces(), (box, drawn, action is None, motion, shrunk_to)
    if (found := pieces.get(key)) is None or found.looks != looks:
        act = partial(_act, pieces, key) if action else None
        control = _frame(motion, shrunk_to).around(drawn, act, key=key, **box.place)
        found = pieces[key] = _Piece(looks, control)
    found.action = action
    return found.control


def kept(key: str, looks: tuple[Any, ...], draw: Callable[[], ft.Control]) -> ft.Control:
    """For a piece with parts that move or buttons of its own. It is drawn when its looks change."""
    pieces = _pieces()
    if (found := pieces.get(key)) is None or found.looks != looks:
        found = pieces[key] = _Piece(looks, draw())
        found.control.key = key
    return found.control


def gliding(
    visit: Visit,
    milliseconds: int = 380,
    curve: ft.AnimationCurve = ft.AnimationCurve.EASE_OUT_CUBIC,
) -> Motion:
    return (milliseconds, curve) if visit.moves_things else None


def animated(motion: Motion) -> dict[str, Any]:
    """Arguments that make a control move, turn and fade, where it would otherwise jump."""
    changes = ("position", "opacity", "scale", "rotation")
    return {f"animate_{change}": ft.Animation(*motion) for change in changes} if motion else {}


@face
def _frame(motion: Motion, shrunk_to: float | None) -> ft.Control:
    gone = shrunk_to is not None
    return ft.Container(
        opacity=0 if gone else 1, scale=shrunk_to or 1, ignore_interactions=gone, **animated(motion)
    )


def _act(pieces: dict[str, _Piece], key: str) -> None:
    if (found := pieces.get(key)) and found.action:
        found.action()


def _pieces() -> dict[str, _Piece]:
    store = ft.context.page.session.store
    pieces: dict[str, _Piece] | None = store.get("pieces")
    if pieces is None:
        store.set("pieces", pieces := {})
    return pieces
