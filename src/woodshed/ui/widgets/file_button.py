"""A button that asks for a file, and hands over its name and bytes."""

from collections.abc import Awaitable, Callable

import flet as ft

from woodshed.ui.visit import Visit
from woodshed.ui.widgets.buttons import button


class FileButton:
    def __init__(self, visit: Visit, receive: Callable[[str, bytes], Awaitable[None]]) -> None:
        self._visit, self._receive = visit, receive
        self._picker = ft.FilePicker(on_result=self._picked)

    def draw(self, label: str) -> ft.Control:
        # A browser opens its file dialog only within the tap itself, so the page must do it.
        return button(label, None, ft.Icons.UPLOAD_FILE, in_page=ft.PickFiles(self._picker))

    def _picked(self, event: ft.FilePickerResultEvent) -> None:
        async def fetch(file: ft.FilePickerFile) -> None:
            await self._receive(
                file.name, await self._visit.studio.uploads.fetch(self._picker, file)
            )

        for file in event.files[:1]:
            self._visit.start(fetch(file))
