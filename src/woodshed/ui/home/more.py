"""Every place that the first screen leaves out."""

from functools import partial

import flet as ft

from woodshed.ui.shell import theme
from woodshed.ui.shell.session import Screen
from woodshed.ui.widgets.arranging import panel, stacked
from woodshed.ui.widgets.buttons import link
from woodshed.ui.widgets.chrome import columns, scrolling_page

_WIDEST = 900
_GROUPS = {
    "Practise": (
        ("Practice", "Drills on chords, keys and figures", "/practice", ft.Icons.FITNESS_CENTER),
        ("Progress", "What you know so far", "/progress", ft.Icons.INSIGHTS),
        ("Homework", "From your teacher's link", "/homework", ft.Icons.ASSIGNMENT),
        ("Chords", "Look one up, and hear it", "/chords", ft.Icons.PIANO),
    ),
    "Play": (
        ("Set up a game", "Players, chords and variations", "/new", ft.Icons.GROUPS),
        ("Tutorials", "Learn each game by playing it", "/tutorial", ft.Icons.SCHOOL),
        ("Past games", "Finish one, or look back", "/history", ft.Icons.HISTORY),
    ),
    "Teach": (
        ("Lessons", "Make, import and print chord sets", "/lessons", ft.Icons.MENU_BOOK),
        ("Classes", "Stars, homework and reports", "/classes", ft.Icons.CAST_FOR_EDUCATION),
    ),
    "Set up": (("Settings", "Sound, instrument and theme", "/settings", ft.Icons.SETTINGS),),
}


class MoreScreen(Screen):
    """A short list of places, by what they are for."""

    def draw(self) -> ft.Control:
        def row(title: str, about: str, route: str, icon: ft.IconData) -> ft.Control:
            mark = ft.Icon(icon, color=theme.ACCENT, size=24)
            return link(title, about, partial(self.session.go, route), mark=mark)

        practise, play, teach, set_up = (
            panel(title, [stacked([row(*place) for place in places], 6)])
            for title, places in _GROUPS.items()
        )
        sides = ([practise, set_up], [play, teach])
        body = columns(self.session, *sides) if self.session.frame.wide else None
        sections = [body] if body else [practise, play, teach, set_up]
        return scrolling_page(self.session, "More", sections, _WIDEST)
