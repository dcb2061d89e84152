"""Picks the screen for a table's game."""

from typing import Any

from woodshed.games.catalogue import SQUEEZE
from woodshed.play.table import Table
from woodshed.ui.screens.squeeze import SqueezeScreen
from woodshed.ui.screens.take_the_a_chord import TakeScreen
from woodshed.ui.table.place import Place
from woodshed.ui.table.sitting import Sitting
from woodshed.ui.visit import Visit


def table_screen(visit: Visit, table: Table, place: Place | None = None) -> Sitting[Any]:
    """With no place, the page belongs to this computer's owner and has every person's seat."""
    return (SqueezeScreen if table.record.game == SQUEEZE else TakeScreen)(visit, table, place)
