"""Picks the screen for /chords."""

from functools import partial

from woodshed.store.profiles import current_person
from woodshed.store.settings import choose_display
from woodshed.ui.chords.screen import ChordsScreen
from woodshed.ui.shell.app import App
from woodshed.ui.shell.session import PageSession, Screen


def screen_at(app: App, session: PageSession, path: str) -> Screen | None:
    if path != "/chords":
        return None
    person = current_person(app.database)
    return ChordsScreen(session, person, partial(choose_display, app.database, person))
