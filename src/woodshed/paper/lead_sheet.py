"""A tune's chart on paper: for one player, or a page for each of a band's."""

from dataclasses import replace

from woodshed.errors import WoodshedError, quoted
from woodshed.frets.instruments import chosen_fretboard
from woodshed.lessons.lesson import Lesson
from woodshed.notation.lead_sheet import ABOVE, BELOW, lead_sheet_line
from woodshed.paper.diagrams import add_row_of_shapes
from woodshed.paper.fonts import DISPLAY
from woodshed.paper.lettering import SOFT_INK, Style, write
from woodshed.paper.pages import Pages
from woodshed.paper.staves import draw_engraving
from woodshed.theory.display import current_display, shown_as
from woodshed.tunes.text_writer import rows_of
from woodshed.tunes.transposing import written_for
from woodshed.tunes.tune import Tune

_PARTS = (("C", "treble"), ("Bb", "treble"), ("Eb", "treble"), ("C", "bass"))
_LARGEST, _SMALLEST = 0.022, 0.0145  # points for each of the layout's units


def add_lead_sheet(pages: Pages, lesson: Lesson) -> None:
    tune, display = _tune_of(lesson), current_display()
    pages.start(
        "Lead sheet" if display.clef == "treble" else f"Lead sheet, {display.clef} clef",
        lesson.title,
    )
    part, rows = written_for(tune, display.instrument), rows_of(tune)
    with shown_as(display.at_concert_pitch):
        tempo = f"{tune.tempo} beats a minute" if tune.tempo else ""
        key = part.key.pretty + f" (concert {tune.key.pretty})" * (display.instrument != "C")
        about = (key, tune.usual_feel.title(), tempo, tune.composer)
        pages.prose(" · ".join(filter(None, about)), Style(11, colour=SOFT_INK))
    if instrument := chosen_fretboard():
        chords = (each.chord for bar in tune.chorus for each in bar.chords if each.chord)
        add_row_of_shapes(pages, instrument, list(dict.fromkeys(chords)))
    with shown_as(display.at_concert_pitch):
        pages.skip(8)
        # On one page, if it can then still be read.
        scale = min(_LARGEST, 0.999 * pages.room / len(rows) / (ABOVE + BELOW))
        scale = scale if scale >= _SMALLEST else _LARGEST
        lines = [lead_sheet_line(part, row, int(pages.width / scale)) for row in rows]
    for line in lines:
        box, canvas = pages.take((ABOVE + BELOW) * scale), pages.canvas
        middle = box.top - ABOVE * scale
        canvas.saveState()
        canvas.transform(scale, 0, 0, scale, box.left, middle)
        draw_engraving(canvas, line.engraving)
        canvas.restoreState()
        for words, x, baseline, size in line.labels:
            write(
                canvas,
                words,
                box.left + x * scale,
                middle + baseline * scale,
                Style(size * scale, DISPLAY),
            )


def add_parts(pages: Pages, lesson: Lesson) -> None:
    """For C, B♭ and E♭ instruments, and in the bass clef. Only the first has any shapes."""
    for number, (instrument, clef) in enumerate(_PARTS):
        part = replace(current_display(), instrument=instrument, clef=clef)
        with shown_as(replace(part, fretboard="none") if number else part):
            add_lead_sheet(pages, lesson)


def _tune_of(lesson: Lesson) -> Tune:
    if not lesson.tune:
        raise WoodshedError(f"{quoted(lesson.title)} has no tune, so it has no lead sheet")
    return lesson.tune
