"""Lays out chords in parts on a grand staff, evenly, so that figures fit below them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from woodshed.notation.engraving import Engraving, Shape
from woodshed.notation.glyphs import SPACE, Extent, glyph
from woodshed.notation.row import StaffRow
from woodshed.notation.staff import opening_width, signed_staff, whole_notes
from woodshed.theory.display import current_display
from woodshed.theory.four_parts import Parts
from woodshed.theory.voicing import Placed

_APART = 9 * SPACE  # the two middle lines, unless notes need more
_LEAST_ROOM, _ROOM_FOR_ONE, _GAP, _MARGIN = 1000, 1900, 380, 90
_BRACE, _BAR_LINE = 260, 30


def written_parts(chords: Sequence[Parts]) -> tuple[Parts, ...]:
    """At the current display's written pitch, moved by no more than a fourth."""
    shift = (4 * current_display().fifths + 3) % 7 - 3
    return tuple(
        tuple(Placed(each.note.as_written(), (each.staff_step + shift) // 7) for each in parts)
        for parts in chords
    )


def grand_staff(chords: Sequence[Parts], sharps: int = 0) -> tuple[Engraving, list[int]]:
    """Exactly these notes, and where each chord's centre is. The treble's middle line is at 0."""
    split = [
        (parts[:2], parts[2:]) if len(parts) == 4 else (parts[:1], parts[1:]) for parts in chords
    ]
    lower, upper = (
        [
            whole_notes(staves[side], clef, [*chain(*(s[side] for s in split[:n]))], sharps)
            for n, staves in enumerate(split)
        ]
        for side, clef in enumerate(("bass", "treble"))
    )
    bounds = [(low.bounds, high.bounds) for low, high in zip(lower, upper, strict=True)]
    apart = max([_APART, *(low.top - high.bottom + SPACE for low, high in bounds)])
    widths = [each.right - each.left + _GAP for each in chain(*bounds)]
    room = max([_LEAST_ROOM if len(chords) > 1 else _ROOM_FOR_ONE, *widths])
    opening, head = opening_width(sharps), glyph("noteheadWhole").width
    length = opening + room * max(1, len(chords)) + _GAP // 2
    drawn = signed_staff("treble", sharps, length)
    drawn.add(signed_staff("bass", sharps, length), 0, -apart)
    top, bottom = 2 * SPACE, -apart - 2 * SPACE
    for x in (0, length - _BAR_LINE):
        drawn.rule("bar", Extent(x, bottom, x + _BAR_LINE, top))
    _add_brace(drawn, bottom, top)
    centres = []
    for index, (low, high) in enumerate(zip(lower, upper, strict=True)):
        left = min(low.bounds.left, high.bounds.left)
        x = opening + index * room + max((room - head) // 2, _GAP // 2 - left)
        drawn.add(high, x)
        drawn.add(low, x, -apart)
        centres.append(x + head // 2)
    return drawn, centres


@lru_cache(maxsize=200)
def grand_row(chords: tuple[Parts, ...], sharps: int = 0) -> StaffRow:
    drawn, centres = grand_staff(chords, sharps)
    left, bottom, right, top = drawn.bounds
    frame = Extent(left - _MARGIN, bottom - _MARGIN, right + _MARGIN, top + _MARGIN)
    width = frame.right - frame.left
    shares = tuple((centre - frame.left) / width for centre in centres)
    return StaffRow(drawn.svg(frame), width / (frame.top - frame.bottom), shares)


def _add_brace(drawn: Engraving, bottom: int, top: int) -> None:
    """Each half is an S that is thickest in its middle. The font's own cannot be stretched."""
    half, across, x = (top - bottom) // 2, _BRACE - 60, -_BRACE

    def stroke(way: int, sideways: int, bulge: int) -> str:
        first, second = sideways * 3 // 2 + bulge, -sideways // 2 + bulge
        return f"c{first} {way * half // 4} {second} {way * half * 3 // 4} {sideways} {way * half}"

    for way in (1, -1):
        outline = stroke(way, across, 60 * way) + stroke(-way, -across, -60 * way)
        drawn.shapes.append(Shape("brace", x, bottom + half, outline))
    drawn.extents.append(Extent(x, bottom, 0, top))
