"""The middle of the table: the cards played, on a staff and a keyboard too."""

import flet as ft

from woodshed.games.squeeze.cards import WILDS
from woodshed.games.squeeze.events import Completed
from woodshed.music.chords import struck
from woodshed.notation import staff
from woodshed.theory.notes import Note, written
from woodshed.ui import theme
from woodshed.ui.squeeze.layout import Layout
from woodshed.ui.squeeze.scene import Scene
from woodshed.ui.squeeze.seats import seat_boxes
from woodshed.ui.table.layout import Box
from woodshed.ui.table.pieces import cloth, flying_card
from woodshed.ui.visit import Visit
from woodshed.ui.widgets.arranging import CENTRE
from woodshed.ui.widgets.buttons import tappable
from woodshed.ui.widgets.cards import card, note_face
from woodshed.ui.widgets.notes import keyboard_picture, staff_picture
from woodshed.ui.widgets.words import text


def felt(visit: Visit, layout: Layout, scene: Scene) -> list[ft.Control]:
    placed = scene.placed
    names = written(tuple(note.note for note in placed))
    label = f"Hear the table: {names}" if placed else "The table is empty"
    hear = (lambda: visit.sound.play(struck(note.midi for note in placed))) if placed else None
    picture = staff_picture(placed, layout.staff.height * staff.ASPECT)
    paper = tappable(picture, label, hear, theme.CREAM, theme.OUTLINE)
    keys = keyboard_picture(placed, layout.keys.width)
    return [
        cloth(layout),
        ft.Container(paper, key="staff", **layout.staff.place),
        ft.Container(keys, key="keys", border_radius=6, **layout.keys.place),
        *_slots(layout, scene),
    ]


def table_cards(visit: Visit, layout: Layout, scene: Scene) -> list[ft.Control]:
    view, chord = scene.view, len(scene.ended)
    seats = seat_boxes(layout, scene)
    slots = layout.cards.card_row(scene.size, layout.gap)
    controls: list[ft.Control] = []

    def put(
        key: tuple[int, int], box: Box, face: ft.Control | None, fill: str = theme.CREAM
    ) -> None:
        size = slots[0]
        lit = face is not None and scene.completed is not None
        body: ft.Control = card(face or ft.Container(), size.width, size.height, fill, lit)
        body = ft.Semantics(content=body, exclude_semantics=True)  # the staff reads them out
        place = box.holding(size.width, size.height)
        controls.append(flying_card(visit, str(key), body, place, shown=face is not None))

    if scene.ended and not scene.completed:
        gone = scene.ended[-1]
        away = seats[gone.seat] if isinstance(gone, Completed) else layout.cards
        for index in range(len(gone.plays)):
            put((chord - 1, index), away, None)
    for index, (play, placed) in enumerate(zip(scene.plays, scene.placed, strict=True)):
        wild = play.card in WILDS
        face = note_face(
            placed.note, slots[0].width, "wild" if wild else _other_name(scene, placed.note)
        )
        put(
            (chord - bool(scene.completed), index),
            slots[index],
            face,
            theme.BRASS if wild else theme.CREAM,
        )
    if view.to_play is not None:
        source = layout.hand if view.to_play == view.seat else seats[view.to_play]
        put((chord, len(view.table)), source, None)
    return controls


def _other_name(scene: Scene, note: Note) -> str:
    """While the chords left disagree on a note's name, the card must not claim just one."""
    names = (
        target.name_for(note.pitch_class) for target in scene.candidates_after(len(scene.plays))
    )
    others = [name for name in names if name and name != note]
    return f"or {min(others, key=lambda name: abs(name.accidental)).pretty}" if others else ""


def _slots(layout: Layout, scene: Scene) -> list[ft.Control]:
    wants_root = scene.view.rules.options.first_card == "root" and not scene.plays
    return [
        ft.Container(
            text("root", 14, theme.MUTED) if wants_root and index == 0 else None,
            key=f"slot-{index}",
            alignment=CENTRE,
            border=ft.Border.all(1.5, theme.OUTLINE),
            border_radius=box.width * 0.13,
            **box.place,
        )
        for index, box in enumerate(layout.cards.card_row(scene.size, layout.gap))
    ]
