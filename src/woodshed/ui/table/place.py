"""A page's place at a class's table: one seat, or the projector's view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import flet as ft


@dataclass(frozen=True, slots=True)
class Place:
    """A screen that has one shows no other hand, answer or help level, and links to nothing."""

    token: str | None  # None is an onlooker
    top_bar: Callable[[str, str, Sequence[ft.Control]], ft.Control]  # title, subtitle, extras
    ending: Callable[[], Sequence[ft.Control]] = tuple  # the buttons under the results
    help: str = "learn"  # an onlooker's; a seat has its own
    ranked: bool = True  # whether the results show who won, and the scores
