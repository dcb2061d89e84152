"""Picks the screen for an address under /path."""

from functools import partial

from woodshed.path.games import game_on_the_path
from woodshed.path.personal import PersonalPath
from woodshed.path.rounds import LEARN, STAGES
from woodshed.transfer.profile_copies import ProfileCopies
from woodshed.ui.path.lesson_page import LessonPage, LessonWays
from woodshed.ui.path.map_screen import PathScreen
from woodshed.ui.path.round_screen import PlacementScreen, RoundScreen, after_the_steps
from woodshed.ui.path.steps_screen import StepsScreen
from woodshed.ui.progress.keeping import SaveOffer
from woodshed.ui.shell.app import App
from woodshed.ui.shell.session import PageSession, Screen

_OTHER_NOTATION = (
    "These steps use the treble clef and English names. The questions will use your own, "
    "and their hints show how."
)


def screen_at(app: App, session: PageSession, path: str) -> Screen:
    personal = PersonalPath(app.database, app.library)
    key, _, stage = path.removeprefix("/path").strip("/").partition("/")
    if not key:
        return PathScreen(session, personal)
    if key == "placement":
        return PlacementScreen(session, personal)
    lesson = personal.lesson_at(key)

    def open_at(route: str) -> None:
        """Flet would see no change in a second round at the same address."""
        if route == path:
            session.show(screen_at(app, session, path))
        else:
            session.go(route)

    play = partial(game_on_the_path, app.open_tables, lesson)
    ways = LessonWays(session, personal, lesson, open_at, play)
    if stage not in STAGES or (stage == LEARN and not lesson.lesson.teaching.steps):
        return LessonPage(ways)
    personal.begin(lesson)
    if stage == LEARN:
        shown = session.display_for(personal.person_id, None)
        if not lesson.has_chords and (shown.clef, shown.names) != ("treble", "english"):
            session.tell(_OTHER_NOTATION)
        finish = partial(after_the_steps, ways)
        return StepsScreen(session, lesson.lesson, "/path", finish, personal.person_id)
    offer = SaveOffer(session, ProfileCopies(app.open_tables), app.storage) if app.storage else None
    return RoundScreen(ways, stage, offer)
