"""Picks the screen for each of a class's addresses."""

import re

from woodshed.ui.classroom.dashboard import DashboardScreen
from woodshed.ui.classroom.projector import ProjectorScreen
from woodshed.ui.classroom.start import StartScreen
from woodshed.ui.classroom.student import arrival_screen
from woodshed.ui.visit import Screen, Visit


def screen_at(visit: Visit, path: str) -> Screen | None:
    """The teacher's."""
    if path == "/class/now":
        path = f"/class/{max(visit.studio.school.rooms, default=0)}"
    match = re.fullmatch(r"/class(?:/([0-9]{1,12})(/projector)?)?", path)
    if not (match and visit.is_owner):
        return None
    if not (room := visit.studio.school.rooms.get(int(match[1] or 0))):
        return StartScreen(visit)
    return ProjectorScreen(visit, room) if match[2] else DashboardScreen(visit, room)


def student_screen(visit: Visit, path: str) -> Screen:
    return arrival_screen(visit, path)
