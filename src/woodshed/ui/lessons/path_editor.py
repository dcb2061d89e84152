"""Puts a teacher's own lessons in order, as a path."""

from collections.abc import Callable
from functools import partial

import flet as ft

from woodshed.lessons.library import Entry
from woodshed.lessons.own_paths import PathEditor
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import flowing, panel, stacked
from woodshed.ui.widgets.buttons import Action, icon_button, small_button
from woodshed.ui.widgets.chrome import scrolling_page
from woodshed.ui.widgets.inputs import pill, pills
from woodshed.ui.widgets.small_forms import NameForm
from woodshed.ui.widgets.words import bold, one_line, text

_ABOUT = (
    "A path is some of your own lessons, in order. Students earn stars on it as on the course, "
    "and a site that you publish with its lessons opens on it. Every change is saved at once."
)


class PathEditorScreen(Screen):
    """One path at a time: its lessons, and those that could be added."""

    def __init__(self, session: PageSession, editor: PathEditor) -> None:
        super().__init__(session)
        self._editor = editor
        self.name = next(iter(editor.paths()), "My path")
        self._naming = NameForm(self, "Name of the new path", "Begin it", self._begin)
        self._renaming = NameForm(self, "New name", "Save the name", self._rename)

    def draw(self) -> ft.Control:
        paths = self._editor.paths()
        names = {name: name for name in (*paths, self.name)}
        top = [text(_ABOUT, 15, theme.MUTED)]
        if form := next((f for f in (self._naming, self._renaming) if f.is_open), None):
            controls = [form.draw()]
        else:
            rename = small_button("Rename", partial(self._renaming.open, self.name), ft.Icons.EDIT)
            another = small_button("Another path", self._naming.open, ft.Icons.ADD)
            choose = pills(names, self.name, partial(setattr, self, "name"))
            controls = [*[choose] * (len(names) > 1), flowing([rename, *[another] * bool(paths)])]
        rows = [self._row(n, entry) for n, entry in enumerate(paths.get(self.name, ()), 1)]
        lessons = stacked(rows, 4) if rows else text("It has no lessons yet.", color=theme.MUTED)
        sections = [panel("", [*top, *controls]), panel(self.name, [lessons]), self._spare()]
        return scrolling_page(self.session, "Make a path", sections, back="/lessons")

    def _row(self, number: int, entry: Entry) -> ft.Control:
        up = self._change(partial(self._editor.move_up, self.name, entry)) if number > 1 else None
        remove = self._change(partial(self._editor.remove, entry))
        return ft.Row(
            [
                bold(str(number), 17, theme.ACCENT, width=26),
                one_line(bold(entry.title, 17, expand=True)),
                icon_button(ft.Icons.ARROW_UPWARD, f"Move {entry.title} up", up),
                icon_button(ft.Icons.CLOSE, f"Take {entry.title} off the path", remove),
            ],
            spacing=0,
        )

    def _spare(self) -> ft.Control:
        adding = [
            pill(
                entry.title,
                False,
                self._change(partial(self._editor.add, self.name, entry)),
                f"Add {entry.title}",
            )
            for entry in self._editor.spare_lessons()
        ]
        about = "A lesson is on one path. To use one of the course's, or one twice, duplicate it."
        new = small_button("New lesson", partial(self.session.go, "/lessons/new"), ft.Icons.ADD)
        course = small_button(
            "The course", partial(self.session.go, "/lessons"), ft.Icons.MENU_BOOK
        )
        return panel(
            "Add a lesson", [flowing([*adding, new, course], 6), text(about, 15, theme.MUTED)]
        )

    def _change(self, change: Callable[[], None]) -> Action:
        def act() -> None:
            self.notify()
            change()

        return self.session.once(act)

    def _begin(self, typed: str) -> None:
        self.name = self._editor.free_name(typed)

    def _rename(self, typed: str) -> None:
        self.name = self._editor.rename(self.name, typed)
