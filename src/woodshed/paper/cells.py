"""What a worksheet is made of: sections of numbered cells, with blanks and lines for answers."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from reportlab.pdfgen.canvas import Canvas

from woodshed.paper.fonts import BOLD
from woodshed.paper.lettering import CENTRE, SOFT_INK, Box, Style, write_in
from woodshed.paper.pages import rule
from woodshed.theory.chord import Chord

SPACE = 7.5  # between a staff's lines
ANSWER = Style(13, BOLD, align=CENTRE)


class Section(NamedTuple):
    """Some questions of one kind."""

    heading: str
    advice: str
    marking: str  # in its place on the answer key
    items: Sequence[Chord]
    draw: Callable[[Canvas, Any, Box, bool], None]  # an item in its cell, and whether on the key
    height: float = 0  # of a cell, if it needs more than usual
    columns: int = 3


def add_blanks(canvas: Canvas, box: Box, answers: Sequence[str]) -> None:
    """One for each, along the foot of a cell."""
    inset = max(8, (box.width - 40 * len(answers)) / 2)
    strip = box.band(box.height - 28, 18, inset)
    for answer, blank in zip(
        answers, strip.columns(len(answers), 5 if len(answers) < 6 else 3), strict=True
    ):
        rule(canvas, blank.left, blank.right, blank.bottom, SOFT_INK)
        write_in(canvas, answer, blank, ANSWER)


def add_answer_line(canvas: Canvas, box: Box, answer: str) -> None:
    line = box.band(box.height - 38, 22, 12)
    rule(canvas, line.left, line.right, line.bottom, SOFT_INK)
    write_in(canvas, answer, line, ANSWER)
