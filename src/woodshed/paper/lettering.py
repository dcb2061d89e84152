"""Measures, wraps and draws plain text. Nothing in it is read as markup."""

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import bidirectional

from arabic_reshaper import ArabicReshaper
from bidi.algorithm import get_display
from reportlab.lib.colors import HexColor
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from woodshed.paper.fonts import BODY, Run, runs
from woodshed.theory.figures import UPPER_FIGURE

INK, SOFT_INK, HAIRLINE, BRASS = "#141b31", "#4a5069", "#a9aebf", "#a8771a"
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_LETTER = "[\u05d0-\u05f4\u0621-\u064a\u066e-\u06d3\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT = re.compile(rf"{_LETTER}(?:[\W\d]*{_LETTER})*")
_FIGURE = re.compile(r"[\d♭♯♮#][\d♭♯♮#+/]*")
_UNKNOWN_TO_BIDI = ("", "LRI", "RLI", "FSI", "PDI")


class Box(NamedTuple):
    """In points. As on any PDF page, heights count up from the foot."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top - self.height

    @property
    def centre(self) -> float:
        return self.left + self.width / 2

    def band(self, down: float, height: float, inset: float = 0) -> "Box":
        """A strip across this box, starting so far below its top."""
        return Box(self.left + inset, self.top - down, self.width - 2 * inset, height)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        width = (self.width - gap * (count - 1)) / count
        return [
            self._replace(left=self.left + i * (width + gap), width=width) for i in range(count)
        ]


@dataclass(frozen=True, slots=True)
class Style:
    """How text is set."""

    size: float
    font: str = BODY
    colour: str = INK
    align: float = LEFT
    airy: bool = False  # wider spaces, so that F A C E does not read as a word

    @property
    def leading(self) -> float:
        return 1.3 * self.size

    @property
    def extra_space(self) -> float:
        return 0.3 * self.size * self.airy

    def width(self, text: str) -> float:
        return sum(map(self.run_width, runs(as_drawn(text), self.font)))

    def run_width(self, run: Run) -> float:
        side_by_side = UPPER_FIGURE.sub("", run.drawn)
        return stringWidth(side_by_side, run.font, self.size) + self.extra_space * run.drawn.count(
            " "
        )


def wrap(text: str, style: Style, width: float) -> list[str]:
    """Breaks at spaces, and inside a word only where it is wider than a whole line."""
    lines = [""]
    for word in re.findall(r"(?:\S|\xa0)+", text):
        if style.width(joined := f"{lines[-1]} {word}".lstrip()) <= width:
            lines[-1] = joined
            continue
        lines.append("")
        for char in word:
            if lines[-1] and style.width(lines[-1] + char) > width:
                lines.append("")
            lines[-1] += char
    return [line for line in lines if line]


def fitted(text: str, style: Style, width: float, height: float) -> tuple[list[str], Style]:
    """Wrapped and shrunk until it fits. Words stay whole as long as they stay easy to read."""
    smallest_whole = 0.55 * style.size
    while True:
        lines = wrap(text, style, width)
        is_whole = len(" ".join(lines).split()) == len(text.split())
        if len(lines) * style.leading <= height and (is_whole or style.size < smallest_whole):
            return lines, style
        style = replace(style, size=0.94 * style.size)


def write(canvas: Canvas, text: str, x: float, baseline: float, style: Style) -> None:
    """One line, which starts, is centred or ends at x."""
    x -= style.align * style.width(text)
    canvas.setFillColor(HexColor(style.colour))  # far quicker than letting it guess the notation
    for run in runs(as_drawn(text), style.font):
        # This keeps the character for copying and searching. reportlab loses those past U+FFFF.
        is_marked = run.drawn != run.meant or max(run.meant) > "\uffff"
        if is_marked:
            meant = run.meant.encode("utf-16-be", "replace").hex()
            canvas.addLiteral(f"/Span <</ActualText <feff{meant}>>> BDC")
        canvas.setFont(run.font, style.size)
        # Every second part is an upper figure. It takes no room, so the lower stands under it.
        for number, part in enumerate(UPPER_FIGURE.split(run.drawn)):
            canvas.drawString(x, baseline, part, wordSpace=style.extra_space)
            x += 0 if number % 2 else style.run_width(run._replace(drawn=part))
        if is_marked:
            canvas.addLiteral("EMC")


def write_in(canvas: Canvas, text: str, box: Box, style: Style) -> None:
    """Fitted to the box, and halfway down it."""
    lines, style = fitted(text, style, box.width, box.height)
    top = box.top - (box.height - len(lines) * style.leading) / 2
    for index, line in enumerate(lines):
        baseline = top - index * style.leading - 0.98 * style.size
        write(canvas, line, box.left + style.align * box.width, baseline, style)


@lru_cache(maxsize=1024)
def as_drawn(line: str) -> str:
    """Hebrew and Arabic in the order and shapes in which a PDF, going left to right, draws them.

    Only each stretch of them is turned round, so that the music's own signs keep their order.
    """
    return _RIGHT_TO_LEFT.sub(lambda stretch: _turned(stretch[0]), line)


def _turned(stretch: str) -> str:
    # The library's faster version does not mirror brackets, and this one fails on these signs.
    known = "".join(sign for sign in stretch if bidirectional(sign) not in _UNKNOWN_TO_BIDI)
    figures_kept = _FIGURE.sub("\u202d\\g<0>\u202c", _reshaper().reshape(known))
    return str(get_display(figures_kept, base_dir="R"))


@cache
def _reshaper() -> ArabicReshaper:
    return ArabicReshaper({"delete_harakat": False, "support_ligatures": False})
