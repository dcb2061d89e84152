"""The buttons that download some marks."""

from collections.abc import Awaitable, Callable

import flet as ft

from woodshed.ports import MakeFile
from woodshed.progress.school_systems import Grades, canvas_csv, moodle_csv, suits_moodle
from woodshed.ui.shell.session import PageSession
from woodshed.ui.widgets.buttons import small_button
from woodshed.ui.widgets.file_button import file_name

_NO_IDS = (
    "Moodle finds a student by their email or ID. Add the class list again from a file that has "
    "one, and choose it under Keep too."
)


def mark_downloads(
    session: PageSession,
    title: str,
    tables: tuple[MakeFile, MakeFile],
    grades: Callable[[], Awaitable[Grades]],
    id_kind: str,
) -> list[ft.Control]:
    """`tables` make the CSV and the workbook."""

    async def for_canvas() -> bytes:
        return canvas_csv(await grades())

    async def for_moodle() -> bytes:
        return moodle_csv(await grades())

    files: dict[str, tuple[str, MakeFile]] = {
        "CSV": (".csv", tables[0]),
        "XLSX": (".xlsx", tables[1]),
    }
    files["For Canvas"] = " for Canvas.csv", for_canvas
    if suits_moodle(id_kind):
        files["For Moodle"] = " for Moodle.csv", for_moodle
    buttons = [
        small_button(label, None, ft.Icons.DOWNLOAD, url=session.offer(file_name(title, end), make))
        for label, (end, make) in files.items()
    ]
    if not suits_moodle(id_kind):
        buttons.append(small_button("For Moodle", lambda: session.tell(_NO_IDS), ft.Icons.DOWNLOAD))
    return buttons
