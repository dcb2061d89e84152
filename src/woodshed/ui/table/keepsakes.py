"""A game as one piece of music, to hear or to keep."""

from functools import partial

import flet as ft

from woodshed.play.table import Table
from woodshed.ui import theme
from woodshed.ui.visit import Visit
from woodshed.ui.widgets.arranging import flowing, panel
from woodshed.ui.widgets.buttons import button, download, icon_button
from woodshed.ui.widgets.words import text

_FILES = {
    "MIDI": "sets/{}.mid",
    "Audio": "sets/{}.wav",
    "MusicXML": "sets/{}.musicxml",
    "Record": "records/{}.json",
}


def set_panel(visit: Visit, table: Table, downloads: bool) -> ft.Control:
    def hear() -> None:
        visit.start(visit.sound.play_when_made(partial(table.band.whole_set, visit.studio.feel)))

    transport = [
        button("Hear the set", visit.once(hear), ft.Icons.PLAY_ARROW),
        button("Stop", visit.sound.stop, ft.Icons.STOP),
    ]
    files = [
        button(name, None, ft.Icons.DOWNLOAD, size=15, height=44, url=_download(path, table.id))
        for name, path in _FILES.items()
    ]
    about = text("The whole game as one piece, with the band.", 15, theme.MUTED)
    return panel("The set", [about, flowing(transport), *[flowing(files, 6)] * downloads])


def record_button(game_id: int) -> ft.Control:
    url = _download(_FILES["Record"], game_id)
    return icon_button(ft.Icons.DOWNLOAD, "Download the record", None, url=url)


def _download(path: str, game_id: int) -> ft.Url:
    return download("/" + path.format(game_id))
