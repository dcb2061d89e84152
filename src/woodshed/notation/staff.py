"""Lays out a chord on a staff."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from woodshed.notation.clefs import CLEFS, on_current_clef
from woodshed.notation.engraving import CLEF_ROOM, Engraving, empty_staff
from woodshed.notation.glyphs import STEP, Extent
from woodshed.notation.heads import note_heads, stem_goes_up
from woodshed.notation.signatures import key_signature
from woodshed.theory.keys import under_signature
from woodshed.theory.voicing import Placed

_WIDTH, _HEIGHT, _MARGIN = 3360, 2660, 140
ASPECT = _WIDTH / _HEIGHT
_LENGTH, _HEADS_AT, _GAP = 2900, 1850, 130
_BEFORE_A_SIGNATURE = 110


def as_shown(notes: Sequence[Placed]) -> tuple[Placed, ...]:
    """Concert-pitch notes at the current display's written pitch, lying well on its clef."""
    return on_current_clef(notes)


def signs_shown(
    notes: Sequence[Placed], before: Collection[Placed] = (), sharps: int = 0
) -> list[int | None]:
    """Each note's accidental, where the signature does not give it or its letter has two forms."""
    letters = Counter(note.letter for note in {placed.note for placed in (*notes, *before)})
    return [
        note.accidental
        if note != under_signature(note.letter, sharps) or letters[note.letter] > 1
        else None
        for note in (placed.note for placed in notes)
    ]


def whole_notes(
    notes: Sequence[Placed], clef: str, before: Collection[Placed] = (), sharps: int = 0
) -> Engraving:
    """Exactly these notes, as one chord, without the staff. `before` has any earlier on it."""
    if not notes:
        return Engraving()
    notes = sorted(set(notes), key=lambda placed: (placed.staff_step, placed.midi))
    steps = [placed.staff_step - CLEFS[clef].middle_line for placed in notes]
    signs = signs_shown(notes, before, sharps)
    return note_heads(steps, signs, "noteheadWhole", stem_goes_up(steps))


def signed_staff(clef: str, sharps: int, length: int) -> Engraving:
    staff = empty_staff(clef, length)
    staff.add(key_signature(sharps, clef), CLEF_ROOM + _BEFORE_A_SIGNATURE)
    return staff


def opening_width(sharps: int) -> int:
    """That of a clef and a signature."""
    signs = key_signature(sharps, "treble").bounds.right
    return CLEF_ROOM + (signs and signs + _BEFORE_A_SIGNATURE)


class StaffPicture(NamedTuple):
    """A chord on a staff, with the middle line half-way up."""

    svg: str
    aspect: float
    steps: float  # how many lines and spaces its height would hold


@lru_cache(maxsize=500)
def chord_on_a_staff(notes: tuple[Placed, ...], clef: str, sharps: int = 0) -> StaffPicture:
    """The staff and the heads keep their places as notes are added, until they would not fit."""
    chord, more = whole_notes(notes, clef, sharps=sharps), opening_width(sharps) - CLEF_ROOM
    left, bottom, right, top = chord.bounds
    x = more + max(_HEADS_AT, CLEF_ROOM + _GAP - left)
    length, aspect = max(_LENGTH + more, x + right + _GAP), (_WIDTH + more) / _HEIGHT
    staff = signed_staff(clef, sharps, length)
    staff.add(chord, x)
    height = max(_HEIGHT, 2 * (max(top, -bottom) + _MARGIN), (length + 2 * _MARGIN) / aspect)
    across, up = round(height * aspect / 2), round(height / 2)
    svg = staff.svg(Extent(length // 2 - across, -up, length // 2 + across, up))
    return StaffPicture(svg, aspect, height / STEP)


def staff_svg(notes: tuple[Placed, ...], clef: str = "treble") -> str:
    return chord_on_a_staff(notes, clef).svg
