"""A worksheet of empty diagrams to fill in, and then its answer key."""

from woodshed.errors import WoodshedError, quoted
from woodshed.frets.instruments import GUITAR, chosen_fretboard
from woodshed.frets.shapes import first_shape
from woodshed.lessons.lesson import Lesson
from woodshed.notation.fretboard import chord_diagram, diagram
from woodshed.paper.diagrams import diagrams_are_for, draw_neck
from woodshed.paper.fonts import DISPLAY
from woodshed.paper.lettering import CENTRE, SOFT_INK, Style, write_in
from woodshed.paper.pages import Pages
from woodshed.paper.questions import questions
from woodshed.paper.worksheet import number_box, pupil_line
from woodshed.theory.display import current_display, shown_as
from woodshed.theory.grading import ROOT_POSITION

_COLUMNS, _ROWS, _GAP = 3, 4, 7
_ADVICE = Style(10, colour=SOFT_INK)
_TO_DO = (
    "Put a dot where each finger goes, ○ over an open string and × over one that is not played. "
    "Write the number of the first fret beside the diagram, and each note under its string."
)
_TO_MARK = "Any shape is right that has the notes listed and no others. Those in brackets may go."


def add_shapes_worksheet(pages: Pages, lesson: Lesson) -> None:
    """At concert pitch, for the guitar unless the display has another fretboard."""
    instrument, display = chosen_fretboard() or GUITAR, current_display().at_concert_pitch
    shapes = {c: s for c in lesson.chords if (s := first_shape(c, instrument, lesson.voicing))}
    if not shapes:
        raise WoodshedError(f"No chord of {quoted(lesson.title)} has a {instrument.name} shape")
    asked = list(dict.fromkeys(chord for part in questions(list(shapes)) for chord in part))
    asked = asked[: _COLUMNS * _ROWS]
    bass = ""
    if lesson.voicing == ROOT_POSITION or any(chord.bass for chord in asked):
        bass = " The lowest note is the one after a slash"
        bass += ", or else the root." if lesson.voicing == ROOT_POSITION else "."
    with shown_as(display):
        for is_key in (False, True):
            pages.start("Answer key" if is_key else "Worksheet", lesson.title)
            pupil_line(pages, len(asked), is_key)
            pages.heading(f"Draw these chords for {diagrams_are_for(instrument)}")
            pages.prose((_TO_MARK if is_key else _TO_DO) + bass, _ADVICE)
            height = min(165, pages.room / _ROWS - _GAP)
            for number, (chord, box) in enumerate(pages.grid(asked, _COLUMNS, height, _GAP), 1):
                number_box(pages.canvas, number, box)
                title = Style(16, DISPLAY, align=CENTRE)
                write_in(pages.canvas, chord.pretty, box.band(4, 22, 24), title)
                drawing = diagram(instrument, None)
                if is_key:
                    drawing = chord_diagram(instrument, chord, shapes[chord])
                    spare = set(chord.optional_notes) - {chord.bass}
                    names = (
                        f"({n.pretty})" if n in spare else n.pretty for n in chord.notes_from_bass
                    )
                    notes = Style(9, colour=SOFT_INK, align=CENTRE, airy=True)
                    write_in(pages.canvas, " ".join(names), box.band(height - 16, 12, 8), notes)
                draw_neck(pages.canvas, drawing, box.band(26, height - (42 if is_key else 30), 6))
