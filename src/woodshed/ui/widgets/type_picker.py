"""Picks chord types, a family at a time."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

import flet as ft

from woodshed.theory.chord_types import CHORD_TYPES, ChordType
from woodshed.ui.widgets.arranging import flowing, stacked
from woodshed.ui.widgets.inputs import menu, pill

ROOT_CHOICES = {"common": "Common", "naturals": "Naturals", "all": "All 21"}


def type_picker(
    family: str,
    show_family: Callable[[str], object],
    chosen: Collection[ChordType],
    pick: Callable[[ChordType], object],
    offered: Sequence[ChordType] = CHORD_TYPES,
) -> ft.Control:
    families = {chord_type.family: chord_type.family for chord_type in offered}
    types = [
        pill(
            short_name(chord_type),
            chord_type in chosen,
            partial(pick, chord_type),
            chord_type.spoken,
        )
        for chord_type in offered
        if chord_type.family == family
    ]
    return stacked(
        [ft.Row([menu("Family", families, family, show_family, width=240)]), flowing(types, 6)]
    )


def short_name(chord_type: ChordType) -> str:
    return (
        chord_type.pretty_suffix
        if "-" in chord_type.name and not chord_type.is_own
        else chord_type.name
    )
