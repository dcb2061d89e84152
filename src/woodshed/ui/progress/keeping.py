"""Offers to save or open a profile's file, on a host whose storage can be thrown away."""

from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from woodshed.ports import BrowserStorage
from woodshed.transfer.profile_copies import ProfileCopies
from woodshed.transfer.profile_file import LARGEST, SUFFIX
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession
from woodshed.ui.widgets.buttons import small_button
from woodshed.ui.widgets.file_button import FileButton, file_name
from woodshed.ui.widgets.words import counted, text

if TYPE_CHECKING:
    from woodshed.transfer.profiles import Arrival

STRIP_HEIGHT = 58


class SaveOffer:
    """Says what could be lost, and saves it at a tap."""

    def __init__(
        self, session: PageSession, copies: ProfileCopies, storage: BrowserStorage
    ) -> None:
        self.session, self.storage, self._copies = session, storage, copies

    @property
    def has_work(self) -> bool:
        return any(self._copies.work_of(self._copies.current()))

    @property
    def others(self) -> dict[int, str]:
        """The other people here whose work is in no file."""
        return self._copies.others_unsaved(self._copies.current())

    def button(self, label: str, primary: bool = False, whose: int | None = None) -> ft.Control:
        person = whose or self._copies.current()

        async def make() -> bytes:
            data = await self._copies.profiles.export(person)
            self.session.soon(self.session.screen.notify)
            return data

        url = self.session.offer(file_name(self._copies.name_of(person), SUFFIX), make)
        return small_button(label, None, ft.Icons.DOWNLOAD, primary, url=url)

    def draw(self) -> ft.Control:
        unsaved = self._copies.unsaved(self._copies.current())
        if not any(unsaved) and (others := self.others):
            whose, name = next(iter(others.items()))
            save = self.button("Save it too", whose=whose)
            return _strip(f"The work of {name} is only in this browser.", save, is_urgent=True)
        if not any(unsaved):  # the browser may have refused the file, so it is still on offer
            return _strip("Your work is in a file too.", self.button("Save again"))
        self.storage.ask_to_keep()
        what = counted(unsaved.answers, "answer") if unsaved.answers else "Your lessons"
        words = f"{what} {'is' if unsaved.answers == 1 else 'are'} only in this browser."
        if self.storage.lasting == "memory":
            words = f"{what} will be lost when this page closes."
        return _strip(words, self.button("Save a file"), is_urgent=True)


class HomeOffer(SaveOffer):
    """On Home it also opens a file, and leads an iPhone's user to the home screen."""

    def __init__(
        self, session: PageSession, copies: ProfileCopies, storage: BrowserStorage
    ) -> None:
        super().__init__(session, copies, storage)
        self._file_button = FileButton(session, self._open, LARGEST)
        self._is_opening = False

    def draw(self) -> ft.Control:
        go, storage = self.session.go, self.storage
        if self._is_opening:
            return _strip("Opening your file…", ft.Container())
        if not self._copies.is_anything_here():
            return _strip(
                "Saved your work before?", self._file_button.draw("Open file", small_button)
            )
        if storage.home_screen == "needed" and storage.lasting != "memory":
            steps = small_button("Keep it", partial(go, "/home-screen"), ft.Icons.IOS_SHARE)
            return _strip("This browser forgets your work after a week away.", steps, True)
        if self.has_work:
            return super().draw()
        # Somebody else has work here, and Profiles can ask whose a file is.
        return _strip("Saved your work before?", small_button("Profiles", partial(go, "/profiles")))

    async def _open(self, name: str, data: bytes) -> None:
        profiles, screen = self._copies.profiles, self.session.screen
        self._is_opening = True
        screen.notify()
        try:
            profile = await profiles.read(name, data)
            arrival = await profiles.bring_in(profile, profiles.called(profile.name))
            profiles.switch_to(arrival.person_id)
            self.session.tell(news_of(arrival, profiles.name_of(arrival.person_id)))
        finally:
            self._is_opening = False
            screen.notify()


def news_of(arrival: "Arrival", name: str) -> str:
    counts = {"answer": arrival.answers, "game": arrival.games, "lesson": arrival.lessons}
    if added := ", ".join(counted(count, what) for what, count in counts.items() if count):
        return f"Added {' and '.join(added.rsplit(', ', 1))} to {name}."
    return f"Nothing was added: {name} has all of that file's answers already."


def _strip(words: str, action: ft.Control, is_urgent: bool = False) -> ft.Control:
    said = text(words, 14, theme.TEXT if is_urgent else theme.MUTED, expand=True, max_lines=2)
    return ft.Container(
        ft.Row([said, action], spacing=8),
        height=STRIP_HEIGHT,
        padding=ft.Padding(14, 0, 6, 0),
        border=ft.Border.all(1, theme.ACCENT if is_urgent else theme.LINE),
        border_radius=16,
    )
