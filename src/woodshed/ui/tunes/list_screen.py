"""The list of tunes: every lesson that holds one."""

from functools import partial

import flet as ft

from woodshed.lessons.library import Entry
from woodshed.theory.display import Display
from woodshed.tunes.tune import Tune
from woodshed.ui.lessons.importing_screen import ImportingScreen
from woodshed.ui.progress.figures import pager
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import flowing, flowing_width
from woodshed.ui.widgets.buttons import button, link
from woodshed.ui.widgets.chrome import scrolling_page
from woodshed.ui.widgets.inputs import SearchField
from woodshed.ui.widgets.words import counted, text

_WIDEST, _AT_A_TIME, _FEW = 1000, 30, 12


class TunesScreen(ImportingScreen):
    """The person's own tunes, and then the forms that ship."""

    title, editor_tab, first = "Tunes", "?tab=tune", 0

    def display(self) -> Display:
        return super().display().at_concert_pitch

    def draw_list(self) -> ft.Control:
        lessons = ((entry, entry.lesson and entry.lesson.tune) for entry in self._library.entries())
        tunes = [(entry, tune) for entry, tune in lessons if tune]
        go, words = self.session.go, self.sought.casefold().split()
        found = [
            (entry, tune)
            for entry, tune in tunes
            if all(word in f"{entry.title} {tune.composer}".casefold() for word in words)
        ]
        new = button("Type a tune", partial(go, "/lessons/new?tab=tune"), ft.Icons.ADD)
        about = "Pick one, and the band plays it. Import takes iReal Pro links and playlists too."
        search = SearchField("Search", "A title, or a composer", "", self._seek, self.notify)
        shown = [self._tile(*each) for each in found[self.first : self.first + _AT_A_TIME]]
        sections = [
            flowing([new, *self.import_buttons()]),
            *self.import_notes(about),
            *[search] * (len(tunes) > _FEW),
            flowing(shown) if shown else text("No tune has that.", color=theme.MUTED),
            *pager("tunes", self.first, _AT_A_TIME, len(found), partial(setattr, self, "first")),
        ]
        return scrolling_page(self.session, "Tunes", sections, _WIDEST)

    def _tile(self, entry: Entry, tune: Tune) -> ft.Control:
        room = min(_WIDEST, self.session.frame.width - 24)
        about = (
            f"{tune.key.pretty} · {counted(len(tune.chorus), 'bar')} · {tune.usual_feel.title()}"
        )
        go = partial(self.session.go, f"/tunes/{entry.key}")
        tile = link(entry.title, about, go, theme.PANEL)
        return ft.Container(tile, width=flowing_width(room, 320))

    def _seek(self, typed: str) -> None:
        self.sought, self.first = typed, 0
