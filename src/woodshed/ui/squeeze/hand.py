"""A player's cards, and the names to choose from once one is picked."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

import flet as ft

from woodshed.games.squeeze.cards import PITCH_OF, WILDS, card_name
from woodshed.theory.notes import Note, names_shown
from woodshed.ui import theme
from woodshed.ui.squeeze.layout import Layout
from woodshed.ui.table.pieces import held_card
from woodshed.ui.visit import Visit
from woodshed.ui.widgets.buttons import Action
from woodshed.ui.widgets.cards import badge, card, names_face, wild_face

Offer = tuple[Sequence[Note], Action]  # the names on a card, and what choosing it does


def in_written_order(cards: Sequence[str]) -> list[str]:
    def place(card: str) -> int:
        return 12 if card in WILDS else names_shown(PITCH_OF[card])[0].as_written().pitch_class

    return sorted(cards, key=place)


def hand(
    visit: Visit,
    layout: Layout,
    cards: Sequence[str],
    pick: Callable[[str], object] | None,
    lit: Collection[str] | None = None,
    fresh: str | None = None,
) -> list[ft.Control]:
    """Equal cards share a pile, so that even 27 fit on a phone. With `lit`, the rest are dull."""
    piles = Counter(in_written_order(cards))
    controls: list[ft.Control] = []
    for (name, copies), box in zip(piles.items(), layout.hand_boxes(len(piles)), strict=True):
        fits = lit is not None and name in lit
        if name in WILDS:
            face, fill = wild_face(name == "clock", box.width), theme.BRASS
        else:
            face, fill = (
                names_face(names_shown(PITCH_OF[name]), box.width, box.height),
                theme.CREAM,
            )
        fill = theme.DULL_CREAM if lit is not None and not fits else fill
        layers: list[ft.Control] = [card(face, box.width, box.height, fill, fits)]
        if copies > 1:
            layers.append(badge(f"×{copies}", left=-4, top=-7))
        if name == fresh:
            layers.append(badge("new", left=box.width / 2 - 16, bottom=-7))
        label = f"Play {card_name(name).replace('/', ' or ')}{' clock' * (name == 'clock')}"
        label += f", {copies} cards" * (copies > 1) + ", fits" * fits
        pile = ft.Stack(layers, clip_behavior=ft.ClipBehavior.NONE)
        raised = replace(box, top=box.top - (8 if layout.wide else 3) * fits)
        controls.append(
            held_card(visit, name, pile, label, partial(pick, name) if pick else None, raised)
        )
    return controls


def offers(visit: Visit, layout: Layout, choices: Sequence[Offer]) -> list[ft.Control]:
    controls: list[ft.Control] = []
    for (names, choose), box in zip(choices, layout.hand_boxes(len(choices)), strict=True):
        face = card(names_face(names, box.width, box.height), box.width, box.height, theme.BRASS)
        label = f"Call it {' or '.join(name.pretty for name in names)}"
        controls.append(held_card(visit, label, face, label, choose, box))
    return controls
