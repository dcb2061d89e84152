"""Buttons that open into a small form: a name to type, or a deletion to confirm."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from woodshed.ui.shell import theme
from woodshed.ui.shell.session import Screen, handler
from woodshed.ui.widgets.arranging import flowing, stacked
from woodshed.ui.widgets.buttons import small_button
from woodshed.ui.widgets.inputs import text_field
from woodshed.ui.widgets.words import bold, text


class NameForm:
    """A button that opens into a field."""

    def __init__(
        self, screen: Screen, label: str, verb: str, save: Callable[[str], object]
    ) -> None:
        self._screen, self._label, self._verb, self._save = screen, label, verb, save
        self.is_open, self._typed = False, ""

    def open(self, name: str = "") -> None:
        self.is_open, self._typed = True, name
        self._screen.notify()

    def close(self) -> None:
        self.is_open = False
        self._screen.notify()

    def draw(self) -> ft.Control:
        typed, submit = partial(setattr, self, "_typed"), handler(self._submit)
        field = text_field(self._label, self._typed, typed, on_submit=submit, autofocus=True)
        save = small_button(self._verb, self._submit, primary=True)
        return stacked([field, flowing([save, small_button("Cancel", self.close)])])

    def _submit(self) -> None:
        if self.is_open:
            self._save(self._typed)
            self.close()


class Deletion:
    """A button that deletes something. It asks first, since there is no undoing it."""

    def __init__(self, screen: Screen, delete: Callable[[], Awaitable[None]]) -> None:
        self._screen, self._delete = screen, delete
        self.is_open = False

    def button(self, label: str) -> ft.Control:
        return small_button(
            label, self._screen.session.once(partial(self.ask, True)), ft.Icons.DELETE
        )

    def ask(self, is_open: bool) -> None:
        self.is_open = is_open
        self._screen.notify()

    def draw(self, name: str, what_goes: str) -> ft.Control:
        go_ahead = self._screen.session.once(self._go_ahead)
        words = [
            bold(f"Delete {name} for good?", 18, theme.ON_WRONG),
            text(f"{what_goes} It cannot be undone. Your own backups stay.", 15, theme.ON_WRONG),
        ]
        answers = [
            small_button("Keep it", partial(self.ask, False), primary=True, autofocus=True),
            small_button("Delete for good", go_ahead, ft.Icons.DELETE_FOREVER),
        ]
        asking = ft.Semantics(live_region=True, content=stacked(words, 4))
        return ft.Container(
            stacked([asking, flowing(answers)]), padding=14, border_radius=12, bgcolor=theme.WRONG
        )

    def _go_ahead(self) -> None:
        async def delete() -> None:
            await self._delete()
            self._screen.notify()

        if self.is_open:
            self.ask(False)
            self._screen.session.start(delete())
