"""A student's homework, and the field that takes a pasted link."""

from functools import partial

import flet as ft

from woodshed.homework.assignment import read_link
from woodshed.homework.due_dates import due_words
from woodshed.homework.personal import PersonalHomework
from woodshed.homework.task import HomeworkError
from woodshed.store.own_homework import ListedHomework
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen, handler
from woodshed.ui.widgets.arranging import flowing, panel, stacked
from woodshed.ui.widgets.buttons import button, icon_button, link, small_button
from woodshed.ui.widgets.chord_sheet import caution
from woodshed.ui.widgets.chrome import scrolling_page
from woodshed.ui.widgets.inputs import text_field
from woodshed.ui.widgets.words import text

_MOST_SHOWN = 30
_FOR_TEACHERS = "Homework is set, and its codes are taken in, on a class's own page."


class HomeworkListScreen(Screen):
    """What is still to hand in, what has been, and a way to add more."""

    def __init__(self, session: PageSession, personal: PersonalHomework, fault: str = "") -> None:
        """`fault` is what was wrong with the link that led here."""
        super().__init__(session)
        self._personal, self._typed, self.fault = personal, "", fault

    def draw(self) -> ft.Control:
        session, listed = self.session, self._personal.listed()
        sections = [ft.Semantics(live_region=True, content=caution(self.fault))] * bool(self.fault)
        groups = {
            "To hand in": [one for one in listed if not one.handed_in],
            "Handed in": [one for one in listed if one.handed_in][:_MOST_SHOWN],
        }
        todo, done = (
            [panel(title, [stacked([*map(self._row, some)], 6)])] if some else []
            for title, some in groups.items()
        )
        teaching = []
        if session.holds_classes:
            classes = small_button("Classes", partial(session.go, "/classes"), ft.Icons.INSIGHTS)
            teaching = [panel("For teachers", [text(_FOR_TEACHERS), flowing([classes])])]
        parts = [*sections, *todo, self._pasting(), *done, *teaching]
        return scrolling_page(session, "Homework", parts, widest=620)

    def _pasting(self) -> ft.Control:
        typed, submit = partial(setattr, self, "_typed"), handler(self._open)
        field = text_field("Homework link", self._typed, typed, on_submit=submit, expand=True)
        words = "Tap the link that your teacher sent, or copy it and paste it here."
        row = ft.Row([field, button("Open", self._open, primary=True, height=54)])
        return panel("Add homework", [text(words, 15, theme.MUTED), row])

    def _row(self, one: ListedHomework) -> ft.Control:
        about = "Your code is still here" if one.handed_in else due_words(one.due)
        opener = link(one.title, about, partial(self.session.go, one.route))
        if one.codes:  # work is never thrown away, and a quiz must not start afresh
            return opener
        remove = self.session.once(partial(self._remove, one))
        out = icon_button(ft.Icons.CLOSE, f"Remove {one.title}", remove, theme.MUTED)
        return ft.Row([ft.Container(opener, expand=True), out], spacing=0)

    def _remove(self, one: ListedHomework) -> None:
        self._personal.remove(one.packed)
        self.notify()

    def _open(self) -> None:
        try:
            self.session.go(read_link(self._typed).route)
        except HomeworkError as error:
            self.fault = str(error)
