"""The chord chart: every chord's symbol, name, staff, notes and degrees, and its shape."""

from collections import defaultdict
from dataclasses import replace

from reportlab.pdfgen.canvas import Canvas

from woodshed.frets.instruments import chosen_fretboard
from woodshed.lessons.lesson import Lesson
from woodshed.paper.diagrams import diagrams_are_for, draw_shape
from woodshed.paper.fonts import BOLD, DISPLAY
from woodshed.paper.lettering import CENTRE, SOFT_INK, Box, Style, write, write_in
from woodshed.paper.pages import Pages, frame
from woodshed.paper.staves import draw_chord
from woodshed.theory.chord import Chord
from woodshed.theory.display import current_display
from woodshed.theory.grading import ROOT_POSITION
from woodshed.theory.parts import as_read
from woodshed.theory.symbols import parse_type

_GAP, _LOWEST_CELL, _HIGHEST_CELL = 7, 116, 152
_FEW = 12
_NOTE, _DEGREE = Style(12, BOLD, align=CENTRE), Style(8.5, colour=SOFT_INK, align=CENTRE)


def add_chart(pages: Pages, lesson: Lesson) -> None:
    pages.start("Chord chart", lesson.title)
    pages.prose(lesson.description)
    pages.prose(_legend(lesson), Style(9, colour=SOFT_INK))
    pages.skip(4)
    is_roomy = len(lesson.chords) <= _FEW or any(len(c.notes) > 5 for c in lesson.chords)
    instrument = chosen_fretboard()
    columns = (3 if is_roomy else 4) - (1 if instrument else 0)
    # As many rows as the first page can hold, stretched to fill it.
    rows = min(-(-len(lesson.chords) // columns), int(pages.room // (_LOWEST_CELL + _GAP)))
    height = min(pages.room / rows - _GAP, _HIGHEST_CELL) if rows > 0 else _HIGHEST_CELL
    # In a lesson on inversions, even a ukulele's shape has the right bass.
    has_positions = lesson.theory.inversions or lesson.theory.figures
    voicing = ROOT_POSITION if has_positions else lesson.voicing
    figures: defaultdict[Chord, list[Chord]] = defaultdict(list)
    for figure in lesson.theory.figures:
        figures[figure.plain].append(as_read(figure))
    for concert, box in pages.grid(lesson.chords, columns, height, _GAP):
        frame(pages.canvas, box)
        chord = as_read(concert)
        if instrument:
            side = box._replace(left=box.left + 0.56 * box.width, width=0.44 * box.width - 2)
            draw_shape(pages.canvas, instrument, concert, side.band(8, height - 16), voicing)
            box = box._replace(width=0.6 * box.width)
        write_in(pages.canvas, chord.pretty, box.band(4, 22, 6), Style(16, DISPLAY, align=CENTRE))
        title = ", ".join(each.pretty for each in figures[concert][:2]) or chord.title
        write_in(pages.canvas, title, box.band(24, 13, 6), _DEGREE)
        draw_chord(pages.canvas, chord, box.band(38, height - 70, 12), height / 21)
        draw_spelling(pages.canvas, chord, box.band(height - 32, 28, 6))


def draw_spelling(canvas: Canvas, chord: Chord, box: Box) -> None:
    """Each note over its degree."""
    pairs = [(n.pretty, d.pretty) for n, d in zip(chord.notes, chord.type.degrees, strict=True)]
    if chord.bass:
        pairs.insert(0, (chord.bass.pretty, "bass"))
    widths = [max(_NOTE.width(note), _DEGREE.width(degree), 12) + 7 for note, degree in pairs]
    scale = min(box.height / 28, box.width / sum(widths))
    note_style, degree_style = (replace(s, size=s.size * scale) for s in (_NOTE, _DEGREE))
    left = box.centre - scale * sum(widths) / 2
    centres = [left + scale * (sum(widths[:i]) + width / 2) for i, width in enumerate(widths)]
    for (note, _), x in zip(pairs, centres, strict=True):
        write(canvas, note, x, box.top - 0.46 * box.height, note_style)
    for (_, degree), x in zip(pairs, centres, strict=True):
        write(canvas, degree, x, box.top - 0.85 * box.height, degree_style)


def _legend(lesson: Lesson) -> str:
    legend = "Under each note is its degree, counted from the root."
    if any(chord.type.takes_key for chord in lesson.chords):
        legend += " Where a chord is named in a key, the degrees count from the key's first note."
    if instrument := chosen_fretboard():
        legend += f" The shapes are for {diagrams_are_for(instrument)}."
    if current_display().fifths:
        legend += " Any notes named in the title or the introduction are at concert pitch."
    elif current_display().names == "german" and lesson.description:
        legend += " Below, H is the English B, and B is the English B♭."
    if not lesson.key or lesson.theory.figures:
        return legend
    tonic = as_read(Chord(lesson.key.tonic, parse_type("m" if lesson.key.minor else ""))).tonic
    return f"In {replace(lesson.key, tonic=tonic).pretty}. {legend}"
