"""The part of the table that everyone sees, in play or looking back."""

import flet as ft

from woodshed.games.squeeze.narration import narrate, turns
from woodshed.games.squeeze.view import View
from woodshed.ui.squeeze.candidates import candidate_row
from woodshed.ui.squeeze.felt import felt, table_cards
from woodshed.ui.squeeze.layout import Layout
from woodshed.ui.squeeze.scene import Scene
from woodshed.ui.squeeze.seats import seats
from woodshed.ui.table.pieces import tab
from woodshed.ui.visit import Visit
from woodshed.ui.widgets.words import counted

_ROOM_FOR_NEWS = 95


def news(scene: Scene, most_turns: int = 4) -> str:
    """The last turn, after as many earlier ones as there is room for."""
    told = ""
    for turn in reversed(turns(scene.view.events, most_turns)):
        longer = f"{narrate(turn, scene.players, scene.view.rules.chords)} {told}".strip()
        if told and len(longer) > _ROOM_FOR_NEWS:
            break
        told = longer
    return told


def _stock(view: View) -> str:
    if view.last_chord:
        return "The last chord"
    return f"{counted(view.stock, 'card')} to draw" if view.stock else "No cards to draw"


def board(visit: Visit, layout: Layout, scene: Scene, learning: bool) -> list[ft.Control]:
    return [
        *seats(layout, scene),
        *felt(visit, layout, scene),
        *candidate_row(visit, layout, scene, learning),
        *table_cards(visit, layout, scene),
        tab(layout, "stock", layout.felt, _stock(scene.view), scene.view.last_chord),
    ]
