"""Lays out notes or chords one after another on a staff, evenly, so that names fit below them."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from woodshed.notation.glyphs import Extent, glyph
from woodshed.notation.staff import opening_width, signed_staff, whole_notes
from woodshed.theory.voicing import Placed

_SHORTEST, _LEAST_ROOM, _GAP, _MARGIN = 3400, 800, 330, 60
_HALF_HEIGHT = 980


class StaffRow(NamedTuple):
    """The picture of a row."""

    svg: str
    aspect: float
    centres: tuple[float, ...]  # of each place, as a share of the width


def staff_row(places: Sequence[Sequence[Placed]], clef: str, sharps: int = 0) -> StaffRow:
    """Each place has a note, a chord or nothing."""
    drawn = [
        whole_notes(each, clef, [*chain(*places[:n])], sharps) for n, each in enumerate(places)
    ]
    opening = opening_width(sharps)
    room = max(_LEAST_ROOM, *(each.bounds.right - each.bounds.left + _GAP for each in drawn))
    length = max(_SHORTEST, opening + room * len(drawn) + _GAP)
    room = (length - opening - _GAP) // len(drawn)
    staff, head, centres = signed_staff(clef, sharps, length), glyph("noteheadWhole").width, []
    for index, each in enumerate(drawn):
        x = max(room // 2, _GAP // 2 - each.bounds.left) + opening + index * room
        staff.add(each, x)
        centres.append((x + head / 2) / length)
    bounds = staff.bounds
    bottom, top = min(-_HALF_HEIGHT, bounds.bottom - _MARGIN), max(_HALF_HEIGHT, bounds.top)
    return StaffRow(staff.svg(Extent(0, bottom, length, top)), length / (top - bottom), (*centres,))
