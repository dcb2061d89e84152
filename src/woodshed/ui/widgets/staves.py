"""Staves with a key signature: one to read, a grand staff, and one that takes notes by touch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import flet as ft

from woodshed.notation.clefs import CLEFS
from woodshed.notation.grand_staff import grand_row, written_parts
from woodshed.notation.staff import as_shown, chord_on_a_staff
from woodshed.theory.display import current_display
from woodshed.theory.figures import Figure
from woodshed.theory.four_parts import in_four_parts
from woodshed.theory.keys import Key, written_signature
from woodshed.theory.notes import written
from woodshed.theory.voicing import Placed
from woodshed.ui.shell.session import handler
from woodshed.ui.widgets.arranging import described
from woodshed.ui.widgets.counting import labelled_row
from woodshed.ui.widgets.notes import vector_picture

_HEIGHT, _GRAND_HEIGHT = 316, 400  # at most: each gives way to the room that there is
_FURTHEST_STEP = 9  # from the middle line, which is just past the second ledger line
_WOBBLE = 0.6  # of a step, by which a finger may move in a tap


def staff_to_read(
    notes: Sequence[Placed], key: Key | None = None, is_grand: bool = False
) -> ft.Control:
    """A chord at concert pitch, lowest note first."""
    sharps = written_signature(key)
    if is_grand:
        row = grand_row(written_parts([tuple(notes)]), sharps)
        picture = vector_picture(row.svg, _GRAND_HEIGHT * row.aspect, _GRAND_HEIGHT)
    else:
        picture = signed_staff_picture(as_shown(notes), sharps)
    names = written(tuple(placed.note for placed in notes))
    return described(f"On the staff, from the bottom: {names}", picture, container=True)


def signed_staff_picture(shown: tuple[Placed, ...], sharps: int) -> ft.Control:
    picture = chord_on_a_staff(shown, current_display().clef, sharps)
    return vector_picture(picture.svg, _HEIGHT * picture.aspect, _HEIGHT)


def figured_row(figures: tuple[Figure, ...], width: float, height: float) -> ft.Control:
    """In four parts, each over its numeral."""
    row = grand_row(written_parts(in_four_parts(figures)), written_signature(figures[0].key))
    return labelled_row(row, [figure.numeral for figure in figures], width, height)


@dataclass
class StaffTouch:
    """Turns touches on a staff into its lines and spaces. It outlives each drawing of the staff."""

    tap: Callable[[int], object]
    begin_drag: Callable[[int], Callable[[int], object]]  # its result is told each later step
    _size: tuple[float, float] | None = None  # as the page has laid it out
    _pressed_at: float = 0
    _finger_at: int = 0
    _drag_to: Callable[[int], object] | None = None

    def staff(self, shown: tuple[Placed, ...], sharps: int) -> ft.Control:
        """A screen reader is not offered its touches, since the keys below do all that they do."""
        clef = current_display().clef
        picture = chord_on_a_staff(shown, clef, sharps)

        def height_of(event: Any) -> float:
            """In steps, and not rounded."""
            width, height = self._size or (_HEIGHT * picture.aspect, _HEIGHT)
            step = min(height, width / picture.aspect) / picture.steps
            above: float = (height / 2 - event.local_position.y) / step
            return CLEFS[clef].middle_line + max(-_FURTHEST_STEP, min(_FURTHEST_STEP, above))

        def press(event: Any) -> None:
            self._pressed_at = height_of(event)
            self._finger_at = round(self._pressed_at)
            self._drag_to = self.begin_drag(self._finger_at)

        def lift(event: Any) -> None:
            """Flutter takes a finger's move of up to 18 px for a tap, and a step is less."""
            end = height_of(event)
            if round(end) != self._finger_at and abs(end - self._pressed_at) > _WOBBLE:
                move(event)
            else:
                self.tap(self._finger_at)

        def move(event: Any) -> None:
            last, self._finger_at = self._finger_at, round(height_of(event))
            if self._drag_to and last != self._finger_at:
                self._drag_to(self._finger_at)

        def measure(event: Any) -> None:
            self._size = (event.width, event.height) if event.width and event.height else None

        def guarded(action: Callable[[Any], object]) -> Callable[[Any], None]:
            return lambda event: handler(lambda: action(event))(event)

        # It has no `drag_interval`, which would drop a quick drag's last moves for good.
        return ft.GestureDetector(
            signed_staff_picture(shown, sharps),
            mouse_cursor=ft.MouseCursor.CLICK,
            exclude_from_semantics=True,
            on_size_change=measure,
            on_tap_up=guarded(lift),
            on_vertical_drag_down=guarded(press),
            on_vertical_drag_start=guarded(move),  # the move that makes it a drag is no update
            on_vertical_drag_update=guarded(move),
            on_vertical_drag_end=guarded(move),  # Flet drops a second move in one millisecond
        )
