"""The library of lessons."""

from functools import partial

import flet as ft

from woodshed.lessons.editing import has_no_lesson
from woodshed.lessons.library import Entry, Library
from woodshed.resources import shipped_folder
from woodshed.ui.lessons.importing_screen import ImportingScreen
from woodshed.ui.lessons.lesson_screen import delete, download_url
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession
from woodshed.ui.widgets.arranging import flowing, flowing_width, panel, stacked
from woodshed.ui.widgets.buttons import button, tappable
from woodshed.ui.widgets.chord_sheet import caution
from woodshed.ui.widgets.chrome import scrolling_page
from woodshed.ui.widgets.inputs import SearchField
from woodshed.ui.widgets.words import bold, counted, display, one_line, text

_WIDEST = 1100
_IMPORTS = (
    "Import takes a spreadsheet, a chart, a song, a score, an iReal Pro playlist or a lesson file."
)


class LessonsScreen(ImportingScreen):
    """The list of lessons, with a search, and ways to make or import one."""

    title = "Lessons"

    def __init__(self, session: PageSession, library: Library, can_publish: bool) -> None:
        super().__init__(session, library)
        self._can_publish = can_publish

    def draw_list(self) -> ft.Control:
        session = self.session
        everything = self._library.entries()
        found = [entry for entry in everything if _matches(entry, self.sought)]
        course = shipped_folder("lessons")
        in_course = (entry.name for entry in everything if entry.path.parent == course)
        numbers = {name: f"{number}. " for number, name in enumerate(in_course, 1)}
        new = button("New lesson", partial(session.go, "/lessons/new"), ft.Icons.ADD, primary=True)
        publish = button("Publish", partial(session.go, "/lessons/publish"), ft.Icons.PUBLIC)
        paths = button("Make a path", partial(session.go, "/lessons/paths"), ft.Icons.ROUTE)
        sections = [
            flowing([new, *self.import_buttons(), paths, *[publish] * self._can_publish]),
            *self.import_notes(_IMPORTS),
            SearchField("Search", "A title, or a chord", "", self._seek, self.notify),
        ]
        if deleted := self._library.last_deleted:
            undo = button("Undo", session.once(self._undo), ft.Icons.UNDO, height=44)
            words = text(f"{deleted[0]} was deleted.", expand=True)
            sections.insert(0, panel("", [ft.Row([words, undo])]))
        if not self.sought and (unsaved := self._unsaved_tiles(everything)):
            sections += [display("Unsaved work", 21), flowing(unsaved)]
        for title in ("From your teacher", "My lessons", "The course", "Tunes"):
            if entries := [entry for entry in found if self._heading_of(entry) == title]:
                tiles = [self._tile(entry, numbers.get(entry.name, "")) for entry in entries]
                sections += [display(title, 21), flowing(tiles)]
        if not found:
            sections.append(text("No lesson has that.", color=theme.MUTED))
        return scrolling_page(session, "Lessons", sections, widest=_WIDEST)

    def _heading_of(self, entry: Entry) -> str:
        if self._library.is_handed_out(entry):
            return "From your teacher"
        if not entry.built_in:
            return "My lessons"
        return "Tunes" if entry.lesson and entry.lesson.tune else "The course"

    @property
    def _tile_width(self) -> int:
        return flowing_width(min(_WIDEST, self.session.frame.width - 24), 330)

    def _unsaved_tiles(self, entries: list[Entry]) -> list[ft.Control]:
        keys, tiles = {entry.key for entry in entries if entry.lesson}, []
        for key, work in self._library.unsaved.all().items():
            if key in keys or has_no_lesson(key):
                title = str(work.fields.get("title", "")).strip() or "Untitled"
                route, label = f"/lessons/{key}/edit", f"Continue {title}"
                tiles.append(self._link(title, "Continue editing", label, route, theme.ACCENT))
        return tiles

    def _tile(self, entry: Entry, number: str) -> ft.Control:
        session = self.session
        if entry.lesson is None:
            actions = [
                button(
                    "Download", None, height=44, url=download_url(session, self._library, entry)
                ),
                button(
                    "Delete",
                    session.once(partial(delete, session, self._library, entry)),
                    height=44,
                ),
            ]
            return panel(
                "",
                [bold(entry.title, 18), caution(entry.error or ""), flowing(actions)],
                width=self._tile_width,
            )
        chords = entry.lesson.chords
        size = counted(len(chords), "chord")
        if tune := entry.lesson.tune:
            size = f"{counted(len(tune.chorus), 'bar')} in {tune.key.pretty}"
        sample = f"{size}: {', '.join(c.pretty for c in chords[:12])}"
        route = f"/lessons/{entry.key}"
        return self._link(number + entry.title, sample, f"Open {entry.title}", route, theme.LINE)

    def _link(self, title: str, below: str, label: str, route: str, edge: str) -> ft.Control:
        lines = [one_line(bold(title, 18)), one_line(text(below, 14, theme.MUTED))]
        go, padding = partial(self.session.go, route), ft.Padding.symmetric(horizontal=14)
        words, width = stacked(lines, 2, tight=True), self._tile_width
        return tappable(words, label, go, theme.PANEL, edge, 14, padding, width=width, height=68)

    def _seek(self, typed: str) -> None:
        self.sought = typed

    def _undo(self) -> None:
        self._library.undo_delete()
        self.notify()


def _matches(entry: Entry, sought: str) -> bool:
    lesson = entry.lesson
    about = (lesson.description, *lesson.old_titles) if lesson else ()
    words = " ".join((entry.title, *about)).casefold()
    symbols = {
        form.casefold()
        for c in (lesson.chords if lesson and sought else ())
        for form in (c.symbol, c.pretty, c.type.suffix)
    }
    return all(word in words or word in symbols for word in sought.casefold().split())
