"""Draws staves as PDF outlines, which print sharply at any size."""

from collections.abc import Sequence

from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from reportlab.pdfgen.canvas import Canvas

from woodshed.notation.engraving import Engraving, Stamp
from woodshed.notation.glyphs import SPACE, STEP, glyph
from woodshed.notation.grand_staff import grand_staff, written_parts
from woodshed.notation.staff import as_shown, opening_width, signed_staff, whole_notes
from woodshed.paper.lettering import INK, Box
from woodshed.theory.chord import Chord
from woodshed.theory.display import current_display
from woodshed.theory.four_parts import Parts
from woodshed.theory.voicing import Placed, stack_of

_GAP = 190  # on each side of a chord, at least
_CLEF_REACH = 7 * STEP  # the treble clef's, on both sides of the middle line
_NON_ZERO_WINDING = 1  # how SVG fills an outline


def draw_chord(canvas: Canvas, chord: Chord, box: Box, space: float) -> None:
    draw_staff(canvas, [as_shown(stack_of(chord))], box, space)


def draw_staff(
    canvas: Canvas, chords: Sequence[tuple[Placed, ...]], box: Box, space: float, sharps: int = 0
) -> None:
    """Exactly these chords, on the current clef. The lines are `space` apart, if all then fits."""
    clef = current_display().clef
    engraved = [whole_notes(notes, clef, sharps=sharps) for notes in chords]
    opening = opening_width(sharps)
    bounds = [each.bounds for each in engraved]
    above = max([_CLEF_REACH, *(each.top for each in bounds)])
    below = max([_CLEF_REACH, *(-each.bottom for each in bounds)])
    music = sum(each.right - each.left for each in bounds)
    scale = min(
        space / SPACE,
        box.height / (above + below),
        box.width / (opening + music + _GAP * (len(chords) + 1)),
    )
    # Neighbouring staves line up, unless one must give way to its notes.
    middle = max(box.top - max(box.height / 2, above * scale), box.bottom + below * scale)
    length = round(box.width / scale)
    staff = signed_staff(clef, sharps, length)
    x, gap = opening, (length - opening - music) // (len(chords) + 1)
    for chord, (left, _, right, _) in zip(engraved, bounds, strict=True):
        staff.add(chord, x + gap - left)
        x += gap + right - left
    canvas.saveState()
    canvas.transform(scale, 0, 0, scale, box.left, middle)
    draw_engraving(canvas, staff)
    canvas.restoreState()


def draw_grand_staff(
    canvas: Canvas, chords: Sequence[Parts], box: Box, space: float, sharps: int = 0
) -> list[float]:
    """Chords at concert pitch, in the middle of the box. Returns where each one's centre is."""
    drawn, centres = grand_staff(written_parts(chords), sharps)
    left, bottom, right, top = drawn.bounds
    scale = min(space / SPACE, box.height / (top - bottom), box.width / (right - left))
    x, y = (
        box.centre - scale * (left + right) / 2,
        box.top - box.height / 2 - scale * (top + bottom) / 2,
    )
    canvas.saveState()
    canvas.transform(scale, 0, 0, scale, x, y)
    draw_engraving(canvas, drawn)
    canvas.restoreState()
    return [x + scale * centre for centre in centres]


def draw_engraving(canvas: Canvas, engraving: Engraving) -> None:
    canvas.setFillColor(INK)
    _fill(canvas, "".join(shape.outline for shape in engraving.shapes))
    for stamp in engraving.stamps:
        _stamp(canvas, stamp)


def _stamp(canvas: Canvas, stamp: Stamp) -> None:
    """Each sign's outline is stored once in a document, however often it is drawn."""
    if not canvas.hasForm(stamp.name):
        canvas.beginForm(stamp.name, -2000, -2000, 2000, 2000)
        _fill(canvas, glyph(stamp.name).outline)
        canvas.endForm()
    canvas.saveState()
    canvas.translate(stamp.x, stamp.y)
    canvas.doForm(stamp.name)
    canvas.restoreState()


def _fill(canvas: Canvas, outline: str) -> None:
    pen, path = RecordingPen(), canvas.beginPath()
    parse_path(outline, pen)
    moves = {"moveTo": path.moveTo, "lineTo": path.lineTo, "curveTo": path.curveTo}
    for move, points in pen.value:
        moves.get(move, path.close)(*(value for point in points for value in point))  # type: ignore[operator]
    canvas.drawPath(path, stroke=0, fill=1, fillMode=_NON_ZERO_WINDING)
