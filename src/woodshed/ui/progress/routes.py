"""Picks the screen for an address under /progress, /profiles or /classes."""

import re

from woodshed.ui.progress.class_screen import ClassScreen
from woodshed.ui.progress.classes_screen import ClassesScreen
from woodshed.ui.progress.profiles_screen import ProfilesScreen
from woodshed.ui.progress.progress_screen import ProgressScreen
from woodshed.ui.progress.report_screen import ReportScreen
from woodshed.ui.progress.student_screen import StudentScreen
from woodshed.ui.visit import Screen, Visit

_SCREENS = {"/progress": ProgressScreen, "/profiles": ProfilesScreen, "/classes": ClassesScreen}
_ID = "([0-9]{1,12})"


def screen_at(visit: Visit, path: str) -> Screen | None:
    if match := re.fullmatch(f"/classes/{_ID}", path):
        return ClassScreen(visit, int(match[1]))
    if match := re.fullmatch(f"/classes/{_ID}/report", path):
        meeting = re.fullmatch(_ID, visit.query.get("meeting", ""))
        return ReportScreen(visit, int(match[1]), int(meeting[0]) if meeting else None)
    if match := re.fullmatch(f"/classes/{_ID}/students/{_ID}", path):
        return StudentScreen(visit, int(match[1]), int(match[2]))
    return _SCREENS[path](visit) if path in _SCREENS else None
