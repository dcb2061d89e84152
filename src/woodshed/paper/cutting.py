"""Lays cards out nine to a page, between cut lines."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from reportlab.pdfgen.canvas import Canvas

from woodshed.paper.lettering import CENTRE, SOFT_INK, Box, Style, write
from woodshed.paper.pages import Item, Pages, instrument_label

# 57 by 77 mm: the largest that fit both papers, so that the two can be shuffled together.
_WIDTH, _HEIGHT = 162, 218
_ACROSS, _BORDER, _OVERSHOOT = 3, 7, 10


def card_faces(pages: Pages, part: str, cards: Sequence[Item]) -> Iterator[tuple[Item, Box]]:
    """Each card, with the box to draw it in, a safe way inside the cuts."""
    for first in range(0, len(cards), _ACROSS**2):
        on_page = cards[first : first + _ACROSS**2]
        pages.start(f"{part}: cut along the dashed lines")
        area = pages.take(pages.room)
        left = area.centre - _ACROSS * _WIDTH / 2
        top = area.top - (area.height - _ACROSS * _HEIGHT) / 2
        rows = -(-len(on_page) // _ACROSS)
        _cut_lines(pages.canvas, Box(left, top, _ACROSS * _WIDTH, rows * _HEIGHT), rows)
        for index, card in enumerate(on_page):
            row, column = divmod(index, _ACROSS)
            cut = Box(left + column * _WIDTH, top - row * _HEIGHT, _WIDTH, _HEIGHT)
            face = cut.band(_BORDER, _HEIGHT - 2 * _BORDER, _BORDER)
            yield card, face
            # Once cut out, a card has lost the page's head.
            style = Style(6, colour=SOFT_INK, align=CENTRE)
            write(pages.canvas, instrument_label(), face.centre, face.bottom + 4, style)


@contextmanager
def upside_down(canvas: Canvas, face: Box) -> Iterator[None]:
    """What is drawn in one corner lands in the opposite one."""
    canvas.saveState()
    canvas.transform(-1, 0, 0, -1, face.left + face.right, face.top + face.bottom)
    yield
    canvas.restoreState()


def _cut_lines(canvas: Canvas, area: Box, rows: int) -> None:
    canvas.saveState()
    canvas.setStrokeColor(SOFT_INK)
    canvas.setLineWidth(0.35)
    canvas.setDash(3, 3)
    for column in range(_ACROSS + 1):
        x = area.left + column * _WIDTH
        canvas.line(x, area.top + _OVERSHOOT, x, area.bottom - _OVERSHOOT)
    for row in range(rows + 1):
        y = area.top - row * _HEIGHT
        canvas.line(area.left - _OVERSHOOT, y, area.right + _OVERSHOOT, y)
    canvas.restoreState()
