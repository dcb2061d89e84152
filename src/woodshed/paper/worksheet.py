"""The worksheet, and then the same pages with the answers filled in."""

from collections.abc import Mapping, Sequence

from reportlab.pdfgen.canvas import Canvas

from woodshed.lessons.lesson import Lesson
from woodshed.paper.fonts import BOLD, DISPLAY
from woodshed.paper.lettering import CENTRE, SOFT_INK, Box, Style, write, write_in
from woodshed.paper.pages import Pages, frame, rule
from woodshed.paper.questions import other_names, questions, second_version, spelling
from woodshed.paper.staves import draw_chord, draw_staff
from woodshed.theory.chord import Chord
from woodshed.theory.parts import as_read

_COLUMNS, _GAP, _SPACE = 3, 7, 7.5
_CELL_HEIGHTS = (112, 150)
_HEADING = 42  # with its line of instructions
_ADVICE = Style(10, colour=SOFT_INK)
_ANSWER = Style(13, BOLD, align=CENTRE)


def add_worksheet(pages: Pages, lesson: Lesson) -> None:
    _add_versions(pages, lesson, {"": questions(lesson.chords)})


def add_worksheet_versions(pages: Pages, lesson: Lesson) -> None:
    """Versions A and B, for neighbours, and then their keys."""
    first = questions(lesson.chords)
    to_spell, to_name = (second_version(part, lesson.chords) for part in first)
    _add_versions(pages, lesson, {" A": first, " B": (to_spell, to_name)})


def _add_versions(
    pages: Pages, lesson: Lesson, versions: Mapping[str, tuple[list[Chord], list[Chord]]]
) -> None:
    for is_key in (False, True):
        for letter, asked in versions.items():
            pages.start(("Answer key" if is_key else "Worksheet") + letter, lesson.title)
            _add_questions(pages, lesson, *asked, is_key)


def _add_questions(
    pages: Pages, lesson: Lesson, to_spell: list[Chord], to_name: list[Chord], is_key: bool
) -> None:
    written_chords = list(dict.fromkeys(map(as_read, lesson.chords)))
    pupil_line(pages, 2 * len(to_spell), is_key)
    # Four rows to a page, whatever the paper and the title leave.
    headings = 1 if len(to_spell) > 2 * _COLUMNS else 2
    height = (pages.room - headings * _HEADING) / 4 - _GAP
    height = min(max(height, _CELL_HEIGHTS[0]), _CELL_HEIGHTS[1])

    pages.heading("Spell these chords", height)
    pages.prose(_how_to_spell(to_spell, is_key), _ADVICE)
    for number, (chord, box) in enumerate(pages.grid(to_spell, _COLUMNS, height, _GAP), 1):
        number_box(pages.canvas, number, box)
        _spell(pages.canvas, chord, box, is_key)

    pages.heading("Name these chords", height)
    pages.prose(
        "Any of the symbols given is right: they are this lesson's chords with those notes."
        if is_key
        else "Write each chord's symbol on the line.",
        _ADVICE,
    )
    cells = pages.grid(to_name, _COLUMNS, height, _GAP)
    for number, (chord, box) in enumerate(cells, len(to_spell) + 1):
        number_box(pages.canvas, number, box)
        seen = as_read(chord)
        answers = [seen, *other_names(seen, written_chords)] if is_key else []
        _name(pages.canvas, seen, box, answers)


def _how_to_spell(chords: Sequence[Chord], is_key: bool) -> str:
    advice = (
        "Each note must have the name given, in any order and any octave."
        if is_key
        else "Write every note's name on a blank, and draw the chord on the staff."
    )
    if any(chord.bass for chord in chords):
        advice += " A slash chord's bass comes first."
    return advice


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
    notes = chord.notes_from_bass
    write_in(canvas, chord.pretty, box.band(4, 22, 24), Style(16, DISPLAY, align=CENTRE))
    staff = box.band(26, box.height - 54, 12)
    if is_key:
        draw_chord(canvas, chord, staff, _SPACE)
    else:
        draw_staff(canvas, [], staff, _SPACE)
    inset = max(8, (box.width - 40 * len(notes)) / 2)
    blanks = box.band(box.height - 28, 18, inset).columns(len(notes), 5 if len(notes) < 6 else 3)
    for note, blank in zip(notes, blanks, strict=True):
        rule(canvas, blank.left, blank.right, blank.bottom, SOFT_INK)
        if is_key:
            write_in(canvas, note.pretty, blank, _ANSWER)


def _name(canvas: Canvas, chord: Chord, box: Box, answers: Sequence[Chord]) -> None:
    draw_chord(canvas, chord, box.band(16, box.height - 54, 12), _SPACE)
    line = box.band(box.height - 38, 22, 12)
    rule(canvas, line.left, line.right, line.bottom, SOFT_INK)
    if answers:
        write_in(canvas, " or ".join(answer.pretty for answer in answers), line, _ANSWER)
        notes = box.band(box.height - 15, 12, 12)
        write_in(canvas, spelling(chord), notes, Style(9, colour=SOFT_INK, align=CENTRE, airy=True))
