"""The part of the table that everyone sees, in play or looking back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from woodshed.games.take_the_a_chord.cards import Card
from woodshed.games.take_the_a_chord.coach import preview
from woodshed.games.take_the_a_chord.events import Won
from woodshed.games.take_the_a_chord.tricks import IMPROVISATION_POINTS
from woodshed.ui import theme
from woodshed.ui.table.layout import Box
from woodshed.ui.table.pieces import flying_card, held_card
from woodshed.ui.take.cards import colour_sign, held_face, played_face
from woodshed.ui.take.circle import circle
from woodshed.ui.take.layout import Layout
from woodshed.ui.take.scene import Scene
from woodshed.ui.take.seats import SPOTLIGHT
from woodshed.ui.visit import Visit
from woodshed.ui.widgets.arranging import CENTRE, centred
from woodshed.ui.widgets.buttons import tappable
from woodshed.ui.widgets.cards import badge
from woodshed.ui.widgets.notes import hear_label
from woodshed.ui.widgets.words import bold, one_line, text


def trick_and_circle(visit: Visit, layout: Layout, scene: Scene) -> list[ft.Control]:
    slots: list[ft.Control] = [
        ft.Container(
            one_line(text(name, 14, theme.MUTED)),
            key=f"slot-{seat}",
            alignment=CENTRE,
            padding=4,
            border=ft.Border.all(
                2 if seat == scene.view.to_play else 1,
                theme.ACCENT if seat == scene.view.to_play else theme.OUTLINE,
            ),
            border_radius=box.width * 0.11,
            **box.place,
        )
        for seat, (name, box) in enumerate(zip(scene.players, layout.slots, strict=True))
    ]
    middle = [circle(visit, layout.circle, scene.view.key), *_stakes(layout, scene)]
    return [*slots, *middle, *_trick(visit, layout, scene)]


def hand(
    visit: Visit,
    layout: Layout,
    scene: Scene,
    pick: Callable[[Card], object] | None,
    helping: bool,
    lit: str | None = None,
) -> list[ft.Control]:
    view, controls = scene.view, []
    for card, box in zip(view.hand, layout.hand_boxes(len(view.hand)), strict=True):
        advising, allowed = helping and bool(view.legal), str(card) in view.legal
        note = "trump" if card.colour == view.trump else card.colour if box.height < 100 else ""
        if advising:
            note = preview(view, card) if allowed else f"must follow {view.trick[0].card.colour}"
        chord = scene.chord(card)
        face = held_face(card, chord, box, note, advising and not allowed, str(card) == lit)
        label = (
            f"Play {card}, {chord.title}"
            + f": {note}" * advising
            + ", suggested" * (str(card) == lit)
        )
        place = replace(box, top=box.top - (8 if layout.wide else 3) * (str(card) == lit))
        controls.append(
            held_card(visit, str(card), face, label, partial(pick, card) if pick else None, place)
        )
    return controls


def _trick(visit: Visit, layout: Layout, scene: Scene) -> list[ft.Control]:
    view, ended, number = scene.view, scene.just_ended, len(scene.ended)
    slot, controls = layout.slots[0], []

    def unseen(trick: int, seat: int, at: Box, face: ft.Control) -> None:
        place = at.holding(slot.width, slot.height)
        controls.append(flying_card(visit, f"{trick}-{seat}", face, place, shown=False))

    if scene.ended and not ended:
        gone = scene.ended[-1]
        away = layout.seat_boxes[gone.winner.seat] if isinstance(gone, Won) else layout.stakes
        for played in gone.trick:
            chord = scene.harmony.chord(played.round, played.card)
            unseen(number - 1, played.seat, away, played_face(played.card, chord, slot, "", False))
    for played in scene.trick:
        box, chord = layout.slots[played.seat], scene.chord(played.card)
        won = isinstance(ended, Won) and ended.winner == played
        deed = " won" if won else " led" * (played == scene.trick[0])
        who = scene.players[played.seat] + deed
        face = played_face(played.card, chord, box, who, won)
        if deed and not layout.wide:
            face = ft.Stack(
                [face, badge(deed.strip(), left=-3, bottom=-3)], clip_behavior=ft.ClipBehavior.NONE
            )
        label = f"{who}: {played.card}. {hear_label(chord)}"
        button = tappable(
            face, label, partial(visit.sound.play_chord, chord), radius=box.width * 0.11
        )
        controls.append(
            flying_card(visit, f"{number - bool(ended)}-{played.seat}", button, box, True)
        )
    if (seat := view.to_play) is not None:
        source = layout.hand if seat == view.seat else layout.seat_boxes[seat]
        unseen(number, seat, source, ft.Container())
    return controls


def _stakes(layout: Layout, scene: Scene) -> list[ft.Control]:
    view, size = scene.view, 14 if layout.wide else 12.5

    def chip(sign: ft.Control, words: str, fill: str | None, color: str) -> ft.Control:
        row = ft.Row([sign, bold(words, size, color, no_wrap=True)], spacing=4, tight=True)
        return ft.Container(
            row,
            bgcolor=fill,
            padding=ft.Padding.symmetric(horizontal=8),
            height=22,
            border_radius=11,
        )

    trump = chip(
        colour_sign(view.trump, 15),
        f"{view.trump} is trump",
        theme.CARD_COLOURS[view.trump],
        theme.INK,
    )
    holder = "nobody" if view.spotlight is None else scene.players[view.spotlight][:9]
    stakes = [
        chip(
            ft.Icon(SPOTLIGHT, size=15, color=theme.ACCENT),
            f"spotlight: {holder}",
            None,
            theme.TEXT,
        )
    ]
    if view.set_aside:
        words = f"{view.set_aside} set aside, +{IMPROVISATION_POINTS * view.set_aside}"
        stakes.append(
            chip(ft.Icon(ft.Icons.LAYERS, size=15, color=theme.INK), words, theme.BRASS, theme.INK)
        )
    below = (
        ft.Row(stakes, spacing=2, alignment=ft.MainAxisAlignment.CENTER)
        if layout.wide
        else centred(stakes, 2)
    )
    return [
        ft.Container(trump, key="trump", alignment=CENTRE, **layout.trump.place),
        ft.Container(below, key="stakes", **layout.stakes.place),
    ]
