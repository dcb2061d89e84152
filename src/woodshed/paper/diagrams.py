"""Chord diagrams on paper: one in a box, and a tune's in a row."""

from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from woodshed.frets.instruments import Fretted
from woodshed.frets.shapes import first_shape, why_no_shape
from woodshed.notation.fretboard import NeckDrawing, chord_diagram
from woodshed.paper.fonts import BOLD, DISPLAY
from woodshed.paper.lettering import CENTRE, SOFT_INK, Box, Style, write, write_in
from woodshed.paper.pages import Pages
from woodshed.theory.chord import Chord
from woodshed.theory.display import current_display, shown_as
from woodshed.theory.grading import ANY

_ROUND_ENDS = 1
_ACROSS, _ROW, _NAME = 8, 78, 15
_SMALL = Style(8, colour=SOFT_INK, align=CENTRE)


def diagrams_are_for(instrument: Fretted) -> str:
    display = current_display()
    whose = f"left-handed {instrument.name}" if display.hand == "left" else instrument.name
    return f"{whose}, at concert pitch" if display.fifths else whose


def draw_neck(canvas: Canvas, drawing: NeckDrawing, box: Box) -> None:
    """As large as fits, in the middle of the box."""
    scale = min(box.width / drawing.width, box.height / drawing.height)
    left = box.centre - scale * drawing.width / 2
    top = box.top - (box.height - scale * drawing.height) / 2
    canvas.saveState()
    canvas.transform(scale, 0, 0, -scale, left, top)
    canvas.setLineCap(_ROUND_ENDS)
    for start, end, weight, colour in drawing.strokes:
        canvas.setStrokeColor(colour)
        canvas.setLineWidth(weight)
        canvas.line(*start, *end)
    canvas.restoreState()
    for words, (x, y), size, colour, _ in drawing.legends:
        style = Style(size * scale, BOLD, colour, CENTRE)
        write(canvas, words, left + x * scale, top - (y + 0.33 * size) * scale, style)


def draw_shape(
    canvas: Canvas, instrument: Fretted, chord: Chord, box: Box, voicing: str = ANY
) -> None:
    """The first shape of a chord at concert pitch, or why it has none."""
    if (display := current_display()).fifths:
        with shown_as(display.at_concert_pitch):
            write_in(canvas, f"Concert {chord.pretty}", box.band(0, 12), _SMALL)
        box = box.band(12, box.height - 12)
    if shape := first_shape(chord, instrument, voicing):
        draw_neck(canvas, chord_diagram(instrument, chord, shape), box)
    else:
        write_in(
            canvas, why_no_shape(chord, instrument, voicing), box.band(0, box.height, 4), _SMALL
        )


def add_row_of_shapes(pages: Pages, instrument: Fretted, chords: Sequence[Chord]) -> None:
    """Each under its symbol, as at the head of a song."""
    pages.prose(f"Shapes for {diagrams_are_for(instrument)}", Style(9, colour=SOFT_INK))
    with shown_as(current_display().at_concert_pitch):
        for chord, box in pages.grid(chords, _ACROSS, _ROW, 0):
            write_in(
                pages.canvas, chord.pretty, box.band(0, _NAME), Style(11, DISPLAY, align=CENTRE)
            )
            draw_shape(pages.canvas, instrument, chord, box.band(_NAME, box.height - _NAME))
