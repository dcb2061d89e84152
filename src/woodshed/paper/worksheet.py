"""The worksheet, and then the same pages with the answers filled in."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from reportlab.pdfgen.canvas import Canvas

from woodshed.lessons.lesson import Lesson
from woodshed.lessons.theory_file import chords_of
from woodshed.paper.cells import SPACE, Section, add_answer_line, add_blanks
from woodshed.paper.fonts import BOLD, DISPLAY
from woodshed.paper.lettering import CENTRE, SOFT_INK, Box, Style, write, write_in
from woodshed.paper.pages import Pages, frame, rule
from woodshed.paper.questions import other_names, questions, second_version, spelling
from woodshed.paper.staves import draw_chord, draw_staff
from woodshed.paper.theory_worksheet import theory_sections
from woodshed.theory.chord import Chord
from woodshed.theory.parts import as_read

_GAP = 7
_CELL_HEIGHTS = (112, 150)
_HEADING = 42  # with its line of instructions
_ADVICE = Style(10, colour=SOFT_INK)


def add_worksheet(pages: Pages, lesson: Lesson) -> None:
    _add_versions(pages, lesson, [""])


def add_worksheet_versions(pages: Pages, lesson: Lesson) -> None:
    """Versions A and B, for neighbours, and then their keys."""
    _add_versions(pages, lesson, [" A", " B"])


def _add_versions(pages: Pages, lesson: Lesson, letters: Sequence[str]) -> None:
    for is_key in (False, True):
        for number, letter in enumerate(letters):
            pages.start(("Answer key" if is_key else "Worksheet") + letter, lesson.title)
            sections = [*_on_symbols(lesson, number > 0), *theory_sections(lesson, number > 0)]
            _add_sections(pages, sections, is_key)


def _on_symbols(lesson: Lesson, is_second_version: bool) -> list[Section]:
    """For the chords that are not there only as a figure's or a key's."""
    in_keys = frozenset(chords_of(lesson.theory, lesson.key))
    if not (chords := [chord for chord in lesson.chords if chord not in in_keys]):
        return []
    to_spell, to_name = (
        second_version(part, chords) if is_second_version else part for part in questions(chords)
    )
    bass = " A slash chord's bass comes first." * any(chord.bass for chord in to_spell)
    return [
        Section(
            "Spell these chords",
            f"Write every note's name on a blank, and draw the chord on the staff.{bass}",
            f"Each note must have the name given, in any order and any octave.{bass}",
            to_spell,
            _spell,
        ),
        Section(
            "Name these chords",
            "Write each chord's symbol on the line.",
            "Any of the symbols given is right: they are this lesson's chords with those notes.",
            to_name,
            partial(_name, list(dict.fromkeys(map(as_read, lesson.chords)))),
        ),
    ]


def _add_sections(pages: Pages, sections: Sequence[Section], is_key: bool) -> None:
    pupil_line(pages, sum(len(section.items) for section in sections), is_key)
    # Four rows to a page, whatever the paper and the title leave.
    headings = 1 if len(sections[0].items) > 2 * sections[0].columns else 2
    usual = (pages.room - headings * _HEADING) / 4 - _GAP
    usual, numbers = min(max(usual, _CELL_HEIGHTS[0]), _CELL_HEIGHTS[1]), count(1)
    for section in sections:
        height = max(usual, section.height)
        pages.heading(section.heading, height)
        pages.prose(section.marking if is_key else section.advice, _ADVICE)
        for item, box in pages.grid(section.items, section.columns, height, _GAP):
            number_box(pages.canvas, next(numbers), box)
            section.draw(pages.canvas, item, box, is_key)


def pupil_line(pages: Pages, count: int, is_key: bool) -> None:
    strip = pages.take(24)
    if is_key:
        write_in(pages.canvas, f"Answers to all {count} questions", strip, Style(13, BOLD))
        return
    for label, start, end in (("Name", 0, 0.52), ("Date", 0.55, 0.78), ("Score", 0.81, 0.94)):
        left, y = strip.left + start * strip.width, strip.bottom + 4
        write(pages.canvas, label, left, y + 1, _ADVICE)
        rule(pages.canvas, left + _ADVICE.width(label) + 4, strip.left + end * strip.width, y)
    write(pages.canvas, f"of {count}", strip.right - 25, strip.bottom + 5, _ADVICE)


def number_box(canvas: Canvas, number: int, box: Box) -> None:
    frame(canvas, box)
    write(canvas, f"{number}.", box.left + 7, box.top - 15, Style(10, BOLD, SOFT_INK))


def _spell(canvas: Canvas, chord: Chord, box: Box, is_key: bool) -> None:
    chord = as_read(chord)
    write_in(canvas, chord.pretty, box.band(4, 22, 24), Style(16, DISPLAY, align=CENTRE))
    staff = box.band(26, box.height - 54, 12)
    if is_key:
        draw_chord(canvas, chord, staff, SPACE)
    else:
        draw_staff(canvas, [], staff, SPACE)
    add_blanks(canvas, box, [note.pretty * is_key for note in chord.notes_from_bass])


def _name(chords: Sequence[Chord], canvas: Canvas, chord: Chord, box: Box, is_key: bool) -> None:
    chord = as_read(chord)
    draw_chord(canvas, chord, box.band(16, box.height - 54, 12), SPACE)
    answers = [chord, *other_names(chord, chords)] if is_key else []
    add_answer_line(canvas, box, " or ".join(answer.pretty for answer in answers))
    if is_key:
        notes = box.band(box.height - 15, 12, 12)
        write_in(canvas, spelling(chord), notes, Style(9, colour=SOFT_INK, align=CENTRE, airy=True))
