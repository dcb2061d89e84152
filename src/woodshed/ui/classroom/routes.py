"""Picks the screen for each of a class's addresses."""

import flet as ft

from woodshed.ui.visit import Screen, Visit
from woodshed.ui.widgets.chrome import top_bar


class _Heading(Screen):
    def draw(self) -> ft.Control:
        return ft.Column([top_bar(self.visit, "Class", back=None)])


def screen_at(visit: Visit, path: str) -> Screen | None:
    return _Heading(visit)


def student_screen(visit: Visit, path: str) -> Screen:
    return _Heading(visit)
