"""A lesson as a PDF."""

from collections.abc import Collection, Mapping, Sequence
from pkgutil import resolve_name

from reportlab.lib.pagesizes import A4, LETTER

from woodshed.errors import WoodshedError, quoted
from woodshed.lessons.lesson import Lesson
from woodshed.paper.chart import add_chart
from woodshed.paper.decks import DECKS
from woodshed.paper.lead_sheet import add_lead_sheet, add_parts
from woodshed.paper.lettering import SOFT_INK, Style
from woodshed.paper.pages import Pages
from woodshed.paper.shapes_worksheet import add_shapes_worksheet
from woodshed.paper.worksheet import add_worksheet, add_worksheet_versions
from woodshed.theory.display import Display, shown_as

_SHEETS = {
    "chart": add_chart,
    "worksheet": add_worksheet,
    "worksheet-ab": add_worksheet_versions,
    "worksheet-shapes": add_shapes_worksheet,
    "lead-sheet": add_lead_sheet,
    "parts": add_parts,
}
WHATS = ("chart", "cards", "worksheet", "worksheet-ab", "worksheet-shapes", "lead-sheet", "parts")
PAPERS = ("a4", "letter")
_SIZES = {"a4": A4, "letter": LETTER}


class PrintError(WoodshedError):
    """A sheet that cannot be made."""


def sheet_pdf(
    lesson: Lesson,
    what: str,
    paper: str = "a4",
    game: str | None = None,
    display: Display | None = None,
) -> bytes:
    """`game` says whose cards. With no display, chords are shown as the lesson asks."""
    _check("sheet", what, WHATS)
    _check("paper", paper, PAPERS)
    game = next(iter(DECKS), "") if game is None else game
    if what == "cards":
        _check("game", game, DECKS)
    if not lesson.chords:
        raise PrintError(f"{quoted(lesson.title)} has no chords to print")
    add = _SHEETS.get(what) or resolve_name(DECKS[game])
    with shown_as(display or Display.of(lesson.display)):
        pages = Pages(_SIZES[paper], lesson.title)
        add(pages, lesson)
        return pages.finish()


def add_rules(pages: Pages, game: str, sections: Mapping[str, Sequence[str]], credit: str) -> None:
    """A page of the rules of the game with that title, as they apply to one lesson."""
    pages.start("How to play", game)
    pages.prose(pages.title, Style(12, colour=SOFT_INK))
    for heading, paragraphs in sections.items():
        pages.heading(heading)
        pages.prose("\n\n".join(paragraphs), Style(11.5))
    pages.skip(4)
    pages.prose(credit, Style(9.5, colour=SOFT_INK))


def _check(name: str, value: str, allowed: Collection[str]) -> None:
    if value not in allowed:
        raise PrintError(f"the {name} should be {' or '.join(allowed)}, not {quoted(value)}")
