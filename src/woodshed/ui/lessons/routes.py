"""Picks the screen for an address under /lessons."""

import re
from functools import partial

from woodshed.lessons.editing import LessonEdit
from woodshed.lessons.own_paths import PathEditor
from woodshed.play.open_tables import GameStarter
from woodshed.practice.preferences import prefer
from woodshed.store.profiles import current_person
from woodshed.ui.lessons.editor_screen import EditorScreen
from woodshed.ui.lessons.lesson_screen import LessonScreen
from woodshed.ui.lessons.library_screen import LessonsScreen
from woodshed.ui.lessons.path_editor import PathEditorScreen
from woodshed.ui.lessons.publish_screen import PublishScreen
from woodshed.ui.path.steps_screen import StepsScreen
from woodshed.ui.shell.app import App
from woodshed.ui.shell.session import PageSession, Screen


def screen_at(app: App, session: PageSession, path: str) -> Screen | None:
    if path == "/lessons/paths":
        return PathEditorScreen(session, PathEditor(app.library))
    if path == "/lessons/publish" and app.publish:
        return PublishScreen(session, app.library, app.publish)
    if path in ("/lessons", "/lessons/publish"):
        return LessonsScreen(session, app.library, can_publish=bool(app.publish))
    if not (match := re.fullmatch(r"/lessons/([\w-]+)(/edit|/steps)?", path)):
        return None
    if match[2] == "/steps":
        lesson, back = app.library.find(match[1]), f"/lessons/{match[1]}"
        steps = partial(StepsScreen, session, lesson, back, partial(session.go, back))
        return steps() if lesson.teaching.steps else None
    if match[2] or match[1] == "new":
        return EditorScreen(session, LessonEdit(app.library, match[1]))
    person = partial(current_person, app.database)

    def practise(lesson: str) -> None:
        prefer(app.database, person(), lesson=lesson)

    return LessonScreen(session, match[1], GameStarter(app.open_tables), person, practise)
