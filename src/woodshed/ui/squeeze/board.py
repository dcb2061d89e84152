"""The part of the table that everyone sees, in play or looking back."""

from collections.abc import Sequence

import flet as ft

from woodshed.ui.squeeze.candidates import candidate_row
from woodshed.ui.squeeze.felt import felt, table_cards
from woodshed.ui.squeeze.layout import Layout
from woodshed.ui.squeeze.scene import Scene
from woodshed.ui.squeeze.seats import seats
from woodshed.ui.visit import Visit


def board(visit: Visit, layout: Layout, scene: Scene, learning: bool) -> list[ft.Control]:
    return [
        *seats(layout, scene),
        *felt(visit, layout, scene),
        *candidate_row(visit, layout, scene, learning),
        *table_cards(visit, layout, scene),
    ]


def stage(bar: ft.Control, placed: Sequence[ft.Control]) -> ft.Control:
    return ft.Stack([ft.Container(bar, key="bar", left=0, right=0, top=0), *placed])
